//! The edges inside a flat or convex surface, whose tilted normals would trip what slides over them.

use super::SAME_PLANE;
use crate::world::Contact;

/// Normals whose dot product is above this, up to 25° apart, may belong to one curved surface.
pub const SAME_SURFACE: f32 = 0.9;

/// Takes the nearest of `contacts`, and drops those whose point is behind its plane or within `tolerance` of it.
/// Calling it until none is left gives one contact for each surface.
#[inline]
pub fn take_nearest_surface<const D: usize>(
    contacts: &mut Vec<Contact<D>>,
    tolerance: f32,
) -> Option<Contact<D>> {
    let nearest = *contacts.iter().reduce(|a, b| if b.distance < a.distance { b } else { a })?;
    contacts.retain(|other| {
        let cos = other.normal.dot(&nearest.normal);
        let height = nearest.distance.max(0.0) - other.distance.max(0.0) * cos;
        // From inside a solid, no point stands out of the plane, so the normals alone must tell.
        cos < SAME_PLANE as f32 && height > tolerance
            || nearest.distance <= 0.0 && cos < SAME_SURFACE
    });
    Some(nearest)
}
