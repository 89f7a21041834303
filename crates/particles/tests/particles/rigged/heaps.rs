//! Figures on each other.

use super::*;
use crate::stage::{FAR, floor, v};
use springald_math::Digest;
use springald_physics::rig::{Rig, RigBone, RigJoint};
use springald_physics::world::EmptyWorld;
use springald_stage::beyond_limits;

pub(super) fn heap(set: &mut RiggedRagdolls, at: V, count: usize, seed: u64) -> Vec<RagdollId> {
    let rng = &mut Rng::new(seed);
    let figure = |index: usize| {
        let hips = v(
            rng.between(-0.5, 0.5),
            0.7 + 0.55 * (index / 2) as f32,
            rng.between(-0.5, 0.5) + 1.4 * (index % 2) as f32,
        );
        throw(set, &lying(at + hips, rng), V::zeros())
    };
    (0..count).map(figure).collect()
}

fn deepest(set: &RiggedRagdolls) -> f32 {
    let all: Vec<_> =
        set.iter().flat_map(|it| it.bones(0.0).map(move |bone| (it.id(), bone))).collect();
    let pairs = all.iter().flat_map(|a| all.iter().map(move |b| (a, b)));
    let near = pairs.filter(|(a, b)| a.0 < b.0 && (a.1.ends[0] - b.1.ends[0]).norm() < 1.0);
    greatest(near.map(|(a, b)| overlap(&a.1, &b.1)))
}

#[test]
fn fifty_fall_in_a_heap_without_sinking_and_all_sleep_and_a_shot_wakes_few() {
    for (at, dt) in [(V::zeros(), DT), (FAR, 1.0 / 30.0)] {
        let world = floor(at);
        let mut set = new_set();
        let ids = heap(&mut set, at, 50, 1);
        settle_at(&mut set, &world, dt);
        assert!(deepest(&set) < 0.01, "{}", deepest(&set));
        assert!(ids.iter().all(|&id| beyond_limits(&PERSON.rig(), &pose_of(&set, id)) < 0.02));
        let height = |&id: &RagdollId| place_of(&set, id, "Hips").y - at.y;
        assert!(
            ids.iter().map(height).filter(|&height| height > 0.4).count() > 15,
            "it is no heap"
        );

        let top = *ids.iter().max_by(|a, b| height(a).total_cmp(&height(b))).unwrap();
        let before: Vec<_> = ids.iter().map(|&id| pose_of(&set, id)).collect();
        set.apply_impulse(top, place_of(&set, top, "Head"), [0.0, 15.0, 0.0]).unwrap();
        settle_at(&mut set, &world, dt);
        let moved =
            ids.iter().zip(&before).filter(|&(&id, before)| pose_of(&set, id) != *before).count();
        assert!((1..=15).contains(&moved), "{moved} woke");
    }
}

#[test]
fn a_figure_lands_on_a_sleeper_and_wakes_it_and_falls_when_that_is_removed() {
    let world = floor(V::zeros());
    let (mut set, under) = corpse(&world, V::zeros());
    let pose = pose_of(&set, under);
    let over = throw(&mut set, &shifted(&pose, v(0.0, 1.5, 0.0)), V::zeros());
    run(&mut set, &world, 0.3);
    assert!(set.get(under).unwrap().is_asleep());
    run(&mut set, &world, 0.3);
    assert!(!set.get(under).unwrap().is_asleep());
    settle(&mut set, &world);
    assert!(deepest(&set).abs() < 0.005);

    let highest = |set: &RiggedRagdolls| greatest(ends(set, over).iter().map(|end| end.y));
    let lay = highest(&set);
    assert!(set.remove(under));
    settle(&mut set, &world);
    assert!(highest(&set) < lay - 0.05);
}

#[test]
fn nothing_is_left_in_the_air_when_the_bottom_of_a_heap_is_dragged_out() {
    let world = floor(V::zeros());
    let mut set = new_set();
    let ids = heap(&mut set, V::zeros(), 9, 2);
    settle(&mut set, &world);
    let grip = set.get(ids[0]).unwrap().grip(place_of(&set, ids[0], "Hips"));
    let start = place_of(&set, ids[0], "Hips");
    for tick in 0..600 {
        set.pin(&grip, start + V::x() * (0.4 * DT * tick as f32)).unwrap();
        set.step(&world, DT).unwrap();
    }
    set.unpin(&grip).unwrap();
    settle(&mut set, &world);
    let rested: Vec<_> = ids.iter().map(|&id| place_of(&set, id, "Hips")).collect();
    assert!(rested[0].x > start.x + 3.5);
    ids.iter().for_each(|&id| set.wake(id).unwrap());
    settle(&mut set, &world);
    assert!(
        ids.iter()
            .zip(rested)
            .all(|(&id, rested)| (place_of(&set, id, "Hips") - rested).norm() < 0.05)
    );
}

#[test]
fn two_balls_of_different_rigs_meet_and_keep_their_momentum() {
    let ball = |radius: f32| {
        Rig::new([RigJoint::new("ball", None, ShapePose::default())
            .with_bone(RigBone::capsule([0.0; 3], [0.0; 3], radius))])
        .unwrap()
    };
    for speed in [1.0, 60.0] {
        let mut set =
            RiggedRagdolls::new(RiggedOptions::default().with_gravity([0.0; 3]).with_drag(0.0))
                .unwrap();
        let at = |x: f32| [ShapePose::at([x, 0.0, 0.0])];
        let small = set.spawn(&ball(0.1), &at(-speed), &at(0.0), 1.0).unwrap();
        let large = set.spawn(&ball(0.2), &at(1.5), &at(1.5), 1.0).unwrap();
        run(&mut set, &EmptyWorld, 1.5);
        for id in [small, large] {
            crate::stage::assert_near(set.get(id).unwrap().velocity().x, speed / 9.0, 1e-3 * speed);
        }
    }
}

#[test]
fn its_limbs_do_not_pass_through_each_other() {
    let rig = PERSON.rig();
    let world = crate::stage::staircase(V::zeros());
    let rng = &mut Rng::new(4);
    let limbs = [
        "LeftHand",
        "RightHand",
        "LeftForeArm",
        "RightForeArm",
        "LeftLeg",
        "RightLeg",
        "Head",
        "Hips",
    ]
    .map(Mannequin::joint);
    let mut touching = 0;
    for _ in 0..12 {
        let mut set = new_set();
        let id = throw(
            &mut set,
            &any_pose(&rig, &tumbled(v(0.0, 3.6, 0.0), rng), 0.7, rng),
            V::z() * 2.0,
        );
        settle(&mut set, &world);
        let all = bones(&set, id);
        for a in all.iter().filter(|bone| limbs.contains(&bone.joint)) {
            let is_joined = |b: &PosedBone| {
                rig.joints()[a.joint].parent == Some(b.joint)
                    || rig.joints()[b.joint].parent == Some(a.joint)
            };
            let others = all.iter().filter(|b| {
                b.joint != a.joint
                    && !is_joined(b)
                    && (a.joint != limbs[6] || limbs.contains(&b.joint))
            });
            let depth = greatest(others.map(|b| overlap(a, b)));
            assert!(depth < 0.005, "{depth}");
            touching += usize::from(depth > -1e-3);
        }
    }
    assert!(touching > 5, "{touching}");
}

#[test]
fn a_heap_does_not_depend_on_figures_that_it_cannot_reach() {
    let world = floor(V::zeros());
    let outcome = |others: usize| {
        let mut set = new_set();
        let mut ids = heap(&mut set, V::zeros(), 3, 5);
        for other in 0..others {
            let rng = &mut Rng::new(other as u64);
            throw(
                &mut set,
                &lying(v(20.0 + 9.0 * other as f32, 1.0, 0.0), rng),
                V::z() * (5.0 * other as f32),
            );
        }
        ids.extend(heap(&mut set, v(0.0, 1.2, 0.0), 2, 6));
        run(&mut set, &world, 3.0);
        ids.iter().map(|&id| pose_of(&set, id)).collect::<Vec<_>>().checksum()
    };
    assert_eq!([1, 7, 9, 17].map(outcome), [outcome(0); 4]);
}

#[test]
fn hundreds_in_one_place_part_without_a_bang() {
    let world = floor(V::zeros());
    let mut set = new_set();
    let pose = standing(&ShapePose::default());
    (0..100).for_each(|_| _ = throw(&mut set, &pose, V::zeros()));
    run(&mut set, &world, 0.5);
    assert!(set.iter().all(|figure| figure.velocity().norm() < 8.0
        && figure.bones(0.0).all(|bone| bone.ends[0].y > -0.1)));
}
