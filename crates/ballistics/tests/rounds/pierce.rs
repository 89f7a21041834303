//! Going through walls and victims.

use crate::range::{DT, WEIGHTLESS, assert_near, fly, gravity, world_of};
use springald_ballistics::hitbox::Hitbox;
use springald_ballistics::math::Vector3;
use springald_ballistics::physics::world::{EmptyWorld, Material, Mesh, Object, Shape};
use springald_ballistics::round::{Impact, OnImpact, Outcome, Round, Scene, Status};
use springald_stage::{Counted, OnlyCast};

fn thickness<const D: usize>(impact: &Impact<f32, D>) -> Option<f32> {
    if let Outcome::Pierced { thickness, .. } = impact.outcome { Some(thickness) } else { None }
}

fn slab(from: f32, to: f32) -> Shape<3> {
    Shape::cuboid([(from + to) / 2.0, 0.0, 0.0], [(to - from) / 2.0, 50.0, 50.0])
}

/// Panes at these places, facing back and forward in turn: the two sides of walls.
fn panes(places: &[f32]) -> Mesh {
    let vertices =
        places.iter().flat_map(|&x| [[x, -99.0, -99.0], [x, 0.0, 99.0], [x, 99.0, -99.0]]);
    let triangles = (0..places.len() as u32).map(|n| [3 * n, 3 * n + 1 + n % 2, 3 * n + 2 - n % 2]);
    Mesh::new(vertices, triangles.collect::<Vec<_>>()).unwrap()
}

#[test]
fn a_wall_takes_its_resistance_times_the_slanted_thickness() {
    for wall in [slab(3.0, 3.4), panes(&[3.0, 3.4]).into()] {
        let world = world_of([wall]);
        // The slow round is inside the wall for several ticks.
        for (speed, resistance, radius) in
            [(500.0, 1600.0, 0.0), (5.0, 0.16, 0.0), (500.0, 1600.0, 0.1), (5.0, 0.16, 0.1)]
        {
            let scene = Scene::new(WEIGHTLESS, &world).on_impact(OnImpact::pierce(resistance));
            let mut round = Round::new([0.0; 3], [0.8 * speed, 0.6 * speed, 0.0])
                .with_mass(0.01)
                .with_radius(radius);
            let (status, impacts) = fly(&mut round, &scene, 120);
            assert!(status == Status::Flying && impacts.len() == 1, "{impacts:?}");
            assert_near(thickness(&impacts[0]).unwrap(), 0.5, 1e-5);
            // It loses 64% of its energy, and so 40% of its speed, from where it touched.
            assert_near(round.body.velocity.norm() / speed, 0.6, 1e-4);
            let before = (3.0 - radius) / 0.8;
            assert_near(
                round.body.position.norm() / (before + 0.6 * (2.0 * speed - before)),
                1.0,
                1e-4,
            );
        }
    }
}

#[test]
fn a_round_with_too_little_energy_stops_at_the_surface() {
    let world = world_of([slab(3.0, 3.4)]);
    let mut round = Round::new([0.0; 3], [100.0, 0.0, 0.0]).with_mass(0.01);
    let (status, impacts) =
        fly(&mut round, &Scene::new(WEIGHTLESS, &world).on_impact(OnImpact::pierce(126.0)), 5);
    assert_eq!(
        (status, impacts[0].outcome, round.body.position.x),
        (Status::Stopped, Outcome::Stopped, 3.0)
    );
}

#[test]
fn a_plate_behind_or_inside_a_plank_still_stops_the_round() {
    const WOOD: Material = Material(1);
    let by_material = |impact: &Impact<f32, 3>, (): &()| {
        if impact.material == WOOD { OnImpact::pierce(10.0) } else { OnImpact::STOP }
    };
    for plate in [3.0001, 3.2, 3.4] {
        let world = world_of([
            Object::new(slab(3.0, 3.4)).with_material(WOOD),
            slab(plate, plate + 0.01).into(),
        ]);
        let (status, impacts) = fly(
            &mut Round::new([0.0; 3], [400.0, 0.0, 0.0]),
            &Scene::new(WEIGHTLESS, &world).on_impact_with(by_material),
            5,
        );
        assert!(status == Status::Stopped && impacts.len() == 2, "{impacts:?}");
        assert_near(impacts[1].point.x, plate, 1e-6);
    }
}

#[test]
fn walls_that_overlap_or_share_a_seam_are_each_pierced_once_and_hide_nothing() {
    const STEEL: Material = Material(1);
    let by_material = |impact: &Impact<f32, 3>, (): &()| {
        if impact.material == STEEL { OnImpact::STOP } else { OnImpact::pierce(0.0) }
    };
    let tile = |y: f32| Shape::cuboid([3.2, y, 0.0], [0.2, 1.0, 1.0]);
    let pairs = [
        [slab(3.0, 3.4), slab(3.2, 3.6)],
        [slab(3.0, 3.6), slab(3.1, 3.2)],
        [slab(3.0, 3.4), slab(3.0, 3.6)],
        [panes(&[3.0, 3.4]).into(), slab(3.1, 3.2)],
        [tile(-1.0), tile(1.0)],
    ];
    for (case, pair) in pairs.into_iter().enumerate() {
        for (speed, radius) in [(400.0, 0.05), (5.0, 0.05), (400.0, 0.0), (5.0, 0.0)] {
            for plate in [3.3, 5.0] {
                let steel = Object::new(slab(plate, plate + 0.01)).with_material(STEEL);
                let world = world_of(pair.clone().map(Object::new).into_iter().chain([steel]));
                let start = Round::new([0.0; 3], [speed, 0.0, 0.0]).with_radius(radius);
                let mut round = start.clone();
                let scene = Scene::new(WEIGHTLESS, &world).on_impact_with(by_material);
                let (status, impacts) = fly(&mut round, &scene, 70);
                let found = (status, impacts.len());
                assert_eq!(found, (Status::Stopped, 3), "{case}: {speed}, {radius}, {plate}");
                assert_near(round.body.position.x, plate - radius, 1e-5);

                let mut round = start;
                let plain = OnlyCast(world);
                let scene = Scene::new(WEIGHTLESS, &plain).on_impact_with(by_material);
                assert_eq!(fly(&mut round, &scene, 70).0, Status::Stopped);
                assert!(
                    round.body.position.x <= plate + 1e-5,
                    "{case}: {speed}, {radius}, {plate}"
                );
            }
        }
    }
}

#[test]
fn walls_of_one_mesh_are_measured_apart_even_if_they_touch_and_a_lone_pane_is_a_sheet() {
    let forces = gravity();
    for (places, expected) in [
        (&[1.0, 1.25, 2.0, 2.5][..], &[0.25, 0.5][..]),
        (&[1.0, 1.25, 1.25, 2.5], &[0.25, 1.25]),
        (&[1.0], &[0.03]),
    ] {
        let world = world_of([panes(places)]);
        let scene =
            Scene::new(&forces, &world).on_impact(OnImpact::pierce(1.0).with_sheet_thickness(0.03));
        let (_, impacts) = fly(&mut Round::new([0.0; 3], [300.0, 0.0, 0.0]), &scene, 3);
        assert_eq!(impacts.len(), expected.len());
        impacts.iter().zip(expected).for_each(|(impact, expected)| {
            assert_near(thickness(impact).unwrap(), *expected, 1e-5)
        });
    }
}

#[test]
fn a_steep_round_pierces_what_a_shallow_one_glances_off() {
    let world = world_of([slab(3.0, 3.1)]);
    let scene =
        Scene::new(WEIGHTLESS, &world).on_impact(OnImpact::ricochet(0.3, 0.5, 0.0).or_pierce(1.0));
    let outcome =
        |velocity| fly(&mut Round::new([2.0, 0.0, 0.0], velocity), &scene, 3).1[0].outcome;
    assert_eq!(outcome([40.0, 300.0, 0.0]), Outcome::Bounced);
    assert!(matches!(outcome([300.0, 40.0, 0.0]), Outcome::Pierced { .. }));
}

#[test]
fn a_victim_with_overlapping_hitboxes_who_is_knocked_ahead_is_hit_once() {
    let mut round = Round::new([0.0; 3], [60.0, 0.0, 0.0]);
    let mut hit = Vec::new();
    for tick in 0..20 {
        // Thrown back into the round's path again and again.
        let at = Vector3::x() * (1.2 + 3.0 * (tick / 3) as f32);
        let hitboxes = [
            Hitbox::sphere(9, [8.0, 0.0, 0.0], 0.3),
            Hitbox::sphere(1, at, 0.5),
            Hitbox::cuboid(1, at, [0.4; 3]),
            Hitbox::sphere(5, [6.0, 0.0, 0.0], 0.3),
        ];
        let scene = Scene::new(WEIGHTLESS, &EmptyWorld)
            .with_hitboxes(&hitboxes)
            .on_impact(OnImpact::pierce(20.0));
        hit.extend(fly(&mut round, &scene, 1).1.iter().filter_map(|impact| impact.entity()));
    }
    assert_eq!((hit.as_slice(), round.victims()), (&[1, 5, 9][..], &[1, 5, 9][..]));
}

#[test]
fn a_hundred_victims_in_one_tick_come_in_path_order() {
    let place = |entity: u64| 1.0 + (entity * 37 % 100) as f32 * 0.1;
    let queue: Vec<_> =
        (0..100).map(|entity| Hitbox::sphere(entity, [place(entity), 0.0], 0.25)).collect();
    for resistance in [0.0, 5000.0] {
        let mut round = Round::new([0.0; 2], [20.0 / DT, 0.0]);
        let scene = Scene::new(WEIGHTLESS, &EmptyWorld)
            .with_hitboxes(&queue)
            .on_impact(OnImpact::pierce(resistance));
        let (_, impacts) = fly(&mut round, &scene, 1);
        assert_eq!(impacts.len(), 100);
        for (impact, order) in impacts.iter().zip(0_u8..) {
            assert_near(place(impact.entity().unwrap()), 1.0 + f32::from(order) * 0.1, 1e-6);
            assert_near(thickness(impact).unwrap(), 0.5, 1e-5);
        }
        assert_near(
            round.body.velocity.x,
            (1200.0_f32 * 1200.0 - 2.0 * resistance * 50.0).sqrt(),
            0.01,
        );
    }
}

#[test]
fn walls_far_behind_the_one_that_is_pierced_add_no_work() {
    for is_one_mesh in [false, true] {
        let work = |behind: usize| {
            let fronts = (0..=behind).map(|wall| 1.0 + 5.0 * wall as f32);
            let level = match is_one_mesh {
                true => world_of([panes(&fronts.flat_map(|x| [x, x + 0.25]).collect::<Vec<_>>())]),
                false => world_of(fronts.map(|x| slab(x, x + 0.25))),
            };
            let world = Counted::new(&level);
            let scene = Scene::new(WEIGHTLESS, &world).on_impact(OnImpact::pierce(10.0));
            let (_, impacts) = fly(&mut Round::new([0.0; 3], [120.0, 0.0, 0.0]), &scene, 1);
            assert_eq!(impacts.iter().map(thickness).collect::<Vec<_>>(), [Some(0.25)]);
            (world.take_casts(), world.take_listed())
        };
        assert_eq!(work(90), work(0));
    }
}
