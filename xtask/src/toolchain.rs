//! A Rust that can build for WebAssembly and ARM64.

use crate::{Outcome, cargo};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, iter};

pub(crate) const WASM: &str = "wasm32-unknown-unknown";
pub(crate) const ARM: &str = "aarch64-unknown-linux-gnu";
pub(crate) const X86: &str = "x86_64-unknown-linux-gnu";

/// Names a folder with `bin/cargo` and `bin/rustc`, to use when the usual Rust lacks a target.
const READY: &str = "SPRINGALD_CROSS_TOOLCHAIN";

/// The Rust that started this task, or one in a folder of its own.
pub(crate) struct Toolchain(Option<PathBuf>);

impl Toolchain {
    /// The first with all of `targets`: this Rust, the one named in the environment, this Rust with
    /// rustup's help, or conda-forge's, which is kept under `target/`.
    pub(crate) fn with_targets(targets: &[&str]) -> Outcome<Self> {
        let usual = Self(None);
        if usual.has(targets) {
            return Ok(usual);
        }
        let wanted = targets.join(" and ");
        if let Some(folder) = env::var_os(READY) {
            let named = Self(Some(std::path::absolute(folder)?));
            let fault = || format!("{READY} names no Rust that builds for {wanted}").into();
            return if named.has(targets) { Ok(named) } else { Err(fault()) };
        }
        let folder = cargo::target_folder().join("cross-toolchain");
        let cached = Self(Some(folder.clone()));
        if cached.has(targets) {
            return Ok(cached);
        }
        match cargo::run(Command::new("rustup").args(["target", "add"]).args(targets)) {
            Ok(()) if usual.has(targets) => return Ok(usual),
            Ok(()) => eprintln!("rustup does not manage this Rust; trying conda-forge"),
            Err(error) => eprintln!("{error}; trying conda-forge"),
        }
        let version = env!("CARGO_PKG_RUST_VERSION");
        let packages = ["rust".to_owned(), format!("rust-std-{WASM}"), format!("rust-std-{ARM}")];
        let mut install = Command::new("micromamba");
        install.args(["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"]);
        cargo::run(install.arg(&folder).args(packages.map(|name| format!("{name}={version}"))))
            .map_err(|error| {
                format!("no Rust builds for {wanted}: install rustup or micromamba, or set {READY} ({error})")
            })?;
        cached
            .has(targets)
            .then_some(cached)
            .ok_or(format!("conda-forge's Rust lacks {wanted}").into())
    }

    fn program(&self, name: &str) -> Option<PathBuf> {
        self.0.as_ref().map(|folder| folder.join("bin").join(name))
    }

    fn has(&self, targets: &[&str]) -> bool {
        let rustc = self.program("rustc").or(env::var_os("RUSTC").map(PathBuf::from));
        let rustc = rustc.unwrap_or("rustc".into());
        targets.iter().all(|target| {
            let mut ask = Command::new(&rustc);
            ask.args(["--print", "target-libdir", "--target", target]).stderr(Stdio::null());
            ask.output().is_ok_and(|answer| {
                Path::new(String::from_utf8_lossy(&answer.stdout).trim()).is_dir()
            })
        })
    }

    /// Its cargo, as [`cargo::command`] gives the usual one.
    pub(crate) fn cargo(&self, arguments: &str) -> Outcome<Command> {
        let Some(program) = self.program("cargo") else { return Ok(cargo::command(arguments)) };
        let mut command = Command::new(program);
        command.current_dir(cargo::root()).args(arguments.split_whitespace());
        self.lend_to(&mut command)?;
        Ok(command)
    }

    /// Makes it the Rust that `command` finds.
    pub(crate) fn lend_to(&self, command: &mut Command) -> Outcome {
        let Some(folder) = &self.0 else { return Ok(()) };
        let (bin, path) = (folder.join("bin"), env::var_os("PATH").unwrap_or_default());
        command.env("CARGO", bin.join("cargo")).env("RUSTC", bin.join("rustc"));
        command.env("PATH", env::join_paths(iter::once(bin).chain(env::split_paths(&path)))?);
        Ok(())
    }
}
