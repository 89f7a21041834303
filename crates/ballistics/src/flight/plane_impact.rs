//! Landing on flat ground.

use springald_math::Real;
use springald_physics::dynamics::{BodyState, Projectile};

/// The projectile as it comes down through y = 0 between two states, blended along the chord.
///
/// `None` unless it goes from on or above the plane down to on or below it, and both states are valid.
pub fn plane_impact<T: Real, const D: usize>(
    before: &Projectile<T, D>,
    after: &Projectile<T, D>,
) -> Option<Projectile<T, D>> {
    let above = before.position[1];
    let below = after.position[1];
    if !(above >= T::ZERO && below <= T::ZERO && below < above) {
        return None;
    }
    before.validate().and(after.validate()).ok()?;
    let fraction = above / (above - below);
    let mut landed = *before;
    landed.position += (after.position - before.position) * fraction;
    landed.position[1] = T::ZERO;
    landed.velocity += (after.velocity - before.velocity) * fraction;
    landed.time += (after.time - before.time) * fraction;
    (landed.validate().is_ok() && (above - below).is_finite()).then_some(landed)
}
