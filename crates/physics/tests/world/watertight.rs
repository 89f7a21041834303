//! Nothing gets out of a closed surface.

use crate::scenery::scatter;
use springald_physics::math::{self, Aabb, Rng, Vector2, Vector3};
use springald_physics::world::{Cast, Heightfield, Layers, Mesh, Shape, StaticWorld, World};
use std::f32::consts::{PI, TAU};

/// A closed, lumpy ball between 8 and 12 m in radius.
fn cave(rng: &mut Rng, center: Vector3<f32>) -> Mesh {
    const AROUND: u32 = 60;
    const RINGS: u32 = 40;
    let mut vertices = vec![center + Vector3::y() * 10.0, center - Vector3::y() * 10.0];
    for (ring, step) in (1..=RINGS).flat_map(|ring| (0..AROUND).map(move |step| (ring, step))) {
        let (across, up) = math::sin_cos(PI * ring as f32 / (RINGS + 1) as f32);
        let (sin, cos) = math::sin_cos(TAU * step as f32 / AROUND as f32);
        vertices
            .push(center + Vector3::new(across * cos, up, across * sin) * rng.between(8.0, 12.0));
    }
    let at = |ring: u32, step: u32| match ring {
        0 => 0,
        _ if ring > RINGS => 1,
        _ => 2 + (ring - 1) * AROUND + step % AROUND,
    };
    let cells = (0..=RINGS).flat_map(|ring| (0..AROUND).map(move |step| (ring, step)));
    let triangles = cells.flat_map(|(r, s)| {
        [[at(r, s), at(r, s + 1), at(r + 1, s)], [at(r, s + 1), at(r + 1, s + 1), at(r + 1, s)]]
    });
    Mesh::new(vertices, triangles.collect::<Vec<_>>()).unwrap()
}

/// A corner of some triangle, the middle of an edge, or anywhere along one.
fn seam(rng: &mut Rng, vertices: &[Vector3<f32>], triangles: &[[u32; 3]]) -> Vector3<f32> {
    let triangle = triangles[rng.int(0, triangles.len() as i64 - 1) as usize];
    let side = rng.int(0, 2) as usize;
    let a = vertices[triangle[side] as usize];
    let b = vertices[triangle[(side + 1) % 3] as usize];
    a + (b - a) * [0.0, 0.5, rng.unit()][rng.int(0, 2) as usize]
}

fn leaks_from_a_cave(center: Vector3<f32>) -> usize {
    let rng = &mut Rng::new(5);
    let mesh = cave(rng, center);
    let mut world = StaticWorld::new();
    world.insert(mesh.clone()).unwrap();
    (0..1_000_000)
        .filter(|_| {
            let eye = center + scatter(rng, 3.0);
            let target = seam(rng, mesh.vertices(), mesh.triangles());
            world.line_of_sight(eye, eye + (target - eye) * 8.0)
        })
        .count()
}

#[test]
fn a_million_rays_at_vertices_and_edges_all_hit() {
    assert_eq!(leaks_from_a_cave(Vector3::zeros()), 0);
}

#[test]
fn a_million_rays_at_vertices_and_edges_all_hit_5_km_out() {
    assert_eq!(leaks_from_a_cave(Vector3::new(5000.0, -5000.0, 5000.0)), 0);
}

#[test]
fn a_path_that_bends_on_a_seam_hits_before_or_after_the_bend() {
    let rng = &mut Rng::new(6);
    for center in [Vector3::zeros(), Vector3::repeat(5000.0)] {
        let mesh = cave(rng, center);
        let mut world = StaticWorld::new();
        world.insert(mesh.clone()).unwrap();
        for _ in 0..50_000 {
            let bend = seam(rng, mesh.vertices(), mesh.triangles());
            let outside = center + (bend - center) * 3.0 + scatter(rng, 5.0);
            assert!(
                world
                    .raycast(center + scatter(rng, 3.0), bend)
                    .or(world.raycast(bend, outside))
                    .is_some()
            );
        }
    }
}

/// The sifts multiply up to four lengths together, so they underflow and overflow long before a coordinate does.
#[test]
fn no_ray_sweep_or_proof_gets_out_of_a_cave_of_any_size() {
    let rng = &mut Rng::new(9);
    let shape = cave(rng, Vector3::zeros());
    for scale in [1e-15, 1e-11, 1e-9, 1e-4, 1.0, 1e4, 2e7] {
        let vertices: Vec<_> = shape.vertices().iter().map(|vertex| vertex * scale).collect();
        let mut world = StaticWorld::new();
        world.insert(Mesh::new(&vertices, shape.triangles()).unwrap()).unwrap();
        for _ in 0..2000 {
            let eye = scatter(rng, 3.0) * scale;
            let bend = seam(rng, &vertices, shape.triangles());
            let outside = bend * 3.0;
            let half = scatter::<3>(rng, 0.3).abs() * scale;
            assert!(world.raycast(eye, bend).or(world.raycast(bend, outside)).is_some(), "{scale}");

            let wall = world.raycast(eye, outside).unwrap().fraction;
            let sweep =
                world.sweep_capsule(eye, outside, 0.1 * scale, half * f32::from(rng.bool()));
            assert!(sweep.unwrap().fraction < wall, "{scale}");
            let [from, to] = [eye, outside].map(|center| Aabb::around(center, half));
            for to in [to, to.union(&from)] {
                assert!(world.clearance(&from, &to, Layers::ALL) <= wall, "{scale}");
            }
        }
    }
}

#[test]
fn rays_down_the_seams_of_a_heightfield_all_hit_at_its_height() {
    let rng = &mut Rng::new(7);
    for (columns, rows) in [(2, 2), (3, 8), (34, 17), (101, 40)] {
        let heights: Vec<f32> = (0..columns * rows).map(|_| rng.between(0.0, 3.0)).collect();
        let ground = Heightfield::new(columns, heights, [0.75, 1.25]).unwrap();
        let ground = ground.with_origin([5000.0, -2.0, -40.0]).unwrap();
        let (vertices, triangles): (Vec<_>, Vec<_>) =
            (ground.vertices().collect(), ground.triangles().collect());
        let [mut field, mut mesh] = [StaticWorld::new(), StaticWorld::new()];
        field.insert(ground.clone()).unwrap();
        mesh.insert(Mesh::new(&vertices, triangles.clone()).unwrap()).unwrap();
        for _ in 0..10_000 {
            let at = seam(rng, &vertices, &triangles);
            let hit = field.raycast([at.x, 9.0, at.z], [at.x, -9.0, at.z]).unwrap();
            assert!(
                (hit.point.y - ground.height_at(at.x, at.z).unwrap()).abs() < 1e-5
                    && !hit.from_behind
            );
            let slanted = Cast::sphere(
                at + scatter(rng, 4.0),
                at + scatter(rng, 4.0),
                f32::from(rng.bool()) * 0.2,
            );
            assert_eq!(field.cast(&slanted), mesh.cast(&slanted));
        }
    }
}

#[test]
fn rays_at_the_corners_of_a_closed_polyline_all_hit() {
    let rng = &mut Rng::new(8);
    let center = Vector2::new(5000.0, -5000.0);
    let mut corners: Vec<_> = (0..200)
        .map(|step| math::sin_cos(TAU * step as f32 / 200.0))
        .map(|(sin, cos)| center + Vector2::new(cos, sin) * rng.between(8.0, 12.0))
        .collect();
    corners.push(corners[0]);
    let mut world = StaticWorld::new();
    world.insert(Shape::polyline(&corners)).unwrap();
    for corner in corners.iter().cycle().take(50_000) {
        let eye = center + scatter(rng, 3.0);
        assert!(
            world.raycast(eye, eye + (corner - eye) * 8.0).is_some()
                && world.raycast(eye, corner).is_some()
        );
    }
}
