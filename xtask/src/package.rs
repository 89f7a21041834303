//! `cargo xtask package`.

use crate::outsider::Outside;
use crate::{Outcome, bevy, cargo};
use serde_json::Value;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

/// What the registry shows of a crate.
const METADATA: [&str; 7] =
    ["description", "documentation", "license", "readme", "rust_version", "keywords", "categories"];
/// What each archive must hold beside its source.
const FILES: [&str; 3] = ["README.md", "LICENSE-MIT", "LICENSE-APACHE"];
const GAME: (&str, &str) = ("main.rs", include_str!("../../examples/volley.rs"));

pub(crate) fn run() -> Outcome {
    let outside = Outside::new()?;
    let version = env!("CARGO_PKG_VERSION");
    let mut crates = unpacked(cargo::root(), "", outside.path())?;
    // A lock file would have to find the other crates in the registry.
    crates.extend(unpacked(&bevy::folder(), "--exclude-lockfile", outside.path())?);

    // With no features, `springald-bevy` builds without Bevy.
    let depend = |source: &str| format!("springald = {source}\nspringald-bevy = {source}\n");
    let mut from_archives = depend(&format!("{version:?}")) + "[patch.crates-io]\n";
    for (name, folder) in crates {
        writeln!(from_archives, "{name} = {{ path = {folder:?} }}")?;
    }
    let from_git = depend(&format!("{{ git = {:?} }}", repository(outside.path())?));

    let play = |name: &str, dependencies: &str| -> Outcome<String> {
        let mut game = cargo::command("run --quiet");
        game.current_dir(outside.project(name, dependencies, GAME)?);
        let report = cargo::capture(game.env("CARGO_TARGET_DIR", target_folder()))?;
        print!("{name}: {report}");
        Ok(report)
    };
    if play("from-archives", &from_archives)? != play("from-git", &from_git)? {
        return Err("the two builds flew different swarms".into());
    }
    Ok(())
}

fn target_folder() -> PathBuf {
    cargo::target_folder().join("consumer")
}

/// Packages each published crate of `workspace`, checks it, and unpacks it in `folder`. Gives each one's name and place.
fn unpacked(workspace: &Path, flags: &str, folder: &Path) -> Outcome<Vec<(String, PathBuf)>> {
    let mut packages = cargo::packages(workspace)?;
    packages.retain(cargo::is_published);
    let text = |package: &Value, key: &str| package[key].as_str().unwrap_or_default().to_owned();

    // The game is the verification: it builds every archive.
    let mut pack = cargo::command(&format!("package --quiet --no-verify --allow-dirty {flags}"));
    pack.args(packages.iter().map(|package| format!("--package={}", text(package, "name"))));
    cargo::run(pack.current_dir(workspace).env("CARGO_TARGET_DIR", target_folder()))?;

    let unpack = |package: &Value| {
        let name = text(package, "name");
        let stem = format!("{name}-{}", text(package, "version"));
        let archive = target_folder().join("package").join(format!("{stem}.crate"));
        cargo::capture(Command::new("tar").arg("-xzf").arg(archive).current_dir(folder))?;
        let place = folder.join(stem);
        match omissions(package, &place).as_slice() {
            [] => Ok((name, place)),
            missing => Err(format!("{name} lacks {}", missing.join(", ")).into()),
        }
    };
    packages.iter().map(unpack).collect()
}

/// The metadata and files that a crate should have and does not.
fn omissions(package: &Value, unpacked: &Path) -> Vec<&'static str> {
    let is_blank = |key: &&str| package[key].is_null() || package[key] == Value::Array(Vec::new());
    let files = FILES.into_iter().filter(|file| !unpacked.join(file).is_file());
    METADATA.into_iter().filter(is_blank).chain(files).collect()
}

/// Commits the checkout as it stands, uncommitted changes too, to a new repository in `folder`. Gives its URL.
fn repository(folder: &Path) -> Outcome<String> {
    let repository = folder.join("springald.git");
    let git = |words: &str| {
        let mut git = Command::new("git");
        git.args(["-c", "user.name=xtask", "-c", "user.email=xtask@localhost"]);
        git.env("GIT_DIR", &repository).env("GIT_WORK_TREE", cargo::root());
        cargo::capture(git.current_dir(cargo::root()).args(words.split(' ')))
    };
    git("init --quiet --initial-branch=main")?;
    git("add --all")?;
    git("commit --quiet --no-gpg-sign --message=Snapshot")?;
    Ok(format!("file://{}", repository.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blank_metadata_and_absent_files_are_named() {
        let mut package: Value = METADATA.into_iter().map(|key| (key, "stated")).collect();
        assert!(omissions(&package, cargo::root()).is_empty());
        (package["readme"], package["keywords"]) = (Value::Null, Value::Array(Vec::new()));
        assert_eq!(omissions(&package, cargo::root()), ["readme", "keywords"]);
        assert!(omissions(&package, &cargo::root().join("docs")).ends_with(&FILES));
    }
}
