//! Many equal spheres that hit each other, stack and sleep.

use super::sleep::Sleep;
use crate::solver::{Bodies, Constraints, Pairs, Particles, Settings, Solver, Substep, Tick, Wide};
use crate::state::{Scratch, snapshot, state};
use crate::stepping::stepping;
use crate::{ParticleError, Pusher, Shockwave, range};
use springald_math::options;
use springald_math::{IntoVector, Vector3};
use springald_physics::world::{Layers, World};

/// Spheres are held this many diameters apart, so that rounding leaves them clear of each other.
const SPACING: f32 = 1.001;

options! {
    /// How a [`SpherePile`] moves.
    PileOptions {
        /// Of every sphere, in metres; 0.22 by default.
        radius, with_radius: number(range::RADIUS) = 0.22;
        /// Standard gravity along −Y by default.
        gravity, with_gravity: vector(range::ACCELERATION) = range::GRAVITY;
        /// The rate at which velocity decays, per second; 0.048 by default.
        drag, with_drag: number(range::RATE) = 0.048;
        /// Against the world and pushers; 0.82 by default.
        restitution, with_restitution: number(range::FRACTION) = 0.82;
        /// Between spheres; 0.88 by default.
        pair_restitution, with_pair_restitution: number(range::FRACTION) = 0.88;
        /// The Coulomb coefficient, which holds spheres on slopes and in heaps; 0.3 by default.
        friction, with_friction: number(range::FRICTION) = 0.3;
        /// The rate at which speed along a surface decays while lying on it, per second; 9.5 by default.
        rolling_drag, with_rolling_drag: number(range::RATE) = 9.5;
        /// Supported spheres sleep once they and all that they touch have been slower than this for half
        /// a second. 0.12 m/s by default; with 0 they never do.
        sleep_speed, with_sleep_speed: number(range::SPEED) = 0.12;
        /// 18 m/s by default. Spheres can pass through each other if they close by over a diameter in a substep.
        max_speed, with_max_speed: number(range::SPEED) = 18.0;
        /// The quality, whatever the number of spheres; 8 by default. Taller stacks need more.
        substeps, with_substeps: count(range::SUBSTEPS) = 8;
        /// The layers that it collides with; all by default.
        layers, with_layers: Layers() = Layers::ALL;
        /// A box that centres are kept in, losing their outward velocity at its faces; none by default.
        #[doc(alias = "InteriorClamp")]
        interior, with_interior: bounds(range::interior) = None;
    }
}

impl PileOptions {
    fn settings(&self) -> Settings {
        let Self { gravity, drag, rolling_drag, friction, restitution, max_speed, .. } = *self;
        let Self { substeps, layers, interior, .. } = *self;
        let retries = 0;
        Settings {
            gravity,
            drag,
            rolling_drag,
            friction,
            restitution,
            max_speed,
            substeps,
            retries,
            span_thickness: 0.0,
            layers,
            interior,
        }
    }
}

/// What one step of a [`SpherePile`] did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PileStats {
    /// Spheres that are awake after it.
    pub awake: usize,
    /// Spheres that are asleep after it.
    pub asleep: usize,
    /// Distances measured in the search for pairs.
    pub pair_tests: usize,
    /// Pairs of awake spheres that touched.
    pub contacts: usize,
    /// Rebounds from the world, from pushers and between spheres.
    pub bounces: usize,
    /// Awake spheres that it left against a face of the interior.
    pub clamps: usize,
}

state! {
    pub(super) struct State as "SpherePile" {
        pub options: PileOptions,
        pub particles: Particles,
        /// For how many seconds each has been slow; `None` while it sleeps.
        pub stillness: Vec<Option<f32>> as Bounded,
    }
}

/// Equal spheres that collide with the world and with each other. Each is named by its index.
#[derive(Debug)]
#[doc(alias("BallPit", "Granular"))]
pub struct SpherePile {
    state: State,
    /// The revision of the world that every sleeper is known to lie undisturbed in.
    checked: Option<u64>,
    scratch: Scratch<PileScratch>,
}

#[derive(Default)]
struct PileScratch {
    solver: Solver,
    pairs: Pairs,
    sleep: Sleep,
    #[cfg(feature = "parallel")]
    workers: Vec<Solver>,
}

impl Clone for SpherePile {
    springald_math::clone_fields!(state, checked, scratch);
}

snapshot!(SpherePile);

stepping! {
    /// Advances by `dt`.
    SpherePile => PileStats
}

#[cfg(feature = "parallel")]
crate::stepping::par_stepping! {
    /// As [`step`](Self::step), with the same bits. rayon's threads find what each sphere may touch; one solves the contacts.
    SpherePile => PileStats
}

impl SpherePile {
    /// A pile with no spheres.
    pub fn new(options: PileOptions) -> Result<Self, ParticleError> {
        options.validate()?;
        let state = State { options, particles: Particles::default(), stillness: Vec::new() };
        Ok(Self { state, checked: None, scratch: Scratch::default() })
    }

    #[cfg(feature = "serde")]
    fn restore(state: State) -> Result<Self, ParticleError> {
        let empty = Self::new(state.options)?;
        state.particles.validate()?;
        range::same_length("stillness", state.stillness.len(), state.particles.len())?;
        let are_equal =
            state.particles.inverse_masses.iter().all(|&inverse_mass| inverse_mass == 1.0);
        range::require(are_equal, "a pile's spheres must all have unit mass")?;
        for &time in state.stillness.iter().flatten() {
            springald_math::internal::check::non_negative("stillness", time)?;
        }
        Ok(Self { state, ..empty })
    }

    /// Adds a sphere, and returns its index.
    pub fn push(
        &mut self,
        position: impl IntoVector<f32, 3>,
        velocity: impl IntoVector<f32, 3>,
    ) -> Result<usize, ParticleError> {
        self.state.particles.check_room(1)?;
        self.state.particles.push(
            range::position("position", position)?,
            range::velocity(velocity)?,
            1.0,
        );
        self.state.stillness.push(Some(0.0));
        Ok(self.len() - 1)
    }

    /// Removes a sphere and wakes those that touched it. The last sphere takes over its index.
    pub fn swap_remove(&mut self, index: usize) -> Result<(), ParticleError> {
        let State { options, particles, stillness, .. } = &mut self.state;
        let center = particles.positions[particles.index(index)?];
        for (position, stillness) in particles.positions.iter().zip(&mut *stillness) {
            if (position - center).norm() < 2.2 * options.radius {
                *stillness = Some(0.0);
            }
        }
        particles.swap_remove(index);
        stillness.swap_remove(index);
        Ok(())
    }

    /// How many spheres there are.
    pub fn len(&self) -> usize {
        self.state.particles.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The spheres' centres.
    pub fn positions(&self) -> &[Vector3<f32>] {
        &self.state.particles.positions
    }

    /// The spheres' velocities.
    pub fn velocities(&self) -> &[Vector3<f32>] {
        &self.state.particles.velocities
    }

    /// Whether there is such a sphere, and it sleeps.
    pub fn is_asleep(&self, index: usize) -> bool {
        self.state.stillness.get(index) == Some(&None)
    }

    /// The options that it was made with.
    pub fn options(&self) -> &PileOptions {
        &self.state.options
    }

    /// Throws a sphere, waking it.
    pub fn set_velocity(
        &mut self,
        index: usize,
        velocity: impl IntoVector<f32, 3>,
    ) -> Result<(), ParticleError> {
        let index = self.state.particles.index(index)?;
        self.state.particles.velocities[index] = range::velocity(velocity)?;
        self.state.stillness[index] = Some(0.0);
        Ok(())
    }

    /// Throws and wakes the spheres that `shockwave` reaches, and returns how many those are.
    pub fn kick(&mut self, shockwave: &Shockwave) -> Result<usize, ParticleError> {
        shockwave.validate()?;
        let mut kicked = 0;
        for (index, stillness) in self.state.stillness.iter_mut().enumerate() {
            if self.state.particles.kick(index..index + 1, shockwave) > 0 {
                *stillness = Some(0.0);
                kicked += 1;
            }
        }
        Ok(kicked)
    }

    /// Wakes every sphere. Hits, pushers and changes to the world do so by themselves.
    pub fn wake_all(&mut self) {
        self.state.stillness.fill(Some(0.0));
    }

    /// Moves new spheres out of each other and out of the world, through no wall and with no change of
    /// velocity, and wakes them all. False if some still overlap, for want of room.
    pub fn depenetrate(&mut self, world: &(impl World<3> + ?Sized)) -> bool {
        self.push_apart(&world)
    }

    fn push_apart(&mut self, world: &dyn World<3>) -> bool {
        const PASSES: usize = 64;
        self.wake_all();
        let State { options, particles, .. } = &mut self.state;
        let PileScratch { solver, pairs, .. } = &mut self.scratch.0;
        let tick = Tick::position_only(world, options.settings(), 16);
        let count = particles.len();
        (0..PASSES).any(|_| {
            particles.clamp_all(0..count, options.interior);
            solver.load_all(particles, 0..count, options.radius, &tick);
            solver.solve(particles, &mut Collisions { pairs, options, count }, &tick);
            let is_still =
                solver.members.iter().all(|sphere| sphere.moved.norm() < 1e-3 * options.radius);
            let are_apart =
                |[a, b]: [usize; 2]| particles.line(a, b).norm() >= 2.0 * options.radius;
            is_still && pairs.list.iter().all(|pair| are_apart(pair.slots))
        })
    }

    fn advance(
        &mut self,
        world: &dyn World<3>,
        pushers: &[Pusher],
        dt: f32,
    ) -> Result<PileStats, ParticleError> {
        let tick = Tick::new(world, pushers, self.state.options.settings(), dt)?;
        self.list_awake(&tick);
        let State { particles, options, .. } = &self.state;
        let PileScratch { solver, sleep, .. } = &mut self.scratch.0;
        solver.load_all(particles, sleep.awake.iter().copied(), options.radius, &tick);
        Ok(self.solve(&tick))
    }

    #[cfg(feature = "parallel")]
    fn par_advance(
        &mut self,
        world: &(dyn World<3> + Sync),
        pushers: &[Pusher],
        dt: f32,
    ) -> Result<PileStats, ParticleError> {
        let tick = Tick::new(world, pushers, self.state.options.settings(), dt)?;
        self.list_awake(&tick);
        let State { particles, options, .. } = &self.state;
        let PileScratch { solver, pairs, sleep, workers } = &mut self.scratch.0;
        let shared = crate::solver::SharedTick::new(&tick, world);
        solver.par_load_all(particles, (&sleep.awake, options.radius), shared, workers);
        pairs.broad_phase.is_parallel = true;
        let stats = self.solve(&tick);
        self.scratch.0.pairs.broad_phase.is_parallel = false;
        Ok(stats)
    }

    /// Lists the spheres that are awake in this tick, and brings them within the interior.
    fn list_awake(&mut self, tick: &Tick<'_>) {
        let sleep = &mut self.scratch.0.sleep;
        let revision = tick.world.revision();
        sleep.wake(&mut self.state, tick, revision.is_none() || revision != self.checked);
        self.checked = revision;
        self.state.particles.clamp_all(sleep.awake.iter().copied(), tick.settings.interior);
    }

    /// Steps those, once they are loaded.
    fn solve(&mut self, tick: &Tick<'_>) -> PileStats {
        let options = self.state.options;
        let PileScratch { solver, pairs, sleep, .. } = &mut self.scratch.0;
        let count = sleep.awake.len();
        let mut stats = PileStats::default();
        if count > 0 {
            let particles = &mut self.state.particles;
            solver.solve(particles, &mut Collisions { pairs, options: &options, count }, tick);
            stats.pair_tests = pairs.tests();
            stats.contacts = pairs.list.iter().filter(|pair| pair.has_touched).count();
            stats.bounces = pairs.bounces + solver.planes.bounces;
            let is_clamped =
                |&&index: &&usize| particles.is_clamped(index, options.radius, options.interior);
            stats.clamps = sleep.awake.iter().filter(is_clamped).count();
            stats.awake = count - sleep.fall_asleep(&mut self.state, solver, pairs, tick);
        }
        PileStats { asleep: self.len() - stats.awake, ..stats }
    }
}

struct Collisions<'a> {
    pairs: &'a mut Pairs,
    options: &'a PileOptions,
    count: usize,
}

impl Constraints for Collisions<'_> {
    fn begin(&mut self, bodies: &mut Bodies, at: Substep) {
        self.pairs.begin(bodies, self.count, 2.0 * SPACING * self.options.radius, at, &|_, _| true);
    }

    #[inline(always)]
    fn apply_impulses<F: Wide>(&mut self, bodies: &mut Bodies, at: Substep) {
        self.pairs.refresh(bodies, at.length, at, &|_, _| true);
        let threshold = self.options.settings().bounce_speed();
        self.pairs.bounce(bodies, self.options.pair_restitution, threshold, at);
    }

    #[inline(always)]
    fn project<F: Wide>(&mut self, bodies: &mut Bodies, at: Substep) {
        self.pairs.project(bodies, self.options.friction, at, &|_, _| true);
    }

    fn solve_velocities(&mut self, bodies: &mut Bodies) {
        self.pairs.solve_velocities(bodies);
    }
}
