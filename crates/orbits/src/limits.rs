//! Ranges for arguments: far beyond a galaxy in SI units, and narrow enough that nothing overflows.

use crate::OrbitState;
use springald_math::internal::check;
use springald_math::{Expected, InvalidValue};

/// The largest coordinate, speed or time that a caller may give.
pub(crate) const LARGEST: f64 = 1e30;
/// The least `gm`, and the least distance from the centre that defines an orbit.
pub(crate) const SMALLEST: f64 = 1e-30;
const LARGEST_GM: f64 = 1e40;

pub(crate) fn gm(gm: f64) -> Result<f64, InvalidValue> {
    if (SMALLEST..=LARGEST_GM).contains(&check::positive("gm", gm)?) {
        Ok(gm)
    } else {
        Err(InvalidValue::new("gm", gm, Expected::Other("from 1e-30 to 1e40")))
    }
}

pub(crate) fn moderate(name: &'static str, value: f64) -> Result<f64, InvalidValue> {
    if check::finite(name, value)?.abs() <= LARGEST {
        Ok(value)
    } else {
        Err(InvalidValue::new(name, value, Expected::Other("within ±1e30")))
    }
}

pub(crate) fn dt(dt: f64) -> Result<f64, InvalidValue> {
    moderate("dt", check::positive("dt", dt)?)
}

pub(crate) fn state(state: OrbitState) -> Result<OrbitState, InvalidValue> {
    for axis in 0..3 {
        moderate("position", state.position[axis])?;
        moderate("velocity", state.velocity[axis])?;
    }
    Ok(state)
}
