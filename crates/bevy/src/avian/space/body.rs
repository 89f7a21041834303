//! The body traits on a query's item.

use super::{avian, engine::*};
use avian::prelude::*;
use bevy::prelude::{Quat, Vec3};
use springald::verbs::{Body3, Body3Mut};

crate::avian::body! {
    /// An avian rigid body that takes every verb: query for it. [`BodyReadOnly`] answers the questions alone.
    ///
    /// ```
    #[doc = example_imports!()]
    /// fn drive(mut cars: Query<Body>, time: Res<Time>) {
    ///     for mut car in &mut cars {
    ///         car.drive_along(Vec3::X, 14.0, 30.0, time.delta_secs());
    ///     }
    /// }
    /// # bevy::ecs::system::assert_is_system(drive);
    /// ```
    ///
    /// It writes `Position`, `Rotation`, both velocities and the `SleepTimer`.
    ///
    /// # What differs on avian
    ///
    /// - A sleeping body wakes at the end of the next step, and moves in the one after. A written transform wakes it too.
    /// - A static body ignores velocity writes, and reads as still.
    /// - `LockedAxes` stop forces and contacts, but not a velocity that is written, by a verb or by hand.
    Vec3, Vec3;

    impl Body3 {
        type Rotation = Quat;

        #[inline]
        fn orientation(&self) -> Quat {
            self.rotation.0
        }
    }

    impl Body3Mut {
        // These must be marked as changed, or avian would put back the pose of the `Transform`.
        #[inline]
        fn set_transform(&mut self, position: Vec3, orientation: Quat) {
            self.position.0 = position;
            self.rotation.0 = orientation;
        }
    }
}
