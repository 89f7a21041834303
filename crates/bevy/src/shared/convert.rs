//! Bevy's vectors out of Springald, and its entities in.

use super::engine::*;
use bevy::prelude::{Entity, Vec2, Vec3};
use springald::ballistics::round::{Homing, Round};
use springald::math::{Real, SVector, Vector2, Vector3};

pub(crate) mod sealed {
    pub trait Sealed {}
}

/// Springald answers in nalgebra's vectors; this gives Bevy's. Going in, Bevy's need no conversion. Sealed.
pub trait ToBevy: sealed::Sealed {
    /// `Vec2` or `Vec3`.
    type Vector;

    /// The same coordinates.
    fn to_bevy(self) -> Self::Vector;
}

impl sealed::Sealed for Vector2<f32> {}
impl ToBevy for Vector2<f32> {
    type Vector = Vec2;

    #[inline]
    fn to_bevy(self) -> Vec2 {
        Vec2::from_array(self.into())
    }
}

impl sealed::Sealed for Vector3<f32> {}
impl ToBevy for Vector3<f32> {
    type Vector = Vec3;

    #[inline]
    fn to_bevy(self) -> Vec3 {
        Vec3::from_array(self.into())
    }
}

/// The plane lies at z = 0.
pub(super) fn in_space<const D: usize>(vector: SVector<f32, D>) -> Vec3 {
    Vec3::from_array(core::array::from_fn(|axis| vector.get(axis).copied().unwrap_or(0.0)))
}

/// The builders of [`Round`] that name an entity. Springald knows an entity by its `to_bits`. Sealed.
pub trait EntityRound: sealed::Sealed {
    /// The same round, passing through the hitboxes that `shooter` owns.
    #[must_use]
    fn fired_by(self, shooter: Entity) -> Self;

    /// The same round, in [pursuit](Homing::pursuit) of the hitbox of `target` that has the lowest tag.
    #[must_use]
    fn pursuing(self, target: Entity, turn_rate: f32) -> Self;

    /// The same round, steering for that hitbox by [proportional navigation](Homing::proportional).
    #[must_use]
    fn intercepting(self, target: Entity, turn_rate: f32, gain: f32) -> Self;
}

impl<T: Real, const D: usize, U> sealed::Sealed for Round<T, D, U> {}
impl<T: Real, const D: usize, U> EntityRound for Round<T, D, U> {
    fn fired_by(self, shooter: Entity) -> Self {
        self.with_shooter(shooter.to_bits())
    }

    fn pursuing(self, target: Entity, turn_rate: f32) -> Self {
        self.with_homing(Homing::pursuit(target.to_bits(), turn_rate))
    }

    fn intercepting(self, target: Entity, turn_rate: f32, gain: f32) -> Self {
        self.with_homing(Homing::proportional(target.to_bits(), turn_rate, gain))
    }
}
