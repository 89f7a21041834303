//! A native server for the npm package's tests. It plays a match in 2D and one in 3D, and prints as JSON the inputs, each
//! tick's checksum, and a snapshot for a client that joins late. `test/client` is the same game in TypeScript.

mod answers;
mod game;
mod plane;
mod space;

use game::{Arena, Game, PLAYERS};
use serde_json::{Value, json};
use springald::prelude::*;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

const TICKS: u32 = 3600;

/// A heading in the low byte and a button in each bit above. Players hold a heading, and tap the buttons.
fn next_input(held: u32, rng: &mut Rng) -> u32 {
    let heading = if rng.int(0, 40) == 0 { rng.int(0, 255) as u32 } else { held & 255 };
    (8..16).filter(|_| rng.int(0, 70) == 0).fold(heading, |input, bit| input | 1 << bit)
}

fn record<const D: usize, A: Arena<D>>() -> Outcome<Value>
where
    StaticWorld<D>: World<D>,
{
    let (mut game, mut stage) = Game::new::<A>()?;
    let mut rng = Rng::new(D as u64);
    let mut held = [0; PLAYERS];
    let mut inputs = Vec::new();
    let mut checksums = Vec::new();
    let mut snapshot = Value::Null;
    for tick in 0..TICKS {
        if tick == TICKS / 2 {
            snapshot = game.snapshot()?;
        }
        held = held.map(|input| next_input(input, &mut rng));
        game.play(&mut stage, held)?;
        inputs.push(held);
        checksums.push(game.checksum().to_string());
    }
    Ok(json!({ "files": A::FILES, "inputs": inputs, "checksums": checksums, "snapshot": snapshot }))
}

fn main() -> Outcome {
    let plane = record::<2, plane::Plane>()?;
    let space = record::<3, space::Space>()?;
    println!("{}", json!({ "2d": plane, "3d": space }));
    Ok(())
}
