//! A car drives up a curved wall, jumps, aims in the air and shoots, first at an open goal and then at a
//! keeper bot. The game's rules are in `src/car_ball/rules.rs`.
//!
//! `cargo run --release --features rapier --example car_ball`

use clap::Parser;
use springald_examples::car_ball::{DT, draw, play};
use springald_examples::picture::Image;
use std::{error::Error, path::PathBuf};

#[derive(Parser)]
struct Options {
    /// The folder for the picture.
    #[arg(long, default_value = "target/pictures")]
    out: PathBuf,
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = Options::parse().out.join("car_ball.png");
    let mut pictures = Vec::new();
    for (title, keeper_plays) in [("The keeper stays parked", false), ("The keeper plays", true)] {
        let replay = play(360, keeper_plays)?;
        println!("{title}");
        for (tick, event) in &replay.events {
            println!("{:6.2} s  {event:?}", *tick as f32 * DT);
        }
        pictures.push(draw(&replay, title));
    }
    Image::sheet(&pictures, 1).save(&path)?;
    println!("Wrote {}", path.display());
    Ok(())
}
