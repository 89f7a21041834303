//! Groups boxes by the surface area heuristic, weighed at a few planes along each axis (Wald, *On Fast Construction of
//! SAH-based Bounding Volume Hierarchies*, 2007).

use super::{BinaryTree, WIDTH};
use crate::world::threads::Threads;
use springald_math::Aabb;
use springald_math::internal::lanes::{Kernel, Packed, Simd, dispatch};

/// Slices of each axis.
const BINS: usize = 16;

/// Below this depth forks split evenly. With at most 2²⁴ items, that keeps to `MAX_DEPTH`.
const UNEVEN_DEPTH: usize = 30;

/// Fewer items are not worth handing to another thread.
const LEAST_TO_SHARE: usize = 1024;

/// The lane of an [`Extent`] at which its second corner starts.
const SECOND: usize = WIDTH / 2;

/// A box's least corner and its negated greatest, so that the lesser of each lane is a union.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Extent([f32; WIDTH]);

impl Extent {
    const EMPTY: Self = Self([f32::MAX; WIDTH]);

    /// The last lane holds the item's number, which is exact up to 2²⁴.
    fn of_item<const D: usize>(bounds: &Aabb<f32, D>, item: usize) -> Self {
        let mut lanes = [0.0; WIDTH];
        for axis in 0..D {
            (lanes[axis], lanes[SECOND + axis]) = (bounds.min[axis], -bounds.max[axis]);
        }
        lanes[WIDTH - 1] = item as f32;
        Self(lanes)
    }

    fn item(&self) -> u32 {
        self.0[WIDTH - 1] as u32
    }

    /// Twice the centre. The axes are padded to fill a register.
    #[inline(always)]
    fn place(&self) -> [f32; SECOND] {
        core::array::from_fn(|axis| self.0[axis] - self.0[SECOND + axis])
    }

    #[inline(always)]
    fn add<L: Packed<WIDTH, Scalar = f32>>(&mut self, other: &Self) {
        self.0 = L::load(&self.0).min(L::load(&other.0)).to_array();
    }

    /// As [`super::exposure`].
    #[inline(always)]
    fn exposure<const D: usize>(&self) -> f32 {
        let [x, y, z, _]: [f32; SECOND] =
            core::array::from_fn(|axis| self.0[axis] + self.0[SECOND + axis]);
        if D == 2 { -(x + y) } else { x * y + (x + y) * z }
    }
}

impl BinaryTree {
    /// Groups boxes that lie close together, down to leaves of up to `leaf_size`. The threads make no difference to it.
    pub(crate) fn by_bounds<const D: usize>(
        boxes: &[Aabb<f32, D>],
        leaf_size: usize,
        threads: Threads,
    ) -> Self {
        let mut items: Vec<_> =
            boxes.iter().enumerate().map(|(item, bounds)| Extent::of_item(bounds, item)).collect();
        let mut splits = vec![0; boxes.len().saturating_sub(1)];
        Splitter::<D> { leaf_size, threads }.grow(&mut items, &mut splits, 0);
        Self { order: items.iter().map(Extent::item).collect(), splits }
    }
}

#[derive(Clone, Copy)]
struct Splitter<const D: usize> {
    leaf_size: usize,
    threads: Threads,
}

impl<const D: usize> Splitter<D> {
    /// Puts `items` in order, and fills in their forks.
    fn grow(self, items: &mut [Extent], splits: &mut [u32], depth: usize) {
        if items.len() <= self.leaf_size {
            return;
        }
        let threads = if items.len() < LEAST_TO_SHARE { Threads::One } else { self.threads };
        let count = match items.len() {
            2 => 1,
            _ => dispatch(Split::<D> {
                items,
                leaf_size: self.leaf_size,
                is_even: depth >= UNEVEN_DEPTH,
            }),
        };
        splits[0] = count as u32;
        let (left, right) = items.split_at_mut(count);
        let (left_splits, right_splits) = splits[1..].split_at_mut(count - 1);
        threads.join(
            || self.grow(left, left_splits, depth + 1),
            || self.grow(right, right_splits, depth + 1),
        );
    }
}

/// Divides items in two, and gives how many come first.
struct Split<'a, const D: usize> {
    items: &'a mut [Extent],
    leaf_size: usize,
    is_even: bool,
}

impl<const D: usize> Kernel for Split<'_, D> {
    type Output = usize;

    #[inline(always)]
    fn run<S: Simd>(self) -> usize {
        let slices = Slices::over(self.items);
        let plane = if self.is_even { None } else { self.best_plane::<S::F32x8>(&slices) };
        let Some((axis, bin)) = plane else { return halve(self.items, slices.longest::<D>()) };
        // Every item is swapped, since a branch on its side could not be predicted.
        let mut count = 0;
        for index in 0..self.items.len() {
            let goes_first = slices
                .bin(self.items[index].0[axis] - self.items[index].0[SECOND + axis], axis)
                < bin;
            self.items.swap(index, count);
            count += usize::from(goes_first);
        }
        count
    }
}

impl<const D: usize> Split<'_, D> {
    /// The axis, and the first bin of the second side. `None` if no plane parts the centres.
    #[inline(always)]
    fn best_plane<L: Packed<WIDTH, Scalar = f32>>(
        &self,
        slices: &Slices,
    ) -> Option<(usize, usize)> {
        let mut extents = [[Extent::EMPTY; BINS]; D];
        let mut counts = [[0_u32; BINS]; D];
        for item in &*self.items {
            let place = item.place();
            let bins: [usize; SECOND] = core::array::from_fn(|axis| slices.bin(place[axis], axis));
            for axis in 0..D {
                extents[axis][bins[axis]].add::<L>(item);
                counts[axis][bins[axis]] += 1;
            }
        }

        // A leaf costs the same however full it is.
        let shift = self.leaf_size.ilog2();
        let cost = |extent: &Extent, count: u32| {
            extent.exposure::<D>() * (((count + (1 << shift) - 1) >> shift) as f32)
        };
        let total = self.items.len() as u32;
        let mut best = u64::MAX;
        for axis in 0..D {
            let mut second_costs = [0.0; BINS];
            let mut side = Extent::EMPTY;
            let mut count = 0;
            for bin in (1..BINS).rev() {
                side.add::<L>(&extents[axis][bin]);
                count += counts[axis][bin];
                second_costs[bin] = cost(&side, count);
            }
            side = Extent::EMPTY;
            count = 0;
            for bin in 1..BINS {
                side.add::<L>(&extents[axis][bin - 1]);
                count += counts[axis][bin - 1];
                // A cost's bits sort as it does. Of equal costs, the most even split wins.
                let cost = (cost(&side, count) + second_costs[bin]).abs().to_bits();
                let choice = (2 * count).abs_diff(total) << 7 | (axis * BINS + bin) as u32;
                let key = u64::from(cost) << 32 | u64::from(choice);
                best = best.min(if count == 0 || count == total { u64::MAX } else { key });
            }
        }
        let choice = best as usize % (1 << 7);
        (best != u64::MAX).then_some((choice / BINS, choice % BINS))
    }
}

/// Equal slices of the box round some items' [places](Extent::place).
struct Slices {
    least: [f32; SECOND],
    sizes: [f32; SECOND],
    rates: [f32; SECOND],
}

impl Slices {
    #[inline(always)]
    fn over(items: &[Extent]) -> Self {
        let mut least = [f32::MAX; SECOND];
        let mut most = [f32::MIN; SECOND];
        for item in items {
            let place = item.place();
            for axis in 0..SECOND {
                least[axis] = if least[axis] < place[axis] { least[axis] } else { place[axis] };
                most[axis] = if most[axis] > place[axis] { most[axis] } else { place[axis] };
            }
        }
        let sizes: [f32; SECOND] = core::array::from_fn(|axis| most[axis] - least[axis]);
        // Just short of the last bin's end, and finite for no size at all.
        Self { least, sizes, rates: sizes.map(|size| (BINS as f32 - 0.01) / (size + 1e-30)) }
    }

    #[inline(always)]
    fn bin(&self, place: f32, axis: usize) -> usize {
        // Between 2¹⁵ and 2¹⁶, the whole part of a sum starts at bit 8.
        ((place - self.least[axis]) * self.rates[axis] + 32_768.0).to_bits() as usize >> 8
            & (BINS - 1)
    }

    fn longest<const D: usize>(&self) -> usize {
        (0..D).max_by(|&a, &b| self.sizes[a].total_cmp(&self.sizes[b])).unwrap_or(0)
    }
}

/// Puts the half of `items` that is least along `axis` first.
#[cold]
fn halve(items: &mut [Extent], axis: usize) -> usize {
    items.sort_by(|a, b| a.place()[axis].total_cmp(&b.place()[axis]));
    items.len() / 2
}
