//! What finds the particles that are near enough to touch.

use super::{Bodies, Substep};

/// Whether the particles in two slots collide. The lower slot comes first.
pub(crate) type Filter<'a> = &'a (dyn Fn(usize, usize) -> bool + Sync);

/// Two slots, the lower first.
pub(crate) type Candidate = [u32; 2];

pub(crate) trait BroadPhase {
    /// Starts a tick on the first `count` slots, which touch within `distance`, and finds all their pairs.
    fn begin(
        &mut self,
        bodies: &Bodies,
        count: usize,
        distance: f32,
        at: Substep,
        filter: Filter<'_>,
    );

    /// Finds afresh the pairs of particles that may have new ones, now or `ahead` seconds on. False if there were none such.
    fn update(&mut self, bodies: &Bodies, ahead: f32, at: Substep, filter: Filter<'_>) -> bool;

    /// Whether the last update found this slot's pairs afresh.
    fn is_new(&self, slot: usize) -> bool;

    /// What the last search found, sorted.
    fn found(&mut self) -> &mut Vec<Candidate>;
}

/// The order of a search depends on where in the world the scene is, which no result may.
pub(super) fn sort(found: &mut [Candidate]) {
    found.sort_unstable_by_key(|&[a, b]| u64::from(a) << 32 | u64::from(b));
}
