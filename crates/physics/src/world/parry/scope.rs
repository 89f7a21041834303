//! A query as one shape sees it: in that shape's own coordinates.

use super::lattice::{Cells, Crossing, Lattice, halves};
use super::query::Query;
use super::sieve::Sieve;
use super::{OUT_OF_REACH, Part, Visitor};
use crate::world::Surface;
use crate::world::contact::convex::{Frame, Mover};
use crate::world::search::stand_in;
use springald_math::Aabb;
use springald_math::internal::convert;

/// With no more cells than this in its way, a query looks at each. With more, it first halves them to skip what is empty.
const FEW_CELLS: f64 = 512.0;

pub(super) struct Scope<'a, 'q, const D: usize> {
    query: &'a Query<'q, D>,
    /// Where it is in the world; `None` if its coordinates are the world's.
    frame: Option<Frame<D>>,
    mover: Mover<D>,
    surface: &'a dyn Fn(u32) -> Surface,
    /// Set inside a compound, whose children are one part each.
    part: Option<u32>,
}

impl<'a, 'q, const D: usize> Scope<'a, 'q, D> {
    /// `surface` names a part of the collider in hand.
    #[inline(always)]
    pub(super) fn new(
        query: &'a Query<'q, D>,
        frame: Option<Frame<D>>,
        surface: &'a dyn Fn(u32) -> Surface,
    ) -> Self {
        let mover = Mover::new(query.cast);
        let mover = frame.as_ref().map_or(mover, |frame| frame.localize(&mover));
        Self { query, frame, mover, surface, part: None }
    }
}

impl<const D: usize> Visitor<D> for Scope<'_, '_, D> {
    fn within(&self, pose: Option<&Frame<D>>, part: u32) -> Self {
        let part = self.part.or(Some(part));
        let Some(pose) = pose else { return Self { part, ..*self } };
        let frame = self.frame.map_or(*pose, |outer| outer.holding(pose));
        Self { part, ..Self::new(self.query, Some(frame), self.surface) }
    }

    #[inline(always)]
    fn meet(&self, piece: &dyn Part<D>, part: u32) {
        let surface = || (self.surface)(self.part.unwrap_or(part));
        self.query.meet(piece, &self.mover, self.frame.as_ref(), surface);
    }

    #[inline(always)]
    fn costs<const ARE_EXACT: bool>(&self) -> impl Fn(&Aabb<f32, D>) -> f32 {
        let mut sieve = self.query.sieve;
        if self.frame.is_some() {
            let (cast, blur) = stand_in(&self.mover);
            sieve = Sieve::new(&cast, self.mover.start == self.mover.end, blur);
        }
        #[inline(always)]
        move |bounds| sieve.cost((bounds, ARE_EXACT), self.query.limits())
    }

    fn search_cells(
        &self,
        (lattice, cells): (&Lattice<D>, Cells<D>),
        (has_any, expect): (&impl Fn(Cells<D>) -> bool, &impl Fn(Cells<D>)),
        visit: &impl Fn([i32; D], [f64; 2]),
    ) {
        let limit = || f64::from(self.query.fraction.get());
        let mover = Mover { radius: self.query.radius.get().into(), ..self.mover };
        let Some(crossing) = Crossing::new(lattice, cells, &mover, limit()) else { return };
        let halves = if crossing.work() > FEW_CELLS { halves(crossing.cells) } else { None };
        let Some(halves) = halves else {
            expect(crossing.cells);
            return crossing.scan(limit, visit);
        };
        let cost = self.costs::<false>();
        let costs = halves.map(|half| {
            let [a, b] = lattice.corners(half).map(convert);
            cost(&Aabb::from_corners(a, b))
        });
        let nearer = usize::from(costs[1] < costs[0]);
        for half in [halves[nearer], halves[1 - nearer]] {
            let [a, b] = lattice.corners(half).map(convert);
            if cost(&Aabb::from_corners(a, b)) < OUT_OF_REACH && has_any(half) {
                self.search_cells((lattice, half), (has_any, expect), visit);
            }
        }
    }
}
