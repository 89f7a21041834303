//! 200 humanoids fall for half a second and then land for a second, awake and out of each other's reach.
//! The work is how far their heads have dropped.
//!
//! The peers' are the richer: rigid capsules with twist, which could also collide with other bodies.

use super::to_rapier;
use crate::peers::jolt::{Bone, Scene};
use crate::{Agreement, Case, Lap, Setup, Side};
use rapier3d::prelude::{
    ColliderBuilder, GenericJoint, JointAxis, PhysicsWorld, RevoluteJointBuilder, RigidBodyBuilder,
    RigidBodyHandle, SphericalJointBuilder, Vector,
};
use springald::math::{Rng, Vector3};
use springald::particles::ragdoll::{Humanoid, Pose, RagdollOptions, Ragdolls, Skeleton};
use springald::physics::world::{Shape, StaticWorld};
use springald_examples::particles::DT;

const RADIUS: f32 = 0.07;
const TICKS: usize = 90;
const FLOOR_CENTER: Vector3<f32> = Vector3::new(0.0, -1.0, 0.0);
const FLOOR_HALF_EXTENTS: Vector3<f32> = Vector3::new(100.0, 1.0, 100.0);

fn poses(figures: usize) -> Vec<Pose> {
    let mut rng = Rng::new(1);
    let pose = |index: usize| {
        let ground =
            [6.0 * (index % 20) as f32 - 60.0, rng.between(0.7, 1.7), 6.0 * (index / 20) as f32];
        let velocity = [rng.between(-1.0, 1.0), 0.0, rng.between(1.0, 2.0)];
        Pose::from(Humanoid::standing(ground)).with_velocity(velocity)
    };
    (0..figures).map(pose).collect()
}

/// The hinge that leads to particle `index`, or zero for a cone; and the humanoid's limits there.
fn limits(index: usize, bone: Vector3<f32>) -> (Vector3<f32>, [f32; 2]) {
    let cone = |angle: f32| (Vector3::zeros(), [-angle, angle]);
    let (axis, degrees) = match index {
        Humanoid::LEFT_KNEE | Humanoid::RIGHT_KNEE => (-Vector3::x(), [-8.0, 105.0]),
        Humanoid::LEFT_FOOT | Humanoid::RIGHT_FOOT => (Vector3::x(), [-5.0, 95.0]),
        Humanoid::LEFT_HAND | Humanoid::RIGHT_HAND => {
            (bone.cross(&Vector3::z()).normalize(), [-6.0, 132.0])
        }
        Humanoid::CHEST => cone(32.0),
        Humanoid::HEAD => cone(45.0),
        _ => cone(70.0),
    };
    (axis, degrees.map(f32::to_radians))
}

/// A pelvis and ten bones, each with its first end at its particle. `first` is the index of the pelvis.
fn bones(skeleton: &Skeleton, pose: &Pose, first: usize) -> Vec<Bone> {
    let bone = |(index, bone): (usize, &springald::particles::ragdoll::Bone)| {
        let position = pose.positions[index];
        let joint = pose.positions[bone.parent.unwrap_or(index)];
        // Capsules stop short of their parents, so that those which share one start clear of each other.
        let ends = match bone.parent {
            Some(_) => [position, position.lerp(&joint, 0.6)],
            None => [-0.05, 0.05].map(|side| position + Vector3::x() * side),
        };
        let (axis, limits) = limits(index, position - joint);
        let parent = bone.parent.map_or(-1, |parent| (first + parent) as i32);
        Bone {
            ends,
            joint,
            velocity: pose.velocities[index],
            axis,
            radius: RADIUS,
            mass: bone.mass,
            limits,
            parent,
        }
    };
    skeleton.bones().iter().enumerate().map(bone).collect()
}

fn rapier_joint(bone: &Bone) -> GenericJoint {
    if bone.axis != Vector3::zeros() {
        return RevoluteJointBuilder::new(to_rapier(bone.axis)).limits(bone.limits).into();
    }
    let axes = [JointAxis::AngX, JointAxis::AngY, JointAxis::AngZ];
    axes.into_iter()
        .fold(SphericalJointBuilder::new(), |joint, axis| joint.limits(axis, bone.limits))
        .into()
}

/// Adds a figure whose bones have their origins at their first ends, and returns the head.
fn add_to_rapier(world: &mut PhysicsWorld, bones: &[Bone]) -> RigidBodyHandle {
    let mut bodies = Vec::new();
    for (index, bone) in bones.iter().enumerate() {
        let [a, b] = bone.ends.map(to_rapier);
        let capsule = ColliderBuilder::capsule_from_endpoints(Vector::ZERO, b - a, bone.radius);
        let body = RigidBodyBuilder::dynamic().translation(a).linvel(to_rapier(bone.velocity));
        let body = body.angular_damping(1.0).can_sleep(false);
        bodies.push(world.insert(body, capsule.mass(bone.mass).friction(0.6)).0);
        if let Ok(parent) = usize::try_from(bone.parent) {
            let mut joint = rapier_joint(bone);
            joint.set_local_anchor1(to_rapier(bone.joint - bones[parent].ends[0]));
            joint.set_local_anchor2(to_rapier(bone.joint) - a).set_contacts_enabled(false);
            world.insert_impulse_joint(bodies[parent], bodies[index], joint);
        }
    }
    bodies[Humanoid::HEAD]
}

fn mean_drop(poses: &[Pose], heads: impl Iterator<Item = f32>) -> f64 {
    let drops = poses.iter().zip(heads).map(|(pose, head)| pose.positions[Humanoid::HEAD].y - head);
    f64::from(drops.sum::<f32>()) / poses.len() as f64
}

fn against(poses: Vec<Pose>, peer: Side) -> Setup {
    let mut world = StaticWorld::new();
    world.insert(Shape::cuboid(FLOOR_CENTER, FLOOR_HALF_EXTENTS))?;
    let mut start =
        Ragdolls::new(Humanoid::skeleton(), RagdollOptions::default().with_sleep_speed(0.0))?;
    for pose in &poses {
        start.spawn(pose.clone())?;
    }
    let mut figures = start.clone();
    let ours = Box::new(move || {
        figures.clone_from(&start);
        Lap::time(poses.len() * TICKS, || {
            for _ in 0..TICKS {
                figures.step(&world, DT).expect("the step is valid");
            }
            mean_drop(&poses, figures.iter().map(|figure| figure.positions()[Humanoid::HEAD].y))
        })
    });
    Ok(vec![Case { label: "floor".into(), ours, peer, agreement: Agreement::Within(0.1) }])
}

pub(super) fn against_rapier() -> Setup {
    let poses = poses(200);
    let skeleton = Humanoid::skeleton();
    against(
        poses.clone(),
        Box::new(move || {
            let mut world = PhysicsWorld::new();
            let [x, y, z] = FLOOR_HALF_EXTENTS.into();
            world.insert_collider(
                ColliderBuilder::cuboid(x, y, z).translation(to_rapier(FLOOR_CENTER)).friction(0.6),
                None,
            );
            let heads: Vec<_> = poses
                .iter()
                .map(|pose| add_to_rapier(&mut world, &bones(&skeleton, pose, 0)))
                .collect();
            // The first step builds rapier's broad phase and islands.
            world.step();
            Lap::time(poses.len() * TICKS, || {
                (0..TICKS).for_each(|_| world.step());
                mean_drop(&poses, heads.iter().map(|&head| world.bodies[head].translation().y))
            })
        }),
    )
}

pub(super) fn against_jolt(figures: usize) -> Setup {
    let floor = || Scene::floor([&FLOOR_CENTER, &FLOOR_HALF_EXTENTS]);
    if floor()?.is_none() {
        return Ok(Vec::new());
    }
    let poses = poses(figures);
    let skeleton = Humanoid::skeleton();
    let firsts = (0..).step_by(skeleton.bones().len());
    against(
        poses.clone(),
        Box::new(move || {
            let mut scene = floor().ok().flatten().expect("it was made before");
            for (pose, first) in poses.iter().zip(firsts.clone()) {
                bones(&skeleton, pose, first).iter().for_each(|bone| scene.add_bone(bone));
            }
            // The first step builds Jolt's broad phase.
            scene.step(DT);
            Lap::time(figures * TICKS, || {
                (0..TICKS).for_each(|_| scene.step(DT));
                mean_drop(
                    &poses,
                    firsts.clone().map(|first| scene.position(first + Humanoid::HEAD, 0).y),
                )
            })
        }),
    )
}
