//! Boxes, spheres and capsules as triangles.

use super::camera::axes_facing;
use super::{Canvas3, Color, Finish};
use springald::math::{self, IntoVector, UnitQuaternion, Vector3};
use std::f32::consts::{FRAC_PI_2, TAU};

/// Corner `i` of a box is on the high side of each axis whose bit is set in `i`.
const BOX_FACES: [[u32; 4]; 6] =
    [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
/// Facets round a sphere, and from its equator to a pole.
const SIDES: u32 = 24;
const BANDS: u32 = 6;

impl Canvas3 {
    /// A box along the axes.
    pub fn cuboid(
        &mut self,
        center: impl IntoVector<f32, 3>,
        half_extents: impl IntoVector<f32, 3>,
        color: Color,
    ) {
        self.oriented_cuboid(center, half_extents, UnitQuaternion::identity(), color);
    }

    /// A box turned about its centre.
    pub fn oriented_cuboid(
        &mut self,
        center: impl IntoVector<f32, 3>,
        half_extents: impl IntoVector<f32, 3>,
        rotation: UnitQuaternion<f32>,
        color: Color,
    ) {
        let center = center.into_vector();
        let half = half_extents.into_vector();
        let corners: [_; 8] = std::array::from_fn(|corner| {
            let signs = Vector3::from_fn(|axis, _| (corner >> axis & 1) as f32 * 2.0 - 1.0);
            center + rotation * half.component_mul(&signs)
        });
        let triangles = BOX_FACES.map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
        self.mesh(&corners, triangles.as_flattened(), color, Finish::Flat);
    }

    /// A sphere.
    pub fn sphere(&mut self, center: impl IntoVector<f32, 3>, radius: f32, color: Color) {
        let center = center.into_vector();
        self.capsule(center, center, radius, color);
    }

    /// Everything within `radius` of the segment from `a` to `b`.
    pub fn capsule(
        &mut self,
        a: impl IntoVector<f32, 3>,
        b: impl IntoVector<f32, 3>,
        radius: f32,
        color: Color,
    ) {
        let a = a.into_vector();
        let b = b.into_vector();
        let [right, up, along] = axes_facing(b - a);
        let mut rim = Vec::new();
        for (end, lowest) in [(a, -FRAC_PI_2), (b, 0.0)] {
            for band in 0..=BANDS {
                let (rise, spread) = math::sin_cos(lowest + FRAC_PI_2 * band as f32 / BANDS as f32);
                rim.extend((0..SIDES).map(|side| {
                    let (sin, cos) = math::sin_cos(TAU * side as f32 / SIDES as f32);
                    (end, (right * cos + up * sin) * spread + along * rise)
                }));
            }
        }
        let quads = (0..(2 * BANDS + 1) * SIDES).flat_map(|at| {
            let next = at - at % SIDES + (at + 1) % SIDES;
            [[at, next, next + SIDES], [at, next + SIDES, at + SIDES]]
        });
        let positions: Vec<_> = rim.iter().map(|(end, normal)| end + normal * radius).collect();
        let first = self.vertices.len();
        self.mesh(&positions, &quads.collect::<Vec<_>>(), color, Finish::Smooth);
        for (vertex, (_, normal)) in self.vertices[first..].iter_mut().zip(rim) {
            vertex.normal = normal;
        }
    }
}
