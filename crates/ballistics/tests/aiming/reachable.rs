//! Targets that are known to be reachable, because a round was flown to each.

use crate::proving_ground::{miss, pointing, position_at, scaled, within};
use springald_ballistics::aim::{AimError, Gun, Loft, Path, Solver, Target};
use springald_ballistics::flight::Ballistics;
use springald_ballistics::math::{Real, Rng, Vector2, Vector3, atan2};
use springald_ballistics::physics::dynamics::{
    DragLaw, Integrator, Magnus, Projectile, QuadraticDrag, StandardAtmosphere,
};
use springald_ballistics::weapon::Inheritance;
use std::f64::consts::{FRAC_PI_2, PI};

/// Air in which a round of 1 kg at `speed` feels from a hundredth to a hundred times its weight in drag.
fn some_air(rng: &mut Rng, speed: f64) -> Ballistics<f64, 3> {
    let area = scaled(rng, 0.01, 100.0) * 9.81 / (speed * speed) / (0.5 * 1.225 * 0.3);
    let integrators =
        [Integrator::Flight, Integrator::SemiImplicitEuler, Integrator::Verlet, Integrator::Rk4];
    let air = Ballistics::new().with_integrator(integrators[rng.int(-4, 3).max(0) as usize]);
    match rng.int(0, 7) {
        0 => air,
        1 => air.with_drag(QuadraticDrag::from_law(DragLaw::g7(), area).unwrap()),
        _ => air.with_drag(QuadraticDrag::new(0.3, area).unwrap()),
    }
}

/// The furthest that a round comes down on a slope through the muzzle, by golden-section search over elevations.
fn greatest_range(air: &Ballistics<f64, 3>, speed: f64, slope: f64, dt: f64) -> f64 {
    let along = pointing(0.0, slope);
    let normal = pointing(0.0, slope + FRAC_PI_2);
    let range = |elevation| {
        let mut round = Projectile::new([0.0; 3], pointing(0.0, elevation) * speed, 1.0).unwrap();
        loop {
            let before = round.position;
            air.step(&mut round, dt).unwrap();
            let above = before.dot(&normal);
            let below = round.position.dot(&normal);
            if below < 0.0 {
                return before.lerp(&round.position, above / (above - below)).dot(&along);
            }
        }
    };
    let mut low = slope;
    let mut high = FRAC_PI_2;
    for _ in 0..16 {
        let a = high - 0.618 * (high - low);
        let b = low + 0.618 * (high - low);
        if range(a) < range(b) { low = a } else { high = b }
    }
    range(low.midpoint(high))
}

#[test]
fn ten_thousand_targets_from_point_blank_to_the_edge_of_range_are_all_hit() {
    let mut rng = Rng::new(1);
    for battery in 0..400 {
        let speed = scaled(&mut rng, 10.0, 500.0);
        let slope = rng.between(-1.0, 1.2);
        let air = some_air(&mut rng, speed);
        let dt = if rng.bool() { 1.0 / 30.0 } else { 1.0 / 60.0 };
        let greatest = greatest_range(&air, speed, slope, dt);
        let pivot = within(&mut rng, 1000.0);
        let gun = Gun::new(pivot, speed).unwrap();
        let solver = Solver::new(&air, dt).unwrap().with_tolerance(1e-3);
        for index in 0..25 {
            let range = match index {
                0 | 1 => 0.99 * greatest,
                2..8 => scaled(&mut rng, 0.05, 0.99 * greatest),
                _ => rng.between(0.01, 0.99) * greatest,
            };
            let target = pivot + pointing(rng.between(-PI, PI), slope) * range;
            let loft = if index % 2 == 0 { Loft::Low } else { Loft::High };
            let case = format!("battery {battery}, target {index}: {range} of {greatest}");
            let shot = solver.with_loft(loft).solve(&gun, Target::at(target)).expect(&case);
            assert!(miss(&air, &shot, dt, target) <= 1e-3, "{case}");
            assert!((shot.body.velocity.norm() / speed - 1.0).abs() < 1e-14, "{case}");
            if index == 1 {
                let low = solver.solve(&gun, Target::at(target)).unwrap();
                assert!(low.time < shot.time && low.elevation < shot.elevation, "{case}");
            }
        }
        let beyond = Target::at(pivot + pointing(1.0, slope) * (1.01 * greatest));
        assert_eq!(solver.solve(&gun, beyond), Err(AimError::OutOfRange), "battery {battery}");
    }
}

#[test]
fn moving_guns_hit_moving_targets_in_wind_on_arcs_that_bracket_a_known_one() {
    let mut rng = Rng::new(2);
    for case in 0..2500 {
        let speed = scaled(&mut rng, 15.0, 300.0);
        let mut air = some_air(&mut rng, speed).with_wind(within(&mut rng, 0.1 * speed)).unwrap();
        if case % 5 == 0 {
            let spin = Magnus::new(0.01).unwrap().with_spin(within::<3>(&mut rng, 200.0)).unwrap();
            air = air.with_magnus(spin).with_atmosphere(StandardAtmosphere::earth());
        }
        let gun = Gun::new(within(&mut rng, 100.0), speed)
            .unwrap()
            .with_velocity(within(&mut rng, 0.2 * speed), Inheritance::new(rng.unit()).unwrap())
            .with_muzzle_offset([
                rng.between(0.0, 2.0),
                rng.between(0.0, 0.2),
                rng.between(-0.2, 0.2),
            ]);
        let direction = pointing(rng.between(-PI, PI), rng.between(-1.2, 1.4));
        let dt = 1.0 / 60.0;
        let time = rng.between(0.5, 0.12 * speed);
        let meeting = position_at(&air, gun.fire(direction, speed).unwrap().body, dt, time);
        let velocity = within(&mut rng, 0.1 * speed);
        let acceleration = within(&mut rng, 0.5);
        let course =
            |now: f64| meeting + (velocity + acceleration * (0.5 * (now - time))) * (now - time);
        let target =
            Target::accelerating(course(0.0), velocity - acceleration * time, acceleration);

        let solver = Solver::new(&air, dt).unwrap().with_tolerance(1e-3);
        for loft in [Loft::Low, Loft::High] {
            let shot = solver.with_preferred_loft(loft).solve(&gun, target);
            let shot = shot.unwrap_or_else(|error| panic!("case {case}, {loft:?}: {error}"));
            assert!(miss(&air, &shot, dt, course(shot.time)) <= 1e-3, "case {case}");
            assert_eq!(gun.fire(shot.direction, shot.muzzle_speed), Ok(shot.round()));
            let later = if loft == Loft::Low { time - shot.time } else { shot.time - time };
            assert!(later > -0.01 * time, "case {case}, {loft:?}: {} for {time}", shot.time);
        }
    }
}

#[test]
fn catapults_find_the_speed_of_a_known_throw() {
    let mut rng = Rng::new(3);
    for case in 0..2000 {
        let speed = scaled(&mut rng, 40.0, 200.0);
        let elevation = rng.between(-0.3, 1.4);
        let air = some_air(&mut rng, speed).with_wind(within(&mut rng, 0.02 * speed)).unwrap();
        let gun =
            Gun::new(within(&mut rng, 100.0), speed * scaled(&mut rng, 1.01, 1000.0)).unwrap();
        let gun = gun.with_fixed_elevation(elevation).with_muzzle_offset([rng.unit(), 0.0, 0.0]);
        let direction = pointing(rng.between(-PI, PI), elevation);
        let dt = 1.0 / 60.0;
        let time = rng.between(0.7, 0.12 * speed);
        let target = position_at(&air, gun.fire(direction, speed).unwrap().body, dt, time);

        let shot =
            Solver::new(&air, dt).unwrap().with_tolerance(1e-4).solve(&gun, Target::at(target));
        let shot = shot.unwrap_or_else(|error| panic!("case {case}: {error}"));
        assert!(miss(&air, &shot, dt, target) <= 1e-4, "case {case}");
        let error = (shot.body.velocity - direction * speed).norm();
        assert!(error < 0.01 * speed, "case {case}: {shot:?} for {speed} m/s ");
        let velocity = shot.body.velocity;
        assert!((atan2(velocity.y, velocity.xz().norm()) - elevation).abs() < 1e-12, "case {case}");
    }
}

/// Wind bends a slow throw further than a fast one, so both can pass through one point.
#[test]
fn where_wind_lets_two_speeds_hit_a_catapult_takes_the_one_that_arrives_first() {
    let air = Ballistics::new().with_drag(QuadraticDrag::new(0.3, 0.26).unwrap());
    let air = air.with_wind([1.2, 0.5, 0.0]).unwrap();
    let dt = 1.0 / 60.0;
    let gun = Gun::new([0.0; 3], 1000.0).unwrap().with_fixed_elevation(1.39);
    let thrown = gun.fire(pointing(-FRAC_PI_2, 1.39), 110.0).unwrap().body;
    let target = position_at(&air, thrown, dt, 1.0);

    let solver = Solver::new(&air, dt).unwrap().with_tolerance(1e-4);
    let [first, last] = [solver, solver.with_loft(Loft::High)]
        .map(|solver| solver.solve(&gun, Target::at(target)).unwrap());
    assert!(miss(&air, &first, dt, target) <= 1e-4 && first.time < 0.5, "{first:?}");
    assert!((last.muzzle_speed - 110.0).abs() < 0.1, "{last:?}");
}

#[test]
fn on_winding_paths_the_solver_and_the_closed_form_find_the_earliest_meeting() {
    let mut rng = Rng::new(4);
    let weightless = Ballistics::new().with_gravity([0.0, 0.0]).unwrap();
    let solver = Solver::new(&weightless, 1.0 / 60.0).unwrap().with_tolerance(1e-6);
    for case in 0..1500 {
        let waypoints: Vec<Vector2<f64>> =
            (0..rng.int(1, 12)).map(|_| within(&mut rng, 50.0)).collect();
        let path = Path::new(&waypoints).unwrap();
        let pace = scaled(&mut rng, 1.0, 40.0);
        let speed = 10.0;
        let start = rng.between(0.0, 60.0);
        let tower = within(&mut rng, 50.0);
        let walker = path.walk(pace).starting_at(start);
        let met = walker.intercept(tower, speed).unwrap();

        let short_by = |time| (path.point_at(start + pace * time) - tower).norm() - speed * time;
        assert!(short_by(met.time).abs() < 1e-9, "case {case}");
        assert!(
            (0..300).all(|part| short_by(met.time * f64::from(part) / 300.0) > 0.0),
            "case {case}"
        );
        let shot = solver.solve(&Gun::new(tower, speed).unwrap(), walker).unwrap();
        assert!(
            (shot.point - met.point).norm() < 1e-3,
            "case {case}: {} for {}",
            shot.time,
            met.time
        );
    }
}

#[test]
fn single_precision_shots_hit_near_the_origin_and_five_kilometres_from_it() {
    let mut rng = Rng::new(5);
    for case in 0..2000 {
        let air = Ballistics::new()
            .with_drag(QuadraticDrag::new(0.4_f32, rng.between(0.0, 0.01)).unwrap());
        let far = case % 2 == 1;
        let pivot = (within::<3>(&mut rng, 50.0)
            + Vector3::new(1.0, 0.0, 1.0) * if far { 5e3 } else { 0.0 })
        .cast();
        let speed = rng.between(20.0, 150.0);
        let dt = 1.0 / 60.0;
        let gun = Gun::new(pivot, speed).unwrap();
        let direction = pointing(rng.between(-PI, PI), rng.between(-0.2, 0.4)).cast();
        let target = position_at(
            &air,
            gun.fire(direction, speed).unwrap().body,
            dt,
            rng.between(0.01, 0.02 * speed),
        );
        let shot = Solver::new(&air, dt).unwrap().solve(&gun, Target::at(target));
        let shot = shot.unwrap_or_else(|error| panic!("case {case}: {error}"));
        let rounding = if far { (shot.time / dt + 4.0).as_f64() * 6.5e-4 } else { 0.0 };
        assert!(miss(&air, &shot, dt, target) <= rounding.max(0.01) + 1e-3, "case {case}");
    }
}
