//! One sphere, swept from contact to contact.

use super::flight::Flight;
use crate::state::{snapshot, state};
use crate::stepping::stepping;
use crate::{ParticleError, Pusher, range};
use springald_math::internal::check;
use springald_math::options;
use springald_math::{IntoVector, UnitQuaternion, Vector3};
use springald_physics::world::internal::ContactPlanes;
use springald_physics::world::{Layers, ShapePose, World};

options! {
    /// How a [`BouncingSphere`] moves.
    SphereOptions {
        /// In metres; 0.22 by default.
        radius, with_radius: number(range::RADIUS) = 0.22;
        /// The fraction of its closing speed with which it leaves a surface; 1 by default.
        restitution, with_restitution: number(range::FRACTION) = 1.0;
        /// The Coulomb coefficient, in bounces and while sliding; 0 by default.
        friction, with_friction: number(range::FRICTION) = 0.0;
        /// Any steady acceleration; standard gravity along −Y by default.
        gravity, with_gravity: vector(range::ACCELERATION) = range::GRAVITY;
        /// The rate at which its velocity decays, per second; 0 by default.
        drag, with_drag: number(range::RATE) = 0.0;
        /// The straight pieces that a step's arc is swept in; 10 by default. A straight flight takes one.
        substeps, with_substeps: count(range::SUBSTEPS) = 10;
        /// The layers that it collides with; all by default.
        layers, with_layers: Layers() = Layers::ALL;
        /// Its moment of inertia over its mass and radius squared: 0.4 if it is solid, and 2/3 if it is hollow. Friction
        /// then spins it and makes it roll. With none, the default, it only slides.
        #[doc(alias("spin", "roll"))]
        inertia, with_inertia: optional(0.01..=1.0) = None, added(2) = None;
        /// For one that can spin: the steepest slope, as a tangent, on which it stays still; 0 by default. It slows on the
        /// level as it would on such a slope.
        rolling_friction, with_rolling_friction: number(range::FRICTION) = 0.0, added(2) = 0.0;
    }
}

state! {
    pub(super) struct State as "BouncingSphere" {
        pub options: SphereOptions,
        pub position: Vector3<f64>,
        pub velocity: Vector3<f64>,
        /// The surfaces that it lies on.
        pub supports: ContactPlanes<3>,
        /// The part of its skin that it could not pay to climb, and is swept that much smaller for.
        pub sunk: f64,
        #[added(2)]
        pub spin: Vector3<f64> = Vector3::zeros(),
        #[added(2)]
        pub rotation: UnitQuaternion<f32> = UnitQuaternion::identity(),
    }
}

/// A sphere that bounces, slides or rolls, and comes to rest in a world. It never tunnels, and gains energy only from what moves.
#[derive(Clone, Debug)]
#[doc(alias("Ball", "Grenade"))]
pub struct BouncingSphere {
    state: State,
}

snapshot!(BouncingSphere);

stepping! {
    /// Advances by `dt`, and returns how many times it struck something.
    ///
    /// After 96 contacts in one substep it stays where it is, or goes where it is carried, for the rest of that substep.
    BouncingSphere => usize
}

impl BouncingSphere {
    /// A sphere centred on `position`.
    pub fn new(
        position: impl IntoVector<f32, 3>,
        velocity: impl IntoVector<f32, 3>,
        options: SphereOptions,
    ) -> Result<Self, ParticleError> {
        Self::restore(State {
            options,
            position: position.into_vector().cast(),
            velocity: velocity.into_vector().cast(),
            supports: ContactPlanes::default(),
            sunk: 0.0,
            spin: Vector3::zeros(),
            rotation: UnitQuaternion::identity(),
        })
    }

    fn restore(state: State) -> Result<Self, ParticleError> {
        state.options.validate()?;
        range::position("position", state.position.cast::<f32>())?;
        range::velocity(state.velocity.cast::<f32>())?;
        springald_math::internal::check::within(
            "sunk",
            state.sunk,
            0.0..=0.25 * f64::from(state.options.radius),
        )?;
        check::vector_within("spin", state.spin, range::VELOCITY)?;
        ShapePose::<3>::default().with_rotation(state.rotation).validate()?;
        for normal in state.supports.normals() {
            check::vector_within("support", normal.cast::<f32>(), -2.0..=2.0)?;
        }
        Ok(Self { state })
    }

    /// Its centre.
    pub fn position(&self) -> Vector3<f32> {
        self.state.position.cast()
    }

    /// Its velocity: exactly zero once friction has stopped it.
    pub fn velocity(&self) -> Vector3<f32> {
        self.state.velocity.cast()
    }

    /// Its spin about the world's axes, in radians a second.
    pub fn spin(&self) -> Vector3<f32> {
        self.state.spin.cast()
    }

    /// How it has turned since it was made.
    pub fn rotation(&self) -> UnitQuaternion<f32> {
        self.state.rotation
    }

    /// Whether it lies or slides on a surface, having stopped bouncing on it.
    pub fn is_supported(&self) -> bool {
        self.state.supports.normals().next().is_some()
    }

    /// The options that it was made with.
    pub fn options(&self) -> &SphereOptions {
        &self.state.options
    }

    /// Puts it somewhere else, with no sweep.
    pub fn set_position(&mut self, position: impl IntoVector<f32, 3>) -> Result<(), ParticleError> {
        self.state.position = range::position("position", position)?.cast();
        self.state.supports = ContactPlanes::default();
        Ok(())
    }

    /// Throws it.
    pub fn set_velocity(&mut self, velocity: impl IntoVector<f32, 3>) -> Result<(), ParticleError> {
        self.state.velocity = range::velocity(velocity)?.cast();
        Ok(())
    }

    /// Spins it. It must have an [`inertia`](SphereOptions::inertia).
    pub fn set_spin(&mut self, spin: impl IntoVector<f32, 3>) -> Result<(), ParticleError> {
        range::require(
            self.state.options.inertia.is_some(),
            "a sphere needs an `inertia` to spin",
        )?;
        self.state.spin = check::vector_within("spin", spin, range::VELOCITY)?.cast();
        Ok(())
    }

    fn advance(
        &mut self,
        world: &dyn World<3>,
        pushers: &[Pusher],
        dt: f32,
    ) -> Result<usize, ParticleError> {
        let dt = range::step(dt)?.into();
        Pusher::validate_all(pushers)?;
        Ok(Flight::new(&mut self.state, world, pushers, dt).run())
    }
}
