//! Ground as a height above each point, and where a path first meets it.

use springald_math::{Real, Vector3};

/// The most times that a step samples a height function, however far it goes.
const MAX_SAMPLES: f64 = 4096.0;
/// Enough halvings to take a fraction to its last bit.
const BISECTIONS: usize = 60;
/// Slopes are measured across this share of the sample spacing.
const SLOPE_SPAN: f64 = 1.0 / 16.0;
/// The rise taken for an infinitely high wall.
const CLIFF: f64 = 1e18;

/// A height above each point of the XZ plane: a function `|x, z| height`, a `Heightfield` or [`NoGround`]. Sealed.
///
/// There is a hole wherever a function gives NaN or −∞, and beyond a heightfield's edges.
pub trait Ground<T: Real>: Sealed<T> {}

impl<T: Real, G: Sealed<T>> Ground<T> for G {}

mod sealed {
    use super::Vector3;

    pub trait Sealed<T> {
        /// −∞ where there is no ground.
        fn height(&self, x: f64, z: f64) -> f64;

        /// The fraction of `path` at which it lands, and the ground's unit normal there.
        fn landing(&self, path: &Path) -> Option<(f64, Vector3<f64>)>;
    }

    /// A step's chord, and what is known of the ground below it.
    #[derive(Debug)]
    pub struct Path {
        pub start: Vector3<f64>,
        pub end: Vector3<f64>,
        pub radius: f64,
        /// The most ground that may pass between samples of a function.
        pub spacing: f64,
        /// No ground is higher.
        pub peak: f64,
    }
}
pub(super) use sealed::{Path, Sealed};

impl Path {
    pub(super) fn at(&self, fraction: f64) -> Vector3<f64> {
        if fraction < 1.0 { self.start + (self.end - self.start) * fraction } else { self.end }
    }

    /// Whether a round that goes from one gap above contact to another lands on the way.
    ///
    /// One that starts in contact may climb out, so that a shell can be fired from the ground, unless its
    /// centre is buried deeper than `f32` rounding explains.
    pub(super) fn lands(&self, before: f64, after: f64) -> bool {
        let slack = 4.0 * f64::from(f32::EPSILON) * self.start.amax().max(1.0);
        before < -(self.radius + slack) || (after <= 0.0 && after <= before)
    }

    pub(super) fn clears(&self, peak: f64) -> bool {
        self.start.y.min(self.end.y) - self.radius > peak
    }
}

/// No ground at all: only the world and the range can stop a shell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NoGround;

impl<T: Real> Sealed<T> for NoGround {
    fn height(&self, _: f64, _: f64) -> f64 {
        f64::NEG_INFINITY
    }

    fn landing(&self, _: &Path) -> Option<(f64, Vector3<f64>)> {
        None
    }
}

impl<T: Real, F: Fn(T, T) -> T> Sealed<T> for F {
    #[inline]
    fn height(&self, x: f64, z: f64) -> f64 {
        let height = self(T::of(x), T::of(z)).as_f64();
        if height.is_nan() { f64::NEG_INFINITY } else { height }
    }

    fn landing(&self, path: &Path) -> Option<(f64, Vector3<f64>)> {
        if path.clears(path.peak) {
            return None;
        }
        let gap = |fraction| {
            let point = path.at(fraction);
            point.y - self.height(point.x, point.z) - path.radius
        };
        let samples =
            ((path.end - path.start).xz().norm() / path.spacing).ceil().clamp(1.0, MAX_SAMPLES);
        let mut clear = 0.0;
        let mut before = gap(0.0);
        for sample in 1..=samples as u32 {
            let mut sunk = f64::from(sample) / samples;
            let after = gap(sunk);
            if !path.lands(before, after) {
                (clear, before) = (sunk, after);
                continue;
            }
            // The clear side of the crossing is reported, so that no impact is underground.
            for _ in 0..if before > 0.0 { BISECTIONS } else { 0 } {
                let middle = 0.5 * (clear + sunk);
                *(if gap(middle) >= 0.0 { &mut clear } else { &mut sunk }) = middle;
            }
            return Some((clear, normal(self, path.at(clear), path.spacing)));
        }
        None
    }
}

/// By central differences, or one-sided ones beside a hole.
fn normal<T: Real>(ground: &impl Sealed<T>, point: Vector3<f64>, spacing: f64) -> Vector3<f64> {
    let reach = (spacing * SLOPE_SPAN).max(16.0 * T::EPSILON.as_f64() * point.amax());
    let slope = |axis: usize| {
        let sample = |offset: f64| {
            let mut at = point;
            at[axis] = T::of(at[axis] + offset).as_f64();
            Some((at[axis], ground.height(at.x, at.z)))
                .filter(|(_, height)| *height > f64::NEG_INFINITY)
        };
        let from = sample(-reach).or_else(|| sample(0.0))?;
        let to = sample(reach).or_else(|| sample(0.0))?;
        Some(((to.1 - from.1) / (to.0 - from.0)).clamp(-CLIFF, CLIFF))
            .filter(|slope| !slope.is_nan())
    };
    Vector3::new(-slope(0).unwrap_or(0.0), 1.0, -slope(2).unwrap_or(0.0)).normalize()
}
