//! Running cargo, and other programs, on the workspace.

use crate::Outcome;
use serde_json::Value;
use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// The workspace's folder.
pub(crate) fn root() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().unwrap_or(xtask)
}

/// Where builds and downloads are kept.
pub(crate) fn target_folder() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// The cargo that started this task, at the workspace's root, with the words of `arguments`.
pub(crate) fn command(arguments: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(root());
    command.args(arguments.split_whitespace());
    command
}

/// Runs a command in plain view.
pub(crate) fn run(command: &mut Command) -> Outcome {
    eprintln!("$ {}", describe(command));
    capture(command.stdout(Stdio::inherit())).map(drop)
}

/// What a command prints.
pub(crate) fn capture(command: &mut Command) -> Outcome<String> {
    let output = command.stderr(Stdio::inherit()).output();
    let output =
        output.map_err(|error| format!("cannot start `{}`: {error}", describe(command)))?;
    if !output.status.success() {
        return Err(format!("`{}` failed ({})", describe(command), output.status).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

/// The own packages of the workspace in `folder`, as `cargo metadata` describes them.
pub(crate) fn packages(folder: &Path) -> Outcome<Vec<Value>> {
    let json = capture(command("metadata --format-version 1 --no-deps").current_dir(folder))?;
    Ok(serde_json::from_value(serde_json::from_str::<Value>(&json)?["packages"].take())?)
}

/// Whether a package from [`packages`] goes to the registry.
pub(crate) fn is_published(package: &Value) -> bool {
    !package["publish"].as_array().is_some_and(Vec::is_empty)
}

fn describe(command: &Command) -> String {
    let program = Path::new(command.get_program()).file_name().unwrap_or_default();
    command.get_args().fold(program.to_string_lossy().into(), |line: String, word| {
        line + " " + &word.to_string_lossy()
    })
}
