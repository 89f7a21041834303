//! Sixteen bots fight on two peers that roll back, over a link that delays and drops packets.
//!
//! The game is [`springald_examples::arena`], which knows nothing of the network. `peer.rs` puts it on ggrs.

mod cost;
mod link;
mod online;
mod peer;

use clap::{Parser, value_parser};
use cost::Cost;
use link::Quality;
use springald::math::Digest;
use springald::physics::import;
use springald_examples::arena::{Arena, BOTS, Film, Map, Orders};
use springald_examples::level;
use springald_examples::particles::Outcome;
use springald_examples::picture::Canvas3;
use std::path::PathBuf;
use std::process::ExitCode;

/// The most ticks that a peer plays again in one frame, once it has heard from the other.
const ROLLBACK: usize = 8;

/// Sixteen bots fight on two peers that roll back, over a link that delays and drops packets. A desync is an error.
#[derive(Parser)]
#[command(name = "arena")]
struct Args {
    /// An OBJ, glTF or GLB level, in metres with +Y up. The default is a generated fort, with doors and lifts.
    #[arg(long, value_name = "FILE")]
    level: Option<PathBuf>,
    /// How long the match is, at 60 ticks a second.
    #[arg(long, value_name = "N", default_value_t = 3600, value_parser = value_parser!(u32).range(1..=1_000_000))]
    ticks: u32,
    /// Chooses the fort's cover, and the rifles' spread.
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How late a packet is. Each may be up to two ticks later still.
    #[arg(long, value_name = "TICKS", default_value_t = 7, value_parser = value_parser!(u8).range(..=60))]
    latency: u8,
    /// How many packets are dropped.
    #[arg(long, value_name = "PERCENT", default_value_t = 10, value_parser = value_parser!(u8).range(..=50))]
    loss: u8,
    /// Where the picture goes.
    #[arg(long, value_name = "DIR", default_value = "target/pictures")]
    out: PathBuf,
}

fn main() -> ExitCode {
    springald_examples::exit_code(run(&Args::parse()))
}

fn load(args: &Args) -> Outcome<(Map, Canvas3)> {
    if let Some(path) = &args.level {
        let mesh = import::load_mesh(path)?;
        let map = Map::of_mesh(&mesh).map_err(|error| format!("{}: {error}", path.display()))?;
        return Ok((map, level::mesh_canvas(&mesh)));
    }
    let fort = level::fort(args.seed);
    let mut canvas = Canvas3::new();
    fort.geometry.draw(&mut canvas);
    Ok((Map::of_fort(&fort)?, canvas))
}

fn run(args: &Args) -> Outcome<()> {
    let (map, level) = load(args)?;
    let start = Arena::new(map, args.seed)?;

    // With no network first: both peers must go through just these states.
    let mut arena = start.clone();
    let mut checksums = vec![arena.checksum()];
    let mut film = Film::default();
    for tick in 0..args.ticks {
        arena.step(Orders::scripted(tick))?;
        checksums.push(arena.checksum());
        film.record(&arena);
    }
    println!("{BOTS} bots fought for {} ticks\n{}", args.ticks, arena.score());

    let quality = Quality { latency: args.latency, loss: args.loss };
    let traffic = online::play([start.clone(), start.clone()], &checksums, quality)?;
    println!("{traffic}\nat every tick, both peers had the checksum of the match with no network");

    for (corpses, start) in
        [("corpses aside", start.clone().without_corpses()), ("with corpses", start)]
    {
        if let Some(cost) = Cost::measure(start, args.ticks)? {
            println!("a frame that rolls back {ROLLBACK} ticks, {corpses}: {cost}");
        }
    }

    let path = args.out.join("arena.png");
    film.picture(&arena, &level.with_sun([0.45, 1.0, 0.55]))?.save(&path)?;
    println!("wrote {}", path.display());
    println!("checksum {:016x}", arena.checksum());
    Ok(())
}
