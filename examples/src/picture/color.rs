//! Colours.

use springald::math::Vector3;

/// A colour with an opacity. Channels hold amounts of light, under a gamma of 2.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color {
    pub(super) light: Vector3<f32>,
    pub(super) alpha: f32,
}

macro_rules! palette {
    ($($name:ident = $hex:literal),* $(,)?) => {$(
        #[doc = concat!("`", stringify!($hex), "`.")]
        pub const $name: Self = Self::hex($hex);
    )*};
}

impl Color {
    palette! {
        WHITE = 0xffffff, PAPER = 0xf6f3ec, GREY = 0x8d929a, INK = 0x222831, BLACK = 0x000000,
        RED = 0xd9453b, ORANGE = 0xf28c28, YELLOW = 0xf4c945, GREEN = 0x3fa060, TEAL = 0x27a5a5,
        BLUE = 0x3577d1, PURPLE = 0x8a5cc7, STONE = 0xc4b9a5, WOOD = 0xa9773f, GRASS = 0x759448,
    }

    /// The opaque colour `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        let r = r as f32 / 255.0;
        let g = g as f32 / 255.0;
        let b = b as f32 / 255.0;
        Self { light: Vector3::new(r * r, g * g, b * b), alpha: 1.0 }
    }

    /// The `index`th of a cycle of colours that are easily told apart.
    pub const fn series(index: usize) -> Self {
        [Self::BLUE, Self::ORANGE, Self::GREEN, Self::RED, Self::PURPLE, Self::TEAL, Self::YELLOW]
            [index % 7]
    }

    /// The same colour with an opacity from 0 to 1. Solids in 3D are always opaque.
    #[must_use]
    pub const fn with_alpha(mut self, alpha: f32) -> Self {
        self.alpha = alpha.clamp(0.0, 1.0);
        self
    }

    /// The colour `fraction` of the way to `other`.
    #[must_use]
    pub fn mix(self, other: Self, fraction: f32) -> Self {
        let fraction = fraction.clamp(0.0, 1.0);
        Self {
            light: self.light.lerp(&other.light, fraction),
            alpha: self.alpha + (other.alpha - self.alpha) * fraction,
        }
    }
}
