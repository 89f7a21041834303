//! Lifts, doors, pushers and edits.

use super::*;
use crate::stage::{FAR, assert_near, floor, pane, put, shell, v};
use springald_particles::Pusher;
use springald_physics::world::{Mesh, RigidMotion, Shape, StaticWorld};
use springald_stage::{Counted, is_through};

#[test]
fn a_corpse_rides_a_lift_and_a_turntable_and_sleeps_when_they_stop() {
    for (at, dt) in [(V::zeros(), DT), (FAR, 1.0 / 30.0), (V::zeros(), 1.0 / 240.0)] {
        for (shift, spin) in [
            (v(0.0, 1.5, 0.0), 0.0),
            (v(0.3, -0.5, 0.0), 0.0),
            (v(0.0, 0.01, 0.0), 0.0),
            (V::zeros(), 0.3),
        ] {
            let mut world = StaticWorld::new();
            let deck = put(&mut world, shell(v(5.0, 0.1, 5.0)), at - V::y() * 0.1);
            let (mut set, id) = corpse(&world, at + V::x() * 2.0);
            let on_deck = |set: &RiggedRagdolls, world: &StaticWorld<3>| {
                world.pose_of(deck).unwrap().to_local(place_of(set, id, "Hips"))
            };
            let start = on_deck(&set, &world);
            for _ in 0..(4.0 / dt) as usize {
                let pivot = world.pose_of(deck).unwrap().position;
                world
                    .move_by(
                        deck,
                        RigidMotion::turn_about(pivot, V::y() * (spin * dt)).with_shift(shift * dt),
                        dt,
                    )
                    .unwrap();
                assert_eq!(set.step(&world, dt).unwrap().awake, 1, "{shift:?} {spin}");
                world.end_tick();
            }
            let slip = (on_deck(&set, &world) - start).norm();
            assert!(slip < 0.06, "{slip} on {shift:?} {spin}");
            settle_at(&mut set, &world, dt);
            assert!(!is_through(&PERSON.rig(), &pose_of(&set, id), &world));
        }
    }
}

#[test]
fn a_wall_at_any_speed_sweeps_a_sleeper_before_it() {
    for speed in [1.0, 10.0, 60.0, 250.0] {
        for is_pane in [false, true] {
            let mut world = floor(V::zeros());
            let (mut set, id) = corpse(&world, V::zeros());
            let shape = if is_pane {
                pane(V::zeros(), V::y() * 30.0, V::z() * 30.0)
            } else {
                Shape::cuboid([0.0; 3], [0.02, 30.0, 30.0])
            };
            let wall = put(&mut world, shape, V::x() * -2.0);
            for _ in 0..(5.0 / (speed * DT)) as usize + 3 {
                world.move_by(wall, RigidMotion::shift_by(V::x() * (speed * DT)), DT).unwrap();
                set.step(&world, DT).unwrap();
                world.end_tick();
                let x = world.pose_of(wall).unwrap().position.x;
                assert!(
                    ends(&set, id).iter().all(|end| end.x > x && end.y > 0.0),
                    "{speed} {is_pane}"
                );
            }
            assert!(set.get(id).unwrap().velocity().norm() < 1.3 * speed + 0.5);
        }
    }
}

#[test]
fn a_swinging_door_bats_a_corpse_and_a_press_leaves_it_above_the_floor() {
    let mut world = floor(V::zeros());
    let (mut set, id) = corpse(&world, v(1.5, 0.0, -1.5));
    let door = put(&mut world, Shape::cuboid([2.5, 1.5, 0.0], [2.5, 1.5, 0.02]), V::zeros());
    for _ in 0..20 {
        world.move_by(door, RigidMotion::turn_about([0.0; 3], V::y() * (5.0 * DT)), DT).unwrap();
        set.step(&world, DT).unwrap();
        world.end_tick();
        let pose = world.pose_of(door).unwrap();
        assert!(ends(&set, id).iter().all(|end| pose.to_local(end).z < 0.0));
    }

    let mut world = floor(V::zeros());
    let (mut set, id) = corpse(&world, V::zeros());
    let press = put(&mut world, Shape::cuboid([0.0, 1.0, 0.0], [9.0, 1.0, 9.0]), V::y());
    for tick in 0..240 {
        let height = (1.0 - 0.01 * tick as f32).abs().clamp(0.05, 1.0);
        world.move_to(press, ShapePose::at(V::y() * height), DT).unwrap();
        set.step(&world, DT).unwrap();
        world.end_tick();
        assert!(set.get(id).unwrap().velocity().norm() < 3.0);
    }
    settle(&mut set, &world);
    assert!(ends(&set, id).iter().all(|end| (0.0..0.6).contains(&end.y)));
}

#[test]
fn a_crate_that_is_put_on_a_corpse_forces_the_middle_of_no_bone_through_a_thin_floor() {
    let mut rng = Rng::new(5);
    for trial in 0..20 {
        let corners =
            [[-9.0, -9.0], [9.0, -9.0], [9.0, 9.0], [-9.0, 9.0]].map(|[x, z]| [x, 0.0, z]);
        let mut world = StaticWorld::new();
        world.insert(Mesh::new(corners, [[0, 2, 1], [0, 3, 2]]).unwrap()).unwrap();
        let (mut set, id) = corpse(&world, V::zeros());
        let size = any_vector(&mut rng).abs().add_scalar(0.2);
        let center = v(rng.between(-1.0, 1.0), size.y, rng.between(-1.0, 1.0));
        world.insert(Shape::cuboid(center, size)).unwrap();
        for tick in 0..90 {
            set.step(&world, DT).unwrap();
            let is_above = |bone: &PosedBone| bone.ends[0].y + bone.ends[1].y > 0.0;
            assert!(bones(&set, id).iter().all(is_above), "{trial}, tick {tick}");
        }
        settle(&mut set, &world);
        assert!(ends(&set, id).iter().all(|end| end.y > 0.0), "{trial}");
    }
}

#[test]
fn a_pusher_shoves_a_sleeper_that_it_reaches_and_leaves_one_that_it_passes() {
    let world = floor(V::zeros());
    for (speed, height, is_met) in
        [(2.0, 0.3, true), (80.0, 0.3, true), (2.0, 1.0, false), (80.0, 1.0, false)]
    {
        let (mut set, id) = corpse(&world, V::zeros());
        let start = place_of(&set, id, "Hips");
        let bar = |tick: usize| [-3.0, 3.0].map(|z| v(-2.0 + speed * DT * tick as f32, height, z));
        let mut was_awake = false;
        for tick in 0..(5.0 / (speed * DT)) as usize + 1 {
            was_awake |= set
                .step_with(&world, &[Pusher::capsule(bar(tick), bar(tick + 1), 0.3)], DT)
                .unwrap()
                .awake
                > 0;
        }
        assert_eq!(
            (was_awake, (place_of(&set, id, "Hips") - start).norm() > 1.0),
            (is_met, is_met),
            "{speed} {height}"
        );
    }
}

#[test]
fn a_sleeper_falls_when_its_bed_goes_and_asks_nothing_while_far_things_move() {
    let mut world = floor(V::zeros());
    let table = put(&mut world, Shape::cuboid([0.0; 3], [3.0, 0.1, 3.0]), V::y() * 2.0);
    let far = put(&mut world, Shape::cuboid([0.0; 3], [1.0; 3]), V::x() * 50.0);
    let (mut set, id) = corpse(&world, V::y() * 2.1);
    set.step(&world, DT).unwrap();
    for _ in 0..10 {
        world.move_by(far, RigidMotion::shift_by([0.0, 0.1, 0.0]), DT).unwrap();
        let counted = Counted::new(&world);
        set.step_with(&counted, &[Pusher::sphere([9.0; 3], [9.5; 3], 1.0)], DT).unwrap();
        assert_eq!((counted.take_casts(), counted.take_clearances()), (0, 0));
        world.end_tick();
    }
    world.remove(table);
    settle(&mut set, &world);
    assert_near(place_of(&set, id, "Hips").y, 0.15, 0.12);
}
