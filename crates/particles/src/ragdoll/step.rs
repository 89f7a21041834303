//! Advancing ragdolls, eight at a time: a block holds the same particle of each, so no constraint needs a gather.

use super::Skeleton;
use super::set::{RagdollOptions, Ragdolls, State};
use crate::joints::{LimitScratch, MAX_TURN};
use crate::solver::{
    Bodies, ByBlock, Constraints, LANES, Particles, Planes, Points, Row, SLEEP_DELAY, Settings,
    Solver, Substep, Tick, Vector3s, Wakers, Wide, any, decay, distance, lies_undisturbed, refill,
};
use crate::stepping::stepping;
use crate::{ParticleError, Pusher};
use core::ops::Range;
use springald_math::Vector3;
use springald_physics::world::World;

/// A tick ends with up to this many further corrections, while a bone's length is out by more than `LENGTH_TOLERANCE` of itself,
/// or a limit by more than `ANGLE_TOLERANCE` radians.
const MAX_EXTRA_ROUNDS: usize = 32;
const LENGTH_TOLERANCE: f32 = 0.03;
const ANGLE_TOLERANCE: f32 = 0.05;

/// What one step of [`Ragdolls`] left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RagdollStats {
    /// Ragdolls that are awake.
    pub awake: usize,
    /// Ragdolls that are asleep.
    pub asleep: usize,
}

impl RagdollStats {
    pub(super) fn put_to_sleep(&mut self, figures: usize) {
        self.awake -= figures;
        self.asleep += figures;
    }
}

impl RagdollOptions {
    pub(super) fn settings(&self) -> Settings {
        let Self { gravity, drag, friction, max_speed, substeps, layers, interior, .. } = *self;
        Settings {
            gravity,
            drag,
            friction,
            max_speed,
            substeps,
            layers,
            interior,
            retries: 2,
            ..Settings::default()
        }
    }
}

#[derive(Default)]
pub(super) struct RagdollScratch {
    batch: Batch,
    wakers: Wakers,
    /// The slots of the figures that this tick steps.
    pub awake: Vec<usize>,
    #[cfg(feature = "parallel")]
    pub shards: Vec<super::threads::Shard>,
}

#[derive(Default)]
pub(super) struct Batch {
    solver: Solver,
    lengths: Vec<Row>,
    /// How often the constraints have been projected.
    rounds: u64,
}

struct Bones<'a> {
    skeleton: &'a Skeleton,
    lengths: &'a [Row],
    scales: Row,
    /// The most by which the last projection found a limit broken.
    bend: Row,
    rounds: &'a mut u64,
}

impl Constraints for Bones<'_> {
    #[inline(always)]
    fn project<F: Wide>(&mut self, bodies: &mut Bodies, _: Substep) {
        let mut points = ByBlock::new(bodies);
        let mut limit_scratch = LimitScratch::<F>::new();
        for index in 1..self.lengths.len() {
            distance::hold(
                &mut points,
                [self.skeleton.parent(index), index],
                F::load(&self.lengths[index]),
            );
        }
        for &(ends, min_distance) in &self.skeleton.pairs {
            distance::separate(&mut points, ends, F::load(&self.scales) * F::splat(min_distance));
        }
        let mut bend = F::of(0.0);
        for constraint in &self.skeleton.limit_constraints {
            bend = bend.max(constraint.enforce(&mut points, &mut limit_scratch, MAX_TURN));
        }
        self.bend = bend.to_array();
        *self.rounds += 1;
    }

    /// A blow in the last substeps leaves bones squashed for all to see, so those figures get a few more rounds.
    #[inline(always)]
    fn finish<F: Wide>(&mut self, bodies: &mut Bodies, planes: &Planes, at: Substep) {
        // A figure that is within tolerance once stays out, whatever the others in its batch go on to need.
        let mut is_squashed = F::of(0.0).le(F::of(0.0));
        for _ in 0..MAX_EXTRA_ROUNDS {
            let points = ByBlock::new(bodies);
            let mut worst = F::load(&self.bend) - F::splat(ANGLE_TOLERANCE);
            for index in 1..self.lengths.len() {
                let line: Vector3s<F> = points.line(self.skeleton.parent(index), index);
                let rest = F::load(&self.lengths[index]);
                worst = worst.max((line.length() - rest).abs() - rest * F::splat(LENGTH_TOLERANCE));
            }
            is_squashed = is_squashed & F::of(0.0).lt(worst);
            if !any(is_squashed) {
                break;
            }
            bodies.previous.copy_from_slice(&bodies.shift);
            self.project::<F>(bodies, at);
            planes.depenetrate::<F>(bodies, at);
            for (shift, before) in bodies.shift.iter_mut().zip(&bodies.previous) {
                shift.store(Vector3s::select(is_squashed, shift.load::<F>(), before.load()));
            }
        }
    }
}

/// A body's mass, the velocity of its centre of mass, and twice its kinetic energy about that.
fn motion(particles: &Particles, span: Range<usize>) -> (f32, Vector3<f32>, f32) {
    let inverse_masses = &particles.inverse_masses[span.clone()];
    let velocities = &particles.velocities[span];
    // Measuring from the first particle keeps a fast body's inner motion from being lost in rounding.
    let mut mass = 0.0;
    let mut momentum = Vector3::zeros();
    let mut energy = 0.0;
    for (inverse_mass, velocity) in inverse_masses.iter().zip(velocities) {
        let part = 1.0 / inverse_mass;
        let relative = velocity - velocities[0];
        mass += part;
        momentum += relative * part;
        energy += relative.norm_squared() * part;
    }
    (mass, velocities[0] + momentum / mass, (energy - momentum.norm_squared() / mass).max(0.0))
}

impl Batch {
    /// Solves the figures in `slots`, of which there are at most eight.
    fn solve(&mut self, state: &mut State, slots: &[usize], tick: &Tick<'_>) {
        let bones = state.skeleton.bones();
        self.solver.reset(bones.len() * LANES);
        refill(&mut self.lengths, bones.len(), [0.0; LANES]);
        let mut scales = [0.0; LANES];
        for (lane, &slot) in slots.iter().enumerate() {
            scales[lane] = state.figures[slot].scale;
            state.particles.clamp_all(state.span(slot), tick.settings.interior);
            for (index, particle) in state.span(slot).enumerate() {
                self.solver.load(
                    index * LANES + lane,
                    &state.particles,
                    particle,
                    bones[index].radius * scales[lane],
                );
                self.lengths[index][lane] = state.lengths[particle];
            }
            self.solver.gather(
                &state.particles,
                tick,
                (0..bones.len()).map(|index| index * LANES + lane),
            );
        }
        let mut bones = Bones {
            skeleton: &state.skeleton,
            lengths: &self.lengths,
            scales,
            bend: [0.0; LANES],
            rounds: &mut self.rounds,
        };
        self.solver.solve(&mut state.particles, &mut bones, tick);
    }

    /// Steps the figures in `slots`, and counts those that fall asleep.
    pub(super) fn step(&mut self, state: &mut State, slots: &[usize], tick: &Tick<'_>) -> usize {
        let mut energies = [0.0; LANES];
        for (energy, &slot) in energies.iter_mut().zip(slots) {
            let (mass, velocity, inner) = motion(&state.particles, state.span(slot));
            *energy = mass * velocity.norm_squared() + inner;
        }
        self.solve(state, slots, tick);

        let options = state.options;
        let mut fallen_asleep = 0;
        let damped = decay(options.damping, tick.dt);
        for (lane, &slot) in slots.iter().enumerate() {
            let span = state.span(slot);
            let mut allowed = energies[lane];
            let mut furthest = 0.0_f32;
            let mut was_pushed = false;
            let mut squared_speed = 0.0_f32;
            let members = self.solver.members[lane..].iter().step_by(LANES);
            for (member, particle) in members.clone().zip(span.clone()) {
                allowed += 2.0 * options.gravity.dot(&member.moved)
                    / state.particles.inverse_masses[particle];
                furthest = furthest.max(member.moved.norm_squared());
                was_pushed |= member.was_pushed;
                squared_speed = squared_speed.max(member.squared_surface_speed);
            }
            if squared_speed > 0.0 {
                // A blow that gains no energy as its surface sees it adds at most twice that surface's speed.
                let mass = motion(&state.particles, span.clone()).0;
                let root = allowed.max(0.0).sqrt() + 2.0 * (mass * squared_speed).sqrt();
                allowed = root * root;
            }
            // Going round with a turntable is no inner motion, so what lies on a moving surface is left to friction.
            let kept = members.map(|it| if it.squared_surface_speed > 0.0 { 1.0 } else { damped });
            clamp_energy(
                &mut state.particles,
                span.clone(),
                kept,
                if was_pushed { f32::MAX } else { allowed },
            );

            let is_slow = furthest.sqrt() < options.sleep_speed * tick.dt;
            let time = state.figures[slot]
                .stillness
                .filter(|_| is_slow)
                .map_or(0.0, |time| time + tick.dt);
            state.figures[slot].stillness = Some(time.min(SLEEP_DELAY));
            if time >= SLEEP_DELAY && state.is_supported(slot) && state.lies_undisturbed(slot, tick)
            {
                state.figures[slot].stillness = None;
                state.particles.velocities[span].fill(Vector3::zeros());
                fallen_asleep += 1;
            }
        }
        fallen_asleep
    }
}

/// Leaves each particle the fraction `kept` of a body's inner motion, and slows it until twice its kinetic energy is at most `allowed`. Whatever
/// a crush or a bad pose makes the constraints do, a ragdoll thus has only the speed that it was given.
/// A step that lifts it by more than it can pay for leaves it motionless.
fn clamp_energy(
    particles: &mut Particles,
    span: Range<usize>,
    kept: impl Iterator<Item = f32>,
    allowed: f32,
) {
    let (mass, center, inner) = motion(particles, span.clone());
    let outer = mass * center.norm_squared();
    let factor = |energy: f32, allowed: f32| {
        if energy > allowed { (allowed.max(0.0) / energy.max(1e-30)).sqrt() } else { 1.0 }
    };
    // Rounding in the far greater energy of the whole must not stiffen the limbs of a body in flight.
    let allowed = allowed + 1e-6 * outer;
    let inner_kept = factor(inner, allowed - outer);
    let outer_kept = factor(outer, allowed);
    for (velocity, kept) in particles.velocities[span].iter_mut().zip(kept) {
        *velocity = center * outer_kept + (*velocity - center) * inner_kept.min(kept);
    }
}

impl State {
    /// Each particle of a figure, with its radius.
    fn spheres(&self, slot: usize) -> impl Iterator<Item = (usize, f32)> + Clone {
        let scale = self.figures[slot].scale;
        self.span(slot).zip(self.skeleton.bones().iter().map(move |bone| bone.radius * scale))
    }

    fn is_supported(&self, slot: usize) -> bool {
        let interior = self.options.interior;
        self.spheres(slot)
            .any(|(particle, radius)| self.particles.is_supported(particle, radius, interior))
    }

    fn lies_undisturbed(&self, slot: usize, tick: &Tick<'_>) -> bool {
        self.spheres(slot)
            .all(|(particle, radius)| lies_undisturbed(tick, &self.particles, particle, radius))
    }

    fn is_pushed(&self, slot: usize, wakers: &Wakers, pushers: &[Pusher]) -> bool {
        let spheres = self.spheres(slot);
        wakers.disturb(
            pushers,
            spheres.map(|(particle, radius)| (self.particles.positions[particle], radius)),
        )
    }
}

stepping! {
    /// Advances by `dt`.
    Ragdolls => RagdollStats
}

impl Ragdolls {
    fn advance(
        &mut self,
        world: &dyn World<3>,
        pushers: &[Pusher],
        dt: f32,
    ) -> Result<RagdollStats, ParticleError> {
        let tick = Tick::new(world, pushers, self.state.options.settings(), dt)?;
        let mut stats = self.list_awake(&tick);
        let RagdollScratch { batch, awake, .. } = &mut self.scratch.0;
        for slots in awake.chunks(LANES) {
            stats.put_to_sleep(batch.step(&mut self.state, slots, &tick));
        }
        Ok(stats)
    }

    /// Wakes the figures that are disturbed, and lists all that are awake.
    pub(super) fn list_awake(&mut self, tick: &Tick<'_>) -> RagdollStats {
        debug_assert!(self.is_valid());
        let state = &mut self.state;
        let RagdollScratch { wakers, awake, .. } = &mut self.scratch.0;
        let revision = tick.world.revision();
        let world_has_changed = revision.is_none() || revision != self.checked;
        self.checked = revision;
        wakers.update(tick.pushers);
        awake.clear();
        awake.reserve(state.figures.len());
        let mut asleep = 0;
        for slot in 0..state.figures.len() {
            if !state.figures[slot].is_present {
                continue;
            }
            if state.figures[slot].stillness.is_none()
                && (state.is_pushed(slot, wakers, tick.pushers)
                    || world_has_changed && !state.lies_undisturbed(slot, tick))
            {
                state.figures[slot].stillness = Some(0.0);
            }
            match state.figures[slot].stillness {
                Some(_) => awake.push(slot),
                None => asleep += 1,
            }
        }
        RagdollStats { awake: awake.len(), asleep }
    }

    /// Corrects one figure's positions until they stop changing.
    pub(super) fn relax(&mut self, slot: usize, world: &dyn World<3>) {
        const PASSES: usize = 32;
        let state = &mut self.state;
        let batch = &mut self.scratch.0.batch;
        let tick = Tick::position_only(world, state.options.settings(), 8);
        let still = 1e-4 * state.figures[slot].scale;
        for _ in 0..PASSES {
            batch.solve(state, &[slot], &tick);
            if batch.solver.members.iter().all(|member| member.moved.norm() < still) {
                break;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::ragdoll::{Humanoid, RagdollOptions, Ragdolls};
    use springald_physics::world::EmptyWorld;

    #[test]
    fn a_batch_takes_as_many_rounds_however_few_figures_fill_it() {
        let options = RagdollOptions::default();
        for (count, batches) in [(1, 1), (7, 1), (8, 1), (9, 2), (16, 2)] {
            let mut set = Ragdolls::new(Humanoid::skeleton(), options).unwrap();
            for figure in 0..count {
                set.spawn(Humanoid::standing([0.0; 3]).with_heading(figure as f32)).unwrap();
            }
            set.scratch.0.batch.rounds = 0;
            set.step(&EmptyWorld, 1.0 / 60.0).unwrap();
            assert_eq!(
                set.scratch.0.batch.rounds,
                batches * options.substeps as u64,
                "{count} figures"
            );
        }
    }
}
