//! Moving air, and the settings that all aerodynamic models share.

use super::batch::{BATCH, Column, row};
use super::simd_forces::lanes;
use super::{Air, AirBatch, Atmosphere, ForceBatch};
use springald_math::{Real, SVector};

/// The velocity of the air: a constant vector, or a closure `|position, time| velocity`.
#[doc(alias("WindZone", "WindField"))]
pub trait Wind<T: Real, const D: usize> {
    /// In metres a second.
    fn velocity(&self, position: SVector<T, D>, time: T) -> SVector<T, D>;

    /// The velocity, if place and time do not matter.
    #[doc(hidden)]
    #[inline]
    fn steady(&self) -> Option<SVector<T, D>> {
        None
    }
}

impl<T: Real, const D: usize> Wind<T, D> for SVector<T, D> {
    #[inline(always)]
    fn velocity(&self, _position: Self, _time: T) -> Self {
        *self
    }

    #[inline]
    fn steady(&self) -> Option<Self> {
        Some(*self)
    }
}

impl<T: Real, const D: usize, F: Fn(SVector<T, D>, T) -> SVector<T, D>> Wind<T, D> for F {
    #[inline(always)]
    fn velocity(&self, position: SVector<T, D>, time: T) -> SVector<T, D> {
        self(position, time)
    }
}

/// The air round each body of a batch, and how the body moves through it.
pub(super) struct Flow<T, const D: usize> {
    pub(super) air: AirBatch<T>,
    pub(super) velocity: [Column<T>; D],
    pub(super) speed: Column<T>,
}

impl<T: Real, const D: usize> Flow<T, D> {
    #[inline(always)]
    pub(super) fn new(
        batch: &ForceBatch<T, D>,
        (atmosphere, up): (&impl Atmosphere<T>, SVector<T, D>),
        wind: &impl Wind<T, D>,
        time: T,
    ) -> Self {
        let uniform = atmosphere.uniform();
        let air = AirBatch::of(&uniform.unwrap_or_else(Air::sea_level));
        let mut flow = Self { air, velocity: batch.velocity, speed: [T::ZERO; BATCH] };
        if uniform.is_none() {
            let mut altitudes = [T::ZERO; BATCH];
            for body in 0..BATCH {
                altitudes[body] = altitude(row(&batch.position, body), up);
            }
            atmosphere.sample(&altitudes, &mut flow.air);
        }
        match wind.steady() {
            Some(steady) => flow.blow(batch, &steady, time),
            None => flow.blow(batch, wind, time),
        }
        for body in 0..BATCH {
            flow.speed[body] = lanes(row(&flow.velocity, body)).length().0;
        }
        flow
    }

    #[inline(always)]
    fn blow(&mut self, batch: &ForceBatch<T, D>, wind: &impl Wind<T, D>, time: T) {
        for body in 0..BATCH {
            let wind = lanes(wind.velocity(row(&batch.position, body), time));
            for axis in 0..D {
                self.velocity[axis][body] -= wind.0[axis].0;
            }
        }
    }
}

#[inline(always)]
pub(super) fn altitude<T: Real, const D: usize>(position: SVector<T, D>, up: SVector<T, D>) -> T {
    lanes(position).dot(lanes(up)).0
}

/// Gives a model with the fields `shape`, `atmosphere`, `wind` and `up` the builders that replace the last three.
macro_rules! airborne {
    ($model:ident, $shape:ty) => {
        impl<T: Real, const D: usize> $model<T, D> {
            fn in_still_air(shape: $shape) -> Self {
                let up = springald_math::internal::default_up();
                Self { shape, atmosphere: Air::sea_level(), wind: SVector::zeros(), up }
            }
        }

        impl<T: Real, const D: usize, A, W> $model<T, D, A, W> {
            /// The same model in a steady wind, which must be finite. The default is still air.
            pub fn with_wind(
                self,
                wind: impl springald_math::IntoVector<T, D>,
            ) -> Result<$model<T, D, A>, InvalidValue> {
                let wind = check::vector("wind", wind)?;
                Ok($model { shape: self.shape, atmosphere: self.atmosphere, wind, up: self.up })
            }

            /// The same model in a wind that varies with place and time, such as `|position, time| velocity`.
            pub fn with_wind_field<V: Wind<T, D>>(self, wind: V) -> $model<T, D, A, V> {
                $model { shape: self.shape, atmosphere: self.atmosphere, wind, up: self.up }
            }

            /// The same model in other air, sampled at the body's altitude. The default is [`Air::sea_level`].
            pub fn with_atmosphere<N: Atmosphere<T>>(self, atmosphere: N) -> $model<T, D, N, W> {
                $model { shape: self.shape, atmosphere, wind: self.wind, up: self.up }
            }

            /// Says which way is up in the world, at any length: altitude is measured along it, from the origin.
            /// The default is +Y.
            pub fn with_up(
                self,
                up: impl springald_math::IntoVector<T, D>,
            ) -> Result<Self, InvalidValue> {
                Ok(Self { up: check::direction("up", up)?, ..self })
            }

            /// The model in default air, and the atmosphere, wind and up that it had.
            #[doc(hidden)]
            pub fn into_parts(self) -> ($model<T, D>, A, W, SVector<T, D>) {
                ($model::in_still_air(self.shape), self.atmosphere, self.wind, self.up)
            }

            /// The reverse of `into_parts`.
            #[doc(hidden)]
            pub fn in_air<N, V>(
                self,
                atmosphere: N,
                wind: V,
                up: SVector<T, D>,
            ) -> $model<T, D, N, V> {
                $model { shape: self.shape, atmosphere, wind, up }
            }

            #[inline(always)]
            fn air_at(&self, position: SVector<T, D>) -> Air<T>
            where
                A: Atmosphere<T>,
            {
                self.atmosphere.air(super::wind::altitude(position, self.up))
            }
        }
    };
}
pub(super) use airborne;
