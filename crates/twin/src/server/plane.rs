//! The 2D level.

use crate::game::Arena;
use crate::{Outcome, answers};
use serde_json::{Value, json};
use springald::character::{Character, CharacterShape};
use springald::physics::import::{self, LayoutOptions};
use springald::physics::world::{BoxCast, BoxSweeps, ObjectId, ShapePose, Tile, TileGrid, TileMap};
use springald::prelude::*;

const TILED: &str = r#"<map version="1.10" orientation="orthogonal" width="3" height="1" tilewidth="16" tileheight="16">
  <tileset firstgid="1" name="rock" tilewidth="16" tileheight="16" tilecount="2" columns="2">
    <tile id="1" type="ramp"/>
  </tileset>
  <layer id="1" name="Ground" width="3" height="1" offsetx="224"><data encoding="csv">1,2,1</data></layer>
  <objectgroup id="2" name="Zones"><object id="1" name="Goal" x="0" y="-40" width="16" height="16"/></objectgroup>
</map>"#;

pub(crate) struct Plane {
    map: ObjectId,
}

impl Arena<2> for Plane {
    const FILES: &[&[u8]] = &[TILED.as_bytes()];
    const ORIGIN: [f32; 3] = [0.0; 3];

    fn build(world: &mut StaticWorld<2>) -> Outcome<Self> {
        world.insert(Shape::segment([-14.0, 0.0], [-16.0, 9.0]))?;
        world.insert(Shape::polyline([[-8.0, 4.0], [-6.0, 4.5], [-4.0, 4.0]]))?;
        world.insert(Shape::polygon([[11.0, 0.0], [13.0, 0.0], [12.0, 0.5]]))?;
        world.insert(Shape::rectangle([7.0, 6.0], [1.0, 0.2], 0.3))?;
        let grid = TileGrid::y_up([0.5, 0.25]).with_origin([-1.0, 0.0]);
        let map = TileMap::from_text("..--\n/#w\\", grid, |letter| match letter {
            '#' => Tile::SOLID,
            'w' => Tile::SOLID.with_material(Material(1)),
            '/' => Tile::floor(0.0, 1.0),
            '\\' => Tile::floor(1.0, 0.0),
            '-' => Tile::ONE_WAY,
            _ => Tile::EMPTY,
        })?;
        let map = world.insert(map)?;
        let roof = |[column, row]: [usize; 2]| match column > row {
            true => Tile::ceiling(0.5, 1.0),
            false => Tile::EMPTY,
        };
        world.insert(TileMap::from_fn(
            [3, 2],
            TileGrid::y_down([1.0, 1.0]).with_origin([9.0, 7.0]),
            roof,
        )?)?;

        let options = LayoutOptions::default()
            .with_scale(1.0 / 16.0)
            .with_y_up()
            .with_filter(|node| !node.is_within("Zones"))
            .with_legend(|kind| {
                (kind.name == "ramp" && kind.layer.name() == "Ground")
                    .then(|| Tile::floor(0.0, 1.0))
            });
        import::tiled_from_bytes(TILED.as_bytes(), &options)?.insert_into(world)?;
        Ok(Self { map })
    }

    fn turned(pose: ShapePose<2>, angle: f32) -> ShapePose<2> {
        pose.with_angle(angle)
    }

    fn timer() -> JumpTimer<f32, 2> {
        JumpTimer::new()
    }

    fn spread(aim: Vector2<f32>, rng: &mut Rng) -> Vector2<f32> {
        spread(aim, 0.2, rng)
    }

    fn steer(body: &mut Character<2>, heading: Vector2<f32>, is_jumping: bool) -> Outcome {
        body.drive_along([1.0, 0.0], heading.x * 4.0, 30.0, 1.0 / 60.0);
        body.set_speed_along([0.0, 1.0], body.speed_along([0.0, 1.0]).max(-9.0));
        if is_jumping {
            let shape = if heading.x < 0.0 { CharacterShape::Box } else { CharacterShape::Capsule };
            body.set_options(body.options().with_shape(shape))?;
            body.jump_off([0.0, 1.0], 7.0);
        }
        Ok(())
    }

    fn play(&self, world: &mut StaticWorld<2>, tick: u32) -> Outcome<Value> {
        let at = (tick / 400 % 4) as usize;
        match tick % 400 {
            100 => world.set_tile(self.map, [at, 1], Tile::floor(0.5, 0.25))?,
            200 => world.set_tiles(self.map, [at..at + 2, 0..3], |[_, row], old| match row {
                1 => Tile::ONE_WAY.with_material(Material(4)),
                _ => old,
            })?,
            _ => {}
        }
        let map = world.tile_map(self.map).ok_or("the map has gone")?;
        let tile = map.corners([at, 1]).map(|corners| {
            let tile = map.get([at, 1]);
            let material = tile.material().map(|material| material.0);
            json!({ "corners": corners.map(answers::vector), "material": material, "isOneWay": tile.is_one_way() })
        });
        let drop = BoxCast::new([-9.0, 3.0], [tick as f32 / 128.0 - 14.0, -2.0], [0.5, 0.25]);
        let hit = world.cast_box(&drop.with_angle(0.3).during(0.0, 1.0));
        Ok(json!([tile, map.size(), hit.as_ref().map(answers::hit)]))
    }
}
