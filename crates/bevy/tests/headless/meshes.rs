//! A level from Bevy's meshes and glTF scenes.

use super::game::{Game, assert_near, with_assets};
use crate::base::prelude::*;
use crate::base::{LevelError, LevelMeshes, LevelObject, LevelReady};
use bevy::asset::RenderAssetUsages;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;
use springald::math::Rng;
use springald::physics::import::{self, LayoutOptions, Unmarked};
use springald::physics::world::StaticWorld;

const SAMPLES: &str = "../physics/tests/import/levels";

#[derive(Resource, Default)]
struct Readied(usize);

fn game(folder: &str) -> Game {
    let mut game = with_assets(folder, Level::<3>::plugin());
    game.init_resource::<Readied>()
        .add_observer(|_: On<LevelReady>, mut count: ResMut<Readied>| count.0 += 1);
    game
}

fn spawn_scene(game: &mut Game, name: &str, meshes: LevelMeshes) -> Entity {
    let scene = game.world().resource::<AssetServer>().load(format!("{name}#Scene0"));
    let before = game.world().resource::<Readied>().0;
    let root = game.spawn((WorldAssetRoot(scene), meshes));
    game.wait(|world| world.resource::<Readied>().0 > before);
    root
}

fn add(game: &mut Game, mesh: impl Into<Mesh>) -> Mesh3d {
    Mesh3d(game.world_mut().resource_mut::<Assets<Mesh>>().add(mesh))
}

#[test]
fn a_spawned_scene_collides_as_its_file_does() {
    for (folder, name) in [
        ("example/assets", "keep.gltf"),
        ("example/assets", "dummy.gltf"),
        ("tests/assets", "khronos_colliders.gltf"),
        (SAMPLES, "col_names.gltf"),
        (SAMPLES, "omi_wall.gltf"),
        (SAMPLES, "skinned_gate.gltf"),
    ] {
        let mut game = game(folder);
        spawn_scene(&mut game, name, LevelMeshes::default());
        let mut expected = StaticWorld::new();
        let path = format!("{}/../../{folder}/{name}", env!("CARGO_MANIFEST_DIR"));
        import::load_layout(path, &LayoutOptions::default())
            .unwrap()
            .insert_into(&mut expected)
            .unwrap();
        let level = game.world().resource::<Level<3>>();
        assert_eq!(level.len(), expected.len(), "{name}");

        let mut rng = Rng::new(1);
        let mut hits = 0;
        for (_, object) in expected.iter().flat_map(|own| [own; 60]) {
            let bounds = object.bounds();
            let mut point = || {
                Vec3::from_array(
                    [0, 1, 2]
                        .map(|axis| rng.between(bounds.min[axis] - 0.2, bounds.max[axis] + 0.2)),
                )
            };
            let (start, end) = (point(), point());
            let [own, wanted] = [&level.0, &expected]
                .map(|world| world.raycast(start, end).map_or(-1.0, |hit| hit.distance));
            assert_near(own, wanted, 1e-3);
            hits += usize::from(own >= 0.0);
        }
        assert!(hits >= 5, "{name}");
        assert_eq!(game.world().resource::<Readied>().0, 1);
    }
}

#[test]
fn a_scenes_door_moves_with_its_hinge_and_its_stand_in_with_its_crate() {
    let mut game = game("example/assets");
    let meshes = LevelMeshes::default()
        .with_material("wood", SurfaceMaterial(5))
        .with_filter(|node| node.name() != "Lift");
    let root = spawn_scene(&mut game, "keep.gltf", meshes);
    let [door, leaf, chest, stand_in] =
        ["Door", "Leaf-col", "Crate", "UCX_Crate_00"].map(|name| game.named(name));
    let through_door = |game: &mut Game| {
        game.shot(vec3(0.5, 1.0, -7.0), vec3(0.5, 1.0, -9.0))
            .map(|hit| (hit.entity, hit.impact.material.0))
    };
    assert_eq!(through_door(&mut game), Some((Some(leaf), 5)));
    assert_eq!(game.shot(vec3(5.0, 2.0, -5.0), vec3(5.0, 0.05, -5.0)), None);

    game.transform(door).rotation = Quat::from_xyzw(0.0, 1.0, 0.0, 1.0).normalize();
    game.transform(chest).translation = vec3(10.0, 2.0, 10.0);
    game.ticks(1);
    assert_eq!(through_door(&mut game), None);
    let hit = game.shot(vec3(10.0, 9.0, 10.0), vec3(10.0, 0.0, 10.0)).unwrap();
    assert_eq!(hit.entity, Some(chest));
    assert_near(hit.point().y, 2.5, 1e-5);
    let primitive = game.world().get::<Children>(stand_in).unwrap()[0];
    assert!(game.world().get::<Mesh3d>(primitive).is_none());

    // Read again, the undrawn stand-in still counts.
    let objects = game.world().resource::<Level<3>>().len();
    game.insert(root, LevelMeshes::default().with_unmarked(Unmarked::Collide));
    game.ticks(1);
    assert_eq!(game.world().resource::<Level<3>>().len(), objects + 2, "the lift and the banner");
    game.world_mut().despawn(root);
    game.ticks(1);
    assert!(game.world().resource::<Level<3>>().is_empty());
}

#[test]
fn a_filter_sees_extras_and_a_collider_that_cannot_be_read_is_reported() {
    let mut game = game("tests/assets");
    spawn_scene(
        &mut game,
        "khronos_colliders.gltf",
        LevelMeshes::default().with_filter(|node| node.extras().flag("solid") == Some(true)),
    );
    assert_eq!(game.world().resource::<Level<3>>().len(), 1);

    let scene = game.world().resource::<AssetServer>().load("khronos_colliders.gltf#Scene1");
    game.spawn((WorldAssetRoot(scene), LevelMeshes::default()));
    game.wait(|world| !world.resource::<Messages<LevelError>>().is_empty());
    assert!(game.take::<LevelError>()[0].to_string().contains("shape index 9 is out of range"));
}

#[test]
fn bevys_own_meshes_are_solid_once_they_have_loaded_and_copies_share_them() {
    let mut game = game("tests/assets");
    let late = game.world().resource::<Assets<Mesh>>().reserve_handle();
    let root = game.spawn((
        LevelMeshes::default().with_layers(Layers::only(2)),
        Mesh3d(late.clone()),
        Transform::from_scale(vec3(8.0, 2.0, 8.0)),
    ));
    let strip = Mesh::new(PrimitiveTopology::TriangleStrip, RenderAssetUsages::default())
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_POSITION,
            vec![[0.0, 3.0, 0.0], [0.0, 3.0, 1.0], [1.0, 3.0, 0.0], [1.0, 3.0, 1.0]],
        );
    let strip = add(&mut game, strip);
    let roof = game.spawn((strip, ChildOf(root)));
    game.ticks(3);
    assert_eq!(game.world().resource::<Readied>().0, 0);

    game.world_mut()
        .resource_mut::<Assets<Mesh>>()
        .insert(&late, Cuboid::from_length(1.0).into())
        .unwrap();
    game.ticks(1);
    let mut down = |x: f32| {
        game.shot(vec3(x, 16.0, x), vec3(x, 0.0, x))
            .map(|hit| (hit.entity, hit.point().y, hit.normal().y))
    };
    assert_eq!(
        [down(-3.9), down(7.0)],
        [Some((Some(root), 1.0, 1.0)), Some((Some(roof), 6.0, 1.0))]
    );
    assert_eq!(game.world().get::<LevelObject<3>>(roof).unwrap().layers, Layers::only(2));

    let ball = add(&mut game, Sphere::new(1.0));
    let mut bytes_for_a_copy = |x: f32| {
        game.spawn((LevelMeshes::default(), ball.clone(), Transform::from_xyz(x, 0.0, 0.0)));
        allocation_counter::measure(|| game.ticks(1)).bytes_total
    };
    let [first, second] = [20.0, 30.0].map(&mut bytes_for_a_copy);
    assert!(second * 5 < first, "{first} {second}");
}

#[test]
fn a_mesh_that_is_only_on_the_gpu_is_reported() {
    let mut game = game("tests/assets");
    let mut mesh = Mesh::from(Cuboid::default());
    mesh.take_gpu_data().unwrap();
    let mesh = add(&mut game, mesh);
    game.spawn((LevelMeshes::default(), mesh));
    let errors = game.collect::<LevelError>(3);
    assert!(errors.len() == 1 && errors[0].to_string().contains("MAIN_WORLD"), "{errors:?}");
}
