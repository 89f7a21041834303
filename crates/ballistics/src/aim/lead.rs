//! Parabolas that meet a moving target.

use super::intercept::meeting_time;
use super::launch::{Vector, axis, positive};
use super::{Launch, Loft, Throw};
use crate::upright::Upright;
use springald_math::internal::{convert, is_finite};
use springald_math::{IntoVector, Real, SVector};

/// A [`Throw`] at a target that moves, and may accelerate. It keeps the throw's up, and bad input gives `None`.
///
/// ```
/// use springald_ballistics::aim::{Loft, Throw};
///
/// let lead = Throw::new([0.0, 0.0], [30.0, 5.0], 10.0_f64).leading([4.0, 0.0]);
/// assert!((lead.at_speed(25.0, Loft::Low).unwrap().time - 1.63649).abs() < 1e-5);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lead<T: Real, const D: usize> {
    throw: Throw<T, D>,
    velocity: SVector<T, D>,
    acceleration: SVector<T, D>,
}

/// The target as seen by a round dropped from the muzzle: at `offset + velocity·t + curve·t²`.
struct Relative<const D: usize> {
    /// The axes of the vectors below.
    upright: Upright<D>,
    offset: Vector<D>,
    velocity: Vector<D>,
    curve: Vector<D>,
}

impl<T: Real, const D: usize> Lead<T, D> {
    pub(super) fn new(throw: Throw<T, D>, velocity: SVector<T, D>) -> Self {
        Self { throw, velocity, acceleration: SVector::zeros() }
    }

    /// The same target with a steady `acceleration`: gravity, if it is falling. The default is none.
    #[must_use]
    pub fn with_acceleration(self, acceleration: impl IntoVector<T, D>) -> Self {
        Self { acceleration: acceleration.into_vector(), ..self }
    }

    /// The earliest or the latest launch at `speed` that meets the target.
    ///
    /// `None` out of range, or if the target starts on the muzzle. A target that falls as the round does has no high arc.
    pub fn at_speed(&self, speed: T, loft: Loft) -> Option<Launch<T, D>> {
        let relative = self.relative()?;
        let speed = positive(speed)?;
        let times = relative.meeting_times(speed);
        relative.launch_in(match loft {
            Loft::Low => *times.as_slice().first()?,
            Loft::High if relative.is_straight() => return None,
            Loft::High => *times.as_slice().last()?,
        })
    }

    /// Every launch at `speed` that meets the target, earliest first: four at most.
    pub fn all_at_speed(&self, speed: T) -> impl Iterator<Item = Launch<T, D>> + use<T, D> {
        self.relative().zip(positive(speed)).into_iter().flat_map(|(relative, speed)| {
            let Roots { values, count } = relative.meeting_times(speed);
            values.into_iter().take(count).filter_map(move |time| relative.launch_in(time))
        })
    }

    /// The launch that meets the target after `time` seconds, which must be above zero.
    pub fn in_time(&self, time: T) -> Option<Launch<T, D>> {
        self.relative()?.launch_in(positive(time)?)
    }

    fn relative(&self) -> Option<Relative<D>> {
        let side = self.throw.side()?;
        let velocity = side.upright.to_local(convert(self.velocity));
        let acceleration = side.upright.to_local(convert(self.acceleration));
        let curve = (acceleration + axis(1) * side.gravity) * 0.5;
        (is_finite(&velocity) && is_finite(&curve)).then_some(Relative {
            upright: side.upright,
            offset: side.offset,
            velocity,
            curve,
        })
    }
}

impl<const D: usize> Relative<D> {
    fn is_straight(&self) -> bool {
        self.curve.norm_squared() == 0.0
    }

    fn velocity_for(&self, time: f64) -> Vector<D> {
        self.offset / time + self.velocity + self.curve * time
    }

    fn launch_in<T: Real>(&self, time: f64) -> Option<Launch<T, D>> {
        Launch::new(&self.upright, self.velocity_for(time), time)
    }

    /// The positive roots of |offset + velocity·t + curve·t²|² − (speed·t)².
    ///
    /// A polynomial is monotonic between its derivative's roots, so each derivative's roots bracket the next's.
    fn meeting_times(&self, speed: f64) -> Roots {
        let Self { offset: d, velocity: u, curve: h, .. } = self;
        let mut none = Roots::default();
        if d.norm_squared() == 0.0 {
            return none;
        }
        if self.is_straight() {
            meeting_time(*d, *u, speed, 0.0).into_iter().for_each(|time| none.push(time));
            return none;
        }
        let c4 = h.dot(h);
        let c3 = 2.0 * u.dot(h);
        let c1 = 2.0 * d.dot(u);
        let c2 = u.dot(u) + 2.0 * d.dot(h) - speed * speed;
        // Twice the bound on the roots, so that none lies on the end.
        let w = u.norm() + speed;
        let end = (w + (w * w + 4.0 * h.norm() * d.norm()).sqrt()) / h.norm();
        if !(end.is_finite() && c4.is_finite() && c2.is_finite() && c1.is_finite()) {
            return none;
        }
        let mut turns = none;
        let inflection = -c3 / (4.0 * c4);
        if 0.0 < inflection && inflection < end {
            turns.push(inflection);
        }
        turns
            .bracket(end, |t| (12.0 * c4 * t + 6.0 * c3) * t + 2.0 * c2)
            .bracket(end, |t| ((4.0 * c4 * t + 3.0 * c3) * t + 2.0 * c2) * t + c1)
            .bracket(end, |t| if t > 0.0 { self.velocity_for(t).norm() - speed } else { 1.0 })
    }
}

/// Positive roots in rising order.
#[derive(Clone, Copy, Default)]
struct Roots {
    values: [f64; 4],
    count: usize,
}

impl Roots {
    fn as_slice(&self) -> &[f64] {
        &self.values[..self.count]
    }

    fn push(&mut self, root: f64) {
        self.values[self.count] = root;
        self.count += 1;
    }

    /// The roots up to `end` of a function that changes sign at most once between each of these and the next.
    fn bracket(&self, end: f64, function: impl Fn(f64) -> f64) -> Self {
        let mut roots = Self::default();
        let mut start = 0.0;
        let mut before = function(0.0);
        for stop in self.as_slice().iter().copied().chain([end]) {
            let after = function(stop);
            if after == 0.0 {
                roots.push(stop);
            } else if before != 0.0 && (before < 0.0) != (after < 0.0) {
                roots.push(bisect(start, stop, |t| (function(t) < 0.0) == (before < 0.0)));
            }
            start = stop;
            before = after;
        }
        roots
    }
}

/// The first value that is not `too_low`. Positive floats are ordered as their bits are, so halving those
/// reaches the last digit in 63 turns at any scale.
fn bisect(low: f64, high: f64, too_low: impl Fn(f64) -> bool) -> f64 {
    let mut low = low.to_bits();
    let mut high = high.to_bits();
    while high > low + 1 {
        let middle = low.midpoint(high);
        if too_low(f64::from_bits(middle)) { low = middle } else { high = middle }
    }
    f64::from_bits(high)
}
