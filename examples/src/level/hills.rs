//! Natural ground.

use super::geometry::raised;
use super::{GROUND, Geometry, noise};
use springald::math::{Vector2, Vector3};
use springald::physics::world::{Heightfield, WorldError};

/// Heights on a square grid.
#[derive(Clone, Debug, PartialEq)]
pub struct Hills {
    /// Samples along x, and as many along z.
    pub columns: usize,
    /// Row by row: x varies fastest.
    pub heights: Vec<f32>,
    /// The spacing of the samples, in metres.
    pub cell: f32,
    /// Where the first sample would be if its height were 0.
    pub origin: Vector3<f32>,
}

/// A square kilometre of hills some tens of metres high, centred on the origin.
///
/// It is `cells` across, from 1 to 4,096, and has two triangles a cell: 500 gives 500,000.
pub fn terrain(seed: u32, cells: usize) -> Hills {
    Hills::sample(Vector2::zeros(), 1000.0, cells.clamp(1, 4096), |place| rolling(seed, place))
}

/// 5,000 triangles of ground, 100 m across and 5 km from the origin, where `f32` steps by half a millimetre.
pub fn far_terrain() -> Hills {
    let center = Vector2::new(5000.0, 0.0);
    Hills::sample(center, 100.0, 50, |place| rolling(2, (place - center) * 6.0) / 5.0)
}

/// Broad swells, creased by winding valleys.
pub(super) fn rolling(seed: u32, place: Vector2<f32>) -> f32 {
    let layer = |index: u32, at: Vector2<f32>, octaves| {
        noise::fractal(seed.wrapping_mul(64).wrapping_add(8 * index), at, octaves)
    };
    let bend = Vector2::new(layer(0, place / 300.0, 2), layer(1, place / 300.0, 2));
    let bent = place + bend * 70.0;
    let crease = layer(2, bent / 170.0, 4);
    let valleys = (crease * crease + 0.004).sqrt();
    12.0 + 36.0 * layer(3, bent / 260.0, 3) + 30.0 * valleys + 2.2 * layer(4, place / 28.0, 3)
}

impl Hills {
    pub(super) fn sample(
        center: Vector2<f32>,
        side: f32,
        cells: usize,
        height: impl Fn(Vector2<f32>) -> f32,
    ) -> Self {
        let origin = raised(center.add_scalar(-side / 2.0), 0.0);
        let mut hills =
            Self { columns: cells + 1, heights: Vec::new(), cell: side / cells as f32, origin };
        hills.heights = (0..(cells + 1) * (cells + 1)).map(|at| height(hills.place(at))).collect();
        hills
    }

    fn place(&self, sample: usize) -> Vector2<f32> {
        let steps = Vector2::new((sample % self.columns) as f32, (sample / self.columns) as f32);
        self.origin.xz() + steps * self.cell
    }

    /// The same ground, ready for a world.
    pub fn heightfield(&self) -> Result<Heightfield, WorldError> {
        Heightfield::new(self.columns, self.heights.clone(), [self.cell; 2])?
            .with_origin(self.origin)
    }

    /// The same ground as triangles.
    pub fn geometry(&self) -> Geometry {
        let samples = self.heights.iter().enumerate();
        let vertices = samples.map(|(at, &height)| raised(self.place(at), height)).collect();
        let columns = self.columns as u32;
        let cells = (0..columns * (columns - 1)).filter(|at| at % columns < columns - 1);
        let halves = |at| [[at, at + columns, at + 1], [at + 1, at + columns, at + columns + 1]];
        let triangles: Vec<_> = cells.flat_map(halves).collect();
        Geometry { vertices, materials: vec![GROUND; triangles.len()], triangles }
    }
}
