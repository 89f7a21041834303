//! Fetches Jolt from conda-forge, and compiles the shim against it.

use super::SOURCE;
use crate::peers::shim::run;
use std::error::Error;
use std::fs;
use std::process::Command;

const PACKAGE: &str = "jolt-physics=5.5";

/// It needs `micromamba` and `c++`.
pub(crate) fn install() -> Result<(), Box<dyn Error>> {
    if SOURCE.library().exists() {
        return Ok(());
    }
    let prefix = SOURCE.folder();
    let config = prefix.join("lib/cmake/Jolt/JoltConfig.cmake");
    if !config.exists() {
        let create = "create --yes --quiet --override-channels --channel conda-forge --prefix";
        run(Command::new("micromamba").args(create.split(' ')).arg(&prefix).arg(PACKAGE))?;
    }
    // Jolt's layouts depend on its switches, so the shim takes those that the library was built with.
    let config = fs::read_to_string(config)?;
    let definitions = property(&config, "INTERFACE_COMPILE_DEFINITIONS");
    SOURCE.compile(|compiler| {
        (compiler.args(property(&config, "INTERFACE_COMPILE_OPTIONS")))
            .args(definitions.map(|name| format!("-D{name}")))
            .args(["-I".as_ref(), prefix.join("include").as_os_str()])
            .args(["-L".as_ref(), prefix.join("lib").as_os_str()])
            .args(["-ffp-contract=off", "-lJolt", "-Wl,-rpath,$ORIGIN/lib"])
    })
}

/// The items of a CMake list, less those in `$<...>`, which are for other configurations.
fn property<'a>(config: &'a str, name: &str) -> impl Iterator<Item = &'a str> {
    let list = config.lines().find_map(|line| line.trim().strip_prefix(name)).unwrap_or("");
    let items = list.trim().trim_matches('"').split(';');
    items.filter(|item| !item.is_empty() && !item.contains(['<', '>']))
}
