//! Threads, eight at a time.
//!
//! Each lane holds one eighth of the particles, in order. In a regular mesh the same link then recurs in
//! every lane between the same two blocks, and needs no gather. The rest are packed so that no particle
//! comes twice in a batch.

use super::weave::{LinkKind, Weave};
use crate::solver::distance::{pull, shorten, stiffness};
use crate::solver::{Block, Bodies, ByBlock, LANES, Points, Row, Slots, Vector3s, Wide};
use springald_math::internal::lanes::{Mask, SetBits};

/// Fewer threads than this between two blocks are quicker to gather.
const MIN_ALIGNED: usize = 3;

/// Where a particle goes in the solver.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Layout {
    pub blocks: usize,
}

impl Layout {
    #[inline]
    pub(super) fn slot(self, particle: usize) -> usize {
        let (particle, blocks) = (particle as u32, self.blocks as u32);
        (particle % blocks) as usize * LANES + (particle / blocks) as usize
    }

    #[inline]
    pub(super) fn particle(self, slot: usize) -> usize {
        slot % LANES * self.blocks + slot / LANES
    }
}

/// `ends` are two blocks, or two slots for each lane.
#[derive(Clone, Copy, Debug)]
struct Batch<E> {
    /// Zero in a lane that is empty or cut.
    lengths: Row,
    ends: [E; 2],
    kind: LinkKind,
}

impl<E> Batch<E> {
    /// Bend threads come first, and have no strain limit: it would make a mesh's creases rigid.
    fn is_bend(&self) -> bool {
        self.kind == LinkKind::Bend
    }
}

#[derive(Debug, Default)]
pub(super) struct Batches {
    pub layout: Layout,
    aligned: Vec<Batch<u32>>,
    gathered: Vec<Batch<[u32; LANES]>>,
    /// For each thread, its batch times eight plus its lane. Gathered batches are numbered after aligned ones.
    places: Vec<u32>,
}

impl Clone for Batches {
    springald_math::clone_fields!(layout, aligned, gathered, places);
}

/// What one strain pass does.
#[derive(Clone, Copy)]
pub(super) struct Strain {
    pub max_stretch: f32,
    /// Threads within this are left alone.
    pub tolerated: f32,
    /// How many times its excess is taken off a thread.
    pub relaxation: f32,
}

/// How threads answer to stretch in one pass.
#[derive(Clone, Copy)]
pub(super) struct Response {
    /// Compliance over the substep squared, by [`LinkKind`].
    pub softness: [f32; 3],
    pub max_stretch: f32,
}

impl Response {
    /// The multiplier of each thread: a spring's, or more if that would leave it past the strain limit.
    #[inline(always)]
    fn pull<F: Wide, E>(&self, batch: &Batch<E>, line: Vector3s<F>, weights: F) -> Vector3s<F> {
        let (rest, length, softness) =
            (F::load(&batch.lengths), line.length(), self.softness[batch.kind as usize]);
        let mut excess = length - rest;
        if softness > 0.0 {
            excess = excess * stiffness(weights, F::splat(softness));
            if batch.kind != LinkKind::Bend {
                excess = excess.max(length - rest * F::splat(self.max_stretch));
            }
        }
        pull(line, length, F::select(F::of(0.0).lt(rest), excess, F::of(0.0)), weights)
    }
}

impl Batches {
    pub(super) fn new(weave: &Weave) -> Self {
        let layout = Layout { blocks: weave.areas.len().div_ceil(LANES) };
        let mut batches = Self { layout, places: vec![0; weave.threads.len()], ..Self::default() };
        let slots = |thread: usize| weave.threads[thread].ends.map(|end| layout.slot(end as usize));
        // Stretch threads go last, so that the softer kinds cannot undo their work.
        let key = |&thread: &usize| {
            let [a, b] = slots(thread);
            (
                core::cmp::Reverse(weave.threads[thread].kind),
                a / LANES,
                b / LANES,
                a % LANES == b % LANES,
            )
        };
        let mut order: Vec<_> = (0..weave.threads.len()).collect();
        order.sort_by_cached_key(key);

        let (mut groups, mut loose, mut colours) =
            (Vec::new(), Vec::new(), vec![0_u64; 3 * layout.blocks]);
        for group in order.chunk_by(|a, b| key(a) == key(b)) {
            let (kind, a, b, is_aligned) = key(&group[0]);
            let lanes =
                group.iter().fold(0_u8, |lanes, &thread| lanes | 1 << (slots(thread)[0] % LANES));
            if is_aligned
                && group.len() >= MIN_ALIGNED
                && lanes.count_ones() as usize == group.len()
            {
                // Batches of one colour share no block, so the processor can overlap them.
                let [a, b] = [a, b].map(|block| 3 * block + kind.0 as usize);
                let colour = (colours[a] | colours[b]).trailing_ones().min(63);
                [a, b].iter().for_each(|&block| colours[block] |= 1 << colour);
                groups.push((kind, colour, group));
            } else {
                loose.extend_from_slice(group);
            }
        }
        groups.sort_by_key(|&(kind, colour, _)| (kind, colour));
        for (kind, _, group) in groups {
            let ends = slots(group[0]).map(|slot| (slot / LANES) as u32);
            let mut batch = Batch { lengths: [0.0; LANES], ends, kind: kind.0 };
            for &thread in group {
                let lane = slots(thread)[0] % LANES;
                batch.lengths[lane] = weave.threads[thread].length;
                batches.places[thread] = (batches.aligned.len() * LANES + lane) as u32;
            }
            batches.aligned.push(batch);
        }
        batches.pack(weave, &loose);
        batches
    }

    /// Puts each thread in the first of the last few batches that has room and neither of its particles.
    fn pack(&mut self, weave: &Weave, threads: &[usize]) {
        const WINDOW: usize = 32;
        let mut filled: Vec<usize> = Vec::new();
        for &index in threads {
            let thread = weave.threads[index];
            let slots = thread.ends.map(|end| self.layout.slot(end as usize) as u32);
            let fits = |&batch: &usize| {
                let Batch { ends, kind, .. } = &self.gathered[batch];
                let mut taken = ends.iter().flat_map(|ends| &ends[..filled[batch]]);
                filled[batch] < LANES
                    && *kind == thread.kind
                    && !taken.any(|slot| slots.contains(slot))
            };
            let batch = (filled.len().saturating_sub(WINDOW)..filled.len())
                .find(fits)
                .unwrap_or(filled.len());
            if batch == filled.len() {
                self.gathered.push(Batch {
                    lengths: [0.0; LANES],
                    ends: [[0; LANES]; 2],
                    kind: thread.kind,
                });
                filled.push(0);
            }
            let (lane, Batch { lengths, ends, .. }) = (filled[batch], &mut self.gathered[batch]);
            (lengths[lane], [ends[0][lane], ends[1][lane]]) = (thread.length, slots);
            self.places[index] = ((self.aligned.len() + batch) * LANES + lane) as u32;
            filled[batch] += 1;
        }
    }

    /// Empties a thread's lane. The batches keep their order, so a restored cloth solves as the saved one did.
    pub(super) fn cut(&mut self, thread: usize) {
        let (batch, lane) =
            (self.places[thread] as usize / LANES, self.places[thread] as usize % LANES);
        match batch.checked_sub(self.aligned.len()) {
            Some(batch) => self.gathered[batch].lengths[lane] = 0.0,
            None => self.aligned[batch].lengths[lane] = 0.0,
        }
    }

    #[inline(always)]
    pub(super) fn project<F: Wide>(&self, bodies: &mut Bodies, response: Response) {
        let mut points = ByBlock::new(bodies);
        for batch in &self.aligned {
            let [a, b] = [batch.ends[0] as usize, batch.ends[1] as usize];
            let (weight_a, weight_b): (F, F) = (points.weight(a), points.weight(b));
            let pull = response.pull(batch, points.line(a, b), weight_a + weight_b);
            points.nudge(a, pull * weight_a);
            points.nudge(b, pull * -weight_b);
        }
        for batch in &self.gathered {
            let (line, [weight_a, weight_b]) = gather::<F>(bodies, batch);
            let pull = response.pull(batch, line, weight_a + weight_b);
            let lanes = F::of(0.0).lt(F::load(&batch.lengths)).bits();
            scatter(bodies, batch, lanes, [pull * weight_a, pull * -weight_b]);
        }
    }

    /// Shortens the threads that are past the strain limit, and returns the total length taken off.
    #[inline(always)]
    pub(super) fn limit<F: Wide>(&self, bodies: &mut Bodies, strain: Strain) -> f32 {
        let mut total = F::of(0.0);
        let mut points = ByBlock::new(bodies);
        for batch in &self.aligned[self.aligned.partition_point(Batch::is_bend)..] {
            let [a, b] = [batch.ends[0] as usize, batch.ends[1] as usize];
            let line: Vector3s<F> = points.line(a, b);
            let (lanes, length, excess) = overstretch(batch, line, strain);
            if lanes != 0 {
                shorten(&mut points, [a, b], line, length, excess);
                total = total + excess;
            }
        }
        for batch in &self.gathered[self.gathered.partition_point(Batch::is_bend)..] {
            let (line, [weight_a, weight_b]) = gather::<F>(bodies, batch);
            let (lanes, length, excess) = overstretch(batch, line, strain);
            let pull = pull(line, length, excess, weight_a + weight_b);
            scatter(bodies, batch, lanes, [pull * weight_a, pull * -weight_b]);
            total = total + excess;
        }
        total.to_array().iter().sum()
    }
}

/// The lanes that are past `tolerated`, the threads' lengths, and how far to shorten those.
#[inline(always)]
fn overstretch<F: Wide, E>(
    batch: &Batch<E>,
    line: Vector3s<F>,
    Strain { max_stretch, tolerated, relaxation }: Strain,
) -> (u32, F, F) {
    let (rest, length) = (F::load(&batch.lengths), line.length());
    let is_past = F::of(0.0).lt(rest) & (rest * F::splat(tolerated)).lt(length);
    (
        is_past.bits(),
        length,
        F::select(
            is_past,
            (length - rest * F::splat(max_stretch)) * F::splat(relaxation),
            F::of(0.0),
        )
        .min(length - rest)
        .max(F::of(0.0)),
    )
}

#[inline(always)]
fn gather<F: Wide>(bodies: &Bodies, batch: &Batch<[u32; LANES]>) -> (Vector3s<F>, [F; 2]) {
    let (mut lines, mut weights) = (Block::default(), [[0.0; LANES]; 2]);
    for lane in 0..LANES {
        let [a, b] = [batch.ends[0][lane] as usize, batch.ends[1][lane] as usize];
        lines.set(lane, bodies.line_at(a, b));
        (weights[0][lane], weights[1][lane]) = (bodies.weight_at(a), bodies.weight_at(b));
    }
    (lines.load(), [F::load(&weights[0]), F::load(&weights[1])])
}

#[inline(always)]
fn scatter<F: Wide>(
    bodies: &mut Bodies,
    batch: &Batch<[u32; LANES]>,
    lanes: u32,
    moves: [Vector3s<F>; 2],
) {
    let moves = [Block(moves[0].to_arrays()), Block(moves[1].to_arrays())];
    for lane in SetBits(lanes) {
        for end in 0..2 {
            bodies
                .shift
                .add_at(batch.ends[end][lane % LANES] as usize, moves[end].get(lane % LANES));
        }
    }
}
