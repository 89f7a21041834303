//! One sphere.

use crate::stage::*;
use springald_math::{Rng, exp};
use springald_particles::Pusher;
use springald_particles::spheres::{BouncingSphere, SphereOptions};
use springald_physics::world::{EmptyWorld, Mesh, Shape, World};

fn weightless() -> SphereOptions {
    SphereOptions::default().with_gravity([0.0; 3])
}

/// For each kilogram, with the floor `depth` below the origin.
fn energy(ball: &BouncingSphere, depth: f32) -> f32 {
    0.5 * ball.velocity().norm_squared() + G * (ball.position().y + depth)
}

#[test]
fn an_elastic_sphere_keeps_its_speed_and_stays_inside() {
    for (half, velocity, steps, tolerance) in
        [(5.0, v(6.5, 0.0, 0.0), 8000, 0.02), (4.5, v(2.7, -2.4, 1.9), 9000, 0.08)]
    {
        let world = room(V::zeros(), half);
        let mut contacts = 0;
        let mut ball = BouncingSphere::new([0.0; 3], velocity, weightless()).unwrap();
        for _ in 0..steps {
            contacts += ball.step(&world, 1.0 / 240.0).unwrap();
            assert!(ball.position().amax() <= half - 0.219);
            assert_near(ball.velocity().norm(), velocity.norm(), tolerance);
        }
        let crossings = velocity.abs() * (steps as f32 / 240.0) / (2.0 * (half - 0.22));
        assert_eq!(contacts as f32, crossings.map(f32::round).sum());
    }
}

#[test]
fn a_basketball_loses_energy_at_every_step() {
    let options =
        SphereOptions::default().with_radius(0.1205).with_drag(0.048).with_restitution(0.82);
    let mut ball =
        BouncingSphere::new([0.0; 3], v(5.0, 4.0, -3.0).normalize() * 8.05, options).unwrap();
    let world = room(V::zeros(), 1.25);
    let first = energy(&ball, 1.25);
    let mut contacts = 0;
    for _ in 0..25 * 480 {
        let before = energy(&ball, 1.25);
        contacts += ball.step(&world, 1.0 / 480.0).unwrap();
        assert!(energy(&ball, 1.25) <= before + 1e-5 && ball.position().amax() < 1.13);
    }
    assert!(
        contacts > 25 && energy(&ball, 1.25) < 0.5 * first && ball.velocity().norm() < 0.55 * 8.05
    );
    assert!(ball.is_supported());
}

#[test]
fn a_lossless_basketball_keeps_its_energy() {
    let mut ball = BouncingSphere::new(
        [0.0; 3],
        [2.2, 4.1, -1.55],
        SphereOptions::default().with_radius(0.1205),
    )
    .unwrap();
    let world = room(V::zeros(), 1.25);
    let first = energy(&ball, 1.25);
    for _ in 0..14_000 {
        ball.step(&world, 1.0 / 480.0).unwrap();
        assert_near(0.62 * energy(&ball, 1.25), 0.62 * first, 0.001);
    }
}

#[test]
fn bounces_shrink_by_the_square_of_restitution_and_end_in_stillness() {
    let options = SphereOptions::default().with_restitution(0.6).with_friction(0.3);
    let worlds: [(V, &dyn World<3>); 3] =
        [(V::zeros(), &floor(V::zeros())), (FAR, &floor(FAR)), (V::zeros(), &Ground)];
    for (origin, world) in worlds {
        let mut ball =
            BouncingSphere::new(origin + v(0.0, 2.22, 0.0), [3.0, 0.0, 0.0], options).unwrap();
        let heights: Vec<_> = (0..600)
            .map(|_| (ball.step(world, DT).unwrap(), ball.position().y - origin.y - 0.22).1)
            .collect();
        assert_near(greatest(heights[45..].iter().copied()), 2.0 * 0.36, 0.002);
        assert_eq!((ball.velocity(), ball.step(world, DT)), (V::zeros(), Ok(0)));
        assert_near(heights[599], 0.001, 0.001);
    }
}

#[test]
fn a_departing_sphere_is_not_reflected() {
    let mut ball = BouncingSphere::new([0.0, 0.2, 0.0], [1.0, 2.0, 0.0], weightless()).unwrap();
    assert_eq!((ball.step(&floor(V::zeros()), DT), ball.velocity()), (Ok(0), v(1.0, 2.0, 0.0)));
}

#[test]
fn drag_is_exponential_at_any_step() {
    for steps in [1, 10, 240] {
        let mut ball =
            BouncingSphere::new([0.0; 3], [10.0, 0.0, 0.0], weightless().with_drag(2.0)).unwrap();
        (0..steps).for_each(|_| _ = ball.step(&EmptyWorld, 1.0 / steps as f32).unwrap());
        assert_near(ball.velocity().x, 10.0 * exp(-2.0), 1e-5);
        assert_near(ball.position().x, 5.0 * (1.0 - exp(-2.0)), 0.01);
    }
}

#[test]
fn a_ball_crosses_the_seams_of_a_ramp_as_if_it_were_one_plane() {
    let down = v(0.8, -0.6, 0.0);
    let normal = v(0.6, 0.8, 0.0);
    let vertices = (0..8).map(|k| down * (4.0 * (k / 2) as f32) + V::z() * (k % 2 * 6 - 3) as f32);
    let triangles: Vec<_> = (0..6).map(|k| [k, k + 1, k + 2]).collect();
    let ramp = world_of([Mesh::new(vertices, triangles).unwrap().into()]);
    for friction in [0.0, 0.4] {
        let start = down * 0.5 + normal * 0.2201;
        let options = SphereOptions::default().with_friction(friction);
        let mut ball = BouncingSphere::new(start, [0.0; 3], options).unwrap();
        for tick in 1..=110 {
            ball.step(&ramp, DT).unwrap();
            let time = tick as f32 * DT;
            let moved = ball.position() - start;
            assert_near(moved.dot(&down), 0.5 * G * (0.6 - 0.8 * friction) * time * time, 0.03);
            assert!(moved.dot(&normal).abs() < 5e-4 && moved.z.abs() < 1e-4, "{moved}");
            assert!(tick < 10 || ball.velocity().dot(&normal).abs() < 1e-3);
        }
    }
}

#[test]
fn a_sphere_comes_to_rest_in_a_trough() {
    let side = |x: f32| pane(v(x, 2.0, 0.0), v(x, 2.0, 0.0), V::z() * 9.0);
    let world = world_of([side(1.0), side(-1.0)]);
    let options = SphereOptions::default().with_restitution(0.5).with_friction(0.1);
    let mut ball = BouncingSphere::new([0.4, 3.0, 0.0], [0.0, 0.0, 1.0], options).unwrap();
    (0..600).for_each(|_| _ = ball.step(&world, DT).unwrap());
    assert_eq!(ball.velocity(), V::zeros());
    assert_near(ball.position().y, 0.22 * 5.0_f32.sqrt(), 0.003);
}

#[test]
fn no_throw_leaves_a_sealed_room_or_gains_energy() {
    let mut rng = Rng::new(4);
    for case in 0..200 {
        let origin = if case % 2 == 0 { V::zeros() } else { FAR };
        let heading = if case % 5 == 0 {
            v(1.0, -1.0, 1.0)
        } else {
            V::from_fn(|_, _| rng.between(-1.0, 1.0))
        };
        let options = SphereOptions::default()
            .with_radius(rng.between(0.005, 0.5))
            .with_restitution(rng.unit());
        let speed = [3.0, 300.0, 30_000.0][case % 3];
        let world = room(origin, 1.0);
        let mut ball = BouncingSphere::new(origin, heading * speed, options).unwrap();
        for _ in 0..40 {
            ball.step(&world, DT).unwrap();
            assert!((ball.position() - origin).amax() < 1.0, "case {case}");
            assert!(
                energy(&ball, -origin.y) <= 0.5001 * (heading * speed).norm_squared() + 0.02,
                "case {case}"
            );
        }
    }
}

#[test]
fn a_bat_sends_an_elastic_ball_off_at_twice_its_own_speed() {
    let mut ball = BouncingSphere::new([0.0; 3], [0.0; 3], weightless()).unwrap();
    let bat = |x: f32| [[x, -1.0, 0.0], [x, 1.0, 0.0]];
    assert_eq!(
        ball.step_with(&EmptyWorld, &[Pusher::capsule(bat(-2.0), bat(3.0), 0.05)], DT),
        Ok(1)
    );
    assert_near(ball.velocity().x, 600.0, 0.01);
    assert_near(ball.position().x, 2.0 * 3.27, 0.001);
}

#[test]
fn a_crate_set_down_on_a_sphere_does_not_press_it_through_the_floor() {
    for (radius, gap) in [(0.22, 0.1), (0.22, -0.3), (0.001, 0.0005), (0.001, -0.01)] {
        let mut world = floor(V::zeros());
        let options = SphereOptions::default().with_radius(radius);
        let mut ball = BouncingSphere::new([0.0, radius, 0.0], [0.0; 3], options).unwrap();
        let weight = world.insert(Shape::cuboid([0.0, 1.0 + gap, 0.0], [5.0, 1.0, 5.0])).unwrap();
        for tick in 0..60 {
            if tick == 30 {
                world.remove(weight);
            }
            ball.step(&world, DT).unwrap();
            assert!(ball.position().y > 0.0, "radius {radius}, gap {gap}, tick {tick}");
        }
        assert!(ball.position().y > 0.99 * radius);
    }
}
