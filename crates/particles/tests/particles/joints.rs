//! Distance joints and ropes.

use crate::stage::*;
use core::f32::consts::TAU;
use springald_math::{cosh, sin_cos, sinh};
use springald_particles::joints::{DistanceJoint, JointOptions, JointedSpheres, Rope};
use springald_physics::world::{EmptyWorld, Shape};

pub(crate) fn weightless() -> JointOptions {
    JointOptions::default().with_gravity([0.0; 3]).with_drag(0.0)
}

pub(crate) fn particles(options: JointOptions, places: &[(V, f32)]) -> JointedSpheres {
    let mut set = JointedSpheres::new(options).unwrap();
    places.iter().for_each(|&(position, mass)| _ = set.add_particle(position, mass).unwrap());
    set
}

pub(crate) fn run(set: &mut JointedSpheres, ticks: usize) {
    (0..ticks).for_each(|_| set.step(&EmptyWorld, DT).unwrap());
}

fn length(set: &JointedSpheres) -> f32 {
    set.joints().map(|(_, [a, b])| (set.positions()[a] - set.positions()[b]).norm()).sum()
}

/// A rope pinned at `from`, with `load` at its other end.
fn crane(options: JointOptions, from: V, rope: Rope, load: f32) -> JointedSpheres {
    let mut set = JointedSpheres::new(options).unwrap();
    let parts = set.add_rope(rope).unwrap();
    set.pin(parts.first, from).unwrap();
    set.set_mass(parts.last, load).unwrap();
    set
}

#[test]
fn a_joint_reaches_its_length_and_keeps_the_centre_of_mass() {
    for (apart, is_stepped) in [(3.0, false), (4.0, true)] {
        let mut set = particles(weightless(), &[(V::zeros(), 1.0), (V::x() * apart, 3.0)]);
        set.add_joint(DistanceJoint::new(0, 1).with_length(2.0)).unwrap();
        if is_stepped {
            run(&mut set, 40)
        } else {
            set.relax(&EmptyWorld, 12).unwrap()
        }
        assert_near(length(&set), 2.0, 1e-4);
        assert_near(set.positions()[0].x + 3.0 * set.positions()[1].x, 3.0 * apart, 1e-3);
    }
}

#[test]
fn a_pendulum_keeps_the_period_of_its_closed_form() {
    for (origin, amplitude) in [(V::zeros(), 0.1_f32), (V::zeros(), 0.5), (FAR, 0.5)] {
        let (sin, cos) = sin_cos(amplitude);
        let rope = Rope::new(origin, origin + v(sin, -cos, 0.0) * 2.0, 1);
        let mut set = crane(JointOptions::default().with_drag(0.0), origin, rope, 1.0);
        let mut crossings = Vec::new();
        let mut furthest = 0.0_f32;
        for tick in 0..900 {
            let before = set.positions()[1].x - origin.x;
            run(&mut set, 1);
            let after = set.positions()[1].x - origin.x;
            if before > 0.0 && after <= 0.0 {
                crossings.push((tick as f32 + before / (before - after)) * DT);
            }
            furthest = if tick < 700 { 0.0 } else { furthest.max(after) };
        }
        let squared = amplitude * amplitude;
        let period =
            TAU * (2.0 / G).sqrt() * (1.0 + squared / 16.0 + 11.0 * squared * squared / 3072.0);
        assert_near((crossings[4] - crossings[0]) / 4.0, period, 0.001 * period);
        // Projection damps a swing at g·h/2ℓ a second, for a substep h: 3.5% in this time.
        assert_near(furthest, 2.0 * sin * 0.965, 0.02 * sin);
    }
}

#[test]
fn a_hanging_chain_is_a_catenary() {
    // y = a cosh(x / a), from x = −2 to 2.
    let a = 1.5;
    for origin in [V::zeros(), FAR] {
        let from = origin - V::x() * 2.0;
        let to = origin + V::x() * 2.0;
        let rope = Rope::new(from, to, 40).with_length(2.0 * a * sinh(2.0 / a));
        let mut set = crane(JointOptions::default().with_drag(3.0), from, rope, 0.1);
        set.pin(40, to).unwrap();
        run(&mut set, 480);
        for at in set.positions().iter().map(|position| position - origin) {
            assert_near(at.y, a * (cosh(at.x / a) - cosh(2.0 / a)), 0.002);
        }
    }
}

#[test]
fn a_light_rope_bears_a_heavy_load_still_swinging_or_dropped() {
    for origin in [V::zeros(), FAR] {
        for (end, load) in [
            (v(0.0, -5.0, 0.0), 100.0),
            (v(5.0, 0.0, 0.0), 100.0),
            (v(3.0, -4.0, 0.0), 1e4),
            (v(1.0, 0.0, 0.0), 100.0),
        ] {
            let mut set = crane(
                JointOptions::default(),
                origin,
                Rope::new(origin, origin + end, 20).with_length(5.0),
                load,
            );
            for tick in 0..360 {
                run(&mut set, 1);
                assert!(
                    (length(&set) - 5.0).abs() < 0.05,
                    "{end:?}, tick {tick}: {}",
                    length(&set)
                );
                assert!(set.positions()[20].y - origin.y < end.y + 0.01);
            }
            if end.x == 0.0 {
                assert_near(set.tension(0).unwrap(), 101.9 * G, 1.0);
                assert_near(set.tension(19).unwrap(), 100.0 * G, 1.0);
            }
        }
    }
}

#[test]
fn a_spring_follows_hookes_law_at_any_quality() {
    for substeps in [1, 4, 64] {
        let rope = Rope::new([0.0; 3], [0.0, -1.0, 0.0], 1).with_compliance(0.01);
        let mut set = crane(
            JointOptions::default().with_substeps(substeps).with_drag(5.0),
            V::zeros(),
            rope,
            2.0,
        );
        run(&mut set, 300);
        assert_near(length(&set), 1.0 + 0.01 * 2.0 * G, 1e-4);
    }
}

#[test]
fn an_overloaded_rope_breaks_once_where_it_bears_most() {
    for (load, expected) in [(45.0, vec![]), (55.0, vec![0])] {
        let rope = Rope::new([0.0; 3], [0.0, -5.0, 0.0], 20).with_break_force(500.0);
        let mut set = crane(JointOptions::default(), V::zeros(), rope, load);
        let broken: Vec<_> =
            (0..60).flat_map(|_| (run(&mut set, 1), set.broken().to_vec()).1).collect();
        assert_eq!(
            (set.tension(0).is_none(), set.positions()[20].y < -9.0),
            (load > 50.0, load > 50.0)
        );
        assert_eq!(broken, expected);
    }
}

#[test]
fn a_moving_anchor_tows_its_rope_and_lets_go_at_speed() {
    let mut set = crane(weightless(), V::zeros(), Rope::new([0.0; 3], [-2.0, 0.0, 0.0], 10), 50.0);
    for tick in 1..=60 {
        set.pin(0, [0.1 * tick as f32, 0.0, 0.0]).unwrap();
        run(&mut set, 1);
        assert_eq!(set.positions()[0].x, 0.1 * tick as f32);
        assert_near(set.positions()[10].x, 0.1 * tick as f32 - 2.0, 0.01);
    }
    set.unpin(0).unwrap();
    run(&mut set, 30);
    assert_near(set.positions()[0].x, 9.0, 0.01);
}

#[test]
fn a_rope_pulled_past_its_length_stays_calm_and_recovers() {
    let mut set = crane(
        JointOptions::default().with_drag(1.0),
        V::zeros(),
        Rope::new([0.0; 3], [2.0, 0.0, 0.0], 10),
        0.1,
    );
    for tick in 0..240 {
        set.pin(10, [3.0 - (tick as f32 / 100.0 - 1.0).abs(), 0.0, 0.0]).unwrap();
        run(&mut set, 1);
        assert!(greatest(set.velocities().iter().map(V::norm)) < 10.0, "tick {tick}");
    }
    assert_near(length(&set), 2.0, 0.001);
}

#[test]
fn self_collision_parts_strangers_and_skips_neighbours() {
    let mut set = particles(
        weightless().with_radius(0.2),
        &[(V::zeros(), 1.0), (V::x() * 0.1, 1.0), (v(0.05, 0.2, 0.0), 1.0)],
    );
    set.add_joint(DistanceJoint::new(1, 0)).unwrap();
    run(&mut set, 10);
    assert_near(length(&set), 0.1, 1e-5);
    for end in 0..2 {
        assert!((set.positions()[2] - set.positions()[end]).norm() > 0.4079);
    }
    assert!(greatest(set.velocities().iter().map(V::norm)) < 0.01);
}

#[test]
fn a_ring_and_a_tetrahedron_keep_their_shape_when_dropped() {
    let corners = [v(0.0, 2.0, 0.0), v(1.0, 2.1, 0.0), v(0.3, 2.2, 1.0), v(0.4, 3.0, 0.3)];
    let mut set = particles(JointOptions::default(), &corners.map(|corner| (corner, 1.0)));
    let world = floor(V::zeros());
    for [a, b] in [[0, 1], [1, 2], [2, 0], [0, 3], [1, 3], [2, 3]] {
        set.add_joint(DistanceJoint::new(a, b)).unwrap();
    }
    let before = length(&set);
    (0..240).for_each(|_| set.step(&world, DT).unwrap());
    assert_near(length(&set), before, 1e-3);
    assert!(greatest(set.velocities().iter().map(V::norm)) < 0.02);
}

#[test]
fn a_loaded_rope_hangs_over_a_beam() {
    let world = world_of([Shape::capsule([0.0, 0.0, -2.0], [0.0, 0.0, 2.0], 0.4)]);
    let hook = v(-1.0, 0.5, 0.0);
    let mut set = crane(
        JointOptions::default().with_drag(1.0),
        hook,
        Rope::new(hook, [2.0, 0.5, 0.0], 25),
        20.0,
    );
    (0..600).for_each(|_| set.step(&world, DT).unwrap());
    assert_near(length(&set), 3.0, 0.03);
    assert!(set.positions().iter().all(|at| at.xy().norm() > 0.44));
    assert_near(set.positions()[25].x, 0.45, 0.05);
}

#[test]
fn a_heavy_chain_pulls_on_its_hook_with_its_own_weight() {
    let chain = Rope::new([0.0; 3], [0.0, -2.0, 0.0], 4).with_link_mass(5.0);
    let mut set = crane(JointOptions::default().with_drag(5.0), V::zeros(), chain, 5.0);
    run(&mut set, 120);
    assert_near(set.tension(0).unwrap(), 20.0 * G, 1.0);
}
