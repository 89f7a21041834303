//! Where a scene stands, how large it is and how fast it ticks.

use crate::Grouping;
use springald_physics::math::{Rng, SVector, UnitQuaternion, Vector3, rotation_about};
use std::f64::consts::PI;

/// How far from the origin scenes stand, in metres. The lists' lengths share no factor, so that their values mix.
const DISTANCES: [f64; 4] = [0.0, 300.0, 1000.0, 5000.0];
const TICK_RATES: [f32; 5] = [60.0, 30.0, 240.0, 120.0, 50.0];
const GROUPINGS: [Grouping; 3] = [Grouping::Solids, Grouping::OneMesh, Grouping::Meshes];
const SIZES: [f64; 7] = [1.0, 2.0, 0.5, 1.0, 4.0, 1.0, 0.7];

/// One way to put a scene into a world.
#[derive(Clone, Debug)]
pub struct Setting<const D: usize> {
    /// From the scene's axes to the world's; in 2D, about z.
    pub rotation: UnitQuaternion<f64>,
    /// Where the scene's origin is.
    pub origin: Vector3<f64>,
    /// Metres to one unit of the scene.
    pub size: f64,
    /// Seconds in a tick.
    pub dt: f32,
    /// What its blocks are made into.
    pub grouping: Grouping,
    /// For whatever else the test varies.
    pub rng: Rng,
}

impl<const D: usize> Setting<D> {
    /// The scene as it is described: solids, at 60 Hz.
    pub fn plain() -> Self {
        Self {
            rotation: UnitQuaternion::identity(),
            origin: Vector3::zeros(),
            size: 1.0,
            dt: 1.0 / 60.0,
            grouping: Grouping::Solids,
            rng: Rng::new(0),
        }
    }

    /// `count` settings. Sixty cover every mix of distance, tick rate and grouping, and a quarter stay on the axes.
    pub fn many(seed: u64, count: usize) -> impl Iterator<Item = Self> {
        let mut rng = Rng::new(seed);
        (0..count).map(move |index| {
            let axis = if D == 2 { Vector3::z() } else { any_direction(&mut rng, 3) };
            let is_turned = index > 0 && rng.unit::<f64>() < 0.75;
            let angle = if is_turned { rng.between(-PI, PI) } else { 0.0 };
            Self {
                rotation: rotation_about(axis, angle),
                origin: any_direction(&mut rng, D) * DISTANCES[index % DISTANCES.len()],
                size: SIZES[index % SIZES.len()],
                dt: 1.0 / TICK_RATES[index % TICK_RATES.len()],
                grouping: GROUPINGS[index % GROUPINGS.len()],
                rng: Rng::new(rng.unit::<f64>().to_bits()),
            }
        })
    }

    /// A place in the scene, in the world.
    pub fn point(&self, point: [f64; 3]) -> SVector<f32, D> {
        narrow(self.origin + self.rotation * Vector3::from(point) * self.size)
    }

    /// A displacement, velocity or acceleration of the scene, turned and scaled.
    pub fn vector(&self, vector: [f64; 3]) -> SVector<f32, D> {
        narrow(self.rotation * Vector3::from(vector) * self.size)
    }

    /// A vector of the scene, turned but not scaled.
    pub fn direction(&self, direction: [f64; 3]) -> SVector<f32, D> {
        narrow(self.rotation * Vector3::from(direction))
    }

    /// A length of the scene, in metres.
    pub fn length(&self, length: f64) -> f32 {
        (length * self.size) as f32
    }

    /// A place in the world, in the scene.
    pub fn local_point(&self, point: SVector<f32, D>) -> Vector3<f64> {
        self.rotation.inverse() * (widen(point) - self.origin) / self.size
    }

    /// The inverse of [`Self::vector`].
    pub fn local_vector(&self, vector: SVector<f32, D>) -> Vector3<f64> {
        self.rotation.inverse() * widen(vector) / self.size
    }

    /// At least one step of an `f32` coordinate within `reach` of the scene's origin, in the scene's units.
    pub fn rounding(&self, reach: f64) -> f64 {
        f64::from(f32::EPSILON) * (self.origin.amax() / self.size + reach)
    }

    /// How many ticks make `seconds`.
    pub fn ticks(&self, seconds: f64) -> u32 {
        (seconds / f64::from(self.dt)).round() as u32
    }
}

fn any_direction(rng: &mut Rng, dimensions: usize) -> Vector3<f64> {
    Vector3::from_fn(|axis, _| if axis < dimensions { rng.between(-1.0, 1.0) } else { 0.0 })
        .normalize()
}

fn narrow<const D: usize>(vector: Vector3<f64>) -> SVector<f32, D> {
    SVector::from_fn(|axis, _| vector[axis] as f32)
}

fn widen<const D: usize>(vector: SVector<f32, D>) -> Vector3<f64> {
    Vector3::from_fn(|axis, _| if axis < D { vector[axis].into() } else { 0.0 })
}
