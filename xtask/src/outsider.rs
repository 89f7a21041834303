//! A user's project, outside the checkout.

use crate::{Outcome, cargo};
use std::path::{Path, PathBuf};
use std::{env, fs, process};

/// A temporary folder, which goes when this is dropped.
pub(crate) struct Outside(PathBuf);

impl Outside {
    pub(crate) fn new() -> Outcome<Self> {
        let folder = env::temp_dir().join(format!("springald-outside-{}", process::id()));
        fs::create_dir(&folder)?;
        Ok(Self(folder))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.0
    }

    /// Writes a package of one source file, such as `main.rs`, and gives its folder. `dependencies` is the rest
    /// of its manifest. It starts from our lock file, so a new release of another crate cannot fail it.
    pub(crate) fn project(
        &self,
        name: &str,
        dependencies: &str,
        (file, source): (&str, &str),
    ) -> Outcome<PathBuf> {
        let folder = self.0.join(name);
        fs::create_dir_all(folder.join("src"))?;
        let manifest = format!(
            "[package]\nname = \"{name}\"\nedition = \"2024\"\n[workspace]\n\
             [profile.dev]\ndebug = false\n[dependencies]\n{dependencies}\n"
        );
        fs::write(folder.join("Cargo.toml"), manifest)?;
        fs::write(folder.join("src").join(file), source)?;
        fs::copy(cargo::root().join("Cargo.lock"), folder.join("Cargo.lock"))?;
        Ok(folder)
    }
}

impl Drop for Outside {
    fn drop(&mut self) {
        // A folder left in the temporary directory harms nothing.
        _ = fs::remove_dir_all(&self.0);
    }
}
