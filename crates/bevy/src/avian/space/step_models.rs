//! avian's step, as a model that predictions can repeat.

use super::{avian, engine::*};
use bevy::math::BVec3;

crate::avian::step_models! {
    /// ```
    #[doc = example_imports!()]
    /// fn throw(mut ball: Single<Body>, models: StepModels) -> Result {
    ///     let model = models.step_model(ball.entity)?;
    ///     if let Some(throw) = ball.velocity_to_hit_using(&model, vec3(30.0, 5.0, 8.0), 128) {
    ///         ball.set_linear_velocity(throw);
    ///     }
    ///     Ok(())
    /// }
    /// # Schedule::default().add_systems(throw).initialize(&mut World::new()).unwrap();
    /// ```
    Vec3, 3, new_3d
}

fn locked(locks: LockedAxes) -> BVec3 {
    BVec3::new(
        locks.is_translation_x_locked(),
        locks.is_translation_y_locked(),
        locks.is_translation_z_locked(),
    )
}
