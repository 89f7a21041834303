//! Drag-free flight under gravity, in closed form or sampled step by step.

use super::{add_along, apply_gravity};
use crate::{Aabb, IntoVector, Real, Vector2};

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
    /// The state with these values, taken as they are.
    #[inline]
    pub fn new(position: impl IntoVector<T, 2>, velocity: impl IntoVector<T, 2>) -> Self {
        Self { position: position.into_vector(), velocity: velocity.into_vector() }
    }

    /// The same state in another vector type.
    #[doc(hidden)]
    #[inline]
    pub fn answering<V: From<[T; 2]>>(self) -> FlightState<V> {
        FlightState {
            position: V::from(self.position.into()),
            velocity: V::from(self.velocity.into()),
        }
    }

    /// Whether it is under the floor and still going down.
    #[inline]
    pub(super) fn has_sunk(&self, floor_y: T) -> bool {
        self.position.y < floor_y && self.velocity.y < T::ZERO
    }

    /// Puts a state that has sunk back on the floor, rising.
    #[inline]
    pub(super) fn rebound(mut self, floor_y: T, restitution: T) -> Self {
        if self.has_sunk(floor_y) {
            self.position.y = floor_y;
            self.velocity.y = -self.velocity.y * restitution;
        }
        self
    }
}

pub(super) type State<T> = FlightState<Vector2<T>>;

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
    let velocity = apply_gravity(state.velocity, g, dt, T::ONE);
    FlightState { position: add_along(state.position, velocity, dt), velocity }
}

/// The point on the parabola at `time`: `(p.x + v.x·t, p.y + v.y·t − 0.5·g·t·t)`.
#[inline]
pub fn position_at<T: Real>(state: State<T>, time: T, g: T) -> Vector2<T> {
    let coasted = add_along(state.position, state.velocity, time);
    Vector2::new(coasted.x, coasted.y - T::HALF * g * time * time)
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
    let offset = target.into_vector() - position.into_vector();
    (time > T::ZERO).then(|| Vector2::new(offset.x, offset.y + T::HALF * g * time * time) / time)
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
    (0..steps.min(MAX_STEPS))
        .fold(start, |state, _| flight_step(state, g, dt).rebound(floor_y, restitution))
}

/// The first of `steps` flight steps, counted from 1, after which `holds` is true. The start is not tested.
pub fn first_step_where<T: Real>(
    start: State<T>,
    g: T,
    dt: T,
    steps: u32,
    mut holds: impl FnMut(&State<T>) -> bool,
) -> Option<u32> {
    let mut state = start;
    (1..=steps.min(MAX_STEPS)).find(|_| {
        state = flight_step(state, g, dt);
        holds(&state)
    })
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
    let dt = divide(lookahead, steps);
    first_step_where(start, g, dt, steps, |state| zone.contains(state.position)).is_some()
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
    let mut index = None;
    let step = first_step_where(start, g, dt, steps, |state| {
        state.position.y < floor_y || {
            index = zones.iter().position(|zone| zone.contains(state.position));
            index.is_some()
        }
    })?;
    Some(ZoneEntry { index: index?, step, fraction: T::ONE })
}
