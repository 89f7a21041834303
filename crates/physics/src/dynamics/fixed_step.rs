//! From uneven frames to even ticks.

use springald_math::internal::check;
use springald_math::{Checksum, Digest, InvalidValue, Real};

/// Time short of a tick by this many roundings counts as the tick, so that 2.5 s holds 150 sixtieths.
const ROUNDINGS: f64 = 4.0;
/// The most of a tick that rounding is ever forgiven.
const MAX_SLACK: f64 = 0.01;

/// Banks frame time and pays it out in whole ticks.
///
/// ```
/// use springald_physics::dynamics::FixedStep;
///
/// let mut clock = FixedStep::new(0.25)?.with_max_ticks(3)?;
/// let frame = clock.advance(1.125)?;
/// assert_eq!((frame.ticks, frame.dropped, frame.blend), (3, 0.25, 0.5));
/// assert!(frame.times().eq([0.0, 0.25, 0.5]));
/// # Ok::<(), springald_physics::math::InvalidValue>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias("FixedStepAccumulator", "FixedTimestep", "FixedUpdate", "Accumulator"))]
pub struct FixedStep<T: Real> {
    dt: T,
    max_ticks: u32,
    /// Ticks' worth of time not yet paid out: at least 0 and under 1.
    banked: f64,
    tick: u64,
}

/// What one frame's time buys.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Frame<T> {
    /// How many steps to take now.
    pub ticks: u32,
    /// Seconds thrown away because of the cap on ticks.
    pub dropped: T,
    /// See [`FixedStep::blend`].
    pub blend: T,
    /// The number of the first of these ticks, counted from 0.
    pub first_tick: u64,
    dt: T,
}

impl<T: Real> Frame<T> {
    /// The time at which each of these ticks starts, to pass to its step. Times are multiples of the tick's
    /// length, so they do not depend on how the frames fell.
    pub fn times(&self) -> impl ExactSizeIterator<Item = T> + Clone + use<T> {
        let Self { first_tick, dt, .. } = *self;
        (0..self.ticks).map(move |tick| {
            T::of(first_tick.saturating_add(tick.into()) as f64 * dt.as_f64()).min(T::MAX)
        })
    }
}

impl<T: Real> FixedStep<T> {
    /// Ticks of `dt` seconds, which must be above zero, with no cap.
    pub fn new(dt: T) -> Result<Self, InvalidValue> {
        Ok(Self { dt: check::positive("dt", dt)?, max_ticks: u32::MAX, banked: 0.0, tick: 0 })
    }

    /// Pays out at most `max_ticks` a frame, at least 1, so that one slow frame does not cause a slower one.
    pub fn with_max_ticks(self, max_ticks: u32) -> Result<Self, InvalidValue> {
        check::positive("max_ticks", f64::from(max_ticks))?;
        Ok(Self { max_ticks, ..self })
    }

    /// The length of a tick.
    pub fn dt(&self) -> T {
        self.dt
    }

    /// How many ticks have been paid out, which is the number of the next.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// How far the present lies past the last tick, from 0 to under 1: draw this far from the state before
    /// that tick to the state after it.
    pub fn blend(&self) -> T {
        T::of(self.banked).min(T::ONE - T::EPSILON * T::HALF)
    }

    /// Banks `frame_time` seconds, which must not be negative, and pays out the whole ticks.
    pub fn advance(&mut self, frame_time: T) -> Result<Frame<T>, InvalidValue> {
        let frame_time = check::non_negative("frame_time", frame_time)?;
        let owed = (self.banked + frame_time.as_f64() / self.dt.as_f64()).min(f64::MAX);
        let slack = (owed * ROUNDINGS * T::EPSILON.as_f64()).min(MAX_SLACK);
        let whole = if frame_time > T::ZERO { (owed + slack).floor() } else { 0.0 };
        let ticks = whole.min(f64::from(self.max_ticks));
        self.banked = (owed - whole).max(0.0);
        let dropped = T::of((whole - ticks) * self.dt.as_f64()).min(T::MAX);
        let ticks = ticks as u32;
        let first_tick = self.tick;
        self.tick = first_tick.saturating_add(ticks.into());
        Ok(Frame { ticks, dropped, blend: self.blend(), first_tick, dt: self.dt })
    }
}

impl<T: Real> Digest for FixedStep<T> {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.dt).add(&self.max_ticks).add(&self.banked).add(&self.tick);
    }
}

springald_math::versioned!(FixedStep<T: Real> { dt, max_ticks, banked, tick }, |saved: &Self| {
    Self::new(saved.dt)?.with_max_ticks(saved.max_ticks)?;
    check::within("banked", saved.banked, 0.0..=1.0_f64.next_down())
});
