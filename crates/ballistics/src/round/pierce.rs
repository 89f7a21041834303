//! Going through things.

use super::bounce::skin;
use springald_math::SVector;
use springald_physics::world::{Cast, Hit, ObjectId, Objects, World};

/// The far side of a wall is looked for this many metres on.
const MAX_THICKNESS: f32 = 1000.0;

/// Shallower paths than this sine count as this steep when a clearance is turned into a distance.
const SHALLOWEST: f32 = 0.05;

/// A round on its way through an object: it goes straight and ignores that object, but meets everything else.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Passage {
    pub(crate) object: ObjectId,
    /// Metres to go.
    pub(crate) remaining: f32,
}

/// How far past a wall's thickness a round of `radius` must go to be clear of it.
pub(super) fn clearance<const D: usize>(
    hit: &Hit<D>,
    radius: f32,
    heading: SVector<f32, D>,
) -> f32 {
    (radius + 2.0 * skin(&hit.center)) / (-heading.dot(&hit.normal)).max(SHALLOWEST)
}

/// How far it is through the object at `hit`: to where as many back faces have been crossed as front ones.
/// `None` if it has no far side.
pub(super) fn measure<const D: usize>(
    world: &dyn World<D>,
    hit: &Hit<D>,
    heading: SVector<f32, D>,
    crossings: &mut Vec<Hit<D>>,
) -> Option<f32> {
    let start = hit.point + hit.normal * skin(&hit.point);
    let ray = Cast::ray(start, start + heading * MAX_THICKNESS)
        .with_filter(Objects::Only(hit.surface.object));
    world.cast_all(&ray.with_exits(), crossings);
    // If the ray slips past the edge that was hit, what it crosses later is some other wall.
    let entry = crossings
        .first()
        .filter(|entry| entry.distance * SHALLOWEST * SHALLOWEST <= skin(&hit.point))?;
    let mut depth = 0;
    let exit = crossings.iter().find(|crossing| {
        depth += if crossing.from_behind { -1 } else { 1 };
        depth <= 0
    })?;
    (!entry.from_behind).then_some(exit.distance - entry.distance)
}
