//! An archer or a catapult, a target that may sway, and a wall that may be in the way.

mod plan;

use crate::scene::{Outcome, Scene, unknown};
use plan::{ANGLES, Plan, Verdict};
use springald::ballistics::aim::{AimError, Gun, Loft, Shot, Solver, Target};
use springald::ballistics::flight::Ballistics;
use springald::ballistics::hitbox::Hitbox;
use springald::ballistics::round::{self, Impact, Round, Status};
use springald::math::{self, Vector2};
use springald::physics::dynamics::QuadraticDrag;
use springald::physics::world::{Shape, StaticWorld};

const DT: f32 = 1.0 / 60.0;
const MUZZLE: Point = Vector2::new(0.0, 4.0);
const TARGET_RADIUS: f32 = 1.3;
const WALL_X: f32 = 30.0;
const WALL_HALF_WIDTH: f32 = 1.2;
/// The catapult's greatest speed, in m/s.
const FULL_POWER: f32 = 40.0;
/// The pause between one volley's landing and the next, in ticks.
const RELOAD_TICKS: u32 = 45;
/// Longer than any flight that the sliders allow.
const MAX_TICKS: u32 = 1200;

type Aim = Result<Shot<f32, 2>, AimError<2>>;
type Impacts = Vec<Impact<f32, 2>>;
type Missile = Round<f32, 2>;
type Point = Vector2<f32>;

#[derive(Clone, Copy)]
enum Weapon {
    Bow { speed: f32 },
    Catapult { angle: f32 },
}

pub(crate) struct Range {
    weapon: Weapon,
    air: Ballistics<f32, 2>,
    world: StaticWorld<2>,
    wall_height: f32,
    /// The middle of the target's travel, and how far it sways to either side.
    anchor: Point,
    sway: f32,
    ticks: u32,
    reload: u32,
    rounds: Vec<Missile>,
    /// What the rounds met in the last tick.
    landings: Impacts,
}

fn air(drag: f32, wind: f32) -> Outcome<Ballistics<f32, 2>> {
    let drag = QuadraticDrag::new(drag, 0.01)?;
    Ok(Ballistics::new().with_drag(drag).with_wind([wind, 0.0])?)
}

fn world(wall_height: f32) -> Outcome<StaticWorld<2>> {
    let mut world = StaticWorld::new();
    world.insert(Shape::cuboid([0.0, -5.0], [1000.0, 5.0]))?;
    if wall_height > 0.0 {
        world.insert(Shape::cuboid([WALL_X, 0.0], [WALL_HALF_WIDTH, wall_height]))?;
    }
    Ok(world)
}

impl Range {
    pub(crate) fn new() -> Outcome<Self> {
        Ok(Self {
            weapon: Weapon::Bow { speed: 30.0 },
            air: air(0.0, 0.0)?,
            world: world(0.0)?,
            wall_height: 0.0,
            anchor: Vector2::new(56.0, 9.0),
            sway: 0.0,
            ticks: 0,
            reload: 0,
            rounds: Vec::new(),
            landings: Vec::new(),
        })
    }

    /// Where the target is, `seconds` after `tick`.
    fn target_at(&self, tick: u32, seconds: f32) -> Point {
        let time = tick as f32 * DT + seconds;
        self.anchor + Vector2::x() * self.sway * math::sin(0.7 * time)
    }

    fn target_in(&self, seconds: f32) -> Point {
        self.target_at(self.ticks, seconds)
    }

    /// The low arc or the high one, through drag and wind.
    fn aim_bow(&self, speed: f32, loft: Loft) -> Aim {
        let bow = Gun::new(MUZZLE, speed)?;
        let course = |seconds| self.target_in(seconds);
        let target = Target::following(&course);
        let solver = Solver::new(&self.air, DT)?.with_loft(loft);
        solver.solve_in(&self.world, &bow, target)
    }

    /// The angle is fixed, so the solver finds the speed.
    fn aim_catapult(&self, angle: f32) -> Aim {
        let arm = Gun::new(MUZZLE, FULL_POWER)?;
        let arm = arm.with_fixed_elevation(angle);
        let course = |seconds| self.target_in(seconds);
        let target = Target::following(&course);
        Solver::new(&self.air, DT)?.solve_in(&self.world, &arm, target)
    }

    /// A round is swept against the world and the target.
    fn fly(&self, round: &mut Missile, tick: u32, impacts: &mut Impacts) -> Outcome<Status> {
        let now = self.target_at(tick, 0.0);
        let next = self.target_at(tick, DT);
        let target = Hitbox::sphere(0, now, TARGET_RADIUS);
        let targets = [target.with_motion(next - now)];
        let scene = round::Scene::new(&self.air, &self.world);
        let scene = scene.with_hitboxes(&targets);
        Ok(round.step(&scene, 0.0, DT, impacts)?)
    }

    /// For each arc: a verdict and the angle that it advises, the elevation, speed and time, and a count of the
    /// points that follow.
    fn write_arcs(&self, out: &mut Vec<f32>) -> Outcome {
        for Plan { verdict, round, path, time } in self.plans()? {
            out.extend(match verdict {
                Verdict::Hits => [0.0, 0.0],
                Verdict::Blocked => [1.0, 0.0],
                Verdict::OutOfRange => [2.0, 0.0],
                Verdict::MovesAway => [3.0, 0.0],
                Verdict::NeedsAngle(degrees) => [4.0, degrees.into()],
            });
            let velocity = round.body.velocity;
            let elevation = math::atan2(velocity.y, velocity.x.abs());
            out.extend([elevation, velocity.norm(), time, path.len() as f32]);
            out.extend(path.iter().flatten());
        }
        Ok(())
    }
}

impl Scene for Range {
    fn step(&mut self) -> Outcome {
        if self.rounds.is_empty() {
            self.reload = self.reload.saturating_sub(1);
            if self.reload == 0 {
                let hits = self.plans()?.into_iter().filter(|plan| plan.verdict == Verdict::Hits);
                self.rounds.extend(hits.map(|plan| plan.round.with_lifetime(MAX_TICKS)));
                self.reload = RELOAD_TICKS;
            }
        }
        self.landings.clear();
        for mut round in std::mem::take(&mut self.rounds) {
            let mut impacts = Vec::new();
            if self.fly(&mut round, self.ticks, &mut impacts)? == Status::Flying {
                self.rounds.push(round);
            }
            self.landings.extend(impacts);
        }
        self.ticks += 1;
        Ok(())
    }

    fn answer(&mut self, request: &str, arguments: &[f32], out: &mut Vec<f32>) -> Outcome {
        match (request, arguments) {
            ("bow", &[speed]) => self.weapon = Weapon::Bow { speed },
            ("catapult", &[angle]) => self.weapon = Weapon::Catapult { angle },
            ("air", &[drag, wind]) => self.air = air(drag, wind)?,
            ("wall", &[height]) => (self.world, self.wall_height) = (world(height)?, height),
            ("sway", &[reach]) => self.sway = reach,
            ("place", &[x, y]) => self.anchor = Vector2::new(x, y.max(TARGET_RADIUS)),
            ("recall", &[ticks]) => (self.rounds, self.reload) = (Vec::new(), ticks as u32),
            ("layout", []) => {
                out.extend(MUZZLE.iter().chain(&self.target_in(0.0)));
                out.extend([TARGET_RADIUS, WALL_X, WALL_HALF_WIDTH, self.wall_height, FULL_POWER]);
            }
            ("angles", []) => out.extend([*ANGLES.start(), *ANGLES.end()].map(f32::from)),
            ("arcs", []) => self.write_arcs(out)?,
            ("rounds", []) => {
                for Round { body, .. } in &self.rounds {
                    out.extend(body.position.iter().chain(&body.velocity));
                }
            }
            ("landings", []) => {
                for impact in &self.landings {
                    out.extend([impact.point.x, impact.point.y, impact.entity().is_some().into()]);
                }
            }
            _ => return unknown(request, arguments),
        }
        Ok(())
    }
}
