//! Where bots can walk. A character scouts the level, so there is a link wherever one has really been walked.

use super::Vector;
use super::bot::{at_most, level};
use crate::particles::Outcome;
use springald::character::{Character, CharacterOptions};
use springald::prelude::*;
use std::collections::{BTreeMap, VecDeque};

/// Waypoints stand on a grid of this many metres, or up to `SLACK` off it where something is in the way.
const SPACING: f32 = 1.5;
const DIAGONAL: f32 = 2.125;
const SLACK: f32 = 0.3;
/// Places at one point of the grid are on different storeys if their heights differ by more than this.
pub(super) const STOREY: f32 = 1.0;
/// The scout takes long steps, of so many metres and seconds, until it arrives or is stopped.
const STRIDE: f32 = 0.55;
const STRIDE_SECONDS: f32 = 0.125;
const MAX_STRIDES: usize = 10;
const NEIGHBOURS: [[i32; 2]; 8] =
    [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];

/// An index into a level's waypoints.
pub(super) type Waypoint = usize;

#[derive(Clone, Copy, Debug)]
struct Link {
    to: Waypoint,
    /// In metres, and exact in binary, so that routes of one length tie.
    length: f32,
}

/// What a scout has found.
#[derive(Debug, Default)]
pub(super) struct Survey {
    places: Vec<Vector>,
    /// From each waypoint. A link may be one way only.
    links: Vec<Vec<Link>>,
    grid: BTreeMap<[i32; 2], Vec<Waypoint>>,
}

impl Survey {
    /// The survey stops at about this many waypoints, so that a match on a huge level keeps to part of it.
    pub(super) const ENOUGH: usize = 1200;

    /// Adds all that can be walked to from `start`, and returns the waypoint there.
    pub(super) fn explore(&mut self, world: &StaticWorld<3>, start: Vector) -> Outcome<Waypoint> {
        let mut from = self.len();
        let first = self.waypoint_at(start);
        while from < self.len() {
            let mut scout = Character::new(self.places[from], CharacterOptions::default())?;
            scout.step(world, STRIDE_SECONDS)?;
            let [x, z] = cell(self.places[from]);
            for [dx, dz] in NEIGHBOURS {
                let goal = Vector::new((x + dx) as f32, 0.0, (z + dz) as f32) * SPACING;
                let Some(place) = walk(scout, goal, world)? else { continue };
                if self.len() < Self::ENOUGH || self.find(place).is_some() {
                    let to = self.waypoint_at(place);
                    let length = if dx * dz == 0 { SPACING } else { DIAGONAL };
                    self.links[from].push(Link { to, length });
                }
            }
            from += 1;
        }
        Ok(first)
    }

    /// Links two waypoints both ways, as if by a walk of this `length`.
    pub(super) fn join(&mut self, [a, b]: [Waypoint; 2], length: f32) {
        self.links[a].push(Link { to: b, length });
        self.links[b].push(Link { to: a, length });
    }

    pub(super) fn len(&self) -> usize {
        self.places.len()
    }

    pub(super) fn find(&self, place: Vector) -> Option<Waypoint> {
        let mut storeys = self.grid.get(&cell(place))?.iter().copied();
        storeys.find(|&known| (self.places[known].y - place.y).abs() < STOREY)
    }

    fn waypoint_at(&mut self, place: Vector) -> Waypoint {
        self.find(place).unwrap_or_else(|| {
            self.grid.entry(cell(place)).or_default().push(self.places.len());
            self.places.push(place);
            self.links.push(Vec::new());
            self.places.len() - 1
        })
    }

    /// The length of the shortest route from `start` to each waypoint.
    fn lengths_from(&self, start: Waypoint) -> Vec<f32> {
        let mut lengths = vec![f32::INFINITY; self.len()];
        lengths[start] = 0.0;
        let mut improved = VecDeque::from([start]);
        while let Some(from) = improved.pop_front() {
            for &Link { to, length } in &self.links[from] {
                if lengths[from] + length < lengths[to] {
                    lengths[to] = lengths[from] + length;
                    improved.push_back(to);
                }
            }
        }
        lengths
    }
}

fn cell(place: Vector) -> [i32; 2] {
    [place.x, place.z].map(|at| (at / SPACING).round() as i32)
}

/// Where `scout` ends, if it can walk to over or under `goal` without leaving the ground.
fn walk(mut scout: Character<3>, goal: Vector, world: &StaticWorld<3>) -> Outcome<Option<Vector>> {
    for _ in 0..MAX_STRIDES {
        let start = scout.feet();
        scout.walk(at_most(level(goal - start), STRIDE) / STRIDE_SECONDS);
        scout.step(world, STRIDE_SECONDS)?;
        if !scout.is_on_ground() {
            return Ok(None);
        }
        if [goal, start].iter().any(|place| level(place - scout.feet()).norm() < 0.1 * STRIDE) {
            break;
        }
    }
    Ok((level(goal - scout.feet()).norm() < SLACK).then(|| scout.feet()))
}

/// A finished survey, with the length of the route between every two waypoints.
#[derive(Debug)]
pub(super) struct Waypoints {
    survey: Survey,
    lengths: Vec<Vec<f32>>,
}

impl Waypoints {
    pub(super) fn new(survey: Survey) -> Self {
        Self { lengths: (0..survey.len()).map(|from| survey.lengths_from(from)).collect(), survey }
    }

    pub(super) fn all(&self) -> core::ops::Range<Waypoint> {
        0..self.survey.len()
    }

    pub(super) fn place(&self, waypoint: Waypoint) -> Vector {
        self.survey.places[waypoint]
    }

    /// That of the shortest route, in metres; infinite if there is none.
    pub(super) fn length(&self, from: Waypoint, to: Waypoint) -> f32 {
        self.lengths[from][to]
    }

    /// The next waypoint on the straightest of the shortest routes, if there is one.
    pub(super) fn next(&self, from: Waypoint, goal: Waypoint) -> Option<Waypoint> {
        let shortest = Some(self.length(from, goal)).filter(|length| length.is_finite())?;
        let is_on_the_way = |link: &&Link| link.length + self.length(link.to, goal) == shortest;
        let onward = self.survey.links[from].iter().filter(is_on_the_way);
        self.nearest(onward.map(|link| link.to), self.place(goal))
    }

    /// The one of `waypoints` that is nearest to `place`.
    pub(super) fn nearest(
        &self,
        waypoints: impl Iterator<Item = Waypoint>,
        place: Vector,
    ) -> Option<Waypoint> {
        let distance = |waypoint: &Waypoint| (self.place(*waypoint) - place).norm_squared();
        waypoints.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// The waypoints on every storey, within one of `place` on the grid.
    pub(super) fn around(&self, place: Vector) -> impl Iterator<Item = Waypoint> {
        let [x, z] = cell(place);
        let columns = (x - 1..=x + 1).map(move |x| [x, z - 1]..=[x, z + 1]);
        columns.flat_map(|column| self.survey.grid.range(column)).flat_map(|(_, it)| it).copied()
    }
}
