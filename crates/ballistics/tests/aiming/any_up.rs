//! Whole scenes, turned: each answer must be the upright scene's, turned likewise.

use crate::proving_ground::{assert_near, miss, within};
use core::f64::consts::FRAC_PI_2;
use springald_ballistics::aim::{AimError, Gun, Launch, Loft, Solver, Target, Throw};
use springald_ballistics::flight::{Ballistics, plane_impact, plane_impact_with_up};
use springald_ballistics::math::nalgebra::SMatrix;
use springald_ballistics::math::{Rng, SVector, Vector3, rotation_about};
use springald_ballistics::physics::dynamics::{
    Air, Attractor, Coriolis, ExponentialAtmosphere, Magnus, Pipeline, PointMasses, Projectile,
    QuadraticDrag,
};
use springald_ballistics::plane::{self, Bullet, SegmentHit, Step};

type Turn<const D: usize> = SMatrix<f64, D, D>;

/// Half a turn, to +Y down; a quarter, to +Z up in 3D; and some off the axes.
fn turns<const D: usize>() -> impl Iterator<Item = Turn<D>> {
    let matrix = |axis: Vector3<f64>, angle| {
        let turn = rotation_about(if D == 2 { Vector3::z() } else { axis }, angle);
        turn.to_rotation_matrix().into_inner().fixed_resize::<D, D>(0.0)
    };
    let square = [2.0, 1.0].map(|quarters| matrix(Vector3::x(), quarters * FRAC_PI_2));
    let mut rng = Rng::new(5);
    let oblique = (0..6).map(move |_| matrix(within(&mut rng, 1.0), rng.between(-3.0, 3.0)));
    square.into_iter().map(|turn| turn.map(f64::round)).chain(oblique)
}

/// Not of unit length.
fn up<const D: usize>(turn: &Turn<D>) -> SVector<f64, D> {
    turn.column(1) * 3.0
}

#[track_caller]
fn assert_turned<const D: usize>(
    turn: &Turn<D>,
    upright: SVector<f64, D>,
    turned: SVector<f64, D>,
    tolerance: f64,
) {
    assert_near((turn * upright - turned).norm(), 0.0, tolerance);
}

fn every_launch<const D: usize>(
    throw: Throw<f64, D>,
    [velocity, acceleration]: [SVector<f64, D>; 2],
) -> [Option<Launch<f64, D>>; 10] {
    let lead = throw.leading(velocity).with_acceleration(acceleration);
    [
        throw.at_speed(25.0, Loft::Low),
        throw.at_speed(25.0, Loft::High),
        throw.at_elevation(0.7),
        throw.least_speed(),
        throw.in_time(2.0),
        throw.over_apex(12.0),
        throw.at_ground_speed(9.0),
        lead.at_speed(25.0, Loft::Low),
        lead.at_speed(25.0, Loft::High),
        lead.in_time(2.0),
    ]
}

#[test]
fn throws_and_leads_turn_with_the_scene() {
    fn check<const D: usize>() {
        let mut rng = Rng::new(1);
        let mut found = [0; 10];
        for turn in turns::<D>().flat_map(|turn| [turn; 20]) {
            let [from, to] = [(); 2].map(|()| within(&mut rng, 30.0));
            let motion = [(); 2].map(|()| within(&mut rng, 3.0));
            let upright = every_launch(Throw::new(from, to, 9.8), motion);
            let throw = Throw::new(turn * from, turn * to, 9.8).with_up(up(&turn));
            let turned = every_launch(throw, motion.map(|vector| turn * vector));
            for (index, (upright, turned)) in upright.into_iter().zip(turned).enumerate() {
                assert_eq!(upright.is_some(), turned.is_some());
                let Some((upright, turned)) = upright.zip(turned) else { continue };
                assert_turned(&turn, upright.velocity, turned.velocity, 1e-9 * upright.speed);
                assert_near(turned.elevation, upright.elevation, 1e-9);
                assert_near(turned.time, upright.time, 1e-9);
                found[index] += 1;
            }
        }
        assert!(found.iter().all(|&count| count > 60), "{found:?}");
    }
    check::<2>();
    check::<3>();
}

/// Air that thins quickly, so that a wrong altitude shows.
fn thin_air<const D: usize>(turn: &Turn<D>) -> Ballistics<f64, D> {
    Ballistics::new()
        .with_up(up(turn))
        .unwrap()
        .with_drag(QuadraticDrag::new(0.47, 0.01).unwrap())
        .with_atmosphere(ExponentialAtmosphere::new(Air::sea_level(), 1000.0).unwrap())
        .with_wind(turn * SVector::from_fn(|axis, _| [2.0, 0.0, -3.0][axis]))
        .unwrap()
}

#[test]
fn guns_and_catapults_keep_their_elevations_limits_and_muzzles() {
    fn check<const D: usize>() {
        let mut rng = Rng::new(2);
        let [mut shots, mut beyond_limits] = [0; 2];
        for (case, turn) in turns::<D>().flat_map(|turn| [turn; 12]).enumerate() {
            let [pivot, target] = [5.0, 60.0].map(|size| within::<D>(&mut rng, size));
            let [offset, velocity] = [1.0, 3.0].map(|size| within::<D>(&mut rng, size));
            let solve = |turn: &Turn<D>| {
                let gun = Gun::new(turn * pivot, 60.0).unwrap().with_up(up(turn));
                let gun = gun.with_mass(5.0).with_muzzle_offset(offset);
                let gun = match case % 3 {
                    0 => gun,
                    1 => gun.with_elevation_limits(-0.2..=0.6),
                    _ => gun.with_fixed_elevation(0.9),
                };
                let air = thin_air(turn);
                let solver =
                    Solver::new(&air, 0.02).unwrap().with_tolerance(1e-5).with_max_time(20.0);
                let solver = solver.with_preferred_loft([Loft::Low, Loft::High][case % 2]);
                let shot = solver.solve(&gun, Target::moving(turn * target, turn * velocity))?;
                assert!(miss(&air, &shot, 0.02, shot.point) <= 1e-5);
                assert_eq!(gun.fire(shot.direction, shot.muzzle_speed), Ok(shot.round()));
                Ok(shot)
            };
            match (solve(&Turn::identity()), solve(&turn)) {
                (Ok(upright), Ok(turned)) => {
                    assert_near(turned.elevation, upright.elevation, 1e-4);
                    assert_turned(&turn, upright.body.position, turned.body.position, 1e-3);
                    assert_turned(&turn, upright.body.velocity, turned.body.velocity, 1e-2);
                    shots += 1;
                }
                (
                    Err(AimError::OutsideLimits { elevation: upright, .. }),
                    Err(AimError::OutsideLimits { elevation: turned, .. }),
                ) => {
                    assert_near(turned, upright, 1e-4);
                    beyond_limits += 1;
                }
                (upright, turned) => assert_eq!(upright, turned),
            }
        }
        assert!(shots > 48 && beyond_limits > 5, "{shots} {beyond_limits}");
    }
    check::<2>();
    check::<3>();
}

#[test]
fn a_gun_on_any_side_of_a_planet_keeps_to_its_own_horizon() {
    fn check<const D: usize>() {
        let planet = Attractor::new(30_000.0, SVector::<f64, D>::zeros()).unwrap();
        let gravity = Pipeline::from_forces(PointMasses::new([planet]).unwrap());
        let solver = Solver::new(&gravity, 0.01).unwrap();
        let at = |x, y| SVector::<f64, D>::from_fn(|axis, _| [x, y, 0.0][axis]);
        let solve = |turn: &Turn<D>| {
            let gun = Gun::new(turn * at(0.0, 20.0), 42.0).unwrap().with_up(up(turn));
            [gun.with_elevation_limits(0.7..=1.5), gun.with_fixed_elevation(0.5)]
                .map(|gun| solver.solve(&gun, turn * at(20.0, 0.0)).unwrap())
        };
        let upright = solve(&Turn::identity());
        for turn in turns::<D>() {
            for (upright, turned) in upright.iter().zip(solve(&turn)) {
                assert_near(turned.elevation, upright.elevation, 2e-3);
                assert_turned(&turn, upright.body.velocity, turned.body.velocity, 0.1);
            }
        }
    }
    check::<2>();
    check::<3>();
}

#[test]
fn a_spinning_shell_lands_on_the_same_spot() {
    let land = |turn: &Turn<3>| {
        let north = turn * Vector3::new(0.3, 0.2, -1.0);
        let air = thin_air(turn)
            .with_magnus(Magnus::new(0.1).unwrap().with_spin(turn * Vector3::z() * 90.0).unwrap())
            .with_coriolis(Coriolis::earth_with_up(0.9, north, up(turn)).unwrap());
        let velocity = turn * Vector3::new(80.0, 120.0, 9.0);
        let mut shell = Projectile::new([0.0; 3], velocity, 9.0).unwrap();
        let landing = (0..5000).find_map(|_| {
            let before = shell;
            air.step(&mut shell, 0.02).unwrap();
            let landed = plane_impact_with_up(&before, &shell, up(turn));
            assert!(!turn.is_identity(0.0) || landed == plane_impact(&before, &shell));
            landed
        });
        landing.unwrap()
    };
    let upright = land(&Turn::identity());
    assert!(upright.position.x > 500.0);
    for turn in turns() {
        assert_turned(&turn, upright.position, land(&turn).position, 1e-7);
        assert_turned(&turn, upright.velocity, land(&turn).velocity, 1e-7);
    }
}

#[test]
fn up_may_be_told_in_any_order_and_spares_a_gravity_that_was_given() {
    let high = Projectile::new([0.0, 0.0, 8500.0], [100.0, 0.0, 0.0], 1.0).unwrap();
    let force = |air: Ballistics<f64, 3>| air.wrench(&high, 0.0).force();
    let drag =
        || QuadraticDrag::new(1.0, 0.01).unwrap().with_atmosphere(ExponentialAtmosphere::earth());
    let up = Vector3::z();
    let first = force(Ballistics::new().with_up(up).unwrap().with_drag(drag()));
    assert_eq!(first, force(Ballistics::new().with_drag(drag()).with_up(up).unwrap()));
    assert_eq!(first, force(Ballistics::new().with_drag(drag().with_up(up).unwrap())));
    // One scale height up.
    let wanted = Vector3::new(-50.0 * 1.225 / core::f64::consts::E, 0.0, -9.80665);
    assert_near((first - wanted).norm(), 0.0, 1e-9);

    let moon = Vector3::new(0.0, 0.0, -1.6);
    assert_eq!(force(Ballistics::new().with_gravity(moon).unwrap().with_up(up).unwrap()), moon);
    assert_eq!(force(Ballistics::new().with_up(up).unwrap().with_gravity(moon).unwrap()), moon);
}

#[test]
fn a_bullet_follows_a_throw_on_a_screen_turned_any_way() {
    for turn in turns::<2>() {
        let target = SVector::from([300.0, 40.0]);
        let launch = Throw::new([0.0; 2], target, 900.0).with_up(up(&turn)).in_time(1.0).unwrap();
        let mut bullet = Bullet::new([0.0; 2], launch.velocity, 99);
        for _ in 0..50 {
            let open = |_, _| None::<SegmentHit<f64, 2>>;
            let step = plane::step_with_acceleration(bullet, turn.column(1) * -900.0, 0.02, open);
            let Step::Flew(next) = step else { panic!("{step:?}") };
            bullet = next;
        }
        assert_near((bullet.position - target).norm(), 0.0, 1e-9);
    }
}

#[test]
fn an_up_with_no_direction_is_refused() {
    for up in [[0.0; 3], [0.0, f64::NAN, 0.0], [f64::INFINITY, 1.0, 0.0]] {
        let throw = Throw::new([0.0; 3], [9.0, 0.0, 0.0], 9.8).with_up(up);
        assert_eq!(every_launch(throw, [Vector3::zeros(); 2]), [None; 10]);
        let gun = Gun::new([0.0; 3], 50.0).unwrap().with_up(up);
        let refusal = gun.fire([1.0, 0.0, 0.0], 50.0).unwrap_err();
        assert_eq!(refusal.name, "up");
        let air = Ballistics::new();
        let shot = Solver::new(&air, 0.02).unwrap().solve(&gun, [9.0, 0.0, 0.0]);
        assert!(matches!(shot, Err(AimError::Invalid(invalid)) if invalid.name == "up"));
        assert_eq!(air.with_up(up).unwrap_err().name, "up");
    }
    assert!(Coriolis::earth_with_up(0.5, [1.0, 2.0, 3.0], [2.0, 4.0, 6.0]).is_err());
}
