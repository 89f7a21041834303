//! Transforms as editors have them, which may stretch, shear and mirror.

use super::ShapePose;
use springald_math::nalgebra::{Matrix3, Rotation3};
use springald_math::{SVector, UnitQuaternion, Vector3};

/// A scale is even, and a shear is none, to within this fraction: a few steps of the `f32` that tools keep them in.
const EVEN: f64 = 1e-6;

/// An affine map, in `f64` so that a vertex is rounded once however deep its node is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Affine {
    /// Where the unit vectors go.
    pub axes: [Vector3<f64>; 3],
    /// Where the origin goes.
    pub origin: Vector3<f64>,
}

impl Affine {
    /// Changes nothing.
    pub const IDENTITY: Self = Self {
        axes: [
            Vector3::new(1.0, 0.0, 0.0),
            Vector3::new(0.0, 1.0, 0.0),
            Vector3::new(0.0, 0.0, 1.0),
        ],
        origin: Vector3::new(0.0, 0.0, 0.0),
    };

    /// Scales, turns by the quaternion `[x, y, z, w]`, and then shifts.
    pub fn new(translation: [f64; 3], [x, y, z, w]: [f64; 4], scale: [f64; 3]) -> Self {
        // Dividing by the squared length forgives a quaternion that was saved to a few digits.
        let vector = Vector3::new(x, y, z);
        let length = x * x + y * y + z * z + w * w;
        let twice = if length == 0.0 { 0.0 } else { 2.0 / length };
        let axes = std::array::from_fn(|axis| {
            let unit = Vector3::ith(axis, 1.0);
            (unit + vector.cross(&(vector.cross(&unit) + unit * w)) * twice) * scale[axis]
        });
        Self { axes, origin: translation.into() }
    }

    /// The same map as a pose's.
    pub fn of_pose<const D: usize>(pose: &ShapePose<D>) -> Self {
        let position =
            std::array::from_fn(|axis| pose.position.get(axis).copied().map_or(0.0, f64::from));
        Self::new(position, pose.rotation.coords.cast().into(), [pose.scale.into(); 3])
    }

    /// From a 4 × 4 matrix, column by column.
    pub fn from_columns(matrix: &[f64; 16]) -> Self {
        let column = |index: usize| Vector3::from_column_slice(&matrix[4 * index..][..3]);
        Self { axes: [0, 1, 2].map(column), origin: column(3) }
    }

    fn turn(&self, vector: &Vector3<f64>) -> Vector3<f64> {
        self.axes[0] * vector.x + self.axes[1] * vector.y + self.axes[2] * vector.z
    }

    /// Where `point` goes.
    pub fn apply(&self, point: &Vector3<f64>) -> Vector3<f64> {
        self.turn(point) + self.origin
    }

    /// `inner`, and then this.
    #[must_use]
    pub fn after(&self, inner: &Self) -> Self {
        Self { axes: inner.axes.map(|axis| self.turn(&axis)), origin: self.apply(&inner.origin) }
    }

    /// What undoes it, unless it flattens.
    pub fn inverse(&self) -> Option<Self> {
        let matrix = Matrix3::from_columns(&self.axes).try_inverse()?;
        let linear = Self { axes: [0, 1, 2].map(|at| matrix.column(at).into()), ..Self::IDENTITY };
        Some(Self { origin: -linear.turn(&self.origin), ..linear })
    }

    /// Whether it turns anticlockwise corners clockwise.
    pub fn is_mirrored(&self) -> bool {
        self.axes[0].cross(&self.axes[1]).dot(&self.axes[2]) < 0.0
    }

    /// Whether it leaves only a point: how editors switch a thing off.
    pub fn is_collapsed(&self) -> bool {
        self.axes == [Vector3::zeros(); 3]
    }

    /// What it does to the plane z = 0, seen along Z, as a map that keeps that plane.
    #[must_use]
    pub fn flattened(&self) -> Self {
        let [x, y, origin] =
            [self.axes[0], self.axes[1], self.origin].map(|own| Vector3::new(own.x, own.y, 0.0));
        Self { axes: [x, y, Vector3::z() * x.norm()], origin }
    }

    /// A pose, and the stretch that must come before it to make up this map: the identity, if the scale is even.
    /// For a pose in 2D, it must have been [flattened](Self::flattened).
    pub fn split<const D: usize>(&self) -> (ShapePose<D>, Self) {
        let frame = self.nearest_frame();
        let largest = self.axes.iter().map(|axis| axis.norm()).fold(0.0, f64::max);
        // Rounded, so that copies which differ only by their turn have the same stretch, and share a shape.
        let tidy =
            |entry: f64| if entry.abs() <= EVEN * largest { 0.0 } else { f64::from(entry as f32) };
        let axes = self.axes.map(|axis| Vector3::from(frame.map(|unit| tidy(unit.dot(&axis)))));
        let rotation = Rotation3::from_matrix_unchecked(Matrix3::from_columns(&frame));
        let rotation = UnitQuaternion::from_rotation_matrix(&rotation).into_inner().cast();
        let pose = ShapePose::at(SVector::from_fn(|axis, _| self.origin[axis] as f32))
            .with_rotation(UnitQuaternion::new_unchecked(rotation));

        let scale = if (axes[0].x - 1.0).abs() <= EVEN { 1.0 } else { axes[0].x };
        let is_even = (0..3).all(|at| (axes[at] - Vector3::ith(at, scale)).amax() <= EVEN * scale);
        let scaled = pose.with_scale(scale as f32);
        if is_even && scaled.validate().is_ok() {
            (scaled, Self::IDENTITY)
        } else {
            (pose, Self { axes, ..Self::IDENTITY })
        }
    }

    /// Right-handed unit axes along its own, by Gram and Schmidt. Of a mirror image, the axis that points most backward is reversed.
    fn nearest_frame(&self) -> [Vector3<f64>; 3] {
        let mut axes = self.axes.map(|axis| axis.try_normalize(0.0).unwrap_or_default());
        if self.is_mirrored() {
            let backward = Vector3::from_fn(|at, _| axes[at][at]).imin();
            axes[backward] = -axes[backward];
        }
        let [a, b, c] = axes;
        let unit = |vector: Vector3<f64>| vector.try_normalize(EVEN);
        let square_to = |x: Vector3<f64>| x.cross(&Vector3::ith(x.iamin(), 1.0)).normalize();
        let x = unit(a).or_else(|| unit(b.cross(&c))).unwrap_or_else(Vector3::x);
        let y =
            unit(b - x * x.dot(&b)).or_else(|| unit(c.cross(&x))).unwrap_or_else(|| square_to(x));
        [x, y, x.cross(&y)]
    }
}
