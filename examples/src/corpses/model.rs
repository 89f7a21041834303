//! What a game would load from a file: a skeleton with Mixamo's names, and a run.

use super::Pose;
use core::f32::consts::TAU;
use springald::math::{Vector3, cos, rotation_about, sin};
use springald::physics::rig::{Rig, RigJoint};
use springald::physics::world::ShapePose;

/// The root.
pub(super) const HIPS: usize = 0;

/// Each joint's name, its parent, and its place in a T pose that faces +Z.
const JOINTS: [(&str, &str, [f32; 3]); 22] = [
    ("Hips", "", [0.0, 0.98, 0.0]),
    ("Spine", "Hips", [0.0, 1.09, 0.0]),
    ("Spine1", "Spine", [0.0, 1.21, -0.01]),
    ("Spine2", "Spine1", [0.0, 1.33, -0.01]),
    ("Neck", "Spine2", [0.0, 1.52, -0.02]),
    ("Head", "Neck", [0.0, 1.61, 0.0]),
    ("LeftShoulder", "Spine2", [0.06, 1.45, -0.01]),
    ("LeftArm", "LeftShoulder", [0.19, 1.44, -0.01]),
    ("LeftForeArm", "LeftArm", [0.47, 1.44, -0.01]),
    ("LeftHand", "LeftForeArm", [0.73, 1.44, -0.01]),
    ("LeftUpLeg", "Hips", [0.095, 0.92, 0.0]),
    ("LeftLeg", "LeftUpLeg", [0.095, 0.51, 0.0]),
    ("LeftFoot", "LeftLeg", [0.095, 0.09, 0.0]),
    ("LeftToeBase", "LeftFoot", [0.095, 0.02, 0.13]),
    ("RightShoulder", "Spine2", [-0.06, 1.45, -0.01]),
    ("RightArm", "RightShoulder", [-0.19, 1.44, -0.01]),
    ("RightForeArm", "RightArm", [-0.47, 1.44, -0.01]),
    ("RightHand", "RightForeArm", [-0.73, 1.44, -0.01]),
    ("RightUpLeg", "Hips", [-0.095, 0.92, 0.0]),
    ("RightLeg", "RightUpLeg", [-0.095, 0.51, 0.0]),
    ("RightFoot", "RightLeg", [-0.095, 0.09, 0.0]),
    ("RightToeBase", "RightFoot", [-0.095, 0.02, 0.13]),
];

/// From a joint on the left to its twin.
pub(super) const TO_RIGHT: usize = 8;

pub(crate) fn joint(name: &str) -> usize {
    JOINTS.iter().position(|joint| joint.0 == name).expect("the skeleton has that name")
}

pub(crate) fn joints() -> impl Iterator<Item = RigJoint> {
    JOINTS.into_iter().map(|(name, parent, place)| {
        let parent = (!parent.is_empty()).then(|| joint(parent));
        let from = parent.map_or([0.0; 3], |parent| JOINTS[parent].2);
        RigJoint::new(name, parent, ShapePose::at(Vector3::from(place) - Vector3::from(from)))
    })
}

/// Replaces `local` with each joint's transform, relative to its parent, after `distance` metres at `speed`.
pub(crate) fn run(rig: &Rig, distance: f32, speed: f32, local: &mut Pose) {
    local.clear();
    local.extend(rig.joints().iter().map(|joint| joint.bind));
    let vigour = (speed / 4.0).min(1.0);
    let phase = TAU * distance / (0.8 + 0.45 * speed);
    let mut turn = |joint: usize, axis: Vector3<f32>, angle: f32| {
        local[joint].rotation = rotation_about(axis, angle) * local[joint].rotation;
    };
    turn(HIPS, Vector3::x(), 0.15 * vigour);
    turn(joint("Spine1"), Vector3::y(), 0.2 * vigour * sin(phase));
    for (twin, side) in [(0, 1.0), (TO_RIGHT, -1.0)] {
        let forward = side * sin(phase);
        let lifted = 0.5 + 0.5 * side * cos(phase + 0.5);
        turn(
            joint("LeftUpLeg") + twin,
            Vector3::x(),
            -0.1 - 0.3 * vigour - (0.25 + 0.4 * vigour) * forward,
        );
        turn(joint("LeftLeg") + twin, Vector3::x(), 0.1 + (0.3 + 1.3 * vigour) * lifted);
        turn(joint("LeftArm") + twin, Vector3::z(), -1.3 * side);
        turn(joint("LeftArm") + twin, Vector3::x(), 0.7 * vigour * forward);
        turn(joint("LeftForeArm") + twin, Vector3::y(), -side * (0.2 + 1.2 * vigour));
    }
    local[HIPS].position.y -= 0.03 * vigour * cos(2.0 * phase);
}
