//! Bouncing off a surface, sliding along it, and resting on it.

use super::rule::Bounce;
use springald_math::internal::{convert, direction, is_finite};
use springald_math::{Real, SVector};
use springald_physics::world::internal::{
    self as contact, ContactPlanes, Touching, rebound, rubbed,
};
use springald_physics::world::{Cast, Hit, Probe, World};

/// A round that closes no faster than forces speed it up in this many ticks is resting, not landing.
const RESTING_TICKS: f64 = 2.0;

/// Nor is one that closes no faster than it would after falling this many skins.
const RESTING_SKINS: f64 = 2.0;

/// A round at rest lies on what is within this many skins of it, in the direction that it is pushed.
const SUPPORT_SKINS: f32 = 4.0;

/// In metres.
const LEAST_SKIN: f32 = 1e-5;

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
    /// The length of a tick, in seconds.
    pub(super) dt: T,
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
    planes: ContactPlanes<D>,
    /// The speed that forces add in a tick.
    push: T,
}

/// How far a round keeps from a surface at `point`.
pub(super) fn skin<const D: usize>(point: &SVector<f32, D>) -> f32 {
    contact::skin(LEAST_SKIN, point)
}

/// Whether the mover of `cast` can get from its start to `end`.
///
/// A round only ever moves to a point that passes this test. Rounding can then never put it beyond a
/// wall, even in a corner.
fn can_reach<const D: usize>(world: &dyn World<D>, cast: &Cast<D>, end: SVector<f32, D>) -> bool {
    let mut cast = cast.with_touching(Touching::Exact);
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

/// Where a round with the start and shape of `cast` stands clear of what has moved into it, if it can.
pub(super) fn out_of_overlap<const D: usize>(
    world: &dyn World<D>,
    cast: &Cast<D>,
) -> Option<SVector<f32, D>> {
    let sphere = Probe::sphere(cast.start, cast.radius).with_filter(cast.filter);
    contact::depenetrate(world, &sphere, skin(&cast.start), ContactPlanes::default())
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
    let fall = Fall::new(pressing, &hit.center, arrival.dt);
    if hitbox_velocity.is_none() && fall.explains(closing) {
        let sliding =
            sliding.unwrap_or(Sliding { planes: ContactPlanes::default(), push: gain.norm() });
        return Some(slide(world, arrival, friction, sliding));
    }

    let restitution = T::of(bounce.restitution.into());
    let leaving = match hitbox_velocity {
        None => fall.leaving_speed(closing, restitution),
        Some(_) => closing * restitution,
    };
    let velocity = carried + rebound(relative, normal, [closing, leaving], friction);
    Some(Departure {
        position: Some(match hitbox_velocity {
            None => off_surface(world, cast, hit),
            Some(_) => short_of(world, cast, hit.center),
        }),
        velocity: if is_finite(&velocity) { velocity } else { SVector::zeros() },
        sliding: None,
    })
}

/// The speed that a round which lies on a surface gains toward it, between one contact and the next.
struct Fall<T> {
    in_tick: T,
    squared_in_skin: T,
}

impl<T: Real> Fall<T> {
    /// For a round at `point` that forces speed up by `in_tick`.
    fn new<const D: usize>(in_tick: T, point: &SVector<f32, D>, dt: T) -> Self {
        let acceleration = in_tick.max(T::ZERO) / dt;
        Self { in_tick, squared_in_skin: acceleration * T::of(2.0 * f64::from(skin(point))) }
    }

    /// Whether a round of this `speed` may only be resting.
    fn explains(&self, speed: T) -> bool {
        speed <= self.in_tick * T::of(RESTING_TICKS)
            || speed * speed < self.squared_in_skin * T::of(RESTING_SKINS)
    }

    /// `restitution` of `closing`, or less where being lifted by a skin would give back over half of what the bounce
    /// takes: far from the origin, small bounces would otherwise never end.
    fn leaving_speed(&self, closing: T, restitution: T) -> T {
        let leaving = closing * restitution;
        let affordable = (closing * closing + leaving * leaving) * T::HALF - self.squared_in_skin;
        let is_too_fast = restitution <= T::ONE && affordable < leaving * leaving;
        if is_too_fast { affordable.max(T::ZERO).sqrt() } else { leaving }
    }
}

impl<T: Real, const D: usize> Sliding<T, D> {
    /// Adds the surface of `hit`, and gives what is left of `velocity` along them all.
    fn press(&mut self, hit: &Hit<D>, velocity: SVector<T, D>, friction: T) -> SVector<T, D> {
        self.planes.add(convert::<f32, f64, D>(hit.normal).normalize());
        let along: SVector<T, D> = convert(self.planes.clip(convert(velocity)));
        rubbed(along, (velocity - along).norm() * friction, self.push * T::of(RESTING_TICKS))
    }
}

/// Turns what is left of the leg along the surface.
fn slide<T: Real, const D: usize>(
    world: &dyn World<D>,
    arrival: &Arrival<'_, T, D>,
    friction: T,
    mut sliding: Sliding<T, D>,
) -> Departure<T, D> {
    let Arrival { cast, hit, end_velocity, .. } = *arrival;
    let velocity = sliding.press(hit, end_velocity, friction);

    // Dropping through the skin and being lifted back would creep down a slope that friction holds it on.
    let drop = (cast.start - hit.center).dot(&hit.normal);
    let moves = velocity != SVector::<T, D>::zeros()
        || drop > 2.0 * skin(&hit.center)
        || hit.fraction == 0.0;
    Departure {
        position: moves.then(|| off_surface(world, cast, hit)),
        velocity,
        sliding: Some(sliding),
    }
}

/// Whether a round on a surface stays at the start of `cast`, a tick in which it would go from velocity `before` to `after`.
/// `friction` gives a surface's, or `None` if the round would not bounce off it.
///
/// Flying the tick cannot tell: far out, or in a short tick, it falls less than a skin or than a step of an `f32`.
pub(super) fn is_held<T: Real, const D: usize>(
    world: &dyn World<D>,
    cast: &Cast<D>,
    [before, after]: [SVector<T, D>; 2],
    dt: T,
    friction: &dyn Fn(&Hit<D>) -> Option<f32>,
) -> bool {
    let push = (after - before).norm();
    if !Fall::new(push, &cast.start, dt).explains(before.norm()) {
        return false;
    }
    let mut sliding = Sliding { planes: ContactPlanes::default(), push };
    let mut probe = cast.with_touching(Touching::Exact);
    let mut unheld = after;
    for _ in 0..D {
        let Some(heading) = direction(unheld) else { break };
        probe.end = probe.start + convert(heading) * (SUPPORT_SKINS * skin(&probe.start));
        let Some(hit) = world.cast(&probe) else { break };
        let Some(friction) = friction(&hit) else { break };
        unheld = sliding.press(&hit, after, T::of(friction.into()));
    }
    unheld == SVector::<T, D>::zeros()
}
