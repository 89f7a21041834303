//! `cargo xtask ci`.

use crate::{Outcome, cargo, determinism, layers, web};
use clap::ValueEnum;
use std::{env, time::Instant};

/// The folders that hold the reference cases and the meshes that they use.
const REFERENCE_FOLDERS: [&str; 2] = ["SPRINGALD_REFERENCE", "SPRINGALD_DATA"];

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The steps to run; all of them by default.
    #[arg(value_name = "STEP")]
    steps: Vec<Step>,
}

/// The quickest come first.
#[derive(Clone, Copy, Debug, ValueEnum)]
enum Step {
    /// Formatting.
    Format,
    /// Dependencies point downward, and the light crates stay light.
    Layers,
    /// Clippy on every target, with warnings denied.
    Clippy,
    /// The lean builds, without warnings.
    Features,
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
    /// The same bits on every target.
    Determinism,
}

pub(crate) fn run(options: &Options) -> Outcome {
    let steps = if options.steps.is_empty() { Step::value_variants() } else { &options.steps };
    for step in steps {
        let started = Instant::now();
        eprintln!("== {step:?}");
        step.run()?;
        eprintln!("== {step:?} took {:.0?}", started.elapsed());
    }
    Ok(())
}

impl Step {
    /// The benchmarks switch on every integration, so `--workspace` covers them.
    fn run(self) -> Outcome {
        let run = |arguments: &str| cargo::run(&mut cargo::command(arguments));
        match self {
            Self::Format => run("fmt --all --check"),
            Self::Layers => layers::check(),
            Self::Clippy => run("clippy --workspace --all-targets -- -D warnings"),
            Self::Features => FEATURE_SETS.iter().try_for_each(|selection| {
                run(&format!("clippy --no-default-features --package {selection} -- -D warnings"))
            }),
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
                run(&format!("test --workspace --tests -- --ignored {not_reference}"))
            }
            Self::Web => web::check(),
            Self::Determinism => determinism::run(),
        }
    }
}

/// The builds that leave things out, which `--workspace` does not cover. Each compiles its own dependencies.
const FEATURE_SETS: [&str; 6] = [
    "springald-math",
    "springald",
    "springald --features world-2d",
    "springald --features world-3d",
    "springald --features serde",
    "springald-examples",
];
