//! avian's step, as a model that predictions can repeat.

/// Declares `StepModels`. `$new` makes a model of `$d` dimensions, and the caller supplies `locked`, which
/// tells the axes along which a body may not move.
macro_rules! step_models {
    ($(#[$example:meta])* $vector:ident, $d:literal, $new:ident) => {
        use avian::prelude::*;
        use bevy::ecs::query::QueryData;
        use bevy::ecs::system::SystemParam;
        use bevy::prelude::{Entity, Fixed, Query, Res, Time, $vector};
        use core::fmt;
        use springald::math::internal::check;
        use springald::math::{Expected, InvalidValue};
        use springald::verbs::{Scheme, StepModel};

        /// How avian steps its bodies: a system parameter that gives each one's [`StepModel`].
        ///
        $(#[$example])*
        #[derive(SystemParam)]
        pub struct StepModels<'w, 's> {
            gravity: Res<'w, Gravity>,
            substeps: Res<'w, SubstepCount>,
            fixed: Res<'w, Time<Fixed>>,
            physics: Res<'w, Time<Physics>>,
            bodies: Query<'w, 's, Settings>,
        }

        #[derive(QueryData)]
        struct Settings {
            kind: &'static RigidBody,
            mass: &'static ComputedMass,
            gravity_scale: Option<&'static GravityScale>,
            damping: Option<&'static LinearDamping>,
            max_speed: Option<&'static MaxLinearSpeed>,
            force: Option<&'static ConstantForce>,
            acceleration: Option<&'static ConstantLinearAcceleration>,
            locks: Option<&'static LockedAxes>,
        }

        impl StepModels<'_, '_> {
            /// How avian moves `body` while it is awake and touches nothing, one step to each fixed tick.
            ///
            /// It has the fixed timestep, the physics clock's relative speed, `SubstepCount` and `Gravity`, with the
            /// body's `GravityScale`, `LinearDamping`, `MaxLinearSpeed`, `ConstantForce`, `ConstantLinearAcceleration`
            /// and `LockedAxes`. Local forces, one-off forces, joints and custom integration are not modelled.
            ///
            /// # Errors
            /// If `body` is no rigid body, or one of those settings is out of the range of a [`StepModel`].
            pub fn step_model(&self, body: Entity) -> Result<StepModel<f32, $d>, InvalidValue> {
                let no_body =
                    || InvalidValue::new("body", body.index_u32().into(), Expected::Other("a rigid body"));
                let body = self.bodies.get(body).map_err(|_| no_body())?;
                let (acceleration, damping) = if body.kind.is_dynamic() {
                    (body.total_acceleration(self.gravity.0), body.damping.map_or(0.0, |damping| damping.0))
                } else {
                    ($vector::ZERO, 0.0)
                };
                StepModel::$new(Scheme::DampBeforeGravity, self.dt()?, acceleration)?
                    .with_substeps(self.substeps.0)?
                    .with_damping(damping)?
                    .with_max_speed(body.max_speed.map_or(f32::MAX, |top| top.0.min(f32::MAX)))
            }

            /// The sum of a step's substeps, each of which avian rounds to whole nanoseconds.
            fn dt(&self) -> Result<f32, InvalidValue> {
                let most = StepModel::<f32>::MAX_SUBSTEPS as usize;
                let substeps = check::count("substeps", self.substeps.0 as usize, 1..=most)? as f64;
                let whole_nanoseconds = |seconds: f64| (seconds * 1e9).round() / 1e9;
                let step = self.fixed.timestep().as_secs_f64() * self.physics.relative_speed_f64();
                Ok(whole_nanoseconds(whole_nanoseconds(step) / substeps) as f32 * substeps as f32)
            }
        }

        impl SettingsItem<'_, '_> {
            /// Summed in avian's order.
            fn total_acceleration(&self, gravity: $vector) -> $vector {
                let total = self.force.map_or($vector::ZERO, |force| self.mass.inverse() * force.0)
                    + self.acceleration.map_or($vector::ZERO, |acceleration| acceleration.0)
                    + gravity * self.gravity_scale.map_or(1.0, |scale| scale.0);
                let locks = self.locks.copied().unwrap_or_default();
                $vector::select(locked(locks), $vector::ZERO, total)
            }
        }

        impl fmt::Debug for StepModels<'_, '_> {
            fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.debug_struct("StepModels").field("substeps", &self.substeps.0).finish_non_exhaustive()
            }
        }
    };
}

pub(crate) use step_models;
