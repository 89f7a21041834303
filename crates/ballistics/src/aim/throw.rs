//! Parabolas from one point to another.

use super::launch::{Vector, heading, inclined, length, level, non_negative, positive};
use super::{Launch, Lead, Loft};
use crate::upright::Upright;
use springald_math::internal::{convert, default_up, direction, is_finite};
use springald_math::{IntoVector, Real, SVector, hypot, sin_cos};

/// A throw from one point to another under uniform gravity, without drag. Each method fixes one thing about
/// the arc and finds the rest.
///
/// All give `None` for bad input: a number that is not finite, negative gravity, an up of no length, or a result
/// too large to hold. The default flight step follows these arcs exactly, tick for tick.
///
/// ```
/// use springald_ballistics::aim::{Loft, Throw};
///
/// let throw = Throw::new([0.0, 0.0], [30.0, 5.0], 10.0_f64);
/// let arrow = throw.at_speed(25.0, Loft::Low).unwrap();
/// assert!((arrow.elevation.to_degrees() - 24.5477).abs() < 1e-4);
/// assert!(throw.at_speed(15.0, Loft::Low).is_none());
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias("solve_ballistic_arc", "BallisticArc", "Parabola"))]
pub struct Throw<T: Real, const D: usize> {
    from: SVector<T, D>,
    to: SVector<T, D>,
    gravity: T,
    up: SVector<T, D>,
}

/// A valid throw, in the vertical plane through its ends.
pub(super) struct Side<const D: usize> {
    pub(super) upright: Upright<D>,
    /// From the muzzle to the target, in those axes.
    pub(super) offset: Vector<D>,
    /// Along the ground; not negative.
    x: f64,
    y: f64,
    pub(super) gravity: f64,
}

impl<const D: usize> Side<D> {
    /// `r + y` and `r − y` for the distance `r`, neither found by cancellation.
    fn sum_and_difference(&self) -> (f64, f64) {
        let larger = hypot(self.x, self.y) + self.y.abs();
        let smaller = self.x * (self.x / larger);
        if self.y < 0.0 { (smaller, larger) } else { (larger, smaller) }
    }

    fn launch<T: Real>(&self, across: f64, up: f64, time: f64) -> Option<Launch<T, D>> {
        Launch::new(&self.upright, inclined(heading(self.offset), across, up), time)
    }

    fn launch_in<T: Real>(&self, time: f64) -> Option<Launch<T, D>> {
        self.launch(self.x / time, self.y / time + 0.5 * self.gravity * time, time)
    }
}

impl<T: Real, const D: usize> Throw<T, D> {
    /// A throw `from` the muzzle `to` the target, with `gravity` m/s² downward.
    pub fn new(from: impl IntoVector<T, D>, to: impl IntoVector<T, D>, gravity: T) -> Self {
        Self { from: from.into_vector(), to: to.into_vector(), gravity, up: default_up() }
    }

    /// Says which way is up, at any length: gravity pulls against it, and heights and elevations are measured
    /// toward it. The default is +Y.
    #[must_use]
    pub fn with_up(self, up: impl IntoVector<T, D>) -> Self {
        Self { up: up.into_vector(), ..self }
    }

    pub(super) fn side(&self) -> Option<Side<D>> {
        let upright = Upright::new(self.up).ok()?;
        let offset = upright.to_local(convert(self.to) - convert(self.from));
        let x = length(level(offset));
        let gravity = non_negative(self.gravity)?;
        is_finite(&offset).then_some(Side { upright, offset, x, y: offset[1], gravity })
    }

    /// The archer's problem: the direction for a fixed `speed`.
    ///
    /// `None` out of range, if the two points are one, and for the high arc without gravity.
    pub fn at_speed(&self, speed: T, loft: Loft) -> Option<Launch<T, D>> {
        let side = self.side()?;
        let speed = positive(speed)?;
        let Side { x, y, .. } = side;
        // Everything is divided through by speed², so its fourth power never has to be held.
        let k = side.gravity / speed / speed;
        let (sum, difference) = side.sum_and_difference();
        let spare = speed * speed - side.gravity * sum;
        if !(spare >= 0.0) {
            return None;
        }
        let root = (spare / speed / speed * (1.0 + k * difference)).sqrt();
        let s = 1.0 + root;
        let b = 1.0 - k * y + root;
        let (along, time) = match loft {
            Loft::Low => ([x * s, k * x * x + 2.0 * y], hypot(x, y) / speed * (2.0 / b).sqrt()),
            Loft::High => ([k * x, s], (2.0 * b).sqrt() * speed / side.gravity.abs()),
        };
        let along = direction(along.into())? * speed;
        side.launch(along.x, along.y, time)
    }

    /// The catapult's problem: the speed for a fixed `elevation`, in radians.
    ///
    /// `None` if the target is on or above the line of the arm, straight above or below, or there is no gravity.
    pub fn at_elevation(&self, elevation: T) -> Option<Launch<T, D>> {
        let side = self.side()?;
        let (sin, cos) = sin_cos(elevation.as_f64());
        let below_arm = side.x * sin - side.y * cos;
        if !(below_arm > 0.0 && cos > 0.0 && side.x > 0.0 && side.gravity > 0.0) {
            return None;
        }
        let speed = side.x * (side.gravity / (2.0 * below_arm * cos)).sqrt();
        side.launch(speed * cos, speed * sin, (2.0 * below_arm / (side.gravity * cos)).sqrt())
    }

    /// The slowest launch that reaches the target. One straight below gets a drop, at speed 0.
    ///
    /// `None` without gravity, or if the two points are one.
    pub fn least_speed(&self) -> Option<Launch<T, D>> {
        let side = self.side()?;
        let (sum, _) = side.sum_and_difference();
        let along = direction([side.x, sum].into())
            .or_else(|| (side.y < 0.0).then(SVector::zeros))?
            * (side.gravity * sum).sqrt();
        side.launch(along.x, along.y, (2.0 * hypot(side.x, side.y) / side.gravity).sqrt())
    }

    /// The launch that arrives after `time` seconds, which must be above zero.
    pub fn in_time(&self, time: T) -> Option<Launch<T, D>> {
        self.side()?.launch_in(positive(time)?)
    }

    /// The launch that peaks `height` above the muzzle and then comes down on the target.
    ///
    /// `None` if that is below the muzzle or the target, if it leaves no time to fly, or without gravity.
    pub fn over_apex(&self, height: T) -> Option<Launch<T, D>> {
        let side = self.side()?;
        let height = non_negative(height)?;
        let fall_time = |drop: f64| (2.0 * drop / side.gravity).sqrt();
        let time = fall_time(height) + fall_time(height - side.y);
        side.launch(side.x / time, side.gravity * fall_time(height), time)
    }

    /// The launch that crosses the ground at `ground_speed`, as a top-down game's lobs do.
    ///
    /// `None` for a target straight above or below, or a speed that is not above zero.
    pub fn at_ground_speed(&self, ground_speed: T) -> Option<Launch<T, D>> {
        let side = self.side()?;
        side.launch_in(side.x / positive(ground_speed)?)
    }

    /// The same throw at a target that is now at its end and moves on at `target_velocity`.
    pub fn leading(self, target_velocity: impl IntoVector<T, D>) -> Lead<T, D> {
        Lead::new(self, target_velocity.into_vector())
    }
}
