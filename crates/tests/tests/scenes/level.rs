use springald::math::{Rng, Vector3};
use springald::physics::world::{StaticWorld, World};
use springald_examples::level::*;
use std::collections::BTreeMap;

/// Whether every edge is crossed as often one way as the other.
fn is_closed(triangles: &[[u32; 3]]) -> bool {
    let mut balance = BTreeMap::new();
    for (from, to) in triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]) {
        *balance.entry((from.min(to), from.max(to))).or_insert(0) += if from < to { 1 } else { -1 };
    }
    balance.values().all(|&crossings| crossings == 0)
}

#[test]
fn the_dungeon_is_closed_and_of_its_stated_size() {
    let geometry = dungeon().geometry;
    assert!(is_closed(&geometry.triangles));
    assert!(!is_closed(&geometry.triangles[1..]));
    assert!((9_000..13_000).contains(&geometry.triangles.len()), "{}", geometry.triangles.len());
    assert_eq!(geometry.bounds(), springald::math::Aabb::new([0.0; 3], [75.0, 20.0, 100.0]));
}

#[test]
fn terrain_is_a_kilometre_of_hills_that_follow_the_seed() {
    let size = terrain(1, 100).geometry().bounds().size();
    assert_eq!([size.x, size.z], [1000.0; 2]);
    assert!((30.0..100.0).contains(&size.y), "{size}");
    assert_ne!(terrain(1, 10), terrain(2, 10));
}

#[test]
fn far_terrain_is_five_kilometres_out() {
    let geometry = far_terrain().geometry();
    assert_eq!((geometry.triangles.len(), geometry.bounds().center().x), (5000, 5000.0));
}

#[test]
fn every_ray_from_a_room_meets_the_front_of_a_wall() {
    let dungeon = dungeon();
    let mut world = StaticWorld::new();
    let mut rng = Rng::new(1);
    world.insert(dungeon.geometry.mesh().unwrap()).unwrap();
    for room in dungeon.rooms.iter().cycle().take(6000) {
        let direction = Vector3::from_fn(|_, _| rng.between(-1.0_f32, 1.0)).normalize();
        assert!(
            !world.raycast(room.center(), room.center() + direction * 200.0).unwrap().from_behind
        );
    }
}

#[test]
fn the_castle_has_room_where_it_says() {
    let castle = castle();
    let mut world = StaticWorld::new();
    let up = Vector3::y();
    let ground = castle.hills.heightfield().unwrap();
    world.insert(ground.clone()).unwrap();
    world.insert(castle.buildings.mesh().unwrap()).unwrap();
    world.insert(castle.woods.mesh().unwrap()).unwrap();
    let drop = |over: Vector3<f32>| world.raycast(over + up * 64.0, over - up * 64.0).unwrap();

    for &[from, to] in &castle.wall_walks {
        assert_eq!(world.sweep_capsule(from + up * 1.1, to + up * 1.1, 1.0, [0.0; 3]), None);
        for at in [from, from.lerp(&to, 0.5), to] {
            assert!((drop(at).point - at).norm() < 1e-3 && !drop(at).from_behind, "{at}");
        }
    }
    let yard = castle.courtyard;
    let mut rng = Rng::new(2);
    for _ in 0..3000 {
        let at = yard.min + Vector3::new(rng.unit(), 0.0, rng.unit()).component_mul(&yard.size());
        assert!((drop(at).point - at).norm() < 1e-3, "{at}");
    }
    for &camp in &castle.camps {
        assert!((ground.height_at(camp.x, camp.z).unwrap() - camp.y).abs() < 0.2, "{camp}");
        assert_eq!(drop(camp).surface.material, GROUND);
    }
}
