//! Advancing cloth.

use super::batches::{Batches, Response};
use super::strain::Limiter;
use super::tethers::{Lead, Leashes, Walk};
use super::weave::LinkKind;
use super::wind::{Sails, gusting};
use super::{Cloth, ClothOptions};
use crate::solver::{
    Block, Bodies, Constraints, LANES, Pairs, Planes, Settings, Solver, Substep, Tick, Wide,
};
use crate::stepping::stepping;
use crate::{ParticleError, Pusher};
use springald_math::Vector3;
use springald_physics::world::World;

/// With self-collision, particles keep this many mean edges apart: too many to slip through a cell.
const THICKNESS: f32 = 0.9;

/// The share of that by which particles that are too near are parted in a tick.
const UNCRUMPLING: f32 = 0.1;

/// The share of the strain limit's allowance that tethers give.
const TETHER_SLACK: f32 = 0.25;

/// Consecutive particles whose surroundings are first examined as one.
const GROUP: usize = 16;

/// What one step of a [`Cloth`] did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ClothStats {
    /// The links that tore, or went with those that did.
    pub torn: usize,
}

#[derive(Default)]
pub(super) struct Workshop {
    pub walk: Walk,
    solver: Solver,
    leashes: Leashes,
    sails: Sails,
    pairs: Pairs,
    unlimited: Vec<Block>,
}

impl ClothOptions {
    fn settings(&self) -> Settings {
        let Self { gravity, drag, friction, max_speed, substeps, layers, .. } = *self;
        Settings { gravity, drag, friction, max_speed, substeps, layers, ..Settings::default() }
    }
}

stepping! {
    /// Advances by `dt`. A pusher that is narrower than a cell can slip between particles.
    Cloth => ClothStats
}

impl Cloth {
    fn advance(
        &mut self,
        world: &dyn World<3>,
        pushers: &[Pusher],
        dt: f32,
    ) -> Result<ClothStats, ParticleError> {
        let (options, state) = (self.state.options, &mut self.state);
        let tick = Tick::new(world, pushers, options.settings(), dt)?;
        let Workshop { walk, solver, leashes, sails, pairs, unlimited } = &mut self.scratch.0;
        let (particles, layout) = (&mut state.particles, self.batches.layout);
        if core::mem::take(&mut self.are_tethers_stale) {
            walk.connect(&self.weave, &state.is_cut);
            walk.tether(particles, layout, &mut self.tethers, &mut self.leads);
        } else if options.tear_stretch.is_some() {
            walk.reserve(&self.weave);
        }
        state.pins.aim(particles, dt);
        // Tethers would hide from elastic or fragile cloth the load that it is meant to show.
        let is_inextensible = options.stretch_compliance == 0.0 && options.tear_stretch.is_none();
        let slack = if is_inextensible { TETHER_SLACK } else { 1.0 };
        leashes.load(particles, &self.tethers, layout, 1.0 + slack * (options.max_stretch - 1.0));

        let count = particles.len();
        solver.reset(layout.blocks * LANES);
        for first in (0..count).step_by(GROUP) {
            let (mut slots, length) = ([0; GROUP], GROUP.min(count - first));
            for (slot, index) in slots.iter_mut().zip(first..count) {
                *slot = layout.slot(index);
                solver.load(*slot, particles, index, options.radius);
            }
            solver.gather(particles, &tick, slots[..length].iter().copied());
        }

        // Triangles are measured again each time that the wind has crossed one; any less often and ripples grow.
        let crossings = state.wind.norm() * dt / self.weave.spacing;
        let mut threads = Threads {
            options: &options,
            batches: &self.batches,
            triangles: &self.triangles,
            leads: &self.leads,
            rest: &state.pattern.rest,
            thickness: THICKNESS * self.weave.spacing,
            wind: gusting(state.wind, options.turbulence, state.time),
            trim_every: ((options.substeps as f32 / crossings.max(1.0)) as usize).max(1),
            leashes,
            sails,
            pairs,
            unlimited,
        };
        solver.solve(particles, &mut threads, &tick);
        state.pins.arrive(particles);
        state.time += f64::from(dt);

        let torn = options.tear_stretch.map_or(0, |most| {
            self.cut_where(|link| link.kind == LinkKind::Stretch && link.stretch > most).severed
        });
        Ok(ClothStats { torn })
    }
}

struct Threads<'a> {
    options: &'a ClothOptions,
    batches: &'a Batches,
    triangles: &'a [[u32; 3]],
    rest: &'a [Vector3<f32>],
    thickness: f32,
    wind: Vector3<f32>,
    trim_every: usize,
    leads: &'a [Lead],
    leashes: &'a Leashes,
    sails: &'a mut Sails,
    pairs: &'a mut Pairs,
    /// The shifts before the strain limit's last passes.
    unlimited: &'a mut Vec<Block>,
}

impl<'a> Threads<'a> {
    /// Whether two slots hold particles that are not neighbours at rest.
    fn are_strangers(&self) -> impl Fn(usize, usize) -> bool + use<'a> {
        let (rest, layout, near) = (self.rest, self.batches.layout, 1.7 * self.thickness);
        move |a, b| match [a, b].map(|slot| rest.get(layout.particle(slot))) {
            [Some(a), Some(b)] => (a - b).norm_squared() > near * near,
            _ => false,
        }
    }
}

impl Constraints for Threads<'_> {
    fn begin(&mut self, bodies: &mut Bodies, at: Substep) {
        if self.options.self_collision {
            self.pairs.recovery = UNCRUMPLING;
            self.pairs.begin(
                bodies,
                bodies.shift.len() * LANES,
                self.thickness,
                at,
                &self.are_strangers(),
            );
        }
    }

    #[inline(always)]
    fn steer<F: Wide>(&mut self, bodies: &mut Bodies, at: Substep) {
        if self.options.air_density > 0.0 {
            if at.index.is_multiple_of(self.trim_every) {
                self.sails.trim(bodies, self.triangles);
            }
            self.sails.blow::<F>(bodies, self.wind, self.options.air_density, at.length);
        }
    }

    #[inline(always)]
    fn project<F: Wide>(&mut self, bodies: &mut Bodies, at: Substep) {
        let ClothOptions {
            stretch_compliance, shear_compliance, bend_compliance, max_stretch, ..
        } = *self.options;
        let softness = [stretch_compliance, shear_compliance, bend_compliance]
            .map(|compliance| compliance / (at.length * at.length));
        self.leashes.project::<F>(bodies, at.end);
        self.batches.project::<F>(bodies, Response { softness, max_stretch });
        if self.options.self_collision {
            self.pairs.refresh(bodies, at, &self.are_strangers());
            self.pairs.project(bodies, self.options.friction, at);
        }
    }

    #[inline(always)]
    fn finish<F: Wide>(&mut self, bodies: &mut Bodies, planes: &Planes, at: Substep) {
        self.unlimited.clone_from(&bodies.shift);
        Limiter { options: self.options, batches: self.batches, leads: self.leads }
            .hold::<F>(bodies, planes, at);
        let rate = F::splat(1.0 / at.end);
        for ((velocity, shift), before) in
            bodies.velocity.iter_mut().zip(&bodies.shift).zip(&*self.unlimited)
        {
            velocity.add((shift.load::<F>() - before.load()) * rate);
        }
    }
}
