#![expect(clippy::disallowed_methods, reason = "the platform's functions are the oracle")]

use springald_math::{self as math, Checksum, Real, Rng, UnitQuaternion, Vector3};

/// Our function at both widths, the platform's, and the range to try.
type Case = (&'static str, fn(f32) -> f32, fn(f64) -> f64, fn(f64) -> f64, [f64; 2]);

macro_rules! cases {
    ($($name:ident $range:expr),* $(,)?) => {
        [$((stringify!($name), math::$name, math::$name, f64::$name, $range)),*]
    };
}

const CASES: [Case; 17] = cases![
    sin [-1e4, 1e4], cos [-1e4, 1e4], tan [-9.0, 9.0], asin [-1.0, 1.0], acos [-1.0, 1.0],
    atan [-50.0, 50.0], sinh [-30.0, 30.0], cosh [-30.0, 30.0], tanh [-9.0, 9.0],
    asinh [-50.0, 50.0], acosh [1.5, 1e3], atanh [-0.5, 0.5], exp [-60.0, 60.0],
    exp_m1 [-2.0, 2.0], ln [1e-3, 1e3], ln_1p [-0.9, 9.0], cbrt [-1e3, 1e3],
];

/// Each side may be two roundings from the truth.
fn assert_close<T: Real>(ours: T, expected: f64, what: (&str, f64)) {
    let error = (ours.as_f64() - expected).abs() / (expected.abs() * T::EPSILON.as_f64());
    assert!(error <= 2.0, "{what:?}: {ours} is {error} epsilons from {expected}");
}

#[test]
fn every_function_is_within_two_epsilons_of_the_platform() {
    let mut rng = Rng::new(1);
    for _ in 0..2000 {
        for (name, narrow, wide, platform, [low, high]) in CASES {
            let x = rng.between(low, high);
            assert_close(wide(x), platform(x), (name, x));
            assert_close(narrow(x as f32), platform(f64::from(x as f32)), (name, x));
        }
        let narrow = [rng.between(0.1_f32, 9.0), rng.between(-9.0, 9.0)];
        let [x, y] = narrow.map(f64::from);
        assert_close(math::atan2(x, y), x.atan2(y), ("atan2", x));
        assert_close(math::pow(x, y), x.powf(y), ("pow", x));
        assert_close(math::hypot(x, y), x.hypot(y), ("hypot", x));
        assert_close(math::atan2(narrow[0], narrow[1]), x.atan2(y), ("atan2", x));
        assert_close(math::pow(narrow[0], narrow[1]), x.powf(y), ("pow", x));
        assert_close(math::hypot(narrow[0], narrow[1]), x.hypot(y), ("hypot", x));
        assert_eq!(math::sin_cos(y), (math::sin(y), math::cos(y)));
    }
}

/// Recorded, not derived: a change here, on any target or from a new `libm`, breaks replays.
#[test]
fn the_bits_are_the_recorded_ones() {
    // This sine lies almost midway between two `f32`s, and platforms disagree on it.
    let sine = math::sin(0.000_443_632_98_f32).to_bits();
    let mut rng = Rng::new(2);
    let mut sum = Checksum::new();
    for _ in 0..1000 {
        for (_, narrow, wide, _, [low, high]) in CASES {
            let x = rng.between(low, high);
            sum.add(&narrow(x as f32)).add(&wide(x));
        }
        let x = rng.between(0.1_f64, 9.0);
        let y = rng.between(-9.0, 9.0);
        sum.add(&[math::atan2(x, y), math::pow(x, y), math::hypot(x, y)]);
        let x = x as f32;
        let y = y as f32;
        sum.add(&[math::atan2(x, y), math::pow(x, y), math::hypot(x, y)]);
        sum.add(&math::rotation_about([x, y, 1.0], y));
        sum.add(&math::rotation_between([x, y, 1.0], [y, 2.0, x]));
    }
    assert_eq!((sine, sum.finish()), (0x39E89768, 0xA338B971247C589B));
}

#[test]
fn a_rotation_about_an_axis_matches_nalgebra() {
    let mut rng = Rng::new(3);
    for _ in 0..1000 {
        let axis = Vector3::<f64>::from_fn(|_, _| rng.between(-5.0, 5.0));
        let angle = rng.between(-7.0, 7.0);
        let expected = UnitQuaternion::from_scaled_axis(axis.normalize() * angle);
        assert!((math::rotation_about(axis, angle).coords - expected.coords).norm() < 2e-15);
    }
}

fn turns_one_onto_the_other<T: Real>() {
    let mut rng = Rng::new(4);
    for case in 0..20_000 {
        let mut vector = || Vector3::<T>::from_fn(|_, _| rng.between(-T::ONE, T::ONE));
        let from = vector();
        let nudge = vector() * T::of(0.1_f64.powi(case % 20));
        for to in [from + nudge, nudge - from, from * T::of(-3.0)] {
            let turn = math::rotation_between(from, to);
            let error = (turn * from.normalize() - to.normalize()).norm();
            assert!(error < T::EPSILON * T::of(16.0), "{from:?} to {to:?} misses by {error}");
        }
    }
}

#[test]
fn a_rotation_between_directions_arrives_even_when_they_are_nearly_opposite() {
    turns_one_onto_the_other::<f32>();
    turns_one_onto_the_other::<f64>();
    let quarter = math::rotation_between([2.0, 0.0, 0.0], [0.0, 5.0, 0.0]);
    assert!((quarter * Vector3::z() - Vector3::<f64>::z()).norm() < 1e-15);
}

#[test]
fn a_rotation_from_bad_input_is_the_identity() {
    let identity = UnitQuaternion::identity();
    for bad in [0.0, f32::NAN, f32::INFINITY] {
        assert_eq!(math::rotation_about([bad, 0.0, 0.0], 1.0), identity);
        assert_eq!(math::rotation_about([1.0, 0.0, 0.0], bad), identity);
        assert_eq!(math::rotation_between([1.0, 0.0, 0.0], [0.0, bad, 0.0]), identity);
    }
}
