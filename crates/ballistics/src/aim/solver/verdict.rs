//! Whether an arc may be fired, and the weightiest reason why none may.

use super::problem::{Attempt, Problem};
use crate::aim::{AimError, Shot};
use springald_math::Real;
use springald_physics::world::World;

/// What has come of the arcs tried so far: a shot, or the weightiest reason against one.
#[derive(Clone, Copy)]
pub(super) struct Verdict<T: Real, const D: usize>(Option<Attempt<Shot<T, D>, D>>);

impl<T: Real, const D: usize> Verdict<T, D> {
    pub(super) const OPEN: Self = Self(None);

    pub(super) fn is_open(&self) -> bool {
        self.0.is_none()
    }

    pub(super) fn has_shot(&self) -> bool {
        matches!(self.0, Some(Ok(_)))
    }

    /// Whether some arc reaches the target, though the world or the gun's limits may forbid it.
    pub(super) fn has_arc(&self) -> bool {
        matches!(self.0, Some(Ok(_) | Err(AimError::Blocked(_) | AimError::OutsideLimits { .. })))
    }

    pub(super) fn outcome(self) -> Attempt<Shot<T, D>, D> {
        self.0.unwrap_or(Err(AimError::OutOfRange))
    }

    /// Keeps the first shot, or else the first of the weightiest reasons.
    pub(super) fn record(&mut self, outcome: Attempt<Shot<T, D>, D>) {
        let weight = |outcome: &Attempt<_, D>| match outcome {
            Err(AimError::OutOfRange) => 0,
            Err(AimError::OutsideLimits { .. }) => 1,
            Err(AimError::NotConverged) => 2,
            Err(_) => 3,
            Ok(_) => 4,
        };
        if self.0.is_none_or(|earlier| weight(&earlier) < weight(&outcome)) {
            self.0 = Some(outcome);
        }
    }

    /// Records whether the gun and the world allow `shot`, which hits in open space.
    pub(super) fn judge(
        &mut self,
        problem: &Problem<'_, T, D>,
        world: Option<&dyn World<D>>,
        mut shot: Shot<T, D>,
    ) -> Attempt<(), D> {
        if shot.muzzle_speed > problem.gun.muzzle_speed {
            shot = problem.within_top_speed(&problem.seed(&shot))?.unwrap_or(shot);
        }
        self.record(match (problem.within_limits(shot), world) {
            (Ok(shot), Some(world)) => problem.through(world, shot)?.map_err(AimError::Blocked),
            (outcome, _) => outcome,
        });
        Ok(())
    }
}
