//! The solver on chosen cases.

use crate::proving_ground::{assert_near, land, miss};
use springald_ballistics::aim::{AimError, Gun, Loft, Path, Solver, Target, Throw};
use springald_ballistics::flight::Ballistics;
use springald_ballistics::math::{Digest, Vector2, Vector3, sin, sin_cos};
use springald_ballistics::physics::dynamics::{
    Attractor, DragLaw, Integrator, LinearDrag, Pipeline, PointMasses, Projectile, QuadraticDrag,
    StandardAtmosphere, UniformGravity, Wrench,
};
use springald_ballistics::weapon::Inheritance;
use std::cell::Cell;

const DT: f64 = 1.0 / 60.0;

fn vacuum() -> Ballistics<f64, 2> {
    Ballistics::new().with_gravity([0.0, -10.0]).unwrap()
}

#[test]
fn an_autocannon_hits_at_every_range_and_knows_where_its_range_ends() {
    let drag = QuadraticDrag::from_ballistic_coefficient(DragLaw::g1(), 0.759).unwrap();
    let uniform = Ballistics::new().with_drag(drag);
    for air in [uniform.clone(), uniform.with_atmosphere(StandardAtmosphere::earth())] {
        let gun = Gun::new([0.0, 0.0], 930.0).unwrap().with_mass(0.108);
        let ranges = (250..400).map(|tenths| {
            let (up, across) = sin_cos((f64::from(tenths) / 10.0).to_radians());
            land(&air, gun.fire([across, up], 930.0).unwrap().body, DT).0.position.x
        });
        let greatest = ranges.fold(0.0, f64::max);
        assert!((5000.0..8000.0).contains(&greatest), "{greatest}");

        let solver = Solver::new(&air, DT).unwrap();
        let edge = [greatest - 1.0, greatest - 0.05, greatest + 0.05, greatest + 1.0, 1e6];
        for range in [50.0].into_iter().chain((1..90).map(|n| f64::from(n) * 100.0)).chain(edge) {
            for loft in [Loft::Low, Loft::High] {
                let shot = solver.with_loft(loft).solve(&gun, Target::at([range, 0.0]));
                if range > greatest {
                    assert_eq!(shot, Err(AimError::OutOfRange), "{range} {loft:?}");
                } else {
                    let shot = shot.unwrap_or_else(|error| panic!("{range} {loft:?}: {error}"));
                    assert!(miss(&air, &shot, DT, [range, 0.0]) <= 0.01, "{range} {loft:?}");
                }
            }
        }
    }
}

#[test]
fn a_moving_shooter_aims_off_by_what_the_round_inherits() {
    let space = Pipeline::new();
    let gun = Gun::new([0.0, 0.0], 50.0).unwrap().with_velocity([0.0, 30.0], Inheritance::FULL);
    let shot = Solver::new(&space, DT)
        .unwrap()
        .with_tolerance(1e-9)
        .solve(&gun, Target::at([100.0, 0.0]))
        .unwrap();
    assert!((shot.direction - Vector2::new(0.8, -0.6)).norm() < 1e-9);
    assert_near(shot.time, 2.5, 1e-9);
    assert_eq!(
        shot.body.velocity,
        Inheritance::FULL.launch_velocity([0.0, 30.0], 50.0, shot.direction)
    );
}

#[test]
fn a_creep_is_met_round_the_corner() {
    let space = Pipeline::new();
    let road = Path::new([[15.0, 30.0], [30.0, 30.0], [30.0, 60.0]]).unwrap();
    let solver = Solver::new(&space, DT).unwrap().with_tolerance(1e-9);
    let shot = solver.solve(&Gun::new([0.0, 0.0], 10.0).unwrap(), road.walk(5.0)).unwrap();
    assert!((shot.point - Vector2::new(30.0, 40.0)).norm() < 1e-8);
    assert_near(shot.time, 5.0, 1e-8);
}

#[test]
fn in_a_vacuum_it_agrees_with_the_closed_forms_even_straight_up_and_down() {
    let air = vacuum();
    let gun = Gun::new([0.0, 0.0], 25.0).unwrap();
    let solver = Solver::new(&air, 1e-3).unwrap().with_tolerance(1e-6);
    for target in [[30.0, 5.0], [-30.0, 5.0], [0.0, 15.0], [0.0, -25.0], [1e-3, 0.0], [5.0, -900.0]]
    {
        for loft in [Loft::Low, Loft::High] {
            let exact = Throw::new([0.0, 0.0], target, 10.0).at_speed(25.0, loft).unwrap();
            let shot = solver.with_loft(loft).solve(&gun, Target::at(target)).unwrap();
            assert!((shot.body.velocity - exact.velocity).norm() < 0.03, "{target:?} {loft:?}");
            assert_near(shot.time, exact.time, 1e-5);
        }
    }
}

#[test]
fn the_very_limit_of_range_is_hit() {
    let air = vacuum();
    let gun = Gun::new([0.0, 0.0], 20.0).unwrap();
    for loft in [Loft::Low, Loft::High] {
        let solver = Solver::new(&air, DT).unwrap().with_loft(loft);
        assert_near(
            solver.solve(&gun, Target::at([40.0, 0.0])).unwrap().elevation.to_degrees(),
            45.0,
            1.0,
        );
        assert_eq!(solver.solve(&gun, Target::at([40.1, 0.0])), Err(AimError::OutOfRange));
    }
}

#[test]
fn it_solves_for_the_integrator_in_use_not_for_the_ideal_curve() {
    let forces = Pipeline::new().with(UniformGravity::earth()).with(LinearDrag::new(0.5).unwrap());
    let euler = forces.with_integrator(Integrator::SemiImplicitEuler);
    let rk4 = forces.with_integrator(Integrator::Rk4);
    let gun = Gun::new([0.0, 0.0], 35.0).unwrap();
    let target = [30.0, 5.0];
    let shot = Solver::new(&euler, 0.1)
        .unwrap()
        .with_tolerance(1e-6)
        .solve(&gun, Target::at(target))
        .unwrap();
    assert!(miss(&euler, &shot, 0.1, target) <= 1e-6);
    assert!(miss(&rk4, &shot, 0.1, target) > 0.1);
}

#[test]
fn the_muzzle_swings_with_the_barrel() {
    let air = Ballistics::new();
    let gun = Gun::new([0.0, 1.0, 0.0], 40.0).unwrap().with_muzzle_offset([3.0, 0.5, 0.25]);
    assert_eq!(
        gun.fire([0.0, 0.0, -1.0], 40.0).unwrap().body.position,
        Vector3::new(0.25, 1.5, -3.0)
    );
    let leftward = Gun::new([0.0, 0.0], 40.0).unwrap().with_muzzle_offset([3.0, 0.5]);
    assert_eq!(leftward.fire([-2.0, 0.0], 40.0).unwrap().body.position, Vector2::new(-3.0, 0.5));

    let solver = Solver::new(&air, DT).unwrap();
    for target in [[3.5, 1.0, 0.0], [-20.0, 9.0, 60.0]] {
        assert!(miss(&air, &solver.solve(&gun, Target::at(target)).unwrap(), DT, target) <= 0.01);
    }
    assert_eq!(solver.solve(&gun, Target::at([2.0, 1.0, 0.0])), Err(AimError::TooClose));
}

#[test]
fn custom_forces_are_solved_even_where_long_steps_would_miss_them() {
    let gravity = Pipeline::new().with(UniformGravity::earth());
    let gun = Gun::new([0.0, 0.0], 40.0).unwrap();
    let target = [120.0, 4.0];
    let motor = gravity.with(|round: &Projectile<f64, 2>, _| {
        Wrench::from_force(round.velocity.normalize() * if round.time < 1.0 { 30.0 } else { 0.0 })
    });
    let updraught = gravity.with(|round: &Projectile<f64, 2>, _| {
        Wrench::from_force([0.0, 60.0 * (1.0 - (round.position.x - 50.0).abs() / 4.0).max(0.0)])
    });
    for pipeline in [motor.boxed(), updraught.boxed()] {
        for loft in [Loft::Low, Loft::High] {
            let shot =
                Solver::new(&pipeline, DT).unwrap().with_loft(loft).solve(&gun, Target::at(target));
            assert!(miss(&pipeline, &shot.unwrap(), DT, target) <= 0.01);
        }
    }
}

#[test]
fn it_lobs_over_the_horizon_of_a_small_planet() {
    let planet = PointMasses::new([Attractor::new(1e5, [0.0, 0.0]).unwrap()]).unwrap();
    let pipeline = Pipeline::new().with(planet).with_integrator(Integrator::Verlet);
    let gun = Gun::new([100.0, 0.0], 25.0).unwrap();
    let target = [80.0, 60.0];
    let shot = Solver::new(&pipeline, DT).unwrap().solve(&gun, Target::at(target)).unwrap();
    assert!(miss(&pipeline, &shot, DT, target) <= 0.01);
}

#[test]
fn gusts_are_met_at_the_time_of_firing() {
    let gusting_from = |start: f64| {
        let gusts = move |_, time: f64| Vector2::new(15.0 * sin(start + time), 0.0);
        Ballistics::new().with_drag(QuadraticDrag::new(0.5, 0.02).unwrap()).with_wind_field(gusts)
    };
    let air = gusting_from(0.0);
    let gun = Gun::new([0.0, 0.0], 40.0).unwrap();
    let target = [60.0, 0.0];
    let shot = Solver::new(&air, DT)
        .unwrap()
        .with_start_time(3.0)
        .solve(&gun, Target::at(target))
        .unwrap();
    assert!(miss(&gusting_from(3.0), &shot, DT, target) <= 0.01);
    assert!(miss(&air, &shot, DT, target) > 1.0);
}

#[test]
fn a_circling_target_is_followed() {
    let air = Ballistics::new().with_drag(QuadraticDrag::new(0.3, 0.002).unwrap());
    let circling = |time: f64| {
        let (east, north) = sin_cos(0.5 * time);
        Vector3::new(300.0 + 80.0 * east, 100.0, 80.0 * north)
    };
    let gun = Gun::new([0.0; 3], 150.0).unwrap();
    let shot = Solver::new(&air, DT).unwrap().solve(&gun, Target::following(&circling)).unwrap();
    assert!(miss(&air, &shot, DT, circling(shot.time)) <= 0.01);
}

#[test]
fn each_failure_says_why() {
    let air = vacuum();
    let space = Pipeline::new();
    let gun = Gun::new([0.0, 0.0], 30.0).unwrap();
    let target = Target::at([45.0, 0.0]);
    let solver = Solver::new(&air, DT).unwrap();
    let Err(AimError::OutsideLimits { elevation, .. }) =
        solver.solve(&gun.with_elevation_limits(0.5..=1.0), target)
    else {
        panic!("15° and 75° are both outside the limits");
    };
    assert_near(elevation.to_degrees(), 15.0, 0.02);
    assert_eq!(solver.with_max_steps(20).solve(&gun, target), Err(AimError::NotConverged));
    assert_eq!(solver.with_max_time(1.0).solve(&gun, target), Err(AimError::OutOfRange));
    assert_eq!(
        solver.with_max_time(3.0).with_loft(Loft::High).solve(&gun, target),
        Err(AimError::OutOfRange)
    );
    assert_eq!(
        solver.solve(&gun, Target::moving([45.0, 0.0], [31.0, 0.0])),
        Err(AimError::OutOfRange)
    );
    assert_eq!(
        Solver::new(&space, DT).unwrap().with_loft(Loft::High).solve(&gun, target),
        Err(AimError::OutOfRange)
    );

    let catapult = gun.with_fixed_elevation(0.5);
    for unreachable in [[10.0, 9.0], [80.0, 0.0], [500.0, 0.0]] {
        assert_eq!(solver.solve(&catapult, Target::at(unreachable)), Err(AimError::OutOfRange));
    }
    let error = solver.solve(&gun.with_mass(-1.0), target).unwrap_err();
    assert_eq!(error.to_string(), "`mass` must be finite and above zero, but is -1");
    let broken =
        Pipeline::new().with(|_: &Projectile<f64, 2>, _| Wrench::from_force([f64::NAN, 0.0]));
    assert!(matches!(
        Solver::new(&broken, DT).unwrap().solve(&gun, target),
        Err(AimError::Invalid(_))
    ));
}

#[test]
fn a_solve_costs_a_few_flights_allocates_nothing_and_keeps_its_bits() {
    let samples = Cell::new(0.0);
    let pipeline =
        Pipeline::new().with(UniformGravity::earth()).with(QuadraticDrag::new(0.4, 0.004).unwrap());
    let counting = pipeline.with(|_: &Projectile<f64, 3>, _| {
        samples.set(samples.get() + 1.0);
        Wrench::zero()
    });
    let solver = Solver::new(&counting, 1e-3).unwrap().with_loft(Loft::High);
    let gun = Gun::new([0.0; 3], 80.0).unwrap();
    let target = Target::moving([200.0, 5.0, 90.0], [1.0, 0.0, -2.0]);
    let mut shot = None;
    assert_eq!(
        allocation_counter::measure(|| shot = solver.solve(&gun, target).ok()).count_total,
        0
    );
    let shot = shot.unwrap();
    assert!(
        samples.get() < 4.0 * shot.time / 1e-3,
        "{} samples for {} s",
        samples.get(),
        shot.time
    );
    insta::assert_snapshot!(format!("{:016x}", (shot.body, shot.time).checksum()));
}
