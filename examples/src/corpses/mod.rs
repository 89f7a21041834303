//! Runners are shot, and fall down a few steps. One rig gives their hitboxes, what pushes their capes, and their ragdolls.

mod cape;
#[cfg(feature = "native")]
mod draw;
pub(crate) mod model;
#[cfg(feature = "native")]
pub(crate) mod skin;

use crate::particles::{Block, DT, Outcome, Scenery};
use cape::Cape;
use springald::math::{Checksum, Digest};
use springald::particles::rigged::{RiggedOptions, RiggedRagdolls};
use springald::physics::rig::Rig;
use springald::physics::world::ShapePose;
use springald::prelude::*;

pub(crate) type Pose = Vec<ShapePose<3>>;

/// The height of the terrace, which ends at z = 0.
const TERRACE: f32 = 0.72;

/// In newton-seconds: several times a rifle's, as games have it.
const STOPPING_POWER: f32 = 30.0;

/// The strength that the dying have, and the seconds in which they lose it.
const LAST_STRENGTH: f32 = 0.12;
const DYING: f32 = 0.5;

/// One runner, and his end.
#[derive(Clone, Copy, Debug)]
struct Fate {
    start: [f32; 3],
    speed: f32,
    /// When he is shot, from where, and at which joint.
    tick: u32,
    gun: [f32; 3],
    aim: &'static str,
}

const FATES: [Fate; 3] = [
    Fate {
        start: [1.5, TERRACE, -3.3],
        speed: 3.6,
        tick: 41,
        gun: [2.0, 2.2, -9.0],
        aim: "Spine2",
    },
    Fate { start: [0.0, TERRACE, -2.6], speed: 1.3, tick: 48, gun: [0.5, 2.0, 9.0], aim: "Head" },
    Fate {
        start: [-1.6, TERRACE, -4.4],
        speed: 4.5,
        tick: 50,
        gun: [-9.0, 1.5, 2.0],
        aim: "RightLeg",
    },
];

/// What killed a runner.
#[derive(Clone, Debug)]
pub struct Wound {
    /// The joint whose bone was hit.
    pub joint: usize,
    corpse: RagdollId,
    /// The pose that he goes on striving for, for a moment.
    last_pose: Pose,
}

/// A man in a cape, alive or dead.
#[derive(Clone, Debug)]
pub struct Runner {
    /// `None` while he lives.
    pub wound: Option<Wound>,
    fate: Fate,
    /// As the last tick began, and as it ended.
    before: Pose,
    pose: Pose,
    cape: Cape,
}

/// A terrace, its steps, and three runners.
#[derive(Clone, Debug)]
pub struct Corpses {
    /// The ground, the terrace and the steps.
    pub scenery: Scenery,
    /// Shared by all.
    pub rig: Rig,
    /// The living and the dead.
    pub runners: Vec<Runner>,
    /// The bodies of the dead.
    pub ragdolls: RiggedRagdolls,
    tick: u32,
}

impl Fate {
    fn animate(&self, rig: &Rig, tick: u32, pose: &mut Pose) -> Outcome<()> {
        let distance = self.speed * DT * tick as f32;
        model::run(rig, distance, self.speed, pose);
        let feet = Vector3::from(self.start) + Vector3::z() * distance;
        Ok(rig.to_world(&ShapePose::at(feet), pose)?)
    }
}

impl Corpses {
    /// With all three alive.
    pub fn new() -> Outcome<Self> {
        let step = |k: u8| {
            let half_height = 0.5 * TERRACE * (1.0 - 0.25 * f32::from(k));
            Block::new([0.0, half_height, 0.32 * f32::from(k) - 6.0], [3.0, half_height, 6.0])
        };
        let ground = Block::new([0.0, -0.5, 0.0], [60.0, 0.5, 60.0]);
        let scenery = Scenery::new([ground].into_iter().chain((0..4).map(step)))?;
        let rig = Rig::humanoid(model::joints())?;
        let mut runners = Vec::new();
        for fate in FATES {
            let mut pose = Pose::new();
            fate.animate(&rig, 0, &mut pose)?;
            let cape = Cape::new(&rig, &pose)?;
            runners.push(Runner { wound: None, fate, before: pose.clone(), pose, cape });
        }
        let ragdolls = RiggedRagdolls::new(RiggedOptions::default())?;
        Ok(Self { scenery, rig, runners, ragdolls, tick: 0 })
    }

    /// Advances one tick.
    pub fn step(&mut self) -> Outcome<()> {
        self.tick += 1;
        self.ragdolls.step(&self.scenery.world, DT)?;
        for runner in &mut self.runners {
            core::mem::swap(&mut runner.before, &mut runner.pose);
            match &runner.wound {
                None => runner.fate.animate(&self.rig, self.tick, &mut runner.pose)?,
                Some(wound) => {
                    self.ragdolls
                        .get(wound.corpse)
                        .ok_or("a corpse is gone")?
                        .pose(&mut runner.pose);
                    let left = 1.0 - (self.tick - runner.fate.tick) as f32 * DT / DYING;
                    let strength = |joint| {
                        if joint == model::HIPS { 0.0 } else { LAST_STRENGTH * left.max(0.0) }
                    };
                    self.ragdolls.drive(wound.corpse, &wound.last_pose, strength)?;
                }
            }
            runner.cape.step(&self.rig, [&runner.before, &runner.pose], &self.scenery.world)?;
        }
        let due = self.runners.iter().position(|runner| runner.fate.tick == self.tick);
        due.map_or(Ok(()), |target| self.shoot_at(target))
    }

    fn shoot_at(&mut self, target: usize) -> Outcome<()> {
        let mut hitboxes = Vec::new();
        for (entity, runner) in self.runners.iter().enumerate() {
            let bones = self.rig.bones(&runner.pose, &runner.pose)?;
            hitboxes.extend(bones.map(|bone| Hitbox::bone(entity as u64, &bone)));
        }
        let Runner { fate, pose, .. } = &self.runners[target];
        let gun = Vector3::from(fate.gun);
        let aim = pose[model::joint(fate.aim)].position - gun;
        let shot = hitscan(&Cast::ray(gun, gun + aim * 2.0), &self.scenery.world, &hitboxes, None);
        let Some((impact, entity)) = shot.and_then(|it| Some((it, it.entity()?))) else {
            return Ok(());
        };

        let victim = &mut self.runners[entity as usize];
        let corpse = match &victim.wound {
            Some(wound) => wound.corpse,
            None => self.ragdolls.spawn(&self.rig, &victim.before, &victim.pose, DT)?,
        };
        let joint = impact.tag().unwrap_or_default() as usize;
        victim.wound.get_or_insert(Wound { joint, corpse, last_pose: victim.pose.clone() });
        Ok(self.ragdolls.apply_impulse(corpse, impact.point, aim.normalize() * STOPPING_POWER)?)
    }
}

impl Digest for Corpses {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.ragdolls);
        for runner in &self.runners {
            sum.add(&runner.pose).add(&runner.cape.cloth);
        }
    }
}
