//! A sphere or capsule whose centre or axis is inside solid tiles, and its way out.

use super::outline::beside;
use super::{Map, Place};
use crate::world::contact::convex::{Exact, Face, Gap, Mover, fraction_along};
use crate::world::tree::{Boxes, Search, WIDTH};
use springald_math::Aabb;
use springald_math::internal::convert;
use springald_math::internal::lanes::{Baseline, Lanes, Simd};

/// The nearest open face is looked for within this many tiles: first the few that usually hold it.
const REACHES: [f64; 3] = [1.0, 4.0, 16.0];

/// The fraction of a cell by which an axis is lifted off a face, to ask whether it is free there.
const NUDGE: f64 = 1e-6;

/// A shift that puts the axis on the outline.
#[derive(Clone, Copy)]
struct Way {
    gap: Gap<2>,
    /// Whether the rest of the axis is still in something then.
    is_blocked: bool,
}

impl Way {
    fn rank(&self) -> (bool, f64) {
        (self.is_blocked, -self.gap.distance)
    }
}

impl Map {
    /// A solid tile that holds a point of this axis: the centre, if any does.
    #[inline]
    pub(super) fn holder(&self, center: Exact<2>, half_axis: Exact<2>) -> Option<Place> {
        let along = self.first_solid([center - half_axis, center + half_axis])?;
        self.first_solid([center; 2]).or(Some(along))
    }

    /// The first solid tile that a segment touches, by column and then row.
    fn first_solid(&self, ends: [Exact<2>; 2]) -> Option<Place> {
        let [mut left, mut right] = ends.map(|end| self.grid.cells(end));
        if right.x < left.x {
            core::mem::swap(&mut left, &mut right);
        }
        let cut = |end: Exact<2>, column: f64| {
            let x = end.x.clamp(column, column + 1.0);
            let rise = if x == end.x { 0.0 } else { (x - end.x) / (right.x - left.x) };
            (x - column, end.y + (right.y - left.y) * rise)
        };
        self.range(0, left.x, right.x).find_map(|column| {
            let ends = [cut(left, column as f64), cut(right, column as f64)];
            let rows = self.range(1, ends[0].1.min(ends[1].1), ends[0].1.max(ends[1].1));
            rows.map(|row| [column, row]).find(|&place| {
                let Some([near, far]) = self.grid.spans(self.get(place)) else { return false };
                let edge =
                    |end: usize, x: f64| place[1] as f64 + near[end] + (far[end] - near[end]) * x;
                ends.iter().any(|&(x, y)| y >= edge(0, x))
                    && ends.iter().any(|&(x, y)| y <= edge(1, x))
            })
        })
    }

    /// The shortest shift that takes `mover`'s axis out through an open face. Where none is near, it is straight up
    /// from the tile that is its `holder`.
    #[cold]
    pub(super) fn way_out(&self, mover: &Mover<2>, holder: Place) -> Gap<2> {
        let cell: Exact<2> = convert(self.grid.cell);
        let axis = mover.half_axis.abs().inf(&(cell * REACHES[2]));
        let mut best = None::<Way>;
        for reach in REACHES {
            let near = Aabb::around(convert(mover.start), convert(axis + cell * reach));
            let Some(window) = self.window(&near) else { continue };
            self.blocks.walk(&mut Everything, &window, |_, place| {
                let tile = self.get(place);
                if !tile.is_one_way() {
                    self.faces(place, tile)
                        .iter()
                        .for_each(|face| self.try_face(mover, face, &mut best));
                }
            });
            if best.is_some_and(|best| best.rank() <= (false, reach * cell.min())) {
                break;
            }
        }
        best.map_or_else(|| self.way_up(mover, holder), |best| best.gap)
    }

    /// Improves `best` with the shifts that put an end of the axis on `face`, or its shaft on that face's first corner.
    fn try_face(&self, mover: &Mover<2>, face: &Face, best: &mut Option<Way>) {
        let Mover { start: center, half_axis, .. } = *mover;
        let mut offer = |shift: Exact<2>, offset: Exact<2>, must_free: bool| {
            let length = shift.norm();
            if best.is_some_and(|best| best.rank() <= (false, length)) {
                return;
            }
            let nudge = NUDGE * f64::from(self.grid.cell.min());
            let normal = if length > NUDGE * nudge { shift / length } else { face.normal() };
            let freed = center + shift + normal * nudge;
            let is_blocked = mover.is_capsule() && self.holder(freed, half_axis).is_some();
            let way = Way { gap: Gap { distance: -length, normal, offset }, is_blocked };
            if !(is_blocked && must_free) && best.is_none_or(|best| way.rank() < best.rank()) {
                *best = Some(way);
            }
        };
        let [corner, end] = face.ends;
        let deepest = half_axis * -1_f64.copysign(face.normal().dot(&half_axis));
        let apart = center + deepest - corner;
        let shift = (end - corner) * fraction_along(apart, end - corner) - apart;
        let is_in_front = mover.is_capsule() && shift.dot(&face.normal()) < 0.0;
        offer(shift, deepest, is_in_front);
        if mover.is_capsule() {
            let along = fraction_along(corner - center + half_axis, half_axis * 2.0);
            let offset = half_axis * (2.0 * along - 1.0);
            offer(corner - center - offset, offset, true);
        }
    }

    fn way_up(&self, mover: &Mover<2>, mut place: Place) -> Gap<2> {
        let normal = Exact::<2>::y() * self.grid.up();
        let top = loop {
            let faces = self.faces(place, self.get(place));
            match faces.into_iter().find(|face| face.normal().dot(&normal) > 0.0) {
                Some(top) => break top,
                None => place = beside(place, [0, normal.y as isize]),
            }
        };
        let offset = mover.half_axis * -1_f64.copysign(normal.dot(&mover.half_axis));
        let [start, end] = top.ends.map(|end| end - mover.start - offset);
        let rise = start.y + (end.y - start.y) * (start.x / (start.x - end.x)).clamp(0.0, 1.0);
        // Adding zero turns −0 into +0, of which `max` might give either.
        Gap { distance: -(rise * normal.y + 0.0).max(0.0), normal, offset }
    }
}

/// A search that enters every box.
struct Everything;

type Eight = <Baseline as Simd>::F32x8;

impl Search<Eight, 2> for Everything {
    type Sieve = ();

    fn sieve(&self) {}

    fn enter(&mut self, (): &(), _: &Boxes<2>) -> (Eight, u32) {
        (Eight::splat(0.0), (1 << WIDTH) - 1)
    }

    fn limit(&self) -> f32 {
        0.0
    }
}
