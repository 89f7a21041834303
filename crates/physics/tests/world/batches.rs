//! Short queries go down large meshes together, and must get the answers that they get alone.

use crate::scenery::scatter;
use springald_physics::math::{Aabb, Rng, Vector3};
use springald_physics::world::{
    Cast, Heightfield, Layers, Mesh, Object, Shape, StaticWorld, World,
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
fn moving_boxes_get_their_own_clearances() {
    let rng = &mut Rng::new(3);
    let world = layered(rng);
    let question = |_| {
        let center = scatter::<3>(rng, 2.0) + Vector3::new(20.0, -3.0, 0.0);
        let half = scatter::<3>(rng, 0.3).abs();
        (
            [Aabb::around(center, half), Aabb::around(center + scatter(rng, 5.0), half)],
            Layers::only(9),
        )
    };
    let (questions, mut fractions): (Vec<_>, _) = ((0..2000).map(question).collect(), Vec::new());
    world.clearance_batch(&questions, &mut fractions);
    assert_eq!(fractions.len(), questions.len());
    for (([from, to], layers), fraction) in questions.iter().zip(&fractions) {
        assert!((world.clearance(from, to, *layers) - fraction).abs() < 1e-6);
    }
    assert!(fractions.iter().filter(|fraction| (0.01..1.0).contains(*fraction)).count() > 400);
}
