//! The air's force on cloth.
//!
//! Air that meets a triangle of area A and normal n at relative velocity u pushes it with ½ρA|u|(u·n)n,
//! and rubs along it a little. A third of that goes to each corner, kept as a matrix that multiplies u, so
//! that each substep can apply it implicitly: however light the cloth, it never overtakes the wind.

use crate::solver::{Block, Bodies, LANES, Row, Slots, Wide, refill};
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

#[derive(Default)]
pub(super) struct Aerodynamics {
    /// For each slot, the sum over its triangles of A·nnᵀ: xx, yy, zz, xy, yz and zx, and padding.
    sums: Vec<[f32; 8]>,
    /// The diagonals and the other entries, by block.
    matrices: Vec<[Block; 2]>,
    places: Vec<Vector3<f64>>,
}

impl Aerodynamics {
    /// Measures the triangles, whose corners are slots, as they now stand.
    pub(super) fn measure(&mut self, bodies: &Bodies, triangles: &[[u32; 3]]) {
        let slots = bodies.shift.len() * LANES;
        self.places.clear();
        self.places.extend(
            (0..slots)
                .map(|slot| bodies.origin.at(slot).cast::<f64>() + bodies.shift.at(slot).cast()),
        );
        refill(&mut self.sums, slots, [0.0; 8]);
        for corners in triangles {
            let [a, b, c] = corners.map(|corner| self.places[corner as usize]);
            let normal = (b - a).cross(&(c - a)).cast::<f32>();
            let [x, y, z] = normal.data.0[0];
            let scale = 1.0 / (6.0 * normal.norm()).max(1e-20);
            let [u, v, w] = [x * scale, y * scale, z * scale];
            let part = [u * x, v * y, w * z, u * y, v * z, w * x, 0.0, 0.0];
            for &corner in corners {
                let sum = &mut self.sums[corner as usize];
                *sum = core::array::from_fn(|entry| sum[entry] + part[entry]);
            }
        }
        self.matrices.clear();
        self.matrices.extend(self.sums.chunks_exact(LANES).map(|sums| {
            let row = |entry: usize| -> Row { core::array::from_fn(|lane| sums[lane][entry]) };
            [Block([row(0), row(1), row(2)]), Block([row(3), row(4), row(5)])]
        }));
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
