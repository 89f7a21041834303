//! A crowd walks round a plaza, or through a level of your own, and its run is drawn.

use clap::Parser;
use springald::physics::import;
use springald_examples::level;
use springald_examples::particles::Outcome;
use springald_examples::picture::Canvas3;
use springald_examples::walkers::{Deed, Film, Walkers};
use std::path::PathBuf;
use std::process::ExitCode;

/// A crowd walks round a plaza, or through a level of your own, and its run is drawn.
#[derive(Parser)]
#[command(name = "walkers")]
struct Args {
    /// An OBJ, glTF or GLB level, in metres with +Y up.
    #[arg(long, value_name = "FILE")]
    level: Option<PathBuf>,
    /// How many people walk.
    #[arg(long, value_name = "N", default_value_t = 120)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=10_000))]
    people: u16,
    /// How many steps to take, at 60 a second.
    #[arg(long, value_name = "N", default_value_t = 1200)]
    ticks: u32,
    /// Where the picture goes.
    #[arg(long, value_name = "DIR", default_value = "target/pictures")]
    out: PathBuf,
}

fn main() -> ExitCode {
    springald_examples::exit_code(run(&Args::parse()))
}

fn load(args: &Args) -> Outcome<(Walkers, Canvas3)> {
    Ok(if let Some(path) = &args.level {
        let mesh = import::load_mesh(path)?;
        (Walkers::in_level(&mesh, args.people.into())?, level::mesh_canvas(&mesh))
    } else {
        let plaza = level::plaza();
        let mut canvas = Canvas3::new();
        plaza.geometry.draw(&mut canvas);
        (Walkers::in_plaza(&plaza, args.people.into())?, canvas)
    })
}

fn run(args: &Args) -> Outcome<()> {
    let (mut walkers, level) = load(args)?;
    let level = level.with_sun([0.45, 1.0, 0.35]);
    let mut film = Film::default();
    let mut steps = [0; Deed::ALL.len()];
    for _ in 0..args.ticks {
        walkers.step()?;
        film.record(&walkers);
        for (steps, deed) in steps.iter_mut().zip(Deed::ALL) {
            *steps += walkers.doing(deed).count();
        }
    }
    println!("{} people took {} steps each", args.people, args.ticks);
    for (steps, deed) in steps.into_iter().zip(Deed::ALL) {
        println!("{steps:>9} {}", deed.name());
    }
    let path = args.out.join("walkers.png");
    film.picture(&walkers, &level).save(&path)?;
    println!("wrote {}", path.display());
    Ok(())
}
