use super::game::{DT, Game, assert_near};
use crate::base::{CharacterController, LevelError, LevelObject};
use crate::space::prelude::*;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use springald::character::CharacterOptions;

fn person<const D: usize>(x: f32) -> impl Bundle {
    (
        CharacterController::<D>::new(CharacterOptions::default()).unwrap(),
        Transform::from_xyz(x, 0.0, 0.0),
    )
}

fn floor() -> LevelObject<3> {
    LevelObject::new(Shape::cuboid(Vec3::NEG_Y, vec3(50.0, 1.0, 50.0)))
}

fn walk<const D: usize>(game: &mut Game, entity: Entity, velocity: [f32; D]) {
    game.world_mut().get_mut::<CharacterController<D>>(entity).unwrap().walk(velocity);
}

#[test]
fn a_character_rides_a_lift_alike_at_any_frame_rate() {
    let ride = |ticks_a_frame: f64| {
        let mut game = Game::new(Level::<3>::plugin());
        let lift = game.spawn(floor());
        let hero = game.spawn(person::<3>(0.0));
        walk(&mut game, hero, [1.0, 0.0, 0.0]);
        game.add_systems(FixedUpdate, move |mut all: Query<&mut Transform>, time: Res<Time>| {
            all.get_mut(lift).unwrap().translation =
                vec3(0.0, -3.0, 2.0) * (time.elapsed_secs() - DT);
        });
        game.insert_resource(TimeUpdateStrategy::ManualDuration(
            core::time::Duration::from_secs_f64(ticks_a_frame / 64.0),
        ));
        game.ticks((64.0 / ticks_a_frame) as u32);
        game.get::<Transform>(hero).translation
    };
    let feet = ride(1.0);
    assert!(feet.distance(Vec3::X + vec3(0.0, -3.0, 2.0) * (1.0 - DT)) < 0.02, "{feet}");
    assert_eq!([ride(0.25), ride(4.0)], [feet; 2]);
}

#[test]
fn a_belt_carries_along_its_entitys_axes() {
    let mut game = Game::new(Level::<3>::plugin());
    let mut belt = floor();
    belt.conveyor = Vec3::X * 2.0;
    game.spawn((belt, Transform::default().looking_to(Vec3::X, Vec3::Y)));
    let hero = game.spawn(person::<3>(0.0));
    game.ticks(65);
    assert!(game.get::<Transform>(hero).translation.distance(Vec3::Z * 2.0) < 0.04);
}

#[test]
fn characters_block_each_other_and_keep_their_depth_in_2d() {
    let mut game = Game::new(Level::<2>::plugin());
    game.spawn(LevelObject::new(Shape::segment(Vec2::X * -9.0, Vec2::X * 9.0)));
    let [hero, guard] = [0.0, 2.0].map(|x| game.spawn(person::<2>(x)));
    game.transform(hero).translation.z = 5.0;
    walk(&mut game, hero, [4.0, 0.0]);
    game.ticks(8);
    let offset = game.get::<CharacterController<2>>(hero).draw_offset(0.25);
    assert_near(offset.x, -0.75 * 4.0 * DT, 1e-5);
    game.ticks(56);
    assert!(game.get::<Transform>(hero).translation.distance(vec3(1.4, 0.0, 5.0)) < 0.01);
    assert_near(game.get::<Transform>(guard).translation.x, 2.0, 0.01);
}

#[test]
fn a_written_transform_teleports_it_beneath_any_parent_and_a_bad_one_makes_it_wait() {
    let mut game = Game::new(Level::<3>::plugin());
    game.spawn(floor());
    let parent = game.spawn(Transform::from_xyz(10.0, 0.0, 0.0).with_scale(Vec3::splat(2.0)));
    let hero = game.spawn((person::<3>(1.0), ChildOf(parent)));
    let x = |game: &mut Game| {
        game.ticks(1);
        [
            game.get::<CharacterController<3>>(hero).feet().x,
            game.get::<Transform>(hero).translation.x,
        ]
    };
    assert_eq!(x(&mut game), [12.0, 1.0]);
    game.transform(hero).translation.x = -4.0;
    assert_eq!(x(&mut game), [2.0, -4.0]);
    game.world_mut()
        .get_mut::<CharacterController<3>>(hero)
        .unwrap()
        .teleport(Vec3::X * 20.0)
        .unwrap();
    assert_eq!(x(&mut game), [20.0, 5.0]);

    game.transform(hero).translation.y = f32::INFINITY;
    assert!(
        matches!(game.collect::<LevelError>(1)[..], [LevelError::Character { entity, .. }] if entity == hero)
    );
    assert_eq!(game.get::<CharacterController<3>>(hero).feet().x, 20.0);
}

#[test]
fn a_character_walks_on_avians_colliders() {
    use avian3d::prelude::*;
    let mut game = Game::new((PhysicsPlugins::default(), Level::<3>::plugin().with_world(Avian)));
    game.spawn((
        RigidBody::Static,
        Collider::cuboid(20.0, 2.0, 20.0),
        Transform::from_xyz(0.0, -1.0, 0.0),
    ));
    game.spawn((
        RigidBody::Static,
        Collider::cuboid(2.0, 9.0, 9.0),
        Transform::from_xyz(3.0, 0.0, 0.0),
    ));
    game.ticks(2);
    let hero = game.spawn(person::<3>(0.0));
    walk(&mut game, hero, [4.0, 0.0, 0.0]);
    game.ticks(64);
    assert!(game.get::<Transform>(hero).translation.distance(Vec3::X * 1.7) < 0.01);
}
