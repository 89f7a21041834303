//! Hits, blasts, pins and drives.

use super::*;
use crate::stage::{FAR, G, assert_near, floor, pane, v};
use springald_particles::Shockwave;
use springald_particles::rigged::Grip;
use springald_physics::world::EmptyWorld;
use springald_stage::{beyond_limits, is_through};

fn weightless() -> RiggedRagdolls {
    RiggedRagdolls::new(RiggedOptions::default().with_gravity([0.0; 3]).with_drag(0.0)).unwrap()
}

/// The most that any joint is from its place in `pose`.
fn miss(set: &RiggedRagdolls, id: RagdollId, pose: &Pose) -> f32 {
    greatest(
        pose_of(set, id)
            .iter()
            .zip(pose)
            .map(|(found, wanted)| (found.position - wanted.position).norm()),
    )
}

#[test]
fn a_hit_gives_the_whole_its_momentum_and_moves_most_what_it_strikes() {
    for joint in ["Head", "LeftHand", "RightLeg"] {
        let mut set = weightless();
        let id = throw(&mut set, &standing(&ShapePose::default()), V::zeros());
        let [struck, hips] = [joint, "Hips"].map(|joint| place_of(&set, id, joint));
        set.apply_impulse(id, struck, [0.0, 0.0, -30.0]).unwrap();
        run(&mut set, &EmptyWorld, 0.05);
        assert!(
            struck.z - place_of(&set, id, joint).z
                > 2.0 * (place_of(&set, id, "Hips") - hips).norm(),
            "{joint}"
        );
        run(&mut set, &EmptyWorld, 0.5);
        let figure = set.get(id).unwrap();
        assert_near(figure.mass(), 75.0, 4.0);
        assert!((figure.velocity() * figure.mass() - v(0.0, 0.0, -30.0)).norm() < 0.01);
    }
}

#[test]
fn a_blast_throws_a_corpse_in_the_open_less_one_half_hidden_and_not_one_behind_a_wall() {
    for at in [V::zeros(), FAR] {
        let thrown = |wall: f32| {
            let mut world = floor(at);
            world.insert(pane(at + v(1.0, wall - 5.0, 0.0), V::y() * 5.0, V::z() * 5.0)).unwrap();
            let mut set = new_set();
            let id = throw(
                &mut set,
                &standing(
                    &ShapePose::at(at + V::x() * 2.0)
                        .with_rotation(rotation_about(V::y(), FRAC_PI_2)),
                ),
                V::zeros(),
            );
            // It goes off on the floor, which is no cover.
            let count = set.kick(&Shockwave::new(at, 1e3).with_speed(10.0), &world).unwrap();
            (count, set.get(id).unwrap().velocity().norm())
        };
        let [open, half, hidden] = [-1.0, 0.5, 3.0].map(thrown);
        assert!(open.0 == 1 && open.1 > 9.5, "{open:?}");
        assert!(half.0 == 1 && (3.0..7.0).contains(&half.1), "{half:?}");
        assert_eq!(hidden, (0, 0.0));
    }
    let world = floor(V::zeros());
    let (mut set, id) = corpse(&world, V::x() * 2.0);
    set.kick(&Shockwave::new([0.0; 3], 6.0).with_speed(12.0), &world).unwrap();
    settle(&mut set, &world);
    assert!(place_of(&set, id, "Hips").x > 4.0);
}

#[test]
fn an_arrow_pins_a_flying_figure_to_a_wall_where_it_hangs_asleep_until_the_arrow_goes() {
    for (joint, at) in [("Spine2", V::zeros()), ("LeftHand", FAR), ("RightFoot", V::zeros())] {
        let mut world = floor(at - V::y() * 3.0);
        world.insert(pane(at - V::z() * 0.3, V::x() * 9.0, V::y() * 9.0)).unwrap();
        let mut set = new_set();
        let id = throw(&mut set, &standing(&ShapePose::at(at)), V::z() * -6.0);
        let wound = place_of(&set, id, joint);
        let grip = set.get(id).unwrap().grip(wound);
        let nail = wound - V::z() * 0.1;
        set.pin(&grip, nail).unwrap();
        for _ in 0..60 {
            set.step(&world, DT).unwrap();
            assert!(stretch(&set.get(id).unwrap()) < 0.25, "{joint}");
        }
        settle(&mut set, &world);
        let pose = pose_of(&set, id);
        let off = (pose[grip.joint].to_world(grip.point) - nail).norm();
        assert!(off < 0.03, "{joint}: {off}");
        assert!(
            beyond_limits(&PERSON.rig(), &pose) < 0.02 && place_of(&set, id, "Hips").y < nail.y
        );

        set.pin(&grip, nail).unwrap();
        assert!(set.get(id).unwrap().is_asleep());
        set.unpin(&grip).unwrap();
        settle(&mut set, &world);
        assert!(place_of(&set, id, "Hips").y < at.y - 2.5);
    }
}

#[test]
fn a_hand_drags_a_corpse_but_cannot_lift_it_or_pull_it_through_a_wall() {
    let mut world = floor(V::zeros());
    world.insert(pane(V::x() * 8.0, V::y() * 9.0, V::z() * 9.0)).unwrap();
    for dt in [1.0 / 30.0, DT, 1.0 / 240.0] {
        let (mut set, id) = corpse(&world, V::zeros());
        let grip = Grip::new(id, Mannequin::joint("LeftHand"), [0.0; 3]).with_max_force(650.0);
        let start = place_of(&set, id, "LeftHand");
        for tick in 0..(12.0 / dt) as usize {
            let time = tick as f32 * dt;
            let target = v(start.x + time, (0.6 * time).min(0.6), start.z);
            set.pin(&grip, target).unwrap();
            set.step(&world, dt).unwrap();
            let lag = (place_of(&set, id, "LeftHand") - target).norm();
            assert!(lag < 0.1 || !(2.0..6.0).contains(&time), "{lag} m behind at {time} s");
            assert!(ends(&set, id).iter().all(|end| end.x < 8.0));
        }
        assert!(!is_through(&PERSON.rig(), &pose_of(&set, id), &world));
        set.pin(&grip, [6.0, 9.0, 0.0]).unwrap();
        run(&mut set, &world, 9.0);
        assert!(
            set.get(id).unwrap().mass() * G > 650.0 && ends(&set, id).iter().any(|end| end.y < 0.1)
        );
        set.pin(&grip.with_max_force(2000.0), [6.0, 9.0, 0.0]).unwrap();
        run(&mut set, &world, 4.0);
        assert!((place_of(&set, id, "LeftHand") - v(6.0, 9.0, 0.0)).norm() < 0.05);
    }
}

#[test]
fn a_driven_figure_flinches_and_recovers_and_a_limp_arm_hangs() {
    let world = floor(V::zeros());
    let pose = standing(&ShapePose::default());
    let mut set = new_set();
    let id = throw(&mut set, &pose, V::zeros());
    set.drive(id, &pose, |_| 1.0).unwrap();
    settle(&mut set, &world);
    assert!(miss(&set, id, &pose) < 0.02, "{}", miss(&set, id, &pose));

    set.drive(id, &pose, |_| 1.0).unwrap();
    assert!(set.get(id).unwrap().is_asleep());
    set.apply_impulse(id, place_of(&set, id, "Head"), [0.0, 0.0, -40.0]).unwrap();
    run(&mut set, &world, 0.07);
    assert!(miss(&set, id, &pose) > 0.08);
    run(&mut set, &world, 0.7);
    assert!(miss(&set, id, &pose) < 0.02, "{}", miss(&set, id, &pose));

    let [left, right] = ["LeftArm", "RightHand"].map(Mannequin::joint);
    set.drive(id, &pose, |joint| if joint == left { 0.0 } else { 1.0 }).unwrap();
    settle(&mut set, &world);
    assert!(place_of(&set, id, "LeftHand").y < 1.0);
    assert!((pose_of(&set, id)[right].position - pose[right].position).norm() < 0.03);
}

#[test]
fn a_corpse_gets_up_into_every_joint_of_a_pose_as_its_strength_grows() {
    let rig = PERSON.rig();
    for (at, dt) in [(V::zeros(), DT), (FAR, 1.0 / 30.0), (V::zeros(), 1.0 / 240.0)] {
        let world = floor(at);
        let (mut set, id) = corpse(&world, at);
        // It shrugs and curls a finger, which have no bones.
        let mut pose: Pose = rig.joints().iter().map(|joint| joint.bind).collect();
        for joint in ["LeftShoulder", "RightHandMiddle1", "Neck"] {
            pose[Mannequin::joint(joint)].rotation *= rotation_about(V::x(), 0.3);
        }
        rig.to_world(&ShapePose::at(at + V::y() * 0.01), &mut pose).unwrap();
        for tick in 0..(3.0 / dt) as usize {
            set.drive(id, &pose, |_| (0.5 * tick as f32 * dt).min(1.0)).unwrap();
            set.step(&world, dt).unwrap();
            assert!(set.get(id).unwrap().velocity().norm() < 3.5);
        }
        assert!(miss(&set, id, &pose) < 0.02, "{}", miss(&set, id, &pose));
        let turns = pose_of(&set, id)
            .into_iter()
            .zip(&pose)
            .map(|(a, b)| (a.rotation.inverse() * b.rotation).imag().norm());
        // A joint sags by 0.015 rad under a level limb, and there are four from the hips to a hand.
        assert!(2.0 * greatest(turns) < 4.0 * 0.015);
    }
}

#[test]
fn muscles_alone_change_the_pose_and_not_the_momentum() {
    let rig = PERSON.rig();
    let mut set = weightless();
    let id = throw(&mut set, &standing(&ShapePose::default()), V::zeros());
    let wanted = any_pose(&rig, &ShapePose::at([9.0; 3]), 0.3, &mut Rng::new(1));
    let hips = Mannequin::joint("Hips");
    set.drive(id, &wanted, |joint| f32::from(joint != hips)).unwrap();
    run(&mut set, &EmptyWorld, 1.5);
    let pose = pose_of(&set, id);
    let on_hips = |pose: &Pose, joint: usize| {
        pose[hips].rotation.inverse() * (pose[joint].position - pose[hips].position)
    };
    assert!(
        (0..pose.len())
            .all(|joint| (on_hips(&pose, joint) - on_hips(&wanted, joint)).norm() < 0.01)
    );
    assert!(set.get(id).unwrap().velocity().norm() < 1e-3);
}
