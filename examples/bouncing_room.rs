//! Pours spheres into a room while a big ball bounces through them, until they all sleep.

use clap::Parser;
use springald_examples::particles::{DT, Outcome, Room};
use springald_examples::picture::{Camera, Color, Image, Stroke};
use std::path::PathBuf;

#[derive(Parser)]
struct Args {
    /// Where the picture goes.
    #[arg(long, default_value = "target/pictures")]
    out: PathBuf,
}

fn main() -> Outcome<()> {
    let path = Args::parse().out.join("bouncing_room.png");
    let mut room = Room::new(240, 1)?;
    let camera = Camera::new([7.5, 6.0, 9.0], [0.0, 1.6, 0.0]);
    let mut frames = Vec::new();
    let mut trail = Vec::new();
    for tick in 1..=1200 {
        let stats = room.step()?;
        trail.push(room.ball.position());
        if [1, 40, 90, 180, 420, 1200].contains(&tick) {
            let mut canvas = room.canvas();
            canvas.line(trail.drain(..), Stroke::new(Color::RED, 1.5));
            let mut frame = canvas.render(&camera, 560, 420);
            frame.caption(&format!(
                "{:.1} s: {} awake, {} asleep",
                tick as f32 * DT,
                stats.awake,
                stats.asleep
            ));
            frames.push(frame);
        }
    }
    Image::sheet(&frames, 3).save(&path)?;
    println!("wrote {}", path.display());
    Ok(())
}
