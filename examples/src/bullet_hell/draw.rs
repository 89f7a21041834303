//! The screen, halfway between two ticks.

use super::{BOSS, CORE_RADIUS, Fight, GRAZE_RADIUS, PILLAR_RADIUS, PILLARS, Script, screen};
use crate::picture::{Canvas2, Color, Image, Stroke};
use springald::math::Vector2;

const NIGHT: Color = Color::hex(0x14162b);
const WHITE: Color = Color::hex(0xf4f4ff);
const ROSE: Color = Color::hex(0xff6fa5);
const SKY: Color = Color::hex(0x5fc8ff);
const GOLD: Color = Color::hex(0xffd166);
const MINT: Color = Color::hex(0x5ff0b0);
const SLATE: Color = Color::hex(0x4a4f78);

/// The fight as it stands.
pub fn picture(fight: &Fight) -> Image {
    let mut canvas = Canvas2::new(screen(), 800, 900);
    canvas.clear(NIGHT);
    PILLARS.into_iter().for_each(|pillar| canvas.disc(pillar, PILLAR_RADIUS, SLATE));

    // A renderer would send these to the GPU as they are.
    let mut positions = Vec::new();
    fight.bullets.blend_positions(0.5, &mut positions);
    for (position, bullet) in positions.into_iter().zip(fight.bullets.iter()) {
        let color = match bullet.data {
            Script::Petal { curl } if *curl > 0.0 => ROSE,
            Script::Petal { .. } => SKY,
            Script::Shell | Script::Shard => GOLD,
        };
        canvas.disc(position, bullet.radius, color);
    }

    canvas.disc(BOSS, 1.0, WHITE);
    let hull = [[0.0, 0.6], [-0.45, -0.4], [0.0, -0.2], [0.45, -0.4]];
    canvas.polygon(hull.map(|corner| fight.ship + Vector2::from(corner)), MINT);
    canvas.disc(fight.ship, CORE_RADIUS, NIGHT);
    canvas.circle(fight.ship, GRAZE_RADIUS, Stroke::new(MINT, 1.0));
    canvas.rectangle(springald::math::Aabb::new([-16.0, -18.0], [16.0, -16.6]), SLATE);
    let score =
        format!("bullets {}   grazes {}   wounds {}", fight.bullets(), fight.grazes, fight.wounds);
    canvas.text([0.0, -17.3], &score, 14.0, WHITE);
    canvas.into_image()
}
