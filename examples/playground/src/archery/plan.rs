//! What to loose on each arc, or else what stands in the way of a hit.
//!
//! The solver aims at the target's centre. Where it has no shot, the rim may still be in reach, so the throw that
//! comes nearest is flown against the wall and the target. What that strikes is the verdict, which therefore
//! agrees with the arc that is drawn.

use super::{DT, FULL_POWER, MAX_TICKS, MUZZLE, Missile, Point, Range, TARGET_RADIUS, Weapon};
use crate::scene::Outcome;
use springald::ballistics::aim::{AimError, Gun, Loft, Solver, Target};
use springald::ballistics::round::{self, Round, Status};
use springald::math;
use std::f32::consts::PI;
use std::ops::RangeInclusive;

/// The whole degrees that the page lets the catapult be set to.
pub(super) const ANGLES: RangeInclusive<u8> = 10..=80;
/// The search for the nearest throw tries twice this many, and then halves its step about the best.
const COARSE_STEPS: i8 = 12;
const HALVINGS: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Verdict {
    Hits,
    Blocked,
    OutOfRange,
    /// The throw passes where the target is now, but the target will not be there.
    MovesAway,
    /// The catapult reaches it at this many degrees.
    NeedsAngle(u8),
}

/// A throw, where it goes, and what comes of it.
pub(super) struct Plan {
    pub(super) verdict: Verdict,
    pub(super) round: Missile,
    pub(super) path: Vec<Point>,
    /// Seconds of flight.
    pub(super) time: f32,
}

/// How near the segment from `from` to `to` comes to the origin.
fn least_distance(from: Point, to: Point) -> f32 {
    let line = to - from;
    let fraction = -from.dot(&line) / line.norm_squared().max(f32::MIN_POSITIVE);
    (from + line * fraction.clamp(0.0, 1.0)).norm()
}

impl Weapon {
    /// From -1 to 1, `setting` covers all that it can throw: a bow's directions, or a catapult's power either way.
    fn throw(self, setting: f32) -> Missile {
        let (speed, angle) = match self {
            Self::Bow { speed } => (speed, PI * (0.5 - setting)),
            Self::Catapult { angle } if setting < 0.0 => (-setting * FULL_POWER, PI - angle),
            Self::Catapult { angle } => (setting * FULL_POWER, angle),
        };
        let (sin, cos) = math::sin_cos(angle);
        Round::new(MUZZLE, [speed * cos, speed * sin])
    }
}

impl Range {
    /// A plan for each of the weapon's arcs.
    pub(super) fn plans(&self) -> Outcome<Vec<Plan>> {
        let lofts: &[Loft] = match self.weapon {
            Weapon::Bow { .. } => &[Loft::Low, Loft::High],
            Weapon::Catapult { .. } => &[Loft::Low],
        };
        lofts.iter().map(|&loft| self.plan(loft)).collect()
    }

    fn plan(&self, loft: Loft) -> Outcome<Plan> {
        let aim = match self.weapon {
            Weapon::Bow { speed } => self.aim_bow(speed, loft),
            Weapon::Catapult { angle } => self.aim_catapult(angle),
        };
        match aim {
            Ok(shot) => {
                let scene = round::Scene::new(&self.air, &self.world);
                let ticks = (shot.time / DT).ceil() as u32;
                let path = shot.round().preview(&scene, 0.0, DT, ticks)?.points;
                Ok(Plan { verdict: Verdict::Hits, round: shot.round(), path, time: shot.time })
            }
            Err(AimError::Invalid(invalid)) => Err(invalid.into()),
            Err(AimError::Blocked(_)) => self.rehearse(self.blocked_throw(loft)?, Verdict::Blocked),
            Err(_) => {
                let (round, miss) = self.nearest_throw(self.weapon)?;
                if miss < TARGET_RADIUS {
                    return self.rehearse(round, Verdict::Blocked);
                }
                let plan = self.rehearse(round, Verdict::OutOfRange)?;
                Ok(Plan { verdict: self.explain(&plan)?, ..plan })
            }
        }
    }

    /// Flies `round` as the coming ticks would. Unless it strikes the target, the verdict is `otherwise`.
    fn rehearse(&self, round: Missile, otherwise: Verdict) -> Outcome<Plan> {
        let mut copy = round.clone();
        let mut path = vec![MUZZLE];
        let mut impacts = Vec::new();
        let mut ticks = 0;
        let mut status = Status::Flying;
        while status == Status::Flying && ticks < MAX_TICKS {
            status = self.fly(&mut copy, self.ticks + ticks, &mut impacts)?;
            path.push(copy.body.position);
            ticks += 1;
        }
        let is_hit = impacts.iter().any(|impact| impact.entity().is_some());
        let verdict = if is_hit { Verdict::Hits } else { otherwise };
        Ok(Plan { verdict, round, path, time: ticks as f32 * DT })
    }

    /// The shot that would hit if there were no wall.
    fn blocked_throw(&self, loft: Loft) -> Outcome<Missile> {
        let solver = Solver::new(&self.air, DT)?;
        let (gun, solver) = match self.weapon {
            Weapon::Bow { speed } => (Gun::new(MUZZLE, speed)?, solver.with_loft(loft)),
            Weapon::Catapult { angle } => {
                (Gun::new(MUZZLE, FULL_POWER)?.with_fixed_elevation(angle), solver)
            }
        };
        match solver.solve(&gun, Target::following(&|seconds| self.target_in(seconds))) {
            Ok(shot) => Ok(shot.round()),
            Err(_) => Ok(self.nearest_throw(self.weapon)?.0),
        }
    }

    /// How near `round` comes to the target's centre, above the ground and with no wall.
    fn miss(&self, round: &Missile) -> Outcome<f32> {
        let mut body = round.body;
        let mut offset = body.position - self.target_in(0.0);
        let mut least = f32::MAX;
        for tick in 1..=MAX_TICKS {
            self.air.step(&mut body, DT)?;
            let next = body.position - self.target_at(self.ticks + tick, 0.0);
            least = least.min(least_distance(offset, next));
            offset = next;
            // Once it is falling and this far below the target, it can come no nearer.
            if body.position.y < 0.0 || (body.velocity.y < 0.0 && offset.y < -least) {
                break;
            }
        }
        Ok(least)
    }

    /// The throw that misses by least, and by how much.
    fn nearest_throw(&self, weapon: Weapon) -> Outcome<(Missile, f32)> {
        let better = |(best, least): (f32, f32), setting: f32| -> Outcome<_> {
            let setting = setting.clamp(-1.0, 1.0);
            let miss = self.miss(&weapon.throw(setting))?;
            Ok(if miss < least { (setting, miss) } else { (best, least) })
        };
        let mut step = 1.0 / f32::from(COARSE_STEPS);
        let mut coarse = (-COARSE_STEPS..=COARSE_STEPS).rev().map(|at| f32::from(at) * step);
        let mut best = coarse.try_fold((1.0, f32::MAX), better)?;
        for _ in 0..HALVINGS {
            step /= 2.0;
            best = [best.0 - step, best.0 + step].into_iter().try_fold(best, better)?;
        }
        Ok((weapon.throw(best.0), best.1))
    }

    /// Why even the nearest throw misses.
    fn explain(&self, nearest: &Plan) -> Outcome<Verdict> {
        if nearest.verdict == Verdict::Hits {
            return Ok(Verdict::Hits);
        }
        if let Weapon::Catapult { angle } = self.weapon
            && let Some(degrees) = self.better_angle(angle)?
        {
            return Ok(Verdict::NeedsAngle(degrees));
        }
        let now = self.target_in(0.0);
        let crosses = |leg: &[Point]| least_distance(leg[0] - now, leg[1] - now) < TARGET_RADIUS;
        let is_crossed = self.sway > 0.0 && nearest.path.windows(2).any(crosses);
        Ok(if is_crossed { Verdict::MovesAway } else { Verdict::OutOfRange })
    }

    /// The least turn from `angle` that hits, or failing that, the least that only the wall would stop.
    fn better_angle(&self, angle: f32) -> Outcome<Option<u8>> {
        // A bow of the same power has every angle, and rules them all out at once.
        if self.nearest_throw(Weapon::Bow { speed: FULL_POWER })?.1 >= TARGET_RADIUS {
            return Ok(None);
        }
        let radians = |degrees: u8| f32::from(degrees).to_radians();
        let turn = |degrees: &u8| (radians(*degrees) - angle).abs();
        let mut angles: Vec<u8> = ANGLES.collect();
        angles.sort_by(|a, b| turn(a).total_cmp(&turn(b)));
        let mut blocked = None;
        for degrees in angles {
            match self.verdict_at(radians(degrees))? {
                Verdict::Hits => return Ok(Some(degrees)),
                Verdict::Blocked => blocked = blocked.or(Some(degrees)),
                _ => {}
            }
        }
        Ok(blocked)
    }

    /// What the catapult would do at another angle. Only a throw at full power is tried for the rim.
    fn verdict_at(&self, angle: f32) -> Outcome<Verdict> {
        match self.aim_catapult(angle) {
            Ok(_) => return Ok(Verdict::Hits),
            Err(AimError::Blocked(_)) => return Ok(Verdict::Blocked),
            Err(_) => {}
        }
        for round in [1.0, -1.0].map(|way| Weapon::Catapult { angle }.throw(way)) {
            if self.miss(&round)? < TARGET_RADIUS {
                return Ok(self.rehearse(round, Verdict::Blocked)?.verdict);
            }
        }
        Ok(Verdict::OutOfRange)
    }
}
