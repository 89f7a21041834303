//! Which steps may touch a hitbox, eight at a time: a bit for each cell of a grid, in front of the index.
//!
//! A hitbox sets every cell within `reach` of it. A step no longer than that then needs only the cell of its middle.
//! The grid wraps, so its cells are sized for the hitboxes however far apart those are. The few that are
//! much larger than the rest would fill it, and are tested as boxes.

use super::storage::WIDTH;
use springald_math::Aabb;
use springald_math::internal::lanes::{Lanes, Mask, One, Packed, Vector};
use springald_math::internal::magnitude;
use springald_physics::world::MAX_COORDINATE;
use springald_physics::world::internal::BoxTree;

/// Adding this to an `f32` leaves the nearest whole number in its low bits.
const ROUND: f32 = 1.5 * (1 << 23) as f32;

/// How far apart neighbours along each axis are, as fractions of the grid: powers of the inverse of the plastic
/// number, so that the rows of a compact region wrap into each other's gaps. Along X they are next to each other.
const STRIDES: [f64; 3] = [0.0, 0.754_877_666_246_693, 0.569_840_290_998_053];

// These were found by timing the benchmarks.

/// The grid has at least this many cells for each hitbox. Most must be clear, since far places share them.
const CELLS_EACH: usize = 512;

/// A large swarm has this many even for a few hitboxes: they stay within the fastest cache.
const CACHED_CELLS: usize = 1 << 17;

/// Cells are as small as they can be while a hitbox sets this many, on average.
const SET_EACH: f32 = 8.0;

/// A hitbox is large if it is this many times the usual size.
const LARGE: f32 = 16.0;

/// In metres. No hitbox counts as smaller.
const LEAST_SIZE: f32 = 1e-3;

#[derive(Debug)]
pub(super) struct Occupancy<const D: usize> {
    /// Round the hitboxes that are not large.
    bounds: Aabb<f32, D>,
    /// Negative if no cells are set, so that every step is too long for them.
    reach: f32,
    cells_a_metre: f32,
    strides: [u32; D],
    /// A power of two of them.
    cells: Vec<u64>,
    /// The large hitboxes, their boxes, and the tree over those.
    large: Vec<u32>,
    large_boxes: Vec<Aabb<f32, D>>,
    large_tree: BoxTree<D>,
}

impl<const D: usize> Default for Occupancy<D> {
    fn default() -> Self {
        Self {
            bounds: Aabb::empty(),
            reach: 0.0,
            cells_a_metre: 0.0,
            strides: [0; D],
            cells: Vec::new(),
            large: Vec::new(),
            large_boxes: Vec::new(),
            large_tree: BoxTree::default(),
        }
    }
}

impl<const D: usize> Occupancy<D> {
    /// Takes in the hitboxes' `boxes`, to be asked about `rounds` steps whose own boxes reach about `reach` from their middles.
    pub(super) fn rebuild(&mut self, boxes: &[Aabb<f32, D>], rounds: usize, reach: f32) {
        self.bounds = Aabb::empty();
        self.large.clear();
        self.large_boxes.clear();
        if boxes.is_empty() {
            return;
        }
        // Sized for the worst case, so that a tick with as many hitboxes never allocates.
        self.cells.clear();
        self.cells.reserve((CELLS_EACH * boxes.len()).max(CACHED_CELLS).next_power_of_two() / 64);
        self.large.reserve(boxes.len());
        self.large_boxes.reserve(boxes.len());
        self.large_tree.reserve(boxes.len());

        let size = |bounds: &Aabb<f32, D>| side(bounds) + 2.0 * reach + LEAST_SIZE;
        // The mean of the bits is nearly the geometric mean, which a few giants hardly move.
        let bits: u64 = boxes.iter().map(|bounds| u64::from(size(bounds).to_bits())).sum();
        let usual = f32::from_bits((bits / boxes.len() as u64) as u32);
        // A handful have no usual size, and testing each is as quick as the grid.
        let largest = if boxes.len() > WIDTH { LARGE * usual } else { 0.0 };
        let is_large = |bounds: &Aabb<f32, D>| size(bounds) > largest;
        let mut coverage = Coverage::default();
        for (bounds, index) in boxes.iter().zip(0..) {
            if is_large(bounds) {
                self.large.push(index);
                self.large_boxes.push(*bounds);
            } else {
                self.bounds = self.bounds.union(bounds);
                coverage.add(bounds.size().add_scalar(2.0 * reach).as_slice());
            }
        }
        self.large_tree.update(&self.large_boxes);

        // Setting a hitbox's cells costs about what asking the index about a step does.
        if rounds < boxes.len() || self.bounds.is_empty() {
            self.reach = -1.0;
            self.cells.push(0);
            return;
        }
        let cells =
            (CELLS_EACH * boxes.len()).max((8 * rounds).min(CACHED_CELLS)).next_power_of_two();
        self.cells.resize(cells / 64, 0);
        self.reach = reach;
        self.cells_a_metre = coverage.finest(4.0 / usual);
        self.strides = core::array::from_fn(|axis| (STRIDES[axis] * cells as f64) as u32 | 1);
        for bounds in boxes.iter().filter(|bounds| !is_large(bounds)) {
            let margin = reach * 1.001 + 4.0 * f32::EPSILON * magnitude(bounds);
            self.set(&bounds.grow([margin; D]));
        }
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.bounds.is_empty() && self.large.is_empty()
    }

    /// The indices of the large hitboxes.
    pub(super) fn large(&self) -> &[u32] {
        &self.large
    }

    /// Over the large hitboxes, by their places in that list.
    #[inline(always)]
    pub(super) fn large_tree(&self) -> &BoxTree<D> {
        &self.large_tree
    }

    /// Along one axis, a number whose bits count cells. They never fall as the coordinate rises, which is all that is relied on.
    #[inline(always)]
    fn count<L: Lanes<Scalar = f32>>(&self, coordinate: L) -> L {
        (coordinate * L::splat(self.cells_a_metre) + L::splat(ROUND)).max(L::splat(0.5 * ROUND))
    }

    /// Which word a cell is in.
    #[inline(always)]
    fn word(&self, cell: u32) -> usize {
        (cell / 64) as usize & (self.cells.len() - 1)
    }

    fn set(&mut self, bounds: &Aabb<f32, D>) {
        let mut first = 0_u32;
        let mut spans = [0; 3];
        for axis in 0..D {
            let [min, max] = [bounds.min[axis], bounds.max[axis]]
                .map(|coordinate| self.count(One(coordinate)).0.to_bits());
            first = first.wrapping_add(min.wrapping_mul(self.strides[axis]));
            spans[axis] = max - min;
        }
        for z in 0..spans[2] + 1 {
            for y in 0..spans[1] + 1 {
                let row = first
                    .wrapping_add(y.wrapping_mul(self.strides[1]))
                    .wrapping_add(z.wrapping_mul(self.strides[D - 1]));
                self.set_row(row, spans[0] + 1);
            }
        }
    }

    /// Sets `length` cells from `cell` on, a word at a time.
    #[inline(always)]
    fn set_row(&mut self, mut cell: u32, mut length: u32) {
        while length > 0 {
            let run = length.min(64 - cell % 64);
            let word = self.word(cell);
            self.cells[word] |= u64::MAX >> (64 - run) << (cell % 64);
            cell = cell.wrapping_add(run);
            length -= run;
        }
    }

    /// The lanes whose steps' boxes, from `min` to `max`, may touch a hitbox that is not large.
    #[inline(always)]
    pub(super) fn sift<L: Packed<WIDTH, Scalar = f32>>(
        &self,
        [min, max]: [Vector<L, D>; 2],
        sizes: &mut StepSizes<L>,
    ) -> u32 {
        let among = min.all_le(Vector::splat(&self.bounds.max))
            & Vector::splat(&self.bounds.min).all_le(max);
        if among.bits() == 0 {
            return 0;
        }
        let mut side = L::splat(0.0);
        let mut cells = [0_u32; WIDTH];
        for axis in 0..D {
            side = (max.0[axis] - min.0[axis]).max(side);
            let counts = self.count((min.0[axis] + max.0[axis]) * L::splat(0.5)).to_array();
            for lane in 0..WIDTH {
                let offset = counts[lane].to_bits().wrapping_mul(self.strides[axis]);
                cells[lane] = cells[lane].wrapping_add(offset);
            }
        }
        sizes.add(among, side);
        let mut near = L::splat(2.0 * self.reach).lt(side).bits();
        for lane in 0..WIDTH {
            let word = self.cells[self.word(cells[lane])];
            near |= (word >> (cells[lane] % 64) & 1) as u32 * (1 << lane);
        }
        near & among.bits()
    }
}

/// The longest side.
#[inline(always)]
fn side<const D: usize>(bounds: &Aabb<f32, D>) -> f32 {
    (0..D).fold(One(0.0), |side, axis| One(bounds.max[axis] - bounds.min[axis]).max(side)).0
}

/// How many cells some boxes can be expected to touch, as a polynomial in the cells to a metre; the constant first.
#[derive(Default)]
struct Coverage([f32; 4]);

impl Coverage {
    /// A box touches the product of 1 + side × cells a metre, over its `sides`.
    #[inline(always)]
    fn add(&mut self, sides: &[f32]) {
        let terms = sides.iter().fold([1.0, 0.0, 0.0, 0.0], |[a, b, c, d], side| {
            [a, b + a * side, c + b * side, d + c * side]
        });
        self.0.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
    }

    /// The most cells to a metre, up to `most`, at which each box touches [`SET_EACH`].
    fn finest(&self, mut most: f32) -> f32 {
        let [boxes, lengths, areas, volumes] = self.0;
        while boxes + most * (lengths + most * (areas + most * volumes)) > SET_EACH * boxes {
            most *= 0.9;
        }
        most
    }
}

/// The longest sides of the boxes of the steps that were among hitboxes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct StepSizes<L = f32> {
    longest: L,
    sum: L,
    count: L,
}

impl<L: Packed<WIDTH, Scalar = f32>> StepSizes<L> {
    #[inline(always)]
    pub(super) fn none() -> Self {
        Self { longest: L::splat(0.0), sum: L::splat(0.0), count: L::splat(0.0) }
    }

    #[inline(always)]
    fn add(&mut self, lanes: L::Mask, sides: L) {
        let sides = L::select(lanes, sides, L::splat(0.0));
        self.longest = sides.max(self.longest);
        self.sum = self.sum + sides;
        self.count = self.count + L::select(lanes, L::splat(1.0), L::splat(0.0));
    }

    #[inline(always)]
    pub(super) fn total(self) -> StepSizes {
        StepSizes {
            longest: self.longest.to_array().into_iter().fold(0.0, f32::max),
            sum: self.sum.to_array().into_iter().sum(),
            count: self.count.to_array().into_iter().sum(),
        }
    }
}

impl StepSizes {
    #[inline]
    pub(super) fn include(&mut self, other: Self) {
        self.longest = self.longest.max(other.longest);
        self.sum += other.sum;
        self.count += other.count;
    }

    /// Half a side that covers the next tick's steps, which may be a little longer; but not a few that are far the longest.
    #[inline]
    pub(super) fn reach(&self) -> f32 {
        0.55 * self.longest.min(3.0 * self.sum / self.count).min(MAX_COORDINATE)
    }
}

#[cfg(test)]
mod tests {
    use crate::hitbox::Hitbox;
    use crate::round::{Round, Scene};
    use crate::swarm::{Events, Swarm};
    use springald_math::{Rng, SVector};
    use springald_physics::dynamics::Pipeline;
    use springald_physics::world::{EmptyWorld, Layers};

    const ROUNDS: usize = 4000;
    const TICKS: usize = 10;
    const SHOOTER: u64 = 5000;

    /// The fraction of steps that go through the narrow phase, among a `crowd` of hitboxes and those `added`.
    fn busy_fraction<const D: usize>(crowd: u64, added: &[Hitbox<D>]) -> f32 {
        let rng = &mut Rng::new(1);
        let mut within = |reach: f32| SVector::<f32, D>::from_fn(|_, _| rng.between(-reach, reach));
        let mut hitboxes: Vec<_> =
            (0..crowd).map(|id| Hitbox::sphere(id, within(500.0), 1.0)).collect();
        hitboxes.extend(added);
        let mut swarm = Swarm::new();
        for _ in 0..ROUNDS {
            let round = Round::new(within(500.0), within(60.0)).with_shooter(SHOOTER);
            swarm.spawn(round).unwrap();
        }
        let forces = Pipeline::new();
        let scene = Scene::new(&forces, &EmptyWorld).with_hitboxes(&hitboxes);
        let mut events = Events::new();
        let mut run = |ticks| {
            (0..ticks).for_each(|_| swarm.step(&scene, 0.0, 1.0 / 60.0, &mut events).unwrap());
            events.shards[0].candidates
        };
        let warm = run(2);
        (run(TICKS) - warm) as f32 / (ROUNDS * TICKS) as f32
    }

    fn few_steps_are_busy<const D: usize>() {
        let map = |entity| Hitbox::cuboid(entity, [0.0; D], [2000.0; D]);
        let far = |count, radius| {
            let place = |id| [4000.0 + 3.0 * id as f32; D];
            (0..count).map(|id| Hitbox::sphere(2000 + id, place(id), radius)).collect()
        };
        let additions: [Vec<_>; 8] = [
            Vec::new(),
            far(1, 1.0),
            far(1000, 1.0),
            far(20, 500.0),
            vec![map(2000).into_trigger()],
            (2000..2020).map(|entity| map(entity).into_trigger()).collect(),
            vec![map(2000).with_layers(Layers::NONE)],
            vec![map(SHOOTER)],
        ];
        for (case, added) in additions.iter().enumerate() {
            let fraction = busy_fraction(1000, added);
            assert!(fraction > 0.0 && fraction < 0.06, "{fraction} in case {case}");
        }
        for crowd in [0, 1, 7, 9] {
            let fraction = busy_fraction(crowd, &[map(2000).into_trigger()]);
            assert!(fraction < 0.01, "{fraction} with {crowd} in a zone");
        }
    }

    #[test]
    fn far_and_huge_hitboxes_send_no_more_rounds_to_the_narrow_phase() {
        few_steps_are_busy::<2>();
        few_steps_are_busy::<3>();
    }
}
