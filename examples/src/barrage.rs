//! Endless volleys: a fixed number of rounds, each fired again as soon as it lands or leaves.

use springald::ballistics::hitbox::Hitbox;
use springald::ballistics::round::{Homing, OnImpact, Outcome, Round, Scene};
use springald::ballistics::swarm::{Events, Swarm};
use springald::math::{self, Aabb, Checksum, Digest, InvalidValue, Rng, SVector, Vector2, Vector3};
use springald::physics::dynamics::{
    Air, ForceModel, Pipeline, Projectile, QuadraticDrag, UniformGravity,
};
use springald::physics::world::{Mesh, World};
use std::f32::consts::TAU;

/// The step, in seconds.
pub const DT: f32 = 1.0 / 60.0;

/// A round slows by this times its speed squared.
pub const DRAG_A_METRE: f32 = 0.002;

/// A prime, for going through a list in no order that matters.
const STRIDE: u32 = 7919;

/// The most ticks that are cut from a fuse.
const LONGEST_CUT: u32 = 1 << 16;

/// Gravity and drag.
pub type Forces = Pipeline<(UniformGravity<f32, 3>, QuadraticDrag<f32, 3>)>;

/// Earth's gravity, and [`DRAG_A_METRE`] on a round of 1 kg.
pub fn forces() -> Result<Forces, InvalidValue> {
    let area = 2.0 * DRAG_A_METRE / Air::<f32>::default().density;
    Ok(Pipeline::from_forces((UniformGravity::earth(), QuadraticDrag::new(1.0, area)?)))
}

/// A position and a velocity.
pub type Shot<const D: usize> = [SVector<f32, D>; 2];

/// How rounds leave: the least and greatest speed, and elevation in degrees.
#[derive(Clone, Copy, Debug)]
pub struct Gunnery {
    speeds: [f32; 2],
    elevations: [f32; 2],
}

impl Gunnery {
    /// Long arcs.
    pub const LOBS: Self = Self { speeds: [40.0, 120.0], elevations: [15.0, 70.0] };
    /// Arrows and grenades across a room.
    pub const INDOORS: Self = Self { speeds: [20.0, 60.0], elevations: [-15.0, 30.0] };
    /// Grenades, by hand.
    pub const THROWS: Self = Self { speeds: [5.0, 15.0], ..Self::INDOORS };
    /// Bullets across a room: a step or two each.
    pub const POINT_BLANK: Self = Self { speeds: [300.0, 390.0], ..Self::INDOORS };

    /// Shots in every direction, from one to two metres above `mesh`'s floors.
    pub fn shots(self, mesh: &Mesh, count: usize, rng: &mut Rng) -> Vec<Shot<3>> {
        let floors = Surfaces::of(mesh, |normal| normal.y > 0.7);
        let shot = |_| {
            let (north, east) = math::sin_cos(rng.between(0.0, TAU));
            let (up, level) =
                math::sin_cos(rng.between(self.elevations[0], self.elevations[1]).to_radians());
            let velocity = Vector3::new(east * level, up, north * level)
                * rng.between(self.speeds[0], self.speeds[1]);
            [floors.point(rng) + Vector3::y() * rng.between(1.0, 2.0), velocity]
        };
        (0..count).map(shot).collect()
    }
}

/// Triangles to pick points on, evenly by area.
#[derive(Debug)]
pub struct Surfaces(Vec<(f64, [Vector3<f32>; 3])>);

impl Surfaces {
    /// The triangles of `mesh` whose unit normal `keep` accepts.
    pub fn of(mesh: &Mesh, keep: impl Fn(Vector3<f32>) -> bool) -> Self {
        let mut total = 0.0;
        let triangles = mesh.triangles().iter().filter_map(|triangle| {
            let corners @ [a, b, c] = triangle.map(|index| mesh.vertices()[index as usize]);
            let area = (b - a).cross(&(c - a));
            keep(area.try_normalize(0.0)?).then(|| {
                total += f64::from(area.norm());
                (total, corners)
            })
        });
        Self(triangles.collect())
    }

    /// A random point on them; the origin if there are none.
    pub fn point(&self, rng: &mut Rng) -> Vector3<f32> {
        let Some(&(total, _)) = self.0.last() else { return Vector3::zeros() };
        let chosen = rng.between(0.0, total);
        let [a, b, c] = self.0[self.0.partition_point(|(so_far, _)| *so_far < chosen)].1;
        a.lerp(&b.lerp(&c, rng.unit()), rng.unit::<f32>().sqrt())
    }
}

/// Straight shots in every direction, at 20 to 60 m/s, from anywhere in `arena`.
pub fn flat_shots(arena: &Aabb<f32, 2>, count: usize, rng: &mut Rng) -> Vec<Shot<2>> {
    let shot = |_| {
        let (sin, cos) = math::sin_cos(rng.between(0.0, TAU));
        [
            arena.min.zip_map(&arena.max, |min, max| rng.between(min, max)),
            Vector2::new(cos, sin) * rng.between(20.0, 60.0),
        ]
    };
    (0..count).map(shot).collect()
}

/// Which of `count` shots follows `shot`. It depends on nothing else, so any two loops fire the same rounds.
pub fn next_shot(shot: u32, count: usize) -> u32 {
    (shot + STRIDE) % count as u32
}

/// Moves targets on by a tick. They turn about every two seconds.
pub fn pace<const D: usize>(targets: &mut [Hitbox<D>], tick: u32) {
    for target in targets {
        let sign = if tick % 120 == 119 { -1.0 } else { 1.0 };
        *target = target.translated(target.motion).with_motion(target.motion * sign);
    }
}

/// What is fired.
#[derive(Clone, Copy, Debug)]
pub struct Weapon {
    /// In metres.
    pub radius: f32,
    /// In ticks.
    pub fuse: u32,
    /// What it does when it hits.
    pub on_impact: OnImpact,
    /// If it homes, how fast it turns in radians a second. Shots take the targets in turn.
    pub turn_rate: Option<f32>,
}

impl Weapon {
    /// A point that stops at its first hit.
    pub const PLAIN: Self =
        Self { radius: 0.0, fuse: u32::MAX, on_impact: OnImpact::STOP, turn_rate: None };

    /// The round of the `number`th shot.
    #[inline(always)]
    fn fire<const D: usize>(
        &self,
        ([position, velocity], number): (Shot<D>, u32),
        targets: &[Hitbox<D>],
    ) -> Round<f32, D, u32> {
        let mut round =
            Round::new(position, velocity).with_radius(self.radius).with_lifetime(self.fuse);
        round.homing = (self.turn_rate)
            .map(|rate| Homing::pursuit(targets[number as usize % targets.len()].entity, rate));
        round.with_data(number)
    }
}

/// Hits so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// On the world.
    pub walls: u64,
    /// On hitboxes.
    pub targets: u64,
}

/// A swarm that keeps one round in flight for each shot. A round carries its shot's number.
#[derive(Debug)]
pub struct Barrage<const D: usize> {
    /// Every way of firing.
    pub shots: Vec<Shot<D>>,
    /// The rounds in flight.
    pub swarm: Swarm<D, u32>,
    /// The targets.
    pub targets: Vec<Hitbox<D>>,
    /// A round that leaves these is fired again.
    pub bounds: Aabb<f32, D>,
    /// Steps taken.
    pub tick: u32,
    weapon: Weapon,
    events: Events<D, u32>,
    reloads: Vec<(Shot<D>, u32)>,
}

impl<const D: usize> Barrage<D> {
    /// Fires every shot, as a [plain](Weapon::PLAIN) round.
    pub fn new(
        shots: Vec<Shot<D>>,
        targets: Vec<Hitbox<D>>,
        bounds: Aabb<f32, D>,
    ) -> Result<Self, InvalidValue> {
        Self::armed(Weapon::PLAIN, shots, targets, bounds)
    }

    /// Fires every shot from `weapon`. The first fuses are cut short, so that they do not all burn out at once.
    pub fn armed(
        weapon: Weapon,
        shots: Vec<Shot<D>>,
        targets: Vec<Hitbox<D>>,
        bounds: Aabb<f32, D>,
    ) -> Result<Self, InvalidValue> {
        let mut swarm = Swarm::with_capacity(shots.len());
        for (&shot, number) in shots.iter().zip(0_u32..) {
            let burnt = number.wrapping_mul(STRIDE) % weapon.fuse.min(LONGEST_CUT);
            let round = weapon.fire((shot, number), &targets);
            swarm.spawn(round.with_lifetime(weapon.fuse - burnt))?;
        }
        Ok(Self {
            shots,
            swarm,
            targets,
            bounds,
            tick: 0,
            weapon,
            events: Events::new(),
            reloads: Vec::new(),
        })
    }

    /// What happened in the last step.
    pub fn events(&self) -> &Events<D, u32> {
        &self.events
    }

    /// Takes a step, on rayon's threads if `is_parallel` and there are any, and fires again what ended.
    pub fn step<F, W>(
        &mut self,
        forces: &Pipeline<F>,
        world: &W,
        is_parallel: bool,
    ) -> Result<Tally, InvalidValue>
    where
        F: ForceModel<Projectile<f32, D>> + Sync,
        W: World<D> + Sync,
    {
        let scene = Scene::new(forces, world).with_hitboxes(&self.targets).with_bounds(self.bounds);
        let scene = scene.on_impact(self.weapon.on_impact);
        match is_parallel {
            #[cfg(feature = "native")]
            true => self.swarm.par_step(&scene, 0.0, DT, &mut self.events)?,
            _ => self.swarm.step(&scene, 0.0, DT, &mut self.events)?,
        }
        let mut tally = Tally::default();
        let stopped =
            self.events.hits().filter(|hit| hit.impact.outcome == Outcome::Stopped).map(|hit| {
                tally.targets += u64::from(hit.impact.entity().is_some());
                tally.walls += u64::from(hit.impact.object().is_some());
                hit.data
            });
        // Looking the shots up in a loop of their own lets the processor fetch many at once.
        let ended = stopped.chain(self.events.expiries().map(|expiry| expiry.data));
        self.reloads
            .extend(ended.map(|shot| ([SVector::zeros(); 2], next_shot(shot, self.shots.len()))));
        self.reloads.iter_mut().for_each(|(shot, number)| *shot = self.shots[*number as usize]);
        for shot in self.reloads.drain(..) {
            self.swarm.spawn(self.weapon.fire(shot, &self.targets))?;
        }
        pace(&mut self.targets, self.tick);
        self.tick += 1;
        Ok(tally)
    }
}

impl<const D: usize> Digest for Barrage<D> {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.swarm).add(&self.events).add(&self.targets);
    }
}
