//! A platform game in pixels, with +Y down: tiles, slopes, lifts, wall jumps and coyote time.
//!
//! `rules.rs` is how it plays, and `level.rs` where.

#[cfg(feature = "native")]
mod draw;
mod level;
mod rules;
mod script;
#[cfg(test)]
mod tests;

pub use {rules::Input, script::Script};

use crate::particles::{DT, Outcome};
use level::{DECK, FLAG, LIFTS, START, TILE, lift_poses};
use rules::{COYOTE_TICKS, GRAVITY, UP};
use springald::character::{Character, CharacterOptions, CharacterShape};
use springald::physics::world::{ObjectId, TileMap};
use springald::prelude::*;

/// The whole game. To roll it back, clone it.
#[derive(Clone, Debug)]
pub struct Platformer {
    /// The player's character.
    pub hero: Character<2>,
    jump: JumpTimer<f32>,
    world: StaticWorld<2>,
    map: ObjectId,
    lifts: [ObjectId; 2],
    tick: u32,
}

impl Platformer {
    /// The game as it starts.
    pub fn new() -> Outcome<Self> {
        let mut world = StaticWorld::new();
        let map = world.insert(level::tiles()?)?;
        let deck = Object::new(Shape::cuboid([0.0, DECK[1]], DECK));
        let [ferry, lift] = lift_poses(0.0).map(|pose| world.insert(deck.clone().with_pose(pose)));
        let options = CharacterOptions::default()
            .with_shape(CharacterShape::Box)
            .with_radius(5.0)
            .with_height(20.0)
            .with_step_height(4.0)
            .with_snap_distance(6.0)
            .with_gravity(GRAVITY);
        Ok(Self {
            hero: Character::new(START, options)?.with_up(UP)?,
            jump: JumpTimer::new().with_coyote_ticks(COYOTE_TICKS).with_buffer_ticks(4),
            world,
            map,
            lifts: [ferry?, lift?],
            tick: 0,
        })
    }

    /// Plays one tick.
    pub fn step(&mut self, input: Input) -> Outcome<()> {
        self.tick += 1;
        for (lift, pose) in self.lifts.into_iter().zip(lift_poses(self.seconds())) {
            self.world.move_to(lift, pose, DT)?;
        }
        self.play(input)?;
        self.world.end_tick();
        Ok(())
    }

    /// Plays the [`Script`] until it ends or a minute has passed, and gives the game after each tick.
    pub fn demonstrate(mut self) -> Outcome<Vec<Self>> {
        let mut script = Script::default();
        let mut run = Vec::new();
        while self.seconds() < 60.0
            && let Some(input) = script.input(&self)
        {
            self.step(input)?;
            run.push(self.clone());
        }
        Ok(run)
    }

    /// How long it has run.
    pub fn seconds(&self) -> f32 {
        self.tick as f32 * DT
    }

    /// Whether the hero is at the flag.
    pub fn is_won(&self) -> bool {
        (self.hero.feet() - Vector2::from(FLAG)).norm() < 0.5 * TILE
    }

    /// The tiles as they now are.
    pub fn tiles(&self) -> &TileMap {
        self.world.tile_map(self.map).expect("the map is never removed")
    }

    /// How far a lift is from one end of its run.
    fn lift_distance(&self, lift: usize, end: usize) -> f32 {
        (lift_poses(self.seconds())[lift].position - Vector2::from(LIFTS[lift].0[end]) * TILE)
            .norm()
    }
}

impl Digest for Platformer {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.hero).add(&self.jump).add(&self.world).add(&self.tick);
    }
}
