//! One body's exact path.

use crate::elements::{Plane, within_turn};
use crate::kepler::{Conic, Place};
use crate::{Anomaly, Elements, OrbitError, OrbitState, limits};
use core::f64::consts::{PI, TAU};
use springald_math::internal::check;
use springald_math::{Checksum, Digest, Expected, InvalidValue, Vector3, atan2};

/// An eccentricity below this is rounding noise, and so is the periapsis that it points to.
const CIRCULAR: f64 = 16.0 * f64::EPSILON;
/// Likewise for the sine of the angle between position and velocity, and the plane that they span.
const RADIAL: f64 = 2.0 * f64::EPSILON;
/// Elements may range this far, which covers those of every state that is accepted and overflows nothing.
const LARGEST_PERIAPSIS: f64 = 1e31;
const SMALLEST_AXIS: f64 = 1e-91;
const LARGEST_AXIS: f64 = 1e100;
const LONGEST_TIME: f64 = 1e100;

/// A body on a conic round the centre: a circle, ellipse, parabola, hyperbola or straight radial line.
///
/// It converts between [`OrbitState`] and [`Elements`], and moves to any time by Kepler's equation, at one cost
/// for a second or a million years. A radial orbit rebounds from the centre, as a very narrow one would.
///
/// ```
/// use springald_orbits::{Orbit, OrbitState};
///
/// let launch = OrbitState::new([7.5e6, 0.0, 0.0], [0.0, 8150.669, 0.0]);
/// let orbit = Orbit::new(3.986004418e14, launch)?;
/// let period = orbit.period().expect("slower than escape speed");
///
/// let far_side = orbit.after(period / 2.0)?.state();
/// assert!((far_side.position.x + 12.5e6).abs() < 10.0);
/// # Ok::<(), springald_orbits::OrbitError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias("KeplerOrbit", "Conic"))]
pub struct Orbit {
    pub(crate) gm: f64,
    pub(crate) conic: Conic,
    pub(crate) plane: Plane,
    pub(crate) argument_of_periapsis: f64,
    /// Since periapsis; on an ellipse, within half a period.
    pub(crate) time: f64,
}

impl Orbit {
    /// The orbit of a body that is in `state` now, at least 1e-30 from a centre whose `gm` is from 1e-30 to 1e40.
    pub fn new(gm: f64, state: OrbitState) -> Result<Self, OrbitError> {
        let gm = limits::gm(gm)?;
        let OrbitState { position, velocity } = limits::state(state)?;
        let radius = position.norm();
        if radius < limits::SMALLEST {
            return Err(invalid("position", radius, "at least 1e-30 from the centre"));
        }
        let mut momentum = state.angular_momentum();
        if momentum.norm() <= RADIAL * radius * velocity.norm() {
            momentum = Vector3::zeros();
        }
        let alpha = 2.0 / radius - velocity.norm_squared() / gm;
        let rectum = momentum.norm_squared() / gm;
        let outward = position.dot(&velocity) / gm.sqrt();
        let (mut conic, mut anomaly) = Conic::through(radius, alpha, rectum, outward);

        let plane = Plane::through(position / radius, momentum);
        let [node, summit] = plane.axes(0.0);
        let from_node = atan2(position.dot(&summit), position.dot(&node));
        let argument_of_periapsis = if conic.eccentricity() < CIRCULAR {
            conic.periapsis = 1.0 / alpha;
            anomaly = from_node / alpha.sqrt();
            0.0
        } else {
            within_turn(from_node - conic.place(anomaly).true_anomaly())
        };
        let orbit = Self { gm, conic, plane, argument_of_periapsis, time: 0.0 };
        Ok(orbit.at(conic.time_at(anomaly) / gm.sqrt()))
    }

    /// The orbit that `elements` describe. Angles may have any finite value.
    pub fn from_elements(gm: f64, elements: Elements) -> Result<Self, OrbitError> {
        let Elements { periapsis, semi_major_axis, .. } = elements;
        check::non_negative("periapsis", periapsis)?;
        if !(semi_major_axis >= periapsis || semi_major_axis < 0.0) {
            let rule = "at least the periapsis, or negative";
            return Err(invalid("semi_major_axis", semi_major_axis, rule));
        }
        let conic = Conic { periapsis: periapsis.abs(), alpha: 1.0 / semi_major_axis };
        let angles =
            [elements.inclination, elements.ascending_node, elements.argument_of_periapsis];
        Self::checked(gm, conic, angles, elements.anomaly)
    }

    pub(crate) fn checked(
        gm: f64,
        conic: Conic,
        [inclination, node, argument]: [f64; 3],
        anomaly: Anomaly,
    ) -> Result<Self, OrbitError> {
        let gm = limits::gm(gm)?;
        let Conic { periapsis, alpha } = conic;
        if !(periapsis.is_sign_positive() && periapsis <= LARGEST_PERIAPSIS) {
            return Err(invalid("periapsis", periapsis, "from 0 to 1e31"));
        }
        let sized = alpha == 0.0 || (SMALLEST_AXIS..=LARGEST_AXIS).contains(&(1.0 / alpha.abs()));
        if !(sized && alpha * periapsis <= 1.0 + f64::EPSILON) {
            let rule = "infinite or from 1e-91 to 1e100 in size, and not within the periapsis";
            return Err(invalid("semi_major_axis", 1.0 / alpha, rule));
        }
        // Tilting past a half turn gives the same plane with its nodes exchanged.
        let inclination = within_turn(check::finite("inclination", inclination)?);
        let (inclination, swap) =
            if inclination > PI { (TAU - inclination, PI) } else { (inclination, 0.0) };
        let ascending_node = within_turn(check::finite("ascending_node", node)? + swap);
        let argument_of_periapsis =
            within_turn(check::finite("argument_of_periapsis", argument)? + swap);

        let time = match anomaly {
            Anomaly::Time(time) => time,
            Anomaly::Mean(mean) if alpha == 0.0 => {
                return Err(invalid("anomaly", mean, "a true anomaly or a time on a parabola"));
            }
            Anomaly::Mean(mean) => mean / (conic.mean_motion() * gm.sqrt()),
            Anomaly::True(angle) => {
                let missed = invalid("anomaly", angle, "an angle that fixes a point of this orbit");
                conic.time_at(conic.anomaly_toward(angle).ok_or(missed)?) / gm.sqrt()
            }
        };
        let plane = Plane { inclination, ascending_node };
        let orbit = Self { gm, conic, plane, argument_of_periapsis, time: 0.0 }.at(time);
        if orbit.time.abs() <= LONGEST_TIME {
            Ok(orbit)
        } else {
            Err(invalid("anomaly", time, "within a time of 1e100 from periapsis"))
        }
    }

    /// The same orbit with the body `duration` further on, or back if that is negative.
    pub fn after(&self, duration: f64) -> Result<Self, OrbitError> {
        Ok(self.at(self.time + self.wrapped(limits::moderate("duration", duration)?)))
    }

    /// The body's position and velocity. At the instant when a radial orbit meets the centre, both are zero.
    pub fn state(&self) -> OrbitState {
        let place = self.place();
        let [x, y] = self.plane.axes(self.argument_of_periapsis);
        let in_space = |[along, across]: [f64; 2]| x * along + y * across;
        OrbitState::new(in_space(place.position), in_space(place.velocity) * self.gm.sqrt())
    }

    /// The elements, with inclination in [0, π], the other angles in [0, 2π) and an [`Anomaly::Time`].
    pub fn elements(&self) -> Elements {
        Elements {
            periapsis: self.periapsis(),
            semi_major_axis: self.semi_major_axis(),
            inclination: self.plane.inclination,
            ascending_node: self.plane.ascending_node,
            argument_of_periapsis: self.argument_of_periapsis,
            anomaly: Anomaly::Time(self.time),
        }
    }

    /// The centre's gravitational parameter.
    pub fn gm(&self) -> f64 {
        self.gm
    }

    /// 0 for a circle, under 1 for an ellipse, 1 for a parabola or any radial orbit, more for a hyperbola.
    pub fn eccentricity(&self) -> f64 {
        self.conic.eccentricity()
    }

    /// Positive for an ellipse, infinite for a parabola, negative for a hyperbola.
    pub fn semi_major_axis(&self) -> f64 {
        match self.conic.alpha {
            0.0 => f64::INFINITY,
            alpha if alpha > 0.0 => (1.0 / alpha).max(self.periapsis()),
            alpha => 1.0 / alpha,
        }
    }

    /// The least distance from the centre.
    pub fn periapsis(&self) -> f64 {
        self.conic.periapsis
    }

    /// The greatest distance from the centre; `None` if the body escapes.
    pub fn apoapsis(&self) -> Option<f64> {
        (self.conic.alpha > 0.0).then(|| 2.0 * self.semi_major_axis() - self.periapsis())
    }

    /// The time for one lap; `None` if the body escapes.
    pub fn period(&self) -> Option<f64> {
        (self.conic.alpha > 0.0).then(|| TAU / (self.conic.mean_motion() * self.gm.sqrt()))
    }

    /// The time since the nearest passage of periapsis: negative on the way in.
    pub fn time_since_periapsis(&self) -> f64 {
        self.time
    }

    /// The angle from periapsis to the body, in [−π, π].
    pub fn true_anomaly(&self) -> f64 {
        self.place().true_anomaly()
    }

    /// The time since periapsis, times `√(gm/|a|³)`: in [−π, π] on an ellipse, and 0 on a parabola.
    pub fn mean_anomaly(&self) -> f64 {
        self.time * self.gm.sqrt() * self.conic.mean_motion()
    }

    fn place(&self) -> Place {
        self.conic.place(self.conic.anomaly_at(self.time * self.gm.sqrt()))
    }

    fn at(self, time: f64) -> Self {
        Self { time: self.wrapped(time), ..self }
    }

    /// `time` less a whole number of periods, exactly.
    fn wrapped(&self, time: f64) -> f64 {
        let Some(period) = self.period() else { return time };
        let rest = time % period;
        if rest.abs() > 0.5 * period { rest - period.copysign(rest) } else { rest }
    }
}

fn invalid(name: &'static str, value: f64, rule: &'static str) -> OrbitError {
    InvalidValue::new(name, value, Expected::Other(rule)).into()
}

impl Digest for Orbit {
    fn digest(&self, sum: &mut Checksum) {
        let Self { gm, conic, plane, argument_of_periapsis, time } = *self;
        sum.add(&[gm, conic.periapsis, conic.alpha, time]);
        sum.add(&[plane.inclination, plane.ascending_node, argument_of_periapsis]);
    }
}
