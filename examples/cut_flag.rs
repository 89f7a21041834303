//! Flies a flag, blows a hole in it, and then slashes it in two.

use clap::Parser;
use springald_examples::particles::{DT, Flag, Outcome};
use springald_examples::picture::{Camera, Image};
use std::path::PathBuf;

#[derive(Parser)]
struct Args {
    /// Where the picture goes.
    #[arg(long, default_value = "target/pictures")]
    out: PathBuf,
}

fn main() -> Outcome<()> {
    let path = Args::parse().out.join("cut_flag.png");
    let mut flag = Flag::new()?;
    let camera = Camera::new([0.4, 2.9, 4.6], [1.6, 2.5, 0.0]);
    let mut frames = Vec::new();
    for tick in 1..=330 {
        flag.step()?;
        match tick {
            180 => println!("the shot: {:?}", flag.shoot(14, 12)?),
            240 => println!("the slash: {:?}", flag.slash([1.9, 4.5], [1.0, 1.0])?),
            _ => {}
        }
        if [120, 160, 210, 246, 262, 330].contains(&tick) {
            let mut frame = flag.canvas().render(&camera, 560, 420);
            frame.caption(&format!("{:.1} s", tick as f32 * DT));
            frames.push(frame);
        }
    }
    Image::sheet(&frames, 3).save(&path)?;
    println!("wrote {}", path.display());
    Ok(())
}
