//! Plays a platform game to its flag, and draws the run. Its rules are in `src/platformer/rules.rs`.

use clap::Parser;
use springald_examples::particles::Outcome;
use springald_examples::platformer::Platformer;
use std::path::PathBuf;
use std::process::ExitCode;

/// Plays a platform game to its flag, and draws the run.
#[derive(Parser)]
#[command(name = "platformer")]
struct Args {
    /// Where the picture goes.
    #[arg(long, value_name = "DIR", default_value = "target/pictures")]
    out: PathBuf,
}

fn main() -> ExitCode {
    springald_examples::exit_code(run(&Args::parse()))
}

fn run(args: &Args) -> Outcome<()> {
    let path = args.out.join("platformer.png");
    let start = Platformer::new()?;
    let run = start.clone().demonstrate()?;
    start.picture(&run).save(&path)?;
    println!("wrote {}", path.display());
    let end = run.last().filter(|end| end.is_won()).ok_or("the hero did not reach the flag")?;
    println!("the hero reached the flag in {:.1} s", end.seconds());
    Ok(())
}
