//! The shade that gathers in corners, estimated from the depth buffer.
//!
//! After McGuire and others, "The Alchemy screen-space ambient obscurance algorithm" (2011).

use super::camera::View;
use super::raster;
use springald::math::{self, Vector3};

const TAPS: usize = 8;
/// Neighbouring cells use different taps, in a square pattern of this side which the blur averages out.
const PATTERN: usize = 3;

/// A point as an offset from the eye, and its normal; `None` for the sky.
pub(super) type Seen = Option<(Vector3<f32>, Vector3<f32>)>;

/// For each cell of a grid of what is `seen`, the share of the sky's light that arrives.
/// A cell is `pixels` wide.
pub(super) fn openness(seen: &[Seen], width: usize, pixels: f32, view: &View) -> Vec<f32> {
    let height = seen.len() / width;
    let reach = width.max(height) as f32 / 50.0;
    let spiral: [_; TAPS * PATTERN * PATTERN] = std::array::from_fn(|tap| {
        let (sin, cos) = math::sin_cos(tap as f32 * 2.399_963);
        let radius = 1.0 + reach * tap as f32 / (TAPS * PATTERN * PATTERN) as f32;
        ((cos * radius).round() as isize, (sin * radius).round() as isize)
    });
    let beside = |x: usize, y: usize, (dx, dy): (isize, isize)| {
        let x = x.checked_add_signed(dx)?;
        let y = y.checked_add_signed(dy)?;
        (x < width && y < height).then(|| y * width + x)
    };

    let mut rough = vec![1.0; seen.len()];
    raster::for_each_cell(&mut rough, width, |x, y| {
        let Some((point, normal)) = seen[y * width + x] else { return 1.0 };
        let radius = 1.5 * reach * pixels * view.depth(&point) / view.focal;
        let taps = spiral.iter().skip(y % PATTERN * PATTERN + x % PATTERN);
        let others = taps.step_by(PATTERN * PATTERN).filter_map(|&tap| seen[beside(x, y, tap)?]);
        let hidden = others.map(|(other, _)| {
            let distance = (other - point).norm();
            let rise = (other - point).dot(&normal) / (distance + 0.02 * radius);
            (rise - 0.1).max(0.0) * (2.0 - distance / radius).clamp(0.0, 1.0)
        });
        (1.0 - 1.9 * hidden.sum::<f32>() / TAPS as f32).max(0.2)
    });

    let mut smooth = vec![1.0; seen.len()];
    raster::for_each_cell(&mut smooth, width, |x, y| {
        let square = (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| (dx, dy)));
        let cells = square.map(|step| beside(x, y, step).unwrap_or(y * width + x));
        cells.map(|cell| rough[cell]).sum::<f32>() / 9.0
    });
    smooth
}
