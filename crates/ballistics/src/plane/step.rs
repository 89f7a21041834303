//! One swept tick of a point.

use super::cast::{CastHit, is_sound};
use springald_math::geometry::SegmentHit;
use springald_math::internal::is_finite;
use springald_math::internal::lanes::{One, Vector};
use springald_math::{Checksum, Digest, IntoVector, Real, Vector2};
use springald_physics::dynamics::flight_step;

/// A round in the plane: a point with a lifetime. Any values will do, since a bad one merely expires.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bullet<T: Real> {
    /// Where it is.
    pub position: Vector2<T>,
    /// In units a second.
    pub velocity: Vector2<T>,
    /// How many more moves it makes.
    pub ticks_remaining: u32,
}

springald_math::versioned!(Bullet<T: Real> { position, velocity, ticks_remaining }, |saved: &Self| {
    springald_math::internal::check::vector("position", saved.position)?;
    springald_math::internal::check::vector("velocity", saved.velocity)
});

impl<T: Real> Bullet<T> {
    /// A round that makes `ticks` moves and expires on the step after them.
    #[inline]
    pub fn new(
        position: impl IntoVector<T, 2>,
        velocity: impl IntoVector<T, 2>,
        ticks: u32,
    ) -> Self {
        Self {
            position: position.into_vector(),
            velocity: velocity.into_vector(),
            ticks_remaining: ticks,
        }
    }
}

impl<T: Real> Digest for Bullet<T> {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.position).add(&self.velocity).add(&self.ticks_remaining);
    }
}

/// What became of a [`Bullet`] in one tick. `H` is whatever the cast reports.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub enum Step<T: Real, H = SegmentHit<T, 2>> {
    /// It met nothing, and this is its new state.
    Flew(Bullet<T>),
    /// It hit something on the way.
    Struck(H),
    /// It had no ticks left, or its motion was not finite. Nothing was cast.
    Expired,
}

/// Moves a round straight on for `dt`, calling `cast` once with the two ends of its path.
///
/// `cast` must report its earliest hit; one that is off the segment or not finite counts as a miss. A `dt`
/// that is negative or not finite counts as 0, and still spends the tick.
#[inline]
pub fn step<T: Real, H: CastHit<T>>(
    bullet: Bullet<T>,
    dt: T,
    cast: impl FnOnce(Vector2<T>, Vector2<T>) -> Option<H>,
) -> Step<T, H> {
    sweep(bullet, bullet.position + bullet.velocity * usable(dt), bullet.velocity, cast)
}

/// [`step`] with `gravity` pulling toward −Y: `p += v·dt + a·dt²/2; v += a·dt`.
///
/// The round stays on the parabola that the closed forms aim along, with the bits of a default
/// [`Pipeline`](springald_physics::dynamics::Pipeline). The chord that is cast sags at most `gravity·dt²/8`
/// below it. Gravity that is not finite expires the round.
#[inline]
pub fn step_with_gravity<T: Real, H: CastHit<T>>(
    bullet: Bullet<T>,
    gravity: T,
    dt: T,
    cast: impl FnOnce(Vector2<T>, Vector2<T>) -> Option<H>,
) -> Step<T, H> {
    step_with_acceleration(bullet, [T::ZERO, -gravity], dt, cast)
}

/// [`step_with_gravity`] for gravity in any direction, given as a vector.
#[inline]
pub fn step_with_acceleration<T: Real, H: CastHit<T>>(
    bullet: Bullet<T>,
    acceleration: impl IntoVector<T, 2>,
    dt: T,
    cast: impl FnOnce(Vector2<T>, Vector2<T>) -> Option<H>,
) -> Step<T, H> {
    let (position, velocity) = flight_step(
        Vector::splat(&bullet.position),
        Vector::splat(&bullet.velocity),
        Vector::splat(&acceleration.into_vector()),
        One(usable(dt)),
    );
    sweep(bullet, position.get(), velocity.get(), cast)
}

#[inline]
fn usable<T: Real>(dt: T) -> T {
    if dt > T::ZERO && dt.is_finite() { dt } else { T::ZERO }
}

/// A start that is not finite leads to an end that is not, so only the end is checked.
#[inline]
fn sweep<T: Real, H: CastHit<T>>(
    bullet: Bullet<T>,
    position: Vector2<T>,
    velocity: Vector2<T>,
    cast: impl FnOnce(Vector2<T>, Vector2<T>) -> Option<H>,
) -> Step<T, H> {
    if bullet.ticks_remaining == 0 || !is_finite(&position) || !is_finite(&velocity) {
        return Step::Expired;
    }
    match cast(bullet.position, position).filter(is_sound) {
        Some(hit) => Step::Struck(hit),
        None => Step::Flew(Bullet::new(position, velocity, bullet.ticks_remaining - 1)),
    }
}
