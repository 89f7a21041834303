use crate::samples::{Gltf, SQUARE, floats};
use crate::{areas, assert_near, assert_refused, level, read, world_of};
use serde_json::json;
use springald_physics::import::{self, LayoutOptions, UpAxis};

#[track_caller]
fn assert_corners(file: &Gltf, expected: [[f32; 3]; 4]) {
    for (vertex, expected) in read(file.glb()).vertices().iter().zip(expected) {
        assert_near(*vertex, expected, 1e-6);
    }
}

#[test]
fn a_gate_is_where_its_armature_is() {
    let bounds = import::load_mesh(level("skinned_gate.gltf")).unwrap().bounds();
    assert_eq!((bounds.min.x, bounds.max.x), (50.0, 51.0));
    let options = LayoutOptions::default().with_scale(2.0).with_up_axis(UpAxis::Z);
    let bounds =
        world_of(&import::load_layout(level("skinned_gate.gltf"), &options).unwrap()).bounds();
    assert_near(bounds.min, [100.0, 0.0, 0.0], 1e-3);
    assert_near(bounds.max, [102.0, 2.0, 0.0], 1e-3);
}

#[test]
fn joints_place_a_skinned_mesh_and_its_own_node_does_not() {
    let skinned = || Gltf::square().with_skin().with("nodes/0/scale", json!([9, 9, 9]));
    assert_corners(&skinned(), SQUARE);
    // The joints are not in the scene.
    let turned = skinned()
        .with("nodes/1/rotation", json!([0, 1, 0, 1]))
        .with("nodes/1/scale", json!([2, 2, 2]));
    assert_corners(&turned, SQUARE.map(|[x, y, _]| [0.0, 2.0 * y, -2.0 * x]));
    let bent = skinned().with("nodes/2/translation", json!([0, 1, 4]));
    assert_corners(&bent, SQUARE.map(|[x, y, _]| [x, y, 3.0 * y]));
    let unbound = skinned().with("skins/0/inverseBindMatrices", json!(null));
    assert_corners(&unbound, SQUARE.map(|[x, y, _]| [x, 1.75 * y, 0.0]));
    let morphed = skinned().with_morph().with("nodes/1/scale", json!([1, 1, 3]));
    assert_corners(&morphed, SQUARE.map(|[x, y, _]| [x, y, 6.0]));
    let mirrored = skinned().with("nodes/1/scale", json!([-1, 1, 1]));
    assert!(areas(&read(mirrored.glb())).iter().all(|area| area.z > 0.0));
}

#[test]
fn every_set_of_weights_counts_and_they_are_scaled_to_one() {
    let mut file = Gltf::square().with_skin().with("nodes/2/translation", json!([0, 1, 8]));
    let joints = file.accessor(&[1, 9, 9, 9].repeat(4), 5121, "VEC4", 4);
    let weights = file.accessor(&floats(&[1.0, 0.0, 0.0, 0.0]).repeat(4), 5126, "VEC4", 4);
    let file = file
        .with("meshes/0/primitives/0/attributes/JOINTS_1", json!(joints))
        .with("meshes/0/primitives/0/attributes/WEIGHTS_1", json!(weights));
    assert_corners(&file, SQUARE.map(|[x, y, _]| [x, y, 4.0 + 3.0 * y]));
}

#[test]
fn a_primitive_without_weights_stays_with_its_node() {
    let file = Gltf::square().with("nodes/0", json!({ "mesh": 0, "skin": 0, "scale": [9, 9, 9] }));
    assert_corners(&file, SQUARE.map(|corner| corner.map(|at| 9.0 * at)));
}

#[test]
fn a_broken_skin_is_named() {
    for (path, value, cause) in [
        ("nodes/0/skin", json!(3), "skin index 3 is out of range"),
        ("skins/0/joints", json!([1]), "joint index 1 is out of range"),
        ("skins/0/joints", json!([1, 7]), "skin 0: node index 7"),
        ("skins/0/joints", json!([1, 2, 0]), "fewer inverse bind matrices"),
        ("accessors/3/count", json!(3), "differ in length"),
        ("nodes/2/children", json!([1]), "node 1 is its own ancestor"),
    ] {
        assert_refused(Gltf::square().with_skin().with(path, value).glb(), cause);
    }
}
