//! Anti-aliased lines and dots.

use super::{Color, Image};
use springald::math::Vector3;

/// How far a glow spreads, in widths of its stroke.
const GLOW_REACH: f32 = 2.5;

/// How a line or dot is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub(super) color: Color,
    width: f32,
    glow: bool,
    pub(super) fade: bool,
}

impl Stroke {
    /// A line `width` pixels wide, or a dot that far across. The colour may be translucent.
    pub const fn new(color: Color, width: f32) -> Self {
        Self { color, width, glow: false, fade: false }
    }

    /// The same stroke with a halo, adding light: where many cross, they burn towards white.
    #[must_use]
    pub const fn glowing(mut self) -> Self {
        self.glow = true;
        self
    }

    /// The same stroke fading in from its first point to its last, as a tracer's tail does.
    #[must_use]
    pub const fn fading(mut self) -> Self {
        self.fade = true;
        self
    }

    /// The stroke of segment `index` of `count`.
    pub(super) fn along(mut self, index: usize, count: usize) -> Self {
        if self.fade {
            self.color.alpha *= (index + 1) as f32 / count as f32;
        }
        self
    }

    fn reach(&self) -> f32 {
        0.5 + self.width.max(1.0) * if self.glow { GLOW_REACH } else { 0.5 }
    }

    fn opacity(&self, distance: f32) -> f32 {
        let core = (0.5 * self.width.max(1.0) + 0.5 - distance).clamp(0.0, 1.0);
        let halo = if self.glow { (1.0 - distance / self.reach()).max(0.0) } else { 0.0 };
        self.color.alpha * self.width.min(1.0) * core.max(0.55 * halo * halo)
    }
}

impl Image {
    /// Segments drawn between two calls count as one shape.
    pub(super) fn begin_stroke(&mut self) {
        self.strokes = self.strokes.wrapping_add(1);
    }

    /// Draws a round-ended segment. `visible` says how much of a pixel shows at an interpolated z.
    pub(super) fn segment(
        &mut self,
        from: Vector3<f32>,
        to: Vector3<f32>,
        stroke: &Stroke,
        visible: impl Fn(usize, f32) -> f32,
    ) {
        let reach = stroke.reach();
        let run = to - from;
        if !run.sum().is_finite() {
            return;
        }
        let per_length = 1.0 / run.xy().norm_squared().max(f32::MIN_POSITIVE);
        let bottom = ((from.y.max(to.y) + reach).ceil() as usize).min(self.height);
        for row in (from.y.min(to.y) - reach) as usize..bottom {
            let y = row as f32 + 0.5 - from.y;
            let cross = |y: f32| run.x * (y / run.y).clamp(0.0, 1.0);
            let (a, b) =
                if run.y == 0.0 { (0.0, run.x) } else { (cross(y - reach), cross(y + reach)) };
            let right = ((from.x + a.max(b) + reach).ceil() as usize).min(self.width);
            for column in (from.x + a.min(b) - reach) as usize..right {
                let x = column as f32 + 0.5 - from.x;
                let fraction = ((x * run.x + y * run.y) * per_length).clamp(0.0, 1.0);
                let dx = x - run.x * fraction;
                let dy = y - run.y * fraction;
                let opacity = stroke.opacity((dx * dx + dy * dy).sqrt());
                if opacity > 0.0 {
                    let pixel = row * self.width + column;
                    self.ink(pixel, stroke, opacity * visible(pixel, from.z + run.z * fraction));
                }
            }
        }
    }

    /// Raises the current stroke's opacity at `pixel` to `opacity`.
    fn ink(&mut self, pixel: usize, stroke: &Stroke, opacity: f32) {
        let (last, inked) = self.inked[pixel];
        let before = if last == self.strokes { inked } else { 0.0 };
        if opacity > before {
            self.inked[pixel] = (self.strokes, opacity);
            let alpha = (opacity - before) / (1.0 - before);
            let mut light = stroke.color.light;
            if stroke.glow {
                light += self.pixels[pixel] * 0.35;
            }
            self.blend(pixel, light, alpha);
        }
    }
}
