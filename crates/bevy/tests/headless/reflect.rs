use super::game::Game;
use crate::base::prelude::*;
use crate::base::{CharacterController, LevelObject, MadeOf, Skeleton};
use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use springald::physics::rig::{Rig, RigBone, RigJoint};

#[test]
fn components_survive_being_spawned_from_a_scene_and_can_be_edited_by_path() {
    let mut game = Game::new(Level::<3>::plugin());
    let registry = game.world().resource::<AppTypeRegistry>().clone();

    let mut scene = World::new();
    scene.spawn((
        LevelObject::new(Shape::cuboid(Vec3::NEG_Y, vec3(9.0, 1.0, 9.0))),
        MadeOf(SurfaceMaterial(3)),
    ));
    let walker = CharacterController::<3>::new(default()).unwrap();
    scene.spawn((
        walker,
        Transform::from_xyz(4.0, 0.2, 0.0),
        Hitbox::sphere(Vec3::Y, 0.5).with_tag(7),
        HitboxOwner,
    ));
    let bone = RigJoint::new("ball", None, default()).with_bone(RigBone::capsule(
        Vec3::ZERO,
        Vec3::ZERO,
        1.0,
    ));
    let joint = scene.spawn(Transform::from_xyz(-4.0, 1.0, 0.0)).id();
    scene.spawn(Skeleton::new(Rig::new([bone]).unwrap(), vec![joint]).unwrap()).add_child(joint);
    // The copies get other ids.
    (0..20).for_each(|_| _ = game.spawn(()));
    WorldAsset::new(scene)
        .write_to_world_with(game.world_mut(), &mut EntityHashMap::default(), &registry)
        .unwrap();

    game.ticks(30);
    let down = |game: &mut Game, x: f32| {
        let hit = game.shot(vec3(x, 4.0, 0.0), vec3(x, -4.0, 0.0))?;
        Some(((hit.point().y * 100.0).round(), hit.impact.tag(), hit.impact.material.0))
    };
    assert_eq!(
        [0.0, 4.0, -4.0].map(|x| down(&mut game, x)),
        [Some((0.0, None, 3)), Some((150.0, Some(7), 0)), Some((200.0, Some(0), 0))]
    );

    game.run(|mut floor: Single<&mut LevelObject<3>>| {
        *floor.path_mut::<u32>("layers.0").unwrap() = 0
    });
    game.ticks(1);
    assert_eq!(down(&mut game, 0.0), None);
}
