//! A small software renderer, so that examples write pictures on any machine.
//!
//! Draw space on a [`Canvas3`] and the plane on a [`Canvas2`]. Either gives an [`Image`], which
//! takes labels, tiles into a contact sheet and saves as PNG.
//!
//! ```
//! use springald_examples::picture::{Camera, Canvas2, Canvas3, Color, Image, Stroke};
//! use springald::math::Aabb;
//!
//! let mut space = Canvas3::new();
//! space.cuboid([0.0, -0.5, 0.0], [5.0, 0.5, 5.0], Color::GRASS);
//! space.sphere([0.0, 1.0, 0.0], 1.0, Color::RED);
//! space.line([[-4.0, 3.0, 0.0], [-1.0, 1.5, 0.0]], Stroke::new(Color::ORANGE, 2.0).glowing());
//! let left = space.render(&Camera::framing(space.bounds(), [1.0, 0.8, 1.5]), 160, 90);
//!
//! let mut plane = Canvas2::new(Aabb::new([0.0, 0.0], [16.0, 9.0]), 160, 90);
//! plane.disc([8.0, 4.5], 2.0, Color::BLUE);
//!
//! let mut sheet = Image::sheet(&[left, plane.into_image()], 2);
//! sheet.caption("Two views");
//! // sheet.save("target/pictures/views.png")?;
//! ```

mod camera;
mod canvas2;
mod canvas3;
mod color;
mod font;
mod grain;
mod image;
mod light;
mod occlusion;
mod raster;
mod render;
mod shadow;
mod solids;
mod stroke;
#[cfg(test)]
mod tests;

pub use camera::Camera;
pub use canvas2::Canvas2;
pub use canvas3::{Canvas3, CutAway, Finish, Paint};
pub use color::Color;
pub use image::Image;
pub use stroke::Stroke;
