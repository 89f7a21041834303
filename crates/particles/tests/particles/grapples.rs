//! Ropes that are reeled, and thrown again and again.

use crate::stage::*;
use springald_particles::joints::{DistanceJoint, JointOptions, JointedSpheres, Limit, Rope};
use springald_physics::world::EmptyWorld;
use springald_stage::Setting;

#[test]
fn a_load_that_is_reeled_in_and_out_keeps_its_angular_momentum() {
    for (case, setting) in Setting::<3>::many(1, 15).enumerate() {
        let options = JointOptions::default().with_gravity([0.0; 3]).with_drag(0.0);
        let mut set = JointedSpheres::new(options).unwrap();
        let anchor = setting.point([0.0; 3]);
        let [out, round] = [[1.0, 0.0, 0.0], [0.0, 0.0, 1.0]].map(|axis| setting.direction(axis));
        let links = [1, 7, 9, 16][case % 4];
        let rope = set
            .add_rope(Rope::new(anchor, anchor + out * 4.0, links).with_link_mass(0.01))
            .unwrap();
        set.pin(rope.first, anchor).and(set.set_mass(rope.last, 50.0)).unwrap();
        for particle in 1..=links {
            set.set_velocity(particle, round * (2.0 * particle as f32 / links as f32)).unwrap();
        }
        let ticks = setting.ticks(2.0);
        for (from, to) in [(4.0, 2.0), (2.0, 4.0)] {
            for tick in 1..=ticks {
                // It starts and stops gently, or the load would coast on and slacken the rope.
                let t = tick as f32 / ticks as f32;
                set.reel(&rope, from + (to - from) * t * t * (3.0 - 2.0 * t)).unwrap();
                set.step(&EmptyWorld, setting.dt).unwrap();
            }
            let line = set.positions()[rope.last] - anchor;
            let across = set.velocities()[rope.last].cross(&line.normalize()).norm();
            assert_near(line.norm() / to, 1.0, 0.01);
            assert_near(across / (8.0 / to), 1.0, 0.02);
        }
    }
}

#[test]
fn a_winch_lifts_at_its_speed_with_the_loads_weight() {
    let mut set = JointedSpheres::new(JointOptions::default().with_drag(0.0)).unwrap();
    let rope = set.add_rope(Rope::new([0.0; 3], [0.0, -6.0, 0.0], 12)).unwrap();
    set.pin(rope.first, [0.0; 3]).and(set.set_mass(rope.last, 80.0)).unwrap();
    for tick in 1..=120 {
        set.reel(&rope, 6.0 - 1.5 * DT * tick as f32).and(set.step(&EmptyWorld, DT)).unwrap();
    }
    assert_near(set.positions()[rope.last].y, -3.0, 1e-3);
    assert_near(set.velocities()[rope.last].y, 1.5, 0.01);
    assert_near(set.tension(rope.joints.end - 1).unwrap(), 80.0 * G, 8.0);

    for length in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert!(set.reel(&rope, length).is_err() && set.set_length(0, length).is_err());
    }
    assert!(set.set_length(12, 1.0).is_err());
}

#[test]
fn a_grapple_that_is_thrown_a_thousand_times_does_not_grow() {
    let mut set = JointedSpheres::new(JointOptions::default()).unwrap();
    let hook = set.add_particle([0.0; 3], 1.0).unwrap();
    let load = set.add_particle([0.0, -2.0, 0.0], 80.0).unwrap();
    set.pin(hook, [0.0; 3]).unwrap();
    for throw in 0..1000 {
        let links = [7, 1, 9][throw % 3];
        let rope = set.add_rope(Rope::new([5.0, 0.0, 0.0], [5.0, -3.0, 0.0], links)).unwrap();
        set.pin(rope.first, [5.0, 0.0, 0.0]).unwrap();
        set.add_limit([rope.first, rope.first + 1], -V::y(), Limit::swing(0.5)).unwrap();
        set.set_velocity(load, [0.0, -1.0, 0.0]).unwrap();
        let joint = set.add_joint(DistanceJoint::new(hook, load).with_break_force(1.0)).unwrap();
        set.step(&EmptyWorld, DT).unwrap();
        assert_eq!(set.broken(), [joint]);
        assert!(joint <= 10 && rope.joints.end <= 11 && set.positions().len() <= 12);
        assert_near(set.positions()[rope.last].y, -3.0, 1e-3);
        set.remove_rope(rope).unwrap();
        assert_eq!(set.joints().count(), 0);
    }
}

#[test]
fn a_rope_in_scattered_places_is_as_stiff_as_a_new_one() {
    let mut set = JointedSpheres::new(JointOptions::default()).unwrap();
    let old = set.add_rope(Rope::new([9.0, 0.0, 0.0], [19.0, 0.0, 0.0], 20)).unwrap();
    old.joints.step_by(2).for_each(|joint| set.cut(joint).unwrap());
    let mut end = set.add_particle([0.0; 3], 0.1).unwrap();
    set.pin(end, [0.0; 3]).unwrap();
    for link in 1..=10 {
        let next = set.add_particle([0.0, -0.2 * link as f32, 0.0], 0.1).unwrap();
        assert_eq!(set.add_joint(DistanceJoint::new(end, next)), Ok(2 * link - 2));
        end = next;
    }
    set.set_mass(end, 1000.0).unwrap();
    (0..30).for_each(|_| set.step(&EmptyWorld, DT).unwrap());
    assert_near(set.positions()[end].y, -2.0, 1e-3);
}

#[test]
fn a_particle_that_was_removed_does_nothing_and_is_refused() {
    let mut set = JointedSpheres::new(JointOptions::default()).unwrap();
    let gone = set.add_particle([0.0; 3], 1.0).unwrap();
    let falling = set.add_particle([0.01, 0.5, 0.0], 1.0).unwrap();
    set.remove_particle(gone).unwrap();
    (0..60).for_each(|_| set.step(&EmptyWorld, DT).unwrap());
    assert_eq!((set.positions()[gone], set.positions()[falling].x), (V::zeros(), 0.01));
    assert!(set.remove_particle(gone).is_err() && set.pin(gone, [0.0; 3]).is_err());
    assert!(set.add_joint(DistanceJoint::new(gone, falling)).is_err());
    assert_eq!(set.add_particle([1.0; 3], 1.0), Ok(gone));
}
