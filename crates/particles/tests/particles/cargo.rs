//! One of each simulation behind one face, for what all of them must do alike.

use crate::stage::*;
use springald_math::{Digest, rotation_about};
use springald_particles::Pusher;
use springald_particles::cloth::{Cloth, ClothOptions, PinMode, Sheet};
use springald_particles::joints::{JointOptions, JointedSpheres, Rope};
use springald_particles::ragdoll::{Humanoid, Pose, RagdollOptions, Ragdolls};
use springald_particles::spheres::{BouncingSphere, PileOptions, SphereOptions, SpherePile};
use springald_physics::world::{ObjectId, RigidMotion, StaticWorld, World};

/// Of all of them.
pub(crate) const FRICTION: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Ball,
    Pile,
    Rope,
    Ragdoll,
    Cloth,
}

pub(crate) const KINDS: [Kind; 5] =
    [Kind::Ball, Kind::Pile, Kind::Rope, Kind::Ragdoll, Kind::Cloth];

pub(crate) enum Cargo {
    Ball(Box<BouncingSphere>),
    Pile(Box<SpherePile>),
    Rope(Box<JointedSpheres>),
    Ragdoll(Box<Ragdolls>),
    Cloth(Box<Cloth>),
}

impl Clone for Cargo {
    fn clone(&self) -> Self {
        match self {
            Self::Ball(ball) => Self::Ball(ball.clone()),
            Self::Pile(pile) => Self::Pile(pile.clone()),
            Self::Rope(rope) => Self::Rope(rope.clone()),
            Self::Ragdoll(set) => Self::Ragdoll(set.clone()),
            Self::Cloth(cloth) => Self::Cloth(cloth.clone()),
        }
    }

    /// Keeps its working memory.
    fn clone_from(&mut self, source: &Self) {
        match (self, source) {
            (Self::Pile(pile), Self::Pile(source)) => pile.clone_from(source),
            (Self::Rope(rope), Self::Rope(source)) => rope.clone_from(source),
            (Self::Ragdoll(set), Self::Ragdoll(source)) => set.clone_from(source),
            (Self::Cloth(cloth), Self::Cloth(source)) => cloth.clone_from(source),
            (other, source) => *other = source.clone(),
        }
    }
}

impl Kind {
    pub(crate) fn radius(self) -> f32 {
        match self {
            Self::Ball | Self::Pile | Self::Ragdoll => 0.1,
            Self::Rope => 0.05,
            Self::Cloth => 0.03,
        }
    }

    /// Lying along Z, just above the point `ground`: within 1.1 m of it that way, and 0.6 m across. No air slows it.
    pub(crate) fn above(self, ground: V, restitution: f32) -> Cargo {
        let radius = self.radius();
        let at = |x: f32, z: f32| ground + v(x, radius + 0.002, z);
        match self {
            Self::Ball => {
                let options = SphereOptions::default().with_radius(radius).with_friction(FRICTION);
                let options = options.with_restitution(restitution);
                Cargo::Ball(BouncingSphere::new(at(0.0, 0.0), [0.0; 3], options).unwrap().into())
            }
            Self::Pile => {
                let options = PileOptions::default().with_radius(radius).with_friction(FRICTION);
                let options = options.with_restitution(restitution).with_drag(0.0);
                let mut pile = SpherePile::new(options).unwrap();
                for k in -4..=4 {
                    pile.push(at(0.0, 0.202 * k as f32), [0.0; 3]).unwrap();
                }
                Cargo::Pile(pile.into())
            }
            Self::Rope => {
                let mut rope = JointedSpheres::new(JointOptions::default().with_drag(0.0)).unwrap();
                rope.add_rope(Rope::new(at(0.0, -0.5), at(0.0, 0.5), 6)).unwrap();
                Cargo::Rope(rope.into())
            }
            Self::Ragdoll => {
                let options = RagdollOptions::default().with_friction(FRICTION).with_drag(0.0);
                let mut set = Ragdolls::new(Humanoid::skeleton(), options).unwrap();
                let back = rotation_about(V::x(), -core::f32::consts::FRAC_PI_2);
                let standing = Pose::from(Humanoid::standing([0.0; 3])).positions;
                let lying: Vec<_> =
                    standing.iter().map(|joint| at(0.0, 1.0) + back * joint).collect();
                set.spawn(Pose::new(lying)).unwrap();
                Cargo::Ragdoll(set.into())
            }
            Self::Cloth => {
                let sheet = Sheet::new(at(-0.15, -0.15), V::x(), V::z()).with_size(4, 4);
                let sheet = sheet.with_spacing(0.1).with_pins(PinMode::None);
                let options = ClothOptions::default().with_drag(0.0).with_air_density(0.0);
                Cargo::Cloth(Cloth::sheet(sheet, options).unwrap().into())
            }
        }
    }

    /// The same, once it has come to rest on `world`, and is asleep if it ever is.
    pub(crate) fn lying(self, ground: V, world: &StaticWorld<3>) -> Cargo {
        let mut cargo = self.above(ground, 0.5);
        (0..180).for_each(|_| _ = cargo.step(world, &[], DT));
        assert!(cargo.is_asleep() != Some(false) && cargo.top_speed() < 0.01, "{self:?}");
        cargo
    }
}

impl Cargo {
    /// Gives the contacts that a ball reports.
    pub(crate) fn step(&mut self, world: &dyn World<3>, pushers: &[Pusher], dt: f32) -> usize {
        match self {
            Self::Ball(ball) => return ball.step_with(world, pushers, dt).unwrap(),
            Self::Pile(pile) => _ = pile.step_with(world, pushers, dt).unwrap(),
            Self::Rope(rope) => rope.step_with(world, pushers, dt).unwrap(),
            Self::Ragdoll(set) => _ = set.step_with(world, pushers, dt).unwrap(),
            Self::Cloth(cloth) => _ = cloth.step_with(world, pushers, dt).unwrap(),
        }
        0
    }

    /// A game's whole tick, in which `object` makes `motion`.
    pub(crate) fn tick(
        &mut self,
        world: &mut StaticWorld<3>,
        (object, motion): (ObjectId, RigidMotion<3>),
        dt: f32,
    ) -> usize {
        world.move_by(object, motion, dt).unwrap();
        let contacts = self.step(world, &[], dt);
        world.end_tick();
        contacts
    }

    pub(crate) fn positions(&self) -> Vec<V> {
        match self {
            Self::Ball(ball) => vec![ball.position()],
            Self::Pile(pile) => pile.positions().to_vec(),
            Self::Rope(rope) => rope.positions().to_vec(),
            Self::Ragdoll(set) => set.iter().next().unwrap().positions().to_vec(),
            Self::Cloth(cloth) => cloth.positions().to_vec(),
        }
    }

    pub(crate) fn velocities(&self) -> Vec<V> {
        match self {
            Self::Ball(ball) => vec![ball.velocity()],
            Self::Pile(pile) => pile.velocities().to_vec(),
            Self::Rope(rope) => rope.velocities().to_vec(),
            Self::Ragdoll(set) => set.iter().next().unwrap().velocities().to_vec(),
            Self::Cloth(cloth) => cloth.velocities().to_vec(),
        }
    }

    pub(crate) fn top_speed(&self) -> f32 {
        greatest(self.velocities().iter().map(V::norm))
    }

    pub(crate) fn mean_velocity(&self) -> V {
        let velocities = self.velocities();
        velocities.iter().sum::<V>() / velocities.len() as f32
    }

    /// How far the worst particle is from where `expected` takes its place in `first`. A ragdoll's limbs fold and
    /// flop, so only its hip and head count.
    pub(crate) fn error(&self, first: &[V], expected: impl Fn(V) -> V) -> f32 {
        let positions = self.positions();
        let counts = |index: &usize| {
            !matches!(self, Self::Ragdoll(_)) || [0, Humanoid::HEAD].contains(index)
        };
        let indices = (0..first.len()).filter(counts);
        greatest(indices.map(|index| (positions[index] - expected(first[index])).norm()))
    }

    /// `None` for what never sleeps.
    pub(crate) fn is_asleep(&self) -> Option<bool> {
        match self {
            Self::Pile(pile) => Some((0..pile.len()).all(|index| pile.is_asleep(index))),
            Self::Ragdoll(set) => Some(set.iter().all(|figure| figure.is_asleep())),
            _ => None,
        }
    }

    /// True of all but a ball that has left its surface.
    pub(crate) fn is_supported(&self) -> bool {
        !matches!(self, Self::Ball(ball) if !ball.is_supported())
    }

    pub(crate) fn checksum(&self) -> u64 {
        match self {
            Self::Ball(ball) => ball.checksum(),
            Self::Pile(pile) => pile.checksum(),
            Self::Rope(rope) => rope.checksum(),
            Self::Ragdoll(set) => set.checksum(),
            Self::Cloth(cloth) => cloth.checksum(),
        }
    }
}
