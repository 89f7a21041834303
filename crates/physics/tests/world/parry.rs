//! parry's shapes in a static world, against our own shapes.

use crate::scenery::scatter;
use parry3d::math::{Pose, Vector};
use parry3d::shape::SharedShape;
use springald_physics::math::{self, Aabb, Digest, Rng};
use springald_physics::world::{Cast, Layers, Mesh, Probe, Shape, StaticWorld, World};

fn world_of<const D: usize>(shapes: impl IntoIterator<Item = Shape<D>>) -> StaticWorld<D> {
    let mut world = StaticWorld::new();
    for shape in shapes {
        world.insert(shape).unwrap();
    }
    world
}

fn agree<const D: usize>(theirs: &impl World<D>, ours: &impl World<D>) {
    let rng = &mut Rng::new(1);
    let mut hits = 0;
    let mut found = Vec::new();
    let mut expected = Vec::new();
    for round in 0..900 {
        let start = scatter::<D>(rng, 5.0);
        let end = scatter::<D>(rng, 5.0);
        let cast = match round % 3 {
            0 => Cast::ray(start, end).with_exits(),
            1 => Cast::sphere(start, end, 0.3),
            _ => Cast::capsule(start, end, 0.2, scatter::<D>(rng, 0.5)),
        };
        let [a, b] = [theirs as &dyn World<D>, ours]
            .map(|world| world.closest(&Probe::sphere(start, 99.0)).unwrap().distance);
        assert!((a - b).abs() < 1e-4, "{a} and {b} from {start}");
        if round % 3 == 2 && b < 1.0 {
            continue;
        }
        theirs.cast_all(&cast, &mut found);
        ours.cast_all(&cast, &mut expected);
        assert_eq!(found.len(), expected.len(), "{cast:?}");
        for (a, b) in found.iter().zip(&expected) {
            assert!(
                (a.distance - b.distance).abs() + (a.depth - b.depth).abs() < 1e-3,
                "{a:?} {b:?}"
            );
            assert!(
                a.normal.dot(&b.normal) > 0.999 && a.from_behind == b.from_behind,
                "{a:?} {b:?}"
            );
        }
        let [from, to] = [start, end].map(|at| Aabb::around(at, [0.0; D]));
        let free = theirs.clearance(&from, &to, Layers::ALL);
        let ray = ours.cast(&Cast::ray(start, end).with_exits());
        assert!(ray.is_none_or(|hit| free <= hit.fraction));
        hits += found.len();
    }
    assert!(hits > 60, "{hits}");
}

#[test]
fn a_turned_compound_answers_as_its_children_do() {
    let corners =
        [-1.0, 1.0].map(|x| [-0.5, 0.5].map(|y| [-2.0, 2.0].map(|z| Vector::new(x, y, z))));
    let hull = SharedShape::convex_hull(corners.as_flattened().as_flattened()).unwrap();
    let compound = SharedShape::compound(vec![
        (Pose::translation(0.0, 2.0, 0.0), SharedShape::round_cuboid(0.0, 0.0, 0.0, 1.0)),
        (Pose::translation(0.0, -2.0, 0.0), SharedShape::cylinder(0.5, 1.5)),
        (Pose::IDENTITY, hull),
    ]);
    let pose = Pose::new(Vector::new(1.0, 0.0, 0.0), Vector::new(0.0, 0.7, 0.0));
    let theirs = world_of([Shape::from_parry(compound, pose)]);
    let turn = math::rotation_about([0.0, 1.0, 0.0], 0.7);
    let ours = world_of([
        Shape::sphere([1.0, 2.0, 0.0], 1.0),
        Shape::cylinder([1.0, -2.5, 0.0], [1.0, -1.5, 0.0], 1.5),
        Shape::oriented_cuboid([1.0, 0.0, 0.0], [1.0, 0.5, 2.0], turn),
    ]);
    agree(&theirs, &ours);
    let mut hits = Vec::new();
    theirs.cast_all(&Cast::ray([1.0, 9.0, 0.0], [1.0, -9.0, 0.0]), &mut hits);
    assert!(hits.iter().map(|hit| hit.surface.part).eq([0, 2, 1]));
}

#[test]
fn voxels_a_mesh_and_a_half_space_answer_as_ours_do() {
    let points = [[-4.0, 2.0, -4.0], [4.0, 2.0, -4.0], [0.0, 3.0, 4.0]];
    let mesh = SharedShape::trimesh(points.map(Vector::from).to_vec(), vec![[0, 1, 2]]).unwrap();
    let voxels = SharedShape::voxels(Vector::ONE, &[[0, 0, 0].into(), [2, -1, 0].into()]);
    let theirs = world_of([
        Shape::from_parry(mesh, Pose::IDENTITY),
        Shape::from_parry(voxels, Pose::IDENTITY),
        Shape::from_parry(SharedShape::halfspace(Vector::Y), Pose::translation(0.0, -3.0, 0.0)),
    ]);
    let ours = world_of([
        Mesh::new(points, [[0, 1, 2]]).unwrap().into(),
        Shape::cuboid([0.5; 3], [0.5; 3]),
        Shape::cuboid([2.5, -0.5, 0.5], [0.5; 3]),
        Shape::cuboid([0.0, -53.0, 0.0], [50.0; 3]),
    ]);
    agree(&theirs, &ours);
}

#[test]
fn plane_shapes_answer_as_ours_do() {
    use parry2d::{math::Pose, shape::SharedShape};
    let [a, b, c] = [[-3.0, 0.0], [-1.0, -2.0], [0.0, 3.0]];
    let theirs = world_of([
        Shape::from_parry(SharedShape::triangle(a.into(), b.into(), c.into()), Pose::IDENTITY),
        Shape::from_parry(SharedShape::cuboid(1.0, 0.5), Pose::new([3.0, 1.0].into(), 0.4)),
    ]);
    let ours = world_of([Shape::polygon([a, b, c]), Shape::rectangle([3.0, 1.0], [1.0, 0.5], 0.4)]);
    agree(&theirs, &ours);
}

#[test]
fn the_checksum_follows_the_shape_and_its_pose() {
    let sum = |radius, x| {
        Shape::from_parry(SharedShape::cone(1.0, radius), Pose::translation(x, 0.0, 0.0)).checksum()
    };
    assert_eq!(sum(1.0, 0.0), sum(1.0, 0.0));
    assert!(sum(1.0, 0.0) != sum(2.0, 0.0) && sum(1.0, 0.0) != sum(1.0, 1.0));
}

#[test]
fn bad_numbers_are_refused() {
    let holed = SharedShape::triangle(Vector::ZERO, Vector::X, Vector::NAN);
    for (shape, x, cause) in [
        (SharedShape::ball(1.0), f32::NAN, "pose"),
        (SharedShape::ball(-1.0), 0.0, "radius"),
        (SharedShape::cylinder(f32::INFINITY, 1.0), 0.0, "size"),
        (SharedShape::round_cuboid(1.0, f32::NAN, 1.0, 0.1), 0.0, "size"),
        (holed, 0.0, "vertex"),
    ] {
        let shape = Shape::from_parry(shape, Pose::translation(x, 0.0, 0.0));
        let error = StaticWorld::new().insert(shape).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[cfg(feature = "serde")]
#[test]
fn saving_one_says_that_it_cannot() {
    let world = world_of([Shape::from_parry(SharedShape::ball(1.0), Pose::IDENTITY)]);
    assert!(serde_json::to_string(&world).unwrap_err().to_string().contains("from_parry"));
}
