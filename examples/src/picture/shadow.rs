//! The sun's shadows, from depth maps.

use super::camera::{View, axes_facing};
use super::raster;
use springald::math::{Aabb, Vector2, Vector3};

/// A fine map round the camera's target and, if the scene is larger, a coarse one over all of it.
pub(super) struct Shadows {
    axes: [Vector3<f32>; 3],
    maps: Vec<Map>,
}

/// The height toward the sun of the first surface that its light meets.
struct Map {
    corner: Vector2<f32>,
    texel: f32,
    side: usize,
    heights: Vec<f32>,
}

impl Shadows {
    /// `casters` are offsets from the eye; `side` is the fine map's, in texels.
    pub(super) fn new(
        casters: &[[Vector3<f32>; 3]],
        sun: Vector3<f32>,
        view: &View,
        side: usize,
    ) -> Self {
        let axes = axes_facing(sun);
        let turn = |point: &Vector3<f32>| Vector3::from(axes.map(|axis| axis.dot(point)));
        let all = Aabb::from_points(casters.as_flattened().iter().map(|point| turn(point).xy()));
        let target = turn(&(view.axes[2] * -view.distance)).xy();
        let near = Aabb::around(target, [0.7 * view.distance; 2]);
        let mut maps = if all.size().max() < 1.5 * near.size().max() {
            vec![Map::new(all, side)]
        } else {
            vec![Map::new(near, side), Map::new(all, side / 2)]
        };
        for map in &mut maps {
            for caster in casters {
                let corners = caster.each_ref().map(|point| map.place(turn(point)));
                raster::fill(corners, [map.side; 2], |texel, height| {
                    map.heights[texel] = map.heights[texel].max(height);
                });
            }
        }
        Self { axes, maps }
    }

    /// How much of the sun reaches a point on a surface whose `normal` is on the sunny side.
    pub(super) fn sunlight(&self, point: &Vector3<f32>, normal: &Vector3<f32>) -> f32 {
        let lit = self.maps.iter().find_map(|map| {
            // Clear of the surface by the filter's reach, so that it does not shade itself.
            let lifted = point + normal * (2.2 * map.texel);
            map.sunlight(map.place(Vector3::from(self.axes.map(|axis| axis.dot(&lifted)))))
        });
        lit.unwrap_or(1.0)
    }
}

impl Map {
    fn new(bounds: Aabb<f32, 2>, side: usize) -> Self {
        let texel = 1.02 * bounds.size().max() / side as f32;
        let corner = bounds.center().add_scalar(-texel * side as f32 / 2.0);
        Self { corner, texel, side, heights: vec![f32::NEG_INFINITY; side * side] }
    }

    fn place(&self, point: Vector3<f32>) -> Vector3<f32> {
        ((point.xy() - self.corner) / self.texel).push(point.z)
    }

    /// The lit share of a square two texels wide; `None` off the map.
    fn sunlight(&self, at: Vector3<f32>) -> Option<f32> {
        let inside = 1.0..(self.side - 2) as f32;
        if !inside.contains(&at.x) || !inside.contains(&at.y) {
            return None;
        }
        let column = at.x as usize;
        let row = at.y as usize;
        let weights = |fraction: f32| [1.0 - fraction, 1.0, fraction];
        let across = weights(at.x - column as f32);
        let down = weights(at.y - row as f32);
        let mut lit = 0.0;
        for y in 0..3 {
            let heights = &self.heights[(row + y - 1) * self.side + column - 1..][..3];
            for x in 0..3 {
                lit += if heights[x] <= at.z { across[x] * down[y] } else { 0.0 };
            }
        }
        Some(lit / 4.0)
    }
}
