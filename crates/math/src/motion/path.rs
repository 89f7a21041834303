//! What a flight meets between its steps: floors and zones, tested against each segment.

use super::flight::{State, divide};
use super::{StepModel, Vertical, ZoneEntry, clamp, lerp_vector};
use crate::internal::is_finite;
use crate::{Aabb, Real, SVector, Vector2};

/// A flight's first contact with the floor.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touchdown<T, V> {
    /// Where the path crosses the floor. Its height is the floor's.
    pub position: V,
    /// The velocity on arrival, before any bounce.
    pub velocity: V,
    /// The step in which it lands, from 1.
    pub step: u32,
    /// Seconds from now.
    pub time: T,
}

impl<T: Real, const D: usize> Touchdown<T, SVector<T, D>> {
    /// The same touchdown in another vector type.
    #[doc(hidden)]
    pub fn answering<V: From<[T; D]>>(self) -> Touchdown<T, V> {
        let [position, velocity] =
            [self.position, self.velocity].map(|vector| V::from(vector.into()));
        Touchdown { position, velocity, step: self.step, time: self.time }
    }
}

impl<T: Real, const D: usize> StepModel<T, D> {
    /// The state after `ticks` steps over a frictionless floor, bouncing as [`predict`](super::predict) does.
    ///
    /// It follows the engine up to the first bounce. After that it is an estimate: the engine's contact solver is not modelled.
    pub fn fly_over_floor(
        &self,
        start: State<T, D>,
        ticks: u32,
        floor: T,
        restitution: T,
    ) -> State<T, D> {
        let mut substep = self.stepper();
        self.substeps(ticks).fold(start, |state, (_, index)| {
            substep(state, index).rebound(self.vertical, floor, restitution)
        })
    }

    /// The first time within `ticks` steps that the path goes down through `floor`.
    /// A body that is already below it lands as soon as it is descending.
    pub fn first_touchdown(
        &self,
        start: State<T, D>,
        ticks: u32,
        floor: T,
    ) -> Option<Touchdown<T, SVector<T, D>>> {
        let mut state = start;
        let mut substep = self.stepper();
        self.substeps(ticks).find_map(|(step, index)| {
            let from = state.position;
            state = substep(state, index);
            state.has_sunk(self.vertical, floor).then(|| {
                let to = state.position;
                let part =
                    floor_crossing(self.vertical.height(from), self.vertical.height(to), floor);
                Touchdown {
                    position: self.vertical.with_height(lerp_vector(from, to, part), floor),
                    velocity: state.velocity,
                    step,
                    time: (T::of((step - 1).into()) + self.fraction(index, part)) * self.dt,
                }
            })
        })
    }

    /// The first zone that the path touches within `ticks` steps, however thin it is; the first listed wins a tie.
    ///
    /// Starting in a zone counts, at fraction 0 of step 1. The path ends where it sinks below `floor`.
    pub fn first_zone_crossed(
        &self,
        start: State<T, D>,
        zones: &[Aabb<T, D>],
        ticks: u32,
        floor: T,
    ) -> Option<ZoneEntry<T>> {
        let mut state = start;
        let mut advance = self.stepper();
        for (step, substep) in self.substeps(ticks) {
            let from = state.position;
            state = advance(state, substep);
            let to = state.position;
            let heights = [from, to].map(|point| self.vertical.height(point));
            let sunk = heights[1] < floor;
            if !is_finite(&to) || (sunk && heights[0] < floor) {
                break;
            }
            let end = if sunk { floor_crossing(heights[0], heights[1], floor) } else { T::ONE };
            let first = (zones.iter().enumerate())
                .filter_map(|(index, zone)| Some((index, entry(zone, from, to)?)))
                .reduce(|first, next| if next.1 < first.1 { next } else { first });
            if let Some((index, part)) = first.filter(|&(_, part)| part <= end) {
                return Some(ZoneEntry { index, step, fraction: self.fraction(substep, part) });
            }
            if sunk {
                break;
            }
        }
        None
    }

    /// `part` of the way through a substep, as a fraction of the whole step.
    fn fraction(&self, substep: u32, part: T) -> T {
        (T::of(substep.into()) + part) / T::of(self.substeps.into())
    }
}

/// How far along a move between two heights that ends below the floor it gets there; 0 if it starts there.
fn floor_crossing<T: Real>(from: T, to: T, floor: T) -> T {
    if from > floor { clamp((from - floor) / (from - to), T::ZERO, T::ONE) } else { T::ZERO }
}

/// The least fraction of a segment that lies in `zone`, whose bounds may be infinite.
///
/// Rounding is monotonic, so a segment that ends in the zone always has one.
fn entry<T: Real, const D: usize>(
    zone: &Aabb<T, D>,
    from: SVector<T, D>,
    to: SVector<T, D>,
) -> Option<T> {
    if zone.is_empty() || !zone.touches(&Aabb::from_corners(from, to)) {
        return None;
    }
    let mut enter = T::ZERO;
    let mut leave = T::ONE;
    for axis in 0..D {
        let travel = to[axis] - from[axis];
        if travel != T::ZERO {
            let [a, b] = [zone.min[axis], zone.max[axis]].map(|face| (face - from[axis]) / travel);
            enter = super::max(enter, super::min(a, b));
            leave = super::min(leave, super::max(a, b));
        }
    }
    (enter <= leave).then_some(enter)
}

/// [`StepModel::first_touchdown`] for the steps of [`flight_step`](super::flight_step).
pub fn first_touchdown<T: Real>(
    start: State<T>,
    g: T,
    dt: T,
    steps: u32,
    floor_y: T,
) -> Option<Touchdown<T, Vector2<T>>> {
    Vertical::default().first_touchdown(start, g, dt, steps, floor_y)
}

/// [`StepModel::first_zone_crossed`] for the steps of [`flight_step`](super::flight_step).
pub fn first_zone_crossed<T: Real>(
    start: State<T>,
    zones: &[Aabb<T, 2>],
    g: T,
    dt: T,
    steps: u32,
    floor_y: T,
) -> Option<ZoneEntry<T>> {
    Vertical::default().first_zone_crossed(start, zones, g, dt, steps, floor_y)
}

/// Whether the path of `steps` flight steps of `lookahead/steps` touches `zone` anywhere, its start included.
pub fn crosses_zone<T: Real>(
    start: State<T>,
    zone: Aabb<T, 2>,
    g: T,
    lookahead: T,
    steps: u32,
) -> bool {
    Vertical::default().crosses_zone(start, zone, g, lookahead, steps)
}

impl<T: Real, const D: usize> Vertical<T, D> {
    /// [`first_touchdown`], with this up.
    #[inline]
    pub fn first_touchdown(
        self,
        start: State<T, D>,
        g: T,
        dt: T,
        steps: u32,
        floor: T,
    ) -> Option<Touchdown<T, SVector<T, D>>> {
        StepModel::plain(self, g, dt).first_touchdown(start, steps, floor)
    }

    /// [`first_zone_crossed`], with this up.
    #[inline]
    pub fn first_zone_crossed(
        self,
        start: State<T, D>,
        zones: &[Aabb<T, D>],
        g: T,
        dt: T,
        steps: u32,
        floor: T,
    ) -> Option<ZoneEntry<T>> {
        StepModel::plain(self, g, dt).first_zone_crossed(start, zones, steps, floor)
    }

    /// [`crosses_zone`], with this up.
    #[inline]
    pub fn crosses_zone(
        self,
        start: State<T, D>,
        zone: Aabb<T, D>,
        g: T,
        lookahead: T,
        steps: u32,
    ) -> bool {
        let dt = divide(lookahead, steps);
        self.first_zone_crossed(start, &[zone], g, dt, steps, -T::INFINITY).is_some()
    }
}
