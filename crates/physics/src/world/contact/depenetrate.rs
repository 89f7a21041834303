//! Putting a sphere back outside what has moved into it.

use super::{ContactPlanes, safe_radius};
use crate::world::cast::{Cast, Touching};
use crate::world::{Probe, World};
use springald_math::SVector;
use springald_math::internal::{convert, is_finite};

/// The fraction of a sphere's radius that never enters a surface, however the sphere is squeezed.
pub const CORE: f32 = 0.5;

/// Overlaps that are dealt with in one call: a corner has three.
const MAX_OVERLAPS: usize = 4;

/// A sphere that would gain less than this for each metre that it moves is wedged, and stays where it is.
const LEAST_GAIN: f64 = 0.25;

/// The sweep of the [core](CORE) of `sphere` along `motion`, in no time.
#[inline]
pub fn core_sweep<const D: usize>(sphere: &Probe<D>, motion: SVector<f32, D>) -> Cast<D> {
    Cast::sphere(sphere.center, sphere.center + motion, CORE * sphere.radius)
        .with_filter(sphere.filter)
        .with_touching(Touching::Exact)
        .during(sphere.moment, sphere.moment)
}

/// Where `sphere` stands a `skin` clear of what it overlaps by over half a skin; `None` if it need not or cannot move.
///
/// It leaves the deepest overlap first, which on a floor of many pieces is never an inner edge. It does not move into
/// `planes` or what it has just left, and its core passes through nothing.
pub fn depenetrate<const D: usize>(
    world: &dyn World<D>,
    sphere: &Probe<D>,
    skin: f32,
    mut planes: ContactPlanes<D>,
) -> Option<SVector<f32, D>> {
    let mut moved = *sphere;
    moved.radius = safe_radius(sphere.radius, &sphere.center);
    for _ in 0..MAX_OVERLAPS {
        let Some(contact) = world.closest(&moved) else { break };
        let depth = moved.radius - contact.distance;
        let normal = convert::<f32, f64, D>(contact.normal).normalize();
        let way_out = planes.clip(normal);
        if !(depth > 0.5 * skin && way_out.norm() > LEAST_GAIN) {
            break;
        }
        let sweep = core_sweep(&moved, convert(way_out / way_out.norm_squared()) * (depth + skin));
        let center = world.cast(&sweep).map_or(sweep.end, |hit| hit.center);
        if !(sweep.is_valid() && is_finite(&center)) {
            break;
        }
        moved.center = center;
        planes.add(normal);
    }
    (moved.center != sphere.center).then_some(moved.center)
}
