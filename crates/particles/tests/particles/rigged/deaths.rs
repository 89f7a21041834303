//! From an animation to a body at rest.

use super::*;
use crate::stage::{FAR, G, Ground, assert_near, floor, pane, room, staircase, v, world_of};
use springald_physics::rig::{BoneLimits, Rig, RigBone, RigJoint};
use springald_physics::world::{EmptyWorld, Extruded, Probe, Shape, StaticWorld};
use springald_stage::{Block, Level, OnlyCast, Setting, angles, beyond_limits, is_through};

fn turn_between(a: &ShapePose<3>, b: &ShapePose<3>) -> f32 {
    2.0 * (a.rotation.inverse() * b.rotation).imag().norm()
}

#[test]
fn every_joint_comes_back_in_its_own_frame_with_no_pop() {
    let rng = &mut Rng::new(1);
    for (mannequin, at) in Mannequin::ALL.into_iter().zip([V::zeros(), FAR, v(3.0, 9.0, -4.0)]) {
        let rig = mannequin.rig();
        let model = tumbled(at, rng).compose(&mannequin.standing(V::zeros()));
        // The animation also turns the joints that have no bone, and breaks the limits of those that do.
        let mut local: Pose = rig.joints().iter().map(|joint| joint.bind).collect();
        local.iter_mut().for_each(|joint| joint.rotation *= rotation_about(any_vector(rng), 0.3));
        let mut pose = local.clone();
        rig.to_world(&model, &mut pose).unwrap();
        let mut set = RiggedRagdolls::new(RiggedOptions::default().with_gravity([0.0; 3])).unwrap();
        let id = set.spawn(&rig, &pose, &pose, DT).unwrap();

        let mut back = pose_of(&set, id);
        for (found, given) in back.iter().zip(&pose) {
            assert!((found.position - given.position).norm() <= 1e-5 + 3e-7 * at.norm());
            assert!(turn_between(found, given) < 1e-5);
            assert_near(found.scale / given.scale, 1.0, 1e-5);
        }
        rig.to_local(&model, &mut back).unwrap();
        assert!(back.iter().zip(&local).all(|(found, given)| turn_between(found, given) < 1e-5));

        assert!(beyond_limits(&rig, &pose) > 0.1);
        set.step(&EmptyWorld, DT).unwrap();
        let first = greatest(
            pose_of(&set, id).iter().zip(&pose).map(|(now, then)| turn_between(now, then)),
        );
        assert!(first < 0.2, "it jumps by {first} rad");
        run(&mut set, &EmptyWorld, 0.5);
        assert!(beyond_limits(&rig, &pose_of(&set, id)) < 0.005);
        assert!(set.get(id).unwrap().velocity().norm() < 1e-3);
    }
}

#[test]
fn a_runner_who_dies_flies_on_as_he_was_moving_and_turning() {
    let options = RiggedOptions::default().with_drag(0.0);
    for origin in [V::zeros(), FAR] {
        let model = |time: f32| {
            ShapePose::at(origin + v(6.0, 2.0, 0.0) * time)
                .with_rotation(rotation_about(V::y(), 0.5 * time))
        };
        let mut set = RiggedRagdolls::new(options).unwrap();
        let id =
            set.spawn(&PERSON.rig(), &standing(&model(-0.1)), &standing(&model(0.0)), 0.1).unwrap();
        run(&mut set, &EmptyWorld, 0.5);
        let expected = shifted(&standing(&model(0.5)), v(0.0, -0.5 * G * 0.25, 0.0));
        for (found, expected) in pose_of(&set, id).iter().zip(&expected) {
            assert!((found.position - expected.position).norm() < 0.02);
            assert!(turn_between(found, expected) < 0.02);
        }
        assert!((set.get(id).unwrap().velocity() - v(6.0, 2.0 - 0.5 * G, 0.0)).norm() < 0.02);
    }
}

#[test]
fn a_fall_down_stairs_never_gains_energy() {
    let rig = PERSON.rig();
    let world = staircase(V::zeros());
    let mut set = new_set();
    let id = throw(&mut set, &standing(&ShapePose::at([0.0, 2.42, -0.3])), v(0.0, 0.0, 3.0));
    let energy = |set: &RiggedRagdolls| -> f32 {
        let of = |posed: PosedBone| {
            let bone = rig.joints()[posed.joint].bone.unwrap();
            let mass = bone.density * bone.volume() * 1e-6;
            mass * (0.5 * posed.motion.shift.norm_squared() + G * posed.motion.pivot.y)
        };
        set.get(id).unwrap().bones(1.0).map(of).sum()
    };
    // This leaves out spin, which comes back as speed: so it may rise a little, but never above where it began.
    let start = energy(&set);
    let mut least = start;
    for _ in 0..400 {
        set.step(&world, DT).unwrap();
        assert!(energy(&set) < (start + 0.5).min(least + 0.03 * start));
        least = least.min(energy(&set));
    }
    assert!(least < 0.7 * start);
}

#[test]
fn deaths_among_walls_end_asleep_within_their_limits_and_through_nothing() {
    let blocks = [
        Block::new([-30.0, -1.0, -30.0], [30.0, 0.0, 30.0]),
        Block::new([0.3, 0.0, -4.0], [0.34, 4.0, 4.0]),
        Block::new([-4.0, 0.0, 0.35], [0.3, 0.6, 4.0]),
        Block::new([-0.5, 0.0, -0.5], [-0.44, 4.0, -0.44]),
    ];
    let mut born_through = 0;
    for (index, mut setting) in Setting::<3>::many(1, 60).enumerate() {
        let mannequin = Mannequin::ALL[index / 3 % 3];
        let rig = mannequin.rig();
        let world = setting.level(&blocks);
        let scene = ShapePose::at(setting.point([0.0; 3]))
            .with_rotation(setting.rotation.cast())
            .with_scale(setting.length(1.0));
        let model = scene
            .compose(&tumbled(v(0.0, 0.9, 0.0), &mut setting.rng))
            .compose(&mannequin.standing(V::zeros()));
        let pose = any_pose(&rig, &model, 1.0, &mut setting.rng);
        born_through += usize::from(is_through(&rig, &pose, &world));
        let mut set = RiggedRagdolls::new(
            RiggedOptions::default().with_gravity(setting.direction([0.0, -9.8, 0.0])),
        )
        .unwrap();
        let id = set.spawn(&rig, &pose, &pose, setting.dt).unwrap();
        settle_at(&mut set, &world, setting.dt);

        let pose = pose_of(&set, id);
        assert!(!is_through(&rig, &pose, &world), "{setting:?}");
        assert!(beyond_limits(&rig, &pose) < 0.02, "{setting:?}");
        for bone in bones(&set, id) {
            let half_axis = (bone.ends[1] - bone.ends[0]) * 0.5;
            let sunk = Probe::capsule(bone.ends[0] + half_axis, 0.85 * bone.radius, half_axis);
            assert_eq!(world.closest(&sunk), None, "{setting:?}");
            assert!(setting.local_point(bone.ends[0]).x < 0.3, "{setting:?}");
        }
    }
    assert!(born_through > 40, "{born_through}");
}

#[test]
fn a_figure_that_dies_with_an_arm_through_a_door_ends_on_its_own_side() {
    let rig = PERSON.rig();
    let doors = [
        |x: f32| pane(v(x, 1.0, 0.0), V::y() * 1.5, V::z() * 3.0),
        |x: f32| Shape::cuboid([x + 0.02, 1.0, 0.0], [0.02, 1.5, 3.0]),
        |x: f32| Shape::cuboid([x + 0.5, 1.0, 0.0], [0.5, 1.5, 3.0]),
    ];
    // From the fingers to past the shoulder.
    for (door, x) in doors.iter().flat_map(|door| [0.8, 0.6, 0.45, 0.3, 0.15].map(|x| (door, x))) {
        let mut world = floor(V::zeros());
        world.insert(door(x)).unwrap();
        let pose = standing(&ShapePose::default());
        assert!(is_through(&rig, &pose, &world));
        let mut set = new_set();
        let id = throw(&mut set, &pose, V::x());
        run(&mut set, &world, 0.5);
        assert!(ends(&set, id).iter().all(|end| end.x < x), "{x}");
        settle(&mut set, &world);
        assert!(
            bones(&set, id)
                .iter()
                .all(|bone| bone.ends.iter().all(|end| end.x < x - 0.9 * bone.radius)),
            "{x}"
        );
        assert!(place_of(&set, id, "Hips").norm() < 1.5, "it is flung from {x}");
    }
}

#[test]
fn thrown_past_a_post_at_40_metres_a_second_no_bone_stretches_by_a_tenth() {
    let rig = PERSON.rig();
    let rng = &mut Rng::new(2);
    let lengths = |pose: &Pose| -> Vec<f32> {
        let joints = rig.joints().iter().zip(pose).skip(2);
        joints
            .map(|(joint, at)| (at.position - pose[joint.parent.unwrap()].position).norm())
            .collect()
    };
    let mut struck = 0;
    for trial in 0..48 {
        let dt = [DT, 1.0 / 30.0, 1.0 / 240.0][trial % 3];
        let post = [0.01, 0.15][trial % 2];
        let world = world_of([Shape::capsule([0.0, -9.0, 0.0], [0.0, 9.0, 0.0], post)]);
        let hips = v(rng.between(-3.5, -2.0), 0.0, rng.between(-0.6, 0.6));
        let pose = any_pose(&rig, &tumbled(hips, rng), 0.9, rng);
        let mut set = new_set();
        let id = throw(&mut set, &pose, V::x() * 40.0);
        for _ in 0..(0.3 / dt) as usize {
            set.step(&world, dt).unwrap();
            let now = pose_of(&set, id);
            let parted = stretch(&set.get(id).unwrap());
            assert!(parted < 0.1, "trial {trial}: {parted}");
            assert!(
                bones(&set, id).iter().all(|bone| world.line_of_sight(bone.ends[0], bone.ends[1]))
            );
            assert!(
                lengths(&now)
                    .iter()
                    .zip(lengths(&pose))
                    .all(|(now, then)| (now / then - 1.0).abs() < 1e-3)
            );
        }
        struck += usize::from(set.get(id).unwrap().velocity().x < 38.0);
    }
    assert!(struck > 30, "{struck}");
}

#[test]
fn no_speed_takes_a_figure_out_of_a_room_of_panes() {
    let rng = &mut Rng::new(3);
    for (center, speed) in [(V::zeros(), 30.0), (FAR, 100.0), (V::zeros(), 400.0)] {
        let world = room(center, 2.0);
        let mut set = new_set();
        let ids: Vec<_> = (0..4)
            .map(|k| {
                throw(
                    &mut set,
                    &lying(center + V::y() * (0.6 * k as f32 - 1.0), rng),
                    any_vector(rng).normalize() * speed,
                )
            })
            .collect();
        settle(&mut set, &world);
        assert!(
            ids.iter().flat_map(|&id| ends(&set, id)).all(|end| (end - center).amax() < 2.0),
            "{speed}"
        );
    }
}

#[test]
fn a_bone_twists_as_far_as_its_limit_and_no_further() {
    let limits =
        BoneLimits::hinge(V::z(), -0.2..=0.9).with_sideways(-0.1..=0.4).with_twist(-0.3..=1.1);
    let rig = Rig::new([
        RigJoint::new("base", None, ShapePose::default()).with_bone(RigBone::capsule(
            [-2.0, 0.0, 0.0],
            [-0.5, 0.0, 0.0],
            0.3,
        )),
        RigJoint::new("arm", Some(0), ShapePose::default()).with_bone(
            RigBone::capsule([0.1, 0.0, 0.0], [0.4, 0.0, 0.0], 0.05).with_limits(limits),
        ),
    ])
    .unwrap();
    for (index, (axis, range)) in
        [(V::z(), limits.bend), (V::y(), limits.sideways), (V::x(), limits.twist)]
            .into_iter()
            .enumerate()
    {
        for (spin, limit) in [(-6.0, range[0]), (6.0, range[1])] {
            let pose = rig.bind_pose().to_vec();
            let before = [pose[0], pose[1].with_rotation(rotation_about(axis, -spin * DT))];
            let options = RiggedOptions::default().with_gravity([0.0; 3]).with_joint_friction(0.0);
            let mut set = RiggedRagdolls::new(options).unwrap();
            let id = set.spawn(&rig, &before, &pose, DT).unwrap();
            let furthest = greatest((0..30).map(|_| {
                set.step(&EmptyWorld, DT).unwrap();
                angles(&rig, &pose_of(&set, id), 1).unwrap()[index] / limit
            }));
            assert_near(furthest, 1.0, 0.03);
        }
    }
}

#[test]
fn a_plank_of_a_bone_lies_still_across_a_narrow_beam_and_slides_as_friction_says() {
    let plank = Rig::new([RigJoint::new("plank", None, ShapePose::default())
        .with_bone(RigBone::capsule([-0.5, 0.0, 0.0], [0.5, 0.0, 0.0], 0.05))])
    .unwrap();
    let beam = world_of([Shape::cuboid([0.03, -0.1, 0.0], [0.1, 0.1, 5.0])]);
    let mut set = new_set();
    let pose = [ShapePose::at([0.0, 0.08, 0.0]).with_rotation(rotation_about(V::z(), 0.03))];
    let id = set.spawn(&plank, &pose, &pose, DT).unwrap();
    settle(&mut set, &beam);
    ends(&set, id).iter().for_each(|end| assert_near(end.y, 0.05, 2e-3));

    // Along its length it cannot roll: it stops in v² / 2μg.
    let mut set = RiggedRagdolls::new(RiggedOptions::default().with_drag(0.0)).unwrap();
    let id = set
        .spawn(
            &plank,
            &[ShapePose::at([-4.0 * DT, 0.05, 0.0])],
            &[ShapePose::at([0.0, 0.05, 0.0])],
            DT,
        )
        .unwrap();
    settle(&mut set, &floor(V::zeros()));
    assert_near(pose_of(&set, id)[0].position.x, 16.0 / (2.0 * 0.6 * G), 0.02);
}

#[test]
fn a_figure_rests_in_a_world_that_only_casts_and_in_a_flat_one() {
    let mut flat = StaticWorld::new();
    flat.insert(Shape::cuboid([0.0, -1.0], [50.0, 1.0])).unwrap();
    let corner = OnlyCast(world_of([
        pane(V::zeros(), V::x() * 9.0, V::z() * 9.0),
        pane(V::x(), V::y() * 9.0, V::z() * 9.0),
    ]));
    for world in [&Ground as &dyn World<3>, &corner, &Extruded(&flat)] {
        let mut set = new_set();
        let id = throw(&mut set, &standing(&ShapePose::default()), v(2.0, 0.0, 0.5));
        settle(&mut set, &world);
        let lowest = -greatest(
            bones(&set, id).iter().flat_map(|bone| bone.ends.map(|end| bone.radius - end.y)),
        );
        assert_near(lowest, 0.0, 3e-3);
        assert!(!is_through(&PERSON.rig(), &pose_of(&set, id), &world));
    }
}
