//! A world at one moment of its tick.

use crate::world::{Cast, Contact, Hit, Probe, World};

/// `world` as it stands at `moment`, whatever moments a query names.
#[derive(Clone, Copy)]
pub struct Frozen<'a, const D: usize> {
    /// The world that moves.
    pub world: &'a dyn World<D>,
    /// From 0 to 1.
    pub moment: f32,
}

impl<const D: usize> World<D> for Frozen<'_, D> {
    fn cast(&self, cast: &Cast<D>) -> Option<Hit<D>> {
        self.world.cast(&cast.during(self.moment, self.moment))
    }

    fn cast_all(&self, cast: &Cast<D>, hits: &mut Vec<Hit<D>>) {
        self.world.cast_all(&cast.during(self.moment, self.moment), hits);
    }

    fn is_blocked(&self, cast: &Cast<D>) -> bool {
        self.world.is_blocked(&cast.during(self.moment, self.moment))
    }

    fn overlap(&self, probe: &Probe<D>, contacts: &mut Vec<Contact<D>>) {
        self.world.overlap(&probe.at_moment(self.moment), contacts);
    }

    fn closest(&self, probe: &Probe<D>) -> Option<Contact<D>> {
        self.world.closest(&probe.at_moment(self.moment))
    }
}

impl<const D: usize> core::fmt::Debug for Frozen<'_, D> {
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        out.debug_struct("Frozen").field("moment", &self.moment).finish_non_exhaustive()
    }
}
