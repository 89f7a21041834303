//! What the solver needs of a rig, worked out once. Lengths are in the model's units, on the axes of a bone's joint.

use super::{Pose, Rotation, Vector};
use crate::ParticleError;
use crate::solver::segment_distance;
use springald_math::internal::unit_quaternion;
use springald_math::nalgebra::{Matrix3, Rotation3};
use springald_math::{Checksum, Digest, rotation_about, rotation_between, sin_cos, tan};
use springald_physics::rig::{Rig, RigBone};
use std::sync::Arc;

/// A bone is given at least this fraction of the mass of any that hangs from it. A lighter one would pass on too
/// little of a load in each iteration.
const LEAST_MASS: f32 = 0.2;

/// Its inertia is at least that of this fraction of its mass at its furthest joint, for the same reason.
const LEAST_INERTIA: f32 = 0.6;

/// It is also at least this fraction of its parent's, so that a foot can bear a landing within its limits.
const INHERITED_INERTIA: f32 = 0.25;

const EARTH: f32 = -crate::range::GRAVITY.data.0[0][1];

#[derive(Clone, Debug)]
pub(super) struct Part {
    pub joint: usize,
    /// An earlier part; the root's is itself.
    pub parent: usize,
    /// Its joint's scale in the bind pose. A figure's size is its own over this.
    pub bind_scale: f32,
    /// From its joint.
    pub center: Vector,
    pub half_axis: Vector,
    pub radius: f32,
    pub mass: f32,
    /// Over its mass. It is the same about every axis, which spares the solver a tensor.
    pub inertia: f32,
    /// What holds it and all below it out level on Earth.
    pub torque: f32,
    /// The frame of its limits, on its parent's axes and on its own: X along the bone, and Z the axis of bending.
    pub frames: [Rotation; 2],
    /// The tangents of half the least and greatest bend, and of the same sideways.
    pub swing: [[f32; 2]; 2],
    /// The sine and cosine of half the least and greatest twist.
    pub twist: [(f32, f32); 2],
    /// A bit for each later part that it collides with.
    pub collides: u64,
}

/// A rig, with its bones as parts: each after its parent.
#[derive(Clone, Debug)]
pub(super) struct Anatomy {
    pub rig: Rig,
    pub parts: Arc<[Part]>,
    /// For each joint, the part of the nearest bone above it, or else the root.
    pub carriers: Arc<[usize]>,
}

impl Part {
    fn new(joint: usize, bone: &RigBone, bind: &Pose) -> Result<Self, ParticleError> {
        let [along, rest, axis] = bone.directions()?;
        let basis = Matrix3::from_columns(&[rest, axis.cross(&rest), axis]);
        let basis = Rotation::from_rotation_matrix(&Rotation3::from_matrix_unchecked(basis));
        let limits = bone.limits;
        // Measured from the middle of its range, a bend stays far from the half turn at which a swing is undefined.
        let middle = 0.5 * (limits.bend[0] + limits.bend[1]);
        let frames = [rotation_about(axis, middle) * basis, rotation_between(rest, along) * basis];
        let half_axis = (bone.ends[1] - bone.ends[0]) * (0.5 * bind.scale);
        let radius = bone.radius * bind.scale;
        let half_length = half_axis.norm() + 2.0 / 3.0 * radius;
        Ok(Self {
            joint,
            parent: 0,
            bind_scale: bind.scale,
            center: (bone.ends[0] + bone.ends[1]) * (0.5 * bind.scale),
            half_axis,
            radius,
            mass: bone.density * bone.volume() * bind.scale * bind.scale * bind.scale,
            inertia: half_length * half_length / 3.0 + radius * radius / 4.0,
            torque: 0.0,
            frames: frames.map(|frame| unit_quaternion(frame.coords)),
            swing: [limits.bend.map(|angle| angle - middle), limits.sideways]
                .map(|range| range.map(|angle| tan(0.5 * angle))),
            twist: limits.twist.map(|angle| sin_cos(0.5 * angle)),
            collides: 0,
        })
    }

    /// Its middle and its half axis in the bind pose.
    fn bound(&self, bind: &[Pose]) -> [Vector; 2] {
        let Pose { position, rotation, .. } = bind[self.joint];
        [position + rotation * self.center, rotation * self.half_axis]
    }

    fn overlaps(&self, other: &Self, bind: &[Pose]) -> bool {
        let [[a, first], [b, second]] = [self, other].map(|part| part.bound(bind));
        segment_distance(b - a, [first, second]) < self.radius + other.radius
    }
}

impl Anatomy {
    pub(super) fn new(rig: &Rig) -> Result<Self, ParticleError> {
        let bind = rig.bind_pose();
        let mut parts = Vec::new();
        let mut carriers = vec![0; bind.len()];
        // For each joint, its own part if it has one, and otherwise its carrier.
        let mut owners = carriers.clone();
        for &index in rig.order() {
            let joint = &rig.joints()[index];
            carriers[index] = joint.parent.map_or(0, |parent| owners[parent]);
            owners[index] = carriers[index];
            if let Some(bone) = &joint.bone {
                owners[index] = parts.len();
                parts.push(Part {
                    parent: carriers[index],
                    ..Part::new(index, bone, &bind[index])?
                });
            }
        }
        for index in (1..parts.len()).rev() {
            let Part { joint, parent, mass, frames, .. } = parts[index];
            let to_parent = bind[parts[parent].joint].relative(&bind[joint]).rotation;
            parts[index].frames[0] = unit_quaternion((to_parent * frames[0]).coords);
            parts[parent].mass = parts[parent].mass.max(LEAST_MASS * mass);
            for end in [parent, index] {
                let arm = bind[joint].position - parts[end].bound(bind)[0];
                parts[end].inertia = parts[end].inertia.max(LEAST_INERTIA * arm.norm_squared());
            }
        }
        for index in 0..parts.len() {
            let parent = &parts[parts[index].parent];
            let inherited = INHERITED_INERTIA * parent.inertia * (parent.mass / parts[index].mass);
            parts[index].inertia = parts[index].inertia.max(inherited);
            let part = parts[index].clone();
            let mut above = Some(index);
            while let Some(at) = above {
                let arm = (part.bound(bind)[0] - bind[parts[at].joint].position).norm();
                parts[at].torque += EARTH * part.mass * arm.max(part.radius);
                above = (at > 0).then_some(parts[at].parent);
            }
            let later = (index + 1..parts.len()).filter(|&other| {
                parts[other].parent != index && !part.overlaps(&parts[other], bind)
            });
            parts[index].collides = later.fold(0, |bits, other| bits | 1 << other);
        }
        Ok(Self { rig: rig.clone(), parts: parts.into(), carriers: carriers.into() })
    }
}

impl Digest for Anatomy {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.rig);
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Anatomy {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.rig.serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Anatomy {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(&Rig::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}
