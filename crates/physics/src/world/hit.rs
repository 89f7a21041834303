//! The answer to a cast.

use super::{Cast, Material, ObjectId};
use springald_math::internal::convert;
use springald_math::{Checksum, Digest, IntoVector, SVector};

/// A piece of an object: what was hit or touched.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Surface {
    /// The object.
    pub object: ObjectId,
    /// The index of the triangle or polyline segment; 0 for a shape of one piece.
    pub part: u32,
    /// What it is made of.
    pub material: Material,
}

springald_math::versioned!(Surface { object, part, material });

impl Surface {
    /// Piece `part` of `object`, made of `material`.
    #[inline]
    pub const fn new(object: ObjectId, part: u32, material: Material) -> Self {
        Self { object, part, material }
    }
}

/// Where a [`Cast`] first touches something. All but `local_point` is in world space, at the moment of contact.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "RaycastHit", alias = "RayIntersection", alias = "ShapeCastHit", alias = "HitResult")]
pub struct Hit<const D: usize> {
    /// How far along the cast: 0 at its start, 1 at its end.
    pub fraction: f32,
    /// How far the mover travelled, in metres.
    pub distance: f32,
    /// The mover's centre at contact. For a ray it equals `point`.
    pub center: SVector<f32, D>,
    /// The point of contact, on the surface that was hit.
    pub point: SVector<f32, D>,
    /// The unit normal there, facing the mover.
    pub normal: SVector<f32, D>,
    /// How far along `normal` a sweep that started in overlap must move to be free; otherwise 0.
    pub depth: f32,
    /// Whether the mover came from behind: out of a solid, up through a heightfield, or onto the
    /// side from which a triangle's corners run clockwise.
    pub from_behind: bool,
    /// What was hit.
    pub surface: Surface,
    /// The unit normal of the face itself, on the mover's side. It differs from `normal` where a sweep meets an edge
    /// or a corner. Of a solid's faces that meet there, it is the one that most opposes the motion.
    #[doc(alias = "ImpactNormal")]
    pub face_normal: SVector<f32, D>,
    /// `point` in the object's own frame, where it stays as the object moves.
    pub local_point: SVector<f32, D>,
    /// The velocity of the surface at `point`, in metres a second.
    pub surface_velocity: SVector<f32, D>,
}

impl<const D: usize> Hit<D> {
    /// The hit at `fraction` of `cast`, for a [`World`](super::World) of your own.
    ///
    /// `point` is taken to lie one radius behind the centre, against the unit `normal`. For a capsule,
    /// a start in overlap or an exit, set `point`, `depth` and `from_behind` afterwards. The object is taken to stand
    /// still, in the world's own frame.
    #[inline]
    pub fn new(
        cast: &Cast<D>,
        fraction: f32,
        normal: impl IntoVector<f32, D>,
        surface: Surface,
    ) -> Self {
        let normal = convert(normal.into_vector());
        Self::precise(cast, fraction.into(), normal, normal * -f64::from(cast.radius), surface)
    }

    /// Works in `f64`, so that the end of a long cast is as well placed as its start.
    #[inline(always)]
    pub(crate) fn precise(
        cast: &Cast<D>,
        fraction: f64,
        normal: SVector<f64, D>,
        center_to_point: SVector<f64, D>,
        surface: Surface,
    ) -> Self {
        let start: SVector<f64, D> = convert(cast.start);
        let motion = convert(cast.end) - start;
        let center = start + motion * fraction;
        let point = convert(center + center_to_point);
        let normal = convert(normal);
        Self {
            fraction: fraction as f32,
            distance: (motion.dot(&motion).sqrt() * fraction) as f32,
            center: convert(center),
            point,
            normal,
            depth: 0.0,
            from_behind: false,
            surface,
            face_normal: normal,
            local_point: point,
            surface_velocity: SVector::zeros(),
        }
    }
}

impl Digest for Surface {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.object).add(&self.part).add(&self.material);
    }
}

impl<const D: usize> Digest for Hit<D> {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&[self.fraction, self.distance, self.depth]);
        sum.add(&[self.center, self.point, self.normal]).add(&self.from_behind).add(&self.surface);
        sum.add(&[self.face_normal, self.local_point, self.surface_velocity]);
    }
}
