//! The force pipeline, through the public API.

mod aerodynamics;
mod atmospheres;
mod bad_input;
mod custom_integrator;
mod fixed_step;
mod golden;
mod gravity;
mod integrators;
mod pipeline;
#[cfg(feature = "serde")]
mod saving;
mod simd_forces;
mod tumbling;

use springald_physics::dynamics::{Body, ForceModel, Integrator, Motion, Pipeline};

const INTEGRATORS: [Integrator; 4] =
    [Integrator::Flight, Integrator::SemiImplicitEuler, Integrator::Verlet, Integrator::Rk4];

#[track_caller]
fn assert_near(found: f64, wanted: f64, tolerance: f64) {
    assert!((found - wanted).abs() <= tolerance, "{found} is not within {tolerance} of {wanted}");
}

/// `body` after `ticks` steps from time 0.
fn run<B: Body<State: Motion<f64, D>>, const D: usize>(
    pipeline: &Pipeline<impl ForceModel<B>>,
    mut body: B,
    ticks: u32,
    dt: f64,
) -> B {
    (0..ticks).for_each(|tick| pipeline.step(&mut body, f64::from(tick) * dt, dt).unwrap());
    body
}
