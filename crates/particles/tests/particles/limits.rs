//! Cones and hinges.

use crate::joints::{particles, run, weightless};
use crate::stage::*;
use springald_math::{Rng, atan2, rotation_about};
use springald_particles::joints::{BoneFrame, DistanceJoint, JointedSpheres, Limit};
use springald_physics::world::EmptyWorld;

/// The bone after `rounds` of correction.
fn corrected(bone: V, rest: V, limit: Limit, rounds: usize) -> V {
    let mut set = particles(weightless(), &[(V::zeros(), 1.0), (bone, 2.0)]);
    set.add_limit([0, 1], rest, limit).unwrap();
    set.relax(&EmptyWorld, rounds).unwrap();
    assert!((set.positions()[0] + set.positions()[1] * 2.0 - bone * 2.0).norm() < 1e-5);
    set.positions()[1] - set.positions()[0]
}

fn turn_about(axis: V, from: V, to: V) -> f32 {
    atan2(from.cross(&to).dot(&axis), from.dot(&to) - from.dot(&axis) * to.dot(&axis))
}

#[test]
fn a_hinge_goes_to_its_nearer_stop_and_bounds_sideways_bend() {
    let rest = v(0.6, -0.8, 0.0);
    let hinge = Limit::hinge(V::z(), 0.0..=0.4);
    assert_near(turn_about(V::z(), rest, corrected(v(0.45, 0.35, 0.0), rest, hinge, 8)), 0.4, 1e-3);
    assert_near(turn_about(V::z(), rest, corrected(v(-0.5, -0.5, 0.0), rest, hinge, 8)), 0.0, 1e-3);
    let leaning = corrected(v(0.7, -0.7, 0.9), rest, hinge.with_sideways(0.1), 8);
    assert_near(angle(leaning, v(1.0, -1.0, 0.0)), 0.1, 1e-3);
    assert_eq!(corrected(v(0.7, -0.7, 0.1), rest, hinge, 8), v(0.7, -0.7, 0.1));
}

#[test]
fn a_cone_takes_its_bone_to_the_nearest_point_of_its_rim() {
    let bone = corrected(v(0.0, 0.5, 1.5), V::y(), Limit::swing(0.4), 10);
    assert_near(angle(bone, V::y()), 0.4, 1e-3);
    assert!(bone.z > 0.0 && bone.x.abs() < 1e-5);
    assert_near(angle(corrected(-V::y(), V::y(), Limit::swing(0.4), 16), V::y()), 0.4, 1e-3);
}

const MASSES: [f32; 4] = [5.0, 4.0, 3.0, 1.0];

/// A rigid triangle of hip, chest and shoulder, and a leg on a hinge of [0, 0.35] that is bent by `bend`.
fn torso(rng: &mut Rng, bend: f32) -> JointedSpheres {
    let turn = rotation_about(V::from_fn(|_, _| rng.between(-1.0, 1.0)), rng.between(-3.0, 3.0));
    let places = [V::zeros(), V::y(), v(0.7, 1.2, 0.0), rotation_about(V::x(), bend) * -V::y()];
    let mut set = particles(weightless(), &[0, 1, 2, 3].map(|k| (turn * places[k], MASSES[k])));
    for [a, b] in [[3, 0], [0, 1], [1, 2], [2, 0]] {
        set.add_joint(DistanceJoint::new(a, b)).unwrap();
    }
    let hinge = Limit::hinge(turn * V::x(), 0.0..=0.35).with_frame(BoneFrame::new([0, 1], [1, 2]));
    set.add_limit([0, 3], turn * -V::y(), hinge).unwrap();
    set
}

fn bend(set: &JointedSpheres) -> f32 {
    let [hip, chest, shoulder, foot] = set.positions().try_into().unwrap();
    let up: V = (chest - hip).normalize();
    turn_about(up.cross(&(shoulder - chest)).cross(&up).normalize(), -up, foot - hip)
}

#[test]
fn a_hinge_in_a_torsos_frame_holds_at_any_heading() {
    let mut rng = Rng::new(8);
    for _ in 0..50 {
        let mut set = torso(&mut rng, 1.4);
        set.relax(&EmptyWorld, 12).unwrap();
        assert!((0.0..0.36).contains(&bend(&set)), "{}", bend(&set));
    }
}

#[test]
fn striking_a_limit_conserves_linear_and_angular_momentum() {
    let momenta = |set: &JointedSpheres| {
        let linear = |k: usize| set.velocities()[k] * MASSES[k];
        (
            (0..4).map(linear).sum::<V>(),
            (0..4).map(|k| set.positions()[k].cross(&linear(k))).sum::<V>(),
        )
    };
    let mut rng = Rng::new(9);
    for _ in 0..20 {
        let mut set = torso(&mut rng, 0.1);
        set.set_velocity(3, V::from_fn(|_, _| rng.between(-3.0, 3.0))).unwrap();
        let (linear, angular) = momenta(&set);
        for _ in 0..60 {
            run(&mut set, 1);
            assert!((-0.01..0.36).contains(&bend(&set)));
        }
        assert!(
            (momenta(&set).0 - linear).norm() < 0.01 && (momenta(&set).1 - angular).norm() < 0.02
        );
    }
}
