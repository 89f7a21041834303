//! Proving that a round's next steps hit nothing, so that they need not be cast.
//!
//! The world vouches for a box, still or in steady motion, and each step checks that the round is still in it.
//! That holds whatever the forces. A proof never supplies a hit: rounds always integrate, and every hit
//! comes from that tick's own cast. So guessing badly here costs time, and changes no result.

use springald_math::{Aabb, SVector};
use springald_physics::world::{Cast, World};

/// Covers the few roundings in working out a box and testing against it, as a share of the coordinates.
const ROUNDING: f32 = 4.0 * f32::EPSILON;

/// An escort looks this many steps ahead at most: the round's rounding drifts from it as they go.
const MAX_ESCORT_STEPS: f32 = 1024.0;

/// A room is grown along an arc until that is back at its present height, but within these many seconds.
const ROOM_SECONDS: [f32; 2] = [3.0, 30.0];

/// A room leans toward where drag and wind are pushing the round, by the speed that they add in this many seconds.
const LEAN: f32 = 0.5;

// The rest were found by timing the benchmarks.

/// For each share of its speed that drag would take during an escort, how much further an arc bows, and how far it strays.
const FADING_BOW: f32 = 0.7;
const FADING_STRAY: f32 = 0.1;

/// A room that lasts fewer steps than this is too cramped to try another.
const ROOMY_STEPS: f32 = 40.0;

/// Rooms are tried only while proofs pay this much: indoors they never would.
const OPEN_PAYOFF: f32 = 20.0;

/// An escort meets a surface a step or two before its round does.
const LANDING_CASTS: u8 = 2;

/// While a round is no older than `until`, no surface is within its radius of `inside` moved by `drift` × its age.
#[derive(Clone, Copy, Debug)]
pub(super) struct Proof<const D: usize> {
    pub(super) inside: Aabb<f32, D>,
    pub(super) drift: SVector<f32, D>,
    pub(super) until: f32,
}

impl<const D: usize> Proof<D> {
    /// Whether it could be undone, for a round of this `age` and `radius`, by something new within `added`.
    pub(super) fn reaches(&self, added: &Aabb<f32, D>, age: f32, radius: f32) -> bool {
        let moves = Aabb::from_corners(self.drift * age, self.drift * self.until);
        let swept = Aabb::new(self.inside.min + moves.min, self.inside.max + moves.max);
        let rounding = (magnitude(&self.inside) + magnitude(&moves) + radius) * ROUNDING;
        age <= self.until && added.touches(&swept.grow([radius + rounding; D]))
    }
}

/// What a round tries when its proof runs out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Plan {
    /// A small box that moves with it: best near surfaces, and for straight flight.
    #[default]
    Escort,
    /// Another escort, on the way down.
    SecondEscort,
    /// A still box, grown until it meets something: best in the open.
    Room,
    /// It is about to land: cast this many more steps.
    Cast(u8),
}

/// The steps that proofs have lately saved each, among a chunk of rounds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Payoff(f32);

impl Payoff {
    /// A proof costs about as much as this many short casts.
    const BREAK_EVEN: f32 = 2.5;
    /// So that one long flight does not pay for many futile proofs.
    const MOST: f32 = 32.0;
    /// While proofs do not pay, one step in this many still tries, to notice when they would.
    const SAMPLE: u32 = 64;

    #[inline(always)]
    pub(super) fn is_worth_trying(self, turn: u32) -> bool {
        self.0 >= Self::BREAK_EVEN || turn.is_multiple_of(Self::SAMPLE)
    }

    #[inline(always)]
    fn record(&mut self, steps: f32) {
        self.0 += ((if steps < Self::MOST { steps } else { Self::MOST }) - self.0) / 32.0;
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

/// A step that has just been taken, and what it tells of the next.
pub(super) struct Heading<'a, const D: usize> {
    pub(super) step: &'a Cast<D>,
    /// The round's age before the step and after it.
    pub(super) ages: [f32; 2],
    pub(super) dt: f32,
    /// Before the step.
    pub(super) velocity: SVector<f32, D>,
    pub(super) acceleration: SVector<f32, D>,
    /// The part of the acceleration that will last.
    pub(super) gravity: SVector<f32, D>,
}

impl<const D: usize> Heading<'_, D> {
    /// A proof that covers the step and as many after it as can be. Chooses what to try next.
    #[inline]
    pub(super) fn prove<W: World<D> + ?Sized>(
        &self,
        world: &W,
        plan: &mut Plan,
        payoff: &mut Payoff,
    ) -> Option<Proof<D>> {
        let is_straight = self.acceleration == SVector::<f32, D>::zeros();
        let (proof, steps);
        let is_rising = self.velocity.dot(&self.gravity) < 0.0;
        if *plan == Plan::Room && !is_straight {
            let is_open;
            (proof, steps, is_open) = self.room(world);
            // A room that holds the whole arc, or that cuts a fall short, leaves the round near the ground.
            *plan =
                if steps > ROOMY_STEPS && is_open != is_rising { Plan::Room } else { Plan::Escort };
        } else {
            // The longer an escort, the more the arc sags from it, and the sooner it meets the ground.
            let ahead = if is_straight { MAX_ESCORT_STEPS } else { 2.0 * payoff.0 + 4.0 };
            (proof, steps) = self.escort(world, ahead);
            *plan = match *plan {
                _ if steps < ahead => Plan::Cast(LANDING_CASTS),
                _ if payoff.0 < OPEN_PAYOFF => Plan::Escort,
                Plan::Escort if !is_rising => Plan::SecondEscort,
                _ => Plan::Room,
            };
        }
        payoff.record(steps);
        proof
    }

    /// A box that runs along the chord of the next `ahead` steps and holds their arc; and for how many of them it is free.
    #[inline(always)]
    fn escort<W: World<D> + ?Sized>(&self, world: &W, ahead: f32) -> (Option<Proof<D>>, f32) {
        let (step, [age, age_after], seconds) = (self.step, self.ages, ahead * self.dt);
        let drift = self.velocity + self.acceleration * (0.5 * seconds);
        let (so_far, onward) = (drift * age, drift * seconds);
        let size = magnitude(&Aabb::from_corners(step.start, step.start + onward))
            + so_far.amax()
            + onward.amax()
            + step.radius;
        let rounding = size * ROUNDING;

        // Under a steady acceleration the arc bows to one side of the chord. As drag changes it bows further, and strays a little.
        let fading = ((self.acceleration - self.gravity).norm_squared()
            / self.velocity.norm_squared())
        .sqrt()
            * seconds;
        let fading = if fading < 1.0 { fading } else { 1.0 };
        let bow = self.acceleration * (-0.125 * seconds * seconds);
        let wander = rounding * (1.0 + ahead / 16.0) + bow.amax() * fading * FADING_STRAY;
        let around =
            Aabb::from_corners(step.start, step.start + bow * (1.02 + FADING_BOW * fading))
                .including(step.end - drift * (age_after - age))
                .grow([wander; D]);
        let from = around.grow([step.radius + 2.0 * rounding; D]);
        let share = world
            .clearance(&from, &Aabb::new(from.min + onward, from.max + onward), step.filter.layers)
            .min(1.0);

        let until = (age + share * seconds * (1.0 - ROUNDING)).next_down();
        let inside = Aabb::new(around.min - so_far, around.max - so_far);
        (
            (age < age_after && age_after <= until).then_some(Proof { inside, drift, until }),
            share * ahead,
        )
    }

    /// A box grown from the step toward where the round is heading; and about how many steps it will stay in it.
    #[inline(always)]
    fn room<W: World<D> + ?Sized>(&self, world: &W) -> (Option<Proof<D>>, f32, bool) {
        let Self { step, velocity, acceleration, gravity, .. } = *self;
        let back_down = -2.0 * velocity.dot(&gravity) / gravity.dot(&gravity);
        let seconds = if back_down > ROOM_SECONDS[0] {
            back_down.min(ROOM_SECONDS[1])
        } else {
            ROOM_SECONDS[0]
        };
        let (path, onward) =
            (Aabb::from_corners(step.start, step.end), step.end + velocity * seconds);
        let ahead = (path.including(onward))
            .including(onward + acceleration * (LEAN * seconds))
            .including(onward + gravity * (0.5 * seconds * seconds));

        let reach = [step.radius + (step.radius + magnitude(&path)) * ROUNDING; D];
        let (from, to) = (path.grow(reach), ahead.grow(reach));
        let share = world.clearance(&from, &to, step.filter.layers).min(1.0);
        let grown = Aabb::new(
            from.min + (to.min - from.min) * share,
            from.max + (to.max - from.max) * share,
        );
        let inside = grown.grow([-step.radius - magnitude(&grown) * ROUNDING; D]).union(&path);
        (
            (share > 0.0).then_some(Proof { inside, drift: SVector::zeros(), until: f32::MAX }),
            share * seconds / self.dt,
            share == 1.0,
        )
    }
}
