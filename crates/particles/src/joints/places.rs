//! Where joints and particles go, now that some have gone: adding and removing them.

use super::parts::{DistanceJoint, Rope, RopeParts};
use super::set::{JointedSpheres, Link, MAX_JOINTS, State};
use crate::{ParticleError, range};
use core::ops::Range;
use springald_math::internal::check;
use springald_math::{IntoVector, Vector3};

/// The first `count` places in a row among those that are `free`, which are in order, and those from `end` on.
fn first_fit(free: impl Iterator<Item = usize>, count: usize, end: usize) -> Range<usize> {
    let mut run = end..end;
    for place in free {
        run = if place == run.end { run.start } else { place }..place + 1;
        if run.len() == count {
            return run;
        }
    }
    let start = if run.end == end { run.start } else { end };
    start..start + count
}

impl State {
    /// Checks that there is such a particle, and that it has not been removed.
    pub(super) fn particle(&self, index: usize) -> Result<usize, ParticleError> {
        let missing = ParticleError::NoSuchParticle { index, count: self.particles.len() };
        self.particles.index(index).ok().filter(|&index| !self.is_vacant(index)).ok_or(missing)
    }

    #[inline]
    pub(super) fn is_vacant(&self, particle: usize) -> bool {
        self.vacant.binary_search(&particle).is_ok()
    }

    fn particle_places(&self, count: usize) -> Result<Range<usize>, ParticleError> {
        let places = first_fit(self.vacant.iter().copied(), count, self.particles.len());
        self.particles.check_room(places.end.saturating_sub(self.particles.len()))?;
        Ok(places)
    }

    /// Those that broke in the last step are not yet free, since the game may have still to hear of them.
    fn joint_places(&self, count: usize) -> Result<Range<usize>, ParticleError> {
        let any_free = self.links.len() > self.order.len() + self.broken.len();
        let all = 0..if any_free { self.links.len() } else { 0 };
        let free = all.filter(|joint| !self.links[*joint].is_whole && !self.broken.contains(joint));
        let places = first_fit(free, count, self.links.len());
        check::count("joints", places.end, 0..=MAX_JOINTS)?;
        Ok(places)
    }

    fn put_particles(
        &mut self,
        places: Range<usize>,
        positions: impl IntoIterator<Item = Vector3<f32>>,
        mass: f32,
    ) {
        self.vacant.retain(|particle| !places.contains(particle));
        for (index, position) in places.zip(positions) {
            if index == self.particles.len() {
                self.particles.push(position, Vector3::zeros(), mass);
            }
            self.particles.place(index, position);
            self.particles.inverse_masses[index] = 1.0 / mass;
        }
        self.disturb();
    }

    fn put_joint(&mut self, place: usize, joint: DistanceJoint, length: f32) {
        let link = Link { joint, length, tension: 0.0, is_whole: true };
        match self.links.get_mut(place) {
            Some(old) => *old = link,
            None => self.links.push(link),
        }
        self.reeled_from.get_mut(place).into_iter().for_each(|from| *from = length);
        self.order.push(place);
        self.disturb();
    }

    /// Has its constraints set right before the next step.
    pub(super) fn disturb(&mut self) {
        self.is_unsettled = true;
        self.rest.wake();
    }

    /// Takes out of the order the joints that have broken.
    pub(super) fn forget_broken(&mut self) {
        self.order.retain(|&joint| self.links[joint].is_whole);
    }
}

impl JointedSpheres {
    /// Adds a particle of `mass` kilograms at rest, and returns its index.
    pub fn add_particle(
        &mut self,
        position: impl IntoVector<f32, 3>,
        mass: f32,
    ) -> Result<usize, ParticleError> {
        let places = self.state.particle_places(1)?;
        let position = range::position("position", position)?;
        let mass = check::within("mass", mass, range::MASS)?;
        self.state.put_particles(places.clone(), [position], mass);
        Ok(places.start)
    }

    /// Adds a joint, and returns its index. A rigid one that is not at its length is brought to it, without
    /// gaining speed, before the next step.
    ///
    /// Joints that are added end to end are solved together, and stay exact under any load.
    pub fn add_joint(&mut self, joint: DistanceJoint) -> Result<usize, ParticleError> {
        let state = &mut self.state;
        joint.validate(state.particles.len())?;
        joint.ends.iter().try_for_each(|&end| state.particle(end).map(drop))?;
        let place = state.joint_places(1)?.start;
        let length = joint
            .length
            .unwrap_or_else(|| state.particles.line(joint.ends[0], joint.ends[1]).norm());
        state.put_joint(place, joint, check::within("length", length, range::LENGTH)?);
        Ok(place)
    }

    /// Adds a rope's particles and joints. Both its ends are free.
    pub fn add_rope(&mut self, rope: Rope) -> Result<RopeParts, ParticleError> {
        let state = &mut self.state;
        let (length, positions) = rope.lay(state.options.gravity)?;
        let particles = state.particle_places(positions.len())?;
        let joints = state.joint_places(rope.links)?;
        state.put_particles(particles.clone(), positions, rope.link_mass);
        let joint = rope.joint.with_compliance(rope.joint.compliance / rope.links as f32);
        for (place, start) in joints.clone().zip(particles.clone()) {
            state.put_joint(place, DistanceJoint { ends: [start, start + 1], ..joint }, length);
        }
        Ok(RopeParts { first: particles.start, last: particles.end - 1, joints })
    }

    /// Breaks a joint.
    pub fn cut(&mut self, joint: usize) -> Result<(), ParticleError> {
        let state = &mut self.state;
        let missing = ParticleError::NoSuchJoint { index: joint, count: state.links.len() };
        let link = state.links.get_mut(joint).ok_or(missing)?;
        if link.is_whole {
            link.snap();
            state.forget_broken();
            state.disturb();
        }
        Ok(())
    }

    /// Removes a particle, with its joints, limits and pin. It stays among the [`positions`](Self::positions), doing
    /// nothing, until another takes its place.
    pub fn remove_particle(&mut self, particle: usize) -> Result<(), ParticleError> {
        let particle = self.state.particle(particle)?;
        self.remove(particle..particle + 1)
    }

    /// Removes all a rope's particles in that way.
    pub fn remove_rope(&mut self, rope: RopeParts) -> Result<(), ParticleError> {
        let [first, last] = [rope.first, rope.last].map(|end| self.state.particles.index(end));
        self.remove(first?..last? + 1)
    }

    fn remove(&mut self, gone: Range<usize>) -> Result<(), ParticleError> {
        let state = &mut self.state;
        for particle in gone.clone() {
            state.pins.unpin(&mut state.particles, particle)?;
            state.particles.velocities[particle] = Vector3::zeros();
            state.particles.place(particle, state.particles.positions[particle]);
        }
        state.vacant.extend(gone.clone());
        state.vacant.sort_unstable();
        state.vacant.dedup();
        let involves =
            |particles: &[usize]| particles.iter().any(|particle| gone.contains(particle));
        state.links.iter_mut().filter(|link| involves(&link.joint.ends)).for_each(Link::snap);
        state.forget_broken();
        let mut constraints = self.limit_constraints.iter();
        state.limits.retain(|_| constraints.next().is_some_and(|it| !involves(it.involved())));
        self.limit_constraints.retain(|constraint| !involves(constraint.involved()));
        state.disturb();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::first_fit;

    #[test]
    fn it_finds_the_first_run_that_a_search_of_every_start_does() {
        for (free, count) in (0..256_u32).flat_map(|free| (1..6).map(move |count| (free, count))) {
            let is_free = |place: &usize| *place >= 8 || free >> place & 1 == 1;
            let start = (0..).find(|&start| (start..start + count).all(|it| is_free(&it))).unwrap();
            assert_eq!(first_fit((0..8).filter(is_free), count, 8), start..start + count);
        }
    }
}
