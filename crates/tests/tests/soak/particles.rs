//! Particles that are kicked, shoved against walls, cut and buried under crates.

use super::arena::{Arena, REACH, assert_inside};
use super::{DT, soak};
use springald::particles::cloth::LinkKind;
use springald::particles::joints::{DistanceJoint, Limit};
use springald::particles::rigged::{RiggedOptions, RiggedRagdolls};
use springald::physics::world::ShapePose;
use springald::prelude::*;
use springald_stage::Mannequin;

/// A pin's path, just under the ceiling.
fn hook(tick: u32) -> Vector3<f32> {
    let (sin, cos) = math::sin_cos(f64::from(tick) / 100.0);
    Vector3::new(2.0 * sin as f32, REACH - 0.5, cos as f32 - 1.0)
}

#[test]
#[ignore = "long"]
fn bouncing_spheres_stay_in_the_room() {
    let mut arena = Arena::space();
    let mut bounces = 0;
    let lively = SphereOptions::default().with_substeps(2);
    let mut balls = [lively, lively.with_restitution(0.5).with_friction(0.3).with_radius(0.05)]
        .map(|options| BouncingSphere::new(arena.place(), arena.vector(9.0), options).unwrap());
    soak(&mut balls, |balls, tick| {
        arena.edit();
        for ball in balls {
            if arena.once_in(400) {
                let speed = [5.0, 300.0][arena.below(2)];
                ball.set_velocity(arena.vector(speed)).unwrap();
            }
            bounces += ball.step_with(&arena.world, &[Arena::pusher(tick)], DT).unwrap();
            assert_inside(tick, &[ball.position()], &[ball.velocity()]);
        }
    });
    assert!(bounces > 10_000);
}

#[test]
#[ignore = "long"]
fn a_pile_stays_in_the_room_and_keeps_falling_asleep() {
    let mut arena = Arena::space();
    let mut asleep = 0;
    let options = PileOptions::default().with_radius(0.4).with_substeps(4);
    soak(&mut SpherePile::new(options).unwrap(), |pile, tick| {
        arena.edit();
        if arena.once_in(300) {
            pile.push(arena.place(), arena.vector(9.0)).unwrap();
        }
        if pile.len() > 8 {
            pile.swap_remove(arena.below(9)).unwrap();
        }
        if arena.once_in(900) {
            pile.kick(&arena.shockwave()).unwrap();
        }
        let pusher = (tick % 1200 < 240).then(|| Arena::pusher(tick));
        asleep += pile.step_with(&arena.world, pusher.as_slice(), DT).unwrap().asleep;
        assert_inside(tick, pile.positions(), pile.velocities());
    });
    assert!(asleep > 100_000, "{asleep}");
}

#[test]
#[ignore = "long"]
fn a_rope_that_is_cut_and_tied_again_stays_in_the_room() {
    let mut arena = Arena::space();
    let mut ties = 0;
    let mut rope = JointedSpheres::new(JointOptions::default().with_substeps(4)).unwrap();
    let parts = rope.add_rope(Rope::new(hook(0), hook(0) - Vector3::y() * 5.25, 7)).unwrap();
    rope.add_limit([0, 1], [0.0, -1.0, 0.0], Limit::swing(1.0)).unwrap();
    rope.set_mass(parts.last, 5.0).unwrap();
    soak(&mut rope, |rope, tick| {
        arena.edit();
        rope.pin(0, hook(tick)).unwrap();
        if arena.once_in(600) {
            rope.kick(&arena.shockwave()).unwrap();
        }
        match tick % 4000 {
            3000 => {
                let (joint, _) = rope.joints().nth(arena.below(7)).unwrap();
                rope.cut(joint).unwrap();
            }
            3999 => {
                let loose =
                    (0..7).find(|&at| rope.joints().all(|(_, ends)| ends[0] != at)).unwrap();
                rope.add_joint(DistanceJoint::new(loose, loose + 1).with_length(0.75)).unwrap();
                ties += 1;
            }
            _ => {}
        }
        rope.step_with(&arena.world, &[Arena::pusher(tick)], DT).unwrap();
        assert_inside(tick, rope.positions(), rope.velocities());
    });
    assert_eq!((ties, rope.joints().count()), (25, 7));
}

#[test]
#[ignore = "long"]
fn ragdolls_come_and_go_and_stay_in_the_room() {
    let mut arena = Arena::space();
    let mut present = Vec::new();
    let mut asleep = 0;
    let options = RagdollOptions::default().with_substeps(4);
    soak(&mut Ragdolls::new(Humanoid::skeleton(), options).unwrap(), |ragdolls, tick| {
        arena.edit();
        if tick % 2000 == 0 {
            let body = Humanoid::standing(arena.place() * 0.3).with_velocity(arena.vector(20.0));
            present.push(ragdolls.spawn(body).unwrap());
        }
        if present.len() > 2 {
            _ = ragdolls.remove(present.swap_remove(arena.below(2)));
        }
        if arena.once_in(4000) {
            ragdolls.kick(&arena.shockwave()).unwrap();
        }
        let pusher = (tick % 4800 < 120).then(|| Arena::pusher(tick));
        asleep += ragdolls.step_with(&arena.world, pusher.as_slice(), DT).unwrap().asleep;
        assert_eq!(ragdolls.iter().count(), present.len());
        ragdolls.iter().for_each(|body| assert_inside(tick, body.positions(), body.velocities()));
    });
    assert!(asleep > 50_000, "{asleep}");
}

#[test]
#[ignore = "long"]
fn a_flag_in_the_wind_is_cut_to_pieces_that_stay_in_the_room() {
    let mut arena = Arena::space();
    let sheet = Sheet::new(hook(0), Vector3::z(), -Vector3::y()).with_size(4, 4).with_spacing(0.7);
    let options = ClothOptions::default().with_substeps(2).with_strain_passes(16);
    let mut flag = Cloth::sheet(sheet.with_pins(PinMode::None), options).unwrap();
    soak(&mut flag, |flag, tick| {
        arena.edit();
        flag.pin(0, hook(tick)).unwrap();
        if arena.once_in(600) {
            flag.set_wind(arena.vector(10.0)).unwrap();
            flag.kick(&arena.shockwave()).unwrap();
        }
        if tick % 8000 == 7999 {
            let links: Vec<_> =
                flag.links().filter(|link| link.kind == LinkKind::Stretch).collect();
            let doomed = links[arena.below(links.len())];
            assert!(flag.cut_where(|link| *link == doomed).severed > 0);
        }
        flag.step_with(&arena.world, &[Arena::pusher(tick)], DT).unwrap();
        assert_inside(tick, flag.positions(), flag.velocities());
    });
    assert!(flag.pieces().iter().any(|&piece| piece > 0));
}

/// A limb that is crushed against a wall may be forced through it, and must be drawn back. The hips never are.
#[test]
#[ignore = "long"]
fn rigged_figures_come_and_go_and_stay_in_the_room() {
    let mut arena = Arena::space();
    let rig = Mannequin::Vrm.rig();
    let mut present = Vec::new();
    let hips = Mannequin::joint("Hips");
    let [mut asleep, mut crushed] = [0; 2];
    soak(&mut RiggedRagdolls::new(RiggedOptions::default()).unwrap(), |ragdolls, tick| {
        arena.edit();
        if tick % 4000 == 0 {
            let mut pose: Vec<_> = rig.joints().iter().map(|joint| joint.bind).collect();
            rig.to_world(&ShapePose::at(arena.place() * 0.3), &mut pose).unwrap();
            present.push(ragdolls.spawn(&rig, &pose, &pose, DT).unwrap());
        }
        if present.len() > 2 {
            _ = ragdolls.remove(present.swap_remove(arena.below(2)));
        }
        if arena.once_in(4000) {
            ragdolls.kick(&arena.shockwave(), &EmptyWorld).unwrap();
        }
        let pusher = (tick % 4800 < 120).then(|| Arena::pusher(tick));
        asleep += ragdolls.step_with(&arena.world, pusher.as_slice(), DT).unwrap().asleep;
        for body in ragdolls.iter() {
            let [a, b] = body.bones(0.0).find(|bone| bone.joint == hips).unwrap().ends;
            assert_inside(tick, &[(a + b) / 2.0], &[body.velocity()]);
            if !body.bones(0.0).flat_map(|bone| bone.ends).all(|end| end.amax() <= REACH) {
                assert!(!body.is_asleep(), "tick {tick}");
                crushed += 1;
            }
        }
    });
    assert!(asleep > 50_000 && crushed < 100, "{asleep}, {crushed}");
}
