//! Puts a swinging door, a lift, a turntable and a conveyor under fire.

use clap::Parser;
use springald_examples::clockwork::{Clockwork, ClockworkEvents};
use springald_examples::particles::Outcome;
use springald_examples::picture::{Camera, Image};
use std::path::PathBuf;

#[derive(Parser)]
struct Args {
    /// Where the picture goes.
    #[arg(long, default_value = "target/pictures")]
    out: PathBuf,
}

fn main() -> Outcome<()> {
    let path = Args::parse().out.join("clockwork.png");
    let mut yard = Clockwork::new()?;
    let mut events = ClockworkEvents::default();
    let camera = Camera::new([4.0, 8.0, 13.5], [0.3, 0.5, 1.0]);
    let mut frames = Vec::new();
    for tick in 1..=600 {
        yard.step(&mut events)?;
        if [20, 70, 200, 290, 420, 600].contains(&tick) {
            let mut frame = yard.canvas().render(&camera, 800, 520);
            let [arrows, grenades] = [yard.arrows_in_door(), yard.grenades_carried()];
            frame.caption(&format!(
                "{:.1} s: {arrows} arrows in the door, {grenades} grenades carried",
                yard.seconds()
            ));
            frames.push(frame);
        }
    }
    Image::sheet(&frames, 2).save(&path)?;
    println!("wrote {}", path.display());
    Ok(())
}
