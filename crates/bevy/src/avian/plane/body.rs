//! The body traits on a query's item.

use super::{avian, engine::*};
use avian::prelude::*;
use bevy::prelude::Vec2;
use springald::math;
use springald::verbs::{Body2, Body2Mut};

crate::avian::body! {
    /// An avian rigid body that takes every verb: query for it. [`BodyReadOnly`] answers the questions alone.
    ///
    /// ```
    #[doc = example_imports!()]
    /// fn drive(mut cars: Query<Body>, time: Res<Time>) {
    ///     for mut car in &mut cars {
    ///         car.drive_along(Vec2::X, 14.0, 30.0, time.delta_secs());
    ///     }
    /// }
    /// # bevy::ecs::system::assert_is_system(drive);
    /// ```
    ///
    /// It writes `Position`, `Rotation`, both velocities and the `SleepTimer`.
    ///
    /// # What differs on avian
    ///
    /// - It stores a cosine and sine, so `angle` is always from −π to π.
    /// - A sleeping body wakes at the end of the next step, and moves in the one after. A written transform wakes it too.
    /// - A static body ignores velocity writes, and reads as still.
    /// - `LockedAxes` stop forces and contacts, but not a velocity that is written, by a verb or by hand.
    Vec2, f32;

    impl Body2 {
        #[inline]
        fn angle(&self) -> f32 {
            math::atan2(self.rotation.sin, self.rotation.cos)
        }
        #[inline]
        fn cos_sin(&self) -> [f32; 2] {
            [self.rotation.cos, self.rotation.sin]
        }
    }

    impl Body2Mut {
        #[inline]
        fn set_transform(&mut self, position: Vec2, angle: f32) {
            let (sin, cos) = math::sin_cos(angle);
            self.restore_transform(position, angle, [cos, sin]);
        }

        // These must be marked as changed, or avian would put back the pose of the `Transform`.
        #[inline]
        fn restore_transform(&mut self, position: Vec2, _angle: f32, [cos, sin]: [f32; 2]) {
            (self.position.0, *self.rotation) = (position, Rotation { cos, sin });
        }
    }
}
