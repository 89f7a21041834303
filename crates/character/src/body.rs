//! The body traits on a character, so that the verbs work on it.

use crate::Character;
use springald_math::{SVector, UnitQuaternion, Vector2, Vector3};
use springald_physics::body2d::{Body2, Body2Mut};
use springald_physics::body3d::{Body3, Body3Mut};

impl<const D: usize> Character<D> {
    /// A verb that only turns writes the position back too, and must not cost the character its ground.
    fn place(&mut self, feet: SVector<f32, D>) {
        if feet != self.feet() {
            // A verb is never refused, and a failed teleport changes nothing.
            _ = self.teleport(feet);
        }
    }
}

/// Its origin is its [feet](Character::feet), its velocity its [own](Character::velocity) and its up its
/// [own](Character::up). It always stands upright, so its angle and spin are 0.
impl Body2 for Character<2> {
    type Real = f32;
    type Vector = Vector2<f32>;

    #[inline]
    fn position(&self) -> Vector2<f32> {
        self.feet()
    }
    #[inline]
    fn angle(&self) -> f32 {
        0.0
    }
    #[inline]
    fn linear_velocity(&self) -> Vector2<f32> {
        self.velocity()
    }
    #[inline]
    fn angular_velocity(&self) -> f32 {
        0.0
    }
    #[inline]
    fn against_gravity(&self) -> Vector2<f32> {
        self.up()
    }
}

/// A velocity goes to [`Character::set_velocity`], and another position to [`Character::teleport`]; one that it
/// refuses is ignored. So are angles and spins: a verb that only turns does nothing.
impl Body2Mut for Character<2> {
    #[inline]
    fn set_linear_velocity(&mut self, velocity: Vector2<f32>) {
        self.set_velocity(velocity);
    }
    #[inline]
    fn set_angular_velocity(&mut self, _spin: f32) {}
    #[inline]
    fn set_transform(&mut self, position: Vector2<f32>, _angle: f32) {
        self.place(position);
    }
}

/// As in 2D. Its axes are the world's.
impl Body3 for Character<3> {
    type Real = f32;
    type Vector = Vector3<f32>;
    type Rotation = UnitQuaternion<f32>;

    #[inline]
    fn position(&self) -> Vector3<f32> {
        self.feet()
    }
    #[inline]
    fn orientation(&self) -> UnitQuaternion<f32> {
        UnitQuaternion::identity()
    }
    #[inline]
    fn linear_velocity(&self) -> Vector3<f32> {
        self.velocity()
    }
    #[inline]
    fn angular_velocity(&self) -> Vector3<f32> {
        Vector3::zeros()
    }
    #[inline]
    fn against_gravity(&self) -> Vector3<f32> {
        self.up()
    }
}

/// As in 2D.
impl Body3Mut for Character<3> {
    #[inline]
    fn set_linear_velocity(&mut self, velocity: Vector3<f32>) {
        self.set_velocity(velocity);
    }
    #[inline]
    fn set_angular_velocity(&mut self, _spin: Vector3<f32>) {}
    #[inline]
    fn set_transform(&mut self, position: Vector3<f32>, _orientation: UnitQuaternion<f32>) {
        self.place(position);
    }
}
