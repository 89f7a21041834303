//! The human figure.

use super::{Bone, Pose, Skeleton};
use crate::joints::{BoneFrame, Limit};
use springald_math::internal::direction;
use springald_math::{IntoVector, Vector3, rotation_about, rotation_between};

/// Each particle's parent, rest position and mass. The figure faces +Z, and its left is −X.
const PARTICLES: [(usize, [f32; 3], f32); 11] = [
    (Humanoid::HIP, [0.0, 1.02, 0.0], 16.0),
    (Humanoid::HIP, [-0.2, 0.52, 0.06], 7.0),
    (Humanoid::HIP, [0.2, 0.52, 0.06], 7.0),
    (Humanoid::HIP, [0.0, 1.52, 0.02], 16.0),
    (Humanoid::CHEST, [0.0, 1.92, 0.02], 5.0),
    (Humanoid::CHEST, [-0.3, 1.62, 0.12], 5.0),
    (Humanoid::CHEST, [0.3, 1.62, 0.12], 5.0),
    (Humanoid::LEFT_SHOULDER, [-0.56, 1.56, 0.28], 3.0),
    (Humanoid::RIGHT_SHOULDER, [0.56, 1.56, 0.28], 3.0),
    (Humanoid::LEFT_KNEE, [-0.2, 0.1, 0.16], 4.0),
    (Humanoid::RIGHT_KNEE, [0.2, 0.1, 0.16], 4.0),
];

/// A figure of 11 particles and 75 kg, standing somewhere. It converts into a [`Pose`].
///
/// It is mirrored: facing +Z with +Y up, its left is at −X, where glTF's is at +X. Swap the sides when you map a model to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Humanoid {
    ground: Vector3<f32>,
    height: f32,
    heading: f32,
    up: Vector3<f32>,
    velocity: Vector3<f32>,
}

impl Humanoid {
    /// The root.
    pub const HIP: usize = 0;
    /// The thigh swings 8° back to 105° forward, and 25° sideways.
    pub const LEFT_KNEE: usize = 1;
    /// Mirrors the left.
    pub const RIGHT_KNEE: usize = 2;
    /// The spine stays within 32° of upright, as the shoulders and head define that.
    pub const CHEST: usize = 3;
    /// The neck bends 45°.
    pub const HEAD: usize = 4;
    /// Swings 70° about the chest.
    pub const LEFT_SHOULDER: usize = 5;
    /// Mirrors the left.
    pub const RIGHT_SHOULDER: usize = 6;
    /// The arm folds 6° back to 132° forward, and 25° sideways.
    pub const LEFT_HAND: usize = 7;
    /// Mirrors the left.
    pub const RIGHT_HAND: usize = 8;
    /// The shin folds 5° forward to 95° back, and 15° sideways.
    pub const LEFT_FOOT: usize = 9;
    /// Mirrors the left.
    pub const RIGHT_FOOT: usize = 10;

    /// From the soles to the crown in the rest pose, in metres.
    pub const HEIGHT: f32 = 2.02;

    /// The bones, masses and limits. Its particles have a radius of 0.1 m.
    pub fn skeleton() -> Skeleton {
        let hinge = |axis: Vector3<f32>, min: f32, max: f32, sideways: f32| {
            Limit::hinge(axis, min.to_radians()..=max.to_radians())
                .with_sideways(sideways.to_radians())
        };
        let cone = |angle: f32| Limit::swing(angle.to_radians());
        let shoulders = [Self::LEFT_SHOULDER, Self::RIGHT_SHOULDER];
        let bones = PARTICLES.iter().enumerate().map(|(index, &(parent, position, mass))| {
            let bone = Vector3::from(position) - Vector3::from(PARTICLES[parent].1);
            let limit = match index {
                Self::HIP => return Bone::root(position).with_mass(mass),
                Self::LEFT_KNEE | Self::RIGHT_KNEE => hinge(-Vector3::x(), -8.0, 105.0, 25.0),
                Self::CHEST => {
                    cone(32.0).with_frame(BoneFrame::new(shoulders, [Self::HIP, Self::HEAD]))
                }
                Self::HEAD => cone(45.0),
                Self::LEFT_SHOULDER | Self::RIGHT_SHOULDER => cone(70.0),
                Self::LEFT_HAND | Self::RIGHT_HAND => {
                    hinge(bone.cross(&Vector3::z()), -6.0, 132.0, 25.0)
                }
                _ => hinge(Vector3::x(), -5.0, 95.0, 15.0),
            };
            Bone::new(parent, position).with_mass(mass).with_limit(limit)
        });
        Skeleton::new(bones, BoneFrame::new([Self::HIP, Self::CHEST], shoulders))
            .expect("the humanoid's constants make a valid skeleton")
    }

    /// In the rest pose, with its soles on `ground`.
    pub fn standing(ground: impl IntoVector<f32, 3>) -> Self {
        Self {
            ground: ground.into_vector(),
            height: Self::HEIGHT,
            heading: 0.0,
            up: Vector3::y(),
            velocity: Vector3::zeros(),
        }
    }

    /// Scales it to `height` metres.
    #[must_use]
    pub const fn with_height(self, height: f32) -> Self {
        Self { height, ..self }
    }

    /// Turns it by `heading` radians about +Y: at 0 it faces +Z, and at π/2 it faces +X.
    #[must_use]
    pub const fn with_heading(self, heading: f32) -> Self {
        Self { heading, ..self }
    }

    /// Stands it along `up`, of any length, by the shortest turn from +Y after its heading. With +Z up and a heading
    /// of 0 it faces −Y.
    #[must_use]
    pub fn with_up(self, up: impl IntoVector<f32, 3>) -> Self {
        Self { up: up.into_vector(), ..self }
    }

    /// Sets it moving as a whole, as the character was.
    #[must_use]
    pub fn with_velocity(self, velocity: impl IntoVector<f32, 3>) -> Self {
        Self { velocity: velocity.into_vector(), ..self }
    }
}

impl From<Humanoid> for Pose {
    fn from(Humanoid { ground, height, heading, up, velocity }: Humanoid) -> Self {
        // A bad height, heading or up makes a pose that `spawn` refuses.
        let is_valid = height > 0.0 && heading.is_finite() && direction(up).is_some();
        let scale = if is_valid { height / Humanoid::HEIGHT } else { f32::NAN };
        let turn = rotation_between(Vector3::y(), up) * rotation_about(Vector3::y(), heading);
        Self::new(
            PARTICLES.map(|(_, position, _)| ground + turn * (Vector3::from(position) * scale)),
        )
        .with_velocity(velocity)
    }
}
