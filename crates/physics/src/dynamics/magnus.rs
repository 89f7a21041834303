//! Lift from spin.

use super::batch::{ForceBatch, row};
use super::simd_forces::lanes;
use super::wind::{Flow, airborne};
use super::wrench::{from_space, in_space, nothing};
use super::{Air, Atmosphere, Body, ForceModel, IntoAngular, Motion, Wind, Wrench};
use springald_math::internal::check;
use springald_math::internal::lanes::{One, Vector};
use springald_math::{InvalidValue, Real, SVector, Vector3};

/// The swerve of a spinning ball: ½ρ·C·A·|u|² along ω × u, so backspin lifts.
///
/// With S = radius·ω/|u| for the spin across the flow, 1/C = 1/(slope·S) + 1/limit: lift grows with spin and then
/// levels off. A rigid body brings its own spin; give a projectile's with [`with_spin`](Magnus::with_spin).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Magnus<T: Real, const D: usize, A = Air<T>, W = SVector<T, D>> {
    shape: Ball<T>,
    atmosphere: A,
    wind: W,
    up: SVector<T, D>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Ball<T: Real> {
    radius: T,
    slope: T,
    limit: T,
    spin: Vector3<T>,
}

airborne!(Magnus, Ball<T>);

impl<T: Real, const D: usize> Magnus<T, D> {
    /// A ball of `radius`, which must not be negative, with a lift slope of 1 and a limit of 0.5.
    pub fn new(radius: T) -> Result<Self, InvalidValue> {
        let radius = check::non_negative("radius", radius)?;
        let shape = Ball { radius, slope: T::ONE, limit: T::HALF, spin: Vector3::zeros() };
        Ok(Self::in_still_air(shape))
    }
}

impl<T: Real, const D: usize, A, W> Magnus<T, D, A, W> {
    /// Adds a steady `spin`, in radians a second about the world's axes, to the body's own.
    pub fn with_spin(mut self, spin: impl IntoAngular<T, D>) -> Result<Self, InvalidValue> {
        self.shape.spin = check::vector("spin", spin.into_angular())?;
        Ok(self)
    }

    /// How fast the lift coefficient grows with slow spin; not negative.
    pub fn with_lift_slope(mut self, slope: T) -> Result<Self, InvalidValue> {
        self.shape.slope = check::non_negative("slope", slope)?;
        Ok(self)
    }

    /// The lift coefficient that fast spin tends to; above zero.
    pub fn with_lift_limit(mut self, limit: T) -> Result<Self, InvalidValue> {
        self.shape.limit = check::positive("limit", limit)?;
        Ok(self)
    }
}

impl<T: Real> Ball<T> {
    /// The lift on `body`, which moves at `air_velocity` through air of this `density`.
    #[inline(always)]
    fn lift<const D: usize>(
        &self,
        body: &impl Motion<T, D>,
        air_velocity: SVector<T, D>,
        density: T,
    ) -> Wrench<T, D> {
        let Self { radius, slope, limit, spin } = *self;
        let air_velocity = lanes(in_space(air_velocity));
        // Its length is slope·S·|u|².
        let swerve =
            (lanes(spin) + lanes(body.world_spin())).cross(air_velocity) * One(slope * radius);
        let squared_speed = air_velocity.dot(air_velocity).0;
        let levelling = squared_speed / (squared_speed + swerve.length().0 / limit);
        let factor = T::HALF * density * T::PI * radius * radius * body.drag_scale();
        let lift = swerve * One(factor * levelling);
        let lift = Vector::select(squared_speed == T::ZERO, lanes(nothing()), lift);
        Wrench::from_force(from_space::<T, D>(lift.get()))
    }
}

impl<T: Real, const D: usize, A: Atmosphere<T>, W: Wind<T, D>, B: Body<State: Motion<T, D>>>
    ForceModel<B> for Magnus<T, D, A, W>
{
    #[inline]
    fn wrench(&self, body: &B, time: T) -> Wrench<T, D> {
        let state = body.state();
        let air_velocity = state.velocity() - self.wind.velocity(state.position(), time);
        self.shape.lift(&state, air_velocity, self.air_at(state.position()).density)
    }

    #[inline(always)]
    fn add_wrenches(&self, batch: &mut ForceBatch<T, D>, _: &B, time: T) {
        let flow = Flow::new(batch, (&self.atmosphere, self.up), &self.wind, time);
        batch.add(
            #[inline(always)]
            |body, state| {
                self.shape.lift(&state, row(&flow.velocity, body), flow.air.density[body])
            },
        );
    }
}
