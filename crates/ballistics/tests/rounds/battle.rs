//! A random battle with everything in it: every kind of round and impact, moving targets, and crates that come and go.

use crate::range::{DT, world_of};
use springald_ballistics::hitbox::Hitbox;
use springald_ballistics::math::{Aabb, Rng, SVector};
use springald_ballistics::physics::dynamics::{ForceModel, Pipeline, Projectile};
use springald_ballistics::physics::world::{
    Heightfield, Layers, Material, Object, ObjectId, Shape, StaticWorld, World,
};
use springald_ballistics::round::{Homing, Impact, OnImpact, Round, Scene};
use springald_ballistics::swarm::{Events, Swarm};

pub(crate) type Rule<const D: usize> = fn(&Impact<f32, D>, &u8) -> OnImpact;

#[derive(Clone)]
pub(crate) struct Battle<const D: usize> {
    pub(crate) world: StaticWorld<D>,
    pub(crate) hitboxes: Vec<Hitbox<D>>,
    pub(crate) rng: Rng,
    pub(crate) tick: u16,
    center: SVector<f32, D>,
    crates: Vec<ObjectId>,
}

pub(crate) fn in_space(seed: u64, offset: f32) -> Battle<3> {
    let mut rng = Rng::new(seed);
    let heights: Vec<f32> = (0..31 * 31).map(|_| rng.between(0.0, 3.0)).collect();
    let ground = Heightfield::new(31, heights, [2.0; 2]).unwrap().with_origin([
        offset - 30.0,
        offset - 18.0,
        offset - 30.0,
    ]);
    Battle::new(world_of([ground.unwrap()]), rng, offset)
}

pub(crate) fn in_the_plane(seed: u64, offset: f32) -> Battle<2> {
    let mut rng = Rng::new(seed);
    let ground = (0..31_u8)
        .map(|n| [offset - 30.0 + 2.0 * f32::from(n), offset - rng.between(15.0, 18.0)])
        .collect::<Vec<_>>();
    Battle::new(world_of([Shape::polyline(ground)]), rng, offset)
}

impl<const D: usize> Battle<D>
where
    StaticWorld<D>: World<D>,
{
    fn new(world: StaticWorld<D>, rng: Rng, offset: f32) -> Self {
        let mut battle = Self {
            world,
            hitboxes: Vec::new(),
            rng,
            tick: 0,
            center: SVector::repeat(offset),
            crates: Vec::new(),
        };
        for number in 0..if D == 2 { 8 } else { 60 } {
            battle.add_crate();
            let at = battle.spot();
            let entity = number / 2;
            let hitbox = match number % 3 {
                0 => Hitbox::sphere(entity, at, 0.8),
                1 => Hitbox::cuboid(entity, at, [0.7; D]),
                _ => Hitbox::capsule(entity, at, at + battle.vector(2.0), 0.4),
            };
            let mut hitbox =
                hitbox.with_motion(battle.vector(0.15)).with_material(Material(number as u32 % 3));
            hitbox.is_trigger = number % 7 == 0;
            battle.hitboxes.push(hitbox);
        }
        battle
    }

    fn vector(&mut self, reach: f32) -> SVector<f32, D> {
        SVector::from_fn(|_, _| self.rng.between(-reach, reach))
    }

    fn spot(&mut self) -> SVector<f32, D> {
        self.center + self.vector(14.0)
    }

    fn add_crate(&mut self) {
        let at = self.spot();
        let size = self.vector(1.5).abs();
        let shape =
            if self.rng.bool() { Shape::cuboid(at, size) } else { Shape::sphere(at, size[0]) };
        let object = Object::new(shape).with_material(Material(self.rng.int(0, 2) as u32));
        self.crates.push(
            self.world.insert(object.with_layers(Layers(self.rng.int(1, 3) as u32))).unwrap(),
        );
    }

    pub(crate) fn round(&mut self) -> Round<f32, D, u8> {
        let speed = [3.0, 15.0, 40.0, 300.0][self.rng.int(0, 3) as usize];
        let mut round = Round::new(self.spot(), self.vector(speed))
            .with_mass(self.rng.between(0.5, 2.0))
            .with_drag_scale(self.rng.between(0.0, 2.0))
            .with_radius([0.0, 0.0, 0.05, 0.4][self.rng.int(0, 3) as usize])
            .with_lifetime(self.rng.int(0, 150) as u32)
            .with_layers(Layers(self.rng.int(1, 3) as u32))
            .with_shooter(self.rng.int(0, 9) as u64)
            .with_data(self.rng.int(0, 3) as u8);
        if self.rng.int(0, 15) == 0 {
            round.homing = Some(Homing::proportional(self.rng.int(0, 5) as u64, 4.0, 3.0));
        }
        round
    }

    pub(crate) fn time(&self) -> f32 {
        f32::from(self.tick) * DT
    }

    pub(crate) fn scene<'a, F: ForceModel<Projectile<f32, D>>>(
        &'a self,
        forces: &'a Pipeline<F>,
    ) -> Scene<'a, f32, D, F, StaticWorld<D>, Rule<D>> {
        let rule: Rule<D> = |impact, ammunition| match (ammunition, impact.material.0) {
            (1, _) => OnImpact::bounce(0.6, 0.2),
            (2, 0 | 1) => OnImpact::pierce(5.0),
            (3, material) => OnImpact::ricochet(0.5, 0.9, 0.0).or_pierce(material as f32 * 40.0),
            _ => OnImpact::STOP,
        };
        // The bounds shrink once, which no proof may outlive.
        let bounds = Aabb::around(self.center, [if self.tick < 70 { 40.0 } else { 25.0 }; D]);
        Scene::new(forces, &self.world)
            .with_hitboxes(&self.hitboxes)
            .with_bounds(bounds)
            .with_rule(rule)
    }

    /// Moves the targets, and now and then destroys, places or moves a crate.
    pub(crate) fn end_tick(&mut self) {
        self.hitboxes.iter_mut().for_each(|hitbox| *hitbox = hitbox.translated(hitbox.motion));
        let chosen = self.rng.int(0, self.crates.len() as i64 - 1) as usize;
        match self.rng.int(0, 15) {
            0 if self.crates.len() > 1 => drop(self.world.remove(self.crates.swap_remove(chosen))),
            1 => self.add_crate(),
            2 => {
                let moved = Shape::sphere(self.spot(), 1.5);
                self.world.replace(self.crates[chosen], moved).unwrap();
            }
            _ => {}
        }
        self.tick += 1;
    }

    /// Fires `volley` rounds, steps, and ends the tick.
    pub(crate) fn play(
        &mut self,
        forces: &Pipeline<impl ForceModel<Projectile<f32, D>>>,
        swarm: &mut Swarm<D, u8>,
        volley: usize,
        events: &mut Events<D, u8>,
    ) {
        for _ in 0..volley {
            swarm.spawn(self.round()).unwrap();
        }
        swarm.step(&self.scene(forces), self.time(), DT, events).unwrap();
        self.end_tick();
    }
}
