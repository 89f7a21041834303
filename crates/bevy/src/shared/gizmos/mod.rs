//! Debug drawing.

mod level;
mod swarm;

pub use {level::LevelGizmos, swarm::SwarmGizmos};
pub(super) use {level::add_level, swarm::add_swarm};

use super::convert::in_space;
use super::engine::{self, *};
use bevy::prelude::*;
use springald::math::SVector;
use springald::physics::world::{ShapePose, Solid};

fn draw_solid<const D: usize, G: GizmoConfigGroup>(
    pen: &mut Gizmos<G>,
    solid: &Solid<D>,
    pose: &ShapePose<D>,
    color: Color,
) {
    let place = |point| in_space(pose.to_world(point));
    match *solid {
        Solid::Capsule { ends, radius } => {
            draw_capsule::<D, G>(pen, ends.map(place), radius * pose.scale, color)
        }
        Solid::Cuboid { center, half_extents, axes } => {
            // Each bit of `code` picks a side along one axis.
            let corner = |code: usize| {
                let side = |axis: usize| if code >> axis & 1 == 1 { 1.0 } else { -1.0 };
                place(center + axes * SVector::from_fn(|axis, _| half_extents[axis] * side(axis)))
            };
            for (code, axis) in (0..1 << D).flat_map(|code| (0..D).map(move |axis| (code, axis))) {
                if code >> axis & 1 == 0 {
                    pen.line(corner(code), corner(code | 1 << axis), color);
                }
            }
        }
        _ => {}
    }
}

fn draw_capsule<const D: usize, G: GizmoConfigGroup>(
    pen: &mut Gizmos<G>,
    [start, end]: [Vec3; 2],
    radius: f32,
    color: Color,
) {
    let center = start.midpoint(end);
    let length = start.distance(end);
    match (D, (end - start).try_normalize()) {
        (2, None) => drop(pen.circle(center, radius, color)),
        (_, None) => drop(pen.sphere(center, radius, color)),
        (2, Some(up)) => {
            let pose = Isometry2d::new(center.xy(), Rot2 { cos: up.y, sin: -up.x });
            pen.primitive_2d(&Capsule2d::new(radius, length), pose, color);
        }
        (_, Some(up)) => {
            let pose = Isometry3d::new(center, Quat::from_rotation_arc(Vec3::Y, up));
            pen.primitive_3d(&Capsule3d::new(radius, length), pose, color);
        }
    }
}
