//! Pushes figures down a flight of stairs, and watches until they sleep.

use clap::Parser;
use springald_examples::particles::{DT, Outcome, Stairs};
use springald_examples::picture::{Camera, Image};
use std::path::PathBuf;

#[derive(Parser)]
struct Args {
    /// Where the picture goes.
    #[arg(long, default_value = "target/pictures")]
    out: PathBuf,
}

fn main() -> Outcome<()> {
    let path = Args::parse().out.join("ragdoll_stairs.png");
    let mut stairs = Stairs::new(4, 3)?;
    let camera = Camera::new([7.0, 5.2, 9.5], [0.0, 1.9, 2.2]);
    let mut frames = Vec::new();
    for tick in 1..=420 {
        let stats = stairs.step()?;
        if [1, 20, 40, 60, 100, 420].contains(&tick) {
            let mut frame = stairs.canvas().render(&camera, 640, 480);
            frame.caption(&format!("{:.1} s: {} asleep", tick as f32 * DT, stats.asleep));
            frames.push(frame);
        }
    }
    Image::sheet(&frames, 3).save(&path)?;
    println!("wrote {}", path.display());
    Ok(())
}
