//! Which extensions a file may need.

use super::document::Preamble;
use crate::import::ImportErrorKind;
use crate::import::error::excerpt;

/// Those that shape triangles, and are read.
const GEOMETRY: [&str; 4] = [
    "KHR_mesh_quantization",
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "KHR_meshopt_compression",
];

/// Those that describe colliders, and are read into a layout.
const PHYSICS: [&str; 4] =
    ["OMI_physics_shape", "OMI_physics_body", "KHR_physics_rigid_bodies", "KHR_implicit_shapes"];

/// Their forerunners. Passed over, they would leave walls out without a word.
const OLD_PHYSICS: [&str; 5] = [
    "OMI_collider",
    "KHR_collision_shapes",
    "KHR_rigid_bodies",
    "MSFT_collision_primitives",
    "MSFT_rigid_bodies",
];

/// Parts of the names of those that move no triangle: looks, then behaviour and sound, then data about the model.
/// Families grow, so they are known by their topic.
const HARMLESS: &str = "\
    _materials_ _texture_ _lights_ _lightmap _technique KHR_blend _image_ _environment _packing_ _outline _splatting MSFT_lod \
    _animation_ _visibility _hoverability _selectability _interactivity _audio _articulations _physics_joint _physics_gravity \
    OMI_vehicle_ OMI_seat OMI_spawn_point OMI_link OMI_personality MOZ_hubs_ \
    _xmp _metadata _features _manifold _single_root VRM";

pub(super) fn check_for_mesh(preamble: &Preamble) -> Result<(), ImportErrorKind> {
    check_required(preamble)?;
    match preamble.extensions_required.iter().find(|name| PHYSICS.contains(&name.as_str())) {
        Some(name) => Err(ImportErrorKind::unsupported(
            format!("the extension {name}, in one mesh,"),
            "read its colliders with `load_layout`",
        )),
        None => Ok(()),
    }
}

pub(super) fn check_for_layout(preamble: &Preamble) -> Result<(), ImportErrorKind> {
    let used =
        preamble.extensions_used.as_array().into_iter().flatten().filter_map(|name| name.as_str());
    let (old, others): (Vec<_>, Vec<_>) = used.partition(|name| OLD_PHYSICS.contains(name));
    match old.first() {
        Some(name) if !others.iter().any(|name| PHYSICS.contains(name)) => {
            Err(ImportErrorKind::unsupported(
                format!("the extension {name}"),
                "export colliders as OMI_physics_body, or as KHR_physics_rigid_bodies with KHR_implicit_shapes",
            ))
        }
        _ => check_required(preamble),
    }
}

fn check_required(preamble: &Preamble) -> Result<(), ImportErrorKind> {
    let is_known = |name: &str| {
        GEOMETRY.contains(&name)
            || PHYSICS.contains(&name)
            || HARMLESS.split(' ').any(|topic| name.contains(topic))
    };
    preamble
        .extensions_required
        .iter()
        .find(|name| !is_known(name))
        .map_or(Ok(()), |name| Err(unsupported(name)))
}

pub(super) fn unsupported(name: &str) -> ImportErrorKind {
    let is_compression = name.ends_with("_compression");
    let remedy = if is_compression {
        "export without mesh compression, or with meshopt's"
    } else {
        "export without it"
    };
    ImportErrorKind::unsupported(format!("the extension {}", excerpt(name.as_bytes())), remedy)
}
