//! A Rust that can build for WebAssembly and ARM64, or that is the oldest supported.

use crate::{Outcome, cargo};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, iter};

pub(crate) const WASM: &str = "wasm32-unknown-unknown";
pub(crate) const ARM: &str = "aarch64-unknown-linux-gnu";
pub(crate) const X86: &str = "x86_64-unknown-linux-gnu";

/// Names a folder with `bin/cargo` and `bin/rustc`, to use when the usual Rust does not suit.
const READY: &str = "SPRINGALD_CROSS_TOOLCHAIN";

/// The `rust-version` that the crates state.
const OLDEST: &str = env!("CARGO_PKG_RUST_VERSION");

/// The Rust that started this task, or one in a folder of its own.
pub(crate) struct Toolchain(Option<PathBuf>);

impl Toolchain {
    /// One that builds for all of `targets`.
    pub(crate) fn with_targets(targets: &[&str]) -> Outcome<Self> {
        let wanted = format!("Rust that builds for {}", targets.join(" and "));
        Self::find(
            &wanted,
            |rust| rust.has(targets),
            || {
                cargo::run(Command::new("rustup").args(["target", "add"]).args(targets))?;
                Ok(Self(None))
            },
        )
    }

    /// The oldest that the crates support.
    pub(crate) fn oldest() -> Outcome<Self> {
        let is_oldest = |rust: &Self| {
            rust.ask(&["--version"])
                .is_some_and(|line| line.starts_with(&format!("rustc {OLDEST}.")))
        };
        Self::find(&format!("Rust {OLDEST}"), is_oldest, || {
            let rustup =
                |words: &str| cargo::capture(Command::new("rustup").args(words.split(' ')));
            rustup(&format!("toolchain install {OLDEST} --profile minimal --no-self-update"))?;
            Ok(Self(Some(rustup(&format!("run {OLDEST} rustc --print sysroot"))?.trim().into())))
        })
    }

    /// The first that suits: this Rust, the one named in the environment, one from rustup, or conda-forge's
    /// build of the oldest, which is kept under `target/`.
    fn find(
        wanted: &str,
        suits: impl Fn(&Self) -> bool,
        from_rustup: impl FnOnce() -> Outcome<Self>,
    ) -> Outcome<Self> {
        let folder = cargo::target_folder().join("cross-toolchain");
        let named = env::var_os(READY).map(std::path::absolute).transpose()?;
        let mut at_hand =
            iter::once(None).chain(named.map(Some)).chain([Some(folder.clone())]).map(Self);
        if let Some(rust) = at_hand.find(&suits) {
            return Ok(rust);
        }
        match from_rustup() {
            Ok(rust) if suits(&rust) => return Ok(rust),
            Ok(_) => eprintln!("rustup does not manage this Rust; trying conda-forge"),
            Err(error) => eprintln!("{error}; trying conda-forge"),
        }
        let packages = ["rust".to_owned(), format!("rust-std-{WASM}"), format!("rust-std-{ARM}")];
        let mut install = Command::new("micromamba");
        install.args(["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"]);
        cargo::run(install.arg(&folder).args(packages.map(|name| format!("{name}={OLDEST}"))))
            .map_err(|error| {
                format!(
                    "there is no {wanted}: install rustup or micromamba, or set {READY} ({error})"
                )
            })?;
        Some(Self(Some(folder))).filter(suits).ok_or(format!("conda-forge has no {wanted}").into())
    }

    fn program(&self, name: &str) -> Option<PathBuf> {
        self.0.as_ref().map(|folder| folder.join("bin").join(name))
    }

    /// What its compiler prints, if it runs.
    fn ask(&self, arguments: &[&str]) -> Option<String> {
        let rustc = self.program("rustc").or(env::var_os("RUSTC").map(PathBuf::from));
        let answer = Command::new(rustc.unwrap_or("rustc".into())).args(arguments).output().ok()?;
        String::from_utf8(answer.stdout).ok()
    }

    fn has(&self, targets: &[&str]) -> bool {
        targets.iter().all(|target| {
            self.ask(&["--print", "target-libdir", "--target", target])
                .is_some_and(|folder| Path::new(folder.trim()).is_dir())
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
        let bin = folder.join("bin");
        let path = env::var_os("PATH").unwrap_or_default();
        command.env("CARGO", bin.join("cargo")).env("RUSTC", bin.join("rustc"));
        command.env("PATH", env::join_paths(iter::once(bin).chain(env::split_paths(&path)))?);
        Ok(())
    }
}
