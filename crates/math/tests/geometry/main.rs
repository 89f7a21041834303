//! Segment casts and the spatial grid.

mod boxes;
mod grid;
mod polygon;
mod sphere;
mod totality;

use springald_math::{Real, Rng, SVector};

/// A point with each coordinate within `reach` of zero.
fn random_point<T: Real, const D: usize>(rng: &mut Rng, reach: f64) -> SVector<T, D> {
    SVector::from_fn(|_, _| T::of(rng.between(-reach, reach)))
}

/// Numbers that break careless arithmetic, among a few ordinary ones.
fn awkward<T: Real>(rng: &mut Rng) -> T {
    let tiny = T::MIN_POSITIVE;
    let sizes = [
        T::ZERO,
        T::ONE,
        T::TWO,
        T::of(7.5),
        T::of(1e12),
        tiny,
        tiny * T::EPSILON,
        tiny.sqrt(),
        T::MAX.sqrt(),
        T::MAX * T::HALF,
        T::MAX,
        T::INFINITY,
        T::of(f64::NAN),
    ];
    let size = sizes[rng.int(0, sizes.len() as i64 - 1) as usize];
    if rng.bool() { size } else { -size }
}

fn awkward_point<T: Real, const D: usize>(rng: &mut Rng) -> SVector<T, D> {
    SVector::from_fn(|_, _| awkward(rng))
}
