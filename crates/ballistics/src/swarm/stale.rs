//! Dropping the free boxes that an edit of the world may have filled.

use super::free_box::StepsSaved;
use super::pool::Swarm;
use super::shard::Shard;
use super::storage::{Block, CHUNK, Flags, WIDTH};
use crate::round::ROUNDING;
use core::ops::Range;
use springald_math::Aabb;
use springald_math::internal::lanes::{Kernel, Mask, Packed, SetBits, Simd, Vector, dispatch};
use springald_physics::world::World;
use springald_physics::world::internal::BoxTree;

/// Up to this many added boxes are tested as they are. More are first checked against the box round all free boxes.
const FEW: usize = WIDTH;

/// Which free boxes no longer hold.
#[derive(Clone, Copy)]
pub(super) enum Stale<'a, const D: usize> {
    None,
    /// Those that reach one of these boxes.
    Reaching(&'a BoxTree<D>),
    All,
}

/// Where things have appeared in the world since the last step.
#[derive(Debug, Default)]
pub(super) struct AddedBoxes<const D: usize> {
    boxes: Vec<Aabb<f32, D>>,
    tree: BoxTree<D>,
}

impl<const D: usize> AddedBoxes<D> {
    /// Asks `world` what it has gained since `revision`. `free_space` gives a box round all free boxes.
    pub(super) fn gather(
        &mut self,
        world: &dyn World<D>,
        revision: u64,
        free_space: impl FnOnce() -> Aabb<f32, D>,
    ) -> Stale<'_, D> {
        self.boxes.clear();
        if !world.visit_added_since(revision, &mut |added| self.boxes.push(*added)) {
            return Stale::All;
        }
        self.tree.reserve(self.boxes.len());
        if self.boxes.len() > FEW {
            let free_space = free_space();
            self.boxes.retain(|added| added.touches(&free_space));
        }
        if self.boxes.is_empty() {
            return Stale::None;
        }
        self.tree.update(&self.boxes);
        Stale::Reaching(&self.tree)
    }
}

impl<const D: usize, U> Swarm<D, U> {
    /// A box round all the space that its free boxes count on.
    pub(super) fn free_space(&self) -> Aabb<f32, D> {
        dispatch(FreeSpace {
            blocks: &self.blocks,
            flags: &self.flags,
            radius: self.largest_radius,
        })
    }
}

impl<const D: usize, U> Shard<'_, D, U> {
    /// Drops the stale free boxes in the blocks of one chunk.
    pub(super) fn forget_stale(&mut self, chunk: Range<usize>) {
        let saved = &mut self.steps_saved[chunk.start * WIDTH / CHUNK];
        let flags = &self.flags[chunk.clone()];
        let blocks = &mut self.blocks[chunk];
        match self.shared.stale {
            Stale::None => {}
            Stale::Reaching(added) => {
                dispatch(Forget {
                    blocks,
                    flags,
                    radius: self.shared.largest_radius,
                    added,
                    saved,
                });
            }
            Stale::All => {
                blocks.iter_mut().for_each(|block| (0..WIDTH).for_each(|lane| block.forget(lane)));
            }
        }
    }
}

/// For rounds of up to `radius`, the space that each lane's free box still counts on; and the lanes that have one.
/// It is what `FreeBox::reaches` tests for a lone round.
#[inline(always)]
fn counted_on<L: Packed<WIDTH, Scalar = f32>, const D: usize>(
    block: &Block<D>,
    radius: f32,
) -> ([Vector<L, D>; 2], L::Mask) {
    let age = L::load(&block.motion.age);
    let until = L::load(&block.until);
    let drift = Vector::<L, D>::load(&block.drift);
    let moves = [drift * age, drift * until];
    let inside = [Vector::load(&block.inside[0]), Vector::load(&block.inside[1])];
    let sizes = inside[0].abs().max(inside[1].abs()) + moves[0].abs().max(moves[1].abs());
    let margin = Vector([L::splat(radius * (1.0 + ROUNDING)); D]) + sizes * L::splat(ROUNDING);
    let min = inside[0] + moves[0].min(moves[1]) - margin;
    let max = inside[1] + moves[0].max(moves[1]) + margin;
    ([min, max], age.le(until))
}

struct FreeSpace<'a, const D: usize> {
    blocks: &'a [Block<D>],
    flags: &'a [Flags],
    radius: f32,
}

impl<const D: usize> Kernel for FreeSpace<'_, D> {
    type Output = Aabb<f32, D>;

    #[inline(always)]
    fn run<S: Simd>(self) -> Aabb<f32, D> {
        let mut all = Aabb::empty();
        let mut least = Vector::<S::F32x8, D>::splat(&all.min);
        let mut most = Vector::splat(&all.max);
        for (block, flags) in self.blocks.iter().zip(self.flags) {
            // An empty slot's old box may be counted too, which only makes the answer roomier.
            if flags.alive != 0 {
                let ([min, max], has_box) = counted_on(block, self.radius);
                least = Vector::select(has_box, min, least).min(least);
                most = Vector::select(has_box, max, most).max(most);
            }
        }
        for axis in 0..D {
            all.min[axis] = least.0[axis].to_array().into_iter().fold(f32::MAX, f32::min);
            all.max[axis] = most.0[axis].to_array().into_iter().fold(f32::MIN, f32::max);
        }
        all
    }
}

struct Forget<'a, const D: usize> {
    blocks: &'a mut [Block<D>],
    flags: &'a [Flags],
    radius: f32,
    added: &'a BoxTree<D>,
    saved: &'a mut StepsSaved,
}

impl<const D: usize> Kernel for Forget<'_, D> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self) {
        for (block, flags) in self.blocks.iter_mut().zip(self.flags) {
            if flags.alive == 0 {
                continue;
            }
            let (spaces, has_box) = counted_on::<S::F32x8, D>(block, self.radius);
            let lanes = has_box.bits() & u32::from(flags.alive);
            for lane in SetBits(self.added.sift(spaces, lanes, |_, lanes| lanes)) {
                block.forget(lane);
                self.saved.record_loss();
            }
        }
    }
}
