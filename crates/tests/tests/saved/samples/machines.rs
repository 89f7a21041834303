//! A moving world in mid-tick, with its history, a round inside a moving wall, arrows that have stuck, and a sword's swing.

use super::{Sample, assert_near};
use springald::ballistics::hitbox::Hits;
use springald::ballistics::melee::{MeleeBlade, Swing};
use springald::ballistics::round::Stuck;
use springald::math::{Vector3, rotation_about};
use springald::physics::world::{RigidMotion, ShapePose};
use springald::prelude::*;

const DT: f32 = 1.0 / 60.0;

pub(crate) type Machines = (StaticWorld<3>, History<3>, Round<f32, 3>, [Stuck<3>; 2], Swing<3>);

fn hand() -> [Hitbox<3>; 1] {
    let wrist = ShapePose::at([-0.2, 0.0, 0.0]).with_rotation(rotation_about(Vector3::y(), 0.5));
    let hand = Hitbox::capsule(7, [0.0; 3], [0.0, 0.1, 0.0], 0.05).with_tag(2).posed(&wrist);
    [hand
        .moving_by(RigidMotion::turn_about([-0.2, 0.0, 0.0], [0.0, 0.01, 0.0]))
        .with_hits(Hits::OncePerTag)]
}

/// How many things a sword newly strikes, that lies through the hand and into the wall.
fn thrust(swing: &mut Swing<3>, world: &StaticWorld<3>) -> usize {
    let mut impacts = Vec::new();
    _ = swing.sweep(
        &MeleeBlade::new([-1.0, 0.0, 0.0], [0.0; 3], 0.01),
        world,
        &hand(),
        &mut impacts,
    );
    impacts.len()
}

impl Sample for Machines {
    fn new() -> Self {
        let sheet =
            Mesh::new([[0.0, -1.0, -1.0], [0.0, 2.0, 0.0], [0.0, -1.0, 1.0]], [[0, 1, 2]]).unwrap();
        let mut world = StaticWorld::new();
        let wall = world.insert(Shape::cuboid([1.0, 0.0, 0.0], [1.0; 3])).unwrap();
        for x in [5.0, 8.0] {
            let pose = ShapePose::at([x, 0.0, 0.0])
                .with_rotation(rotation_about(Vector3::x(), x))
                .with_scale(2.0);
            world
                .insert(Object::new(sheet.clone()).with_pose(pose).with_conveyor([0.0, 1.0, 0.0]))
                .unwrap();
        }
        let mut history = History::new(2).unwrap();
        let mut round = Round::new([-0.5, 0.0, 0.0], [30.0, 0.0, 0.0]);
        let mut impacts = Vec::new();
        let mut stuck = None;
        for tick in 0..3 {
            world.end_tick();
            world
                .move_by(
                    wall,
                    RigidMotion::turn_about([0.0, 0.25, 0.0], [0.01, 0.0, 0.0])
                        .with_shift([-0.1, 0.0, 0.0]),
                    DT,
                )
                .unwrap();
            history.record_with(tick, &hand(), &world).unwrap();
            let (forces, hand) = (Pipeline::new(), hand());
            let scene =
                Scene::new(&forces, &world).with_hitboxes(&hand).on_impact(OnImpact::pierce(1.0));
            round.step(&scene, 0.0, DT, &mut impacts).unwrap();
            stuck = stuck.or_else(|| {
                Some([0, 1].map(|at| Stuck::new(&impacts[at], &world, &hand).unwrap()))
            });
        }
        let mut swing = Swing::new();
        assert_eq!(thrust(&mut swing, &world), 2);
        (world, history, round.with_proximity(0.5), stuck.unwrap(), swing)
    }

    fn verify(self) {
        let (mut world, history, round, [in_hand, in_wall], mut swing) = self;
        assert_eq!((in_hand.entity(), history.ticks()), (Some(7), 1..3));
        assert_eq!(thrust(&mut swing, &world), 0);
        assert_eq!((round.victims(), round.proximity), (&[7][..], 0.5));
        let shot = Cast::ray([-3.0, 0.5, 0.0], [0.5, 0.5, 0.0]);
        assert_near(
            history.hitscan(1.5, &shot, &world, None).unwrap().unwrap().point.x,
            -0.15,
            1e-4,
        );
        world.end_tick();
        assert_near(in_wall.pose(&world, &[]).unwrap().position.x, -0.3, 1e-4);
        assert_near(world.raycast([9.0, 0.0, 0.0], [6.0, 0.0, 0.0]).unwrap().point.x, 8.0, 1e-5);
    }

    fn run(&mut self) {
        let (world, history, round, stuck, swing) = self;
        thrust(swing, world);
        let (forces, hand) = (Pipeline::new(), hand());
        let mut impacts = Vec::new();
        for rule in [OnImpact::pierce(1.0), OnImpact::bounce(0.5, 0.5)] {
            let scene = Scene::new(&forces, &*world).with_hitboxes(&hand).on_impact(rule);
            let first = history.ticks().start as f64;
            _ = history.catch_up(&mut round.clone(), &scene, first + 0.5, DT, &mut impacts);
            _ = round.step(&scene, 0.0, DT, &mut impacts);
            assert!(round.body.position.iter().all(|at| at.is_finite()));
            _ = stuck.map(|arrow| arrow.pose(world, &hand));
            world.end_tick();
        }
    }
}
