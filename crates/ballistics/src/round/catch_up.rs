//! Flying a late round through the ticks that it missed.

use super::rule::ImpactRule;
use super::scene::Scene;
use super::state::Round;
use super::status::Status;
use super::tick::Tick;
use crate::hitbox::{History, HistoryError};
use crate::impact::Impact;
use springald_math::Real;
use springald_math::internal::check;
use springald_physics::dynamics::{ForceModel, Projectile};
use springald_physics::world::World;

impl<const D: usize> History<D> {
    /// Flies a round that was fired at `tick` through every recorded tick since, and replaces `impacts` with what it hit.
    ///
    /// It meets the recorded hitboxes in place of the scene's, and the scene's world [as it was](Self::world_at). Forces
    /// are told the time `tick × dt`, and each impact tells its [`tick`](Impact::tick). With no lag it does nothing.
    /// From a whole tick, that is bit for bit the flight that it would have had with no latency.
    /// If it is still [flying](Status::Flying), spawn it before the next step.
    ///
    /// # Errors
    ///
    /// As for [`at`](Self::at) and [`Round::step`]. The round is then unchanged.
    pub fn catch_up<T, U, F, W, R>(
        &self,
        round: &mut Round<T, D, U>,
        scene: &Scene<'_, T, D, F, W, R>,
        tick: f64,
        dt: T,
        impacts: &mut Vec<Impact<T, D>>,
    ) -> Result<Status, HistoryError>
    where
        T: Real,
        F: ForceModel<Projectile<T, D>>,
        W: World<D> + ?Sized,
        R: ImpactRule<T, D, U>,
    {
        self.replay(round, &scene.rule, scene.tick(T::ZERO, dt), tick, impacts)
    }

    fn replay<T: Real, U>(
        &self,
        round: &mut Round<T, D, U>,
        rule: &dyn ImpactRule<T, D, U>,
        present: Tick<'_, T, D>,
        fired: f64,
        impacts: &mut Vec<Impact<T, D>>,
    ) -> Result<Status, HistoryError> {
        let mut hitboxes = Vec::with_capacity(self.at(fired)?.len());
        let end = self.ticks().end;
        round.validate()?;
        check::finite("time", T::of(end as f64) * check::positive("dt", present.dt)?)?;
        impacts.clear();
        for tick in (0..end - fired as u64).map(|elapsed| fired + elapsed as f64) {
            hitboxes.clear();
            hitboxes.extend(self.at(tick).into_iter().flatten());
            let past = Tick {
                world: &self.world_at(tick, present.world)?,
                hitboxes: &hitboxes,
                index: None,
                time: T::of(tick) * present.dt,
                ..present
            };
            let earlier = impacts.len();
            let status = round.fly(&past, rule, impacts);
            impacts[earlier..].iter_mut().for_each(|impact| impact.tick = tick);
            if status != Status::Flying {
                return Ok(status);
            }
        }
        Ok(Status::Flying)
    }
}
