//! Rigged humanoids of 16 bones fall on a floor, and are kept awake. The work is how far their bones have dropped.
//!
//! Jolt's ragdolls have the same capsules, masses, limits and pairs that collide, and its default iterations. Only
//! ours pay for friction in their joints.

use crate::peers::jolt::{Limb, Scene};
use crate::{Agreement, Case, Lap, Setup};
use springald::math::{Rng, Vector3, rotation_about, rotation_between};
use springald::particles::rigged::{RiggedOptions, RiggedRagdolls};
use springald::physics::rig::{PosedBone, Rig};
use springald::physics::world::{Shape, ShapePose, StaticWorld};
use springald_examples::particles::DT;
use springald_stage::{Mannequin, any_pose};
use std::f32::consts::{FRAC_PI_2, PI};

const FLOOR: [Vector3<f32>; 2] = [Vector3::new(0.0, -1.0, 0.0), Vector3::new(100.0, 1.0, 100.0)];

type Pose = Vec<ShapePose<3>>;

/// Fifty lie one above another, two abreast, and fall for four seconds.
pub(super) fn heap() -> Setup {
    let rig = Mannequin::Mixamo.rig();
    let rng = &mut Rng::new(1);
    let pose = |index: usize| {
        let turn = rotation_about(Vector3::y(), rng.between(-PI, PI))
            * rotation_about(Vector3::x(), FRAC_PI_2);
        let across = rng.between(-0.5, 0.5) + 1.4 * (index % 2) as f32;
        let hips = Vector3::new(rng.between(-0.5, 0.5), 0.6 + 0.55 * (index / 2) as f32, across);
        any_pose(&rig, &ShapePose::at(hips - turn * Vector3::y()).with_rotation(turn), 0.4, rng)
    };
    race("heap", rig.clone(), (0..50).map(pose).collect(), 240)
}

/// Two hundred stand a little above the floor, out of each other's reach, and fall for a second and a half.
pub(super) fn apart() -> Setup {
    let rig = Mannequin::Mixamo.rig();
    let rng = &mut Rng::new(1);
    let pose = |index: usize| {
        let feet =
            [6.0 * (index % 20) as f32 - 60.0, rng.between(0.7, 1.7), 6.0 * (index / 20) as f32];
        any_pose(&rig, &ShapePose::at(feet), 0.9, rng)
    };
    race("floor", rig.clone(), (0..200).map(pose).collect(), 90)
}

fn limbs(rig: &Rig, pose: &Pose) -> Vec<Limb> {
    let bones: Vec<_> = rig.bones(pose, pose).expect("the pose is valid").collect();
    let limb = |posed: &PosedBone| {
        let joint = posed.joint;
        let bone = rig.joints()[joint].bone.expect("it has a bone");
        let mut above =
            std::iter::successors(rig.joints()[joint].parent, |&it| rig.joints()[it].parent);
        let parent = above.find_map(|above| bones.iter().position(|it| it.joint == above));
        let carrier = parent.map_or(joint, |parent| bones[parent].joint);
        let bound = rig.bind_pose()[carrier].rotation.inverse() * rig.bind_pose()[joint].rotation;
        let [along, rest, axis] = bone.directions().expect("the rig is valid");
        let [least, most] = bone.limits.bend;
        let frames = [
            pose[carrier].rotation * bound * rotation_about(axis, 0.5 * (least + most)),
            pose[joint].rotation * rotation_between(rest, along),
        ];
        let scale = pose[joint].scale;
        Limb {
            ends: posed.ends,
            joint: pose[joint].position,
            axes: frames.map(|frame| [frame * rest, frame * axis]),
            radius: posed.radius,
            mass: bone.density * bone.volume() * scale * scale * scale,
            limits: [0.5 * (most - least), bone.limits.sideways[1], bone.limits.twist[1]],
            parent: parent.map_or(-1, |parent| parent as i32),
        }
    };
    bones.iter().map(limb).collect()
}

fn race(label: &str, rig: Rig, poses: Vec<Pose>, ticks: usize) -> Setup {
    let floor = || Scene::floor([&FLOOR[0], &FLOOR[1]]);
    if floor()?.is_none() {
        return Ok(Vec::new());
    }
    let figures: Vec<_> = poses.iter().map(|pose| limbs(&rig, pose)).collect();
    let bones = figures.iter().flatten().count();
    let height: f32 = figures.iter().flatten().map(|limb| limb.ends[0].y).sum();
    let drop = move |now: f32| f64::from(height - now) / bones as f64;
    let units = poses.len() * ticks;

    let mut world = StaticWorld::new();
    world.insert(Shape::cuboid(FLOOR[0], FLOOR[1]))?;
    let mut start = RiggedRagdolls::new(RiggedOptions::default().with_sleep_speed(0.0))?;
    for pose in &poses {
        start.spawn(&rig, pose, pose, DT)?;
    }
    let mut set = start.clone();
    let ours = Box::new(move || {
        set.clone_from(&start);
        Lap::time(units, || {
            for _ in 0..ticks {
                set.step(&world, DT).expect("the step is valid");
            }
            drop(set.iter().flat_map(|figure| figure.bones(0.0)).map(|bone| bone.ends[0].y).sum())
        })
    });
    let peer = Box::new(move || {
        let mut scene = floor().ok().flatten().expect("it was made before");
        figures.iter().for_each(|limbs| scene.add_ragdoll(limbs));
        // The first step builds Jolt's broad phase.
        scene.step(DT);
        Lap::time(units, || {
            (0..ticks).for_each(|_| scene.step(DT));
            drop((0..bones).map(|bone| scene.position(bone, 0).y).sum())
        })
    });
    Ok(vec![Case { label: label.into(), ours, peer, agreement: Agreement::Within(0.03) }])
}
