//! A round's whole flight, in no time.

use super::rule::ImpactRule;
use super::scene::Scene;
use super::state::Round;
use super::status::Status;
use super::tick::Tick;
use crate::impact::Impact;
use springald_math::internal::check;
use springald_math::{InvalidValue, Real};
use springald_physics::dynamics::{ForceModel, Projectile};
use springald_physics::world::World;
use springald_physics::world::internal::{Frozen, length};

impl<T: Real, const D: usize, U> Round<T, D, U> {
    /// Flies `range` metres at once, and replaces `impacts` with what it met: a [`hitscan`](crate::hitbox::hitscan) that
    /// pierces and ricochets by the scene's rule.
    ///
    /// It goes straight, with no forces and no homing, past everything as that stands at the start of the tick. An
    /// impact's `fraction` is of the range. The round is left where it stopped, or [flying](Status::Flying) at the end
    /// of its range.
    ///
    /// ```
    /// use springald_ballistics::prelude::*;
    ///
    /// let queue = [1, 2, 3].map(|id| Hitbox::sphere(id, [10.0 * id as f32, 0.0], 0.25));
    /// let forces = Pipeline::new();
    /// let scene = Scene::new(&forces, &EmptyWorld).with_hitboxes(&queue).on_impact(OnImpact::pierce(1000.0));
    ///
    /// // It has 800 J, and each body takes 500.
    /// let mut impacts = Vec::new();
    /// Round::new([0.0, 0.0], [400.0, 0.0]).with_mass(0.01).hitscan(&scene, 100.0, &mut impacts)?;
    /// assert_eq!(impacts.iter().map(|impact| impact.entity()).collect::<Vec<_>>(), [Some(1), Some(2)]);
    /// # Ok::<(), springald_ballistics::math::InvalidValue>(())
    /// ```
    ///
    /// # Errors
    ///
    /// A bad number in the round or a hitbox, a round with no speed, or a `range` that is not above zero.
    #[doc(alias = "wallbang", alias = "LineTraceMulti")]
    pub fn hitscan<F, W, R>(
        &mut self,
        scene: &Scene<'_, T, D, F, W, R>,
        range: T,
        impacts: &mut Vec<Impact<T, D>>,
    ) -> Result<Status, InvalidValue>
    where
        F: ForceModel<Projectile<T, D>>,
        W: World<D> + ?Sized,
        R: ImpactRule<T, D, U>,
    {
        self.fly_at_once(scene.tick(T::ZERO, range), &scene.rule, impacts)
    }

    fn fly_at_once(
        &mut self,
        tick: Tick<'_, T, D>,
        rule: &dyn ImpactRule<T, D, U>,
        impacts: &mut Vec<Impact<T, D>>,
    ) -> Result<Status, InvalidValue> {
        length("range", check::positive("range", tick.dt)?.as_f32())?;
        self.validate().and(tick.validate())?;
        check::direction::<T, D>("velocity", self.body.velocity)?;
        impacts.clear();
        let world = &Frozen { world: tick.world, moment: 0.0 };
        let age = self.body.time;
        self.is_supported = false;
        let status = self.fly_tick(&Tick { world, is_instant: true, ..tick }, rule, impacts);
        self.body.time = age;
        Ok(status)
    }
}
