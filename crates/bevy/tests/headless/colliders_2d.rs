//! avian2d's colliders as a world.

use super::agreement::assert_agree;
use super::game::{Game, assert_near};
use crate::plane::BodyVelocities;
use crate::plane::prelude::*;
use avian2d::prelude::*;
use bevy::prelude::*;
use core::f32::consts::PI;
use springald::math::{cos, sin_cos};
use springald::physics::world::StaticWorld;

fn at(x: f32, y: f32) -> Transform {
    Transform::from_xyz(x, y, 0.0)
}

#[test]
fn random_questions_get_the_static_worlds_answers() {
    let mut game = Game::new(PhysicsPlugins::default());
    let corners = [vec2(-1.0, -3.0), vec2(1.0, -3.2), vec2(0.2, -2.0)];
    let path = vec![vec2(-3.0, 3.0), vec2(0.0, 3.5), vec2(3.0, 2.9)];
    game.spawn((
        RigidBody::Static,
        Collider::circle(0.45),
        at(-2.0, 0.0).with_scale(Vec3::splat(2.0)),
    ));
    let (sin, cos) = sin_cos(0.3);
    let turn = Quat::from_xyzw(0.0, 0.0, sin, cos);
    game.spawn((
        RigidBody::Kinematic,
        Collider::rectangle(2.0, 1.0),
        at(2.0, 0.0).with_rotation(turn),
    ));
    game.spawn((RigidBody::Dynamic, GravityScale(0.0), Collider::capsule(0.3, 1.0), at(0.0, 1.0)));
    game.spawn((Collider::convex_hull(corners[..].into()).unwrap(), at(0.0, 0.0)));
    game.spawn((Collider::polyline(path.clone(), None), at(0.0, 0.0)));
    game.ticks(1);

    let mut expected = StaticWorld::new();
    for shape in [
        Shape::sphere([-2.0, 0.0], 0.9),
        Shape::rectangle([2.0, 0.0], [1.0, 0.5], 0.6),
        Shape::capsule([0.0, 0.5], [0.0, 1.5], 0.3),
        Shape::polygon(corners),
        Shape::polyline(path),
    ] {
        expected.insert(shape).unwrap();
    }
    game.run(move |colliders: Colliders| assert_agree(&colliders, &expected));
}

#[test]
fn avians_own_shapes_are_where_their_formulas_say() {
    let mut game = Game::new(PhysicsPlugins::default());
    game.spawn((Collider::ellipse(2.0, 1.0), at(0.0, 0.0)));
    game.spawn((Collider::regular_polygon(1.0, 6), at(10.0, 0.0)));
    game.spawn((Collider::heightfield(vec![0.0, 2.0, 0.0], vec2(4.0, 1.0)), at(20.0, 0.0)));
    game.spawn((Collider::half_space(Vec2::Y), at(0.0, -5.0)));
    game.ticks(1);
    game.run(|colliders: Colliders| {
        let height = |x| colliders.raycast(vec2(x, 9.0), vec2(x, -9.0)).unwrap().point.y;
        assert_near(height(1.2), 0.8, 1e-5);
        assert_near(height(19.5), 1.5, 1e-6);
        assert_eq!(height(-700.0), -5.0);
        // A hexagon with a corner on top has upright sides, one apothem out.
        for y in [-0.4, 0.0, 0.3] {
            for radius in [0.0, 0.25] {
                let side = colliders.sweep_sphere(vec2(5.0, y), vec2(10.0, y), radius).unwrap();
                assert_near(side.point.x, 10.0 - cos(PI / 6.0), 1e-5);
                assert!(side.normal.to_bevy().distance(Vec2::NEG_X) < 1e-3, "{side:?}");
            }
        }
    });
}

#[test]
fn ties_go_to_the_lower_entity_whichever_tree_holds_it() {
    for kinds in
        [[RigidBody::Static, RigidBody::Kinematic], [RigidBody::Kinematic, RigidBody::Static]]
    {
        let mut game = Game::new(PhysicsPlugins::default());
        let walls =
            kinds.map(|kind| game.spawn((kind, Collider::rectangle(1.0, 1.0), at(5.0, 0.0))));
        let lower = walls.into_iter().min_by_key(|wall| wall.index_u32());
        game.ticks(1);
        game.run(move |colliders: Colliders| {
            let hit = colliders.raycast(Vec2::ZERO, Vec2::X * 9.0).unwrap();
            assert_eq!(colliders.entity(hit.surface.object), lower);
            let nearest = colliders.closest_point(Vec2::ZERO, 9.0).unwrap();
            assert_eq!(colliders.entity(nearest.surface.object), lower);
        });
    }
}

#[test]
fn views_layers_and_components_choose_what_is_seen() {
    #[derive(Component)]
    struct Glass;

    let mut game = Game::new(PhysicsPlugins::default());
    let [sensor, disabled, target, glass, steel, last] =
        [1.0, 2.0, 3.0, 4.0, 5.0, 6.0].map(|x| game.spawn((Collider::circle(0.25), at(x, 0.0))));
    game.insert(sensor, Sensor);
    game.insert(disabled, ColliderDisabled);
    game.insert(target, Hitbox::sphere(Vec2::ZERO, 0.25));
    game.insert(glass, (Glass, Hitbox::sphere(Vec2::ZERO, 0.5).into_trigger()));
    game.insert(steel, MadeOf(SurfaceMaterial(7)));
    game.insert(last, CollisionLayers::from_bits(0b100, 0));
    game.ticks(1);

    let ray = Cast::ray(Vec2::ZERO, Vec2::X * 9.0);
    let object = game.run(move |all: Colliders, opaque: Colliders<Without<Glass>>| {
        let name = |hit: Option<springald::physics::world::Hit<2>>| all.entity(hit?.surface.object);
        assert_eq!(name(all.cast(&ray)), Some(glass));
        assert_eq!(name(all.with_sensors().cast(&ray)), Some(sensor));
        assert_eq!(name(all.with_hitbox_owners().cast(&ray)), Some(target));
        let far = |entity| entity != sensor && entity != target;
        assert_eq!(
            name(all.with_filter(&far).with_sensors().with_hitbox_owners().cast(&ray)),
            Some(glass)
        );
        assert_eq!(name(all.cast(&ray.with_filter(Layers::only(2)))), Some(last));
        let surface = opaque.cast(&ray).unwrap().surface;
        assert_eq!(
            (all.entity(surface.object), surface.material),
            (Some(steel), SurfaceMaterial(7))
        );
        assert!(all.raycast(Vec2::NAN, Vec2::X).is_none());
        surface.object
    });
    game.world_mut().despawn(steel);
    game.run(move |opaque: Colliders<Without<Glass>>| {
        assert_eq!(opaque.entity(object), None);
        assert_eq!(opaque.cast(&ray).unwrap().distance, 5.75);
    });
}

#[test]
fn colliders_that_were_spawned_in_place_are_found_before_any_step() {
    let mut game = Game::new(PhysicsPlugins::default());
    for ring in 1..=200 {
        game.spawn((Collider::circle(ring as f32), Position::default(), Rotation::default()));
    }
    game.run(|colliders: Colliders| {
        let mut contacts = Vec::new();
        colliders.overlap(&Probe::sphere(Vec2::ZERO, 0.5), &mut contacts);
        assert_eq!(contacts.len(), 200);
        assert_eq!(colliders.raycast(Vec2::X * 70.5, Vec2::ZERO).unwrap().distance, 0.5);
    });
}

#[test]
fn a_wheel_tells_its_velocity_and_pose_beside_a_query_that_writes_other_bodies() {
    #[derive(Component)]
    struct Player;

    let mut game = Game::new(PhysicsPlugins::default());
    let shape = Collider::rectangle(2.0, 1.0);
    let wheel = game.spawn((RigidBody::Kinematic, shape, AngularVelocity(9.0), at(4.0, 1.0)));
    for _ in 0..50 {
        game.ticks(1);
        let corner = game.get::<Rotation>(wheel) * vec2(1.0, 0.5) + vec2(4.0, 1.0);
        game.run(
            move |level: Colliders<Without<Player>>,
                  velocities: BodyVelocities,
                  _: Query<&mut Position, With<Player>>| {
                let level = level.with_velocities(&velocities);
                let hit = level.raycast(vec2(4.2, 9.0), vec2(4.2, 1.0)).unwrap();
                let expected = (hit.point.to_bevy() - vec2(4.0, 1.0)).perp() * 9.0;
                assert_near(hit.surface_velocity.to_bevy().distance(expected), 0.0, 1e-3);
                let pose = level.pose_of(hit.surface.object).unwrap();
                assert_near(pose.to_world([1.0, 0.5]).to_bevy().distance(corner), 0.0, 1e-4);
            },
        );
    }
}
