//! Landing on flat ground.

use crate::upright::Upright;
use springald_math::internal::convert;
use springald_math::{IntoVector, Real};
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

/// [`plane_impact`] on the plane through the origin that faces `up`. `None` also if that is zero or not finite.
pub fn plane_impact_with_up<T: Real, const D: usize>(
    before: &Projectile<T, D>,
    after: &Projectile<T, D>,
    up: impl IntoVector<T, D>,
) -> Option<Projectile<T, D>> {
    let upright = Upright::new(up.into_vector()).ok()?;
    let [before, after] = [*before, *after].map(|mut state| {
        state.position = convert(upright.to_local(convert(state.position)));
        state
    });
    let mut landed = plane_impact(&before, &after)?;
    landed.position = convert(upright.to_world(convert(landed.position)));
    landed.validate().is_ok().then_some(landed)
}
