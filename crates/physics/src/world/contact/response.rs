//! What a contact does to a velocity.

use springald_math::{Real, SVector};

/// `velocity` with `loss` taken off its speed, down to exactly zero: Coulomb friction.
#[inline]
pub fn slowed<T: Real, const D: usize>(velocity: SVector<T, D>, loss: T) -> SVector<T, D> {
    let speed = velocity.norm();
    if speed > loss { velocity * (T::ONE - loss / speed) } else { SVector::zeros() }
}
