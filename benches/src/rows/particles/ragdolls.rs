//! 200 humanoids fall for half a second and then land for a second, awake and out of each other's reach.
//! The work is how far their heads have dropped.
//!
//! rapier's are the richer: rigid capsules with twist, which could also collide with other bodies.

use super::to_rapier;
use crate::{Agreement, Case, Lap, Setup};
use rapier3d::prelude::{
    ColliderBuilder, GenericJoint, JointAxis, PhysicsWorld, RevoluteJointBuilder, RigidBodyBuilder,
    RigidBodyHandle, SphericalJointBuilder, Vector,
};
use springald::math::{Rng, Vector3};
use springald::particles::ragdoll::{Humanoid, Pose, RagdollOptions, Ragdolls, Skeleton};
use springald::physics::world::{Shape, StaticWorld};
use springald_examples::particles::DT;

const FIGURES: usize = 200;
const TICKS: usize = 90;
const FLOOR_CENTER: Vector3<f32> = Vector3::new(0.0, -1.0, 0.0);
const FLOOR_HALF_EXTENTS: Vector3<f32> = Vector3::new(100.0, 1.0, 100.0);

fn poses() -> Vec<Pose> {
    let mut rng = Rng::new(1);
    let pose = |index: usize| {
        let ground =
            [6.0 * (index % 20) as f32 - 60.0, rng.between(0.7, 1.7), 6.0 * (index / 20) as f32];
        let velocity = [rng.between(-1.0, 1.0), 0.0, rng.between(1.0, 2.0)];
        Pose::from(Humanoid::standing(ground)).with_velocity(velocity)
    };
    (0..FIGURES).map(pose).collect()
}

/// The joint that leads to particle `index`, with the humanoid's limits.
fn joint(index: usize, bone: Vector) -> GenericJoint {
    let hinge = |axis: Vector, angles: [f32; 2]| {
        RevoluteJointBuilder::new(axis.normalize()).limits(angles.map(f32::to_radians)).into()
    };
    let cone = |angle: f32| {
        let limits = [-angle.to_radians(), angle.to_radians()];
        let axes = [JointAxis::AngX, JointAxis::AngY, JointAxis::AngZ];
        axes.into_iter()
            .fold(SphericalJointBuilder::new(), |joint, axis| joint.limits(axis, limits))
            .into()
    };
    match index {
        Humanoid::LEFT_KNEE | Humanoid::RIGHT_KNEE => hinge(-Vector::X, [-8.0, 105.0]),
        Humanoid::LEFT_FOOT | Humanoid::RIGHT_FOOT => hinge(Vector::X, [-5.0, 95.0]),
        Humanoid::LEFT_HAND | Humanoid::RIGHT_HAND => hinge(bone.cross(Vector::Z), [-6.0, 132.0]),
        Humanoid::CHEST => cone(32.0),
        Humanoid::HEAD => cone(45.0),
        _ => cone(70.0),
    }
}

/// Adds a pelvis and ten bones, each with its origin at its particle, and returns the head.
fn add_figure(world: &mut PhysicsWorld, skeleton: &Skeleton, pose: &Pose) -> RigidBodyHandle {
    let mut bodies = Vec::new();
    for (index, bone) in skeleton.bones().iter().enumerate() {
        let position = to_rapier(pose.positions[index]);
        let back = bone.parent.map(|parent| to_rapier(pose.positions[parent]) - position);
        // Capsules stop short of their parents, so that those which share one start clear of each other.
        let [a, b] =
            back.map_or([-0.05 * Vector::X, 0.05 * Vector::X], |back| [Vector::ZERO, 0.6 * back]);
        let capsule =
            ColliderBuilder::capsule_from_endpoints(a, b, 0.07).mass(bone.mass).friction(0.6);
        let body = RigidBodyBuilder::dynamic()
            .translation(position)
            .linvel(to_rapier(pose.velocities[index]));
        bodies.push(world.insert(body.angular_damping(1.0).can_sleep(false), capsule).0);
        if let Some((parent, back)) = bone.parent.zip(back) {
            let mut joint = joint(index, -back);
            joint.set_local_anchor2(back).set_contacts_enabled(false);
            world.insert_impulse_joint(bodies[parent], bodies[index], joint);
        }
    }
    bodies[Humanoid::HEAD]
}

pub(super) fn setup() -> Setup {
    let poses = poses();
    let skeleton = Humanoid::skeleton();
    let first: f32 = poses.iter().map(|pose| pose.positions[Humanoid::HEAD].y).sum();
    let mean_drop = move |last: f32| f64::from(first - last) / FIGURES as f64;

    let mut world = StaticWorld::new();
    world.insert(Shape::cuboid(FLOOR_CENTER, FLOOR_HALF_EXTENTS))?;
    let mut start =
        Ragdolls::new(skeleton.clone(), RagdollOptions::default().with_sleep_speed(0.0))?;
    for pose in &poses {
        start.spawn(pose.clone())?;
    }
    let mut figures = start.clone();
    let ours = move || {
        figures.clone_from(&start);
        Lap::time(FIGURES * TICKS, || {
            for _ in 0..TICKS {
                figures.step(&world, DT).expect("the step is valid");
            }
            mean_drop(figures.iter().map(|figure| figure.positions()[Humanoid::HEAD].y).sum())
        })
    };
    let peer = move || {
        let mut world = PhysicsWorld::new();
        let [x, y, z] = FLOOR_HALF_EXTENTS.into();
        world.insert_collider(
            ColliderBuilder::cuboid(x, y, z).translation(to_rapier(FLOOR_CENTER)).friction(0.6),
            None,
        );
        let heads: Vec<_> =
            poses.iter().map(|pose| add_figure(&mut world, &skeleton, pose)).collect();
        // The first step builds rapier's broad phase and islands.
        world.step();
        Lap::time(FIGURES * TICKS, || {
            (0..TICKS).for_each(|_| world.step());
            mean_drop(heads.iter().map(|&head| world.bodies[head].translation().y).sum())
        })
    };
    let ours = Box::new(ours);
    let peer = Box::new(peer);
    Ok(vec![Case { label: "floor".into(), ours, peer, agreement: Agreement::Within(0.1) }])
}
