//! Composing forces, and stepping each kind of body.

use crate::{INTEGRATORS, assert_near, run};
use springald_physics::dynamics::{
    Body, BoxedForce, ForceModel, Integrator, LinearDrag, Pipeline, Projectile, QuadraticDrag,
    RigidBody2, RigidBody3, UniformGravity, Wrench,
};
use springald_physics::math::{Digest, Vector2, Vector3};

type Shell = Projectile<f64, 3>;

#[test]
fn forces_add_up() {
    let pipeline = Pipeline::new()
        .with(|_: &RigidBody3<f64>, _| Wrench::from_force([2.0, 0.0, 0.0]))
        .with(|_: &RigidBody3<f64>, _| Wrench::from_force([0.0, 4.0, 0.0]));
    let body = RigidBody3::new(2.0, [1.0; 3]).unwrap();
    let euler = pipeline.with_integrator(Integrator::SemiImplicitEuler);
    assert_eq!(run(&euler, body, 1, 1.0).position, Vector3::new(1.0, 2.0, 0.0));
    assert_eq!(run(&pipeline, body, 1, 1.0).position, Vector3::new(0.5, 1.0, 0.0));
}

#[test]
fn wrenches_add_scale_and_act_off_centre() {
    let pushed = Wrench::from_force([0.0, 3.0]).acting_at([2.0, 0.0]) + Wrench::from_torque(1.0);
    let sum: Wrench<f64, 2> =
        [pushed * 2.0, -pushed, Wrench::from_drag([1.0, 0.0], 4.0)].into_iter().sum();
    assert_eq!((sum.force(), sum.torque()), (Vector2::new(-4.0, 3.0), Vector3::new(0.0, 0.0, 7.0)));
    assert_eq!(sum - sum, Wrench::zero());
}

#[test]
fn models_composed_at_run_time_give_the_bits_of_static_ones() {
    let gravity = UniformGravity::earth();
    let drag = QuadraticDrag::new(0.42, 0.4).unwrap();
    let gust = |_: &Shell, time: f64| Wrench::from_force([time, 0.0, 1.0]);
    let fixed = Pipeline::new().with(gravity).with(drag.clone()).with(gust);
    let mut chosen: Pipeline<Vec<BoxedForce<Shell>>> =
        Pipeline::from_forces(vec![Box::new(gravity), Box::new(drag.clone())]);
    chosen.forces_mut().push(Box::new(Some(gust)));
    chosen.forces_mut().push(Box::new(None::<LinearDrag<f64, 3>>));
    let borrowed: [&dyn ForceModel<Shell>; 3] = [&gravity, &drag, &gust];

    let shell = Projectile::new([0.0; 3], [40.0, 55.0, 0.0], 1.3).unwrap();
    let wanted = run(&fixed, shell, 200, 0.01);
    assert_near(wanted.time, 2.0, 1e-12);
    assert_eq!(run(&chosen, shell, 200, 0.01).checksum(), wanted.checksum());
    assert_eq!(
        run(&Pipeline::from_forces(borrowed), shell, 200, 0.01).checksum(),
        wanted.checksum()
    );
    assert_eq!(run(&fixed.boxed(), shell, 200, 0.01).checksum(), wanted.checksum());
    assert_eq!(allocation_counter::measure(|| _ = run(&chosen, shell, 200, 0.01)).count_total, 0);
}

#[test]
fn every_body_of_every_mass_falls_alike() {
    let slanted = Pipeline::new().with(UniformGravity::new([1.0, -9.0]).unwrap());
    let fall = |mass| {
        run(&slanted, Projectile::new([0.0; 2], [0.0; 2], mass).unwrap(), 200, 0.01).position
    };
    assert!((fall(1.0) - Vector2::new(2.0, -18.0)).norm() < 1e-12);
    assert_eq!([fall(0.013), fall(7e5)], [fall(1.0); 2]);
    assert_eq!(run(&slanted, RigidBody2::new(3.0, 1.0).unwrap(), 200, 0.01).position, fall(1.0));
}

#[test]
fn a_torque_spins_a_plane_body_up_through_many_turns() {
    for integrator in INTEGRATORS {
        let motor = Pipeline::new()
            .with(|_: &RigidBody2<f64>, _| Wrench::from_torque(6.0))
            .with_integrator(integrator);
        let wheel = run(&motor, RigidBody2::new(1.0, 2.0).unwrap().with_spin(1.0), 400, 0.01);
        assert_near(wheel.spin, 13.0, 1e-10);
        assert_near(
            wheel.angle,
            if integrator == Integrator::SemiImplicitEuler { 28.06 } else { 28.0 },
            1e-10,
        );
    }
}

#[test]
fn a_users_body_shows_its_own_fields_and_each_stage_to_its_forces() {
    #[derive(Clone)]
    struct Bob {
        motion: Projectile<f64, 2>,
        stiffness: f64,
    }
    impl Body for Bob {
        type State = Projectile<f64, 2>;
        fn state(&self) -> Self::State {
            self.motion
        }
        fn set_state(&mut self, state: Self::State) {
            self.motion = state;
        }
    }
    let spring = |bob: &Bob, _| Wrench::from_force(bob.motion.position * -bob.stiffness);
    let pipeline = Pipeline::new()
        .with(spring)
        .with(UniformGravity::downward(8.0).unwrap())
        .with_integrator(Integrator::Rk4);
    let bob = Bob { motion: Projectile::new([1.0, 0.0], [0.0, 0.0], 1.0).unwrap(), stiffness: 4.0 };
    let half_a_swing = run(&pipeline, bob, 100, std::f64::consts::PI / 200.0);
    assert!((half_a_swing.motion.position - Vector2::new(-1.0, -4.0)).norm() < 1e-7);
}

#[test]
fn energy_passes_between_height_and_speed() {
    let gravity = UniformGravity::downward(10.0).unwrap();
    let shell = Projectile::new([0.0, 5.0, 0.0], [3.0, 4.0, 0.0], 2.0).unwrap();
    assert_eq!((shell.kinetic_energy(), gravity.potential_energy(&shell)), (25.0, 100.0));
    let later = run(&Pipeline::new().with(gravity), shell, 500, 0.01);
    assert_near(later.kinetic_energy() + gravity.potential_energy(&later), 125.0, 1e-9);
    assert_eq!(
        RigidBody2::new(2.0, 4.0)
            .unwrap()
            .with_velocity([3.0, 4.0])
            .with_spin(3.0)
            .kinetic_energy(),
        43.0
    );
}

#[test]
fn a_borrowed_pipeline_takes_a_force_for_one_step_and_keeps_its_integrator() {
    let lasting = Pipeline::new()
        .with(UniformGravity::new([0.0, -2.0, 0.0]).unwrap())
        .with_integrator(Integrator::SemiImplicitEuler);
    let shell = Shell::new([0.0; 3], [0.0; 3], 2.0).unwrap();
    let pushed = lasting.by_ref().with(|_: &Shell, _| Wrench::from_force([6.0, 0.0, 0.0]));
    assert_eq!(run(&pushed, shell, 1, 1.0).position, Vector3::new(3.0, -2.0, 0.0));
    assert_eq!(run(&lasting, shell, 1, 1.0).position, Vector3::new(0.0, -2.0, 0.0));
}
