//! What a particle does, and what it costs, does not depend on particles that are far away.

use crate::stage::*;
use springald_particles::cloth::{Cloth, ClothOptions, PinMode, Sheet};
use springald_particles::joints::{JointOptions, JointedSpheres, Rope};
use springald_particles::spheres::{PileOptions, SpherePile};
use springald_physics::world::{EmptyWorld, StaticWorld};
use springald_stage::{Block, Level, Setting};

const RADIUS: f64 = 0.03;

/// The pairs that are nearer than `distance`, by brute force.
fn pairs_within(positions: &[V], distance: f32) -> usize {
    let nearer =
        |a: usize| (0..a).filter(move |&b| (positions[a] - positions[b]).norm() < distance);
    (0..positions.len()).flat_map(nearer).count()
}

/// Close-packed layers of `side` by `side` spheres, in a bin that fits them.
fn heap(
    setting: &Setting<3>,
    side: usize,
    layers: usize,
    sleep_speed: f32,
) -> (SpherePile, StaticWorld<3>) {
    let pitch = 2.004 * RADIUS;
    let width = pitch * (side as f64 + 0.5);
    let world = setting.level(&[
        Block::new([-1.0, -1.0, -1.0], [2.0, 0.0, 2.0]),
        Block::new([-1.0, 0.0, -1.0], [0.0, 2.0, 2.0]),
        Block::new([width, 0.0, -1.0], [2.0, 2.0, 2.0]),
        Block::new([-1.0, 0.0, -1.0], [2.0, 2.0, 0.0]),
        Block::new([-1.0, 0.0, width], [2.0, 2.0, 2.0]),
    ]);
    let options = PileOptions::default()
        .with_radius(setting.length(RADIUS))
        .with_gravity(setting.vector([0.0, -f64::from(G), 0.0]))
        .with_sleep_speed(sleep_speed);
    let mut pile = SpherePile::new(options).unwrap();
    for index in 0..side * side * layers {
        let layer = index / (side * side);
        let across = |cell: usize| pitch * ((cell % side) as f64 + 0.5 + 0.5 * (layer % 2) as f64);
        let height = pitch * (0.5 + 0.71 * layer as f64);
        pile.push(setting.point([across(index), height, across(index / side)]), [0.0; 3]).unwrap();
    }
    (pile, world)
}

fn with_stranger(pile: &SpherePile, setting: &Setting<3>) -> SpherePile {
    let mut pile = pile.clone();
    pile.push(setting.point([300.0, 0.0, 0.0]), setting.direction([0.0, -18.0, 0.0])).unwrap();
    pile
}

#[test]
fn a_sphere_that_falls_far_away_changes_neither_a_heap_nor_its_work() {
    for (case, setting) in Setting::<3>::many(1, 10).enumerate() {
        let (side, layers) = if case == 0 { (10, 9) } else { (5, 4) };
        let (mut alone, world) = heap(&setting, side, layers, 0.0);
        let count = alone.len();
        (0..10).for_each(|_| _ = alone.step(&world, setting.dt).unwrap());
        let mut both = with_stranger(&alone, &setting);
        for tick in 0..12 {
            if tick == 6 {
                for pile in [&mut alone, &mut both] {
                    pile.set_velocity(count - 1, setting.direction([-9.0, -9.0, -9.0])).unwrap();
                }
            }
            let expected = alone.step(&world, setting.dt).unwrap();
            let found = both.step(&world, setting.dt).unwrap();
            assert!(both.positions()[..count] == *alone.positions(), "case {case}, tick {tick}");
            assert_eq!(
                (found.pair_tests, found.contacts, found.bounces),
                (expected.pair_tests, expected.contacts, expected.bounces)
            );
            if case == 0 && tick < 6 {
                assert_eq!(pairs_within(both.positions(), setting.length(1.96 * RADIUS)), 0);
            }
        }
    }
}

#[test]
fn a_sphere_that_falls_far_away_does_not_change_how_sleepers_wake() {
    let setting = Setting::plain();
    let (mut alone, world) = heap(&setting, 5, 3, 0.12);
    assert!((0..300).any(|_| alone.step(&world, DT).unwrap().awake == 0));
    alone.push([0.1, 0.5, 0.1], [0.3, -2.0, 0.1]).unwrap();
    let mut both = with_stranger(&alone, &setting);
    for _ in 0..60 {
        assert_eq!(both.step(&world, DT).unwrap().asleep, alone.step(&world, DT).unwrap().asleep);
        assert!(both.positions()[..alone.len()] == *alone.positions());
    }
}

#[test]
fn no_pair_is_missed_whatever_the_speeds_round_it() {
    let options = PileOptions::default().with_gravity([0.0; 3]).with_drag(0.0).with_radius(0.05);
    for mut setting in Setting::<3>::many(2, 20) {
        // Each pair closes head-on by up to most of a diameter in a substep, and must exchange its velocities.
        let mut pile =
            SpherePile::new(options.with_max_speed(1e3).with_pair_restitution(1.0)).unwrap();
        setting.size = 1.0;
        let mut rng = setting.rng;
        let diameter_a_substep = 0.1 * 8.0 / f64::from(setting.dt);
        let mut expected = Vec::new();
        for row in 0..30 {
            let closing = diameter_a_substep * rng.between(0.1, 0.85);
            let first = closing * rng.between(-0.5, 1.5);
            let gap = closing * f64::from(setting.dt) * rng.between(0.1, 1.5);
            for (x, speed) in [(0.0, first), (0.1 + gap, first - closing)] {
                pile.push(
                    setting.point([x, f64::from(row), 0.0]),
                    setting.vector([speed, 0.0, 0.0]),
                )
                .unwrap();
            }
            expected.push(closing);
        }
        let bounces: usize =
            (0..2).map(|_| pile.step(&EmptyWorld, setting.dt).unwrap().bounces).sum();
        assert_eq!(bounces, 30, "{setting:?}");
        for (pair, closing) in pile.velocities().chunks(2).zip(expected) {
            assert_near(
                setting.local_vector(pair[1] - pair[0]).x as f32,
                closing as f32,
                0.01 * closing as f32,
            );
        }
    }
}

#[test]
fn a_particle_that_flies_far_away_does_not_change_a_coiling_rope() {
    for setting in Setting::<3>::many(3, 5) {
        let world = setting.level(&[Block::new([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0])]);
        let options =
            JointOptions::default().with_gravity(setting.vector([0.0, -f64::from(G), 0.0]));
        let [slow, fast] = [0.0, 300.0].map(|speed| {
            let mut set = JointedSpheres::new(options.with_radius(setting.length(0.05))).unwrap();
            set.add_rope(Rope::new(
                setting.point([0.0, 0.1, 0.0]),
                setting.point([0.1, 4.0, 0.05]),
                36,
            ))
            .unwrap();
            let stranger = set.add_particle(setting.point([300.0, 0.0, 0.0]), 1.0).unwrap();
            set.set_velocity(stranger, setting.direction([speed, 0.0, 0.0])).unwrap();
            (0..setting.ticks(1.2)).for_each(|_| set.step(&world, setting.dt).unwrap());
            set.positions()[..stranger].to_vec()
        });
        assert!(slow == fast, "{setting:?}");
    }
}

#[test]
fn a_scrap_that_flies_far_away_does_not_change_how_cloth_folds() {
    let sheet =
        Sheet::new([0.0, 1.6, 0.0], V::x(), [0.0, -1.0, 0.05]).with_size(8, 30).with_spacing(0.05);
    let options = ClothOptions::default().with_self_collision(true).with_air_density(0.0);
    let world = floor(V::zeros());
    let [slow, fast] = [0.0, 0.02].map(|impulse| {
        let mut cloth = Cloth::sheet(sheet.with_pins(PinMode::None), options).unwrap();
        cloth.cut_where(|link| link.particles[0] == 0);
        cloth.pin(0, [300.0, 0.0, 0.0]).unwrap();
        (0..2).for_each(|_| _ = cloth.step(&world, DT).unwrap());
        cloth.unpin(0).and(cloth.apply_impulse(0, [impulse, 0.0, 0.0])).unwrap();
        (0..60).for_each(|_| _ = cloth.step(&world, DT).unwrap());
        cloth.positions()[1..].to_vec()
    });
    assert!(slow == fast);
}
