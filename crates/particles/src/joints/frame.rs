//! Frames built from particles, and carried along bones.

use crate::solver::Vector3s;
use springald_math::Vector3;
use springald_math::internal::direction;
use springald_math::internal::lanes::{Lanes, Vector};
use springald_math::nalgebra::Matrix3;

/// The side, up and forward axes, as columns, of the frame with these two lines.
pub(crate) fn basis(up: Vector3<f32>, side: Vector3<f32>) -> Option<Matrix3<f32>> {
    let up = direction(up)?;
    let side = direction(side)?;
    let forward = side.cross(&up);
    let forward = (forward.norm() > 0.01).then(|| forward.normalize())?;
    Some(Matrix3::from_columns(&[up.cross(&forward), up, forward]))
}

/// A bone that turns a frame with it: about its hinge if it has one, or else by the shortest arc.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Carrier {
    pub(super) line: [usize; 2],
    /// In the frame: its direction at rest.
    pub(super) rest: Vector3<f32>,
    /// In the frame: the hinge's axis, and the [`basis`] of that and the rest direction.
    pub(super) hinge: Option<(Vector3<f32>, Matrix3<f32>)>,
}

impl Carrier {
    pub(crate) fn new(line: [usize; 2], rest: Vector3<f32>, axis: Option<Vector3<f32>>) -> Self {
        let hinge = axis.and_then(|axis| Some((axis, basis(rest, axis)?.transpose())));
        Self { line, rest: rest.normalize(), hinge }
    }

    /// Turns `frame` with the bone, which now points along `to`. Returns the axis about which a twist of the
    /// bone passes on to the frame before it, scaled to have a dot product of 1 with `to`.
    #[inline(always)]
    pub(super) fn carry<L: Lanes<Scalar = f32>>(
        &self,
        frame: &mut [Vector3s<L>; 3],
        to: Vector3s<L>,
    ) -> Vector3s<L> {
        if let Some((axis, coordinates)) = &self.hinge {
            let axis = combine(frame, Vector::splat(axis));
            let (forward, inverse) = unit(axis.cross(to));
            let turned = [to.cross(forward), to, forward];
            for k in 0..3 {
                frame[k] = combine(&turned, Vector::splat(&coordinates.data.0[k].into()));
            }
            return forward.cross(axis) * inverse.min(L::of(10.0));
        }
        let from = combine(frame, Vector::splat(&self.rest));
        let halfway = (from + to) * (L::of(1.0) / (L::of(1.0) + from.dot(to)).max(L::of(0.01)));
        for axis in &mut frame[..2] {
            *axis = *axis - halfway * (from + to).dot(*axis) + to * (L::of(2.0) * from.dot(*axis));
        }
        frame[2] = frame[0].cross(frame[1]);
        halfway
    }
}

/// The unit vector, and one over the length.
#[inline(always)]
pub(super) fn unit<L: Lanes>(vector: Vector3s<L>) -> (Vector3s<L>, L) {
    let inverse = L::of(1.0) / vector.dot(vector).max(L::of(1e-12)).sqrt();
    (vector * inverse, inverse)
}

#[inline(always)]
pub(super) fn combine<L: Lanes>(
    [a, b, c]: &[Vector3s<L>; 3],
    Vector([x, y, z]): Vector3s<L>,
) -> Vector3s<L> {
    *a * x + *b * y + *c * z
}

#[inline(always)]
pub(super) fn resolve<L: Lanes>([a, b, c]: &[Vector3s<L>; 3], vector: Vector3s<L>) -> Vector3s<L> {
    Vector([a.dot(vector), b.dot(vector), c.dot(vector)])
}
