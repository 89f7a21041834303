//! What a caller's cast returns, and the uses of a single cast.

use springald_math::geometry::SegmentHit;
use springald_math::internal::{self, convert, is_finite};
use springald_math::{IntoVector, Real, Vector2};
use springald_physics::world::Hit;

/// What a cast may report: a [`SegmentHit`], a world's [`Hit`], or either paired with the id of what was hit.
pub trait CastHit<T: Real> {
    /// Where the hit is.
    fn segment_hit(&self) -> SegmentHit<T, 2>;
}

impl<T: Real> CastHit<T> for SegmentHit<T, 2> {
    #[inline]
    fn segment_hit(&self) -> Self {
        *self
    }
}

impl<T: Real> CastHit<T> for Hit<2> {
    #[inline]
    fn segment_hit(&self) -> SegmentHit<T, 2> {
        SegmentHit::new(T::of(self.fraction.into()), convert(self.point), convert(self.normal))
    }
}

impl<T: Real, Id, H: CastHit<T>> CastHit<T> for (Id, H) {
    #[inline]
    fn segment_hit(&self) -> SegmentHit<T, 2> {
        self.1.segment_hit()
    }
}

/// Whether a caller's hit is on the segment and finite. Any other counts as a miss.
#[inline]
pub(super) fn is_sound<T: Real>(hit: &impl CastHit<T>) -> bool {
    let SegmentHit { fraction, point, normal, .. } = hit.segment_hit();
    T::ZERO <= fraction && fraction <= T::ONE && is_finite(&point) && is_finite(&normal)
}

/// The earliest of several shapes' hits, with its id. The lowest id wins a tie, whatever their order.
///
/// A hit that is off the segment or not finite is passed over.
pub fn first_hit<T: Real, Id: Ord>(
    casts: impl IntoIterator<Item = (Id, Option<SegmentHit<T, 2>>)>,
) -> Option<(Id, SegmentHit<T, 2>)> {
    let hits = casts.into_iter().filter_map(|(id, hit)| Some((id, hit.filter(is_sound)?)));
    hits.reduce(
        |best, next| {
            if (next.1.fraction, &next.0) < (best.1.fraction, &best.0) { next } else { best }
        },
    )
}

/// Fires a beam: one call of `cast`, from `muzzle` to `range` along `direction`, which may have any length.
///
/// `None`, with no call, if there is no direction, the range is not above zero or either end is not finite.
/// A hit that is off the segment or not finite counts as a miss.
pub fn hitscan<T: Real, H: CastHit<T>>(
    muzzle: impl IntoVector<T, 2>,
    direction: impl IntoVector<T, 2>,
    range: T,
    cast: impl FnOnce(Vector2<T>, Vector2<T>) -> Option<H>,
) -> Option<H> {
    let muzzle = muzzle.into_vector();
    let end = muzzle + internal::direction(direction.into_vector())? * range;
    if range > T::ZERO && is_finite(&end) { cast(muzzle, end).filter(is_sound) } else { None }
}
