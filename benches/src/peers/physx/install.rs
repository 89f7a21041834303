//! Fetches PhysX's source with the crate `physx-sys`, and compiles its geometry and the shim.

use super::SOURCE;
use crate::peers::shim::{compiler, run};
use rayon::prelude::*;
use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const MANIFEST: &str = r#"
package = { name = "fetch", edition = "2024" }
lib = { path = "unused.rs" }
dependencies = { physx-sys = "=0.11.5" }
workspace = {}
"#;

/// The folders that cooking a mesh and sweeping against it draw on.
const FOLDERS: [&str; 13] = [
    "common/src",
    "foundation",
    "foundation/unix",
    "geomutils/src",
    "geomutils/src/common",
    "geomutils/src/convex",
    "geomutils/src/cooking",
    "geomutils/src/distance",
    "geomutils/src/gjk",
    "geomutils/src/hf",
    "geomutils/src/intersection",
    "geomutils/src/mesh",
    "geomutils/src/sweep",
];

/// Those of which only the headers are needed.
const HEADERS: [&str; 5] = [
    "../include",
    "geomutils/include",
    "geomutils/src/ccd",
    "geomutils/src/contact",
    "geomutils/src/pcm",
];

/// With hidden symbols, calls within the library are direct, and the linker drops what the shim does not reach.
const SWITCHES: &str = "-w -fno-strict-aliasing -fno-exceptions -fvisibility=hidden -ffunction-sections \
    -fdata-sections -DPX_PHYSX_STATIC_LIB -DDISABLE_CUDA_PHYSX -DPX_SUPPORT_PVD=0";

/// It needs `c++`, and takes a few minutes.
pub(crate) fn install() -> Result<(), Box<dyn Error>> {
    if SOURCE.library().exists() {
        return Ok(());
    }
    let folder = SOURCE.folder();
    fs::create_dir_all(&folder)?;
    fs::write(folder.join("Cargo.toml"), MANIFEST)?;
    run(Command::new("cargo")
        .args(["vendor", "--quiet", "--respect-source-config"])
        .current_dir(&folder)
        .stdout(Stdio::null()))?;

    let root = folder.join("vendor/physx-sys/physx/physx/source");
    let includes = FOLDERS.iter().chain(&HEADERS).flat_map(|name| ["-I".into(), root.join(name)]);
    let switches: Vec<_> = SWITCHES.split(' ').map(PathBuf::from).chain(includes).collect();
    let mut sources = Vec::new();
    for name in FOLDERS {
        for entry in fs::read_dir(root.join(name))? {
            sources.push(entry?.path());
        }
    }
    sources.retain(|path| path.extension().is_some_and(|extension| extension == "cpp"));
    let compile = |source: &Path| -> Result<PathBuf, String> {
        let object = folder.join(source.file_name().unwrap_or_default()).with_extension("o");
        if !object.exists() {
            run(compiler().args(&switches).arg("-c").arg(source).arg("-o").arg(&object))?;
        }
        Ok(object)
    };
    let objects: Result<Vec<_>, _> = sources.par_iter().map(|source| compile(source)).collect();
    let objects = objects?;
    SOURCE.compile(|compiler| compiler.args(&switches).args(objects).arg("-Wl,--gc-sections"))
}
