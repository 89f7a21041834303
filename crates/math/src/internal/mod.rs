//! Shared by Springald's own crates, which pin each other's versions. Not public API: it changes without notice.

pub mod check;
pub mod lanes;
pub(crate) mod memory;
mod options;
pub mod snapshot;

pub use crate::motion::boxes::underside_line;
pub use memory::{prefetch, rehouse};
#[cfg(feature = "serde")]
pub use snapshot::{Bounded, Streamed, bounded, each_of};

use crate::{Aabb, Checksum, Digest, Real};
use nalgebra::{Quaternion, SVector, UnitQuaternion, Vector4};

/// Adding this leaves the nearest whole number in an `f64`'s low bits.
pub const ROUND: f64 = 1.5 * (1_u64 << (f64::MANTISSA_DIGITS - 1)) as f64;

/// Whether no coordinate is NaN or infinite.
#[inline]
pub fn is_finite<T: Real, const D: usize>(vector: &SVector<T, D>) -> bool {
    vector.data.0[0].iter().all(|coordinate| coordinate.is_finite())
}

/// `vector`, or zero if any coordinate is NaN or infinite.
#[inline]
pub fn finite_or_zero<T: Real, const D: usize>(vector: SVector<T, D>) -> SVector<T, D> {
    if is_finite(&vector) { vector } else { SVector::zeros() }
}

/// `vector` at unit length, however long or short it is; `None` if it is zero or not finite.
#[inline]
pub fn direction<T: Real, const D: usize>(vector: SVector<T, D>) -> Option<SVector<T, D>> {
    let squared = vector.dot(&vector);
    if squared >= T::MIN_POSITIVE / T::EPSILON && squared <= T::MAX {
        return Some(vector / squared.sqrt());
    }
    let largest = vector.amax();
    (is_finite(&vector) && largest > T::ZERO).then(|| (vector / largest).normalize())
}

/// Summed in a fixed order, which nalgebra does not promise in four dimensions.
#[inline]
pub fn quaternion_length<T: Real>(q: Vector4<T>) -> T {
    (q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w).sqrt()
}

/// The rotation with these coordinates, at unit length.
#[inline]
pub fn unit_quaternion<T: Real>(q: Vector4<T>) -> UnitQuaternion<T> {
    UnitQuaternion::new_unchecked(Quaternion::from(q / quaternion_length(q)))
}

/// The unit vector along +Y: what is up unless the game says otherwise.
#[inline]
pub fn default_up<T: Real, const D: usize>() -> SVector<T, D> {
    SVector::from_fn(|axis, _| if axis == 1 { T::ONE } else { T::ZERO })
}

/// Whether `up` is +Y. It has no loop in 2D, so a build for size still drops the code for other ups.
#[inline(always)]
pub fn is_default_up<T: Real, const D: usize>(up: &SVector<T, D>) -> bool {
    matches!(&up.data.0[0][..], [x, y, rest @ ..]
        if *x == T::ZERO && *y == T::ONE && rest.iter().all(|z| *z == T::ZERO))
}

/// The greatest magnitude of any coordinate of a box that is not empty.
#[inline(always)]
pub fn magnitude<T: Real, const D: usize>(bounds: &Aabb<T, D>) -> T {
    let greater = |a: T, b: T| if a > b { a } else { b };
    (0..D).fold(T::ZERO, |most, axis| greater(greater(-bounds.min[axis], bounds.max[axis]), most))
}

/// The nearest vector in another precision.
#[inline(always)]
pub fn convert<T: Real, U: Real, const D: usize>(vector: SVector<T, D>) -> SVector<U, D> {
    let mut converted = [U::ZERO; D];
    for axis in 0..D {
        converted[axis] = U::of(vector.data.0[0][axis].as_f64());
    }
    converted.into()
}

/// [`Digest`] as the `Rollback` derive calls it: a method, so that it looks through a `Box` or an `Arc`.
pub trait DigestField: Digest {
    /// Folds the field into `sum`.
    #[inline]
    fn digest_field(&self, sum: &mut Checksum) {
        self.digest(sum);
    }
}

impl<V: Digest + ?Sized> DigestField for V {}

/// Writes the body of a `Clone` impl whose `clone_from` reuses each field's buffers, which the derive does not.
#[doc(hidden)]
#[macro_export]
macro_rules! clone_fields {
    ($($field:ident),* $(,)?) => {
        fn clone(&self) -> Self {
            Self { $($field: ::core::clone::Clone::clone(&self.$field)),* }
        }

        fn clone_from(&mut self, source: &Self) {
            $(::core::clone::Clone::clone_from(&mut self.$field, &source.$field);)*
        }
    };
}
