//! A yard of machines under fire: a door that swings, a lift, a turntable and a conveyor.

#[cfg(feature = "native")]
mod draw;

use crate::level;
use crate::particles::{DT, Outcome};
use springald::ballistics::round::Stuck;
use springald::math::{Vector3, cos, rotation_about};
use springald::physics::world::{ObjectId, ShapePose};
use springald::prelude::*;

const GUN: [f32; 3] = [1.0, 1.5, 9.0];
const HINGE: [f32; 3] = [-1.2, 0.0, -2.0];
const LIFT: [f32; 3] = [-5.0, 0.0, 0.0];
const TURNTABLE: [f32; 3] = [4.6, 0.0, 0.6];

/// The middle and half extents of the conveyor, and then of the wall on each side of the door and above it.
const BELT: [[f32; 3]; 2] = [[-3.2, 0.3, 4.0], [3.0, 0.3, 0.8]];
const WALLS: [[[f32; 3]; 2]; 3] = [
    [[-4.65, 1.7, -2.2], [3.35, 1.7, 0.15]],
    [[4.65, 1.7, -2.2], [3.35, 1.7, 0.15]],
    [[0.0, 3.05, -2.2], [1.3, 0.35, 0.15]],
];
const BELT_SPEED: f32 = 1.2;
const GRENADE_RADIUS: f32 = 0.11;

/// What a round is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Ammo {
    Arrow,
    Grenade,
}

/// The yard, and everything in it.
#[derive(Clone, Debug)]
pub struct Clockwork {
    world: StaticWorld<3>,
    /// The door, the lift and the turntable.
    machines: [(ObjectId, Mesh); 3],
    swarm: Swarm<3, Ammo>,
    /// The arrows that have landed.
    pub arrows: Vec<Stuck<3>>,
    /// Balls that start in the door's way.
    pub balls: SpherePile,
    /// A figure that falls on the turntable.
    pub ragdolls: Ragdolls,
    rng: Rng,
    tick: u32,
}

/// Where the door, the lift and the turntable are after so many `seconds`.
fn poses(seconds: f32) -> [ShapePose<3>; 3] {
    let to_and_fro = |period: f32| 0.5 - 0.5 * cos(core::f32::consts::TAU * seconds / period);
    let turned =
        |place, angle| ShapePose::at(place).with_rotation(rotation_about(Vector3::y(), angle));
    [
        turned(HINGE, -1.7 * to_and_fro(4.0)),
        ShapePose::at(Vector3::from(LIFT) + Vector3::y() * (2.4 * to_and_fro(8.0))),
        turned(TURNTABLE, 0.9 * seconds),
    ]
}

impl Clockwork {
    /// The yard, with the door shut and nothing fired.
    pub fn new() -> Outcome<Self> {
        let mut world = StaticWorld::new();
        world.insert(Shape::cuboid([0.0, -0.5, 0.0], [60.0, 0.5, 60.0]))?;
        for [center, half_extents] in WALLS {
            world.insert(Shape::cuboid(center, half_extents))?;
        }
        world.insert(
            Object::new(Shape::cuboid(BELT[0], BELT[1])).with_conveyor([BELT_SPEED, 0.0, 0.0]),
        )?;
        let mut add = |model: level::Geometry, pose| -> Outcome<_> {
            let mesh = model.mesh()?;
            Ok((world.insert(Object::new(mesh.clone()).with_pose(pose))?, mesh))
        };
        let [door, lift, table] = poses(0.0);
        let machines =
            [add(level::door(), door)?, add(level::lift(), lift)?, add(level::turntable(), table)?];

        let mut balls =
            SpherePile::new(PileOptions::default().with_radius(0.16).with_rolling_drag(1.5))?;
        for ball in 0..12 {
            let [across, along] = [ball % 4, ball / 4].map(|cell| 0.36 * cell as f32);
            balls.push([across - 0.5, 0.16, along - 1.1], [0.0; 3])?;
        }
        let mut ragdolls = Ragdolls::new(Humanoid::skeleton(), RagdollOptions::default())?;
        ragdolls
            .spawn(Humanoid::standing(Vector3::from(TURNTABLE) + Vector3::new(0.9, 0.32, 0.0)))?;
        let (swarm, arrows, rng) = (Swarm::new(), Vec::new(), Rng::new(12));
        Ok(Self { world, machines, swarm, arrows, balls, ragdolls, rng, tick: 0 })
    }

    /// The time played, in seconds.
    pub fn seconds(&self) -> f32 {
        self.tick as f32 * DT
    }

    /// Advances one tick. `events` is working memory.
    pub fn step(&mut self, events: &mut ClockworkEvents) -> Outcome<()> {
        self.fire()?;
        for ((machine, _), pose) in self.machines.iter().zip(poses(self.seconds() + DT)) {
            self.world.move_to(*machine, pose, DT)?;
        }

        let forces = Pipeline::new().with(UniformGravity::earth());
        let scene = Scene::new(&forces, &self.world).on_impact_with(|_, ammo: &Ammo| match ammo {
            Ammo::Arrow => OnImpact::STOP,
            Ammo::Grenade => OnImpact::bounce(0.2, 0.9),
        });
        self.swarm.step(&scene, self.seconds(), DT, &mut events.0)?;
        let landed = events.0.hits().filter(|hit| hit.data == Ammo::Arrow);
        self.arrows.extend(landed.filter_map(|hit| Stuck::new(&hit.impact, &self.world, &[])));
        self.balls.step(&self.world, DT)?;
        self.ragdolls.step(&self.world, DT)?;

        self.world.end_tick();
        self.tick += 1;
        Ok(())
    }

    /// Arrows at the doorway, and grenades high onto each of the other machines in turn.
    fn fire(&mut self) -> Outcome<()> {
        let mut near = |place: [f32; 3], spread: [f32; 3]| {
            Vector3::from_fn(|axis, _| place[axis] + spread[axis] * self.rng.between(-1.0, 1.0))
        };
        let (ammo, target, elevation) = match (self.tick % 20, self.tick / 20 % 3) {
            (0, 0) => (Ammo::Grenade, near([LIFT[0], 1.2, LIFT[2]], [0.5, 0.0, 0.5]), 1.1),
            (0, 1) => {
                (Ammo::Grenade, near([TURNTABLE[0], 0.4, TURNTABLE[2] + 0.8], [1.0, 0.0, 0.5]), 1.1)
            }
            (0, _) => (Ammo::Grenade, near([-4.6, 0.7, 4.3], [0.2, 0.0, 0.1]), 1.25),
            (10, _) => (Ammo::Arrow, near([-0.2, 1.5, HINGE[2]], [0.8, 0.8, 0.0]), 0.15),
            _ => return Ok(()),
        };
        let launch =
            Throw::new(GUN, target, 9.80665).at_elevation(elevation).ok_or("out of reach")?;
        let radius = if ammo == Ammo::Grenade { GRENADE_RADIUS } else { 0.0 };
        self.swarm.spawn(
            Round::new(GUN, launch.velocity).with_radius(radius).with_lifetime(600).with_data(ammo),
        )?;
        Ok(())
    }

    /// How many arrows the door holds.
    pub fn arrows_in_door(&self) -> usize {
        self.arrows.iter().filter(|arrow| arrow.object() == Some(self.machines[0].0)).count()
    }

    /// How many grenades lie on something that carries them.
    pub fn grenades_carried(&self) -> usize {
        let is_carried = |position, velocity: Vector3<f32>| {
            let under = self.world.closest_point(position, 1.05 * GRENADE_RADIUS);
            under.is_some() && velocity.norm() > 0.05
        };
        self.swarm.iter().filter(|round| is_carried(round.position, round.velocity)).count()
    }
}

/// What happened to the rounds in the last tick.
#[derive(Debug, Default)]
pub struct ClockworkEvents(Events<3, Ammo>);

impl Digest for Ammo {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&(*self as u8));
    }
}

impl Digest for Clockwork {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.world)
            .add(&self.swarm)
            .add(&self.arrows)
            .add(&self.balls)
            .add(&self.ragdolls);
    }
}
