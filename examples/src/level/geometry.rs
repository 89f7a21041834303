//! Triangles as plain data, and the closed solids that levels are built from.

use springald::math::{self, Aabb, Vector2, Vector3};
use springald::physics::world::{Material, Mesh, WorldError};

/// Earth and turf.
pub const GROUND: Material = Material(0);
/// Walls, towers and floors.
pub const STONE: Material = Material(1);
/// Roofs.
pub const TILE: Material = Material(2);
/// Gates, poles and trunks.
pub const WOOD: Material = Material(3);
/// Barred windows.
pub const IRON: Material = Material(4);
/// Banners.
pub const CLOTH: Material = Material(5);
/// The crowns of trees.
pub const FOLIAGE: Material = Material(6);

/// Triangles whose corners run anticlockwise as seen from the open air.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Geometry {
    /// Positions, in metres.
    pub vertices: Vec<Vector3<f32>>,
    /// Indices into `vertices`.
    pub triangles: Vec<[u32; 3]>,
    /// One for each triangle.
    pub materials: Vec<Material>,
}

/// A strip of ground in x and z: `half_width` to either side of the line from `from` to `to`.
#[derive(Clone, Copy)]
pub(super) struct Strip {
    pub(super) from: Vector2<f32>,
    pub(super) to: Vector2<f32>,
    pub(super) half_width: f32,
}

impl Strip {
    pub(super) fn new(
        from: impl Into<Vector2<f32>>,
        to: impl Into<Vector2<f32>>,
        half_width: f32,
    ) -> Self {
        Self { from: from.into(), to: to.into(), half_width }
    }

    pub(super) fn along(&self) -> Vector2<f32> {
        (self.to - self.from).normalize()
    }

    /// The unit direction to the strip's right, as seen from above.
    pub(super) fn across(&self) -> Vector2<f32> {
        let along = self.along();
        Vector2::new(-along.y, along.x)
    }

    /// The strip of another width whose middle lies `offset` to the right.
    pub(super) fn beside(&self, offset: f32, half_width: f32) -> Self {
        let shift = self.across() * offset;
        Self { from: self.from + shift, to: self.to + shift, half_width }
    }

    pub(super) fn grown(&self, margin: f32) -> Self {
        let shift = self.along() * margin;
        Self { from: self.from - shift, to: self.to + shift, half_width: self.half_width + margin }
    }

    /// Anticlockwise from above, so that the outside is to the right of each side.
    pub(super) fn corners(&self) -> [Vector2<f32>; 4] {
        let side = self.across() * self.half_width;
        [self.from + side, self.to + side, self.to - side, self.from - side]
    }
}

/// The point at `height` over a place given in x and z.
pub(super) fn raised(place: Vector2<f32>, height: f32) -> Vector3<f32> {
    Vector3::new(place.x, height, place.y)
}

/// The unit direction in x and z, `turns` of a circle anticlockwise from +x as seen from above.
pub(super) fn heading(turns: f32) -> Vector2<f32> {
    let (sin, cos) = math::sin_cos(turns * std::f32::consts::TAU);
    Vector2::new(cos, -sin)
}

impl Geometry {
    /// The box round every vertex.
    pub fn bounds(&self) -> Aabb<f32, 3> {
        Aabb::from_points(self.vertices.iter().copied())
    }

    /// The same triangles and materials, ready for a world.
    pub fn mesh(&self) -> Result<Mesh, WorldError> {
        let mesh = Mesh::new(self.vertices.iter().copied(), self.triangles.clone())?;
        mesh.with_materials(self.materials.clone())
    }

    pub(super) fn push(&mut self, triangle: [u32; 3], material: Material) {
        self.triangles.push(triangle);
        self.materials.push(material);
    }

    /// A closed solid through `rings` of `sides` points each, anticlockwise as seen from past the last.
    fn loft(&mut self, rings: &[Vector3<f32>], sides: u32, material: Material) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(rings);
        let last = self.vertices.len() as u32 - sides;
        for at in first..last {
            let next = if (at - first + 1).is_multiple_of(sides) { at + 1 - sides } else { at + 1 };
            self.push([at, next, next + sides], material);
            self.push([at, next + sides, at + sides], material);
        }
        for side in 2..sides {
            self.push([first, first + side, first + side - 1], material);
            self.push([last, last + side - 1, last + side], material);
        }
    }

    /// A box that stands on `strip`, between two heights.
    pub(super) fn block(&mut self, strip: Strip, heights: [f32; 2], material: Material) {
        let rings = heights.map(|height| strip.corners().map(|corner| raised(corner, height)));
        self.loft(rings.as_flattened(), 4, material);
    }

    /// A roof over `strip`, from its eaves to its ridge, whose ends lean in by `hip`.
    pub(super) fn roof(
        &mut self,
        strip: Strip,
        [eaves, ridge]: [f32; 2],
        hip: f32,
        material: Material,
    ) {
        let side = strip.across() * strip.half_width;
        let lean = strip.along() * hip;
        let end = |at: Vector2<f32>, top: Vector2<f32>| {
            [raised(at + side, eaves), raised(at - side, eaves), raised(top, ridge)]
        };
        let ends = [end(strip.from, strip.from + lean), end(strip.to, strip.to - lean)];
        self.loft(ends.as_flattened(), 3, material);
    }

    /// A solid turned about a vertical axis; `profile` holds radii and heights, from the foot up.
    pub(super) fn turn(
        &mut self,
        axis: Vector2<f32>,
        sides: u32,
        profile: &[(f32, f32)],
        material: Material,
    ) {
        let rings = profile.iter().flat_map(|&(radius, height)| {
            let rim = (0..sides).map(move |side| heading(side as f32 / sides as f32) * radius);
            rim.map(move |offset| raised(axis + offset, height))
        });
        self.loft(&rings.collect::<Vec<_>>(), sides, material);
    }
}
