//! The checks of `crates/bevy`. Bevy takes minutes to compile, so they all share one build of it.

use crate::{Outcome, cargo};
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Each feature, with those that it switches on, and with one version if it does nothing without.
const FEATURES: [&str; 11] = [
    "",
    "bevy-019",
    "bevy-020",
    "avian2d-07 bevy-019",
    "avian3d-07 bevy-019",
    "avian2d-08 bevy-020",
    "avian3d-08 bevy-020",
    "gizmos bevy-020",
    "meshes bevy-020",
    "gltf meshes bevy-019",
    "parallel bevy-020",
];

/// What the crate calls each dependency, and the start of that one's name and version.
const DEPENDENCIES: [(&str, &str); 9] = [
    ("avian2d07", "avian2d@0.7"),
    ("avian2d08", "avian2d@0.8"),
    ("avian3d07", "avian3d@0.7"),
    ("avian3d08", "avian3d@0.8"),
    ("bevy019", "bevy@0.19"),
    ("bevy020", "bevy@0.20"),
    ("gltf", "gltf@1"),
    ("springald", "springald@"),
    ("thiserror", "thiserror@2"),
];

pub(crate) fn check() -> Outcome {
    let packages = cargo::packages(&folder())?;
    let names = packages.iter().filter_map(|package| package["name"].as_str());
    cargo::run(command("fmt --check").args(names.map(|name| format!("--package={name}"))))?;

    // The tests' packages switch on every feature, and the example loses its renderer with its default ones.
    // Bevy 0.20 asks for a later Rust than it needs.
    let test = "test --workspace --no-default-features --ignore-rust-version";
    let build = format!("{test} --no-run --message-format json-render-diagnostics");
    let artifacts = cargo::capture(&mut command(&build))?;
    cargo::run(&mut command(test))?;

    cargo::run(&mut by_hand("rustdoc", &FEATURES.join(" "), &artifacts)?)?;
    FEATURES.iter().try_for_each(|features| {
        cargo::run(
            by_hand("rustc", features, &artifacts)?.args(["--crate-type=lib", "--emit=metadata"]),
        )
    })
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

/// So would `cargo doc`, or a build with other features. So `tool` is given the libraries among `artifacts`, cargo's account of the build.
fn by_hand(tool: &str, features: &str, artifacts: &str) -> Outcome<Command> {
    let mut command = Command::new(tool);
    command.current_dir(folder()).env("CARGO_MANIFEST_DIR", folder());
    command.args("src/lib.rs --crate-name springald_bevy --edition 2024 -Dwarnings".split(' '));
    command.arg("--out-dir").arg(target_folder().join(tool));
    command.args(features.split_whitespace().map(|feature| format!("--cfg=feature=\"{feature}\"")));
    for (name, package) in DEPENDENCIES {
        let library = library(artifacts, package).ok_or(format!("{package} was not built"))?;
        let neighbours = Path::new(&library).parent().unwrap_or(Path::new("."));
        command.arg(format!("-Ldependency={}", neighbours.display()));
        command.arg(format!("--extern={name}={library}"));
    }
    Ok(command)
}

fn library(artifacts: &str, package: &str) -> Option<String> {
    let (name, version) = package.split_once('@')?;
    let is_wanted = |message: &Value| {
        let own = message["package_id"].as_str().and_then(|id| id.rsplit(['@', '#']).next());
        message["target"]["name"] == name && own.is_some_and(|own| own.starts_with(version))
    };
    let artifact =
        artifacts.lines().filter_map(|line| serde_json::from_str(line).ok()).find(is_wanted)?;
    Some(artifact["filenames"][0].as_str()?.to_owned())
}
