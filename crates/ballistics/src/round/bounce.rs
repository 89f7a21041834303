//! Bouncing off a surface, and coming to rest on it.

use super::flight::{Flight, Leg, Next};
use super::rule::Bounce;
use super::{Impact, Outcome};
use springald_math::internal::{convert, direction, is_finite};
use springald_math::{Real, SVector};
use springald_physics::world::{Cast, Hit, World};

/// A round that closes no faster than forces speed it up in this many ticks is resting, not landing.
const RESTING_TICKS: f64 = 2.0;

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
fn can_reach<W: World<D> + ?Sized, const D: usize>(
    world: &W,
    cast: &Cast<D>,
    end: SVector<f32, D>,
) -> bool {
    let mut cast = *cast;
    cast.end = end;
    cast.is_valid() && !world.is_blocked(&cast)
}

/// A free point on `cast` a little before `contact`; at worst, its start.
pub(super) fn short_of<W: World<D> + ?Sized, const D: usize>(
    world: &W,
    cast: &Cast<D>,
    contact: SVector<f32, D>,
) -> SVector<f32, D> {
    let back = cast.start - contact;
    let shares = [2.0, 64.0].map(|skins| skins * skin(&contact) / back.norm());
    let mut points =
        shares.into_iter().filter(|share| *share < 1.0).map(|share| contact + back * share);
    points.find(|&point| can_reach(world, cast, point)).unwrap_or(cast.start)
}

/// A free point a skin off the surface at `hit`.
fn off_surface<W: World<D> + ?Sized, const D: usize>(
    world: &W,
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

impl<T: Real, const D: usize, F, W: World<D> + ?Sized, R, U> Flight<'_, T, D, F, W, R, U> {
    /// `surface_velocity` is a hitbox's; the world has none.
    pub(super) fn bounce(
        &mut self,
        leg: &Leg<T, D>,
        hit: &Hit<D>,
        impact: Impact<T, D>,
        bounce: &Bounce,
        surface_velocity: Option<SVector<T, D>>,
    ) -> Next<T, D> {
        let (world, normal) = (self.tick.scene.world, impact.normal);
        let carried = surface_velocity.unwrap_or_else(SVector::zeros);
        let closing = (carried - impact.velocity).dot(&normal).max(T::ZERO);
        let gain = (leg.end.velocity - self.course.body.velocity)
            / T::of((leg.span[1] - leg.span[0]).into());
        let pressing = leg.sliding.map_or(-gain.dot(&normal), |sliding| sliding.push);
        self.course.passage = None;
        if impact.object().is_some() && closing <= pressing * T::of(RESTING_TICKS) {
            return self.slide(
                leg,
                hit,
                T::of(bounce.friction.into()),
                leg.sliding.map_or(gain.norm(), |sliding| sliding.push),
            );
        }

        let rebound = closing * T::of(bounce.restitution.into());
        let along = slowed(
            impact.velocity - carried + normal * closing,
            (closing + rebound) * T::of(bounce.friction.into()),
        );
        let velocity = carried + along + normal * rebound;
        self.course.body.velocity = if is_finite(&velocity) { velocity } else { SVector::zeros() };
        self.course.body.position = convert(match impact.object() {
            Some(_) => off_surface(world, &leg.cast, hit),
            None => short_of(world, &leg.cast, hit.center),
        });
        self.impacts.push(Impact { outcome: Outcome::Bounced, ..impact });
        Next::Fly
    }

    /// Turns what is left of the leg along the surface.
    fn slide(&mut self, leg: &Leg<T, D>, hit: &Hit<D>, friction: T, push: T) -> Next<T, D> {
        let normal = convert(hit.normal);
        // Against a second surface, only the part of its normal that the first does not already hold counts.
        let blocked = match leg.sliding {
            Some(first) if first.normal.dot(&normal) < T::of(0.99) => {
                direction(normal - first.normal * first.normal.dot(&normal))
                    .filter(|_| !first.is_in_crease)
            }
            _ => Some(normal),
        };
        let velocity = blocked.map_or_else(SVector::zeros, |blocked| {
            let pressed = (-leg.end.velocity.dot(&blocked)).max(T::ZERO);
            slowed(leg.end.velocity + blocked * pressed, pressed * friction)
        });
        self.course.body.velocity = velocity;

        // Dropping through the skin and being lifted back would creep down a slope that friction holds it on.
        let drop = (leg.cast.start - hit.center).dot(&hit.normal);
        if velocity != SVector::<T, D>::zeros()
            || drop > 2.0 * skin(&hit.center)
            || hit.fraction == 0.0
        {
            self.course.body.position = convert(off_surface(self.tick.scene.world, &leg.cast, hit));
        }
        Next::Slide(Sliding { normal, push, is_in_crease: blocked != Some(normal) })
    }
}
