//! Drawing the level, and what walks and falls in it.

use super::super::lineage::{Ancestry, to_world};
use super::super::{CharacterController, Level, Skeleton};
use super::engine::*;
use super::{draw_solid, in_space, swarm};
use bevy::color::palettes::css;
use bevy::gizmos::GizmoPlugin;
use bevy::prelude::*;
use springald::physics::world::ShapePose;

/// How a level [with gizmos](super::super::LevelPlugin::with_gizmos) is drawn. It is a gizmo group, so Bevy's `GizmoConfigStore`
/// holds it and can switch it off. A colour of `None` hides that thing. Hitboxes are [`SwarmGizmos`](super::SwarmGizmos)'.
#[derive(GizmoConfigGroup, Reflect, Clone, Debug)]
#[reflect(no_auto_register)]
#[non_exhaustive]
pub struct LevelGizmos {
    /// An object of the level. Hulls, cylinders, cones and heightfields are drawn as the box round them.
    pub object_color: Option<Color>,
    /// A character's outline.
    pub character_color: Option<Color>,
    /// The normal of its ground, and of each wall that it touches.
    pub contact_color: Option<Color>,
    /// The line from each joint of a skeleton to its parent.
    pub skeleton_color: Option<Color>,
    /// A mesh, polyline or tile map of more parts than this is drawn as the box round it.
    pub max_parts: usize,
}

impl Default for LevelGizmos {
    fn default() -> Self {
        Self {
            object_color: Some(css::LIGHT_STEEL_BLUE.into()),
            character_color: Some(css::ORCHID.into()),
            contact_color: Some(css::ORANGE.into()),
            skeleton_color: Some(css::WHITE.into()),
            max_parts: 20_000,
        }
    }
}

type Pen<'w, 's> = Gizmos<'w, 's, LevelGizmos>;

pub(in super::super) fn add_level<const D: usize>(app: &mut App) {
    if app.is_plugin_added::<GizmoPlugin>() {
        swarm::add_hitboxes::<D>(app);
        app.init_gizmo_group::<LevelGizmos>()
            .add_systems(PostUpdate, (draw_objects::<D>, draw_characters::<D>));
        if D == 3 {
            app.add_systems(PostUpdate, draw_skeletons.after(TransformSystems::Propagate));
        }
    }
}

fn draw_objects<const D: usize>(level: Option<Res<Level<D>>>, mut pen: Pen) {
    let (Some(level), Some(color)) =
        (level, pen.config_ext.object_color.filter(|_| pen.config.enabled))
    else {
        return;
    };
    let most = pen.config_ext.max_parts;
    for (_, object) in level.iter() {
        let place = |point| in_space(object.pose.to_world(point));
        if let Some(solid) =
            object.shape.wireframe(most, |[start, end]| pen.line(place(start), place(end), color))
        {
            draw_solid(&mut pen, &solid, &object.pose, color);
        }
    }
}

fn draw_characters<const D: usize>(characters: Query<&CharacterController<D>>, mut pen: Pen) {
    let style = pen.config_ext;
    for character in &characters {
        if let Some(color) = style.character_color {
            draw_solid(&mut pen, &character.solid(), &ShapePose::default(), color);
        }
        let Some(color) = style.contact_color else { continue };
        for contact in character.ground().into_iter().chain(character.walls()) {
            pen.ray(
                in_space(contact.point),
                in_space(contact.normal) * character.options().radius,
                color,
            );
        }
    }
}

fn draw_skeletons(skeletons: Query<&Skeleton>, ancestry: Ancestry, mut pen: Pen) {
    let Some(color) = pen.config_ext.skeleton_color.filter(|_| pen.config.enabled) else { return };
    for skeleton in &skeletons {
        let place = |joint: usize| {
            Some(in_space(to_world(*skeleton.joints().get(joint)?, &ancestry)?.origin.cast()))
        };
        for (index, joint) in skeleton.rig().joints().iter().enumerate() {
            if let (Some(start), Some(end)) = (joint.parent.and_then(place), place(index)) {
                pen.line(start, end, color);
            }
        }
    }
}
