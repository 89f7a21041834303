//! Meshes that are awkward to put in a tree.

use crate::scenery::scatter;
use springald_physics::math::{Rng, Vector3};
use springald_physics::world::{Cast, Mesh, StaticWorld, World};

/// A level triangle round each `(centre, size)`.
fn shelves(places: &[(Vector3<f32>, f32)]) -> (Vec<Vector3<f32>>, Vec<[u32; 3]>) {
    let corners = [[-1.0, 0.0, -1.0], [2.0, 0.0, -1.0], [-1.0, 0.0, 2.0]].map(Vector3::from);
    let vertices = places.iter().flat_map(|(center, size)| corners.map(|at| center + at * *size));
    let triangles = (0..places.len() as u32).map(|at| [3 * at, 3 * at + 1, 3 * at + 2]);
    (vertices.collect(), triangles.collect())
}

fn assert_finds_each(mesh: Mesh, places: &[(Vector3<f32>, f32)]) {
    let mut world = StaticWorld::new();
    world.insert(mesh).unwrap();
    let mut hits = Vec::new();
    for (part, (center, size)) in places.iter().enumerate().step_by(places.len() / 200 + 1) {
        world.cast_all(&Cast::sphere(center + Vector3::y() * *size, center, 0.1 * size), &mut hits);
        assert!(
            hits.iter().any(|hit| hit.surface.part == part as u32),
            "{part} of {}",
            places.len()
        );
    }
}

#[test]
fn every_triangle_is_found_however_they_are_spread() {
    let rng = &mut Rng::new(1);
    let mut spreads: Vec<Vec<_>> = [1, 2, 7, 8, 9, 17, 5000]
        .map(|count| (0..count).map(|_| (scatter(rng, 50.0), 1.0)).collect())
        .into();
    // All in one place; nested, with one centre; and each twice as far out as the last.
    let doubling = || (0..88).map(|power| (1_u128 << power) as f32 / (1_u64 << 60) as f32);
    spreads.push(vec![(Vector3::repeat(5000.0), 1.0); 3000]);
    spreads.push(doubling().map(|size| (Vector3::new(-0.5, 0.0, -0.5) * size, size)).collect());
    let rays = [Vector3::x(), -Vector3::x(), Vector3::z(), -Vector3::z()].repeat(8);
    spreads.push(
        doubling().flat_map(|size| rays.iter().map(move |ray| (ray * size, 0.2 * size))).collect(),
    );
    for places in spreads {
        let (vertices, triangles) = shelves(&places);
        #[cfg(feature = "parallel")]
        assert_finds_each(Mesh::par_new(&vertices, triangles.clone()).unwrap(), &places);
        assert_finds_each(Mesh::new(vertices, triangles).unwrap(), &places);
    }
}

#[cfg(feature = "parallel")]
#[test]
fn threads_refuse_what_one_thread_does() {
    let refusal = |mesh: Result<Mesh, _>| mesh.unwrap_err();
    for (vertex, triangle) in [([0.0; 3], [0, 0, 1]), ([f32::INFINITY; 3], [0; 3])] {
        assert_eq!(
            refusal(Mesh::par_new([vertex], [triangle])),
            refusal(Mesh::new([vertex], [triangle]))
        );
    }
}
