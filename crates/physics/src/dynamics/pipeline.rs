//! Forces and an integrator, ready to step bodies.

use super::body::Advance;
use super::force::{BatchOf, ScalarOf, SimdForcesOf, WrenchOf};
use super::{
    Body, BodyState, BoxedForce, ForceModel, Integrate, Integrator, Motion, Projectile, SimdForces,
    WithIntegrator,
};
use springald_math::internal::check;
use springald_math::{Expected, InvalidValue, Real};

/// Force models, summed in order, and the [`Integrator`] that applies them.
///
/// It holds no clock and no body, so one pipeline serves any number of bodies, and aim solvers too.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[doc(alias("SimulationPipeline", "ForcePipeline"))]
pub struct Pipeline<F> {
    forces: F,
    integrator: Integrator,
}

impl Pipeline<()> {
    /// No forces, and the default flight step.
    pub const fn new() -> Self {
        Self::from_forces(())
    }
}

impl<F> Pipeline<F> {
    /// A pipeline of one model, a tuple of them or a list. Its type is easy to write in a struct:
    /// `Pipeline<(UniformGravity<f32, 3>, QuadraticDrag<f32, 3>)>`, or `Pipeline<Vec<BoxedForce<B>>>`.
    pub const fn from_forces(forces: F) -> Self {
        Self { forces, integrator: Integrator::Flight }
    }

    /// The same pipeline with one more force, at no cost in dispatch.
    #[must_use]
    pub fn with<M>(self, model: M) -> Pipeline<(F, M)> {
        Pipeline { forces: (self.forces, model), integrator: self.integrator }
    }

    /// The same pipeline, borrowed, so that a force can be added for one step:
    /// `air.by_ref().with(thrust).step(&mut ship, time, dt)`.
    pub const fn by_ref(&self) -> Pipeline<&Self> {
        Pipeline { forces: self, integrator: self.integrator }
    }

    /// The same forces under another integrator.
    #[must_use]
    pub fn with_integrator(self, integrator: Integrator) -> Self {
        Self { integrator, ..self }
    }

    /// The same forces, and any added later, under [an integrator of your own](Integrate).
    #[must_use]
    pub fn with_custom_integrator<I>(self, integrator: I) -> Pipeline<WithIntegrator<F, I>> {
        let forces = WithIntegrator { forces: self.forces, integrator };
        Pipeline { forces, integrator: Integrator::Custom }
    }

    /// The same pipeline, with the same results, under a type that names only the body.
    pub fn boxed<B: Body>(self) -> Pipeline<BoxedForce<B>>
    where
        F: ForceModel<B> + Send + Sync + 'static,
    {
        Pipeline { forces: Box::new(self.forces), integrator: self.integrator }
    }

    /// The force models.
    pub const fn forces(&self) -> &F {
        &self.forces
    }

    /// The force models, to change between steps.
    pub const fn forces_mut(&mut self) -> &mut F {
        &mut self.forces
    }

    /// The integrator.
    pub const fn integrator(&self) -> Integrator {
        self.integrator
    }

    /// The sum of the forces on `body` at `time`.
    #[inline]
    pub fn wrench<B: Body>(&self, body: &B, time: ScalarOf<B>) -> WrenchOf<B>
    where
        F: ForceModel<B>,
    {
        self.forces.wrench(body, time)
    }

    /// Moves `body` from `time` to `time + dt`.
    ///
    /// # Errors
    ///
    /// If `dt` is not above zero, `time` or the [state](BodyState::validate) is bad, or the forces would lead to a
    /// state that is not finite. The body is then left as it was.
    #[inline]
    pub fn step<T: Real, const D: usize, B: Body<State: Motion<T, D>>>(
        &self,
        body: &mut B,
        time: T,
        dt: T,
    ) -> Result<(), InvalidValue>
    where
        F: ForceModel<B>,
    {
        check::finite("time", time)?;
        check::positive("dt", dt)?;
        body.state().validate()?;
        let next = self.next_state(body, time, dt);
        next.validate().map_err(|reached| {
            let rule = Expected::Other("small enough to leave the body's state finite");
            InvalidValue::new("force", reached.value, rule)
        })?;
        body.set_state(next);
        Ok(())
    }

    /// [`Pipeline::step`] without its checks: bad input leaves NaN in the body.
    #[doc(hidden)]
    #[inline(always)]
    pub fn step_unchecked<T: Real, const D: usize, B: Body<State: Motion<T, D>>>(
        &self,
        body: &mut B,
        time: T,
        dt: T,
    ) where
        F: ForceModel<B>,
    {
        let next = self.next_state(body, time, dt);
        body.set_state(next);
    }

    #[inline(always)]
    fn next_state<T: Real, const D: usize, B: Body<State: Motion<T, D>>>(
        &self,
        body: &B,
        time: T,
        dt: T,
    ) -> B::State
    where
        F: ForceModel<B>,
    {
        if self.integrator == Integrator::Custom
            && let Some(custom) = self.forces.custom_integrator()
        {
            return body.state().moved_as(custom.advance(&self.forces, body, time, dt), dt);
        }
        self.integrator.step(&self.forces, body, time, dt)
    }

    /// The same step in a form that SIMD code can take, if it has one.
    #[doc(hidden)]
    #[inline]
    pub fn simd_forces<T: Real, const D: usize>(&self) -> Option<SimdForces<T, D>>
    where
        F: ForceModel<Projectile<T, D>>,
    {
        self.forces.simd_forces().filter(|_| self.integrator == Integrator::Flight)
    }

    /// The name under which `simd_forces` was released.
    #[doc(hidden)]
    pub fn plain<T: Real, const D: usize>(&self) -> Option<SimdForces<T, D>>
    where
        F: ForceModel<Projectile<T, D>>,
    {
        self.simd_forces()
    }
}

/// Its forces alone: the pipeline that holds it chooses the integrator.
impl<B: Body, F: ForceModel<B>> ForceModel<B> for &Pipeline<F> {
    #[inline(always)]
    fn wrench(&self, body: &B, time: ScalarOf<B>) -> WrenchOf<B> {
        self.forces.wrench(body, time)
    }

    #[inline]
    fn simd_forces(&self) -> Option<SimdForcesOf<B>> {
        self.forces.simd_forces()
    }

    #[inline(always)]
    fn add_wrenches(&self, batch: &mut BatchOf<B>, like: &B, time: ScalarOf<B>) {
        self.forces.add_wrenches(batch, like, time);
    }

    #[inline]
    fn custom_integrator(&self) -> Option<&dyn Integrate<B>> {
        self.forces.custom_integrator()
    }
}
