//! A flag to cut along the pointer's path.

use crate::scene::{Outcome, Scene, unknown};
use springald::math::Vector3;
use springald::particles::cloth::{Blade, RenderMesh};
use springald_examples::particles::Flag;

/// The blade's ends, in metres from the eye.
const NEAR: f32 = 1.0;
const FAR: f32 = 12.0;
const HALF_THICKNESS: f32 = 0.005;
/// A piece with fewer particles is lint, too small to count.
const LEAST_PIECE: usize = 6;

/// A blade's heel and tip.
type Edge = [Vector3<f32>; 2];

pub(crate) struct Banner {
    flag: Flag,
    mesh: RenderMesh,
    /// Where the blade is, while the pointer is down.
    edge: Option<Edge>,
    severed: usize,
}

impl Banner {
    pub(crate) fn new() -> Outcome<Self> {
        Ok(Self { flag: Flag::new()?, mesh: RenderMesh::default(), edge: None, severed: 0 })
    }

    /// The blade sweeps from where it was, and cuts all between.
    fn slash(&mut self, [heel, tip]: Edge) -> Outcome {
        let [from_heel, from_tip] = self.edge.unwrap_or([heel, tip]);
        let blade = Blade::new(from_heel, from_tip).with_sweep_to(heel, tip);
        let blade = blade.with_half_thickness(HALF_THICKNESS);
        self.severed += self.flag.cloth.cut_with_blade(&blade)?.severed;
        self.edge = Some([heel, tip]);
        Ok(())
    }

    /// A blade held still cuts whatever the wind blows into it.
    fn flap(&mut self) -> Outcome {
        self.flag.step()?;
        self.edge.map_or(Ok(()), |edge| self.slash(edge))
    }

    fn pieces(&self) -> usize {
        let mut labels = self.flag.cloth.pieces().to_vec();
        labels.sort_unstable();
        labels.chunk_by(u32::eq).filter(|piece| piece.len() >= LEAST_PIECE).count()
    }
}

impl Scene for Banner {
    fn step(&mut self) -> Outcome {
        self.flap()
    }

    fn answer(&mut self, request: &str, arguments: &[f32], out: &mut Vec<f32>) -> Outcome {
        match (request, arguments) {
            ("wind", &[speed]) => self.flag.cloth.set_wind([speed, 0.0, 0.0])?,
            // The blade lies along the pointer's ray: an eye, and a direction.
            ("slash", &[x, y, z, dx, dy, dz]) => {
                let (eye, direction) = (Vector3::new(x, y, z), Vector3::new(dx, dy, dz));
                self.slash([NEAR, FAR].map(|distance| eye + direction * distance))?;
            }
            ("sheathe", []) => self.edge = None,
            ("totals", []) => out.extend([self.severed as f32, self.pieces() as f32]),
            ("layout", []) => out.extend([Flag::TOP, self.flag.cloth.positions().len() as f32]),
            // A row for each corner of each triangle: its position, normal and texture coordinates.
            ("mesh", []) => {
                self.flag.cloth.render_mesh(&mut self.mesh);
                let RenderMesh { positions, normals, uvs, triangles, .. } = &self.mesh;
                for corner in triangles.iter().flatten().map(|&corner| corner as usize) {
                    out.extend(
                        positions[corner].iter().chain(&normals[corner]).chain(&uvs[corner]),
                    );
                }
            }
            _ => return unknown(request, arguments),
        }
        Ok(())
    }
}
