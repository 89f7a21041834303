//! Batteries bombard a castle, or a level of your own, and a picture is taken of it.

use clap::Parser;
use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use springald::math::Digest;
use springald::physics::import::{self, HeightmapOptions};
use springald_examples::level;
use springald_examples::siege::{Backdrop, Battlefield, Outcome, Siege};
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

/// Batteries bombard a castle, or a level of your own, and a picture is taken of it.
#[derive(Parser)]
#[command(name = "siege", allow_negative_numbers = true)]
struct Args {
    /// An OBJ, glTF or GLB level, in metres with +Y up.
    #[arg(long, value_name = "FILE", conflicts_with_all = ["heightmap", "cell"])]
    level: Option<PathBuf>,
    /// A grey PNG whose values are heights in metres.
    #[arg(long, value_name = "FILE")]
    heightmap: Option<PathBuf>,
    /// The metres between the heightmap's pixels, across and down [default: 1,1].
    #[arg(long, value_name = "X,Z", requires = "heightmap", value_parser = cell)]
    cell: Option<[f32; 2]>,
    /// How many rounds to keep in the air.
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    #[arg(value_parser = clap::value_parser!(u32).range(0..=Siege::MAX_ROUNDS as i64))]
    rounds: u32,
    /// How many steps to take. A flight lasts about 350.
    #[arg(long, value_name = "N", default_value_t = 600)]
    ticks: u32,
    /// How many threads step the rounds [default: one for each core].
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Where the picture goes.
    #[arg(long, value_name = "DIR", default_value = "target/pictures")]
    out: PathBuf,
}

fn cell(text: &str) -> Result<[f32; 2], &'static str> {
    let side =
        |text: &str| text.trim().parse().ok().filter(|&side: &f32| side > 0.0 && side.is_finite());
    let sides = text.split_once(',').and_then(|(x, z)| Some([side(x)?, side(z)?]));
    sides.ok_or("expected two numbers above zero, such as 75,93")
}

fn main() -> ExitCode {
    springald_examples::exit_code(run(&Args::parse()))
}

fn load(args: &Args) -> Outcome<(Battlefield, Backdrop)> {
    Ok(if let Some(path) = &args.level {
        let mesh = import::load_mesh(path)?;
        (Battlefield::survey(mesh.clone())?, Backdrop::mesh(&mesh))
    } else if let Some(path) = &args.heightmap {
        let options = HeightmapOptions::default().with_cell(args.cell.unwrap_or([1.0; 2]));
        let ground = import::load_heightmap(path, options)?;
        (Battlefield::survey(ground.clone())?, Backdrop::heightfield(&ground))
    } else {
        let castle = level::castle();
        (Battlefield::castle(&castle)?, Backdrop::castle(&castle))
    })
}

fn run(args: &Args) -> Outcome<()> {
    let (field, backdrop) = load(args)?;
    std::fs::create_dir_all(&args.out)
        .map_err(|error| format!("cannot make the folder {}: {error}", args.out.display()))?;
    let pool =
        rayon::ThreadPoolBuilder::new().num_threads(args.threads.unwrap_or(0).into()).build()?;
    let mut out = io::stdout();
    writeln!(
        out,
        "{} batteries with {} solved shots, {} defenders, {} crates; a tick is {:.1} ms",
        field.batteries.len(),
        field.shots().count(),
        field.defenders.len(),
        field.crates.len(),
        field.dt * 1e3,
    )?;

    let mut siege = Siege::new(field).with_build_up(args.ticks / 2);
    siege.keep_in_air(args.rounds as usize);
    let style = ProgressStyle::with_template("{bar:32} tick {pos}/{len}, {msg}")?;
    let progress = ProgressBar::new(args.ticks.into()).with_style(style);
    let start = Instant::now();
    for tick in 1..=args.ticks {
        pool.install(|| siege.par_step())?;
        let flying = siege.rounds().len() as u64;
        let hits = siege.tally().hits();
        let status = format!("{} rounds in the air, {} hits", HumanCount(flying), HumanCount(hits));
        if progress.is_hidden() && tick.is_multiple_of(args.ticks.div_ceil(4)) {
            eprintln!("tick {tick}/{}, {status}", args.ticks);
        }
        progress.set_message(status);
        progress.inc(1);
    }
    let seconds = start.elapsed().as_secs_f64();
    let tally = siege.tally();
    progress.finish_and_clear();

    let [fired, hits, level, defenders, crates] =
        [tally.fired, tally.hits(), tally.level_hits, tally.defender_hits, tally.crate_hits]
            .map(HumanCount);
    writeln!(out, "{fired} rounds fired in {} ticks", tally.ticks)?;
    writeln!(
        out,
        "{hits} hits: {level} on the level, {defenders} on defenders, {crates} on crates"
    )?;
    writeln!(out, "{} crates smashed", tally.crates_smashed)?;
    writeln!(
        out,
        "{:.1} million round-steps a second ({} in {seconds:.2} s, threads: {})",
        tally.round_steps as f64 / seconds.max(1e-9) / 1e6,
        HumanCount(tally.round_steps),
        pool.current_num_threads(),
    )?;

    let path = args.out.join("siege.png");
    siege.picture(backdrop, 1200, 600)?.save(&path)?;
    writeln!(out, "wrote {}", path.display())?;
    Ok(writeln!(out, "checksum {:016x}", siege.checksum())?)
}
