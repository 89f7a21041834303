//! The limits on rounds and hitboxes, reached and crossed.

use crate::range::{DT, WEIGHTLESS};
use springald_ballistics::hitbox::{History, Hitbox, MAX_HITBOXES};
use springald_ballistics::math::Digest;
use springald_ballistics::physics::world::EmptyWorld;
use springald_ballistics::round::{OnImpact, Round, Scene};
use springald_ballistics::splash::Blast;
use springald_ballistics::swarm::{Events, Swarm};

#[test]
#[ignore = "long"]
fn a_full_swarm_refuses_one_more_round_until_one_leaves() {
    let most = Swarm::<2>::MAX_ROUNDS;
    let round = || Round::new([0.0; 2], [60.0, 0.0]);
    let mut swarm = Swarm::with_capacity(most);
    let last = (0..most).map(|_| swarm.spawn(round()).unwrap()).max().unwrap();
    let error = swarm.spawn(round()).unwrap_err().to_string();
    assert!(error.contains("round count") && swarm.len() == 16_777_216, "{error}");

    swarm.remove(last).unwrap();
    let last = swarm.spawn(Round::new([0.0, 9.0], [60.0, 0.0])).unwrap();
    let target = [Hitbox::sphere(1, [1.0, 9.0], 0.5)];
    let mut events = Events::new();
    let scene = Scene::new(WEIGHTLESS, &EmptyWorld).with_hitboxes(&target);
    swarm.step(&scene, 0.0, DT, &mut events).unwrap();
    assert!(events.hits().map(|hit| hit.round).eq([last]));
}

#[test]
fn the_last_hitbox_allowed_is_hit_and_one_more_is_refused_by_all_that_take_them() {
    let mut hitboxes = vec![Hitbox::sphere(0, [0.0, 9.0], 0.5); MAX_HITBOXES + 1];
    hitboxes[MAX_HITBOXES - 1] = Hitbox::sphere(7, [1.0, 0.0], 0.5);
    let mut round = Round::new([0.0; 2], [60.0, 0.0]);
    let mut swarm = Swarm::new();
    let mut events = Events::new();
    let mut history = History::new(1).unwrap();
    swarm.spawn(round.clone()).unwrap();

    let before = (&round, &swarm, &history).checksum();
    let scene = Scene::new(WEIGHTLESS, &EmptyWorld).with_hitboxes(&hitboxes);
    let blast = Blast::new([0.0; 2], 1.0).unwrap();
    for error in [
        round.step(&scene, 0.0, DT, &mut Vec::new()).unwrap_err().to_string(),
        swarm.step(&scene, 0.0, DT, &mut events).unwrap_err().to_string(),
        history.record(0, &hitboxes).unwrap_err().to_string(),
        blast.victims(|_| 1.0, &EmptyWorld, &hitboxes, &mut Vec::new()).unwrap_err().to_string(),
    ] {
        assert!(error.contains("hitbox count"), "{error}");
    }
    assert_eq!((&round, &swarm, &history).checksum(), before);

    swarm.step(&scene.with_hitboxes(&hitboxes[..MAX_HITBOXES]), 0.0, DT, &mut events).unwrap();
    assert!(events.hits().map(|hit| hit.impact.entity()).eq([Some(7)]));
}

#[test]
fn a_round_waits_after_1024_impacts_and_meets_the_rest_in_the_next_tick() {
    let queue: Vec<_> = (0..1030_u16)
        .map(|place| Hitbox::sphere(place.into(), [1.0 + f32::from(place), 0.0], 0.25))
        .collect();
    let scene =
        Scene::new(WEIGHTLESS, &EmptyWorld).with_hitboxes(&queue).on_impact(OnImpact::pierce(0.0));
    let mut round = Round::new([0.0; 2], [2000.0 / DT, 0.0]);
    let mut impacts = Vec::new();
    for expected in [1024, 6] {
        round.step(&scene, 0.0, DT, &mut impacts).unwrap();
        assert_eq!(impacts.len(), expected);
    }
}
