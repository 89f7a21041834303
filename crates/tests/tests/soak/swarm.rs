//! Rounds that bounce, pierce and home among moving targets, some of them fired in the past.

use super::arena::{Arena, CRATE, assert_inside};
use super::{DT, soak};
use springald::math::SVector;
use springald::prelude::*;

fn hitboxes<const D: usize>(tick: u32) -> [Hitbox<D>; 3] {
    [0, 1, 2].map(|index| {
        let phase =
            |tick: u32, axis: usize| (tick % 6000) as f32 * 0.02 + (3 * index + axis) as f32;
        let place = |tick| SVector::<f32, D>::from_fn(|axis, _| 2.0 * math::sin(phase(tick, axis)));
        // Targets die, and new ones take their place.
        let entity = u64::from(tick / 300) + index as u64;
        let hitbox =
            Hitbox::sphere(entity, place(tick), 0.4).with_motion(place(tick + 1) - place(tick));
        if index == 0 { hitbox.into_trigger() } else { hitbox.with_material(CRATE) }
    })
}

fn round<const D: usize>(arena: &mut Arena<D>, tick: u32) -> Round<f32, D, u8> {
    let speed = [3.0, 30.0, 400.0][arena.below(3)];
    let round =
        Round::new(arena.place(), arena.vector(speed)).with_lifetime(arena.below(120) as u32);
    let round = round.with_radius([0.0, 0.05][arena.below(2)]).with_data(arena.below(3) as u8);
    if arena.once_in(5) {
        round.with_homing(Homing::pursuit(u64::from(tick / 300) + 2, 3.0))
    } else {
        round
    }
}

fn rule<const D: usize>(impact: &Impact<f32, D>, kind: &u8) -> OnImpact {
    match (kind, impact.material) {
        (0, CRATE) => OnImpact::pierce(5.0),
        (1, _) => OnImpact::ricochet(0.7, 0.9, 0.1),
        _ => OnImpact::bounce(0.5, 0.2),
    }
}

fn fight<const D: usize>(mut arena: Arena<D>)
where
    StaticWorld<D>: World<D>,
{
    let forces =
        Pipeline::new().with(UniformGravity::earth()).with(QuadraticDrag::new(0.5, 0.01).unwrap());
    // Room for a rare tick in which a new crate pinches every round, and each bounces as often as it may.
    let mut events = Events::with_capacity(1 << 14);
    let mut impacts = Vec::with_capacity(1 << 12);
    let mut flying = 0;
    let mut outcomes = [0; 4];
    let mut state = (Swarm::new(), History::new(30).unwrap());
    soak(&mut state, |(swarm, history), tick| {
        arena.edit();
        let fired = round(&mut arena, tick);
        let lag = arena.below(20) as u32;
        let targets = hitboxes(tick);
        let mut fired = arena.once_in(4).then_some(fired);
        let is_meddling = arena.once_in(50);
        let scene = Scene::new(&forces, &arena.world).with_hitboxes(&targets).on_impact_with(rule);
        if (1..4.min(tick)).contains(&lag) {
            let then = f64::from(tick - lag) + 0.5;
            fired.take_if(|round| {
                history.catch_up(round, &scene, then, DT, &mut impacts).unwrap() != Status::Flying
            });
        }
        flying += fired.map(|round| swarm.spawn(round).unwrap()).iter().count();
        let first = swarm.iter().next().map(|round| round.id);
        if let Some(id) = first.filter(|_| is_meddling) {
            assert!(swarm.update(id, |round| round.body.velocity *= -1.0).unwrap());
            flying -= usize::from(lag.is_multiple_of(2) && swarm.remove(id).is_some());
        }

        history.record(tick.into(), &targets).unwrap();
        swarm.step(&scene, tick as f32 * DT, DT, &mut events).unwrap();
        let pierced = outcomes[3];
        for hit in events.hits() {
            let kinds = [Outcome::Stopped, Outcome::Bounced, Outcome::Triggered];
            outcomes[kinds.iter().position(|kind| *kind == hit.impact.outcome).unwrap_or(3)] += 1;
            flying -= usize::from(hit.impact.outcome == Outcome::Stopped);
        }
        assert!(outcomes[3] - pierced < 64, "tick {tick}: a round is stuck among the crates");
        assert!(events.expiries().all(|expiry| expiry.status == Status::Expired));
        flying -= events.expiries().count();
        assert_eq!(swarm.len(), flying, "tick {tick}");
        swarm.iter().for_each(|round| assert_inside(tick, &[round.position], &[round.velocity]));
    });
    assert!(outcomes.iter().all(|&count| count > 500), "{outcomes:?}");
}

#[test]
#[ignore = "long"]
fn a_swarm_in_the_plane_loses_no_round() {
    fight(Arena::plane());
}

#[test]
#[ignore = "long"]
fn a_swarm_in_space_loses_no_round() {
    fight(Arena::space());
}
