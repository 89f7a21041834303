//! Stepping up, and snapping down.

use crate::course::{HEIGHT, RADIUS, block, everywhere, floor, in_space, tan};
use springald_character::physics::world::Material;
use springald_stage::Block;

/// The corners of `count` steps that start at x = 1, and a landing.
fn stairs(count: u32, [run, rise]: [f64; 2]) -> Vec<[f64; 2]> {
    let steps = (0..count)
        .map(f64::from)
        .flat_map(|at| [at, at + 1.0].map(|up| [1.0 + at * run, up * rise]));
    [[-3.0, 0.0]].into_iter().chain(steps).chain([[30.0, f64::from(count) * rise]]).collect()
}

#[test]
fn it_steps_exactly_as_high_as_it_is_told_at_a_creep_or_a_run() {
    everywhere!(|course| {
        for (limit, speed) in [(0.05, 8.0), (0.05, 0.25), (0.35, 0.25), (0.35, 20.0), (0.7, 2.0)] {
            let step_height = course.setting.length(limit);
            course.set_options(|options| options.with_step_height(step_height));
            let slack = 2.0 * course.tolerance();
            for height in [limit - course.setting.rounding(9.0), limit + slack] {
                course.build(&[floor(), block([0.5, 30.0], [0.0, height])]);
                course.settle();
                let seconds = f64::max(1.0 / speed, 0.5);
                course.walk(speed, seconds);
                let below_centre = (RADIUS - height).max(0.0) * f64::from(!course.is_box());
                let short = (RADIUS * RADIUS - below_centre * below_centre).sqrt();
                let end =
                    if height < limit { [speed * seconds, height] } else { [0.5 - short, 0.0] };
                course.expect_within(end, 0.005);
            }
        }
    });
}

#[test]
fn level_speed_is_kept_up_and_down_stairs() {
    everywhere!(|course| {
        for (count, step, speed) in [
            (1, [0.3, 0.3], 0.5),
            (7, [0.28, 0.18], 3.0),
            (9, [0.25, 0.3], 6.0),
            (9, [0.12, 0.1], 1.5),
        ] {
            course.build_profile(&stairs(count, step));
            course.settle();
            let length = if count == 1 { 1.5 } else { 6.0 };
            course.walk(speed, length / speed);
            course.expect_within([length, f64::from(count) * step[1]], 0.01);
            course.walk(-speed, length / speed);
            course.expect_within([0.0, 0.0], 0.02);
        }
    });
}

#[test]
fn it_takes_stairs_while_it_presses_on_a_wall_beside_them() {
    in_space!(|course| {
        for (along, into) in [(0.5, 3.0), (4.0, 0.5), (4.0, 4.0)] {
            let tread =
                |at: u32| block([0.5 + 0.3 * f64::from(at), 9.0], [0.0, 0.2 * f64::from(at + 1)]);
            let wall = Block::new([-9.0, 0.0, RADIUS], [9.0, 9.0, 2.0]);
            course.build(&[floor(), wall, tread(0), tread(1), tread(2)]);
            course.settle();
            for _ in 0..course.setting.ticks(2.0 / along) {
                course.tick([along, 0.0, into]);
                assert!(course.hero.is_on_ground());
            }
            course.expect_within([2.0, 0.6], 0.02);
        }
    });
}

#[test]
fn it_takes_a_step_at_a_glancing_angle_without_turning() {
    in_space!(|course| {
        course.build(&[floor(), block([0.35, 9.0], [0.0, 0.33])]);
        course.settle();
        for _ in 0..course.setting.ticks(2.0) {
            course.tick([0.25, 0.0, 4.0]);
        }
        course.expect_within([0.5, 0.33], 0.01);
    });
}

#[test]
fn a_bevel_a_ridge_and_a_thin_rail_are_steps_if_they_are_low() {
    everywhere!(|course| {
        for (height, speed) in [(0.3, 0.5), (0.3, 4.0), (0.45, 0.5), (0.45, 4.0)] {
            for (run, back, landing) in
                [(height / tan(55.0), 0.0, height), (0.1, 0.1, 0.0), (0.0, 0.0, 0.0)]
            {
                let top = 0.5 + run;
                course.build_profile(&[
                    [-1.0, 0.0],
                    [0.5, 0.0],
                    [top, height],
                    [top + back, landing],
                    [9.0, landing],
                ]);
                course.settle();
                course.walk(speed, 2.0 / speed);
                if height < 0.35 {
                    course.expect_within([2.0, landing], 0.02);
                } else {
                    assert!(
                        course.feet().x < 0.5 && course.feet().y < course.tolerance(),
                        "{:?}",
                        course.feet()
                    );
                }
            }
        }
    });
}

#[test]
fn a_cliff_of_narrow_ledges_is_no_ladder() {
    everywhere!(|course| {
        for step in [[0.03, 0.25], [0.03, 0.08]] {
            course.build_profile(&stairs(30, step));
            course.settle();
            course.watch(3.0, 2.0, |course| assert!(course.feet().y < 0.35, "{:?}", course.feet()));
        }
    });
}

#[test]
fn a_step_is_measured_from_the_ramp_at_its_foot() {
    everywhere!(|course| {
        for (height, is_climbed) in [(0.33, true), (0.37, false)] {
            for landing in [0.0, 0.2] {
                let foot = 2.0 * tan(30.0);
                let riser = 2.5 + landing;
                let ramp = [[-1.0, 0.0], [0.5, 0.0], [2.5, foot], [riser, foot]];
                course.build_profile(
                    &[&ramp[..], &[[riser, foot + height], [9.0, foot + height]]].concat(),
                );
                course.settle();
                course.walk(4.0, 1.0);
                assert_eq!(
                    course.feet().x > riser,
                    is_climbed,
                    "{height}, {landing}: {:?}",
                    course.feet()
                );
            }
        }
    });
}

#[test]
fn it_steps_through_a_doorway_with_no_headroom_to_spare() {
    everywhere!(|course| {
        course.build(&[
            floor(),
            block([1.0, 9.0], [0.0, 0.2]),
            block([1.0, 9.0], [0.21 + HEIGHT, 9.0]),
        ]);
        course.settle();
        course.walk(3.0, 1.0);
        course.expect_within([3.0, 0.2], 0.01);
    });
}

#[test]
fn it_snaps_down_as_far_as_it_is_told_and_falls_from_higher() {
    everywhere!(|course| {
        for (drop, speed) in [(0.49, 0.5), (0.49, 10.0), (0.51, 0.5), (0.51, 10.0)] {
            course.build(&[block([-1.0, 0.5], [-2.0, 0.0]), block([0.5, 30.0], [-2.0, -drop])]);
            course.settle();
            let mut landings = 0;
            course.watch(speed, 2.0, |course| {
                landings += u32::from(course.hero.landing_speed().is_some())
            });
            assert_eq!(landings, u32::from(drop > 0.5));
            assert!((course.feet().y + drop).abs() < course.tolerance());
        }
    });
}

#[test]
fn a_hop_lower_than_its_snap_is_a_whole_parabola() {
    everywhere!(|course| {
        course.build(&[floor()]);
        course.settle();
        course.jump(3.0);
        course.watch(2.0, 0.2, |course| assert!(!course.hero.is_on_ground()));
        course.expect([0.4, 3.0 * 0.2 - 10.0 * 0.04]);
    });
}

#[test]
fn on_stairs_its_ground_is_the_tread_and_its_camera_glides() {
    everywhere!(|course| {
        let tread = |at: u32| {
            let top = 0.3 * f64::from(at + 1);
            block([1.0 + 0.6 * f64::from(at), 9.0], [top - 0.3, top])
                .with_material(Material(at + 1))
        };
        course.build(&[floor(), tread(0), tread(1), tread(2)]);
        course.settle();
        let mut eye = 0.0;
        let mut material = 0;
        course.watch(2.0, 2.5, |course| {
            let ground = course.hero.ground().unwrap();
            assert!(ground.normal.dot(&course.hero.up()) > 0.999);
            assert!((material..=material + 1).contains(&ground.surface.material.0));
            material = ground.surface.material.0;
            let height =
                course.feet().y + course.setting.local_vector(course.hero.camera_offset()).y;
            // No faster than a whole step can be eased in the default time.
            let most = 0.35 * f64::from(course.setting.dt) / 0.08;
            assert!((height - eye).abs() < most + course.tolerance(), "from {eye} to {height}");
            eye = height;
        });
        assert!(material == 3 && course.hero.camera_offset().norm() == 0.0);
    });
}

#[test]
fn a_low_steep_strip_between_two_ramps_is_a_step() {
    everywhere!(|course| {
        let rise = |run: f64| run * tan(42.0);
        for strip in [0.1, 0.15, 0.2] {
            let top = rise(1.0) + strip;
            let corner = 2.0 + strip / tan(55.0);
            let crest = [corner + 1.0, top + rise(1.0)];
            let points = [[-5.0, 0.0], [1.0, 0.0], [2.0, rise(1.0)], [corner, top], crest];
            course.build_profile(&[&points[..], &[[20.0, crest[1]]]].concat());
            course.settle();
            course.walk(1.0, 5.0);
            course.expect([5.0, crest[1]]);
        }
    });
}

#[test]
fn it_slides_along_a_wall_that_is_nearly_head_on_and_back_again() {
    in_space!(|course| {
        course.build(&[floor(), block([RADIUS, 1.0], [0.0, 3.0])]);
        course.settle();
        for (sideways, expected) in [(0.3, 0.3), (-0.3, 0.0)] {
            for _ in 0..course.setting.ticks(1.0) {
                course.tick([4.0, 0.0, sideways]);
            }
            assert!((course.feet().z - expected).abs() < 0.03, "{:?}", course.feet());
        }
    });
}
