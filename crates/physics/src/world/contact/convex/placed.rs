//! A piece that is described in coordinates of its own.

use super::{Exact, Frame, Gap, Mover, Piece, Placement, Touch, box_clearance};
use springald_math::Aabb;

pub(crate) struct Placed<const D: usize> {
    pub(crate) piece: Box<dyn Piece<D> + Send + Sync>,
    pub(crate) frame: Frame<D>,
    pub(crate) bounds: Aabb<f32, D>,
}

impl<const D: usize> Piece<D> for Placed<D> {
    fn ray(&self, start: Exact<D>, end: Exact<D>) -> Option<Touch<D>> {
        let touch = self.piece.ray(self.frame.locate(start), self.frame.locate(end))?;
        Some(self.frame.turn_touch(touch))
    }

    fn exit(&self, start: Exact<D>, end: Exact<D>) -> Option<Touch<D>> {
        let touch = self.piece.exit(self.frame.locate(start), self.frame.locate(end))?;
        Some(self.frame.turn_touch(touch))
    }

    fn sweep(&self, mover: &Mover<D>) -> Option<Touch<D>> {
        Some(self.frame.turn_touch(self.piece.sweep(&self.frame.localize(mover))?))
    }

    fn gap(&self, mover: &Mover<D>) -> Gap<D> {
        self.frame.turn_gap(self.piece.gap(&self.frame.localize(mover)))
    }

    /// What is clear of the bounds is clear of the piece, though that may prove nothing itself.
    fn clearance(&self, from: &Aabb<f32, D>, to: &Aabb<f32, D>) -> f32 {
        let outside = box_clearance(&self.bounds, from, to);
        if outside >= 1.0 {
            return outside;
        }
        let placement = Placement { frame: self.frame, scale: 1.0, is_identity: false };
        outside
            .max(self.piece.clearance(&placement.local_bounds(from), &placement.local_bounds(to)))
    }
}

impl<const D: usize> core::fmt::Debug for Placed<D> {
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        out.debug_struct("Placed").field("bounds", &self.bounds).finish_non_exhaustive()
    }
}
