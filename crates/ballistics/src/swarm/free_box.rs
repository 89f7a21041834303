//! Proving that a round's next steps hit nothing, so that they need not be cast.
//!
//! The world says that a box, still or in steady motion, is free, and each step checks that the round is still in it.
//! That holds whatever the forces. A free box never supplies a hit: rounds always integrate, and every hit
//! comes from that tick's own cast. So guessing badly here costs time, and changes no result.

use crate::round::{FreeBox, LANDING_CASTS, ROUNDING};
use springald_math::internal::magnitude;
use springald_math::{Aabb, SVector};
use springald_physics::world::Cast;

/// A moving box looks this many steps ahead at most: the round's rounding drifts from it as they go.
const MAX_MOVING_STEPS: f32 = 1024.0;

/// A still box is grown along an arc until that is back at its present height, but within these many seconds.
const STILL_SECONDS: [f32; 2] = [3.0, 30.0];

/// A still box leans toward where drag and wind are pushing the round, by the speed that they add in this many seconds.
const LEAN: f32 = 0.5;

// The rest were found by timing the benchmarks.

/// For each fraction of its speed that drag would take while its box moves, how much further an arc bows, and how far it strays.
const FADING_BOW: f32 = 0.7;
const FADING_STRAY: f32 = 0.1;

/// A moving box looks this many times as far ahead as boxes have lately lasted. It costs by its length, even past a wall.
const LOOK_AHEAD: f32 = 1.2;

/// A still box that lasts fewer steps than this is too cramped to try another.
const CRAMPED_STEPS: f32 = 40.0;

/// A steered round's box grows this many steps ahead, and by this fraction of that to every side.
const ROOMY_STEPS: f32 = 256.0;
const SWERVE: f32 = 0.4;

/// Where that has no room, so many steps are cast before the next try.
const CRAMPED_CASTS: u8 = 4;

/// A sphere's cast costs this many of a point's, so saving one counts for more.
const SWEEP_COST: f32 = 1.6;

/// Still boxes are tried only while boxes save this many steps: indoors they never would.
const OPEN_AIR_STEPS: f32 = 20.0;

/// What a round tries when it leaves its free box.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum NextBox {
    /// A small box that moves with it: best near surfaces, and for straight flight.
    #[default]
    Moving,
    /// Another moving box, on the way down.
    MovingAgain,
    /// A still box, grown until it meets something: best in the open.
    Still,
    /// A still box that grows to all sides: for a round that is steered.
    Roomy,
    /// It is about to land: cast this many more steps.
    Cast(u8),
}

/// The steps that free boxes have lately saved each, among a chunk of rounds.
#[derive(Clone, Copy, Debug)]
pub(super) struct StepsSaved(f32);

impl StepsSaved {
    /// A free box costs about as much as this many short rays.
    const BREAK_EVEN: f32 = 4.0;
    /// So that one long flight does not pay for many futile boxes.
    const MOST: f32 = 32.0;
    /// While boxes do not pay, one step in this many still tries, to notice when they would.
    const SAMPLE: u32 = 256;

    #[inline(always)]
    pub(super) fn is_worth_trying(self, turn: u32) -> bool {
        self.0 >= Self::BREAK_EVEN || turn.is_multiple_of(Self::SAMPLE)
    }

    /// Notes a box that an edit of the world has cut short. If that is common, smaller boxes are tried, or none.
    #[inline(always)]
    pub(super) fn record_loss(&mut self) {
        self.record(0.0);
    }

    #[inline(always)]
    fn record(&mut self, steps: f32) {
        self.0 += ((if steps < Self::MOST { steps } else { Self::MOST }) - self.0) / 32.0;
    }
}

impl Default for StepsSaved {
    fn default() -> Self {
        Self(Self::MOST)
    }
}

/// A step that has just been taken, and what it tells of the next.
pub(super) struct LastStep<'a, const D: usize> {
    pub(super) step: &'a Cast<D>,
    /// The round's age before the step and after it.
    pub(super) ages: [f32; 2],
    pub(super) dt: f32,
    /// Before the step.
    pub(super) velocity: SVector<f32, D>,
    pub(super) acceleration: SVector<f32, D>,
    /// The part of the acceleration that will last.
    pub(super) gravity: SVector<f32, D>,
    /// Outside these its flight ends.
    pub(super) bounds: &'a Aabb<f32, D>,
}

/// A box that waits for the world to say how far it is free.
#[derive(Clone, Copy, Debug)]
pub(super) struct Proposal<const D: usize> {
    /// A moving box's `inside`, or for a still one the least that it holds.
    inside: Aabb<f32, D>,
    /// A moving box's velocity; `None` for a still one.
    drift: Option<SVector<f32, D>>,
    radius: f32,
    ages: [f32; 2],
    /// How far ahead it looks.
    seconds: f32,
    steps: f32,
    is_rising: bool,
    is_roomy: bool,
}

impl<const D: usize> LastStep<'_, D> {
    /// The box to ask the world about, as it starts and as it ends; and what to make of the answer.
    #[inline]
    pub(super) fn propose(
        &self,
        next: NextBox,
        saved: StepsSaved,
    ) -> ([Aabb<f32, D>; 2], Proposal<D>) {
        if next == NextBox::Roomy {
            self.roomy()
        } else if self.acceleration == SVector::<f32, D>::zeros() {
            self.moving(MAX_MOVING_STEPS)
        } else if next == NextBox::Still {
            self.still()
        } else {
            // The longer a box moves, the more the arc bows from it, and the sooner it meets the ground.
            self.moving(LOOK_AHEAD * saved.0 + 4.0)
        }
    }

    #[inline(always)]
    fn proposal(
        &self,
        inside: Aabb<f32, D>,
        drift: Option<SVector<f32, D>>,
        seconds: f32,
    ) -> Proposal<D> {
        let steps = seconds / self.dt;
        let is_rising = self.velocity.dot(&self.gravity) < 0.0;
        Proposal {
            inside,
            drift,
            radius: self.step.radius,
            ages: self.ages,
            seconds,
            steps,
            is_rising,
            is_roomy: false,
        }
    }

    /// `steps`, or about how many the round has before it leaves the bounds if that is fewer. Later ones would save nothing.
    #[inline(always)]
    fn steps_within_bounds(&self, steps: f32) -> f32 {
        let motion = self.step.end - self.step.start;
        if self.bounds.contains(self.step.end + motion * steps) {
            return steps;
        }
        (0..D).fold(steps, |steps, axis| {
            let face =
                if motion[axis] < 0.0 { self.bounds.min[axis] } else { self.bounds.max[axis] };
            steps.min(((face - self.step.start[axis]) / motion[axis]).abs() + 1.0)
        })
    }

    /// A box that runs along the chord of the next `steps`, and holds their arc.
    #[inline(always)]
    fn moving(&self, steps: f32) -> ([Aabb<f32, D>; 2], Proposal<D>) {
        let Self { step, ages: [age, age_after], .. } = *self;
        let steps = self.steps_within_bounds(steps);
        let seconds = steps * self.dt;
        let drift = self.velocity + self.acceleration * (0.5 * seconds);
        let so_far = drift * age;
        let onward = drift * seconds;
        let bow = self.acceleration * (-0.125 * seconds * seconds);
        let size = step.start.abs() + so_far.abs() + (onward.abs() + bow.abs()) * 2.0;
        let rounding = (magnitude(&Aabb::new(size, size)) + step.radius) * ROUNDING;

        // Under a steady acceleration the arc bows to one side of the chord. As drag changes it bows further, and strays a little.
        let drag = self.acceleration - self.gravity;
        let fading = (drag.dot(&drag) / self.velocity.dot(&self.velocity)).sqrt() * seconds;
        let fading = if fading < 1.0 { fading } else { 1.0 };
        let wander = rounding * (1.0 + steps / 16.0)
            + magnitude(&Aabb::new(bow, bow)) * fading * FADING_STRAY;
        let around =
            Aabb::from_corners(step.start, step.start + bow * (1.02 + FADING_BOW * fading))
                .including(step.end - drift * (age_after - age))
                .grow([wander; D]);

        let from = around.grow([step.radius + 2.0 * rounding; D]);
        let inside = Aabb::new(around.min - so_far, around.max - so_far);
        (
            [from, Aabb::new(from.min + onward, from.max + onward)],
            self.proposal(inside, Some(drift), seconds),
        )
    }

    /// A box that grows from the step to all sides, and most toward where the round is heading.
    #[inline(always)]
    fn roomy(&self) -> ([Aabb<f32, D>; 2], Proposal<D>) {
        let way = self.velocity * (ROOMY_STEPS * self.dt);
        let ahead =
            Aabb::from_corners(self.step.start, self.step.end + way).grow([SWERVE * way.amax(); D]);
        let (boxes, proposal) = self.growing(&ahead, ROOMY_STEPS * self.dt);
        (boxes, Proposal { is_roomy: true, ..proposal })
    }

    /// A still box that grows from the step until it holds what is `ahead`, for so many `seconds`.
    #[inline(always)]
    fn growing(&self, ahead: &Aabb<f32, D>, seconds: f32) -> ([Aabb<f32, D>; 2], Proposal<D>) {
        let step = self.step;
        let path = Aabb::from_corners(step.start, step.end);
        let reach = [step.radius + (step.radius + magnitude(&path)) * ROUNDING; D];
        ([path.grow(reach), ahead.union(&path).grow(reach)], self.proposal(path, None, seconds))
    }

    /// A box that grows from the step toward where the round is heading.
    #[inline(always)]
    fn still(&self) -> ([Aabb<f32, D>; 2], Proposal<D>) {
        let Self { step, velocity, acceleration, gravity, .. } = *self;
        let [least, most] = STILL_SECONDS;
        let back_down = -2.0 * velocity.dot(&gravity) / gravity.dot(&gravity);
        let seconds = if back_down > least { back_down.min(most) } else { least };
        let onward = step.end + velocity * seconds;
        let ahead = Aabb::new(onward, onward)
            .including(onward + acceleration * (LEAN * seconds))
            .including(onward + gravity * (0.5 * seconds * seconds));
        self.growing(&ahead, seconds)
    }
}

impl<const D: usize> Proposal<D> {
    /// The free box, if one that was free for `fraction` of its way covers the step. Chooses what to try next.
    #[inline]
    pub(super) fn conclude(
        &self,
        [from, to]: &[Aabb<f32, D>; 2],
        fraction: f32,
        next: &mut NextBox,
        saved: &mut StepsSaved,
    ) -> Option<FreeBox<D>> {
        let is_open = fraction >= 1.0;
        let fraction = if is_open { 1.0 } else { fraction.max(0.0) };
        let steps = fraction * self.steps;
        saved.record(if self.radius > 0.0 { SWEEP_COST * steps } else { steps });
        let Some(drift) = self.drift else {
            // A still box that holds the whole arc, or that cuts a fall short, leaves the round near the ground.
            *next = if self.is_roomy && steps < StepsSaved::BREAK_EVEN {
                NextBox::Cast(CRAMPED_CASTS)
            } else if steps > CRAMPED_STEPS && is_open != self.is_rising {
                NextBox::Still
            } else {
                NextBox::Moving
            };
            let grown = Aabb::new(
                from.min + (to.min - from.min) * fraction,
                from.max + (to.max - from.max) * fraction,
            );
            let inside =
                grown.grow([-self.radius - magnitude(&grown) * ROUNDING; D]).union(&self.inside);
            return (fraction > 0.0).then_some(FreeBox {
                inside,
                drift: SVector::zeros(),
                until: f32::MAX,
            });
        };
        *next = match *next {
            _ if !is_open => NextBox::Cast(LANDING_CASTS),
            _ if saved.0 < OPEN_AIR_STEPS => NextBox::Moving,
            NextBox::Moving if !self.is_rising => NextBox::MovingAgain,
            _ => NextBox::Still,
        };
        let [age, age_after] = self.ages;
        let until = (age + fraction * self.seconds * (1.0 - ROUNDING)).next_down();
        (age < age_after && age_after <= until).then_some(FreeBox {
            inside: self.inside,
            drift,
            until,
        })
    }
}
