//! A whole run in one picture.

use super::Platformer;
use super::level::{CRATE, DECK, FLAG, ICE, LIFTS, TILE};
use crate::picture::{Canvas2, Color, Image, Stroke};
use springald::character::Character;
use springald::math::{Aabb, IntoVector, Vector2, sin};
use springald::physics::world::{Tile, TileMap};

/// Pixels of the picture to one of the game's.
const ZOOM: f32 = 2.0;

/// The hero is drawn each time that it has gone this far.
const STRIDE: f32 = 22.0;

const SKY: [Color; 2] = [Color::hex(0x9fd0f0), Color::hex(0xfdf1dc)];
const EARTH: [Color; 2] = [Color::hex(0x6b5346), Color::hex(0x654d41)];
const TURF: Color = Color::hex(0x7cc04f);

/// Each with its middle, in tiles.
const CAPTIONS: [(&str, [f32; 2]); 9] = [
    ("slopes", [9.5, 20.0]),
    ("coyote time", [20.5, 14.5]),
    ("ice", [29.0, 20.7]),
    ("crates, shot away", [35.5, 20.0]),
    ("wall jumps", [45.0, 3.4]),
    ("a ferry", [29.0, 9.3]),
    ("dropping through", [20.5, 3.2]),
    ("a lift", [2.3, 10.5]),
    ("one-way tiles", [8.3, 1.2]),
];

/// The canvas has +Y up.
fn flip(point: impl IntoVector<f32, 2>) -> [f32; 2] {
    let point = point.into_vector();
    [point.x, -point.y]
}

fn fill(canvas: &mut Canvas2, center: Vector2<f32>, half: [f32; 2], color: Color) {
    canvas.rectangle(Aabb::around(flip(center), half), color);
}

impl Platformer {
    /// The level as this game has it, with the hero's way through `run`.
    pub fn picture(&self, run: &[Self]) -> Image {
        let size = self.tiles().bounds().size();
        let [width, height] = [size.x, size.y].map(|side| (side * ZOOM) as usize);
        let mut page = Canvas2::new(Aabb::new([0.0, -size.y], [size.x, 0.0]), width, height);
        let canvas = &mut page;
        backdrop(canvas, size);
        lifts(canvas);
        tiles(canvas, self.tiles(), run.last().unwrap_or(self).tiles());

        let pole = Vector2::from(FLAG);
        let cloth = [[0.0, -36.0], [18.0, -29.0], [0.0, -22.0]];
        canvas.polygon(cloth.map(|corner| flip(pole + Vector2::from(corner))), Color::RED);
        canvas.line([pole, pole - Vector2::y() * 37.0].map(flip), Stroke::new(Color::INK, 3.0));

        canvas
            .line(run.iter().map(|game| flip(game.hero.center())), Stroke::new(Color::WHITE, 2.0));
        let mut last = Vector2::zeros();
        for Self { hero, .. } in run {
            if (hero.center() - last).norm() > STRIDE || hero.wall().is_some() {
                last = hero.center();
                figure(canvas, hero, 0.6);
            }
        }
        run.last().into_iter().for_each(|game| figure(canvas, &game.hero, 1.0));
        for (text, at) in CAPTIONS {
            let at = Vector2::from(at) * TILE;
            let is_on_earth =
                self.tiles().place_at(at).is_some_and(|at| !self.tiles().get(at).is_empty());
            canvas.text(flip(at), text, 13.0, if is_on_earth { Color::PAPER } else { Color::INK });
        }
        page.into_image()
    }
}

fn backdrop(canvas: &mut Canvas2, size: Vector2<f32>) {
    for y in (0..size.y as usize).step_by(2).map(|y| y as f32) {
        canvas.rectangle(Aabb::new([0.0, -y - 3.0], [size.x, -y]), SKY[0].mix(SKY[1], y / size.y));
    }
    for (level, wave, color) in [(0.5, 0.013, 0xbcd5df), (0.7, 0.021, 0xb0cfc6)] {
        let ridge = |x: f32| {
            size.y * level + 26.0 * sin(x * wave + 9.0 * level) + 9.0 * sin(x * wave * 2.7)
        };
        let crest = (0..=size.x as usize).step_by(4).map(|x| [x as f32, ridge(x as f32)]);
        canvas.polygon(crest.chain([size.into(), [0.0, size.y]]).map(flip), Color::hex(color));
    }
}

fn lifts(canvas: &mut Canvas2) {
    for (ends, _) in LIFTS {
        let ends = ends.map(|end| Vector2::from(end) * TILE + Vector2::y() * DECK[1]);
        canvas.line(ends.map(flip), Stroke::new(Color::GREY, 2.0));
        fill(canvas, ends[0], DECK, Color::INK);
        fill(canvas, ends[1], DECK, Color::INK.with_alpha(0.45));
    }
}

/// Those that are gone by the `end` are faint.
fn tiles(canvas: &mut Canvas2, map: &TileMap, end: &TileMap) {
    let [columns, rows] = map.size();
    let places = (0..columns * rows).map(|part| map.place_of(part as u32));
    let drawn = places.filter_map(|place| Some((place, map.get(place), map.corners(place)?)));
    for (place, tile, corners) in drawn.clone() {
        let middle = Aabb::from_points(corners).center();
        match tile.material() {
            _ if tile.is_one_way() => {
                fill(canvas, middle + Vector2::y() * 2.0, [7.5, 2.0], Color::WOOD)
            }
            Some(CRATE) => {
                let color =
                    Color::WOOD.with_alpha(if end.get(place).is_empty() { 0.35 } else { 1.0 });
                fill(canvas, middle, [7.0; 2], color);
                canvas.outline(
                    [0, 2, 1, 3].map(|at| flip(corners[at].lerp(&middle, 0.125))),
                    Stroke::new(color, 2.0),
                );
            }
            Some(ICE) => canvas.polygon(corners.map(flip), Color::hex(0xa8e6f5)),
            _ => canvas.polygon(corners.map(flip), EARTH[(place[0] + place[1]) % 2]),
        }
    }
    for ([column, row], tile, corners) in drawn {
        let is_earth =
            |tile: Tile| !tile.is_empty() && !tile.is_one_way() && tile.material().is_none();
        let is_cover = |tile: Tile| is_earth(tile) || tile.material() == Some(ICE);
        if is_earth(tile) && row > 0 && !is_cover(map.get([column, row - 1])) {
            let top = [corners[0], corners[1]];
            let turf = [top[0], top[1], top[1] + Vector2::y() * 4.0, top[0] + Vector2::y() * 4.0];
            canvas.polygon(turf.map(flip), TURF);
        }
    }
}

/// Orange on the ground, blue in the air, and purple on a wall.
fn figure(canvas: &mut Canvas2, hero: &Character<2>, alpha: f32) {
    let color = match (hero.ground(), hero.wall()) {
        (Some(_), _) => Color::ORANGE,
        (None, Some(_)) => Color::PURPLE,
        (None, None) => Color::BLUE,
    };
    let half = [hero.options().radius, 0.5 * hero.height()];
    fill(canvas, hero.center(), half, color.with_alpha(alpha));
    let glance = (hero.velocity().x / 60.0).clamp(-1.5, 1.5);
    for side in [-1.8, 1.8] {
        let eye = hero.center() + Vector2::new(side + glance, -5.0);
        fill(canvas, eye, [0.8, 1.5], Color::WHITE.with_alpha(alpha.sqrt()));
    }
}
