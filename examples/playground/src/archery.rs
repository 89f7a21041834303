//! An archer or a catapult, a target that may sway, and a wall that may be in the way.

use crate::scene::{Outcome, Scene, unknown};
use springald::ballistics::aim::{AimError, Gun, Loft, Shot, Solver, Target};
use springald::ballistics::flight::Ballistics;
use springald::ballistics::hitbox::Hitbox;
use springald::ballistics::round::{self, Impact, Round, Status};
use springald::math::{self, Vector2};
use springald::physics::dynamics::QuadraticDrag;
use springald::physics::world::{Shape, StaticWorld};

const DT: f32 = 1.0 / 60.0;
const MUZZLE: Vector2<f32> = Vector2::new(0.0, 4.0);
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
    anchor: Vector2<f32>,
    sway: f32,
    ticks: u32,
    reload: u32,
    rounds: Vec<Round<f32, 2>>,
    /// What the rounds met in the last tick.
    landings: Vec<Impact<f32, 2>>,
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

    fn target_in(&self, seconds: f32) -> Vector2<f32> {
        let time = self.ticks as f32 * DT + seconds;
        self.anchor + Vector2::x() * self.sway * math::sin(0.7 * time)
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

    fn aims(&self) -> Vec<Aim> {
        match self.weapon {
            Weapon::Bow { speed } => {
                [Loft::Low, Loft::High].map(|loft| self.aim_bow(speed, loft)).into()
            }
            Weapon::Catapult { angle } => vec![self.aim_catapult(angle)],
        }
    }

    /// Each round is swept against the world and the target.
    fn fly(&mut self) -> Outcome {
        let now = self.target_in(0.0);
        let next = self.target_in(DT);
        let target = Hitbox::sphere(0, now, TARGET_RADIUS);
        let targets = [target.with_motion(next - now)];
        let scene = round::Scene::new(&self.air, &self.world);
        let scene = scene.with_hitboxes(&targets);
        for mut round in std::mem::take(&mut self.rounds) {
            let mut impacts = Vec::new();
            let status = round.step(&scene, 0.0, DT, &mut impacts)?;
            if status == Status::Flying {
                self.rounds.push(round);
            }
            self.landings.extend(impacts);
        }
        Ok(())
    }

    /// What to draw for an arc that has no shot: the one that the wall stops, or a throw that falls short.
    fn attempt(&self, arc: usize, error: &AimError<2>) -> Outcome<Round<f32, 2>> {
        // In a vacuum, the furthest throw up a slope halves the angle between the slope and the vertical.
        let slope = math::atan2(self.anchor.y - MUZZLE.y, self.anchor.x.abs());
        let (speed, angle) = match self.weapon {
            Weapon::Bow { speed } => (speed, std::f32::consts::FRAC_PI_4 + slope / 2.0),
            Weapon::Catapult { angle } => (FULL_POWER, angle),
        };
        if matches!(error, AimError::Blocked(_)) {
            let gun = Gun::new(MUZZLE, speed)?;
            let solver = Solver::new(&self.air, DT)?;
            let (gun, solver) = match self.weapon {
                Weapon::Bow { .. } => (gun, solver.with_loft([Loft::Low, Loft::High][arc])),
                Weapon::Catapult { .. } => (gun.with_fixed_elevation(angle), solver),
            };
            if let Ok(shot) = solver.solve(&gun, Target::following(&|time| self.target_in(time))) {
                return Ok(shot.round());
            }
        }
        let (sin, cos) = math::sin_cos(angle);
        Ok(Round::new(MUZZLE, [speed * cos * self.anchor.x.signum(), speed * sin]))
    }

    /// For each arc: a verdict, the elevation, speed and time, and a count of the points that follow.
    fn write_arcs(&self, out: &mut Vec<f32>) -> Outcome {
        let scene = round::Scene::new(&self.air, &self.world);
        for (arc, aim) in self.aims().iter().enumerate() {
            let points = match aim {
                Ok(shot) => {
                    out.extend([0.0, shot.elevation, shot.muzzle_speed, shot.time]);
                    let ticks = (shot.time / DT).ceil() as u32;
                    shot.round().preview(&scene, 0.0, DT, ticks)?.points
                }
                Err(error) => {
                    let verdict = match error {
                        AimError::Invalid(invalid) => return Err(invalid.to_string().into()),
                        AimError::Blocked(_) => 1.0,
                        AimError::OutOfRange => 2.0,
                        _ => 3.0,
                    };
                    out.extend([verdict, 0.0, 0.0, 0.0]);
                    self.attempt(arc, error)?.preview(&scene, 0.0, DT, MAX_TICKS)?.points
                }
            };
            out.push(points.len() as f32);
            out.extend(points.iter().flatten());
        }
        Ok(())
    }
}

impl Scene for Range {
    fn step(&mut self) -> Outcome {
        if self.rounds.is_empty() {
            self.reload = self.reload.saturating_sub(1);
            if self.reload == 0 {
                let shots = self.aims().into_iter().flatten();
                self.rounds.extend(shots.map(|shot| shot.round().with_lifetime(MAX_TICKS)));
                self.reload = RELOAD_TICKS;
            }
        }
        self.landings.clear();
        self.fly()?;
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
