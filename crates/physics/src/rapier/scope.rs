//! A query as one shape sees it: in that shape's own coordinates.

use super::Exact;
use super::query::Query;
use crate::world::Surface;
use crate::world::internal::{Mover, Piece};

/// Boxes were worked out in `f32`, so they are widened by this share of their coordinates.
const ROUNDING: f64 = 16.0 * f32::EPSILON as f64;

/// The cost of a box that cannot hold the answer; parry's traversal skips it.
pub(super) const OUT_OF_REACH: f32 = f32::MAX;

/// Where a shape's axes and origin lie.
#[derive(Clone, Copy)]
pub(super) struct Frame<const D: usize> {
    pub(super) axes: [Exact<D>; D],
    pub(super) origin: Exact<D>,
}

impl<const D: usize> Frame<D> {
    pub(super) fn turn(&self, local: &Exact<D>) -> Exact<D> {
        (1..D).fold(self.axes[0] * local[0], |sum, axis| sum + self.axes[axis] * local[axis])
    }

    fn turn_back(&self, outer: &Exact<D>) -> Exact<D> {
        Exact::from_fn(|axis, _| self.axes[axis].dot(outer))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Scope<'a, 'q, const D: usize> {
    query: &'a Query<'q, D>,
    mover: Mover<D>,
    /// The fraction of the motion that a metre takes along each axis; 0 where there is none.
    per_metre: Exact<D>,
    /// Turns this scope's directions into the world's.
    frame: Frame<D>,
    surface: &'a dyn Fn(u32) -> Surface,
    /// Set inside a compound, whose children are one part each.
    part: Option<u32>,
}

impl<'a, 'q, const D: usize> Scope<'a, 'q, D> {
    /// The scope of the whole world. `surface` names a part of the collider in hand.
    pub(super) fn new(query: &'a Query<'q, D>, surface: &'a dyn Fn(u32) -> Surface) -> Self {
        let axes = std::array::from_fn(super::unit);
        let frame = Frame { axes, origin: Exact::zeros() };
        let mover = Mover::new(&query.cast);
        Self { query, mover, per_metre: per_metre(&mover), frame, surface, part: None }
    }

    /// The scope of a shape that lies at `pose` in this one.
    pub(super) fn within(&self, pose: &Frame<D>, part: Option<u32>) -> Self {
        let place = |point: Exact<D>| pose.turn_back(&(point - pose.origin));
        let Mover { start, end, radius, half_axis } = self.mover;
        let mover = Mover {
            start: place(start),
            end: place(end),
            radius,
            half_axis: pose.turn_back(&half_axis),
        };
        Self {
            mover,
            per_metre: per_metre(&mover),
            frame: Frame { axes: pose.axes.map(|axis| self.frame.turn(&axis)), ..self.frame },
            part: self.part.or(part),
            ..*self
        }
    }

    pub(super) fn meet(&self, piece: &dyn Piece<D>, part: u32) {
        self.query
            .meet(piece, &self.mover, &self.frame, || (self.surface)(self.part.unwrap_or(part)));
    }

    /// How late the box between two corners should be searched: when the mover enters it, or how far
    /// it is from one at rest.
    pub(super) fn cost(&self, a: Exact<D>, b: Exact<D>) -> f32 {
        let Mover { start, end, half_axis, .. } = self.mover;
        let (radius, margin) = (self.query.radius.get(), ROUNDING * a.amax().max(b.amax()));
        let (mut first, mut last, mut apart) = (0.0_f64, self.query.fraction.get(), 0.0);
        for axis in 0..D {
            let (pace, reach) = (self.per_metre[axis], half_axis[axis].abs() + margin);
            let low = a[axis].min(b[axis]) - reach - start[axis];
            let high = a[axis].max(b[axis]) + reach - start[axis];
            if pace == 0.0 {
                let outside = low.max(-high).max(0.0);
                apart += outside * outside;
            } else {
                let (enter, leave) = ((low - radius) * pace, (high + radius) * pace);
                (first, last) = (first.max(enter.min(leave)), last.min(enter.max(leave)));
            }
        }
        if first > last || apart > radius * radius {
            return OUT_OF_REACH;
        }
        (if start == end { apart } else { first }) as f32
    }

    /// Searches the cells from `low` up to `high` by halves, the nearer first. `corners` bounds a
    /// block of cells, or gives `None` if it is empty.
    pub(super) fn search_grid<const N: usize>(
        &self,
        [low, high]: [[i32; N]; 2],
        corners: &impl Fn([[i32; N]; 2]) -> Option<[Exact<D>; 2]>,
        visit: &impl Fn([i32; N]),
    ) {
        let length = |axis: usize| i64::from(high[axis]) - i64::from(low[axis]);
        let longest = (0..N).max_by_key(|&axis| length(axis)).unwrap_or(0);
        if length(longest) <= 1 {
            if (0..N).all(|axis| length(axis) == 1) {
                visit(low);
            }
            return;
        }
        let mut halves = [[low, high]; 2];
        let middle = low[longest].midpoint(high[longest]);
        (halves[0][1][longest], halves[1][0][longest]) = (middle, middle);
        let cost =
            |bounds: Option<[Exact<D>; 2]>| bounds.map_or(OUT_OF_REACH, |[a, b]| self.cost(a, b));
        let bounds = halves.map(corners);
        let nearer = usize::from(cost(bounds[1]) < cost(bounds[0]));
        for half in [nearer, 1 - nearer] {
            if cost(bounds[half]) < OUT_OF_REACH {
                self.search_grid(halves[half], corners, visit);
            }
        }
    }
}

fn per_metre<const D: usize>(mover: &Mover<D>) -> Exact<D> {
    (mover.end - mover.start).map(|motion| if motion.is_normal() { 1.0 / motion } else { 0.0 })
}
