//! Exact queries on one convex piece, in `f64`.
//!
//! They work on differences of `f32` coordinates, which `f64` rounds 2²⁹ times more finely than the coordinates
//! themselves, so they are as good 5 km out, and on a 500 m face, as at the origin. The SIMD code round them only
//! rules pieces out.

mod capsule;
mod clearance;
mod cuboid;
#[cfg(feature = "world-2d")]
mod face;
mod features;
mod frame;
#[cfg(feature = "world-3d")]
mod frustum;
#[cfg(any(feature = "world-3d", feature = "parry2d-031"))]
mod gjk;
#[cfg(any(feature = "world-3d", feature = "parry2d-031"))]
mod hull;
#[cfg(any(feature = "world-3d", feature = "parry2d-031"))]
mod placed;
#[cfg(feature = "world-2d")]
mod polygon;
#[cfg(feature = "world-3d")]
mod polytope;
mod reshape;
mod solid;
mod sweep;
#[cfg(feature = "world-3d")]
mod triangle;

pub(crate) use capsule::Capsule;
#[cfg(any(feature = "world-2d", feature = "world-3d"))]
pub(crate) use clearance::box_clearance;
#[cfg(feature = "world-2d")]
pub(crate) use face::{Face, Joint};
pub use features::fraction_along;
pub(crate) use frame::{Frame, Placement, flattened, lifted};
#[cfg(any(feature = "parry2d-031", feature = "parry3d-031"))]
pub(crate) use hull::{above, furthest};
#[cfg(feature = "world-2d")]
pub(crate) use polygon::Outline;
pub use solid::Solid;
pub(crate) use sweep::from_overlap;
#[cfg(feature = "world-3d")]
pub(crate) use {frustum::Frustum, polytope::Polytope, triangle::Triangle};
#[cfg(any(feature = "world-3d", feature = "parry2d-031"))]
pub(crate) use {
    hull::{Core, Hull},
    placed::Placed,
};

use crate::world::cast::{Cast, Touching};
use crate::world::{Contact, Hit, Surface};
use springald_math::internal::{convert, direction};
use springald_math::{Aabb, SVector};

/// A face whose normal has less than this of a contact's is not touched.
const ASKEW: f64 = 1e-6;

pub(crate) type Exact<const D: usize> = SVector<f64, D>;

/// A [`Cast`] in `f64`.
#[derive(Clone, Copy, Debug)]
pub struct Mover<const D: usize> {
    /// Where the centre starts.
    pub start: Exact<D>,
    /// Where it ends.
    pub end: Exact<D>,
    /// The radius.
    pub radius: f64,
    /// From the centre to one end of a capsule's axis.
    pub half_axis: Exact<D>,
    /// Whether an overlap at the start is a hit even if it is moving out or along.
    pub hits_overlap: bool,
}

impl<const D: usize> Mover<D> {
    /// The same motion and shape as `cast`.
    #[inline(always)]
    pub fn new(cast: &Cast<D>) -> Self {
        Self {
            start: convert(cast.start),
            end: convert(cast.end),
            radius: cast.radius.into(),
            half_axis: convert(cast.half_axis),
            hits_overlap: cast.touching == Touching::Hits,
        }
    }

    /// A sphere, or with no radius a point.
    #[inline(always)]
    pub fn sphere(start: Exact<D>, end: Exact<D>, radius: f64) -> Self {
        Self { start, end, radius, half_axis: Exact::zeros(), hits_overlap: false }
    }

    #[inline(always)]
    pub(crate) fn motion(&self) -> Exact<D> {
        self.end - self.start
    }

    #[inline(always)]
    pub(crate) fn is_capsule(&self) -> bool {
        self.half_axis != Exact::<D>::zeros()
    }

    #[inline(always)]
    pub(crate) fn is_ray(&self) -> bool {
        self.radius == 0.0 && !self.is_capsule()
    }
}

/// A mover's first contact with a piece.
#[derive(Clone, Copy, Debug)]
pub struct Touch<const D: usize> {
    /// How far along the motion.
    pub fraction: f64,
    /// The unit normal, facing the mover.
    pub normal: Exact<D>,
    /// From the mover's centre to the point of its axis that touches.
    pub offset: Exact<D>,
    /// The overlap at the start.
    pub depth: f64,
    /// As [`Hit::from_behind`].
    pub from_behind: bool,
    /// From a ray's hit on a box or polygon to the rim of that face; otherwise infinity.
    pub to_rim: f32,
    /// The normal of the flat face that was touched, at any length; zero where that is `normal`.
    pub face: SVector<f32, D>,
}

impl<const D: usize> Touch<D> {
    #[inline(always)]
    pub(crate) fn new(fraction: f64, normal: Exact<D>) -> Self {
        Self {
            fraction,
            normal,
            offset: Exact::zeros(),
            depth: 0.0,
            from_behind: false,
            to_rim: f32::INFINITY,
            face: SVector::zeros(),
        }
    }

    /// The contact of a mover of `radius` that starts in overlap.
    #[inline(always)]
    pub(crate) fn at_start(gap: &Gap<D>, radius: f64) -> Self {
        Self { offset: gap.offset, depth: radius - gap.distance, ..Self::new(0.0, gap.normal) }
    }

    /// The way out of a solid, from the way in of the opposite ray.
    fn reversed(self) -> Self {
        Self { from_behind: true, ..Self::new(1.0 - self.fraction, -self.normal) }
    }

    /// The public form of this contact, made by `cast` on `surface`.
    #[inline(always)]
    pub fn to_hit(&self, cast: &Cast<D>, surface: Surface) -> Hit<D> {
        let arm = self.offset - self.normal * (f64::from(cast.radius) - self.depth);
        let hit = Hit::precise(cast, self.fraction, self.normal, arm, surface);
        let has_face = self.face != SVector::<f32, D>::zeros();
        Hit {
            depth: self.depth as f32,
            from_behind: self.from_behind,
            face_normal: has_face.then(|| direction(self.face)).flatten().unwrap_or(hit.normal),
            ..hit
        }
    }
}

/// How a mover at rest stands to a piece.
#[derive(Clone, Copy, Debug)]
pub struct Gap<const D: usize> {
    /// From the piece to the mover's centre or axis; negative inside.
    pub distance: f64,
    /// The unit direction that widens the gap.
    pub normal: Exact<D>,
    /// From the mover's centre to the nearest point of its axis.
    pub offset: Exact<D>,
}

impl<const D: usize> Gap<D> {
    /// The gap that `apart` spans from piece to mover; `fallback` gives the normal when it is zero.
    #[inline]
    fn spanning(apart: Exact<D>, fallback: impl FnOnce() -> Exact<D>) -> Self {
        let distance = apart.dot(&apart).sqrt();
        let normal = if distance > f64::MIN_POSITIVE { apart / distance } else { fallback() };
        Self { distance, normal, offset: Exact::zeros() }
    }

    /// The public form of this gap, for a mover centred on `center`.
    #[inline]
    pub fn to_contact(&self, center: Exact<D>, surface: Surface) -> Contact<D> {
        Contact {
            point: convert(center + self.offset - self.normal * self.distance),
            normal: convert(self.normal),
            distance: self.distance as f32,
            surface,
            surface_velocity: SVector::zeros(),
        }
    }
}

/// The queries that every piece of a world answers.
pub trait Piece<const D: usize> {
    /// Where the ray from `start` to `end` enters, or crosses if the piece has no inside.
    fn ray(&self, start: Exact<D>, end: Exact<D>) -> Option<Touch<D>>;

    /// Where that ray leaves; never, if the piece has no inside.
    fn exit(&self, start: Exact<D>, end: Exact<D>) -> Option<Touch<D>> {
        self.ray(end, start).map(Touch::reversed)
    }

    /// The first contact of a sphere or capsule.
    fn sweep(&self, mover: &Mover<D>) -> Option<Touch<D>>;

    /// The gap to `mover` at its start.
    fn gap(&self, mover: &Mover<D>) -> Gap<D>;

    /// As [`World::clearance`](crate::world::World::clearance); 1 or more if the box never touches. The default proves nothing.
    fn clearance(&self, _from: &Aabb<f32, D>, _to: &Aabb<f32, D>) -> f32 {
        0.0
    }
}

/// A polytope (the *core*: a point, segment, triangle, polygon or box), swollen by a radius.
pub(crate) trait Convex<const D: usize> {
    /// How far the surface lies outside the core.
    fn rounding(&self) -> f64 {
        0.0
    }

    /// The gap from the core to `point`. Where the normal is a free choice, it opposes `motion`.
    fn nearest(&self, point: Exact<D>, motion: Exact<D>) -> Gap<D>;

    /// When a point that starts further than `reach` from the core first comes within it.
    fn approach(&self, path: &features::Path<D>) -> Option<Touch<D>>;

    /// Calls `visit` with each corner of the core.
    fn corners(&self, visit: impl FnMut(Exact<D>));

    /// Calls `visit` with the start of each edge, and the vector along it.
    fn edges(&self, visit: impl FnMut(Exact<D>, Exact<D>));

    /// Calls `visit` with a normal, of any length and either sign, for each face.
    fn faces(&self, visit: impl FnMut(Exact<D>));

    /// The least and greatest of `direction · (x − origin)` over the core.
    #[inline]
    fn span(&self, direction: Exact<D>, origin: Exact<D>) -> (f64, f64) {
        let mut low = f64::INFINITY;
        let mut high = f64::NEG_INFINITY;
        self.corners(|corner| {
            let along = direction.dot(&(corner - origin));
            (low, high) = (low.min(along), high.max(along));
        });
        (low, high)
    }
}

/// A vector perpendicular to `a`, and in 3D to `b` too. Zero if that does not fix a direction.
#[inline(always)]
pub(super) fn perpendicular<const D: usize>(a: Exact<D>, b: Exact<D>) -> Exact<D> {
    let mut normal = Exact::<D>::zeros();
    for axis in 0..D {
        let next = (axis + 1) % D;
        let last = (axis + 2) % D;
        normal[axis] = match (D, axis) {
            (2, 0) => a[next],
            (2, _) => -a[next],
            _ => a[next] * b[last] - a[last] * b[next],
        };
    }
    normal
}

/// Of the unit normals of the `faces` that meet at a contact, the one that most opposes `motion`. Failing that, the
/// nearest to the contact's `normal`.
#[inline]
fn facing<const D: usize>(
    faces: impl Iterator<Item = Exact<D>>,
    normal: Exact<D>,
    motion: Exact<D>,
) -> SVector<f32, D> {
    let rank = |face: &Exact<D>| (-face.dot(&motion), face.dot(&normal));
    let best = faces.reduce(|best, face| if rank(&face) > rank(&best) { face } else { best });
    best.map_or(SVector::zeros(), convert)
}

/// The vector of this `length` along one axis.
#[inline(always)]
pub fn along_axis<const D: usize>(axis: usize, length: f64) -> Exact<D> {
    Exact::from_fn(|row, _| if row == axis { length } else { 0.0 })
}

/// A unit vector perpendicular to `along` that opposes `motion` if one can.
#[cold]
pub(super) fn sideways<const D: usize>(along: Exact<D>, motion: Exact<D>) -> Exact<D> {
    let squared = along.dot(&along).max(f64::MIN_POSITIVE);
    let up = along_axis(1, 1.0);
    [-motion, up, along_axis(0, 1.0)]
        .into_iter()
        .filter_map(|wish| {
            let across = wish - along * (along.dot(&wish) / squared);
            across.try_normalize(1e-6 * wish.norm())
        })
        .next()
        .unwrap_or(up)
}
