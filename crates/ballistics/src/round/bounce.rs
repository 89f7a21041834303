//! Bouncing off a surface, and coming to rest on it.

use super::rule::Bounce;
use springald_math::internal::{convert, direction, is_finite};
use springald_math::{Real, SVector};
use springald_physics::world::{Cast, Hit, World};

/// A round that closes no faster than forces speed it up in this many ticks is resting, not landing.
const RESTING_TICKS: f64 = 2.0;

/// A round at the moment that a straight leg of its path meets a surface.
pub(super) struct Arrival<'a, T, const D: usize> {
    /// The whole leg, as if nothing were in the way.
    pub(super) cast: &'a Cast<D>,
    pub(super) hit: &'a Hit<D>,
    /// The round's velocity at the hit.
    pub(super) velocity: SVector<T, D>,
    /// Its velocities at the ends of the whole leg.
    pub(super) start_velocity: SVector<T, D>,
    pub(super) end_velocity: SVector<T, D>,
    /// How long the whole leg lasts, as a fraction of a tick.
    pub(super) ticks: f32,
    /// What it slides along during the leg, in which no force then acts.
    pub(super) sliding: Option<Sliding<T, D>>,
    /// `None` if it met the world. Not finite if the tick is too short to divide by.
    pub(super) hitbox_velocity: Option<SVector<T, D>>,
}

/// How a round leaves a surface.
pub(super) struct Departure<T, const D: usize> {
    /// `None` if it stays where the leg began.
    pub(super) position: Option<SVector<f32, D>>,
    pub(super) velocity: SVector<T, D>,
    /// What it slides along for the rest of the tick, reporting no impact; `None` if it bounced.
    pub(super) sliding: Option<Sliding<T, D>>,
}

/// What a sliding round is pressed against.
#[derive(Clone, Copy)]
pub(super) struct Sliding<T, const D: usize> {
    normal: SVector<T, D>,
    /// The speed that forces add in a tick.
    push: T,
    /// Whether it already runs along a crease between two surfaces.
    is_in_crease: bool,
}

/// How far a round keeps from a surface at `point`: a few steps of `f32` there, and at least 10 µm.
pub(super) fn skin<const D: usize>(point: &SVector<f32, D>) -> f32 {
    1e-5 + 2.0 * f32::EPSILON * point.amax()
}

/// Whether the mover of `cast` can get from its start to `end`.
///
/// A round only ever moves to a point that passes this test. Rounding can then never put it beyond a
/// wall, even in a corner.
fn can_reach<const D: usize>(world: &dyn World<D>, cast: &Cast<D>, end: SVector<f32, D>) -> bool {
    let mut cast = *cast;
    cast.end = end;
    cast.is_valid() && !world.is_blocked(&cast)
}

/// A free point on `cast` a little before `contact`; at worst, its start.
pub(super) fn short_of<const D: usize>(
    world: &dyn World<D>,
    cast: &Cast<D>,
    contact: SVector<f32, D>,
) -> SVector<f32, D> {
    let back = cast.start - contact;
    let fractions = [2.0, 64.0].map(|skins| skins * skin(&contact) / back.norm());
    let mut points = fractions
        .into_iter()
        .filter(|fraction| *fraction < 1.0)
        .map(|fraction| contact + back * fraction);
    points.find(|&point| can_reach(world, cast, point)).unwrap_or(cast.start)
}

/// A free point a skin off the surface at `hit`.
fn off_surface<const D: usize>(
    world: &dyn World<D>,
    cast: &Cast<D>,
    hit: &Hit<D>,
) -> SVector<f32, D> {
    let lifted = hit.center + hit.normal * (hit.depth + skin(&hit.center));
    // A point that was spawned exactly on a two-sided surface hits it whichever way it goes.
    let is_on_surface = cast.is_ray() && hit.fraction == 0.0;
    if is_on_surface || can_reach(world, cast, lifted) {
        lifted
    } else {
        short_of(world, cast, hit.center)
    }
}

/// `velocity` after `loss` is taken from its length.
fn slowed<T: Real, const D: usize>(velocity: SVector<T, D>, loss: T) -> SVector<T, D> {
    let speed = velocity.norm();
    if speed > loss { velocity * (T::ONE - loss / speed) } else { SVector::zeros() }
}

/// Bounces a round, or slides it if it is resting. `None` if it comes in too steeply for either.
pub(super) fn respond<T: Real, const D: usize>(
    world: &dyn World<D>,
    arrival: &Arrival<'_, T, D>,
    bounce: &Bounce,
) -> Option<Departure<T, D>> {
    let Arrival { cast, hit, sliding, hitbox_velocity, .. } = *arrival;
    let normal = convert(hit.normal);
    let carried = hitbox_velocity.filter(is_finite).unwrap_or_else(SVector::zeros);
    let relative = arrival.velocity - carried;
    if !direction(relative).is_none_or(|heading| -heading.dot(&normal).as_f32() <= bounce.steepest)
    {
        return None;
    }
    let friction = T::of(bounce.friction.into());
    let closing = (carried - arrival.velocity).dot(&normal).max(T::ZERO);
    let gain = (arrival.end_velocity - arrival.start_velocity) / T::of(arrival.ticks.into());
    let pressing = sliding.map_or(-gain.dot(&normal), |sliding| sliding.push);
    if hitbox_velocity.is_none() && closing <= pressing * T::of(RESTING_TICKS) {
        let push = sliding.map_or(gain.norm(), |sliding| sliding.push);
        return Some(slide(world, arrival, friction, push));
    }

    let rebound = closing * T::of(bounce.restitution.into());
    let along = slowed(relative + normal * closing, (closing + rebound) * friction);
    let velocity = carried + along + normal * rebound;
    Some(Departure {
        position: Some(match hitbox_velocity {
            None => off_surface(world, cast, hit),
            Some(_) => short_of(world, cast, hit.center),
        }),
        velocity: if is_finite(&velocity) { velocity } else { SVector::zeros() },
        sliding: None,
    })
}

/// Turns what is left of the leg along the surface.
fn slide<T: Real, const D: usize>(
    world: &dyn World<D>,
    arrival: &Arrival<'_, T, D>,
    friction: T,
    push: T,
) -> Departure<T, D> {
    let Arrival { cast, hit, end_velocity, .. } = *arrival;
    let normal = convert(hit.normal);
    // Against a second surface, only the part of its normal that the first does not already hold counts.
    let blocked = match arrival.sliding {
        Some(first) if first.normal.dot(&normal) < T::of(0.99) => {
            direction(normal - first.normal * first.normal.dot(&normal))
                .filter(|_| !first.is_in_crease)
        }
        _ => Some(normal),
    };
    let velocity = blocked.map_or_else(SVector::zeros, |blocked| {
        let pressed = (-end_velocity.dot(&blocked)).max(T::ZERO);
        slowed(end_velocity + blocked * pressed, pressed * friction)
    });

    // Dropping through the skin and being lifted back would creep down a slope that friction holds it on.
    let drop = (cast.start - hit.center).dot(&hit.normal);
    let moves = velocity != SVector::<T, D>::zeros()
        || drop > 2.0 * skin(&hit.center)
        || hit.fraction == 0.0;
    Departure {
        position: moves.then(|| off_surface(world, cast, hit)),
        velocity,
        sliding: Some(Sliding { normal, push, is_in_crease: blocked != Some(normal) }),
    }
}
