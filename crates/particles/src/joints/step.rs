//! Advancing jointed spheres.

use super::chains::Chains;
use super::limit_constraint::{LimitConstraint, LimitScratch, MAX_TURN};
use super::set::{JointOptions, JointedSpheres, Link};
use crate::solver::{Bodies, Constraints, Pairs, Settings, Substep, Tick, Wide};
use crate::stepping::stepping;
use crate::{ParticleError, Pusher, range};
use springald_math::internal::check;
use springald_physics::world::World;

/// Unjointed particles are held this many diameters apart.
pub(crate) const SPACING: f32 = 1.02;

/// Rounds of correction before a step that follows an edit.
const RELAX_ROUNDS: usize = 32;

/// How fast, in radians a second, a limit may turn a link of a chain between two anchors. The anchors can force
/// the chain to bend, and if the limits undid all of that in each substep, it would buckle a new way each time.
const YIELDING_TURN_RATE: f32 = 20.0;

impl JointOptions {
    fn settings(&self) -> Settings {
        let Self {
            gravity,
            drag,
            friction,
            restitution,
            max_speed,
            substeps,
            layers,
            interior,
            ..
        } = *self;
        let rolling_drag = 0.0;
        let retries = 2;
        Settings {
            gravity,
            drag,
            rolling_drag,
            friction,
            restitution,
            max_speed,
            substeps,
            retries,
            layers,
            interior,
        }
    }
}

stepping! {
    /// Advances by `dt`. [`broken`](Self::broken) then lists the joints that gave way.
    JointedSpheres => ()
}

impl JointedSpheres {
    fn advance(
        &mut self,
        world: &dyn World<3>,
        pushers: &[Pusher],
        dt: f32,
    ) -> Result<(), ParticleError> {
        let tick = Tick::new(world, pushers, self.state.options.settings(), dt)?;
        if self.state.is_unsettled {
            self.solve(&Tick::position_only(world, tick.settings, RELAX_ROUNDS));
        }
        self.state.pins.set_velocities(&mut self.state.particles, dt);
        self.solve(&tick);
        let state = &mut self.state;
        let (solver, chains, ..) = &self.scratch.0;
        state.pins.snap_to_targets(&mut state.particles);
        state.broken.clear();
        state.broken.reserve(state.links.len());
        chains.record_tensions(&mut state.links, state.options.substeps, &mut state.broken);
        state.is_unsettled =
            !state.broken.is_empty() || solver.members.iter().any(|particle| particle.was_stopped);
        Ok(())
    }

    /// Corrects joints, limits and overlaps `rounds` times, up to 256. No time passes, no velocity changes,
    /// and nothing crosses a wall.
    pub fn relax(
        &mut self,
        world: &(impl World<3> + ?Sized),
        rounds: usize,
    ) -> Result<(), ParticleError> {
        let rounds = check::count("rounds", rounds, range::SUBSTEPS)?;
        self.solve(&Tick::position_only(&world, self.state.options.settings(), rounds));
        Ok(())
    }

    fn solve(&mut self, tick: &Tick<'_>) {
        let state = &mut self.state;
        let (solver, chains, pairs, jointed) = &mut self.scratch.0;
        let options = &state.options;
        let count = state.particles.len();
        jointed.clear();
        if options.self_collision {
            let whole = state.links.iter().filter(|link| link.is_whole).map(|link| link.joint.ends);
            jointed.extend(whole.map(|[a, b]| [a.min(b), a.max(b)]));
            jointed.sort_unstable();
        }
        state.particles.clamp_all(0..count, tick.settings.interior);
        solver.load_all(&state.particles, 0..count, options.radius, tick);
        let mut joints = Joints {
            options,
            count,
            links: &state.links,
            limit_constraints: &self.limit_constraints,
            chains,
            pairs,
            jointed,
        };
        solver.solve(&mut state.particles, &mut joints, tick);
    }
}

struct Joints<'a> {
    options: &'a JointOptions,
    count: usize,
    links: &'a [Link],
    limit_constraints: &'a [LimitConstraint],
    chains: &'a mut Chains,
    pairs: &'a mut Pairs,
    jointed: &'a [[usize; 2]],
}

fn unjointed(jointed: &[[usize; 2]]) -> impl Fn(usize, usize) -> bool {
    |a, b| jointed.binary_search(&[a, b]).is_err()
}

impl Constraints for Joints<'_> {
    fn begin(&mut self, bodies: &mut Bodies, at: Substep) {
        self.chains.build(self.links, bodies, self.count, at);
        if self.options.self_collision {
            let distance = 2.0 * SPACING * self.options.radius;
            self.pairs.begin(bodies, self.count, distance, at, &unjointed(self.jointed));
        }
    }

    #[inline(always)]
    fn project<F: Wide>(&mut self, bodies: &mut Bodies, at: Substep) {
        if !self.limit_constraints.is_empty() {
            let mut limit_scratch = LimitScratch::new();
            for constraint in self.limit_constraints {
                let may_conflict = !at.position_only && self.chains.spans_anchors(constraint.tip());
                let max_turn = if may_conflict {
                    MAX_TURN.min(YIELDING_TURN_RATE * at.length)
                } else {
                    MAX_TURN
                };
                constraint.enforce(bodies, &mut limit_scratch, max_turn);
            }
        }
        if self.options.self_collision {
            self.pairs.project(bodies, self.options.friction, at, &unjointed(self.jointed));
        }
        self.chains.project(bodies, at);
    }
}
