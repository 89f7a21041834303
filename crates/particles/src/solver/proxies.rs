//! The broad phase for loose particles, many of which are near each other.
//!
//! Each has a proxy: a ball that its centre is expected to stay in, drawn round its own path. Two particles are a
//! pair while their proxies are within the contact distance. Only one that leaves its proxy is searched for
//! again, so neither the pairs here nor the work of finding them depend on what moves elsewhere.

use super::broad_phase::{BroadPhase, Candidate, Filter, sort};
use super::{Bodies, Grid, Slots, Substep};
use springald_math::Vector3;

/// The radius of a still particle's proxy, in contact distances.
const MIN_MARGIN: f32 = 0.125;

/// The greatest radius. It is enough for a particle that covers a contact distance in a substep.
const MAX_MARGIN: f32 = 0.5;

/// The most that one search examines in each grid, lists, and lists as overlapping. Close packing gives up to
/// 400, 92 and 12, so only particles that are heaped inside each other reach these, and they keep that linear.
const MAX_VISITS: usize = 512;
const MAX_PAIRS: usize = 128;
const MAX_OVERLAPS: usize = 24;

#[derive(Clone, Copy)]
struct Proxy {
    /// From the particle's origin.
    center: Vector3<f32>,
    radius: f32,
    /// Whether the last update placed it.
    is_new: bool,
    /// Whether it has been placed again since the tick began.
    has_strayed: bool,
}

impl Proxy {
    /// Round as much as it can cover of `path`, which starts at `shift`.
    #[inline]
    fn new(shift: Vector3<f32>, path: Vector3<f32>, distance: f32) -> Self {
        let length = path.norm();
        let lead = (0.5 * length).min((MAX_MARGIN - MIN_MARGIN) * distance);
        Self {
            center: shift + path * (lead / length.max(f32::MIN_POSITIVE)),
            radius: MIN_MARGIN * distance + lead,
            is_new: true,
            has_strayed: false,
        }
    }

    #[inline]
    fn contains(&self, shift: Vector3<f32>) -> bool {
        (shift - self.center).norm_squared() <= self.radius * self.radius
    }

    #[inline]
    fn place(&self, bodies: &Bodies, slot: usize) -> Vector3<f64> {
        bodies.origin.at(slot).cast::<f64>() + self.center.cast()
    }
}

#[derive(Default)]
pub(super) struct Found {
    /// Those that the new proxies are in.
    pairs: Vec<Candidate>,
    /// Distances measured in this tick.
    pub tests: usize,
}

#[derive(Default)]
pub(crate) struct Proxies {
    pub(super) found: Found,
    /// Whether rayon's threads search, and what each share of them has found.
    #[cfg(feature = "parallel")]
    pub is_parallel: bool,
    #[cfg(feature = "parallel")]
    shares: Vec<Found>,
    distance: f32,
    proxies: Vec<Proxy>,
    /// The slots whose proxies are new, and those that have strayed.
    new: Vec<usize>,
    strays: Vec<usize>,
    /// The proxies as the tick began, and those that have strayed as they now are.
    first_grid: Grid,
    stray_grid: Grid,
}

impl BroadPhase for Proxies {
    fn begin(
        &mut self,
        bodies: &Bodies,
        count: usize,
        distance: f32,
        at: Substep,
        filter: Filter<'_>,
    ) {
        self.distance = distance;
        self.found.tests = 0;
        self.found.pairs.clear();
        self.found.pairs.reserve(8 * count);
        self.strays.clear();
        self.strays.reserve(count);
        self.stray_grid.reserve(count);
        self.new.clear();
        self.new.extend(0..count);
        self.proxies.clear();
        self.proxies.extend((0..count).map(|slot| {
            Proxy::new(bodies.shift.at(slot), bodies.velocity.at(slot) * at.time_left, distance)
        }));
        let places = self.proxies.iter().enumerate();
        let cell = self.cell();
        self.first_grid.build(cell, places.map(|(slot, proxy)| (slot, proxy.place(bodies, slot))));
        self.search(bodies, filter);
    }

    /// Gives a new proxy to each particle that is outside its own.
    fn update(&mut self, bodies: &Bodies, ahead: f32, at: Substep, filter: Filter<'_>) -> bool {
        self.new.drain(..).for_each(|slot| self.proxies[slot].is_new = false);
        for (slot, proxy) in self.proxies.iter_mut().enumerate() {
            let shift = bodies.shift.at(slot);
            let velocity = || bodies.velocity.at(slot);
            if proxy.contains(shift) && (ahead == 0.0 || proxy.contains(shift + velocity() * ahead))
            {
                continue;
            }
            if !proxy.has_strayed {
                self.strays.push(slot);
            }
            let path = velocity() * (ahead + at.time_left);
            *proxy = Proxy { has_strayed: true, ..Proxy::new(shift, path, self.distance) };
            self.new.push(slot);
        }
        if self.new.is_empty() {
            return false;
        }
        let places = self.strays.iter().map(|&slot| (slot, self.proxies[slot].place(bodies, slot)));
        self.stray_grid.build(self.cell(), places);
        self.search(bodies, filter);
        true
    }

    #[inline]
    fn is_new(&self, slot: usize) -> bool {
        self.proxies[slot].is_new
    }

    fn found(&mut self) -> &mut Vec<Candidate> {
        &mut self.found.pairs
    }
}

impl Proxies {
    /// Two still particles that are a pair are in neighbouring cells.
    fn cell(&self) -> f32 {
        (1.0 + 2.0 * MIN_MARGIN) * self.distance
    }

    fn search(&mut self, bodies: &Bodies, filter: Filter<'_>) {
        #[cfg(feature = "parallel")]
        if self.is_parallel {
            return self.par_search(bodies, filter);
        }
        let mut found = core::mem::take(&mut self.found);
        self.search_for(&self.new, bodies, filter, &mut found);
        sort(&mut found.pairs);
        self.found = found;
    }

    #[cfg(feature = "parallel")]
    fn par_search(&mut self, bodies: &Bodies, filter: Filter<'_>) {
        /// The fewest searches that are worth a thread.
        const LEAST: usize = 64;
        let mut shares = core::mem::take(&mut self.shares);
        let filled = super::share(&mut shares, (&self.new, LEAST), |found, slots| {
            found.tests = 0;
            self.search_for(slots, bodies, filter, found);
        });
        self.found.pairs.clear();
        for found in filled {
            self.found.pairs.extend(&found.pairs);
            self.found.tests += found.tests;
        }
        sort(&mut self.found.pairs);
        self.shares = shares;
    }

    /// Finds the pairs of the new proxies in `slots`.
    fn search_for(&self, slots: &[usize], bodies: &Bodies, filter: Filter<'_>, found: &mut Found) {
        let Found { pairs: found, tests } = found;
        let Self { proxies, strays, distance, .. } = self;
        let distance = *distance;
        let grids = [
            (strays.len() < proxies.len()).then_some((&self.first_grid, false)),
            (!strays.is_empty()).then_some((&self.stray_grid, true)),
        ];
        found.clear();
        for &a in slots {
            let own = proxies[a];
            // Of two new proxies the larger finds the pair, so at first none need look for a larger one.
            let largest = if own.has_strayed { MAX_MARGIN * distance } else { own.radius };
            let reach = distance + own.radius + largest;
            let first = found.len();
            let mut overlaps = 0;
            for (grid, holds_strays) in grids.into_iter().flatten() {
                let mut visits = 0;
                grid.visit_near(own.place(bodies, a), reach, |b| {
                    visits += 1;
                    let other = &proxies[b];
                    let is_finder = !other.is_new || (other.radius, a) < (own.radius, b);
                    if is_finder && other.has_strayed == holds_strays {
                        *tests += 1;
                        let line = (bodies.origin.at(b) - bodies.origin.at(a))
                            + (other.center - own.center);
                        let range = distance + (own.radius + other.radius);
                        if line.norm_squared() < range * range
                            && bodies.inverse_mass_at(a) + bodies.inverse_mass_at(b) > 0.0
                            && filter(a.min(b), a.max(b))
                        {
                            found.push([a.min(b) as u32, a.max(b) as u32]);
                            overlaps += usize::from(
                                bodies.line_at(a, b).norm_squared() < distance * distance,
                            );
                        }
                    }
                    visits < MAX_VISITS
                        && found.len() - first < MAX_PAIRS
                        && overlaps < MAX_OVERLAPS
                });
            }
        }
    }
}
