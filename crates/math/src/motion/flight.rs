//! Drag-free flight under gravity, in closed form or sampled step by step.

use super::{Vertical, add_along};
use crate::{Aabb, IntoVector, Real, SVector, Vector2};

/// The most steps that a prediction takes, over four hours at 60 Hz. A greater count acts as this one.
pub const MAX_STEPS: u32 = 1_000_000;

/// Where a flying body is, and how it is moving.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FlightState<V> {
    /// In the world.
    pub position: V,
    /// In the world, in units a second.
    pub velocity: V,
}

impl<T: Real> FlightState<Vector2<T>> {
    /// The 2D state with these values, taken as they are.
    #[inline]
    pub fn new(position: impl IntoVector<T, 2>, velocity: impl IntoVector<T, 2>) -> Self {
        Self::moving(position, velocity)
    }
}

impl<T: Real> State<T, 3> {
    /// [`new`](FlightState::new), in 3D.
    #[inline]
    pub fn new_3d(position: impl IntoVector<T, 3>, velocity: impl IntoVector<T, 3>) -> Self {
        Self::moving(position, velocity)
    }
}

impl<T: Real, const D: usize> State<T, D> {
    #[inline]
    pub(super) fn moving(position: impl IntoVector<T, D>, velocity: impl IntoVector<T, D>) -> Self {
        Self { position: position.into_vector(), velocity: velocity.into_vector() }
    }

    /// The same state in another vector type.
    #[doc(hidden)]
    #[inline]
    pub fn answering<V: From<[T; D]>>(self) -> FlightState<V> {
        FlightState {
            position: V::from(self.position.into()),
            velocity: V::from(self.velocity.into()),
        }
    }

    /// Whether it is under the floor and still going down.
    #[inline]
    pub(super) fn has_sunk(&self, vertical: Vertical<T, D>, floor: T) -> bool {
        vertical.height(self.position) < floor && vertical.height(self.velocity) < T::ZERO
    }

    /// Puts a state that has sunk back on the floor, rising.
    #[inline]
    pub(super) fn rebound(mut self, vertical: Vertical<T, D>, floor: T, restitution: T) -> Self {
        if self.has_sunk(vertical, floor) {
            let rise = -vertical.height(self.velocity) * restitution;
            vertical.set_height(&mut self.position, floor);
            vertical.set_height(&mut self.velocity, rise);
        }
        self
    }
}

pub(super) type State<T, const D: usize = 2> = FlightState<SVector<T, D>>;

/// The first zone that a flight reaches, and when.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ZoneEntry<T> {
    /// The zone's place in the list, from 0.
    pub index: usize,
    /// The step that reaches it, from 1.
    pub step: u32,
    /// How far through that step, from 0 to 1. Always 1 where only the ends of steps are tested.
    pub fraction: T,
}

/// One semi-implicit step: first `v.y ← v.y − g·dt`, then `p ← p + v·dt`.
///
/// After time `t` such steps run `g·dt·t/2` below the parabola of [`position_at`].
#[inline]
pub fn flight_step<T: Real>(state: State<T>, g: T, dt: T) -> State<T> {
    Vertical::default().flight_step(state, g, dt)
}

/// The point on the parabola at `time`: `(p.x + v.x·t, p.y + v.y·t − 0.5·g·t·t)`.
#[inline]
pub fn position_at<T: Real>(state: State<T>, time: T, g: T) -> Vector2<T> {
    Vertical::default().position_at(state, time, g)
}

/// The velocity whose parabola joins two points in `time`: with `D = target − position`,
/// `(D.x/time, (D.y + 0.5·g·time·time)/time)`. `None` unless `time > 0`.
#[inline]
pub fn launch_velocity<T: Real>(
    position: impl IntoVector<T, 2>,
    target: impl IntoVector<T, 2>,
    g: T,
    time: T,
) -> Option<Vector2<T>> {
    Vertical::default().launch_velocity(position, target, g, time)
}

/// The state after `steps` of [`flight_step`] over a frictionless floor. After each, if `p.y < floor_y` and
/// `v.y < 0`, `p.y ← floor_y` and `v.y ← (−v.y)·restitution`.
pub fn predict<T: Real>(
    start: State<T>,
    g: T,
    dt: T,
    steps: u32,
    floor_y: T,
    restitution: T,
) -> State<T> {
    Vertical::default().predict(start, g, dt, steps, floor_y, restitution)
}

/// The first of `steps` flight steps, counted from 1, after which `holds` is true. The start is not tested.
pub fn first_step_where<T: Real>(
    start: State<T>,
    g: T,
    dt: T,
    steps: u32,
    holds: impl FnMut(&State<T>) -> bool,
) -> Option<u32> {
    Vertical::default().first_step_where(start, g, dt, steps, holds)
}

/// The length of each of `steps` equal steps.
pub(super) fn divide<T: Real>(time: T, steps: u32) -> T {
    time / T::of(steps.min(MAX_STEPS).into())
}

/// Whether the position is in `zone` after any of `steps` flight steps of `lookahead/steps`.
pub fn enters_zone<T: Real>(
    start: State<T>,
    zone: Aabb<T, 2>,
    g: T,
    lookahead: T,
    steps: u32,
) -> bool {
    Vertical::default().enters_zone(start, zone, g, lookahead, steps)
}

/// After each flight step: `None` if `p.y < floor_y`; else the first listed zone that contains `p`, if any.
pub fn first_zone_entered<T: Real>(
    start: State<T>,
    zones: &[Aabb<T, 2>],
    g: T,
    dt: T,
    steps: u32,
    floor_y: T,
) -> Option<ZoneEntry<T>> {
    Vertical::default().first_zone_entered(start, zones, g, dt, steps, floor_y)
}

impl<T: Real, const D: usize> Vertical<T, D> {
    /// [`flight_step`], with this up.
    #[inline]
    pub fn flight_step(self, state: State<T, D>, g: T, dt: T) -> State<T, D> {
        let velocity = self.apply_gravity(state.velocity, g, dt, T::ONE);
        FlightState { position: add_along(state.position, velocity, dt), velocity }
    }

    /// [`position_at`], with this up.
    #[inline]
    pub fn position_at(self, state: State<T, D>, time: T, g: T) -> SVector<T, D> {
        self.lower(add_along(state.position, state.velocity, time), T::HALF * g * time * time)
    }

    /// [`launch_velocity`], with this up.
    #[inline]
    pub fn launch_velocity(
        self,
        position: impl IntoVector<T, D>,
        target: impl IntoVector<T, D>,
        g: T,
        time: T,
    ) -> Option<SVector<T, D>> {
        let offset = target.into_vector() - position.into_vector();
        (time > T::ZERO).then(|| self.lower(offset, -(T::HALF * g * time * time)) / time)
    }

    /// [`predict`], with this up.
    #[inline]
    pub fn predict(
        self,
        start: State<T, D>,
        g: T,
        dt: T,
        steps: u32,
        floor: T,
        restitution: T,
    ) -> State<T, D> {
        (0..steps.min(MAX_STEPS)).fold(start, |state, _| {
            self.flight_step(state, g, dt).rebound(self, floor, restitution)
        })
    }

    /// [`first_step_where`], with this up.
    #[inline]
    pub fn first_step_where(
        self,
        start: State<T, D>,
        g: T,
        dt: T,
        steps: u32,
        mut holds: impl FnMut(&State<T, D>) -> bool,
    ) -> Option<u32> {
        let mut state = start;
        (1..=steps.min(MAX_STEPS)).find(|_| {
            state = self.flight_step(state, g, dt);
            holds(&state)
        })
    }

    /// [`enters_zone`], with this up.
    #[inline]
    pub fn enters_zone(
        self,
        start: State<T, D>,
        zone: Aabb<T, D>,
        g: T,
        lookahead: T,
        steps: u32,
    ) -> bool {
        let dt = divide(lookahead, steps);
        self.first_step_where(start, g, dt, steps, |state| zone.contains(state.position)).is_some()
    }

    /// [`first_zone_entered`], with this up.
    #[inline]
    pub fn first_zone_entered(
        self,
        start: State<T, D>,
        zones: &[Aabb<T, D>],
        g: T,
        dt: T,
        steps: u32,
        floor: T,
    ) -> Option<ZoneEntry<T>> {
        let mut index = None;
        let step = self.first_step_where(start, g, dt, steps, |state| {
            self.height(state.position) < floor || {
                index = zones.iter().position(|zone| zone.contains(state.position));
                index.is_some()
            }
        })?;
        Some(ZoneEntry { index: index?, step, fraction: T::ONE })
    }
}
