//! The characters near one that is stepping, as a world of their own.

use crate::Character;
use springald_math::SVector;
use springald_math::internal::{convert, direction};
use springald_physics::world::internal::{Mover, Piece, along_axis};
use springald_physics::world::{Cast, Hit, Material, ObjectId, Solid, Surface, World};

/// Two whose axes are within this fraction of a radius are on one spot. It is well above the rounding 5 km out.
const ONE_SPOT: f32 = 0.04;

/// Where the character that is stepping starts from.
pub(crate) struct Spot<const D: usize> {
    /// In the crowd.
    place: u32,
    center: SVector<f32, D>,
    up: SVector<f32, D>,
    half_height: f32,
    radius: f32,
}

impl<const D: usize> Spot<D> {
    pub(crate) fn of(character: &Character<D>, place: u32) -> Self {
        Self {
            place,
            center: character.center(),
            up: character.up(),
            half_height: 0.5 * character.height(),
            radius: character.options.radius,
        }
    }

    /// If the neighbour at `place` is on this very spot, the same a little to one side.
    ///
    /// Two on one spot would find every move blocked, and be given the same way out, which a wall or a slope may bar.
    /// So each sees the other on opposite sides, by their order in the crowd.
    fn set_aside(&self, neighbour: &Solid<D>, place: u32) -> Option<Solid<D>> {
        let level = |vector: SVector<f32, D>| vector - self.up * self.up.dot(&vector);
        let offset = neighbour.center() - self.center;
        let least = ONE_SPOT * self.radius;
        if level(offset).norm_squared() >= least * least
            || self.up.dot(&offset).abs() >= self.half_height
        {
            return None;
        }
        let sign = if place < self.place { 1.0 } else { -1.0 };
        let side = direction(level(convert(along_axis(self.up.iamin(), sign))))?;
        Some(neighbour.translated(side * least - level(offset)))
    }
}

/// A hit's part is the neighbour's place in the crowd.
#[derive(Clone, Copy)]
pub(crate) struct Neighbours<'a, const D: usize> {
    /// The whole crowd's.
    pub(crate) solids: &'a [Solid<D>],
    /// In no order.
    pub(crate) places: &'a [u32],
    pub(crate) own: Option<&'a Spot<D>>,
}

impl<const D: usize> Neighbours<'_, D> {
    pub(crate) const NONE: Self = Self { solids: &[], places: &[], own: None };
}

impl<const D: usize> World<D> for Neighbours<'_, D> {
    fn cast(&self, cast: &Cast<D>) -> Option<Hit<D>> {
        let mover = Mover::new(cast);
        let bounds = cast.bounds();
        let hit_on = |&place: &u32| {
            let solid = &self.solids[place as usize];
            if !solid.bounds().touches(&bounds) {
                return None;
            }
            let set_aside = self.own.and_then(|own| own.set_aside(solid, place));
            let touch = set_aside.as_ref().unwrap_or(solid).sweep(&mover)?;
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
