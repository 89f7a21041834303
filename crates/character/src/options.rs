//! A character's size, and the ground that it can take.

use core::ops::RangeInclusive;
use springald_math::internal::check;
use springald_math::{Checksum, Digest, Expected, InvalidValue};
use springald_physics::world::Layers;

const SIZE: RangeInclusive<f64> = 1e-3..=1e5;
const REACH: RangeInclusive<f64> = 0.0..=1e5;

/// An `f32` this many radii from the origin moves in steps of an eighth of the radius.
const RADII_FROM_ORIGIN: f32 = 1_048_576.0;

/// Leaves room for a tick's travel within what worlds accept.
const MAX_DISTANCE: f32 = 1e8;

/// The outline of a character. It stays upright.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum CharacterShape {
    /// A capsule, or a ball if its height is twice its radius.
    #[default]
    Capsule,
    /// In 2D only: a box, whose half width is the radius. It stands level on the very edge of a ledge.
    Box,
}

impl Digest for CharacterShape {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&(*self as u8));
    }
}

springald_math::options! {
    /// What a [`Character`](crate::Character) is like. The defaults are for a person, in metres.
    CharacterOptions {
        /// Its outline: a capsule by default.
        shape, with_shape: CharacterShape() = CharacterShape::Capsule;
        /// Half its width: 0.3 by default.
        radius, with_radius: number(SIZE) = 0.3;
        /// From its feet to the top of its head: 1.8 by default. A capsule's is at least twice its radius.
        height, with_height: number(SIZE) = 1.8;
        /// The fraction of its height that it keeps in a crouch: 0.6 by default. A capsule gets no lower than a ball.
        crouch_fraction, with_crouch_fraction: number(0.1..=1.0) = 0.6;
        /// The tallest step that it walks up: 0.35 by default.
        step_height, with_step_height: number(REACH) = 0.35;
        /// The furthest that it is pulled down to stay on the ground: 0.5 by default. From higher, it falls.
        snap_distance, with_snap_distance: number(REACH) = 0.5;
        /// The steepest ground, in radians up to 1.5: 45° by default.
        max_slope, with_max_slope: number(0.0..=1.5) = core::f32::consts::FRAC_PI_4;
        /// The pull against its up: 20 by default, as most games want more than Earth's.
        gravity, with_gravity: number(0.0..=1e7) = 20.0;
        /// The layers that it collides with: all by default.
        layers, with_layers: Layers() = Layers::ALL;
        /// Those of its layers that hold one-way platforms, which are solid from above only: none by default. An object
        /// that is also on another of its layers is wholly solid.
        one_way_layers, with_one_way_layers: Layers() = Layers::NONE;
        /// Whether it keeps the velocity of a lift or conveyor that it leaves, until it lands: true by default.
        keeps_ground_velocity, with_keeps_ground_velocity: flag() = true;
        /// The seconds in which its [camera offset](crate::Character::camera_offset) shrinks by 63%: 0.08 by default.
        camera_smoothing, with_camera_smoothing: number(0.0..=1e3) = 0.08;
    }
}

impl CharacterOptions {
    /// The same character in other units: `scaled(32.0)` for 32 pixels to the metre.
    #[must_use]
    pub fn scaled(self, units_per_metre: f32) -> Self {
        Self {
            radius: self.radius * units_per_metre,
            height: self.height * units_per_metre,
            step_height: self.step_height * units_per_metre,
            snap_distance: self.snap_distance * units_per_metre,
            gravity: self.gravity * units_per_metre,
            ..self
        }
    }

    /// Also checks that the options fit each other, in `D` dimensions.
    pub(crate) fn validate_in<const D: usize>(&self) -> Result<(), InvalidValue> {
        self.validate()?;
        check::count("dimensions", D, 2..=3)?;
        let (name, value, rule) = match self.shape {
            CharacterShape::Box if D != 2 => ("dimensions", D as f64, "2 for a box"),
            CharacterShape::Capsule if self.height < 2.0 * self.radius => {
                ("height", self.height.into(), "at least twice the radius")
            }
            _ => return Ok(()),
        };
        Err(InvalidValue::new(name, value, Expected::Other(rule)))
    }

    pub(crate) fn crouched_height(&self) -> f32 {
        let least = if self.shape == CharacterShape::Box { 0.0 } else { 2.0 * self.radius };
        least.max(self.height * self.crouch_fraction)
    }

    /// The radius of the largest ball that fits inside it, however it stands.
    pub(crate) fn inner_radius(&self) -> f32 {
        self.radius.min(0.5 * self.crouched_height())
    }

    /// How far from the origin it may go, on each axis.
    pub(crate) fn range(&self) -> f64 {
        (self.inner_radius() * RADII_FROM_ORIGIN).min(MAX_DISTANCE).into()
    }
}
