//! A tile layer as a tile map, with shapes for the tiles that are neither blocks nor slopes.

use super::figure::Figure;
use super::stamp::{Flips, Stamp};
use super::{Reader, extras};
use crate::import::ImportErrorKind;
use crate::import::map::TileKind;
use crate::import::map::builder::{Cells, Pixels};
use crate::world::{Object, ShapePose, Tile};
use std::collections::{BTreeMap, btree_map};
use tiled::{ChunkData, LayerTile, TileLayer};

/// What one tile puts in each cell that it is in.
struct Filling {
    tile: Tile,
    /// From the cell's top left corner.
    objects: Vec<Object<2>>,
}

impl Reader<'_> {
    pub(super) fn add_tile_layer(
        &mut self,
        node: usize,
        map: &tiled::Map,
        layer: &TileLayer<'_>,
    ) -> Result<(), ImportErrorKind> {
        let cell = Pixels::new(map.tile_width.into(), map.tile_height.into());
        let Some([first, end]) = extent(layer) else { return Ok(()) };
        let size = [0, 1].map(|axis| (end[axis] - first[axis]) as usize);
        let corner = Pixels::from(first.map(f64::from)).component_mul(&cell);
        self.builder.reserve(size)?;

        let origin = self.builder.tree.node(node).pose().position;
        let mut fillings = BTreeMap::new();
        let mut tiles = vec![Tile::EMPTY; size[0] * size[1]];
        let mut objects = Vec::new();
        for (at, tile) in tiles.iter_mut().enumerate() {
            let place = [first[0] + (at % size[0]) as i32, first[1] + (at / size[0]) as i32];
            let Some(own) = layer.get_tile(place[0], place[1]) else { continue };
            let flips =
                Flips { diagonal: own.flip_d, horizontal: own.flip_h, vertical: own.flip_v };
            let filling = match fillings.entry((own.tileset_index(), own.id(), flips)) {
                btree_map::Entry::Occupied(known) => known.into_mut(),
                btree_map::Entry::Vacant(new) => {
                    new.insert(self.filling(node, (&own, flips), cell)?)
                }
            };
            *tile = filling.tile;
            let pose = ShapePose::at(
                origin
                    + self.builder.point(Pixels::from(place.map(f64::from)).component_mul(&cell)),
            );
            objects.extend(filling.objects.iter().map(|object| object.clone().with_pose(pose)));
            self.builder.tree.check_room(objects.len())?;
        }
        self.builder.add_tiles(node, &Cells { corner, cell, size }, &tiles)?;
        objects.into_iter().try_for_each(|object| self.builder.tree.give(node, object))
    }

    fn filling(
        &mut self,
        node: usize,
        (own, flips): (&LayerTile<'_>, Flips),
        cell: Pixels,
    ) -> Result<Filling, ImportErrorKind> {
        let stamp = Stamp { tileset: own.get_tileset(), tile: own.get_tile(), flips };
        let name = stamp.class();
        let extras = &extras(&stamp.properties(), name);
        let said = (self.builder.options.map.legend)(&TileKind {
            layer: self.builder.tree.node(node),
            id: own.id(),
            name,
            extras,
        });
        let figures = match said {
            // A slope may be flipped into a wall, which no tile is.
            Some(tile) => Vec::from_iter(
                Figure::of_tile(tile)
                    .map(|figure| figure.map(|at| flips.apply(at).component_mul(&cell))),
            ),
            None => stamp.in_cell(cell),
        };
        let whole = match figures.as_slice() {
            [] => said.or(Some(if self.unmarked_collide { Tile::SOLID } else { Tile::EMPTY })),
            [only] => only.as_tile(cell),
            _ => None,
        };
        let material = self.builder.tile_material(said, name);
        if let Some(tile) = whole {
            let tile = material.map_or(tile, |material| tile.with_material(material));
            return Ok(Filling { tile, objects: Vec::new() });
        }
        let object = |shape| Object::new(shape).with_material(material.unwrap_or_default());
        Ok(Filling {
            tile: Tile::EMPTY,
            objects: self.shapes(&figures)?.into_iter().map(object).collect(),
        })
    }
}

/// A layer's first cell, and the one beyond its last.
fn extent(layer: &TileLayer<'_>) -> Option<[[i32; 2]; 2]> {
    match layer {
        TileLayer::Finite(layer) => Some([[0, 0], [layer.width() as i32, layer.height() as i32]]),
        TileLayer::Infinite(layer) => {
            let [width, height] = [ChunkData::WIDTH, ChunkData::HEIGHT].map(u32::cast_signed);
            let boxes = layer
                .chunks()
                .map(|((x, y), _)| [[x * width, y * height], [(x + 1) * width, (y + 1) * height]]);
            boxes.reduce(|[first, end], [least, most]| {
                [
                    [0, 1].map(|axis| first[axis].min(least[axis])),
                    [0, 1].map(|axis| end[axis].max(most[axis])),
                ]
            })
        }
    }
}
