//! Drawing a swarm and its targets.

use super::super::{Hitboxes, RoundHit, Rounds};
use super::engine::*;
use super::{draw_capsule, draw_solid, in_space};
use bevy::color::palettes::css;
use bevy::gizmos::GizmoPlugin;
use bevy::prelude::*;
use core::time::Duration;
use springald::physics::world::ShapePose;

/// How swarms [with gizmos](super::super::SwarmPlugin::with_gizmos) are drawn. It is a gizmo group, so Bevy's
/// `GizmoConfigStore` holds it and can switch it off. A colour of `None` hides that thing.
#[derive(GizmoConfigGroup, Reflect, Clone, Debug)]
#[reflect(no_auto_register)]
#[non_exhaustive]
pub struct SwarmGizmos {
    /// A round: its streak, and its outline if it has a radius.
    pub round_color: Option<Color>,
    /// The normal at an impact.
    pub impact_color: Option<Color>,
    /// A hitbox.
    pub hitbox_color: Option<Color>,
    /// A trigger zone.
    pub trigger_color: Option<Color>,
    /// A round's streak is as long as it flies in this time.
    pub streak: Duration,
    /// How long an impact stays.
    pub impact_lifetime: Duration,
    /// The length of an impact's normal, in the world's units.
    pub normal_length: f32,
}

impl Default for SwarmGizmos {
    fn default() -> Self {
        Self {
            round_color: Some(css::GOLD.into()),
            impact_color: Some(css::TOMATO.into()),
            hitbox_color: Some(css::SPRING_GREEN.into()),
            trigger_color: Some(css::DEEP_SKY_BLUE.into()),
            streak: Duration::from_millis(20),
            impact_lifetime: Duration::from_millis(500),
            normal_length: 0.3,
        }
    }
}

type Pen<'w, 's> = Gizmos<'w, 's, SwarmGizmos>;

/// Present once the hitboxes of `D` dimensions are drawn, which plugins share.
#[derive(Resource)]
struct DrawsHitboxes<const D: usize>;

pub(in super::super) fn add_swarm<const D: usize, U: Send + Sync + 'static>(app: &mut App) {
    if app.is_plugin_added::<GizmoPlugin>() {
        add_hitboxes::<D>(app);
        app.add_systems(PostUpdate, (draw_rounds::<D, U>, draw_impacts::<D, U>));
    }
}

pub(super) fn add_hitboxes<const D: usize>(app: &mut App) {
    if !app.world().contains_resource::<DrawsHitboxes<D>>() {
        app.init_gizmo_group::<SwarmGizmos>();
        app.insert_resource(DrawsHitboxes::<D>).add_systems(PostUpdate, draw_hitboxes::<D>);
    }
}

fn draw_rounds<const D: usize, U: Send + Sync>(rounds: Res<Rounds<D, U>>, mut pen: Pen) {
    let Some(color) = pen.config_ext.round_color.filter(|_| pen.config.enabled) else { return };
    let streak = pen.config_ext.streak.as_secs_f32();
    for round in rounds.iter() {
        let position = in_space(round.position);
        pen.line(position - in_space(round.velocity) * streak, position, color);
        if round.radius > 0.0 {
            draw_capsule::<D, _>(&mut pen, [position; 2], round.radius, color);
        }
    }
}

fn draw_impacts<const D: usize, U: Send + Sync + 'static>(
    mut hits: MessageReader<RoundHit<D, U>>,
    time: Res<Time>,
    mut marks: Local<Vec<(Duration, Vec3, Vec3)>>,
    mut pen: Pen,
) {
    let style = pen.config_ext;
    let now = time.elapsed();
    let impacts = hits.read().map(|hit| hit.impact);
    marks.extend(impacts.map(|impact| (now, in_space(impact.point), in_space(impact.normal))));
    marks.retain(|&(made, ..)| now.saturating_sub(made) < style.impact_lifetime);
    let Some(color) = style.impact_color else { return };
    for &(_, point, normal) in &marks {
        pen.ray(point, normal * style.normal_length, color);
    }
}

fn draw_hitboxes<const D: usize>(hitboxes: Res<Hitboxes<D>>, mut pen: Pen) {
    let style = pen.config_ext;
    for hitbox in hitboxes.arrived() {
        let color = if hitbox.is_trigger { style.trigger_color } else { style.hitbox_color };
        let Some(color) = color else { continue };
        draw_solid(&mut pen, &hitbox.solid(), &ShapePose::default(), color);
    }
}
