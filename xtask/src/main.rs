//! Project chores: `cargo xtask --help`. Each task is a file, a variant of [`Task`] and an arm in `main`.

mod bevy;
mod cargo;
mod ci;
mod compare;
mod determinism;
mod features;
mod layers;
mod outsider;
mod package;
mod semver;
mod toolchain;
mod web;

use clap::Parser;
use std::process::ExitCode;

/// A failed task has a message for whoever ran it.
type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// Springald's project chores.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Runs every check that a change must pass.
    Ci(ci::Options),
    /// Times Springald beside its peers, in a release build.
    Compare(compare::Options),
    /// Checks that a scene from every crate gives the same bits on x86-64, ARM64 and WebAssembly.
    Determinism(determinism::Options),
    /// Packages every crate, and flies a swarm from outside the checkout: on the archives, and on a git URL.
    Package,
    /// Checks that no public API of the last release has broken. It needs cargo-semver-checks.
    Semver(semver::Options),
    /// Builds, lints and tests the TypeScript twin and the playground.
    Web,
    /// Builds the playground and serves it on loopback.
    Playground,
}

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::Ci(options) => ci::run(&options),
        Task::Compare(options) => compare::run(&options),
        Task::Determinism(options) => determinism::run(&options),
        Task::Package => package::run(),
        Task::Semver(options) => semver::run(&options),
        Task::Web => web::check(),
        Task::Playground => web::serve(),
    };
    outcome
        .inspect_err(|error| eprintln!("error: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
