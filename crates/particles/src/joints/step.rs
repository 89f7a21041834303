//! Advancing jointed spheres.

use super::chains::{Chains, Links};
use super::limit_constraint::{LimitConstraint, LimitScratch, MAX_TURN};
use super::set::{JointOptions, JointedSpheres, Link, State};
use crate::solver::{
    Bodies, Constraints, Pairs, Particles, Settings, Solver, Span, SpanSearch, Spans, Substep,
    Tick, Wide,
};
use crate::stepping::stepping;
use crate::{ParticleError, Pusher, range};
use springald_math::internal::check;
use springald_physics::world::World;

/// Unjointed particles are held this many diameters apart.
pub(crate) const SPACING: f32 = 1.02;

/// A link keeps this fraction of the radius from things. A little less than its particles do, it need not be looked at
/// closely where they lie on something flat.
const LINK_THICKNESS: f32 = 0.85;

/// Links that were added together, whose surroundings are first examined as one.
const GROUP: usize = 8;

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
            span_thickness: LINK_THICKNESS,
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
            self.correct(&Tick::position_only(world, tick.settings, RELAX_ROUNDS));
        }
        let state = &mut self.state;
        state.broken.clear();
        state.broken.reserve(state.links.len());
        if !state.rest.is_asleep() {
            state.pins.set_velocities(&mut state.particles, dt);
            state.particles.clamp_all(0..state.particles.len(), tick.settings.interior);
        }
        let State { options, particles, links, order, vacant, rest, .. } = state;
        let layout = Layout { options, links, order, vacant };
        let solver = &mut self.scratch.0.0;
        if !rest.begin(&mut self.watch, (particles, solver), &tick, |solver, particles| {
            layout.gather(solver, particles, &tick)
        }) {
            return Ok(());
        }
        self.solve(&tick);
        let state = &mut self.state;
        let (solver, chains, ..) = &self.scratch.0;
        state.pins.snap_to_targets(&mut state.particles);
        chains.record_tensions(&mut state.links, state.options.substeps, &mut state.broken);
        state.reeled_from.clear();
        state.rest.end(&mut state.particles, solver, &tick, state.options.sleep_speed);
        state.is_unsettled = solver.members.iter().any(|particle| particle.was_stopped);
        if !state.broken.is_empty() {
            state.forget_broken();
            state.disturb();
        }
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
        self.correct(&Tick::position_only(&world, self.state.options.settings(), rounds));
        Ok(())
    }

    fn correct(&mut self, tick: &Tick<'_>) {
        let State { options, particles, links, order, vacant, rest, .. } = &mut self.state;
        rest.wake();
        particles.clamp_all(0..particles.len(), tick.settings.interior);
        Layout { options, links, order, vacant }.gather(&mut self.scratch.0.0, particles, tick);
        self.solve(tick);
    }

    /// Solves what has been gathered.
    fn solve(&mut self, tick: &Tick<'_>) {
        let State { options, particles, links, order, vacant, reeled_from, .. } = &mut self.state;
        let (solver, chains, pairs, jointed) = &mut self.scratch.0;
        jointed.clear();
        if options.self_collision {
            let whole = order.iter().map(|&joint| links[joint].joint.ends);
            jointed.extend(whole.map(|[a, b]| [a.min(b), a.max(b)]));
            jointed.sort_unstable();
        }
        let mut joints = Joints {
            layout: Layout { options, links, order, vacant },
            count: particles.len(),
            reeled_from,
            limit_constraints: &self.limit_constraints,
            chains,
            pairs,
            jointed,
        };
        solver.solve(particles, &mut joints, tick);
    }
}

/// Which particles and joints there are.
#[derive(Clone, Copy)]
struct Layout<'a> {
    options: &'a JointOptions,
    links: &'a [Link],
    order: &'a [usize],
    vacant: &'a [usize],
}

impl Layout<'_> {
    fn gather(&self, solver: &mut Solver, particles: &Particles, tick: &Tick<'_>) {
        solver.reset(particles.len());
        for index in (0..particles.len()).filter(|index| self.vacant.binary_search(index).is_err())
        {
            solver.load(index, particles, index, self.options.radius);
        }
        solver.gather_blocks(particles, tick);
        solver.find_near_spans(self, tick, false);
    }

    /// Whether two particles collide: not if a joint joins them, or so little of a chain that they cannot keep apart.
    fn can_collide<'a>(
        &'a self,
        jointed: &'a [[usize; 2]],
        chains: &'a Chains,
    ) -> impl Fn(usize, usize) -> bool {
        move |a, b| {
            jointed.binary_search(&[a, b]).is_err()
                && !chains.are_within([a, b], 2.0 * SPACING * self.options.radius)
                && [a, b].iter().all(|it| self.vacant.binary_search(it).is_err())
        }
    }
}

impl Spans for Layout<'_> {
    fn search(&self, search: &mut SpanSearch<'_>) {
        for group in self.order.chunks(GROUP).filter(|_| self.options.link_collision) {
            let mut slots = [[0; 2]; GROUP];
            for (ends, &joint) in slots.iter_mut().zip(group) {
                *ends = self.links[joint].joint.ends.map(|end| end as u32);
            }
            if search.may_snag(slots[..group.len()].as_flattened()) {
                for &ends in &slots[..group.len()] {
                    if search.may_snag(&ends) {
                        search.add(Span::link(ends));
                    }
                }
            }
        }
    }
}

struct Joints<'a> {
    layout: Layout<'a>,
    count: usize,
    reeled_from: &'a [f32],
    limit_constraints: &'a [LimitConstraint],
    chains: &'a mut Chains,
    pairs: &'a mut Pairs,
    jointed: &'a [[usize; 2]],
}

impl Constraints for Joints<'_> {
    fn spans(&self) -> Option<&dyn Spans> {
        Some(&self.layout)
    }

    fn begin(&mut self, bodies: &mut Bodies, at: Substep) {
        let Layout { options, links, order, .. } = self.layout;
        self.chains.build(
            Links { links, order, reeled_from: self.reeled_from },
            bodies,
            self.count,
            at,
        );
        if options.self_collision {
            let distance = 2.0 * SPACING * options.radius;
            self.pairs.begin(
                bodies,
                self.count,
                distance,
                at,
                &self.layout.can_collide(self.jointed, self.chains),
            );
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
        if self.layout.options.self_collision {
            let can_collide = self.layout.can_collide(self.jointed, self.chains);
            self.pairs.project(bodies, self.layout.options.friction, at, &can_collide);
        }
        self.chains.project(bodies, at);
    }
}
