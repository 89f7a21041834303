//! The deflection in a turning frame.

use super::lift::square_to;
use super::wrench::{from_space, in_space};
use super::{Body, ForceModel, IntoAngular, Motion, Wrench};
use core::f64::consts::FRAC_PI_2;
use springald_math::internal::{check, direction};
use springald_math::{IntoVector, InvalidValue, Real, Vector3, sin_cos};

/// The Earth's turn against the stars, in radians a second.
const EARTH_SPIN: f64 = 7.292_115e-5;

/// The force −2m·Ω×v on whatever moves in a world that turns at Ω.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Coriolis<T: Real, const D: usize> {
    spin: Vector3<T>,
}

impl<T: Real, const D: usize> Coriolis<T, D> {
    /// A world that turns at `spin` radians a second, which must be finite.
    pub fn new(spin: impl IntoAngular<T, D>) -> Result<Self, InvalidValue> {
        Ok(Self { spin: check::vector("spin", spin.into_angular())? })
    }
}

impl<T: Real> Coriolis<T, 3> {
    /// The Earth at `latitude` radians (negative in the south), with +Y up and `north` along the ground.
    ///
    /// East is `north` × up, so +X when north is −Z. Any vertical part of `north` is dropped.
    pub fn earth(latitude: T, north: impl IntoVector<T, 3>) -> Result<Self, InvalidValue> {
        Self::earth_with_up(latitude, north, Vector3::y())
    }

    /// [`earth`](Self::earth), with `up` in any direction and at any length.
    pub fn earth_with_up(
        latitude: T,
        north: impl IntoVector<T, 3>,
        up: impl IntoVector<T, 3>,
    ) -> Result<Self, InvalidValue> {
        let (sin, cos) = sin_cos(check::within("latitude", latitude, -FRAC_PI_2..=FRAC_PI_2)?);
        let north = check::vector("north", north)?;
        let up = check::direction("up", up)?;
        let level = if up == Vector3::y() {
            Vector3::new(north.x, T::ZERO, north.z)
        } else {
            direction(north).and_then(|north| square_to(up, north)).unwrap_or(Vector3::zeros())
        };
        let north = check::direction("north", level)?;
        Ok(Self { spin: (north * cos + up * sin) * T::of(EARTH_SPIN) })
    }
}

impl<T: Real, const D: usize, B: Body<State: Motion<T, D>>> ForceModel<B> for Coriolis<T, D> {
    #[inline(always)]
    fn wrench(&self, body: &B, _time: T) -> Wrench<T, D> {
        let state = body.state();
        let acceleration = in_space(state.velocity()).cross(&self.spin) * T::TWO;
        Wrench::from_gravity(from_space(acceleration), state.mass())
    }
}
