//! Worlds to test in.

use springald_math::Vector3;
use springald_physics::world::{
    Cast, Hit, Mesh, Object, ObjectId, Shape, ShapePose, StaticWorld, Surface, World,
};

pub(crate) type V = Vector3<f32>;

pub(crate) const DT: f32 = 1.0 / 60.0;
pub(crate) const G: f32 = 9.80665;
pub(crate) const FAR: V = V::new(5000.0, 5000.0, -5000.0);

pub(crate) fn v(x: f32, y: f32, z: f32) -> V {
    V::new(x, y, z)
}

pub(crate) fn world_of(shapes: impl IntoIterator<Item = Shape<3>>) -> StaticWorld<3> {
    let mut world = StaticWorld::new();
    for shape in shapes {
        world.insert(shape).unwrap();
    }
    world
}

/// Two triangles, with no thickness, that reach `u` and `w` each way from `center`.
pub(crate) fn pane(center: V, u: V, w: V) -> Shape<3> {
    let corners = [center - u - w, center + u - w, center + u + w, center - u + w];
    Mesh::new(corners, [[0, 1, 2], [0, 2, 3]]).unwrap().into()
}

pub(crate) fn floor(center: V) -> StaticWorld<3> {
    world_of([pane(center, V::x() * 200.0, V::z() * 200.0)])
}

/// Six separate panes.
pub(crate) fn room(center: V, half: f32) -> StaticWorld<3> {
    world_of((0..6).map(|face| {
        let axis = |k: usize| V::ith((face + k) % 3, half);
        pane(center + axis(0) * if face < 3 { 1.0 } else { -1.0 }, axis(1), axis(2))
    }))
}

/// Twelve steps of panes that descend along +Z from `foot + (0, 2.4, 0)` to a floor.
pub(crate) fn staircase(foot: V) -> StaticWorld<3> {
    let width = V::x() * 50.0;
    let steps = (0..12).flat_map(|k| {
        let y = 2.4 - 0.2 * k as f32;
        let z = 0.3 * k as f32;
        let depth = if k == 0 { 20.0 } else { 0.15 };
        [
            pane(foot + v(0.0, y, z - depth), width, V::z() * depth),
            pane(foot + v(0.0, y - 0.1, z), width, V::y() * 0.1),
        ]
    });
    world_of(steps.chain([pane(foot, width, V::z() * 50.0)]))
}

/// The height of [`staircase`] at `z`.
pub(crate) fn stair_height(z: f32) -> f32 {
    (2.4 - 0.2 * (z / 0.3).ceil().max(0.0)).max(0.0)
}

/// The ground y = 0, which answers only casts that move towards it.
pub(crate) struct Ground;

impl World<3> for Ground {
    fn cast(&self, cast: &Cast<3>) -> Option<Hit<3>> {
        let from = cast.start.y - cast.radius;
        let to = cast.end.y - cast.radius;
        (to <= 0.0 && to < from)
            .then(|| Hit::new(cast, from.max(0.0) / (from - to), V::y(), Surface::default()))
    }
}

#[track_caller]
pub(crate) fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!(
        (found - expected).abs() <= tolerance,
        "{found} is not within {tolerance} of {expected}"
    );
}

pub(crate) fn greatest(values: impl IntoIterator<Item = f32>) -> f32 {
    values.into_iter().inspect(|value| assert!(value.is_finite())).fold(f32::MIN, f32::max)
}

pub(crate) fn angle(a: V, b: V) -> f32 {
    springald_math::atan2(a.cross(&b).norm(), a.dot(&b))
}

/// The twelve triangles of a box about the origin.
pub(crate) fn shell(half: V) -> Shape<3> {
    let corners = (0..8).map(|k| V::from_fn(|axis, _| half[axis] * [-1.0, 1.0][k >> axis & 1]));
    let faces =
        [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let triangles = faces.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
    Mesh::new(corners, triangles.collect::<Vec<_>>()).unwrap().into()
}

/// Puts `shape` in `world`, with its origin `at` a place.
pub(crate) fn put(world: &mut StaticWorld<3>, shape: Shape<3>, at: V) -> ObjectId {
    world.insert(Object::new(shape).with_pose(ShapePose::at(at))).unwrap()
}
