//! The forces behind the facade.

use core::fmt;
use springald_math::{Real, SVector};
use springald_physics::dynamics::{
    Air, AirBatch, Atmosphere, BATCH, Body, Coriolis, ForceBatch, ForceModel, Magnus, Motion,
    Projectile, QuadraticDrag, SimdForces, UniformGravity, Wind, Wrench,
};
use std::sync::Arc;

/// The forces of a [`Ballistics`](super::Ballistics): gravity, drag, Magnus lift and Coriolis, in that order.
#[derive(Clone, Debug)]
pub struct FlightForces<T: Real, const D: usize> {
    pub(super) models: Models<T, D>,
    pub(super) atmosphere: AnyAtmosphere<T>,
    pub(super) wind: AnyWind<T, D>,
    /// A unit vector.
    pub(super) up: SVector<T, D>,
    /// Whether the game gave gravity as a vector, which `up` then leaves alone.
    pub(super) has_own_gravity: bool,
}

type Models<T, const D: usize> = (
    UniformGravity<T, D>,
    Option<QuadraticDrag<T, D, AnyAtmosphere<T>, AnyWind<T, D>>>,
    Option<Magnus<T, D, AnyAtmosphere<T>, AnyWind<T, D>>>,
    Option<Coriolis<T, D>>,
);

impl<T: Real, const D: usize> FlightForces<T, D> {
    /// Hands the atmosphere, the wind and up to the models that feel them.
    pub(super) fn share_air(&mut self) {
        let Self { models: (_, drag, magnus, _), atmosphere, wind, up, .. } = self;
        *drag = drag.take().map(|it| it.in_air(atmosphere.clone(), wind.clone(), *up));
        *magnus = magnus.take().map(|it| it.in_air(atmosphere.clone(), wind.clone(), *up));
    }
}

impl<T: Real, const D: usize, B: Body<State: Motion<T, D>>> ForceModel<B> for FlightForces<T, D> {
    #[inline(always)]
    fn wrench(&self, body: &B, time: T) -> Wrench<T, D> {
        self.models.wrench(body, time)
    }

    fn simd_forces(&self) -> Option<SimdForces<T, D>> {
        ForceModel::<Projectile<T, D>>::simd_forces(&self.models)
    }

    #[inline(always)]
    fn add_wrenches(&self, batch: &mut ForceBatch<T, D>, like: &B, time: T) {
        self.models.add_wrenches(batch, like, time);
    }
}

/// Any atmosphere, with no dispatch for uniform air.
#[derive(Clone)]
pub(super) enum AnyAtmosphere<T> {
    Uniform(Air<T>),
    Varying(Arc<dyn Atmosphere<T> + Send + Sync>),
}

impl<T: Real> AnyAtmosphere<T> {
    pub(super) fn new(atmosphere: impl Atmosphere<T> + Send + Sync + 'static) -> Self {
        atmosphere.uniform().map_or_else(|| Self::Varying(Arc::new(atmosphere)), Self::Uniform)
    }
}

impl<T: Real> Atmosphere<T> for AnyAtmosphere<T> {
    #[inline(always)]
    fn air(&self, altitude: T) -> Air<T> {
        match self {
            Self::Uniform(air) => *air,
            Self::Varying(atmosphere) => atmosphere.air(altitude),
        }
    }

    #[inline(always)]
    fn sample(&self, altitudes: &[T; BATCH], airs: &mut AirBatch<T>) {
        match self {
            Self::Uniform(air) => air.sample(altitudes, airs),
            Self::Varying(atmosphere) => atmosphere.sample(altitudes, airs),
        }
    }

    #[inline(always)]
    fn uniform(&self) -> Option<Air<T>> {
        if let Self::Uniform(air) = self { Some(*air) } else { None }
    }
}

impl<T: Real> fmt::Debug for AnyAtmosphere<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Uniform(air) => air.fmt(out),
            Self::Varying(_) => out.write_str("Varying"),
        }
    }
}

/// Any wind, with no dispatch for a steady one.
#[derive(Clone)]
pub(super) enum AnyWind<T: Real, const D: usize> {
    Steady(SVector<T, D>),
    Varying(Arc<dyn Wind<T, D> + Send + Sync>),
}

impl<T: Real, const D: usize> AnyWind<T, D> {
    pub(super) fn new(wind: impl Wind<T, D> + Send + Sync + 'static) -> Self {
        wind.steady().map_or_else(|| Self::Varying(Arc::new(wind)), Self::Steady)
    }
}

impl<T: Real, const D: usize> Wind<T, D> for AnyWind<T, D> {
    #[inline(always)]
    fn velocity(&self, position: SVector<T, D>, time: T) -> SVector<T, D> {
        match self {
            Self::Steady(velocity) => *velocity,
            Self::Varying(wind) => wind.velocity(position, time),
        }
    }

    #[inline(always)]
    fn steady(&self) -> Option<SVector<T, D>> {
        if let Self::Steady(velocity) = self { Some(*velocity) } else { None }
    }
}

impl<T: Real, const D: usize> fmt::Debug for AnyWind<T, D> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Steady(velocity) => velocity.fmt(out),
            Self::Varying(_) => out.write_str("Varying"),
        }
    }
}
