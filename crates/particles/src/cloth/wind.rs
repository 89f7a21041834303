//! The air's force on cloth.
//!
//! Air that meets a triangle of area A and normal n at relative velocity u pushes it with ½ρA|u|(u·n)n,
//! and rubs along it a little. A third of that goes to each corner, kept as a matrix that multiplies u, so
//! that each substep can apply it implicitly: however light the cloth, it never overtakes the wind.

use super::batches::Layout;
use super::topology::Topology;
use crate::solver::{Block, Bodies, ByBlock, LANES, Wide, refill, rotated};
use core::f64::consts::TAU;
use springald_math::internal::lanes::Vector;
use springald_math::{Vector3, sin};

/// The drag coefficient of a flat plate facing the wind.
const PLATE_DRAG: f32 = 1.2;

/// Friction along the cloth, as a fraction of the drag across it.
const SKIN_FRICTION: f32 = 0.02;

/// For each axis, the frequencies in hertz of two waves of gusts, chosen never to fall into step.
const GUSTS: [[f64; 2]; 3] = [[0.37, 1.13], [0.53, 1.71], [0.71, 2.29]];

/// `wind` with its gusts at `time`.
pub(super) fn gusting(wind: Vector3<f32>, turbulence: f32, time: f64) -> Vector3<f32> {
    let gust = GUSTS
        .map(|[slow, fast]| (0.6 * sin(TAU * slow * time) + 0.4 * sin(TAU * fast * time)) as f32);
    wind + Vector3::from(gust) * (turbulence * wind.norm())
}

/// Triangles whose corners are in the same three blocks, as [links are batched](super::batches).
#[derive(Clone, Copy, Debug)]
struct FaceBatch {
    blocks: [u32; 3],
    /// How many lanes round from the first corner each is.
    rotations: [u8; 3],
    /// A bit for each lane of the first block that has a whole triangle.
    lanes: u8,
}

#[derive(Debug, Default)]
pub(super) struct Faces {
    batches: Vec<FaceBatch>,
    /// For each face, its batch times eight plus its lane.
    places: Vec<u32>,
}

impl Clone for Faces {
    springald_math::clone_fields!(batches, places);
}

impl Faces {
    pub(super) fn new(topology: &Topology, layout: Layout) -> Self {
        let slots =
            |face: usize| topology.faces[face].corners.map(|corner| layout.slot(corner as usize));
        let key = |face: usize| {
            let slots = slots(face);
            (
                slots.map(|slot| (slot / LANES) as u32),
                slots.map(|slot| (slot.wrapping_sub(slots[0]) % LANES) as u8),
            )
        };
        let mut order: Vec<_> = (0..topology.faces.len()).collect();
        order.sort_by_cached_key(|&face| (key(face), slots(face)));
        let mut faces = Self { batches: Vec::new(), places: vec![0; order.len()] };
        // A triangle that is listed twice needs two batches.
        for group in order.chunk_by(|&a, &b| key(a) == key(b) && slots(a) != slots(b)) {
            let (blocks, rotations) = key(group[0]);
            let mut lanes = 0;
            for &face in group {
                let lane = slots(face)[0] % LANES;
                lanes |= 1 << lane;
                faces.places[face] = (faces.batches.len() * LANES + lane) as u32;
            }
            faces.batches.push(FaceBatch { blocks, rotations, lanes });
        }
        faces
    }

    pub(super) fn remove(&mut self, face: usize) {
        let place = self.places[face] as usize;
        self.batches[place / LANES].lanes &= !(1 << (place % LANES));
    }
}

#[derive(Default)]
pub(super) struct Aerodynamics {
    /// For each block, the sum over its particles' triangles of A·nnᵀ: xx, yy and zz, and then xy, yz and zx.
    matrices: Vec<[Block; 2]>,
}

impl Aerodynamics {
    /// Measures the triangles as they now stand.
    #[inline(always)]
    pub(super) fn measure<F: Wide>(&mut self, bodies: &mut Bodies, faces: &Faces) {
        refill(&mut self.matrices, bodies.shift.len(), [Block::default(); 2]);
        let points = ByBlock::new(bodies);
        for FaceBatch { blocks, rotations, lanes } in &faces.batches {
            let first = points
                .rotated_line::<F>([blocks[0] as usize, blocks[1] as usize], rotations[1].into());
            let second =
                points.rotated_line([blocks[0] as usize, blocks[2] as usize], rotations[2].into());
            let normal =
                Vector::select(F::mask((*lanes).into()), first.cross(second), Vector::zero());
            let Vector([x, y, z]) = normal;
            let Vector([u, v, w]) =
                normal * (F::of(1.0) / (F::of(6.0) * normal.length()).max(F::of(1e-20)));
            let diagonal = Vector([u * x, v * y, w * z]);
            let others = Vector([u * y, v * z, w * x]);
            for corner in 0..3 {
                let back = (LANES - usize::from(rotations[corner])) % LANES;
                let sums = &mut self.matrices[blocks[corner] as usize];
                sums[0].add(rotated(diagonal, back));
                sums[1].add(rotated(others, back));
            }
        }
    }

    #[inline(always)]
    pub(super) fn apply<F: Wide>(
        &self,
        bodies: &mut Bodies,
        wind: Vector3<f32>,
        air_density: f32,
        time: f32,
    ) {
        let scale = F::splat(0.5 * PLATE_DRAG * air_density * time);
        for ((velocity, inverse_mass), [diagonal, others]) in
            bodies.velocity.iter_mut().zip(&bodies.inverse_mass).zip(&self.matrices)
        {
            let Vector([xx, yy, zz]) = diagonal.load::<F>();
            let Vector([xy, yz, zx]) = others.load::<F>();
            let air = Vector::splat(&wind) - velocity.load::<F>();
            let Vector([x, y, z]) = air;
            let area = xx + yy + zz;
            let across = Vector([
                xx * x + xy * y + zx * z,
                xy * x + yy * y + yz * z,
                zx * x + yz * y + zz * z,
            ]);
            let rate = scale * air.length() * F::load(inverse_mass);
            let implicit = rate / (F::of(1.0) + rate * area * F::splat(1.0 + SKIN_FRICTION));
            velocity.add((across + air * (area * F::splat(SKIN_FRICTION))) * implicit);
        }
    }
}
