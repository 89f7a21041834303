//! Moving air, and the settings that all aerodynamic models share.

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

/// Gives a model with the fields `shape`, `atmosphere` and `wind` the builders that replace the last two.
macro_rules! airborne {
    ($model:ident) => {
        impl<T: Real, const D: usize, A, W> $model<T, D, A, W> {
            /// The same model in a steady wind, which must be finite. The default is still air.
            pub fn with_wind(
                self,
                wind: impl springald_math::IntoVector<T, D>,
            ) -> Result<$model<T, D, A>, InvalidValue> {
                let wind = check::vector("wind", wind)?;
                Ok($model { shape: self.shape, atmosphere: self.atmosphere, wind })
            }

            /// The same model in a wind that varies with place and time, such as `|position, time| velocity`.
            pub fn with_wind_field<V: Wind<T, D>>(self, wind: V) -> $model<T, D, A, V> {
                $model { shape: self.shape, atmosphere: self.atmosphere, wind }
            }

            /// The same model in other air, sampled at the body's Y. The default is [`Air::sea_level`].
            pub fn with_atmosphere<N: Atmosphere<T>>(self, atmosphere: N) -> $model<T, D, N, W> {
                $model { shape: self.shape, atmosphere, wind: self.wind }
            }

            /// The model in default air, and the atmosphere and wind that it had.
            #[doc(hidden)]
            pub fn into_parts(self) -> ($model<T, D>, A, W) {
                let atmosphere = Air::sea_level();
                let wind = SVector::zeros();
                ($model { shape: self.shape, atmosphere, wind }, self.atmosphere, self.wind)
            }
        }
    };
}
pub(super) use airborne;
