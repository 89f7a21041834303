//! The mesh to draw.

use super::Cloth;
use crate::solver::refill;
use springald_math::Vector3;
use springald_math::internal::direction;

/// Buffers for drawing a [`Cloth`]. Vertex `i` is particle `i`. Draw both sides.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct RenderMesh {
    /// In world space.
    pub positions: Vec<[f32; 3]>,
    /// Unit vectors, weighted by area; +Y at a vertex with no triangles.
    pub normals: Vec<[f32; 3]>,
    /// A sheet's run from (0, 0) at its top left to (1, 1).
    pub uvs: Vec<[f32; 2]>,
    /// Counter-clockwise as seen from the normal's side; none spans a cut. `as_flattened` gives an index buffer.
    pub triangles: Vec<[u32; 3]>,
}

impl Cloth {
    /// Replaces the contents of `mesh`, reusing its buffers.
    pub fn render_mesh(&self, mesh: &mut RenderMesh) {
        let particles = &self.state.particles;
        mesh.positions.clear();
        mesh.positions.extend(particles.positions.iter().map(|position| position.data.0[0]));
        mesh.uvs.clear();
        mesh.uvs.extend((0..particles.len()).map(|index| self.state.pattern.uv(index)));
        mesh.triangles.clear();
        mesh.triangles.extend(self.topology.whole_faces(&self.state.is_cut));
        refill(&mut mesh.normals, particles.len(), [0.0; 3]);
        for corners in &mesh.triangles {
            let [a, b, c] = corners.map(|corner| corner as usize);
            let normal = particles.line(a, b).cross(&particles.line(a, c));
            for corner in [a, b, c] {
                mesh.normals[corner] = (Vector3::from(mesh.normals[corner]) + normal).into();
            }
        }
        for normal in &mut mesh.normals {
            *normal = direction(Vector3::from(*normal)).unwrap_or(Vector3::y()).into();
        }
    }
}
