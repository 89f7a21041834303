//! Plays a boss fight with bullets that curve, split and graze, and draws it. Its rules are in `src/bullet_hell/mod.rs`.

use clap::Parser;
use springald_examples::bullet_hell::{Fight, picture};
use springald_examples::particles::Outcome;
use std::path::PathBuf;
use std::process::ExitCode;

const TICKS: u32 = 1200;

/// Plays twenty seconds of a boss fight, and draws the last frame.
#[derive(Parser)]
#[command(name = "bullet_hell")]
struct Args {
    /// Where the picture goes.
    #[arg(long, value_name = "DIR", default_value = "target/pictures")]
    out: PathBuf,
}

fn main() -> ExitCode {
    springald_examples::exit_code(run(&Args::parse()))
}

fn run(args: &Args) -> Outcome<()> {
    let mut fight = Fight::new()?;
    (0..TICKS).try_for_each(|_| fight.step())?;
    let path = args.out.join("bullet_hell.png");
    picture(&fight).save(&path)?;
    println!("wrote {}", path.display());
    println!("shells burst: {}, grazes: {}, wounds: {}", fight.bursts, fight.grazes, fight.wounds);
    Ok(())
}
