//! Objects that have a pose, against the same shapes at rest in the oracle's own frame.

use crate::oracle::V;
use crate::scenery::{Scenery, in_space, in_the_plane, scatter};
use springald_physics::math::{Aabb, Rng, SVector, Vector2, Vector3, rotation_about};
use springald_physics::world::*;
use std::f32::consts::FRAC_PI_2;

pub(crate) fn any_turn<const D: usize>(rng: &mut Rng, angle: f32) -> Vector3<f32> {
    let axis = if D == 2 { Vector3::z() } else { scatter::<3>(rng, 1.0).normalize() };
    axis * rng.between(-angle, angle)
}

pub(crate) fn any_pose<const D: usize>(rng: &mut Rng, distance: f32) -> ShapePose<D> {
    let turn = any_turn::<D>(rng, 3.0);
    ShapePose::at(scatter::<D>(rng, distance))
        .with_rotation(rotation_about(turn, turn.norm()))
        .with_scale([1.0, 0.25, 3.0][rng.between(0.0_f32, 2.99) as usize])
}

pub(crate) fn in_3d<const D: usize>(vector: V<D>) -> V<3> {
    V::from_fn(|axis, _| if axis < D { vector[axis] } else { 0.0 })
}

pub(crate) fn from_3d<const D: usize>(vector: V<3>) -> V<D> {
    V::from_fn(|axis, _| vector[axis])
}

/// By nalgebra.
pub(crate) fn unposed<const D: usize>(pose: &ShapePose<D>, point: V<D>) -> V<D> {
    let mut rotation = pose.rotation.cast::<f64>();
    rotation.renormalize();
    from_3d(rotation.inverse() * in_3d(point - pose.position.cast())) / f64::from(pose.scale)
}

impl<const D: usize> Scenery<D> {
    pub(crate) fn ids(&self) -> Vec<ObjectId> {
        self.world.iter().map(|(id, _)| id).collect()
    }

    pub(crate) fn set_pose(&mut self, pose: ShapePose<D>) {
        self.ids().into_iter().for_each(|id| self.world.set_pose(id, pose).unwrap());
    }

    /// From the world's `point`, with everything at `pose`.
    pub(crate) fn distance(&self, pose: &ShapePose<D>, point: V<D>) -> f64 {
        let local = unposed(pose, point);
        self.pieces.iter().map(|piece| piece(local)).fold(f64::MAX, f64::min)
            * f64::from(pose.scale)
    }
}

fn agrees_with_the_oracle<const D: usize>(build: fn(&mut Rng, f32) -> Scenery<D>)
where
    StaticWorld<D>: World<D>,
{
    let mut rng = Rng::new(D as u64);
    let mut hits = 0;
    for distance in [0.0, 30.0, 5000.0, 5000.0] {
        let mut scenery = build(&mut rng, 0.0);
        let pose = any_pose::<D>(&mut rng, distance);
        scenery.set_pose(pose);
        let tolerance = 1e-5 + 2e-7 * f64::from(distance);
        for case in 0..120 {
            let [start, end] = [(); 2].map(|()| pose.to_world(scenery.spot(&mut rng)));
            let clear = scenery.distance(&pose, start.cast());
            let nearest = scenery.world.closest_point(start, f32::INFINITY).unwrap();
            let radius = if case % 2 == 0 { 0.0 } else { 0.3 * pose.scale };
            if clear <= f64::from(radius) {
                continue;
            }
            assert!((f64::from(nearest.distance) - clear).abs() < 1e-5, "{nearest:?}, not {clear}");

            let hit = scenery.world.sweep_sphere(start, end, radius);
            let reached = hit.map_or(1.0, |hit| f64::from(hit.fraction));
            let at = |fraction: f64| start.cast::<f64>().lerp(&end.cast(), fraction);
            for step in 0..40 {
                let gap = scenery.distance(&pose, at(reached * f64::from(step) / 40.0));
                assert!(gap > f64::from(radius) - 1e-5, "it passed through something");
            }
            if let Some(hit) = hit {
                hits += 1;
                assert!((scenery.distance(&pose, at(reached)) - f64::from(radius)).abs() < 2e-5);
                assert!(scenery.distance(&pose, hit.point.cast()).abs() < tolerance);
                let local = unposed(&pose, hit.point.cast());
                assert!((hit.local_point.cast() - local).norm() < 1e-5);
                assert_eq!(hit.surface_velocity, SVector::<f32, D>::zeros());
            }

            let [from, to] = [start, end].map(|center| Aabb::around(center, [radius; D]));
            assert!(f64::from(scenery.world.clearance(&from, &to, Layers::ALL)) <= reached);
        }
    }
    assert!(hits > 100, "only {hits} casts hit");
}

#[test]
fn every_shape_at_a_pose_agrees_with_brute_force() {
    agrees_with_the_oracle(in_space);
    agrees_with_the_oracle(in_the_plane);
}

/// A lumpy closed surface round the origin, no nearer than 1.
pub(crate) fn lumpy_ball(rng: &mut Rng) -> Mesh {
    let mut vertices: Vec<Vector3<f32>> =
        (0..6).map(|end| Vector3::ith(end / 2, if end % 2 == 0 { 2.0 } else { -2.0 })).collect();
    let mut triangles: Vec<[u32; 3]> =
        (0..8).map(|at| [at & 1, 2 + (at >> 1 & 1), 4 + (at >> 2)]).collect();
    for _ in 0..2 {
        let mut middles = std::collections::BTreeMap::new();
        let mut middle = |a: u32, b: u32| {
            *middles.entry((a.min(b), a.max(b))).or_insert_with(|| {
                let sum = vertices[a as usize] + vertices[b as usize];
                vertices.push(sum.normalize() * rng.between(1.9, 2.1));
                vertices.len() as u32 - 1
            })
        };
        let split = |&[a, b, c]: &[u32; 3]| {
            let [ab, bc, ca] = [middle(a, b), middle(b, c), middle(c, a)];
            [[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]]
        };
        triangles = triangles.iter().flat_map(split).collect();
    }
    Mesh::new(vertices, triangles).unwrap()
}

#[test]
fn no_ray_slips_out_of_a_posed_mesh_at_a_corner_an_edge_or_between_two_steps() {
    let mut rng = Rng::new(3);
    let ball = lumpy_ball(&mut rng);
    for distance in [0.0, 1.0, 300.0, 5000.0].repeat(6) {
        let pose = any_pose::<3>(&mut rng, distance);
        let mut world = StaticWorld::new();
        world.insert(Object::new(ball.clone()).with_pose(pose)).unwrap();
        for &[a, b, _] in ball.triangles() {
            let [a, b] = [a, b].map(|corner| ball.vertices()[corner as usize]);
            for target in [a, (a + b) * 0.5] {
                let start = pose.to_world(scatter::<3>(&mut rng, 0.5));
                let on_surface = pose.to_world(target);
                let beyond = on_surface + (on_surface - start);
                assert!(world.raycast(start, beyond).is_some());
                let steps = [[start, on_surface], [on_surface, beyond]];
                assert!(steps.iter().any(|[from, to]| world.raycast(from, to).is_some()));
            }
        }
    }
}

#[test]
fn a_room_of_six_copies_of_one_wall_has_no_cracks() {
    let corners = [[-1.0, -1.0, 1.0], [1.0, -1.0, 1.0], [1.0, 1.0, 1.0], [-1.0, 1.0, 1.0]];
    let mut rng = Rng::new(4);
    for center in [Vector3::zeros(), Vector3::new(4096.0, -33.0, 700.0)] {
        let mut world = StaticWorld::new();
        // Each wall's origin is its own middle, so that no two round a ray alike.
        let wall = Mesh::new(corners.map(|[x, y, _]| [x, y, 0.0]), [[0, 1, 2], [0, 2, 3]]).unwrap();
        for (axis, quarters) in [(1, 0), (1, 1), (1, 2), (1, 3), (0, 1), (0, 3)] {
            let turn = rotation_about(Vector3::ith(axis, 1.0), quarters as f32 * FRAC_PI_2);
            // Half turns are made exact, as a level editor's are.
            let exact = turn.coords.map(|part| (part * std::f32::consts::SQRT_2 * 2.0).round());
            let exact = exact.map(|part| part.signum() * part.abs().min(1.0)).normalize();
            let turn = springald_physics::math::UnitQuaternion::new_unchecked(exact.into());
            let middle = (turn * Vector3::z()).map(f32::round);
            let pose = ShapePose::at(center + middle).with_rotation(turn);
            world.insert(Object::new(wall.clone()).with_pose(pose)).unwrap();
        }
        for _ in 0..20_000 {
            let mut seam = scatter::<3>(&mut rng, 1.0).map(f32::signum);
            seam[rng.between(0.0_f32, 2.99) as usize] = rng.between(-1.0, 1.0);
            let start = center + scatter::<3>(&mut rng, 0.9);
            let end = start + (center + seam - start) * 2.0;
            assert!(world.raycast(start, end).is_some(), "{start:?} to {end:?} got out");
        }
    }
}

#[test]
fn a_sweep_that_meets_an_edge_tells_the_normal_of_the_face_as_well() {
    let top = [[-1.0, 0.0, -1.0], [-1.0, 0.0, 1.0], [1.0, 0.0, 1.0], [1.0, 0.0, -1.0]];
    let block = top.into_iter().flat_map(|[x, _, z]| [[x, 0.0, z], [x, -2.0, z]]);
    let shapes = [
        Shape::cuboid([0.0, -1.0, 0.0], [1.0; 3]),
        Mesh::new(top, [[0, 1, 2], [0, 2, 3]]).unwrap().into(),
        Shape::convex_hull(block),
        Shape::cylinder([0.0, -2.0, 0.0], [0.0; 3], 1.0),
    ];
    let mut rng = Rng::new(5);
    for (kind, shape) in shapes.into_iter().enumerate() {
        let pose = any_pose::<3>(&mut rng, 10.0).with_scale(1.0);
        let mut world = StaticWorld::new();
        world.insert(Object::new(shape).with_pose(pose)).unwrap();
        let normals = |start: [f32; 3], end: [f32; 3]| {
            let hit = world.sweep_sphere(pose.to_world(start), pose.to_world(end), 0.5).unwrap();
            [hit.normal, hit.face_normal].map(|normal| pose.direction_to_local(normal))
        };
        let [contact, face] = normals([1.3, 2.0, 0.0], [1.3, -2.0, 0.0]);
        assert!((contact - Vector3::new(0.6, 0.8, 0.0)).norm() < 1e-4, "{kind}: {contact}");
        assert!((face - Vector3::y()).norm() < 1e-4, "{kind}: {face}");
        let [_, face] = normals([3.0, 0.4, 0.0], [0.0, 0.4, 0.0]);
        let side = if kind == 1 { Vector3::y() } else { Vector3::x() };
        assert!((face - side).norm() < 1e-3, "{kind}: {face}");
    }

    let square = [[-1.0, 0.0], [-1.0, -2.0], [1.0, -2.0], [1.0, 0.0]];
    for shape in [
        Shape::cuboid([0.0, -1.0], [1.0; 2]),
        Shape::polygon(square),
        Shape::segment(square[0], square[3]),
    ] {
        let mut world = StaticWorld::new();
        world.insert(shape).unwrap();
        let hit = world.sweep_sphere([1.3, 2.0], [1.3, -2.0], 0.5).unwrap();
        assert!((hit.normal - Vector2::new(0.6, 0.8)).norm() < 1e-5);
        assert_eq!(hit.face_normal, Vector2::y());
    }
}

#[test]
fn ten_thousand_copies_share_one_mesh() {
    let mut rng = Rng::new(6);
    let ball = lumpy_ball(&mut rng);
    let mut world = StaticWorld::new();
    let spent = allocation_counter::measure(|| {
        for copy in 0..10_000 {
            let pose = ShapePose::at([(copy % 100) as f32 * 5.0, 0.0, (copy / 100) as f32 * 5.0]);
            world.insert(Object::new(ball.clone()).with_pose(pose)).unwrap();
        }
    });
    // The mesh's triangles alone take 5 kB.
    assert!(spent.bytes_current < 10_000 * 700, "{} bytes", spent.bytes_current);

    #[cfg(feature = "serde")]
    {
        use springald_physics::math::Digest;
        let bytes = postcard::to_allocvec(&world).unwrap();
        assert!(bytes.len() < 10_000 * 70, "{} bytes", bytes.len());
        let mut loaded = StaticWorld::<3>::new();
        let spent = allocation_counter::measure(|| loaded = postcard::from_bytes(&bytes).unwrap());
        assert!(spent.bytes_current < 10_000 * 700, "{} bytes", spent.bytes_current);
        assert_eq!(loaded.checksum(), world.checksum());
        let ray = Cast::ray([250.3, 9.0, 251.0], [250.0, -9.0, 250.0]);
        assert!(loaded.cast(&ray).is_some() && loaded.cast(&ray) == world.cast(&ray));
    }
}

#[test]
fn a_bad_pose_or_move_is_refused_by_name_and_changes_nothing() {
    use springald_physics::math::{Digest, UnitQuaternion, nalgebra::Quaternion};
    let mut world = StaticWorld::<2>::new();
    let id = world.insert(Shape::sphere([0.0; 2], 1.0)).unwrap();
    let before = (world.checksum(), world.revision());
    let name = |result: Result<(), WorldError>| match result {
        Err(WorldError::Invalid(invalid)) => invalid.name,
        other => panic!("{other:?}"),
    };
    let long = UnitQuaternion::new_unchecked(Quaternion::new(2.0, 0.0, 0.0, 0.0));
    for (pose, wrong) in [
        (ShapePose::at([f32::NAN, 0.0]), "position"),
        (ShapePose::default().with_scale(0.0), "scale"),
        (ShapePose::default().with_scale(-1.0), "scale"),
        (ShapePose::default().with_angle(f32::INFINITY), "rotation"),
        (ShapePose::default().with_rotation(long), "rotation"),
        (ShapePose::default().with_rotation(rotation_about([1.0, 0.0, 0.0], 1.0)), "rotation"),
    ] {
        assert_eq!(name(world.set_pose(id, pose)), wrong);
        assert_eq!(name(world.move_to(id, pose, 0.1)), wrong);
        let object = Object::new(Shape::sphere([0.0; 2], 1.0)).with_pose(pose);
        assert_eq!(name(world.insert(object).map(drop)), wrong);
    }
    assert_eq!(name(world.move_to(id, ShapePose::default().with_scale(2.0), 0.1)), "scale");
    assert_eq!(name(world.move_to(id, ShapePose::at([1.0, 0.0]), 0.0)), "dt");
    assert_eq!(name(world.move_by(id, RigidMotion::turn_by_angle([0.0; 2], 33.0), 0.1)), "turn");
    assert_eq!(name(world.move_by(id, RigidMotion::turn_about([0.0; 2], [1.0; 3]), 0.1)), "turn");
    assert_eq!(
        name(world.move_by(id, RigidMotion::turn_by_angle([9e8, 0.0], 3.0), 0.1)),
        "position"
    );
    let gone = ObjectId::new(0, 7);
    assert_eq!(world.move_to(gone, ShapePose::default(), 0.1), Err(WorldError::NoSuchObject(gone)));
    assert_eq!((world.checksum(), world.revision()), before);
    for moments in [[-0.1, 0.5], [0.6, 0.5], [0.0, 1.1], [f32::NAN, 1.0]] {
        assert_eq!(
            world.cast(&Cast::ray([3.0, 0.0], [0.0; 2]).during(moments[0], moments[1])),
            None
        );
    }
}
