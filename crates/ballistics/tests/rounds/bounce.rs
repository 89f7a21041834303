//! Bounces, ricochets, resting, and previews of them.

use crate::range::{DT, WEIGHTLESS, assert_near, fly, gravity, world_of};
use springald_ballistics::hitbox::Hitbox;
use springald_ballistics::math::{self, Rng, Vector2, Vector3};
use springald_ballistics::physics::world::{EmptyWorld, Mesh, Shape, StaticWorld};
use springald_ballistics::round::{OnImpact, Outcome, Round, Scene, Status};
use springald_ballistics::swarm::{Events, Swarm};
use std::cell::Cell;

fn floor() -> StaticWorld<2> {
    world_of([Shape::segment([-500.0, 0.0], [500.0, 0.0])])
}

#[test]
fn a_bounce_keeps_a_share_of_the_closing_speed_and_flies_the_rest_of_the_tick() {
    let world = floor();
    for (friction, along) in [(0.0, 4.0), (0.2, 4.0 - 0.2 * 4.5), (5.0, 0.0)] {
        let mut grenade = Round::new([0.0, 0.025], [4.0, -3.0]);
        let (_, impacts) = fly(
            &mut grenade,
            &Scene::new(WEIGHTLESS, &world).on_impact(OnImpact::bounce(0.5, friction)),
            1,
        );
        assert!(impacts.len() == 1 && impacts[0].velocity == Vector2::new(4.0, -3.0));
        assert_near(grenade.body.velocity.x, along, 1e-6);
        assert_near(grenade.body.velocity.y, 1.5, 0.0);
        assert_near(grenade.body.position.y, 1.5 * DT / 2.0, 2e-5);
    }
}

#[test]
fn a_preview_over_three_bounces_is_the_live_flight_in_either_precision() {
    fn check<T: math::Real>() {
        let world = floor();
        let forces = gravity();
        let scene = Scene::new(&forces, &world).on_impact(OnImpact::bounce(0.5, 0.0));
        let thrown = Round::new([T::ZERO, T::of(5.0)], [T::of(4.0), T::ZERO]).with_radius(0.1);
        let mut live = thrown.clone();
        let dt = T::of(1.0 / 60.0);
        let preview = live.preview(&scene, T::ZERO, dt, 155).unwrap();
        assert_eq!(live, thrown);

        let mut points = vec![live.body.position];
        let mut impacts = Vec::new();
        for _ in 0..155 {
            impacts.extend(
                fly(&mut live, &scene, 1)
                    .1
                    .into_iter()
                    .inspect(|impact| points.push(impact.position)),
            );
            points.push(live.body.position);
        }
        assert_eq!(
            (&preview.points, &preview.impacts, preview.status),
            (&points, &impacts, Status::Flying)
        );
        // It falls 4.9 m, and each bounce halves its speed.
        let landings: Vec<_> = impacts.iter().map(|impact| impact.velocity.y.as_f32()).collect();
        assert_eq!(landings.len(), 3);
        (0..3).for_each(|bounce| {
            assert_near(landings[bounce], -(98.0_f32.sqrt()) / (1 << bounce) as f32, 0.005)
        });
    }
    check::<f32>();
    check::<f64>();
}

#[test]
fn a_round_ricochets_only_at_a_shallow_angle() {
    let world = floor();
    let scene =
        Scene::new(WEIGHTLESS, &world).on_impact(OnImpact::ricochet(20_f32.to_radians(), 0.8, 0.0));
    for (degrees, outcome) in [(19.9_f32, Outcome::Bounced), (20.1, Outcome::Stopped)] {
        let (sin, cos) = math::sin_cos(degrees.to_radians());
        let (_, impacts) = fly(&mut Round::new([0.0, 1.0], [300.0 * cos, -300.0 * sin]), &scene, 3);
        assert!(impacts.len() == 1 && impacts[0].outcome == outcome);
        assert_near(impacts[0].angle().to_degrees(), degrees, 1e-4);
    }
}

#[test]
fn a_moving_bat_adds_its_speed() {
    let bat = [Hitbox::cuboid(1, [2.0, 0.0], [1.0, 1.0]).with_motion([-30.0 * DT, 0.0])];
    let mut ball = Round::new([0.0; 2], [60.0, 0.0]);
    fly(
        &mut ball,
        &Scene::new(WEIGHTLESS, &EmptyWorld)
            .with_hitboxes(&bat)
            .on_impact(OnImpact::bounce(1.0, 0.0)),
        1,
    );
    assert_near(ball.body.velocity.x, -120.0, 1e-4);
}

#[test]
fn a_grenade_slides_as_far_as_friction_allows_and_then_lies_still_in_silence() {
    let world = floor();
    let forces = gravity();
    let scene = Scene::new(&forces, &world).on_impact(OnImpact::bounce(0.4, 0.5));
    for radius in [0.0, 0.1] {
        let mut grenade = Round::new([0.0, radius + 1e-4], [10.0, 0.0]).with_radius(radius);
        assert_eq!(fly(&mut grenade, &scene, 150).1, []);
        // v² / 2μg, less half a step.
        assert_near(grenade.body.position.x, 10.0, 0.1);
        let at_rest = grenade.body.position;
        assert_eq!(fly(&mut grenade, &scene, 600).1, []);
        assert_eq!((grenade.body.position, grenade.body.velocity), (at_rest, Vector2::zeros()));
    }
}

#[test]
fn friction_holds_a_round_on_a_gentle_slope_and_a_groove_holds_one_without() {
    let forces = gravity();
    for offset in [0.0, 5000.0] {
        let valley = world_of([Shape::polyline(
            [[-40.0, 10.0], [0.0, 0.0], [40.0, 10.0]].map(|[x, y]| [x + offset, y]),
        )]);
        for (friction, rests_at) in [(0.8, 19.0..20.0), (0.05, -0.1..0.1)] {
            let mut grenade = Round::new([20.0 + offset, 6.0], [0.0, 0.0]).with_radius(0.1);
            let scene = Scene::new(&forces, &valley).on_impact(OnImpact::bounce(0.3, friction));
            fly(&mut grenade, &scene, 3000);
            assert!(rests_at.contains(&(grenade.body.position.x - offset)), "{grenade:?}");
            let at_rest = grenade.body.position;
            assert_eq!(fly(&mut grenade, &scene, 600).1, []);
            assert!((grenade.body.position - at_rest).norm() < 0.005, "{at_rest:?} {grenade:?}");
        }
    }
}

/// A cube of side 8 round `center`, as six separate meshes.
fn room(center: Vector3<f32>) -> StaticWorld<3> {
    world_of((0..6).map(|wall| {
        let corners = [[-4.0, -4.0], [4.0, -4.0], [4.0, 4.0], [-4.0, 4.0]].map(|[u, v]| {
            let mut corner = [if wall < 3 { -4.0 } else { 4.0 }, u, v];
            corner.rotate_right(wall % 3);
            center + Vector3::from(corner)
        });
        Mesh::new(corners, [[0, 1, 2], [0, 2, 3]]).unwrap()
    }))
}

#[test]
fn ten_thousand_ricochets_never_leave_a_room_of_six_meshes_nor_stick() {
    let rng = &mut Rng::new(2);
    for center in [Vector3::zeros(), Vector3::repeat(5000.0)] {
        let world = room(center);
        let scene = Scene::new(WEIGHTLESS, &world).on_impact(OnImpact::bounce(1.0, 0.0));
        let askew = Vector3::from_fn(|_, _| rng.between(-1.0, 1.0));
        // At a corner, at an edge, down a seam, and anywhere.
        for heading in [Vector3::repeat(1.0), Vector3::new(1.0, -1.0, 0.0), Vector3::x(), askew] {
            for radius in [0.0, 0.25] {
                let mut round = Round::new(center, heading * 480.0).with_radius(radius);
                let mut bounces = 0;
                let mut ticks = 0;
                while bounces < 10_000 {
                    bounces += fly(&mut round, &scene, 1).1.len();
                    ticks += 1;
                    assert!((round.body.position - center).amax() < 4.0, "{round:?}");
                }
                // Each axis is crossed at its own rate, so the count of bounces shows that it kept moving.
                let expected = heading.abs().sum() * 8.0 / (8.0 - 2.0 * radius) * ticks as f32;
                assert_near(bounces as f32 / expected, 1.0, 0.002);
                assert_near(round.body.velocity.norm() / heading.norm(), 480.0, 1e-3);
            }
        }
    }
}

#[test]
fn rounds_driven_into_a_sharp_wedge_stay_inside_it() {
    let rng = &mut Rng::new(3);
    let forces = gravity();
    for offset in [0.0, 5000.0] {
        let tip = Vector2::new(offset, offset);
        let world = world_of([Shape::polyline(
            [[0.0, 0.0], [0.3, 10.0], [-0.2, 10.0], [0.0, 0.0]]
                .map(|corner| tip + Vector2::from(corner)),
        )]);
        for _ in 0..100 {
            let scene = Scene::new(&forces, &world)
                .on_impact(OnImpact::bounce(rng.unit(), rng.between(0.0, 0.1)));
            let mut round = Round::new(
                tip + Vector2::y() * 5.0,
                [f32::from(rng.bool()) * rng.between(-9.0, 9.0), -rng.between(1.0, 500.0)],
            );
            fly(&mut round, &scene, 100);
            let at = (round.body.position - tip).cast::<f64>();
            assert!(
                at.y > 0.0 && at.y < 10.0 && (-0.0201..0.0301).contains(&(at.x / at.y)),
                "{round:?}"
            );
        }
    }
}

#[test]
fn a_point_spawned_exactly_on_a_surface_bounces_off_it() {
    let world = floor();
    let forces = gravity();
    let mut round = Round::new([0.0, 0.0], [1.0, -5.0]);
    fly(&mut round, &Scene::new(&forces, &world).on_impact(OnImpact::bounce(1.0, 0.0)), 30);
    assert_near(round.body.position.y, 1.25, 1e-3);
}

#[test]
fn a_swarm_asks_its_rule_once_for_each_impact() {
    let world = floor();
    let asked = Cell::new(0);
    let scene = Scene::new(WEIGHTLESS, &world).on_impact_with(|_, &is_rubber: &bool| {
        asked.set(asked.get() + 1);
        if is_rubber { OnImpact::bounce(0.5, 0.0) } else { OnImpact::STOP }
    });
    let mut swarm = Swarm::new();
    let mut events = Events::new();
    for is_rubber in [true, false] {
        swarm.spawn(Round::new([0.0, 0.025], [4.0, -3.0]).with_data(is_rubber)).unwrap();
    }
    swarm.step(&scene, 0.0, DT, &mut events).unwrap();
    assert!(events.hits().map(|hit| hit.impact.outcome).eq([Outcome::Bounced, Outcome::Stopped]));
    assert_eq!((asked.get(), swarm.len()), (2, 1));
}
