//! Detail finer than triangles, made from noise.

use super::Finish;
use crate::level::noise::{self, ramp};
use springald::math::{Vector2, Vector3};

/// The length and height of a block of masonry, in metres.
const BLOCK: [f32; 2] = [1.5, 0.7];
const ROCK: Vector3<f32> = Vector3::new(0.24, 0.23, 0.18);

/// A point on a surface.
pub(super) struct Spot {
    pub(super) point: Vector3<f32>,
    pub(super) normal: Vector3<f32>,
    pub(super) color: Vector3<f32>,
    /// The metres that a pixel spans here.
    pub(super) blur: f32,
}

impl Spot {
    pub(super) fn apply(&mut self, finish: Finish) {
        match finish {
            Finish::Flat | Finish::Smooth => {}
            Finish::Ground => self.weather(),
            Finish::Masonry => self.lay_blocks(),
        }
    }

    /// Fades out detail that is too small for the pixels, and would sparkle.
    fn resolved(&self, size: f32) -> f32 {
        ramp(1.0, 3.0, size / self.blur)
    }

    fn weather(&mut self) {
        let layer = |size: f32| {
            let weight = self.resolved(size);
            let turned = self.point.xz() + Vector2::new(self.point.z, -self.point.x) * 0.6;
            if weight > 0.0 { weight * noise::smooth(5, turned / size) } else { 0.0 }
        };
        let fine = layer(0.6);
        let middle = layer(2.1);
        let broad = layer(6.3);
        let steepness = 1.0 - self.normal.y.abs() + 0.012 * fine + 0.03 * middle + 0.04 * broad;
        let soft = 0.008 + 0.05 * (1.0 - self.resolved(2.1));
        let bare = ramp(0.21 - soft, 0.21 + soft, steepness);
        self.color *= 1.0 + 0.14 * fine + 0.1 * middle + 0.08 * broad;
        if bare > 0.0 {
            let bed = (self.point.y + 0.5 * middle + 1.2 * broad) / 0.9;
            let ledge = (bed - bed.floor() - 0.5) * self.resolved(0.9);
            let rock = ROCK * (1.0 + 0.22 * fine + 0.2 * middle + 0.35 * ledge);
            self.color = self.color.lerp(&rock, bare);
        }
    }

    fn lay_blocks(&mut self) {
        let Self { point, normal, .. } = *self;
        let along = if normal.x.abs() > normal.z.abs() { point.z } else { point.x };
        let up = if normal.y.abs() > 0.9 { point.z / 2.0 } else { point.y };
        // The offset keeps joints off round coordinates, where walls tend to end.
        let course = up / BLOCK[1] + 0.37;
        let block = along / BLOCK[0] + 0.5 * course.floor() + 0.37;
        let tone = noise::at_cell(3, block.floor() as i32, course.floor() as i32);
        let joint = (course - course.floor()).min(2.0 * (block - block.floor())) < 0.12;
        let stain = noise::smooth(4, Vector2::new(along / 3.0, up / 7.0));
        let laid = 0.14 * tone - if joint { 0.25 * self.resolved(BLOCK[1] / 2.0) } else { 0.0 };
        self.color *= 1.0 + laid * self.resolved(BLOCK[1]) + 0.16 * stain;
    }
}
