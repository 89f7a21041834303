//! Planets and moons.

use crate::{assert_near, run};
use springald_physics::dynamics::{
    Attractor, Body, ForceModel, Integrator, Motion, PatchedConic, Pipeline, PointMasses,
    Projectile, RigidBody2, RigidBody3,
};
use springald_physics::math::{Real, SVector, Vector2, sin_cos};
use springald_stage::Setting;
use std::f64::consts::{FRAC_PI_2, TAU};

fn at(gm: f64, x: f64) -> Attractor<f64, 2> {
    Attractor::new(gm, [x, 0.0]).unwrap()
}

#[test]
fn a_circular_orbit_reaches_its_quarter_point() {
    let planet = PointMasses::new([at(4e11, 0.0)]).unwrap();
    let speed = 4e7_f64.sqrt();
    let moon = Projectile::new([1e4, 0.0], [0.0, speed], 5.0).unwrap();
    assert_near(planet.potential_energy(&moon, 0.0), -2.0 * moon.kinetic_energy(), 1e-6);
    let end = run(
        &Pipeline::new().with(planet),
        moon,
        (FRAC_PI_2 * 1e4 / speed / 0.001).round() as u32,
        0.001,
    );
    assert!((end.position - Vector2::new(0.0, 1e4)).norm() < 20.0);
}

/// The furthest that `body` strays from its circle round `center` in 100 turns, as a fraction of the radius.
fn straying<T: Real, const D: usize, B: Body<State: Motion<T, D>>>(
    planet: &dyn ForceModel<B>,
    center: SVector<T, D>,
    mut body: B,
    dt: T,
) -> f64 {
    let pipeline = Pipeline::new().with(planet);
    let radius = |body: &B| (body.state().position() - center).norm().as_f64();
    let start = radius(&body);
    let period = TAU * start / body.state().velocity().norm().as_f64();
    let ticks = (100.0 * period / dt.as_f64()) as u32;
    (0..ticks).fold(0.0, |furthest, _| {
        pipeline.step(&mut body, T::ZERO, dt).unwrap();
        (radius(&body) / start - 1.0).abs().max(furthest)
    })
}

/// A circle of radius 100 at 100 units a second, wherever `setting` puts it.
fn circle<const D: usize>(setting: &Setting<D>) -> (Attractor<f32, D>, Projectile<f32, D>) {
    let radius = setting.length(100.0);
    let gm = radius * radius * radius;
    let moon =
        Projectile::new(setting.point([100.0, 0.0, 0.0]), setting.vector([0.0, 100.0, 0.0]), 3.0);
    (Attractor::new(gm, setting.point([0.0; 3])).unwrap(), moon.unwrap())
}

#[test]
fn on_the_default_step_a_circle_keeps_its_radius_for_a_hundred_turns() {
    for setting in Setting::<2>::many(1, 5) {
        let (planet, moon) = circle(&setting);
        let center = planet.position(0.0);
        let ship = RigidBody2::new(3.0, 1.0)
            .unwrap()
            .with_position(moon.position)
            .with_velocity(moon.velocity);
        let planets = PointMasses::new([planet.clone()]).unwrap();
        assert!(straying(&planets, center, moon, setting.dt) < 0.01, "{setting:?}");
        assert!(
            straying(&PatchedConic::new(planet), center, ship, setting.dt) < 0.01,
            "{setting:?}"
        );
    }
    for setting in Setting::<3>::many(2, 4) {
        let (planet, moon) = circle(&setting);
        let center = planet.position(0.0);
        let ship = RigidBody3::new(3.0, [1.0; 3])
            .unwrap()
            .with_position(moon.position)
            .with_velocity(moon.velocity);
        let planets = PointMasses::new([planet]).unwrap();
        let wrapped = |moon: &Projectile<f32, 3>, time| planets.wrench(moon, time) * 1.0;
        assert!(straying(&wrapped, center, moon, setting.dt) < 0.01, "{setting:?}");
        assert!(straying(&planets, center, ship, setting.dt) < 0.01, "{setting:?}");
    }
}

#[test]
fn point_masses_sum_soften_and_name_the_strongest() {
    let pair = PointMasses::new([at(8.0, -2.0), at(3.0, 1.0)]).unwrap();
    assert_eq!(pair.acceleration([0.0, 0.0], 0.0), Vector2::new(1.0, 0.0));
    assert_eq!([0.0, -1.0].map(|x| pair.governing([x, 0.0], 0.0)), [Some(1), Some(0)]);
    assert_near(pair.acceleration([1.0 + 5e-7, 0.0], 0.0).x, -8.0 / 9.0, 1e-6);
    let soft = PointMasses::new([at(125.0, 3.0).with_softening(4.0).unwrap()]).unwrap();
    assert_near(soft.acceleration([0.0, 0.0], 0.0).x, 3.0, 1e-12);
    assert_eq!(PointMasses::new([]).unwrap().governing([0.0, 0.0], 0.0), None);
}

#[test]
fn one_source_pulls_at_a_time_and_the_boundary_is_inside() {
    let system =
        |radius| PatchedConic::new(at(1e12, 50_000.0)).with(at(4e11, 0.0), radius).unwrap();
    assert_near(system(8000.0).acceleration([2000.0, 0.0], 0.0).x, -1e5, 1e-4);
    assert_near(system(5000.0).acceleration([12_000.0, 0.0], 0.0).x, 1e12 / (38e3 * 38e3), 1e-7);
    assert_near(system(5000.0).acceleration([5000.0, 0.0], 0.0).x, -16_000.0, 1e-5);
}

#[test]
fn the_smallest_of_nested_spheres_governs_in_whatever_order_they_were_added() {
    let system = PatchedConic::new(at(1e6, 0.0))
        .with(at(1.0, 105.0), 1.0)
        .unwrap()
        .with(at(1e3, 100.0), 10.0)
        .unwrap();
    assert_eq!([50.0, 95.0, 105.5].map(|x| system.governing([x, 0.0], 0.0)), [0, 2, 1]);
}

#[test]
fn a_satellite_stays_with_a_planet_that_circles_its_star() {
    let track = |time: f64| {
        let (sin, cos) = sin_cos(0.1 * time);
        Vector2::new(cos, sin) * 1000.0
    };
    let system = PatchedConic::new(at(1e7, 0.0))
        .with(Attractor::moving(1000.0, track).unwrap(), 50.0)
        .unwrap();
    let satellite = Projectile::new([1010.0, 0.0], [0.0, 110.0], 1.0).unwrap();
    let distance = |system| {
        let end = run(
            &Pipeline::new().with(system).with_integrator(Integrator::Rk4),
            satellite,
            2000,
            0.01,
        );
        (end.position - track(20.0)).norm()
    };
    assert_near(distance(system.clone().with_orbiting_sources()), 10.0, 1e-5);
    assert!(distance(system) > 20.0);
}
