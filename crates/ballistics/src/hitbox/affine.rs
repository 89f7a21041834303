//! A hitbox under a scene graph's transform. For `springald-bevy`; not public API.

use super::Hitbox;
use super::shape::{Axes, squared_up};
use springald_math::SVector;
use springald_math::internal::direction;
use springald_physics::world::internal::Solid;

impl<const D: usize> Hitbox<D> {
    /// The same hitbox with each point `x` at `linear·x + offset`. A radius grows as the longest column
    /// of `linear`, and a box that would be sheared grows to hold that shape.
    #[doc(hidden)]
    #[must_use]
    pub fn transformed(self, linear: &Axes<D>, offset: SVector<f32, D>) -> Self {
        let solid = match self.solid {
            Solid::Capsule { ends, radius } => Solid::Capsule {
                ends: ends.map(|end| linear * end + offset),
                radius: radius * linear.column_iter().map(|axis| axis.norm()).fold(0.0, f32::max),
            },
            Solid::Cuboid { center, half_extents, axes } => {
                let edges = linear * axes;
                let units = edges.data.0.map(|edge| direction(edge.into()).unwrap_or(edge.into()));
                let axes = squared_up(Axes::from_columns(&units)).unwrap_or(Axes::identity());
                let half_extents = axes.tr_mul(&edges).abs() * half_extents;
                Solid::Cuboid { center: linear * center + offset, half_extents, axes }
            }
        };
        Self { solid, ..self }
    }

    /// Its shape, to draw.
    #[doc(hidden)]
    pub fn solid(&self) -> Solid<D> {
        self.solid
    }
}
