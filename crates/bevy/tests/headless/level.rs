//! Objects that go where their entities do.

use super::game::{DT, Game, assert_near};
use crate::base::prelude::*;
use crate::base::{
    CharacterController, LevelEntities, LevelError, LevelObject, LevelQuery, MadeOf,
};
use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use springald::character::CharacterOptions;
use springald::math::{Digest, Rng, sin_cos};
use springald::physics::world::ShapePose;

fn game() -> Game {
    Game::new((Level::<3>::plugin(), Rounds::<3>::plugin(Pipeline::new())))
}

fn cube() -> LevelObject<3> {
    LevelObject::new(Shape::cuboid(Vec3::ZERO, Vec3::splat(0.5)))
}

fn about(axis: Vec3, angle: f32) -> Quat {
    let (sin, cos) = sin_cos(angle / 2.0);
    Quat::from_vec4((axis * sin).extend(cos))
}

/// The top of what is beneath `[x, z]`.
fn top(game: &mut Game, x: f32, z: f32) -> Option<f32> {
    game.shot(vec3(x, 64.0, z), vec3(x, -64.0, z)).map(|hit| hit.point().y)
}

#[test]
fn an_object_is_where_bevy_draws_it_under_any_turn_stretch_or_mirror() {
    let mut rng = Rng::new(3);
    let mut game = game();
    let corners = [Vec3::ZERO, Vec3::X, Vec3::Y];
    let sheet = springald::physics::world::Mesh::new(corners, [[0, 1, 2]]).unwrap();
    let parent = game.spawn(Transform::default());
    let child = game.spawn((LevelObject::new(sheet), ChildOf(parent)));
    for round in 0..60 {
        for entity in [parent, child] {
            let mut vector =
                |least: f32| Vec3::from_array([(); 3].map(|()| rng.between(least, 2.0)));
            let scale = if round % 2 == 0 {
                Vec3::splat(vector(0.5).x)
            } else {
                vector(0.5) * vector(-2.0).signum()
            };
            let rotation = about(vector(-2.0).normalize(), vector(-2.0).x);
            *game.transform(entity) = Transform { translation: vector(-2.0), rotation, scale };
        }
        game.ticks(1);
        let drawn = game.get::<GlobalTransform>(child);
        let [a, b, c] = corners.map(|corner| drawn.transform_point(corner));
        let point = a * 0.05 + b * 0.05 + c * 0.9;
        let normal = (b - a).cross(c - a).normalize();
        let hit = game.shot(point + normal, point - normal).unwrap();
        assert!(hit.point().distance(point) < 1e-4 && hit.entity == Some(child), "round {round}");
    }
}

#[test]
fn a_swinging_door_hits_a_round_that_hangs_still_even_if_it_is_mirrored() {
    for (mirror, far) in [(1.0, 0.0), (-1.0, 0.0), (1.0, 5000.0)] {
        let mut game = game();
        let hinge =
            game.spawn(Transform::from_xyz(far, 0.0, far).with_scale(vec3(1.0, 1.0, mirror)));
        let leaf = game.spawn((
            cube(),
            Transform::from_xyz(1.0, 0.0, 0.0).with_scale(vec3(2.0, 2.0, 0.02)),
            ChildOf(hinge),
        ));
        game.ticks(1);
        let ids = |game: &mut Game| {
            game.run(move |level: LevelQuery<3>| Vec::from_iter(level.objects(leaf)))
        };
        let before = ids(&mut game);
        for tick in 1..=20 {
            let (sin, cos) = sin_cos(0.3 * tick as f32 - 0.15);
            game.fire(Round::new(vec3(far + 1.5 * cos, 0.0, far - 1.5 * sin), Vec3::ZERO));
            game.transform(hinge).rotation = about(Vec3::Y, 0.3 * tick as f32);
            let hits = game.collect::<RoundHit<3>>(1);
            assert_eq!(
                Vec::from_iter(hits.iter().map(|hit| hit.entity)),
                [Some(leaf)],
                "{mirror}, tick {tick}"
            );
            assert_near(hits[0].impact.surface_velocity.norm(), 1.5 * 0.3 / DT, 0.3);
        }
        assert_eq!(ids(&mut game), before);
    }
}

#[test]
fn a_teleported_object_sweeps_nothing() {
    let mut game = game();
    let wall = game.spawn(cube());
    game.fire(Round::new(Vec3::X * 5.0, Vec3::ZERO));
    game.ticks(1);
    game.insert(wall, (Transform::from_xyz(10.0, 0.0, 0.0), Teleported));
    assert_eq!((game.collect::<RoundHit<3>>(2).len(), top(&mut game, 10.0, 0.0)), (0, Some(0.5)));
    game.insert(wall, Transform::default());
    assert_eq!(game.collect::<RoundHit<3>>(1).len(), 1);
}

#[test]
fn objects_come_and_go_with_their_entities_though_many_frames_pass_between_ticks() {
    let mut game = game();
    game.insert_resource(TimeUpdateStrategy::ManualDuration(core::time::Duration::from_secs_f32(
        DT / 8.0,
    )));
    let parent = game.spawn(Transform::from_xyz(0.0, 7.0, 0.0));
    let [a, b, c] = [0.0, 2.0, 4.0]
        .map(|x| game.spawn((cube(), Transform::from_xyz(x, 0.0, 0.0), ChildOf(parent))));
    game.insert(b, Disabled);
    let tops = |game: &mut Game| {
        game.ticks(8);
        [0.0, 2.0, 4.0].map(|x| top(game, x, 0.0))
    };
    assert_eq!(tops(&mut game), [Some(7.5), None, Some(7.5)]);
    game.insert(a, Disabled);
    game.world_mut().entity_mut(b).remove::<Disabled>();
    assert_eq!(tops(&mut game), [None, Some(7.5), Some(7.5)]);
    game.world_mut().entity_mut(c).remove::<ChildOf>();
    assert_eq!(tops(&mut game), [None, Some(7.5), Some(0.5)]);
    game.world_mut().despawn(parent);
    game.world_mut().entity_mut(c).remove::<LevelObject<3>>();
    assert_eq!(tops(&mut game), [None; 3]);
    assert!(game.world().resource::<Level<3>>().is_empty());
}

#[test]
fn layers_and_materials_can_be_changed_and_a_compound_keeps_its_poses() {
    let mut game = game();
    let ball = |x: f32| {
        Object::new(Shape::sphere(Vec3::ZERO, 1.0))
            .with_pose(ShapePose::at(Vec3::X * x))
            .with_material(SurfaceMaterial(4))
    };
    let pair = game.spawn((
        LevelObject::compound([ball(0.0), ball(3.0)]),
        Transform::from_scale(Vec3::splat(2.0)),
    ));
    let material = |game: &mut Game| {
        game.ticks(1);
        game.shot(vec3(6.0, 9.0, 0.0), vec3(6.0, 1.9, 0.0)).map(|hit| hit.impact.material.0)
    };
    assert_eq!(material(&mut game), Some(4));
    game.insert(pair, MadeOf(SurfaceMaterial(9)));
    assert_eq!(material(&mut game), Some(9));
    game.world_mut().entity_mut(pair).remove::<MadeOf>();
    assert_eq!(material(&mut game), Some(4));
    game.world_mut().get_mut::<LevelObject<3>>(pair).unwrap().layers = Layers::NONE;
    assert_eq!(material(&mut game), None);
}

#[test]
fn a_bad_object_is_reported_once_and_left_out_until_it_is_mended() {
    let mut game = game();
    let lost = game.spawn((cube(), Transform::from_xyz(f32::NAN, 0.0, 0.0)));
    let egg = game.spawn((
        LevelObject::new(Shape::sphere(Vec3::ZERO, 1.0)),
        Transform::from_scale(vec3(1.0, 2.0, 1.0)),
    ));
    game.spawn((cube(), Transform::from_scale(Vec3::ZERO)));
    let errors = game.collect::<LevelError>(3);
    assert!(
        matches!(errors[..], [LevelError::Object { entity: a, .. }, LevelError::UnevenScale { entity: b, .. }] if [a, b] == [lost, egg]),
        "{errors:?}"
    );
    assert!(game.world().resource::<Level<3>>().is_empty());
    [lost, egg].into_iter().for_each(|entity| game.insert(entity, Transform::default()));
    assert!(
        game.collect::<LevelError>(1).is_empty() && game.world().resource::<Level<3>>().len() == 2
    );
}

#[test]
fn in_2d_depth_is_ignored_and_a_flipped_sprite_flips_its_shape() {
    let mut game = Game::new(Level::<2>::plugin());
    let ramp = game.spawn(LevelObject::new(Shape::polygon([Vec2::ZERO, Vec2::X, Vec2::ONE])));
    for (rotation, scale, x, expected) in [
        (Quat::IDENTITY, vec3(4.0, 2.0, 9.0), 3.0, 1.5),
        (Quat::IDENTITY, vec3(-4.0, 4.0, 1.0), -3.0, 3.0),
        (Quat::from_xyzw(0.0, 1.0, 0.0, 0.0), vec3(4.0, 4.0, 1.0), -1.0, 1.0),
        (about(Vec3::Z, core::f32::consts::FRAC_PI_2), vec3(4.0, 4.0, 0.0), -1.0, 4.0),
    ] {
        game.insert(ramp, Transform { translation: Vec3::Z * 30.0, rotation, scale });
        game.ticks(1);
        let hit = game.world().resource::<Level<2>>().raycast(vec2(x, 8.0), vec2(x, -8.0)).unwrap();
        assert_near(hit.point.y, expected, 1e-5);
    }
}

#[test]
fn a_rollback_plays_the_same_ticks_again() {
    let mut game = game();
    let table = game.spawn((cube(), Transform::from_scale(vec3(8.0, 1.0, 8.0))));
    let hero = game.spawn((
        CharacterController::<3>::new(CharacterOptions::default()).unwrap(),
        Transform::from_xyz(2.0, 0.5, 0.0),
    ));
    let play = |game: &mut Game, ticks: core::ops::Range<u32>| {
        for tick in ticks {
            game.transform(table).rotation = about(Vec3::Y, 0.02 * tick as f32);
            game.transform(table).scale.y = if tick < 12 { 1.0 } else { 0.9 };
            game.ticks(1);
        }
        (
            game.world().resource::<Level<3>>().checksum(),
            game.get::<CharacterController<3>>(hero).checksum(),
        )
    };
    play(&mut game, 0..10);
    let saved = (
        game.world().resource::<Level<3>>().clone(),
        game.world().resource::<LevelEntities<3>>().clone(),
    );
    let walker = (game.get::<CharacterController<3>>(hero), game.get::<Transform>(hero));
    let first = play(&mut game, 10..30);

    game.insert_resource(saved.0).insert_resource(saved.1);
    game.insert(hero, walker);
    game.insert(table, game.world().get::<LevelObject<3>>(table).unwrap().clone());
    assert_eq!(play(&mut game, 10..30), first);
    assert!(game.get::<Transform>(hero).translation.z < -0.9);
}
