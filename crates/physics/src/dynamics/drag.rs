//! Air resistance.

use super::batch::{BATCH, ForceBatch, row};
use super::simd_forces::{Drag, Merge, lanes, quadratic_damping};
use super::wind::{Flow, airborne};
use super::{Air, Atmosphere, Body, DragLaw, ForceModel, Motion, SimdForces, Wind, Wrench};
use springald_math::internal::check;
use springald_math::internal::lanes::One;
use springald_math::{IntoVector, InvalidValue, Real, SVector};

/// One pound per square inch, in kg/m².
const POUND_PER_SQUARE_INCH: f64 = 0.453_592_37 / (0.0254 * 0.0254);

/// The drag −½ρ·C·A·|u|·u on a body that moves at u through the air: right for anything from a ball to a bullet.
///
/// However strong, it never reverses u within a step.
#[derive(Clone, Debug, PartialEq)]
#[doc(alias("AirResistance", "AerodynamicDrag"))]
pub struct QuadraticDrag<T: Real, const D: usize, A = Air<T>, W = SVector<T, D>> {
    shape: Profile<T>,
    atmosphere: A,
    wind: W,
    up: SVector<T, D>,
}

#[derive(Clone, Debug, PartialEq)]
struct Profile<T: Real> {
    law: DragLaw<T>,
    /// Half the frontal area.
    half_area: T,
    /// Whether the area is for each kilogram of the body, as a ballistic coefficient gives it.
    per_kilogram: bool,
}

airborne!(QuadraticDrag, Profile<T>);

impl<T: Real, const D: usize> QuadraticDrag<T, D> {
    /// Drag with a constant coefficient (0.47 for a sphere) on a frontal `area` in m². Neither may be negative.
    pub fn new(drag_coefficient: T, area: T) -> Result<Self, InvalidValue> {
        Self::from_law(DragLaw::constant(drag_coefficient)?, area)
    }

    /// Drag whose coefficient follows the Mach number, on a frontal `area` in m².
    pub fn from_law(law: DragLaw<T>, area: T) -> Result<Self, InvalidValue> {
        let half_area = check::non_negative("area", area)? * T::HALF;
        let shape = Profile { law, half_area, per_kilogram: false };
        Ok(Self::in_still_air(shape))
    }

    /// Drag as ammunition makers give it: a standard `law`, such as [`DragLaw::g7`], and a coefficient
    /// in lb/in². The coefficient includes the bullet's mass, so bodies of any mass slow alike.
    pub fn from_ballistic_coefficient(
        law: DragLaw<T>,
        ballistic_coefficient: T,
    ) -> Result<Self, InvalidValue> {
        let coefficient = check::positive("ballistic_coefficient", ballistic_coefficient)?;
        let area = T::of(core::f64::consts::FRAC_PI_4 / POUND_PER_SQUARE_INCH) / coefficient;
        let mut drag = Self::from_law(law, area)?;
        drag.shape.per_kilogram = true;
        Ok(drag)
    }
}

impl<T: Real> Profile<T> {
    /// The drag on `body`, at this `speed` through air of this `density`.
    #[inline(always)]
    fn drag<const D: usize>(
        &self,
        body: &impl Motion<T, D>,
        (air_velocity, speed): (SVector<T, D>, T),
        density: T,
        coefficient: T,
    ) -> Wrench<T, D> {
        let half_area =
            if self.per_kilogram { self.half_area * body.mass() } else { self.half_area };
        let factor = One(density * half_area * coefficient);
        let damping = quadratic_damping(factor, One(body.drag_scale()), One(speed));
        Wrench::from_drag(air_velocity, damping.0)
    }
}

impl<T: Real, const D: usize, A: Atmosphere<T>, W: Wind<T, D>, B: Body<State: Motion<T, D>>>
    ForceModel<B> for QuadraticDrag<T, D, A, W>
{
    #[inline(always)]
    fn wrench(&self, body: &B, time: T) -> Wrench<T, D> {
        let state = body.state();
        let air = self.air_at(state.position());
        let air_velocity =
            lanes(state.velocity()) - lanes(self.wind.velocity(state.position(), time));
        let speed = air_velocity.length().0;
        let coefficient = self.shape.law.coefficient(speed / air.speed_of_sound);
        self.shape.drag(&state, (air_velocity.get(), speed), air.density, coefficient)
    }

    /// The wind, the air and the table are each looked up in a loop of their own, so that none keeps the rest out of lanes.
    #[inline(always)]
    fn add_wrenches(&self, batch: &mut ForceBatch<T, D>, _: &B, time: T) {
        let flow = Flow::new(batch, (&self.atmosphere, self.up), &self.wind, time);
        let mut coefficients = flow.speed;
        for body in 0..BATCH {
            coefficients[body] /= flow.air.speed_of_sound[body];
        }
        self.shape.law.look_up(&mut coefficients);
        batch.add(
            #[inline(always)]
            |body, state| {
                let motion = (row(&flow.velocity, body), flow.speed[body]);
                self.shape.drag(&state, motion, flow.air.density[body], coefficients[body])
            },
        );
    }

    fn simd_forces(&self) -> Option<SimdForces<T, D>> {
        let coefficient = self.shape.law.as_constant().filter(|_| !self.shape.per_kilogram)?;
        let factor = self.atmosphere.uniform()?.density * self.shape.half_area * coefficient;
        Some(SimdForces {
            quadratic: Some(Drag { factor, wind: self.wind.steady()? }),
            ..SimdForces::empty()
        })
    }
}

/// The drag −k·u on a body that moves at u through the air: right for dust and mist, or as plain damping.
///
/// However strong, it never reverses u within a step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias("LinearDamping", "StokesDrag"))]
pub struct LinearDrag<T: Real, const D: usize, W = SVector<T, D>> {
    damping: T,
    wind: W,
}

impl<T: Real, const D: usize> LinearDrag<T, D> {
    /// `damping` newtons for each m/s of air speed, so that speed decays at `damping / mass` a second.
    /// It must not be negative.
    pub fn new(damping: T) -> Result<Self, InvalidValue> {
        Ok(Self { damping: check::non_negative("damping", damping)?, wind: SVector::zeros() })
    }
}

impl<T: Real, const D: usize, W> LinearDrag<T, D, W> {
    /// The same drag in a steady wind, which must be finite. The default is still air.
    pub fn with_wind(self, wind: impl IntoVector<T, D>) -> Result<LinearDrag<T, D>, InvalidValue> {
        Ok(self.with_wind_field(check::vector("wind", wind)?))
    }

    /// The same drag in a wind that varies with place and time, such as `|position, time| velocity`.
    pub fn with_wind_field<V: Wind<T, D>>(self, wind: V) -> LinearDrag<T, D, V> {
        LinearDrag { damping: self.damping, wind }
    }
}

impl<T: Real, const D: usize, W: Wind<T, D>, B: Body<State: Motion<T, D>>> ForceModel<B>
    for LinearDrag<T, D, W>
{
    #[inline(always)]
    fn wrench(&self, body: &B, time: T) -> Wrench<T, D> {
        let state = body.state();
        let air_velocity = state.velocity() - self.wind.velocity(state.position(), time);
        Wrench::from_drag(air_velocity, self.damping * state.drag_scale())
    }

    fn simd_forces(&self) -> Option<SimdForces<T, D>> {
        let drag = Drag { factor: self.damping, wind: self.wind.steady()? };
        Some(SimdForces { linear: Some(drag), ..SimdForces::empty() })
    }
}
