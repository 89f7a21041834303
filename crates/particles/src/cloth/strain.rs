//! The passes that end a step, and bring every thread within the strain limit.
//!
//! A pass hands a load on by one thread, so `n` rows take about `n²` of them. Where that proves slow they
//! coast, as in Nesterov's accelerated descent, which takes about `n`. Coasting never quite settles, so
//! plain passes finish the work.

use super::ClothOptions;
use super::batches::{Batches, Strain};
use super::tethers::{Lead, follow_leaders};
use crate::solver::{Bodies, Planes, Substep, Wide};

/// How far past the strain limit a link may be left.
const TOLERANCE: f32 = 1.005;

/// The pass that also works outwards from the pins, which is surer but does not conserve momentum.
const LEADING_PASS: usize = 8;

/// Passes between two looks at how they are getting on.
const PATIENCE: usize = 32;

/// Coasting ends once so many leave this share of the excess, or when only `FINISHING` passes remain.
const COASTING_STALLED: f32 = 0.85;
const FINISHING: usize = 2 * PATIENCE;

/// Plain passes give up once so many leave this share: pins or obstacles are forcing it.
const STALLED: f32 = 0.97;

/// Shortening a thread by more than it needs makes room for its neighbours, so far fewer passes reach the limit.
const OVER_RELAXATION: f32 = 1.8;

/// The same from the time that coasting starts, when any more would overshoot.
const LATE_RELAXATION: f32 = 1.3;

/// The greatest share of one pass's moves that the next makes again.
const MAX_COASTING: f32 = 0.99;

pub(super) struct Limiter<'a> {
    pub options: &'a ClothOptions,
    pub batches: &'a Batches,
    pub leads: &'a [Lead],
}

impl Limiter<'_> {
    #[inline(always)]
    pub(super) fn hold<F: Wide>(&self, bodies: &mut Bodies, planes: &Planes, at: Substep) {
        let ClothOptions { max_stretch, strain_passes, .. } = *self.options;
        let (tolerated, mut earlier, mut is_coasting) = (max_stretch * TOLERANCE, f32::MAX, false);
        for pass in 1..=strain_passes {
            let relaxation = if pass > PATIENCE { LATE_RELAXATION } else { OVER_RELAXATION };
            let excess =
                self.batches.limit::<F>(bodies, Strain { max_stretch, tolerated, relaxation });
            if excess == 0.0 {
                break;
            }
            if pass == LEADING_PASS {
                follow_leaders(bodies, self.leads, max_stretch);
            }
            if is_coasting {
                let age = (pass - PATIENCE) as f32;
                coast::<F>(bodies, (age / (age + 2.0)).min(MAX_COASTING));
            }
            planes.confine::<F>(bodies, at);
            if !pass.is_multiple_of(PATIENCE) {
                continue;
            }
            let left = excess / core::mem::replace(&mut earlier, excess);
            if pass == PATIENCE {
                bodies.previous.copy_from_slice(&bodies.shift);
            } else if !is_coasting && left > STALLED {
                break;
            }
            is_coasting = (is_coasting || pass == PATIENCE)
                && left <= COASTING_STALLED
                && pass + FINISHING < strain_passes;
        }
    }
}

/// Moves each particle on by `share` of its move since the last call.
#[inline(always)]
fn coast<F: Wide>(bodies: &mut Bodies, share: f32) {
    for (shift, previous) in bodies.shift.iter_mut().zip(&mut bodies.previous) {
        let reached = shift.load::<F>();
        shift.add((reached - previous.load()) * F::splat(share));
        previous.store(reached);
    }
}
