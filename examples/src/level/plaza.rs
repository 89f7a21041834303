//! A walled plaza, with a round for a crowd to walk.

use super::geometry::Strip;
use super::{FOLIAGE, Geometry, Hills, STONE, TILE, WOOD};
use springald::math::{Vector2, Vector3};

/// Where the lanes run: two along x, and the two that join them.
const FRONT: f32 = 6.5;
const BACK: f32 = -6.5;
const LEFT: f32 = -16.0;
const RIGHT: f32 = 15.0;

const STEPS: u8 = 12;
const RISE: f32 = 0.2;
const TREAD: f32 = 0.45;
const TERRACE_HEIGHT: f32 = STEPS as f32 * RISE;
/// The terrace runs this far each way from x = 0, and this far to each side of the back lane.
const TERRACE: [f32; 2] = [4.5, 2.5];

/// A round that leads over a hurdle, through a gate, under beams, up stairs and down a ramp.
#[derive(Clone, Debug, PartialEq)]
pub struct Plaza {
    /// All that stands still.
    pub geometry: Geometry,
    /// The points of the round in x and z, in order.
    pub round: Vec<Vector2<f32>>,
    /// Places on the round for a door, a turntable and a piston.
    pub sites: [Vector3<f32>; 3],
}

/// 40 × 22 m within its walls, centred on the origin.
pub fn plaza() -> Plaza {
    let mut geometry = Hills::sample(Vector2::zeros(), 200.0, 100, |_| 0.0).geometry();
    let walls = Strip::new([-20.0, 0.0], [20.0, 0.0], 11.0).corners();
    for side in 0..4 {
        let wall = Strip::new(walls[side], walls[(side + 1) % 4], 0.05);
        geometry.block(wall.grown(0.2), [0.0, 1.3], STONE);
    }
    add_terrace(&mut geometry);
    add_gate(&mut geometry);
    geometry.block(Strip::new([-9.0, 2.0], [-9.0, 10.8], 0.15), [0.0, 0.6], WOOD);
    for z in [1.8, 0.6, -0.6] {
        let ends = [RIGHT - 3.2, RIGHT + 3.2].map(|x| Vector2::new(x, z));
        geometry.block(Strip::new(ends[0], ends[1], 0.09), [1.25, 1.43], WOOD);
        for end in ends {
            geometry.turn(end, 8, &[(0.14, 0.0), (0.14, 1.6)], WOOD);
        }
    }
    for tree in [[-9.5, -1.0], [-5.0, 0.0], [6.0, -0.5]] {
        geometry.turn(tree.into(), 8, &[(0.2, 0.0), (0.15, 2.0)], WOOD);
        geometry.turn(tree.into(), 9, &[(1.1, 2.0), (0.9, 3.0), (0.05, 4.4)], FOLIAGE);
    }

    let front = [LEFT, -6.0, 2.0, RIGHT].map(|x| Vector2::new(x, FRONT));
    let back = [RIGHT, 7.0, -9.0, LEFT].map(|x| Vector2::new(x, BACK));
    let sites = [[LEFT + 2.0, 0.0, -2.5], [7.5, 0.0, FRONT + 0.7], [LEFT, 0.0, 2.5]];
    Plaza { geometry, round: [front, back].concat(), sites: sites.map(Vector3::from) }
}

/// Stairs lead up to it from the right, and a ramp down to the left.
fn add_terrace(geometry: &mut Geometry) {
    let [end, half_width] = TERRACE;
    let lane = |from: f32, to: f32| Strip::new([from, BACK], [to, BACK], half_width);
    geometry.block(lane(-end, end), [0.0, TERRACE_HEIGHT], STONE);
    for step in 0..STEPS {
        let from = end + TREAD * f32::from(step);
        geometry.block(lane(from, from + TREAD), [0.0, RISE * f32::from(STEPS - step)], STONE);
    }
    // The ramp is one side of a roof, whose other side is inside the terrace.
    let ridge = Strip::new([-end, BACK - half_width], [-end, BACK + half_width], 7.0);
    geometry.roof(ridge, [0.0, TERRACE_HEIGHT], 0.0, TILE);
    for side in [-1.0, 1.0] {
        let parapet = lane(-end, end).beside(side * (half_width + 0.15), 0.15);
        geometry.block(parapet, [0.0, TERRACE_HEIGHT + 1.1], STONE);
    }
}

/// A wall across the front lane, with a gap that is three people wide.
fn add_gate(geometry: &mut Geometry) {
    let across = |from: f32, to: f32| Strip::new([0.0, from], [0.0, to], 0.25);
    geometry.block(across(BACK + TERRACE[1], FRONT - 1.2), [0.0, 1.3], STONE);
    geometry.block(across(FRONT + 1.2, 10.8), [0.0, 1.3], STONE);
    for side in [-1.4, 1.4] {
        geometry.turn([0.0, FRONT + side].into(), 12, &[(0.36, 0.0), (0.3, 2.6)], STONE);
    }
    geometry.roof(across(FRONT - 1.8, FRONT + 1.8).grown(0.25), [2.6, 3.1], 0.4, TILE);
}
