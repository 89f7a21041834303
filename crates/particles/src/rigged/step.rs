//! Advancing rigged ragdolls.

use super::islands::{Member, Neighbours};
use super::sleep::Sleep;
use super::solver::{Scene, Solver};
use super::{Pose, RiggedRagdolls};
use crate::ragdoll::RagdollStats;
use crate::solver::Tick;
use crate::stepping::stepping;
use crate::{ParticleError, Pusher};
use springald_physics::world::World;

#[derive(Default)]
pub(super) struct RiggedScratch {
    sleep: Sleep,
    neighbours: Neighbours,
    members: Vec<Member>,
    /// One for each thread.
    solvers: Vec<Solver>,
    /// What a drive wants of each joint, and how strongly.
    pub wishes: Vec<(Pose, f32)>,
}

stepping! {
    /// Advances by `dt`.
    RiggedRagdolls => RagdollStats
}

fn solve(solver: &mut Solver, members: &mut [Member], scene: Scene<'_>, tick: &Tick<'_>) {
    members
        .chunk_by_mut(|a, b| a.group == b.group)
        .for_each(|group| solver.step(group, scene, tick));
}

impl RiggedRagdolls {
    fn advance(
        &mut self,
        world: &dyn World<3>,
        pushers: &[Pusher],
        dt: f32,
    ) -> Result<RagdollStats, ParticleError> {
        let tick = Tick::new(world, pushers, self.state.options.settings(), dt)?;
        Ok(self.step_by(&tick, 1, |solvers, members, scene| {
            solve(&mut solvers[0], members, scene, &tick)
        }))
    }

    /// Has `run` step the figures that are awake, with so many `solvers`.
    fn step_by(
        &mut self,
        tick: &Tick<'_>,
        solvers: usize,
        run: impl FnOnce(&mut [Solver], &mut [Member], Scene<'_>),
    ) -> RagdollStats {
        let Self { state, watch, scratch } = self;
        let RiggedScratch { sleep, neighbours, members, solvers: all, .. } = &mut scratch.0;
        sleep.update((state, watch), neighbours, tick);
        neighbours.enlist((state, &watch.bounds), (tick, &mut sleep.ground.surroundings), members);
        all.resize_with(all.len().max(solvers), Solver::default);
        run(&mut all[..solvers], members, Scene { state, neighbours });
        let awake = members.len();
        members.drain(..).for_each(|member| state.figures[member.slot] = member.figure);
        RagdollStats { awake, asleep: state.figures.iter().filter(|it| it.is_asleep()).count() }
    }
}

#[cfg(feature = "parallel")]
mod threads {
    use super::*;
    use crate::solver::SharedTick;
    use crate::stepping::par_stepping;

    par_stepping! {
        /// As [`step`](Self::step), on rayon's threads, with the same bits. Figures that could touch share a thread.
        RiggedRagdolls => RagdollStats
    }

    /// Halves the solvers and, between two groups, the members.
    fn share(
        solvers: &mut [Solver],
        members: &mut [Member],
        scene: Scene<'_>,
        tick: SharedTick<'_>,
    ) {
        let middle = members.len() * (solvers.len() / 2) / solvers.len();
        let starts = (1..members.len()).filter(|&at| members[at].group != members[at - 1].group);
        let Some(cut) = starts.min_by_key(|at| at.abs_diff(middle)).filter(|_| solvers.len() > 1)
        else {
            return solve(&mut solvers[0], members, scene, &tick.get());
        };
        let solvers = solvers.split_at_mut(solvers.len() / 2);
        let members = members.split_at_mut(cut);
        rayon::join(
            || share(solvers.0, members.0, scene, tick),
            || share(solvers.1, members.1, scene, tick),
        );
    }

    impl RiggedRagdolls {
        fn par_advance(
            &mut self,
            world: &(dyn World<3> + Sync),
            pushers: &[Pusher],
            dt: f32,
        ) -> Result<RagdollStats, ParticleError> {
            let tick = Tick::new(world, pushers, self.state.options.settings(), dt)?;
            let shared = SharedTick::new(&tick, world);
            Ok(self.step_by(&tick, rayon::current_num_threads(), |solvers, members, scene| {
                share(solvers, members, scene, shared);
            }))
        }
    }
}
