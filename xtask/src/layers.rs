//! Dependencies point only downward, and a layer builds only what it needs.

use crate::{Outcome, bevy, cargo};
use serde_json::Value;

/// Each crate and those directly beneath it. It may use whatever is beneath those too.
const LAYERS: [(&str, &[&str]); 14] = [
    ("springald-derive", &[]),
    ("springald-math", &["springald-derive"]),
    ("springald-physics", &["springald-math"]),
    ("springald-orbits", &["springald-math"]),
    ("springald-ballistics", &["springald-physics"]),
    ("springald-verbs", &["springald-physics"]),
    ("springald-character", &["springald-physics"]),
    ("springald-particles", &["springald-physics"]),
    (
        "springald",
        &[
            "springald-ballistics",
            "springald-verbs",
            "springald-character",
            "springald-particles",
            "springald-orbits",
        ],
    ),
    ("springald-wasm", &["springald-verbs", "springald-ballistics"]),
    ("springald-twin", &["springald"]),
    ("springald-bevy", &["springald"]),
    ("springald-examples", &["springald"]),
    ("springald-playground", &["springald-examples"]),
];

/// What any layer's tests may use, besides.
const STAGE: &str = "springald-stage";

/// A way to depend on a layer, and the crates that it must not bring with it.
const FOOTPRINTS: [(&str, &[&str]); 6] = [
    ("--workspace --all-features", &["bevy", "bevy_ecs"]),
    ("--package springald-verbs", &["parry2d", "parry3d", "rayon"]),
    ("--package springald", &["parry2d", "parry3d", "rayon"]),
    ("--package springald-ballistics --no-default-features --features world-2d", &["parry3d"]),
    ("--package springald-wasm", &["parry3d", "rayon"]),
    ("--package springald-playground", &["png", "rayon"]),
];

pub(crate) fn check() -> Outcome {
    let mut faults = misplaced(&cargo::packages(cargo::root())?);
    faults.extend(misplaced(&cargo::packages(&bevy::folder())?));
    for (selection, banned) in FOOTPRINTS {
        let built = builds(selection, banned)?;
        faults.extend(built.iter().map(|name| format!("`{selection}` builds {name}")));
    }
    if faults.is_empty() { Ok(()) } else { Err(faults.join("\n").into()) }
}

fn is_beneath(lower: &str, upper: &str) -> bool {
    let mut next = LAYERS.iter().filter(|(name, _)| *name == upper).flat_map(|(_, next)| *next);
    next.any(|&next| next == lower || is_beneath(lower, next))
}

/// What breaks the layering. Unpublished packages that are not listed may use anything.
fn misplaced(packages: &[Value]) -> Vec<String> {
    let mut faults = Vec::new();
    for package in packages {
        let name = package["name"].as_str().unwrap_or_default();
        if LAYERS.iter().any(|(layer, _)| *layer == name) {
            let dependencies = package["dependencies"].as_array().into_iter().flatten();
            let ours = dependencies
                .filter(|on| !(on["kind"] == "dev" && on["name"] == STAGE))
                .filter_map(|on| on["name"].as_str())
                .filter(|on| on.starts_with("springald"));
            let wrong = ours.filter(|&on| on != name && !is_beneath(on, name));
            faults
                .extend(wrong.map(|on| format!("{name} depends on {on}, which is not beneath it")));
        } else if cargo::is_published(package) {
            faults.push(format!("{name} has no place in the layers: add it to {}", file!()));
        }
    }
    faults
}

/// Those of `crates` that a user of `selection` compiles. `cargo metadata` cannot tell, as it
/// merges the features of the whole workspace.
fn builds<'a>(selection: &str, crates: &[&'a str]) -> Outcome<Vec<&'a str>> {
    let tree = cargo::capture(&mut cargo::command(&format!(
        "tree --edges no-dev --prefix none {selection}"
    )))?;
    let is_built = |name: &&str| tree.lines().any(|line| line.split(' ').next() == Some(name));
    Ok(crates.iter().copied().filter(is_built).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    fn faults(name: &str, on: &str) -> Vec<String> {
        misplaced(&[json!({ "name": name, "publish": null, "dependencies": [{ "name": on }] })])
    }

    #[test]
    fn the_workspace_is_layered() {
        check().unwrap();
    }

    #[test]
    fn a_dependency_may_skip_layers_on_its_way_down() {
        assert!(faults("springald-verbs", "springald-math").is_empty());
    }

    #[test]
    fn upward_and_sideways_dependencies_are_faults() {
        assert_eq!(
            faults("springald-math", "springald-physics"),
            ["springald-math depends on springald-physics, which is not beneath it"]
        );
        assert_eq!(faults("springald-verbs", "springald-ballistics").len(), 1);
        assert_eq!(faults("springald-orbits", "springald-physics").len(), 1);
        assert_eq!(faults("springald", "springald-examples").len(), 1);
    }

    #[test]
    fn a_new_crate_must_be_given_a_place() {
        assert_eq!(faults("springald-fluids", "nalgebra").len(), 1);
    }

    #[test]
    fn a_heavy_dependency_is_noticed() {
        assert_eq!(
            builds("--package springald-physics --features parry3d-031", &["parry3d", "parry"])
                .unwrap(),
            ["parry3d"]
        );
    }
}
