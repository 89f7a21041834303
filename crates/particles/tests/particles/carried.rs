//! Lifts, turntables and conveyors.

use crate::cargo::*;
use crate::stage::*;
use springald_math::{atan2, rotation_about, sin_cos};
use springald_particles::spheres::{BouncingSphere, PileOptions, SphereOptions, SpherePile};
use springald_physics::world::{
    Cast, Hit, Object, ObjectId, RigidMotion, Shape, StaticWorld, World,
};

/// A platform whose top is at `origin`: a box, or two triangles.
fn platform(origin: V, is_mesh: bool) -> (StaticWorld<3>, ObjectId) {
    let mut world = StaticWorld::new();
    let sheet = pane(V::zeros(), V::x() * 6.0, V::z() * 6.0);
    let slab = Shape::cuboid([0.0, -0.2, 0.0], [6.0, 0.2, 6.0]);
    let id = put(&mut world, if is_mesh { sheet } else { slab }, origin);
    (world, id)
}

fn belt(velocity: V) -> Object<3> {
    Object::new(pane(V::zeros(), V::x() * 50.0, V::z() * 50.0)).with_conveyor(velocity)
}

#[test]
fn a_lift_carries_everything_as_it_starts_and_stops() {
    let settings =
        [(V::zeros(), DT, false), (V::zeros(), 1.0 / 240.0, true), (FAR, 1.0 / 30.0, true)];
    for (origin, dt, is_mesh) in settings {
        for (kind, way) in
            KINDS.into_iter().flat_map(|kind| [V::y(), -V::y(), V::x()].map(|way| (kind, way)))
        {
            let (mut world, lift) = platform(origin, is_mesh);
            let mut cargo = kind.lying(origin, &world);
            let first = cargo.positions();
            let ticks = (2.0 / dt).round() as usize;
            let mut contacts = 0;
            for tick in 1..=ticks + ticks / 2 {
                // Two metres in two seconds, at up to 2.5 m/s².
                let phase = core::f32::consts::PI * (tick as f32 / ticks as f32).min(1.0);
                let target = origin + way * (1.0 - sin_cos(phase).1);
                let shift = target - world.pose_of(lift).unwrap().position;
                contacts += cargo.tick(&mut world, (lift, RigidMotion::shift_by(shift)), dt);
                let error = cargo.error(&first, |at| at + (target - origin));
                // A speed that changes once a tick leaves a slip of Δv²/2μg each time.
                let slip = if way == V::x() { 0.5 * dt } else { 0.0 };
                assert!(error < 0.005 + slip, "{kind:?} {way:?} {dt} tick {tick}: {error}");
                assert!(cargo.is_supported() || tick >= ticks, "{way:?} {dt} tick {tick}");
            }
            assert!(contacts <= 1, "{contacts} contacts, {way:?} {dt}");
            assert_ne!(cargo.is_asleep(), Some(false), "{kind:?} {way:?} {dt}");
        }
    }
}

#[test]
fn a_lift_that_jerks_up_bounces_nothing_and_tosses_its_load_when_it_stops() {
    for kind in KINDS {
        let (mut world, lift) = platform(V::zeros(), false);
        let mut cargo = kind.lying(V::zeros(), &world);
        let first = cargo.positions();
        for tick in 1..=30 {
            assert_eq!(
                cargo.tick(&mut world, (lift, RigidMotion::shift_by(V::y() * 3.0 * DT)), DT),
                0
            );
            let error = cargo.error(&first, |at| at + V::y() * (0.05 * tick as f32));
            assert!(error < 0.03, "{kind:?} tick {tick}: {error}");
        }
        (0..12).for_each(|_| _ = cargo.step(&world, &[], DT));
        let height = 1.5 + 3.0 * 0.2 - 0.5 * G * 0.2 * 0.2;
        assert!(cargo.error(&first, |at| at + V::y() * height) < 0.03, "{kind:?}");
    }
}

#[test]
fn a_bounce_on_a_rising_floor_gains_its_speed() {
    let (mut world, lift) = platform(V::zeros(), true);
    let options = SphereOptions::default().with_gravity([0.0; 3]).with_restitution(0.5);
    let mut ball = BouncingSphere::new([0.0, 1.0, 0.0], [1.0, -4.0, 0.0], options).unwrap();
    let options = PileOptions::default().with_gravity([0.0; 3]).with_restitution(0.5);
    let mut pile = SpherePile::new(options.with_drag(0.0).with_friction(0.0)).unwrap();
    pile.push([0.0, 1.0, 0.0], [1.0, -4.0, 0.0]).unwrap();
    for _ in 0..20 {
        world.move_by(lift, RigidMotion::shift_by(V::y() * 2.0 * DT), DT).unwrap();
        ball.step(&world, DT).and(pile.step(&world, DT)).unwrap();
        world.end_tick();
    }
    for velocity in [ball.velocity(), pile.velocities()[0]] {
        assert!((velocity - v(1.0, 2.0 + 0.5 * 6.0, 0.0)).norm() < 1e-3, "{velocity:?}");
    }
}

#[test]
fn nothing_drifts_on_a_turntable_until_friction_fails() {
    for (origin, dt, is_mesh) in [(V::zeros(), 1.0 / 30.0, true), (FAR, DT, false)] {
        for kind in KINDS {
            let (mut world, table) = platform(origin, is_mesh);
            let mut cargo = kind.lying(origin + V::x() * 2.0, &world);
            let mut spin = |cargo: &mut Cargo, rate: f32, seconds: f32| {
                let turn = RigidMotion::turn_about(origin, V::y() * rate * dt);
                let ticks = 0..(seconds / dt).round() as usize;
                ticks.map(|_| cargo.tick(&mut world, (table, turn), dt)).sum::<usize>()
            };
            spin(&mut cargo, 1.0, 2.0);
            let first = cargo.positions();
            assert_eq!(spin(&mut cargo, 1.0, 10.0), 0);
            let turned = rotation_about(V::y(), 10.0);
            let error = cargo.error(&first, |at| origin + turned * (at - origin));
            assert!(error < 0.004 && cargo.is_supported(), "{kind:?} {dt}: {error}");

            // ω²r is now 8 m/s², and μg is 4.9.
            spin(&mut cargo, 2.0, 3.0);
            assert!((cargo.positions()[0] - origin).norm() > 4.0, "{kind:?}");
        }
    }
}

#[test]
fn a_conveyor_brings_things_up_to_its_speed_and_keeps_them_awake() {
    for (kind, speed) in KINDS.into_iter().flat_map(|kind| [(kind, 2.0), (kind, 0.02)]) {
        let mut world = StaticWorld::new();
        let stopped = world.insert(belt(V::zeros())).unwrap();
        let mut cargo = kind.lying(V::zeros(), &world);
        world.remove(stopped).unwrap();
        world.insert(belt(V::x() * speed)).unwrap();
        let first = cargo.positions();
        assert_eq!((0..120).map(|_| cargo.step(&world, &[], DT)).sum::<usize>(), 0);
        assert!((cargo.mean_velocity() - V::x() * speed).norm() < 0.005, "{kind:?}");
        // A pile also has rolling drag, and a ragdoll rocks.
        if !matches!(kind, Kind::Pile | Kind::Ragdoll) {
            let slip = speed * speed / (2.0 * FRICTION * G);
            let error = cargo.error(&first, |at| at + V::x() * (2.0 * speed - slip));
            assert!(error < 0.005, "{kind:?}: {error}");
        }
    }
}

#[test]
fn a_ball_slides_quietly_along_a_conveyors_rail() {
    let mut world = world_of([pane(V::x(), V::y(), V::z() * 50.0)]);
    world.insert(belt(v(1.0, 0.0, 2.0))).unwrap();
    let mut ball = Kind::Ball.above(V::zeros(), 0.7);
    (0..240).for_each(|_| _ = ball.step(&world, &[], DT));
    assert_eq!((0..60).map(|_| ball.step(&world, &[], DT)).sum::<usize>(), 0);
    assert!((ball.mean_velocity() - V::z() * 2.0).norm() < 1e-3);
}

#[test]
fn a_slow_door_shoves_a_ball_along_the_floor_without_a_stream_of_contacts() {
    let mut world = floor(V::zeros());
    let mut ball = Kind::Ball.lying(V::zeros(), &world);
    let door = put(&mut world, pane(V::zeros(), V::y(), V::z()), V::x() * -0.2);
    let shove = (door, RigidMotion::shift_by(V::x() * 0.5 * DT));
    (0..90).for_each(|_| _ = ball.tick(&mut world, shove, DT));
    assert_eq!((0..90).map(|_| ball.tick(&mut world, shove, DT)).sum::<usize>(), 0);
    assert_near(ball.positions()[0].x, -0.2 + 1.5 + Kind::Ball.radius(), 0.002);

    // Friction stops it when the door goes back.
    let back = (door, RigidMotion::shift_by(V::x() * -0.5 * DT));
    (0..60).for_each(|_| _ = ball.tick(&mut world, back, DT));
    assert_near(ball.positions()[0].x, 1.4 + 0.5 * 0.5 / (2.0 * FRICTION * G), 0.002);
}

#[test]
fn a_belt_runs_on_a_platform_that_turns() {
    for kind in [Kind::Ball, Kind::Cloth] {
        let mut world = StaticWorld::new();
        let table = world.insert(belt(V::x() * 0.5)).unwrap();
        let mut cargo = kind.above(V::zeros(), 0.0);
        let turn = (table, RigidMotion::turn_about([0.0; 3], V::y() * 0.5 * DT));
        (0..60).for_each(|_| _ = cargo.tick(&mut world, turn, DT));
        let first = cargo.positions();
        (0..120).for_each(|_| _ = cargo.tick(&mut world, turn, DT));
        let [before, after] = [0.5, 1.5].map(|angle| rotation_about(V::y(), angle));
        let error = cargo.error(&first, |at| after * (before.inverse() * at + V::x()));
        assert!(error < 0.003, "{kind:?}: {error}");
    }
}

#[test]
fn a_platform_tips_its_load_off_at_the_angle_of_friction() {
    // A ragdoll may roll before it slides.
    for kind in [Kind::Ball, Kind::Pile, Kind::Rope, Kind::Cloth] {
        let (mut world, ramp) = platform(V::zeros(), true);
        let mut cargo = kind.lying(V::x(), &world);
        let first = cargo.positions();
        let step = -0.1 * DT;
        let slides_at = (1..400).map(|tick| step * tick as f32).find(|&angle| {
            let tilt = RigidMotion::turn_about([0.0; 3], V::z() * step);
            assert_eq!(cargo.tick(&mut world, (ramp, tilt), DT), 0);
            cargo.error(&first, |at| rotation_about(V::z(), angle) * at) > 0.003
        });
        // It slides g·ω·t³/6cos θ after the limit, so 3 mm takes 0.25 s.
        assert_near(-slides_at.unwrap(), atan2(FRICTION, 1.0) + 0.025, 0.01);
    }
}

/// A body of an engine: it reports a velocity, but casts find it standing still.
struct Body(StaticWorld<3>, V);

impl World<3> for Body {
    fn cast(&self, cast: &Cast<3>) -> Option<Hit<3>> {
        let mut hit = self.0.cast(cast)?;
        hit.surface_velocity = self.1;
        Some(hit)
    }
}

#[test]
fn an_engines_body_carries_things_though_it_moves_between_ticks() {
    for velocity in [v(1.0, 0.0, 0.0), v(1.0, 1.0, 0.0), v(1.0, -0.5, 0.0)] {
        for kind in KINDS {
            let (world, id) = platform(V::zeros(), false);
            let mut cargo = kind.lying(V::zeros(), &world);
            let mut body = Body(world, velocity);
            let mut first = Vec::new();
            for tick in 0..120 {
                if tick == 60 {
                    first = cargo.positions();
                }
                assert!(cargo.step(&body, &[], DT) < 4, "{velocity:?}");
                body.0.move_by(id, RigidMotion::shift_by(velocity * DT), DT).unwrap();
                body.0.end_tick();
            }
            let error = cargo.error(&first, |at| at + velocity);
            assert!(error < 0.05, "{kind:?} {velocity:?}: {error}");
        }
    }
}
