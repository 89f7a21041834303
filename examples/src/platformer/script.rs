//! A player who finishes the level.

use super::level::TILE;
use super::{Input, Platformer};

const WAIT: Input = Input { run: 0.0, jump: false, down: false, fire: false };
const LEFT: Input = Input { run: -1.0, ..WAIT };
const RIGHT: Input = Input { run: 1.0, ..WAIT };

const fn jump(input: Input) -> Input {
    Input { jump: true, ..input }
}

/// What the player waits for. Places are in tiles.
#[derive(Clone, Copy)]
enum Until {
    /// The hero has run past this column.
    Column(f32),
    /// So many ticks have gone by.
    Ticks(u32),
    Air,
    Ground,
    Wall,
    /// This lift is within a quarter of a tile of this end of its run.
    Lift(usize, usize),
}
use Until::{Air, Column, Ground, Lift, Ticks, Wall};

/// Buttons are pressed as a cue begins, and the stick is held until it ends.
const CUES: &[(Input, Until)] = &[
    (RIGHT, Column(17.0)),
    (RIGHT, Air),
    (RIGHT, Ticks(4)),
    (jump(RIGHT), Ground),
    (RIGHT, Column(28.0)),
    (Input { fire: true, ..RIGHT }, Column(44.3)),
    (jump(RIGHT), Wall),
    (jump(LEFT), Wall),
    (jump(RIGHT), Wall),
    (jump(LEFT), Wall),
    (jump(RIGHT), Wall),
    (jump(LEFT), Ground),
    (LEFT, Column(36.0)),
    (WAIT, Lift(0, 0)),
    (LEFT, Column(33.8)),
    (WAIT, Lift(0, 1)),
    (jump(LEFT), Ground),
    (WAIT, Ticks(10)),
    (Input { down: true, ..WAIT }, Ground),
    (LEFT, Column(7.0)),
    (WAIT, Lift(1, 0)),
    (LEFT, Column(5.2)),
    (WAIT, Lift(1, 1)),
    (jump(RIGHT), Ground),
    (jump(RIGHT), Ground),
    (RIGHT, Column(15.0)),
];

/// Gives each tick's input, from what a player would see.
#[derive(Clone, Copy, Debug, Default)]
pub struct Script {
    cue: usize,
    /// Since it began.
    ticks: u32,
}

impl Script {
    /// The input for the next tick of `game`; `None` once it has played every cue.
    pub fn input(&mut self, game: &Platformer) -> Option<Input> {
        let &(input, until) = CUES.get(self.cue)?;
        let hero = &game.hero;
        let is_over = match until {
            Column(column) => (hero.feet().x - column * TILE) * input.run >= 0.0,
            Ticks(ticks) => self.ticks >= ticks,
            Air => !hero.is_on_ground(),
            Ground => hero.is_on_ground(),
            Wall => hero.wall().is_some(),
            Lift(lift, end) => game.lift_distance(lift, end) < 0.25 * TILE,
        };
        if is_over && self.ticks > 0 {
            *self = Self { cue: self.cue + 1, ticks: 0 };
            return self.input(game);
        }
        self.ticks += 1;
        Some(if self.ticks == 1 { input } else { Input { run: input.run, ..WAIT } })
    }
}
