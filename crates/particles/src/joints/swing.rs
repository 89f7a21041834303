//! Hanging from a particle something that another simulation moves, such as a character.

use super::JointedSpheres;
use crate::{ParticleError, range};
use springald_math::internal::check;
use springald_math::{IntoVector, SVector, Vector3};

/// The rate, per second, at which a particle and its load close any gap between them.
const CLOSING_RATE: f32 = 10.0;

/// A character or body, in 2D or 3D, as it is when a tick starts. The plane of one in 2D is across Z.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Swinger<const D: usize> {
    /// Where it holds on.
    pub position: SVector<f32, D>,
    /// In the world.
    pub velocity: SVector<f32, D>,
    /// In kilograms; 75 by default.
    pub mass: f32,
    /// What its own step will accelerate it by; with `None`, the rope's gravity.
    pub gravity: Option<SVector<f32, D>>,
}

impl<const D: usize> Swinger<D> {
    /// At `position`, moving at `velocity`.
    pub fn new(position: impl IntoVector<f32, D>, velocity: impl IntoVector<f32, D>) -> Self {
        Self {
            position: position.into_vector(),
            velocity: velocity.into_vector(),
            mass: 75.0,
            gravity: None,
        }
    }

    /// Sets [`mass`](Self::mass).
    #[must_use]
    pub fn with_mass(self, mass: f32) -> Self {
        Self { mass, ..self }
    }

    /// Sets [`gravity`](Self::gravity).
    #[must_use]
    pub fn with_gravity(self, gravity: impl IntoVector<f32, D>) -> Self {
        Self { gravity: Some(gravity.into_vector()), ..self }
    }
}

/// A swinger's hold on a particle, for one step. [`JointedSpheres::pull`] ends it.
#[derive(Debug)]
#[must_use = "the particle keeps the swinger's mass until this is given to `pull`"]
pub struct Hold<const D: usize> {
    particle: usize,
    /// The particle's own.
    mass: f32,
    /// Where it would end the step if nothing held it.
    free_end: Vector3<f64>,
    dt: f32,
}

/// The first `D` coordinates from `flat`, and any others from `rest`.
fn lifted<const D: usize>(flat: SVector<f32, D>, rest: Vector3<f32>) -> Vector3<f32> {
    Vector3::from_fn(|axis, _| if axis < D { flat[axis] } else { rest[axis] })
}

impl JointedSpheres {
    /// Has a free particle stand in for `swinger` during the next step, which lasts `dt`. Afterwards, [`pull`](Self::pull)
    /// says what the rope did to it. To let go, stop calling these.
    #[doc(alias("swing", "grapple"))]
    pub fn hang<const D: usize>(
        &mut self,
        particle: usize,
        swinger: &Swinger<D>,
        dt: f32,
    ) -> Result<Hold<D>, ParticleError> {
        check::count("dimensions", D, 2..=3)?;
        let particle = self.state.particle(particle)?;
        let options = self.state.options;
        let particles = &mut self.state.particles;
        range::require(
            particles.inverse_masses[particle] > 0.0,
            "nothing can hang from an anchor",
        )?;
        let dt = range::step(dt)?;
        let mass = check::within("mass", swinger.mass, range::MASS)?;
        let position =
            range::position("position", lifted(swinger.position, particles.positions[particle]))?;
        let velocity = range::velocity(lifted(swinger.velocity, Vector3::zeros()))?;
        let gravity =
            swinger.gravity.map_or(options.gravity, |gravity| lifted(gravity, options.gravity));
        let gravity = check::vector_within("gravity", gravity, range::ACCELERATION)?;

        let gap = (position - particles.positions[particle]) - particles.remainders[particle];
        let mean = velocity + gravity * (0.5 * dt) + gap * CLOSING_RATE.min(1.0 / dt);
        // What gravity adds to its mean velocity, in substeps that each accelerate it before they move it.
        let fall = options.gravity * (0.5 * dt * (1.0 + 1.0 / options.substeps as f32));
        let free_end = particles.exact(particle) + (mean * dt).cast();
        let own = 1.0 / core::mem::replace(&mut particles.inverse_masses[particle], 1.0 / mass);
        particles.velocities[particle] = Vector3::zeros();
        particles.add_velocity(particle, mean - fall);
        self.state.rest.wake();
        Ok(Hold { particle, mass: own, free_end, dt })
    }

    /// After the step, gives what to add to the swinger's velocity before its own, so that it goes where the particle
    /// went. The particle has its own mass again.
    pub fn pull<const D: usize>(
        &mut self,
        hold: Hold<D>,
    ) -> Result<SVector<f32, D>, ParticleError> {
        let particle = self.state.particle(hold.particle)?;
        let state = &mut self.state;
        state.pins.set_mass(&mut state.particles, particle, hold.mass);
        let change = (state.particles.exact(particle) - hold.free_end) / f64::from(hold.dt);
        Ok(SVector::from_fn(|axis, _| change[axis] as f32))
    }
}
