//! `cargo xtask web` and `cargo xtask playground`.

use crate::toolchain::{Toolchain, WASM};
use crate::{Outcome, cargo};
use std::process::Command;

const TWIN: &str = "crates/wasm/npm";
/// It depends on the twin's build.
const PLAYGROUND: &str = "examples/playground";

/// Builds, lints and tests both packages.
pub(crate) fn check() -> Outcome {
    let rust = Toolchain::with_targets(&[WASM])?;
    npm(&rust, TWIN, &["build", "lint", "typecheck", "test", "test:pack"])?;
    npm(&rust, PLAYGROUND, &["build", "lint", "typecheck", "test"])
}

/// Builds the playground, and serves it until interrupted.
pub(crate) fn serve() -> Outcome {
    let rust = Toolchain::with_targets(&[WASM])?;
    npm(&rust, TWIN, &["build"])?;
    npm(&rust, PLAYGROUND, &["build", "serve"])
}

/// Installs the package in `folder` from its lock file, and runs its `scripts`.
fn npm(rust: &Toolchain, folder: &str, scripts: &[&str]) -> Outcome {
    eprintln!("-- {folder}");
    let run = |arguments: &[&str]| {
        let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
        rust.lend_to(npm.current_dir(cargo::root().join(folder)).args(arguments))?;
        cargo::run(&mut npm)
    };
    run(&["ci", "--no-audit", "--no-fund"])?;
    scripts.iter().try_for_each(|script| run(&["run", script]))
}
