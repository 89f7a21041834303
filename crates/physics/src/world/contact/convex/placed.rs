//! A piece that is described in coordinates of its own.

use super::clearance::{centered, clearance};
use super::cuboid::Block;
use super::{Exact, Gap, Mover, Piece, Touch, along_axis};
use springald_math::Aabb;

/// Where a shape's axes and origin lie.
#[derive(Clone, Copy)]
pub(crate) struct Frame<const D: usize> {
    pub(crate) axes: [Exact<D>; D],
    pub(crate) origin: Exact<D>,
}

impl<const D: usize> Frame<D> {
    /// The world's axes, moved to `origin`.
    pub(crate) fn at(origin: Exact<D>) -> Self {
        Self { axes: core::array::from_fn(|axis| along_axis(axis, 1.0)), origin }
    }

    pub(crate) fn turn(&self, local: &Exact<D>) -> Exact<D> {
        (1..D).fold(self.axes[0] * local[0], |sum, axis| sum + self.axes[axis] * local[axis])
    }

    fn turn_back(&self, outer: &Exact<D>) -> Exact<D> {
        Exact::from_fn(|axis, _| self.axes[axis].dot(outer))
    }

    fn locate(&self, point: Exact<D>) -> Exact<D> {
        self.turn_back(&(point - self.origin))
    }

    /// `mover` in this frame's coordinates.
    pub(crate) fn localize(&self, mover: &Mover<D>) -> Mover<D> {
        Mover {
            start: self.locate(mover.start),
            end: self.locate(mover.end),
            half_axis: self.turn_back(&mover.half_axis),
            ..*mover
        }
    }

    pub(crate) fn turn_touch(&self, touch: Touch<D>) -> Touch<D> {
        Touch { normal: self.turn(&touch.normal), offset: self.turn(&touch.offset), ..touch }
    }

    pub(crate) fn turn_gap(&self, gap: Gap<D>) -> Gap<D> {
        Gap { normal: self.turn(&gap.normal), offset: self.turn(&gap.offset), ..gap }
    }

    /// The world's box round a shape that extends `reach` along each unit direction of this frame.
    pub(crate) fn bounds(&self, reach: impl Fn(Exact<D>) -> f64) -> Aabb<f32, D> {
        let [min, max] = [-1.0, 1.0].map(|side| {
            Exact::<D>::from_fn(|axis, _| {
                self.origin[axis] + side * reach(self.turn_back(&along_axis(axis, side)))
            })
        });
        let margin = f64::from(f32::EPSILON) * min.amax().max(max.amax());
        Aabb::new(min.add_scalar(-margin).cast(), max.add_scalar(margin).cast())
    }
}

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

    /// What is clear of the bounds is clear of the piece.
    fn clearance(&self, from: &Aabb<f32, D>, to: &Aabb<f32, D>) -> f32 {
        let [middle, size] = centered(&self.bounds);
        let [from, to] = [from, to].map(centered).map(|[center, half]| [center - middle, half]);
        clearance(&Block(size), from, to)
    }
}

impl<const D: usize> core::fmt::Debug for Placed<D> {
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        out.debug_struct("Placed").field("bounds", &self.bounds).finish_non_exhaustive()
    }
}
