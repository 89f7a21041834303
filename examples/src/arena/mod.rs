//! Two teams of eight bots fight with rifles, grenades, rockets and swords. The whole game can be rolled back.
//!
//! An [`Arena`] is all of the state, and [`Arena::step`] is a tick. Its only input is each team's [`Orders`].

mod bot;
#[cfg(feature = "native")]
mod draw;
mod fallen;
#[cfg(feature = "native")]
mod film;
mod machines;
mod map;
mod mind;
mod orders;
mod route;
mod saves;
mod score;
#[cfg(test)]
mod tests;
mod waypoints;
mod weapons;

#[cfg(feature = "native")]
pub use film::Film;
pub use map::Map;
pub use orders::Orders;
pub use saves::Saves;
pub use score::Score;
pub use weapons::Weapon;

use crate::particles::{DT, Outcome};
use bot::Bot;
use fallen::Fallen;
use machines::Door;
use springald::character::Crowd;
use springald::math::Rollback;
use springald::prelude::*;
use std::sync::Arc;
use weapons::{Attack, Harm};

/// How many bots play, in two teams.
pub const BOTS: usize = 16;

type Vector = Vector3<f32>;

/// A match.
#[derive(Debug, Rollback)]
pub struct Arena {
    #[rollback(no_checksum)]
    map: Arc<Map>,
    tick: u32,
    rng: Rng,
    world: StaticWorld<3>,
    doors: Vec<Door>,
    bots: Vec<Bot>,
    rounds: Swarm<3, Attack>,
    fallen: Option<Fallen>,
    score: Score,
    #[rollback(skip)]
    crowd: Crowd<3>,
    #[rollback(skip)]
    harm: Harm,
}

impl Arena {
    /// With each team at home.
    pub fn new(map: Map, seed: u64) -> Outcome<Self> {
        Ok(Self {
            tick: 0,
            rng: Rng::new(seed),
            world: map.world.clone(),
            doors: map.doors.clone(),
            bots: (0..BOTS).map(|id| Bot::new(id, &map)).collect::<Outcome<_>>()?,
            rounds: Swarm::new(),
            fallen: Some(Fallen::new()?),
            score: Score::default(),
            crowd: Crowd::new(),
            harm: Harm::default(),
            map: Arc::new(map),
        })
    }

    /// The same fight, in which the dead just vanish.
    #[must_use]
    pub fn without_corpses(self) -> Self {
        Self { fallen: None, ..self }
    }

    /// How many ticks have been played.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// What has been done so far.
    pub fn score(&self) -> &Score {
        &self.score
    }

    /// Plays one tick.
    pub fn step(&mut self, orders: [Orders; 2]) -> Outcome<()> {
        self.move_machines()?;
        for id in 0..BOTS {
            self.play(id, orders[self.bots[id].team()])?;
        }
        self.crowd.step_each(&mut self.bots, Bot::living_body, &self.world, DT)?;
        self.find_harm()?;
        if let Some(fallen) = &mut self.fallen {
            fallen.step(&self.world)?;
        }
        self.world.end_tick();

        self.suffer_harm()?;
        self.respawn()?;
        self.tick += 1;
        Ok(())
    }

    fn move_machines(&mut self) -> Outcome<()> {
        for door in &mut self.doors {
            let was_shut = door.is_shut();
            door.slide(&self.bots, &mut self.world)?;
            self.score.doors_opened += u32::from(was_shut && !door.is_shut());
        }
        for lift in &self.map.lifts {
            self.world.move_to(lift.id, lift.pose(self.tick + 1), DT)?;
        }
        Ok(())
    }

    /// The first wound to take the last of a bot's health has the kill.
    fn suffer_harm(&mut self) -> Outcome<()> {
        for wound in &self.harm.wounds {
            let victim = &mut self.bots[wound.victim];
            if !victim.is_alive() {
                continue;
            }
            victim.suffer(wound);
            if !victim.is_alive() {
                self.score.kills[wound.attack.team][wound.attack.weapon as usize] += 1;
                if let Some(fallen) = &mut self.fallen {
                    fallen.add(victim, wound)?;
                }
            }
        }
        if let Some(fallen) = &mut self.fallen {
            fallen.scatter(&self.harm.blasts, &self.world)?;
        }
        Ok(())
    }

    /// Whoever is crushed, or goes over the level's edge, dies too. The dead come back after a while.
    fn respawn(&mut self) -> Outcome<()> {
        for bot in &mut self.bots {
            if bot.is_alive() && (bot.body.is_crushed() || bot.body.feet().y < self.map.bottom) {
                bot.die();
                self.score.accidents += 1;
            }
            if !bot.is_alive() && bot.cooldown == 0 {
                bot.revive(&self.map)?;
            }
        }
        Ok(())
    }
}
