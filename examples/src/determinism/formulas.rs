//! The portable functions, the generator and the segment casts.

use crate::{Log, Outcome};
use springald::math::geometry::{raycast_box, raycast_sphere};
use springald::math::{self, Aabb, Digest, Real, Rng, Vector3};
use std::hint::black_box;

pub(crate) fn functions<T: Real + Digest>(log: &mut Log) -> Outcome {
    use math::{acos, acosh, asin, asinh, atan, atanh, cbrt, cos, cosh, exp, exp_m1, ln, ln_1p};
    use math::{sin, sinh, tan, tanh};
    let functions: [fn(T) -> T; 17] = [
        acos, acosh, asin, asinh, atan, atanh, cbrt, cos, cosh, exp, exp_m1, ln, ln_1p, sin, sinh,
        tan, tanh,
    ];
    // The standard library's `f32` sine of the first differs between x86-64 and WebAssembly.
    let awkward = [0.000_443_632_98, 0.0, -0.0, 1e-40, 1e-310, 1e22, f64::INFINITY, f64::NAN];
    for x in black_box(awkward).map(T::of) {
        log.add(&functions.map(|function| function(x)));
    }
    log.end_tick();

    let mut rng = Rng::new(1);
    for tick in 0..100 {
        let scale = T::of([1e-3, 1.0, 7.0, 80.0, 1e6][tick % 5]);
        for _ in 0..40 {
            let [x, y] = [(); 2].map(|()| rng.between(-scale, scale));
            log.add(&functions.map(|function| function(x))).add(&math::sin_cos(x));
            log.add(&[math::atan2(y, x), math::pow(x.abs(), y), math::hypot(x, y)]);

            let [a, b] = [(); 2].map(|()| Vector3::from_fn(|_, _| rng.between(-scale, scale)));
            log.add(&(math::rotation_about(a, x) * b)).add(&math::rotation_between(a, b));
            log.add(&raycast_sphere(a, b, [T::ZERO; 3], scale * T::HALF));
            log.add(&raycast_box(a, b, &Aabb::around([T::ZERO; 3], [scale * T::HALF; 3])));
        }
        log.add(&rng.int(-1000, 1000)).add(&rng.split()).end_tick();
    }
    Ok(())
}
