//! `cargo xtask semver`.

mod exports;

use crate::{Outcome, cargo};
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// The commit of the last release. A program written against it must still compile.
const RELEASE: &str = "40cb4bd";

/// From the repository's root.
const WORKSPACES: [&str; 2] = [".", "crates/bevy"];

/// What cargo-semver-checks asks of rustdoc when it runs it itself.
const RUSTDOC_FLAGS: &str = "-Zunstable-options --output-format=json --document-private-items \
                             --document-hidden-items --cap-lints=allow";

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The crates to check; every released one by default.
    #[arg(value_name = "CRATE")]
    crates: Vec<String>,
}

pub(crate) fn run(options: &Options) -> Outcome {
    cargo::capture(cargo::command("semver-checks --version").stdin(Stdio::null())).map_err(
        |_| "this needs cargo-semver-checks: `cargo install --locked cargo-semver-checks`",
    )?;
    let release = unpack_release()?;
    let mut checked = Vec::new();
    let mut breaks = Vec::new();
    for workspace in WORKSPACES {
        let mut released = cargo::packages(&release.join(workspace))?;
        released.retain(|package| {
            let is_named = options.crates.iter().any(|named| named == name(package));
            cargo::is_published(package) && (is_named || options.crates.is_empty())
        });
        if released.is_empty() {
            continue;
        }
        let old = document(&release.join(workspace), &released, "old")?;
        let new = document(&cargo::root().join(workspace), &released, "new")?;
        let present = cargo::packages(&cargo::root().join(workspace))?;
        for package in &released {
            let file = name(package).replace('-', "_") + ".json";
            let mut found = compare(&old.join(&file), &new.join(&file))?;
            found.extend(lost_features(package, &present));
            breaks.extend(found.iter().map(|what| format!("{}: {what}", name(package))));
            checked.push(name(package).to_owned());
        }
    }
    let unknown = options.crates.iter().filter(|named| !checked.contains(named));
    breaks.extend(unknown.map(|named| format!("{named} is not a released crate")));
    if !breaks.is_empty() {
        return Err(breaks.join("\n").into());
    }
    println!("No break since {RELEASE} in {}.", checked.join(", "));
    Ok(())
}

fn name(package: &Value) -> &str {
    package["name"].as_str().unwrap_or_default()
}

fn folder() -> PathBuf {
    cargo::target_folder().join("semver")
}

/// Writes out the release's source, and says where.
fn unpack_release() -> Outcome<PathBuf> {
    let archive = folder().join("release.tar");
    let source = folder().join(RELEASE);
    fs::create_dir_all(&source)?;
    let mut git = Command::new("git");
    git.current_dir(cargo::root()).args(["archive", RELEASE, "--output"]).arg(&archive);
    cargo::capture(&mut git).map_err(|error| format!("{error}; is this clone shallow?"))?;
    cargo::capture(Command::new("tar").arg("-xf").arg(archive).current_dir(&source))?;
    Ok(source)
}

/// Describes `packages`, with every feature, as a JSON file each in the folder that it gives.
///
/// Left to itself, the tool would build the dependencies again for each crate and each side. Here all share one build.
fn document(workspace: &Path, packages: &[Value], side: &str) -> Outcome<PathBuf> {
    let build = folder().join("build");
    let cargo_on = |arguments: &str, packages: &[Value]| {
        let mut command = cargo::command(arguments);
        command.args(packages.iter().map(|package| format!("--package={}", name(package))));
        command.current_dir(workspace).env("CARGO_TARGET_DIR", &build);
        command.env("RUSTC_BOOTSTRAP", "1").env("RUSTDOCFLAGS", RUSTDOC_FLAGS);
        cargo::run(command.env("CARGO_INCREMENTAL", "0"))
    };
    // Cargo tells the two sides' crates apart only by their files' dates, and would take one for the other.
    cargo_on("clean --quiet", &cargo::packages(workspace)?)?;
    cargo_on("doc --quiet --lib --no-deps --all-features --ignore-rust-version", packages)?;
    let described = folder().join(side);
    if described.exists() {
        fs::remove_dir_all(&described)?;
    }
    fs::rename(build.join("doc"), &described)?;
    Ok(described)
}

/// How the crate that `new` describes breaks a user of the one that `old` does.
fn compare(old: &Path, new: &Path) -> Outcome<Vec<String>> {
    let read = |file| -> Outcome<Value> { Ok(serde_json::from_slice(&fs::read(file)?)?) };
    let mut breaks = exports::breaks(&read(old)?, &read(new)?);

    // By their numbers, 0.x releases may break each other. A minor release may not.
    let mut tool = cargo::command("semver-checks --release-type=minor");
    tool.arg("--baseline-rustdoc").arg(old).arg("--current-rustdoc").arg(new);
    if cargo::run(&mut tool).is_err() {
        breaks.push("cargo-semver-checks failed, as it says above".into());
    }
    Ok(breaks)
}

/// The features of `old` that its namesake in `present` lacks, and the defaults that it has dropped.
fn lost_features(old: &Value, present: &[Value]) -> Vec<String> {
    let new = present.iter().find(|new| name(new) == name(old)).unwrap_or(&Value::Null);
    let features = old["features"].as_object().into_iter().flat_map(|table| table.keys());
    let gone = features.filter(|feature| new["features"].get(feature).is_none());
    let defaults =
        |package: &Value| package["features"]["default"].as_array().cloned().unwrap_or_default();
    let dropped = defaults(old).into_iter().filter(|feature| !defaults(new).contains(feature));
    gone.map(|feature| format!("the feature {feature:?} is gone"))
        .chain(dropped.map(|feature| format!("the feature {feature} is no longer a default")))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn a_feature_may_be_added_but_not_removed_or_switched_off() {
        let package = |features| json!({ "name": "bow", "features": features });
        let old = package(json!({ "default": ["a"], "a": [], "b": [] }));
        let grown = package(json!({ "default": ["a", "c"], "a": [], "b": [], "c": [] }));
        assert!(lost_features(&old, &[grown]).is_empty());
        assert_eq!(
            lost_features(&old, &[package(json!({ "default": [], "a": [] }))]),
            [r#"the feature "b" is gone"#, r#"the feature "a" is no longer a default"#]
        );
    }
}
