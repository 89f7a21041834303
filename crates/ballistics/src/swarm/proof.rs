//! Proving that a round's next steps hit nothing, so that they need not be cast.
//!
//! A proof never supplies a hit: rounds always integrate, and every hit comes from that tick's own cast.
//! So guessing badly here costs time, and changes no result.

use springald_math::{Aabb, SVector};
use springald_physics::world::{Cast, World};

/// Covers the few roundings in working out a box, as a share of its coordinates.
const ROUNDING: f32 = 4.0 * f32::EPSILON;

/// A straight path is proved this many ticks ahead at most: the bound on its drift grows with them.
const MAX_STRAIGHT_TICKS: u32 = 1024;

/// An arc is looked along until it is back at its present height, but within these many seconds.
const HORIZON: [f32; 2] = [1.0, 30.0];

/// The box leans toward where drag and wind are pushing the round, by the speed that they add in this many seconds.
const LEAN: f32 = 0.5;

/// What the swarm's proofs rest on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Premises<const D: usize> {
    pub(super) revision: u64,
    pub(super) bounds: Aabb<f32, D>,
    /// The step, if there are no forces: proofs then count ticks along a line.
    pub(super) straight_dt: Option<f32>,
}

/// The steps that proofs have lately saved each, among a chunk of rounds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Payoff(f32);

impl Payoff {
    /// A proof costs about as much as this many short casts.
    const BREAK_EVEN: f32 = 2.5;
    /// So that one long flight does not pay for many futile proofs.
    const MOST: f32 = 16.0;
    /// While proofs do not pay, one step in this many still tries, to notice when they would.
    const SAMPLE: u32 = 32;

    #[inline(always)]
    pub(super) fn is_worth_trying(self, turn: u32) -> bool {
        self.0 >= Self::BREAK_EVEN || turn.is_multiple_of(Self::SAMPLE)
    }

    /// Notes that a proof saved about `steps`, and returns how many steps that round should now simply cast.
    #[inline(always)]
    pub(super) fn record(&mut self, steps: f32) -> u8 {
        self.0 += (steps.min(Self::MOST) - self.0) / 32.0;
        if steps < Self::BREAK_EVEN { 2 } else { 0 }
    }
}

impl Default for Payoff {
    fn default() -> Self {
        Self(Self::MOST)
    }
}

#[inline(always)]
fn magnitude<const D: usize>(bounds: &Aabb<f32, D>) -> f32 {
    (0..D).fold(0.0, |most, axis| {
        let reach =
            if -bounds.min[axis] > bounds.max[axis] { -bounds.min[axis] } else { bounds.max[axis] };
        if reach > most { reach } else { most }
    })
}

/// What is known of where a round is going.
pub(super) struct Heading<const D: usize> {
    pub(super) velocity: SVector<f32, D>,
    pub(super) acceleration: SVector<f32, D>,
    /// The part of the acceleration that will last.
    pub(super) gravity: SVector<f32, D>,
}

/// A box that holds `step`, in which the round's centre can go anywhere; and about how many seconds it will stay in it.
///
/// The box grows from the step toward where the round is heading until it meets something.
#[inline]
pub(super) fn prove_box<W: World<D> + ?Sized, const D: usize>(
    world: &W,
    step: &Cast<D>,
    Heading { velocity, acceleration, gravity }: Heading<D>,
) -> Option<(Aabb<f32, D>, f32)> {
    let back_down = -2.0 * velocity.dot(&gravity) / gravity.dot(&gravity);
    let horizon = if back_down > HORIZON[0] { back_down.min(HORIZON[1]) } else { HORIZON[0] };
    let path = Aabb::from_corners(step.start, step.end);
    let onward = step.end + velocity * horizon;
    let ahead = path
        .including(onward + acceleration * (LEAN * horizon))
        .including(onward + gravity * (0.5 * horizon * horizon));

    let reach = [step.radius + (step.radius + magnitude(&path)) * ROUNDING; D];
    let (from, to) = (path.grow(reach), ahead.including(onward).grow(reach));
    let share = world.clearance(&from, &to, step.filter.layers);
    (share > 0.0).then(|| {
        let share = share.min(1.0);
        let grown = Aabb::new(
            from.min + (to.min - from.min) * share,
            from.max + (to.max - from.max) * share,
        );
        (grown.grow([-step.radius - magnitude(&grown) * ROUNDING; D]).union(&path), share * horizon)
    })
}

/// The boxes round a straight round now and after `ticks` steps of `stride`, widened by all that rounding can make it drift.
#[inline]
pub(super) fn straight_path<const D: usize>(
    position: SVector<f32, D>,
    stride: SVector<f32, D>,
    radius: f32,
    ticks: u32,
) -> [Aabb<f32, D>; 2] {
    let far = position + stride * ticks as f32;
    let drift = (magnitude(&Aabb::from_corners(position, far)) + radius) * f32::EPSILON;
    [(position, 0), (far, ticks)]
        .map(|(center, ticks)| Aabb::around(center, [radius + drift * (ticks as f32 + 4.0); D]))
}

/// How many steps of `stride` are free, counting `step`; and whether something ends them. At most `ticks`.
#[inline]
pub(super) fn prove_line<W: World<D> + ?Sized, const D: usize>(
    world: &W,
    step: &Cast<D>,
    stride: SVector<f32, D>,
    ticks: u32,
) -> (u32, bool) {
    let ticks = ticks.min(MAX_STRAIGHT_TICKS) + 1;
    let [from, to] = straight_path(step.start, stride, step.radius, ticks);
    let share = world.clearance(&from, &to, step.filter.layers).min(1.0);
    ((share * ticks as f32 * (1.0 - ROUNDING)) as u32, share < 1.0)
}
