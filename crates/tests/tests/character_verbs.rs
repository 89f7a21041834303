//! The verbs on a character, in 2D and 3D, whichever way is up.

use springald::character::{Character, CharacterOptions};
use springald::math::SVector;
use springald::prelude::*;
use springald::verbs::prelude_3d::*;

const DT: f32 = 1.0 / 60.0;
const GRAVITY: f32 = 20.0;

/// Declares the tests for `$d` dimensions, in a scene whose right is +X.
macro_rules! scene {
    ($name:ident, $d:literal, $up:expr, $timer:ident) => {
        mod $name {
            use super::*;

            fn at(x: f32, height: f32) -> SVector<f32, $d> {
                SVector::<f32, $d>::x() * x + SVector::from($up) * height
            }

            fn height(point: SVector<f32, $d>) -> f32 {
                point.dot(&at(0.0, 1.0))
            }

            /// A floor from a wall at x = −3 to a ledge at x = 3, with the hero standing in its middle.
            fn level() -> (StaticWorld<$d>, Character<$d>) {
                let mut world = StaticWorld::new();
                let depth = (at(1.0, 1.0).abs()).map(|used| 50.0 * (1.0 - used));
                world.insert(Shape::cuboid(at(0.0, -1.0), at(3.0, 1.0).abs() + depth)).unwrap();
                world.insert(Shape::cuboid(at(-4.0, 0.0), at(1.0, 20.0).abs() + depth)).unwrap();
                let options = CharacterOptions::default().with_gravity(GRAVITY);
                let mut hero = Character::new(at(0.0, 0.0), options).unwrap().with_up($up).unwrap();
                hero.step(&world, DT).unwrap();
                assert!(hero.is_on_ground());
                (world, hero)
            }

            #[test]
            fn a_jump_goes_where_it_is_predicted_to() {
                let (world, mut hero) = level();
                hero.push_along(at(1.0, 0.0), 2.0);
                hero.jump_off(hero.ground().unwrap(), 8.0);
                assert_eq!(hero.rise_left(GRAVITY), 1.6);
                let apex = hero.predict_position(0.4, GRAVITY);
                assert!(hero.will_enter_swept(Aabb::around(apex, [0.1; $d]), GRAVITY, 1.0, 60));
                (0..24).for_each(|_| hero.step(&world, DT).unwrap());
                assert!((hero.feet() - apex).norm() < 1e-4 && (apex - at(0.8, 1.6)).norm() < 0.01);
            }

            #[test]
            fn a_leap_lands_on_its_mark() {
                let (world, mut hero) = level();
                let mark = hero.feet() + at(2.0, 0.0);
                hero.set_velocity(hero.velocity_to_hit(mark, GRAVITY, 0.5).unwrap());
                (0..29).for_each(|_| hero.step(&world, DT).unwrap());
                assert!(!hero.is_on_ground());
                hero.step(&world, DT).unwrap();
                assert!((hero.feet() - mark).norm() < 0.01);
            }

            #[test]
            fn it_drives_and_brakes_without_leaving_the_ground() {
                let (world, mut hero) = level();
                for _ in 0..30 {
                    let right = hero.contact_frame(hero.ground().unwrap()).tangent();
                    hero.drive_along(right, 3.0, 12.0, DT);
                    hero.step(&world, DT).unwrap();
                }
                assert_eq!(hero.velocity(), at(3.0, 0.0));
                let stop = hero.feet().x + hero.braking_distance_along(at(1.0, 0.0), 6.0);
                for _ in 0..40 {
                    hero.brake_along(at(1.0, 0.0), 6.0, DT);
                    hero.step(&world, DT).unwrap();
                    assert!(hero.is_on_ground());
                }
                // Braking before each step stops it half a tick's travel short.
                assert!((hero.feet().x - (stop - 1.5 * DT)).abs() < 1e-3);
            }

            #[test]
            fn it_jumps_off_a_wall() {
                let (world, mut hero) = level();
                hero.walk(at(-9.0, 0.0));
                hero.jump(10.0);
                while hero.wall().is_none() {
                    hero.step(&world, DT).unwrap();
                    assert!(!hero.is_on_ground());
                }
                let rise = height(hero.velocity());
                hero.jump_off(hero.wall().unwrap(), 9.0);
                assert!((hero.velocity() - at(9.0, rise)).norm() < 1e-5);
                let from = hero.feet().x;
                hero.step(&world, DT).unwrap();
                assert!((hero.feet().x - from - 9.0 * DT).abs() < 1e-5);
            }

            #[test]
            fn coyote_time_lasts_exactly_its_ticks() {
                let jumps = |late: u32| {
                    let (world, mut hero) = level();
                    let mut timer = JumpTimer::$timer().with_coyote_ticks(4);
                    hero.walk(at(5.0, 0.0));
                    let mut in_air = 0;
                    while in_air < late {
                        in_air += u32::from(!hero.is_on_ground());
                        if let Some(normal) = timer.step(hero.ground(), in_air == late) {
                            hero.jump_off(normal, 8.0);
                        }
                        hero.step(&world, DT).unwrap();
                    }
                    hero.can_reach_height(1.0, GRAVITY)
                };
                assert_eq!([1, 4, 5].map(jumps), [true, true, false]);
            }

            #[test]
            fn mashing_the_button_jumps_once_on_each_landing() {
                let (world, mut hero) = level();
                let mut timer = JumpTimer::$timer().with_coyote_ticks(6).with_buffer_ticks(4);
                for tick in 0..300 {
                    let jump = timer.step(hero.ground(), tick % 3 == 0);
                    assert_eq!(jump.is_some(), hero.is_on_ground(), "tick {tick}");
                    jump.into_iter().for_each(|normal| hero.jump_off(normal, 5.0));
                    hero.step(&world, DT).unwrap();
                    assert!(height(hero.feet()) < 0.64);
                }
            }

            #[test]
            fn turning_or_a_bad_place_changes_nothing() {
                let (_, before) = level();
                let mut hero = before;
                hero.align_to_surface(at(1.0, 0.0), 10.0);
                hero.snap_upright_on(at(1.0, 0.0));
                for sink in [f32::NAN, f32::INFINITY, 1e30] {
                    hero.snap_upright_on_with(at(1.0, 0.0), sink);
                }
                hero.push_along(at(1.0, 1.0), f32::NAN);
                assert_eq!((hero, hero.up_direction()), (before, before.up()));

                hero.snap_upright_on_with(at(1.0, 0.0), 2.0);
                assert_eq!(hero.feet(), before.feet() + at(-2.0, 0.0));
            }
        }
    };
}

scene!(y_up, 2, [0.0, 1.0], new);
scene!(y_down, 2, [0.0, -1.0], new);
scene!(y_up_in_3d, 3, [0.0, 1.0, 0.0], new_3d);
scene!(z_up, 3, [0.0, 0.0, 1.0], new_3d);
