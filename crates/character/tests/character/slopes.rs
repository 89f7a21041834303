//! Slopes, walls, ceilings and wedges.

use crate::course::{GRAVITY, HEIGHT, RADIUS, block, everywhere, floor, in_space, tan};
use springald_character::math::{Vector3, sin_cos};
use springald_stage::Block;

#[test]
fn level_speed_is_kept_over_a_hill_with_a_sharp_crest() {
    everywhere!(|course| {
        for speed in [0.5, 4.0, 8.0] {
            let top = 1.5 * tan(40.0);
            course.build_profile(&[[-1.0, 0.0], [0.5, 0.0], [2.0, top], [3.5, 0.0], [9.0, 0.0]]);
            course.settle();
            course.walk(speed, 4.0 / speed);
            course.expect_within([4.0, 0.0], 0.01);
        }
    });
}

#[test]
fn it_stands_still_up_to_its_steepest_slope() {
    everywhere!(|course| {
        course.build_profile(&[[-9.0, -9.0 * tan(44.9)], [9.0, 9.0 * tan(44.9)]]);
        course.place([0.0, 0.5, 0.0]);
        course.run(0.0, 0.5);
        let rest = course.hero.feet();
        course.watch(0.0, 1.0, |course| assert_eq!(course.hero.feet(), rest));
        assert!(course.feet().x.abs() < course.tolerance());
        let normal = course.setting.local_vector(course.hero.ground().unwrap().normal).normalize();
        assert!((-normal.x / normal.y - tan(44.9)).abs() < 1e-3);
    });
}

#[test]
fn it_slides_down_a_steeper_one_as_a_block_on_ice_would_however_it_pushes() {
    everywhere!(|course| {
        for push in [0.0, 6.0] {
            let (sin, cos) = sin_cos(55_f64.to_radians());
            course.build_profile(&[[-20.0, -20.0 * tan(55.0)], [2.0, 2.0 * tan(55.0)]]);
            let rest = if course.is_box() { RADIUS * tan(55.0) } else { RADIUS / cos - RADIUS };
            course.place([0.0, rest, 0.0]);
            course.watch(push, 1.0, |course| assert!(!course.hero.is_on_ground()));
            let fallen = rest - course.feet().y;
            let on_ice = 0.5 * GRAVITY * sin * sin;
            assert!((fallen / on_ice - 1.0).abs() < 0.02, "it fell {fallen}, and not {on_ice}");
        }
    });
}

#[test]
fn no_pushing_or_jumping_climbs_a_steep_slope() {
    everywhere!(|course| {
        for degrees in [46.0, 60.0, 85.0] {
            course.build_profile(&[[-3.0, 0.0], [1.0, 0.0], [1.0 + 9.0 / tan(degrees), 9.0]]);
            course.settle();
            course.watch(8.0, 0.5, |course| assert!(course.feet().y < course.tolerance()));
            assert!(course.hero.wall().is_some());
            for _ in 0..3 {
                course.jump(6.0);
                let apex = 36.0 / (2.0 * GRAVITY);
                course.watch(8.0, 1.0, |course| assert!(course.feet().y < apex + 0.01));
                assert!(course.hero.is_on_ground() && course.feet().y < course.tolerance());
            }
        }
    });
}

#[test]
fn a_jump_up_a_ramp_keeps_its_level_speed() {
    everywhere!(|course| {
        course.build_profile(&[[-3.0, 0.0], [1.0, 0.0], [21.0, 20.0 * tan(40.0)]]);
        course.settle();
        course.jump(5.0);
        course.run(8.0, 1.0);
        assert!(course.hero.is_on_ground());
        assert!((course.feet().x - 8.0).abs() < 0.01, "{:?}", course.feet());
    });
}

#[test]
fn a_trench_with_steep_sides_holds_it_and_lets_it_jump_out() {
    everywhere!(|course| {
        course.build_profile(&[[-3.0, 6.0], [0.0, 0.0], [3.0, 9.0]]);
        course.place([0.5, 3.0, 0.0]);
        course.run(0.0, 1.5);
        let rest = course.feet();
        for push in [0.0, 4.0, -4.0] {
            course.walk(push, 0.3);
            course.expect([rest.x, rest.y]);
        }
        course.jump(6.0);
        course.run(0.0, 0.3);
        course.expect_within([rest.x, rest.y + 0.9], 0.01);
    });
}

#[test]
fn it_walks_along_a_trench() {
    in_space!(|course| {
        course.build_profile(&[[-3.0, 6.0], [0.0, 0.0], [3.0, 9.0]]);
        course.place([0.0, 1.0, 0.0]);
        course.run(0.0, 1.0);
        for _ in 0..course.setting.ticks(1.0) {
            course.tick([1.0, 0.0, 3.0]);
            assert!(course.hero.is_on_ground());
        }
        assert!((course.feet().z - 3.0).abs() < 0.02, "{:?}", course.feet());
    });
}

#[test]
fn it_slides_along_a_wall_of_many_blocks_at_any_angle_and_speed() {
    in_space!(|course| {
        for [into, along] in [[4.0, 0.2], [3.0, 3.0], [0.05, 6.0], [0.2, 0.2]] {
            let brick = |z: i32| {
                Block::new([RADIUS, 0.0, f64::from(z) * 0.5], [2.0, 3.0, f64::from(z + 1) * 0.5])
            };
            course.build(&(-2..16).map(brick).chain([floor()]).collect::<Vec<_>>());
            course.settle();
            for _ in 0..course.setting.ticks(1.0) {
                course.tick([into, 0.0, along]);
            }
            course.expect([0.0, 0.0]);
            // The wall itself leans by the rounding of its corners.
            let slack = 0.01 * along + into * 4.0 * course.setting.rounding(0.0);
            assert!((course.feet().z - along).abs() < slack, "{:?}", course.feet());
        }
    });
}

#[test]
fn it_fits_a_tunnel_of_exactly_its_own_size() {
    everywhere!(|course| {
        let sides = [[-9.0, -RADIUS], [RADIUS, 9.0]]
            .map(|[near, far]| Block::new([1.0, 0.0, near], [3.0, 3.0, far]));
        let roof = block([1.0, 3.0], [HEIGHT, 3.0]);
        let blocks = [floor(), roof, sides[0], sides[1]];
        course.build(&blocks[..if course.hero.feet().len() == 3 { 4 } else { 2 }]);
        course.settle();
        course.walk(4.0, 1.0);
        course.expect_within([4.0, 0.0], 0.01);
    });
}

#[test]
fn it_comes_to_rest_under_a_sloping_ceiling() {
    everywhere!(|course| {
        for degrees in [5.0, 30.0, 70.0] {
            course.build(&[floor()]);
            let roof = [[0.0, HEIGHT + 2.0 * tan(degrees)], [2.0 + HEIGHT / tan(degrees), 0.0]];
            course.world.insert(crate::course::Profile::profile(&course.setting, &roof)).unwrap();
            course.settle();
            course.walk(5.0, 1.0);
            let rest = course.hero.feet();
            course.watch(5.0, 0.5, |course| assert_eq!(course.hero.feet(), rest));
            let short = if course.is_box() { RADIUS } else { RADIUS * tan(degrees / 2.0) };
            course.expect_within([2.0 - short, 0.0], course.tolerance() / tan(degrees));
            assert_eq!(course.hero.ceiling().is_some(), degrees < 45.0);
        }
    });
}

#[test]
fn it_passes_through_nothing_at_any_speed() {
    everywhere!(|course| {
        for speed in [50.0, 5e3, 5e5] {
            course.build(&[
                floor(),
                block([5.0, 5.001], [0.0, 30.0]),
                block([-30.0, 30.0], [20.0, 20.001]),
            ]);
            course.settle();
            course.walk(speed, 0.2);
            course.expect_within([5.0 - RADIUS, 0.0], 0.01);
            course.jump(speed);
            course.watch(speed, 0.5, |course| {
                assert!(course.feet().x < 5.0 && (-0.01..20.0).contains(&course.feet().y));
            });
            course.jump(-speed);
            course.run(0.0, 0.5);
            course.expect_within([5.0 - RADIUS, 0.0], 0.01);
        }
    });
}

#[test]
fn it_tells_the_speed_at_which_it_lands_or_meets_a_wall_or_ceiling() {
    everywhere!(|course| {
        course.build(&[
            floor(),
            block([2.0, 3.0], [0.0, 9.0]),
            block([1.0, 3.0], [HEIGHT + 0.5, 9.0]),
        ]);
        course.place([0.0, 5.0, 0.0]);
        let mut landings = Vec::new();
        course.watch(0.0, 1.0, |course| landings.extend(course.hero.landing_speed()));
        let size = course.setting.size;
        let is_near = |found: f32, speed: f64| (f64::from(found) / size / speed - 1.0).abs() < 0.02;
        assert!(
            landings.len() == 1 && is_near(landings[0], (2.0 * GRAVITY * 5.0).sqrt()),
            "{landings:?}"
        );

        course.walk(3.0, 1.0);
        let wall = course.hero.wall().unwrap();
        assert!(is_near(wall.impact_speed, 3.0));
        assert!((course.setting.local_vector(wall.normal) * size + Vector3::x()).norm() < 1e-3);
        assert!(course.setting.local_vector(course.hero.velocity()).x.abs() < 1e-3);

        course.jump(8.0);
        let mut bumps = Vec::new();
        course.watch(0.0, 1.0, |course| bumps.extend(course.hero.ceiling()));
        assert!(
            bumps.len() == 1 && is_near(bumps[0].impact_speed, (64.0 - GRAVITY).sqrt()),
            "{bumps:?}"
        );
    });
}
