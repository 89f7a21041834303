//! The dead, as ragdolls. Nothing in the fight depends on them.

use super::bot::{Bot, level};
use super::weapons::{Attack, BLAST_RADIUS, Weapon, Wound};
use crate::corpses::{Pose, model};
use crate::particles::{DT, Outcome};
use springald::math::Rollback;
use springald::particles::rigged::{RiggedOptions, RiggedRagdolls};
use springald::physics::rig::Rig;
use springald::prelude::*;

/// The oldest makes way when there are this many.
pub(super) const MAX_CORPSES: usize = 10;
/// The speed that a blast gives a bone at its centre.
const BLAST_SPEED: f32 = 9.0;

#[derive(Copy, Debug, Rollback)]
pub(super) struct Corpse {
    pub id: RagdollId,
    pub team: usize,
}

#[derive(Debug, Rollback)]
pub(super) struct Fallen {
    rig: Rig,
    pub ragdolls: RiggedRagdolls,
    /// The oldest first.
    pub corpses: Vec<Corpse>,
    #[rollback(skip)]
    poses: [Pose; 2],
}

impl Fallen {
    pub(super) fn new() -> Outcome<Self> {
        Ok(Self {
            rig: Rig::humanoid(model::joints())?,
            ragdolls: RiggedRagdolls::new(RiggedOptions::default())?,
            corpses: Vec::new(),
            poses: Default::default(),
        })
    }

    pub(super) fn step(&mut self, world: &StaticWorld<3>) -> Outcome<()> {
        self.ragdolls.step(world, DT)?;
        Ok(())
    }

    /// The body of `bot` goes on as it was running, and takes the blow that killed it.
    pub(super) fn add(&mut self, bot: &Bot, wound: &Wound) -> Outcome<()> {
        if self.corpses.len() == MAX_CORPSES {
            self.ragdolls.remove(self.corpses.remove(0).id);
        }
        let [before, now] = &mut self.poses;
        animate(&self.rig, bot, -DT, before)?;
        animate(&self.rig, bot, 0.0, now)?;
        let id = self.ragdolls.spawn(&self.rig, before, now, DT)?;
        self.corpses.push(Corpse { id, team: bot.team() });
        if matches!(wound.attack.weapon, Weapon::Rifle | Weapon::Sword) {
            self.ragdolls.apply_impulse(id, wound.point, wound.impulse)?;
        }
        Ok(())
    }

    /// Blasts throw the dead about, old and new.
    pub(super) fn scatter(
        &mut self,
        blasts: &[(Blast<3>, Attack)],
        world: &StaticWorld<3>,
    ) -> Outcome<()> {
        for (blast, _) in blasts {
            let shockwave = Shockwave::new(blast.center(), BLAST_RADIUS).with_speed(BLAST_SPEED);
            self.ragdolls.kick(&shockwave, world)?;
        }
        Ok(())
    }
}

/// Replaces `pose` with that of `bot` after so many more `seconds` of its run.
pub(super) fn animate(rig: &Rig, bot: &Bot, seconds: f32, pose: &mut Pose) -> Outcome<()> {
    let speed = level(bot.body.velocity()).norm();
    model::run(rig, bot.distance + speed * seconds, speed, pose);
    let mut stance = bot.stance();
    stance.position += bot.body.world_velocity() * seconds;
    Ok(rig.to_world(&stance, pose)?)
}
