use crate::agreement::{assert_agree, point};
use rapier3d::parry::utils::Array2;
use rapier3d::prelude::{
    ColliderBuilder, IVector, PhysicsWorld, Pose, Rotation, SharedShape, Vector,
};
use springald_physics::math::{self, Rng, UnitQuaternion, Vector3};
use springald_physics::world::{Cast, Heightfield, Mesh, Object, Shape, StaticWorld, World};

fn rapier(collider: ColliderBuilder) -> PhysicsWorld {
    let mut world = PhysicsWorld::new();
    world.insert_collider(collider, None);
    world.step();
    world
}

fn fixed<T: Into<Object<3>>>(objects: impl IntoIterator<Item = T>) -> StaticWorld<3> {
    let mut world = StaticWorld::new();
    for object in objects {
        world.insert(object).unwrap();
    }
    world
}

fn glam(vector: Vector3<f32>) -> Vector {
    Vector::from_array(vector.into())
}

/// A place and a turn, in both libraries' terms.
fn placement() -> (Vector3<f32>, UnitQuaternion<f32>, Pose) {
    let center = Vector3::new(0.5, -0.25, 0.75);
    let turn = math::rotation_about([1.0, 2.0, 3.0], 0.8);
    (center, turn, Pose::from_parts(glam(center), Rotation::from_array(turn.coords.into())))
}

#[test]
fn primitives_agree_with_the_static_world() {
    let (center, turn, pose) = placement();
    let up = turn * Vector3::y();
    let corners: Vec<_> = (0..8)
        .map(|at| {
            glam(Vector3::from_fn(|axis, _| ((at >> axis & 1) as f32 - 0.5) * (2 + axis) as f32))
        })
        .collect();
    let cuboid = Shape::oriented_cuboid(center, [1.0, 1.5, 2.0], turn);
    for (collider, shape) in [
        (ColliderBuilder::ball(2.0), Shape::sphere(center, 2.0)),
        (ColliderBuilder::capsule_y(1.0, 1.5), Shape::capsule(center - up, center + up, 1.5)),
        (ColliderBuilder::cuboid(1.0, 1.5, 2.0), cuboid.clone()),
        (ColliderBuilder::convex_hull(&corners).unwrap(), cuboid),
        (
            ColliderBuilder::round_cylinder(1.0, 0.0, 1.5),
            Shape::capsule(center - up, center + up, 1.5),
        ),
        (
            ColliderBuilder::round_cuboid(0.0, 1.0, 0.0, 1.5),
            Shape::capsule(center - up, center + up, 1.5),
        ),
    ] {
        assert_agree(&rapier(collider.position(pose)), &fixed([shape]));
    }
}

#[test]
fn compounds_and_voxels_agree_with_their_parts() {
    let (center, turn, pose) = placement();
    let parts =
        vec![(pose, SharedShape::cuboid(1.0, 0.5, 2.0)), (Pose::IDENTITY, SharedShape::ball(1.0))];
    let shapes = [
        Shape::oriented_cuboid(center + turn * center, [1.0, 0.5, 2.0], turn * turn),
        Shape::sphere(center, 1.0),
    ];
    assert_agree(&rapier(ColliderBuilder::compound(parts).position(pose)), &fixed(shapes));

    let keys = [[-2, 0, 0], [0, 0, 0], [0, -2, 1], [40_000, 9, 9]];
    let voxels = ColliderBuilder::voxels(Vector::splat(1.5), &keys.map(IVector::from));
    let cubes = keys.map(|key| Shape::cuboid(key.map(|at| (at as f32 + 0.5) * 1.5), [0.75; 3]));
    assert_agree(&rapier(voxels), &fixed(cubes));
}

#[test]
fn meshes_agree_with_the_static_world() {
    let (center, turn, pose) = placement();
    let mut rng = Rng::new(1);
    let vertices: Vec<Vector3<f32>> = (0..36).map(|_| point(&mut rng, 2.5)).collect();
    let triangles: Vec<_> = (0..12).map(|at| [3 * at, 3 * at + 1, 3 * at + 2]).collect();
    let collider =
        ColliderBuilder::trimesh(vertices.iter().copied().map(glam).collect(), triangles.clone());
    let mesh = Mesh::new(vertices.iter().map(|vertex| center + turn * vertex), triangles).unwrap();
    assert_agree(&rapier(collider.unwrap().position(pose)), &fixed([mesh]));
}

/// Bumpy ground of `columns` by `rows` samples, and its heights row by row.
fn ground(columns: usize, rows: usize, size: Vector) -> (ColliderBuilder, Vec<f32>) {
    let mut rng = Rng::new(2);
    let heights: Vec<f32> = (0..columns * rows).map(|_| rng.between(-0.4, 0.4)).collect();
    let by_column =
        (0..columns * rows).map(|at| heights[at % rows * columns + at / rows]).collect();
    (ColliderBuilder::heightfield(Array2::new(rows, columns, by_column), size), heights)
}

#[test]
fn heightfields_agree_with_the_static_world() {
    let (collider, heights) = ground(5, 3, Vector::new(8.0, 1.0, 6.0));
    let expected =
        Heightfield::new(5, heights, [2.0, 3.0]).unwrap().with_origin([-4.0, 0.0, -3.0]).unwrap();
    let ours = rapier(collider);
    let expected = fixed([expected]);
    assert_agree(&ours, &expected);
}

#[test]
fn rays_at_seams_do_not_leak_five_kilometres_out() {
    let far = Vector::new(5000.0, 0.0, -5000.0);
    let collider = ground(14, 12, Vector::new(91.0, 1.0, 77.0)).0;
    let (vertices, triangles) = collider.shape.as_heightfield().unwrap().to_trimesh();
    let mesh = ColliderBuilder::trimesh(vertices.clone(), triangles.clone()).unwrap();
    let worlds = [rapier(collider.translation(far)), rapier(mesh.translation(far))];
    let mut rng = Rng::new(3);
    for round in 0..40_000 {
        let [a, b, _] = triangles[round % triangles.len()].map(|at| vertices[at as usize]);
        let target = a.lerp(b, if rng.bool() { 0.0 } else { rng.unit() });
        let slant =
            if rng.bool() { Vector::Y } else { Vector::Y * 4.0 + glam(point(&mut rng, 2.0)) };
        let is_inland = target.x.abs() < 45.0 && target.z.abs() < 38.0;
        let leaks =
            |world: &PhysicsWorld| world.line_of_sight(far + target + slant, far + target - slant);
        assert!(!is_inland || !worlds.iter().any(leaks), "{target} along {slant}");
    }
}

#[track_caller]
fn assert_hit(world: &PhysicsWorld, cast: Cast<3>, distance: f32, normal: [f32; 3]) {
    let hit = world.cast(&cast).unwrap();
    assert!((hit.distance - distance).abs() <= 1e-6 * distance.max(1.0), "{hit:?}");
    assert!((hit.normal - Vector3::from(normal)).norm() < 1e-4, "{hit:?}");
}

#[test]
fn round_shapes_are_hit_where_geometry_says() {
    let across = |y: f32, z: f32, radius| Cast::sphere([1000.0, y, z], [-1000.0, y, z], radius);
    let cylinder = rapier(ColliderBuilder::cylinder(2.0, 5.0));
    assert_hit(&cylinder, across(1.0, 3.0, 0.0), 996.0, [0.8, 0.0, 0.6]);
    assert_hit(&cylinder, across(1.0, 6.0, 5.0), 992.0, [0.8, 0.0, 0.6]);
    assert_hit(&cylinder, across(5.0, 0.0, 5.0), 991.0, [0.8, 0.6, 0.0]);
    assert_hit(
        &cylinder,
        Cast::ray([0.0, 1.0, 3.0], [9.0, 1.0, 3.0]).with_exits(),
        4.0,
        [-0.8, 0.0, -0.6],
    );
    assert_eq!(cylinder.cast(&across(0.0, 5.0001, 0.0)), None);
    assert!((cylinder.closest_point([0.0, 1.5, 1.0], 0.0).unwrap().distance + 0.5).abs() < 1e-6);

    let cone = rapier(ColliderBuilder::cone(2.0, 3.0));
    assert_hit(&cone, across(0.0, 0.0, 0.0), 998.5, [0.8, 0.6, 0.0]);
    assert_hit(&cone, across(0.6, 0.0, 1.0), 997.7, [0.8, 0.6, 0.0]);
    assert_hit(
        &cone,
        Cast::capsule([0.0, 9.0, 0.0], [0.0; 3], 1.0, [2.0, 0.0, 0.0]),
        6.0,
        [0.0, 1.0, 0.0],
    );
}

#[test]
fn rays_in_short_steps_meet_a_cylinder_exactly_where_one_long_ray_does() {
    let world = rapier(ColliderBuilder::cylinder(50.0, 2.0));
    let mut rng = Rng::new(5);
    for _ in 0..500 {
        let (z, slope): (f32, f32) = (rng.between(-1.99, 1.99), rng.between(-1.0, 1.0));
        let at = |step: u8| [4.0 - f32::from(step) / 4.0, slope * f32::from(step), z];
        let hit = (0..32).find_map(|step| world.raycast(at(step), at(step + 1))).unwrap();
        assert!((hit.point.x - (4.0 - z * z).sqrt()).abs() < 1e-5, "{hit:?}");
    }
}

#[test]
fn every_kind_of_floor_keeps_the_rules_on_starting_in_contact() {
    let below = Vector::new(0.0, -1.0, 0.0);
    let corners =
        vec![Vector::new(-9.0, 0.0, -9.0), Vector::new(0.0, 0.0, 9.0), Vector::new(9.0, 0.0, -9.0)];
    for (floor, is_solid) in [
        (ColliderBuilder::new(SharedShape::halfspace(Vector::Y)), true),
        (ColliderBuilder::cuboid(9.0, 1.0, 9.0).translation(below), true),
        (ColliderBuilder::cylinder(1.0, 9.0).translation(below), true),
        (ColliderBuilder::round_cuboid(9.0, 0.5, 9.0, 0.5).translation(below), true),
        (ColliderBuilder::trimesh(corners, vec![[0, 1, 2]]).unwrap(), false),
    ] {
        let world = rapier(floor);
        let up = [0.0, 1.0, 0.0];
        let sunk = |end| {
            world.sweep_sphere([1.0, 0.25, 1.0], end, 1.0).map(|hit| (hit.fraction, hit.depth))
        };
        assert_eq!([sunk([1.0, -1.0, 1.0]), sunk([1.0, 0.25, 1.0])], [Some((0.0, 0.75)); 2]);
        assert_eq!([sunk([1.0, 3.0, 1.0]), sunk([3.0, 0.25, 2.0])], [None; 2]);
        assert_hit(&world, Cast::ray([1.0, 2.0, 1.0], [1.0, 0.0, 1.0]), 2.0, up);
        assert_hit(&world, Cast::ray([1.0, 0.0, 1.0], [2.0, -0.5, 1.0]), 0.0, up);
        assert_hit(&world, Cast::sphere([1.0, 0.0, 1.0], [2.0, -0.5, 1.0], 0.5), 0.0, up);
        assert_hit(
            &world,
            Cast::capsule([1.0, 5.0, 1.0], [1.0, -5.0, 1.0], 0.5, [1.0; 3]),
            3.5,
            up,
        );
        assert_eq!(world.line_of_sight([1.0, 0.0, 1.0], [2.0, 1.0, 1.0]), is_solid);
        assert_eq!(world.line_of_sight([1.0, -0.25, 1.0], [1.0, 1.0, 1.0]), is_solid);
    }
}

#[test]
fn a_ball_that_rests_on_a_floor_slides_over_its_seams() {
    let floor = ColliderBuilder::heightfield(Array2::new(9, 9, vec![0.0; 81]), Vector::splat(16.0));
    let world = rapier(floor);
    let mut rng = Rng::new(6);
    for _ in 0..500 {
        let [start, end] = [(); 2].map(|()| [rng.between(-9.0, 9.0), 0.5, rng.between(-9.0, 9.0)]);
        assert_eq!(world.sweep_sphere(start, end, 0.5), None);
    }
    assert!(world.sweep_sphere([-9.0, 0.4999, 1.0], [9.0, 0.4999, 1.0], 0.5).is_some());
}
