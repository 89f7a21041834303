//! Flying rounds as a game does, to judge what the code under test says.

use springald_ballistics::aim::Shot;
use springald_ballistics::flight::plane_impact;
use springald_ballistics::math::{Real, Rng, SVector, Vector3, pow, sin_cos};
use springald_ballistics::physics::dynamics::{ForceModel, Pipeline, Projectile};

#[track_caller]
pub(crate) fn assert_near(found: f64, wanted: f64, tolerance: f64) {
    assert!((found - wanted).abs() <= tolerance, "{found} is not within {tolerance} of {wanted}");
}

/// Where `round` is after `time`, on the chord between two ticks.
pub(crate) fn position_at<T: Real, const D: usize>(
    pipeline: &Pipeline<impl ForceModel<Projectile<T, D>>>,
    mut round: Projectile<T, D>,
    dt: T,
    time: T,
) -> SVector<T, D> {
    let ticks = time.as_f64() / dt.as_f64();
    let mut before = round;
    for _ in 0..=ticks as u32 {
        before = round;
        pipeline.step(&mut round, before.time, dt).unwrap();
    }
    before.position + (round.position - before.position) * T::of(ticks.fract())
}

/// How far the shot, when fired, ends from `target`.
pub(crate) fn miss<T: Real, const D: usize>(
    pipeline: &Pipeline<impl ForceModel<Projectile<T, D>>>,
    shot: &Shot<T, D>,
    dt: T,
    target: impl Into<SVector<T, D>>,
) -> f64 {
    (position_at(pipeline, shot.body, dt, shot.time) - target.into()).norm().as_f64()
}

/// The round as it comes down through y = 0, and the greatest height that it reached.
pub(crate) fn land<const D: usize>(
    pipeline: &Pipeline<impl ForceModel<Projectile<f64, D>>>,
    mut round: Projectile<f64, D>,
    dt: f64,
) -> (Projectile<f64, D>, f64) {
    let mut apex = round.position[1];
    while round.time < 1000.0 {
        let before = round;
        pipeline.step(&mut round, before.time, dt).unwrap();
        apex = apex.max(round.position[1]);
        if let Some(landed) = plane_impact(&before, &round) {
            return (landed, apex);
        }
    }
    panic!("it never landed");
}

pub(crate) fn pointing(azimuth: f64, elevation: f64) -> Vector3<f64> {
    let (east, north) = sin_cos(azimuth);
    let (up, level) = sin_cos(elevation);
    Vector3::new(east * level, up, north * level)
}

/// Evenly spread in the logarithm.
pub(crate) fn scaled(rng: &mut Rng, low: f64, high: f64) -> f64 {
    low * pow(high / low, rng.unit())
}

pub(crate) fn within<const D: usize>(rng: &mut Rng, size: f64) -> SVector<f64, D> {
    SVector::from_fn(|_, _| rng.between(-size, size))
}
