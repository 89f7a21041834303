//! A set of ragdolls: adding, removing and striking them.

use super::step::RagdollScratch;
use super::{Pose, Ragdoll, Skeleton};
use crate::solver::Particles;
use crate::state::{Scratch, snapshot, state};
use crate::{ParticleError, Shockwave, range};
use core::ops::Range;
use springald_math::internal::check;
use springald_math::options;
use springald_math::{Checksum, Digest, IntoVector, Vector3};
use springald_physics::world::internal::fraction_along;
use springald_physics::world::{EmptyWorld, Layers, World};

const SCALE: core::ops::RangeInclusive<f64> = 0.01..=100.0;

options! {
    /// How [`Ragdolls`] move.
    RagdollOptions {
        /// Standard gravity along −Y by default.
        gravity, with_gravity: vector(range::ACCELERATION) = range::GRAVITY;
        /// The rate at which velocity decays, per second; 0.048 by default.
        drag, with_drag: number(range::RATE) = 0.048;
        /// The rate at which motion about the centre of mass decays, per second, as flesh makes it; 1 by default.
        damping, with_damping: number(range::RATE) = 1.0;
        /// The Coulomb coefficient; 0.6 by default.
        friction, with_friction: number(range::FRICTION) = 0.6;
        /// A ragdoll that lies on something sleeps once all of it has been slower than this for half a
        /// second. 0.12 m/s by default; with 0 it never does.
        sleep_speed, with_sleep_speed: number(range::SPEED) = 0.12;
        /// 1,000 m/s by default.
        max_speed, with_max_speed: number(range::SPEED) = 1e3;
        /// The quality; 8 by default. More holds bones and limits tighter in hard landings.
        substeps, with_substeps: count(range::SUBSTEPS) = 8;
        /// The layers that they collide with; all by default.
        layers, with_layers: Layers() = Layers::ALL;
        /// A box that centres are kept in, losing their outward velocity at its faces; none by default.
        #[doc(alias = "InteriorClamp")]
        interior, with_interior: bounds(range::interior) = None;
    }
}

/// Names a ragdoll in its set. Once the ragdoll is removed, the id never names another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct RagdollId {
    index: u32,
    generation: u32,
}

impl RagdollId {
    pub(crate) const fn new(slot: usize, generation: u32) -> Self {
        Self { index: slot as u32, generation }
    }

    /// The slot: small and dense, so it suits a side table. Reused after a removal.
    pub const fn index(self) -> u32 {
        self.index
    }
}

impl Digest for RagdollId {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.index).add(&self.generation);
    }
}

state! {
    #[derive(Default)]
    pub(super) struct Figure {
        generation: u32,
        pub is_present: bool,
        pub scale: f32,
        /// For how many seconds it has been slow; `None` while it sleeps.
        pub stillness: Option<f32>,
    }
}

impl Figure {
    /// A slot whose generations have run out is never used again.
    fn is_vacant(&self) -> bool {
        !self.is_present && self.generation < u32::MAX
    }
}

state! {
    pub(super) struct State as "Ragdolls" {
        pub options: RagdollOptions,
        pub skeleton: Skeleton,
        pub figures: Vec<Figure> as Bounded,
        /// Each figure's, one figure after another.
        pub particles: Particles,
        /// Of the bone that leads to each particle.
        pub lengths: Vec<f32> as Bounded,
    }
}

impl State {
    pub(super) fn span(&self, slot: usize) -> Range<usize> {
        let bones = self.skeleton.bones().len();
        slot * bones..(slot + 1) * bones
    }

    pub(super) fn id(&self, slot: usize) -> RagdollId {
        RagdollId::new(slot, self.figures[slot].generation)
    }

    fn slot(&self, id: RagdollId) -> Result<usize, ParticleError> {
        let figure = self.figures.get(id.index as usize);
        let is_there =
            figure.is_some_and(|figure| figure.is_present && figure.generation == id.generation);
        is_there.then_some(id.index as usize).ok_or(ParticleError::NoSuchRagdoll)
    }
}

/// Ragdolls that share a skeleton, stepped eight at a time. They collide with the world, with pushers and
/// each with itself, but not with each other; what one does never depends on the rest.
#[derive(Debug)]
#[doc(alias("PhysicalBone", "PhysicsAsset"))]
pub struct Ragdolls {
    pub(super) state: State,
    /// No slot before this is vacant.
    first_vacancy: usize,
    /// The revision of the world that every sleeper is known to lie undisturbed in.
    pub(super) checked: Option<u64>,
    pub(super) scratch: Scratch<RagdollScratch>,
}

impl Clone for Ragdolls {
    springald_math::clone_fields!(state, first_vacancy, checked, scratch);
}

snapshot!(Ragdolls);

impl Ragdolls {
    /// A set with no ragdolls.
    pub fn new(skeleton: Skeleton, options: RagdollOptions) -> Result<Self, ParticleError> {
        options.validate()?;
        Ok(Self::from_state(State {
            options,
            skeleton,
            figures: Vec::new(),
            particles: Particles::default(),
            lengths: Vec::new(),
        }))
    }

    fn from_state(state: State) -> Self {
        Self { state, first_vacancy: 0, checked: None, scratch: Scratch::default() }
    }

    /// Whether each slot has its particles and lengths, and the search for a vacancy would skip none.
    pub(super) fn is_valid(&self) -> bool {
        let State { figures, particles, lengths, skeleton, .. } = &self.state;
        particles.is_valid()
            && particles.len() == figures.len() * skeleton.bones().len()
            && particles.len() == lengths.len()
            && !figures[..self.first_vacancy].iter().any(Figure::is_vacant)
    }

    #[cfg(feature = "serde")]
    fn restore(state: State) -> Result<Self, ParticleError> {
        state.options.validate()?;
        state.particles.validate()?;
        let count = state.figures.len() * state.skeleton.bones().len();
        range::same_length("positions", state.particles.len(), count)?;
        range::same_length("lengths", state.lengths.len(), count)?;
        for (slot, figure) in state.figures.iter().enumerate() {
            check::within("scale", figure.scale, SCALE)?;
            check::non_negative("stillness", figure.stillness.unwrap_or(0.0))?;
            let is_usable = !figure.is_present || figure.generation < u32::MAX;
            range::require(is_usable, "a ragdoll is in a slot whose generations have run out")?;
            for &length in &state.lengths[state.span(slot)][1..] {
                check::within("a bone's length", length, range::LENGTH)?;
            }
            check::within("the root's length", state.lengths[state.span(slot).start], 0.0..=0.0)?;
        }
        let are_free =
            state.particles.inverse_masses.iter().all(|&inverse_mass| inverse_mass > 0.0);
        range::require(are_free, "a ragdoll's particles must have finite mass")?;
        Ok(Self::from_state(state))
    }

    /// Adds a ragdoll in `pose`, from a hundredth to a hundred times the skeleton's size.
    ///
    /// A pose that breaks a limit or overlaps itself is eased into one that does not, with no change of velocity.
    pub fn spawn(&mut self, pose: impl Into<Pose>) -> Result<RagdollId, ParticleError> {
        let Pose { positions, velocities } = pose.into();
        let State { skeleton, figures, particles, lengths, .. } = &mut self.state;
        let count = skeleton.bones().len();
        range::same_length("positions", positions.len(), count)?;
        range::same_length("velocities", velocities.len(), count)?;
        for index in 0..count {
            range::position("position", positions[index])?;
            range::velocity(velocities[index])?;
        }
        let length = |index: usize| (positions[index] - positions[skeleton.parent(index)]).norm();
        let mut size = 0.0;
        let mut rest_size = 0.0;
        for index in 1..count {
            size += check::within("a bone's length", length(index), range::LENGTH)?;
            rest_size += skeleton.rest(index).norm();
        }
        let scale = check::within("the pose's scale", size / rest_size, SCALE)?;

        let slot = (self.first_vacancy..figures.len()).find(|&slot| figures[slot].is_vacant());
        if slot.is_none() {
            particles.check_room(count)?;
            (0..count).for_each(|_| particles.push(Vector3::zeros(), Vector3::zeros(), 1.0));
            lengths.resize(particles.len(), 0.0);
            figures.push(Figure::default());
        }
        let slot = slot.unwrap_or(figures.len() - 1);
        figures[slot] = Figure { is_present: true, scale, stillness: Some(0.0), ..figures[slot] };
        for (index, bone) in skeleton.bones().iter().enumerate() {
            let particle = slot * count + index;
            particles.place(particle, positions[index]);
            particles.velocities[particle] = velocities[index];
            particles.inverse_masses[particle] =
                1.0 / (bone.mass * scale * scale * scale).clamp(1e-9, 1e9);
            lengths[particle] = length(index);
        }
        self.first_vacancy = slot + 1;
        self.relax(slot, &EmptyWorld);
        Ok(self.state.id(slot))
    }

    /// Removes a ragdoll. Returns whether it was still there.
    pub fn remove(&mut self, id: RagdollId) -> bool {
        let Ok(slot) = self.state.slot(id) else { return false };
        let figure = &mut self.state.figures[slot];
        figure.is_present = false;
        figure.generation += 1;
        self.first_vacancy = self.first_vacancy.min(slot);
        true
    }

    /// Eases a ragdoll out of the world and into the interior, within its limits, and leaves it motionless and awake.
    #[doc(alias = "stabilize_spawn")]
    pub fn stabilize(
        &mut self,
        id: RagdollId,
        world: &(impl World<3> + ?Sized),
    ) -> Result<(), ParticleError> {
        let slot = self.state.slot(id)?;
        let span = self.state.span(slot);
        self.state.particles.velocities[span].fill(Vector3::zeros());
        self.relax(slot, &world);
        self.wake(id)
    }

    /// Wakes a ragdoll. Impulses, pushers and changes to the world do so by themselves.
    pub fn wake(&mut self, id: RagdollId) -> Result<(), ParticleError> {
        let slot = self.state.slot(id)?;
        self.state.figures[slot].stillness = Some(0.0);
        Ok(())
    }

    /// A hit: adds `impulse`, in newton-seconds, to the bone nearest `point`, shared between its two ends.
    #[doc(alias("AddForceAtPosition", "apply_impulse_at_point"))]
    pub fn apply_impulse(
        &mut self,
        id: RagdollId,
        point: impl IntoVector<f32, 3>,
        impulse: impl IntoVector<f32, 3>,
    ) -> Result<(), ParticleError> {
        let span = self.state.span(self.state.slot(id)?);
        let point = range::position("point", point)?;
        let impulse = check::vector_within("impulse", impulse, range::IMPULSE)?;
        let State { skeleton, particles, .. } = &mut self.state;
        let mut nearest = (f32::INFINITY, [span.start; 2], 0.0);
        for index in 1..span.len() {
            let [a, b] = [span.start + skeleton.parent(index), span.start + index];
            let offset = point - particles.positions[a];
            let bone = particles.line(a, b);
            let along = fraction_along(offset, bone);
            let distance = (offset - bone * along).norm();
            if distance < nearest.0 {
                nearest = (distance, [a, b], along);
            }
        }
        let (_, [a, b], along) = nearest;
        particles.apply_impulse(a, impulse * (1.0 - along))?;
        particles.apply_impulse(b, impulse * along)?;
        self.wake(id)
    }

    /// Throws the particles that `shockwave` reaches, and returns how many ragdolls they belong to.
    pub fn kick(&mut self, shockwave: &Shockwave) -> Result<usize, ParticleError> {
        shockwave.validate()?;
        let mut kicked = 0;
        for slot in 0..self.state.figures.len() {
            let span = self.state.span(slot);
            if self.state.figures[slot].is_present && self.state.particles.kick(span, shockwave) > 0
            {
                self.state.figures[slot].stillness = Some(0.0);
                kicked += 1;
            }
        }
        Ok(kicked)
    }

    /// How many ragdolls there are. It counts them.
    pub fn len(&self) -> usize {
        self.iter().count()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }

    /// Whether the ragdoll has not been removed.
    pub fn contains(&self, id: RagdollId) -> bool {
        self.state.slot(id).is_ok()
    }

    /// One ragdoll, unless it has been removed.
    pub fn get(&self, id: RagdollId) -> Option<Ragdoll<'_>> {
        Some(Ragdoll { set: self, slot: self.state.slot(id).ok()? })
    }

    /// Every ragdoll, in order of slot.
    pub fn iter(&self) -> impl Iterator<Item = Ragdoll<'_>> {
        let present =
            (0..self.state.figures.len()).filter(|&slot| self.state.figures[slot].is_present);
        present.map(|slot| Ragdoll { set: self, slot })
    }

    /// The skeleton that they share.
    pub fn skeleton(&self) -> &Skeleton {
        &self.state.skeleton
    }

    /// The options that it was made with.
    pub fn options(&self) -> &RagdollOptions {
        &self.state.options
    }
}
