use super::*;
use crate::level;
use std::sync::LazyLock;

/// Long enough for every weapon to kill, and for the first corpses to make way.
const TICKS: u32 = 900;
const SEED: u64 = 2;

const ROLLBACK: usize = 8;

/// A match with no rollbacks, at every tick.
static MATCH: LazyLock<Vec<Arena>> = LazyLock::new(|| {
    let mut arena = Arena::new(Map::of_fort(&level::fort(SEED)).unwrap(), SEED).unwrap();
    let mut states = vec![arena.clone()];
    for _ in 0..TICKS {
        play(&mut arena);
        states.push(arena.clone());
    }
    states
});

fn play(arena: &mut Arena) {
    arena.step(Orders::scripted(arena.tick)).unwrap();
}

fn living(arena: &Arena) -> impl Iterator<Item = &Bot> {
    arena.bots.iter().filter(|bot| bot.is_alive())
}

fn deaths(arena: &Arena) -> u32 {
    arena.score.kills_by(0) + arena.score.kills_by(1)
}

/// Plays on for eight ticks with a wrong guess at red's orders, and then again with the true ones.
fn mispredict_and_mend(arena: &mut Arena, saves: &mut Saves) -> [u64; 2] {
    let start = arena.tick;
    let guess = |[blue, red]: [Orders; 2]| {
        [blue, Orders { sidestep: if red.sidestep == 1 { -1 } else { 1 }, ..red }]
    };
    saves.save(arena);
    [true, false].map(|is_guess| {
        saves.restore(start, arena);
        let ticks = (0..ROLLBACK).map(|_| {
            let orders = Orders::scripted(arena.tick);
            arena.step(if is_guess { guess(orders) } else { orders }).unwrap();
            saves.save(arena)
        });
        ticks.last().unwrap()
    })
}

#[test]
fn every_weapon_kills_and_bullets_pierce() {
    let score = MATCH[TICKS as usize].score;
    assert!(Weapon::ALL.iter().all(|&weapon| score.kills_with(weapon) > 0), "{score}");
    assert!(score.pierced > 0, "{score}");
}

#[test]
fn bots_go_through_every_door_and_ride_every_lift() {
    for door in 0..MATCH[0].doors.len() {
        let middle = MATCH[0].doors[door].middle();
        let is_in_doorway = |bot: &Bot| {
            (bot.body.feet() - middle).x.abs() < 0.2 && (bot.body.feet() - middle).norm() < 1.2
        };
        let mut passages = MATCH.iter().filter(|arena| living(arena).any(is_in_doorway)).peekable();
        assert!(passages.peek().is_some(), "door {door}");
        assert!(passages.all(|arena| !arena.doors[door].is_shut()));
    }
    for lift in &MATCH[0].map.lifts {
        let is_aloft = |bot: &Bot| lift.carries(bot) && (2.0..2.9).contains(&bot.body.feet().y);
        assert!(MATCH.iter().flat_map(living).any(is_aloft));
    }
}

#[test]
fn nobody_leaks_out_of_the_fort_or_is_crushed() {
    let fort = springald::math::Aabb::new([-20.0, -0.01, -12.5], [20.0, 9.0, 12.5]);
    assert!(MATCH.iter().flat_map(living).all(|bot| fort.contains(bot.body.feet())));
    assert_eq!(MATCH[TICKS as usize].score.accidents, 0);
}

#[test]
fn a_match_that_is_rolled_back_equals_a_straight_one_and_once_warm_allocates_nothing() {
    // Through a death, from when the ragdolls have all their slots: to go back to fewer would drop one.
    let is_full =
        |arena: &Arena| arena.fallen.as_ref().unwrap().corpses.len() == fallen::MAX_CORPSES;
    let has_a_death = |ticks: &[Arena]| is_full(&ticks[0]) && deaths(&ticks[4]) > deaths(&ticks[0]);
    let start = MATCH.windows(5).position(has_a_death).unwrap();
    let mut arena = MATCH[start].clone();
    let mut saves = Saves::new(&arena, ROLLBACK);
    let mut replay = || {
        arena.clone_from(&MATCH[start]);
        for _ in 0..8 {
            let [guessed, mended] = mispredict_and_mend(&mut arena, &mut saves);
            assert_ne!(guessed, mended);
            assert_eq!(mended, MATCH[arena.tick as usize].checksum());
        }
    };
    replay();
    assert_eq!(allocation_counter::measure(replay).count_total, 0);
}

#[test]
fn corpses_do_not_change_the_fight() {
    let mut arena = MATCH[TICKS as usize - 100].clone().without_corpses();
    (0..100).for_each(|_| play(&mut arena));
    assert_eq!(arena.checksum(), MATCH[TICKS as usize].clone().without_corpses().checksum());
}

#[test]
fn a_level_with_too_little_floor_is_refused() {
    let wall = Mesh::new([[0.0; 3], [90.0, 0.0, 0.0], [0.0, 90.0, 0.0]], [[0, 1, 2]]).unwrap();
    let ledge = Mesh::new([[0.0; 3], [0.0, 0.0, 5.0], [5.0, 0.0, 0.0]], [[0, 1, 2]]).unwrap();
    for mesh in [wall, ledge] {
        assert!(Map::of_mesh(&mesh).unwrap_err().to_string().contains("too little floor"));
    }
}
