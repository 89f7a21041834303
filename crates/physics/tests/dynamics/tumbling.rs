//! Rigid bodies that turn in space.

use crate::{INTEGRATORS, assert_near, run};
use springald_physics::dynamics::{Integrator, Pipeline, RigidBody3, Wrench};
use springald_physics::math::{Vector3, ln, rotation_about};

#[test]
fn a_steady_torque_gives_steady_spin_up_in_the_worlds_axes() {
    for integrator in INTEGRATORS {
        let motor = Pipeline::new()
            .with(|_: &RigidBody3<f64>, _| Wrench::from_torque([0.0, 0.0, 0.6]))
            .with_integrator(integrator);
        let upright = RigidBody3::new(1.0, [1.0, 2.0, 4.0]).unwrap();
        let body = run(&motor, upright, 400, 1.0 / 240.0);
        assert_near(body.spin.z, 0.25, 1e-12);
        assert_near(body.orientation.norm(), 1.0, 1e-12);
        let tilted = run(
            &motor,
            upright.with_orientation(rotation_about([1.0, 2.0, 0.5], 1.0)),
            400,
            1.0 / 240.0,
        );
        assert!((tilted.angular_momentum() - Vector3::z()).norm() < 1e-12);
    }
}

#[test]
fn a_free_body_keeps_its_momentum_and_flips_about_its_middle_axis_only() {
    for integrator in INTEGRATORS {
        for (axis, flips) in [(0, true), (1, false), (2, false)] {
            let spin = Vector3::repeat(0.01) + Vector3::ith(axis, 5.0);
            let start = RigidBody3::new(1.0, [2.0, 3.0, 1.5]).unwrap().with_spin(spin);
            let free = Pipeline::new().with_integrator(integrator);
            let mut body = start;
            let mut flipped = false;
            for _ in 0..6000 {
                free.step(&mut body, 0.0, 1.0 / 60.0).unwrap();
                flipped |= body.spin[axis] < -4.9;
                assert!((body.angular_momentum() - start.angular_momentum()).norm() < 1e-9);
                assert_near(body.kinetic_energy() / start.kinetic_energy(), 1.0, 1e-4);
            }
            assert_eq!(flipped, flips, "{integrator:?} about axis {axis}");
        }
    }
}

#[test]
fn a_bullet_precesses_exactly_though_it_turns_hundreds_of_radians_a_tick() {
    let start = RigidBody3::new(0.01, [1e-6, 1e-6, 1e-7]).unwrap().with_spin([30.0, 0.0, 20_000.0]);
    let momentum: Vector3<f64> = start.angular_momentum();
    let nose = rotation_about(momentum, momentum.norm() / 1e-6 * 2.0) * Vector3::z();
    for integrator in INTEGRATORS {
        let body = run(&Pipeline::new().with_integrator(integrator), start, 120, 1.0 / 60.0);
        assert!((body.orientation * Vector3::z() - nose).norm() < 1e-9, "{integrator:?}");
    }
}

#[test]
fn a_wild_tumble_stays_within_the_energy_that_its_momentum_allows() {
    for integrator in INTEGRATORS {
        let start =
            RigidBody3::new(1.0_f32, [1.0, 20.0, 20.5]).unwrap().with_spin([300.0, 200.0, -100.0]);
        let free = Pipeline::new().with_integrator(integrator);
        let mut body = start;
        (0..5000).for_each(|_| free.step(&mut body, 0.0, 1.0 / 60.0).unwrap());
        let momentum = start.angular_momentum();
        assert!(
            (body.angular_momentum() - momentum).norm() < 0.01 * momentum.norm(),
            "{integrator:?}"
        );
        assert!(body.kinetic_energy() <= 0.51 * momentum.norm_squared());
    }
}

#[test]
fn turning_under_a_torque_converges_at_the_integrators_order() {
    let top = |body: &RigidBody3<f64>, _| {
        Wrench::from_force([0.0, -3.0, 0.0]).acting_at(body.orientation * Vector3::z())
    };
    let start = RigidBody3::new(1.0, [1.0, 2.0, 2.5]).unwrap().with_spin([1.0, 0.5, 2.0]);
    let end = |integrator, ticks| {
        run(
            &Pipeline::new().with(top).with_integrator(integrator),
            start,
            ticks,
            1.0 / f64::from(ticks),
        )
    };
    // The two methods share no code for turning, so each is the other's check.
    for (integrator, order, truth) in [
        (Integrator::Verlet, 2.0, end(Integrator::Rk4, 2000)),
        (Integrator::Rk4, 4.0, end(Integrator::Verlet, 50_000)),
    ] {
        let error =
            |ticks| (end(integrator, ticks).orientation.coords - truth.orientation.coords).norm();
        assert_near(ln(error(16) / error(32)) / ln(2.0), order, 0.2);
    }
}
