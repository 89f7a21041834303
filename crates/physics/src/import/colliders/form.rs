//! Geometry that can be put anywhere, under any stretch.

use super::Primitive;
use crate::import::error::too_large;
use crate::import::{Affine, ImportErrorKind, MAX_TRIANGLES, Soup};
use crate::world::{Material, Object, Shape};
use springald_math::Vector3;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

/// The most stretches of one form that are kept. An animated scale makes a new one every tick.
const MAX_KEPT: usize = 256;

/// How triangles collide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// As they are.
    Triangles,
    /// As the convex hull of them all.
    Hull,
    /// As the convex hull of each piece that hangs together.
    HullOfEachPiece,
}

impl Fit {
    pub(in crate::import) fn new(is_convex: bool) -> Self {
        if is_convex { Self::Hull } else { Self::Triangles }
    }
}

/// What a node collides as. A pose cannot stretch or mirror, so it makes a shape for each stretch, which all its clones share.
#[derive(Clone, Debug)]
pub struct Form(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    kind: Kind,
    /// By the bits of the stretch.
    built: Mutex<BTreeMap<[[u64; 3]; 3], Vec<Object<3>>>>,
}

#[derive(Debug)]
enum Kind {
    Primitive(Primitive),
    Triangles(Soup),
    Hulls(Vec<(Vec<[f32; 3]>, Material)>),
}

impl Form {
    pub(super) fn of_primitive(primitive: Primitive) -> Self {
        Self::of(Kind::Primitive(primitive))
    }

    pub(super) fn of_soup(soup: Soup, fit: Fit) -> Self {
        Self::of(match fit {
            Fit::Triangles => Kind::Triangles(soup),
            _ => Kind::Hulls(soup.clouds(fit == Fit::HullOfEachPiece)),
        })
    }

    fn of(kind: Kind) -> Self {
        Self(Arc::new(Shared { kind, built: Mutex::default() }))
    }

    pub(in crate::import) fn is_primitive(&self) -> bool {
        matches!(self.0.kind, Kind::Primitive(_))
    }

    /// Whether nothing else holds it.
    pub fn is_unused(&self) -> bool {
        Arc::strong_count(&self.0) == 1
    }

    /// Its objects under a stretch that [`Affine::split`] gave, with no pose. Triangles and points that must be built come out of `allowance`.
    ///
    /// # Errors
    ///
    /// A mesh that a world refuses, or too small an allowance.
    pub fn objects(
        &self,
        stretch: &Affine,
        allowance: &mut usize,
    ) -> Result<Vec<Object<3>>, ImportErrorKind> {
        if stretch.is_collapsed() {
            return Ok(Vec::new());
        }
        let key = stretch.axes.map(|axis| axis.map(f64::to_bits).into());
        let mut built = self.0.built.lock().unwrap_or_else(PoisonError::into_inner);
        if !built.contains_key(&key) {
            let objects = self.0.kind.build(stretch, allowance)?;
            if built.len() == MAX_KEPT {
                built.clear();
            }
            built.insert(key, objects);
        }
        Ok(built[&key].clone())
    }
}

impl Kind {
    fn build(
        &self,
        stretch: &Affine,
        allowance: &mut usize,
    ) -> Result<Vec<Object<3>>, ImportErrorKind> {
        let mut spend = |count: usize| {
            let left = allowance.checked_sub(count);
            left.map(|left| *allowance = left).ok_or_else(|| too_large(MAX_TRIANGLES, "triangles"))
        };
        let mut hull = |points: &[Vector3<f64>]| {
            spend(points.len())?;
            Ok(Shape::convex_hull(points.iter().map(|point| stretch.apply(point).cast())))
        };
        match self {
            Self::Primitive(primitive) => {
                let shape =
                    primitive.exactly(stretch).map_or_else(|| hull(&primitive.points()), Ok);
                shape.map(|shape| vec![Object::new(shape)])
            }
            Self::Hulls(clouds) => {
                let objects = clouds.iter().map(|(cloud, material)| {
                    let points: Vec<_> =
                        cloud.iter().map(|&point| Vector3::from(point).cast()).collect();
                    Ok(Object::new(hull(&points)?).with_material(*material))
                });
                objects.collect()
            }
            Self::Triangles(soup) if soup.triangles.is_empty() => Ok(Vec::new()),
            Self::Triangles(soup) => {
                spend(soup.triangles.len().max(soup.vertices.len()))?;
                let mut stretched = Soup::default();
                stretched.append(soup, stretch);
                // One material is the object's, so that a game can change it.
                let first = soup.materials.first().copied().unwrap_or_default();
                if soup.materials.iter().all(|&material| material == first) {
                    stretched.materials.clear();
                }
                Ok(vec![Object::new(stretched.into_mesh()?).with_material(first)])
            }
        }
    }
}
