//! Holding particles near a skinned pose.

use super::Cloth;
use crate::state::state;
use crate::{ParticleError, range};
use springald_math::internal::check;
use springald_math::{IntoVector, Vector3};

state! {
    pub(super) struct Leash as "Leash" {
        pub particle: usize,
        /// Where it was held from at the end of the last step, and will be at the end of the next.
        pub place: Vector3<f32>,
        pub target: Vector3<f32>,
        pub length: f32,
    }
}

impl Leash {
    pub(super) fn validate(&self, particles: usize) -> Result<(), ParticleError> {
        range::particle(self.particle, particles)?;
        range::position("target", self.target)?;
        range::position("place", self.place)?;
        check::within("distance", self.length, 0.0..=*range::LENGTH.end())?;
        Ok(())
    }
}

impl Cloth {
    fn find_leash(&self, particle: usize) -> Result<usize, usize> {
        self.state.leashes.binary_search_by_key(&particle, |leash| leash.particle)
    }

    /// Keeps a particle within `distance` of a point that reaches `target` at the end of the next step. Call it before
    /// every step with where skinning would put the particle, and a cape cannot stray from its wearer.
    ///
    /// One that is further away is drawn in at 3 m/s. The world and pushers win where they disagree with it.
    #[doc(alias("max_distance", "MotionConstraint", "SkinnedConstraint"))]
    pub fn leash(
        &mut self,
        particle: usize,
        target: impl IntoVector<f32, 3>,
        distance: f32,
    ) -> Result<(), ParticleError> {
        let target = target.into_vector();
        let leash = Leash { particle, place: target, target, length: distance };
        leash.validate(self.state.particles.len())?;
        let has_changed = match self.find_leash(particle) {
            Ok(index) => {
                let old = &mut self.state.leashes[index];
                let has_changed = (old.target, old.length) != (target, distance);
                *old = Leash { place: old.place, ..leash };
                has_changed
            }
            Err(index) => {
                self.state.leashes.insert(index, leash);
                true
            }
        };
        self.state.rest.wake_if(has_changed);
        Ok(())
    }

    /// Takes off a particle's leash, if it has one.
    pub fn unleash(&mut self, particle: usize) -> Result<(), ParticleError> {
        if let Ok(index) = self.find_leash(self.state.particles.index(particle)?) {
            self.state.leashes.remove(index);
            self.state.rest.wake();
        }
        Ok(())
    }
}
