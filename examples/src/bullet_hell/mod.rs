//! A boss fills the screen with bullets that curve and split, and a ship slips between them.

#[cfg(feature = "native")]
mod draw;

#[cfg(feature = "native")]
pub use draw::picture;

use springald::ballistics::round::{Outcome, Status};
use springald::math::{Aabb, Checksum, Digest, Vector2, sin_cos};
use springald::prelude::*;
use std::error::Error;
use std::f32::consts::TAU;

const DT: f32 = 1.0 / 60.0;

const BOSS: Vector2<f32> = Vector2::new(0.0, 9.0);
const PILLARS: [[f32; 2]; 2] = [[-8.0, -1.0], [8.0, -1.0]];
const PILLAR_RADIUS: f32 = 1.2;

const SHIP: u64 = 1;
const SHIP_SPEED: f32 = 7.0;

/// Only the middle of the ship can be hurt. A bullet that comes within the wider circle is a graze, and scores.
const CORE_RADIUS: f32 = 0.12;
const GRAZE_RADIUS: f32 = 0.9;

/// The shards of one shell.
const SHARDS: u32 = 14;

/// What a bullet does.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Script {
    /// Turns this many radians a second, and less as it ages.
    Petal {
        curl: f32,
    },
    /// Slows, and then bursts.
    Shell,
    Shard,
}

impl Digest for Script {
    fn digest(&self, sum: &mut Checksum) {
        match self {
            Self::Petal { curl } => sum.add(curl),
            _ => sum.add(&(*self == Self::Shell)),
        };
    }
}

fn turned(vector: Vector2<f32>, angle: f32) -> Vector2<f32> {
    let (sin, cos) = sin_cos(angle);
    vector * cos + Vector2::new(-vector.y, vector.x) * sin
}

fn screen() -> Aabb<f32, 2> {
    Aabb::new([-16.0, -18.0], [16.0, 18.0])
}

/// The fight.
#[derive(Debug)]
pub struct Fight {
    /// Bullets that have passed close by.
    pub grazes: u32,
    /// Bullets that have struck the ship.
    pub wounds: u32,
    /// Shells that have burst.
    pub bursts: u32,
    ship: Vector2<f32>,
    bullets: Swarm<2, Script>,
    events: Events<2, Script>,
    world: StaticWorld<2>,
    tick: u32,
}

impl Fight {
    /// Before the first shot.
    pub fn new() -> Result<Self, Box<dyn Error>> {
        let mut world = StaticWorld::new();
        for pillar in PILLARS {
            world.insert(Shape::sphere(pillar, PILLAR_RADIUS))?;
        }
        let ship = Vector2::new(0.0, -11.0);
        let (bullets, events) = Default::default();
        Ok(Self { grazes: 0, wounds: 0, bursts: 0, ship, bullets, events, world, tick: 0 })
    }

    /// How many bullets are on the screen.
    pub fn bullets(&self) -> usize {
        self.bullets.len()
    }

    /// Plays a tick.
    pub fn step(&mut self) -> Result<(), Box<dyn Error>> {
        self.fire()?;
        self.bullets.update_all(|bullet| {
            let body = &mut bullet.body;
            match *bullet.data {
                Script::Petal { curl } => {
                    body.velocity = turned(body.velocity, curl * DT / (1.0 + body.time))
                }
                Script::Shell => body.velocity *= 1.0 - 0.8 * DT,
                Script::Shard => {}
            }
        })?;

        let dodge = self.dodge() * DT;
        let ship = [
            Hitbox::sphere(SHIP, self.ship, CORE_RADIUS).with_motion(dodge),
            Hitbox::sphere(SHIP, self.ship, GRAZE_RADIUS).with_motion(dodge).into_trigger(),
        ];
        let forces = Pipeline::new();
        let scene = Scene::new(&forces, &self.world).with_hitboxes(&ship).with_bounds(screen());
        self.bullets.remember_positions();
        self.bullets.step(&scene, 0.0, DT, &mut self.events)?;
        self.ship += dodge;
        self.tick += 1;

        for hit in self.events.hits().filter(|hit| hit.impact.entity() == Some(SHIP)) {
            match hit.impact.outcome {
                Outcome::Triggered => self.grazes += 1,
                _ => self.wounds += 1,
            }
        }
        for shell in self.events.expiries().filter(|it| it.status == Status::Expired) {
            self.bursts += 1;
            for shard in 0..SHARDS {
                let outward =
                    turned(shell.velocity.normalize() * 3.0, TAU * shard as f32 / SHARDS as f32);
                let shard = Round::new(shell.position, shell.velocity + outward).with_radius(0.09);
                self.bullets.spawn(shard.with_data(Script::Shard))?;
            }
        }
        Ok(())
    }

    /// Two flowers that curl opposite ways, and now and then a fan of shells at the ship.
    fn fire(&mut self) -> Result<(), Box<dyn Error>> {
        const ARMS: u32 = 7;
        let time = self.tick as f32 * DT;
        for arm in (0..2 * ARMS).filter(|_| self.tick.is_multiple_of(6)) {
            let way = if arm < ARMS { 1.0 } else { -1.0 };
            let velocity =
                turned(Vector2::x() * 5.0, TAU * arm as f32 / ARMS as f32 + 0.6 * way * time);
            let petal = Round::new(BOSS, velocity).with_radius(0.14);
            self.bullets.spawn(petal.with_data(Script::Petal { curl: -1.3 * way }))?;
        }
        for spread in [-0.5, 0.0, 0.5].into_iter().filter(|_| self.tick % 75 == 30) {
            let velocity = turned((self.ship - BOSS).normalize() * 13.0, spread);
            let shell = Round::new(BOSS, velocity).with_radius(0.4).with_lifetime(100);
            self.bullets.spawn(shell.with_data(Script::Shell))?;
        }
        Ok(())
    }

    /// Of staying put and eight ways to go, the velocity that is least in the way of anything.
    fn dodge(&self) -> Vector2<f32> {
        /// It looks this many seconds ahead.
        const SIGHT: f32 = 0.25;
        let near: Vec<_> =
            self.bullets.iter().filter(|it| (it.position - self.ship).norm() < 4.0).collect();
        let danger = |velocity: &Vector2<f32>| {
            let threats = near.iter().map(|bullet| {
                let apart = bullet.position - self.ship;
                let closing = velocity - bullet.velocity;
                let soonest = (apart.dot(&closing) / closing.norm_squared()).clamp(DT, SIGHT);
                let gap = (apart - closing * soonest).norm() - bullet.radius - CORE_RADIUS;
                1.0 / (gap.max(0.01) * gap.max(0.01) * (soonest + 0.1))
            });
            threats.sum::<f32>()
                + (self.ship + velocity * SIGHT - Vector2::new(0.0, -11.0)).norm_squared()
        };
        let ways = (0..8).map(|way| turned(Vector2::x() * SHIP_SPEED, TAU * way as f32 / 8.0));
        ways.fold(
            Vector2::zeros(),
            |best, way| if danger(&way) < danger(&best) { way } else { best },
        )
    }
}

impl Digest for Fight {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.bullets).add(&self.events).add(&self.ship).add(&[self.grazes, self.wounds]);
    }
}
