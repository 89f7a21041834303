//! A shape's own coordinates.

#[cfg(any(feature = "world-3d", feature = "parry2d-031"))]
use super::along_axis;
use super::{Exact, Gap, Mover, Touch};
use springald_math::internal::convert;
use springald_math::nalgebra::Quaternion;
use springald_math::{Real, SVector, Vector3};
#[cfg(any(feature = "world-2d", feature = "world-3d"))]
use {super::clearance::centered, springald_math::Aabb};

/// `vector` in space, where the plane is Z = 0.
#[inline(always)]
pub(crate) fn lifted<T: Real, const D: usize>(vector: SVector<T, D>) -> Vector3<T> {
    Vector3::new(vector[0], vector[1], if D == 3 { vector[D - 1] } else { T::ZERO })
}

/// The first `D` coordinates of `vector`.
#[inline(always)]
pub(crate) fn flattened<T: Real, const D: usize>(vector: Vector3<T>) -> SVector<T, D> {
    let mut flat = [T::ZERO; D];
    flat.copy_from_slice(&vector.data.0[0][..D]);
    flat.into()
}

/// Where a shape's axes and origin lie.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame<const D: usize> {
    pub(crate) axes: [Exact<D>; D],
    pub(crate) origin: Exact<D>,
}

impl<const D: usize> Frame<D> {
    /// The world's axes, moved to `origin`.
    #[cfg(feature = "world-3d")]
    pub(crate) fn at(origin: Exact<D>) -> Self {
        Self { axes: core::array::from_fn(|axis| along_axis(axis, 1.0)), origin }
    }

    /// The world's axes, turned by `rotation`, whose length does not count. Quarter turns come out exact.
    #[inline]
    pub(crate) fn turned(rotation: &Quaternion<f64>, origin: Exact<D>) -> Self {
        let [x, y, z, w] = rotation.coords.data.0[0];
        let half_length = 0.5 * ((x * x + y * y) + (z * z + w * w));
        let axes = [
            [half_length - (y * y + z * z), x * y + w * z, x * z - w * y],
            [x * y - w * z, half_length - (x * x + z * z), y * z + w * x],
            [x * z + w * y, y * z - w * x, half_length - (x * x + y * y)],
        ];
        let mut frame = Self { axes: [origin; D], origin };
        for (axis, turned) in frame.axes.iter_mut().zip(axes) {
            *axis = flattened(Vector3::from(turned)) / half_length;
        }
        frame
    }

    #[inline]
    pub(crate) fn turn(&self, local: &Exact<D>) -> Exact<D> {
        (1..D).fold(self.axes[0] * local[0], |sum, axis| sum + self.axes[axis] * local[axis])
    }

    #[inline]
    pub(crate) fn turn_back(&self, outer: &Exact<D>) -> Exact<D> {
        core::array::from_fn(|axis| self.axes[axis].dot(outer)).into()
    }

    #[inline]
    pub(crate) fn locate(&self, point: Exact<D>) -> Exact<D> {
        self.turn_back(&(point - self.origin))
    }

    /// The frame that lies at `inner` in this one.
    #[cfg(any(feature = "parry2d-031", feature = "parry3d-031"))]
    pub(crate) fn holding(&self, inner: &Self) -> Self {
        Self {
            axes: inner.axes.map(|axis| self.turn(&axis)),
            origin: self.origin + self.turn(&inner.origin),
        }
    }

    /// `mover` in this frame's coordinates.
    #[inline(always)]
    pub(crate) fn localize(&self, mover: &Mover<D>) -> Mover<D> {
        Mover {
            start: self.locate(mover.start),
            end: self.locate(mover.end),
            half_axis: self.turn_back(&mover.half_axis),
            ..*mover
        }
    }

    #[inline]
    pub(crate) fn turn_touch(&self, touch: Touch<D>) -> Touch<D> {
        Touch {
            normal: self.turn(&touch.normal),
            offset: self.turn(&touch.offset),
            face: convert(self.turn(&convert(touch.face))),
            ..touch
        }
    }

    #[inline]
    pub(crate) fn turn_gap(&self, gap: Gap<D>) -> Gap<D> {
        Gap { normal: self.turn(&gap.normal), offset: self.turn(&gap.offset), ..gap }
    }

    /// The world's box round a shape that extends `reach` along each unit direction of this frame.
    #[cfg(any(feature = "world-3d", feature = "parry2d-031"))]
    #[inline]
    pub(crate) fn bounds(&self, reach: impl Fn(Exact<D>) -> f64) -> Aabb<f32, D> {
        let [min, max] = [-1.0, 1.0].map(|side| {
            Exact::<D>::from_fn(|axis, _| {
                self.origin[axis] + side * reach(self.turn_back(&along_axis(axis, side)))
            })
        });
        rounded_outward(min, max)
    }
}

#[cfg(any(feature = "world-2d", feature = "world-3d"))]
#[inline]
fn rounded_outward<const D: usize>(min: Exact<D>, max: Exact<D>) -> Aabb<f32, D> {
    let margin = f64::from(f32::EPSILON) * min.amax().max(max.amax());
    Aabb::new(convert(min.add_scalar(-margin)), convert(max.add_scalar(margin)))
}

/// A [`ShapePose`](crate::world::ShapePose) in `f64`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement<const D: usize> {
    pub(crate) frame: Frame<D>,
    pub(crate) scale: f64,
    /// Whether it is the world's own frame. It then changes nothing, not even the sign of a zero: an answer must not
    /// depend on whether an object is filed as having a pose.
    pub(crate) is_identity: bool,
}

impl<const D: usize> Placement<D> {
    /// Where the shape's `point` is in the world.
    #[inline]
    pub(crate) fn place(&self, point: Exact<D>) -> Exact<D> {
        self.frame.origin + self.frame.turn(&point) * self.scale
    }

    /// The world's `point` in the shape's coordinates.
    #[inline]
    pub(crate) fn locate(&self, point: Exact<D>) -> Exact<D> {
        if self.is_identity { point } else { self.frame.locate(point) * (1.0 / self.scale) }
    }

    /// `mover` in the shape's coordinates. Its ends are just where they are [located](Self::locate).
    #[inline(always)]
    pub(crate) fn localize(&self, mover: &Mover<D>) -> Mover<D> {
        if self.is_identity {
            return *mover;
        }
        let shrink = 1.0 / self.scale;
        let Mover { start, end, radius, half_axis, hits_overlap } = self.frame.localize(mover);
        Mover {
            start: start * shrink,
            end: end * shrink,
            radius: radius * shrink,
            half_axis: half_axis * shrink,
            hits_overlap,
        }
    }

    #[inline]
    pub(crate) fn place_touch(&self, touch: Touch<D>) -> Touch<D> {
        if self.is_identity {
            return touch;
        }
        let touch = self.frame.turn_touch(touch);
        let to_rim = touch.to_rim * self.scale as f32;
        Touch {
            offset: touch.offset * self.scale,
            depth: touch.depth * self.scale,
            to_rim,
            ..touch
        }
    }

    #[inline]
    pub(crate) fn place_gap(&self, gap: Gap<D>) -> Gap<D> {
        if self.is_identity {
            return gap;
        }
        let gap = self.frame.turn_gap(gap);
        Gap { distance: gap.distance * self.scale, offset: gap.offset * self.scale, ..gap }
    }

    /// The world's box round the part of one of the shape's that is within `radius` of its middle.
    #[cfg(any(feature = "world-2d", feature = "world-3d"))]
    #[inline]
    pub(crate) fn bounds(&self, bounds: &Aabb<f32, D>, radius: f64) -> Aabb<f32, D> {
        let [center, half] = centered(bounds);
        let sizes = Frame { axes: self.frame.axes.map(|axis| axis.abs()), ..self.frame };
        let center = self.place(center);
        let half = sizes.turn(&half).inf(&Exact::repeat(radius)) * self.scale;
        rounded_outward(center - half, center + half)
    }

    /// The shape's box round one of the world's.
    #[cfg(any(feature = "world-2d", feature = "world-3d"))]
    #[inline]
    pub(crate) fn local_bounds(&self, bounds: &Aabb<f32, D>) -> Aabb<f32, D> {
        let [center, half] = centered(bounds);
        let sizes = Frame { axes: self.frame.axes.map(|axis| axis.abs()), ..self.frame };
        let center = self.locate(center);
        let half = sizes.turn_back(&half) / self.scale;
        rounded_outward(center - half, center + half)
    }
}
