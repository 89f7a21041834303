//! A hashed grid of points, sorted by counting, for finding neighbours in linear time.

use super::refill;
use springald_math::Vector3;

/// More than the cells that a search spans along x, so that no two of those share a bucket.
const MIN_BUCKETS: usize = 16;

#[derive(Clone, Copy, Default)]
struct Entry {
    cell: [i32; 3],
    id: u32,
}

#[derive(Default)]
pub(crate) struct Grid {
    /// Where each bucket's entries start. Cells that are neighbours along x have neighbouring buckets.
    starts: Vec<u32>,
    entries: Vec<Entry>,
    unsorted: Vec<Entry>,
    mask: u32,
    cells_a_metre: f64,
}

impl Grid {
    #[inline]
    fn cell(&self, point: Vector3<f64>) -> [i32; 3] {
        // Truncation would make the cells round zero twice as wide, and `floor` is a call on some targets.
        const BIAS: f64 = (1_u64 << 40) as f64;
        point.data.0[0].map(|coordinate| (coordinate * self.cells_a_metre + BIAS) as i64 as i32)
    }

    #[inline]
    fn bucket(&self, [x, y, z]: [i32; 3]) -> usize {
        let row = (y as u32).wrapping_mul(0x9e37_79b1) ^ (z as u32).wrapping_mul(0x85eb_ca77);
        ((row ^ row >> 15).wrapping_add(x as u32) & self.mask) as usize
    }

    /// Empties it, with room for `points`.
    pub(crate) fn reserve(&mut self, points: usize) {
        self.unsorted.clear();
        self.unsorted.reserve(points);
        self.entries.clear();
        self.entries.reserve(points);
        self.starts.clear();
        self.starts.reserve(buckets_for(points) + 1);
    }

    /// Files `points`, each under its id, in cells of side `size`.
    pub(crate) fn build(&mut self, size: f32, points: impl Iterator<Item = (usize, Vector3<f64>)>) {
        self.cells_a_metre = 1.0 / f64::from(size);
        self.unsorted.clear();
        for (id, point) in points {
            self.unsorted.push(Entry { cell: self.cell(point), id: id as u32 });
        }
        self.sort();
        debug_assert!(self.is_valid());
    }

    fn sort(&mut self) {
        let buckets = buckets_for(self.unsorted.len());
        self.mask = buckets as u32 - 1;
        refill(&mut self.starts, buckets + 1, 0);
        for entry in &self.unsorted {
            let bucket = self.bucket(entry.cell);
            self.starts[bucket] += 1;
        }
        for bucket in 0..buckets {
            self.starts[bucket + 1] += self.starts[bucket];
        }
        refill(&mut self.entries, self.unsorted.len(), Entry::default());
        for &entry in self.unsorted.iter().rev() {
            let bucket = self.bucket(entry.cell);
            self.starts[bucket] -= 1;
            self.entries[self.starts[bucket] as usize] = entry;
        }
    }

    /// Whether the buckets divide up the entries, and each entry is in its cell's.
    fn is_valid(&self) -> bool {
        let is_in_bucket = |(place, entry): (usize, &Entry)| {
            let bucket = self.bucket(entry.cell);
            (self.starts[bucket]..self.starts[bucket + 1]).contains(&(place as u32))
        };
        self.starts.is_sorted()
            && self.starts.last() == Some(&(self.entries.len() as u32))
            && self.entries.iter().enumerate().all(is_in_bucket)
    }

    /// Visits the ids in the cells that come within `reach` of `point` on each axis, until `visit` returns false.
    /// Their order does not depend on what else is in the grid.
    #[inline]
    pub(crate) fn visit_near(
        &self,
        point: Vector3<f64>,
        reach: f32,
        mut visit: impl FnMut(usize) -> bool,
    ) {
        let [left, bottom, back] = self.cell(point.add_scalar(-f64::from(reach)));
        let [right, top, front] = self.cell(point.add_scalar(reach.into()));
        // A point that is not finite, or has been flung beyond all precision, spans any number of cells.
        let count =
            |from: i32, to: i32| (to.wrapping_sub(from) as u32).min(MIN_BUCKETS as u32 - 1) + 1;
        let width = count(left, right);
        let buckets = self.mask as usize + 1;
        for y in (0..count(bottom, top)).map(|step| bottom.wrapping_add_unsigned(step)) {
            for z in (0..count(back, front)).map(|step| back.wrapping_add_unsigned(step)) {
                let first = self.bucket([left, y, z]);
                let end = first + width as usize;
                let wrapped = end.saturating_sub(buckets);
                for span in [first..end - wrapped, 0..wrapped] {
                    let entries = self.starts[span.start] as usize..self.starts[span.end] as usize;
                    for entry in &self.entries[entries] {
                        let is_near = (entry.cell[0].wrapping_sub(left) as u32) < width;
                        if is_near && entry.cell[1..] == [y, z] && !visit(entry.id as usize) {
                            return;
                        }
                    }
                }
            }
        }
    }
}

fn buckets_for(points: usize) -> usize {
    (2 * points).next_power_of_two().max(MIN_BUCKETS)
}
