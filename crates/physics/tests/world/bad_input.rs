//! Bad shapes are refused by name, and bad queries find nothing.

use crate::scenery::{in_space, in_the_plane};
use springald_physics::math::{Aabb, Digest, Rng, SVector};
use springald_physics::world::{
    Cast, Heightfield, Layers, Material, Mesh, Probe, Shape, StaticWorld, World, WorldError,
};

const ODD: [f32; 12] = [
    f32::NAN,
    f32::INFINITY,
    f32::NEG_INFINITY,
    f32::MAX,
    -1e9,
    1e9,
    1e-42,
    1e-20,
    0.0,
    -0.0,
    1.0,
    -2.5,
];

fn odd<const D: usize>(rng: &mut Rng, from: i64) -> SVector<f32, D> {
    SVector::from_fn(|_, _| ODD[rng.int(from, 11) as usize])
}

#[test]
fn a_bad_mesh_is_refused_with_the_cause() {
    let corners = [[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];
    let error = Mesh::new(corners, [[0, 1, 2], [0, 3, 1]]).unwrap_err();
    assert_eq!(error, WorldError::BadIndex { triangle: 1, index: 3, vertices: 3 });
    let error = Mesh::new([[0.0; 3], [0.0, f32::INFINITY, 0.0]], Vec::new()).unwrap_err();
    assert_eq!(error, WorldError::BadVertex { index: 1, value: f32::INFINITY });
    let error =
        Mesh::new(corners, [[0, 1, 2]]).unwrap().with_materials([Material(0); 2]).unwrap_err();
    assert!(error.to_string().contains("material count"));
}

#[test]
fn a_bad_heightfield_is_refused_with_the_cause() {
    for (columns, heights, cell, cause) in [
        (0, vec![0.0; 4], [1.0, 1.0], "columns"),
        (4, vec![0.0; 4], [1.0, 1.0], "rows"),
        (2, vec![0.0; 5], [1.0, 1.0], "multiple"),
        (2, vec![0.0; 4], [1.0, 0.0], "cell"),
        (2, vec![0.0; 4], [1.0, 2e9], "far corner"),
        (2, vec![0.0, 0.0, f32::NAN, 0.0], [1.0, 1.0], "vertex 2"),
    ] {
        let error = Heightfield::new(columns, heights, cell).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_bad_shape_is_refused_and_changes_nothing() {
    let mut world = StaticWorld::new();
    let id = world.insert(Shape::sphere([0.0, 0.0], 1.0)).unwrap();
    let before = (world.checksum(), world.revision());
    for (shape, cause) in [
        (Shape::sphere([0.0, 0.0], -1.0), "radius"),
        (Shape::segment([0.0, f32::NAN], [1.0, 1.0]), "position"),
        (Shape::cuboid([0.0, 0.0], [1.0, -1.0]), "half_extents"),
        (Shape::rectangle([0.0, 0.0], [1.0, 1.0], f32::NAN), "rotation"),
        (Shape::polygon([[0.0, 0.0], [4.0, 0.0], [1.0, 1.0], [0.0, 4.0]]), "convex"),
        (Shape::polyline([[0.0, 0.0], [2e9, 0.0]]), "vertex 1"),
    ] {
        assert!(world.insert(shape.clone()).unwrap_err().to_string().contains(cause), "{cause}");
        assert!(world.replace(id, shape).is_err());
    }
    assert_eq!((world.checksum(), world.revision()), before);
}

fn ask_odd_questions<const D: usize>(world: &impl World<D>, rng: &mut Rng) {
    let mut hits = Vec::new();
    let mut contacts = Vec::new();
    let mut answers = 0;
    for round in 0..3000 {
        let from = if round % 4 == 0 { 0 } else { 4 };
        let radius = odd::<1>(rng, from).x;
        let half_axis = odd::<D>(rng, from) * f32::from(rng.bool());
        let cast =
            Cast::capsule(odd::<D>(rng, from), odd::<D>(rng, from), radius, half_axis).with_exits();
        world.cast_all(&cast, &mut hits);
        hits.extend(world.cast(&cast));
        assert!(cast.is_valid() || hits.is_empty());
        for hit in &hits {
            let numbers = hit.center.sum() + hit.point.sum() + hit.distance + hit.depth;
            let is_sound = numbers.is_finite() && (hit.normal.norm() - 1.0).abs() < 1e-5;
            assert!(is_sound && (0.0..=1.0).contains(&hit.fraction), "{cast:?} {hit:?}");
        }
        world.overlap(&Probe::capsule(cast.start, radius, half_axis), &mut contacts);
        for contact in &contacts {
            let is_sound = (contact.point.sum() + contact.distance).is_finite()
                && (contact.normal.norm() - 1.0).abs() < 1e-5;
            assert!(is_sound, "{cast:?} {contact:?}");
        }
        let boxes = [(); 2].map(|()| Aabb::from_corners(odd::<D>(rng, from), odd::<D>(rng, from)));
        assert!((0.0..=1.0).contains(&world.clearance(&boxes[0], &boxes[1], Layers::ALL)));
        answers += hits.len() + contacts.len();
    }
    assert!(answers > 1000);
}

#[test]
fn odd_numbers_in_queries_and_shapes_give_sound_answers_or_none() {
    let rng = &mut Rng::new(4);
    let mut space = in_space(rng, 0.0).world;
    let mut plane = in_the_plane(rng, 0.0).world;
    for _ in 0..8 {
        let corners: Vec<_> = (0..3).map(|_| odd::<3>(rng, 4)).collect();
        space.insert(Mesh::new(&corners, [[0, 1, 2], [0, 0, 1]]).unwrap()).unwrap();
        space.insert(Shape::cuboid(corners[0], corners[1].abs())).unwrap();
        space.insert(Shape::capsule(corners[0], corners[1], corners[2].x.abs())).unwrap();
        plane.insert(Shape::polyline(corners.iter().map(|corner| corner.xy()))).unwrap();
        plane.insert(Shape::sphere(corners[0].xy(), corners[1].x.abs())).unwrap();
    }
    ask_odd_questions(&space, rng);
    ask_odd_questions(&plane, rng);
}

#[test]
fn a_mesh_of_wildly_uneven_or_identical_triangles_builds_and_answers() {
    let sizes =
        (0..3000).map(|step| springald_physics::math::pow(0.97, step.min(2000) as f32) * 1e8);
    let vertices: Vec<_> = sizes.flat_map(|x| [[x, -x, -x], [x, x, -x], [x, 0.0, x]]).collect();
    let triangles: Vec<_> = (0..3000).map(|n| [3 * n, 3 * n + 1, 3 * n + 2]).collect();
    let mut world = StaticWorld::new();
    let mut hits = Vec::new();
    world.insert(Mesh::new(vertices, triangles).unwrap()).unwrap();
    world.cast_all(&Cast::sphere([-1.0, 0.0, 0.0], [2e8, 0.0, 0.0], 0.5), &mut hits);
    assert_eq!(hits.len(), 3000);
}

#[test]
fn the_object_past_the_limit_is_refused_and_changes_nothing() {
    let mut world = StaticWorld::new();
    // A chain of no points takes a slot like any object, but no time in the tree.
    let nothing = Shape::polyline([[0.0; 2]; 0]);
    for _ in 1..StaticWorld::<2>::MAX_OBJECTS {
        world.insert(nothing.clone()).unwrap();
    }
    let last = world.insert(Shape::sphere([5.0, 0.0], 1.0)).unwrap();
    let revision = world.revision();

    let error = world.insert(Shape::sphere([2.0, 0.0], 1.0)).unwrap_err();
    assert!(error.to_string().contains("object count"), "{error}");
    assert_eq!((world.len(), world.revision()), (1 << 20, revision));
    assert_eq!(world.raycast([0.0, 0.0], [8.0, 0.0]).unwrap().surface.object, last);

    world.remove(last);
    world.insert(Shape::sphere([2.0, 0.0], 1.0)).unwrap();
}
