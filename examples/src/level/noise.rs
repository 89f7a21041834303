//! Repeatable noise, from integer hashes and exactly rounded arithmetic.

use springald::math::Vector2;

/// A value from −1 to 1 for each cell of a grid.
#[inline]
pub(crate) fn at_cell(seed: u32, x: i32, y: i32) -> f32 {
    let mut bits = (x as u32).wrapping_mul(0x9e37_79b1)
        ^ (y as u32).wrapping_mul(0x85eb_ca77)
        ^ seed.wrapping_mul(0xc2b2_ae3d);
    bits = (bits ^ bits >> 15).wrapping_mul(0x2c1b_3c6d);
    bits = (bits ^ bits >> 13).wrapping_mul(0x297a_2d39);
    (bits >> 8) as f32 / (1 << 23) as f32 - 1.0
}

/// From −1 to 1, with features about one unit across.
#[inline]
pub(crate) fn smooth(seed: u32, at: Vector2<f32>) -> f32 {
    let split = |value: f32| {
        let cell = (value as i32).saturating_sub(i32::from(value < 0.0));
        (cell, ramp(0.0, 1.0, value - cell as f32))
    };
    let (x, across) = split(at.x);
    let (y, down) = split(at.y);
    let row = |y: i32| {
        let left = at_cell(seed, x, y);
        let right = at_cell(seed, x.wrapping_add(1), y);
        left + (right - left) * across
    };
    let near = row(y);
    let far = row(y.wrapping_add(1));
    near + (far - near) * down
}

/// From −1 to 1: `octaves` layers of [`smooth`], each finer, fainter and turned to hide the grid.
pub(crate) fn fractal(seed: u32, mut at: Vector2<f32>, octaves: u32) -> f32 {
    let mut sum = 0.0;
    let mut weight = 0.54;
    for octave in 0..octaves {
        at = Vector2::new(0.8 * at.x - 0.6 * at.y + 17.3, 0.6 * at.x + 0.8 * at.y + 5.9);
        sum += weight * smooth(seed.wrapping_add(octave), at);
        (at, weight) = (at * 2.03, weight * 0.46);
    }
    sum
}

/// Eases from 0 where `value` is `from` to 1 where it is `to`.
#[inline]
pub(crate) fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let fraction = ((value - from) / (to - from)).clamp(0.0, 1.0);
    fraction * fraction * (3.0 - 2.0 * fraction)
}
