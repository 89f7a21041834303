//! All of a match that never changes.

use super::machines::{Door, Lift};
use super::waypoints::{Survey, Waypoint, Waypoints};
use super::{BOTS, Vector};
use crate::barrage::Surfaces;
use crate::level::{self, Fort};
use crate::particles::Outcome;
use springald::answers::ObjectId;
use springald::prelude::*;

/// How many waypoints each team may start from.
const SPAWNS: usize = BOTS / 2;
/// On a level of the user's: how many places are scouted from, and how far homes and flags are from the middle, in metres.
const SCOUTS: usize = 24;
const HOME_RANGE: f32 = 24.0;
const FLAG_RANGE: f32 = 14.0;
const FLAGS: usize = 4;
/// Waiting for a lift and riding it count as a walk of this many metres.
const LIFT_LENGTH: f32 = 9.0;
/// How far below the level a bot has fallen off it, in metres.
const ABYSS: f32 = 5.0;

/// A level, with its machines and the ways through it.
#[derive(Debug)]
pub struct Map {
    /// As a match starts, as are the doors.
    pub(super) world: StaticWorld<3>,
    pub(super) doors: Vec<Door>,
    pub(super) lifts: Vec<Lift>,
    pub(super) waypoints: Waypoints,
    pub(super) air: Ballistics<f32, 3>,
    /// Whoever is below this height has fallen off.
    pub(super) bottom: f32,
    spawns: [Vec<Waypoint>; 2],
    flags: Vec<Waypoint>,
}

impl Map {
    /// The [fort](level::fort), with a door in each doorway and a lift in each shaft.
    pub fn of_fort(fort: &Fort) -> Outcome<Self> {
        let mesh = fort.geometry.mesh()?;
        let mut world = StaticWorld::new();
        world.insert(mesh.clone())?;
        // The scout finds the doorways open, and the lifts half way up, where it can walk neither on nor under them.
        let hoist = level::hoist().mesh()?;
        let mut lifts = Vec::new();
        for &shaft in &fort.shafts {
            let mut lift = Lift { id: ObjectId::default(), shaft, landings: [0; 2] };
            lift.id = world.insert(Object::new(hoist.clone()).with_pose(lift.pose(0)))?;
            lifts.push(lift);
        }
        let mut survey = Survey::default();
        survey.explore(&world, fort.homes[0])?;
        let find =
            |survey: &Survey, place| survey.find(place).ok_or("part of the fort is shut off");
        for lift in &mut lifts {
            let [low, high] = lift.shaft.landings.map(|place| find(&survey, place));
            lift.landings = [low?, high?];
            survey.join(lift.landings, LIFT_LENGTH);
        }
        let homes = [find(&survey, fort.homes[0])?, find(&survey, fort.homes[1])?];
        let flags = fort.flags.iter().map(|&it| find(&survey, it)).collect::<Result<_, _>>()?;

        let door = level::door().mesh()?;
        let doors = fort.doorways.iter().map(|&jambs| Door::hang(&door, jambs, &mut world));
        let doors = doors.collect::<Outcome<_>>()?;
        Ok(Self { doors, lifts, ..Self::new(world, &mesh, Waypoints::new(survey), homes, flags)? })
    }

    /// Any level, in metres with +Y up, as if it were all stone. The match is in the middle of its largest floor.
    pub fn of_mesh(mesh: &Mesh) -> Outcome<Self> {
        let mut world = StaticWorld::new();
        world.insert(mesh.clone().with_materials(vec![level::STONE; mesh.triangles().len()])?)?;
        let rng = &mut Rng::new(1);
        let ways = Waypoints::new(largest_floor(&world, mesh, rng)?);

        let apart = |a, b| ways.length(a, b).max(ways.length(b, a));
        let within = |range, of| Vec::from_iter(ways.all().filter(|&it| apart(of, it) <= range));
        let middle = ways.all().max_by_key(|&it| within(HOME_RANGE, it).len()).ok_or(TOO_SMALL)?;
        let field = within(HOME_RANGE, middle);
        if field.len() < BOTS {
            return Err(TOO_SMALL.into());
        }
        let furthest =
            |from| field.iter().copied().max_by(|&a, &b| apart(from, a).total_cmp(&apart(from, b)));
        let first = furthest(middle).unwrap_or(middle);
        let homes = [first, furthest(first).unwrap_or(middle)];
        let centre = within(FLAG_RANGE, middle);
        let flags = (0..FLAGS).map(|_| centre[rng.int(0, centre.len() as i64 - 1) as usize]);
        let flags = flags.collect();
        Self::new(world, mesh, ways, homes, flags)
    }

    fn new(
        world: StaticWorld<3>,
        mesh: &Mesh,
        waypoints: Waypoints,
        homes: [Waypoint; 2],
        flags: Vec<Waypoint>,
    ) -> Outcome<Self> {
        let spawns = homes.map(|home| {
            let mut nearest = Vec::from_iter(waypoints.all());
            nearest
                .sort_by(|&a, &b| waypoints.length(a, home).total_cmp(&waypoints.length(b, home)));
            nearest.truncate(SPAWNS);
            nearest
        });
        // A sphere of a grenade's size. Other rounds do without drag.
        let air = Ballistics::new().with_drag(QuadraticDrag::new(0.47, 0.01)?);
        let bottom = mesh.bounds().min.y - ABYSS;
        Ok(Self {
            world,
            doors: Vec::new(),
            lifts: Vec::new(),
            waypoints,
            air,
            bottom,
            spawns,
            flags,
        })
    }

    pub(super) fn spawn(&self, team: usize, turn: usize) -> Waypoint {
        self.spawns[team][turn % SPAWNS]
    }

    pub(super) fn flag(&self, flag: u8) -> Waypoint {
        self.flags[usize::from(flag) % self.flags.len()]
    }

    pub(super) fn lift_between(&self, [a, b]: [Waypoint; 2]) -> Option<&Lift> {
        self.lifts.iter().find(|lift| lift.landings == [a, b] || lift.landings == [b, a])
    }
}

const TOO_SMALL: &str =
    "the level has too little floor for 16 bots; it should be in metres, with floors that face +Y";

/// The best of several surveys, from random places on the floors of `mesh`.
fn largest_floor(world: &StaticWorld<3>, mesh: &Mesh, rng: &mut Rng) -> Outcome<Survey> {
    let floors = Surfaces::of(mesh, |normal: Vector| normal.y > 0.8);
    let mut largest = Survey::default();
    for _ in 0..SCOUTS {
        let start = floors.point(rng);
        if largest.len() < Survey::ENOUGH && largest.find(start).is_none() {
            let mut survey = Survey::default();
            survey.explore(world, start)?;
            largest = std::cmp::max_by_key(largest, survey, Survey::len);
        }
    }
    Ok(largest)
}
