//! A rigged figure that hangs from a pin while it is driven, a leashed cape, a winch, a ball that spins, and a plumb line
//! that sleeps.

use super::{Sample, assert_near};
use springald::math::Aabb;
use springald::particles::joints::RopeParts;
use springald::particles::rigged::{Grip, RiggedOptions, RiggedRagdolls};
use springald::physics::rig::{BoneLimits, Rig, RigBone, RigJoint};
use springald::physics::world::ShapePose;
use springald::prelude::*;

const DT: f32 = 1.0 / 60.0;

pub(crate) type Corpses = (RiggedRagdolls, Grip);

fn floor() -> StaticWorld<3> {
    let mut world = StaticWorld::new();
    world.insert(Shape::cuboid([0.0, -1.0, 0.0], [50.0, 1.0, 50.0])).unwrap();
    world
}

fn lamp() -> Rig {
    let link = RigBone::capsule([0.0; 3], [0.0, 0.5, 0.0], 0.05).with_density(800.0);
    let elbow = BoneLimits::hinge([1.0, 0.0, 0.0], 0.0..=2.5).with_twist(-0.25..=0.5);
    let elbow =
        elbow.with_sideways(-0.125..=0.25).with_along(Vector3::y()).with_rest([0.0, 1.0, 0.125]);
    let up = ShapePose::at([0.0, 0.5, 0.0]);
    let joints = [
        RigJoint::new("base", None, ShapePose::default()).with_bone(link),
        RigJoint::new("arm", Some(0), up).with_bone(link.with_limits(elbow)),
        RigJoint::new("bulb", Some(1), up),
    ];
    Rig::new(joints).unwrap()
}

fn rigged_options() -> RiggedOptions {
    let options = RiggedOptions::default().with_gravity([0.0, -10.0, 0.0]).with_drag(0.0625);
    let options = options.with_friction(0.5).with_joint_friction(0.125).with_sleep_speed(0.04);
    options.with_max_speed(50.0).with_substeps(5).with_layers(Layers(6))
}

impl Sample for Corpses {
    /// The first has been removed, and the second sleeps on the floor. The third is the one that hangs.
    fn new() -> Self {
        let rig = lamp();
        let mut set = RiggedRagdolls::new(rigged_options()).unwrap();
        let mut pose = Vec::new();
        let ids = [-3.0, 3.0, 0.0].map(|x| {
            pose = rig.joints().iter().map(|joint| joint.bind).collect();
            let lying = ShapePose::at([x, 0.06, 0.0])
                .with_rotation(math::rotation_about(Vector3::z(), 1.57));
            rig.to_world(&lying, &mut pose).unwrap();
            set.spawn(&rig, &pose, &pose, DT).unwrap()
        });
        set.remove(ids[0]);
        (0..90).for_each(|_| _ = set.step(&floor(), DT).unwrap());
        let grip = Grip::new(ids[2], 0, [0.0, -0.005, 0.0]).with_max_force(3e3);
        set.pin(&grip, [0.0, 2.0, 0.0]).unwrap();
        set.drive(ids[2], &pose, |joint| [1e-4, 1.0, 2.0][joint]).unwrap();
        (0..5).for_each(|_| _ = set.step(&floor(), DT).unwrap());
        (set, grip)
    }

    fn verify(self) {
        let (mut set, grip) = self;
        assert_eq!((*set.options(), grip.max_force), (rigged_options(), 3e3));
        assert!(set.iter().map(|figure| figure.is_asleep()).eq([true, false]));
        assert!(set.iter().all(|figure| *figure.rig() == lamp()));
        (0..600).for_each(|_| _ = set.step(&floor(), DT).unwrap());
        let mut pose = Vec::new();
        set.get(grip.ragdoll).unwrap().pose(&mut pose);
        assert_near(pose[0].position.y, 2.0, 0.01);
        assert_near(pose[2].position.y, 1.0, 0.02);
    }

    fn run(&mut self) {
        let (set, grip) = self;
        let mut pose = Vec::new();
        for _ in 0..2 {
            set.step(&floor(), DT).unwrap();
            set.iter().for_each(|figure| figure.pose(&mut pose));
            _ = set.pin(grip, [1.0; 3]);
            set.kick(&Shockwave::new([2.0, 0.0, 0.0], 3.0).with_speed(4.0), &floor()).unwrap();
        }
    }
}

pub(crate) type Props = (Cloth, JointedSpheres, RopeParts, BouncingSphere);

fn cape_options() -> ClothOptions {
    ClothOptions::default().with_interior(Aabb::new([-9.0; 3], [9.0; 3])).with_sleep_speed(0.03125)
}

fn winch_options() -> JointOptions {
    JointOptions::default().with_link_collision(false).with_sleep_speed(0.002)
}

impl Sample for Props {
    fn new() -> Self {
        let sheet = Sheet::new([0.0, 2.0, 0.0], Vector3::x(), -Vector3::y()).with_size(3, 3);
        let mut cape = Cloth::sheet(sheet, cape_options()).unwrap();
        cape.leash(7, [0.18, 1.9, 0.35], 0.05).unwrap();
        cape.step(&EmptyWorld, DT).unwrap();
        cape.cut_with_blade(&Blade::new([9.0; 3], [8.0; 3])).unwrap();

        let mut set = JointedSpheres::new(winch_options()).unwrap();
        let [old, rope] =
            [5.0, 0.0].map(|x| set.add_rope(Rope::new([x, 4.0, 0.0], [x, 2.0, 0.0], 2)).unwrap());
        set.remove_rope(old).and(set.pin(rope.first, [0.0, 4.0, 0.0])).unwrap();
        set.step(&EmptyWorld, DT).and(set.reel(&rope, 2.02)).unwrap();

        let options = SphereOptions::default()
            .with_radius(0.25)
            .with_inertia(0.4)
            .with_friction(0.5)
            .with_rolling_friction(0.0005);
        let mut ball =
            BouncingSphere::new([0.0, 0.25, 0.0], [0.0; 3], options.with_restitution(0.0)).unwrap();
        ball.set_spin([14.0, 0.0, 0.0]).and(ball.step(&floor(), DT)).unwrap();
        (cape, set, rope, ball)
    }

    fn verify(self) {
        let (mut cape, mut set, rope, mut ball) = self;
        assert_eq!((*cape.options(), *set.options()), (cape_options(), winch_options()));
        assert_eq!(ball.options().rolling_friction, 0.0005);
        for _ in 0..60 {
            cape.step(&EmptyWorld, DT)
                .and(set.step(&EmptyWorld, DT))
                .and(ball.step(&floor(), DT))
                .unwrap();
        }
        assert!((cape.positions()[7] - Vector3::new(0.18, 1.9, 0.35)).norm() < 0.051);
        assert_near(set.positions()[rope.last].y, 1.98, 1e-3);
        assert_eq!(set.add_particle([0.0; 3], 1.0), Ok(0));
        assert_near(ball.velocity().z, 2.0 / 7.0 * 14.0 * 0.25, 0.01);
    }

    fn run(&mut self) {
        let (cape, set, rope, ball) = self;
        cape.cut_with_blade(&Blade::new([0.0; 3], [0.3, 3.0, 0.0])).unwrap();
        for _ in 0..2 {
            cape.step(&floor(), DT)
                .and(set.step(&floor(), DT))
                .and(ball.step(&floor(), DT))
                .unwrap();
            _ = set.reel(rope, 1.0);
            _ = set.add_rope(Rope::new([0.0; 3], [1.0; 3], 2));
        }
        _ = set.remove_rope(rope.clone());
    }
}

#[derive(serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
pub(crate) struct Plumb(JointedSpheres);

impl Sample for Plumb {
    /// Its bob lies on the floor.
    fn new() -> Self {
        let mut set = JointedSpheres::new(JointOptions::default().with_radius(0.25)).unwrap();
        set.add_rope(Rope::new([0.0, 1.25, 0.0], [0.0, 0.25, 0.0], 1)).unwrap();
        set.pin(0, [0.0, 1.25, 0.0]).unwrap();
        (0..90).for_each(|_| set.step(&floor(), DT).unwrap());
        Self(set)
    }

    fn verify(self) {
        let Self(mut set) = self;
        assert!(set.is_asleep());
        set.cut(0).unwrap();
        (0..30).for_each(|_| set.step(&EmptyWorld, DT).unwrap());
        assert!(!set.is_asleep() && set.positions()[1].y < -0.5);
    }

    fn run(&mut self) {
        self.0.step(&floor(), DT).and(self.0.step(&EmptyWorld, DT)).unwrap();
    }
}
