//! The lines that reach Bevy's renderer.

use crate::game::{DT, Game, assert_near};
use bevy::gizmos::{GizmoHandles, GizmoPlugin};
use bevy::prelude::*;
use core::any::TypeId;
use springald_bevy::bevy_019::prelude::*;

fn game<const D: usize>(swarm: springald_bevy::bevy_019::SwarmPlugin<D>) -> Game {
    let meshes = |app: &mut App| {
        app.init_asset::<Mesh>().init_asset::<bevy::mesh::skinning::SkinnedMeshInverseBindposes>();
    };
    Game::new((AssetPlugin::default(), meshes, GizmoPlugin, swarm.with_gizmos()))
}

/// The ends of every line, and the points of every strip, that have the colour that `pick` picks.
fn drawn(game: &Game, pick: fn(&SwarmGizmos) -> Option<Color>) -> Vec<Vec3> {
    let color = pick(&SwarmGizmos::default()).unwrap().to_linear();
    let handles = game.world().resource::<GizmoHandles>().handles();
    let Some(handle) = &handles[&TypeId::of::<SwarmGizmos>()] else { return Vec::new() };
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
    let mut game = game(Rounds::<3>::plugin(Pipeline::new()));
    game.spawn((
        Hitbox::cuboid(Vec3::ZERO, vec3(0.5, 1.0, 2.0)),
        Transform::from_xyz(1.0, 0.0, 0.0),
    ));
    game.fire(Round::new(Vec3::ZERO, Vec3::X / DT));
    game.fire(Round::new(Vec3::ZERO, Vec3::NEG_X * 50.0));
    game.ticks(1);

    let streak = drawn(&game, |style| style.round_color);
    assert!(streak.len() == 2 && streak[1] == Vec3::NEG_X * 50.0 * DT);
    assert_near(streak[0].x - streak[1].x, 1.0, 1e-6);
    let normal = drawn(&game, |style| style.impact_color);
    assert!(
        normal.len() == 2 && normal[0] == Vec3::X * 0.5 && normal[1].distance(Vec3::X * 0.2) < 1e-6
    );
    let edges = drawn(&game, |style| style.hitbox_color);
    assert!(
        edges.len() == 24 && edges.iter().all(|end| (end - Vec3::X).abs() == vec3(0.5, 1.0, 2.0))
    );
    assert_eq!(edges.chunks(2).map(|ends| ends[0].distance(ends[1])).sum::<f32>(), 28.0);

    game.ticks(32);
    assert_eq!(drawn(&game, |style| style.impact_color), []);
    game.world_mut()
        .resource_mut::<GizmoConfigStore>()
        .config_mut::<SwarmGizmos>()
        .1
        .hitbox_color = None;
    game.ticks(1);
    assert_eq!(drawn(&game, |style| style.hitbox_color), []);
}

#[test]
fn a_slanted_capsules_outline_lies_on_it() {
    let start = vec3(1.0, 2.0, 0.0);
    let end = vec3(4.0, 6.0, 0.0);
    let mut flat = game(Rounds::<2>::plugin(Pipeline::new()));
    let mut solid = game(Rounds::<3>::plugin(Pipeline::new()));
    flat.spawn(Hitbox::capsule(start.xy(), end.xy(), 0.5).into_trigger());
    solid.spawn(Hitbox::capsule(start, end, 0.5).into_trigger());
    for game in [&mut flat, &mut solid] {
        game.ticks(1);
        let outline = drawn(game, |style| style.trigger_color);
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
