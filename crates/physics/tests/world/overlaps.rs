//! Sweeps that start in a mesh, against the contacts that a probe finds there.

use crate::scenery::scatter;
use springald_physics::math::{Rng, Vector3, rotation_about};
use springald_physics::world::{Cast, Mesh, Object, Probe, ShapePose, StaticWorld, World};

/// Rough ground in cells of 25 cm, with loose triangles and slivers through it.
fn rubble(rng: &mut Rng, center: Vector3<f32>) -> Mesh {
    let height = |rng: &mut Rng| rng.between(-0.1, 0.1);
    let corner = |at: u32| [(at % 17) as f32 / 4.0 - 2.0, (at / 17) as f32 / 4.0 - 2.0];
    let mut vertices: Vec<_> =
        (0..17 * 17).map(corner).map(|[x, z]| center + Vector3::new(x, height(rng), z)).collect();
    let cells = (0..16 * 17).filter(|at| at % 17 < 16);
    let mut triangles: Vec<_> =
        cells.flat_map(|at| [[at, at + 17, at + 1], [at + 1, at + 17, at + 18]]).collect();
    for width in [1.0, 1e-4].repeat(20) {
        let a = center + scatter(rng, 2.0);
        let b = a + scatter(rng, 1.0);
        triangles.push([0, 1, 2].map(|corner| vertices.len() as u32 + corner));
        vertices.extend([a, b, a.lerp(&b, 0.5) + scatter(rng, width)]);
    }
    Mesh::new(vertices, triangles).unwrap()
}

#[test]
fn a_sweep_from_overlap_hits_the_deepest_triangle_that_it_closes_on() {
    let [mut stopped, mut freed] = [0; 2];
    let mut contacts = Vec::new();
    for seed in 0..8 {
        let rng = &mut Rng::new(seed);
        let center = Vector3::repeat(if seed % 2 == 0 { 0.0 } else { 5000.0 });
        let object = if seed % 4 < 2 {
            Object::new(rubble(rng, center))
        } else {
            let pose =
                ShapePose::at(center).with_rotation(rotation_about(scatter::<3>(rng, 1.0), 0.3));
            Object::new(rubble(rng, Vector3::zeros())).with_pose(pose.with_scale(0.75))
        };
        let mut world = StaticWorld::new();
        world.insert(object).unwrap();
        for _ in 0..500 {
            let start = center + scatter(rng, 1.0);
            let half_axis = scatter::<3>(rng, 0.6) * f32::from(rng.bool());
            let cast = Cast::capsule(
                start,
                start + scatter::<3>(rng, 1.0).normalize() * 2.0,
                rng.between(0.1, 0.5),
                half_axis,
            );
            world.overlap(&Probe::capsule(start, cast.radius, half_axis), &mut contacts);
            let heading = (cast.end - start).normalize();
            let deepest = |least_closing: f32| {
                let closing = contacts.iter().filter(|at| -heading.dot(&at.normal) > least_closing);
                closing.map(|contact| cast.radius - contact.distance).fold(0.0, f32::max)
            };
            // Between these two lie the contacts that are only grazed.
            let depth = world.cast(&cast).map_or(0.0, |hit| hit.depth);
            assert!((deepest(0.2) - 1e-6..=deepest(-1e-6) + 1e-6).contains(&depth), "{cast:?}");
            stopped += usize::from(depth > 0.0 && contacts.len() > 8);
            freed += usize::from(depth == 0.0 && !contacts.is_empty());
        }
    }
    assert!(stopped > 500 && freed > 100, "only {stopped} and {freed} telling cases");
}
