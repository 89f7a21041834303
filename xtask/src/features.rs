//! Every crate builds with no features, each alone and all together, on the oldest Rust that it supports.

use crate::outsider::Outside;
use crate::toolchain::Toolchain;
use crate::{Outcome, cargo};
use serde_json::Value;
use std::process::Command;

/// A second panic handler is an error, so this builds only if nothing beneath it links `std`.
const WITHOUT_STD: &str = "\
    #![no_std]\n\
    pub use springald_math::Rng;\n\
    #[panic_handler]\n\
    fn halt(_: &core::panic::PanicInfo<'_>) -> ! { loop {} }\n";

pub(crate) fn check() -> Outcome {
    let rust = Toolchain::oldest()?;
    let check = |selection: &str| -> Outcome<Command> {
        let mut command = rust.cargo(&format!("check --quiet {selection}"))?;
        command.env("CARGO_TARGET_DIR", cargo::target_folder().join("features"));
        command.env("RUSTFLAGS", "-D warnings");
        Ok(command)
    };
    for package in
        cargo::packages(cargo::root())?.iter().filter(|package| cargo::is_published(package))
    {
        let name = package["name"].as_str().unwrap_or_default();
        for features in selections(package) {
            cargo::run(&mut check(&format!("--package {name} {features}"))?)?;
        }
    }

    let outside = Outside::new()?;
    let math = cargo::root().join("crates/math");
    let dependency = format!(
        "springald-math = {{ path = {math:?}, default-features = false, features = {:?} }}",
        ["serde", "glam-032", "glam-033", "glam-034"]
    );
    let firmware = outside.project("firmware", &dependency, ("lib.rs", WITHOUT_STD))?;
    cargo::run(check("--package firmware")?.current_dir(firmware))
}

/// The flags for no features, for each alone, and for all.
fn selections(package: &Value) -> Vec<String> {
    let features = package["features"].as_object().into_iter().flat_map(|table| table.keys());
    let alone = features.filter(|&name| name != "default");
    let alone = alone.map(|name| format!("--no-default-features --features {name}"));
    ["--no-default-features".into()]
        .into_iter()
        .chain(alone)
        .chain(["--all-features".into()])
        .collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn features_are_tried_absent_alone_and_together() {
        let package = serde_json::json!({ "features": { "default": ["a"], "a": [], "b": ["a"] } });
        let lean = "--no-default-features";
        assert_eq!(
            super::selections(&package),
            [
                lean,
                &format!("{lean} --features a"),
                &format!("{lean} --features b"),
                "--all-features"
            ]
        );
    }
}
