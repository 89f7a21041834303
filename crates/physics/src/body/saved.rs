//! What the snapshots of 2D and 3D bodies both check.

use crate::dynamics::UNIT_LENGTH;
use springald_math::internal::check;
use springald_math::{IntoVector, InvalidValue, Real, SVector};

/// A saved up, which must be a unit vector.
pub(crate) fn check_up<T: Real, const D: usize>(
    up: impl IntoVector<T, D>,
) -> Result<SVector<T, D>, InvalidValue> {
    let up = check::vector("up", up)?;
    check::within("up's length", up.norm(), UNIT_LENGTH)?;
    Ok(up)
}
