//! Links, eight at a time.
//!
//! Each lane holds one eighth of the particles, in order. In a regular mesh the same link then recurs in
//! every lane between the same two blocks, and one that leads into another eighth does so with the second block's
//! lanes rotated. A link that recurs nowhere has a batch to itself, which is still quicker than gathering eight.

use super::topology::{LinkKind, Topology};
use crate::solver::distance::{multiplier, stiffness};
use crate::solver::{Block, Bodies, ByBlock, LANES, Points, Row, Vector3s, Wide, any, rotated};
use core::cmp::Reverse;
use springald_math::internal::lanes::Mask;

const LAST_COLOUR: u32 = u64::BITS - 1;

/// Where a particle goes in the solver.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Layout {
    pub blocks: usize,
}

impl Layout {
    #[inline]
    pub(super) fn slot(self, particle: usize) -> usize {
        let particle = particle as u32;
        let blocks = self.blocks as u32;
        (particle % blocks) as usize * LANES + (particle / blocks) as usize
    }

    #[inline]
    pub(super) fn particle(self, slot: usize) -> usize {
        slot % LANES * self.blocks + slot / LANES
    }
}

/// Links in which no particle comes twice.
#[derive(Clone, Copy, Debug)]
struct Batch {
    /// By the lane of the first end. Zero in a lane that is empty or cut.
    lengths: Row,
    blocks: [u32; 2],
    /// How many lanes further round the second end is.
    rotation: u8,
    kind: LinkKind,
}

impl Batch {
    #[inline(always)]
    fn blocks(&self) -> [usize; 2] {
        [self.blocks[0] as usize, self.blocks[1] as usize]
    }

    #[inline(always)]
    fn line<F: Wide>(&self, points: &ByBlock<'_>) -> Vector3s<F> {
        points.rotated_line(self.blocks(), self.rotation.into())
    }

    /// The sum of both ends'.
    #[inline(always)]
    fn inverse_masses<F: Wide>(&self, points: &ByBlock<'_>) -> F {
        let [a, b] = self.blocks();
        let first: F = points.inverse_mass(a);
        let second: F = points.inverse_mass(b);
        first + if self.rotation == 0 { second } else { second.rotate(self.rotation.into()) }
    }

    #[inline(always)]
    fn apply<F: Wide>(&self, points: &mut ByBlock<'_>, pull: Vector3s<F>) {
        let [a, b] = self.blocks();
        let first: F = points.inverse_mass(a);
        let second: F = points.inverse_mass(b);
        points.translate(a, pull * first);
        points.translate(b, rotated(pull, (LANES - usize::from(self.rotation)) % LANES) * -second);
    }
}

/// A strain pass measures this many batches and then shortens those that need it, since a branch for each could not be predicted.
const RUN: usize = 32;

#[derive(Debug, Default)]
pub(super) struct Batches {
    pub layout: Layout,
    /// Bend links come first, and stretch links last, so that the softer kinds cannot undo their work.
    batches: Vec<Batch>,
    /// The batches that have a strain limit, in runs that share no block: where each starts, and where the last ends.
    runs: Vec<u32>,
    /// For each link, its batch times eight plus its lane.
    places: Vec<u32>,
}

impl Clone for Batches {
    springald_math::clone_fields!(layout, batches, runs, places);
}

/// What one strain pass does.
#[derive(Clone, Copy)]
pub(super) struct Strain {
    pub max_stretch: f32,
    /// Links within this are left alone.
    pub tolerated: f32,
    /// How many times its excess is taken off a link.
    pub relaxation: f32,
}

/// How links answer to stretch in one pass.
#[derive(Clone, Copy)]
pub(super) struct Response {
    /// Compliance over the substep squared, by [`LinkKind`].
    pub softness: [f32; 3],
    pub max_stretch: f32,
    /// The most that a link is lengthened by, as a fraction of its rest length.
    pub max_push: Option<f32>,
    /// Whether bend links take part.
    pub bends: bool,
}

impl Response {
    /// The multiplier of each link: a spring's, or more if that would leave it past the strain limit.
    #[inline(always)]
    fn multiplier<F: Wide>(&self, batch: &Batch, length: F, inverse_masses: F) -> F {
        let rest = F::load(&batch.lengths);
        let softness = self.softness[batch.kind as usize];
        let mut excess = length - rest;
        if softness > 0.0 {
            excess = excess * stiffness(inverse_masses, F::splat(softness));
            if batch.kind != LinkKind::Bend {
                excess = excess.max(length - rest * F::splat(self.max_stretch));
            }
        }
        if let Some(max_push) = self.max_push {
            excess = excess.max(rest * F::splat(-max_push));
        }
        multiplier(length, F::select(F::of(0.0).lt(rest), excess, F::of(0.0)), inverse_masses)
    }
}

impl Strain {
    /// The links that are past what is tolerated.
    #[inline(always)]
    fn is_past<F: Wide>(&self, batch: &Batch, squared_length: F) -> F::Mask {
        let tolerated = F::load(&batch.lengths) * F::splat(self.tolerated);
        F::of(0.0).lt(tolerated) & (tolerated * tolerated).lt(squared_length)
    }
}

impl Batches {
    pub(super) fn new(topology: &Topology) -> Self {
        let layout = Layout { blocks: topology.areas.len().div_ceil(LANES) };
        let slots = |link: usize| topology.links[link].ends.map(|end| layout.slot(end as usize));
        let key = |&link: &usize| {
            let [a, b] = slots(link);
            (Reverse(topology.links[link].kind), [a / LANES, b / LANES], b.wrapping_sub(a) % LANES)
        };
        let mut order: Vec<_> = (0..topology.links.len()).collect();
        order.sort_by_cached_key(|link| (key(link), slots(*link)));

        let mut groups = Vec::new();
        let mut colours = vec![0_u64; 3 * layout.blocks];
        // Links within one block, or between the same two particles, could share a particle.
        let can_share = |a: &usize, b: &usize| {
            key(a) == key(b) && key(a).1[0] != key(a).1[1] && slots(*a)[0] < slots(*b)[0]
        };
        for group in order.chunk_by(can_share) {
            let (kind, blocks, rotation) = key(&group[0]);
            // Batches of one colour share no block, unless it is the last.
            let [a, b] = blocks.map(|block| 3 * block + kind.0 as usize);
            let colour = (colours[a] | colours[b]).trailing_ones().min(LAST_COLOUR);
            [a, b].iter().for_each(|&block| colours[block] |= 1 << colour);
            groups.push(((kind, colour), rotation != 0, group));
        }
        groups.sort_by_key(|&(colour, is_rotated, _)| (colour, is_rotated));

        // A limit on bend links would make a mesh's creases rigid.
        let bends = groups.partition_point(|((kind, _), ..)| kind.0 == LinkKind::Bend);
        let mut runs = vec![bends as u32];
        let colours = groups[bends..].chunk_by(|(a, ..), (b, ..)| a == b && a.1 < LAST_COLOUR);
        for run in colours.flat_map(|colour| colour.chunks(RUN)) {
            runs.push(runs[runs.len() - 1] + run.len() as u32);
        }
        let mut places = vec![0; topology.links.len()];
        let mut batches = Vec::with_capacity(groups.len());
        for (.., group) in groups {
            let (Reverse(kind), blocks, rotation) = key(&group[0]);
            let mut lengths = [0.0; LANES];
            for &link in group {
                let lane = slots(link)[0] % LANES;
                lengths[lane] = topology.links[link].length;
                places[link] = (batches.len() * LANES + lane) as u32;
            }
            let blocks = blocks.map(|block| block as u32);
            batches.push(Batch { lengths, blocks, rotation: rotation as u8, kind });
        }
        Self { layout, batches, runs, places }
    }

    /// Empties a link's lane. The batches keep their order, so a restored cloth solves as the saved one did.
    pub(super) fn cut(&mut self, link: usize) {
        let place = self.places[link] as usize;
        self.batches[place / LANES].lengths[place % LANES] = 0.0;
    }

    #[inline(always)]
    pub(super) fn project<F: Wide>(&self, bodies: &mut Bodies, response: Response) {
        let mut points = ByBlock::new(bodies);
        let first = if response.bends { 0 } else { self.runs[0] as usize };
        for batch in &self.batches[first..] {
            let line = batch.line::<F>(&points);
            let multiplier =
                response.multiplier(batch, line.length(), batch.inverse_masses(&points));
            batch.apply(&mut points, line * multiplier);
        }
    }

    /// Whether any link that has a strain limit began the tick at more than `stretch` times its length.
    #[inline(always)]
    pub(super) fn starts_past<F: Wide>(&self, bodies: &Bodies, stretch: f32) -> bool {
        let strain = Strain { max_stretch: stretch, tolerated: stretch, relaxation: 0.0 };
        let mut lanes = 0;
        for batch in &self.batches[self.runs[0] as usize..] {
            let [a, b] = batch.blocks();
            let line = rotated(bodies.origin[b].load::<F>(), batch.rotation.into())
                - bodies.origin[a].load();
            lanes |= strain.is_past(batch, line.dot(line)).bits();
        }
        lanes != 0
    }

    /// Shortens the links that are past the strain limit, and returns the total length taken off.
    #[inline(always)]
    pub(super) fn limit<F: Wide>(&self, bodies: &mut Bodies, strain: Strain) -> f32 {
        let mut total = F::of(0.0);
        let mut points = ByBlock::new(bodies);
        let mut strained = [(&self.batches[0], Block::default()); RUN];
        for ends in self.runs.windows(2) {
            let mut count = 0;
            for batch in &self.batches[ends[0] as usize..ends[1] as usize] {
                let line = batch.line::<F>(&points);
                strained[count % RUN] = (batch, Block(line.to_arrays()));
                count += usize::from(any(strain.is_past(batch, line.dot(line))));
            }
            for (batch, line) in &strained[..count] {
                let line = line.load::<F>();
                let length = line.length();
                let rest = F::load(&batch.lengths);
                let excess =
                    (length - rest * F::splat(strain.max_stretch)) * F::splat(strain.relaxation);
                let excess = F::select(
                    strain.is_past(batch, line.dot(line)),
                    excess.min(length - rest),
                    F::of(0.0),
                );
                let multiplier = multiplier(length, excess, batch.inverse_masses(&points));
                batch.apply(&mut points, line * multiplier);
                total = total + excess;
            }
        }
        total.to_array().iter().sum()
    }
}
