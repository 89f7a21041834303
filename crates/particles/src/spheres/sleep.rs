//! Which spheres of a pile take part in a tick. Spheres that touch sleep and wake together.

use super::pile::State;
use crate::range::capped;
use crate::solver::{
    Grid, Islands, Pairs, SLEEP_DELAY, Solver, Tick, Wakers, lies_undisturbed, refill,
};
use springald_math::Vector3;

/// Spheres whose centres are within this many radii count as touching.
const TOUCHING: f32 = 2.05;

/// How far ahead, in radii, a moving sphere wakes others. It bounds the cells that one sphere searches.
const MAX_WAKING_REACH: f32 = 16.0;

#[derive(Default)]
pub(super) struct Sleep {
    /// In order of index, so a sphere's place here is its slot.
    pub awake: Vec<usize>,
    /// How far each sphere may move in this tick.
    reach: Vec<f32>,
    sleepers: Vec<usize>,
    wakers: Wakers,
    /// Of the sleepers.
    grid: Grid,
    /// Of slots.
    touching: Islands,
    /// For each root: whether the island is all slow, and whether something bears it.
    islands: Vec<(bool, bool)>,
}

impl Sleep {
    /// Wakes the spheres that something disturbs, and lists all that are awake.
    pub(super) fn wake(&mut self, pile: &mut State, tick: &Tick<'_>, world_has_changed: bool) {
        let State { options, particles, stillness, .. } = pile;
        let radius = options.radius;
        let count = particles.len();
        self.awake.clear();
        self.awake.reserve(count);
        self.sleepers.clear();
        self.sleepers.reserve(count);
        self.grid.reserve(count);
        refill(&mut self.reach, count, 0.0);
        self.touching.reset(count);
        refill(&mut self.islands, count, (true, false));
        self.wakers.update(tick.pushers);
        for (index, stillness) in stillness.iter_mut().enumerate() {
            if stillness.is_none()
                && (self
                    .wakers
                    .disturb(tick.pushers, core::iter::once((particles.positions[index], radius)))
                    || world_has_changed && !lies_undisturbed(tick, particles, index, radius))
            {
                *stillness = Some(0.0);
            }
            if stillness.is_some() {
                let velocity = capped(particles.velocities[index], options.max_speed);
                self.reach[index] = (velocity.norm() * tick.dt).min(MAX_WAKING_REACH * radius);
                self.awake.push(index);
            } else {
                self.sleepers.push(index);
            }
        }
        if self.awake.is_empty() || self.sleepers.is_empty() {
            return;
        }
        let touching = TOUCHING * radius;
        let sleepers =
            self.sleepers.iter().map(|&index| (index, particles.positions[index].cast()));
        self.grid.build(2.0 * touching, sleepers);
        let mut next = 0;
        while next < self.awake.len() && self.awake.len() < count {
            let waker = self.awake[next];
            next += 1;
            let reach = touching + self.reach[waker];
            self.grid.visit_near(particles.positions[waker].cast(), reach, |other| {
                if stillness[other].is_none() {
                    let gap = particles.line(waker, other).norm() - touching;
                    if gap <= self.reach[waker] {
                        self.reach[other] = self.reach[waker] - gap.max(0.0);
                        stillness[other] = Some(SLEEP_DELAY);
                        self.awake.push(other);
                    }
                }
                true
            });
        }
        self.awake.sort_unstable();
        debug_assert!(
            (0..count).filter(|&index| stillness[index].is_some()).eq(self.awake.iter().copied())
        );
    }

    /// Puts to sleep the islands that have come to rest, and counts their spheres.
    pub(super) fn fall_asleep(
        &mut self,
        pile: &mut State,
        solver: &Solver,
        pairs: &Pairs,
        tick: &Tick<'_>,
    ) -> usize {
        let options = pile.options;
        let count = self.awake.len();
        for pair in &pairs.list {
            let [a, b] = pair.slots;
            if pile.particles.line(self.awake[a], self.awake[b]).norm() <= TOUCHING * options.radius
            {
                self.touching.join(a, b);
            }
        }
        for slot in 0..count {
            let index = self.awake[slot];
            let root = self.touching.root(slot);
            let sphere = &solver.members[slot];
            let speed =
                (sphere.moved.norm() / tick.dt).max(pile.particles.velocities[index].norm());
            let is_slow = speed < options.sleep_speed;
            let time = pile.stillness[index].filter(|_| is_slow).map_or(0.0, |time| time + tick.dt);
            pile.stillness[index] = Some(time.min(SLEEP_DELAY));
            self.islands[root].0 &= time >= SLEEP_DELAY;
            self.islands[root].1 |=
                pile.particles.is_supported(index, options.radius, options.interior);
        }
        // A sleeper must pass the test that it will be put to whenever the world changes.
        for slot in 0..count {
            let index = self.awake[slot];
            let root = self.touching.root(slot);
            if self.islands[root] == (true, true) {
                self.islands[root].0 =
                    lies_undisturbed(tick, &pile.particles, index, options.radius);
            }
        }
        let mut fallen_asleep = 0;
        for slot in 0..count {
            let index = self.awake[slot];
            let root = self.touching.root(slot);
            if self.islands[root] == (true, true) {
                pile.stillness[index] = None;
                pile.particles.velocities[index] = Vector3::zeros();
                fallen_asleep += 1;
            }
        }
        fallen_asleep
    }
}
