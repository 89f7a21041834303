//! One fighter's body.

use super::mind::Mind;
use super::weapons::{Weapon, Wound};
use super::{Map, Vector};
use crate::particles::{DT, Outcome};
use springald::ballistics::melee::Swing;
use springald::character::{Character, CharacterOptions};
use springald::math::motion::{clamp, clamp_length, wrap};
use springald::math::{Rollback, atan2, rotation_about};
use springald::physics::world::{ShapePose, Solid};
use springald::prelude::*;

const HEALTH: f32 = 100.0;
/// The fraction of any damage that a swordsman takes, since he must cross the open.
const ARMOUR: f32 = 0.5;
const MASS: f32 = 75.0;
const EYE_HEIGHT: f32 = 1.5;
const TICKS_DEAD: u32 = 120;
/// In m/s², on the ground and in the air, where knockback should carry.
const GRIP: f32 = 40.0;
const AIR_CONTROL: f32 = 5.0;
/// In radians: a second's turn, and how far off its aim may be for it to attack.
const TURN_RATE: f32 = 10.0;
const ON_TARGET: f32 = 0.3;

#[derive(Debug, Rollback)]
pub(super) struct Bot {
    pub id: usize,
    pub body: Character<3>,
    health: f32,
    /// Its deaths so far, which choose its weapon and where it comes back.
    deaths: usize,
    /// In radians about +Y, from +Z.
    heading: f32,
    /// How far it has walked, which times its run.
    pub distance: f32,
    /// Where it stood, and its outline, as this tick began.
    pub last_stance: ShapePose<3>,
    last_outline: Solid<3>,
    /// The ticks until it may attack or, if it is dead, come back.
    pub cooldown: u32,
    pub swing: Swing<3>,
    pub mind: Mind,
}

impl Bot {
    pub(super) fn new(id: usize, map: &Map) -> Outcome<Self> {
        let start = map.spawn(id % 2, id / 2);
        let body = Character::new(map.waypoints.place(start), CharacterOptions::default())?;
        Ok(Self {
            id,
            body,
            health: HEALTH,
            deaths: 0,
            heading: 0.0,
            distance: 0.0,
            last_stance: ShapePose::at(body.feet()),
            last_outline: body.solid(),
            cooldown: 0,
            swing: Swing::new(),
            mind: Mind::at(start),
        })
    }

    pub(super) fn team(&self) -> usize {
        self.id % 2
    }

    /// The layer that its weapons can hurt.
    pub(super) fn foes(&self) -> Layers {
        Layers::only(1 - self.team() as u32)
    }

    pub(super) fn weapon(&self) -> Weapon {
        Weapon::ALL[(self.id / 2 + self.deaths) % Weapon::ALL.len()]
    }

    pub(super) fn is_alive(&self) -> bool {
        self.health > 0.0
    }

    pub(super) fn living_body(&mut self) -> Option<&mut Character<3>> {
        self.is_alive().then_some(&mut self.body)
    }

    pub(super) fn eye(&self) -> Vector {
        self.body.feet() + Vector::y() * EYE_HEIGHT
    }

    /// Its own frame: from its feet, with +Z ahead.
    pub(super) fn stance(&self) -> ShapePose<3> {
        ShapePose::at(self.body.feet()).with_rotation(rotation_about(Vector::y(), self.heading))
    }

    /// For the tick in which it has just been stepped.
    pub(super) fn hitbox(&self) -> Hitbox<3> {
        let [from, to] =
            [self.last_outline, self.body.solid()].map(|solid| Hitbox::new(self.id as u64, solid));
        from.moving_to(&to).with_layers(Layers::only(self.team() as u32))
    }

    pub(super) fn begin_tick(&mut self) {
        self.last_stance = self.stance();
        self.last_outline = self.body.solid();
        self.cooldown = self.cooldown.saturating_sub(1);
    }

    /// Speeds up toward the level velocity `wanted`.
    pub(super) fn run(&mut self, wanted: Vector) {
        let velocity = level(self.body.velocity());
        let grip = if self.body.is_on_ground() { GRIP } else { AIR_CONTROL };
        self.body.walk(velocity + at_most(wanted - velocity, grip * DT));
        self.distance += velocity.norm() * DT;
    }

    /// Turns toward `direction`, and returns whether it now faces that way.
    pub(super) fn face(&mut self, direction: Vector) -> bool {
        let turn = wrap(atan2(direction.x, direction.z) - self.heading);
        self.heading = wrap(self.heading + clamp(turn, -TURN_RATE * DT, TURN_RATE * DT));
        turn.abs() < ON_TARGET
    }

    pub(super) fn suffer(&mut self, wound: &Wound) {
        self.health -= wound.damage * if self.weapon() == Weapon::Sword { ARMOUR } else { 1.0 };
        if self.is_alive() {
            self.body.set_velocity(self.body.velocity() + wound.impulse / MASS);
        } else {
            self.die();
        }
    }

    pub(super) fn die(&mut self) {
        self.health = 0.0;
        self.cooldown = TICKS_DEAD;
    }

    /// At home, with the next weapon.
    pub(super) fn revive(&mut self, map: &Map) -> Outcome<()> {
        self.deaths += 1;
        let start = map.spawn(self.team(), self.id / 2 + self.deaths);
        self.body.teleport(map.waypoints.place(start))?;
        self.body.set_velocity([0.0; 3]);
        self.health = HEALTH;
        self.mind = Mind::at(start);
        Ok(())
    }
}

pub(super) fn level(vector: Vector) -> Vector {
    Vector::new(vector.x, 0.0, vector.z)
}

pub(super) fn at_most(vector: Vector, length: f32) -> Vector {
    clamp_length(vector, length).unwrap_or(vector)
}
