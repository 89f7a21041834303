//! Shapes under a scale that no pose can give them.

use super::{Geometry, Shape};
use crate::world::contact::convex::Solid;
use crate::world::internal::Affine;
use springald_math::nalgebra::SMatrix;
use springald_math::{SVector, Vector3};

/// Directions are square, and lengths equal, to within this fraction.
const EQUAL: f32 = 1e-5;

impl<const D: usize> Shape<D> {
    /// The same shape under `stretch`, if there is one: a box that is not sheared, a capsule that is only mirrored, a polygon,
    /// a polyline or a mesh. Not public API.
    #[doc(hidden)]
    pub fn stretched(&self, stretch: &Affine) -> Option<Self> {
        let lifted = |point: &[f32]| {
            Vector3::from_fn(|axis, _| point.get(axis).copied().map_or(0.0, f64::from))
        };
        let place = |point: &[f32]| stretch.apply(&lifted(point)).cast::<f32>();
        let matrix = SMatrix::<f32, D, D>::from_fn(|row, column| stretch.axes[column][row] as f32);
        let geometry = match &self.0 {
            _ if *stretch == Affine::IDENTITY => return Some(self.clone()),
            Err(_) => return Some(self.clone()),
            Ok(Geometry::Solid(solid)) => return stretched_solid(solid, &matrix).map(Self::solid),
            #[cfg(feature = "world-3d")]
            Ok(Geometry::Mesh(mesh)) => {
                let vertices = mesh.vertices().iter().map(|vertex| place(vertex.as_slice()));
                let wound = |&[a, b, c]: &[u32; 3]| {
                    if stretch.is_mirrored() { [a, c, b] } else { [a, b, c] }
                };
                let stretched = super::Mesh::new(
                    vertices,
                    mesh.triangles().iter().map(wound).collect::<Vec<_>>(),
                );
                stretched.and_then(|own| own.with_materials(mesh.materials())).map(Geometry::Mesh)
            }
            #[cfg(feature = "world-2d")]
            Ok(Geometry::Polygon(outline)) => Geometry::polygon(
                outline.0.vertices().iter().map(|corner| place(corner.cast().as_slice()).xy()),
            ),
            #[cfg(feature = "world-2d")]
            Ok(Geometry::Polyline(line)) => {
                Geometry::polyline(line.points.iter().map(|point| place(point.as_slice()).xy()))
            }
            Ok(_) => return None,
        };
        Some(Self(geometry))
    }
}

fn stretched_solid<const D: usize>(
    solid: &Solid<D>,
    matrix: &SMatrix<f32, D, D>,
) -> Option<Solid<D>> {
    let is_square = |units: &SMatrix<f32, D, D>| {
        (units.transpose() * units - SMatrix::<f32, D, D>::identity()).amax() <= EQUAL
    };
    match *solid {
        Solid::Capsule { ends, radius } => {
            let scale = matrix.column(0).norm();
            // A segment has no roundness to lose.
            let is_round = radius == 0.0 || is_square(&(matrix / scale));
            is_round.then(|| Solid::Capsule {
                ends: ends.map(|end| matrix * end),
                radius: radius * scale,
            })
        }
        Solid::Cuboid { center, half_extents, axes } => {
            let sides = matrix * axes;
            let scales = SVector::<f32, D>::from_fn(|axis, _| sides.column(axis).norm());
            let units =
                SMatrix::<f32, D, D>::from_fn(|row, column| sides[(row, column)] / scales[column]);
            // A box is its own mirror image, so it keeps its axes if they still lie along its sides.
            let is_along = (units.transpose() * axes).abs().trace() >= D as f32 - EQUAL;
            let half_extents = half_extents.component_mul(&scales);
            (is_square(&units) && is_along).then(|| Solid::Cuboid {
                center: matrix * center,
                half_extents,
                axes,
            })
        }
    }
}
