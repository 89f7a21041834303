//! The two ways to step, which every simulation offers alike.

/// Gives a simulation `step`, with the documentation given, and `step_with`. Both lead to its `advance`, which
/// takes a `dyn World`, so that the solver is compiled once, here, and not again in each game for each world.
macro_rules! stepping {
    ($(#[$doc:meta])* $simulation:ty => $outcome:ty) => {
        impl $simulation {
            $(#[$doc])*
            pub fn step(
                &mut self,
                world: &(impl World<3> + ?Sized),
                dt: f32,
            ) -> Result<$outcome, ParticleError> {
                self.advance(&world, &[], dt)
            }

            /// As [`step`](Self::step), while `pushers` move.
            pub fn step_with(
                &mut self,
                world: &(impl World<3> + ?Sized),
                pushers: &[Pusher],
                dt: f32,
            ) -> Result<$outcome, ParticleError> {
                self.advance(&world, pushers, dt)
            }
        }
    };
}
pub(crate) use stepping;
