//! Capsules that walk about a level, and pass through each other.

use crate::meshes::{Level, glam};
use crate::peers::jolt::{self, Build};
use crate::{Agreement, Case, Lap, Row, Setup, Side};
use rapier3d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier3d::prelude::{Capsule, ColliderBuilder, PhysicsWorld, Pose, SharedShape};
use springald::character::{Character, CharacterOptions};
use springald::math::{Rng, Vector3, sin_cos};
use springald::physics::world::{Probe, StaticWorld, World};
use springald_examples::barrage::{DT, Surfaces};
use std::error::Error;
use std::f32::consts::{FRAC_PI_4, TAU};
use std::rc::Rc;
use std::time::{Duration, Instant};

pub(super) const ROWS: &[Row] = &[
    Row {
        name: "character_rapier",
        peer: "rapier's KinematicCharacterController",
        unit: "step",
        target: 20.0,
        setup: || cases(on_rapier),
    },
    Row {
        name: "character_jolt",
        peer: "Jolt 5.5's CharacterVirtual",
        unit: "step",
        target: 4.0,
        setup: || cases(on_jolt),
    },
];

const WALKERS: usize = 100;
const SECONDS: usize = 4;
const TICKS_A_SECOND: usize = 60;
const STEPS: usize = WALKERS * SECONDS * TICKS_A_SECOND;
const SPEED: f32 = 4.0;
const BUILD: Build = Build {
    radius: 0.3,
    half_axis: 0.6,
    step_height: 0.35,
    snap: 0.5,
    max_slope: FRAC_PI_4,
    gravity: 20.0,
};
const HALF_HEIGHT: f32 = BUILD.half_axis + BUILD.radius;

/// Walkers start this far from every surface, which is more than any controller's own gap.
const CLEARANCE: f32 = 0.05;
/// By how much the two sides' distances, and their times on the ground, may differ. The peers slow down on slopes.
const SIMILAR: f64 = 0.05;

/// Where one walker starts, and its velocity in each second.
struct Route {
    feet: Vector3<f32>,
    velocities: [Vector3<f32>; SECONDS],
}

/// What a side's walkers did, and how long their steps took.
#[derive(Debug, Default)]
struct Tally {
    elapsed: Duration,
    /// Across the ground, in metres.
    distance: f64,
    steps_on_ground: usize,
    /// How many ended with nothing under them.
    fallen_out: usize,
}

/// A level, and the walks that every side takes in it.
struct Course {
    level: Level,
    world: StaticWorld<3>,
    routes: Vec<Route>,
}

type Run = Box<dyn Fn(&Course) -> Tally>;
/// A peer's side; `None` if it is not installed.
type Peer = Result<Option<Run>, Box<dyn Error>>;

impl Course {
    /// Walkers start `margin` metres or more from the sides of the level's box.
    fn new(level: Level, margin: f32) -> Result<Self, Box<dyn Error>> {
        let world = level.world()?;
        let floors = Surfaces::of(&level.mesh, |normal| normal.y > 0.8);
        let mut rng = Rng::new(4);
        let any_route = || Route {
            feet: floors.point(&mut rng) + Vector3::y() * (3.0 * CLEARANCE),
            velocities: [(); SECONDS].map(|()| {
                let (sin, cos) = sin_cos(rng.between(0.0, TAU));
                Vector3::new(cos, 0.0, sin) * SPEED
            }),
        };
        let has_room = |route: &Route| {
            let center = route.feet + Vector3::y() * HALF_HEIGHT;
            let half_axis = Vector3::y() * BUILD.half_axis;
            world.closest(&Probe::capsule(center, BUILD.radius + CLEARANCE, half_axis)).is_none()
        };
        let bounds = level.mesh.bounds();
        let is_inside = |route: &Route| {
            (route.feet - bounds.min).xz().inf(&(bounds.max - route.feet).xz()).min() >= margin
        };
        let routes = std::iter::repeat_with(any_route).take(1000 * WALKERS);
        let routes: Vec<_> = routes.filter(is_inside).filter(has_room).take(WALKERS).collect();
        if routes.len() < WALKERS {
            return Err(format!("{}: too little floor", level.name).into());
        }
        Ok(Self { level, world, routes })
    }

    /// Times only `step`. `feet` also tells whether a walker is on the ground.
    fn walk<W>(
        &self,
        spawn: impl Fn(&Vector3<f32>) -> W,
        step: impl Fn(&mut W, &Vector3<f32>),
        feet: impl Fn(&W) -> (Vector3<f32>, bool),
    ) -> Tally {
        let mut walkers: Vec<_> = self.routes.iter().map(|route| spawn(&route.feet)).collect();
        let mut places: Vec<_> = self.routes.iter().map(|route| route.feet).collect();
        let mut tally = Tally::default();
        for tick in 0..SECONDS * TICKS_A_SECOND {
            let start = Instant::now();
            for (walker, route) in walkers.iter_mut().zip(&self.routes) {
                step(walker, &route.velocities[tick / TICKS_A_SECOND]);
            }
            tally.elapsed += start.elapsed();
            for (walker, place) in walkers.iter().zip(&mut places) {
                let (feet, is_on_ground) = feet(walker);
                tally.distance += f64::from((feet - *place).xz().norm());
                tally.steps_on_ground += usize::from(is_on_ground);
                *place = feet;
            }
        }
        let depth = Vector3::y() * (self.level.mesh.bounds().size().y + 2.0 * HALF_HEIGHT);
        let is_out = |feet: &&Vector3<f32>| {
            let center = *feet + Vector3::y() * HALF_HEIGHT;
            self.world.sweep_sphere(center, center - depth, 0.9 * BUILD.radius).is_none()
        };
        Tally { fallen_out: places.iter().filter(is_out).count(), ..tally }
    }
}

fn cases(peer: fn(&Level) -> Peer) -> Setup {
    let mut cases = Vec::new();
    // The terrain has no walls to keep them in.
    for (level, margin) in [(Level::dungeon()?, 0.0), (Level::terrain()?, SPEED * SECONDS as f32)] {
        let Some(peer) = peer(&level)? else { return Ok(Vec::new()) };
        let ours = ours();
        let course = Rc::new(Course::new(level, margin)?);
        let name = course.level.name;
        let tallies = [ours(&course), peer(&course)];
        let [our_share, peer_share] =
            tallies.each_ref().map(|tally| tally.steps_on_ground as f64 / STEPS as f64);
        if (our_share - peer_share).abs() > SIMILAR || tallies.iter().any(|it| it.fallen_out > 0) {
            return Err(format!("{name}: unequal work: ours and the peer's {tallies:?}").into());
        }
        let side = |run: Run| -> Side {
            let course = course.clone();
            Box::new(move || {
                let Tally { elapsed, distance, .. } = run(&course);
                Lap { elapsed, units: STEPS, work: distance }
            })
        };
        cases.push(Case {
            label: name.into(),
            ours: side(ours),
            peer: side(peer),
            agreement: Agreement::Within(SIMILAR),
        });
    }
    Ok(cases)
}

fn ours() -> Run {
    let options = CharacterOptions::default()
        .with_radius(BUILD.radius)
        .with_height(2.0 * HALF_HEIGHT)
        .with_step_height(BUILD.step_height)
        .with_snap_distance(BUILD.snap)
        .with_max_slope(BUILD.max_slope)
        .with_gravity(BUILD.gravity);
    Box::new(move |course| {
        course.walk(
            |feet| Character::new(feet, options).expect("the options and the floor are in range"),
            |hero, velocity| {
                hero.walk(velocity);
                hero.step(&course.world, DT).expect("the tick is in range");
            },
            |hero| (hero.feet(), hero.ground().is_some()),
        )
    })
}

/// What a game keeps for rapier's controller, which has no state of its own.
struct RapierWalker {
    pose: Pose,
    rise: f32,
    is_on_ground: bool,
}

fn on_rapier(level: &Level) -> Peer {
    let mut world = PhysicsWorld::new();
    world.insert_collider(ColliderBuilder::new(SharedShape::new(level.trimesh()?)), None);
    world.step();
    let capsule = Capsule::new_y(BUILD.half_axis, BUILD.radius);
    let controller = KinematicCharacterController {
        autostep: Some(CharacterAutostep {
            max_height: CharacterLength::Absolute(BUILD.step_height),
            min_width: CharacterLength::Absolute(0.5 * BUILD.radius),
            include_dynamic_bodies: false,
        }),
        snap_to_ground: Some(CharacterLength::Absolute(BUILD.snap)),
        max_slope_climb_angle: BUILD.max_slope,
        min_slope_slide_angle: BUILD.max_slope,
        // At its default it casts again and again at the wall that it slides along.
        normal_nudge_factor: 0.005,
        ..KinematicCharacterController::default()
    };
    Ok(Some(Box::new(move |course| {
        let queries = world.query_pipeline();
        let lift = Vector3::y() * HALF_HEIGHT;
        course.walk(
            |feet| RapierWalker {
                pose: Pose::from_translation(glam(&(feet + lift))),
                rise: 0.0,
                is_on_ground: false,
            },
            |walker, velocity| {
                // On the ground the snap does gravity's work, and sooner.
                walker.rise =
                    if walker.is_on_ground { 0.0 } else { walker.rise - BUILD.gravity * DT };
                let wanted = glam(velocity).with_y(walker.rise) * DT;
                let moved =
                    controller.move_shape(DT, &queries, &capsule, &walker.pose, wanted, |_| {});
                walker.pose.translation += moved.translation;
                walker.is_on_ground = moved.grounded;
            },
            |walker| {
                (Vector3::from(walker.pose.translation.to_array()) - lift, walker.is_on_ground)
            },
        )
    })))
}

fn on_jolt(level: &Level) -> Peer {
    let Some(level) = jolt::Level::new(&level.mesh)? else { return Ok(None) };
    Ok(Some(Box::new(move |course| {
        course.walk(
            |feet| jolt::Walker::new(&level, &BUILD, feet),
            |walker, velocity| walker.step(velocity, DT),
            jolt::Walker::feet,
        )
    })))
}
