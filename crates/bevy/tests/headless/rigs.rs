//! Hitboxes and ragdolls on a skinned model, whose joints are in centimetres.

use super::game::{DT, Game, assert_near, with_assets};
use crate::base::prelude::*;
use crate::base::{
    CharacterController, Humanoid, LevelError, LevelObject, Ragdoll, Ragdolls, Skeleton,
};
use bevy::app::AnimationSystems;
use bevy::prelude::*;

fn dummy(place: Transform) -> (Game, Entity) {
    let mut game = with_assets("example/assets", Level::<3>::plugin());
    game.spawn((
        LevelObject::new(Shape::cuboid(Vec3::NEG_Y, vec3(50.0, 1.0, 50.0))),
        Transform::from_translation(place.translation),
    ));
    let scene = game.world().resource::<AssetServer>().load("dummy.gltf#Scene0");
    let dummy = game.spawn((WorldAssetRoot(scene), Humanoid, place));
    game.wait(|world| world.get::<Skeleton>(dummy).is_some());
    (game, dummy)
}

fn place_of(game: &mut Game, name: &str) -> Vec3 {
    let joint = game.named(name);
    game.get::<GlobalTransform>(joint).translation()
}

#[test]
fn a_shot_names_the_model_and_the_joint_as_it_is_posed() {
    let (mut game, dummy) = dummy(Transform::from_xyz(4.0, 0.0, 0.0));
    let across = |game: &mut Game, x: f32, y: f32| game.shot(vec3(x, y, 9.0), vec3(x, y, -9.0));
    let hit = across(&mut game, 4.0, 1.68).unwrap();
    let head = game.world().get::<Skeleton>(dummy).unwrap().rig().find("Head");
    assert_eq!(
        (hit.entity, hit.shape, hit.impact.tag().map(|tag| tag as usize)),
        (Some(dummy), Some(game.named("Head")), head)
    );
    assert!((0.05..0.15).contains(&hit.point().z));

    let [arm, forearm] = ["LeftArm", "LeftForeArm"].map(|name| game.named(name));
    assert_eq!(across(&mut game, 4.6, 1.45).unwrap().shape, Some(forearm));
    game.transform(arm).rotation = Quat::from_xyzw(0.0, 0.0, 1.0, 1.0).normalize();
    game.ticks(1);
    assert_eq!(across(&mut game, 4.6, 1.45), None);
    assert_eq!(across(&mut game, 4.2, 1.88).unwrap().shape, Some(forearm));
}

#[test]
fn a_runner_falls_on_without_a_pop_whatever_animates_it() {
    for origin in [Vec3::ZERO, vec3(5000.0, 0.0, -5000.0)] {
        let (mut game, dummy) =
            dummy(Transform::from_translation(origin).looking_to(vec3(1.0, 0.0, 2.0), Vec3::Y));
        let hips = game.named("Hips");
        let animate = move |mut all: Query<&mut Transform>| {
            *all.get_mut(hips).unwrap() = Transform::from_xyz(0.0, 100.0, 0.0)
        };
        game.add_systems(PostUpdate, animate.in_set(AnimationSystems));
        let mut runner = CharacterController::<3>::new(default()).unwrap();
        runner.walk(Vec3::X * 4.0);
        game.insert(dummy, runner);
        game.ticks(8);

        let before = place_of(&mut game, "LeftHand");
        let feet = game.get::<Transform>(dummy).translation;
        game.insert(dummy, Ragdoll::default());
        game.ticks(1);
        assert!(place_of(&mut game, "LeftHand").distance(before + Vec3::X * 4.0 * DT) < 0.01);
        game.ticks(200);
        let head = place_of(&mut game, "Head");
        assert!((0.0..0.3).contains(&head.y) && head.x > feet.x + 1.0, "{head}");
        assert_near(
            place_of(&mut game, "LeftLeg").distance(place_of(&mut game, "LeftFoot")),
            0.42,
            2e-3,
        );
        assert_eq!(game.get::<Transform>(dummy).translation, feet);
        let lying = place_of(&mut game, "Spine");
        assert_eq!(game.shot(lying + Vec3::Y, lying).unwrap().entity, Some(dummy));

        game.world_mut().entity_mut(dummy).remove::<Ragdoll>();
        game.ticks(1);
        assert!(game.world().resource::<Ragdolls>().is_empty());
        assert_near(place_of(&mut game, "Hips").y, 1.0, 1e-3);
    }
}

#[test]
fn a_blow_sends_it_its_way_and_despawning_frees_its_body() {
    let (mut game, dummy) = dummy(Transform::default());
    game.insert(dummy, Ragdoll::struck(Vec3::Y * 1.3, Vec3::Z * -150.0));
    game.ticks(64);
    assert!(
        place_of(&mut game, "Head").z < -1.0
            && game.world().resource::<Ragdolls>().id(dummy).is_some()
    );
    game.world_mut().despawn(dummy);
    game.ticks(1);
    assert!(game.world().resource::<Ragdolls>().is_empty());
}

#[test]
fn bodies_keep_their_entities_in_any_order_and_are_saved_without_allocating() {
    let (mut game, first) = dummy(Transform::default());
    let scene = game.world().get::<WorldAssetRoot>(first).unwrap().clone();
    let others = [5.0, 10.0]
        .map(|x| game.spawn((scene.clone(), Humanoid, Transform::from_xyz(x, 0.0, 0.0))));
    game.wait(|world| others.iter().all(|&own| world.get::<Skeleton>(own).is_some()));
    let fallen = [others[0], first, others[1]];
    let ids = fallen.map(|entity| {
        game.insert(entity, Ragdoll::default());
        game.ticks(1);
        game.world().resource::<Ragdolls>().id(entity).unwrap()
    });

    let mut saved = game.world().resource::<Ragdolls>().clone();
    game.ticks(1);
    let live = game.world().resource::<Ragdolls>();
    assert_eq!(allocation_counter::measure(|| saved.clone_from(live)).count_total, 0);
    assert_eq!((saved.len(), fallen.map(|entity| saved.id(entity))), (3, ids.map(Some)));
}

#[test]
fn a_skin_that_is_no_person_and_a_skeleton_that_has_lost_a_joint_are_reported() {
    let (mut game, dummy) = dummy(Transform::default());
    let hand = game.named("LeftHand");
    game.world_mut().despawn(hand);
    game.insert(dummy, Ragdoll::default());
    assert!(
        matches!(game.collect::<LevelError>(3)[..], [LevelError::Ragdoll { entity, .. }] if entity == Some(dummy))
    );

    let mut game = with_assets("../physics/tests/import/levels", Level::<3>::plugin());
    let scene = game.world().resource::<AssetServer>().load("skinned_gate.gltf#Scene0");
    let gate = game.spawn((WorldAssetRoot(scene), Humanoid));
    game.wait(|world| world.get::<Humanoid>(gate).is_none());
    assert!(matches!(game.take::<LevelError>()[..], [LevelError::Rig { .. }]));
}
