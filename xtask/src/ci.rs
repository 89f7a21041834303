//! `cargo xtask ci`.

use crate::toolchain::{ARM, Toolchain, WASM};
use crate::{Outcome, bevy, cargo, determinism, features, layers, package, web};
use clap::ValueEnum;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::Command;
use std::sync::{Mutex, OnceLock};
use std::{env, iter, thread, time::Instant};

/// The folders that hold the reference cases and the meshes that they use.
const REFERENCE_FOLDERS: [&str; 2] = ["SPRINGALD_REFERENCE", "SPRINGALD_DATA"];

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The steps to run; all of them by default.
    #[arg(value_name = "STEP")]
    steps: Vec<Step>,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Step {
    /// Formatting.
    Format,
    /// Dependencies point downward, and the light crates stay light.
    Layers,
    /// Clippy on every target, with warnings denied.
    Clippy,
    /// Each crate with no features, each alone and all, on the oldest Rust; and the maths without `std`.
    Features,
    /// The packaged crates and a git URL, used from outside.
    Package,
    /// The documentation, with warnings denied.
    Docs,
    /// The tests, as a fresh clone runs them.
    Test,
    /// The reference cases on meshes, if SPRINGALD_REFERENCE and SPRINGALD_DATA are set.
    Reference,
    /// The other tests that are ignored for being long.
    Long,
    /// The TypeScript twin and the playground.
    Web,
    /// The Bevy crate, which is a workspace of its own: its format, lints, features, docs and tests.
    Bevy,
    /// The same bits on every target.
    Determinism,
}

/// The steps of one lane take turns, and no two lanes share a build folder. The longest lanes come first.
const LANES: [&[Step]; 5] = [
    &[
        Step::Format,
        Step::Layers,
        Step::Clippy,
        Step::Docs,
        Step::Test,
        Step::Reference,
        Step::Long,
    ],
    &[Step::Web],
    &[Step::Features, Step::Determinism],
    &[Step::Bevy],
    &[Step::Package],
];

pub(crate) fn run(options: &Options) -> Outcome {
    if options.steps.is_empty() {
        return run_lanes();
    }
    options.steps.iter().try_for_each(|step| {
        let started = Instant::now();
        eprintln!("== {step:?}");
        step.run()?;
        eprintln!("== {step:?} took {:.0?}", started.elapsed());
        Ok(())
    })
}

/// Runs every step, two lanes at a time: a build is mostly a chain of crates, which leaves a core idle.
fn run_lanes() -> Outcome {
    // Two lanes must not install a toolchain at once.
    Toolchain::oldest().and_then(|_| Toolchain::with_targets(&[ARM, WASM]))?;
    let xtask = env::current_exe()?;
    let lanes = Mutex::new(LANES.into_iter());
    let failure = OnceLock::new();
    let work = || {
        let steps = iter::from_fn(|| lanes.lock().ok()?.next()).flatten();
        for step in steps.take_while(|_| failure.get().is_none()) {
            if let Err(error) = step.run_apart(&xtask) {
                failure.get_or_init(|| error.to_string());
            }
        }
    };
    thread::scope(|scope| {
        scope.spawn(work);
        work();
    });
    failure.into_inner().map_or(Ok(()), |message| Err(message.into()))
}

impl Step {
    /// Runs in a process of its own, and prints its output in one piece.
    fn run_apart(self, xtask: &Path) -> Outcome {
        eprintln!("-- {self:?} has started");
        let (mut reader, writer) = io::pipe()?;
        let mut child = Command::new(xtask)
            .args(["ci", &format!("{self:?}").to_lowercase()])
            .stdout(writer.try_clone()?)
            .stderr(writer)
            .spawn()?;
        let mut output = Vec::new();
        reader.read_to_end(&mut output)?;
        io::stderr().write_all(&output)?;
        child.wait()?.success().then_some(()).ok_or(format!("the {self:?} step failed").into())
    }

    /// `springald-tests` switches on every integration, so `--workspace` covers them.
    fn run(self) -> Outcome {
        let run = |arguments: &str| cargo::run(&mut cargo::command(arguments));
        match self {
            Self::Format => run("fmt --all --check"),
            Self::Layers => layers::check(),
            Self::Clippy => run("clippy --workspace --all-targets -- -D warnings"),
            Self::Features => features::check(),
            Self::Package => package::run(),
            Self::Docs => {
                let mut docs = cargo::command("doc --workspace --no-deps");
                cargo::run(docs.env("RUSTDOCFLAGS", "-D warnings"))
            }
            Self::Test => run("test --workspace"),
            Self::Reference if REFERENCE_FOLDERS.iter().all(|name| env::var_os(name).is_some()) => {
                run("test --workspace --test reference -- --include-ignored")
            }
            Self::Reference => {
                eprintln!("skipped: it needs {}", REFERENCE_FOLDERS.join(" and "));
                Ok(())
            }
            Self::Long => {
                let not_reference = "--exact --skip ray --skip sphere_sweep --skip capsule_sweep";
                // The quick tests of that package are cheaper unoptimised, but its soaks are not.
                let optimised = "--config profile.dev.package.springald-tests.opt-level=2";
                run(&format!("test --workspace --tests {optimised} -- --ignored {not_reference}"))
            }
            Self::Web => web::check(),
            Self::Bevy => bevy::check(),
            Self::Determinism => determinism::run(&determinism::Options::default()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_step_is_in_one_lane() {
        for step in Step::value_variants() {
            assert_eq!(
                LANES.concat().iter().filter(|listed| *listed == step).count(),
                1,
                "{step:?}"
            );
        }
    }
}
