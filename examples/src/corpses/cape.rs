//! A cape that hangs from the shoulders of a rig.

use super::model;
use crate::particles::{DT, Outcome};
use springald::physics::rig::Rig;
use springald::physics::world::{RigidMotion, ShapePose};
use springald::prelude::*;

const COLUMNS: usize = 7;
const ROWS: usize = 11;
const SPACING: f32 = 0.06;

/// How much further from where it would hang each row may stray than the one above.
const SLACK: f32 = 0.07;

#[derive(Clone, Debug)]
pub(super) struct Cape {
    pub cloth: Cloth,
    /// Where each particle would hang, in the frame of the chest.
    skin: Vec<Vector3<f32>>,
    pushers: Vec<Pusher>,
}

impl Cape {
    pub(super) fn new(rig: &Rig, pose: &[ShapePose<3>]) -> Outcome<Self> {
        let chest = model::joint("Spine2");
        let sheet = Sheet::new([-0.18, 1.48, -0.15], [1.0, 0.0, 0.0], [0.0, -1.0, -0.05]);
        let sheet = sheet.with_size(COLUMNS, ROWS).with_spacing(SPACING);
        let mut cloth = Cloth::sheet(sheet, ClothOptions::default().with_density(0.5))?;
        let bind = &rig.bind_pose()[chest];
        let skin = cloth.positions().iter().map(|at| bind.to_local(at)).collect();
        cloth.teleport_by(&RigidMotion::between(bind, &pose[chest]))?;
        Ok(Self { cloth, skin, pushers: Vec::new() })
    }

    /// Follows its wearer from one pose to the next.
    pub(super) fn step(
        &mut self,
        rig: &Rig,
        [from, to]: [&[ShapePose<3>]; 2],
        world: &impl World<3>,
    ) -> Outcome<()> {
        let chest = to[model::joint("Spine2")];
        for (particle, skin) in self.skin.iter().enumerate() {
            match particle / COLUMNS {
                0 => self.cloth.pin(particle, chest.to_world(skin))?,
                row => self.cloth.leash(particle, chest.to_world(skin), SLACK * row as f32)?,
            }
        }
        self.pushers.clear();
        self.pushers.extend(rig.bones(from, to)?.map(|bone| Pusher::bone(&bone)));
        self.cloth.step_with(world, &self.pushers, DT)?;
        Ok(())
    }
}
