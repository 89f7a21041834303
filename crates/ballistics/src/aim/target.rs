//! What is being aimed at.

use super::Walk;
use super::launch::{Vector, length};
use core::fmt;
use springald_math::internal::{check, convert};
use springald_math::nalgebra::Point;
use springald_math::{IntoVector, InvalidValue, Real, SVector};

/// A function's speed is measured over this many seconds.
const GLANCE: f64 = 0.01;
/// How many turns a function is assumed to make while the time doubles.
const UNSEEN_CORNERS: usize = 14;

/// Where something will be, counted from the moment of firing. A [`Walk`] converts into one, and so does a
/// bare position.
///
/// Its numbers are checked when it is aimed at.
#[derive(Clone, Copy, Debug)]
pub struct Target<'a, T: Real, const D: usize> {
    course: Course<'a, T, D>,
    pub(super) radius: T,
}

#[derive(Clone, Copy, Debug)]
enum Course<'a, T: Real, const D: usize> {
    Steady { position: Vector<D>, velocity: Vector<D>, acceleration: Vector<D> },
    Path(Walk<'a, T, D>),
    Function(Function<'a, T, D>),
}

#[derive(Clone, Copy)]
struct Function<'a, T: Real, const D: usize>(&'a (dyn Fn(T) -> SVector<T, D> + Sync));

impl<T: Real, const D: usize> fmt::Debug for Function<'_, T, D> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("..")
    }
}

impl<'a, T: Real, const D: usize> Target<'a, T, D> {
    /// A target at rest.
    pub fn at(position: impl IntoVector<T, D>) -> Self {
        Self::moving(position, SVector::<T, D>::zeros())
    }

    /// A target at a steady velocity.
    pub fn moving(position: impl IntoVector<T, D>, velocity: impl IntoVector<T, D>) -> Self {
        Self::accelerating(position, velocity, SVector::<T, D>::zeros())
    }

    /// A target at a steady acceleration, such as one in free fall.
    pub fn accelerating(
        position: impl IntoVector<T, D>,
        velocity: impl IntoVector<T, D>,
        acceleration: impl IntoVector<T, D>,
    ) -> Self {
        let course = Course::Steady {
            position: convert(position.into_vector()),
            velocity: convert(velocity.into_vector()),
            acceleration: convert(acceleration.into_vector()),
        };
        Self { course, radius: T::ZERO }
    }

    /// A target whose position is any continuous function of the seconds since firing, such as a spline.
    ///
    /// A pass through the gun's reach that is briefer than about 1% of the flight time may go unseen.
    pub fn following(position: &'a (impl Fn(T) -> SVector<T, D> + Sync)) -> Self {
        Self { course: Course::Function(Function(position)), radius: T::ZERO }
    }

    /// Whatever the round hits within `radius` of the target's position counts as the target, not as an obstacle.
    /// Set it when the target is itself part of the world.
    #[must_use]
    pub fn with_radius(self, radius: T) -> Self {
        Self { radius, ..self }
    }

    pub(super) fn validate(&self) -> Result<(), InvalidValue> {
        match &self.course {
            Course::Steady { velocity, acceleration, .. } => {
                check::vector("target's velocity", velocity)?;
                check::vector("target's acceleration", acceleration)?;
            }
            Course::Path(walk) => walk.validate()?,
            Course::Function(_) => {}
        }
        check::vector("target's position", self.position(0.0))?;
        check::non_negative("target's radius", self.radius).map(drop)
    }

    #[inline]
    pub(super) fn position(&self, time: f64) -> Vector<D> {
        match &self.course {
            Course::Steady { position, velocity, acceleration } => {
                position + (velocity + acceleration * (0.5 * time)) * time
            }
            Course::Path(walk) => walk.position(time),
            Course::Function(function) => convert(function.0(T::of(time))),
        }
    }

    pub(super) fn velocity(&self, time: f64) -> Vector<D> {
        match &self.course {
            Course::Steady { velocity, acceleration, .. } => velocity + acceleration * time,
            _ => {
                (self.position(time + 0.5 * GLANCE) - self.position((time - 0.5 * GLANCE).max(0.0)))
                    / GLANCE
            }
        }
    }

    /// How many times it may turn sharply between two times.
    pub(super) fn corners(&self, from: f64, to: f64) -> usize {
        match &self.course {
            Course::Steady { .. } => 0,
            Course::Path(walk) => walk.corners(from, to),
            Course::Function(_) => UNSEEN_CORNERS,
        }
    }

    /// The least velocity and acceleration along unit vector `away` that it can be counted on to keep after `time`.
    pub(super) fn retreat(&self, time: f64, away: Vector<D>) -> (f64, f64) {
        match &self.course {
            Course::Steady { acceleration, .. } => {
                (self.velocity(time).dot(&away), acceleration.dot(&away))
            }
            Course::Path(walk) => (-walk.speed(time), 0.0),
            Course::Function(_) => (-2.0 * length(self.velocity(time)), 0.0),
        }
    }
}

impl<'a, T: Real, const D: usize> From<Walk<'a, T, D>> for Target<'a, T, D> {
    fn from(walk: Walk<'a, T, D>) -> Self {
        Self { course: Course::Path(walk), radius: T::ZERO }
    }
}

// Every `IntoVector` at once would overlap with `From<Target>`.
macro_rules! positions {
    ($($position:ty),*) => {$(
        impl<T: Real, const D: usize> From<$position> for Target<'_, T, D> {
            fn from(position: $position) -> Self {
                Self::at(position)
            }
        }
    )*};
}

positions!([T; D], SVector<T, D>, &SVector<T, D>, Point<T, D>);
