//! Characters that block each other.

use crate::course::{HEIGHT, RADIUS, block, everywhere, floor};
use springald_character::math::{Digest, Rng, Vector3, sin_cos};
use springald_character::physics::world::{Shape, StaticWorld};
use springald_character::{Character, CharacterOptions, Crowd};

const DT: f32 = 1.0 / 60.0;

fn plain() -> StaticWorld<3> {
    let mut world = StaticWorld::new();
    world.insert(Shape::cuboid([0.0, -1.0, 0.0], [500.0, 1.0, 500.0])).unwrap();
    world
}

/// `count` characters of several sizes, on a spiral round the origin.
fn people(count: usize) -> Vec<Character<3>> {
    let rng = &mut Rng::new(1);
    let at = |place: usize| {
        let (sin, cos) = sin_cos(2.399_963 * place as f32);
        let options = CharacterOptions::default().with_radius(rng.between(0.2, 0.35));
        Character::new(Vector3::new(cos, 0.0, sin) * (0.6 * (place as f32 + 0.5).sqrt()), options)
            .unwrap()
    };
    (0..count).map(at).collect()
}

fn head_for_the_middle(people: &mut [Character<3>]) {
    for person in people {
        person.walk(-person.feet().normalize() * 4.0);
    }
}

/// The most that any two, who stand on one floor, overlap by.
fn deepest_overlap(people: &[Character<3>]) -> f32 {
    let pairs =
        people.iter().enumerate().flat_map(|(at, a)| people[..at].iter().map(move |b| (a, b)));
    let depth = |(a, b): (&Character<3>, &Character<3>)| {
        a.options().radius + b.options().radius - (a.feet() - b.feet()).norm()
    };
    pairs.map(depth).fold(0.0, f32::max)
}

#[test]
fn a_throng_packs_tight_and_nobody_overlaps_or_climbs() {
    let world = plain();
    for count in [1, 2, 7, 9, 80] {
        let mut people = people(count);
        let mut crowd = Crowd::new();
        for _ in 0..120 {
            head_for_the_middle(&mut people);
            crowd.step(&mut people, &world, DT).unwrap();
            assert!(deepest_overlap(&people) <= people[0].skin());
            assert!(people.iter().all(|person| person.is_on_ground() && person.feet().y < 1e-3));
        }
        // Their discs cover over half of the circle that holds their centres.
        let area: f32 =
            people.iter().map(|person| person.options().radius * person.options().radius).sum();
        assert!(people.iter().all(|person| person.feet().norm_squared() < 2.0 * area));
    }
}

#[test]
fn two_who_charge_each_other_meet_at_any_speed() {
    everywhere!(|course| {
        for speed in [1.0, 300.0] {
            course.build(&[floor()]);
            let mut pair = [course.hero; 2];
            pair[1].teleport(course.setting.point([2.0, 0.0, 0.0])).unwrap();
            let mut crowd = Crowd::new();
            let heading =
                (pair[1].feet() - pair[0].feet()).normalize() * course.setting.length(speed);
            for _ in 0..course.setting.ticks(if speed > 1.0 { 0.1 } else { 0.8 }) {
                pair[0].walk(heading);
                pair[1].walk(-heading);
                crowd.step(&mut pair, &course.world, course.setting.dt).unwrap();
                if pair[0].wall().is_some() && pair[1].wall().is_some() {
                    break;
                }
            }
            assert_eq!(pair.map(|it| it.wall().unwrap().character), [Some(1), Some(0)]);
            let apart = course.setting.local_vector(pair[1].feet() - pair[0].feet());
            assert!(apart.x > 0.0 && apart.norm() > 2.0 * RADIUS - course.tolerance(), "{apart:?}");
        }
    });
}

#[test]
fn one_lands_on_anothers_head_while_both_ride_a_lift() {
    everywhere!(|course| {
        course.build(&[]);
        let lift = course.add(block([-2.0, 2.0], [-1.0, 0.0]), |it| it);
        let mut pair = [course.hero; 2];
        pair[0].teleport(course.setting.point([0.1, 3.0, 0.0])).unwrap();
        let mut crowd = Crowd::new();
        for rise in [0.0, 2.0, -2.0] {
            course.set_moving(lift, [0.0, rise, 0.0]);
            for _ in 0..course.setting.ticks(1.0) {
                course.world.move_by(lift, course.movers[0].1, course.setting.dt).unwrap();
                crowd.step(&mut pair, &course.world, course.setting.dt).unwrap();
                course.world.end_tick();
            }
            assert_eq!(pair[0].ground().unwrap().character, Some(1));
            let above = course.setting.local_vector(pair[0].feet() - pair[1].feet());
            assert!((above.y - HEIGHT).abs() < 0.02 && (above.x - 0.1).abs() < 0.02, "{above:?}");
        }
    });
}

#[test]
fn those_put_on_one_spot_ease_apart() {
    let world = plain();
    for count in [2, 9, 30] {
        let mut people = vec![people(1)[0]; count];
        let mut crowd = Crowd::new();
        for _ in 0..240 {
            let before = people.clone();
            crowd.step(&mut people, &world, DT).unwrap();
            assert!(
                people.iter().zip(before).all(|(now, was)| (now.feet() - was.feet()).norm() < 0.1)
            );
        }
        assert!(deepest_overlap(&people) < 0.01, "{count}: {}", deepest_overlap(&people));
        assert!(people.iter().all(|person| person.feet().y < 1e-3 && !person.is_crushed()));
    }
}

#[test]
fn two_who_are_put_on_one_spot_part_on_a_slope_and_beside_a_wall() {
    everywhere!(|course| {
        for side in [-1.0, 1.0] {
            for is_slope in [false, true] {
                if is_slope {
                    course.build_profile(&[[-9.0, -3.0 * side], [9.0, 3.0 * side]]);
                    course.place([0.0, 0.2, 0.0]);
                } else {
                    let wall = if side > 0.0 { [RADIUS, 1.0] } else { [-1.0, -RADIUS] };
                    course.build(&[floor(), block(wall, [0.0, 3.0])]);
                }
                (0..course.setting.ticks(0.3)).for_each(|_| course.tick([0.0; 3]));
                let mut pair = [course.hero; 2];
                let mut crowd = Crowd::new();
                for _ in 0..course.setting.ticks(0.6) {
                    crowd.step(&mut pair, &course.world, course.setting.dt).unwrap();
                }
                let apart = (pair[0].feet() - pair[1].feet()).norm();
                assert!(apart > course.setting.length(1.9 * RADIUS), "{side} {is_slope}: {apart}");
            }
        }
    });
}

#[test]
fn two_on_one_spot_walk_off_along_a_passage_of_their_own_width() {
    let mut world = plain();
    for side in [-1.0, 1.0] {
        world.insert(Shape::cuboid([1.3 * side, 1.0_f32, 0.0], [1.0, 1.0, 9.0])).unwrap();
    }
    let mut pair = [Character::new([0.0; 3], CharacterOptions::default()).unwrap(); 2];
    let mut crowd = Crowd::new();
    for _ in 0..60 {
        pair[1].walk([0.0, 0.0, 2.0]);
        crowd.step(&mut pair, &world, DT).unwrap();
    }
    assert!(pair[1].feet().z > 1.9);
}

#[test]
fn those_who_are_far_apart_move_as_they_would_alone() {
    let world = plain();
    let mut people = people(9);
    for person in &mut people {
        person.teleport(person.feet() * 20.0).unwrap();
        person.walk([1.0, 0.0, 2.0]);
        person.jump(4.0);
    }
    let mut alone = people.clone();
    let mut crowd = Crowd::new();
    for _ in 0..60 {
        crowd.step(&mut people, &world, DT).unwrap();
        alone.iter_mut().for_each(|person| person.step(&world, DT).unwrap());
    }
    assert_eq!(people.checksum(), alone.checksum());
}

#[test]
fn a_result_does_not_depend_on_what_the_crowd_did_before_and_a_warm_step_allocates_nothing() {
    let world = plain();
    let start = people(60);
    let mut crowd = Crowd::new();
    let mut people = start.clone();
    let mut play = |crowd: &mut Crowd<3>, is_forgetful: bool| {
        people.clone_from(&start);
        for _ in 0..60 {
            if is_forgetful {
                *crowd = Crowd::new();
            }
            head_for_the_middle(&mut people);
            crowd.step(&mut people, &world, DT).unwrap();
        }
        people.checksum()
    };
    let first = play(&mut crowd, false);
    let again = allocation_counter::measure(|| assert_eq!(play(&mut crowd, false), first));
    assert_eq!(again.count_total, 0);
    assert_eq!(play(&mut crowd, true), first);
}

#[cfg(feature = "parallel")]
#[test]
fn any_number_of_threads_gives_the_same_bits() {
    let world = plain();
    let play = |threads: usize| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.max(1)).build().unwrap();
        let mut people = people(700);
        let mut crowd = Crowd::new();
        for _ in 0..15 {
            head_for_the_middle(&mut people);
            match threads {
                0 => crowd.step(&mut people, &world, DT).unwrap(),
                _ => pool.install(|| crowd.par_step(&mut people, &world, DT)).unwrap(),
            }
        }
        assert!(people.iter().any(|person| person.wall().is_some()));
        people.checksum()
    };
    assert_eq!([1, 2, 7].map(play), [play(0); 3]);
}

#[test]
fn those_who_are_left_out_neither_move_nor_block_and_contacts_name_places_in_the_whole_list() {
    let world = plain();
    let at = |x: f32| Character::new([x, 0.0, 0.0], CharacterOptions::default()).unwrap();
    let perched = Character::new([3.0, 1.9, 0.0], CharacterOptions::default()).unwrap();
    let mut players = [(at(1.0), false), (at(0.0), true), (at(3.0), true), (perched, true)];
    let mut crowd = Crowd::new();
    let mut step = |players: &mut [(Character<3>, bool)], dt| {
        players[..2].iter_mut().for_each(|player| player.0.walk([4.0, 0.0, 0.0]));
        crowd.step_each(players, |(body, is_alive)| is_alive.then_some(body), &world, dt)
    };
    step(&mut players, DT).unwrap();
    let counted = allocation_counter::measure(|| step(&mut players, DT).unwrap());
    assert_eq!(counted.count_total, 0);
    (0..60).for_each(|_| step(&mut players, DT).unwrap());

    assert_eq!(players[0].0.feet().x, 1.0);
    assert!((players[1].0.feet().x - 2.4).abs() < 0.01);
    assert_eq!(players[1].0.wall().unwrap().character, Some(2));
    assert_eq!(players[3].0.ground().unwrap().character, Some(2));

    let standing = players[3];
    assert!(step(&mut players, f32::NAN).is_err());
    assert_eq!(players[3], standing);

    // The one who was stood on leaves, and the list of those who are stepped grows shorter.
    players[1].1 = false;
    players[2].1 = false;
    (0..60).for_each(|_| step(&mut players, DT).unwrap());
    assert!(players[3].0.feet().y.abs() < 1e-3);
}
