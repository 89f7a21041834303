//! Faces that are buried between two solids.
//!
//! A ray through the seam of two tiles meets their tops, and at the same moment the sides where they abut. No piece
//! knows its neighbours, so two rays that pass just beside the seam decide: a face that neither meets is buried.

use super::convex::{Exact, perpendicular, sideways};
use super::{SAME_PLANE, skin};
use crate::world::{Cast, Hit};
use springald_math::Aabb;
use springald_math::internal::{convert, direction};

/// In metres: more than turning a 100 m box moves its corners by rounding.
const LEAST_SKIN: f32 = 5e-5;

/// How far, in margins, the side rays reach on each side of the hit: enough for a surface met at 1 in 1,000.
const REACH: f32 = 1024.0;

/// They begin no further back than the ray itself does, unless that is fewer margins than this.
const LEAST_REACH: f32 = 32.0;

/// Unit normals that differ by no more than this on each axis are the same.
const ALIKE: f32 = 0.01;

/// Those of one mesh that differ by no more than this, about 30°, are of one smooth surface.
const SMOOTH: f32 = 0.5;

/// Finds a ray's first hit, and looks for its [open face](open_face) if that may be done this many more times.
pub(crate) type Raycast<'a, const D: usize> = dyn Fn(&Cast<D>, usize) -> Option<Hit<D>> + 'a;

/// What is known of the hits that a ray makes at one moment, whatever their order.
#[derive(Clone, Copy)]
pub(crate) struct Tie<const D: usize> {
    /// A box round their unit normals.
    normals: Aabb<f32, D>,
    is_between_objects: bool,
}

impl<const D: usize> Tie<D> {
    /// `known`, with two more hits, whose normals may have any length.
    #[cold]
    pub(crate) fn with(
        known: Option<Self>,
        normals: [Exact<D>; 2],
        is_between_objects: bool,
    ) -> Self {
        let [first, second] = normals.map(|normal| convert(normal.normalize()));
        let known = known.unwrap_or(Self { normals: Aabb::empty(), is_between_objects });
        Self {
            normals: known.normals.union(&Aabb::from_corners(first, second)),
            is_between_objects: known.is_between_objects || is_between_objects,
        }
    }

    /// Whether one of the faces may be buried.
    #[inline(always)]
    pub(crate) fn is_at_seam(self) -> bool {
        self.normals.size().max() > if self.is_between_objects { ALIKE } else { SMOOTH }
    }
}

/// Solids whose faces are closer than this abut.
#[inline(always)]
fn margin<const D: usize>(hit: &Hit<D>) -> f32 {
    2.0 * skin(LEAST_SKIN, &hit.point)
}

/// A box round all that [`open_face`] may look at for `hit`.
#[cfg(any(feature = "parry2d-031", feature = "parry3d-031"))]
pub(crate) fn surroundings<const D: usize>(hit: &Hit<D>) -> Aabb<f32, D> {
    Aabb::around(hit.point, [D as f32 * (REACH + 1.0) * margin(hit); D])
}

/// Whether a ray a margin to the side might miss the face of `hit`, whose rim is `to_rim` away.
#[inline(always)]
pub(crate) fn is_at_rim<const D: usize>(ray: &Cast<D>, hit: &Hit<D>, to_rim: f32) -> bool {
    let motion = ray.end - ray.start;
    to_rim < f32::INFINITY && -to_rim * motion.dot(&hit.normal) < margin(hit) * motion.norm()
}

/// A hit on the face that lies open at the point of `hit`, if its own is buried.
///
/// Where four boxes meet, a side ray may find another seam, which takes one of the `retries`.
/// `hit` is a copy, so that the caller's can stay in registers.
#[cold]
pub(crate) fn open_face<const D: usize>(
    ray: &Cast<D>,
    hit: Hit<D>,
    retries: usize,
    raycast: &Raycast<'_, D>,
) -> Option<Hit<D>> {
    let retries = retries.checked_sub(1).filter(|_| !(ray.exits && hit.from_behind))?;
    let margin = margin(&hit);
    let heading = direction(ray.end - ray.start)?;
    // What catches a ray up from behind cannot be searched along it.
    if heading.dot(&hit.normal) > 0.0 {
        return None;
    }
    let moment = ray.moment_of(&hit);
    let back = heading * hit.distance.clamp(LEAST_REACH * margin, REACH * margin);
    let other_face = |aside: Exact<D>| {
        let through = hit.point + convert(aside) * margin;
        let side_ray = Cast::ray(through - back, through + heading * (REACH * margin));
        raycast(&side_ray.with_filter(ray.filter).during(moment, moment), retries)
            .filter(|other| other.normal.dot(&hit.normal) < SAME_PLANE as f32)
    };
    let across = |outward: Exact<D>| {
        let behind = other_face(-outward)?;
        let is_through_point = (hit.point - behind.point).dot(&behind.normal).abs() <= margin;
        (is_through_point && other_face(outward).is_some()).then_some(behind)
    };
    let outward = sideways(convert(heading), convert(-hit.normal));
    // The normal at a hull's edge is no face's: it points back along the ray, which leaves `outward` along the edge.
    [outward, perpendicular(convert(heading), outward)].into_iter().take(D - 1).find_map(across)
}
