//! Spawning, striking and skinning ragdolls.

use crate::stage::*;
use crate::stairs::{MASSES, PARENTS, energy, excess, humanoids, random_pose, rest_pose};
use core::f32::consts::FRAC_PI_2;
use springald_math::{Rng, rotation_about};
use springald_particles::joints::{BoneFrame, Limit};
use springald_particles::ragdoll::{
    Bone, Humanoid, Pose, Ragdoll, RagdollOptions, Ragdolls, Skeleton,
};
use springald_particles::{ParticleError, Pusher, Shockwave};
use springald_physics::world::{EmptyWorld, World};

fn momentum(figure: &Ragdoll<'_>) -> V {
    figure.velocities().iter().zip(MASSES).map(|(velocity, mass)| velocity * mass).sum()
}

fn until_asleep(set: &mut Ragdolls, world: &impl World<3>) {
    assert!((0..900).any(|_| set.step(world, DT).unwrap().awake == 0));
}

#[test]
fn the_humanoid_has_ten_bones_four_cones_and_six_hinges() {
    let skeleton = Humanoid::skeleton();
    assert_eq!(
        skeleton.bones().iter().filter_map(|bone| bone.parent).collect::<Vec<_>>(),
        PARENTS[1..]
    );
    let count = |shape| {
        skeleton.bones().iter().filter(|bone| format!("{:?}", bone.limit).contains(shape)).count()
    };
    assert_eq!((count("Swing"), count("Hinge")), (4, 6));
}

#[test]
fn the_humanoid_stands_at_any_height_and_heading() {
    let mut set = humanoids();
    let ground = v(3.0, 1.0, -2.0);
    let id =
        set.spawn(Humanoid::standing(ground).with_height(1.01).with_heading(FRAC_PI_2)).unwrap();
    set.stabilize(id, &floor(ground)).unwrap();
    let figure = set.get(id).unwrap();
    assert_near(figure.scale(), 0.5, 1e-5);
    assert!((figure.positions()[Humanoid::LEFT_HAND] - ground - v(0.14, 0.78, 0.28)).norm() < 1e-4);
}

#[test]
fn stabilising_lifts_a_fat_figure_out_of_the_floor_and_leaves_it_still() {
    let bones =
        Humanoid::skeleton().bones().iter().map(|bone| bone.with_radius(0.12)).collect::<Vec<_>>();
    let skeleton = Skeleton::new(bones, BoneFrame::new([0, 3], [5, 6])).unwrap();
    let mut set = Ragdolls::new(skeleton, RagdollOptions::default()).unwrap();
    let id = set.spawn(Pose::from(Humanoid::standing([0.0; 3])).with_velocity([1.0; 3])).unwrap();
    set.stabilize(id, &floor(V::zeros())).unwrap();
    let figure = set.get(id).unwrap();
    assert!(
        figure.velocities().iter().all(|velocity| *velocity == V::zeros()) && !figure.is_asleep()
    );
    assert!(
        figure.positions()[Humanoid::HIP].y > 1.0
            && figure.positions().iter().all(|at| at.y > 0.1199)
    );
}

#[test]
fn a_crouched_runner_dies_in_that_pose_at_that_speed_and_gains_no_energy() {
    let rest = rest_pose();
    let mut crouch = rest_pose();
    let thigh = rotation_about(V::x(), -1.1);
    let shin = rotation_about(V::x(), 0.4);
    for (knee, foot) in [(1, 9), (2, 10)] {
        crouch[knee] = rest[0] + thigh * (rest[knee] - rest[0]);
        crouch[foot] = crouch[knee] + shin * (rest[foot] - rest[knee]);
    }
    let crouch: Vec<_> = crouch.iter().map(|at| at - V::y() * (crouch[9].y - 0.1)).collect();
    let earlier = crouch.iter().map(|at| at - V::z() * (6.0 * DT));
    let mut set = humanoids();
    let world = floor(V::zeros());
    let id = set.spawn(Pose::new(&crouch).with_previous(earlier, DT)).unwrap();
    let figure = set.get(id).unwrap();
    assert!((0..11).all(|k| (figure.positions()[k] - crouch[k]).norm() < 1e-5));
    assert!((momentum(&figure) / 75.0 - V::z() * 6.0).norm() < 1e-4);
    let mut before = energy(&figure, V::zeros());
    for _ in 0..300 {
        set.step(&world, DT).unwrap();
        let now = energy(&set.get(id).unwrap(), V::zeros());
        assert!(now <= before + 1e-4);
        before = now;
    }
    let figure = set.get(id).unwrap();
    assert!(figure.is_asleep() && figure.positions()[Humanoid::HIP].z > 2.5);
}

#[test]
fn bone_transforms_carry_the_rest_pose_onto_the_figure() {
    let mut set = humanoids();
    let mut rng = Rng::new(3);
    let rest = rest_pose();
    let mut transforms = Vec::new();
    let turned =
        set.spawn(Humanoid::standing([1.0, 2.0, 3.0]).with_heading(2.0).with_height(1.01)).unwrap();
    set.get(turned).unwrap().bone_transforms(&mut transforms);
    let vertex = v(0.3, 1.0, -0.2);
    let expected = v(1.0, 2.0, 3.0) + rotation_about(V::y(), 2.0) * v(0.15, 0.5, -0.1);
    for transform in &transforms {
        assert!((transform.skin(vertex) - expected).norm() < 1e-4);
        assert!(((transform.to_matrix() * vertex.push(1.0)).xyz() - expected).norm() < 1e-4);
    }
    for _ in 0..50 {
        let id = set.spawn(random_pose(V::zeros(), &mut rng)).unwrap();
        let figure = set.get(id).unwrap();
        assert!(excess(figure.positions(), &rest) < 0.1);
        figure.bone_transforms(&mut transforms);
        assert!(
            (0..11).all(|k| (transforms[k].skin(rest[k]) - figure.positions()[k]).norm() < 1e-3)
        );
    }
}

#[test]
fn a_hit_gives_its_momentum_which_the_joints_conserve() {
    let options = RagdollOptions::default().with_gravity([0.0; 3]).with_drag(0.0);
    let mut set = Ragdolls::new(Humanoid::skeleton(), options).unwrap();
    let id = set.spawn(Humanoid::standing([0.0; 3])).unwrap();
    set.apply_impulse(id, [-0.2, 0.31, 0.11], [10.0, 0.0, -40.0]).unwrap();
    let velocities = set.get(id).unwrap().velocities();
    assert_near(velocities[Humanoid::LEFT_FOOT].z, -20.0 / 4.0, 1e-3);
    assert_near(velocities[Humanoid::LEFT_KNEE].z, -20.0 / 7.0, 1e-3);
    (0..120).for_each(|_| _ = set.step(&EmptyWorld, DT).unwrap());
    assert!((momentum(&set.get(id).unwrap()) - v(10.0, 0.0, -40.0)).norm() < 0.05);
}

#[test]
fn a_sleeper_wakes_for_a_shockwave_a_pusher_or_a_lost_floor() {
    let mut set = humanoids();
    let world = floor(V::zeros());
    let id =
        set.spawn(Pose::from(Humanoid::standing([0.0; 3])).with_velocity([0.0, 0.0, 1.0])).unwrap();
    until_asleep(&mut set, &world);
    let hip = set.get(id).unwrap().positions()[0];

    let mut blown = set.clone();
    assert_eq!(blown.kick(&Shockwave::new(hip - V::y(), 4.0).with_speed(12.0)), Ok(1));
    (0..30).for_each(|_| _ = blown.step(&world, DT).unwrap());
    assert!(blown.get(id).unwrap().positions()[0].y > 1.5);

    let mut ploughed = set.clone();
    let blade = |tick: i32| [-3.0, 3.0].map(|z| v(0.1 * tick as f32 - 3.0, 0.2, hip.z + z));
    for tick in 0..60 {
        ploughed
            .step_with(&world, &[Pusher::capsule(blade(tick), blade(tick + 1), 0.4)], DT)
            .unwrap();
        assert!(ploughed.get(id).unwrap().positions().iter().all(|at| at.y > 0.0));
    }
    assert!(ploughed.get(id).unwrap().positions()[0].x > 2.0);
    assert_eq!(set.step(&EmptyWorld, DT).unwrap().awake, 1);
}

#[test]
fn a_figure_sleeps_on_ground_that_reports_no_overlaps() {
    let mut set = humanoids();
    let id = set.spawn(random_pose(V::y() * 2.0, &mut Rng::new(1))).unwrap();
    until_asleep(&mut set, &Ground);
    assert_near(-greatest(set.get(id).unwrap().positions().iter().map(|at| -at.y)), 0.1, 0.001);
}

#[test]
fn a_figure_falls_the_same_alone_or_in_a_crowd() {
    let world = staircase(V::zeros());
    let mut rng = Rng::new(6);
    let mut crowd = humanoids();
    let mut alone = humanoids();
    let poses: Vec<_> = (0..13).map(|_| random_pose(V::y() * 4.0, &mut rng)).collect();
    let ids: Vec<_> = poses.iter().map(|pose| crowd.spawn(pose.clone()).unwrap()).collect();
    let only = alone.spawn(poses[10].clone()).unwrap();
    for _ in 0..300 {
        crowd.step(&world, DT).unwrap();
        alone.step(&world, DT).unwrap();
        assert_eq!(crowd.get(ids[10]).unwrap().positions(), alone.get(only).unwrap().positions());
    }
}

#[test]
fn a_removed_ragdolls_id_never_names_another() {
    let mut set = humanoids();
    let old = set.spawn(Humanoid::standing([0.0; 3])).unwrap();
    assert!(set.contains(old) && set.remove(old) && set.is_empty());
    assert_eq!(set.step(&EmptyWorld, DT).unwrap().awake, 0);
    let new = set.spawn(Humanoid::standing([0.0; 3])).unwrap();
    assert_eq!((new.index(), set.len()), (old.index(), 1));
    assert!(set.get(old).is_none() && !set.contains(old) && !set.remove(old));
    assert_eq!((set.wake(old), set.len()), (Err(ParticleError::NoSuchRagdoll), 1));
}

#[test]
fn a_humanoid_keeps_the_characters_velocity() {
    let mut set = humanoids();
    let id = set.spawn(Humanoid::standing([0.0; 3]).with_velocity([0.0, 0.0, 3.0])).unwrap();
    assert_eq!(set.get(id).unwrap().velocities(), [V::z() * 3.0; 11]);
}

#[test]
fn a_lizard_of_ones_own_keeps_its_long_tail_within_its_limits() {
    let mut bones = vec![Bone::root([0.0; 3]), Bone::new(0, [0.0, 0.0, 0.6])];
    bones.extend([-0.4, 0.4].map(|x| Bone::new(1, [x, 0.0, 0.6]).with_limit(Limit::swing(0.5))));
    let segment =
        |k: usize| Bone::new(if k == 0 { 0 } else { k + 3 }, [0.0, 0.0, -0.25 * (k + 1) as f32]);
    bones.extend((0..12).map(|k| segment(k).with_mass(1.0).with_limit(Limit::swing(0.3))));
    let pose = Pose::new(
        bones
            .iter()
            .map(|bone| rotation_about([1.0, 0.2, 0.3], -1.0) * bone.position + v(0.0, 6.0, 1.0)),
    );
    let mut set = Ragdolls::new(
        Skeleton::new(bones, BoneFrame::new([0, 1], [2, 3])).unwrap(),
        RagdollOptions::default(),
    )
    .unwrap();
    let id = set.spawn(pose).unwrap();
    until_asleep(&mut set, &staircase(V::zeros()));
    let bends = set.get(id).unwrap().positions()[4..]
        .windows(3)
        .map(|at| angle(at[1] - at[0], at[2] - at[1]));
    assert_near(greatest(bends), 0.3, 0.02);
}

#[test]
fn a_humanoid_stands_and_is_thrown_along_any_up() {
    let stand = |up: V| {
        let mut set = humanoids();
        let id = set.spawn(Humanoid::standing([0.0; 3]).with_heading(0.7).with_up(up * 2.0));
        id.map(|id| (set, id))
    };
    let (upright, id) = stand(V::y()).unwrap();
    let heights = upright.get(id).unwrap().positions().iter().map(|position| position.y);
    for up in [V::z(), -V::y(), v(0.6, -0.48, 0.64)] {
        let (mut set, id) = stand(up).unwrap();
        let positions = set.get(id).unwrap().positions();
        assert!(
            positions.iter().zip(heights.clone()).all(|(at, y)| (at.dot(&up) - y).abs() < 1e-5)
        );
        let shockwave = Shockwave::new(positions[Humanoid::HEAD], 0.01).with_speed(3.0);
        assert_eq!(set.kick(&shockwave.with_up(up * 2.0)), Ok(1));
        assert!((set.get(id).unwrap().velocities()[Humanoid::HEAD] - up * 3.0).norm() < 1e-5);
        assert!(set.kick(&shockwave.with_up(V::zeros())).is_err());
    }
    assert!(stand(V::zeros()).is_err());
}
