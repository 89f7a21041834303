//! What is the same in the bodies of rapier2d and rapier3d. They share no traits, so it takes macros.

mod contacts;

/// rapier skips a write that compares equal, which would keep the old sign of a zero. So where only such a
/// sign changes, each setter first writes NaN, which equals nothing.
#[inline]
pub(crate) fn only_zeros_differ<const N: usize>(old: [f32; N], new: [f32; N]) -> bool {
    old == new && old.map(f32::to_bits) != new.map(f32::to_bits)
}

/// Declares `step_model`, `center_of` and `follows_velocity` for the `RigidBody` of `$rapier`. `$new` makes a model of `$d` dimensions.
macro_rules! rigid_body {
    ($rapier:ident, $d:literal, $new:ident) => {
        use springald_math::motion::{Scheme, StepModel};
        use springald_math::{IntoVector, InvalidValue};
        use $rapier::prelude::{
            IntegrationParameters, LockedAxes, MassProperties, RigidBodyAdditionalMassProps,
            RigidBodyType,
        };

        /// How rapier moves `body` while it touches nothing: the world's step, substeps, gravity and speed cap,
        /// with the body's damping, gravity scale, locked axes, extra solver iterations and the force added to it.
        /// As in rapier, nothing accelerates a body that has no mass.
        ///
        /// Joints are not modelled, nor are steps that `max_ccd_substeps` above 1 splits. rapier works out a new mass in its
        /// next step: if you have changed that of a body that has stepped, call its `recompute_mass_properties_from_colliders`.
        ///
        /// # Errors
        /// If one of those settings is out of the range of a [`StepModel`].
        pub fn step_model(
            body: &RigidBody,
            gravity: impl IntoVector<f32, $d>,
            parameters: &IntegrationParameters,
        ) -> Result<StepModel<f32, $d>, InvalidValue> {
            let inverse_mass =
                pending_mass(body).unwrap_or(body.mass_properties().local_mprops).inv_mass;
            let pushed = (body.user_force() * inverse_mass).into_vector();
            let mut acceleration = gravity.into_vector() * body.gravity_scale() + pushed;
            for axis in 0..$d {
                let lock =
                    LockedAxes::from_bits_truncate(LockedAxes::TRANSLATION_LOCKED_X.bits() << axis);
                if !body.is_dynamic() || inverse_mass == 0.0 || body.locked_axes().contains(lock) {
                    acceleration[axis] = 0.0;
                }
            }
            let extra = if body.is_dynamic() { body.additional_solver_iterations() } else { 0 };
            let substeps = extra.saturating_add(parameters.num_solver_iterations);
            StepModel::$new(Scheme::DampAfterStep, parameters.dt, acceleration)?
                .with_substeps(substeps.try_into().unwrap_or(u32::MAX))?
                .with_damping(body.linear_damping())?
                .with_max_speed(parameters.max_linear_velocity().min(f32::MAX))
        }

        /// What a body's mass will be after its first step, which is when rapier adds its additional mass; `None` if it is that already.
        #[inline]
        fn pending_mass(body: &RigidBody) -> Option<MassProperties> {
            let mass = body.mass_properties();
            let added = mass.additional_local_mprops.as_deref()?;
            // The same work gives a body its extent, which is all that shows it to have been done.
            let is_pending =
                body.mass() == 0.0 || (mass.max_extent() == 0.0 && !body.colliders().is_empty());
            let mut total = is_pending.then_some(mass.local_mprops)?;
            match *added {
                RigidBodyAdditionalMassProps::MassProps(added) => total += added,
                RigidBodyAdditionalMassProps::Mass(added) => {
                    total.set_mass(total.mass() + added, true)
                }
            }
            Some(total)
        }

        #[inline]
        fn center_of(body: &RigidBody) -> Vector {
            pending_mass(body)
                .map_or_else(|| body.center_of_mass(), |mass| mass.world_com(body.position()))
        }

        #[inline]
        fn follows_velocity(body: &RigidBody) -> bool {
            matches!(
                body.body_type(),
                RigidBodyType::Dynamic | RigidBodyType::KinematicVelocityBased
            )
        }
    };
}

/// The methods of `Body2Mut` and `Body3Mut` that have nothing to do with turning.
macro_rules! shared_setters {
    () => {
        #[inline]
        fn set_linear_velocity(&mut self, velocity: Vector) {
            if only_zeros_differ(self.linvel().to_array(), velocity.to_array()) {
                self.set_linvel(Vector::NAN, false);
            }
            self.set_linvel(velocity, false);
            if velocity != Vector::ZERO && follows_velocity(self) {
                self.wake_up(true);
            }
        }

        #[inline]
        fn wake(&mut self) {
            if self.is_dynamic_or_kinematic() {
                self.wake_up(true);
            }
        }
    };
}

pub(crate) use {contacts::contact_recorder, rigid_body, shared_setters};
