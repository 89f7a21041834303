//! A set of rigged ragdolls: adding, removing and finding them.

use super::anatomy::Anatomy;
use super::figure::Figure;
use super::sleep::Watch;
use super::step::RiggedScratch;
use super::{Pose, RiggedOptions, RiggedRagdoll};
use crate::ragdoll::RagdollId;
use crate::state::{Scratch, snapshot, state};
use crate::{ParticleError, range};
use springald_math::internal::check;
use springald_physics::rig::Rig;

state! {
    pub(super) struct State as "RiggedRagdolls" {
        pub options: RiggedOptions,
        /// One that no figure has keeps its place until another needs it.
        pub rigs: Vec<Anatomy> as Bounded,
        pub figures: Vec<Figure> as Bounded,
    }
}

impl State {
    pub(super) fn id(&self, slot: usize) -> RagdollId {
        RagdollId::new(slot, self.figures[slot].generation)
    }

    pub(super) fn slot(&self, id: RagdollId) -> Result<usize, ParticleError> {
        let slot = id.index() as usize;
        let is_there = self.figures.get(slot).is_some_and(|figure| figure.rig.is_some());
        (is_there && self.id(slot) == id).then_some(slot).ok_or(ParticleError::NoSuchRagdoll)
    }

    /// That of a figure which is there.
    #[inline]
    pub(super) fn anatomy(&self, figure: &Figure) -> &Anatomy {
        &self.rigs[figure.rig.unwrap_or(0)]
    }

    /// The figure `id`, to change, and its anatomy.
    pub(super) fn open(&mut self, id: RagdollId) -> Result<(&mut Figure, &Anatomy), ParticleError> {
        let slot = self.slot(id)?;
        let figure = &mut self.figures[slot];
        let anatomy = &self.rigs[figure.rig.unwrap_or(0)];
        Ok((figure, anatomy))
    }

    /// Finds `anatomy` a place among the rigs.
    fn adopt(&mut self, anatomy: Anatomy) -> usize {
        let mut is_used = vec![false; self.rigs.len()];
        self.figures.iter().filter_map(|figure| figure.rig).for_each(|rig| is_used[rig] = true);
        let Some(place) = is_used.iter().position(|&is_used| !is_used) else {
            self.rigs.push(anatomy);
            return self.rigs.len() - 1;
        };
        self.rigs[place] = anatomy;
        place
    }
}

/// Ragdolls of any [rigs](Rig). They collide with the world, with pushers, with themselves and with each other.
///
/// What one does depends only on those that it could reach.
#[derive(Debug)]
#[doc(alias("Corpse", "ActiveRagdoll", "PhysicalAnimation", "PhysicalBoneSimulator3D"))]
pub struct RiggedRagdolls {
    pub(super) state: State,
    pub(super) watch: Watch,
    pub(super) scratch: Scratch<RiggedScratch>,
}

impl Clone for RiggedRagdolls {
    springald_math::clone_fields!(state, watch, scratch);
}

snapshot!(RiggedRagdolls);

impl RiggedRagdolls {
    /// The most figures in one set.
    pub const MAX_RAGDOLLS: usize = 1 << 14;

    /// A set with no ragdolls.
    pub fn new(options: RiggedOptions) -> Result<Self, ParticleError> {
        Self::restore(State { options, rigs: Vec::new(), figures: Vec::new() })
    }

    fn restore(state: State) -> Result<Self, ParticleError> {
        state.options.validate()?;
        check::count("figures", state.figures.len(), 0..=Self::MAX_RAGDOLLS)?;
        for figure in &state.figures {
            let Some(rig) = figure.rig else {
                let is_bare = figure.bodies.len() + figure.links.len() + figure.pins.len() == 0;
                range::require(is_bare, "a ragdoll has bones but no rig")?;
                figure.validate_clocks()?;
                continue;
            };
            let missing = ParticleError::Inconsistent("a ragdoll's rig is not among the set's");
            figure.validate(state.rigs.get(rig).ok_or(missing)?)?;
            let is_usable = figure.generation < u32::MAX;
            range::require(is_usable, "a ragdoll is in a slot whose generations have run out")?;
        }
        Ok(Self { state, watch: Watch::default(), scratch: Scratch::default() })
    }

    /// Adds a ragdoll in `pose`, moving as it did from the pose that it had `dt` seconds `before`. Each has a transform
    /// for every joint of `rig`, in the world; for a figure at rest, give one pose twice.
    ///
    /// Nothing jumps. The steps that follow ease it into its limits, and draw back through any surface the limbs that
    /// are on the other side from the middle of its root bone. One that takes the place of a ragdoll that was
    /// [removed](Self::remove), of the same rig, allocates nothing.
    pub fn spawn(
        &mut self,
        rig: &Rig,
        before: &[Pose],
        pose: &[Pose],
        dt: f32,
    ) -> Result<RagdollId, ParticleError> {
        let state = &mut self.state;
        let known = state.rigs.iter().position(|anatomy| anatomy.rig == *rig);
        let anatomy = known.map_or_else(|| Anatomy::new(rig), |at| Ok(state.rigs[at].clone()))?;
        let dt = range::step(dt)?;
        // A slot whose generations have run out is never used again.
        let is_vacant = |figure: &Figure| figure.rig.is_none() && figure.generation < u32::MAX;
        let slot = state.figures.iter().position(is_vacant).unwrap_or(state.figures.len());
        check::count("figures", slot + 1, 0..=Self::MAX_RAGDOLLS)?;
        let mut new = None;
        let figure = state.figures.get_mut(slot).unwrap_or_else(|| new.insert(Figure::default()));
        figure.fill(&anatomy, [before, pose], dt)?;
        state.figures.extend(new);
        state.figures[slot].rig = Some(known.unwrap_or_else(|| state.adopt(anatomy)));
        Ok(state.id(slot))
    }

    /// Removes a ragdoll, and wakes those that it touched. Returns whether it was still there.
    pub fn remove(&mut self, id: RagdollId) -> bool {
        let Ok(slot) = self.state.slot(id) else { return false };
        let figures = &mut self.state.figures;
        let gone = core::mem::take(&mut figures[slot]);
        for (other, figure) in figures.iter_mut().enumerate().filter(|(_, it)| it.is_asleep()) {
            if figure.touched().any(|it| it == Some(slot))
                || gone.touched().any(|it| it == Some(other))
            {
                figure.wake();
            }
        }
        figures[slot] = gone.into_vacant();
        true
    }

    /// Wakes a ragdoll. Hits, pins, drives, pushers, other figures and changes to the world do so by themselves.
    pub fn wake(&mut self, id: RagdollId) -> Result<(), ParticleError> {
        self.state.open(id).map(|(figure, _)| figure.wake())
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
    pub fn get(&self, id: RagdollId) -> Option<RiggedRagdoll<'_>> {
        Some(RiggedRagdoll::new(&self.state, self.state.slot(id).ok()?))
    }

    /// Every ragdoll, in order of slot.
    pub fn iter(&self) -> impl Iterator<Item = RiggedRagdoll<'_>> {
        let figures = &self.state.figures;
        let present = (0..figures.len()).filter(|&slot| figures[slot].rig.is_some());
        present.map(|slot| RiggedRagdoll::new(&self.state, slot))
    }

    /// The options that it was made with.
    pub fn options(&self) -> &RiggedOptions {
        &self.state.options
    }
}
