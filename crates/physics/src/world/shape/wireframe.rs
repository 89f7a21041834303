//! Shapes as lines, for a debug view.

use super::{Geometry, Shape};
use crate::world::contact::convex::Solid;
use springald_math::SVector;

impl<const D: usize> Shape<D> {
    /// Gives `line` the edges of a mesh, polygon, polyline or tile map of up to `most` parts. For any other shape it gives back a
    /// solid to draw: itself, or the box round it. Not public API.
    #[doc(hidden)]
    pub fn wireframe(
        &self,
        most: usize,
        mut line: impl FnMut([SVector<f32, D>; 2]),
    ) -> Option<Solid<D>> {
        let point = |own: &[f32]| SVector::<f32, D>::from_fn(|axis, _| own[axis]);
        let mut ring = |corner: &dyn Fn(usize) -> SVector<f32, D>, count: usize, edges: usize| {
            (0..edges).for_each(|at| line([corner(at), corner((at + 1) % count)]));
        };
        match self.0.as_ref().ok()? {
            Geometry::Solid(solid) => return Some(*solid),
            #[cfg(feature = "world-3d")]
            Geometry::Mesh(mesh) if mesh.triangles().len() <= most => {
                for corners in mesh.triangles() {
                    ring(&|at| point(mesh.vertices()[corners[at] as usize].as_slice()), 3, 3);
                }
            }
            #[cfg(feature = "world-2d")]
            Geometry::Polygon(outline) => {
                let corners = outline.0.vertices();
                ring(&|at| point(corners[at].cast().as_slice()), corners.len(), corners.len());
            }
            #[cfg(feature = "world-2d")]
            Geometry::Polyline(own) if own.points.len() <= most => {
                ring(
                    &|at| point(own.points[at].as_slice()),
                    own.points.len(),
                    own.points.len().saturating_sub(1),
                );
            }
            #[cfg(feature = "world-2d")]
            Geometry::Tiles(map) if map.size()[0] * map.size()[1] <= most => {
                for corners in super::clip(map.size().map(|side| 0..side), map.size())
                    .filter_map(|place| map.corners(place))
                {
                    ring(&|at| point(corners[at].as_slice()), 4, 4);
                }
            }
            _ => {
                let bounds = self.bounds();
                return (!bounds.is_empty())
                    .then(|| Solid::aligned(bounds.center(), (bounds.max - bounds.min) / 2.0));
            }
        }
        None
    }
}
