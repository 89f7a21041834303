//! Plays a short scene from every crate, and prints each scene's name and then its checksum at every tick.
//!
//! `cargo xtask determinism` builds this for each target and compares the lines. With the `parallel`
//! feature it uses as many threads as `RAYON_NUM_THREADS` says.

mod aiming;
mod diggings;
mod flights;
mod formulas;
mod host;
mod moving;
mod queries;
mod rounds;
mod shared;
mod tackle;
mod threads;
mod verbs;

use springald::math::{Checksum, Digest};
use std::fmt::Write;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;
type Scene = fn(&mut Log) -> Outcome;

const DT: f32 = 1.0 / 60.0;

const SCENES: [(&str, Scene); 34] = [
    ("math-f32", formulas::functions::<f32>),
    ("math-f64", formulas::functions::<f64>),
    ("pipeline-f32", flights::pipelines::<f32>),
    ("pipeline-f64", flights::pipelines::<f64>),
    ("terrain", flights::terrain),
    ("world-2d", queries::plane),
    ("world-3d", queries::space),
    ("aim-f32", aiming::shots::<f32>),
    ("aim-f64", aiming::shots::<f64>),
    ("swarm-2d", rounds::plane),
    ("swarm-3d", rounds::space),
    ("grenades", rounds::grenades),
    ("bullet-hell", shared::bullet_hell),
    ("history", rounds::history),
    ("splash", rounds::splash),
    ("siege", shared::siege),
    ("moving-2d", moving::shaken_room::<2>),
    ("moving-3d", moving::shaken_room::<3>),
    ("clockwork", shared::clockwork),
    ("walkers", shared::walkers),
    ("arena", shared::arena),
    ("diggings", diggings::craters_and_tiles),
    ("platformer", shared::platformer),
    ("verbs-f32", verbs::duel::<f32>),
    ("verbs-f64", verbs::duel::<f64>),
    ("verbs-3d-f32", verbs::chase::<f32>),
    ("verbs-3d-f64", verbs::chase::<f64>),
    ("spheres", shared::spheres),
    ("ragdolls", shared::ragdolls),
    ("cloth", shared::cloth),
    ("corpses", shared::corpses),
    ("tackle", tackle::winch_flag_and_ball),
    ("orbits", shared::orbits),
    ("threads", threads::shared_out),
];

/// One scene's line. Each checksum covers the ticks before it too, so the last stands for the scene.
#[derive(Default)]
struct Log {
    sum: Checksum,
    line: String,
}

impl Log {
    fn add(&mut self, value: &(impl Digest + ?Sized)) -> &mut Self {
        self.sum.add(value);
        self
    }

    fn end_tick(&mut self) {
        write!(self.line, " {:016x}", self.sum.finish()).expect("a string takes any text");
    }
}

/// A scene that stopped doing what it is there for would agree everywhere and prove nothing.
fn require(happened: bool, what: &str) -> Outcome {
    if happened { Ok(()) } else { Err(format!("it no longer has {what}").into()) }
}

fn main() {
    for (name, scene) in SCENES {
        let mut log = Log::default();
        match scene(&mut log) {
            Ok(()) => host::print(&format!("{name}{}\n", log.line)),
            Err(error) => host::fail(&format!("error: scene {name}: {error}\n")),
        }
    }
}
