//! The bombardment, tick by tick.

use super::{Battlefield, Outcome};
use springald::ballistics::aim::Shot;
use springald::ballistics::hitbox::Hitbox;
use springald::ballistics::round::Scene;
use springald::ballistics::swarm::{Events, Swarm};
use springald::math::{Checksum, Digest, Rng, Vector3};
use springald::physics::world::Material;
use std::collections::VecDeque;

/// What crates are made of, and nothing in a level.
pub(super) const CRATE: Material = Material(u32::MAX);
const REMEMBERED_STRIKES: usize = 2048;

/// What a round hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Struck {
    /// Ground, masonry or trees.
    Level,
    /// A defender.
    Defender,
    /// A crate.
    Crate,
}

/// Where a flight ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strike {
    /// The point of contact.
    pub point: Vector3<f32>,
    /// What is there.
    pub struck: Struck,
    /// When.
    pub tick: u64,
}

/// Totals since the first tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Steps taken.
    pub ticks: u64,
    /// Rounds in flight, summed over those steps.
    pub round_steps: u64,
    /// Rounds fired.
    pub fired: u64,
    /// Rounds that hit the level.
    pub level_hits: u64,
    /// Rounds that hit a defender.
    pub defender_hits: u64,
    /// Rounds that hit a crate.
    pub crate_hits: u64,
    /// Rounds that flew off the level.
    pub lost: u64,
    /// Crates smashed.
    pub crates_smashed: u64,
}

impl Tally {
    /// Rounds that hit anything.
    pub fn hits(&self) -> u64 {
        self.level_hits + self.defender_hits + self.crate_hits
    }
}

/// A battle under way. Its checksum covers every hit so far.
#[derive(Debug)]
pub struct Siege {
    field: Battlefield,
    shots: Vec<Shot<f32, 3>>,
    swarm: Swarm<3>,
    events: Events<3>,
    hitboxes: Vec<Hitbox<3>>,
    rng: Rng,
    wanted: usize,
    /// The fewest ticks in which the batteries fire `wanted` rounds.
    build_up: u32,
    strikes: VecDeque<Strike>,
    tally: Tally,
    record: Checksum,
}

impl Siege {
    /// The most rounds in the air.
    pub const MAX_ROUNDS: usize = Swarm::<3>::MAX_ROUNDS;

    /// A battle in which nothing is fired until [`keep_in_air`](Self::keep_in_air) says so.
    pub fn new(field: Battlefield) -> Self {
        let shots: Vec<_> = field.shots().copied().collect();
        let flight = shots.iter().map(|shot| shot.time).sum::<f32>() / shots.len() as f32;
        // A little quicker than rounds come down, which makes a steady stream and not waves.
        let build_up = ((0.9 * flight / field.dt) as u32).max(1);
        let (swarm, events, hitboxes, strikes, tally) = Default::default();
        let rng = Rng::new(2);
        let record = Checksum::new();
        Self {
            field,
            shots,
            swarm,
            events,
            hitboxes,
            rng,
            wanted: 0,
            build_up,
            strikes,
            tally,
            record,
        }
    }

    /// The same battle, with its rounds all in the air after at most `ticks`. Otherwise that takes about one flight.
    #[must_use]
    pub fn with_build_up(self, ticks: u32) -> Self {
        Self { build_up: ticks.clamp(1, self.build_up), ..self }
    }

    /// Has the batteries fire whenever fewer than `rounds` (at most [`MAX_ROUNDS`](Self::MAX_ROUNDS)) are in flight.
    pub fn keep_in_air(&mut self, rounds: usize) {
        self.wanted = if self.shots.is_empty() { 0 } else { rounds.min(Self::MAX_ROUNDS) };
    }

    /// Runs one tick.
    pub fn step(&mut self) -> Outcome<()> {
        self.prepare()?;
        let Battlefield { air, world, dt, .. } = &self.field;
        let scene = Scene::new(air, world).with_hitboxes(&self.hitboxes);
        self.swarm.step(&scene, 0.0, *dt, &mut self.events)?;
        self.settle();
        Ok(())
    }

    /// Runs one tick on rayon's threads, to the same result.
    #[cfg(feature = "parallel")]
    pub fn par_step(&mut self) -> Outcome<()> {
        self.prepare()?;
        let Battlefield { air, world, dt, .. } = &self.field;
        let scene = Scene::new(air, world).with_hitboxes(&self.hitboxes);
        self.swarm.par_step(&scene, 0.0, *dt, &mut self.events)?;
        self.settle();
        Ok(())
    }

    /// Fires, restocks and moves the defenders.
    fn prepare(&mut self) -> Outcome<()> {
        let missing = self.wanted.saturating_sub(self.swarm.len());
        let rate = self.wanted.div_ceil(self.build_up as usize);
        let volley = missing.min(rate);
        for round in (self.tally.fired..).take(volley) {
            let shot = &self.shots[(round % self.shots.len() as u64) as usize];
            self.swarm.spawn(self.field.scattered(shot, &mut self.rng))?;
        }
        self.tally.fired += volley as u64;
        self.tally.round_steps += self.swarm.len() as u64;

        let Battlefield { world, defenders, crates, dt, .. } = &mut self.field;
        crates.iter_mut().try_for_each(|stores| stores.restock(world))?;
        self.hitboxes.clear();
        self.hitboxes.extend(
            defenders.iter_mut().zip(0..).map(|(defender, entity)| defender.pace(entity, *dt)),
        );
        Ok(())
    }

    /// Applies the tick's hits.
    fn settle(&mut self) {
        let Battlefield { world, defenders, crates, .. } = &mut self.field;
        let tally = &mut self.tally;
        // Tougher under heavier fire, so that crates last about as long whatever the number of rounds.
        let toughness = 2 + self.wanted / 700;
        for impact in self.events.hits().map(|hit| &hit.impact) {
            let struck = if let Some(entity) = impact.entity() {
                defenders[entity as usize].hits += 1;
                tally.defender_hits += 1;
                Struck::Defender
            } else if impact.material == CRATE {
                let stores = crates.iter_mut().find(|stores| stores.object == impact.object());
                tally.crates_smashed +=
                    u64::from(stores.is_some_and(|stores| stores.strike(world, toughness)));
                tally.crate_hits += 1;
                Struck::Crate
            } else {
                tally.level_hits += 1;
                Struck::Level
            };
            if self.strikes.len() == REMEMBERED_STRIKES {
                self.strikes.pop_front();
            }
            self.strikes.push_back(Strike { point: impact.point, struck, tick: tally.ticks });
        }
        tally.lost += self.events.expiries().count() as u64;
        tally.ticks += 1;
        self.record.add(&self.events);
    }

    /// The level, batteries, defenders and crates as they now stand.
    pub fn field(&self) -> &Battlefield {
        &self.field
    }

    /// The rounds in flight.
    pub fn rounds(&self) -> &Swarm<3> {
        &self.swarm
    }

    /// The last 2,048 hits, oldest first.
    pub fn strikes(&self) -> &VecDeque<Strike> {
        &self.strikes
    }

    /// The totals so far.
    pub fn tally(&self) -> Tally {
        self.tally
    }
}

impl Digest for Siege {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.record.finish()).add(&self.swarm).add(&self.rng).add(&self.hitboxes);
        self.field.crates.iter().for_each(|stores| stores.object.digest(sum));
    }
}
