//! Balls that spin.

use crate::stage::*;
use springald_math::{rotation_about, sin_cos};
use springald_particles::spheres::{BouncingSphere, SphereOptions};
use springald_physics::world::{EmptyWorld, RigidMotion, Shape};
use springald_stage::{Block, Level, Setting};

const RADIUS: f32 = 0.2;

fn solid() -> SphereOptions {
    SphereOptions::default()
        .with_radius(RADIUS)
        .with_inertia(0.4)
        .with_friction(0.6)
        .with_restitution(0.0)
}

#[test]
fn a_ball_rolls_down_a_slope_as_the_textbook_says_and_slips_where_that_is_too_steep() {
    for (case, setting) in Setting::<3>::many(1, 36).enumerate() {
        let reach = 40.0 / setting.size;
        let world = setting.level(&[Block::new([-reach, -1.0, -reach], [reach, 0.0, reach])]);
        let [along, up] = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0]].map(|axis| setting.direction(axis));
        let (sine, cosine) = sin_cos([0.1, 0.5, 1.25][case % 3]);
        let inertia = [0.4, 2.0 / 3.0][case / 3 % 2];
        let options = solid().with_inertia(inertia).with_gravity((along * sine - up * cosine) * G);
        let mut ball =
            BouncingSphere::new(setting.point([0.0; 3]) + up * RADIUS, [0.0; 3], options).unwrap();
        (0..setting.ticks(0.5)).for_each(|_| _ = ball.step(&world, setting.dt).unwrap());
        let before = (ball.velocity(), ball.spin());
        (0..setting.ticks(1.0)).for_each(|_| _ = ball.step(&world, setting.dt).unwrap());

        let friction = (G * sine * inertia / (1.0 + inertia)).min(0.6 * G * cosine);
        let gained = (ball.velocity() - before.0).dot(&along);
        let spun = (ball.spin() - before.1).dot(&up.cross(&along));
        assert_near(gained / (G * sine - friction), 1.0, 0.005);
        assert_near(spun * RADIUS * inertia / friction, 1.0, 0.005);
        if case % 6 < 2 {
            assert_near(gained / (G * sine), 5.0 / 7.0, 0.004);
        }
    }
}

#[test]
fn a_ball_that_is_bowled_ends_rolling_at_five_sevenths_and_backspin_brings_it_back() {
    let world = floor(V::zeros());
    for (spin, end) in [(0.0, 5.0), (-7.0 / RADIUS, 7.0), (24.5 / RADIUS, -2.0)] {
        let mut ball = BouncingSphere::new([0.0, RADIUS, 0.0], [7.0, 0.0, 0.0], solid()).unwrap();
        ball.set_spin([0.0, 0.0, spin]).unwrap();
        (0..180).for_each(|_| _ = ball.step(&world, DT).unwrap());
        assert_near(ball.velocity().x, end, 0.01);
        assert_near(ball.spin().z * RADIUS, -end, 0.01);
    }
}

#[test]
fn a_bounce_trades_spin_for_speed_and_gains_no_energy() {
    let world = room(V::zeros(), 2.0);
    let options = solid().with_restitution(0.9).with_gravity([0.0; 3]);
    let mut ball = BouncingSphere::new([0.0; 3], [0.0, -5.0, 0.0], options).unwrap();
    ball.set_spin([0.0, 0.0, -30.0]).unwrap();
    let energy = |ball: &BouncingSphere| {
        ball.velocity().norm_squared() + 0.4 * (ball.spin() * RADIUS).norm_squared()
    };
    for tick in 0..600 {
        let before = energy(&ball);
        ball.step(&world, DT).unwrap();
        assert!(energy(&ball) <= before * 1.00001);
        if tick == 30 {
            assert_near(ball.velocity().x, 2.0 / 7.0 * 30.0 * RADIUS, 1e-3);
        }
    }
}

#[test]
fn rolling_friction_stops_a_ball_where_a_slope_of_that_tangent_would() {
    let world = floor(V::zeros());
    let options = solid().with_rolling_friction(0.05);
    let mut ball = BouncingSphere::new([0.0, RADIUS, 0.0], [2.0, 0.0, 0.0], options).unwrap();
    ball.set_spin([0.0, 0.0, -2.0 / RADIUS]).unwrap();
    (0..480).for_each(|_| _ = ball.step(&world, DT).unwrap());
    assert_eq!((ball.velocity(), ball.spin()), (V::zeros(), V::zeros()));
    assert_near(ball.position().x, 4.0 / (2.0 * 5.0 / 7.0 * 0.05 * G), 0.05);
}

#[test]
fn a_floor_that_starts_to_move_takes_a_ball_to_two_sevenths_of_its_speed() {
    let mut world = world_of([]);
    let slab = world.insert(Shape::cuboid([0.0, -1.0, 0.0], [50.0, 1.0, 50.0])).unwrap();
    let mut ball = BouncingSphere::new([0.0, RADIUS, 0.0], [0.0; 3], solid()).unwrap();
    for _ in 0..120 {
        world.move_by(slab, RigidMotion::shift_by([3.5 * DT, 0.0, 0.0]), DT).unwrap();
        ball.step(&world, DT).unwrap();
        world.end_tick();
    }
    assert_near(ball.velocity().x, 1.0, 0.01);
}

#[test]
fn a_ball_turns_by_its_spin() {
    let spin = v(1.0, -2.0, 0.5);
    let mut ball = BouncingSphere::new([0.0; 3], [0.0; 3], solid()).unwrap();
    ball.set_spin(spin).unwrap();
    (0..60).for_each(|_| _ = ball.step(&EmptyWorld, DT).unwrap());
    assert!((ball.rotation() * V::x() - rotation_about(spin, spin.norm()) * V::x()).norm() < 1e-4);
    assert!(ball.set_spin(spin * f32::NAN).is_err());
}
