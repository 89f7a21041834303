//! Looking at rounds, and drawing them between ticks.

use super::id::RoundId;
use super::pool::Swarm;
use super::storage::{WIDTH, read};
use springald_math::SVector;
use springald_math::internal::lanes::SetBits;

/// What it takes to draw a round.
#[derive(Debug)]
#[non_exhaustive]
pub struct RoundView<'a, const D: usize, U> {
    /// Which round.
    pub id: RoundId,
    /// Where it is.
    pub position: SVector<f32, D>,
    /// Where it was at the last [`Swarm::remember_positions`], or was spawned since: draw it between the two.
    /// Until that is first called, this is `position`.
    pub previous_position: SVector<f32, D>,
    /// Its velocity.
    pub velocity: SVector<f32, D>,
    /// Its radius.
    pub radius: f32,
    /// What it carries.
    pub data: &'a U,
    /// The seconds that it has flown.
    pub age: f32,
}

impl<const D: usize, U> Clone for RoundView<'_, D, U> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<const D: usize, U> Copy for RoundView<'_, D, U> {}

impl<const D: usize, U> Swarm<D, U> {
    /// Every round in flight, by rising id.
    pub fn iter(&self) -> impl Iterator<Item = RoundView<'_, D, U>> {
        (0..self.slots.len()).filter_map(|index| self.view(index))
    }

    /// Makes each round's position its [previous](RoundView::previous_position) one. To draw rounds between
    /// ticks, call it before the step. A swarm that is not drawn is spared the time and memory.
    pub fn remember_positions(&mut self) {
        let previous = self.previous_positions.get_or_insert_default();
        previous.clear();
        previous.reserve_exact(self.blocks.capacity());
        previous.extend(self.blocks.iter().map(|block| block.motion.position));
    }

    /// Replaces `positions` with where to draw each round, in the order of [`iter`](Self::iter): ready for an instance
    /// buffer. `blend` goes from 0 at their [previous positions](RoundView::previous_position) to 1 at their present ones.
    ///
    /// It is brought into that range, with NaN counting as 1.
    #[doc(alias = "interpolate")]
    pub fn blend_positions(&self, blend: f32, positions: &mut Vec<[f32; D]>) {
        let back = if blend < 1.0 { 1.0 - blend.max(0.0) } else { 0.0 };
        positions.clear();
        positions.reserve(self.len());
        let previous = self.previous_positions.as_deref().unwrap_or_default();
        for (index, (block, flags)) in self.blocks.iter().zip(&self.flags).enumerate() {
            let now = &block.motion.position;
            let before = previous.get(index).unwrap_or(now);
            let blended: [[f32; D]; WIDTH] = core::array::from_fn(|lane| {
                core::array::from_fn(|axis| {
                    now[axis][lane] + (before[axis][lane] - now[axis][lane]) * back
                })
            });
            match flags.alive {
                u8::MAX => positions.extend_from_slice(&blended),
                alive => positions.extend(SetBits(alive.into()).map(|lane| blended[lane])),
            }
        }
    }

    #[inline]
    pub(super) fn previous_position(&self, index: usize) -> Option<SVector<f32, D>> {
        Some(read(self.previous_positions.as_ref()?.get(index / WIDTH)?, index))
    }

    /// The round in a slot, if there is one.
    #[inline]
    pub(super) fn view(&self, index: usize) -> Option<RoundView<'_, D, U>> {
        let slot = &self.slots[index];
        let data = slot.data.as_ref()?;
        let motion = &self.blocks[index / WIDTH].motion;
        let position = read(&motion.position, index);
        Some(RoundView {
            id: self.id_at(index),
            position,
            previous_position: self.previous_position(index).unwrap_or(position),
            velocity: read(&motion.velocity, index),
            radius: slot.radius,
            data,
            age: motion.age[index % WIDTH],
        })
    }
}
