//! The shapes that a [`StaticWorld`](super::StaticWorld) holds.

#[cfg(any(feature = "parry2d-031", feature = "parry3d-031"))]
mod assembly;
#[cfg(feature = "parry3d-031")]
pub(super) mod ground;
#[cfg(feature = "world-3d")]
mod heightfield;
#[cfg(feature = "world-3d")]
mod hulled;
#[cfg(feature = "world-3d")]
mod mesh;
#[cfg(feature = "world-3d")]
mod patches;
#[cfg(feature = "world-2d")]
mod polyline;
#[cfg(feature = "serde")]
mod snapshot;
mod stretch;
#[cfg(feature = "world-2d")]
mod tiles;
mod wireframe;

#[cfg(any(feature = "parry2d-031", feature = "parry3d-031"))]
pub(super) use assembly::Assembly;
#[cfg(feature = "world-2d")]
pub use tiles::{Tile, TileGrid, TileMap};
#[cfg(feature = "world-3d")]
pub use {heightfield::Heightfield, mesh::Mesh};

#[cfg(feature = "serde")]
pub(super) use snapshot::Shared;
#[cfg(feature = "world-3d")]
pub(super) use {heightfield::Grid as HeightGrid, mesh::MeshLeaves, patches::Patches};

use super::contact::convex::Solid;
use super::{MAX_COORDINATE, WorldError};
use core::ops::Range;
use springald_math::internal::check;
use springald_math::{Aabb, Checksum, Digest, IntoVector, SVector};
use std::sync::Arc;
#[cfg(feature = "world-2d")]
use {
    super::contact::convex::Outline, springald_math::geometry::Polygon,
    springald_math::internal::convert,
};

/// The most vertices, triangles or segments in one shape.
pub(super) const MAX_PARTS: usize = 1 << 24;

/// The most points in a convex hull.
#[cfg(any(feature = "world-3d", feature = "serde"))]
const MAX_HULL_POINTS: usize = 4096;

/// Geometry, in a frame of its own: the world's, unless its object has a [pose](super::Object::with_pose). Clones share whatever is large.
///
/// Balls, capsules, boxes, the other convex shapes and tile maps are solid; meshes, heightfields, segments and polylines are
/// surfaces with two sides. A bad number is reported when the shape is
/// [inserted](super::StaticWorld::insert), so that making one needs no `?`.
#[derive(Clone, Debug)]
pub struct Shape<const D: usize>(pub(super) Result<Geometry<D>, WorldError>);

#[derive(Clone, Debug)]
pub(super) enum Geometry<const D: usize> {
    Solid(Solid<D>),
    #[cfg(feature = "world-3d")]
    Mesh(Mesh),
    #[cfg(feature = "world-3d")]
    Heightfield(Heightfield),
    #[cfg(feature = "world-3d")]
    Hulled(Arc<hulled::Hulled>),
    #[cfg(any(feature = "parry2d-031", feature = "parry3d-031"))]
    Assembly(Arc<Assembly<D>>),
    #[cfg(feature = "parry3d-031")]
    Ground(Arc<ground::Ground>),
    #[cfg(feature = "world-2d")]
    Polygon(Arc<Outline>),
    #[cfg(feature = "world-2d")]
    Polyline(Arc<polyline::Polyline>),
    #[cfg(feature = "world-2d")]
    Tiles(TileMap),
}

impl<const D: usize> Shape<D> {
    /// A sphere; in 2D, a circle.
    pub fn sphere(center: impl IntoVector<f32, D>, radius: f32) -> Self {
        let center = center.into_vector();
        Self::capsule(center, center, radius)
    }

    /// Everything within `radius` of the segment from `start` to `end`.
    pub fn capsule(
        start: impl IntoVector<f32, D>,
        end: impl IntoVector<f32, D>,
        radius: f32,
    ) -> Self {
        Self::solid(Solid::Capsule { ends: [start.into_vector(), end.into_vector()], radius })
    }

    /// An axis-aligned box. One of no thickness still blocks.
    pub fn cuboid(center: impl IntoVector<f32, D>, half_extents: impl IntoVector<f32, D>) -> Self {
        Self::solid(Solid::aligned(center.into_vector(), half_extents.into_vector()))
    }

    pub(super) fn solid(solid: Solid<D>) -> Self {
        Self(solid.validate().map(|()| Geometry::Solid(solid)).map_err(Into::into))
    }

    /// No less than how far it reaches from the middle of its [`bounds`](Self::bounds). Once it is turned, that may
    /// hold it more closely than they do.
    pub(super) fn radius(&self) -> f64 {
        match &self.0 {
            #[cfg(feature = "world-3d")]
            Ok(Geometry::Mesh(mesh)) => mesh.radius(),
            _ => f64::INFINITY,
        }
    }

    /// A box round the shape; empty for one that would be refused.
    pub fn bounds(&self) -> Aabb<f32, D> {
        /// Each variant below exists in one dimension only, so this changes nothing but the type.
        fn same<const FROM: usize, const D: usize>(bounds: Aabb<f32, FROM>) -> Aabb<f32, D> {
            Aabb::new(bounds.min.fixed_resize(0.0), bounds.max.fixed_resize(0.0))
        }
        match &self.0 {
            Err(_) => Aabb::empty(),
            Ok(Geometry::Solid(solid)) => solid.bounds(),
            #[cfg(feature = "world-3d")]
            Ok(Geometry::Mesh(mesh)) => same(mesh.bounds()),
            #[cfg(feature = "world-3d")]
            Ok(Geometry::Heightfield(ground)) => same(ground.bounds()),
            #[cfg(feature = "world-3d")]
            Ok(Geometry::Hulled(hulled)) => same(hulled.placed.bounds),
            #[cfg(any(feature = "parry2d-031", feature = "parry3d-031"))]
            Ok(Geometry::Assembly(pieces)) => pieces.tree.bounds(),
            #[cfg(feature = "parry3d-031")]
            Ok(Geometry::Ground(ground)) => same(ground.tree.bounds()),
            #[cfg(feature = "world-2d")]
            Ok(Geometry::Polygon(outline)) => same(Aabb::<f32, 2>::from_points(
                outline.0.vertices().iter().map(|corner| convert(*corner)),
            )),
            #[cfg(feature = "world-2d")]
            Ok(Geometry::Polyline(line)) => same(line.tree.bounds()),
            #[cfg(feature = "world-2d")]
            Ok(Geometry::Tiles(map)) => same(map.bounds()),
        }
    }
}

#[cfg(feature = "world-3d")]
impl Shape<3> {
    /// A box turned by `rotation` about its centre.
    pub fn oriented_cuboid(
        center: impl IntoVector<f32, 3>,
        half_extents: impl IntoVector<f32, 3>,
        rotation: springald_math::UnitQuaternion<f32>,
    ) -> Self {
        Self::solid(Solid::<3>::turned(center.into_vector(), half_extents.into_vector(), rotation))
    }
}

#[cfg(feature = "world-2d")]
impl Shape<2> {
    /// A box turned anticlockwise about its centre by `angle` radians.
    pub fn rectangle(
        center: impl IntoVector<f32, 2>,
        half_extents: impl IntoVector<f32, 2>,
        angle: f32,
    ) -> Self {
        Self::solid(Solid::<2>::turned(center.into_vector(), half_extents.into_vector(), angle))
    }

    /// A wall of no thickness. Its front is on the right, looking from `start` to `end`.
    pub fn segment(start: impl IntoVector<f32, 2>, end: impl IntoVector<f32, 2>) -> Self {
        Self::capsule(start, end, 0.0)
    }

    /// A chain of [segments](Shape::segment) through up to 16,777,216 points. Repeat the first to close it.
    pub fn polyline<V: IntoVector<f32, 2>>(points: impl IntoIterator<Item = V>) -> Self {
        Self(Geometry::polyline(points))
    }

    /// A convex polygon, from its corners in order, either way round.
    pub fn polygon<V: IntoVector<f32, 2>>(corners: impl IntoIterator<Item = V>) -> Self {
        Self(Geometry::polygon(corners))
    }
}

#[cfg(feature = "world-2d")]
impl<const D: usize> Geometry<D> {
    fn polyline<V: IntoVector<f32, 2>>(
        points: impl IntoIterator<Item = V>,
    ) -> Result<Self, WorldError> {
        Ok(Self::Polyline(Arc::new(polyline::Polyline::new(vertices(points)?))))
    }

    fn polygon<V: IntoVector<f32, 2>>(
        corners: impl IntoIterator<Item = V>,
    ) -> Result<Self, WorldError> {
        let corners = vertices(corners)?.into_iter().map(convert::<f32, f64, 2>);
        Ok(Self::Polygon(Arc::new(Outline(Polygon::new(corners)?))))
    }
}

#[cfg(feature = "world-3d")]
impl From<Mesh> for Shape<3> {
    fn from(mesh: Mesh) -> Self {
        Self(Ok(Geometry::Mesh(mesh)))
    }
}

#[cfg(feature = "world-3d")]
impl From<Heightfield> for Shape<3> {
    fn from(ground: Heightfield) -> Self {
        Self(Ok(Geometry::Heightfield(ground)))
    }
}

#[cfg(feature = "world-2d")]
impl From<TileMap> for Shape<2> {
    fn from(map: TileMap) -> Self {
        Self(Ok(Geometry::Tiles(map)))
    }
}

impl<const D: usize> Digest for Shape<D> {
    fn digest(&self, sum: &mut Checksum) {
        match &self.0 {
            Err(_) => sum,
            Ok(Geometry::Solid(solid)) => sum.add(&0_u8).add(solid),
            #[cfg(feature = "world-3d")]
            Ok(Geometry::Mesh(mesh)) => sum.add(&1_u8).add(mesh),
            #[cfg(feature = "world-3d")]
            Ok(Geometry::Heightfield(ground)) => sum.add(&2_u8).add(ground),
            #[cfg(feature = "world-2d")]
            Ok(Geometry::Polygon(outline)) => sum.add(&3_u8).add(outline.0.vertices()),
            #[cfg(feature = "world-2d")]
            Ok(Geometry::Polyline(line)) => sum.add(&4_u8).add(&line.checksum),
            #[cfg(feature = "world-3d")]
            Ok(Geometry::Hulled(hulled)) => sum.add(&5_u8).add(&**hulled),
            #[cfg(any(feature = "parry2d-031", feature = "parry3d-031"))]
            Ok(Geometry::Assembly(pieces)) => sum.add(&6_u8).add(&pieces.checksum),
            #[cfg(feature = "parry3d-031")]
            Ok(Geometry::Ground(ground)) => sum.add(&8_u8).add(&ground.checksum),
            #[cfg(feature = "world-2d")]
            Ok(Geometry::Tiles(map)) => sum.add(&7_u8).add(map),
        };
    }
}

/// Each `[column, row]` of `region` that lies in a grid of this `size`, row by row.
fn clip(region: [Range<usize>; 2], size: [usize; 2]) -> impl Iterator<Item = [usize; 2]> {
    let [columns, rows] = [0, 1].map(|axis| region[axis].start..region[axis].end.min(size[axis]));
    rows.flat_map(move |row| columns.clone().map(move |column| [column, row]))
}

/// What one item of an editable shape adds to its checksum. A sum can be kept up to date, whatever the order of edits.
fn term(index: usize, item: impl Digest) -> u64 {
    (index, item).checksum()
}

/// Collects vertices, stopping at the first bad one and at the limit.
fn vertices<V: IntoVector<f32, D>, const D: usize>(
    vertices: impl IntoIterator<Item = V>,
) -> Result<Vec<SVector<f32, D>>, WorldError> {
    let check = |(index, vertex): (usize, V)| {
        let vertex = vertex.into_vector();
        check::count("vertex count", index + 1, 0..=MAX_PARTS)?;
        match vertex.iter().find(|value| !(value.abs() <= MAX_COORDINATE)) {
            Some(&value) => Err(WorldError::BadVertex { index, value }),
            None => Ok(vertex),
        }
    };
    vertices.into_iter().enumerate().map(check).collect()
}
