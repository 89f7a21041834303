//! Links, eight at a time.
//!
//! Each lane holds one eighth of the particles, in order. In a regular mesh the same link then recurs in
//! every lane between the same two blocks, and needs no gather. The rest are packed so that no particle
//! comes twice in a batch.

use super::topology::{LinkKind, Topology};
use crate::solver::distance::{pull, shorten, stiffness};
use crate::solver::{Block, Bodies, ByBlock, LANES, Points, Row, Slots, Vector3s, Wide};
use springald_math::internal::lanes::{Mask, SetBits};

/// Fewer links than this between two blocks are quicker to gather.
const MIN_ALIGNED: usize = 3;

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

/// `ends` are two blocks, or two slots for each lane.
#[derive(Clone, Copy, Debug)]
struct Batch<E> {
    /// Zero in a lane that is empty or cut.
    lengths: Row,
    ends: [E; 2],
    kind: LinkKind,
}

impl<E> Batch<E> {
    /// Bend links come first, and have no strain limit: it would make a mesh's creases rigid.
    fn is_bend(&self) -> bool {
        self.kind == LinkKind::Bend
    }
}

impl Batch<[u32; LANES]> {
    /// Whether no particle comes twice, which lets the lanes be solved at once.
    fn has_distinct_ends(&self) -> bool {
        let lanes = (0..LANES).filter(|&lane| self.lengths[lane] > 0.0);
        let slots = lanes.flat_map(|lane| self.ends.map(|ends| ends[lane]));
        slots
            .clone()
            .enumerate()
            .all(|(place, slot)| !slots.clone().take(place).any(|other| other == slot))
    }
}

#[derive(Debug, Default)]
pub(super) struct Batches {
    pub layout: Layout,
    aligned: Vec<Batch<u32>>,
    gathered: Vec<Batch<[u32; LANES]>>,
    /// For each link, its batch times eight plus its lane. Gathered batches are numbered after aligned ones.
    places: Vec<u32>,
}

impl Clone for Batches {
    springald_math::clone_fields!(layout, aligned, gathered, places);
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
}

impl Response {
    /// The multiplier of each link: a spring's, or more if that would leave it past the strain limit.
    #[inline(always)]
    fn pull<F: Wide, E>(
        &self,
        batch: &Batch<E>,
        line: Vector3s<F>,
        inverse_masses: F,
    ) -> Vector3s<F> {
        let rest = F::load(&batch.lengths);
        let length = line.length();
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
        pull(line, length, F::select(F::of(0.0).lt(rest), excess, F::of(0.0)), inverse_masses)
    }
}

impl Batches {
    pub(super) fn new(topology: &Topology) -> Self {
        let layout = Layout { blocks: topology.areas.len().div_ceil(LANES) };
        let mut batches = Self { layout, places: vec![0; topology.links.len()], ..Self::default() };
        let slots = |link: usize| topology.links[link].ends.map(|end| layout.slot(end as usize));
        // Stretch links go last, so that the softer kinds cannot undo their work.
        let key = |&link: &usize| {
            let [a, b] = slots(link);
            (
                core::cmp::Reverse(topology.links[link].kind),
                a / LANES,
                b / LANES,
                a % LANES == b % LANES,
            )
        };
        let mut order: Vec<_> = (0..topology.links.len()).collect();
        order.sort_by_cached_key(key);

        let mut groups = Vec::new();
        let mut loose = Vec::new();
        let mut colours = vec![0_u64; 3 * layout.blocks];
        for group in order.chunk_by(|a, b| key(a) == key(b)) {
            let (kind, a, b, is_aligned) = key(&group[0]);
            let lanes =
                group.iter().fold(0_u8, |lanes, &link| lanes | 1 << (slots(link)[0] % LANES));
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
            for &link in group {
                let lane = slots(link)[0] % LANES;
                batch.lengths[lane] = topology.links[link].length;
                batches.places[link] = (batches.aligned.len() * LANES + lane) as u32;
            }
            batches.aligned.push(batch);
        }
        batches.pack(topology, &loose);
        debug_assert!(batches.gathered.iter().all(Batch::has_distinct_ends));
        batches
    }

    /// Puts each link in the first of the last few batches that has room and neither of its particles.
    fn pack(&mut self, topology: &Topology, links: &[usize]) {
        const WINDOW: usize = 32;
        let mut filled: Vec<usize> = Vec::new();
        for &index in links {
            let link = topology.links[index];
            let slots = link.ends.map(|end| self.layout.slot(end as usize) as u32);
            let fits = |&batch: &usize| {
                let Batch { ends, kind, .. } = &self.gathered[batch];
                let mut taken = ends.iter().flat_map(|ends| &ends[..filled[batch]]);
                filled[batch] < LANES
                    && *kind == link.kind
                    && !taken.any(|slot| slots.contains(slot))
            };
            let batch = (filled.len().saturating_sub(WINDOW)..filled.len())
                .find(fits)
                .unwrap_or(filled.len());
            if batch == filled.len() {
                self.gathered.push(Batch {
                    lengths: [0.0; LANES],
                    ends: [[0; LANES]; 2],
                    kind: link.kind,
                });
                filled.push(0);
            }
            let lane = filled[batch];
            let Batch { lengths, ends, .. } = &mut self.gathered[batch];
            lengths[lane] = link.length;
            [ends[0][lane], ends[1][lane]] = slots;
            self.places[index] = ((self.aligned.len() + batch) * LANES + lane) as u32;
            filled[batch] += 1;
        }
    }

    /// Empties a link's lane. The batches keep their order, so a restored cloth solves as the saved one did.
    pub(super) fn cut(&mut self, link: usize) {
        let batch = self.places[link] as usize / LANES;
        let lane = self.places[link] as usize % LANES;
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
            let inverse_mass_a: F = points.inverse_mass(a);
            let inverse_mass_b: F = points.inverse_mass(b);
            let pull = response.pull(batch, points.line(a, b), inverse_mass_a + inverse_mass_b);
            points.translate(a, pull * inverse_mass_a);
            points.translate(b, pull * -inverse_mass_b);
        }
        for batch in &self.gathered {
            let (line, [inverse_mass_a, inverse_mass_b]) = gather::<F>(bodies, batch);
            let pull = response.pull(batch, line, inverse_mass_a + inverse_mass_b);
            let lanes = F::of(0.0).lt(F::load(&batch.lengths)).bits();
            scatter(bodies, batch, lanes, [pull * inverse_mass_a, pull * -inverse_mass_b]);
        }
    }

    /// Shortens the links that are past the strain limit, and returns the total length taken off.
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
            let (line, [inverse_mass_a, inverse_mass_b]) = gather::<F>(bodies, batch);
            let (lanes, length, excess) = overstretch(batch, line, strain);
            let pull = pull(line, length, excess, inverse_mass_a + inverse_mass_b);
            scatter(bodies, batch, lanes, [pull * inverse_mass_a, pull * -inverse_mass_b]);
            total = total + excess;
        }
        total.to_array().iter().sum()
    }
}

/// The lanes that are past `tolerated`, the links' lengths, and how far to shorten those.
#[inline(always)]
fn overstretch<F: Wide, E>(
    batch: &Batch<E>,
    line: Vector3s<F>,
    Strain { max_stretch, tolerated, relaxation }: Strain,
) -> (u32, F, F) {
    let rest = F::load(&batch.lengths);
    let length = line.length();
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
    let mut lines = Block::default();
    let mut inverse_masses = [[0.0; LANES]; 2];
    for lane in 0..LANES {
        let [a, b] = [batch.ends[0][lane] as usize, batch.ends[1][lane] as usize];
        lines.set(lane, bodies.line_at(a, b));
        inverse_masses[0][lane] = bodies.inverse_mass_at(a);
        inverse_masses[1][lane] = bodies.inverse_mass_at(b);
    }
    (lines.load(), [F::load(&inverse_masses[0]), F::load(&inverse_masses[1])])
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
