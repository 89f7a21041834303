//! The question "what does this meet on its way?"

use super::{Filter, Hit, MAX_COORDINATE};
use springald_math::{IntoVector, SVector};

/// A point, sphere or capsule that moves in a straight line without turning. In 2D a sphere is a circle.
///
/// A cast that is not [valid](Cast::is_valid) hits nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "Ray", alias = "ShapeCast", alias = "Sweep", alias = "Trace")]
pub struct Cast<const D: usize> {
    /// Where the mover's centre starts.
    pub start: SVector<f32, D>,
    /// Where its centre ends if nothing is in the way.
    pub end: SVector<f32, D>,
    /// The mover's radius; 0 for a ray.
    pub radius: f32,
    /// A capsule's axis runs from centre − `half_axis` to centre + `half_axis`; zero for rays and spheres.
    pub half_axis: SVector<f32, D>,
    /// Which objects it sees.
    pub filter: Filter,
    /// Whether a ray also hits a solid's surface on its way out. Sweeps ignore this.
    pub exits: bool,
    /// The fractions of the tick at which it starts and ends, for a world that moves. By default both are 0.
    pub moments: [f32; 2],
    pub(crate) touching: Touching,
    pub(crate) sees_borders: bool,
    pub(crate) listing: Listing,
    pub(crate) known: KnownFaces,
}

/// What a sweep makes of a surface that it touches, but does not run into.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Touching {
    /// It may move out, or along to within rounding.
    #[default]
    Slides,
    /// It may move out, or exactly along: for a mover that keeps a skin of its own.
    Exact,
    /// As `Exact`, but an overlap at the start is a hit whichever way it moves.
    Hits,
}

/// What [`cast_all`](super::World::cast_all) should list for a ray. A world may ignore it, and list every crossing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Listing {
    /// As far as so many different fractions; 0 for all.
    pub fractions: u8,
    /// Whether faces of a mesh that are flush, or meet in a seam, are each listed, and not as one crossing.
    pub every_face: bool,
}

impl Listing {
    /// Whether `hits`, which were listed so, are all that there are.
    pub fn is_whole<const D: usize>(self, hits: &[Hit<D>]) -> bool {
        self.fractions == 0
            || hits.chunk_by(|a, b| a.fraction == b.fraction).count() != usize::from(self.fractions)
    }
}

/// Faces of one object that a ray need not report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct KnownFaces {
    /// The index of its id.
    object: u32,
    /// The part that is known from the front, and the one from behind.
    parts: [u32; 2],
}

impl KnownFaces {
    const NO_PART: u32 = u32::MAX;
    const NONE: Self = Self { object: u32::MAX, parts: [Self::NO_PART; 2] };

    #[cfg(any(feature = "world-2d", feature = "world-3d"))]
    #[inline(always)]
    pub(crate) fn has(&self, surface: &super::Surface, from_behind: bool) -> bool {
        self.object == surface.object.index()
            && self.parts[usize::from(from_behind)] == surface.part
    }

    #[cfg(any(feature = "world-2d", feature = "world-3d"))]
    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.parts == Self::NONE.parts
    }

    #[cfg(feature = "world-3d")]
    #[inline(always)]
    pub(crate) fn has_either_side(&self, object: super::ObjectId, part: u32) -> bool {
        (self.object == object.index()) & ((self.parts[0] == part) | (self.parts[1] == part))
    }
}

impl<const D: usize> Cast<D> {
    /// A point that moves from `start` to `end`.
    ///
    /// It hits a solid where it crosses from outside to inside, so not one that it starts in, and hits a
    /// mesh from either side. Ending on a surface is a hit; so is starting on one, unless it is leaving a solid.
    #[inline]
    pub fn ray(start: impl IntoVector<f32, D>, end: impl IntoVector<f32, D>) -> Self {
        Self::sphere(start, end, 0.0)
    }

    /// A sphere that moves from `start` to `end`. With radius 0 it is a [ray](Cast::ray).
    ///
    /// If it starts in overlap, it hits at once with a [depth](super::Hit::depth), unless it is moving out or along.
    /// It slides along a surface that it touches, seams and all, in spite of the rounding of `start` and `end`.
    #[inline]
    #[doc(alias = "SphereCast", alias = "CircleCast", alias = "shapecast")]
    pub fn sphere(
        start: impl IntoVector<f32, D>,
        end: impl IntoVector<f32, D>,
        radius: f32,
    ) -> Self {
        Self::capsule(start, end, radius, SVector::zeros())
    }

    /// A capsule that moves from `start` to `end`; otherwise as [`Cast::sphere`].
    #[inline]
    #[doc(alias = "CapsuleCast")]
    pub fn capsule(
        start: impl IntoVector<f32, D>,
        end: impl IntoVector<f32, D>,
        radius: f32,
        half_axis: impl IntoVector<f32, D>,
    ) -> Self {
        Self {
            start: start.into_vector(),
            end: end.into_vector(),
            radius,
            half_axis: half_axis.into_vector(),
            filter: Filter::default(),
            exits: false,
            moments: [0.0; 2],
            touching: Touching::Slides,
            sees_borders: false,
            listing: Listing::default(),
            known: KnownFaces::NONE,
        }
    }

    /// The same cast, seeing only what `filter` admits.
    #[inline]
    #[must_use]
    pub fn with_filter(mut self, filter: impl Into<Filter>) -> Self {
        self.filter = filter.into();
        self
    }

    /// The same ray, also hitting solids on its way out of them: how thickness is measured.
    #[inline]
    #[must_use]
    pub fn with_exits(mut self) -> Self {
        self.exits = true;
        self
    }

    /// The same cast, taking from one fraction of the tick to another while the world moves: `during(0.0, 1.0)` for
    /// a whole step. With the two equal, it sees the world as that stands then.
    #[inline]
    #[must_use]
    pub fn during(mut self, from: f32, to: f32) -> Self {
        self.moments = [from, to];
        self
    }

    /// The fraction of the tick at which it makes `hit`.
    #[inline]
    pub fn moment_of(&self, hit: &Hit<D>) -> f32 {
        let [from, to] = self.moments;
        let moment = from + (to - from) * hit.fraction;
        if moment < to { moment } else { to }
    }

    /// The same sweep, for a simulation that deals with touching surfaces itself. Not public API.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub fn with_touching(mut self, touching: Touching) -> Self {
        self.touching = touching;
        self
    }

    /// The same ray, to which each material of a tile map is a solid of its own. For piercing. Not public API.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub fn with_borders(mut self) -> Self {
        self.sees_borders = true;
        self
    }

    /// The same ray, with other hits listed. For piercing. Not public API.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub fn with_listing(mut self, listing: Listing) -> Self {
        self.listing = listing;
        self
    }

    /// The same ray, which may pass over the front of one part of `object` and the back of one; over a triangle, from either
    /// side. A world need not take the hint. For piercing. Not public API.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub fn knowing(mut self, object: super::ObjectId, [front, back]: [Option<u32>; 2]) -> Self {
        let parts = [front, back].map(|part| part.unwrap_or(KnownFaces::NO_PART));
        self.known = KnownFaces { object: object.index(), parts };
        self
    }

    /// A box round everywhere that the mover goes, whatever the rounding. Not public API.
    #[doc(hidden)]
    #[inline]
    pub fn bounds(&self) -> springald_math::Aabb<f32, D> {
        let reach = self.half_axis.abs().add_scalar(self.radius) * (1.0 + f32::EPSILON);
        springald_math::Aabb::from_corners(self.start, self.end).grow(reach)
    }

    /// Whether the mover is a point.
    #[inline]
    pub fn is_ray(&self) -> bool {
        self.radius == 0.0 && self.half_axis == SVector::<f32, D>::zeros()
    }

    /// Whether the radius is not negative, the moments rise from 0 to 1, and every number is within
    /// [`MAX_COORDINATE`] of zero.
    #[inline]
    pub fn is_valid(&self) -> bool {
        let [from, to] = self.moments;
        let mut valid = (0.0..=MAX_COORDINATE).contains(&self.radius);
        valid &= (0.0 <= from) & (from <= to) & (to <= 1.0);
        for axis in 0..D {
            valid &= (self.start[axis].abs() <= MAX_COORDINATE)
                & (self.end[axis].abs() <= MAX_COORDINATE)
                & (self.half_axis[axis].abs() <= MAX_COORDINATE);
        }
        valid
    }
}
