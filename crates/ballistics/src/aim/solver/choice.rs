//! Which methods to try, and in what order.

use super::fan::Fan;
use super::pass::Pass;
use super::problem::{Attempt, Problem, Settings};
use super::trial::Fidelity;
use super::verdict::Verdict;
use crate::aim::launch::{Vector, length};
use crate::aim::{AimError, Loft, Shot};
use springald_math::Real;
use springald_math::internal::{convert, is_finite};
use springald_physics::world::World;

/// Forces that differ from place to place by this fraction of themselves may bend rounds back across each other.
const UNEVEN: f64 = 0.05;
/// The steps allowed to a search in such a field, where it may wander for ever: on rough flights, and on real ones.
const ROUGH_ALLOWANCE: u32 = 10_000;
const REAL_ALLOWANCE: u32 = 200_000;
/// The ticks for which a catapult's hardest throw is followed, and how near it must pass, as a fraction of the
/// target's distance, to be worth correcting.
const SHORT_THROW: u32 = 16;
const NEAR_THROW: f64 = 0.25;
/// The waves of a fan that are spent on a preferred arc once another is in hand.
const PREFERENCE_WAVES: u32 = 2;

pub(super) fn choose<T: Real, const D: usize>(
    problem: &Problem<'_, T, D>,
    world: Option<&dyn World<D>>,
) -> Attempt<Shot<T, D>, D> {
    if is_uneven(problem) {
        return in_uneven_field(problem, world);
    }
    let verdict = match Pass::run(problem, world, Fidelity::Rough)? {
        None => Pass::run(problem, world, Fidelity::Real)?,
        settled => settled,
    };
    let mut verdict = verdict.ok_or(AimError::NotConverged)?;
    if problem.arm.is_some()
        && !verdict.has_arc()
        && let Some(shot) = hardest_throw(problem)?
    {
        verdict.judge(problem, world, shot)?;
    }
    verdict.outcome()
}

/// A catapult's hardest throw at the target, if that hits. Throws of a few ticks differ so little with speed that
/// one may hit though the search sees no root.
fn hardest_throw<T: Real, const D: usize>(
    problem: &Problem<'_, T, D>,
) -> Attempt<Option<Shot<T, D>>, D> {
    let dt = problem.settings.dt.as_f64();
    let control = problem.throw_at_target();
    let mut round = problem.round(control);
    let mut start = convert(round.position) - problem.target.position(0.0);
    let distance = length(start);
    for tick in 0..SHORT_THROW {
        problem.spend(1)?;
        problem.tick(&mut round, 1);
        let end = convert(round.position) - problem.target.position(f64::from(tick + 1) * dt);
        let chord = end - start;
        let nearest = (-start.dot(&chord) / chord.norm_squared()).max(0.0);
        if nearest < 1.0 && length(start + chord * nearest) <= NEAR_THROW * distance {
            return problem
                .within_top_speed(&problem.seed_at(control, (f64::from(tick) + nearest) * dt));
        }
        start = end;
    }
    Ok(None)
}

/// Compares the forces, less the air's, at the gun, at the target, between them and as high as a round could climb.
fn is_uneven<T: Real, const D: usize>(problem: &Problem<'_, T, D>) -> bool {
    let mut round = problem.dropped();
    round.drag_scale = T::ZERO;
    let here = problem.acceleration(&round);
    let target = problem.target.position(0.0);
    let climb = here * (-0.5 * problem.speed * problem.speed / here.norm_squared());
    let places: [Vector<D>; 3] = [target, problem.pivot.lerp(&target, 0.5), problem.pivot + climb];
    places.into_iter().any(|place| {
        round.position = convert(place);
        is_finite(&round.position)
            && length(problem.acceleration(&round) - here) > UNEVEN * length(here)
    })
}

/// An arc that the search finds is real, but that it finds none proves nothing: a fan has the last word.
fn in_uneven_field<T: Real, const D: usize>(
    problem: &Problem<'_, T, D>,
    world: Option<&dyn World<D>>,
) -> Attempt<Shot<T, D>, D> {
    let Settings { loft, falls_back, .. } = problem.settings;
    let search = |fidelity, allowance| {
        let verdict = problem.allowing(allowance, || Pass::run(problem, world, fidelity))?;
        Attempt::Ok(verdict.flatten().filter(Verdict::has_arc))
    };
    let mut found = search(Fidelity::Rough, ROUGH_ALLOWANCE)?;
    // The search's last arc is the plain lob, whereas a fan can only offer the next after the earliest.
    if found.is_none() && loft == Loft::High {
        found = search(Fidelity::Real, REAL_ALLOWANCE)?;
    }
    let mut verdict = found.unwrap_or(Verdict::OPEN);
    if falls_back && !verdict.has_shot() {
        let open = Fan { is_limited: true, world, ..Fan::new(problem) };
        open.judge(&mut verdict)?;
        if let (Ok(earliest), Loft::High) = (verdict.outcome(), loft) {
            let mut later = Verdict::OPEN;
            let judged = Fan { waves: PREFERENCE_WAVES, ..open.after(&earliest) }.judge(&mut later);
            return judged.and(later.outcome()).or(Ok(earliest));
        }
    }
    // The arc that was asked for; or, where any would do, the one to name in the refusal.
    let has_tried_every = falls_back && world.is_none() && problem.turns_freely();
    if !verdict.has_arc() && !has_tried_every {
        let every = Fan::new(problem);
        let arc = match every.first(&mut verdict)? {
            Some(low) if loft == Loft::High && !falls_back => {
                every.after(&low).first(&mut verdict)?
            }
            earliest => earliest,
        };
        if let Some(arc) = arc {
            verdict.judge(problem, world, arc)?;
        }
    }
    // A fan's strides can pass over a pocket of force that real flights feel.
    if !verdict.has_arc() && loft == Loft::Low {
        verdict = search(Fidelity::Real, REAL_ALLOWANCE)?.unwrap_or(verdict);
    }
    verdict.outcome()
}
