//! The characters near one that is stepping, as a world of their own.

use springald_physics::world::internal::{Mover, Piece};
use springald_physics::world::{Cast, Hit, Material, ObjectId, Solid, Surface, World};

/// A hit's part is the neighbour's place in the crowd.
#[derive(Clone, Copy)]
pub(crate) struct Neighbours<'a, const D: usize> {
    /// The whole crowd's.
    pub(crate) solids: &'a [Solid<D>],
    /// In no order.
    pub(crate) places: &'a [u32],
}

impl<const D: usize> Neighbours<'_, D> {
    pub(crate) const NONE: Self = Self { solids: &[], places: &[] };
}

impl<const D: usize> World<D> for Neighbours<'_, D> {
    fn cast(&self, cast: &Cast<D>) -> Option<Hit<D>> {
        let mover = Mover::new(cast);
        let bounds = cast.bounds();
        let hit_on = |&place: &u32| {
            let solid = &self.solids[place as usize];
            let touch = solid.bounds().touches(&bounds).then(|| solid.sweep(&mover))??;
            Some(touch.to_hit(cast, Surface::new(ObjectId::default(), place, Material::default())))
        };
        self.places.iter().filter_map(hit_on).min_by(|a, b| {
            let by_depth = b.depth.total_cmp(&a.depth);
            a.fraction
                .total_cmp(&b.fraction)
                .then(by_depth)
                .then(a.surface.part.cmp(&b.surface.part))
        })
    }
}
