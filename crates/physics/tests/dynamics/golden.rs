//! Trajectories that must not change, on any machine. They guard the bits; other tests show them right.

use crate::INTEGRATORS;
use springald_physics::dynamics::{
    Attractor, Body, Coriolis, DragLaw, ForceModel, LiftCurve, LiftDrag, Magnus, Motion, Pipeline,
    PointMasses, Projectile, QuadraticDrag, RigidBody3, StandardAtmosphere, UniformGravity,
};
use springald_physics::math::{Digest, Real};
use std::fmt::Write;

fn record<T: Real, const D: usize, B: Body<State: Motion<T, D>> + Digest>(
    forces: impl ForceModel<B> + Clone,
    start: B,
) -> String {
    let mut text = String::new();
    let dt = T::of(1.0 / 60.0);
    for integrator in INTEGRATORS {
        let pipeline = Pipeline::from_forces(forces.clone()).with_integrator(integrator);
        let mut body = start.clone();
        for tick in 1..=600 {
            pipeline.step(&mut body, T::of(f64::from(tick - 1)) * dt, dt).unwrap();
            if tick % 200 == 0 {
                let position = body.state().position();
                writeln!(
                    text,
                    "{integrator:?} {tick}: {:.3?} {:016x}",
                    position.as_slice(),
                    body.checksum()
                )
                .unwrap();
            }
        }
    }
    text
}

#[test]
fn shell() {
    let air = StandardAtmosphere::earth().with_humidity(0.6).unwrap();
    let drag = QuadraticDrag::from_law(DragLaw::g7(), 0.019)
        .unwrap()
        .with_atmosphere(air)
        .with_wind([0.0, 0.0, 9.0])
        .unwrap();
    let forces = (UniformGravity::earth(), drag, Coriolis::earth(1.0, [0.0, 0.0, -1.0]).unwrap());
    insta::assert_snapshot!(record(
        forces,
        Projectile::new([0.0_f64; 3], [600.0, 400.0, 0.0], 47.0).unwrap()
    ));
}

#[test]
fn curling_ball() {
    let magnus = Magnus::new(0.11).unwrap().with_spin([0.0, 60.0, 10.0]).unwrap();
    let forces = (UniformGravity::earth(), QuadraticDrag::new(0.25, 0.038).unwrap(), magnus);
    insta::assert_snapshot!(record(
        forces,
        Projectile::new([0.0_f32; 3], [25.0, 12.0, 0.0], 0.43).unwrap()
    ));
}

#[test]
fn glider() {
    let surface = |area, level, offset: f32| {
        let wing =
            LiftDrag::new(0.03, area, LiftCurve::stalling(level, level + 1.0, 0.25).unwrap())
                .unwrap();
        wing.with_center_of_pressure([0.0, 0.0, offset]).unwrap()
    };
    let forces = (UniformGravity::earth(), surface(10.0, 0.4, -0.1), surface(1.5, -0.1, -3.0));
    let body = RigidBody3::new(200.0, [300.0, 900.0, 700.0])
        .unwrap()
        .with_velocity([0.0, 0.0, 28.0])
        .with_spin([0.0, 0.0, 0.05]);
    insta::assert_snapshot!(record(forces, body));
}

#[test]
fn moonlet() {
    let planets = PointMasses::new([
        Attractor::new(900.0, [0.0, 0.0]).unwrap(),
        Attractor::new(50.0, [40.0, 0.0]).unwrap(),
    ]);
    insta::assert_snapshot!(record(
        planets.unwrap(),
        Projectile::new([10.0_f64, 0.0], [0.0, 10.5], 1.0).unwrap()
    ));
}
