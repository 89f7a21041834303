//! What a shot runs into on its way, and whether that is its arrival.

use super::polish::Goal;
use super::problem::{Attempt, Problem};
use super::trial::Fidelity;
use crate::aim::Shot;
use crate::aim::launch::{Vector, length};
use springald_math::internal::{convert, direction};
use springald_math::{Real, SVector};
use springald_physics::world::internal::Touching;
use springald_physics::world::{Cast, Hit, World};

/// A round may land on its target's surface this many radii from the target, as it does at 30° or steeper.
const LANDING_RADII: f64 = 2.0;
/// The sine of the shallowest landing whose rounding is still told apart from hitting the ground short.
const SHALLOWEST: f64 = 0.02;

/// The surface that a target lies on, or within a round's radius of.
struct Backing<const D: usize> {
    normal: Vector<D>,
    /// How far the target is from it.
    height: f64,
}

impl<T: Real, const D: usize> Problem<'_, T, D> {
    /// `shot`, raised if it would skim its target's own surface too soon; or what blocks it.
    pub(super) fn through(
        &self,
        world: &dyn World<D>,
        shot: Shot<T, D>,
    ) -> Attempt<Result<Shot<T, D>, Hit<D>>, D> {
        let Some(hit) = self.obstacle(world, &shot, 0.0)? else { return Ok(Ok(shot)) };
        let Some((raised, astray)) = self.raised(world, &shot, &hit)? else { return Ok(Err(hit)) };
        Ok(self.obstacle(world, &raised, astray)?.map_or(Ok(raised), Err))
    }

    /// Sweeps one stretch of a flight, as the game will.
    pub(super) fn sweep(
        &self,
        world: &dyn World<D>,
        from: SVector<T, D>,
        to: SVector<T, D>,
    ) -> Option<Hit<D>> {
        let cast = Cast::sphere(convert(from), convert(to), self.gun.radius.as_f32());
        world.cast(&cast.with_filter(self.gun.layers).with_touching(Touching::Exact))
    }

    /// Sweeps the barrel, and then each tick. Gives the first hit, unless that is the arrival of a round whose
    /// flight rounding has put `astray` metres off.
    fn obstacle(
        &self,
        world: &dyn World<D>,
        shot: &Shot<T, D>,
        astray: f64,
    ) -> Attempt<Option<Hit<D>>, D> {
        let mut from = self.gun.pivot;
        let mut round = shot.body;
        let mut first =
            if self.barrel > 0.0 { self.sweep(world, from, round.position) } else { None };
        let (ticks, fraction) = self.ticks(shot.time.as_f64());
        self.spend(ticks)?;
        for tick in 0..=ticks {
            if first.is_some() {
                break;
            }
            from = round.position;
            self.tick(&mut round, 1);
            first = self
                .sweep(world, from, round.position)
                .filter(|hit| tick < ticks || f64::from(hit.fraction) <= fraction);
        }
        Ok(first.filter(|hit| {
            let normal: Vector<D> = convert(hit.normal);
            let motion = direction(convert(round.position - from));
            let slant = motion.map_or(1.0, |motion: Vector<D>| motion.dot(&normal).abs());
            let early = (astray + world_rounding(shot)) / slant.max(SHALLOWEST);
            !self.is_arrival(world, shot, hit, early)
        }))
    }

    /// Whether the round touches the target when it hits, or lands beside it on the surface that it lies on.
    /// Rounding may bring that landing `early` by so many metres.
    fn is_arrival(
        &self,
        world: &dyn World<D>,
        shot: &Shot<T, D>,
        hit: &Hit<D>,
        early: f64,
    ) -> bool {
        let target = self.target.position(shot.time.as_f64());
        let short = length(convert(hit.center) - target) - self.target.radius.as_f64();
        let reach = self.gun.radius.as_f64() + self.slack(shot);
        short <= reach
            || short <= LANDING_RADII * reach + early && self.backing(world, shot, hit).is_some()
    }

    /// How far a shot that counts as a hit may be off, in the world's precision.
    fn slack(&self, shot: &Shot<T, D>) -> f64 {
        self.tolerance.max(shot.miss.as_f64()) + world_rounding(shot)
    }

    /// Looks for a surface at the target that faces as the one that was `hit` does.
    fn backing(&self, world: &dyn World<D>, shot: &Shot<T, D>, hit: &Hit<D>) -> Option<Backing<D>> {
        let target = self.target.position(shot.time.as_f64());
        let slack = self.slack(shot);
        let reach = self.gun.radius.as_f64() + slack;
        let facing: Vector<D> = convert(hit.normal);
        // Raising the shot would never clear what stands this far above the target's surface.
        if (convert(hit.point) - target).dot(&facing) > reach {
            return None;
        }
        let probe = Cast::ray(convert(target + facing * reach), convert(target - facing * reach));
        let surface = world.cast(&probe.with_filter(self.gun.layers))?;
        let normal: Vector<D> = convert(surface.normal);
        let height = (target - convert(surface.point)).dot(&normal);
        (height >= -slack && !surface.from_behind).then_some(Backing { normal, height })
    }

    /// A round whose centre is aimed at a surface meets it early: at a shallow angle, by many times its radius and
    /// its miss. This aims it just clear of the surface instead, so that it comes down touching the target.
    /// Also gives how far rounding has left it astray.
    fn raised(
        &self,
        world: &dyn World<D>,
        shot: &Shot<T, D>,
        hit: &Hit<D>,
    ) -> Attempt<Option<(Shot<T, D>, f64)>, D> {
        let Some(Backing { normal, height }) = self.backing(world, shot, hit) else {
            return Ok(None);
        };
        let lift = normal * (self.gun.radius.as_f64() - height.max(0.0)).max(0.0);
        // Half the tolerance is spent on height, so that the other half cannot bring the round down early.
        let margin = 0.5 * self.tolerance;
        let goal =
            Goal { offset: lift + normal * margin, tolerance: margin, power: self.top_power() };
        let Some(mut raised) = self.polish(&self.seed(shot), &goal, Fidelity::Real)? else {
            return Ok(None);
        };
        let astray = (raised.miss.as_f64() - margin).max(0.0);
        let time = raised.time.as_f64();
        let point = self.target.position(time) + lift;
        raised.point = convert(point);
        raised.miss = T::of(length(self.fly(raised.body, time, Fidelity::Real)?.position - point));
        let is_allowed =
            matches!(self.accept(raised), Some(Ok(_))) && self.within_limits(raised).is_ok();
        Ok(is_allowed.then_some((raised, astray)))
    }
}

/// A few steps of the `f32` coordinates in which a world is cast.
fn world_rounding<T: Real, const D: usize>(shot: &Shot<T, D>) -> f64 {
    4.0 * f64::from(f32::EPSILON) * shot.point.amax().as_f64()
}
