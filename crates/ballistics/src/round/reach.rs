//! Where a round may be put after a contact.
//!
//! It only ever goes to a point that a cast has shown it can reach, in the same time. Rounding can then never put it
//! beyond a wall, even in a corner.

use super::bounce::skin;
use super::carrier::Carrier;
use springald_math::SVector;
use springald_physics::world::internal::{
    ContactPlanes, Touching, depenetrate, is_among_movers, ride,
};
use springald_physics::world::{Cast, Probe, World};

/// The part of a leg up to a contact.
#[derive(Clone, Copy)]
pub(super) struct Reach<'a, const D: usize> {
    world: &'a dyn World<D>,
    /// From the start of the leg until the moment of contact.
    cast: Cast<D>,
}

/// The round of `cast`, at its start.
pub(super) fn at_start<const D: usize>(cast: &Cast<D>) -> Probe<D> {
    Probe::sphere(cast.start, cast.radius).with_filter(cast.filter).at_moment(cast.moments[0])
}

/// Where a round with the start and shape of `cast` stands clear of what has moved into it, if it can.
pub(super) fn out_of_overlap<const D: usize>(
    world: &dyn World<D>,
    cast: &Cast<D>,
) -> Option<SVector<f32, D>> {
    depenetrate(world, &at_start(cast), skin(&cast.start), ContactPlanes::default())
}

impl<'a, const D: usize> Reach<'a, D> {
    pub(super) fn new(world: &'a dyn World<D>, leg: &Cast<D>, moment: f32) -> Self {
        Self { world, cast: leg.with_touching(Touching::Exact).during(leg.moments[0], moment) }
    }

    pub(super) fn includes(&self, point: SVector<f32, D>) -> bool {
        let mut cast = self.cast;
        cast.end = point;
        cast.is_valid() && !self.world.is_blocked(&cast)
    }

    /// The start, unless something comes through there and carries the round off.
    pub(super) fn start(&self) -> SVector<f32, D> {
        let round = at_start(&self.cast);
        if !is_among_movers(self.world, &round) || self.includes(round.center) {
            return round.center;
        }
        ride(self.world, &round, self.cast.moments[1])
    }

    /// A free point a little before `contact`; at worst, the [start](Self::start).
    pub(super) fn short_of(&self, contact: SVector<f32, D>) -> SVector<f32, D> {
        let back = self.cast.start - contact;
        let [skin, length] = [skin(&contact), back.norm()];
        for skins in [2.0, 64.0] {
            let fraction = skins * skin / length;
            let point = contact + back * fraction;
            if fraction < 1.0 && self.includes(point) {
                return point;
            }
        }
        self.start()
    }

    /// A free point a skin off `surface`.
    pub(super) fn off(&self, surface: &Carrier<'_, D>) -> SVector<f32, D> {
        let hit = surface.hit;
        let lifted = hit.center + hit.normal * (hit.depth + surface.skin());
        if self.includes(lifted) || self.starts_on_sheet(surface, lifted) {
            lifted
        } else {
            self.short_of(hit.center)
        }
    }

    /// A point that was spawned exactly on a two-sided surface hits it whichever way it goes.
    fn starts_on_sheet(&self, surface: &Carrier<'_, D>, lifted: SVector<f32, D>) -> bool {
        let mut cast = self.cast;
        cast.end = lifted;
        cast.is_ray()
            && surface.hit.fraction == 0.0
            && surface.hit.depth == 0.0
            && self.world.cast(&cast).is_some_and(|hit| hit.fraction == 0.0)
    }
}
