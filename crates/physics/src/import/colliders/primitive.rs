//! The solids that physics extensions describe by a few numbers.

use crate::import::Affine;
use crate::world::Shape;
use springald_math::{Vector3, sin_cos};
use std::f64::consts::TAU;

/// The sides of the hull that stands for a round solid. It lies within 1% of the radius inside it.
const SIDES: usize = 32;

/// A solid about the origin. Round ones run along Y, and their `radii` are the bottom's and the top's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Primitive {
    /// A box.
    Cuboid {
        /// Half of each side.
        half_extents: [f64; 3],
    },
    /// The hull of two spheres.
    Capsule {
        /// How far each centre is from the origin.
        half_height: f64,
        /// Of the spheres.
        radii: [f64; 2],
    },
    /// The hull of two discs.
    Cylinder {
        /// How far each is from the origin.
        half_height: f64,
        /// Of the discs.
        radii: [f64; 2],
    },
}

impl Primitive {
    /// The shape that it is under `stretch`, if there is one.
    pub(super) fn exactly(&self, stretch: &Affine) -> Option<Shape<3>> {
        let [x, y, z] = [0, 1, 2].map(|axis| stretch.axes[axis][axis].abs());
        let is_sheared = (0..3).any(|axis| stretch.axes[axis].abs().sum() != [x, y, z][axis]);
        let end = |height: f64| [0.0, (height * y) as f32, 0.0];
        let across = |radius: f64| (radius * x) as f32;
        Some(match *self {
            _ if is_sheared => return None,
            Self::Cuboid { half_extents: [a, b, c] } => {
                Shape::cuboid([0.0; 3], [a * x, b * y, c * z].map(|half| half as f32))
            }
            _ if x != z => return None,
            Self::Capsule { half_height, radii: [bottom, top] } if bottom == top && x == y => {
                Shape::capsule(end(-half_height), end(half_height), across(top))
            }
            Self::Cylinder { half_height, radii: [bottom, top] } if half_height * y > 0.0 => {
                let [low, high] = [-half_height, half_height]
                    .map(|height| end(height.copysign(height * stretch.axes[1].y)));
                match (bottom, top) {
                    _ if bottom == top => Shape::cylinder(low, high, across(top)),
                    (_, 0.0) => Shape::cone(low, high, across(bottom)),
                    (0.0, _) => Shape::cone(high, low, across(top)),
                    _ => return None,
                }
            }
            _ => return None,
        })
    }

    /// Points whose hull is it, or nearly.
    pub(super) fn points(&self) -> Vec<Vector3<f64>> {
        let turn = |step: usize| sin_cos(TAU * step as f64 / SIDES as f64);
        let ring = move |height: f64, radius: f64| {
            (0..SIDES)
                .map(turn)
                .map(move |(sin, cos)| Vector3::new(cos * radius, height, sin * radius))
        };
        match *self {
            Self::Cuboid { half_extents } => {
                let side =
                    |code: usize, axis: usize| if code >> axis & 1 == 1 { 1.0 } else { -1.0 };
                let corner =
                    |code| Vector3::from_fn(|axis, _| half_extents[axis] * side(code, axis));
                (0..8).map(corner).collect()
            }
            Self::Cylinder { half_height, radii: [bottom, top] } => {
                ring(-half_height, bottom).chain(ring(half_height, top)).collect()
            }
            Self::Capsule { half_height, radii: [bottom, top] } => {
                // Each parallel is on the sphere that reaches further its way. Where they tie, both have it.
                let parallels = (0..=SIDES / 2).map(turn).flat_map(|(sin, cos)| {
                    let lead = 2.0 * half_height * cos + top - bottom;
                    let slack = half_height * TAU / SIDES as f64;
                    let upper = (lead >= -slack).then_some((half_height + top * cos, top * sin));
                    let lower =
                        (lead < slack).then_some((bottom * cos - half_height, bottom * sin));
                    upper.into_iter().chain(lower)
                });
                parallels.flat_map(|(height, radius)| ring(height, radius)).collect()
            }
        }
    }
}
