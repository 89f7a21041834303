//! Particles that the game holds and moves.

use super::Particles;
use crate::state::state;
use crate::{MAX_DISTANCE, ParticleError, range};
use springald_math::{IntoVector, Vector3};
use springald_physics::world::RigidMotion;

state! {
    pub(crate) struct Pin {
        pub particle: usize,
        /// Where it will be at the end of the next step.
        pub target: Vector3<f32>,
        /// What it gets back when it is let go.
        pub inverse_mass: f32,
    }
}

state! {
    #[derive(Default)]
    pub(crate) struct Pins {
        /// In order of particle.
        pub held: Vec<Pin> as Bounded,
    }
}

impl Pins {
    fn find(&self, particle: usize) -> Result<usize, usize> {
        self.held.binary_search_by_key(&particle, |pin| pin.particle)
    }

    /// Pins a particle or moves its pin. True if it was free.
    pub(crate) fn pin(
        &mut self,
        particles: &mut Particles,
        particle: usize,
        target: impl IntoVector<f32, 3>,
    ) -> Result<bool, ParticleError> {
        let particle = particles.index(particle)?;
        let target = range::position("target", target)?;
        let found = self.find(particle);
        match found {
            Ok(place) => self.held[place].target = target,
            Err(place) => {
                let inverse_mass = core::mem::take(&mut particles.inverse_masses[particle]);
                particles.velocities[particle] = Vector3::zeros();
                self.held.insert(place, Pin { particle, target, inverse_mass });
            }
        }
        Ok(found.is_err())
    }

    /// True if it was pinned.
    pub(crate) fn unpin(
        &mut self,
        particles: &mut Particles,
        particle: usize,
    ) -> Result<bool, ParticleError> {
        let Ok(place) = self.find(particles.index(particle)?) else { return Ok(false) };
        particles.inverse_masses[particle] = self.held.remove(place).inverse_mass;
        Ok(true)
    }

    pub(crate) fn set_mass(&mut self, particles: &mut Particles, particle: usize, mass: f32) {
        match self.find(particle) {
            Ok(place) => self.held[place].inverse_mass = 1.0 / mass,
            Err(_) => particles.inverse_masses[particle] = 1.0 / mass,
        }
    }

    /// Gives each pinned particle the velocity that reaches its target in `dt`.
    pub(crate) fn set_velocities(&self, particles: &mut Particles, dt: f32) {
        debug_assert!(self.held.is_sorted_by(|a, b| a.particle < b.particle));
        for &Pin { particle, target, .. } in &self.held {
            debug_assert!(particles.inverse_masses[particle] == 0.0);
            let left = target - particles.positions[particle] - particles.remainders[particle];
            particles.velocities[particle] = range::capped(left / dt, *range::SPEED.end() as f32);
        }
    }

    /// Puts each exactly on its target.
    pub(crate) fn snap_to_targets(&self, particles: &mut Particles) {
        self.held.iter().for_each(|pin| particles.place(pin.particle, pin.target));
    }

    /// Where `particle` is to be, if it is pinned.
    pub(crate) fn target(&self, particle: usize) -> Option<Vector3<f32>> {
        Some(self.held[self.find(particle).ok()?].target)
    }

    /// Moves the particles and their pins together by `motion`, with no sweep. Their velocities only turn.
    pub(crate) fn teleport(
        &mut self,
        particles: &mut Particles,
        motion: &RigidMotion<3>,
    ) -> Result<(), ParticleError> {
        let carry = |point: Vector3<f64>| motion.carry(point, [0.0, 1.0]);
        for position in particles.positions.iter().chain(self.held.iter().map(|pin| &pin.target)) {
            range::position("the new position", motion.apply(position, 1.0))?;
        }
        motion.validate()?;
        for index in 0..particles.len() {
            let exact = carry(particles.exact(index));
            // Rounding the whole sum keeps the remainder small, however many teleports come between two steps.
            let position = exact.cast::<f32>().map(|at| at.clamp(-MAX_DISTANCE, MAX_DISTANCE));
            particles.positions[index] = position;
            particles.remainders[index] =
                (exact - position.cast()).cast::<f32>().map(|part| part.clamp(-1.0, 1.0));
            if motion.turns() {
                let turned = |vector: Vector3<f32>| motion.swing(vector.cast(), 1.0).cast::<f32>();
                let velocity = core::mem::take(&mut particles.velocities[index]);
                particles.add_velocity(index, turned(velocity));
                particles.supports[index] = particles.supports[index].map(turned);
            }
        }
        self.held.iter_mut().for_each(|pin| pin.target = motion.apply(pin.target, 1.0));
        Ok(())
    }

    #[cfg(feature = "serde")]
    pub(crate) fn validate(&self, particles: &Particles) -> Result<(), ParticleError> {
        let unmatched = "the pins must be, in order, the particles of infinite mass";
        let pinned = (0..particles.len()).filter(|&index| particles.inverse_masses[index] == 0.0);
        range::require(pinned.eq(self.held.iter().map(|pin| pin.particle)), unmatched)?;
        for pin in &self.held {
            range::position("target", pin.target)?;
            springald_math::internal::check::within(
                "inverse_mass",
                pin.inverse_mass,
                0.5e-9..=2e9,
            )?;
        }
        Ok(())
    }
}
