//! The lines that reach Bevy's renderer.

use super::game::{DT, Game, assert_near};
use crate::base::prelude::*;
use bevy::gizmos::{GizmoHandles, GizmoPlugin};
use bevy::prelude::*;
use core::any::TypeId;

fn game(plugin: impl Plugin) -> Game {
    let meshes = |app: &mut App| {
        app.init_asset::<Mesh>().init_asset::<bevy::mesh::skinning::SkinnedMeshInverseBindposes>();
    };
    Game::new((AssetPlugin::default(), meshes, GizmoPlugin, plugin))
}

/// The ends of every line, and the points of every strip, that have the colour that `pick` picks.
fn drawn<G: GizmoConfigGroup>(game: &Game, pick: fn(&G) -> Option<Color>) -> Vec<Vec3> {
    let color = pick(&G::default()).unwrap().to_linear();
    let handles = game.world().resource::<GizmoHandles>().handles();
    let Some(handle) = &handles[&TypeId::of::<G>()] else { return Vec::new() };
    let lines = game.world().resource::<Assets<GizmoAsset>>().get(handle).unwrap().buffer();
    let points = lines.list_positions.iter().chain(&lines.strip_positions);
    let colors = lines.list_colors.iter().chain(&lines.strip_colors);
    points
        .zip(colors)
        .filter(|(point, own)| point.is_finite() && **own == color)
        .map(|(point, _)| *point)
        .collect()
}

#[test]
fn rounds_impacts_and_boxes_are_drawn_where_they_are() {
    let mut game = game(Rounds::<3>::plugin(Pipeline::new()).with_gizmos());
    game.spawn((
        Hitbox::cuboid(Vec3::ZERO, vec3(0.5, 1.0, 2.0)),
        Transform::from_xyz(1.0, 0.0, 0.0),
    ));
    game.fire(Round::new(Vec3::ZERO, Vec3::X / DT));
    game.fire(Round::new(Vec3::ZERO, Vec3::NEG_X * 50.0));
    game.ticks(1);

    let streak = drawn(&game, |style: &SwarmGizmos| style.round_color);
    assert!(streak.len() == 2 && streak[1] == Vec3::NEG_X * 50.0 * DT);
    assert_near(streak[0].x - streak[1].x, 1.0, 1e-6);
    let normal = drawn(&game, |style: &SwarmGizmos| style.impact_color);
    assert!(
        normal.len() == 2 && normal[0] == Vec3::X * 0.5 && normal[1].distance(Vec3::X * 0.2) < 1e-6
    );
    let edges = drawn(&game, |style: &SwarmGizmos| style.hitbox_color);
    assert!(
        edges.len() == 24 && edges.iter().all(|end| (end - Vec3::X).abs() == vec3(0.5, 1.0, 2.0))
    );
    assert_eq!(edges.chunks(2).map(|ends| ends[0].distance(ends[1])).sum::<f32>(), 28.0);

    game.ticks(32);
    assert_eq!(drawn(&game, |style: &SwarmGizmos| style.impact_color), []);
    game.world_mut()
        .resource_mut::<GizmoConfigStore>()
        .config_mut::<SwarmGizmos>()
        .1
        .hitbox_color = None;
    game.ticks(1);
    assert_eq!(drawn(&game, |style: &SwarmGizmos| style.hitbox_color), []);
}

#[test]
fn a_slanted_capsules_outline_lies_on_it() {
    let start = vec3(1.0, 2.0, 0.0);
    let end = vec3(4.0, 6.0, 0.0);
    let mut flat = game(Rounds::<2>::plugin(Pipeline::new()).with_gizmos());
    let mut solid = game(Rounds::<3>::plugin(Pipeline::new()).with_gizmos());
    flat.spawn(Hitbox::capsule(start.xy(), end.xy(), 0.5).into_trigger());
    solid.spawn(Hitbox::capsule(start, end, 0.5).into_trigger());
    for game in [&mut flat, &mut solid] {
        game.ticks(1);
        let outline = drawn(game, |style: &SwarmGizmos| style.trigger_color);
        assert!(outline.len() > 20);
        for point in outline {
            assert_near(Segment3d::new(start, end).closest_point(point).distance(point), 0.5, 1e-4);
        }
    }
}

#[test]
fn a_server_without_gizmos_runs_the_same_plugin() {
    let mut game = Game::new(Rounds::<2>::plugin(Pipeline::new()).with_gizmos());
    game.fire(Round::new(Vec2::ZERO, Vec2::X).with_lifetime(1));
    assert_eq!(game.collect::<Expiry<2>>(3).len(), 1);
}

#[test]
fn the_level_and_its_characters_are_drawn_where_they_are() {
    use crate::base::{CharacterController, LevelGizmos, LevelObject};
    let mut game = game(Level::<3>::plugin().with_gizmos());
    let corners = [vec3(-4.0, 0.0, -4.0), vec3(0.0, 0.0, 4.0), vec3(4.0, 0.0, -4.0)];
    let floor = springald::physics::world::Mesh::new(corners, [[0, 1, 2]]).unwrap();
    game.spawn((LevelObject::new(floor), Transform::from_xyz(0.0, 2.0, 0.0)));
    game.spawn((
        CharacterController::<3>::new(default()).unwrap(),
        Transform::from_xyz(0.0, 2.0, 0.0),
    ));
    game.ticks(2);

    let edges = [0, 1, 1, 2, 2, 0].map(|at| corners[at] + Vec3::Y * 2.0);
    assert_eq!(drawn(&game, |style: &LevelGizmos| style.object_color), edges);
    let heights = Vec::from_iter(
        drawn(&game, |style: &LevelGizmos| style.character_color).iter().map(|point| point.y),
    );
    assert_near(heights.iter().copied().fold(9.0, f32::min), 2.0, 0.01);
    assert_near(heights.iter().copied().fold(0.0, f32::max), 3.8, 0.01);
    assert_near(drawn(&game, |style: &LevelGizmos| style.contact_color)[1].y, 2.3, 0.01);

    game.world_mut().resource_mut::<GizmoConfigStore>().config_mut::<LevelGizmos>().1.max_parts = 0;
    game.ticks(1);
    assert_eq!(drawn(&game, |style: &LevelGizmos| style.object_color).len(), 24);
}
