//! A round against a shape that moves and turns: as an object, as a hitbox and, for a box, as a mesh.

use crate::cases::{Case, Verdict, for_each};
use springald::math::nalgebra::Quaternion;
use springald::math::{UnitQuaternion, Vector3};
use springald::physics::world::{RigidMotion, ShapePose};
use springald::prelude::*;

#[rustfmt::skip]
const BOX: [[u32; 3]; 12] = [
    [0, 4, 6], [0, 6, 2], [1, 3, 7], [1, 7, 5], [0, 1, 5], [0, 5, 4],
    [2, 6, 7], [2, 7, 3], [0, 2, 3], [0, 3, 1], [4, 5, 7], [4, 7, 6],
];

fn vector(case: &Case, name: &str) -> Vector3<f32> {
    case.vector::<3>(name).cast()
}

/// Flies the case's round for one tick of one second, alone and in a swarm.
fn shoot(case: &Case, world: &StaticWorld<3>, hitboxes: &[Hitbox<3>]) -> Verdict {
    let forces = Pipeline::new();
    let scene = Scene::new(&forces, world).with_hitboxes(hitboxes);
    let start = vector(case, "start");
    let round =
        Round::new(start, vector(case, "end") - start).with_radius(case.number("radius") as f32);
    let impact = round.preview(&scene, 0.0, 1.0, 1)?.impacts.first().copied();
    let mut swarm = Swarm::new();
    let mut events = Events::new();
    swarm.spawn(round)?;
    swarm.step(&scene, 0.0, 1.0, &mut events)?;
    assert_eq!(events.hits().next().map(|hit| hit.impact), impact);
    case.expect(impact, |impact| case.compare("want", impact.fraction.into()))
}

#[test]
fn turning() {
    for_each("turning", |case| {
        let motion = RigidMotion::turn_about(vector(case, "pivot"), vector(case, "turn"))
            .with_shift(vector(case, "shift"));
        let (hitbox, objects) = if case.text("shape") == "capsule" {
            let [a, b] = ["a", "b"].map(|end| vector(case, end));
            let radius = case.number("shape_radius") as f32;
            (Hitbox::capsule(1, a, b, radius), vec![Object::new(Shape::capsule(a, b, radius))])
        } else {
            let [center, half] = ["center", "half"].map(|name| vector(case, name));
            let turn = Quaternion::from(case.vector::<4>("orientation").cast::<f32>());
            let turn = UnitQuaternion::new_normalize(turn);
            let side = |corner: usize, axis| if corner >> axis & 1 == 0 { -1.0 } else { 1.0 };
            let corner = |corner| Vector3::from_fn(|axis, _| half[axis] * side(corner, axis));
            let pose = ShapePose::at(center).with_rotation(turn);
            let objects = vec![
                Object::new(Shape::oriented_cuboid(center, half, turn)),
                Object::new(Shape::cuboid([0.0; 3], half)).with_pose(pose),
                Object::new(Mesh::new((0..8).map(corner), BOX)?).with_pose(pose),
            ];
            (Hitbox::oriented_cuboid(1, center, half, turn), objects)
        };
        shoot(case, &StaticWorld::new(), &[hitbox.moving_by(motion)])?;
        objects.into_iter().try_for_each(|object| {
            let mut world = StaticWorld::new();
            let id = world.insert(object)?;
            world.move_by(id, motion, 1.0)?;
            shoot(case, &world, &[])
        })
    });
}
