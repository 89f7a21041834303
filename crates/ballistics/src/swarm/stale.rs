//! Dropping the free boxes that an edit of the world may have filled, and waking the rounds that it may disturb.

use super::free_box::StepsSaved;
use super::pool::Swarm;
use super::shard::Shard;
use super::storage::{Block, CHUNK, Flags, WIDTH};
use crate::round::{ROUNDING, lacks_clearance};
use core::ops::Range;
use springald_math::Aabb;
use springald_math::internal::lanes::{Kernel, Mask, Packed, SetBits, Simd, Vector, dispatch};
use springald_physics::world::World;
use springald_physics::world::internal::{BoxTree, Edit};

/// Up to this many added boxes are tested as they are. More are first checked against the box round all free boxes.
const FEW: usize = WIDTH;

/// Where the world has changed since the last step.
#[derive(Clone, Copy, Default)]
pub(super) struct Stale<'a, const D: usize> {
    /// The free boxes that reach one of these no longer hold.
    filled: Option<&'a BoxTree<D>>,
    /// The sleepers that reach one of these must wake.
    changed: Option<&'a BoxTree<D>>,
}

/// Working memory for that.
#[derive(Debug, Default)]
pub(super) struct Edits<const D: usize> {
    filled: Boxes<D>,
    changed: Boxes<D>,
}

#[derive(Debug, Default)]
struct Boxes<const D: usize> {
    list: Vec<Aabb<f32, D>>,
    tree: BoxTree<D>,
}

impl<const D: usize> Boxes<D> {
    /// `None` if there are none.
    fn tree(&mut self) -> Option<&BoxTree<D>> {
        self.tree.reserve(self.list.capacity());
        if self.list.is_empty() {
            return None;
        }
        self.tree.update(&self.list);
        Some(&self.tree)
    }
}

impl<const D: usize, U> Swarm<D, U> {
    /// Finds out what `world` has done since the last step. If that is unknown, nothing is counted on any more.
    #[inline]
    pub(super) fn catch_up<'a>(
        &mut self,
        world: &dyn World<D>,
        edits: &'a mut Edits<D>,
    ) -> Stale<'a, D> {
        let revision = world.revision();
        if revision == self.revision {
            return Stale::default();
        }
        self.lacks_clearance = revision.is_some() && lacks_clearance(world);
        let Some(old) = core::mem::replace(&mut self.revision, revision) else {
            return Stale::default();
        };
        let stale = revision.and_then(|_| self.gather(world, old, edits));
        stale.unwrap_or_else(|| {
            self.wake_all();
            self.blocks.iter_mut().for_each(|block| (0..WIDTH).for_each(|lane| block.forget(lane)));
            Stale::default()
        })
    }

    #[inline(never)]
    fn gather<'a>(
        &self,
        world: &dyn World<D>,
        revision: u64,
        Edits { filled, changed }: &'a mut Edits<D>,
    ) -> Option<Stale<'a, D>> {
        filled.list.clear();
        changed.list.clear();
        let is_known = world.visit_edits_since(revision, &mut |&Edit { added, disturbed }| {
            filled.list.extend(Some(added).filter(|added| !added.is_empty()));
            let matters =
                |bounds: &Aabb<f32, D>| !bounds.is_empty() && bounds.touches(&self.sleepers.beds);
            changed.list.extend([added, disturbed].into_iter().filter(matters));
        });
        if filled.list.len() > FEW {
            let free_space = self.free_space();
            filled.list.retain(|added| added.touches(&free_space));
        }
        is_known.then(|| Stale { filled: filled.tree(), changed: changed.tree() })
    }

    /// A box round all the space that its free boxes count on.
    fn free_space(&self) -> Aabb<f32, D> {
        dispatch(FreeSpace {
            blocks: &self.blocks,
            flags: &self.flags,
            radius: self.largest_radius,
        })
    }
}

impl<const D: usize, U> Shard<'_, D, U> {
    /// Deals with the edits in the blocks of one chunk.
    #[inline]
    pub(super) fn forget_stale(&mut self, chunk: Range<usize>) {
        let stale = self.shared.stale;
        if stale.filled.is_some() || stale.changed.is_some() {
            dispatch(Forget {
                saved: &mut self.steps_saved[chunk.start * WIDTH / CHUNK],
                flags: &mut self.flags[chunk.clone()],
                blocks: &mut self.blocks[chunk],
                radius: self.shared.largest_radius,
                stale,
            });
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
    flags: &'a mut [Flags],
    radius: f32,
    stale: Stale<'a, D>,
    saved: &'a mut StepsSaved,
}

impl<const D: usize> Kernel for Forget<'_, D> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self) {
        for (block, flags) in self.blocks.iter_mut().zip(self.flags) {
            let awake = flags.alive & !flags.asleep;
            if let Some(filled) = self.stale.filled.filter(|_| awake != 0) {
                let (spaces, has_box) = counted_on::<S::F32x8, D>(block, self.radius);
                let lanes = has_box.bits() & u32::from(awake);
                for lane in SetBits(filled.sift(spaces, lanes, |_, lanes| lanes)) {
                    block.forget(lane);
                    self.saved.record_loss();
                }
            }
            if let Some(changed) = self.stale.changed.filter(|_| flags.asleep != 0) {
                let position = Vector::<S::F32x8, D>::load(&block.motion.position);
                let reach = Vector([block.reaches(); D]);
                let beds = [position - reach, position + reach];
                let disturbed = changed.sift(beds, flags.asleep.into(), |_, lanes| lanes);
                block.wake(flags, disturbed as u8);
            }
        }
    }
}
