//! What a flight meets between its steps: floors and zones, tested against each segment.

use super::flight::{State, divide};
use super::{StepModel, ZoneEntry, clamp, lerp};
use crate::internal::is_finite;
use crate::{Aabb, Real, Vector2};

/// A flight's first contact with the floor.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touchdown<T, V> {
    /// Where the path crosses the floor. Its `y` is the floor's.
    pub position: V,
    /// The velocity on arrival, before any bounce.
    pub velocity: V,
    /// The step in which it lands, from 1.
    pub step: u32,
    /// Seconds from now.
    pub time: T,
}

impl<T: Real> Touchdown<T, Vector2<T>> {
    /// The same touchdown in another vector type.
    #[doc(hidden)]
    pub fn answering<V: From<[T; 2]>>(self) -> Touchdown<T, V> {
        let [position, velocity] =
            [self.position, self.velocity].map(|vector| V::from(vector.into()));
        Touchdown { position, velocity, step: self.step, time: self.time }
    }
}

impl<T: Real> StepModel<T> {
    /// The state after `ticks` steps over a frictionless floor, bouncing as [`predict`](super::predict) does.
    ///
    /// It follows the engine up to the first bounce. After that it is an estimate: the engine's contact solver is not modelled.
    pub fn fly_over_floor(
        &self,
        start: State<T>,
        ticks: u32,
        floor_y: T,
        restitution: T,
    ) -> State<T> {
        let mut substep = self.stepper();
        self.substeps(ticks)
            .fold(start, |state, (_, index)| substep(state, index).rebound(floor_y, restitution))
    }

    /// The first time within `ticks` steps that the path goes down through `floor_y`.
    /// A body that is already below it lands as soon as it is descending.
    pub fn first_touchdown(
        &self,
        start: State<T>,
        ticks: u32,
        floor_y: T,
    ) -> Option<Touchdown<T, Vector2<T>>> {
        let mut state = start;
        let mut substep = self.stepper();
        self.substeps(ticks).find_map(|(step, index)| {
            let from = state.position;
            state = substep(state, index);
            state.has_sunk(floor_y).then(|| {
                let part = floor_crossing(from.y, state.position.y, floor_y);
                Touchdown {
                    position: Vector2::new(lerp(from.x, state.position.x, part), floor_y),
                    velocity: state.velocity,
                    step,
                    time: (T::of((step - 1).into()) + self.fraction(index, part)) * self.dt,
                }
            })
        })
    }

    /// The first zone that the path touches within `ticks` steps, however thin it is; the first listed wins a tie.
    ///
    /// Starting in a zone counts, at fraction 0 of step 1. The path ends where it sinks below `floor_y`.
    pub fn first_zone_crossed(
        &self,
        start: State<T>,
        zones: &[Aabb<T, 2>],
        ticks: u32,
        floor_y: T,
    ) -> Option<ZoneEntry<T>> {
        let mut state = start;
        let mut advance = self.stepper();
        for (step, substep) in self.substeps(ticks) {
            let from = state.position;
            state = advance(state, substep);
            let to = state.position;
            let sunk = to.y < floor_y;
            if !is_finite(&to) || (sunk && from.y < floor_y) {
                break;
            }
            let end = if sunk { floor_crossing(from.y, to.y, floor_y) } else { T::ONE };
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

/// How far along a move that ends below the floor it gets there; 0 if it starts there.
fn floor_crossing<T: Real>(from_y: T, to_y: T, floor_y: T) -> T {
    if from_y > floor_y {
        clamp((from_y - floor_y) / (from_y - to_y), T::ZERO, T::ONE)
    } else {
        T::ZERO
    }
}

/// The least fraction of a segment that lies in `zone`, whose bounds may be infinite.
///
/// Rounding is monotonic, so a segment that ends in the zone always has one.
fn entry<T: Real>(zone: &Aabb<T, 2>, from: Vector2<T>, to: Vector2<T>) -> Option<T> {
    if zone.is_empty() || !zone.touches(&Aabb::from_corners(from, to)) {
        return None;
    }
    let mut enter = T::ZERO;
    let mut leave = T::ONE;
    for axis in 0..2 {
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
    StepModel::plain(g, dt).first_touchdown(start, steps, floor_y)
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
    StepModel::plain(g, dt).first_zone_crossed(start, zones, steps, floor_y)
}

/// Whether the path of `steps` flight steps of `lookahead/steps` touches `zone` anywhere, its start included.
pub fn crosses_zone<T: Real>(
    start: State<T>,
    zone: Aabb<T, 2>,
    g: T,
    lookahead: T,
    steps: u32,
) -> bool {
    first_zone_crossed(start, &[zone], g, divide(lookahead, steps), steps, -T::INFINITY).is_some()
}
