//! The body traits on a query's item.

/// Declares `Body`, whose items are a `$read` and a `$write`. The caller imports avian's prelude, and gives the
/// items of each trait that have to do with the rotation.
macro_rules! body {
    (
        $(#[$doc:meta])* $vector:ident, $spin:ident;
        impl $read:ident $reads:tt
        impl $write:ident { $($writes:tt)* }
    ) => {
        use bevy::ecs::query::QueryData;
        use bevy::prelude::{DetectChangesMut, Entity, Mut};
        use core::fmt;

        /// avian wakes a sleeper whose velocity is marked as changed, so a write to one leaves no mark.
        fn write<T>(component: &mut Mut<'_, T>, value: T, is_asleep: bool) {
            if is_asleep {
                *component.bypass_change_detection() = value;
            } else {
                **component = value;
            }
        }

        $(#[$doc])*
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

        crate::avian::body!(@read BodyItem, $vector, $spin, $read $reads);
        crate::avian::body!(@read BodyReadOnlyItem, $vector, $spin, $read $reads);

        impl $write for BodyItem<'_, '_> {
            $($writes)*

            #[inline]
            fn set_linear_velocity(&mut self, velocity: $vector) {
                if !self.kind.is_static() {
                    write(&mut self.velocity, LinearVelocity(velocity), self.is_asleep);
                    if velocity != $vector::ZERO {
                        self.velocity.set_changed();
                        self.wake();
                    }
                }
            }

            #[inline]
            fn set_angular_velocity(&mut self, spin: $spin) {
                if !self.kind.is_static() {
                    write(&mut self.spin, AngularVelocity(spin), self.is_asleep);
                    if spin != $spin::default() {
                        self.spin.set_changed();
                        self.wake();
                    }
                }
            }

            #[inline]
            fn wake(&mut self) {
                if let Some(timer) = &mut self.sleep_timer {
                    timer.0 = 0.0;
                }
            }
        }
    };

    (@read $item:ident, $vector:ident, $spin:ident, $read:ident { $($reads:tt)* }) => {
        impl $read for $item<'_, '_> {
            type Real = f32;
            type Vector = $vector;

            $($reads)*

            #[inline]
            fn position(&self) -> $vector {
                self.position.0
            }
            #[inline]
            fn linear_velocity(&self) -> $vector {
                if self.kind.is_static() { $vector::ZERO } else { self.velocity.0 }
            }
            #[inline]
            fn angular_velocity(&self) -> $spin {
                if self.kind.is_static() { $spin::default() } else { self.spin.0 }
            }
            #[inline]
            fn world_center(&self) -> $vector {
                self.position.0 + self.world_vector(self.center.0)
            }
        }

        impl fmt::Debug for $item<'_, '_> {
            fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.debug_struct("Body").field("entity", &self.entity).finish_non_exhaustive()
            }
        }
    };
}

pub(crate) use body;
