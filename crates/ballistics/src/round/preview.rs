//! The arc that a round will fly.

use super::rule::ImpactRule;
use super::scene::Scene;
use super::state::Round;
use super::status::Status;
use super::tick::Tick;
use crate::impact::Impact;
use springald_math::internal::check;
use springald_math::{Aabb, InvalidValue, Real, SVector};
use springald_physics::dynamics::{ForceModel, Projectile};
use springald_physics::world::World;
use springald_physics::world::internal::Frozen;

/// The longest preview: over four hours at 60 Hz.
const MAX_TICKS: usize = 1 << 20;

/// A flight worked out ahead, for drawing an aiming arc.
#[doc(alias = "Trajectory", alias = "PredictProjectilePath")]
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Preview<T: Real, const D: usize> {
    /// The launch, then every impact and the end of every tick, in path order.
    pub points: Vec<SVector<T, D>>,
    /// Every impact, in path order.
    pub impacts: Vec<Impact<T, D>>,
    /// How the round stands at the end: still [flying](Status::Flying) if the preview ran out first.
    pub status: Status,
    /// How many steps that took.
    pub ticks: u32,
}

impl<T: Real, const D: usize, U: Clone> Round<T, D, U> {
    /// Flies a copy of this round for up to `max_ticks` (at most 1,048,576), and changes nothing.
    ///
    /// It is bit for bit what [`step`](Round::step) or a swarm will do, if the world stays as it is and
    /// step `n` is given the time `time + n × dt`. Hitboxes are taken to keep up their motion, and the world's objects
    /// to stop where this tick leaves them.
    ///
    /// # Errors
    ///
    /// As for [`step`](Round::step), or too many ticks.
    pub fn preview<F, W, R>(
        &self,
        scene: &Scene<'_, T, D, F, W, R>,
        time: T,
        dt: T,
        max_ticks: u32,
    ) -> Result<Preview<T, D>, InvalidValue>
    where
        F: ForceModel<Projectile<T, D>>,
        W: World<D> + ?Sized,
        R: ImpactRule<T, D, U>,
    {
        self.fly_ahead(scene.tick(time, dt), &scene.rule, max_ticks)
    }

    fn fly_ahead(
        &self,
        first: Tick<'_, T, D>,
        rule: &dyn ImpactRule<T, D, U>,
        max_ticks: u32,
    ) -> Result<Preview<T, D>, InvalidValue> {
        self.validate().and(first.validate())?;
        check::count("max_ticks", max_ticks as usize, 0..=MAX_TICKS)?;
        let mut round = self.clone();
        let points = vec![self.body.position];
        let mut preview = Preview { points, impacts: Vec::new(), status: Status::Flying, ticks: 0 };
        let everywhere = Aabb::around([0.0; D], [f32::MAX; D]);
        let has_movers = first.world.has_movers_within(&everywhere, self.layers);
        let stopped = Frozen { world: first.world, moment: 1.0 };
        // A round that rattles in a corner would otherwise fill memory with impacts.
        while preview.status == Status::Flying
            && preview.ticks < max_ticks
            && preview.impacts.len() < MAX_TICKS
        {
            let time = first.time + T::of(preview.ticks.into()) * first.dt;
            let world = if has_movers && preview.ticks > 0 { &stopped } else { first.world };
            let tick = Tick { world, time, ticks_ahead: preview.ticks as f32, ..first };
            let earlier = preview.impacts.len();
            preview.status = round.fly(&tick, rule, &mut preview.impacts);
            preview.ticks += 1;
            preview.points.extend(preview.impacts[earlier..].iter().map(|impact| impact.position));
            if matches!(preview.status, Status::Flying | Status::OutOfBounds) {
                preview.points.push(round.body.position);
            }
        }
        Ok(preview)
    }
}
