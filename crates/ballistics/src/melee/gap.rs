//! Finding the gap between two walls that a blade passes.

use springald_physics::world::Hit;

/// Rays that end on one object, at distances within this fraction of each other, are taken to end on one wall.
const SAME_WALL: f32 = 0.02;

/// A gap is found if it is wider than the space between the two rays, halved this often.
const HALVINGS: u32 = 12;

/// A moment, and the wall that a ray from the hilt then ends on.
pub(super) type Ray<const D: usize> = (f32, Hit<D>);

/// Closes in on where one ray's wall gives way to the other's, and gives a moment at which `wall` is `None`.
pub(super) fn find_gap<const D: usize>(
    mut rays: [Ray<D>; 2],
    mut wall: impl FnMut(f32) -> Option<Hit<D>>,
) -> Option<f32> {
    let difference = |(_, a): &Ray<D>, (_, b): &Ray<D>| {
        (a.surface.object != b.surface.object, (a.distance - b.distance).abs())
    };
    for _ in 0..HALVINGS {
        if difference(&rays[0], &rays[1]) <= (false, SAME_WALL * rays[0].1.distance) {
            break;
        }
        let moment = 0.5 * (rays[0].0 + rays[1].0);
        let Some(hit) = wall(moment) else { return Some(moment) };
        let middle = (moment, hit);
        rays[usize::from(difference(&middle, &rays[1]) < difference(&middle, &rays[0]))] = middle;
    }
    None
}
