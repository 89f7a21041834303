//! Advancing cloth.

use super::batches::{Batches, Response};
use super::patches::Fabric;
use super::strain::Limiter;
use super::tethers::{Lead, LinkGraph, TetherBlocks};
use super::topology::LinkKind;
use super::wind::{Aerodynamics, Faces, gusting};
use super::{Cloth, ClothOptions};
use crate::solver::{
    Block, Bodies, Clusters, Constraints, LANES, Pairs, Particles, Planes, Settings, Solver, Spans,
    Substep, Tick, Wide,
};
use crate::stepping::stepping;
use crate::{ParticleError, Pusher};
use springald_math::Vector3;
use springald_physics::world::World;
use springald_physics::world::internal::CORE;

/// With self-collision, particles keep this many mean edges apart: too many to slip through a cell.
const THICKNESS: f32 = 0.9;

/// The fraction of that by which particles that are too near are parted in a tick.
const SELF_COLLISION_RECOVERY: f32 = 0.1;

/// The fraction of the strain limit's allowance that tethers give.
const TETHER_SLACK: f32 = 0.25;

/// While pins overstretch it, the fraction of its length by which a substep may lengthen a link. Overstretched
/// links jerk their neighbours about, which would shake if they pushed back in full.
const FORCED_MAX_PUSH: f32 = 0.02;

/// Cloth with a link of this many times the strain limit is being forced by an obstacle.
const OVERSTRETCHED: f32 = 1.25;

/// The most radians of its own ringing that a bend link may go through between two pushes.
const MAX_BEND_PHASE: f32 = 0.5;

/// Particles that lie together, whose surroundings are first examined as one.
const GROUP: usize = 16;

/// What one step of a [`Cloth`] did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ClothStats {
    /// The links that tore, or went with those that did.
    pub torn: usize,
}

#[derive(Default)]
pub(super) struct ClothScratch {
    pub graph: LinkGraph,
    /// For each link, whether it is an edge of a triangle.
    pub is_shown: Vec<bool>,
    solver: Solver,
    tether_blocks: TetherBlocks,
    aerodynamics: Aerodynamics,
    pairs: Pairs<Clusters>,
    unlimited: Vec<Block>,
}

impl ClothOptions {
    /// Bend links are a third of the work, and usually so soft that one push every few substeps does as well.
    fn bend_every(&self, spacing: f32, dt: f32) -> usize {
        let squared_frequency = 2.0 / (self.density * spacing * spacing * self.bend_compliance);
        let is_often_enough = |&every: &usize| {
            let wait = dt * every as f32 / self.substeps as f32;
            self.substeps.is_multiple_of(every)
                && squared_frequency * wait * wait < MAX_BEND_PHASE * MAX_BEND_PHASE
        };
        [4, 2].into_iter().find(is_often_enough).unwrap_or(1)
    }

    fn settings(&self) -> Settings {
        let Self { gravity, drag, friction, max_speed, substeps, layers, interior, .. } = *self;
        Settings {
            gravity,
            drag,
            friction,
            max_speed,
            substeps,
            span_thickness: CORE,
            layers,
            interior,
            ..Settings::default()
        }
    }
}

stepping! {
    /// Advances by `dt`.
    Cloth => ClothStats
}

impl Cloth {
    fn advance(
        &mut self,
        world: &dyn World<3>,
        pushers: &[Pusher],
        dt: f32,
    ) -> Result<ClothStats, ParticleError> {
        let options = self.state.options;
        let tick = Tick::new(world, pushers, options.settings(), dt)?;
        let is_blown = self.is_blown();
        let state = &mut self.state;
        let ClothScratch { graph, solver, tether_blocks, aerodynamics, pairs, unlimited, is_shown } =
            &mut self.scratch.0;
        let particles = &mut state.particles;
        let layout = self.batches.layout;
        let fabric = Fabric {
            patches: &self.patches,
            topology: &self.topology,
            is_cut: &state.is_cut,
            layout,
        };
        let time = state.time;
        state.time += f64::from(dt);
        state.moves.clear();
        state.blade = None;
        if !state.rest.is_asleep() {
            particles.clamp_all(0..particles.len(), options.interior);
            state.pins.set_velocities(particles, dt);
        }
        let gather = |solver: &mut Solver, particles: &Particles| {
            solver.reset(layout.blocks * LANES);
            for group in self.patches.particles.chunks(GROUP) {
                let mut slots = [0; GROUP];
                for (slot, &index) in slots.iter_mut().zip(group) {
                    *slot = layout.slot(index as usize);
                    solver.load(*slot, particles, index as usize, options.radius);
                }
                solver.gather(particles, &tick, slots[..group.len()].iter().copied());
            }
            solver.find_near_spans(&fabric, &tick, false);
        };
        if !state.rest.begin(&mut self.watch, (particles, solver), &tick, gather) {
            return Ok(ClothStats::default());
        }

        if core::mem::take(&mut self.are_tethers_stale) {
            graph.connect(&self.topology, &state.is_cut);
            graph.tether(particles, layout, &mut self.tethers, &mut self.leads);
        } else if options.tear_stretch.is_some() {
            graph.reserve(&self.topology);
        }
        is_shown.clear();
        is_shown.reserve(state.is_cut.len());
        // Tethers would hide from elastic or fragile cloth the load that it is meant to show.
        let is_inextensible = options.stretch_compliance == 0.0 && options.tear_stretch.is_none();
        let slack = if is_inextensible { TETHER_SLACK } else { 1.0 };
        let forced_stretch = tether_blocks.load(
            particles,
            &self.tethers,
            layout,
            1.0 + slack * (options.max_stretch - 1.0),
        );
        tether_blocks.load_leashes(particles, &state.leashes, layout, dt);

        // Triangles are measured again each time that the wind has crossed one; any less often and ripples grow.
        let crossings = state.wind.norm() * dt / self.topology.spacing;
        let mut links = ClothConstraints {
            options: &options,
            batches: &self.batches,
            fabric: &fabric,
            faces: &self.faces,
            leads: &self.leads,
            is_forced: forced_stretch > options.max_stretch,
            rest: &state.pattern.rest,
            thickness: THICKNESS * self.topology.spacing,
            wind: gusting(state.wind, options.turbulence, time),
            measure_every: ((options.substeps as f32 / crossings.max(1.0)) as usize).max(1),
            bend_every: options.bend_every(self.topology.spacing, dt),
            tether_blocks,
            aerodynamics,
            pairs,
            unlimited,
        };
        solver.solve(particles, &mut links, &tick);
        state.pins.snap_to_targets(particles);
        state.leashes.iter_mut().for_each(|leash| leash.place = leash.target);
        state.rest.end(particles, solver, &tick, if is_blown { 0.0 } else { options.sleep_speed });
        state.moves.extend((0..particles.len()).map(|index| solver.motion(layout.slot(index))));
        self.buckle_if_flat();
        if !is_blown {
            self.rub_on_pole(dt);
        }

        let torn = options.tear_stretch.map_or(0, |most| {
            self.sever(|link| link.kind == LinkKind::Stretch && link.stretch > most).severed
        });
        Ok(ClothStats { torn })
    }
}

struct ClothConstraints<'a> {
    options: &'a ClothOptions,
    batches: &'a Batches,
    fabric: &'a Fabric<'a>,
    faces: &'a Faces,
    rest: &'a [Vector3<f32>],
    thickness: f32,
    wind: Vector3<f32>,
    measure_every: usize,
    bend_every: usize,
    leads: &'a [Lead],
    /// Whether pins are further apart than the strain limit allows.
    is_forced: bool,
    tether_blocks: &'a TetherBlocks,
    aerodynamics: &'a mut Aerodynamics,
    pairs: &'a mut Pairs<Clusters>,
    /// The shifts before the strain limit's last passes.
    unlimited: &'a mut Vec<Block>,
}

impl<'a> ClothConstraints<'a> {
    /// Whether two slots hold particles that are not neighbours at rest.
    fn can_collide(&self) -> impl Fn(usize, usize) -> bool + use<'a> {
        let rest = self.rest;
        let layout = self.batches.layout;
        let near = 1.7 * self.thickness;
        move |a, b| match [a, b].map(|slot| rest.get(layout.particle(slot))) {
            [Some(a), Some(b)] => (a - b).norm_squared() > near * near,
            _ => false,
        }
    }
}

impl Constraints for ClothConstraints<'_> {
    fn spans(&self) -> Option<&dyn Spans> {
        Some(self.fabric)
    }

    fn begin(&mut self, bodies: &mut Bodies, at: Substep) {
        if self.options.self_collision {
            let layout = self.batches.layout;
            self.pairs
                .broad_phase
                .load(bodies, (0..self.rest.len()).map(|index| layout.slot(index)));
            self.pairs.recovery = SELF_COLLISION_RECOVERY;
            self.pairs.begin(
                bodies,
                bodies.shift.len() * LANES,
                self.thickness,
                at,
                &self.can_collide(),
            );
        }
    }

    #[inline(always)]
    fn apply_impulses<F: Wide>(&mut self, bodies: &mut Bodies, at: Substep) {
        if self.options.air_density > 0.0 {
            if at.index.is_multiple_of(self.measure_every) {
                self.aerodynamics.measure::<F>(bodies, self.faces);
            }
            self.aerodynamics.apply::<F>(bodies, self.wind, self.options.air_density, at.length);
        }
    }

    #[inline(always)]
    fn project<F: Wide>(&mut self, bodies: &mut Bodies, at: Substep) {
        let ClothOptions {
            stretch_compliance, shear_compliance, bend_compliance, max_stretch, ..
        } = *self.options;
        let softness =
            [stretch_compliance, shear_compliance, bend_compliance / self.bend_every as f32]
                .map(|compliance| compliance / (at.length * at.length));
        self.tether_blocks.project::<F>(bodies, at.end);
        let max_push = self.is_forced.then_some(FORCED_MAX_PUSH);
        let bends = at.index % self.bend_every == self.bend_every / 2;
        self.batches.project::<F>(bodies, Response { softness, max_stretch, max_push, bends });
        self.tether_blocks.project_leashes::<F>(bodies, at.end);
        if self.options.self_collision {
            self.pairs.project(bodies, self.options.friction, at, &self.can_collide());
        }
    }

    #[inline(always)]
    fn finish<F: Wide>(&mut self, bodies: &mut Bodies, planes: &Planes, at: Substep) {
        let Self { options, batches, leads, is_forced, .. } = *self;
        let heeds_snags = planes.has_near_spans()
            && !batches.starts_past::<F>(bodies, OVERSTRETCHED * options.max_stretch);
        Limiter { options, batches, leads, is_forced, heeds_snags }.hold::<F>(
            bodies,
            self.unlimited,
            planes,
            at,
        );
        if self.tether_blocks.project_leashes::<F>(bodies, at.end) {
            planes.depenetrate_spans(bodies, at);
            planes.depenetrate::<F>(bodies, at);
        }
    }
}
