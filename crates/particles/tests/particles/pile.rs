//! Many spheres.

use crate::stage::*;
use springald_math::{Aabb, Rng};
use springald_particles::spheres::{PileOptions, PileStats, SpherePile};
use springald_particles::{Pusher, Shockwave};
use springald_physics::world::{EmptyWorld, Shape, World};
use springald_stage::OnlyCast;

fn pile_of(options: PileOptions, positions: impl IntoIterator<Item = V>) -> SpherePile {
    let mut pile = SpherePile::new(options).unwrap();
    positions.into_iter().for_each(|position| _ = pile.push(position, [0.0; 3]).unwrap());
    pile
}

fn run(pile: &mut SpherePile, world: &(impl World<3> + ?Sized), ticks: usize) -> PileStats {
    (0..ticks).map(|_| pile.step(world, DT).unwrap()).last().unwrap()
}

fn closest(pile: &SpherePile) -> f32 {
    let at = pile.positions();
    -greatest((0..at.len()).flat_map(|a| (0..a).map(move |b| -(at[a] - at[b]).norm())))
}

fn weightless() -> PileOptions {
    PileOptions::default().with_gravity([0.0; 3]).with_drag(0.0)
}

#[test]
fn overlapping_spheres_part_without_gaining_speed() {
    for gap in [0.1, 0.0] {
        let mut pile = pile_of(weightless(), [V::zeros(), V::x() * gap]);
        run(&mut pile, &EmptyWorld, 1);
        assert!(closest(&pile) > 0.44 && closest(&pile) < 0.45);
        assert!(pile.velocities().iter().all(|velocity| velocity.norm() < 1e-3));
    }
}

#[test]
fn sixty_dropped_spheres_heap_up_and_sleep_without_gaining_energy() {
    let worlds: [(V, &dyn World<3>); 3] = [
        (V::zeros(), &room(V::zeros(), 1.0)),
        (FAR, &room(FAR, 1.0)),
        (V::zeros(), &OnlyCast(room(V::zeros(), 1.0))),
    ];
    for (case, (origin, world)) in worlds.into_iter().enumerate() {
        let mut rng = Rng::new(1);
        let cell = |k: usize| {
            v((k % 4) as f32, (k / 16) as f32 + 0.3, (k / 4 % 4) as f32) * 0.42 - V::repeat(0.63)
        };
        let places =
            (0..60).map(|k| origin + cell(k) + V::from_fn(|_, _| rng.between(-0.02, 0.02)));
        let mut pile = pile_of(PileOptions::default().with_radius(0.18), places);
        let energy = |pile: &SpherePile| -> f32 {
            let parts = pile.positions().iter().zip(pile.velocities());
            parts
                .map(|(at, velocity)| G * (at.y - origin.y + 1.0) + 0.5 * velocity.norm_squared())
                .sum()
        };
        let mut least = energy(&pile);
        for tick in 0..600 {
            run(&mut pile, world, 1);
            assert!(
                energy(&pile) < least * 1.002,
                "case {case}, tick {tick}: {} from {least}",
                energy(&pile)
            );
            least = least.min(energy(&pile));
            assert!(pile.positions().iter().all(|at| (at - origin).amax() < 0.92));
        }
        let stats = run(&mut pile, world, 1);
        assert_eq!((stats.asleep, stats.pair_tests), (60, 0), "case {case}");
        assert!(
            closest(&pile) > 0.355
                && greatest(pile.positions().iter().map(|at| at.y - origin.y)) > -0.5
        );
    }
}

#[test]
fn a_head_on_pair_exchanges_velocity_by_its_restitution() {
    let mut pile = pile_of(weightless(), [V::zeros(), V::x() * 2.0]);
    pile.set_velocity(0, [10.0, 0.0, 0.0]).unwrap();
    let bounces: usize = (0..30).map(|_| run(&mut pile, &EmptyWorld, 1).bounces).sum();
    assert_eq!(bounces, 1);
    assert_near(pile.velocities()[0].x, 0.6, 1e-3);
    assert_near(pile.velocities()[1].x, 9.4, 1e-3);
}

#[test]
fn a_sphere_rebounds_from_the_world_by_its_restitution() {
    let mut pile = pile_of(PileOptions::default().with_drag(0.0), [V::y() * 2.22]);
    let world = floor(V::zeros());
    run(&mut pile, &world, 45);
    let peak = greatest((0..60).map(|_| (run(&mut pile, &world, 1), pile.positions()[0].y).1));
    assert_near(peak - 0.22, 2.0 * 0.82 * 0.82, 0.03);
}

#[test]
fn spheres_sleep_on_a_stack_and_a_gentle_slope_but_not_a_steep_one_or_in_the_air() {
    let mut stack =
        pile_of(PileOptions::default(), (0..6).map(|k| V::y() * (7.23 + 0.445 * k as f32)));
    assert_eq!(run(&mut stack, &floor(V::y() * 7.0), 180).asleep, 6);
    assert_near(stack.positions()[5].y, 7.22 + 5.0 * 0.44, 0.005);
    for (slope, asleep) in [(0.2, 1), (0.6, 0)] {
        let ramp = world_of([pane(V::zeros(), v(90.0, 90.0 * slope, 0.0), V::z() * 9.0)]);
        assert_eq!(
            run(&mut pile_of(PileOptions::default(), [V::y() * 0.27]), &ramp, 180).asleep,
            asleep
        );
    }
    assert_eq!(run(&mut pile_of(weightless(), [V::zeros()]), &EmptyWorld, 180).asleep, 0);
}

#[test]
fn sleepers_wake_for_a_hit_a_pusher_a_shockwave_or_a_lost_support() {
    let mut pile = pile_of(PileOptions::default(), [V::y() * 0.22, V::y() * 0.661]);
    let world = floor(V::zeros());
    assert_eq!(run(&mut pile, &world, 60).asleep, 2);

    let mut hit = pile.clone();
    hit.push([-1.5, 0.4, 0.0], [15.0, 0.0, 0.0]).unwrap();
    run(&mut hit, &world, 10);
    assert!(hit.positions()[0].x > 0.1);

    let mut pushed = pile.clone();
    pushed
        .step_with(&world, &[Pusher::sphere([-0.5, 0.22, 0.0], [-0.2, 0.22, 0.0], 0.1)], DT)
        .unwrap();
    assert!(pushed.positions()[0].x > 0.11);

    let mut blown = pile.clone();
    assert_eq!(blown.kick(&Shockwave::new([-0.5, 0.22, 0.0], 0.6).with_speed(12.0)), Ok(1));
    assert_eq!(run(&mut blown, &world, 1).awake, 2);

    let mut undermined = pile.clone();
    undermined.swap_remove(0).unwrap();
    run(&mut undermined, &world, 240);
    assert_near(undermined.positions()[0].y, 0.22, 0.001);

    let mut edited = world.clone();
    edited.insert(Shape::sphere([9.0, 0.0, 0.0], 1.0)).unwrap();
    assert_eq!(run(&mut pile, &edited, 1).awake, 0);
    assert_eq!(run(&mut pile, &floor(-V::y()), 1).awake, 2);
}

#[test]
fn a_column_in_the_air_needs_a_linear_number_of_pair_tests() {
    let mut pile = pile_of(weightless(), (0..1000).map(|k| V::y() * (0.5 * k as f32)));
    assert!(run(&mut pile, &EmptyWorld, 1).pair_tests < 3000);
}

#[test]
fn the_interior_holds_centres_and_cancels_outward_velocity() {
    let mut pile = pile_of(
        weightless().with_interior(Aabb::new([-1.0; 3], [1.0; 3])),
        [V::x() * 0.95, V::y() * -4.0],
    );
    pile.set_velocity(0, [9.0, 0.0, 2.0]).unwrap();
    pile.set_velocity(1, [0.0, -3.0, 0.0]).unwrap();
    assert_eq!(run(&mut pile, &EmptyWorld, 1).clamps, 2);
    assert_eq!((pile.positions()[0].x, pile.positions()[1].y), (1.0, -1.0));
    assert!(
        (pile.velocities()[0] - V::z() * 2.0).norm() < 1e-4 && pile.velocities()[1] == V::zeros()
    );
}

#[test]
fn depenetration_parts_a_clump_without_pushing_it_through_a_wall() {
    let world = room(V::zeros(), 1.5);
    let mut rng = Rng::new(2);
    let mut pile =
        pile_of(PileOptions::default(), (0..40).map(|_| V::from_fn(|_, _| rng.between(1.2, 1.45))));
    assert!(pile.depenetrate(&world));
    assert!(closest(&pile) >= 0.44 && pile.positions().iter().all(|at| at.amax() < 1.281));
    assert!(pile.velocities().iter().all(|velocity| *velocity == V::zeros()));

    let mut crowd = pile_of(PileOptions::default(), [V::zeros(); 30]);
    assert!(!crowd.depenetrate(&room(V::zeros(), 0.5)));
    assert!(crowd.positions().iter().all(|at| at.amax() < 0.5));
}

#[test]
fn a_sliding_sphere_does_not_trip_on_seams() {
    let tiles = (0..40).map(|k| pane(V::x() * (0.5 * k as f32), V::x() * 0.25, V::z()));
    let options = PileOptions::default().with_friction(0.0).with_rolling_drag(0.0).with_drag(0.0);
    let world = world_of(tiles);
    let mut pile = pile_of(options, [V::y() * 0.22]);
    pile.set_velocity(0, [9.0, 0.0, 0.0]).unwrap();
    for _ in 0..120 {
        run(&mut pile, &world, 1);
        assert!((pile.velocities()[0] - V::x() * 9.0).norm() < 0.01, "{}", pile.velocities()[0]);
    }
}
