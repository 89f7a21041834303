//! Finding the bones that touch each other: one bone against eight at a time.

use crate::rigged::Vector;
use crate::rigged::anatomy::Part;
use crate::rigged::figure::Capsule;
use crate::solver::{Block, LANES, Row, TINY, Vector3s, Wide, nearest_on_segments, within_ends};
use core::ops::Range;
use springald_math::internal::lanes::{Kernel, Mask, One, SetBits, Simd};
use springald_math::{Aabb, Vector3};

/// Each bone looks this fraction of its radius beyond itself, and this fraction of the way that it is going: it may be
/// stopped, and what follows it not.
const SLACK: f32 = 0.1;
const STOPPING: f32 = 0.2;

/// Bones whose axes have a squared cosine above this may lie along each other, and touch at both ends of that.
const ALONGSIDE: f32 = 0.9;

/// Eight bones of one figure, from its origin.
#[derive(Clone, Copy, Default)]
struct Bones {
    /// Round all that each may reach.
    least: Block,
    most: Block,
    center: Block,
    half_axis: Block,
    /// How far it would go in the stride.
    motion: Block,
    radius: Row,
    slack: Row,
}

struct Pack {
    origin: Vector3<f64>,
    bounds: Aabb<f32, 3>,
    /// Its place among the lanes of all the blocks.
    bones: Range<usize>,
}

/// Two bones that touch, or may in this stride.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    pub bones: [usize; 2],
    pub along: [f32; 2],
    /// From the first to the second.
    pub normal: Vector,
    pub gap: f32,
}

#[derive(Default)]
pub(super) struct Pairs {
    packs: Vec<Pack>,
    blocks: Vec<Bones>,
    /// A bone, a block, and the lanes of that whose boxes it meets.
    candidates: Vec<(usize, usize, u32)>,
}

impl Pairs {
    pub(super) fn clear(&mut self, figures: usize, bones: usize) {
        self.packs.clear();
        self.packs.reserve(figures);
        self.blocks.clear();
        self.blocks.reserve(bones / LANES + figures);
        self.candidates.resize(64 * LANES + 1, (0, 0, 0));
    }

    /// Adds a figure, whose bones each come with their motion in the stride and that of their ends about their middles.
    pub(super) fn add(&mut self, bones: impl Iterator<Item = (Capsule, Vector, f32)>) -> usize {
        let first = self.blocks.len() * LANES;
        let mut pack =
            Pack { origin: Vector3::zeros(), bounds: Aabb::empty(), bones: first..first };
        for (index, (capsule, motion, swing)) in bones.enumerate() {
            if index == 0 {
                pack.origin = capsule.center;
            }
            let lane = index % LANES;
            if lane == 0 {
                self.blocks.push(Bones::default());
            }
            let block = &mut self.blocks[(first + index) / LANES];
            let center = (capsule.center - pack.origin).cast::<f32>();
            let slack = SLACK * capsule.radius + STOPPING * motion.norm() + swing;
            let bounds = Aabb::from_corners(center, center + motion)
                .grow(capsule.half_axis.abs().add_scalar(capsule.radius + slack));
            block.least.set(lane, bounds.min);
            block.most.set(lane, bounds.max);
            block.center.set(lane, center);
            block.half_axis.set(lane, capsule.half_axis);
            block.motion.set(lane, motion);
            block.radius[lane] = capsule.radius;
            block.slack[lane] = slack;
            pack.bounds = pack.bounds.union(&bounds);
            pack.bones.end += 1;
        }
        self.packs.push(pack);
        self.packs.len() - 1
    }
}

/// Shows `meet` the meetings of the bones of two packs, or of one with itself.
pub(super) struct Search<'a, M> {
    pub pairs: &'a mut Pairs,
    pub packs: [usize; 2],
    /// The first pack's.
    pub parts: &'a [Part],
    pub meet: M,
}

impl<M: FnMut(Meeting)> Kernel for Search<'_, M> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self) {
        self.run_on::<S::F32x8>();
    }
}

impl<M: FnMut(Meeting)> Search<'_, M> {
    #[inline(always)]
    fn run_on<F: Wide>(self) {
        let Self { pairs: Pairs { packs: all, blocks, candidates }, packs, parts, mut meet } = self;
        let [first, second] = packs.map(|pack| &all[pack]);
        let offset = (first.origin - second.origin).cast::<f32>();
        let others = &blocks[second.bones.start / LANES..second.bones.end.div_ceil(LANES)];
        let present = u64::MAX >> (u64::BITS as usize - second.bones.len());
        let boxes = |block: &Bones, lane: usize| {
            [block.least.get(lane) + offset, block.most.get(lane) + offset]
        };

        let mut count = 0;
        for (index, own) in
            blocks[first.bones.start / LANES..first.bones.end.div_ceil(LANES)].iter().enumerate()
        {
            let is_near =
                own.least.load::<F>().all_le(Vector3s::splat(&(second.bounds.max - offset)))
                    & Vector3s::splat(&(second.bounds.min - offset)).all_le(own.most.load::<F>());
            let left = (first.bones.len() - index * LANES).min(LANES);
            for lane in SetBits(is_near.bits() & !(u32::MAX << left)) {
                let bone = index * LANES + lane;
                let allowed = if packs[0] == packs[1] { parts[bone].collides } else { present };
                let [least, most] = boxes(own, lane);
                for (block, other) in others.iter().enumerate() {
                    let touches = other.least.load::<F>().all_le(Vector3s::splat(&most))
                        & Vector3s::splat(&least).all_le(other.most.load::<F>());
                    let lanes = touches.bits() & (allowed >> (block * LANES)) as u32;
                    candidates[count] = (bone, block, lanes);
                    count += usize::from(lanes != 0);
                }
            }
        }

        for &(bone, block, lanes) in &candidates[..count] {
            let own = &blocks[(first.bones.start + bone) / LANES];
            let lane = bone % LANES;
            let other = &others[block];
            let half_axis = own.half_axis.get(lane);
            let axes = [Vector3s::<F>::splat(&half_axis), other.half_axis.load()];
            let apart =
                other.center.load::<F>() - Vector3s::splat(&(own.center.get(lane) + offset));
            let along = nearest_on_segments(apart, axes);
            let line = apart + axes[1] * along[1] - axes[0] * along[0];
            let distance = line.length();
            let normal = line * (F::of(1.0) / distance.max(F::of(TINY)));
            let closing =
                (Vector3s::splat(&own.motion.get(lane)) - other.motion.load::<F>()).dot(normal);
            let radii = F::splat(own.radius[lane]) + F::load(&other.radius);
            let reach =
                radii + F::splat(own.slack[lane]) + F::load(&other.slack) + closing.max(F::of(0.0));
            let lanes = distance.lt(reach).bits() & lanes;
            if lanes == 0 {
                continue;
            }
            let [apart, normal] = [Block(apart.to_arrays()), Block(normal.to_arrays())];
            let [first_along, second_along] = [along[0].to_array(), along[1].to_array()];
            let [distance, radii, reach] =
                [distance.to_array(), radii.to_array(), reach.to_array()];
            for at in SetBits(lanes) {
                let nearest = Meeting {
                    bones: [bone, block * LANES + at],
                    along: [first_along[at], second_along[at]],
                    normal: normal.get(at),
                    gap: distance[at] - radii[at],
                };
                let axes = [half_axis, other.half_axis.get(at)];
                nearest.complete(apart.get(at), axes, [radii[at], reach[at]], &mut meet);
            }
        }
    }
}

impl Meeting {
    /// Shows `meet` this nearest meeting, and any others that two bones need to lie along each other.
    #[inline(always)]
    fn complete(
        mut self,
        apart: Vector,
        axes: [Vector; 2],
        [radii, reach]: [f32; 2],
        meet: &mut impl FnMut(Self),
    ) {
        if self.gap + radii < 1e-4 * radii {
            // The axes cross, so the line between them has no direction.
            let ways =
                [axes[0].cross(&axes[1]), apart.cross(&axes[0]), axes[0].cross(&Vector::x())];
            self.normal =
                ways.iter().find_map(|way| way.try_normalize(1e-12)).unwrap_or(Vector::y());
        }
        meet(self);
        let [first, second] = axes.map(|axis| axis.norm_squared());
        let lean = axes[0].dot(&axes[1]);
        if !(lean * lean > ALONGSIDE * first * second) {
            return;
        }
        let mut last = self.along[0];
        for side in [-lean.abs(), lean.abs()] {
            let on_first = within_ends(One((apart.dot(&axes[0]) + side) / first)).0;
            let on_second = within_ends(One((axes[0] * on_first - apart).dot(&axes[1]) / second)).0;
            let line = apart + axes[1] * on_second - axes[0] * on_first;
            let distance = line.dot(&self.normal);
            let is_new = (on_first - self.along[0]).abs().min((on_first - last).abs()) > 0.5;
            if is_new && line.norm() < reach && distance > 0.9 * line.norm() {
                last = on_first;
                meet(Self {
                    along: [on_first, on_second],
                    normal: line.normalize(),
                    gap: line.norm() - radii,
                    ..self
                });
            }
        }
    }
}
