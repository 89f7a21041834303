//! The particles rows.

mod cloth;
mod ragdolls;
mod rigged;
mod sleepers;

use crate::Row;
use rapier3d::math::Vector;
use springald::math::Vector3;

pub(super) const ROWS: &[Row] = &[
    Row {
        name: "ragdolls",
        peer: "rapier3d, 11 capsules each (a richer model)",
        unit: "body-step",
        target: 5.0,
        setup: ragdolls::against_rapier,
    },
    Row {
        name: "ragdolls_jolt",
        peer: "Jolt 5.5, 11 capsules each (a richer model)",
        unit: "body-step",
        target: 8.0,
        setup: || ragdolls::against_jolt(200),
    },
    Row {
        name: "ragdoll_one_jolt",
        peer: "Jolt 5.5, 11 capsules (a richer model)",
        unit: "step",
        target: 1.0,
        setup: || ragdolls::against_jolt(1),
    },
    Row {
        name: "ragdoll_pile",
        peer: "Jolt 5.5, the same 16 capsules each",
        unit: "body-step",
        target: 3.0,
        setup: rigged::heap,
    },
    Row {
        name: "rigged_jolt",
        peer: "Jolt 5.5, the same 16 capsules each",
        unit: "body-step",
        target: 3.0,
        setup: rigged::apart,
    },
    Row {
        name: "cloth",
        peer: "rapier3d soft body",
        unit: "step",
        target: 3.0,
        setup: cloth::against_rapier,
    },
    Row {
        name: "cloth_jolt",
        peer: "Jolt 5.5 soft body",
        unit: "step",
        target: 4.0,
        setup: cloth::against_jolt,
    },
    Row {
        name: "cliff_cloth",
        peer: "ours with no self-collision",
        unit: "step",
        target: 0.333,
        setup: cloth::self_collision,
    },
    Row {
        name: "cliff_pushers",
        peer: "ours awake",
        unit: "body-step",
        target: 10.0,
        setup: sleepers::setup,
    },
];

fn to_rapier(vector: Vector3<f32>) -> Vector {
    Vector::from_array(vector.into())
}
