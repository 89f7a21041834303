//! A crowd that walks through a level: up stairs, over hurdles, under beams, and into each other.

#[cfg(feature = "native")]
mod draw;
mod mind;

#[cfg(feature = "native")]
pub use draw::Film;

use crate::barrage::Surfaces;
use crate::level;
use crate::particles::{DT, Outcome};
use mind::Mind;
use springald::character::{Character, CharacterOptions, Crowd};
use springald::math::{Vector2, Vector3, cos, rotation_about};
use springald::physics::world::{ObjectId, Probe, ShapePose};
use springald::prelude::*;

/// How many set off together in a level that has no round.
const PARTY: usize = 20;
/// How many places are tried for each walker before the level counts as full.
const TRIES: usize = 200;

/// Something that a walker may be doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    /// Pressing on another.
    Jostling,
    /// Going up or down steps.
    TakingStairs,
    /// Standing on something that moves.
    Riding,
    /// Going under something low.
    Crouching,
    /// On its way up through the air.
    Jumping,
}

impl Deed {
    /// Every one.
    pub const ALL: [Self; 5] =
        [Self::Jostling, Self::TakingStairs, Self::Riding, Self::Crouching, Self::Jumping];

    /// In a word or two.
    pub fn name(self) -> &'static str {
        match self {
            Self::Jostling => "jostling",
            Self::TakingStairs => "taking stairs",
            Self::Riding => "riding",
            Self::Crouching => "crouching",
            Self::Jumping => "jumping",
        }
    }

    /// Whether `person` did it in the last step.
    pub fn is_done_by(self, person: &Character<3>) -> bool {
        let is_carried = person.ground().is_some_and(|ground| ground.velocity.norm() > 0.0);
        match self {
            Self::Jostling => person.walls().any(|wall| wall.character.is_some()),
            Self::TakingStairs => person.camera_offset().norm() > 0.03 && !is_carried,
            Self::Riding => is_carried,
            Self::Crouching => person.is_crouching(),
            Self::Jumping => !person.is_on_ground() && person.velocity().y > 0.0,
        }
    }
}

/// A level, and the people in it.
#[derive(Clone, Debug)]
pub struct Walkers {
    world: StaticWorld<3>,
    /// A door, a turntable and a piston, and where each stands; or none.
    machines: Vec<(ObjectId, Mesh, Vector3<f32>)>,
    /// The points that everyone visits in turn. With none, they wander.
    round: Vec<Vector2<f32>>,
    /// Whoever falls below this starts again.
    bottom: f32,
    /// The crowd.
    pub people: Vec<Character<3>>,
    minds: Vec<Mind>,
    crowd: Crowd<3>,
    rng: Rng,
    tick: u32,
}

/// How far the door, the turntable and the piston are from their sites after so many `seconds`.
fn poses(seconds: f32) -> [ShapePose<3>; 3] {
    let to_and_fro = |period: f32| 0.5 - 0.5 * cos(core::f32::consts::TAU * seconds / period);
    let turned = |angle| ShapePose::default().with_rotation(rotation_about(Vector3::y(), angle));
    [
        turned(1.6 + 2.4 * to_and_fro(5.0)),
        turned(0.9 * seconds),
        ShapePose::at([0.0, 0.02 + 0.7 * to_and_fro(4.0), 0.0]),
    ]
}

impl Walkers {
    /// `count` people, spread along the round of the [plaza](level::plaza).
    pub fn in_plaza(plaza: &level::Plaza, count: usize) -> Outcome<Self> {
        let mut walkers = Self::empty(plaza.geometry.mesh()?)?;
        let models = [level::door(), level::turntable(), level::piston()];
        for ((model, site), mut pose) in models.iter().zip(plaza.sites).zip(poses(0.0)) {
            pose.position += site;
            let mesh = model.mesh()?;
            let id = walkers.world.insert(Object::new(mesh.clone()).with_pose(pose))?;
            walkers.machines.push((id, mesh, site));
        }
        walkers.round = plaza.round.clone();
        for person in 0..count {
            let next = (person + 1) % plaza.round.len();
            let [from, to] = [person % plaza.round.len(), next].map(|at| plaza.round[at]);
            walkers.add(next, |rng| {
                let place = from.lerp(&to, rng.unit()).map(|along| along + rng.between(-1.5, 1.5));
                Vector3::new(place.x, 5.0, place.y)
            })?;
        }
        Ok(walkers)
    }

    /// `count` people, who set off in parties from anywhere on the floors of `mesh`.
    pub fn in_level(mesh: &Mesh, count: usize) -> Outcome<Self> {
        let mut walkers = Self::empty(mesh.clone())?;
        let floors = Surfaces::of(mesh, |normal| normal.y > 0.8);
        for person in 0..count {
            let leader = walkers.people.get(person - person % PARTY).map(Character::center);
            let mut tries = 0;
            walkers.add(0, |rng| {
                tries += 1;
                match leader.filter(|_| tries < TRIES / 2) {
                    Some(at) => {
                        at + Vector3::new(rng.between(-3.0, 3.0), 0.0, rng.between(-3.0, 3.0))
                    }
                    None => floors.point(rng) + Vector3::y(),
                }
            })?;
        }
        Ok(walkers)
    }

    fn empty(mesh: Mesh) -> Outcome<Self> {
        let bottom = mesh.bounds().min.y - 10.0;
        let mut world = StaticWorld::new();
        world.insert(mesh)?;
        Ok(Self {
            world,
            machines: Vec::new(),
            round: Vec::new(),
            bottom,
            people: Vec::new(),
            minds: Vec::new(),
            crowd: Crowd::new(),
            rng: Rng::new(7),
            tick: 0,
        })
    }

    /// Adds someone who heads for point `next` of the round, under the first `place` that has a floor and room.
    fn add(&mut self, next: usize, mut place: impl FnMut(&mut Rng) -> Vector3<f32>) -> Outcome<()> {
        let options = CharacterOptions::default().with_height(self.rng.between(1.6, 1.9));
        let half_axis = Vector3::y() * (0.5 * options.height - options.radius);
        let feet = (0..TRIES).find_map(|_| {
            let above = place(&mut self.rng);
            let floor = self.world.raycast(above, above - Vector3::y() * 6.0)?;
            let feet = floor.point + Vector3::y() * 0.1;
            let body = Probe::capsule(
                feet + Vector3::y() * 0.5 * options.height,
                options.radius,
                half_axis,
            );
            let is_apart =
                |other: &Character<3>| (other.feet() - feet).norm() > 2.1 * options.radius;
            let has_room = self.world.closest(&body).is_none() && self.people.iter().all(is_apart);
            (floor.normal.y > 0.8 && has_room).then_some(feet)
        });
        let full = || format!("the level has floor for only {} people", self.people.len());
        let feet = feet.ok_or_else(full)?;
        self.people.push(Character::new(feet, options)?);
        self.minds.push(Mind::new(feet, next, &self.round, &mut self.rng));
        Ok(())
    }

    /// The time played, in seconds.
    pub fn seconds(&self) -> f32 {
        self.tick as f32 * DT
    }

    /// Advances one tick.
    pub fn step(&mut self) -> Outcome<()> {
        for ((id, _, site), mut pose) in self.machines.iter().zip(poses(self.seconds() + DT)) {
            pose.position += site;
            self.world.move_to(*id, pose, DT)?;
        }
        for (person, mind) in self.people.iter_mut().zip(&mut self.minds) {
            if person.feet().y < self.bottom {
                person.teleport(mind.home)?;
                person.set_velocity([0.0; 3]);
            }
            mind.steer(person, &self.world, &self.round, &mut self.rng);
        }
        #[cfg(feature = "parallel")]
        self.crowd.par_step(&mut self.people, &self.world, DT)?;
        #[cfg(not(feature = "parallel"))]
        self.crowd.step(&mut self.people, &self.world, DT)?;

        self.world.end_tick();
        self.tick += 1;
        Ok(())
    }

    /// Those who did `deed` in the last step.
    pub fn doing(&self, deed: Deed) -> impl Iterator<Item = &Character<3>> + Clone {
        self.people.iter().filter(move |person| deed.is_done_by(person))
    }
}

impl Digest for Walkers {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.people);
    }
}
