//! The loop that a game writes by hand: the same flight step in scalar code, then a ray for each round.

use super::work;
use crate::Lap;
use springald::ballistics::hitbox::Hitbox;
use springald::math::{Aabb, SVector};
use springald::physics::dynamics::STANDARD_GRAVITY;
use springald_examples::barrage::{Barrage, DRAG_A_METRE, DT, Shot, Tally, next_shot, pace};

pub(super) enum Struck {
    Wall,
    Target,
}

pub(super) struct UsualLoop<const D: usize> {
    rounds: Vec<(Shot<D>, u32)>,
    shots: Vec<Shot<D>>,
    bounds: Aabb<f32, D>,
    pub(super) targets: Vec<Hitbox<D>>,
    tick: u32,
}

impl<const D: usize> From<&Barrage<D>> for UsualLoop<D> {
    fn from(barrage: &Barrage<D>) -> Self {
        let rounds = barrage
            .swarm
            .iter()
            .map(|round| ([round.position, round.velocity], *round.data))
            .collect();
        let Barrage { shots, targets, bounds, tick, .. } = barrage;
        Self {
            rounds,
            shots: shots.clone(),
            bounds: *bounds,
            targets: targets.clone(),
            tick: *tick,
        }
    }
}

impl<const D: usize> UsualLoop<D> {
    pub(super) fn lap(&mut self, ticks: usize, mut step: impl FnMut(&mut Self) -> Tally) -> Lap {
        Lap::time(ticks * self.rounds.len(), || (0..ticks).map(|_| work(step(self))).sum())
    }

    /// `cast` is given a step's start and motion.
    pub(super) fn step<const HAS_FORCES: bool>(
        &mut self,
        cast: impl Fn(&SVector<f32, D>, &SVector<f32, D>) -> Option<Struck>,
    ) -> Tally {
        self.step_with(|[position, velocity], _| {
            let motion = if HAS_FORCES { fly(velocity, drag(velocity)) } else { *velocity * DT };
            let struck = cast(position, &motion);
            *position += motion;
            struck
        })
    }

    /// `advance` moves a round on. It is also given the number of its shot.
    pub(super) fn step_with(
        &mut self,
        mut advance: impl FnMut(&mut Shot<D>, u32) -> Option<Struck>,
    ) -> Tally {
        let mut tally = Tally::default();
        for (round, shot) in &mut self.rounds {
            match advance(round, *shot) {
                Some(Struck::Wall) => tally.walls += 1,
                Some(Struck::Target) => tally.targets += 1,
                None if self.bounds.contains(round[0]) => continue,
                None => {}
            }
            *shot = next_shot(*shot, self.shots.len());
            *round = self.shots[*shot as usize];
        }
        pace(&mut self.targets, self.tick);
        self.tick += 1;
        tally
    }
}

/// The acceleration of the usual drag.
#[inline(always)]
pub(super) fn drag<const D: usize>(velocity: &SVector<f32, D>) -> SVector<f32, D> {
    velocity * (-DRAG_A_METRE * velocity.norm())
}

/// Takes the flight step under gravity and this `acceleration`, and gives its motion.
#[inline(always)]
pub(super) fn fly<const D: usize>(
    velocity: &mut SVector<f32, D>,
    mut acceleration: SVector<f32, D>,
) -> SVector<f32, D> {
    acceleration[1] -= STANDARD_GRAVITY as f32;
    let motion = (*velocity + acceleration * (0.5 * DT)) * DT;
    *velocity += acceleration * DT;
    motion
}
