//! A parry shape in a static world: its pieces, under a tree of ours.

use super::part::{Part, record_points};
use super::{OUT_OF_REACH, Visitor};
use crate::world::convex::{Exact, Frame, Placed};
use crate::world::search::SearchPieces;
use crate::world::shape::{Geometry, MAX_PARTS};
use crate::world::tree::{Plan, Search, Tree, WIDTH};
use crate::world::{MAX_COORDINATE, Shape, Surface, WorldError, coordinates};
use core::cell::RefCell;
use springald_math::internal::check;
use springald_math::internal::lanes::Packed;
use springald_math::{Aabb, Checksum};
use std::sync::Arc;

/// The `SharedShape` of parry2d or parry3d, in a version whose feature is on. Sealed.
pub trait ParryShape<const D: usize> {
    /// That crate's `Pose`.
    type Pose;

    #[doc(hidden)]
    fn place(self, pose: Self::Pose) -> Shape<D>;
}

impl<const D: usize> Shape<D> {
    /// Any `SharedShape` of parry2d or parry3d, at that crate's `Pose`.
    ///
    /// A hit's part is the triangle, segment, child of a compound or voxel. A custom shape must offer a
    /// support map or be composite. Such shapes cannot be saved, and take about 250 bytes a piece: a
    /// large mesh is much smaller and quicker as a `Mesh`.
    pub fn from_parry<S: ParryShape<D>>(shape: S, pose: S::Pose) -> Self {
        shape.place(pose)
    }
}

pub(crate) struct Assembly<const D: usize> {
    pub(crate) tree: Tree<D>,
    pieces: Vec<(Placed<D>, u32)>,
    pub(crate) checksum: u64,
}

/// The pieces so far and their checksum, or what was wrong with one.
type Kept<const D: usize> = Result<(Vec<(Placed<D>, u32)>, Checksum), WorldError>;

/// Keeps every piece that it is shown.
pub(super) struct Collector<'a, const D: usize> {
    kept: &'a RefCell<Kept<D>>,
    frame: Frame<D>,
    part: Option<u32>,
}

impl<const D: usize> Assembly<D> {
    /// The shape, placed at `frame`, whose pieces `show` shows.
    pub(super) fn collect(frame: Frame<D>, show: impl FnOnce(&Collector<'_, D>)) -> Shape<D> {
        let kept = RefCell::new(Ok((Vec::new(), Checksum::default())));
        show(&Collector { kept: &kept, frame, part: None });
        Shape(kept.into_inner().map(|(pieces, sum)| {
            let boxes: Vec<_> = pieces.iter().map(|(placed, _)| placed.bounds).collect();
            let tree = Tree::build(&Plan::by_bounds(&boxes), &boxes, 1, |piece| piece[0]);
            Geometry::Parry(Arc::new(Self { tree, pieces, checksum: sum.finish() }))
        }))
    }

    #[inline(always)]
    pub(crate) fn search<L: Packed<WIDTH, Scalar = f32>, Q: Search<L, D> + SearchPieces<D>>(
        &self,
        search: &mut Q,
        surface: Surface,
    ) {
        self.tree.walk(
            search,
            |_| (),
            #[inline(always)]
            |search, index| {
                let (placed, part) = &self.pieces[index as usize];
                search.piece(placed, Surface { part: *part, ..surface });
            },
        );
    }
}

impl<const D: usize> Collector<'_, D> {
    fn keep(&self, piece: &dyn Part<D>, part: u32) -> Result<(), WorldError> {
        let Ok((pieces, sum)) = &mut *self.kept.borrow_mut() else { return Ok(()) };
        let frame = self.frame;
        check::count("piece count", pieces.len() + 1, 0..=MAX_PARTS)?;
        record_points("pose", frame.axes.into_iter().chain([frame.origin]), sum.add(&part))?;
        coordinates("pose", &frame.origin.cast::<f32>())?;
        piece.record(sum)?;
        let bounds = if piece.reach(frame.axes[0]) == f64::INFINITY {
            Aabb::around([0.0; D], [MAX_COORDINATE; D])
        } else {
            frame.bounds(|direction| piece.reach(direction))
        };
        coordinates("bounds", &bounds.min).and(coordinates("bounds", &bounds.max))?;
        pieces.push((Placed { piece: piece.keep(), frame, bounds }, part));
        Ok(())
    }
}

impl<const D: usize> Visitor<D> for Collector<'_, D> {
    fn within(&self, pose: &Frame<D>, part: Option<u32>) -> Self {
        let frame = Frame {
            axes: pose.axes.map(|axis| self.frame.turn(&axis)),
            origin: self.frame.origin + self.frame.turn(&pose.origin),
        };
        Self { kept: self.kept, frame, part: self.part.or(part) }
    }

    fn meet(&self, piece: &dyn Part<D>, part: u32) {
        if let Err(error) = self.keep(piece, self.part.unwrap_or(part)) {
            *self.kept.borrow_mut() = Err(error);
        }
    }

    fn meet_unknown(&self) {
        *self.kept.borrow_mut() = Err(WorldError::UnknownShape);
    }

    fn cost(&self, _: Exact<D>, _: Exact<D>) -> f32 {
        if self.kept.borrow().is_ok() { 0.0 } else { OUT_OF_REACH }
    }
}

impl<const D: usize> core::fmt::Debug for Assembly<D> {
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let mut out = out.debug_struct("Assembly");
        out.field("pieces", &self.pieces.len())
            .field("bounds", &self.tree.bounds())
            .finish_non_exhaustive()
    }
}
