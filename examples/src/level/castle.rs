//! A castle on a hill.

use super::geometry::{Strip, heading, raised};
use super::hills::rolling;
use super::masonry::FOOTING;
use super::noise::{self, ramp};
use super::{FOLIAGE, Geometry, Hills, IRON, STONE, TILE, WOOD};
use springald::math::{Aabb, Rng, Vector2, Vector3};

/// The height of the levelled hilltop, and its radius.
const HILLTOP: f32 = 48.0;
const HILLTOP_RADIUS: f32 = 56.0;
/// The side of the square of hills.
pub(super) const SIDE: f32 = 800.0;
const WALL_HEIGHT: f32 = 10.0;

/// The towers of the curtain wall, anticlockwise from the gate: place, radius, height, and whether roofed.
const TOWERS: [([f32; 2], f32, f32, bool); 8] = [
    ([7.5, 38.0], 4.2, 16.0, false),
    ([38.0, 30.0], 5.4, 17.0, true),
    ([48.0, -4.0], 5.0, 15.0, false),
    ([28.0, -38.0], 5.4, 20.0, true),
    ([-26.0, -40.0], 5.4, 20.0, true),
    ([-48.0, -6.0], 5.0, 15.0, false),
    ([-38.0, 30.0], 5.4, 17.0, true),
    ([-7.5, 38.0], 4.2, 16.0, false),
];

/// A castle round the y axis, with its gate toward +z, and the country about it.
#[derive(Clone, Debug, PartialEq)]
pub struct Castle {
    /// The ground, 800 m square.
    pub hills: Hills,
    /// Walls, towers, gatehouse, keep and halls.
    pub buildings: Geometry,
    /// Trees, clear of the castle and the camps.
    pub woods: Geometry,
    /// The two ends of each walk behind the battlements, on its floor. A metre to either side is clear.
    pub wall_walks: Vec<[Vector3<f32>; 2]>,
    /// Open, level ground inside the walls: the box stands on it and holds nothing but air.
    pub courtyard: Aabb<f32, 3>,
    /// Points on the ground, 150 to 190 m from the castle, in clearings that suit a battery.
    pub camps: Vec<Vector3<f32>>,
}

/// The castle of the siege.
pub fn castle() -> Castle {
    let mut buildings = Geometry::default();
    let wall_walks = build_curtain(&mut buildings);
    build_gatehouse(&mut buildings);
    build_keep(&mut buildings);
    buildings.hall(Strip::new([35.5, -8.0], [24.5, -27.0], 4.5), 8.5);
    buildings.hall(Strip::new([-24.0, -28.0], [-36.0, -9.0], 4.5), 8.5);
    buildings.hall(Strip::new([-38.5, 2.0], [-33.5, 20.0], 3.2), 5.0);
    buildings.vertices.iter_mut().for_each(|vertex| vertex.y += HILLTOP);

    let sites =
        [(0.47, 170.0), (0.56, 155.0), (0.66, 150.0), (0.93, 160.0), (0.04, 175.0), (0.3, 190.0)];
    let camps = sites.map(|(turns, distance)| heading(turns) * distance);
    Castle {
        hills: Hills::sample(Vector2::zeros(), SIDE, 320, ground),
        buildings,
        woods: plant_woods(&camps),
        wall_walks,
        courtyard: Aabb::new([-27.0, HILLTOP, 0.0], [27.0, HILLTOP + WALL_HEIGHT, 26.0]),
        camps: camps.map(|place| raised(place, ground(place))).to_vec(),
    }
}

/// The height of the country, which goes on past the hills and rises to mountains.
pub(super) fn ground(place: Vector2<f32>) -> f32 {
    let distance = place.norm();
    let spurs =
        1.0 + 0.5 * noise::fractal(40, place / 45.0, 4) * ramp(HILLTOP_RADIUS, 90.0, distance);
    let descent = ((distance - HILLTOP_RADIUS).max(0.0) * spurs / 105.0).min(1.0);
    let mound = (1.0 - descent) * (1.0 - descent) * (1.0 + 0.7 * descent);
    let crags = 5.0 * noise::fractal(50, place / 11.0, 3) * ramp(0.0, 0.15, descent) * mound;
    let ridges = 1.0 - 2.0 * noise::fractal(60, place / 1300.0, 6).abs();
    let mountains = 330.0 * ridges * ridges * ramp(700.0, 3200.0, distance);
    let country = rolling(5, place) * (0.45 + 0.55 * ramp(150.0, 500.0, distance)) + mountains;
    HILLTOP + (country - HILLTOP) * (1.0 - mound) + crags
}

/// How thickly trees stand, from 0 to 1.
pub(super) fn woodland(place: Vector2<f32>) -> f32 {
    (0.04 + 0.96 * ramp(-0.02, 0.2, noise::fractal(70, place / 75.0, 3)))
        * ramp(66.0, 130.0, place.norm())
}

/// How far a place is from the middle of the road that winds up to the gate.
pub(super) fn from_road(place: Vector2<f32>) -> f32 {
    let out = place.y - 45.0;
    let bend = 26.0 * springald::math::sin(out / 30.0) * ramp(0.0, 50.0, out);
    (place.x + bend).abs() + (-place.y).max(0.0)
}

fn build_curtain(buildings: &mut Geometry) -> Vec<[Vector3<f32>; 2]> {
    for (axis, radius, height, roofed) in TOWERS {
        let build = if roofed { Geometry::spire } else { Geometry::drum };
        build(buildings, axis.into(), radius, height);
    }
    let walks = TOWERS.windows(2).map(|towers| {
        let wall = Strip::new(towers[0].0, towers[1].0, 2.0);
        buildings.curtain(wall, WALL_HEIGHT);
        let walk = wall.beside(-0.3, 0.0).grown(-7.0);
        [walk.from, walk.to].map(|end| raised(end, HILLTOP + WALL_HEIGHT))
    });
    walks.collect()
}

fn build_gatehouse(buildings: &mut Geometry) {
    let across = |half_span: f32, z: f32, half_depth| {
        Strip::new([-half_span, z], [half_span, z], half_depth)
    };
    buildings.bastion(across(7.0, 35.0, 4.5), 14.0);
    // The gate shows on both faces, and steps in toward its top like a pointed arch.
    for (half_span, heights) in [(2.3, [0.0, 4.6]), (1.9, [4.6, 5.6]), (1.1, [5.6, 6.3])] {
        buildings.block(across(half_span, 35.0, 4.65), heights, WOOD);
    }
    for height in [1.2, 3.4] {
        buildings.block(across(2.2, 35.0, 4.72), [height, height + 0.3], IRON);
    }
    buildings.windows(across(7.0, 35.0, 4.5), 9.0);
}

fn build_keep(buildings: &mut Geometry) {
    const HEIGHT: f32 = 26.0;
    let keep = Strip::new([-12.0, -19.0], [12.0, -19.0], 10.0);
    buildings.bastion(keep, HEIGHT);
    buildings.block(keep.grown(0.7), [FOOTING, 3.0], STONE);
    for sill in [8.0, 14.0, 20.0] {
        buildings.block(keep.grown(0.2), [sill - 1.4, sill - 0.9], STONE);
        buildings.windows(keep, sill);
    }
    buildings.roof(keep.grown(-2.5), [HEIGHT, HEIGHT + 9.0], 5.0, TILE);
    for (corner, axis) in keep.corners().into_iter().enumerate() {
        let (radius, height) = if corner == 2 { (4.0, 41.0) } else { (2.7, 31.0) };
        buildings.spire(axis, radius, height);
    }
    buildings.hall(Strip::new([0.0, -11.0], [0.0, -4.0], 3.0), 6.0);
    buildings.block(Strip::new([-1.2, -4.0], [1.2, -4.0], 0.15), [0.0, 3.4], WOOD);
}

fn plant_woods(camps: &[Vector2<f32>]) -> Geometry {
    let mut woods = Geometry::default();
    let mut rng = Rng::new(9);
    for _ in 0..7500 {
        let place = Vector2::new(rng.between(-0.49, 0.49), rng.between(-0.49, 0.49)) * SIDE;
        let crowded =
            camps.iter().any(|camp| (camp - place).norm() < 28.0) || from_road(place) < 8.0;
        if rng.unit::<f32>() >= woodland(place) || crowded {
            continue;
        }
        let foot = ground(place);
        let size = rng.between(0.7_f32, 1.3);
        let scaled = |(radius, height): (f32, f32)| (radius * size, foot + height * size);
        woods.turn(place, 3, &[(0.4, -1.5), (0.3, 2.0)].map(scaled), WOOD);
        let crown = [(2.9, 1.5), (1.3, 5.2), (2.0, 5.0), (0.05, 10.5)];
        woods.turn(place, 6, &crown.map(scaled), FOLIAGE);
    }
    woods
}
