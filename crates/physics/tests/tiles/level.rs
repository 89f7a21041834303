//! Levels from text, and random ones with the same tiles as polygons.

use springald_physics::math::{Rng, Vector2};
use springald_physics::world::{
    Material, Object, ObjectId, Shape, ShapePose, StaticWorld, Tile, TileGrid, TileMap,
};

pub(crate) type V = Vector2<f32>;

/// The first object of a world.
pub(crate) const MAP: ObjectId = ObjectId::new(0, 0);

pub(crate) fn legend(letter: char) -> Tile {
    match letter {
        '#' => Tile::SOLID,
        'i' => Tile::SOLID.with_material(Material(7)),
        '/' => Tile::floor(0.0, 1.0),
        'a' => Tile::floor(0.0, 0.5),
        'b' => Tile::floor(0.5, 1.0),
        '_' => Tile::floor(0.5, 0.5),
        '7' => Tile::ceiling(0.0, 1.0),
        '-' => Tile::ONE_WAY,
        _ => Tile::EMPTY,
    }
}

pub(crate) fn world_of(object: impl Into<Object<2>>) -> StaticWorld<2> {
    let mut world = StaticWorld::new();
    world.insert(object).unwrap();
    world
}

/// In metres, with +Y up and the bottom left corner at the origin.
pub(crate) fn drawn(text: &str) -> StaticWorld<2> {
    world_of(TileMap::from_text(text, TileGrid::y_up([1.0, 1.0]), legend).unwrap())
}

/// A random tile: whether it hangs, and its thickness at each side.
fn random_form(rng: &mut Rng, density: f32) -> (bool, [f32; 2]) {
    let mut side = || [0.0, 0.25, 0.5, 1.0, 0.75][rng.between(0.0_f32, 4.99) as usize];
    let sides = [side(), side()];
    match rng.unit::<f32>() / density {
        ..0.6 => (false, [1.0; 2]),
        ..0.8 => (false, sides),
        ..1.0 => (true, sides),
        _ => (false, [0.0; 2]),
    }
}

pub(crate) fn random_tile(rng: &mut Rng) -> Tile {
    let (hangs, [left, right]) = random_form(rng, 0.5);
    let tile = if hangs { Tile::ceiling(left, right) } else { Tile::floor(left, right) };
    let tile = if rng.unit::<f32>() < 0.1 { Tile::ONE_WAY } else { tile };
    tile.with_material(Material(rng.between(0.0_f32, 40.0) as u32))
}

pub(crate) struct Level {
    pub(crate) tiles: StaticWorld<2>,
    /// A polygon for each tile.
    pub(crate) pieces: StaticWorld<2>,
    pub(crate) map: TileMap,
    pub(crate) pose: ShapePose<2>,
    /// A cell's width.
    pub(crate) unit: f32,
    /// More than the rounding of its coordinates.
    pub(crate) doubt: f32,
}

impl Level {
    /// By turns in metres and pixels, near the origin and 5 km out, and with a pose.
    pub(crate) fn random(rng: &mut Rng, number: usize) -> Self {
        let size = [[1, 1], [7, 9], [9, 7], [20, 17], [70, 5]][number % 5];
        let grid = match number % 3 {
            0 => TileGrid::y_up([1.0, 1.0]).with_origin([-3.0, -2.0]),
            1 => TileGrid::y_down([16.0, 16.0]),
            _ => TileGrid::y_up([0.5, 0.75]).with_origin([5000.0, -4000.0]),
        };
        let is_posed = number % 4 == 3 && number % 3 != 2;
        let turned = ShapePose::at([3.0, -7.0]).with_angle(0.7).with_scale(1.5);
        let pose = if is_posed { turned } else { ShapePose::default() };
        let density = rng.between(0.1, 0.8);
        let mut pieces = StaticWorld::new();
        let map = TileMap::from_fn(size, grid, |[column, row]| {
            let (hangs, [left, right]) = random_form(rng, density);
            let y = |side: f32| if hangs == grid.is_y_down { side } else { 1.0 - side };
            let mut corners = vec![[0.0, y(0.0)], [1.0, y(0.0)], [1.0, y(right)], [0.0, y(left)]];
            corners.dedup();
            if left + right > 0.0 {
                corners.truncate(corners.len() - usize::from(left == 0.0));
                let corners = corners.into_iter().map(|[x, y]| {
                    grid.origin
                        + V::new(column as f32 + x, row as f32 + y).component_mul(&grid.cell)
                });
                pieces.insert(Object::new(Shape::polygon(corners)).with_pose(pose)).unwrap();
            }
            if hangs { Tile::ceiling(left, right) } else { Tile::floor(left, right) }
        })
        .unwrap();
        let tiles = world_of(Object::new(map.clone()).with_pose(pose));
        let unit = grid.cell.x * pose.scale;
        let bounds = tiles.bounds();
        let doubt = 1e-6 * (bounds.min.amax() + bounds.max.amax() + 10.0 * unit);
        Self { tiles, pieces, map, pose, unit, doubt }
    }

    /// Somewhere in it, or up to two cells outside.
    pub(crate) fn spot(&self, rng: &mut Rng) -> V {
        let bounds = self.map.bounds().grow(self.map.grid().cell * 2.0);
        self.pose.to_world(V::from_fn(|axis, _| rng.between(bounds.min[axis], bounds.max[axis])))
    }

    /// Up to so many cells along each axis.
    pub(crate) fn step(&self, rng: &mut Rng, cells: f32) -> V {
        V::from_fn(|_, _| rng.between(-cells, cells)) * self.unit
    }

    /// The radius and half axis of a circle, an upright capsule, a leaning one and a thin one, by turns.
    pub(crate) fn body(&self, rng: &mut Rng, number: usize) -> (f32, V) {
        let radius = rng.between(0.05, 0.7) * self.unit;
        let axis = self.step(rng, 0.8);
        [(radius, V::zeros()), (radius, V::y() * axis.y), (radius, axis), (0.0, axis)][number % 4]
    }
}
