//! A piece of cloth: making it, holding it and reading it.

use super::Sheet;
use super::batches::Batches;
use super::leashes::Leash;
use super::patches::Patches;
use super::pattern::{Lattice, Pattern};
use super::step::ClothScratch;
use super::tethers::{Lead, Nearest};
use super::topology::Topology;
use super::wind::Faces;
use crate::range::{self, MAX_PARTICLES};
use crate::solver::{Particles, Pins, Rest, Watch};
use crate::state::{Scratch, snapshot, state};
use crate::{ParticleError, Shockwave};
use springald_math::internal::check;
use springald_math::options;
use springald_math::{IntoVector, Vector3};
use springald_physics::world::{Layers, RigidMotion};
use std::sync::Arc;

const SLEEP_SPEED: f32 = 0.02;

const WIND: core::ops::RangeInclusive<f64> = -1e3..=1e3;

options! {
    /// What a [`Cloth`] is made of, and how it moves. Compliances are metres of stretch for each newton.
    ClothOptions {
        /// How far particles stay from the world and from pushers, in metres; 0.03 by default.
        radius, with_radius: number(range::RADIUS) = 0.03;
        /// In kilograms a square metre; 0.2 by default.
        density, with_density: number(1e-3..=1e3) = 0.2;
        /// Of stretch links; 0 by default.
        stretch_compliance, with_stretch_compliance: number(range::COMPLIANCE) = 0.0;
        /// Of shear links; 0.05 by default.
        shear_compliance, with_shear_compliance: number(range::COMPLIANCE) = 0.05;
        /// Of bend links; 1 by default. Less makes wider folds.
        bend_compliance, with_bend_compliance: number(range::COMPLIANCE) = 1.0;
        /// The strain limit: a stretch or shear link's greatest length over its rest length; 1.08 by default.
        max_stretch, with_max_stretch: number(1.0..=100.0) = 1.08;
        /// The most passes that a step may add to hold the strain limit; 512 by default. Most steps need one or
        /// a few, so this bounds the cost of a hard jerk.
        strain_passes, with_strain_passes: count(0..=4096) = 512;
        /// A stretch link that a step leaves longer than this, over its rest length, tears. None by default.
        /// Above `max_stretch`, cloth tears only when it is forced; below it, under load too.
        tear_stretch, with_tear_stretch: optional(1.001..=1e3) = None;
        /// Whether particles keep 0.9 of the mean edge apart, so that folds do not pass through each other;
        /// false by default.
        self_collision, with_self_collision: flag() = false;
        /// Standard gravity along −Y by default.
        gravity, with_gravity: vector(range::ACCELERATION) = range::GRAVITY;
        /// The rate at which velocity decays whichever way the cloth faces, per second; 0.048 by default.
        drag, with_drag: number(range::RATE) = 0.048;
        /// In kilograms a cubic metre; 1.225 by default. With 0 there is no wind and no air resistance.
        air_density, with_air_density: number(0.0..=1e4) = 1.225;
        /// The strength of gusts on each axis, as a fraction of the wind's speed; 0.15 by default.
        turbulence, with_turbulence: number(range::FRACTION) = 0.15;
        /// The Coulomb coefficient; 0.5 by default.
        friction, with_friction: number(range::FRICTION) = 0.5;
        /// 1,000 m/s by default.
        max_speed, with_max_speed: number(range::SPEED) = 1e3;
        /// The quality; 8 by default.
        substeps, with_substeps: count(range::SUBSTEPS) = 8;
        /// The layers that it collides with; all by default.
        layers, with_layers: Layers() = Layers::ALL;
        /// A box that free particles are kept in, losing their outward velocity at its faces; none by default.
        #[doc(alias = "InteriorClamp")]
        interior, with_interior: bounds(range::interior) = None, added(2) = None;
        /// With no wind, cloth that something holds sleeps once all of it has been slower than this for half a second.
        /// 0.02 m/s by default; with 0 it never does.
        sleep_speed, with_sleep_speed: number(range::SPEED) = SLEEP_SPEED, added(2) = SLEEP_SPEED;
    }
}

state! {
    pub(super) struct State as "Cloth" {
        pub options: ClothOptions,
        pub pattern: Pattern,
        /// For each of the topology's links.
        pub is_cut: Vec<bool> as Bounded,
        pub particles: Particles,
        pub pins: Pins,
        pub wind: Vector3<f32>,
        /// Seconds stepped, which the gusts follow.
        pub time: f64,
        /// In order of particle.
        #[added(2)]
        pub leashes: Vec<Leash> as Bounded = Vec::new(),
        #[added(2)]
        pub rest: Rest = Rest::AWAKE,
        /// How far each particle went in the last step; empty if none did.
        #[added(2)]
        pub moves: Vec<Vector3<f32>> as Bounded = Vec::new(),
        /// Where the last blade since that step ended its sweep.
        #[added(2)]
        pub blade: Option<[Vector3<f32>; 2]> = None,
    }
}

/// Particles linked into a surface. They are named by their indices, which no cut changes.
#[derive(Debug)]
#[doc(alias("SoftBody", "Flag", "Cape"))]
pub struct Cloth {
    pub(super) state: State,
    pub(super) topology: Arc<Topology>,
    pub(super) patches: Arc<Patches>,
    pub(super) batches: Batches,
    pub(super) faces: Faces,
    pub(super) labels: Vec<u32>,
    pub(super) piece_count: usize,
    pub(super) tethers: Vec<Nearest>,
    pub(super) leads: Vec<Lead>,
    pub(super) are_tethers_stale: bool,
    pub(super) watch: Watch,
    pub(super) scratch: Scratch<ClothScratch>,
}

impl Clone for Cloth {
    springald_math::clone_fields!(
        state,
        topology,
        patches,
        batches,
        faces,
        labels,
        piece_count,
        tethers,
        leads,
        are_tethers_stale,
        watch,
        scratch
    );
}

snapshot!(Cloth);

impl Cloth {
    /// A rectangle. Each cell is two triangles, which face along `down × right`.
    pub fn sheet(sheet: Sheet, options: ClothOptions) -> Result<Self, ParticleError> {
        let lattice =
            Some(Lattice { columns: sheet.columns, shear: sheet.shear, bend: sheet.bend });
        let pattern =
            Pattern { lattice, rest: sheet.offsets()?, triangles: Vec::new(), uvs: Vec::new() };
        let mut cloth = Self::from_pattern(pattern, options)?;
        cloth.teleport(range::position("origin", sheet.origin)?)?;
        let State { particles, pins, .. } = &mut cloth.state;
        for index in (0..particles.len()).filter(|&index| sheet.is_pinned(index)) {
            pins.pin(particles, index, particles.positions[index])?;
        }
        Ok(cloth)
    }

    /// Any triangle mesh, at rest as it stands and with no pins. Triangles hold together where they share
    /// vertices, so weld the mesh first. A vertex may have up to 256 triangles.
    pub fn mesh<V: IntoVector<f32, 3>>(
        vertices: impl IntoIterator<Item = V>,
        triangles: &[[u32; 3]],
        options: ClothOptions,
    ) -> Result<Self, ParticleError> {
        check::count("triangles", triangles.len(), 1..=2 * MAX_PARTICLES)?;
        let rest: Vec<_> =
            vertices.into_iter().take(MAX_PARTICLES + 1).map(V::into_vector).collect();
        let uvs = vec![[0.0; 2]; rest.len()];
        Self::from_pattern(
            Pattern { lattice: None, rest, triangles: triangles.to_vec(), uvs },
            options,
        )
    }

    fn from_pattern(pattern: Pattern, options: ClothOptions) -> Result<Self, ParticleError> {
        options.validate()?;
        let topology = Topology::new(&pattern)?;
        let mut particles = Particles::default();
        // Slivers and stray vertices get some mass, or they would whip about.
        let least_area = 0.01 * topology.spacing * topology.spacing;
        for (&position, area) in pattern.rest.iter().zip(&topology.areas) {
            let mass = options.density * area.max(least_area);
            particles.push(position, Vector3::zeros(), mass.clamp(1e-9, 1e9));
        }
        let state = State {
            options,
            pattern,
            is_cut: vec![false; topology.links.len()],
            particles,
            pins: Pins::default(),
            wind: Vector3::zeros(),
            time: 0.0,
            leashes: Vec::new(),
            rest: Rest::AWAKE,
            moves: Vec::new(),
            blade: None,
        };
        Ok(Self::from_state(state, topology))
    }

    fn from_state(state: State, topology: Topology) -> Self {
        let batches = Batches::new(&topology);
        let mut cloth = Self {
            patches: Arc::new(Patches::new(&topology, &state.pattern.rest, batches.layout)),
            state,
            faces: Faces::new(&topology, batches.layout),
            batches,
            topology: Arc::new(topology),
            labels: Vec::new(),
            piece_count: 0,
            tethers: Vec::new(),
            leads: Vec::new(),
            are_tethers_stale: false,
            watch: Watch::default(),
            scratch: Scratch::default(),
        };
        cloth.apply_cuts();
        cloth
    }

    #[cfg(feature = "serde")]
    fn restore(state: State) -> Result<Self, ParticleError> {
        state.options.validate()?;
        state.particles.validate()?;
        state.pins.validate(&state.particles)?;
        check::vector_within("wind", state.wind, WIND)?;
        check::within("time", state.time, 0.0..=1e16)?;
        range::same_length("positions", state.particles.len(), state.pattern.rest.len())?;
        state.rest.validate()?;
        state.leashes.iter().try_for_each(|leash| leash.validate(state.particles.len()))?;
        let are_in_order = state.leashes.is_sorted_by(|a, b| a.particle < b.particle);
        range::require(are_in_order, "the leashes must be in order of particle")?;
        if !state.moves.is_empty() {
            range::same_length("moves", state.moves.len(), state.particles.len())?;
        }
        for line in state.moves.iter().chain(state.blade.iter().flatten()) {
            check::vector_within("a move or a blade", line, -1e8..=1e8)?;
        }
        let topology = Topology::new(&state.pattern)?;
        range::same_length("is_cut", state.is_cut.len(), topology.links.len())?;
        let mut cloth = Self::from_state(state, topology);
        range::require(cloth.cut_dangling_links() == 0, "a link spans a cut")?;
        Ok(cloth)
    }

    /// Gives a mesh its texture coordinates, one for each vertex. A sheet has its own.
    pub fn set_uvs(&mut self, uvs: &[[f32; 2]]) -> Result<(), ParticleError> {
        range::require(
            self.state.pattern.lattice.is_none(),
            "a sheet has texture coordinates of its own",
        )?;
        range::same_length("uvs", uvs.len(), self.state.particles.len())?;
        uvs.as_flattened().iter().try_for_each(|&uv| check::finite("uv", uv).map(drop))?;
        self.state.pattern.uvs.copy_from_slice(uvs);
        Ok(())
    }

    /// Sets the air's mean velocity, up to 1,000 m/s on each axis. It starts at zero.
    pub fn set_wind(&mut self, wind: impl IntoVector<f32, 3>) -> Result<(), ParticleError> {
        self.state.wind = check::vector_within("wind", wind, WIND)?;
        self.state.rest.wake_if(self.is_blown());
        Ok(())
    }

    /// Gives a particle infinite mass, and has it reach `target` at the end of the next step and stay there.
    /// Call it before every step to carry the pin along. Pins collide with nothing.
    #[doc(alias("anchor", "attach"))]
    pub fn pin(
        &mut self,
        particle: usize,
        target: impl IntoVector<f32, 3>,
    ) -> Result<(), ParticleError> {
        let state = &mut self.state;
        let before = state.pins.target(particle);
        self.are_tethers_stale |= state.pins.pin(&mut state.particles, particle, target)?;
        state.rest.wake_if(before != state.pins.target(particle));
        Ok(())
    }

    /// Lets a pinned particle go, at the velocity that it had.
    pub fn unpin(&mut self, particle: usize) -> Result<(), ParticleError> {
        let was_pinned = self.state.pins.unpin(&mut self.state.particles, particle)?;
        self.are_tethers_stale |= was_pinned;
        self.state.rest.wake_if(was_pinned);
        Ok(())
    }

    /// Adds `impulse`, in newton-seconds, to a particle's momentum.
    pub fn apply_impulse(
        &mut self,
        particle: usize,
        impulse: impl IntoVector<f32, 3>,
    ) -> Result<(), ParticleError> {
        self.state.particles.apply_impulse(particle, impulse)?;
        self.state.rest.wake();
        Ok(())
    }

    /// Throws the free particles that `shockwave` reaches, and returns how many those are.
    pub fn kick(&mut self, shockwave: &Shockwave) -> Result<usize, ParticleError> {
        shockwave.validate()?;
        let kicked = self.state.particles.kick(0..self.state.particles.len(), shockwave);
        self.state.rest.wake_if(kicked > 0);
        Ok(kicked)
    }

    /// Moves it, pins included, by `offset`, with no sweep and no change of velocity.
    pub fn teleport(&mut self, offset: impl IntoVector<f32, 3>) -> Result<(), ParticleError> {
        self.teleport_by(&RigidMotion::shift_by(offset))
    }

    /// Moves and turns it, with its pins, leashes and velocities, and no sweep. For a character that has gone from one
    /// pose to another at once, give `RigidMotion::between` the two.
    pub fn teleport_by(&mut self, motion: &RigidMotion<3>) -> Result<(), ParticleError> {
        let state = &mut self.state;
        for point in state.leashes.iter().flat_map(|leash| [leash.place, leash.target]) {
            range::position("the new position", motion.apply(point, 1.0))?;
        }
        state.pins.teleport(&mut state.particles, motion)?;
        for leash in &mut state.leashes {
            [leash.place, leash.target] =
                [leash.place, leash.target].map(|point| motion.apply(point, 1.0));
        }
        state.moves.clear();
        state.rest.wake();
        Ok(())
    }

    /// Whether it has come to rest, and so costs next to nothing. Whatever would move it wakes it.
    pub fn is_asleep(&self) -> bool {
        self.state.rest.is_asleep()
    }

    pub(super) fn is_blown(&self) -> bool {
        self.state.wind != Vector3::zeros() && self.state.options.air_density > 0.0
    }

    /// Where the particles are.
    pub fn positions(&self) -> &[Vector3<f32>] {
        &self.state.particles.positions
    }

    /// The particles' velocities.
    pub fn velocities(&self) -> &[Vector3<f32>] {
        &self.state.particles.velocities
    }

    /// The pinned particles, in order.
    pub fn pins(&self) -> impl Iterator<Item = usize> {
        self.state.pins.held.iter().map(|pin| pin.particle)
    }

    /// The air's mean velocity.
    pub fn wind(&self) -> Vector3<f32> {
        self.state.wind
    }

    /// The options that it was made with.
    pub fn options(&self) -> &ClothOptions {
        &self.state.options
    }
}
