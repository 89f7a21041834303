//! Editing part of a shape where it stands: tiles, heights and holes.

use super::StaticWorld;
use crate::world::past::Move;
use crate::world::shape::Geometry;
use crate::world::{Edit, ObjectId, WorldError};
#[cfg(feature = "world-2d")]
use crate::world::{Tile, TileMap};
use core::ops::Range;
use springald_math::Digest;
#[cfg(feature = "world-3d")]
use {
    crate::world::{Heightfield, coordinates, length},
    springald_math::IntoVector,
    springald_math::internal::convert,
};

impl<const D: usize> StaticWorld<D> {
    /// Lets `edit` change an object's shape, and brings the tree and the journal up to date. It gives where, in the
    /// shape's frame, it has made a difference; or an error, and then it has changed nothing.
    fn reshape(
        &mut self,
        id: ObjectId,
        edit: impl FnOnce(&mut Geometry<D>) -> Result<Edit<D>, WorldError>,
    ) -> Result<(), WorldError> {
        let index = id.index();
        let slots = self.slots.len();
        let slot = self.slots.get_mut(index as usize).filter(|it| it.generation == id.generation());
        let object =
            slot.and_then(|slot| slot.object.as_mut()).ok_or(WorldError::NoSuchObject(id))?;
        let old_checksum = object.shape.checksum();
        let old_bounds = object.shape.bounds();
        let Edit { added, disturbed } =
            edit(object.shape.0.as_mut().map_err(|error| error.clone())?)?;
        if object.shape.checksum() == old_checksum {
            return Ok(());
        }
        let [added, disturbed] = [added, disturbed].map(|it| object.place(it, f64::INFINITY));
        self.journal.record((index, &object.shape), Edit { added, disturbed }, slots);
        if object.shape.bounds() == old_bounds {
            return Ok(());
        }
        self.broad_phase.place(index, object.bounds());
        match self.movers.of(&self.slots[index as usize]) {
            Some(&Move { motion, end, dt, .. }) => self.begin(id, motion, end, dt),
            None => Ok(()),
        }
    }
}

#[cfg(feature = "world-2d")]
impl StaticWorld<2> {
    /// The shape of `id`, if that is a tile map.
    pub fn tile_map(&self, id: ObjectId) -> Option<&TileMap> {
        match &self.get(id)?.shape.0 {
            Ok(Geometry::Tiles(map)) => Some(map),
            _ => None,
        }
    }

    /// Puts `tile` at a `[column, row]` of a tile map, at once. Clones of the map and of the world keep the old one.
    ///
    /// # Errors
    ///
    /// A place beyond the map, or an `id` that names no tile map.
    pub fn set_tile(
        &mut self,
        id: ObjectId,
        place: [usize; 2],
        tile: Tile,
    ) -> Result<(), WorldError> {
        self.tile_map(id).map(|map| map.check(place)).transpose()?;
        self.set_tiles(id, place.map(|at| at..at.saturating_add(1)), |_, _| tile)
    }

    /// Replaces each tile in these columns and rows with what `tile` makes of its place and the old one, as one edit.
    /// Places beyond the map are left out.
    ///
    /// # Errors
    ///
    /// An `id` that names no tile map.
    pub fn set_tiles(
        &mut self,
        id: ObjectId,
        region: [Range<usize>; 2],
        mut tile: impl FnMut([usize; 2], Tile) -> Tile,
    ) -> Result<(), WorldError> {
        self.reshape(id, |geometry| match geometry {
            Geometry::Tiles(map) => Ok(map.set_all(region, &mut tile)),
            _ => Err(WorldError::WrongShape(id)),
        })
    }
}

#[cfg(feature = "world-3d")]
impl StaticWorld<3> {
    /// The shape of `id`, if that is a heightfield.
    pub fn heightfield(&self, id: ObjectId) -> Option<&Heightfield> {
        match &self.get(id)?.shape.0 {
            Ok(Geometry::Heightfield(ground)) => Some(ground),
            _ => None,
        }
    }

    /// Replaces each sample in these columns and rows of a heightfield with what `height` makes of its `[column, row]`
    /// and its old height, at once. Samples beyond the edges are left out. Clones keep the old ground.
    ///
    /// # Errors
    ///
    /// A height that is not finite or is out of range, or an `id` that names no heightfield.
    pub fn set_heights(
        &mut self,
        id: ObjectId,
        region: [Range<usize>; 2],
        mut height: impl FnMut([usize; 2], f32) -> f32,
    ) -> Result<(), WorldError> {
        self.reshape_ground(id, |ground| ground.set_heights(region, &mut height))
    }

    /// Opens or closes each cell in these columns and rows of a heightfield, as `is_hole` says of its `[column, row]`
    /// and whether it was open. A hole has no triangles. Cells beyond the edges are left out.
    ///
    /// # Errors
    ///
    /// An `id` that names no heightfield.
    pub fn set_holes(
        &mut self,
        id: ObjectId,
        region: [Range<usize>; 2],
        mut is_hole: impl FnMut([usize; 2], bool) -> bool,
    ) -> Result<(), WorldError> {
        self.reshape_ground(id, |ground| Ok(ground.set_holes(region, &mut is_hole)))
    }

    /// Lowers a heightfield's samples to the underside of a sphere, which is given in world space, as the tick starts.
    /// The ground above the sphere goes too.
    ///
    /// # Errors
    ///
    /// A number out of range, or an `id` that names no heightfield.
    #[doc(alias = "deform", alias = "carve")]
    pub fn dig_crater(
        &mut self,
        id: ObjectId,
        center: impl IntoVector<f32, 3>,
        radius: f32,
    ) -> Result<(), WorldError> {
        let center = center.into_vector();
        coordinates("center", &center)?;
        length("radius", radius)?;
        let placement = self.get(id).ok_or(WorldError::NoSuchObject(id))?.pose.placement();
        let radius = f64::from(radius) / placement.scale;
        self.reshape_ground(id, |ground| ground.dig(placement.locate(convert(center)), radius))
    }

    fn reshape_ground(
        &mut self,
        id: ObjectId,
        edit: impl FnOnce(&mut Heightfield) -> Result<Edit<3>, WorldError>,
    ) -> Result<(), WorldError> {
        self.reshape(id, |geometry| match geometry {
            Geometry::Heightfield(ground) => edit(ground),
            _ => Err(WorldError::WrongShape(id)),
        })
    }
}
