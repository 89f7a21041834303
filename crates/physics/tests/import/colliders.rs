//! What collides: names, filters and physics extensions.

use crate::samples::Gltf;
use crate::{assert_near, assert_says, level, solid, world_of};
use serde_json::{Value, json};
use springald_physics::import::{self, ImportError, Layout, LayoutOptions, Unmarked};
use springald_physics::math::Vector3;
use springald_physics::world::{ShapePose, StaticWorld, World};

fn lay_out(file: &Gltf) -> Result<Layout<3>, ImportError> {
    import::layout_from_bytes(&file.glb(), &LayoutOptions::default())
}

fn named(names: &[&str]) -> Layout<3> {
    let nodes = names.iter().map(|name| json!({ "name": name, "mesh": 0 }));
    lay_out(&Gltf::square().with_nodes(nodes.collect())).unwrap()
}

#[test]
fn a_stand_in_collides_for_its_wall_and_the_skybox_does_not() {
    let load = |options| import::load_layout(level("col_names.gltf"), &options).unwrap();
    let layout = load(LayoutOptions::default());
    assert_eq!(solid(&layout), ["Wall"]);
    let mut world = StaticWorld::new();
    let wall = layout.insert_into(&mut world).unwrap().group("Wall").unwrap();
    wall.set_pose(&mut world, ShapePose::at([0.0, 2.0, 0.0])).unwrap();
    assert_eq!(world.raycast([0.2, -9.0, 0.2], [0.2, 9.0, 0.2]).unwrap().point.y, 3.0);

    let all = || LayoutOptions::default().with_unmarked(Unmarked::Collide);
    assert_eq!(solid(&load(all())), ["Wall", "Skybox"]);
    assert_eq!(solid(&load(all().with_filter(|node| node.name() != "Skybox"))), ["Wall"]);
    assert_eq!(solid(&load(all().with_filter(|node| node.name() != "Wall"))), ["Skybox"]);
}

#[test]
fn names_are_read_as_godot_and_unreal_read_them() {
    let marked = [
        "A-col",
        "B-COLONLY",
        "C-convcol.001",
        "D_convcolonly",
        "E$col2",
        "Sky",
        "stone_col",
        "Proto-colour",
    ];
    assert_eq!(solid(&named(&marked)), ["A", "B", "C.001", "D", "E2"]);
    assert_eq!(
        solid(&named(&["Floor", "stone_col", "Guide-noimp", "é"])),
        ["Floor", "stone_col", "é"]
    );
    let pieces = [
        "Door",
        "UCX_Door_00",
        "ubx_Door_01",
        "Door.001",
        "UCX_Door_00.001",
        "Rock_01",
        "UCX_Rock_01",
        "UCX_Lost",
    ];
    assert_eq!(solid(&named(&pieces)), ["Door", "Door", "Door.001", "Rock_01", "UCX_Lost"]);
}

#[test]
fn each_copy_of_a_prefab_has_its_own_stand_in_and_a_dropped_node_takes_its_children() {
    let nodes = json!([
        { "children": [1, 2] }, { "name": "Crate", "mesh": 0 }, { "name": "UCX_Crate", "mesh": 0 },
        { "name": "Crate", "mesh": 0, "children": [4] }, { "name": "UCX_Crate", "mesh": 0 },
        { "name": "Old-noimp", "children": [6] }, { "name": "Wall-col", "mesh": 0 },
        { "name": "Packed-col", "children": [8] }, { "mesh": 0, "scale": [0.5, 0.5, 0.5] },
    ]);
    let layout = lay_out(&Gltf::square().with_nodes(nodes)).unwrap();
    assert_eq!(
        layout.nodes().map(|node| node.objects().len()).collect::<Vec<_>>(),
        [0, 1, 0, 1, 0, 0, 0, 1]
    );
    assert_eq!(layout.node("Packed").unwrap().objects()[0].pose.scale, 0.5);
}

#[test]
fn a_filter_sees_names_and_extras() {
    let nodes = json!([{ "name": "A", "mesh": 0, "extras": { "solid": false } }, { "name": "B", "mesh": 0, "extras": 5 }]);
    let load = |options| {
        import::layout_from_bytes(&Gltf::square().with_nodes(nodes.clone()).glb(), &options)
            .unwrap()
    };
    assert_eq!(
        solid(&load(
            LayoutOptions::default().with_filter(|node| node.extras().flag("solid") != Some(false))
        )),
        ["B"]
    );
    assert!(solid(&load(LayoutOptions::default().with_unmarked(Unmarked::Ignore))).is_empty());
}

#[test]
fn a_convex_name_fills_in_all_its_pieces_and_a_stand_in_fills_in_each() {
    // Two tetrahedra, 9 m apart, whose faces share no vertices.
    let faces = [[0, 1, 2], [0, 1, 3], [0, 2, 3], [1, 2, 3]].as_flattened();
    let corner = |x: usize, at: usize| {
        format!("v {} {} {}\n", x + usize::from(at == 1), u8::from(at == 2), u8::from(at == 3))
    };
    let face = |x, corners: &[usize]| {
        corners.iter().map(|&at| corner(x, at)).collect::<String>() + "f -1 -2 -3\n"
    };
    let body: String =
        [0, 10].iter().flat_map(|&x| faces.chunks(3).map(move |own| face(x, own))).collect();
    for (name, objects, blocks_the_gap, is_filled) in
        [("A-col", 1, false, false), ("A-convcol", 1, true, true), ("UCX_A", 2, false, true)]
    {
        let file = format!("o {name}\ng by material\n{body}");
        let world = world_of(
            &import::layout_from_bytes(file.as_bytes(), &LayoutOptions::default()).unwrap(),
        );
        assert_eq!(world.len(), objects, "{name}");
        assert_eq!(
            world.line_of_sight([5.0, 9.0, 0.1], [5.0, -9.0, 0.1]),
            !blocks_the_gap,
            "{name}"
        );
        assert_eq!(world.sweep_sphere([0.2; 3], [0.2; 3], 0.01).is_some(), is_filled, "{name}");
    }
}

#[test]
fn an_invisible_wall_blocks() {
    let load = |options| import::load_layout(level("omi_wall.gltf"), &options).unwrap();
    let layout = load(LayoutOptions::default());
    assert_eq!(world_of(&layout).raycast([0.0, 4.9, 4.9], [30.0, 4.9, 4.9]).unwrap().point.x, 19.5);
    assert_eq!(solid(&layout), ["InvisibleWall"]);
    assert_eq!(
        solid(&load(LayoutOptions::default().with_unmarked(Unmarked::Collide))),
        ["", "InvisibleWall"]
    );
}

fn omi(shape: Value) -> Gltf {
    Gltf::square()
        .with("extensions/OMI_physics_shape/shapes", json!([shape]))
        .with("nodes/0/extensions/OMI_physics_body/collider/shape", json!(0))
}

fn khronos(shape: Value) -> Gltf {
    khronos_with(json!({ "geometry": { "shape": 0 } }))
        .with("extensions/KHR_implicit_shapes/shapes", json!([shape]))
}

fn khronos_with(collider: Value) -> Gltf {
    Gltf::square()
        .with("extensionsRequired", json!(["KHR_physics_rigid_bodies", "KHR_implicit_shapes"]))
        .with("nodes/0/extensions/KHR_physics_rigid_bodies/collider", collider)
}

/// How far the file's colliders reach from `from` along `direction`.
fn reach(file: &Gltf, from: [f32; 3], direction: [f32; 3]) -> f32 {
    let far = Vector3::from(from) + Vector3::from(direction) * 16.0;
    16.0 - world_of(&lay_out(file).unwrap()).raycast(far, from).unwrap().distance
}

#[test]
fn primitives_have_the_sizes_that_their_specifications_give() {
    let shape = |kind: &str, numbers: Value| json!({ "type": kind, kind: numbers });
    let both = json!({ "height": 3, "radiusTop": 1, "radiusBottom": 1 });
    for (file, expected) in [
        (omi(json!({ "type": "box" })), [0.5, 0.5]),
        (omi(json!({ "type": "sphere" })), [0.5, 0.5]),
        (omi(json!({ "type": "capsule" })), [0.5, 1.0]),
        (omi(json!({ "type": "cylinder" })), [0.5, 1.0]),
        (omi(shape("capsule", both.clone())), [1.0, 2.5]),
        (omi(shape("capsule", json!({ "height": 3, "radius": 1 }))), [1.0, 1.5]),
        (khronos(shape("box", json!({ "size": [2, 6, 4] }))), [1.0, 3.0]),
        (khronos(shape("sphere", json!({ "radius": 2 }))), [2.0, 2.0]),
        (khronos(json!({ "type": "capsule" })), [0.25, 0.5]),
        (khronos(json!({ "type": "cylinder" })), [0.25, 0.25]),
        (khronos(shape("cylinder", both.clone())), [1.0, 1.5]),
        (
            khronos(shape("cylinder", json!({ "height": 2, "radiusTop": 0, "radiusBottom": 1 }))),
            [0.5, 1.0],
        ),
        (
            khronos(shape("cylinder", json!({ "height": 2, "radiusTop": 1, "radiusBottom": 3 }))),
            [2.0, 1.0],
        ),
        (
            khronos(shape(
                "capsule",
                json!({ "height": 9, "radiusTop": 1.5, "radiusBottom": 1.25 }),
            )),
            [1.3755, 6.0],
        ),
        (khronos(shape("plane", json!({ "sizeX": 6, "sizeZ": 2 }))), [3.0, 0.0]),
    ] {
        let mut file = file;
        for scale in [[1.0, 1.0, 1.0], [2.0, 2.0, 2.0], [2.0, 0.5, 2.0], [-3.0, 2.0, 1.0_f32]] {
            file = file.with("nodes/0/scale", json!(scale));
            let found =
                [reach(&file, [0.0; 3], [1.0, 0.0, 0.0]), reach(&file, [0.0; 3], [0.0, 1.0, 0.0])];
            assert_near(
                [found[0] / scale[0].abs(), found[1] / scale[1]],
                expected,
                0.01 * expected[0],
            );
        }
    }
    let cone =
        khronos(shape("cylinder", json!({ "height": 2, "radiusTop": 0, "radiusBottom": 1 })));
    assert_near(
        [reach(&cone.with("nodes/0/scale", json!([1, -1, 1])), [0.0, 0.5, 0.0], [1.0, 0.0, 0.0])],
        [0.75],
        1e-5,
    );
}

#[test]
fn an_authored_solid_is_of_no_named_material() {
    let layout =
        lay_out(&omi(json!({ "type": "box" })).with("materials", json!([{ "name": "ice" }])))
            .unwrap();
    assert_eq!(layout.nodes().next().unwrap().objects()[0].material.0, 1);
    assert_eq!(layout.material_names(), ["ice", ""]);
}

#[test]
fn a_collider_may_be_a_mesh_or_another_nodes_meshes() {
    for file in [
        omi(json!({ "type": "trimesh", "trimesh": { "mesh": 0 } })),
        omi(json!({ "type": "convex", "convex": { "mesh": 0 } })),
        khronos_with(json!({ "geometry": { "mesh": 0, "convexHull": true } })),
        khronos_with(json!({ "geometry": { "node": 0 } })),
    ] {
        assert_eq!(
            reach(
                &file.with("nodes/0/translation", json!([0, 0, 3])),
                [0.5, 0.5, 0.0],
                [0.0, 0.0, 1.0]
            ),
            3.0
        );
    }
    let file = khronos_with(json!({ "geometry": { "node": 1, "convexHull": true } }));
    let others = [
        json!({ "mesh": 0, "translation": [70, 0, 0], "children": [2] }),
        json!({ "mesh": 0, "translation": [0, 0, 4] }),
    ];
    let nodes = json!([file.json["nodes"][0], others[0], others[1]]);
    assert_eq!(reach(&file.with("nodes", nodes), [0.0, 0.5, 2.0], [1.0, 0.0, 0.0]), 1.0);
}

#[test]
fn triggers_and_collapsed_nodes_do_not_block() {
    let nodes = json!([
        { "name": "Floor", "mesh": 0 },
        { "mesh": 0, "extensions": { "OMI_physics_body": { "trigger": { "shape": 0 } } } },
        { "mesh": 0, "extensions": { "KHR_physics_rigid_bodies": { "trigger": { "geometry": { "mesh": 0 } } } } },
        { "extensions": { "OMI_physics_body": { "type": "trigger" } }, "children": [4] },
        { "extensions": { "OMI_physics_shape": { "shape": 0 } } },
        { "extensions": { "OMI_physics_body": { "collider": { "shape": -1 } } } },
        { "mesh": 0, "scale": [0, 0, 0] },
    ]);
    let file = omi(json!({ "type": "box" })).with_nodes(nodes);
    assert_eq!(solid(&lay_out(&file).unwrap()), ["Floor"]);
    let first_draft = file
        .with("nodes/3/extensions/OMI_physics_body/type", json!("static"))
        .with("nodes/4/name", json!("Box"));
    assert_eq!(solid(&lay_out(&first_draft).unwrap()), ["Box"]);
}

#[test]
fn a_collider_that_cannot_be_read_is_an_error_and_never_a_gap() {
    for (file, cause) in [
        (omi(json!({ "type": "torus" })), "the type `torus` of shape 0"),
        (omi(json!({ "type": "box", "box": { "size": [1, -1, 1] } })), "its size is no length"),
        (omi(json!({ "type": "convex" })), "names no mesh"),
        (omi(json!({ "type": "trimesh", "trimesh": { "mesh": 4 } })), "mesh index 4"),
        (
            khronos_with(json!({ "geometry": { "shape": 0 } })),
            "the collider of node 0: shape index 0",
        ),
        (khronos_with(json!({ "geometry": { "node": "a" } })), "is no index"),
        (khronos_with(json!({})), "names no shape"),
        (
            Gltf::square().with("extensionsUsed", json!(["OMI_collider"])),
            "OMI_collider is not supported",
        ),
    ] {
        assert_says(lay_out(&file), cause);
    }
}
