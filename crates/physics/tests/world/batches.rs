//! Short queries go down crowded worlds and large meshes together, and must get the answers that they get alone.

use crate::poses::{any_pose, any_turn, lumpy_ball};
use crate::scenery::scatter;
use springald_physics::math::{Aabb, Rng, Vector3};
use springald_physics::world::{
    Cast, Heightfield, Layers, Mesh, Object, RigidMotion, Shape, StaticWorld, World,
};

/// Rough ground, five smaller meshes on layers of their own, and a ball.
fn layered(rng: &mut Rng) -> StaticWorld<3> {
    let mut rough = |columns: usize, y: f32| {
        let heights: Vec<f32> = (0..columns * columns).map(|_| rng.between(0.0, 1.0)).collect();
        let ground = Heightfield::new(columns, heights, [100.0 / columns as f32; 2]).unwrap();
        ground.with_origin([-50.0, y, -50.0]).unwrap()
    };
    let mut world = StaticWorld::new();
    world.insert(rough(200, -5.0)).unwrap();
    for layer in 0..5 {
        let sheet = rough(14, 2.0 * layer as f32 - 2.0);
        let mesh = Mesh::new(sheet.vertices(), sheet.triangles().collect::<Vec<_>>()).unwrap();
        world.insert(Object::new(mesh).with_layers(Layers::only(layer))).unwrap();
    }
    world.insert(Shape::sphere([0.0; 3], 6.0)).unwrap();
    world
}

/// The same, with `count` crates and boulders within `spread` of the origin. Some are plain, and some move.
fn crowded(rng: &mut Rng, count: u32, spread: f32) -> StaticWorld<3> {
    let mut world = layered(rng);
    let boulder = lumpy_ball(rng);
    for number in 0..count {
        let pose = any_pose::<3>(rng, spread);
        let object = match number % 3 {
            0 => Object::new(Shape::cuboid(pose.position, [0.5, 1.0, 2.0])),
            1 => Object::new(Shape::cuboid([1.0; 3], [0.5, 1.0, 2.0])).with_pose(pose),
            _ => Object::new(boulder.clone()).with_pose(pose),
        };
        let id = world.insert(object.with_layers(Layers::only(number % 5))).unwrap();
        if number % 4 == 0 {
            let motion = RigidMotion::turn_about(pose.position, any_turn::<3>(rng, 0.1));
            world.move_by(id, motion.with_shift(scatter::<3>(rng, 1.0)), 0.1).unwrap();
        }
    }
    world
}

fn assert_same_in_a_batch(world: &StaticWorld<3>, casts: &[Cast<3>]) {
    let (alone, mut hits): (Vec<_>, _) =
        (casts.iter().map(|cast| world.cast(cast)).collect(), Vec::new());
    world.cast_batch(casts, &mut hits);
    assert_eq!(hits, alone);
    assert!(alone.iter().flatten().count() > casts.len() / 3);
}

#[test]
fn short_rays_among_many_meshes_get_their_own_answers() {
    let rng = &mut Rng::new(1);
    let world = layered(rng);
    let cast = |number: u32| {
        let start = scatter::<3>(rng, 7.0).component_mul(&Vector3::new(7.0, 1.0, 7.0));
        let end = start + scatter(rng, 6.0);
        let radius = [0.2, f32::NAN].get(number as usize % 20).copied();
        Cast::sphere(start, end, radius.unwrap_or(0.0)).with_filter(Layers(rng.int(1, 31) as u32))
    };
    assert_same_in_a_batch(&world, &(0..5001).map(cast).collect::<Vec<_>>());
}

#[test]
fn rays_that_overflow_a_stream_still_get_their_own_answers() {
    let rng = &mut Rng::new(2);
    let vertices: Vec<_> = (0..9000).map(|_| scatter::<3>(rng, 10.0)).collect();
    let thicket =
        Mesh::new(vertices, (0..3000).map(|n| [3 * n, 3 * n + 1, 3 * n + 2]).collect::<Vec<_>>());
    let mut world = StaticWorld::new();
    world.insert(thicket.unwrap()).unwrap();
    let casts: Vec<_> =
        (0..200).map(|_| Cast::ray(scatter::<3>(rng, 1.0), scatter::<3>(rng, 1.0))).collect();
    assert_same_in_a_batch(&world, &casts);
}

#[test]
fn short_rays_in_a_crowd_get_their_own_answers_even_where_a_stream_overflows() {
    let rng = &mut Rng::new(4);
    for (count, spread) in [(70, 8.0), (2000, 30.0), (400, 3.0)] {
        let world = crowded(rng, count, spread);
        let cast = |number: u32| {
            let start = scatter::<3>(rng, spread);
            let end = start + scatter(rng, if number.is_multiple_of(7) { 40.0 } else { 4.0 });
            let radius = if number.is_multiple_of(11) { 0.2 } else { 0.0 };
            let cast = Cast::sphere(start, end, radius).during(0.0, (number % 2) as f32);
            cast.with_filter(Layers(rng.int(1, 31) as u32))
        };
        assert_same_in_a_batch(&world, &(0..601).map(cast).collect::<Vec<_>>());
    }
}

#[test]
fn moving_boxes_get_their_own_clearances() {
    let rng = &mut Rng::new(3);
    assert_same_clearances(&layered(rng), Layers::only(9), rng);
    assert_same_clearances(&crowded(rng, 200, 40.0), Layers::ALL, rng);
}

fn assert_same_clearances(world: &StaticWorld<3>, layers: Layers, rng: &mut Rng) {
    let question = |_| {
        let center = scatter::<3>(rng, 2.0) + Vector3::new(20.0, -3.0, 0.0);
        let half = scatter::<3>(rng, 0.3).abs();
        ([Aabb::around(center, half), Aabb::around(center + scatter(rng, 5.0), half)], layers)
    };
    let (questions, mut fractions): (Vec<_>, _) = ((0..2000).map(question).collect(), Vec::new());
    world.clearance_batch(&questions, &mut fractions);
    assert_eq!(fractions.len(), questions.len());
    for (([from, to], layers), fraction) in questions.iter().zip(&fractions) {
        assert!((world.clearance(from, to, *layers) - fraction).abs() < 1e-6);
    }
    assert!(fractions.iter().filter(|fraction| (0.01..1.0).contains(*fraction)).count() > 400);
}

#[test]
fn short_sweeps_get_their_own_answers_on_one_mesh_and_among_many() {
    let rng = &mut Rng::new(5);
    let mut lone = StaticWorld::new();
    let heights = (0..120 * 120).map(|_| rng.between(0.0, 4.0)).collect::<Vec<f32>>();
    let ground = Heightfield::new(120, heights, [0.2; 2])
        .unwrap()
        .with_origin([-12.0, -2.0, -12.0])
        .unwrap();
    lone.insert(Mesh::new(ground.vertices(), ground.triangles().collect::<Vec<_>>()).unwrap())
        .unwrap();
    for world in [lone, layered(rng), crowded(rng, 70, 8.0)] {
        for count in [7, 9, 700] {
            let cast = |number: usize| {
                let start = scatter::<3>(rng, 8.0).component_mul(&Vector3::new(1.0, 0.4, 1.0));
                let end = start + scatter(rng, 2.0);
                let half_axis = if number.is_multiple_of(3) {
                    scatter::<3>(rng, 0.6)
                } else {
                    Vector3::zeros()
                };
                Cast::capsule(
                    start,
                    end,
                    if number % 9 == 4 { 0.0 } else { rng.between(0.01, 0.5) },
                    half_axis,
                )
            };
            assert_same_in_a_batch(&world, &(0..count).map(cast).collect::<Vec<_>>());
        }
    }
}
