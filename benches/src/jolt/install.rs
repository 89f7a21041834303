//! Fetches Jolt from conda-forge, and compiles the shim against it, under `target/peers`.

use springald::math::Checksum;
use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const PACKAGE: &str = "jolt-physics=5.5";
const SHIM: &str = include_str!("shim.cpp");

fn prefix() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../target/peers/jolt")
}

/// Where the compiled shim is, once installed. It is named after its source, so a stale one is never loaded.
pub(super) fn library() -> PathBuf {
    let version = Checksum::default().add(SHIM.as_bytes()).finish();
    prefix().join(libloading::library_filename(format!("shim-{version:016x}")))
}

/// Makes Jolt's rows ready to run, unless they are. It needs `micromamba` and `c++`.
pub fn install_jolt() -> Result<(), Box<dyn Error>> {
    let prefix = prefix();
    let library = library();
    if library.exists() {
        return Ok(());
    }
    let config = prefix.join("lib/cmake/Jolt/JoltConfig.cmake");
    if !config.exists() {
        let create = "create --yes --quiet --override-channels --channel conda-forge --prefix";
        run(Command::new("micromamba").args(create.split(' ')).arg(&prefix).arg(PACKAGE))?;
    }
    // Jolt's layouts depend on its switches, so the shim takes those that the library was built with.
    let config = fs::read_to_string(config)?;
    let source = prefix.join("shim.cpp");
    fs::write(&source, SHIM)?;
    let unfinished = library.with_extension("part");
    run(Command::new("c++")
        .args("-std=c++17 -O3 -shared -fPIC -fno-rtti -ffp-contract=off -DNDEBUG".split(' '))
        .args(property(&config, "INTERFACE_COMPILE_OPTIONS"))
        .args(property(&config, "INTERFACE_COMPILE_DEFINITIONS").map(|name| format!("-D{name}")))
        .arg(&source)
        .args(["-I".as_ref(), prefix.join("include").as_os_str()])
        .args(["-L".as_ref(), prefix.join("lib").as_os_str()])
        .args(["-lJolt", "-Wl,-rpath,$ORIGIN/lib", "-o"])
        .arg(&unfinished))?;
    Ok(fs::rename(unfinished, library)?)
}

/// The items of a CMake list, less those in `$<...>`, which are for other configurations.
fn property<'a>(config: &'a str, name: &str) -> impl Iterator<Item = &'a str> {
    let list = config.lines().find_map(|line| line.trim().strip_prefix(name)).unwrap_or("");
    let items = list.trim().trim_matches('"').split(';');
    items.filter(|item| !item.is_empty() && !item.contains(['<', '>']))
}

fn run(command: &mut Command) -> Result<(), String> {
    let program = command.get_program().display().to_string();
    match command.status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(format!("`{program}` failed with {status}")),
        Err(error) => Err(format!("cannot run `{program}`: {error}")),
    }
}
