//! Copies a parry shape's pieces into a shape of the static world.

use super::lattice::{Cells, Lattice, halves};
use super::part::{Part, record_points};
use super::{OUT_OF_REACH, Visitor};
use crate::world::contact::convex::{Frame, Placed};
use crate::world::shape::{Assembly, Geometry, MAX_PARTS};
use crate::world::{MAX_COORDINATE, Shape, WorldError, coordinates};
use core::cell::RefCell;
use springald_math::internal::check;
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
    /// support map or be composite. A 3D mesh becomes a `Mesh`, and a 3D heightfield is as small and
    /// quick as ours. Others take about 250 bytes a piece. None but a mesh can be saved.
    pub fn from_parry<S: ParryShape<D>>(shape: S, pose: S::Pose) -> Self {
        shape.place(pose)
    }
}

/// The pieces so far and their checksum, or what was wrong with one.
type Kept<const D: usize> = Result<(Vec<(Placed<D>, u32)>, Checksum), WorldError>;

/// Keeps every piece that it is shown.
pub(super) struct Collector<'a, const D: usize> {
    kept: &'a RefCell<Kept<D>>,
    frame: Frame<D>,
    part: Option<u32>,
}

/// The shape, placed at `frame`, whose pieces `show` shows.
pub(super) fn collect<const D: usize>(
    frame: Frame<D>,
    show: impl FnOnce(&Collector<'_, D>),
) -> Shape<D> {
    let kept = RefCell::new(Ok((Vec::new(), Checksum::default())));
    show(&Collector { kept: &kept, frame, part: None });
    let assembly = kept.into_inner().map(|(pieces, sum)| Assembly::new(pieces, sum.finish()));
    Shape(assembly.map(|assembly| Geometry::Assembly(Arc::new(assembly))))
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
    fn within(&self, pose: Option<&Frame<D>>, part: u32) -> Self {
        let frame = pose.map_or(self.frame, |pose| self.frame.holding(pose));
        Self { kept: self.kept, frame, part: self.part.or(Some(part)) }
    }

    fn meet(&self, piece: &dyn Part<D>, part: u32) {
        if let Err(error) = self.keep(piece, self.part.unwrap_or(part)) {
            *self.kept.borrow_mut() = Err(error);
        }
    }

    fn meet_unknown(&self) {
        *self.kept.borrow_mut() = Err(WorldError::UnknownShape);
    }

    fn costs<const ARE_EXACT: bool>(&self) -> impl Fn(&Aabb<f32, D>) -> f32 {
        |_| if self.kept.borrow().is_ok() { 0.0 } else { OUT_OF_REACH }
    }

    fn search_cells(
        &self,
        (lattice, cells @ [low, high]): (&Lattice<D>, Cells<D>),
        (has_any, expect): (&impl Fn(Cells<D>) -> bool, &impl Fn(Cells<D>)),
        visit: &impl Fn([i32; D], [f64; 2]),
    ) {
        match halves(cells) {
            _ if self.kept.borrow().is_err() || (0..D).any(|axis| low[axis] >= high[axis]) => {}
            None => visit(low, [f64::NEG_INFINITY, f64::INFINITY]),
            Some(halves) => {
                for half in halves.into_iter().filter(|half| has_any(*half)) {
                    self.search_cells((lattice, half), (has_any, expect), visit);
                }
            }
        }
    }
}
