//! The checks of `crates/bevy`. Bevy takes minutes to compile, so they all share one build of it.

use crate::{Outcome, cargo};
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::Command;

const FEATURES: [&str; 4] = ["bevy-019", "avian2d-07", "avian3d-07", "gizmos"];

pub(crate) fn check() -> Outcome {
    cargo::run(&mut command(
        "fmt --package springald-bevy --package springald-bevy-example --check",
    ))?;

    // The example loses its renderer with its default features.
    let everything = format!("--workspace --no-default-features --features {}", FEATURES.join(","));
    let build = format!("test {everything} --no-run --message-format json-render-diagnostics");
    let artifacts = cargo::capture(&mut command(&build))?;
    cargo::run(&mut command(&format!("test {everything}")))?;
    document(&artifacts)?;

    // `--tests` selects none here. It brings in the dev-dependencies, which keep Bevy's features as they were.
    for features in [""].into_iter().chain(FEATURES) {
        cargo::run(&mut command(&format!("build --lib --tests --features={features}")))?;
    }
    Ok(())
}

pub(crate) fn folder() -> PathBuf {
    cargo::root().join("crates/bevy")
}

fn target_folder() -> PathBuf {
    cargo::target_folder().join("bevy")
}

/// `cargo clippy` would check Bevy afresh, so clippy stands in for the compiler on this workspace's own code.
fn command(arguments: &str) -> Command {
    let mut command = cargo::command(arguments);
    command.current_dir(folder()).env("CARGO_TARGET_DIR", target_folder());
    command.env("RUSTC_WORKSPACE_WRAPPER", "clippy-driver").env("CLIPPY_ARGS", "-Dwarnings");
    command
}

/// So would `cargo doc`, so rustdoc is given the libraries among `artifacts`, cargo's account of the build.
fn document(artifacts: &str) -> Outcome {
    let mut rustdoc = Command::new("rustdoc");
    rustdoc.current_dir(folder()).env("CARGO_MANIFEST_DIR", folder());
    rustdoc.args("src/lib.rs --crate-name springald_bevy --edition 2024 -Dwarnings".split(' '));
    rustdoc.arg("--out-dir").arg(target_folder().join("doc"));
    rustdoc.args(FEATURES.map(|feature| format!("--cfg=feature=\"{feature}\"")));
    for name in ["avian2d", "avian3d", "bevy", "springald", "thiserror"] {
        let library = library(artifacts, name).ok_or(format!("{name} was not built"))?;
        let neighbours = Path::new(&library).parent().unwrap_or(Path::new("."));
        rustdoc.arg(format!("-Ldependency={}", neighbours.display()));
        rustdoc.arg(format!("--extern={name}={library}"));
    }
    cargo::run(&mut rustdoc)
}

fn library(artifacts: &str, name: &str) -> Option<String> {
    let mut messages =
        artifacts.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    let artifact = messages.find(|message| message["target"]["name"] == name)?;
    Some(artifact["filenames"][0].as_str()?.to_owned())
}
