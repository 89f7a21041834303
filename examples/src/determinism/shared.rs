//! The examples' own scenes, cut short.

use crate::{Log, Outcome, require};
use springald::math::Digest;
use springald::orbits::Orbit;
use springald_examples::arena::{Arena, Map, Orders, Weapon};
use springald_examples::bullet_hell::Fight;
use springald_examples::clockwork::{Clockwork, ClockworkEvents};
use springald_examples::corpses::Corpses;
use springald_examples::orbits::{EARTH_GM, constellation};
use springald_examples::particles::{Flag, Room, Stairs};
use springald_examples::platformer::Platformer;
use springald_examples::siege::{Battlefield, Siege};
use springald_examples::walkers::{Deed, Walkers};
use std::error::Error;

/// On ground 5 km from the origin.
pub(crate) fn siege(log: &mut Log) -> Outcome {
    let plain = |error| error as Box<dyn Error>;
    let ground = springald_examples::level::far_terrain().heightfield()?;
    let mut siege = Siege::new(Battlefield::survey(ground).map_err(plain)?).with_build_up(20);
    siege.keep_in_air(300);
    for _ in 0..400 {
        siege.step().map_err(plain)?;
        log.add(&siege).end_tick();
    }
    require(siege.tally().defender_hits > 0 && siege.tally().crates_smashed > 0, "casualties")
}

pub(crate) fn clockwork(log: &mut Log) -> Outcome {
    let mut yard = Clockwork::new()?;
    let mut events = ClockworkEvents::default();
    for _ in 0..200 {
        yard.step(&mut events)?;
        log.add(&yard).end_tick();
    }
    require(yard.arrows_in_door() > 0 && yard.grenades_carried() > 0, "anything carried")
}

/// Enough people that the crowd is split among threads.
pub(crate) fn walkers(log: &mut Log) -> Outcome {
    let mut walkers = Walkers::in_plaza(&springald_examples::level::plaza(), 260)?;
    let mut unseen = Deed::ALL.to_vec();
    for _ in 0..90 {
        walkers.step()?;
        unseen.retain(|&deed| walkers.doing(deed).next().is_none());
        log.add(&walkers).end_tick();
    }
    unseen.iter().try_for_each(|deed| require(false, deed.name()))
}

/// Until the first riders have stepped off the lifts.
pub(crate) fn arena(log: &mut Log) -> Outcome {
    let mut arena = Arena::new(Map::of_fort(&springald_examples::level::fort(2))?, 2)?;
    for tick in 0..365 {
        arena.step(Orders::scripted(tick))?;
        log.add(&arena).end_tick();
    }
    let score = arena.score();
    require(score.doors_opened > 0 && score.lift_rides > 0, "a door and a lift in use")?;
    require(Weapon::ALL.iter().all(|&it| score.kills_with(it) > 0), "a kill with each weapon")
}

pub(crate) fn platformer(log: &mut Log) -> Outcome {
    let start = Platformer::new()?;
    let run = start.clone().demonstrate()?;
    run.iter().for_each(|game| log.add(game).end_tick());
    let is_smashed = |game: &Platformer| game.tiles().checksum() != start.tiles().checksum();
    require(run.last().is_some_and(|end| end.is_won() && is_smashed(end)), "a win past the crates")
}

pub(crate) fn bullet_hell(log: &mut Log) -> Outcome {
    let mut fight = Fight::new()?;
    for _ in 0..300 {
        fight.step()?;
        log.add(&fight).end_tick();
    }
    require(fight.bursts > 0 && fight.grazes > 0, "a burst and a graze")
}

pub(crate) fn spheres(log: &mut Log) -> Outcome {
    let mut room = Room::new(60, 1)?;
    for _ in 0..90 {
        room.step()?;
        log.add(&room).end_tick();
    }
    Ok(())
}

pub(crate) fn ragdolls(log: &mut Log) -> Outcome {
    let mut stairs = Stairs::new(3, 1)?;
    for _ in 0..80 {
        stairs.step()?;
        log.add(&stairs).end_tick();
    }
    Ok(())
}

pub(crate) fn corpses(log: &mut Log) -> Outcome {
    let mut scene = Corpses::new()?;
    for _ in 0..110 {
        scene.step()?;
        log.add(&scene).end_tick();
    }
    require(scene.ragdolls.len() == 3, "three corpses")
}

pub(crate) fn cloth(log: &mut Log) -> Outcome {
    let mut flag = Flag::new()?;
    for tick in 0..16 {
        match tick {
            5 => require(flag.shoot(14, 12)?.severed > 0, "a hole")?,
            9 => require(flag.slash([1.4, 4.0], [1.9, 1.0])?.pieces > 1, "a piece cut off")?,
            _ => {}
        }
        flag.step()?;
        log.add(&flag).end_tick();
    }
    Ok(())
}

pub(crate) fn orbits(log: &mut Log) -> Outcome {
    let mut batch = constellation(103)?;
    for tick in 0..100 {
        batch.advance(60.0, 10.0)?;
        let jumped = Orbit::new(EARTH_GM, batch.get(tick).ok_or("too few bodies")?)?.after(1e5)?;
        log.add(&batch).add(&jumped).add(&jumped.mean_anomaly()).end_tick();
    }
    Ok(())
}
