//! A hashed grid of points, sorted by counting, for finding neighbours in linear time.

use super::refill;
use springald_math::Vector3;

#[derive(Clone, Copy, Default)]
struct Entry {
    cell: [i32; 3],
    index: u32,
}

#[derive(Default)]
pub(crate) struct Grid {
    /// Where each bucket's entries start. Cells that are neighbours along x have neighbouring buckets.
    starts: Vec<u32>,
    entries: Vec<Entry>,
    cells: Vec<[i32; 3]>,
    mask: u32,
    cells_a_metre: f64,
}

impl Grid {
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
        self.cells.clear();
        self.cells.reserve(points);
        self.entries.clear();
        self.entries.reserve(points);
        self.starts.clear();
        self.starts.reserve(4 * points + 5);
    }

    pub(crate) fn build(&mut self, size: f32, points: impl Iterator<Item = Vector3<f64>>) {
        self.cells_a_metre = 1.0 / f64::from(size);
        self.cells.clear();
        for point in points {
            self.cells.push(self.cell(point));
        }
        let buckets = (2 * self.cells.len()).next_power_of_two().max(4);
        self.mask = buckets as u32 - 1;
        refill(&mut self.starts, buckets + 1, 0);
        for &cell in &self.cells {
            let bucket = self.bucket(cell);
            self.starts[bucket] += 1;
        }
        for bucket in 0..buckets {
            self.starts[bucket + 1] += self.starts[bucket];
        }
        refill(&mut self.entries, self.cells.len(), Entry::default());
        for (index, &cell) in self.cells.iter().enumerate().rev() {
            let bucket = self.bucket(cell);
            self.starts[bucket] -= 1;
            self.entries[self.starts[bucket] as usize] = Entry { cell, index: index as u32 };
        }
    }

    /// Visits the points in `point`'s cell and the 26 round it, until `visit` returns false.
    #[inline]
    pub(crate) fn neighbours(&self, point: Vector3<f64>, mut visit: impl FnMut(usize) -> bool) {
        let [x, y, z] = self.cell(point);
        let left = x.wrapping_sub(1);
        for row in 0..9 {
            let y = y.wrapping_add(row / 3 - 1);
            let z = z.wrapping_add(row % 3 - 1);
            let first = self.bucket([left, y, z]);
            let buckets = self.mask as usize + 1;
            let wrapped = (first + 3).saturating_sub(buckets);
            for span in [first..first + 3 - wrapped, 0..wrapped] {
                let entries = self.starts[span.start] as usize..self.starts[span.end] as usize;
                for entry in &self.entries[entries] {
                    let is_near = (entry.cell[0].wrapping_sub(left) as u32) < 3;
                    if is_near && entry.cell[1..] == [y, z] && !visit(entry.index as usize) {
                        return;
                    }
                }
            }
        }
    }
}
