//! The ways to step, which every simulation offers alike.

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

/// Gives a simulation `par_step`, with the documentation given, and `par_step_with`. Both lead to its `par_advance`.
#[cfg(feature = "parallel")]
macro_rules! par_stepping {
    ($(#[$doc:meta])* $simulation:ty => $outcome:ty) => {
        impl $simulation {
            $(#[$doc])*
            pub fn par_step(
                &mut self,
                world: &(impl World<3> + Sync + ?Sized),
                dt: f32,
            ) -> Result<$outcome, ParticleError> {
                self.par_advance(&world, &[], dt)
            }

            /// As [`par_step`](Self::par_step), while `pushers` move.
            pub fn par_step_with(
                &mut self,
                world: &(impl World<3> + Sync + ?Sized),
                pushers: &[Pusher],
                dt: f32,
            ) -> Result<$outcome, ParticleError> {
                self.par_advance(&world, pushers, dt)
            }
        }
    };
}
#[cfg(feature = "parallel")]
pub(crate) use par_stepping;
