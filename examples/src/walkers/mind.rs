//! What one walker decides each tick. It plans no path: the controller slides it along whatever is in the way.

use crate::particles::DT;
use springald::character::Character;
use springald::math::{Rng, Vector2, Vector3, sin_cos};
use springald::physics::world::{StaticWorld, World};

/// Clears 0.9 m.
const JUMP_SPEED: f32 = 6.0;
/// How far ahead it looks, in metres.
const SIGHT: f32 = 0.9;
/// How near to a goal counts as there.
const ARRIVED: f32 = 1.2;
/// The seconds after which it gives up on a goal.
const PATIENCE: f32 = 15.0;
/// Characters block but never push, so those that all press on can form an arch across a gate. After `MOST_HELD`
/// seconds of that, one steps aside for `GIVING_WAY`.
const MOST_HELD: f32 = 0.4;
const GIVING_WAY: f32 = 0.2;
/// The cosine of the angle within which a wall is met head on.
const HEAD_ON: f32 = 0.7;
/// How far off a wanderer's next goal is.
const STROLL: f32 = 25.0;

/// Where a walker is going.
#[derive(Clone, Debug)]
pub(super) struct Mind {
    /// Where it started.
    pub(super) home: Vector3<f32>,
    speed: f32,
    /// In x and z.
    goal: Vector2<f32>,
    /// The point of the round that comes after `goal`.
    next: usize,
    seconds_left: f32,
    /// For how long it has been wedged.
    seconds_held: f32,
    /// The direction in which it steps out of a crush, and for how many seconds more.
    giving_way: Option<(Vector2<f32>, f32)>,
}

impl Mind {
    pub(super) fn new(
        home: Vector3<f32>,
        next: usize,
        round: &[Vector2<f32>],
        rng: &mut Rng,
    ) -> Self {
        let speed = rng.between(2.0, 3.6);
        let mut mind = Self {
            home,
            speed,
            goal: home.xz(),
            next,
            seconds_left: 0.0,
            seconds_held: 0.0,
            giving_way: None,
        };
        mind.choose_goal(home, round, rng);
        mind
    }

    /// Tells `person` what to do in the next step.
    pub(super) fn steer(
        &mut self,
        person: &mut Character<3>,
        world: &StaticWorld<3>,
        round: &[Vector2<f32>],
        rng: &mut Rng,
    ) {
        let feet = person.feet();
        self.seconds_left -= DT;
        if self.seconds_left <= 0.0 || (self.goal - feet.xz()).norm() < ARRIVED {
            self.choose_goal(feet, round, rng);
        }
        let ahead = self.heading(feet);

        let radius = person.options().radius;
        let is_open_at = |height: f32| {
            let center = feet + Vector3::y() * height;
            world.sweep_sphere(center, center + ahead * SIGHT, 0.9 * radius).is_none()
        };
        let is_open_at_head = is_open_at(person.options().height - radius);
        person.crouch(!is_open_at_head && is_open_at(0.8));

        self.seconds_held = if is_wedged(person) { self.seconds_held + DT } else { 0.0 };
        if self.seconds_held > MOST_HELD {
            self.giving_way = Some((anywhere(rng), GIVING_WAY));
        }
        self.giving_way = self.giving_way.map(|(way, left)| (way, left - DT));
        self.giving_way.take_if(|(_, left)| *left <= 0.0);
        let way = self.giving_way.map_or(ahead, |(way, _)| Vector3::new(way.x, 0.0, way.y));
        let is_stopped = person.walls().any(|wall| {
            wall.character.is_none() && wall.normal.dot(&ahead) < -HEAD_ON * wall.normal.xz().norm()
        });
        person.walk(way * self.speed * if person.is_crouching() { 0.6 } else { 1.0 });

        if !person.is_on_ground() {
            return;
        }
        let next_floor = || [1.0, -1.5].map(|height| feet + ahead * SIGHT + Vector3::y() * height);
        let is_at_a_drop = |[above, below]: [_; 2]| world.line_of_sight(above, below);
        if is_stopped && is_open_at_head && is_open_at(1.0) {
            person.jump(JUMP_SPEED);
        } else if round.is_empty() && (is_stopped || is_at_a_drop(next_floor())) {
            person.walk([0.0; 3]);
            self.choose_goal(feet, round, rng);
        }
    }

    /// The level unit vector from `feet` toward its goal.
    pub(super) fn heading(&self, feet: Vector3<f32>) -> Vector3<f32> {
        let heading = (self.goal - feet.xz()).try_normalize(0.0).unwrap_or(Vector2::x());
        Vector3::new(heading.x, 0.0, heading.y)
    }

    /// Somewhere near the next point of the `round` or, if there is none, in any direction.
    fn choose_goal(&mut self, feet: Vector3<f32>, round: &[Vector2<f32>], rng: &mut Rng) {
        self.goal = match round.get(self.next % round.len().max(1)) {
            Some(point) => point + anywhere(rng) * rng.between(0.0, 1.2),
            None => feet.xz() + anywhere(rng) * STROLL,
        };
        self.next += 1;
        self.seconds_left = PATIENCE;
    }
}

/// Whether it got nowhere in the last step, for pressing on something.
fn is_wedged(person: &Character<3>) -> bool {
    person.wall().is_some() && person.velocity().norm() < 0.3
}

/// A unit vector in x and z.
fn anywhere(rng: &mut Rng) -> Vector2<f32> {
    let (sin, cos) = sin_cos(rng.between(0.0, core::f32::consts::TAU));
    Vector2::new(cos, sin)
}
