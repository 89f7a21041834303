//! Scenes as named nodes: where they are, and moving them.

use crate::samples::Gltf;
use crate::{assert_near, assert_says, level, solid, world_of};
use serde_json::{Value, json};
use springald_physics::import::{self, Layout, LayoutOptions, UpAxis};
use springald_physics::math::{Digest, Rng, Vector3, rotation_about};
use springald_physics::world::{Cast, Layers, Material, ShapePose, StaticWorld, World};

fn lay_out(file: &Gltf, options: &LayoutOptions<'_, 3>) -> Layout<3> {
    import::layout_from_bytes(&file.glb(), options).unwrap()
}

fn scene(nodes: Value) -> Layout<3> {
    lay_out(&Gltf::square().with_nodes(nodes), &LayoutOptions::default())
}

#[test]
fn nodes_have_names_poses_parents_and_extras() {
    let layout = scene(json!([
        { "name": "Hall", "translation": [10, 0, 0], "scale": [2, 2, 2], "children": [1, 2] },
        { "name": "Door", "mesh": 0, "translation": [1, 0, 0], "extras": { "locked": 1, "key": "red", "tags": [1] } },
        { "name": "Spawn", "rotation": [0, 1, 0, 0] },
    ]));
    let door = layout.node("Door").unwrap();
    assert_eq!(door.pose(), ShapePose::at([12.0, 0.0, 0.0]).with_scale(2.0));
    assert_eq!(
        (door.parent().unwrap().name(), door.is_within("Hall"), door.is_within("Spawn")),
        ("Hall", true, false)
    );
    let extras = door.extras();
    assert_eq!(
        (extras.flag("locked"), extras.text("key"), extras.number("key")),
        (Some(true), Some("red"), None)
    );
    assert!(extras.to_json().contains(r#""tags":[1]"#));
    assert_near(
        layout.node("Spawn").unwrap().pose().to_world([1.0, 0.0, 0.0]),
        [8.0, 0.0, 0.0],
        1e-6,
    );
    assert_eq!(solid(&layout), ["Door"]);
}

#[test]
fn a_layout_is_hit_where_the_one_mesh_is_under_any_transforms() {
    let mut rng = Rng::new(5);
    let mut hits = 0;
    for round in 0..300 {
        let mut numbers =
            |count: usize| (0..count).map(|_| rng.between(-2.0_f32, 2.0)).collect::<Vec<_>>();
        let mut node = |kind: usize| {
            let scale = [numbers(1).repeat(3), numbers(3), [numbers(2), vec![0.0]].concat()];
            json!({ "mesh": 0, "translation": numbers(3), "rotation": numbers(4), "scale": scale[kind] })
        };
        let mut nodes = json!([node(round % 2), node(round % 3), node(0)]);
        nodes[0]["children"] = json!([1]);
        let file = Gltf::square().with_nodes(nodes).with_instances().with_morph();
        let mesh = crate::read(file.glb());
        let world = world_of(&lay_out(&file, &LayoutOptions::default()));
        for (corners, area) in crate::corners(&mesh)
            .iter()
            .zip(crate::areas(&mesh))
            .filter(|(_, area)| area.norm() > 0.02)
        {
            let middle = corners.iter().copied().map(Vector3::from).sum::<Vector3<f32>>() / 3.0;
            let reach = area.normalize() * 1e-4;
            let hit = world.raycast(middle + reach, middle - reach).unwrap();
            assert!(!hit.from_behind, "round {round}");
            hits += 1;
        }
        assert_eq!(world.len(), 4);
    }
    assert!(hits > 1500);
}

#[test]
fn copies_share_their_mesh_even_when_mirrored() {
    let held = |copies: usize| {
        let node = |at: usize| json!({ "mesh": 0, "rotation": [0, at, 0, 1], "scale": [if at.is_multiple_of(2) { 3 } else { -1 }, 3, 3] });
        let file = Gltf::square().with_nodes((0..copies).map(node).collect());
        let mut layout = None;
        let used = allocation_counter::measure(|| {
            layout = Some(lay_out(&file, &LayoutOptions::default()))
        });
        assert_eq!(solid(&layout.unwrap()).len(), copies);
        used.count_current
    };
    // Each copy keeps a list of objects, and nothing else.
    assert_eq!(held(120) - held(20), 100);
}

#[test]
fn options_choose_the_scale_the_up_axis_and_the_scene() {
    let file = Gltf::square()
        .with("nodes", json!([{ "name": "Day", "mesh": 0 }, { "name": "Night", "mesh": 0, "translation": [0, 0, 300] }]))
        .with("scenes", json!([{ "name": "day", "nodes": [0] }, { "name": "night", "nodes": [1] }]));
    let options = LayoutOptions::default;
    assert_eq!(solid(&lay_out(&file, &options())), ["Day"]);
    assert_eq!(solid(&lay_out(&file, &options().with_scene_index(1))), ["Night"]);
    let night = world_of(&lay_out(
        &file,
        &options().with_scene("night").with_scale(0.01).with_up_axis(UpAxis::Z),
    ));
    assert_near(
        night.raycast([0.005, 9.0, -0.002], [0.005, 0.0, -0.002]).unwrap().point,
        [0.005, 3.0, -0.002],
        1e-6,
    );

    let load = |options| import::layout_from_bytes(&file.glb(), &options);
    assert_says(load(options().with_scene("dusk")), "no scene or level `dusk` among [day, night]");
    assert_says(load(options().with_scene_index(2)), "no scene or level `2`");
    assert_says(load(options().with_scale(0.0)), "scale");
}

#[test]
fn a_hidden_node_collides_unless_it_is_filtered_out() {
    let top = |options| {
        let layout = import::load_layout(level("hidden.gltf"), &options).unwrap();
        world_of(&layout).raycast([0.2, 9.0, 0.2], [0.2, -9.0, 0.2]).unwrap().point.y
    };
    assert_eq!(top(LayoutOptions::default()), 5.0);
    assert_eq!(top(LayoutOptions::default().with_filter(|node| node.is_visible())), 0.0);
    assert_eq!(import::load_mesh(level("hidden.gltf")).unwrap().triangles().len(), 2);
    let beneath = scene(
        json!([{ "children": [1], "extensions": { "KHR_node_visibility": { "visible": false } } }, {}]),
    );
    assert!(beneath.nodes().all(|node| !node.is_visible()));
}

#[test]
fn an_objs_objects_and_groups_are_nodes() {
    let file = "v 0 0 0\nv 1 0 0\nv 0 0 1\nv 0 5 0\nv 1 5 0\nv 0 5 1\nf 1 2 3\ng default\ng Tür\nusemtl oak\nf 4 5 6\n\
                o Keep\ng Keep\nf 1 2 4\ng Roof tiles\nf 1 2 5\no\ng Tür\nf 4 6 1\n";
    let layout = import::layout_from_bytes(file.as_bytes(), &LayoutOptions::default()).unwrap();
    let nodes: Vec<_> =
        layout.nodes().map(|node| (node.name(), node.parent().map(|own| own.name()))).collect();
    assert_eq!(nodes, [("", None), ("Tür", None), ("Keep", None), ("Roof tiles", Some("Keep"))]);
    assert_eq!(layout.node("Tür").unwrap().objects()[0].bounds().min, Vector3::zeros());

    let mut world = StaticWorld::new();
    let placed = layout.insert_into(&mut world).unwrap();
    let hit = world.raycast([0.3, 9.0, 0.3], [0.3, 0.0, 0.3]).unwrap();
    assert_eq!(placed.node_of(hit.surface.object).unwrap().name(), "Tür");
    assert_eq!(layout.materials("oak").collect::<Vec<_>>(), [hit.surface.material]);
    assert_eq!(placed.group("Keep").unwrap().ids().len(), 2);
}

/// A hinge, with a leaf from 1 to 2 m out and a handle beyond that.
fn door(at: [f32; 3]) -> Layout<3> {
    scene(json!([
        { "name": "Wall", "mesh": 0, "translation": [0, 90, 0] },
        { "name": "Door", "translation": at, "children": [2] },
        { "name": "Leaf", "mesh": 0, "translation": [1, 0, 0], "children": [3] },
        { "name": "Handle", "mesh": 0, "translation": [1, 0, 0], "scale": [0.5, 1, 1] },
        { "name": "Floor", "mesh": 0, "translation": [0, -90, 0] },
    ]))
}

#[test]
fn a_door_is_found_by_name_given_a_layer_and_swung_about_its_hinge() {
    const DOORS: Layers = Layers::only(3);
    for at in [[0.0; 3], [5000.0, 20.0, -5000.0]] {
        let mut layout = door(at);
        for object in layout.objects_mut(|node| node.is_within("Door")) {
            (object.layers, object.material) = (DOORS, Material(7));
        }
        let mut world = StaticWorld::new();
        let door = layout.insert_into(&mut world).unwrap().group("Door").unwrap();
        let shut = world.checksum();
        assert!(
            door.ids().all(|id| world.get(id).unwrap().layers == DOORS) && door.ids().len() == 2
        );

        // A quarter turn in one tick sweeps the arc, and not its chord, half way through.
        let turned =
            |angle: f32| door.rest_pose().with_rotation(rotation_about([0.0, 1.0, 0.0], angle));
        door.move_to(&mut world, turned(std::f32::consts::FRAC_PI_2), 0.1).unwrap();
        for reach in [1.05_f32, 1.95, 2.05, 2.45] {
            let fly = Vector3::from(at)
                + Vector3::new(reach, 0.0, -reach) / 2.0_f32.sqrt()
                + Vector3::y() * 0.5;
            let hit = world.cast(&Cast::ray(fly, fly).during(0.0, 1.0)).unwrap();
            assert_near([hit.fraction], [0.5], 1e-3);
            assert_eq!(hit.surface.material, Material(7));
        }
        for tick in 0..2000 {
            world.end_tick();
            door.move_to(&mut world, turned(tick as f32 * 0.37), 0.1).unwrap();
        }
        world.end_tick();
        door.move_to(&mut world, door.rest_pose(), 0.1).unwrap();
        world.end_tick();
        assert_eq!(world.checksum(), shut);
    }
}

#[test]
fn a_group_passes_over_what_is_gone_and_a_bad_move_moves_nothing() {
    let mut world = StaticWorld::new();
    let door = door([0.0; 3]).insert_into(&mut world).unwrap().group("Door").unwrap();
    let before = world.checksum();
    assert!(door.move_to(&mut world, ShapePose::at([f32::NAN; 3]), 0.1).is_err());
    assert!(door.move_to(&mut world, ShapePose::at([1.0; 3]).with_scale(2.0), 0.1).is_err());
    assert!(door.move_to(&mut world, ShapePose::at([1.0; 3]), 0.0).is_err());
    assert_eq!(world.checksum(), before);

    let [leaf, handle] = door.ids().collect::<Vec<_>>()[..] else { panic!() };
    world.remove(leaf);
    door.set_pose(&mut world, ShapePose::at([0.0, 3.0, 0.0]).with_scale(2.0)).unwrap();
    assert_eq!(world.get(handle).unwrap().pose, ShapePose::at([4.0, 3.0, 0.0]).with_scale(2.0));
}

#[test]
fn a_layout_that_a_world_refuses_adds_nothing() {
    let mut layout = door([0.0; 3]);
    layout.objects_mut(|node| node.name() == "Floor").for_each(|object| object.pose.scale = -1.0);
    let mut world = StaticWorld::new();
    assert!(layout.insert_into(&mut world).is_err());
    assert_eq!(world.checksum(), StaticWorld::<3>::new().checksum());
}

#[test]
fn a_scene_past_a_limit_is_refused() {
    let load = |file: Gltf| import::layout_from_bytes(&file.glb(), &LayoutOptions::default());
    let chain =
        (0..1026).map(|at| json!({ "children": Vec::from_iter((at < 1025).then_some(at + 1)) }));
    assert_says(load(Gltf::square().with("nodes", chain.collect())), "more than 1024 ancestors");
    assert_says(
        load(Gltf::square().with_instances().with("accessors/2/count", json!(1 << 21))),
        "more than 1048576 nodes",
    );
    assert_says(
        load(Gltf::square().with("accessors/1/count", json!(u32::MAX))),
        "more than 16777216 triangles",
    );
    assert_says(
        load(Gltf::square().with("nodes/0/translation", json!([1e12, 0, 0]))),
        "the collider of ``",
    );
}
