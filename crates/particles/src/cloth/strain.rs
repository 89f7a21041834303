//! The passes that end a step, and bring every link within the strain limit.
//!
//! A pass hands a load on by one link, so `n` rows take about `n²` of them. Where that proves slow they
//! gain momentum, as in Nesterov's accelerated descent, which takes about `n`. That never quite converges, so
//! plain passes finish the work.

use super::ClothOptions;
use super::batches::{Batches, Strain};
use super::tethers::{Lead, follow_leaders};
use crate::solver::{Block, Bodies, Planes, Substep, TINY, Wide, clamp_to_interior};

/// How far past the strain limit a link may be left.
const TOLERANCE: f32 = 1.005;

/// The pass that also works outwards from the pins, which is surer but does not conserve momentum.
const LEADING_PASS: usize = 8;

/// Passes between two looks at how they are getting on.
const CHECK_INTERVAL: usize = 32;

/// Momentum ends once so many leave this fraction of the excess, or when only `FINISHING_PASSES` passes remain.
const MOMENTUM_STALLED: f32 = 0.85;
const FINISHING_PASSES: usize = 2 * CHECK_INTERVAL;

/// Plain passes give up once so many leave this fraction: pins or obstacles are forcing it.
const STALLED: f32 = 0.97;

/// Shortening a link by more than it needs makes room for its neighbours, so far fewer passes reach the limit.
const OVER_RELAXATION: f32 = 1.8;

/// The same from the time that momentum starts, when any more would overshoot.
const LATE_RELAXATION: f32 = 1.3;

/// The greatest fraction of one pass's moves that the next makes again.
const MAX_MOMENTUM: f32 = 0.99;

pub(super) struct Limiter<'a> {
    pub options: &'a ClothOptions,
    pub batches: &'a Batches,
    pub leads: &'a [Lead],
    /// Whether pins are known to put the limit out of reach. Passes would then only shake the cloth.
    pub is_forced: bool,
    /// False if the last step left it far past the limit. Something must give, and passes that fought snags would shake it.
    pub heeds_snags: bool,
}

impl Limiter<'_> {
    /// Shortens the links, and gives particles the velocity of that move. `before` is working memory.
    #[inline(always)]
    pub(super) fn hold<F: Wide>(
        &self,
        bodies: &mut Bodies,
        before: &mut Vec<Block>,
        planes: &Planes,
        at: Substep,
    ) {
        before.clone_from(&bodies.shift);
        let is_held = !self.is_forced && self.shorten::<F>(bodies, planes, at);
        let rate = F::splat(1.0 / at.end);
        for ((velocity, shift), before) in
            bodies.velocity.iter_mut().zip(&bodies.shift).zip(&*before)
        {
            velocity.add((shift.load::<F>() - before.load()) * rate);
        }
        if !is_held {
            limit_speeds::<F>(bodies, self.options.gravity.norm(), at.end);
        }
    }

    /// Makes the passes. False if they stall, which shows that something forces the cloth.
    #[inline(always)]
    fn shorten<F: Wide>(&self, bodies: &mut Bodies, planes: &Planes, at: Substep) -> bool {
        let ClothOptions { max_stretch, strain_passes, .. } = *self.options;
        let tolerated = max_stretch * TOLERANCE;
        let mut earlier = f32::MAX;
        let mut has_momentum = false;
        for pass in 1..=strain_passes {
            let relaxation = if pass > CHECK_INTERVAL { LATE_RELAXATION } else { OVER_RELAXATION };
            let excess =
                self.batches.limit::<F>(bodies, Strain { max_stretch, tolerated, relaxation });
            if excess == 0.0 {
                break;
            }
            if pass == LEADING_PASS {
                follow_leaders(bodies, self.leads, max_stretch);
            }
            if has_momentum {
                let age = (pass - CHECK_INTERVAL) as f32;
                add_momentum::<F>(bodies, (age / (age + 2.0)).min(MAX_MOMENTUM));
            }
            if self.heeds_snags {
                planes.depenetrate_spans(bodies, at);
            }
            planes.depenetrate::<F>(bodies, at);
            if let Some(interior) = &self.options.interior {
                clamp_to_interior::<F>(bodies, interior);
            }
            if !pass.is_multiple_of(CHECK_INTERVAL) {
                continue;
            }
            let left = excess / core::mem::replace(&mut earlier, excess);
            if pass == CHECK_INTERVAL {
                bodies.previous.copy_from_slice(&bodies.shift);
            } else if !has_momentum && left > STALLED {
                return false;
            }
            has_momentum = (has_momentum || pass == CHECK_INTERVAL)
                && left <= MOMENTUM_STALLED
                && pass + FINISHING_PASSES < strain_passes;
        }
        true
    }
}

/// Where the passes and the substeps undo each other's work, both leave speed in particles that go nowhere.
/// This allows each only its mean speed over the step, and what gravity adds.
#[inline(always)]
fn limit_speeds<F: Wide>(bodies: &mut Bodies, gravity: f32, dt: f32) {
    for (velocity, shift) in bodies.velocity.iter_mut().zip(&bodies.shift) {
        let allowed = shift.load::<F>().length() * F::splat(1.0 / dt) + F::splat(gravity * dt);
        let now = velocity.load::<F>();
        velocity.store(now * (allowed / now.length().max(F::of(TINY))).min(F::of(1.0)));
    }
}

/// Moves each particle on by `fraction` of its move since the last call.
#[inline(always)]
fn add_momentum<F: Wide>(bodies: &mut Bodies, fraction: f32) {
    for (shift, previous) in bodies.shift.iter_mut().zip(&mut bodies.previous) {
        let reached = shift.load::<F>();
        shift.add((reached - previous.load()) * F::splat(fraction));
        previous.store(reached);
    }
}
