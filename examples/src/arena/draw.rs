//! How one moment of a match looks.

use super::fallen::animate;
use super::weapons::{self, HILT, TIP};
use super::{Arena, Vector, Weapon};
use crate::corpses::skin::Skin;
use crate::corpses::{Pose, model};
use crate::level;
use crate::particles::Outcome;
use crate::picture::{Canvas3, Color, Stroke};
use springald::physics::rig::Rig;
use springald::prelude::*;

pub(super) const TEAM_COLORS: [Color; 2] = [Color::hex(0x2b7bff), Color::hex(0xf0332b)];
const STEEL: Color = Color::hex(0xe8eef5);

impl Weapon {
    /// That of its trails.
    pub(super) fn color(self) -> Color {
        [Color::hex(0xffe873), Color::hex(0xd98cff), Color::hex(0xff8a24), STEEL][self as usize]
    }
}

impl Arena {
    /// The machines, the living and the dead, on a canvas that shows their `level`.
    pub(super) fn canvas(&self, level: &Canvas3) -> Outcome<Canvas3> {
        let mut canvas = level.clone();
        let [door, hoist] = [level::door().mesh()?, level::hoist().mesh()?];
        let doors = self.doors.iter().map(|it| (it.id, &door));
        for (id, mesh) in doors.chain(self.map.lifts.iter().map(|it| (it.id, &hoist))) {
            let pose = self.world.pose_of(id).ok_or("a machine is gone")?;
            level::draw_machine(&mut canvas, mesh, &pose);
        }

        let rig = Rig::humanoid(model::joints())?;
        let skin = Skin::new();
        let mut pose = Pose::new();
        for bot in self.bots.iter().filter(|bot| bot.is_alive()) {
            let color = TEAM_COLORS[bot.team()];
            animate(&rig, bot, 0.0, &mut pose)?;
            skin.draw(&mut canvas, &rig, &pose, [color, color.mix(Color::INK, 0.6)]);

            let hand = pose[model::joint("RightHand")].position;
            let along = |y: f32, z: f32| hand + bot.stance().direction_to_world([0.0, y, z]);
            match (bot.weapon(), weapons::slash(bot)) {
                (Weapon::Rifle, _) => {
                    canvas.capsule(along(0.0, -0.2), along(0.1, 0.8), 0.035, Color::INK)
                }
                (Weapon::Grenade, _) => canvas.sphere(along(0.0, 0.08), 0.1, Color::PURPLE),
                (Weapon::Rocket, _) => {
                    canvas.capsule(along(0.1, -0.4), along(0.2, 0.6), 0.08, Color::ORANGE)
                }
                (Weapon::Sword, None) => canvas.capsule(hand, along(0.8, 0.7), 0.025, STEEL),
                (Weapon::Sword, Some(ticks)) => {
                    let arm = |ticks| weapons::sword_arm(&bot.stance(), ticks);
                    let now = arm(ticks + 1);
                    canvas.capsule(now.to_world(HILT), now.to_world(TIP), 0.025, STEEL);
                    let arc = (0..=ticks + 1).map(|ticks| arm(ticks).to_world(TIP));
                    canvas.line(arc, Stroke::new(STEEL, 2.5).fading().glowing());
                }
            }
        }
        if let Some(fallen) = &self.fallen {
            for corpse in &fallen.corpses {
                fallen.ragdolls.get(corpse.id).ok_or("a corpse is gone")?.pose(&mut pose);
                let color = TEAM_COLORS[corpse.team].mix(Color::PAPER, 0.3);
                skin.draw(&mut canvas, &rig, &pose, [color, color.mix(Color::INK, 0.6)]);
            }
        }
        Ok(canvas)
    }
}

/// Sparks that have flown `fraction` of the way to the rim of a blast.
pub(super) fn draw_blast(canvas: &mut Canvas3, center: Vector, fraction: f32) {
    let rng = &mut Rng::new(3);
    for _ in 0..60 {
        let reach = weapons::BLAST_RADIUS * fraction * rng.between(0.3, 0.8);
        let spark = spread_cone(Vector::y() * reach, core::f32::consts::PI, rng);
        let stroke = Stroke::new(Color::ORANGE.mix(Color::YELLOW, rng.unit()).with_alpha(0.7), 1.4);
        canvas.line([center + spark, center + spark * 0.35], stroke.glowing());
    }
}
