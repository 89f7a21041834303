//! The faces of a map that lie open, and one tile's answers to a query.

use super::grid::Spans;
use super::{Map, Place, Tile, TileGrid};
use crate::world::Material;
use crate::world::contact::convex::{Exact, Face, Gap, Joint, Mover, Piece, Touch, from_overlap};
use crate::world::search::TileQuery;
use arrayvec::ArrayVec;
use springald_math::Aabb;

/// The steps to a tile's neighbours: along −X, +X, −Y and +Y.
pub(super) const NEIGHBOURS: [[isize; 2]; 4] = [[-1, 0], [1, 0], [0, -1], [0, 1]];

type Faces = ArrayVec<Face, 4>;

/// The place so many steps away. One before the first column or row is far beyond the last.
#[inline(always)]
pub(super) fn beside(place: Place, step: [isize; 2]) -> Place {
    [place[0].wrapping_add_signed(step[0]), place[1].wrapping_add_signed(step[1])]
}

/// Whether it lies along all of the cell's edge of least Y (`end` 0), or of greatest.
fn lines(spans: Spans, end: usize) -> bool {
    spans[0][end] == end as f64 && spans[1][end] == end as f64
}

/// What `other` leaves uncovered of `span`. Each starts at 0 or ends at 1, so that is one piece.
fn uncovered([low, high]: [f64; 2], other: Option<[f64; 2]>) -> [f64; 2] {
    match other {
        None => [low, high],
        Some([0.0, end]) => [low.max(end), high],
        Some([start, _]) => [low, high.min(start)],
    }
}

impl TileGrid {
    /// The sides of `tile`, which is at `place`, that its neighbours do not cover. `tile_at` gives those.
    #[inline]
    pub(super) fn faces(&self, place: Place, tile: Tile, tile_at: impl Fn(Place) -> Tile) -> Faces {
        let neighbour = |which: usize| self.spans(tile_at(beside(place, NEIGHBOURS[which])));
        let is_covered = |end: usize| neighbour(2 + end).is_some_and(|other| lines(other, 1 - end));
        let corner = |side: usize, y: f64| {
            self.point([(place[0] + side) as i32 as f64, place[1] as i32 as f64 + y])
        };
        let mut faces = Faces::new();
        let mut add = |mut ends: [Exact<2>; 2], is_reversed: bool| {
            ends.swap(0, is_reversed.into());
            if ends[0] != ends[1] {
                faces.push(Face { ends });
            }
        };
        if let Some(spans) = self.spans(tile) {
            for end in [1, 0] {
                if !(lines(spans, end) && is_covered(end)) {
                    add([corner(0, spans[0][end]), corner(1, spans[1][end])], end == 1);
                }
            }
            for side in [0, 1] {
                let [low, high] = uncovered(spans[side], neighbour(side).map(|it| it[1 - side]));
                if low < high {
                    add([corner(side, low), corner(side, high)], side == 0);
                }
            }
        } else if tile.is_one_way() {
            let top = usize::from(!self.is_y_down);
            if !is_covered(top) {
                add([corner(0, top as f64), corner(1, top as f64)], top == 1);
            }
        }
        faces
    }

    /// Whether any query can meet `tile` from outside it: it has an open face, or borders on another material.
    #[inline]
    pub(super) fn is_exposed(
        &self,
        place: Place,
        tile: Tile,
        tile_at: impl Fn(Place) -> Tile,
    ) -> bool {
        let alike = |place| Some(tile_at(place)).filter(|it| it.material() == tile.material());
        !self.faces(place, tile, |place| alike(place).unwrap_or(Tile::EMPTY)).is_empty()
    }
}

impl Map {
    pub(super) fn faces(&self, place: Place, tile: Tile) -> Faces {
        self.grid.faces(place, tile, |other| self.get(other))
    }
}

/// One tile, as a query meets it.
pub(super) struct Cell<'a> {
    pub(super) map: &'a Map,
    pub(super) query: &'a TileQuery,
    pub(super) place: Place,
    pub(super) tile: Tile,
    /// The object's.
    pub(super) material: Material,
    /// Whether the mover's centre or axis starts in it. Then it speaks for all the solid round it.
    pub(super) holds_mover: bool,
}

impl Cell<'_> {
    fn faces(&self) -> Faces {
        self.map.faces(self.place, self.tile)
    }

    /// The faces that meet at one of its corners. A one-way tile hides no corner of a solid one.
    fn joint(&self, corner: Exact<2>) -> Joint {
        let cells = self.map.grid.cells(corner);
        let across = if cells.x - self.place[0] as f64 > 0.5 { 1 } else { -1 };
        let along = if cells.y - self.place[1] as f64 > 0.5 { 1 } else { -1 };
        let mut joint = Joint::new();
        for step in [[0, 0], [across, 0], [0, along], [across, along]] {
            let place = beside(self.place, step);
            let tile = self.map.get(place);
            if self.tile.is_one_way() || !tile.is_one_way() {
                let faces = self.map.faces(place, tile);
                joint.extend(faces.into_iter().filter(|face| face.ends.contains(&corner)));
            }
        }
        joint
    }

    /// How far the lowest point of `mover`'s centre or axis starts above a one-way `edge`.
    fn height_above(&self, edge: &Face, mover: &Mover<2>) -> f64 {
        self.map.grid.up() * (mover.start.y - edge.ends[0].y) - mover.half_axis.y.abs()
    }

    /// `mover`, if it comes down on a one-way `edge`. One that rounding has sunk is put back on it.
    fn landing(&self, edge: &Face, mut mover: Mover<2>, leeway: f64) -> Option<Mover<2>> {
        let up = self.map.grid.up();
        let fall = mover.motion().y;
        let sunk = mover.radius - self.height_above(edge, &mover);
        if sunk > 0.0 {
            mover.start.y = edge.ends[0].y + up * (mover.radius + mover.half_axis.y.abs());
            mover.end.y = mover.start.y + fall;
        }
        (up * fall < 0.0 && sunk <= leeway).then_some(mover)
    }

    fn crossing(&self, start: Exact<2>, end: Exact<2>, from_behind: bool) -> Option<Touch<2>> {
        let material = |tile: Tile| tile.material().unwrap_or(self.material);
        let faces = self.map.grid.faces(self.place, self.tile, |place| {
            let other = self.map.get(place);
            let is_apart = self.query.sees_borders && material(other) != material(self.tile);
            if is_apart { Tile::EMPTY } else { other }
        });
        let crossings = faces.iter().filter_map(|face| face.wall().ray(start, end));
        first(crossings.filter(|touch| touch.from_behind == from_behind))
    }
}

/// The earliest, and then the deepest.
fn first(touches: impl Iterator<Item = Touch<2>>) -> Option<Touch<2>> {
    touches.min_by(|a, b| a.fraction.total_cmp(&b.fraction).then(b.depth.total_cmp(&a.depth)))
}

impl Piece<2> for Cell<'_> {
    fn ray(&self, start: Exact<2>, end: Exact<2>) -> Option<Touch<2>> {
        if !self.tile.is_one_way() {
            return self.crossing(start, end, false);
        }
        let edge = self.faces().pop()?;
        let ray = self.landing(&edge, Mover::sphere(start, end, 0.0), self.query.leeway?)?;
        edge.wall().ray(ray.start, ray.end)
    }

    fn exit(&self, start: Exact<2>, end: Exact<2>) -> Option<Touch<2>> {
        if self.tile.is_one_way() { None } else { self.crossing(start, end, true) }
    }

    fn sweep(&self, mover: &Mover<2>) -> Option<Touch<2>> {
        let joint = |corner| self.joint(corner);
        if self.tile.is_one_way() {
            let edge = self.faces().pop()?;
            let Some(leeway) = self.query.leeway else { return edge.wall().sweep(mover) };
            // What grazed it would end too low to meet it again, so a thinner mover is never let past.
            return edge.sweep(&self.landing(&edge, self.query.body?, leeway)?, joint);
        }
        let way_out = self.holds_mover.then(|| self.map.way_out(mover, self.place));
        way_out
            .and_then(|gap| from_overlap(mover, gap))
            .or_else(|| first(self.faces().iter().filter_map(|face| face.sweep(mover, joint))))
    }

    fn gap(&self, mover: &Mover<2>) -> Gap<2> {
        if self.holds_mover {
            return self.map.way_out(mover, self.place);
        }
        let is_seen = |face: &Face| !self.tile.is_one_way() || self.height_above(face, mover) > 0.0;
        let faces = self.faces().into_iter().filter(is_seen);
        let gaps = faces.filter_map(|face| face.gap(mover, |corner| self.joint(corner)));
        let nowhere =
            Gap { distance: f64::INFINITY, normal: Exact::<2>::y(), offset: Exact::zeros() };
        gaps.min_by(|a, b| a.distance.total_cmp(&b.distance)).unwrap_or(nowhere)
    }

    fn clearance(&self, from: &Aabb<f32, 2>, to: &Aabb<f32, 2>) -> f32 {
        if self.holds_mover {
            return 0.0;
        }
        self.faces().iter().map(|face| face.wall().clearance(from, to)).fold(1.0, f32::min)
    }
}
