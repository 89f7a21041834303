//! Animates rigged figures, shoots them, and skins a mesh by their ragdolls.

use clap::Parser;
use springald_examples::corpses::Corpses;
use springald_examples::particles::{DT, Outcome};
use springald_examples::picture::{Camera, Image};
use std::path::PathBuf;
use std::process::ExitCode;

/// The ticks that are drawn.
const FRAMES: [u32; 9] = [40, 52, 60, 68, 76, 84, 94, 110, 420];

#[derive(Parser)]
struct Args {
    /// Where the picture goes.
    #[arg(long, default_value = "target/pictures")]
    out: PathBuf,
}

fn run(args: &Args) -> Outcome<()> {
    let mut scene = Corpses::new()?;
    let camera = Camera::new([7.0, 3.4, 5.2], [0.0, 0.8, 0.7]);
    let mut frames = Vec::new();
    for tick in 1..=FRAMES[FRAMES.len() - 1] {
        scene.step()?;
        if FRAMES.contains(&tick) {
            let mut frame = scene.canvas().render(&camera, 520, 390);
            let asleep = scene.ragdolls.iter().filter(|corpse| corpse.is_asleep()).count();
            frame.caption(&format!("{:.2} s: {asleep} asleep", tick as f32 * DT));
            frames.push(frame);
        }
    }
    for runner in &scene.runners {
        let wound = runner.wound.as_ref().ok_or("a shot missed")?;
        println!("shot in {}", scene.rig.joints()[wound.joint].name);
    }
    let path = args.out.join("corpses.png");
    Image::sheet(&frames, 3).save(&path)?;
    println!("wrote {}", path.display());
    Ok(())
}

fn main() -> ExitCode {
    springald_examples::exit_code(run(&Args::parse()))
}
