//! A query as one shape sees it: in that shape's own coordinates.

use super::query::Query;
use super::{OUT_OF_REACH, Part, Visitor};
use crate::world::Surface;
use crate::world::contact::convex::{Exact, Frame, Mover};

/// Boxes were worked out in `f32`, so they are widened by this fraction of their coordinates.
const ROUNDING: f64 = 16.0 * f32::EPSILON as f64;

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
        let frame = Frame::at(Exact::zeros());
        let mover = Mover::new(&query.cast);
        Self { query, mover, per_metre: per_metre(&mover), frame, surface, part: None }
    }
}

impl<const D: usize> Visitor<D> for Scope<'_, '_, D> {
    fn within(&self, pose: &Frame<D>, part: Option<u32>) -> Self {
        let mover = pose.localize(&self.mover);
        Self {
            mover,
            per_metre: per_metre(&mover),
            frame: Frame { axes: pose.axes.map(|axis| self.frame.turn(&axis)), ..self.frame },
            part: self.part.or(part),
            ..*self
        }
    }

    fn meet(&self, piece: &dyn Part<D>, part: u32) {
        self.query
            .meet(piece, &self.mover, &self.frame, || (self.surface)(self.part.unwrap_or(part)));
    }

    /// When the mover enters the box, or how far it is from one at rest.
    fn cost(&self, a: Exact<D>, b: Exact<D>) -> f32 {
        let Mover { start, end, half_axis, .. } = self.mover;
        let radius = self.query.radius.get();
        let margin = ROUNDING * a.amax().max(b.amax());
        let mut first = 0.0_f64;
        let mut last = self.query.fraction.get();
        let mut apart = 0.0;
        for axis in 0..D {
            let pace = self.per_metre[axis];
            let reach = half_axis[axis].abs() + margin;
            let low = a[axis].min(b[axis]) - reach - start[axis];
            let high = a[axis].max(b[axis]) + reach - start[axis];
            if pace == 0.0 {
                let outside = low.max(-high).max(0.0);
                apart += outside * outside;
            } else {
                let enter = (low - radius) * pace;
                let leave = (high + radius) * pace;
                (first, last) = (first.max(enter.min(leave)), last.min(enter.max(leave)));
            }
        }
        if first > last || apart > radius * radius {
            return OUT_OF_REACH;
        }
        (if start == end { apart } else { first }) as f32
    }
}

fn per_metre<const D: usize>(mover: &Mover<D>) -> Exact<D> {
    (mover.end - mover.start).map(|motion| if motion.is_normal() { 1.0 / motion } else { 0.0 })
}
