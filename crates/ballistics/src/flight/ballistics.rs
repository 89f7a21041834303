//! The ready-made pipeline for projectiles.

use super::FlightForces;
use super::forces::{AnyAtmosphere, AnyWind};
use core::ops::Deref;
use springald_math::internal::{check, default_up, is_default_up};
use springald_math::{IntoVector, InvalidValue, Real, SVector};
use springald_physics::dynamics::{
    Air, Atmosphere, Coriolis, Integrator, Magnus, Pipeline, Projectile, QuadraticDrag,
    STANDARD_GRAVITY, UniformGravity, Wind,
};

/// Gravity with optional drag, wind, Magnus lift and Coriolis, under one type name.
///
/// It is a [`Pipeline`] of those models, so it gives the same bits as one built by hand, and `&ballistics` goes
/// wherever `&pipeline` does. Options may be set in any order. The wind, the atmosphere and up are shared by
/// drag and lift, and the last setting wins.
#[derive(Clone, Debug)]
#[doc(alias("ProjectileMovement", "ExteriorBallistics"))]
pub struct Ballistics<T: Real, const D: usize>(Pipeline<FlightForces<T, D>>);

impl<T: Real, const D: usize> Ballistics<T, D> {
    /// The Earth's gravity alone, on the default flight step.
    pub fn new() -> Self {
        Self(Pipeline::from_forces(FlightForces {
            models: (UniformGravity::earth(), None, None, None),
            atmosphere: AnyAtmosphere::Uniform(Air::sea_level()),
            wind: AnyWind::Steady(SVector::zeros()),
            up: default_up(),
            has_own_gravity: false,
        }))
    }

    /// Replaces gravity with a finite vector, in m/s².
    pub fn with_gravity(mut self, gravity: impl IntoVector<T, D>) -> Result<Self, InvalidValue> {
        let forces = self.0.forces_mut();
        forces.models.0 = UniformGravity::new(gravity)?;
        forces.has_own_gravity = true;
        Ok(self)
    }

    /// Says which way is up, at any length. Altitude is measured along it, and the Earth's gravity pulls against it,
    /// unless [`with_gravity`](Self::with_gravity) replaces that. The default is +Y.
    pub fn with_up(self, up: impl IntoVector<T, D>) -> Result<Self, InvalidValue> {
        Ok(self.with_unit_up(check::direction("up", up)?))
    }

    /// Adds drag. If it was given a wind, an atmosphere or an up, those become the flight's.
    #[must_use]
    pub fn with_drag<A, W>(self, drag: QuadraticDrag<T, D, A, W>) -> Self
    where
        A: Atmosphere<T> + Send + Sync + 'static,
        W: Wind<T, D> + Send + Sync + 'static,
    {
        let (drag, atmosphere, wind, up) = drag.into_parts();
        self.adopting(atmosphere, wind, up).changing(|forces| {
            forces.models.1 = Some(drag.in_air(forces.atmosphere.clone(), forces.wind.clone(), up));
        })
    }

    /// Adds lift from spin. If it was given a wind, an atmosphere or an up, those become the flight's.
    #[must_use]
    pub fn with_magnus<A, W>(self, magnus: Magnus<T, D, A, W>) -> Self
    where
        A: Atmosphere<T> + Send + Sync + 'static,
        W: Wind<T, D> + Send + Sync + 'static,
    {
        let (magnus, atmosphere, wind, up) = magnus.into_parts();
        self.adopting(atmosphere, wind, up).changing(|forces| {
            forces.models.2 =
                Some(magnus.in_air(forces.atmosphere.clone(), forces.wind.clone(), up));
        })
    }

    /// Sets a steady wind, which must be finite. It acts through drag and lift, so not in a vacuum.
    pub fn with_wind(self, wind: impl IntoVector<T, D>) -> Result<Self, InvalidValue> {
        Ok(self.with_wind_field(check::vector("wind", wind)?))
    }

    /// Sets a wind that varies with place and time, such as `|position, time| velocity`.
    #[must_use]
    pub fn with_wind_field(self, wind: impl Wind<T, D> + Send + Sync + 'static) -> Self {
        self.changing(|forces| forces.wind = AnyWind::new(wind))
    }

    /// Sets the air, which is sampled at the projectile's altitude each step. The default is [`Air::sea_level`].
    #[must_use]
    pub fn with_atmosphere(self, atmosphere: impl Atmosphere<T> + Send + Sync + 'static) -> Self {
        self.changing(|forces| forces.atmosphere = AnyAtmosphere::new(atmosphere))
    }

    /// Adds the deflection of a turning planet.
    #[must_use]
    pub fn with_coriolis(self, coriolis: Coriolis<T, D>) -> Self {
        self.changing(|forces| forces.models.3 = Some(coriolis))
    }

    /// Replaces the default flight step.
    #[must_use]
    pub fn with_integrator(self, integrator: Integrator) -> Self {
        Self(self.0.with_integrator(integrator))
    }

    /// The pipeline itself, to take [more forces](Pipeline::with) or a
    /// [custom integrator](Pipeline::with_custom_integrator).
    pub fn into_pipeline(self) -> Pipeline<FlightForces<T, D>> {
        self.0
    }

    /// Flies `projectile` for `dt`. Its own [`time`](Projectile::time) is the clock that a varying wind sees.
    ///
    /// # Errors
    ///
    /// As [`Pipeline::step`].
    #[inline]
    pub fn step(&self, projectile: &mut Projectile<T, D>, dt: T) -> Result<(), InvalidValue> {
        let time = projectile.time;
        self.0.step(projectile, time, dt)
    }

    /// Takes over whichever of a model's settings is not the default.
    fn adopting(
        mut self,
        atmosphere: impl Atmosphere<T> + Send + Sync + 'static,
        wind: impl Wind<T, D> + Send + Sync + 'static,
        up: SVector<T, D>,
    ) -> Self {
        if !is_default_up(&up) {
            self = self.with_unit_up(up);
        }
        if atmosphere.uniform() != Some(Air::sea_level()) {
            self = self.with_atmosphere(atmosphere);
        }
        if wind.steady() == Some(SVector::zeros()) { self } else { self.with_wind_field(wind) }
    }

    fn with_unit_up(self, up: SVector<T, D>) -> Self {
        self.changing(|forces| {
            forces.up = up;
            if !forces.has_own_gravity {
                forces.models.0 = UniformGravity::against(up, T::of(STANDARD_GRAVITY));
            }
        })
    }

    fn changing(mut self, change: impl FnOnce(&mut FlightForces<T, D>)) -> Self {
        change(self.0.forces_mut());
        self.0.forces_mut().share_air();
        self
    }
}

impl<T: Real, const D: usize> Default for Ballistics<T, D> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Real, const D: usize> Deref for Ballistics<T, D> {
    type Target = Pipeline<FlightForces<T, D>>;

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}
