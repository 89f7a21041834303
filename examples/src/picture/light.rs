//! Sun, sky, haze and the grain of surfaces.

use super::{Color, Finish};
use crate::level::noise::{self, ramp};
use springald::math::{Vector2, Vector3};

const ZENITH: Vector3<f32> = Vector3::new(0.10, 0.24, 0.58);
const HORIZON: Vector3<f32> = Vector3::new(0.62, 0.70, 0.80);
const SKYLIGHT: Vector3<f32> = Vector3::new(0.33, 0.41, 0.58);
const GROUND_LIGHT: Vector3<f32> = Vector3::new(0.25, 0.22, 0.19);
/// The length and height of a block of masonry, in metres.
const BLOCK: [f32; 2] = [1.5, 0.7];

pub(super) struct Daylight {
    pub(super) sun: Vector3<f32>,
    sunlight: Vector3<f32>,
    haze: f32,
}

impl Daylight {
    pub(super) fn new(sun: Vector3<f32>, haze: f32) -> Self {
        let (low, high) = (Vector3::new(2.1, 1.35, 0.66), Vector3::new(1.0, 0.9, 0.72));
        Self { sun, sunlight: low.lerp(&high, ramp(0.15, 0.8, sun.y)), haze }
    }

    /// The light that falls on a surface, given the shares of sun and sky that reach it.
    pub(super) fn on(&self, normal: &Vector3<f32>, sun: f32, sky: f32) -> Vector3<f32> {
        let facing = normal.dot(&self.sun);
        // Brighter toward the sun and on one flank, so that shaded faces still differ.
        let around = 1.0 + 0.15 * facing + 0.1 * normal.x;
        let ambient = GROUND_LIGHT.lerp(&SKYLIGHT, 0.5 + 0.5 * normal.y) * around;
        ambient * sky + self.sunlight * (facing.max(0.0) * sun * (0.65 + 0.35 * sky))
    }

    /// What is left of `light` after it has come from `offset`.
    pub(super) fn through_haze(&self, light: Vector3<f32>, offset: &Vector3<f32>) -> Vector3<f32> {
        let distance = offset.norm();
        let depth = (distance / self.haze) * (distance / self.haze);
        light.lerp(&self.horizon(&(offset / distance)), depth / (1.0 + depth))
    }

    /// The sky in the unit `direction`; below the horizon, a plain backdrop.
    pub(super) fn sky(&self, direction: &Vector3<f32>) -> Vector3<f32> {
        let horizon = self.horizon(direction);
        if direction.y <= 0.0 {
            return horizon.lerp(&Color::hex(0x8794a6).light, ramp(0.05, 1.0, -direction.y));
        }
        let clear = horizon.lerp(&ZENITH, direction.y / (direction.y + 0.16));
        let overhead = direction.xz() * (1.6 / (direction.y + 0.12));
        let density = noise::fractal(11, overhead, 5);
        let cloud = Vector3::new(1.15, 1.04, 0.93).lerp(&HORIZON, ramp(0.15, 0.7, density));
        clear.lerp(&cloud, 0.85 * ramp(0.0, 0.4, density) * ramp(0.0, 0.1, direction.y))
    }

    fn horizon(&self, direction: &Vector3<f32>) -> Vector3<f32> {
        let toward = 0.5 + 0.5 * direction.dot(&self.sun);
        HORIZON.lerp(&Vector3::new(1.15, 0.92, 0.66), toward * toward)
    }
}

/// What a finish multiplies the colour by at `point`, where a pixel spans `blur` metres.
pub(super) fn grain(finish: Finish, point: &Vector3<f32>, normal: &Vector3<f32>, blur: f32) -> f32 {
    let resolved = |size: f32| ramp(1.0, 3.0, size / blur);
    match finish {
        Finish::Flat | Finish::Smooth => 1.0,
        Finish::Ground => {
            let layer = |size: f32| noise::smooth(5, point.xz() / size) * resolved(size);
            1.0 + 0.16 * layer(0.8) + 0.13 * layer(3.1)
        }
        Finish::Masonry => {
            let along = if normal.x.abs() > normal.z.abs() { point.z } else { point.x };
            let up = if normal.y.abs() > 0.9 { point.z / 2.0 } else { point.y };
            // The offset keeps joints off round heights, where walls tend to end.
            let course = up / BLOCK[1] + 0.37;
            let block = along / BLOCK[0] + 0.5 * course.floor() + 0.37;
            let tone = noise::at_cell(3, block.floor() as i32, course.floor() as i32);
            let joint = (course - course.floor()).min(2.0 * (block - block.floor())) < 0.12;
            let stain = noise::smooth(4, Vector2::new(along / 3.0, up / 7.0));
            let laid = 0.14 * tone - if joint { 0.25 * resolved(BLOCK[1] / 2.0) } else { 0.0 };
            1.0 + laid * resolved(BLOCK[1]) + 0.16 * stain
        }
    }
}

/// Rolls highlights off toward white instead of clipping them.
pub(super) fn expose(light: Vector3<f32>) -> Vector3<f32> {
    const KNEE: f32 = 0.6;
    light.map(|light| {
        let over = (light - KNEE).max(0.0);
        light.min(KNEE) + over / (1.0 + over / (1.0 - KNEE))
    })
}
