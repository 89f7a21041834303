//! Orbital elements, and the plane that their angles describe.

use core::f64::consts::TAU;
use springald_math::internal::direction;
use springald_math::{Vector3, atan2, hypot, sin_cos};

/// A plane tilted by less than this is equatorial: its node would be rounding noise.
const EQUATORIAL: f64 = 4.0 * f64::EPSILON;

/// An orbit's shape, its orientation and a place on it. Plain data, which [`Orbit::from_elements`](crate::Orbit::from_elements) checks.
///
/// Angles are in radians. As in astronomy, the reference plane is XY, north is +Z and longitudes start at +X.
/// The shape is held as periapsis and semi-major axis, which unlike eccentricity tell radial orbits apart.
///
/// ```
/// use springald_orbits::{Anomaly, Elements};
///
/// let molniya = Elements::ellipse(26_600e3, 0.74)
///     .with_inclination(63.4_f64.to_radians())
///     .with_argument_of_periapsis(270_f64.to_radians())
///     .with_anomaly(Anomaly::Mean(1.0));
/// assert!((molniya.periapsis - 6_916e3).abs() < 1.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias("OrbitalElements", "KeplerianElements"))]
pub struct Elements {
    /// The least distance from the centre; 0 for a radial orbit.
    pub periapsis: f64,
    /// At least `periapsis` for an ellipse, infinite for a parabola, negative for a hyperbola.
    pub semi_major_axis: f64,
    /// The tilt from the XY plane. Over π/2 the orbit is retrograde.
    pub inclination: f64,
    /// The longitude at which the body rises through the XY plane. An equatorial orbit reports 0.
    pub ascending_node: f64,
    /// The angle from the ascending node to periapsis, along the motion. A circular orbit reports 0.
    pub argument_of_periapsis: f64,
    /// Where the body is.
    pub anomaly: Anomaly,
}

/// A place on an orbit, measured from periapsis; negative on the way in.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Anomaly {
    /// The angle seen from the centre. It cannot place a body on a radial orbit, or beyond a hyperbola's asymptotes.
    True(f64),
    /// The time since periapsis, times `√(gm/|a|³)`. It cannot place a body on a parabola.
    Mean(f64),
    /// The time since periapsis, which suits every orbit.
    Time(f64),
}

impl Elements {
    /// A circle in the XY plane, with the body on +X.
    pub fn circle(radius: f64) -> Self {
        Self::from_apsides(radius, radius)
    }

    /// An ellipse in the XY plane, with the body at periapsis on +X. Eccentricity runs from 0 to 1, which is radial.
    pub fn ellipse(semi_major_axis: f64, eccentricity: f64) -> Self {
        Self::shaped(semi_major_axis * (1.0 - eccentricity), semi_major_axis)
    }

    /// As [`ellipse`](Self::ellipse), from the least and greatest distances from the centre.
    pub fn from_apsides(periapsis: f64, apoapsis: f64) -> Self {
        Self::shaped(periapsis, 0.5 * (periapsis + apoapsis))
    }

    /// As [`ellipse`](Self::ellipse), for any conic: eccentricity 1 is a parabola, and more a hyperbola.
    pub fn conic(periapsis: f64, eccentricity: f64) -> Self {
        Self::shaped(periapsis, periapsis / (1.0 - eccentricity))
    }

    fn shaped(periapsis: f64, semi_major_axis: f64) -> Self {
        Self {
            periapsis,
            semi_major_axis,
            inclination: 0.0,
            ascending_node: 0.0,
            argument_of_periapsis: 0.0,
            anomaly: Anomaly::Time(0.0),
        }
    }

    /// Sets [`inclination`](Self::inclination).
    #[must_use]
    pub fn with_inclination(self, inclination: f64) -> Self {
        Self { inclination, ..self }
    }

    /// Sets [`ascending_node`](Self::ascending_node).
    #[must_use]
    pub fn with_ascending_node(self, ascending_node: f64) -> Self {
        Self { ascending_node, ..self }
    }

    /// Sets [`argument_of_periapsis`](Self::argument_of_periapsis).
    #[must_use]
    pub fn with_argument_of_periapsis(self, argument_of_periapsis: f64) -> Self {
        Self { argument_of_periapsis, ..self }
    }

    /// Sets [`anomaly`](Self::anomaly).
    #[must_use]
    pub fn with_anomaly(self, anomaly: Anomaly) -> Self {
        Self { anomaly, ..self }
    }
}

/// The plane of an orbit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Plane {
    pub(crate) inclination: f64,
    pub(crate) ascending_node: f64,
}

impl Plane {
    /// The plane through the unit vector `outward` that best faces `momentum`; with none, the least inclined.
    pub(crate) fn through(outward: Vector3<f64>, momentum: Vector3<f64>) -> Self {
        // On a nearly radial orbit, rounding leaves the momentum far from perpendicular.
        let square_to = |pole: Vector3<f64>| direction(outward.cross(&pole.cross(&outward)));
        let normal = square_to(momentum).or(square_to(Vector3::z())).unwrap_or(-Vector3::y());
        let tilt = hypot(normal.x, normal.y);
        if tilt <= EQUATORIAL {
            return Self { inclination: atan2(0.0, normal.z), ascending_node: 0.0 };
        }
        let ascending_node = within_turn(atan2(normal.x, -normal.y));
        Self { inclination: atan2(tilt, normal.z), ascending_node }
    }

    /// Unit vectors in the plane: at `angle` from the ascending node, and a quarter turn further.
    pub(crate) fn axes(self, angle: f64) -> [Vector3<f64>; 2] {
        let (sin_tilt, cos_tilt) = sin_cos(self.inclination);
        let (sin_node, cos_node) = sin_cos(self.ascending_node);
        let node = Vector3::new(cos_node, sin_node, 0.0);
        let summit = Vector3::new(-sin_node * cos_tilt, cos_node * cos_tilt, sin_tilt);
        let (sin, cos) = sin_cos(angle);
        [node * cos + summit * sin, summit * cos - node * sin]
    }
}

/// The same direction, as an angle in [0, 2π).
pub(crate) fn within_turn(angle: f64) -> f64 {
    let wrapped = angle.rem_euclid(TAU).abs();
    if wrapped < TAU { wrapped } else { 0.0 }
}
