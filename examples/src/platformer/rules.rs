//! How the hero moves. Units are pixels and seconds, and +Y is down.

use super::level::{CRATE, ICE};
use super::{DT, Outcome, Platformer};
use springald::physics::world::Tile;
use springald::prelude::*;

pub(super) const UP: [f32; 2] = [0.0, -1.0];
pub(super) const GRAVITY: f32 = 1000.0;
pub(super) const COYOTE_TICKS: u32 = 6;
const RUN: f32 = 130.0;
const JUMP: f32 = 300.0;
const WALL_SLIDE: f32 = 60.0;
const BLASTER_RANGE: f32 = 80.0;

/// What the player does in one tick. A button counts only in the tick that it goes down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Input {
    /// From −1 for left to 1 for right.
    pub run: f32,
    /// Jumps off the ground or a wall.
    pub jump: bool,
    /// Drops through a one-way tile.
    pub down: bool,
    /// Shoots the way that the hero runs, which breaks crates.
    pub fire: bool,
}

impl Platformer {
    pub(super) fn play(&mut self, input: Input) -> Outcome<()> {
        let Self { hero, jump, world, map, .. } = self;
        let grip = match hero.ground() {
            Some(ground) if ground.surface.material == ICE => 150.0,
            Some(_) => 1400.0,
            None => 800.0,
        };
        hero.drive_along([1.0, 0.0], input.run * RUN, grip, DT);

        if let Some(up) = jump.step(hero.ground().map(|_| UP), input.jump) {
            hero.jump_off(up, JUMP);
        } else if let Some(wall) = hero.wall().filter(|_| !hero.is_on_ground()) {
            hero.set_speed_along(UP, hero.speed_along(UP).max(-WALL_SLIDE));
            if input.jump {
                hero.jump_off(wall, RUN);
                hero.set_speed_along(UP, JUMP);
                jump.clear();
            }
        }
        if input.down {
            hero.drop_through();
        }

        let aim = hero.center() + Vector2::x() * BLASTER_RANGE.copysign(input.run);
        if input.fire
            && let Some(hit) = world.raycast(hero.center(), aim)
            && let Some(tiles) = world.tile_map(hit.surface.object)
        {
            let around = tiles.place_of(hit.surface.part).map(|at| at.saturating_sub(1)..at + 2);
            let smash =
                |_, tile: Tile| if tile.material() == Some(CRATE) { Tile::EMPTY } else { tile };
            world.set_tiles(*map, around, smash)?;
        }
        Ok(hero.step(world, DT)?)
    }
}
