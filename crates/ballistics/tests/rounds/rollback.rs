//! Cloning, saving and restoring in the thick of a battle.

use crate::battle::{Battle, in_space};
use crate::range::gravity;
use springald_ballistics::hitbox::History;
use springald_ballistics::math::Digest;
use springald_ballistics::swarm::{Events, Swarm};

#[derive(Clone)]
struct Game {
    battle: Battle<3>,
    swarm: Swarm<3, u8>,
    history: History<3>,
}

impl Game {
    fn new() -> Self {
        Self { battle: in_space(4, 0.0), swarm: Swarm::new(), history: History::new(16).unwrap() }
    }

    /// Plays up to `tick`, and gives each tick's checksum of state and events. Firing stops at tick 100.
    fn play_to(&mut self, tick: u16) -> Vec<u64> {
        let mut events = Events::new();
        let ticks = self.battle.tick..tick;
        let play = |tick: u16| {
            self.history.record(tick.into(), &self.battle.hitboxes).unwrap();
            self.battle.play(
                &gravity(),
                &mut self.swarm,
                if tick < 100 { 20 } else { 0 },
                &mut events,
            );
            (&self.swarm, &events, &self.battle.world, &self.history).checksum()
        };
        ticks.map(play).collect()
    }
}

#[test]
fn a_rollback_into_a_used_game_allocates_nothing_and_replays_the_same() {
    let mut game = Game::new();
    game.play_to(90);
    let saved = game.clone();
    let expected = game.play_to(150);
    let restore = || {
        game.swarm.clone_from(&saved.swarm);
        game.history.clone_from(&saved.history);
    };
    assert_eq!(allocation_counter::measure(restore).count_total, 0);
    game.battle = saved.battle;
    assert_eq!(game.play_to(150), expected);
}

#[cfg(feature = "serde")]
mod saved {
    use super::Game;
    use springald_ballistics::hitbox::History;
    use springald_ballistics::physics::world::StaticWorld;
    use springald_ballistics::swarm::Swarm;

    type State = (Swarm<3, u8>, History<3>, StaticWorld<3>);

    fn state_at(tick: u16) -> State {
        let mut game = Game::new();
        game.play_to(tick);
        (game.swarm, game.history, game.battle.world)
    }

    #[test]
    fn a_game_restored_from_json_or_binary_goes_on_as_if_it_never_stopped() {
        for tick in [0, 90, 120, 300] {
            let mut game = Game::new();
            game.play_to(tick);
            let state = (&game.swarm, &game.history, &game.battle.world);
            let restored: [State; 2] = [
                serde_json::from_str(&serde_json::to_string(&state).unwrap()).unwrap(),
                postcard::from_bytes(&postcard::to_allocvec(&state).unwrap()).unwrap(),
            ];
            let battle = game.battle.clone();
            let expected = game.play_to(360);
            for (swarm, history, world) in restored {
                let mut game = Game { battle: battle.clone(), swarm, history };
                game.battle.world = world;
                assert_eq!(game.play_to(360), expected, "from tick {tick}");
            }
        }
    }

    #[test]
    fn an_inconsistent_or_newer_snapshot_is_refused_with_the_cause() {
        const WALL: &str =
            r#"[{"version": 1, "object": {"index": 0, "generation": 0}, "remaining": -1}]"#;
        let good = serde_json::to_value(state_at(8)).unwrap();
        let live = good[0]["slots"]
            .as_array()
            .unwrap()
            .iter()
            .position(|slot| !slot[1].is_null())
            .unwrap();
        for (place, value, cause) in [
            ("/0/version".to_owned(), "2", "newer"),
            ("/0/free".to_owned(), "[0, 0]", "free list"),
            (format!("/0/slots/{live}/1/radius"), "-1", "radius"),
            (format!("/0/slots/{live}/1/body/mass"), "0", "mass"),
            (format!("/0/slots/{live}/1/victims"), "[2, 1]", "rising order"),
            (format!("/0/slots/{live}/1/met"), r#"["Both", "Both", "Both"]"#, "each victim"),
            (format!("/0/slots/{live}/1/walls"), WALL, "passage"),
            ("/1/version".to_owned(), "9", "newer"),
            ("/1/earlier_frames".to_owned(), "[[]]", "earlier ticks"),
            ("/1/capacity".to_owned(), "4000000000", "ticks"),
            ("/1/capacity".to_owned(), "2", "capacity"),
            ("/1/first_tick".to_owned(), "18446744073709551615", "tick"),
            ("/1/frames/0/0/motion".to_owned(), "[1e30, 0, 0]", "motion"),
            ("/2/version".to_owned(), "9", "newer"),
            ("/2/free".to_owned(), "[0]", "free list"),
            ("/2/slots/0/1/shape/Heightfield/columns".to_owned(), "30", "columns"),
        ] {
            let mut bad = good.clone();
            *bad.pointer_mut(&place).expect(&place) = serde_json::from_str(value).unwrap();
            let error = serde_json::from_value::<State>(bad).unwrap_err().to_string();
            assert!(error.contains(cause), "{place}: {error}");
        }
    }

    #[test]
    fn a_cut_snapshot_is_refused_and_a_damaged_one_is_refused_or_plays_on() {
        let good = postcard::to_allocvec(&state_at(2)).unwrap();
        let rng = &mut springald_ballistics::math::Rng::new(1);
        let mut refused = 0;
        for _ in 0..400 {
            let place = rng.int(0, good.len() as i64 - 1) as usize;
            assert!(postcard::from_bytes::<State>(&good[..place]).is_err());
            let mut bad = good.clone();
            bad[place] = rng.next_u64() as u8;
            let Ok((mut swarm, history, world)) = postcard::from_bytes::<State>(&bad) else {
                refused += 1;
                continue;
            };
            let (forces, hitboxes): (_, Vec<_>) =
                (crate::range::gravity(), history.at(0.5).into_iter().flatten().collect());
            let scene =
                springald_ballistics::round::Scene::new(&forces, &world).with_hitboxes(&hitboxes);
            swarm.step(&scene, 0.0, crate::range::DT, &mut Default::default()).unwrap();
            assert!(
                swarm
                    .iter()
                    .all(|round| (round.position.sum() + round.velocity.amax()).is_finite())
            );
        }
        assert!((40..360).contains(&refused), "{refused}");
    }
}
