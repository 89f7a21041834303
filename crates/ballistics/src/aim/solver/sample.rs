//! How far the target is from being hit at one given time.

use super::problem::{Attempt, Problem};
use super::trial::{Fidelity, Flown};
use crate::aim::launch::{Vector, length, level};
use springald_math::Real;
use springald_math::internal::check;
use springald_math::nalgebra::SMatrix;

const MAX_FLIGHTS: usize = 30;
/// The search gives up on a sample after this many flights in a row that bring it no nearer.
const MAX_SETBACKS: usize = 6;
/// A gap is measured to this fraction of itself, since far from a root little more than its sign matters.
const GAP_PRECISION: f64 = 0.03;
/// How near rough flights are brought to the target, as a fraction of its distance. They are no truer than this.
const ROUGH_GOAL: f64 = 1e-4;

/// The launch that is on the target at `time`, were the gun able to make it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sample<const D: usize> {
    pub(super) time: f64,
    /// Its velocity in units of the muzzle speed. Beyond what the gun can do, reach is taken to grow in proportion.
    pub(super) control: Vector<D>,
    /// How far the gun is from being able to: see [`Problem::gap`].
    pub(super) gap: f64,
    /// A bound on the error in `gap`.
    pub(super) error: f64,
    /// The size of `gap` that counts as zero.
    pub(super) goal: f64,
    /// A round that was dropped from the pivot.
    pub(super) dropped: Flown<D>,
    /// The direction from `dropped` to the target, and the distance.
    pub(super) bearing: Vector<D>,
    pub(super) distance: f64,
    /// The length of `control` over what a vacuum would need.
    pub(super) effort: f64,
    /// The direction of `control` less what a vacuum would need.
    pub(super) bend: Vector<D>,
    /// How fast the round itself moves along `bearing`.
    pub(super) closing: f64,
}

impl<T: Real, const D: usize> Problem<'_, T, D> {
    /// How far from a dropped round a fired one is at `time`, in a vacuum.
    pub(super) fn vacuum_reach(&self, time: f64) -> f64 {
        self.barrel + self.speed * time
    }

    /// Zero when the gun can launch along `barrel` at `needed / available` of its speed.
    ///
    /// For a gun it is the speed lacking, as a fraction that stays within ±2. For a catapult it is the sine of the
    /// angle above the arm.
    pub(super) fn gap(&self, barrel: Vector<D>, needed: f64, available: f64) -> f64 {
        match self.arm {
            None => 2.0 * (needed - available) / (needed + available),
            Some((sin, cos)) => {
                let barrel = self.upright.to_local(barrel);
                barrel[1] * cos - length(level(barrel)) * sin
            }
        }
    }

    /// The sample at the moment of firing, when forces have had no effect.
    pub(super) fn first_sample(&self) -> Sample<D> {
        let offset = self.target.position(0.0) - self.pivot;
        let bearing = self.unit_or_up(offset);
        let distance = length(offset);
        let dropped = Flown::new(&self.dropped());
        Sample {
            time: 0.0,
            control: bearing,
            gap: self.gap(bearing, distance, self.barrel),
            error: 0.0,
            goal: 0.0,
            dropped,
            bearing,
            distance,
            effort: 1.0,
            bend: Vector::zeros(),
            closing: dropped.rate.dot(&bearing) + self.speed,
        }
    }

    /// The nearest to `control` that the gun can fire, and how many times further `control` is taken to reach.
    pub(super) fn within_power(&self, control: Vector<D>) -> (Vector<D>, f64) {
        let stretch = if self.arm.is_some() { length(control).max(1.0) } else { length(control) };
        (control / stretch, stretch)
    }

    /// Finds the control by Broyden's method, from a guess at its `effort` and `bend`.
    pub(super) fn sample(
        &self,
        time: f64,
        guess: (f64, Vector<D>),
        fidelity: Fidelity,
    ) -> Attempt<Sample<D>, D> {
        let dropped = self.fly(self.dropped(), time, fidelity)?;
        let offset =
            check::vector("target's position", self.target.position(time))? - dropped.position;
        let reach = self.vacuum_reach(time);
        let bearing = self.unit_or_up(offset);
        let distance = length(offset).max(reach * f64::EPSILON);
        let rounding = self.rounding(time, fidelity);
        let goal = match fidelity {
            Fidelity::Rough => (rounding / distance).max(ROUGH_GOAL),
            Fidelity::Real => self.tolerance.max(rounding) / (8.0 * distance),
        };

        // Gives the control, how far its round is from the target as a fraction of the distance, and its speed that way.
        let try_out = |control: Vector<D>| -> Attempt<_, D> {
            let (fired, mut stretch) = self.within_power(control);
            let flown = self.fly(self.round(fired), time, fidelity)?;
            let reached = (flown.position - dropped.position) / distance;
            if self.arm.is_none() {
                // A gun's control is only ever stretched, so its length can be put right without another flight.
                stretch = 1.0 / length(reached).max(f64::EPSILON);
            }
            Ok((fired * stretch, reached * stretch - bearing, flown.rate.dot(&bearing)))
        };
        let gap_of = |control| self.gap(self.unit_or_up(control), length(control), 1.0);

        let (mut control, mut miss, mut closing) =
            try_out(self.unit_or_up(bearing + guess.1) * (guess.0 * distance / reach))?;
        let mut inverse = SMatrix::<f64, D, D>::identity() * length(control);
        let mut setbacks = 0;
        for _ in 1..MAX_FLIGHTS {
            let wanted = (GAP_PRECISION * gap_of(control).abs().min(0.5)).max(goal);
            if length(miss) <= wanted || setbacks == MAX_SETBACKS {
                break;
            }
            let step = -inverse * miss;
            let longest = length(control) * 0.75 / (1 + setbacks) as f64;
            let tried = try_out(control + step * (longest / length(step)).min(1.0))?;
            let moved = tried.0 - control;
            let change = tried.1 - miss;
            if change.norm_squared() > 0.0 {
                inverse +=
                    (moved - inverse * change) * (change.transpose() / change.norm_squared());
            }
            if length(tried.1) < length(miss) {
                (control, miss, closing) = tried;
                setbacks = 0;
            } else {
                setbacks += 1;
            }
        }
        Ok(Sample {
            time,
            control,
            gap: gap_of(control),
            error: length(miss),
            goal,
            dropped,
            bearing,
            distance,
            effort: length(control) * reach / distance,
            bend: self.unit_or_up(control) - bearing,
            closing,
        })
    }
}
