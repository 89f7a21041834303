//! A swarm, with all its caches, against each of its rounds stepped alone and cast every step.

use crate::battle::{Battle, in_space, in_the_plane};
use crate::range::{DT, WEIGHTLESS, gravity};
use springald_ballistics::math::{Digest, SVector};
use springald_ballistics::physics::dynamics::{
    ForceModel, Integrator, LinearDrag, Pipeline, Projectile, QuadraticDrag, Wrench,
};
use springald_ballistics::physics::world::{StaticWorld, World};
use springald_ballistics::round::{Outcome, Status};
use springald_ballistics::swarm::{Events, Swarm};
use std::collections::BTreeMap;

/// Plays a battle both ways, under `forces[0]` for the most part and `forces[1]` for a while in the middle.
fn agree<const D: usize, F: ForceModel<Projectile<f32, D>>>(
    mut battle: Battle<D>,
    forces: [&Pipeline<F>; 2],
) where
    StaticWorld<D>: World<D>,
{
    let mut swarm = Swarm::new();
    let mut events = Events::new();
    let mut alone = BTreeMap::new();
    let mut impacts = Vec::new();
    let mut outcomes = [0; 4];
    for tick in 0..160 {
        for _ in 0..if tick == 0 { 1500 } else { 20 } {
            let round = battle.round();
            alone.insert(swarm.spawn(round.clone()).unwrap(), round);
        }
        let scene = battle.scene(forces[usize::from((40..50).contains(&tick))]);
        let dt = if tick < 100 { DT } else { 2.0 * DT };
        let mut hits = Vec::new();
        let mut expiries = Vec::new();
        alone.retain(|&id, round| {
            let status = round.step(&scene, battle.time(), dt, &mut impacts).unwrap();
            hits.extend(impacts.iter().map(|impact| (id, *impact, round.data)));
            if matches!(status, Status::Expired | Status::OutOfBounds) {
                expiries.push((id, status, round.body.position, round.body.velocity));
            }
            status == Status::Flying
        });
        hits.sort_by(|a, b| a.1.fraction.total_cmp(&b.1.fraction));

        swarm.step(&scene, battle.time(), dt, &mut events).unwrap();
        let got: Vec<_> = events.hits().map(|hit| (hit.round, hit.impact, hit.data)).collect();
        assert_eq!(got.iter().zip(&hits).find(|(got, hit)| got != hit), None, "tick {tick}");
        assert_eq!(got.checksum(), hits.checksum(), "tick {tick}");
        assert_eq!(
            events
                .expiries()
                .map(|gone| (gone.round, gone.status, gone.position, gone.velocity))
                .collect::<Vec<_>>(),
            expiries
        );
        assert_eq!(swarm.len(), alone.len());
        for (id, round) in &alone {
            assert_eq!(
                swarm.get(*id).checksum(),
                Some(round).checksum(),
                "tick {tick}: {round:?} {:?}",
                swarm.get(*id)
            );
        }
        for (_, impact, _) in hits {
            outcomes[match impact.outcome {
                Outcome::Stopped => 0,
                Outcome::Bounced => 1,
                Outcome::Triggered => 2,
                _ => 3,
            }] += 1;
        }
        battle.end_tick();
    }
    assert!(outcomes.iter().all(|&count| count > 20), "{outcomes:?}");
}

macro_rules! in_each_battle {
    ($forces:expr) => {
        for (seed, offset) in [(1, 0.0), (2, 5000.0)] {
            agree(in_the_plane(seed, offset), $forces);
            agree(in_space(seed, offset), $forces);
        }
    };
}

fn air<const D: usize>() -> Pipeline<impl ForceModel<Projectile<f32, D>> + Sync> {
    let quadratic = QuadraticDrag::new(0.4, 0.02).unwrap().with_wind([3.0; D]).unwrap();
    gravity().with(quadratic).with(LinearDrag::new(0.05).unwrap())
}

#[test]
fn straight_rounds_fly_the_same_in_a_swarm() {
    in_each_battle!([WEIGHTLESS; 2]);
}

#[test]
fn rounds_under_gravity_drag_and_wind_fly_the_same_in_a_swarm() {
    in_each_battle!([&air(); 2]);
}

#[test]
fn rounds_fly_the_same_when_gravity_comes_and_goes() {
    in_each_battle!([
        &Pipeline::from_forces(None),
        &Pipeline::from_forces(Some(*gravity().forces()))
    ]);
}

#[test]
fn rounds_under_any_force_and_integrator_fly_the_same_in_a_swarm() {
    fn gusts<const D: usize>() -> Pipeline<impl ForceModel<Projectile<f32, D>>> {
        let gust = |body: &Projectile<f32, D>, time: f32| {
            Wrench::from_force(SVector::repeat(
                60.0 * springald_ballistics::math::sin(5.0 * time + body.time),
            ))
        };
        air().with(gust).with_integrator(Integrator::Rk4)
    }
    in_each_battle!([&gusts(); 2]);
}

#[cfg(feature = "parallel")]
#[test]
fn any_number_of_threads_gives_the_same_bits() {
    let play = |threads: usize| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let mut battle = in_space(3, 0.0);
        let forces = air();
        let mut swarm = Swarm::new();
        let mut events = Events::new();
        let tick = |tick| {
            for _ in 0..if tick == 0 { 20_000 } else { 300 } {
                swarm.spawn(battle.round()).unwrap();
            }
            let scene = battle.scene(&forces);
            match threads {
                0 => swarm.step(&scene, 0.0, DT, &mut events).unwrap(),
                _ => pool.install(|| swarm.par_step(&scene, 0.0, DT, &mut events)).unwrap(),
            }
            battle.end_tick();
            (&swarm, &events).checksum()
        };
        (0..20).map(tick).collect::<Vec<_>>()
    };
    let serial = play(0);
    (1..=4).for_each(|threads| assert_eq!(play(threads), serial));
}
