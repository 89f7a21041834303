//! Rigged ragdolls.

mod deaths;
mod handling;
mod heaps;
mod movers;
mod promises;
mod refusals;

use crate::stage::{DT, V, greatest};
use springald_math::{Rng, rotation_about};
use springald_particles::ragdoll::RagdollId;
use springald_particles::rigged::{RiggedOptions, RiggedRagdoll, RiggedRagdolls};
use springald_physics::rig::PosedBone;
use springald_physics::world::{ShapePose, World};
use springald_stage::{Mannequin, any_pose};
use std::f32::consts::{FRAC_PI_2, PI};

type Pose = Vec<ShapePose<3>>;

const PERSON: Mannequin = Mannequin::Mixamo;

fn new_set() -> RiggedRagdolls {
    RiggedRagdolls::new(RiggedOptions::default()).unwrap()
}

fn any_vector(rng: &mut Rng) -> V {
    V::from_fn(|_, _| rng.between(-1.0, 1.0))
}

/// A model turned any way about its hips.
fn tumbled(hips: V, rng: &mut Rng) -> ShapePose<3> {
    let turn = rotation_about(any_vector(rng), rng.between(-PI, PI));
    ShapePose::at(hips - turn * V::y()).with_rotation(turn)
}

/// The bind pose of a model that stands at `model`.
fn standing(model: &ShapePose<3>) -> Pose {
    let rig = PERSON.rig();
    let mut pose: Pose = rig.joints().iter().map(|joint| joint.bind).collect();
    rig.to_world(model, &mut pose).unwrap();
    pose
}

/// Face down, with its hips at `hips`.
fn lying(hips: V, rng: &mut Rng) -> Pose {
    let turn = rotation_about(V::y(), rng.between(-PI, PI)) * rotation_about(V::x(), FRAC_PI_2);
    any_pose(&PERSON.rig(), &ShapePose::at(hips - turn * V::y()).with_rotation(turn), 0.4, rng)
}

fn shifted(pose: &Pose, by: V) -> Pose {
    pose.iter().map(|joint| ShapePose::at(by).compose(joint)).collect()
}

fn throw(set: &mut RiggedRagdolls, pose: &Pose, velocity: V) -> RagdollId {
    set.spawn(&PERSON.rig(), &shifted(pose, velocity * -0.125), pose, 0.125).unwrap()
}

fn pose_of(set: &RiggedRagdolls, id: RagdollId) -> Pose {
    let mut pose = Vec::new();
    set.get(id).unwrap().pose(&mut pose);
    pose
}

fn place_of(set: &RiggedRagdolls, id: RagdollId, joint: &str) -> V {
    pose_of(set, id)[Mannequin::joint(joint)].position
}

fn bones(set: &RiggedRagdolls, id: RagdollId) -> Vec<PosedBone> {
    set.get(id).unwrap().bones(0.0).collect()
}

fn ends(set: &RiggedRagdolls, id: RagdollId) -> Vec<V> {
    bones(set, id).iter().flat_map(|bone| bone.ends).collect()
}

fn run(set: &mut RiggedRagdolls, world: &impl World<3>, seconds: f32) {
    (0..(seconds / DT).round() as usize).for_each(|_| _ = set.step(world, DT).unwrap());
}

#[track_caller]
fn settle_at(set: &mut RiggedRagdolls, world: &impl World<3>, dt: f32) {
    let is_asleep = (0..(20.0 / dt) as usize).any(|_| set.step(world, dt).unwrap().awake == 0);
    assert!(is_asleep, "it is awake after 20 s");
}

#[track_caller]
fn settle(set: &mut RiggedRagdolls, world: &impl World<3>) {
    settle_at(set, world, DT);
}

/// A figure asleep on the ground at `at`.
fn corpse(world: &impl World<3>, at: V) -> (RiggedRagdolls, RagdollId) {
    let mut set = new_set();
    let id = throw(&mut set, &lying(at + V::y() * 0.7, &mut Rng::new(3)), V::zeros());
    settle(&mut set, world);
    (set, id)
}

/// How far two bones overlap, by trying points along one.
fn overlap(a: &PosedBone, b: &PosedBone) -> f32 {
    let line = b.ends[1] - b.ends[0];
    let depth = |step: u8| {
        let point = (a.ends[0] - b.ends[0]) + (a.ends[1] - a.ends[0]) * (f32::from(step) / 50.0);
        let along = (point.dot(&line) / line.norm_squared()).clamp(0.0, 1.0);
        a.radius + b.radius - (point - line * along).norm()
    };
    greatest((0..=50).map(depth))
}

/// How far any joint has parted, as a fraction of its distance from the joint of the bone above. A pose keeps every
/// joint closed, so this is how differently two capsules that share one lie from their places in the pose.
fn stretch(figure: &RiggedRagdoll<'_>) -> f32 {
    let rig = figure.rig();
    let mut pose = Vec::new();
    figure.pose(&mut pose);
    let mut strays = vec![None; pose.len()];
    let pairs = rig.bones(&pose, &pose).unwrap().zip(figure.bones(0.0));
    greatest(pairs.map(|(posed, real)| {
        let stray = real.ends[0] - posed.ends[0];
        strays[posed.joint] = Some(stray);
        let mut above =
            std::iter::successors(rig.joints()[posed.joint].parent, |&it| rig.joints()[it].parent);
        above
            .find_map(|it| {
                Some(
                    (stray - strays[it]?).norm()
                        / (pose[posed.joint].position - pose[it].position).norm(),
                )
            })
            .unwrap_or(0.0)
    }))
}
