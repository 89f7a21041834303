//! The battle before its first shot: the level, who stands where, and each battery's aim.

use super::{Crate, Defender, Outcome};
use crate::level::Castle;
use springald::ballistics::aim::{Gun, Shot, Solver, Target};
use springald::ballistics::flight::Ballistics;
use springald::ballistics::round::Round;
use springald::ballistics::weapon::spread_cone;
use springald::math::{self, Rng, Vector3};
use springald::physics::dynamics::QuadraticDrag;
use springald::physics::world::StaticWorld;

/// The range at which a tick lasts 1/60 s, in metres.
const USUAL_RANGE: f32 = 170.0;
/// How far above the line of sight a battery tries to throw, in radians: the first that is clear.
const LOFTS: [f32; 6] = [0.62, 0.8, 1.0, 0.42, 0.26, 0.12];

/// A catapult, and the shot that hits each of its targets.
#[derive(Clone, Debug, PartialEq)]
pub struct Battery {
    /// Where its rounds start.
    pub position: Vector3<f32>,
    /// Solved once. Every round is one of these, with some spread.
    pub shots: Vec<Shot<f32, 3>>,
}

/// A level with both sides drawn up.
#[derive(Clone, Debug)]
pub struct Battlefield {
    /// The level, and the crates that stand.
    pub world: StaticWorld<3>,
    /// Gravity, drag and wind.
    pub air: Ballistics<f32, 3>,
    /// The length of a tick: 1/60 s at the castle, and elsewhere such that a flight takes about as many.
    pub dt: f32,
    /// The height of a defender, which sizes the crates and catapults too.
    pub stature: f32,
    /// How far a round's direction strays, in radians: a few statures at the target, or less.
    pub spread: f32,
    /// The besiegers.
    pub batteries: Vec<Battery>,
    /// The besieged. Each one's index is its entity.
    pub defenders: Vec<Defender>,
    /// Their stores.
    pub crates: Vec<Crate>,
}

impl Battlefield {
    /// A battery in each camp, defenders on the walls and in the courtyard, and crates among them.
    pub fn castle(castle: &Castle) -> Outcome<Self> {
        let mut world = StaticWorld::new();
        world.insert(castle.hills.heightfield()?)?;
        world.insert(castle.buildings.mesh()?)?;
        world.insert(castle.woods.mesh()?)?;
        let mut field = Self::empty(world, USUAL_RANGE, 2.0)?;
        let mut rng = Rng::new(1);

        let yard = castle.courtyard;
        let in_yard =
            |x: f32, z: f32| yard.min + yard.size().component_mul(&Vector3::new(x, 0.0, z));
        let files = [0.1, 0.5, 0.9].map(|z| [in_yard(0.05, z), in_yard(0.95, z)]);
        for &beat in castle.wall_walks.iter().chain(&files) {
            let soldier = |_| Defender::new(beat, rng.between(0.0, 2.0), field.stature);
            field.defenders.extend((0..5).map(soldier));
        }
        for place in 0..36 {
            let x = 0.04 + (place / 2) as f32 / 18.5;
            let z = [0.3, 0.7][place % 2];
            let foot = in_yard(x, z + rng.between(-0.09, 0.09));
            field.crates.push(Crate::new(foot, rng.between(1.4, 2.2)));
        }

        let walls = castle.wall_walks.iter().map(|[from, to]| from.lerp(to, 0.5));
        let stores = [0.2, 0.5, 0.8].map(|x| in_yard(x, 0.5));
        for &camp in &castle.camps {
            let mut walls: Vec<_> = walls.clone().collect();
            walls.sort_by(|a, b| (a - camp).norm().total_cmp(&(b - camp).norm()));
            field.add_battery(camp, walls[..3].iter().chain(&stores).copied())?;
        }
        Ok(field)
    }

    /// Lengths go as `range`, and times and speeds as its root, so arcs have one shape on any level.
    pub(super) fn empty(world: StaticWorld<3>, range: f32, stature: f32) -> Outcome<Self> {
        let scale = range / USUAL_RANGE;
        let air = Ballistics::new()
            .with_drag(QuadraticDrag::new(0.47, 0.005 / scale)?)
            .with_wind(Vector3::new(4.0, 0.0, -1.5) * scale.sqrt())?;
        let (batteries, defenders, crates) = Default::default();
        let spread = (3.0 * stature / range).min(0.035);
        Ok(Self {
            world,
            air,
            dt: scale.sqrt() / 60.0,
            stature,
            spread,
            batteries,
            defenders,
            crates,
        })
    }

    /// Sets a battery on the ground at `foot`, unless it can hit none of the `targets` on the ground.
    pub(super) fn add_battery(
        &mut self,
        foot: Vector3<f32>,
        targets: impl Iterator<Item = Vector3<f32>>,
    ) -> Outcome<()> {
        let position = foot + Vector3::y() * self.stature * 0.7;
        let solver = Solver::new(&self.air, self.dt)?;
        let mut shots = Vec::new();
        for target in targets.map(|foot| foot + Vector3::y() * self.stature * 0.2) {
            let sight = target - position;
            let slope = math::atan2(sight.y, sight.xz().norm());
            let catapult = Gun::new(position, 30.0 * sight.norm().sqrt())?;
            shots.extend(LOFTS.iter().find_map(|loft| {
                let catapult = catapult.with_fixed_elevation(slope + loft);
                solver.solve_in(&self.world, &catapult, Target::at(target)).ok()
            }));
        }
        if !shots.is_empty() {
            self.batteries.push(Battery { position, shots });
        }
        Ok(())
    }

    /// A round of `shot`, with its spread. One that misses the level expires in twice the time of flight.
    pub fn scattered(&self, shot: &Shot<f32, 3>, rng: &mut Rng) -> Round<f32, 3> {
        let mut round = shot.round().with_lifetime((2.0 * shot.time / self.dt) as u32 + 1);
        let strength = 1.0 + 0.4 * rng.between(-self.spread, self.spread);
        round.body.velocity = spread_cone(round.body.velocity, self.spread, rng) * strength;
        round
    }

    /// Every battery's shots.
    pub fn shots(&self) -> impl Iterator<Item = &Shot<f32, 3>> {
        self.batteries.iter().flat_map(|battery| &battery.shots)
    }
}
