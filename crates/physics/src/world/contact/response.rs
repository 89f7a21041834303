//! What a contact does to a velocity.

use springald_math::{Real, SVector};

/// Friction is this much greater on what creeps. Without it, on a slope that friction only just holds, nothing would
/// take off the speed that rounding has given.
const STATIC_FRICTION: f64 = 1.005;

/// `velocity` with `loss` taken off its speed, down to exactly zero: Coulomb friction.
#[inline]
pub fn slowed<T: Real, const D: usize>(velocity: SVector<T, D>, loss: T) -> SVector<T, D> {
    let speed = velocity.norm();
    if speed > loss { velocity * (T::ONE - loss / speed) } else { SVector::zeros() }
}

/// As [`slowed`], for something that slides on a surface; it is creeping if it is slower than `creep_speed`.
#[inline]
pub fn rubbed<T: Real, const D: usize>(
    velocity: SVector<T, D>,
    loss: T,
    creep_speed: T,
) -> SVector<T, D> {
    let is_creeping = velocity.norm_squared() < creep_speed * creep_speed;
    slowed(velocity, if is_creeping { loss * T::of(STATIC_FRICTION) } else { loss })
}

/// The velocity after a bounce, relative to the surface, of what closes at `closing` and is to leave at `leaving`.
/// Friction takes its part of that impulse from the motion along the surface.
#[inline]
pub fn rebound<T: Real, const D: usize>(
    velocity: SVector<T, D>,
    normal: SVector<T, D>,
    [closing, leaving]: [T; 2],
    friction: T,
) -> SVector<T, D> {
    slowed(velocity + normal * closing, (closing + leaving) * friction) + normal * leaving
}
