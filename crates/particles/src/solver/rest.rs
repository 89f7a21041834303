//! Sleep, for a simulation that sleeps as a whole.
//!
//! It keeps the checksum of the contacts that it fell asleep on, its *bed*, and wakes when it would have others.

use super::{Particles, SLEEP_DELAY, Slots, Solver, Tick, decay};
use crate::state::state;
use springald_math::{Aabb, Checksum, Vector3};

/// Within this many times its sleep speed, motion dies away at this rate a second. Air does next to nothing to what is so
/// slow, and the solver's own errors could keep it swaying.
const DROWSY: f32 = 8.0;
const DROWSY_DAMPING: f32 = 5.0;

state! {
    pub(crate) struct Rest as "Rest" {
        /// For how many seconds it has been slow; `None` while it sleeps.
        stillness: Option<f32>,
        bed: u64,
    }
}

/// What spares a sleeper a look at the world. It changes no result.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Watch {
    /// The revision and the step for which its bed is known, and a box round all that may matter to it.
    seen: Option<(u64, f32, Aabb<f32, 3>)>,
}

impl Rest {
    pub(crate) const AWAKE: Self = Self { stillness: Some(0.0), bed: 0 };

    pub(crate) fn is_asleep(&self) -> bool {
        self.stillness.is_none()
    }

    pub(crate) fn wake(&mut self) {
        *self = Self::AWAKE;
    }

    pub(crate) fn wake_if(&mut self, is_disturbed: bool) {
        if is_disturbed {
            self.wake();
        }
    }

    /// Starts a tick, and has `gather` load the solver and find its contacts, unless nothing can have changed. True if
    /// the tick is to be solved.
    pub(crate) fn begin(
        &mut self,
        watch: &mut Watch,
        (particles, solver): (&mut Particles, &mut Solver),
        tick: &Tick<'_>,
        gather: impl FnOnce(&mut Solver, &Particles),
    ) -> bool {
        let is_ready = self.stillness.is_some_and(|time| time >= SLEEP_DELAY);
        let seen = watch.seen.take().filter(|&(_, dt, _)| self.is_asleep() && dt == tick.dt);
        let is_quiet = |bounds: &Aabb<f32, 3>, revision: Option<u64>| {
            let mut is_near = false;
            tick.visit_changes(revision, &mut |change| is_near |= change.touches(bounds))
                && !is_near
        };
        if let Some((revision, dt, bounds)) = seen
            && is_quiet(&bounds, Some(revision))
        {
            watch.seen = tick.world.revision().map(|revision| (revision, dt, bounds));
            return false;
        }
        if is_ready {
            particles.velocities.fill(Vector3::zeros());
        }
        gather(solver, particles);
        if !(is_ready || self.is_asleep()) {
            return true;
        }
        let Some(bed) = solver.bed(tick).filter(|&bed| is_ready || bed == self.bed) else {
            self.wake();
            return true;
        };
        *self = Self { stillness: None, bed };
        // What moves near it now may have stopped or gone by the next tick, with no word of that.
        let bounds = solver.reach();
        if is_quiet(&bounds, tick.world.revision()) && !tick.has_movers_within(&bounds) {
            watch.seen = tick.world.revision().map(|revision| (revision, tick.dt, bounds));
        }
        false
    }

    /// Ends a tick that was solved. It is slow if it is held by something, and none of it has reached `sleep_speed`.
    pub(crate) fn end(
        &mut self,
        particles: &mut Particles,
        solver: &Solver,
        tick: &Tick<'_>,
        sleep_speed: f32,
    ) {
        let is_within = |speed: f32| {
            let limit = speed * tick.dt;
            solver.members.iter().all(|it| {
                it.moved.norm_squared() < limit * limit
                    && it.squared_surface_speed == 0.0
                    && (it.is_free || it.course.motion == Vector3::zeros())
            })
        };
        let is_held = || {
            let radius = solver.members.first().map_or(0.0, |member| member.radius);
            particles.inverse_masses.contains(&0.0)
                || (0..particles.len())
                    .any(|index| particles.is_supported(index, radius, tick.settings.interior))
                || solver.members.iter().any(|member| member.was_pushed)
                || solver.planes.snags.was_pressed
                || particles.velocities.iter().all(|velocity| *velocity == Vector3::zeros())
        };
        let is_drowsy = is_within(DROWSY * sleep_speed) && is_held();
        if is_drowsy {
            let kept = decay(DROWSY_DAMPING, tick.dt);
            particles.velocities.iter_mut().for_each(|velocity| *velocity *= kept);
        }
        let is_slow = is_drowsy && is_within(sleep_speed);
        let time = self.stillness.filter(|_| is_slow).map_or(0.0, |time| time + tick.dt);
        self.stillness = Some(time.min(SLEEP_DELAY));
    }

    #[cfg(feature = "serde")]
    pub(crate) fn validate(&self) -> Result<f32, springald_math::InvalidValue> {
        springald_math::internal::check::non_negative("stillness", self.stillness.unwrap_or(0.0))
    }
}

impl Solver {
    /// The checksum of the contacts that touch; `None` if any contact moves.
    fn bed(&mut self, tick: &Tick<'_>) -> Option<u64> {
        let mut sum = Checksum::new();
        let mut members = self.members.iter().enumerate();
        let is_still =
            members.all(|(slot, member)| self.planes.add_bed(slot, member.radius, &mut sum));
        (is_still
            && self.planes.snags.add_bed(&self.bodies, &mut self.surroundings, tick, &mut sum))
        .then(|| sum.finish())
    }

    /// A box round all that a gather has looked at.
    fn reach(&self) -> Aabb<f32, 3> {
        let loaded = self.members.iter().enumerate().filter(|(_, member)| member.is_loaded);
        let bounds = loaded.fold(Aabb::empty(), |all, (slot, member)| {
            let reach = 2.0 * (member.radius + member.course.slack + member.course.motion.norm());
            all.union(&Aabb::around(self.bodies.origin.at(slot), [reach; 3]))
        });
        // Spans are searched for with balls.
        if bounds.is_empty() { bounds } else { bounds.grow([0.5 * bounds.size().norm(); 3]) }
    }
}
