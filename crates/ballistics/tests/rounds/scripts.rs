//! Changing every round at once, and drawing them all.

use crate::battle::{Battle, in_space, in_the_plane};
use crate::range::{DT, WEIGHTLESS, gravity, world_of};
use springald_ballistics::math::{Aabb, Digest, Rng, Vector2, sin_cos};
use springald_ballistics::physics::world::{EmptyWorld, Layers, Shape, StaticWorld, World};
use springald_ballistics::round::{Round, Scene, Status};
use springald_ballistics::swarm::{Events, Swarm};
use springald_stage::Counted;

/// Changes one field or another, by a round's slot and the tick.
macro_rules! script {
    ($round:expr, $id:expr, $tick:expr) => {
        match ($id.index() + $tick) % 23 {
            0 => $round.body.position[0] += 0.3,
            1 => $round.radius = 0.3,
            2 => $round.ticks_remaining = $round.ticks_remaining.min(40),
            3 => $round.layers = Layers(!($id.index() % 4)),
            4 => $round.body.time *= 0.5,
            5 => $round.body.mass += 0.1,
            6..15 => $round.body.velocity[1] += 0.5,
            _ => {}
        }
    };
}

fn scripts_agree<const D: usize>(mut battle: Battle<D>)
where
    StaticWorld<D>: World<D>,
{
    let forces = gravity();
    let mut swarm = Swarm::new();
    let mut events = Events::new();
    let mut alone = Vec::new();
    let mut impacts = Vec::new();
    for tick in 0..70 {
        for round in (0..if tick == 0 { 500 } else { 9 }).map(|_| battle.round()) {
            alone.push((swarm.spawn(round.clone()).unwrap(), round));
        }
        swarm.update_all(|round| script!(round, round.id(), tick)).unwrap();
        let scene = battle.scene(&forces);
        swarm.step(&scene, battle.time(), DT, &mut events).unwrap();
        alone.retain_mut(|(id, round)| {
            script!(round, id, tick);
            let is_flying =
                round.step(&scene, battle.time(), DT, &mut impacts).unwrap() == Status::Flying;
            assert_eq!(
                swarm.get(*id).checksum(),
                is_flying.then_some(&*round).checksum(),
                "tick {tick}"
            );
            is_flying
        });
        assert_eq!(swarm.len(), alone.len());
        battle.end_tick();
    }
}

#[test]
fn scripted_rounds_fly_as_lone_ones_that_are_changed_alike() {
    scripts_agree(in_the_plane(1, 0.0));
    scripts_agree(in_space(2, 5000.0));
}

fn row(count: u32) -> Swarm<2, u32> {
    let mut swarm = Swarm::new();
    for number in 0..count {
        swarm.spawn(Round::new([number as f32, 0.0], [0.0, 6.0]).with_data(number)).unwrap();
    }
    swarm
}

#[test]
fn a_script_sees_each_round_once_by_rising_id_and_may_change_its_data() {
    for count in [0, 1, 7, 9, 100] {
        let mut swarm = row(count);
        swarm.retain(|round| round.data % 5 != 3);
        let ids: Vec<_> = swarm.iter().map(|round| round.id).collect();
        let mut seen = Vec::new();
        let script = swarm.update_all(|round| {
            seen.push(round.id());
            *round.data += 1000;
        });
        assert_eq!((script, seen), (Ok(()), ids));
        assert!(swarm.iter().all(|round| *round.data == 1000 + round.position.x as u32));
    }
}

#[test]
fn a_round_that_is_given_a_bad_number_keeps_its_old_ones_and_the_rest_are_changed() {
    let mut swarm = row(20);
    let script = swarm.update_all(|round| {
        round.body.velocity.x = 1.0;
        match *round.data {
            9 => round.body.velocity.y = f32::NAN,
            10 => round.radius = -1.0,
            11 => (round.ticks_remaining, round.body.velocity.y) = (0, f32::INFINITY),
            19 => round.body.position.x = 1e30,
            _ => {}
        }
    });
    assert!(script.unwrap_err().to_string().contains("velocity"));
    let untouched = row(20);
    for (round, old) in swarm.iter().zip(untouched.iter()) {
        let is_refused = [9, 10, 11, 19].contains(round.data);
        assert_eq!(swarm.get(round.id) == untouched.get(old.id), is_refused);
    }
}

#[cfg(feature = "parallel")]
#[test]
fn on_threads_a_script_gives_the_same_swarm_and_the_same_error() {
    let script = |round: &mut springald_ballistics::swarm::RoundMut<'_, 2, u32>| {
        script!(round, round.id(), 0);
        match *round.data {
            5000 => round.body.mass = 0.0,
            9000 => round.radius = f32::NAN,
            _ => *round.data *= 2,
        }
    };
    let [mut one, mut many] = [row(10_000), row(10_000)];
    let error = one.update_all(script).unwrap_err().to_string();
    assert!(error.contains("mass"));
    assert_eq!(many.par_update_all(script).unwrap_err().to_string(), error);
    assert_eq!(many.checksum(), one.checksum());
}

#[test]
fn a_round_tells_its_age_and_an_expiry_its_velocity() {
    let forces = gravity();
    let scene = Scene::new(&forces, &EmptyWorld).with_bounds(Aabb::around([0.0; 2], [100.0; 2]));
    let mut swarm = Swarm::new();
    let mut events = Events::new();
    swarm.spawn(Round::new([0.0; 2], [3.0, 0.0]).with_lifetime(2)).unwrap();
    swarm.spawn(Round::new([0.0; 2], [150.0, 0.0])).unwrap();
    (0..2).for_each(|_| swarm.step(&scene, 0.0, 0.25, &mut events).unwrap());
    assert!(swarm.iter().all(|round| round.age == 0.5));
    swarm.step(&scene, 0.0, 0.25, &mut events).unwrap();
    let ends: Vec<_> = events.expiries().map(|it| (it.status, it.velocity)).collect();
    assert_eq!(
        ends,
        [(Status::Expired, [3.0, -5.0].into()), (Status::OutOfBounds, [150.0, -7.5].into())]
    );
}

#[test]
fn blended_positions_lie_between_the_ticks_in_the_order_of_the_views() {
    let mut positions = vec![[9.0; 2]];
    for count in [0, 1, 7, 9, 24] {
        let mut swarm = row(count);
        swarm.retain(|round| *round.data != 2);
        swarm.remember_positions();
        swarm.step(&Scene::new(WEIGHTLESS, &EmptyWorld), 0.0, 0.5, &mut Events::new()).unwrap();
        for (blend, height) in
            [(0.0, 0.0), (0.25, 0.75), (1.0, 3.0), (-1.0, 0.0), (7.0, 3.0), (f32::NAN, 3.0)]
        {
            swarm.blend_positions(blend, &mut positions);
            assert_eq!(
                positions,
                swarm.iter().map(|round| [*round.data as f32, height]).collect::<Vec<_>>()
            );
        }
    }
    row(1).blend_positions(0.0, &mut positions);
    assert_eq!(positions, [[0.0; 2]]);
}

#[test]
fn rounds_that_curve_in_every_tick_are_seldom_asked_about() {
    let level =
        world_of([Shape::segment([-40.0, 40.0], [40.0, 40.0]), Shape::sphere([30.0, -20.0], 2.0)]);
    let world = Counted::new(&level);
    let rng = &mut Rng::new(1);
    let mut swarm = Swarm::new();
    for _ in 0..200 {
        let (sin, cos) = sin_cos(rng.between(0.0, 6.3));
        swarm.spawn(Round::new([0.0; 2], [8.0 * cos, 8.0 * sin])).unwrap();
    }
    let mut events = Events::new();
    for _ in 0..300 {
        let turn = |velocity: Vector2<f32>| velocity + Vector2::new(-velocity.y, velocity.x) * 0.01;
        swarm.update_all(|round| round.body.velocity = turn(round.body.velocity)).unwrap();
        swarm.step(&Scene::new(WEIGHTLESS, &world), 0.0, DT, &mut events).unwrap();
    }
    let questions = world.take_casts() + world.take_clearances();
    assert!(questions < 200 * 300 / 20, "{questions}");
}
