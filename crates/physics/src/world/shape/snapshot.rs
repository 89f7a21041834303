//! Shapes as they are saved: what their constructors take, and no trees.

#[cfg(feature = "world-3d")]
use super::hulled::Form;
use super::{Geometry, MAX_HULL_POINTS, MAX_PARTS, Shape};
use crate::world::Material;
use crate::world::contact::convex::Solid;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use springald_math::internal::bounded;
use springald_math::{Vector2, Vector3};
use std::borrow::Cow;
use std::sync::Arc;

#[cfg(any(feature = "parry2d-031", feature = "parry3d-031"))]
const FROM_PARRY: &str = "a shape made by `Shape::from_parry` cannot be saved";

const MAX_CORNERS: usize = springald_math::geometry::Polygon::<f64>::MAX_VERTICES;
const MAX_SAMPLES: usize = 8193 * 8193;

/// Binary formats number the variants, so all exist under every feature, and new ones go last.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Shape")]
enum Saved<'a, const D: usize> {
    Solid(Solid<D>),
    Mesh(SavedMesh<'a>),
    Heightfield(SavedGround<'a>),
    Polygon(List<'a, Vector2<f32>, MAX_CORNERS>),
    Polyline(List<'a, Vector2<f32>, MAX_PARTS>),
    Cylinder {
        ends: [Vector3<f32>; 2],
        radius: f32,
    },
    Cone {
        base: Vector3<f32>,
        apex: Vector3<f32>,
        radius: f32,
    },
    ConvexHull(List<'a, Vector3<f32>, MAX_HULL_POINTS>),
    /// Only in a world: the shape of the object in this earlier slot.
    SameAs(u32),
    TileMap(SavedTiles),
}

/// A shape as a world saves it, so that copies stay one in the file and in memory again.
pub(crate) enum Shared<S> {
    Own(S),
    SameAs(u32),
}

impl<const D: usize> Serialize for Shared<&Shape<D>> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Own(shape) => shape.serialize(serializer),
            Self::SameAs(slot) => Saved::<D>::SameAs(*slot).serialize(serializer),
        }
    }
}

impl<const D: usize> Shape<D> {
    /// What its clones, and no other shapes, have in common; `None` if it is too small to share anything.
    pub(crate) fn identity(&self) -> Option<(usize, u64)> {
        let address = match self.0.as_ref().ok()? {
            Geometry::Solid(_) => return None,
            #[cfg(feature = "world-3d")]
            Geometry::Mesh(mesh) => {
                return Some((mesh.address(), springald_math::Digest::checksum(mesh)));
            }
            #[cfg(feature = "world-3d")]
            Geometry::Heightfield(ground) => ground.address(),
            #[cfg(feature = "world-3d")]
            Geometry::Hulled(hulled) => Arc::as_ptr(hulled).addr(),
            #[cfg(any(feature = "parry2d-031", feature = "parry3d-031"))]
            Geometry::Assembly(pieces) => Arc::as_ptr(pieces).addr(),
            #[cfg(feature = "parry3d-031")]
            Geometry::Ground(ground) => Arc::as_ptr(ground).addr(),
            #[cfg(feature = "world-2d")]
            Geometry::Polygon(outline) => Arc::as_ptr(outline).addr(),
            #[cfg(feature = "world-2d")]
            Geometry::Polyline(line) => Arc::as_ptr(line).addr(),
            #[cfg(feature = "world-2d")]
            Geometry::Tiles(map) => map.address(),
        };
        Some((address, 0))
    }
}

struct SavedMesh<'a> {
    vertices: List<'a, Vector3<f32>, MAX_PARTS>,
    triangles: List<'a, [u32; 3], MAX_PARTS>,
    materials: List<'a, Material, MAX_PARTS>,
}

springald_math::versioned!(SavedMesh<'a> as "Mesh" { vertices, triangles, materials });

struct SavedGround<'a> {
    columns: u32,
    heights: List<'a, f32, MAX_SAMPLES>,
    cell: [f32; 2],
    origin: Vector3<f32>,
    /// Cells, counted row by row, in rising order.
    holes: List<'a, u32, MAX_SAMPLES>,
    /// The checksum of edited ground is not one that its heights alone can give.
    checksum_offset: u64,
}

springald_math::versioned!(SavedGround<'a> as "Heightfield" {
    columns,
    heights,
    cell,
    origin,
    #[added(2)] holes = List(Cow::Borrowed(&[])),
    #[added(2)] checksum_offset = 0,
});

/// Borrowed when saving, and bounded when loading.
#[derive(Serialize)]
#[serde(transparent)]
struct List<'a, T: Clone, const MAX: usize>(Cow<'a, [T]>);

impl<'de, T: Clone + Deserialize<'de>, const MAX: usize> Deserialize<'de> for List<'_, T, MAX> {
    fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        bounded::<_, T, MAX>(deserializer).map(|items| Self(items.into()))
    }
}

impl<const D: usize> Serialize for Shape<D> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let saved = match self.0.as_ref().map_err(ser::Error::custom)? {
            Geometry::Solid(solid) => Saved::Solid(*solid),
            #[cfg(feature = "world-3d")]
            Geometry::Mesh(mesh) => Saved::Mesh(mesh.into()),
            #[cfg(feature = "world-3d")]
            Geometry::Heightfield(ground) => Saved::Heightfield(ground.into()),
            #[cfg(feature = "world-2d")]
            Geometry::Polygon(outline) => {
                Saved::Polygon(List(outline.0.vertices().iter().map(|at| at.cast()).collect()))
            }
            #[cfg(feature = "world-2d")]
            Geometry::Polyline(line) => Saved::Polyline(List(Cow::from(&line.points))),
            #[cfg(feature = "world-2d")]
            Geometry::Tiles(map) => Saved::TileMap(map.into()),
            #[cfg(feature = "world-3d")]
            Geometry::Hulled(hulled) => match hulled.form {
                Form::Cylinder { ends, radius } => Saved::Cylinder { ends, radius },
                Form::Cone { base, apex, radius } => Saved::Cone { base, apex, radius },
                Form::ConvexHull(ref points) => Saved::ConvexHull(List(points.into())),
            },
            #[cfg(any(feature = "parry2d-031", feature = "parry3d-031"))]
            Geometry::Assembly(_) => return Err(ser::Error::custom(FROM_PARRY)),
            #[cfg(feature = "parry3d-031")]
            Geometry::Ground(_) => return Err(ser::Error::custom(FROM_PARRY)),
        };
        saved.serialize(serializer)
    }
}

impl<'de, const D: usize> Deserialize<'de> for Shape<D> {
    fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        match Shared::deserialize(deserializer)? {
            Shared::Own(shape) => Ok(shape),
            Shared::SameAs(_) => Err(de::Error::custom("only in a world can a shape be another's")),
        }
    }
}

impl<'de, const D: usize> Deserialize<'de> for Shared<Shape<D>> {
    fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        let geometry = match Saved::<D>::deserialize(deserializer)? {
            Saved::SameAs(slot) => return Ok(Self::SameAs(slot)),
            Saved::Solid(solid) => Shape::solid(solid).0,
            #[cfg(feature = "world-3d")]
            Saved::Mesh(mesh) if D == 3 => mesh.build().map(Geometry::Mesh),
            #[cfg(feature = "world-3d")]
            Saved::Heightfield(ground) if D == 3 => ground.build().map(Geometry::Heightfield),
            #[cfg(feature = "world-2d")]
            Saved::Polygon(corners) if D == 2 => Geometry::polygon(corners.0.into_owned()),
            #[cfg(feature = "world-2d")]
            Saved::Polyline(points) if D == 2 => Geometry::polyline(points.0.into_owned()),
            #[cfg(feature = "world-2d")]
            Saved::TileMap(map) if D == 2 => map.build().map(Geometry::Tiles),
            #[cfg(feature = "world-3d")]
            Saved::Cylinder { ends, radius } if D == 3 => Form::Cylinder { ends, radius }.build(),
            #[cfg(feature = "world-3d")]
            Saved::Cone { base, apex, radius } if D == 3 => {
                Form::Cone { base, apex, radius }.build()
            }
            #[cfg(feature = "world-3d")]
            Saved::ConvexHull(points) if D == 3 => Form::ConvexHull(points.0.into()).build(),
            _ => {
                return Err(de::Error::custom(format_args!(
                    "the saved shape is of another dimension than this {D}D world's"
                )));
            }
        };
        geometry.map(|geometry| Self::Own(Shape(Ok(geometry)))).map_err(de::Error::custom)
    }
}

macro_rules! saved_as {
    ($($shape:ty: $saved:ident),*) => {$(
        impl serde::Serialize for $shape {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $saved::from(self).serialize(serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $shape {
            fn deserialize<De: serde::Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
                $saved::deserialize(deserializer)?.build().map_err(serde::de::Error::custom)
            }
        }
    )*};
}

#[cfg(feature = "world-3d")]
mod space {
    use super::{List, SavedGround, SavedMesh};
    use crate::world::{Heightfield, Mesh, WorldError};

    impl<'a> From<&'a Mesh> for SavedMesh<'a> {
        fn from(mesh: &'a Mesh) -> Self {
            Self {
                vertices: List(mesh.vertices().into()),
                triangles: List(mesh.triangles().into()),
                materials: List(mesh.materials().into()),
            }
        }
    }

    impl SavedMesh<'_> {
        pub(super) fn build(self) -> Result<Mesh, WorldError> {
            Mesh::new(self.vertices.0.into_owned(), self.triangles.0)?
                .with_materials(self.materials.0)
        }
    }

    impl<'a> From<&'a Heightfield> for SavedGround<'a> {
        fn from(ground: &'a Heightfield) -> Self {
            let heights = ground.joined_heights();
            let number = |[column, row]: [usize; 2]| (row * (ground.columns() - 1) + column) as u32;
            Self {
                columns: ground.columns() as u32,
                holes: List(ground.holes().map(number).collect()),
                checksum_offset: ground.checksum_offset(&heights),
                heights: List(heights),
                cell: ground.cell(),
                origin: ground.origin(),
            }
        }
    }

    impl SavedGround<'_> {
        pub(super) fn build(self) -> Result<Heightfield, WorldError> {
            const { assert!(Heightfield::MAX_SAMPLES == super::MAX_SAMPLES) };
            Heightfield::at(self.columns as usize, self.heights.0.into(), self.cell, self.origin)?
                .restore(&self.holes.0, self.checksum_offset)
        }
    }

    saved_as!(Mesh: SavedMesh, Heightfield: SavedGround);
}

/// A map's tiles, row by row, in runs.
#[cfg(feature = "world-2d")]
struct SavedTiles {
    size: [u32; 2],
    grid: super::TileGrid,
    /// In the order in which they first appear.
    kinds: Vec<super::Tile>,
    /// Each a kind, and how many tiles in a row are of it.
    runs: Vec<[u32; 2]>,
}

/// Stands in where there are no 2D worlds, so that the variant keeps its number.
#[cfg(not(feature = "world-2d"))]
#[derive(Serialize, Deserialize)]
enum SavedTiles {}

#[cfg(feature = "world-2d")]
mod plane {
    use super::SavedTiles;
    use crate::world::shape::clip;
    use crate::world::{Tile, TileMap, WorldError};
    use springald_math::internal::{Bounded, check};
    use std::collections::BTreeMap;

    const MAX_TILES: usize = TileMap::MAX_TILES;

    springald_math::versioned!(SavedTiles as "TileMap" {
        size,
        grid,
        kinds as Bounded<_, MAX_TILES>,
        runs as Bounded<_, MAX_TILES>,
    });

    impl From<&TileMap> for SavedTiles {
        fn from(map: &TileMap) -> Self {
            let size = map.size();
            let mut kinds = Vec::new();
            let mut numbers = BTreeMap::new();
            let mut runs = Vec::<[u32; 2]>::new();
            for tile in clip([0..size[0], 0..size[1]], size).map(|place| map.get(place)) {
                match runs.last_mut() {
                    Some([kind, length]) if kinds[*kind as usize] == tile => *length += 1,
                    _ => {
                        let kind = numbers.entry(tile.key()).or_insert_with(|| {
                            kinds.push(tile);
                            kinds.len() as u32 - 1
                        });
                        runs.push([*kind, 1]);
                    }
                }
            }
            Self { size: size.map(|tiles| tiles as u32), grid: map.grid(), kinds, runs }
        }
    }

    impl SavedTiles {
        pub(super) fn build(self) -> Result<TileMap, WorldError> {
            let size = self.size.map(|tiles| tiles as usize);
            let mut count = 0_usize;
            check::count("kinds of tile", self.kinds.len(), 1..=MAX_TILES)?;
            for &[kind, length] in &self.runs {
                check::count("kind of tile", kind as usize, 0..=self.kinds.len() - 1)?;
                count = count.saturating_add(length as usize);
            }
            let expected = size[0].saturating_mul(size[1]);
            check::count("tiles in runs", count, expected..=expected)?;
            let mut tiles = self.runs.iter().flat_map(|&[kind, length]| {
                core::iter::repeat_n(self.kinds[kind as usize], length as usize)
            });
            TileMap::from_fn(size, self.grid, |_| tiles.next().unwrap_or(Tile::EMPTY))
        }
    }

    saved_as!(TileMap: SavedTiles);
}
