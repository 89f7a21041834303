//! Integrators that a game writes for itself.

use super::force::{BatchOf, ScalarOf, SimdForcesOf, WrenchOf};
use super::{Body, BodyState, ForceModel, Integrator, Motion, Wrench};
use springald_math::Real;

/// A way to turn forces into motion, for [`Pipeline::with_custom_integrator`](super::Pipeline::with_custom_integrator).
///
/// A closure `|forces: &dyn ForceModel<B>, body: &B, time, dt| -> B::State` is one. So is each [`Integrator`], to
/// build on.
///
/// ```
/// use springald_physics::dynamics::{ForceModel, Integrate, Pipeline, Projectile, UniformGravity};
///
/// type Ball = Projectile<f32, 2>;
///
/// /// Drift for half a step, kick, and drift again.
/// struct Leapfrog;
///
/// impl Integrate<Ball> for Leapfrog {
///     fn advance(&self, forces: &dyn ForceModel<Ball>, ball: &Ball, time: f32, dt: f32) -> Ball {
///         let mut next = *ball;
///         next.position += next.velocity * (dt / 2.0);
///         next.velocity += forces.wrench(&next, time + dt / 2.0).acceleration(next.mass, dt) * dt;
///         next.position += next.velocity * (dt / 2.0);
///         next
///     }
/// }
///
/// let pipeline = Pipeline::new().with(UniformGravity::downward(8.0)?).with_custom_integrator(Leapfrog);
/// let mut ball = Projectile::new([0.0, 0.0], [2.0, 0.0], 1.0)?;
/// pipeline.step(&mut ball, 0.0, 0.5)?;
/// assert_eq!((ball.position, ball.time), ([1.0, -1.0].into(), 0.5));
/// # Ok::<(), springald_physics::math::InvalidValue>(())
/// ```
///
/// Like a force model, it must give the same answer to the same question. Previews and aim solvers take steps
/// that never come to pass, and a round that bounces takes parts of a tick.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an integrator for `{B}`",
    label = "cannot step a `{B}`",
    note = "implement `Integrate<{B}>` for it; rounds, swarms and the aim solver step a `Projectile`",
    note = "a closure must name its first two arguments' types: `|forces: &dyn ForceModel<_>, body: &{B}, time, dt|`"
)]
#[doc(alias("CustomIntegrator", "OdeSolver"))]
pub trait Integrate<B: Body> {
    /// The state that `body` has at `time + dt` under `forces`, which are all of the pipeline's.
    ///
    /// Of a [`Projectile`](super::Projectile) only the position and velocity are taken: the pipeline keeps its clock.
    fn advance(
        &self,
        forces: &dyn ForceModel<B>,
        body: &B,
        time: ScalarOf<B>,
        dt: ScalarOf<B>,
    ) -> B::State;
}

#[diagnostic::do_not_recommend]
impl<B: Body, F> Integrate<B> for F
where
    F: Fn(&dyn ForceModel<B>, &B, ScalarOf<B>, ScalarOf<B>) -> B::State,
{
    fn advance(
        &self,
        forces: &dyn ForceModel<B>,
        body: &B,
        time: ScalarOf<B>,
        dt: ScalarOf<B>,
    ) -> B::State {
        self(forces, body, time, dt)
    }
}

impl<T: Real, const D: usize, B> Integrate<B> for Integrator
where
    B: Body<State: BodyState<Scalar = T, Wrench = Wrench<T, D>> + Motion<T, D>>,
{
    fn advance(&self, forces: &dyn ForceModel<B>, body: &B, time: T, dt: T) -> B::State {
        self.step(&forces, body, time, dt)
    }
}

/// The forces of a pipeline that has a [custom integrator](Integrate).
///
/// It travels with them so that every pipeline is a `Pipeline<F>`, and goes wherever any other does.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WithIntegrator<F, I> {
    /// The force models added before it.
    pub forces: F,
    /// What [`Integrator::Custom`] stands for.
    pub integrator: I,
}

impl<B: Body, F: ForceModel<B>, I: Integrate<B>> ForceModel<B> for WithIntegrator<F, I> {
    #[inline(always)]
    fn wrench(&self, body: &B, time: ScalarOf<B>) -> WrenchOf<B> {
        self.forces.wrench(body, time)
    }

    fn simd_forces(&self) -> Option<SimdForcesOf<B>> {
        self.forces.simd_forces()
    }

    #[inline(always)]
    fn add_wrenches(&self, batch: &mut BatchOf<B>, like: &B, time: ScalarOf<B>) {
        self.forces.add_wrenches(batch, like, time);
    }

    #[inline]
    fn custom_integrator(&self) -> Option<&dyn Integrate<B>> {
        Some(&self.integrator)
    }
}
