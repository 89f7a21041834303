//! Sun, sky and haze.

use super::Color;
use crate::level::noise::{self, ramp};
use springald::math::Vector3;

const ZENITH: Vector3<f32> = Vector3::new(0.10, 0.24, 0.58);
const HORIZON: Vector3<f32> = Vector3::new(0.62, 0.70, 0.80);
const SKYLIGHT: Vector3<f32> = Vector3::new(0.33, 0.41, 0.58);
const GROUND_LIGHT: Vector3<f32> = Vector3::new(0.25, 0.22, 0.19);

pub(super) struct Daylight {
    pub(super) sun: Vector3<f32>,
    sunlight: Vector3<f32>,
    haze: f32,
}

impl Daylight {
    pub(super) fn new(sun: Vector3<f32>, haze: f32) -> Self {
        let low = Vector3::new(2.1, 1.35, 0.66);
        let high = Vector3::new(1.0, 0.9, 0.72);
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

/// Rolls highlights off toward white instead of clipping them.
pub(super) fn expose(light: Vector3<f32>) -> Vector3<f32> {
    const KNEE: f32 = 0.6;
    light.map(|light| {
        let over = (light - KNEE).max(0.0);
        light.min(KNEE) + over / (1.0 + over / (1.0 - KNEE))
    })
}
