//! Drag, lift and swerve.

use crate::{assert_near, run};
use springald_physics::dynamics::{
    Coriolis, DragLaw, ExponentialAtmosphere, ForceModel, Integrator, LiftCurve, LiftDrag, Magnus,
    Pipeline, Projectile, QuadraticDrag, RigidBody2, RigidBody3, UniformGravity,
};
use springald_physics::math::{Rng, Vector2, Vector3, exp, rotation_about};
use std::f64::consts::PI;

fn wing() -> LiftDrag<f64, 3> {
    LiftDrag::new(0.4, 2.0, LiftCurve::stalling(0.8, 1.5, 0.25).unwrap()).unwrap()
}

fn glider(pitch: f64) -> RigidBody3<f64> {
    let body = RigidBody3::new(80.0, [30.0; 3]).unwrap().with_velocity([0.0, 0.0, 20.0]);
    body.with_orientation(rotation_about([-1.0, 0.0, 0.0], pitch))
}

#[test]
fn only_air_speed_counts() {
    let fast = glider(0.0).with_velocity([0.0, 0.0, 25.0]);
    let tailwind = [0.0, 0.0, 5.0];
    let wing = wing().with_wind(tailwind).unwrap();
    let drag = QuadraticDrag::new(0.4, 2.0).unwrap().with_wind(tailwind).unwrap();
    assert!((wing.wrench(&fast, 0.0).force() - Vector3::new(0.0, 392.0, -196.0)).norm() < 1e-10);
    assert_near(drag.wrench(&fast, 0.0).force().z, -196.0, 1e-10);
    assert_eq!((wing, drag).wrench(&fast.with_velocity(tailwind), 0.0).force(), Vector3::zeros());
}

#[test]
fn wind_and_air_are_sampled_where_and_when_the_body_is() {
    let shear = |position: Vector2<f64>, time: f64| Vector2::new(position.y / 8500.0 * time, 0.0);
    let drag = QuadraticDrag::new(1.0, 2.0)
        .unwrap()
        .with_wind_field(shear)
        .with_atmosphere(ExponentialAtmosphere::earth());
    let balloon = Projectile::new([0.0, 17_000.0], [0.0, 0.0], 1.0).unwrap();
    assert_near(drag.wrench(&balloon, 5.0).force().x, 122.5 * exp(-2.0), 1e-10);
}

#[test]
fn lift_is_square_to_the_flow_grows_with_pitch_and_stalls() {
    for (pitch, coefficient) in [
        (0.0, 0.8),
        (1e-9, 0.8),
        (0.125, 1.15),
        (0.25, 1.5),
        (0.375, 0.75),
        (-0.25, 0.1),
        (PI / 2.0, 0.0),
    ] {
        let force = wing().wrench(&glider(pitch), 0.0).force();
        assert!(
            (force - Vector3::new(0.0, 490.0 * coefficient, -196.0)).norm() < 1e-5,
            "{pitch}: {force:?}"
        );
    }
    let banked = glider(0.0).with_orientation(rotation_about([0.0, 0.0, 1.0], PI / 2.0));
    assert!(
        (wing().wrench(&banked, 0.0).force() - Vector3::new(-392.0, 0.0, -196.0)).norm() < 1e-9
    );
    let induced = wing().with_induced_drag(0.1).unwrap().wrench(&glider(0.0), 0.0);
    assert_near(induced.force().z, -490.0 * 0.464, 1e-9);
}

#[test]
fn a_wing_works_in_the_plane_and_along_other_axes() {
    let flat = LiftDrag::new(0.4, 2.0, LiftCurve::stalling(0.8, 1.5, 0.25).unwrap()).unwrap();
    let plane = RigidBody2::new(80.0, 30.0).unwrap().with_velocity([20.0, 0.0]).with_angle(0.125);
    assert!((flat.wrench(&plane, 0.0).force() - Vector2::new(-196.0, 490.0 * 1.15)).norm() < 1e-9);
    let backward = wing().with_axes([0.0, 0.0, -2.0], [0.0, 1.0, 1.0]).unwrap();
    let force = backward.wrench(&glider(0.0).with_velocity([0.0, 0.0, -20.0]), 0.0).force();
    assert!((force - Vector3::new(0.0, 392.0, 196.0)).norm() < 1e-9);
    assert!(wing().with_axes([0.0, 1.0, 1.0], [0.0, 2.0, 2.0]).is_err());
}

#[test]
fn fletching_turns_an_arrow_into_its_flight() {
    let fins = LiftDrag::new(0.05, 0.003, LiftCurve::stalling(0.0, 1.0, 0.4).unwrap()).unwrap();
    let pipeline = Pipeline::new()
        .with(UniformGravity::earth())
        .with(fins.with_center_of_pressure([-0.35, 0.0]).unwrap());
    let arrow = RigidBody2::new(0.03, 0.0015).unwrap().with_velocity([40.0, 20.0]);
    let arrow = run(&pipeline.with_integrator(Integrator::Verlet), arrow, 480, 1.0 / 120.0);
    assert!(arrow.velocity.y < -10.0);
    assert_near(
        arrow.angle,
        springald_physics::math::atan2(arrow.velocity.y, arrow.velocity.x),
        0.02,
    );
}

#[test]
fn backspin_lifts_by_the_documented_curve() {
    let magnus = Magnus::new(0.1).unwrap();
    let velocity = [20.0, 0.0, 0.0];
    let ball = RigidBody3::new(0.4, [0.002; 3]).unwrap().with_velocity(velocity);
    // S = 0.5, so 1/C = 2 + 2.
    let lift = Vector3::y() * (0.5 * 1.225 * PI * 0.01 * 400.0 * 0.25);
    assert!(
        (magnus.wrench(&ball.with_spin([70.0, 0.0, 100.0]), 0.0).force() - lift).norm() < 1e-12
    );
    let point = Projectile::new([0.0; 3], velocity, 0.4).unwrap();
    assert!(
        (magnus.with_spin([0.0, 0.0, 100.0]).unwrap().wrench(&point, 0.0).force() - lift).norm()
            < 1e-12
    );
    assert_eq!(magnus.wrench(&point, 0.0).force(), Vector3::zeros());

    let topspin = RigidBody2::new(0.4, 0.002).unwrap().with_velocity([20.0, 0.0]).with_spin(-100.0);
    assert_near(Magnus::new(0.1).unwrap().wrench(&topspin, 0.0).force().y, -lift.y, 1e-12);
}

#[test]
fn a_turning_world_bends_free_motion_into_a_circle() {
    let station =
        Pipeline::new().with(Coriolis::new(0.5).unwrap()).with_integrator(Integrator::Rk4);
    let puck = run(&station, Projectile::new([0.0; 2], [3.0, 0.0], 2.0).unwrap(), 200, PI / 200.0);
    assert!((puck.position - Vector2::new(0.0, -6.0)).norm() < 1e-7);
}

#[test]
fn drag_laws_interpolate_and_are_flat_past_their_ends() {
    let boat_tail = DragLaw::boat_tail();
    assert_near(boat_tail.coefficient(0.9), 0.255, 1e-15);
    assert_eq!(
        [-1.0, 4.0, f64::INFINITY, f64::NAN].map(|mach| boat_tail.coefficient(mach)),
        [0.17, 0.25, 0.25, 0.17]
    );
    assert_eq!([DragLaw::g1(), DragLaw::g7()].map(|law| law.coefficient(1.0)), [0.4805, 0.3803]);
    for knots in [
        &[(0.0, 0.2)][..],
        &[(1.0, 0.2), (1.0, 0.3)],
        &[(2.0, 0.2), (1.0, 0.3)],
        &[(0.0, 0.2), (1.0, -0.1)],
    ] {
        assert!(DragLaw::by_mach(knots).is_err(), "{knots:?}");
    }
}

#[test]
fn a_drag_table_is_straight_between_its_knots_however_many_or_crowded_they_are() {
    let rng = &mut Rng::new(1);
    for (count, least_gap) in [(2, 1.0), (9, 0.5), (80, 0.5), (80, 1e-6), (512, 0.9), (3000, 0.5)] {
        let mut mach = 0.5;
        let mut knot = |_| {
            mach += if rng.int(0, 3) == 0 { least_gap } else { rng.between(least_gap, 1.01) };
            (mach, rng.between(0.0, 1.0))
        };
        let knots: Vec<(f64, f64)> = (0..count).map(&mut knot).collect();
        let law = DragLaw::by_mach(&knots).unwrap();
        for pair in knots.windows(2) {
            let [(from, first), (to, second)] = [pair[0], pair[1]];
            assert_eq!(law.coefficient(from), first);
            for mach in [from.next_up(), rng.between(from, to), to.next_down()] {
                let expected = first + (second - first) * ((mach - from) / (to - from));
                assert!((law.coefficient(mach) - expected).abs() < 1e-14, "{mach} of {count}");
            }
        }
        assert_eq!(
            [0.0, f64::INFINITY].map(|mach| law.coefficient(mach)),
            [knots[0].1, knots[count - 1].1]
        );
    }
}
