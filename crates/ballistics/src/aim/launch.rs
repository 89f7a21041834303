//! What the closed forms answer, and the geometry of a barrel in [`Upright`] axes.

use crate::upright::Upright;
use springald_math::internal::{convert, direction, is_finite};
use springald_math::{Checksum, Digest, Real, SVector, atan2, hypot};

/// Aiming is worked out in `f64` whatever the caller's precision.
pub(super) type Vector<const D: usize> = SVector<f64, D>;

/// Which of the arcs that reach a target at one speed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias("HighArc", "LowArc"))]
pub enum Loft {
    /// The one that arrives first: the rifle's.
    #[default]
    Low,
    /// The one that arrives last: the mortar's.
    High,
}

impl Digest for Loft {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&(*self as u8));
    }
}

/// A launch that reaches its target.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Launch<T: Real, const D: usize> {
    /// The velocity to launch with.
    pub velocity: SVector<T, D>,
    /// The length of `velocity`.
    pub speed: T,
    /// Radians above the horizontal, from −π/2 to π/2.
    pub elevation: T,
    /// Seconds of flight.
    pub time: T,
}

impl<T: Real, const D: usize> Digest for Launch<T, D> {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.velocity).add(&[self.speed, self.elevation, self.time]);
    }
}

impl<T: Real, const D: usize> Launch<T, D> {
    /// `None` unless everything is finite in `T`, and some time passes. `velocity` is in `upright`'s axes.
    pub(super) fn new(upright: &Upright<D>, velocity: Vector<D>, time: f64) -> Option<Self> {
        let launch = Self {
            velocity: convert(upright.to_world(velocity)),
            speed: T::of(length(velocity)),
            elevation: T::of(elevation(velocity)),
            time: T::of(time),
        };
        let finite = launch.speed.is_finite() && launch.time.is_finite();
        (finite && is_finite(&launch.velocity) && time > 0.0).then_some(launch)
    }
}

/// The length, without overflow or underflow on the way.
pub(super) fn length<const D: usize>(vector: Vector<D>) -> f64 {
    let squared = vector.norm_squared();
    if squared.is_normal() { squared.sqrt() } else { vector.iter().copied().fold(0.0, hypot) }
}

/// The unit vector along axis `index`.
pub(super) fn axis<const D: usize>(index: usize) -> Vector<D> {
    Vector::from_fn(|row, _| if row == index { 1.0 } else { 0.0 })
}

/// The part of `vector` along the ground.
pub(super) fn level<const D: usize>(mut vector: Vector<D>) -> Vector<D> {
    const { assert!(D == 2 || D == 3, "aiming is for two or three dimensions") };
    vector[1] = 0.0;
    vector
}

/// The unit vector along the ground under `vector`; +X if it is vertical.
pub(super) fn heading<const D: usize>(vector: Vector<D>) -> Vector<D> {
    direction(level(vector)).unwrap_or_else(|| axis(0))
}

/// The vector that goes `across` along `heading`, and `up`.
pub(super) fn inclined<const D: usize>(heading: Vector<D>, across: f64, up: f64) -> Vector<D> {
    let mut vector = heading * across;
    vector[1] = up;
    vector
}

pub(super) fn elevation<const D: usize>(vector: Vector<D>) -> f64 {
    atan2(vector[1], length(level(vector)))
}

/// `value` as an `f64`, if it is finite and above zero.
pub(super) fn positive<T: Real>(value: T) -> Option<f64> {
    (value > T::ZERO && value.is_finite()).then(|| value.as_f64())
}

/// `value` as an `f64`, if it is finite and not negative.
pub(super) fn non_negative<T: Real>(value: T) -> Option<f64> {
    (value >= T::ZERO && value.is_finite()).then(|| value.as_f64())
}
