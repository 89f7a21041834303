//! Lifts, turntables, conveyors, doors and presses.

use crate::course::{GRAVITY, HEIGHT, RADIUS, block, everywhere, floor, in_space};
use springald_character::math::{Vector3, atan2, sin_cos};
use springald_character::physics::world::RigidMotion;
use springald_stage::Block;

#[test]
fn it_rides_a_lift_without_drift_however_that_jerks() {
    everywhere!(|course| {
        course.build(&[]);
        let lift = course.add(block([-2.0, 2.0], [-0.1, 0.0]), |it| it);
        course.settle();
        let feet_on_lift = |course: &crate::course::Course<_>| {
            course.world.get(lift).unwrap().pose.to_local(course.hero.feet())
        };
        let start = feet_on_lift(course);
        for velocity in [[0.0, 30.0, 0.0], [7.0, -30.0, 0.0], [-0.01, 0.02, 0.0], [-9.0, 0.0, 0.0]]
        {
            course.set_moving(lift, velocity);
            course.walk(0.0, 1.0);
            let drift = course.setting.local_vector(feet_on_lift(course) - start);
            assert!(drift.norm() < course.tolerance(), "{drift:?}");
            let reported = course.setting.local_vector(course.hero.ground().unwrap().velocity);
            assert!((reported - Vector3::from(velocity)).norm() < 0.01, "{reported:?}");
        }
    });
}

#[test]
fn a_lift_that_has_just_stopped_adds_nothing_to_a_jump() {
    everywhere!(|course| {
        course.build(&[]);
        let lift = course.add(block([-2.0, 2.0], [-0.1, 0.0]), |it| it);
        course.settle();
        course.set_moving(lift, [0.0, 3.0, 0.0]);
        course.walk(0.0, 0.5);
        course.movers.clear();
        let start = course.feet().y;
        course.jump(6.0);
        course.run(0.0, 0.3);
        course.expect([0.0, start + 6.0 * 6.0 / (2.0 * GRAVITY)]);
    });
}

#[test]
fn it_goes_round_with_a_turntable_even_against_a_wall_on_it() {
    in_space!(|course| {
        for spin in [0.5, 6.0] {
            course.build(&[]);
            let parts = [block([-9.0, 9.0], [-0.1, 0.0]), block([3.0 + RADIUS, 4.0], [0.0, 3.0])];
            let turn = course.setting.direction([0.0, spin, 0.0]) * course.setting.dt;
            for part in parts {
                let part = course.add(part, |it| it);
                course
                    .movers
                    .push((part, RigidMotion::turn_about(course.setting.point([0.0; 3]), turn)));
            }
            let movers = std::mem::take(&mut course.movers);
            course.place([3.0, 0.0, 0.0]);
            course.settle();
            course.movers = movers;
            course.walk(0.0, 2.0);
            let (sin, cos) = sin_cos(2.0 * spin);
            // Each tick rounds the table's pose, whose origin is far from its pivot.
            let wander =
                4.0 * course.setting.rounding(3.0) * f64::from(course.setting.ticks(2.0)).sqrt();
            let miss = (course.feet() - Vector3::new(cos, 0.0, -sin) * 3.0).norm();
            assert!(miss < 0.01 + wander, "it is {miss} out");
        }
    });
}

#[test]
fn a_jump_in_a_fast_cabin_is_like_any_other() {
    everywhere!(|course| {
        for velocity in [[30.0, 0.0, 0.0], [0.0, 20.0, 0.0], [-10.0, -20.0, 0.0]] {
            course.build(&[]);
            let parts = [
                block([-1.0, 1.0], [-0.2, 0.0]),
                block([-1.0, 1.0], [3.0, 3.2]),
                block([-1.0, -0.4], [0.0, 3.0]),
                block([0.4, 1.0], [0.0, 3.0]),
            ];
            let parts = parts.map(|part| course.add(part, |it| it));
            course.settle();
            parts.into_iter().for_each(|part| course.set_moving(part, velocity));
            course.walk(0.0, 0.1);
            course.jump(6.0);
            course.run(0.0, 0.3);
            let slack = 0.01 + 40.0 * course.setting.rounding(0.0);
            course.expect_within([0.4 * velocity[0], 0.4 * velocity[1] + 0.9], slack);
            course.run(0.0, 0.4);
            course.expect_within([0.8 * velocity[0], 0.8 * velocity[1]], 2.0 * slack);
            assert!(course.hero.is_on_ground() && !course.hero.is_crushed());
        }
    });
}

#[test]
fn it_takes_a_conveyors_velocity_into_the_air_unless_it_is_told_not_to() {
    everywhere!(|course| {
        for keeps in [true, false] {
            course.build(&[]);
            let belt = course.setting.vector([2.0, 0.0, 0.0]);
            course.add(floor(), |it| it.with_conveyor(belt));
            course.set_options(|options| options.with_keeps_ground_velocity(keeps));
            course.settle();
            let start = course.feet().x;
            course.walk(1.0, 1.0);
            course.expect([start + 3.0, 0.0]);
            course.jump(0.5 * GRAVITY);
            course.run(1.0, 0.5);
            // The belt has it for the tick of the jump.
            let carried = 2.0 * if keeps { 0.5 } else { f64::from(course.setting.dt) };
            course.expect([start + 3.5 + carried, GRAVITY / 8.0]);
        }
    });
}

#[test]
fn a_thin_wall_pushes_it_at_any_speed_and_over_a_ramp() {
    everywhere!(|course| {
        for speed in [0.5, 10.0, 100.0] {
            course.build_profile(&[[-3.0, 0.0], [2.0, 0.0], [4.0, 1.0], [30.0, 1.0]]);
            let wall = course.add(block([-1.01, -1.0], [-1.0, 9.0]), |it| it);
            course.settle();
            course.set_moving(wall, [speed, 0.0, 0.0]);
            let seconds = if speed < 1.0 { 4.0 } else { 10.0 / speed };
            course.watch(0.0, seconds, |course| assert!(!course.hero.is_crushed()));
            let pusher = course.hero.wall().unwrap();
            assert_eq!(pusher.surface.object, wall);
            course.movers.clear();
            course.run(0.0, 1.0);
            let slack = 0.01
                + f64::from(course.setting.ticks(seconds)) * 0.25 * course.setting.rounding(0.0);
            course.expect_within([speed * seconds - 1.0 + RADIUS, f64::from(speed > 1.0)], slack);
        }
    });
}

#[test]
fn a_swinging_door_sweeps_it_aside() {
    in_space!(|course| {
        for spin in [1.0, 10.0] {
            course.build(&[floor()]);
            let door = course.add(Block::new([0.0, 0.01, 0.5], [4.0, 3.0, 0.55]), |it| it);
            course.place([1.5, 0.0, 0.0]);
            course.settle();
            let turn = course.setting.direction([0.0, spin, 0.0]) * course.setting.dt;
            course
                .movers
                .push((door, RigidMotion::turn_about(course.setting.point([0.0, 0.0, 0.5]), turn)));
            course.watch(0.0, 1.0 / spin, |course| {
                assert!(course.hero.is_on_ground() && !course.hero.is_crushed());
            });
            // It lies against the door's face.
            let pose = course.world.get(door).unwrap().pose;
            let beside = course.setting.local_point(pose.to_local(course.hero.feet()));
            assert!((beside.z - 0.5 + RADIUS).abs() < 2.0 * course.tolerance(), "{beside:?}");
            // Pushed only along the face's normal, it moves out along the door by a radius for each radian.
            let first_touch = (1.5 * 1.5 + 0.5 * 0.5 - RADIUS * RADIUS).sqrt();
            let turned = 1.0 - (atan2(0.5, 1.5) - atan2(RADIUS, first_touch));
            assert!((beside.x - first_touch - RADIUS * turned).abs() < 0.05, "{beside:?}");
        }
    });
}

#[test]
fn a_press_crushes_it_when_it_has_no_room_and_never_puts_it_through_the_floor() {
    everywhere!(|course| {
        for speed in [1.0, 10.0] {
            course.build(&[block([-9.0, 9.0], [-0.01, 0.0])]);
            let press = course.add(block([-5.0, 5.0], [2.3, 5.0]), |it| it);
            course.settle();
            course.set_moving(press, [0.0, -speed, 0.0]);
            let mut headroom = 2.3;
            course.watch(0.0, 2.0 / speed, |course| {
                headroom -= speed * f64::from(course.setting.dt);
                if (headroom - HEIGHT).abs() > 0.05 {
                    assert_eq!(course.hero.is_crushed(), headroom < HEIGHT, "with {headroom}");
                }
                assert!(course.setting.local_point(course.hero.center()).y > 0.0);
            });
            course.set_moving(press, [0.0, speed, 0.0]);
            course.run(0.0, 2.0 / speed + 0.1);
            assert!(!course.hero.is_crushed() && course.hero.is_on_ground());
            course.expect_within([0.0, 0.0], 0.05);
        }
    });
}

#[test]
fn a_door_that_shuts_on_it_leaves_it_on_its_own_side_of_the_wall() {
    everywhere!(|course| {
        course.build(&[floor(), block([1.0, 1.01], [0.0, 9.0])]);
        let door = course.add(block([-1.1, -1.0], [0.01, 9.0]), |it| it);
        course.settle();
        course.set_moving(door, [3.0, 0.0, 0.0]);
        let mut was_crushed = false;
        course.watch(4.0, 1.5, |course| {
            was_crushed |= course.hero.is_crushed();
            assert!(course.feet().x < 1.0 && course.feet().y.abs() < 0.4, "{:?}", course.feet());
        });
        assert!(was_crushed && !course.hero.is_crushed());
        course.expect_within([1.0 - RADIUS, 0.0], 0.01);
    });
}

#[test]
fn it_walks_from_a_lift_onto_a_landing_and_is_scraped_off_by_a_wall() {
    everywhere!(|course| {
        course.build(&[block([1.0, 9.0], [-3.0, 0.1])]);
        let lift = course.add(block([-1.0, 0.99], [-0.2, 0.0]), |it| it);
        course.settle();
        course.set_moving(lift, [0.0, 0.3, 0.0]);
        course.walk(2.0, 1.0);
        course.expect_within([2.0, 0.1], 0.01);

        course.build(&[block([1.0, 2.0], [0.01, 3.0]), block([-9.0, 9.0], [-3.0, -2.0])]);
        let tray = course.add(block([-1.0, 1.0], [-0.2, 0.0]), |it| it);
        course.settle();
        course.set_moving(tray, [3.0, 0.0, 0.0]);
        course.set_options(|options| options.with_keeps_ground_velocity(false));
        course.watch(0.0, 2.0, |course| assert!(!course.hero.is_crushed()));
        assert!(course.feet().x < 1.0 && (course.feet().y + 2.0).abs() < course.tolerance());
    });
}
