//! A walled yard for two teams, with a terrace between their barracks.

use super::geometry::Strip;
use super::{Geometry, Hills, STONE, TILE, WOOD};
use springald::math::{Rng, Vector2, Vector3};

/// The outer walls stand this far from the middle, in x and z.
const HALF: [f32; 2] = [20.25, 12.75];
const WALL_HEIGHT: f32 = 2.8;
/// The front wall of each barracks, in x, and the middles of its doorways, in z.
const FRONT: f32 = 14.25;
const DOORWAY: f32 = 6.0;
/// As wide as a [door](super::door).
const DOOR_WIDTH: f32 = 2.4;

const STEPS: u8 = 12;
const TREAD: f32 = 0.4;
const TERRACE: f32 = 4.0;
const TERRACE_HEIGHT: f32 = 3.0;
/// From the middle of a [hoist](super::hoist) to its edge, and a little more.
const SHAFT: f32 = 1.41;

/// The barracks have no way out but their doors. Lifts lead from there to the terrace, and stairs from the side.
#[derive(Clone, Debug, PartialEq)]
pub struct Fort {
    /// All that stands still.
    pub geometry: Geometry,
    /// The middle of each barracks.
    pub homes: [Vector3<f32>; 2],
    /// Places worth holding, the terrace first.
    pub flags: [Vector3<f32>; 4],
    /// The two jambs of each doorway, at the floor.
    pub doorways: Vec<[Vector3<f32>; 2]>,
    /// The sites for lifts.
    pub shafts: Vec<Shaft>,
}

/// Where a lift runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shaft {
    /// The middle of its deck, at the bottom and at the top.
    pub stops: [Vector3<f32>; 2],
    /// Where one waits for it there.
    pub landings: [Vector3<f32>; 2],
}

/// 40 × 25 m within its walls, centred on the origin. The `seed` places the cover, which is the same for each team.
pub fn fort(seed: u64) -> Fort {
    let mut geometry = Hills::sample(Vector2::zeros(), 160.0, 40, |_| 0.0).geometry();
    let corners = Strip::new([-HALF[0], 0.0], [HALF[0], 0.0], HALF[1]).corners();
    for side in 0..4 {
        let wall = Strip::new(corners[side], corners[(side + 1) % 4], 0.3);
        geometry.block(wall, [0.0, WALL_HEIGHT], STONE);
        geometry.turn(corners[side], 12, &[(0.9, 0.0), (0.8, 3.6)], STONE);
        geometry.turn(corners[side], 12, &[(1.1, 3.6), (0.05, 5.2)], TILE);
    }
    add_terrace(&mut geometry);

    let mut doorways = Vec::new();
    let mut shafts = Vec::new();
    for side in [-1.0, 1.0] {
        doorways.extend(add_barracks(&mut geometry, side * FRONT));
        add_cover(&mut geometry, side, &mut Rng::new(seed));
        let at = |x: f32, y: f32| Vector3::new(side * x, y, 0.0);
        shafts.push(Shaft {
            stops: [0.02, TERRACE_HEIGHT].map(|y| at(TERRACE + SHAFT, y)),
            landings: [at(9.0, 0.0), at(3.0, TERRACE_HEIGHT)],
        });
    }
    let homes = [-18.0, 18.0].map(|x| Vector3::new(x, 0.0, 0.0));
    let top = [0.0, TERRACE_HEIGHT, 0.0];
    let flags = [top, [0.0, 0.0, -9.0], top, [0.0, 0.0, 10.5]].map(Vector3::from);
    Fort { geometry, homes, flags, doorways, shafts }
}

/// It has a parapet at each corner, and stairs toward +z.
fn add_terrace(geometry: &mut Geometry) {
    let terrace = Strip::new([-TERRACE, 0.0], [TERRACE, 0.0], TERRACE);
    geometry.block(terrace, [0.0, TERRACE_HEIGHT], STONE);
    let corners = terrace.grown(-0.15).corners();
    for (at, &corner) in corners.iter().enumerate() {
        for (neighbour, height) in [(at + 1, 0.7), (at + 3, 0.69)] {
            let parapet = Strip::new(corner, corner.lerp(&corners[neighbour % 4], 0.25), 0.15);
            geometry.block(parapet, [TERRACE_HEIGHT, TERRACE_HEIGHT + height], STONE);
        }
    }
    for step in 1..STEPS {
        let to = TERRACE + TREAD * f32::from(step);
        let height = TERRACE_HEIGHT * f32::from(STEPS - step) / f32::from(STEPS);
        geometry.block(Strip::new([0.0, to - TREAD], [0.0, to], 1.9), [0.0, height], STONE);
    }
}

/// A wall across the yard at `x`. Returns its two doorways.
fn add_barracks(geometry: &mut Geometry, x: f32) -> [[Vector3<f32>; 2]; 2] {
    let inner = DOORWAY - 0.5 * DOOR_WIDTH;
    let outer = DOORWAY + 0.5 * DOOR_WIDTH;
    for [from, to] in [[-HALF[1], -outer], [-inner, inner], [outer, HALF[1]]] {
        geometry.block(Strip::new([x, from], [x, to], 0.25), [0.0, WALL_HEIGHT - 0.1], STONE);
    }
    [[-outer, -inner], [inner, outer]].map(|[from, to]| {
        let lintel = Strip::new([x, from], [x, to], 0.1).grown(0.25);
        geometry.roof(lintel, [WALL_HEIGHT - 0.1, WALL_HEIGHT + 0.3], 0.2, TILE);
        [from, to].map(|z| Vector3::new(x, 0.0, z))
    })
}

/// Wooden fences and stone blocks, in one `side` of the yard.
fn add_cover(geometry: &mut Geometry, side: f32, rng: &mut Rng) {
    let mut near =
        |x: f32, z: f32| Vector2::new(x, z).map(|at| side * (at + rng.between(-0.6, 0.6)));
    for [x, z] in [[9.75, 7.0], [6.75, -8.5]] {
        let ends = [near(x, z - 1.8), near(x, z + 1.8)];
        geometry.block(Strip::new(ends[0], ends[1], 0.03), [0.0, 1.9], WOOD);
        for end in ends {
            geometry.turn(end, 6, &[(0.09, 0.0), (0.09, 2.1)], WOOD);
        }
    }
    for [x, z] in [[5.25, 9.75], [10.5, -3.75]] {
        let middle = near(x, z);
        let half = Vector2::new(0.6, 0.0);
        geometry.block(Strip::new(middle - half, middle + half, 0.6), [0.0, 1.1], STONE);
    }
}
