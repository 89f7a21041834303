//! The particles rows.

mod cloth;
mod ragdolls;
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
        setup: ragdolls::setup,
    },
    Row {
        name: "cloth",
        peer: "rapier3d soft body",
        unit: "step",
        target: 3.0,
        setup: cloth::setup,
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
