//! Handles, memory, and how much a swarm asks of the world.

use crate::range::{DT, WEIGHTLESS, gravity, world_of};
use springald_ballistics::hitbox::Hitbox;
use springald_ballistics::math::{Digest, Rng, Vector2};
use springald_ballistics::physics::dynamics::{ForceModel, Pipeline, Projectile};
use springald_ballistics::physics::world::{EmptyWorld, Shape};
use springald_ballistics::round::{OnImpact, Round, Scene};
use springald_ballistics::swarm::{Events, Swarm};
use springald_stage::Counted;

#[test]
fn an_id_names_one_round_for_its_whole_flight_and_none_after() {
    let mut swarm = Swarm::new();
    let [first, second] = ["first", "second"]
        .map(|name| swarm.spawn(Round::new([0.0; 2], [1.0; 2]).with_data(name)).unwrap());
    assert_eq!(swarm.remove(first).unwrap().data, "first");
    let third = swarm.spawn(Round::new([0.0; 2], [1.0; 2]).with_data("third")).unwrap();
    assert_eq!(first.index(), third.index());
    assert!(!swarm.contains(first) && swarm.get(first).is_none() && swarm.remove(first).is_none());
    assert_eq!(swarm.update(first, |_| unreachable!()), Ok(false));
    assert_eq!(
        swarm.iter().map(|round| (round.id, *round.data)).collect::<Vec<_>>(),
        [(third, "third"), (second, "second")]
    );
    swarm.clear();
    assert!(swarm.is_empty() && !swarm.contains(second) && swarm.iter().next().is_none());
}

#[test]
fn a_round_that_is_turned_in_flight_hits_what_its_old_free_box_did_not_cover() {
    let world = world_of([Shape::segment([-9.0, 1.0], [9.0, 1.0])]);
    let mut swarm = Swarm::new();
    let mut events = Events::new();
    let id = swarm.spawn(Round::new([0.0; 2], [1.0, 0.0])).unwrap();
    swarm.step(&Scene::new(WEIGHTLESS, &world), 0.0, DT, &mut events).unwrap();
    let before = swarm.checksum();
    assert!(swarm.update(id, |round| round.radius = -1.0).is_err() && swarm.checksum() == before);
    assert_eq!(swarm.update(id, |round| round.body.velocity = Vector2::new(0.0, 90.0)), Ok(true));
    swarm.step(&Scene::new(WEIGHTLESS, &world), 0.0, DT, &mut events).unwrap();
    assert_eq!(events.hits().map(|hit| hit.round).collect::<Vec<_>>(), [id]);
}

#[test]
fn two_rounds_that_reach_one_crate_in_a_tick_both_strike_it_by_time_and_then_id() {
    let world = world_of([Shape::cuboid([0.0; 2], [1.0; 2])]);
    let mut swarm = Swarm::new();
    let mut events = Events::new();
    let [late, early, tied] =
        [-2.5, -1.5, -2.5].map(|x| swarm.spawn(Round::new([x, 0.0], [120.0, 0.0])).unwrap());
    swarm.step(&Scene::new(WEIGHTLESS, &world), 0.0, DT, &mut events).unwrap();
    assert_eq!(events.hits().map(|hit| hit.round).collect::<Vec<_>>(), [early, late, tied]);
}

/// The steps and the questions of one long flight.
fn questions(
    forces: &Pipeline<impl ForceModel<Projectile<f32, 2>>>,
    has_revision: bool,
) -> (u32, usize) {
    let world = world_of([Shape::polyline([[-9.0, 0.0], [300.0, 0.0], [300.0, 900.0]])]);
    let world = Counted::new(&world);
    let world = if has_revision { world } else { world.without_revision() };
    let mut swarm = Swarm::new();
    let mut events = Events::new();
    swarm.spawn(Round::new([0.0, 1.0], [30.0, 40.0])).unwrap();
    let steps = (1..).find(|_| {
        swarm.step(&Scene::new(forces, &world), 0.0, DT, &mut events).is_ok() && swarm.is_empty()
    });
    (steps.unwrap(), world.take_casts() + world.take_clearances())
}

#[test]
fn a_straight_round_looks_ahead_once_and_an_arcing_one_a_few_times() {
    // One proof, and the cast of each of the last steps.
    assert!(matches!(questions(WEIGHTLESS, true), (600 | 601, 2..=4)));
    assert!(
        matches!(questions(&gravity(), true), (482, 3..=12)),
        "{:?}",
        questions(&gravity(), true)
    );
    assert_eq!(questions(&gravity(), false), (482, 482));
}

#[test]
fn a_plain_round_takes_at_most_128_bytes() {
    let memory = allocation_counter::measure(|| {
        let mut swarm = Swarm::with_capacity(100_000);
        let mut events = Events::new();
        for _ in 0..100_000 {
            swarm.spawn(Round::new([0.0; 3], [1.0; 3])).unwrap();
        }
        swarm.step(&Scene::new(&gravity(), &EmptyWorld), 0.0, DT, &mut events).unwrap();
    });
    assert!(memory.bytes_max <= 128 * 100_000, "{memory:?}");
}

#[test]
fn a_warm_step_of_bullet_hell_allocates_nothing() {
    let world = world_of([Shape::polyline([
        [-20.0, -20.0],
        [20.0, -20.0],
        [20.0, 20.0],
        [-20.0, 20.0],
        [-20.0, -20.0],
    ])]);
    let rng = &mut Rng::new(1);
    let mut swarm = Swarm::new();
    let mut events = Events::new();
    let mut hits = 0;
    let rule = |impact: &springald_ballistics::round::Impact<f32, 2>, kind: &u8| match (
        kind,
        impact.entity(),
    ) {
        (1, Some(_)) => OnImpact::pierce(1.0),
        (2, None) => OnImpact::bounce(1.0, 0.0),
        _ => OnImpact::STOP,
    };
    // The first rounds arrive all at once, so the warm-up sees the busiest tick.
    let mut play = |ticks: u32| {
        for tick in 0..ticks {
            while swarm.len() < 20_000 {
                let round =
                    Round::new([0.0; 2], [rng.between(-30.0, 30.0), rng.between(-30.0, 30.0)]);
                swarm
                    .spawn(
                        round.with_lifetime(rng.int(60, 120) as u32).with_data(rng.int(0, 2) as u8),
                    )
                    .unwrap();
            }
            let player =
                [Hitbox::sphere(1, [5.0, (tick % 20) as f32 * 0.1], 0.5).with_motion([0.0, 0.1])];
            swarm
                .step(
                    &Scene::new(WEIGHTLESS, &world).with_hitboxes(&player).with_rule(rule),
                    0.0,
                    DT,
                    &mut events,
                )
                .unwrap();
            hits += events.hits().len();
        }
    };
    play(200);
    assert_eq!(allocation_counter::measure(|| play(100)).count_total, 0);
    assert!(hits > 50_000);
}

#[test]
fn retain_takes_out_what_it_is_told_to_and_frees_their_slots() {
    let mut swarm = Swarm::new();
    for number in 0..20_u8 {
        swarm.spawn(Round::new([f32::from(number), 0.0], [0.0; 2]).with_data(number)).unwrap();
    }
    swarm.retain(|round| round.data % 3 == 0 && round.position.x < 13.0);
    assert!(swarm.iter().map(|round| *round.data).eq([0, 3, 6, 9, 12]));
    assert_eq!(swarm.len(), 5);
    assert!(swarm.spawn(Round::new([0.0; 2], [0.0; 2]).with_data(0)).unwrap().index() < 20);
}

#[test]
fn a_round_drawn_between_its_last_two_positions_is_never_in_the_wall_that_it_bounced_off() {
    let world = world_of([Shape::cuboid([2.0, 0.0], [1.0, 99.0])]);
    let forces = gravity();
    let scene = Scene::new(&forces, &world).on_impact(OnImpact::bounce(0.9, 0.0));
    let mut swarm = Swarm::new();
    let mut events = Events::new();
    let mut rounds = Vec::new();
    let mut bounces = 0;
    for tick in 0..30_u8 {
        let before: Vec<_> = swarm.iter().map(|round| round.position).collect();
        swarm.remember_positions();
        swarm.step(&scene, 0.0, DT, &mut events).unwrap();
        bounces += events.hits().len();
        for ((view, round), before) in swarm.iter().zip(&mut rounds).zip(before) {
            Round::step(round, &scene, 0.0, DT, &mut Vec::new()).unwrap();
            let copy = swarm.get(view.id).unwrap();
            assert_eq!(
                [view.previous_position, round.previous_position(), copy.previous_position()],
                [before; 3]
            );
            assert!(view.previous_position.lerp(&view.position, 0.5).x < 1.0);
        }

        let fired = Round::new([0.0, 1.0], [20.0 + f32::from(tick), 0.0]);
        swarm.spawn(fired.clone()).unwrap();
        assert_eq!(swarm.iter().last().unwrap().previous_position, fired.body.position);
        rounds.push(fired);
    }
    assert!(bounces > 25);
}
