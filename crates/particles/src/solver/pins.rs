//! Particles that the game holds and moves.

use super::Particles;
use crate::state::state;
use crate::{MAX_DISTANCE, ParticleError, range};
use springald_math::{IntoVector, Vector3};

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

    /// Moves the particles and their pins together, with no sweep and no change of velocity.
    pub(crate) fn teleport(
        &mut self,
        particles: &mut Particles,
        offset: impl IntoVector<f32, 3>,
    ) -> Result<(), ParticleError> {
        let offset = offset.into_vector();
        for position in particles.positions.iter().chain(self.held.iter().map(|pin| &pin.target)) {
            range::position("the new position", position + offset)?;
        }
        for (position, remainder) in particles.positions.iter_mut().zip(&mut particles.remainders) {
            let exact = position.cast::<f64>() + remainder.cast() + offset.cast();
            // Rounding the whole sum keeps the remainder small, however many teleports come between two steps.
            *position = exact.cast::<f32>().map(|at| at.clamp(-MAX_DISTANCE, MAX_DISTANCE));
            *remainder = (exact - position.cast()).cast::<f32>().map(|part| part.clamp(-1.0, 1.0));
        }
        self.held.iter_mut().for_each(|pin| pin.target += offset);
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
