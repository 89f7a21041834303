//! Aiming by firing rounds in all directions, for forces that fold their front over itself.
//!
//! Among planets several launches reach one point at one time, and the [search](super::search) follows only one of
//! them. Here each wave of rounds fills the gaps in those before it. A round flies with close neighbours, which show
//! how to correct it where it passes the target. If the correction is no wider than the gaps, it seeds Newton's method.

use super::polish::{Adjustments, Seed};
use super::problem::{Attempt, Problem};
use super::trial::Fidelity;
use super::verdict::Verdict;
use crate::aim::launch::{Vector, axis, inclined, length, level};
use crate::aim::{AimError, Shot};
use core::f64::consts::{PI, TAU};
use core::ops::ControlFlow;
use springald_math::internal::{convert, is_finite};
use springald_math::nalgebra::SMatrix;
use springald_math::{Real, exp, sin_cos};
use springald_physics::dynamics::Projectile;
use springald_physics::world::World;

/// Rounds in the first wave for each way in which the barrel turns. Each later wave doubles the total.
const FIRST_WAVE: u32 = 64;
const WAVES: u32 = 7;
/// No further round sets off after this many steps for each of those ways, which bounds the cost of a refusal.
const MAX_STEPS: u32 = 500_000;
/// A round is given up after this many strides: some ten turns of an orbit.
const MAX_STRIDES: u32 = 1024;
/// The most by which the acceleration, and the velocity, should change in a stride, as fractions of themselves.
const FORCE_CHANGE: f64 = 0.3;
const VELOCITY_CHANGE: f64 = 0.25;
/// A tick is too coarse if its change of force, drag's aside, is worth this fraction of the speed: a pass that sweeps
/// half a radian round a point mass.
const JOLT: f64 = 0.15;
/// A Runge–Kutta step over fewer ticks than this costs more than the ticks.
const LEAST_LEAP: f64 = 3.0;
/// A correction is believed up to this many times the gap between a wave's rounds.
const TRUSTED_GAPS: f64 = 1.5;
/// The most seeds kept from a wave.
const SEEDS: usize = 16;
/// A seed is polished only if this many flights of it are within the steps left.
const FLIGHTS_A_SEED: f64 = 64.0;
/// An arc is another one if it takes this many times as long.
const LATER: f64 = 1.01;
/// A catapult's speeds are spread over this many powers of e.
const SPEED_RANGE: f64 = 7.0;

/// Which arcs are wanted.
#[derive(Clone, Copy)]
pub(super) struct Fan<'a, T: Real, const D: usize> {
    pub(super) problem: &'a Problem<'a, T, D>,
    /// How many waves to fire at most.
    pub(super) waves: u32,
    /// Only arcs that arrive after this time.
    pub(super) after: f64,
    /// Only arcs within the gun's elevation limits.
    pub(super) is_limited: bool,
    /// Only arcs that this leaves open.
    pub(super) world: Option<&'a dyn World<D>>,
}

/// One wave's earliest seeds, in order.
struct Wave<const D: usize> {
    /// The widest correction that is believed, in radians.
    trusted: f64,
    seeds: [Option<Seed<D>>; SEEDS],
}

/// A round, at index 1, and at each other index a neighbour whose launch is nudged in that coordinate.
type Bundle<T, const D: usize> = [Projectile<T, D>; D];

impl<'a, T: Real, const D: usize> Fan<'a, T, D> {
    /// Every arc in open space, earliest first.
    pub(super) fn new(problem: &'a Problem<'a, T, D>) -> Self {
        Self { problem, waves: WAVES, after: 0.0, is_limited: false, world: None }
    }

    /// Only the arcs that come after `shot`'s.
    pub(super) fn after(self, shot: &Shot<T, D>) -> Self {
        Self { after: LATER * shot.time.as_f64(), ..self }
    }

    /// The first arc that is found. `verdict` learns if some had to be passed over.
    pub(super) fn first(&self, verdict: &mut Verdict<T, D>) -> Attempt<Option<Shot<T, D>>, D> {
        let mut first = None;
        self.run(verdict, &mut |_, shot| {
            first = Some(shot);
            Ok(ControlFlow::Break(()))
        })?;
        Ok(first)
    }

    /// Judges arcs until one may be fired.
    pub(super) fn judge(&self, verdict: &mut Verdict<T, D>) -> Attempt<(), D> {
        self.run(verdict, &mut |verdict, shot| {
            verdict.judge(self.problem, self.world, shot)?;
            Ok(if verdict.has_shot() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })
    }

    fn run(&self, verdict: &mut Verdict<T, D>, found: &mut Found<'_, T, D>) -> Attempt<(), D> {
        let problem = self.problem;
        let steps_at_start = problem.steps_left();
        let ways = D as u32 - 1;
        let mut fired = 0;
        for doublings in 0..self.waves {
            let total = (FIRST_WAVE * ways) << doublings;
            let mut wave =
                Wave { trusted: TRUSTED_GAPS * self.gap(total - fired), seeds: [None; SEEDS] };
            let is_spent = || steps_at_start - problem.steps_left() > MAX_STEPS * ways;
            for index in (fired..total).take_while(|_| !is_spent()) {
                let control = problem.upright.to_world(self.control(index));
                if !self.is_limited
                    || problem.can_elevate(problem.elevation(control))
                    || problem.arm.is_some()
                {
                    self.fly(control, &mut wave)?;
                }
            }
            fired = total;
            for seed in wave.seeds.into_iter().flatten() {
                let ticks = f64::from(problem.ticks(seed.time).0);
                let outcome = if FLIGHTS_A_SEED * ticks <= f64::from(problem.steps_left()) {
                    problem.converge(seed)?
                } else {
                    Some(Err(AimError::NotConverged))
                };
                let next = match outcome {
                    Some(Ok(shot)) if shot.time.as_f64() > self.after => found(verdict, shot)?,
                    Some(Err(reason)) => {
                        verdict.record(Err(reason));
                        continue;
                    }
                    _ => continue,
                };
                if next.is_break() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// The launch of round `index`, in the gun's axes. Roberts's sequences spread any run of indices evenly.
    fn control(&self, index: u32) -> Vector<D> {
        const GOLDEN: f64 = 1.618_033_988_749_895;
        const PLASTIC: f64 = 1.324_717_957_244_746;
        let spread = |ratio: f64| (0.5 + f64::from(index) / ratio).fract();
        // Where on the ground it points, and a number from 0 to 1 for its elevation or its speed.
        let (heading, amount) = if D == 2 {
            let around = 2.0 * spread(GOLDEN) - 1.0;
            (axis(0) * 1.0_f64.copysign(around), around.abs())
        } else {
            let (sin, cos) = sin_cos(TAU * spread(PLASTIC));
            (axis(0) * cos + axis(D - 1) * sin, spread(PLASTIC * PLASTIC))
        };
        if let Some((sin, cos)) = self.problem.arm {
            return inclined(heading, cos, sin) * exp(-SPEED_RANGE * amount);
        }
        // Even heights spread points evenly over a sphere, and even angles over a circle.
        let up = if D == 2 { sin_cos(PI * amount).1 } else { 2.0 * amount - 1.0 };
        inclined(heading, (1.0 - up * up).sqrt(), up)
    }

    /// The distance between neighbours among `count` controls, in the units of an adjustment.
    fn gap(&self, count: u32) -> f64 {
        let extent = match (self.problem.arm.is_some(), D == 2) {
            (false, true) => TAU,
            (false, false) => 2.0 * TAU,
            (true, true) => 2.0 * SPEED_RANGE,
            (true, false) => TAU * SPEED_RANGE,
        };
        let each = extent / f64::from(count);
        if D == 2 { each } else { each.sqrt() }
    }

    /// Flies one round until it hits the world: tick by tick near planets, and in long strides between them.
    fn fly(&self, control: Vector<D>, wave: &mut Wave<D>) -> Attempt<(), D> {
        let problem = self.problem;
        let dt = problem.settings.dt.as_f64();
        let horizon = problem.settings.max_time.as_f64();
        let adjustments = problem.adjustments(control);
        let nudge = problem.nudge(&problem.seed_at(control, 0.0), Fidelity::Rough);
        let mut bundle: Bundle<T, D> = core::array::from_fn(|index| {
            problem.round(adjustments.control(axis(index) * if index == 1 { 0.0 } else { nudge }))
        });
        let mut pace = Pace::new(problem, &bundle[1]);
        let mut time = 0.0;
        let mut was_closing = false;
        for _ in 0..MAX_STRIDES {
            problem.spend(D as u32)?;
            let ticks = pace.ticks().min(((horizon - time) / dt).ceil());
            let before = bundle;
            for round in &mut bundle {
                if ticks > 1.0 { problem.leap(round, ticks * dt) } else { problem.tick(round, 1) }
            }
            if !is_finite(&bundle[1].position) {
                break;
            }
            let sweep = |world| problem.sweep(world, before[1].position, bundle[1].position);
            let is_blocked = self.world.and_then(sweep).is_some();
            if is_blocked && ticks > 1.0 {
                // A stride's chord cuts corners that the ticks may go round.
                bundle = before;
                pace.ticks = ticks / 4.0;
                continue;
            }
            let stride = Stride {
                ends: [&before, &bundle],
                times: [time, time + ticks * dt],
                adjustments: &adjustments,
                nudge,
            };
            time = stride.times[1];
            let is_last = is_blocked || time >= horizon;
            let nearest = stride.nearest(problem);
            if (was_closing || nearest > 0.0) && (nearest < 1.0 || is_last) {
                let seed = stride.correct(problem, nearest.clamp(0.0, 1.0), wave.trusted);
                if let Some(seed) = seed.filter(|seed| seed.time > self.after) {
                    wave.offer(seed);
                }
            }
            if is_last {
                break;
            }
            was_closing = nearest >= 1.0;
            pace.adapt(problem, &bundle[1], ticks);
            if pace.is_jolted && self.world.is_none() {
                break;
            }
        }
        Ok(())
    }
}

type Found<'a, T, const D: usize> =
    dyn FnMut(&mut Verdict<T, D>, Shot<T, D>) -> Attempt<ControlFlow<()>, D> + 'a;

impl<const D: usize> Wave<D> {
    /// Files `seed` by its time, unless it leads to the same arc as another.
    fn offer(&mut self, seed: Seed<D>) {
        let near = 0.25 * self.trusted;
        let is_same = |other: &Seed<D>| {
            length(other.control - seed.control) <= near * length(seed.control)
                && (other.time - seed.time).abs() <= near * seed.time
        };
        let follows = |other: &Seed<D>| seed.time < other.time;
        if !self.seeds.iter().flatten().any(is_same)
            && let Some(place) = self.seeds.iter().position(|it| it.as_ref().is_none_or(follows))
        {
            self.seeds[place..].rotate_right(1);
            self.seeds[place] = Some(seed);
        }
    }
}

/// How long a round's strides may be.
struct Pace<const D: usize> {
    ticks: f64,
    acceleration: Vector<D>,
    /// Whether the last stride was too coarse for the forces, as beside a point mass. The game's steps then fling
    /// the round out at any speed, which is no way to aim.
    is_jolted: bool,
}

impl<const D: usize> Pace<D> {
    fn new<T: Real>(problem: &Problem<'_, T, D>, round: &Projectile<T, D>) -> Self {
        Self { ticks: 1.0, acceleration: problem.acceleration(round), is_jolted: false }
    }

    /// The whole ticks in the next stride.
    fn ticks(&self) -> f64 {
        if self.ticks >= LEAST_LEAP { self.ticks.floor() } else { 1.0 }
    }

    /// Sets the next stride from what the last one, of `taken` ticks, did to `round`.
    fn adapt<T: Real>(
        &mut self,
        problem: &Problem<'_, T, D>,
        round: &Projectile<T, D>,
        taken: f64,
    ) {
        let dt = problem.settings.dt.as_f64();
        let wrench = problem.wrench(round);
        let acceleration: Vector<D> = convert(wrench.force() / round.mass);
        let speed = length(convert(round.velocity));
        let drag_rate = (wrench.damping() / round.mass).as_f64().abs();
        // At a terminal velocity the acceleration is all but zero, and its changes mean nothing.
        let force = length(acceleration) + drag_rate * speed;
        let change = length(acceleration - self.acceleration);
        let steady = taken * FORCE_CHANGE * force / change;
        let straight = VELOCITY_CHANGE / (dt * (length(acceleration) / speed).max(drag_rate));
        // `min` passes over the NaN that no force at all gives.
        self.ticks = (2.0 * self.ticks).min(steady).min(straight).max(1.0);
        self.acceleration = acceleration;
        self.is_jolted = taken == 1.0 && change * dt > (JOLT + 2.0 * drag_rate * dt) * speed;
    }
}

/// A bundle's step, taken to be straight.
struct Stride<'a, T: Real, const D: usize> {
    ends: [&'a Bundle<T, D>; 2],
    times: [f64; 2],
    /// The launches near the round's, and how far its neighbours' are nudged.
    adjustments: &'a Adjustments<D>,
    nudge: f64,
}

impl<T: Real, const D: usize> Stride<'_, T, D> {
    /// The round as the target sees it: where it starts, and how it moves.
    fn relative(&self, problem: &Problem<'_, T, D>) -> (Vector<D>, Vector<D>) {
        let [start, end] = [0, 1].map(|end| {
            convert(self.ends[end][1].position) - problem.target.position(self.times[end])
        });
        (start, end - start)
    }

    /// The fraction at which the round's line comes nearest to the target.
    fn nearest(&self, problem: &Problem<'_, T, D>) -> f64 {
        let (start, chord) = self.relative(problem);
        -start.dot(&chord) / chord.norm_squared()
    }

    /// One step of Newton's method from `fraction` of the way, if that turns the barrel by no more than is `trusted`.
    fn correct(&self, problem: &Problem<'_, T, D>, fraction: f64, trusted: f64) -> Option<Seed<D>> {
        let (start, chord) = self.relative(problem);
        let span = self.times[1] - self.times[0];
        let mut jacobian = SMatrix::<f64, D, D>::zeros();
        for index in 0..D {
            let [before, after]: [Vector<D>; 2] =
                self.ends.map(|bundle| convert(bundle[index].position - bundle[1].position));
            let column =
                if index == 1 { chord / span } else { before.lerp(&after, fraction) / self.nudge };
            jacobian.set_column(index, &column);
        }
        let step = jacobian.try_inverse()? * -(start + chord * fraction);
        let time = self.times[0] + span * fraction;
        let is_near = length(level(step)) <= trusted && step[1].abs() <= 0.5 * time;
        is_near.then(|| problem.seed_at(self.adjustments.control(step), time + step[1]))
    }
}
