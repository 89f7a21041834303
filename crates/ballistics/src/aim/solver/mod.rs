//! Aiming under any forces.
//!
//! At each time t, the rounds fired in all directions form a closed surface round one that was merely dropped.
//! The target is hit when it crosses that surface: inwards on the low arc, outwards on the high one. So:
//!
//! - [`sample`] measures, for one t, how far the target lies outside the surface, and the direction towards it.
//! - [`search`] follows that one number through time to each of its roots. If there is none, the target is out of range.
//! - [`polish`] corrects a root until the game's own steps hit, and [`obstacle`] sweeps those through the world.
//! - [`pass`] takes the arcs in the order asked for, and [`verdict`] keeps the shot or the reason against one.
//!
//! The search runs on [rough flights](trial) of a few long steps, so that only two or three real ones are needed.
//! Where the two kinds disagree enough to matter, as at the very limit of range, it runs again on real ones.
//!
//! Planets fold that surface over itself, so there a [`fan`] of rounds looks for what the search misses. [`choice`]
//! decides between the two.

mod choice;
mod fan;
mod flights;
mod obstacle;
mod pass;
mod polish;
mod problem;
mod sample;
mod search;
mod sketch;
mod trial;
mod verdict;

use super::{AimError, Gun, Loft, Shot, Target};
use problem::{Problem, Settings};
use springald_math::internal::check;
use springald_math::{InvalidValue, Real};
use springald_physics::dynamics::{ForceModel, Pipeline, Projectile};
use springald_physics::world::World;

/// Aims a [`Gun`] at a [`Target`] through the very pipeline and step that the game runs.
///
/// Every answer has been flown with them, so firing it gives the same path, bit for bit. Solving allocates nothing.
/// The `with_*` settings are checked when it solves.
#[derive(Debug)]
#[doc(alias("FiringSolution", "AimSolver", "SuggestProjectileVelocity"))]
pub struct Solver<'a, T, F> {
    pipeline: &'a Pipeline<F>,
    settings: Settings<T>,
}

impl<T: Copy, F> Clone for Solver<'_, T, F> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Copy, F> Copy for Solver<'_, T, F> {}

impl<'a, T: Real, F> Solver<'a, T, F> {
    /// A solver for rounds that `pipeline` steps by `dt`, which must be above zero. It gives the earliest arc
    /// that the gun's limits and the world allow.
    pub fn new(pipeline: &'a Pipeline<F>, dt: T) -> Result<Self, InvalidValue> {
        let settings = Settings {
            dt: check::positive("dt", dt)?,
            tolerance: None,
            loft: Loft::Low,
            falls_back: true,
            start_time: T::ZERO,
            max_time: T::of(600.0),
            max_steps: 5_000_000,
        };
        Ok(Self { pipeline, settings })
    }

    /// The greatest miss, in metres; above zero.
    ///
    /// The default is 1 cm, or as near as the solver gets where rounding rules that out: an `f32` flight far from
    /// the origin gathers up to a rounding of its coordinates each tick. A tolerance set here is never exceeded.
    #[must_use]
    pub fn with_tolerance(mut self, tolerance: T) -> Self {
        self.settings.tolerance = Some(tolerance);
        self
    }

    /// Considers this arc and no other.
    #[must_use]
    pub fn with_loft(mut self, loft: Loft) -> Self {
        self.settings.loft = loft;
        self.settings.falls_back = false;
        self
    }

    /// Tries this arc first, and the others in turn if it is blocked or outside the limits.
    #[must_use]
    pub fn with_preferred_loft(mut self, loft: Loft) -> Self {
        self.settings.loft = loft;
        self.settings.falls_back = true;
        self
    }

    /// The pipeline's time at the moment of firing, for forces that change with it. The default is 0.
    #[must_use]
    pub fn with_start_time(mut self, start_time: T) -> Self {
        self.settings.start_time = start_time;
        self
    }

    /// The longest flight, in seconds, such as the round's lifetime. The default is 600.
    #[must_use]
    pub fn with_max_time(mut self, max_time: T) -> Self {
        self.settings.max_time = max_time;
        self
    }

    /// Gives up with [`AimError::NotConverged`] after this many steps of all trial flights together.
    ///
    /// The default is 5,000,000. Most shots take a few times the steps of their own flight, and a few hundred more.
    #[must_use]
    pub fn with_max_steps(mut self, max_steps: u32) -> Self {
        self.settings.max_steps = max_steps;
        self
    }

    /// The shot that hits `target` in open space.
    pub fn solve<'t, const D: usize>(
        &self,
        gun: &Gun<T, D>,
        target: impl Into<Target<'t, T, D>>,
    ) -> Result<Shot<T, D>, AimError<D>>
    where
        F: ForceModel<Projectile<T, D>>,
    {
        choice::choose(&Problem::new(self.pipeline, self.settings, gun, target.into())?, None)
    }

    /// The shot that hits `target` without first hitting `world`, between the pivot and the muzzle or in flight.
    ///
    /// The surface that the target lies on does not block it. A round that would meet that surface more than two
    /// of its radii from the target is aimed a radius above it instead, so that it comes down touching the target.
    pub fn solve_in<'t, const D: usize>(
        &self,
        world: &(impl World<D> + ?Sized),
        gun: &Gun<T, D>,
        target: impl Into<Target<'t, T, D>>,
    ) -> Result<Shot<T, D>, AimError<D>>
    where
        F: ForceModel<Projectile<T, D>>,
    {
        choice::choose(
            &Problem::new(self.pipeline, self.settings, gun, target.into())?,
            Some(&world),
        )
    }
}
