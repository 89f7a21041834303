//! The air at one place, and the trait for air that varies with altitude.

use super::batch::{BATCH, Column};
use springald_math::internal::check;
use springald_math::internal::lanes::{Kernel, Simd, dispatch};
use springald_math::{InvalidValue, Real};
use std::sync::Arc;

/// The gas constant of dry air, in J/(kg·K).
pub(super) const DRY_AIR: f64 = 287.058;
/// The standard temperature at sea level, in kelvin.
pub(super) const SEA_LEVEL_TEMPERATURE: f64 = 288.15;
/// The standard density at sea level, in kg/m³.
const SEA_LEVEL_DENSITY: f64 = 1.225;
const HEAT_CAPACITY_RATIO: f64 = 1.4;

/// The air at one place. As an [`Atmosphere`] it is the same at every altitude.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Air<T> {
    /// In kg/m³.
    pub density: T,
    /// In pascals.
    pub pressure: T,
    /// In kelvin.
    pub temperature: T,
    /// In metres a second.
    pub speed_of_sound: T,
}

impl<T: Real> Air<T> {
    /// Dry air of `density` (kg/m³, not negative) at `temperature` (kelvin, above zero).
    pub fn new(density: T, temperature: T) -> Result<Self, InvalidValue> {
        check::non_negative("density", density)?;
        let air = Self::dry(density, check::positive("temperature", temperature)?);
        check::finite("pressure", air.pressure)?;
        check::positive("speed_of_sound", air.speed_of_sound)?;
        Ok(air)
    }

    /// Standard air at sea level: 1.225 kg/m³ at 15 °C.
    pub fn sea_level() -> Self {
        Self::dry(T::of(SEA_LEVEL_DENSITY), T::of(SEA_LEVEL_TEMPERATURE))
    }

    #[inline(always)]
    pub(super) fn dry(density: T, temperature: T) -> Self {
        Self {
            density,
            pressure: density * T::of(DRY_AIR) * temperature,
            temperature,
            speed_of_sound: (T::of(HEAT_CAPACITY_RATIO * DRY_AIR) * temperature).sqrt(),
        }
    }
}

impl<T: Real> Default for Air<T> {
    fn default() -> Self {
        Self::sea_level()
    }
}

/// What drag needs of the air round each body of a batch.
#[derive(Debug)]
pub struct AirBatch<T> {
    pub(super) density: Column<T>,
    pub(super) speed_of_sound: Column<T>,
}

impl<T: Real> AirBatch<T> {
    #[inline(always)]
    pub(super) fn of(air: &Air<T>) -> Self {
        Self { density: [air.density; BATCH], speed_of_sound: [air.speed_of_sound; BATCH] }
    }

    /// Takes on the `air` at each of `altitudes`. It is a kernel of its own, since an atmosphere is often behind `dyn`.
    #[inline(always)]
    pub(super) fn fill(&mut self, altitudes: &Column<T>, air: impl Fn(T) -> Air<T>) {
        struct Fill<'a, T, F>(&'a mut AirBatch<T>, Column<T>, F);

        impl<T: Real, F: Fn(T) -> Air<T>> Kernel for Fill<'_, T, F> {
            type Output = ();

            #[inline(always)]
            fn run<S: Simd>(self) {
                let Self(airs, altitudes, air) = self;
                // Written apart, so that the compiler can tell that nothing which `air` reads is overwritten.
                let mut found = AirBatch { density: altitudes, speed_of_sound: altitudes };
                for body in 0..BATCH {
                    let air = air(altitudes[body]);
                    found.density[body] = air.density;
                    found.speed_of_sound[body] = air.speed_of_sound;
                }
                *airs = found;
            }
        }

        dispatch(Fill(self, *altitudes, air));
    }
}

/// Air by altitude, which is a body's Y coordinate unless the force model is given another up.
pub trait Atmosphere<T: Real> {
    /// The air at `altitude` metres above sea level.
    fn air(&self, altitude: T) -> Air<T>;

    /// The air at each of `altitudes`.
    #[doc(hidden)]
    fn sample(&self, altitudes: &Column<T>, airs: &mut AirBatch<T>) {
        airs.fill(
            altitudes,
            #[inline(always)]
            |altitude| self.air(altitude),
        );
    }

    /// The air, if altitude does not matter.
    #[doc(hidden)]
    #[inline]
    fn uniform(&self) -> Option<Air<T>> {
        None
    }
}

impl<T: Real> Atmosphere<T> for Air<T> {
    #[inline(always)]
    fn air(&self, _altitude: T) -> Self {
        *self
    }

    #[inline]
    fn uniform(&self) -> Option<Self> {
        Some(*self)
    }
}

impl<T: Real, A: Atmosphere<T> + ?Sized> Atmosphere<T> for Arc<A> {
    #[inline]
    fn air(&self, altitude: T) -> Air<T> {
        (**self).air(altitude)
    }

    fn sample(&self, altitudes: &Column<T>, airs: &mut AirBatch<T>) {
        (**self).sample(altitudes, airs);
    }

    fn uniform(&self) -> Option<Air<T>> {
        (**self).uniform()
    }
}
