//! Orders of accuracy, and the limit on drag.

use crate::{INTEGRATORS, assert_near, run};
use springald_physics::dynamics::{
    DragLaw, Integrator, LinearDrag, Pipeline, Projectile, QuadraticDrag, Wrench,
};
use springald_physics::math::{Real, Rng, Vector2, Vector3, cos, exp, ln, pow, sin};

#[test]
fn each_integrator_converges_at_its_order() {
    // x″ + 2x′ + 2x = 5·cos t has the solution cos t + 2·sin t + e⁻ᵗ·sin t.
    let driven = |bob: &Projectile<f64, 2>, time: f64| {
        Wrench::from_force([5.0 * cos(time) - 2.0 * bob.position.x, 0.0])
    };
    let pipeline = Pipeline::new().with(driven).with(LinearDrag::new(2.0).unwrap());
    let bob = Projectile::new([1.0, 0.0], [3.0, 0.0], 1.0).unwrap();
    let exact = cos(2.0) + (2.0 + exp(-2.0)) * sin(2.0);
    for (integrator, order) in INTEGRATORS.into_iter().zip([1.0, 1.0, 2.0, 4.0]) {
        let error = |ticks| {
            run(&pipeline.with_integrator(integrator), bob, ticks, 2.0 / f64::from(ticks))
                .position
                .x
                - exact
        };
        assert_near(ln(error(200) / error(400)) / ln(2.0), order, 0.1);
    }
}

#[test]
fn verlet_keeps_a_springs_energy() {
    let spring = |bob: &Projectile<f64, 2>, _| Wrench::from_force(-bob.position);
    let pipeline = Pipeline::new().with(spring).with_integrator(Integrator::Verlet);
    let bob = run(&pipeline, Projectile::new([1.0, 0.0], [0.0, 0.0], 1.0).unwrap(), 100_000, 0.1);
    assert_near(bob.kinetic_energy() + 0.5 * bob.position.norm_squared(), 0.5, 2e-3);
}

fn drag_never_reverses<T: Real>() {
    let mut rng = Rng::new(1);
    for case in 0..8000 {
        let mut size = || T::of(pow(10.0, rng.between(-3.0, 4.0)));
        let sizes = [size(), size(), size(), size()];
        let dt = size() * T::of(1e-3);
        let [wind, velocity] =
            [(); 2].map(|()| Vector3::from_fn(|_, _| T::of(rng.between(-100.0, 100.0))));
        let pipeline = Pipeline::new()
            .with(QuadraticDrag::new(T::HALF, sizes[0]).unwrap().with_wind(wind).unwrap())
            .with(
                QuadraticDrag::from_law(DragLaw::g1(), sizes[1]).unwrap().with_wind(wind).unwrap(),
            )
            .with(LinearDrag::new(sizes[2]).unwrap().with_wind(wind).unwrap())
            .with_integrator(INTEGRATORS[case % 4]);
        let mut feather = Projectile::new([T::ZERO; 3], velocity, sizes[3]).unwrap();
        pipeline.step(&mut feather, T::ZERO, dt).unwrap();
        let kept = (feather.velocity - wind).component_div(&(velocity - wind));
        assert!(
            kept.iter().all(|share| (T::ZERO..=T::ONE).contains(share)),
            "case {case}: {kept:?}"
        );
    }
}

#[test]
fn no_sum_of_drags_reverses_the_air_speed_under_any_integrator() {
    drag_never_reverses::<f32>();
    drag_never_reverses::<f64>();
}

#[test]
fn drag_follows_its_closed_forms_and_the_drag_scale() {
    let start = Projectile::new([0.0; 2], [30.0, 0.0], 2.0).unwrap().with_drag_scale(3.0).unwrap();
    let linear =
        Pipeline::new().with(LinearDrag::new(0.5).unwrap()).with_integrator(Integrator::Rk4);
    assert_near(run(&linear, start, 200, 0.01).velocity.x, 30.0 * exp(-1.5), 1e-8);
    let quadratic = Pipeline::new()
        .with(QuadraticDrag::new(0.4, 0.1).unwrap())
        .with_integrator(Integrator::Rk4);
    let k = 0.5 * 1.225 * 0.4 * 0.1 * 3.0 / 2.0;
    let end = run(&quadratic, start, 200, 0.01);
    assert!((end.position - Vector2::new(ln(1.0 + 60.0 * k) / k, 0.0)).norm() < 1e-7);
}
