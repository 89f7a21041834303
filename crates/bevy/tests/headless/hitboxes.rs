//! Hitboxes from components.

use super::game::{DT, Game, assert_near};
use crate::base::prelude::*;
use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use core::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_2};
use springald::ballistics::hitbox::Hits;

const HEAD: u32 = 1;
const QUARTER_TURN: Quat = Quat::from_xyzw(0.0, 0.0, FRAC_1_SQRT_2, FRAC_1_SQRT_2);

fn game() -> Game {
    let planar = Rounds::<2>::plugin(Pipeline::new());
    Game::new((Rounds::<3>::plugin(Pipeline::new()).on_impact(OnImpact::pierce(0.0)), planar))
}

fn scan<const D: usize>(game: &Game, ray: Cast<D>) -> Option<EntityHit<D>> {
    game.world().resource::<Hitboxes<D>>().hitscan(&ray, &EmptyWorld, None)
}

/// Moves `target` from 5 m below the line of fire to 5 m above it, in the tick in which a round passes.
fn cross(game: &mut Game, target: Entity, also: impl Bundle) -> Vec<RoundHit<3>> {
    game.insert(target, Transform::from_xyz(10.0, -5.0, 0.0));
    game.ticks(1);
    game.insert(target, (Transform::from_xyz(10.0, 5.0, 0.0), also));
    game.fire(Round::new(Vec3::ZERO, Vec3::X * 20.0 / DT));
    game.collect(1)
}

#[test]
fn a_target_that_crosses_in_mid_tick_is_hit_unless_it_teleported() {
    let mut game = game();
    let owner =
        game.spawn((HitboxOwner, Transform::IDENTITY, children![Hitbox::sphere(Vec3::ZERO, 0.5)]));
    assert_eq!(cross(&mut game, owner, Teleported), []);
    let [hit] = cross(&mut game, owner, ())[..] else { panic!("not one hit") };
    // They close at √(20² + 10²) m a tick, and would meet centre to centre halfway through it.
    assert_near(hit.impact.fraction, 0.5 - 0.5 / 500_f32.sqrt(), 1e-6);
    assert_eq!(hit.entity, Some(owner));
    // A hitscan sees it where it has arrived.
    assert_near(
        scan(&game, Cast::ray(Vec3::Y * 5.0, vec3(20.0, 5.0, 0.0))).unwrap().point().x,
        9.5,
        1e-6,
    );
}

#[test]
fn a_bar_turns_within_the_tick_unless_it_teleported_or_was_mirrored() {
    let mut game = game();
    let half_extents = vec3(2.0, 0.01, 0.5);
    let bar = game.spawn((
        Hitbox::cuboid(Vec3::ZERO, half_extents),
        Hitbox::cuboid(Vec2::ZERO, half_extents.xy()),
    ));
    // A round hangs halfway round the quarter turn.
    game.fire(Round::new(vec3(1.0, 1.0, 0.0), Vec3::ZERO));
    game.fire(Round::new(vec2(1.0, 1.0), Vec2::ZERO));
    let turned = Transform::from_rotation(QUARTER_TURN);
    game.ticks(1);
    game.insert(bar, (turned, Teleported));
    game.ticks(1);
    game.insert(bar, turned.with_scale(vec3(-1.0, 1.0, 1.0)));
    game.ticks(1);
    game.insert(bar, turned);
    game.ticks(1);
    assert!(game.take::<RoundHit<3>>().is_empty() && game.take::<RoundHit<2>>().is_empty());
    assert_eq!(game.world().resource::<Rounds<2>>().len(), 1);

    game.insert(bar, Transform::IDENTITY);
    let [hit] = game.collect::<RoundHit<3>>(1)[..] else { panic!("not one hit") };
    let [planar] = game.take::<RoundHit<2>>()[..] else { panic!("not one hit") };
    for (fraction, speed) in [
        (hit.impact.fraction, hit.impact.surface_velocity.norm()),
        (planar.impact.fraction, planar.impact.surface_velocity.norm()),
    ] {
        assert_near(fraction, 0.5 - 0.01 * FRAC_1_SQRT_2 / FRAC_PI_2, 1e-4);
        assert_near(speed * DT * FRAC_1_SQRT_2, FRAC_PI_2, 1e-3);
    }
    // A hitscan sees it as it has arrived.
    assert_near(scan(&game, Cast::ray(Vec3::X * 9.0, Vec3::ZERO)).unwrap().point().x, 2.0, 1e-5);
}

#[test]
fn a_tilted_hitbox_that_only_shifts_does_not_turn_by_rounding() {
    let mut game = game();
    let arm = game.spawn(Hitbox::capsule(vec3(0.1, 0.2, 0.3), vec3(0.7, -0.4, 0.9), 0.1));
    let tilted = Transform::from_rotation(Quat::from_xyzw(0.1, 0.5, -0.3, 0.8).normalize());
    for tick in 0..9 {
        game.insert(arm, tilted.with_translation(Vec3::splat(77.7 * tick as f32)));
        game.ticks(1);
        let movement = game.world().resource::<Hitboxes<3>>().as_slice()[0].rigid_motion();
        assert_eq!(movement.turn.to_bevy(), Vec3::ZERO);
    }
}

#[test]
fn a_hand_that_counts_for_its_tag_does_not_shield_the_head() {
    let mut game = game();
    let hand = Hitbox::sphere(Vec3::X * 9.0, 0.1).with_hits(Hits::OncePerTag);
    let head = Hitbox::sphere(Vec3::X * 10.0, 0.2).with_tag(HEAD);
    game.spawn((HitboxOwner, hand, children![head]));
    game.fire(Round::new(Vec3::ZERO, Vec3::X * 20.0 / DT));
    let tags: Vec<_> = game.collect::<RoundHit<3>>(1).iter().map(|hit| hit.impact.tag()).collect();
    assert_eq!(tags, [Some(0), Some(HEAD)]);
}

#[test]
fn a_copy_or_a_pooled_entity_does_not_sweep_from_where_it_was() {
    let mut game = game();
    let pooled = game.spawn(Hitbox::sphere(Vec3::ZERO, 0.5));
    game.ticks(1);
    game.spawn((game.get::<Hitbox<3>>(pooled), Transform::from_xyz(7.0, 0.0, 0.0)));
    let motions = |game: &Game| -> Vec<_> {
        let hitboxes = game.world().resource::<Hitboxes<3>>().as_slice();
        hitboxes.iter().map(|hitbox| hitbox.motion.to_bevy()).collect()
    };
    game.insert(pooled, (Disabled, Transform::from_xyz(50.0, 0.0, 0.0)));
    game.ticks(1);
    assert_eq!(motions(&game), [Vec3::ZERO]);
    game.world_mut().entity_mut(pooled).remove::<Disabled>();
    game.ticks(1);
    assert_eq!(motions(&game), [Vec3::ZERO; 2]);
}

#[test]
fn an_owner_is_hit_once_and_never_by_its_own_round() {
    let mut game = game();
    let level = game.spawn(Transform::IDENTITY);
    let [shooter, guard] = [0.0, 10.0].map(|x| {
        game.spawn((
            HitboxOwner,
            ChildOf(level),
            Transform::from_xyz(x, 0.0, 0.0),
            Hitbox::sphere(Vec3::ZERO, 0.5),
        ))
    });
    let neck = game.spawn((ChildOf(guard), Transform::from_xyz(-1.0, 0.0, 0.0)));
    let head = game.spawn((ChildOf(neck), Hitbox::sphere(Vec3::ZERO, 0.25).with_tag(HEAD)));
    let zone =
        game.spawn((ChildOf(level), Hitbox::cuboid(Vec3::X * 5.0, Vec3::ONE).into_trigger()));
    game.spawn(Hitbox::sphere(Vec3::X * 3.0, 1.0).with_layers(Layers::only(1)));

    game.fire(
        Round::new(Vec3::ZERO, Vec3::X * 20.0 / DT).with_layers(Layers::only(0)).fired_by(shooter),
    );
    let hits = game.collect::<RoundHit<3>>(2);
    let seen: Vec<_> =
        hits.iter().map(|hit| (hit.entity, hit.shape, hit.impact.tag(), hit.point().x)).collect();
    assert_eq!(
        seen,
        [(Some(zone), Some(zone), Some(0), 4.0), (Some(guard), Some(head), Some(HEAD), 8.75)]
    );
    assert_eq!(hits[0].impact.outcome, Outcome::Triggered);
}

#[test]
fn shapes_follow_turns_scales_and_mirrors() {
    let mut game = game();
    let turned = Transform::from_xyz(10.0, 0.0, 0.0)
        .with_rotation(QUARTER_TURN)
        .with_scale(vec3(3.0, 2.0, 1.0));
    game.spawn((
        turned,
        children![(Transform::from_xyz(1.0, 0.0, 0.0), Hitbox::cuboid(Vec3::ZERO, Vec3::ONE))],
    ));
    // A sprite that is flipped to face left, holding a stick that points up and forward.
    let flipped = Transform::from_xyz(0.0, 0.0, 7.0).with_scale(vec3(-2.0, 2.0, 1.0));
    let raised = Transform::from_rotation(Quat::IDENTITY.lerp(QUARTER_TURN, 0.5));
    game.spawn((flipped, children![(raised, Hitbox::cuboid(Vec2::X, vec2(1.0, 0.1)))]));
    game.spawn((flipped, Hitbox::capsule(vec2(5.0, 0.0), vec2(6.0, 0.0), 0.5)));
    game.ticks(1);

    // The box spans 8 to 12 along x, and 0 to 6 along y.
    assert_near(
        scan(&game, Cast::ray(Vec3::Y * 5.9, vec3(20.0, 5.9, 0.0))).unwrap().point().x,
        8.0,
        1e-5,
    );
    assert_near(
        scan(&game, Cast::ray(vec3(11.9, 9.0, 0.0), Vec3::X * 11.9)).unwrap().point().y,
        6.0,
        1e-5,
    );
    let tip = scan(&game, Cast::ray(vec2(-9.0, 9.0), Vec2::ZERO)).unwrap();
    assert!(tip.point().distance(vec2(-4.0, 4.0) * FRAC_1_SQRT_2) < 1e-5, "{tip:?}");
    assert_near(
        scan(&game, Cast::ray(Vec2::X * -20.0, Vec2::ZERO)).unwrap().point().x,
        -13.0,
        1e-5,
    );
}

#[test]
fn the_order_does_not_follow_archetypes() {
    let mut game = game();
    let twins = [(); 3].map(|()| game.spawn(Hitbox::sphere(Vec3::X * 5.0, 1.0)));
    let first = twins.into_iter().min_by_key(|twin| twin.index_u32());
    for (twin, name) in twins.into_iter().zip(["a", "b", "c"]) {
        game.insert(twin, Name::new(name));
        game.ticks(1);
        assert_eq!(scan(&game, Cast::ray(Vec3::ZERO, Vec3::X * 9.0)).unwrap().entity, first);
    }
}

#[test]
fn homing_rounds_find_the_lowest_tag_of_their_entity() {
    let mut game = game();
    let decoy = Hitbox::sphere(Vec2::NEG_Y * 20.0, 0.5).with_tag(9);
    let parts = children![Hitbox::sphere(Vec2::ZERO, 0.5)];
    let jet = game.spawn((HitboxOwner, decoy, Transform::from_xyz(10.0, 10.0, 0.0), parts));
    game.fire(Round::new(Vec2::ZERO, Vec2::X * 40.0).pursuing(jet, 10.0));
    game.fire(Round::new(Vec2::ZERO, Vec2::X * 40.0).intercepting(jet, 10.0, 4.0));
    let hits: Vec<_> =
        game.collect::<RoundHit<2>>(40).iter().map(|hit| (hit.entity, hit.impact.tag())).collect();
    assert_eq!(hits, [(Some(jet), Some(0)); 2]);
}

#[test]
fn a_bad_hitbox_is_reported_and_the_others_are_still_hit() {
    let mut game = game();
    let ball = Hitbox::sphere(Vec3::X * 5.0, 1.0);
    let negative = game.spawn(Hitbox::cuboid(Vec3::ZERO, vec3(1.0, -1.0, 1.0)));
    let lost = game.spawn((ball, Transform::from_xyz(f32::NAN, 0.0, 0.0)));
    let huge = game.spawn((ball, Transform::from_scale(Vec3::splat(1e30))));
    let shrunk = Transform::from_xyz(0.0, 9.0, 0.0).with_scale(Vec3::ZERO);
    game.spawn((Hitbox::cuboid(Vec3::ZERO, Vec3::ONE), shrunk));
    let [looped, parent] = [(); 2].map(|()| game.spawn(()));
    game.insert(looped, (ball, ChildOf(parent)));
    game.insert(parent, ChildOf(looped));
    let sound = game.spawn(ball);

    game.fire(Round::new(Vec3::ZERO, Vec3::X * 20.0 / DT));
    // The tick alone: Bevy's own propagation of transforms need not survive a loop.
    game.world_mut().run_schedule(FixedLast);
    let errors = game.take::<SwarmError>();
    let mut named: Vec<_> = (errors.iter())
        .map(|error| match error {
            SwarmError::Hitbox { entity, error, .. } => (*entity, error.name),
            other => panic!("{other}"),
        })
        .collect();
    named.sort_by_key(|(_, name)| *name);
    let expected = [
        (looped, "ancestor count"),
        (negative, "half_extents"),
        (lost, "position"),
        (huge, "position"),
    ];
    assert_eq!(named, expected);

    game.world_mut().entity_mut(parent).remove::<ChildOf>();
    game.world_mut().despawn(looped);
    game.insert(lost, Transform::IDENTITY);
    let hit: Vec<_> = game.collect::<RoundHit<3>>(1).iter().map(|hit| hit.entity).collect();
    assert!(hit.len() == 2 && hit.contains(&Some(lost)) && hit.contains(&Some(sound)), "{hit:?}");
    assert_eq!(game.take::<SwarmError>().len(), 2);
}

#[test]
fn rounds_wait_while_there_are_too_many_hitboxes() {
    let mut game = game();
    let ball = Hitbox::sphere(Vec3::Y * 9.0, 0.5);
    let crowd = springald::ballistics::hitbox::MAX_HITBOXES + 1;
    game.world_mut().spawn_batch(core::iter::repeat_n(ball, crowd));
    let id = game.fire(Round::new(Vec3::ZERO, Vec3::X));

    game.world_mut().resource_mut::<Time>().advance_by(core::time::Duration::from_secs_f32(DT));
    game.world_mut().run_schedule(FixedLast);
    let errors = game.take::<SwarmError>();
    assert!(matches!(errors[..], [SwarmError::Step(error)] if error.name == "hitbox count"));
    assert_eq!(game.world().resource::<Rounds<3>>().get(id).unwrap().body.position.x, 0.0);
}

#[test]
fn a_disabled_parent_leaves_its_childs_hitbox_where_it_was() {
    #[derive(Component)]
    struct Stowed;
    let mut game = Game::new(Rounds::<3>::plugin(Pipeline::new()));
    game.world_mut().register_disabling_component::<Stowed>();
    let grandparent = game.spawn(Transform::from_xyz(0.0, 5.0, 0.0));
    let parent =
        game.spawn((Transform::from_xyz(20.0, 0.0, 0.0), HitboxOwner, ChildOf(grandparent)));
    game.spawn((Hitbox::sphere(Vec3::ZERO, 1.0), ChildOf(parent)));
    let centers = |game: &mut Game| {
        game.ticks(1);
        let hitboxes = game.world().resource::<Hitboxes<3>>().as_slice();
        Vec::from_iter(hitboxes.iter().map(|own| (own.center().to_bevy(), own.entity)))
    };
    game.insert(parent, bevy::ecs::entity_disabling::Disabled);
    assert_eq!(centers(&mut game), [(vec3(20.0, 5.0, 0.0), parent.to_bits())]);
    game.insert(parent, Stowed);
    assert_eq!(centers(&mut game), []);
}
