//! Boxes and capsules on tile maps: in metres, in pixels with +Y down, and 5 km out.

use springald_character::math::{Rng, Vector2};
use springald_character::physics::world::{ObjectId, StaticWorld, Tile, TileGrid, TileMap};
use springald_character::{Character, CharacterOptions, CharacterShape};

type V = Vector2<f32>;

const MAP: ObjectId = ObjectId::new(0, 0);

/// A level and a character. Lengths are in tiles from the bottom left corner, with +Y up, whatever the world's are.
#[derive(Clone, Debug)]
struct Stage {
    world: StaticWorld<2>,
    hero: Character<2>,
    /// The world's corner, and its size of a tile along each axis.
    corner: V,
    unit: V,
    dt: f32,
}

fn legend(letter: char) -> Tile {
    match letter {
        '#' => Tile::SOLID,
        '/' => Tile::floor(0.0, 1.0),
        '\\' => Tile::floor(1.0, 0.0),
        'a' => Tile::floor(0.0, 0.5),
        'b' => Tile::floor(0.5, 1.0),
        'c' => Tile::floor(1.0, 0.5),
        'd' => Tile::floor(0.5, 0.0),
        '_' => Tile::floor(0.25, 0.25),
        '7' => Tile::ceiling(0.0, 1.0),
        'F' => Tile::ceiling(1.0, 0.0),
        '-' => Tile::ONE_WAY,
        _ => Tile::EMPTY,
    }
}

/// `text` in every setting, with a character of this width and height whose first step has been taken from `feet`.
fn stages(text: &str, feet: [f32; 2], [width, height]: [f32; 2]) -> Vec<Stage> {
    let mut stages = Vec::new();
    for (grid, dt) in [
        (TileGrid::y_up([1.0; 2]), 1.0 / 60.0),
        (TileGrid::y_down([16.0; 2]), 1.0 / 30.0),
        (TileGrid::y_down([16.0; 2]), 1.0 / 240.0),
        (TileGrid::y_up([1.0; 2]).with_origin([5000.0, -5000.0]), 1.0 / 60.0),
    ] {
        for shape in [CharacterShape::Box, CharacterShape::Capsule] {
            let map = TileMap::from_text(text, grid, legend).unwrap();
            let bounds = map.bounds();
            let (up, bottom) =
                if grid.is_y_down { (-1.0, bounds.max.y) } else { (1.0, bounds.min.y) };
            let corner = V::new(bounds.min.x, bottom);
            let unit = V::new(1.0, up) * grid.cell.x;
            let options = CharacterOptions::default().with_shape(shape).with_radius(0.5 * width);
            let options = options.with_height(height).scaled(unit.x);
            let hero =
                Character::new(corner + unit.component_mul(&V::from(feet)), options).unwrap();
            let mut world = StaticWorld::new();
            world.insert(map).unwrap();
            let mut stage =
                Stage { world, hero: hero.with_up([0.0, up]).unwrap(), corner, unit, dt };
            stage.step(0.0);
            stages.push(stage);
        }
    }
    stages
}

const PERSON: [f32; 2] = [0.6, 1.8];

impl Stage {
    fn feet(&self) -> V {
        (self.hero.feet() - self.corner).component_div(&self.unit)
    }

    fn step(&mut self, speed: f32) {
        self.hero.walk([speed * self.unit.x, 0.0]);
        self.hero.step(&self.world, self.dt).unwrap();
    }

    /// Walks for so many `seconds`, and calls `check` after each step.
    fn walk(&mut self, speed: f32, seconds: f32, check: impl Fn(&Self)) {
        for _ in 0..(seconds / self.dt).round() as u32 {
            self.step(speed);
            check(self);
        }
    }

    fn jump(&mut self, speed: f32) {
        self.hero.jump(speed * self.unit.x);
    }

    /// In tiles.
    fn skin(&self) -> f32 {
        self.hero.skin() / self.unit.x
    }

    #[track_caller]
    fn require(&self, holds: bool) {
        let Self { hero, corner, dt, .. } = self;
        assert!(holds, "at {:?} from {corner:?}, {} Hz: {hero:?}", self.feet(), 1.0 / dt);
    }

    #[track_caller]
    fn stands_at(&self, feet: [f32; 2]) {
        self.require(
            self.hero.is_on_ground() && (self.feet() - V::from(feet)).amax() <= 2.0 * self.skin(),
        );
    }

    fn is_walking_freely(&self) {
        self.require(self.hero.is_on_ground() && self.hero.wall().is_none());
    }
}

#[test]
fn no_seam_of_a_floor_slows_or_lifts_it() {
    for speed in [0.5, 4.0, 30.0] {
        for mut stage in stages("###--#-##########", [0.5, 1.0], PERSON) {
            stage.walk(speed, 15.0 / speed - 15.0 / speed % 0.1, |stage| {
                stage.is_walking_freely();
                stage.require((stage.feet().y - 1.0).abs() <= stage.skin());
            });
            stage.stands_at([0.5 + 15.0 - speed * (15.0 / speed % 0.1), 1.0]);
        }
    }
}

#[test]
fn no_seam_of_a_wall_or_a_ceiling_catches_it() {
    for mut stage in stages(&("..#\n".repeat(9) + "###"), [1.7, 1.0], PERSON) {
        stage.jump(16.0);
        stage.walk(5.0, 0.8, |stage| stage.require(!stage.hero.is_on_ground()));
        stage.require((stage.feet().y - 7.4).abs() < 0.01);
        stage.walk(5.0, 0.9, |_| ());
        stage.stands_at([1.7, 1.0]);
    }
    for mut stage in stages("############\n\n\n############", [0.5, 1.0], PERSON) {
        stage.walk(0.0, 0.1, Stage::is_walking_freely);
        for _ in 0..20 {
            stage.jump(8.0);
            stage.walk(5.0, 0.1, |stage| stage.require(stage.hero.wall().is_none()));
        }
        stage.require((stage.feet().x - 10.5).abs() <= 2.0 * stage.skin());
    }
}

#[test]
fn it_crosses_hills_both_ways_at_its_level_speed_and_never_leaves_the_ground() {
    let hills = "\
...../\\.......abcd........
..../##\\....ab####cd../\\..
##########################";
    for speed in [1.0, 4.0, 12.0] {
        for mut stage in stages(hills, [1.0, 1.0], PERSON) {
            stage.walk(speed, 24.0 / speed, Stage::is_walking_freely);
            stage.require((stage.feet() - V::new(25.0, 1.0)).norm() < 0.05);
            stage.walk(-speed, 24.0 / speed, Stage::is_walking_freely);
            stage.require((stage.feet() - V::new(1.0, 1.0)).norm() < 0.05);
        }
    }
}

#[test]
fn it_stands_still_on_a_slope_in_a_dip_and_under_a_sloping_ceiling() {
    for (text, feet, speed) in [
        ("../\n./#\n/##", [1.5, 2.0], 0.0),
        ("\\../\n#\\/#", [2.0, 1.0], 0.0),
        ("..7##\n...7#\n....7\n#####", [0.5, 1.0], 3.0),
        ("...7#\n....7\n..../\n.../#\n#####", [0.5, 1.0], 3.0),
    ] {
        for mut stage in stages(text, feet, PERSON) {
            stage.walk(speed, 2.0, |_| ());
            let rest = stage.hero.feet();
            stage.walk(speed, 1.0, |stage| {
                stage.require(stage.hero.is_on_ground() && stage.hero.feet() == rest)
            });
        }
    }
}

#[test]
fn it_fits_a_tunnel_and_a_shaft_of_exactly_its_size() {
    for height in [1, 2] {
        let tunnel = format!("..####..\n{}########", "\n".repeat(height));
        for mut stage in stages(&tunnel, [1.0, 1.0], [1.0, height as f32]) {
            stage.walk(3.0, 2.0, |stage| {
                stage.require(stage.hero.is_on_ground() && !stage.hero.is_crushed())
            });
            stage.stands_at([7.0, 1.0]);
        }
        for mut stage in stages("#.#\n#.#\n#.#\n#.#\n###", [1.5, 6.0], [1.0, height as f32]) {
            stage.walk(0.0, 1.0, |stage| stage.require(!stage.hero.is_crushed()));
            stage.stands_at([1.5, 1.0]);
            stage.jump(10.0);
            stage.walk(2.0, 0.5, |_| ());
            stage.require((stage.feet().y - 3.5).abs() < 0.01);
        }
    }
}

#[test]
fn it_jumps_up_through_one_way_tiles_and_drops_through_one_at_a_time() {
    for mut stage in stages("-----\n-----\n\n#####", [2.0, 1.0], PERSON) {
        stage.walk(1.0, 1.0, Stage::is_walking_freely);
        // Its feet get to 2.9, just short of the first.
        stage.jump(76_f32.sqrt());
        stage.walk(0.0, 1.5, |stage| stage.require(stage.hero.ceiling().is_none()));
        stage.stands_at([3.0, 1.0]);
        stage.jump(12.0);
        stage.walk(0.0, 1.5, |_| ());
        for floor in [4.0, 3.0, 1.0, 1.0] {
            stage.stands_at([3.0, floor]);
            stage.hero.drop_through();
            stage.walk(0.0, 1.0, |_| ());
        }
    }
}

#[test]
fn a_slope_leads_up_and_down_past_one_way_tiles_and_a_ledge_half_under_it_holds() {
    for mut stage in stages("----/##\n.../###\n../####\n#######", [0.5, 1.0], PERSON) {
        stage.walk(3.0, 2.0, Stage::is_walking_freely);
        stage.require((stage.feet() - V::new(6.5, 4.0)).norm() < 0.05);
        stage.walk(-3.0, 2.0, Stage::is_walking_freely);
        stage.require((stage.feet() - V::new(0.5, 1.0)).norm() < 0.05);
    }
    for mut stage in stages("--##\n\n####", [2.1, 3.0], PERSON) {
        stage.hero.drop_through();
        stage.walk(0.0, 0.5, |_| ());
        stage.stands_at([2.1, 3.0]);
    }
}

#[test]
fn it_falls_when_its_ground_is_destroyed_and_is_lifted_out_of_a_tile_that_appears() {
    for mut stage in stages("...\n###\n###\n###", [1.5, 3.0], PERSON) {
        for floor in [2.0, 1.0] {
            let part = stage.hero.ground().unwrap().surface.part;
            let place = stage.world.tile_map(MAP).unwrap().place_of(part);
            stage.world.set_tile(MAP, place, Tile::EMPTY).unwrap();
            stage.step(0.0);
            stage.require(!stage.hero.is_on_ground());
            stage.walk(0.0, 0.5, |_| ());
            stage.stands_at([1.5, floor]);
        }
        let inside = stage.hero.feet() + stage.unit.component_mul(&V::new(0.0, 0.5));
        let place = stage.world.tile_map(MAP).unwrap().place_at(inside).unwrap();
        stage.world.set_tile(MAP, place, Tile::SOLID).unwrap();
        stage.walk(0.0, 1.0, |stage| stage.require(stage.feet().y < 2.01));
        stage.stands_at([1.5, 2.0]);
    }
}

impl Stage {
    /// How deep the character, were it `shift` away, would be in the deepest solid tile, in tiles: by separating axes.
    fn depth(&self, shift: V) -> f32 {
        let map = self.world.tile_map(MAP).unwrap();
        let options = self.hero.options();
        let center = self.hero.center() + shift.component_mul(&self.unit);
        let rounding = if options.shape == CharacterShape::Box { 0.0 } else { options.radius };
        let half = V::new(options.radius, 0.5 * self.hero.height()).add_scalar(-rounding);
        let [column, row] = map.place_at(center).unwrap();
        let near =
            (0..25).map(|at| [(column + at % 5).wrapping_sub(2), (row + at / 5).wrapping_sub(2)]);
        let solids = near.filter(|&at| !map.get(at).is_one_way()).filter_map(|at| map.corners(at));
        let depth = |corners: [V; 4]| {
            let corners = corners.map(|corner| corner - center);
            let sides = (0..4)
                .map(|at| corners[(at + 1) % 4] - corners[at])
                .map(|side| V::new(side.y, -side.x));
            let to_ends = corners.iter().flat_map(|corner| [corner - half, corner + half]);
            let axes = sides
                .chain(to_ends)
                .chain([V::x(), V::y()])
                .filter_map(|axis| axis.try_normalize(0.0));
            let overlap = |axis: V| {
                let nearest =
                    corners.iter().map(|corner| corner.dot(&axis)).fold(f32::MAX, f32::min);
                axis.abs().dot(&half) + rounding - nearest
            };
            axes.map(|axis| overlap(axis).min(overlap(-axis))).fold(f32::MAX, f32::min)
        };
        solids.map(depth).fold(f32::MIN, f32::max) / self.unit.x
    }
}

/// A closed room of random tiles, with air at its top left.
fn random_room(rng: &mut Rng) -> String {
    let letters = b"######//\\\\abcd_7F---";
    let density = rng.between(0.1, 0.35);
    let mut letter = |column, row| match (column, row) {
        (0 | 17, _) | (_, 0 | 13) => '#',
        (1..4, 1..4) => '.',
        _ => {
            letters.get((rng.unit::<f32>() / density * 20.0) as usize).map_or('.', |&it| it.into())
        }
    };
    (0..14 * 19).map(|at| if at % 19 == 18 { '\n' } else { letter(at % 19, at / 19) }).collect()
}

#[test]
fn bots_in_random_rooms_never_sink_cross_stick_or_jitter() {
    for seed in 0..24 {
        let rng = &mut Rng::new(seed);
        let room = random_room(rng);
        let size = [PERSON, [0.75, 0.9], [1.0, 2.0]][seed as usize % 3];
        for mut stage in stages(&room, [2.5, 10.5], size) {
            for _ in 0..40 {
                let speed: f32 = [0.0, 0.5, 4.0, 12.0][rng.between(0.0_f32, 3.99) as usize];
                let speed = speed.copysign(rng.between(-1.0, 1.0));
                stage.hero.crouch(rng.unit::<f32>() < 0.2);
                match rng.unit::<f32>() {
                    ..0.5 => stage.jump(rng.between(3.0, 16.0)),
                    ..0.6 => stage.hero.drop_through(),
                    _ => {}
                }
                let mut last = V::zeros();
                let mut reversals = 0;
                for _ in 0..30 {
                    let before = stage.clone();
                    stage.step(speed);
                    let moved = stage.feet() - before.feet();
                    let check = |holds: bool, fault: &str| {
                        assert!(
                            holds,
                            "{fault} at {speed}, seed {seed}:\n{room}{:?} {moved:?}\n{before:?}",
                            before.feet()
                        );
                    };
                    check(stage.depth(V::zeros()) <= stage.skin(), "sunk");
                    check(!stage.hero.is_crushed(), "crushed");
                    check(stage.depth(moved * -0.5) < 0.25, "crossed");

                    let is_idle = speed != 0.0
                        && moved == V::zeros()
                        && stage.hero.height() == before.hero.height();
                    let way = V::x() * 0.05_f32.copysign(speed);
                    check(!is_idle || stage.depth(way) > 0.0, "stuck");

                    let is_reversal = moved.dot(&last) < 0.0 && moved.norm() > 0.5 * stage.skin();
                    reversals = if is_reversal { reversals + 1 } else { 0 };
                    check(reversals < 3, "jitters");
                    last = moved;
                }
            }
        }
    }
}
