//! The body traits on a query's item.

use avian2d::prelude::*;
use bevy::ecs::query::QueryData;
use bevy::prelude::{DetectChangesMut, Entity, Mut, Vec2};
use core::fmt;
use springald::math;
use springald::verbs::{Body2, Body2Mut};

/// An avian rigid body that takes every verb: query for it. [`BodyReadOnly`] answers the questions alone.
///
/// ```
/// # use avian2d::prelude::*;
/// # use bevy::prelude::*;
/// # use springald_bevy::avian2d_07::prelude::*;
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
#[derive(QueryData)]
#[query_data(mutable)]
pub struct Body {
    /// The body's entity.
    pub entity: Entity,
    kind: &'static RigidBody,
    position: &'static mut Position,
    rotation: &'static mut Rotation,
    velocity: &'static mut LinearVelocity,
    spin: &'static mut AngularVelocity,
    center: &'static ComputedCenterOfMass,
    sleep_timer: Option<&'static mut SleepTimer>,
    is_asleep: bevy::prelude::Has<Sleeping>,
}

macro_rules! readable {
    ($($item:ident),*) => {$(
        impl Body2 for $item<'_, '_> {
            type Real = f32;
            type Vector = Vec2;

            #[inline]
            fn position(&self) -> Vec2 {
                self.position.0
            }
            #[inline]
            fn angle(&self) -> f32 {
                math::atan2(self.rotation.sin, self.rotation.cos)
            }
            #[inline]
            fn linear_velocity(&self) -> Vec2 {
                if self.kind.is_static() { Vec2::ZERO } else { self.velocity.0 }
            }
            #[inline]
            fn angular_velocity(&self) -> f32 {
                if self.kind.is_static() { 0.0 } else { self.spin.0 }
            }
            #[inline]
            fn world_center(&self) -> Vec2 {
                self.position.0 + self.world_vector(self.center.0)
            }
            #[inline]
            fn cos_sin(&self) -> [f32; 2] {
                [self.rotation.cos, self.rotation.sin]
            }
        }

        impl fmt::Debug for $item<'_, '_> {
            fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.debug_struct("Body").field("entity", &self.entity).finish_non_exhaustive()
            }
        }
    )*};
}

readable!(BodyItem, BodyReadOnlyItem);

/// avian wakes a sleeper whose velocity is marked as changed, so a write to one leaves no mark.
fn write<T>(component: &mut Mut<'_, T>, value: T, is_asleep: bool) {
    if is_asleep {
        *component.bypass_change_detection() = value;
    } else {
        **component = value;
    }
}

impl Body2Mut for BodyItem<'_, '_> {
    #[inline]
    fn set_linear_velocity(&mut self, velocity: Vec2) {
        if !self.kind.is_static() {
            write(&mut self.velocity, LinearVelocity(velocity), self.is_asleep);
            if velocity != Vec2::ZERO {
                self.velocity.set_changed();
                self.wake();
            }
        }
    }

    #[inline]
    fn set_angular_velocity(&mut self, spin: f32) {
        if !self.kind.is_static() {
            write(&mut self.spin, AngularVelocity(spin), self.is_asleep);
            if spin != 0.0 {
                self.spin.set_changed();
                self.wake();
            }
        }
    }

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

    #[inline]
    fn wake(&mut self) {
        if let Some(timer) = &mut self.sleep_timer {
            timer.0 = 0.0;
        }
    }
}
