//! One-way platforms, crouching, flying, overlap, and an up that changes.

use crate::course::{HEIGHT, Profile, RADIUS, block, everywhere, floor, in_space, tan};
use springald_character::math::{Vector2, Vector3};
use springald_character::physics::world::{Layers, Object, Shape, StaticWorld};
use springald_character::{Character, CharacterOptions};
use springald_stage::Block;

const ONE_WAY: Layers = Layers::only(5);

#[test]
fn it_jumps_up_through_platforms_and_drops_through_one_at_a_time() {
    everywhere!(|course| {
        course.build(&[floor()]);
        course.set_options(|options| options.with_one_way_layers(ONE_WAY));
        for top in [0.4, 0.8, 1.2] {
            course.add(block([1.0, 9.0], [top - 0.2, top]), |it| it.with_layers(ONE_WAY));
        }
        course.settle();
        course.walk(3.0, 1.0);
        course.expect([3.0, 0.0]);
        // The top of this jump is within the highest platform.
        course.jump((40.0_f64 * 1.1).sqrt());
        course.run(0.0, 1.0);
        course.expect([3.0, 0.8]);
        for (x, y) in [(3.5, 0.4), (4.0, 0.0), (4.5, 0.0)] {
            course.hero.drop_through();
            course.run(1.0, 0.5);
            course.expect([x, y]);
            assert!(course.hero.is_on_ground());
        }
    });
}

#[test]
fn it_walks_up_a_one_way_ramp_and_back_under_it() {
    everywhere!(|course| {
        course.build(&[floor()]);
        course.set_options(|options| options.with_one_way_layers(ONE_WAY));
        let ramp =
            course.setting.profile(&[[1.0, 0.0], [3.0, 2.0 * tan(30.0)], [5.0, 2.0 * tan(30.0)]]);
        course.world.insert(Object::new(ramp).with_layers(ONE_WAY)).unwrap();
        course.settle();
        course.walk(4.0, 1.0);
        course.expect_within([4.0, 2.0 * tan(30.0)], 0.01);
        course.hero.drop_through();
        course.run(0.0, 0.5);
        course.walk(-4.0, 1.0);
        course.expect_within([0.0, 0.0], 0.01);
    });
}

#[test]
fn a_one_way_lift_picks_it_up_from_beneath_and_passes_over_it_from_above() {
    everywhere!(|course| {
        for (start, speed, end) in [(-1.0, 4.0, 3.0), (3.0, -4.0, 0.0)] {
            course.build(&[floor()]);
            course.set_options(|options| options.with_one_way_layers(ONE_WAY));
            let lift =
                course.add(block([-1.0, 1.0], [start - 0.1, start]), |it| it.with_layers(ONE_WAY));
            course.settle();
            course.set_moving(lift, [0.0, speed, 0.0]);
            course.walk(0.0, 1.0);
            course.expect_within([0.0, end], 0.01 + 60.0 * course.setting.rounding(0.0));
        }
    });
}

#[test]
fn it_crouches_into_a_tunnel_and_stands_only_when_it_is_out() {
    everywhere!(|course| {
        course.build(&[floor(), block([1.0, 3.0], [1.2, 5.0])]);
        course.settle();
        course.walk(2.0, 1.0);
        course.expect([1.0 - RADIUS, 0.0]);
        course.hero.crouch(true);
        course.walk(2.0, 0.5);
        course.hero.crouch(false);
        course.watch(2.0, 1.0, |course| {
            let x = course.feet().x;
            assert!(course.hero.is_crouching() == (x < 3.3) || (3.29..3.4).contains(&x), "at {x}");
            assert!(!course.hero.is_crushed());
        });
        course.expect([3.7, 0.0]);
        assert_eq!(course.hero.height(), course.hero.options().height);
    });
}

#[test]
fn in_flight_it_hangs_in_the_air_and_slides_on_floors_as_on_walls() {
    everywhere!(|course| {
        course.build(&[floor(), block([3.0, 4.0], [0.0, 9.0])]);
        course.hero.fly(true);
        course.place([0.0, 1.0, 0.0]);
        course.run(0.0, 0.5);
        course.expect([0.0, 1.0]);
        for end in [[2.0, 0.0], [3.0 - RADIUS, 0.0]] {
            for _ in 0..course.setting.ticks(1.0) {
                course.tick([2.0, -2.0, 0.0]);
            }
            course.expect_within(end, 0.005);
        }
        assert!(!course.hero.is_on_ground() && course.hero.walls().count() == 2);
    });
}

#[test]
fn put_into_a_floor_of_small_pieces_it_comes_straight_up_and_is_not_flung() {
    everywhere!(|course| {
        for depth in [0.01, 0.25, 0.5, 0.85] {
            let edges = (-8..=8).map(|at| 0.03 + 0.25 * f64::from(at));
            course.build_profile(&edges.map(|x| [x, 0.0]).collect::<Vec<_>>());
            course.place([0.0, -depth, 0.0]);
            course.watch(0.0, 0.2, |course| course.expect_within([0.0, 0.0], 0.01));
            assert!(course.hero.is_on_ground() && course.hero.velocity().norm() < 1e-4);
        }
    });
}

#[test]
fn put_into_a_corner_it_comes_out_of_every_side() {
    in_space!(|course| {
        let side = Block::new([-9.0, 0.0, 0.1], [9.0, 9.0, 3.0]);
        course.build(&[floor(), block([0.2, 3.0], [0.0, 9.0]), side]);
        course.place([0.0, -0.15, 0.0]);
        course.tick([0.0; 3]);
        assert!((course.feet() - Vector3::new(-0.1, 0.0, -0.2)).norm() < 2.0 * course.tolerance());
    });
}

#[test]
fn buried_in_a_heap_of_boxes_it_comes_out_on_top() {
    let mut world = StaticWorld::new();
    for (x, y) in (-9..=9).flat_map(|x| (0..6).map(move |y| (x, y))) {
        world.insert(Shape::cuboid([x as f32, -0.5 - y as f32], [0.5, 0.5])).unwrap();
    }
    for x in [0.0, 0.4, 0.5] {
        let mut hero = Character::new([x, -2.6], CharacterOptions::default()).unwrap();
        hero.step(&world, 1.0 / 60.0).unwrap();
        assert!((hero.feet() - Vector2::new(x, 0.0)).norm() < 0.01, "{:?}", hero.feet());
    }
}

#[test]
fn with_no_room_at_all_it_is_crushed_but_can_crouch_free() {
    everywhere!(|course| {
        course.build(&[floor(), block([-9.0, 9.0], [HEIGHT - 0.3, 9.0])]);
        course.watch(0.0, 0.2, |course| assert!(course.hero.is_crushed()));
        course.expect([0.0, 0.0]);
        course.hero.crouch(true);
        course.settle();
        assert!(!course.hero.is_crushed());
    });
}

#[test]
fn it_walks_right_round_a_small_planet() {
    let mut world = StaticWorld::new();
    world.insert(Shape::sphere([0.0; 3], 4.0)).unwrap();
    let mut hero = Character::new([0.0, 4.0, 0.0], CharacterOptions::default()).unwrap();
    // Its centre keeps the speed, on a circle that is half its height larger.
    let speed = std::f32::consts::TAU * 4.9 / 6.0;
    let heading = Vector3::new(0.6, 0.0, 0.8);
    hero.walk(heading * speed);
    for _ in 0..360 {
        hero.set_up(hero.center()).unwrap();
        hero.step(&world, 1.0 / 60.0).unwrap();
        assert!(hero.is_on_ground() && (hero.center().norm() - 4.9).abs() < 0.002);
    }
    assert!((hero.feet() - Vector3::new(0.0, 4.0, 0.0)).norm() < 0.05, "{:?}", hero.feet());
    assert!((hero.velocity().norm() - speed).abs() < 1e-3);
}

#[test]
fn when_up_flips_it_falls_to_the_ceiling() {
    everywhere!(|course| {
        course.build(&[floor(), block([-9.0, 9.0], [4.0, 5.0])]);
        course.settle();
        course.hero.set_up(-course.hero.up()).unwrap();
        course.run(1.0, 1.0);
        assert!(course.hero.is_on_ground());
        course.expect([1.0, 4.0]);
    });
}
