//! A flag to cut along the pointer's path.

use crate::scene::{Outcome, Scene, unknown};
use springald::math::Vector3;
use springald::particles::cloth::{Blade, Cut, RenderMesh};
use springald_examples::particles::Flag;

/// The blade's ends, in metres from the eye.
const NEAR: f32 = 1.0;
const FAR: f32 = 12.0;
/// It cuts only when the pointer moves, and flapping threads could slip past a thinner one in between.
const HALF_THICKNESS: f32 = 0.02;
/// A piece with fewer particles is lint, too small to count.
const LEAST_PIECE: usize = 6;

type Ray = Vector3<f32>;

pub(crate) struct Banner {
    flag: Flag,
    mesh: RenderMesh,
}

impl Banner {
    pub(crate) fn new() -> Outcome<Self> {
        Ok(Self { flag: Flag::new()?, mesh: RenderMesh::default() })
    }

    /// The blade lies along the pointer's ray, and sweeps with it.
    fn slash(&mut self, eye: Ray, from: Ray, to: Ray) -> Outcome<Cut> {
        let blade = Blade::new(eye + from * NEAR, eye + from * FAR);
        let blade = blade.with_sweep_to(eye + to * NEAR, eye + to * FAR);
        let blade = blade.with_half_thickness(HALF_THICKNESS);
        Ok(self.flag.cloth.cut_with_blade(&blade)?)
    }

    fn pieces(&self) -> usize {
        let mut labels = self.flag.cloth.pieces().to_vec();
        labels.sort_unstable();
        labels.chunk_by(u32::eq).filter(|piece| piece.len() >= LEAST_PIECE).count()
    }
}

impl Scene for Banner {
    fn step(&mut self) -> Outcome {
        self.flag.step()
    }

    fn answer(&mut self, request: &str, arguments: &[f32], out: &mut Vec<f32>) -> Outcome {
        match (request, arguments) {
            ("wind", &[speed]) => self.flag.cloth.set_wind([speed, 0.0, 0.0])?,
            ("slash", rays) if rays.len() == 9 => {
                let [eye, from, to] = [0, 3, 6].map(|at| Ray::from_column_slice(&rays[at..at + 3]));
                let cut = self.slash(eye, from, to)?;
                out.extend([cut.severed as f32, self.pieces() as f32]);
            }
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
