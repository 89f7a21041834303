//! Kepler's equation in universal variables, measured from periapsis.
//!
//! With `α = 1/a`, periapsis `q` and `e = 1 − α·q`, the anomaly `χ` is reached at `√gm·t = q·χ + e·U₃(χ)`.
//! `χ` is `E/√α` on an ellipse and `H/√−α` on a hyperbola, and passes smoothly through the parabola. Both
//! terms have one sign, so nothing cancels however nearly parabolic or radial the orbit is.

use core::f64::consts::PI;
use springald_math::{asinh, atan2, atanh, cbrt, cos, hypot, sin, sin_cos, sinh};

/// Below this `|α·χ²|` the closed forms cancel, and the series takes over.
const SERIES_LIMIT: f64 = 2.0;
/// At the limit, the first term left out is under 1e-19 of the sum.
const SERIES_TERMS: u32 = 10;
/// Newton's method settles in under ten; this only bounds the work.
const MAX_ITERATIONS: usize = 64;

/// A conic's size and shape, in the pair of numbers that is finite and distinct for all of them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Conic {
    pub(crate) periapsis: f64,
    /// One over the semi-major axis: 0 for a parabola, negative for a hyperbola.
    pub(crate) alpha: f64,
}

/// A place on a conic, in its plane, with +X toward periapsis and `gm` = 1.
pub(crate) struct Place {
    pub(crate) position: [f64; 2],
    pub(crate) velocity: [f64; 2],
}

impl Place {
    pub(crate) fn true_anomaly(&self) -> f64 {
        atan2(self.position[1], self.position[0])
    }
}

impl Conic {
    /// The conic through a point at `radius` with these `alpha`, semi-latus rectum and `x·v/√gm`, and the anomaly there.
    pub(crate) fn through(radius: f64, alpha: f64, rectum: f64, outward: f64) -> (Self, f64) {
        let root = alpha.abs().sqrt();
        let (eccentricity, anomaly) = if alpha > 0.0 {
            let e_sin = outward * root;
            let e_cos = 1.0 - alpha * radius;
            (hypot(e_sin, e_cos), atan2(e_sin, e_cos) / root)
        } else if alpha < 0.0 {
            let eccentricity = (1.0 - alpha * rectum).sqrt();
            (eccentricity, asinh(outward * root / eccentricity) / root)
        } else {
            (1.0, outward)
        };
        (Self { periapsis: rectum / (1.0 + eccentricity), alpha }, anomaly)
    }

    pub(crate) fn eccentricity(self) -> f64 {
        (1.0 - self.alpha * self.periapsis).max(0.0)
    }

    pub(crate) fn semi_latus_rectum(self) -> f64 {
        self.periapsis * (1.0 + self.eccentricity())
    }

    /// Mean anomaly gained in unit time, with `gm` = 1.
    pub(crate) fn mean_motion(self) -> f64 {
        self.alpha.abs() * self.alpha.abs().sqrt()
    }

    /// `[U₁, U₂, U₃]`: on an ellipse with `a` = 1 they are `sin E`, `1 − cos E` and `E − sin E`.
    fn universal(self, anomaly: f64) -> [f64; 3] {
        let z = self.alpha * anomaly * anomaly;
        if z.abs() < SERIES_LIMIT {
            let mut even = 1.0;
            let mut odd = 1.0;
            for term in (1..=SERIES_TERMS).rev() {
                let k = f64::from(2 * term);
                even = 1.0 - z / ((k + 1.0) * (k + 2.0)) * even;
                odd = 1.0 - z / ((k + 2.0) * (k + 3.0)) * odd;
            }
            let squared = anomaly * anomaly;
            return [
                anomaly * (1.0 - z * odd / 6.0),
                squared * even / 2.0,
                anomaly * squared * odd / 6.0,
            ];
        }
        let root = self.alpha.abs().sqrt();
        let sine = if z > 0.0 { sin } else { sinh };
        let first = sine(anomaly * root) / root;
        let half = sine(0.5 * anomaly * root) / root;
        [first, 2.0 * half * half, (anomaly - first) / self.alpha]
    }

    /// The time from periapsis to `anomaly`, with `gm` = 1.
    pub(crate) fn time_at(self, anomaly: f64) -> f64 {
        self.periapsis * anomaly + self.eccentricity() * self.universal(anomaly)[2]
    }

    /// The anomaly at `time` from periapsis, with `gm` = 1. On an ellipse that is within half a period.
    pub(crate) fn anomaly_at(self, time: f64) -> f64 {
        let goal = time.abs();
        let q = self.periapsis;
        let e = self.eccentricity();
        if goal == 0.0 {
            return 0.0;
        }
        // Time is convex in the anomaly, so Newton's method falls steadily from any bound above the root.
        let root = self.alpha.abs().sqrt();
        let mut anomaly = if self.alpha > 0.0 {
            (goal / q).min(cbrt(PI * PI * goal / e)).min(PI / root)
        } else {
            let bound = (goal / q).min(cbrt(6.0 * goal / e));
            let growth = (goal * -self.alpha + bound) / e * root;
            if growth > 1.0 { bound.min(asinh(growth) / root) } else { bound }
        };
        for _ in 0..MAX_ITERATIONS {
            let [_, second, third] = self.universal(anomaly);
            let next = anomaly - (q * anomaly + e * third - goal) / (q + e * second);
            if !(0.0 <= next && next < anomaly) {
                break;
            }
            anomaly = next;
        }
        anomaly.copysign(time)
    }

    /// The anomaly at an angle from periapsis; `None` where the conic never points that way.
    pub(crate) fn anomaly_toward(self, true_anomaly: f64) -> Option<f64> {
        if self.periapsis == 0.0 {
            return None;
        }
        let (sin, cos_half) = sin_cos(0.5 * true_anomaly);
        let rise = sin * cos_half.signum() * (self.periapsis / (1.0 + self.eccentricity())).sqrt();
        let run = cos_half.abs();
        let root = self.alpha.abs().sqrt();
        let anomaly = if self.alpha > 0.0 {
            2.0 * atan2(rise * root, run) / root
        } else if self.alpha < 0.0 {
            2.0 * atanh(rise * root / run) / root
        } else {
            2.0 * rise / run
        };
        let reached = self.alpha > 0.0 || 1.0 + self.eccentricity() * cos(true_anomaly) > 0.0;
        (reached && anomaly.is_finite()).then_some(anomaly)
    }

    pub(crate) fn place(self, anomaly: f64) -> Place {
        let [first, second, _] = self.universal(anomaly);
        let radius = self.periapsis + self.eccentricity() * second;
        let momentum = self.semi_latus_rectum().sqrt();
        let velocity = [-first / radius, momentum * (1.0 - self.alpha * second) / radius];
        Place {
            position: [self.periapsis - second, momentum * first],
            // A radial orbit turns round at the centre, where it has no one velocity.
            velocity: if radius > 0.0 { velocity } else { [0.0; 2] },
        }
    }
}
