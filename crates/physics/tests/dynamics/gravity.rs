//! Planets and moons.

use crate::{assert_near, run};
use springald_physics::dynamics::{
    Attractor, Integrator, PatchedConic, Pipeline, PointMasses, Projectile,
};
use springald_physics::math::{Vector2, sin_cos};
use std::f64::consts::FRAC_PI_2;

fn at(gm: f64, x: f64) -> Attractor<f64, 2> {
    Attractor::new(gm, [x, 0.0]).unwrap()
}

#[test]
fn a_circular_orbit_reaches_its_quarter_point() {
    let (planet, speed) = (PointMasses::new([at(4e11, 0.0)]).unwrap(), 4e7_f64.sqrt());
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
