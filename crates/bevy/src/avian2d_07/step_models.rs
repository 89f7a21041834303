//! avian's step, as a model that predictions can repeat.

use bevy::math::BVec2;

crate::avian_07::step_models! {
    /// ```
    /// # use avian2d::prelude::*;
    /// # use bevy::prelude::*;
    /// # use springald_bevy::avian2d_07::prelude::*;
    /// fn throw(mut ball: Single<Body>, models: StepModels) -> Result {
    ///     let model = models.step_model(ball.entity)?;
    ///     if let Some(throw) = ball.velocity_to_hit_using(&model, vec2(30.0, 5.0), 128) {
    ///         ball.set_linear_velocity(throw);
    ///     }
    ///     Ok(())
    /// }
    /// # Schedule::default().add_systems(throw).initialize(&mut World::new()).unwrap();
    /// ```
    avian2d, Vec2, 2, new
}

fn locked(locks: LockedAxes) -> BVec2 {
    BVec2::new(locks.is_translation_x_locked(), locks.is_translation_y_locked())
}
