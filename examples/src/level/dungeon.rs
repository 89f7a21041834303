//! An indoor level: a floor plan on a grid, raised into one closed shell.

use super::geometry::raised;
use super::{Geometry, STONE};
use springald::math::{Aabb, Rng, Vector2};
use std::collections::BTreeMap;

/// The side of a grid cell, in metres. It and every height are exact in `f32`.
const CELL: f32 = 1.5625;
/// Rooms along x and z, and the side in cells of the plot that each stands in.
const ROOMS: [usize; 2] = [3, 4];
const PLOT: usize = 16;
const CELLS: [usize; 2] = [ROOMS[0] * PLOT, ROOMS[1] * PLOT];
const CORRIDOR_HEIGHT: f32 = 3.5;

/// Rooms, corridors, pillars and stairs, with no way out.
#[derive(Clone, Debug, PartialEq)]
pub struct Dungeon {
    /// Its surfaces.
    pub geometry: Geometry,
    /// The space in each room, which its pillars stand in too.
    pub rooms: Vec<Aabb<f32, 3>>,
}

/// The heights of the floor and ceiling in each open cell.
struct Plan(Vec<Option<[f32; 2]>>);

/// About 10,000 triangles that fill 75 × 20 × 100 m, from the origin.
pub fn dungeon() -> Dungeon {
    let mut rng = Rng::new(3);
    let mut plan = Plan(vec![None; CELLS[0] * CELLS[1]]);
    let mut rooms = Vec::new();
    for plot in (0..ROOMS[1]).flat_map(|z| (0..ROOMS[0]).map(move |x| [x, z])) {
        let [xs, zs] = [0, 1].map(|axis| {
            let mut margin = |outer: bool| rng.int(2, 4) as usize * usize::from(!outer);
            let start = plot[axis] * PLOT + margin(plot[axis] == 0);
            start..(plot[axis] + 1) * PLOT - margin(plot[axis] + 1 == ROOMS[axis])
        });
        let floor = 2.0 * (plot[0] + plot[1]) as f32;
        let ceiling = if floor == 10.0 { 20.0 } else { floor + rng.int(5, 8) as f32 };
        for z in zs.clone() {
            plan.0[z * CELLS[0]..][xs.clone()].fill(Some([floor, ceiling]));
        }
        let corner = |x: usize, z: usize, y| raised(Vector2::new(x as f32, z as f32) * CELL, y);
        rooms.push(Aabb::new(corner(xs.start, zs.start, floor), corner(xs.end, zs.end, ceiling)));
    }
    for room in 0..rooms.len() {
        let x = room % ROOMS[0];
        let z = room / ROOMS[0];
        let mut middle = |plot: usize| plot * PLOT + rng.int(6, 8) as usize;
        let start = middle(z) * CELLS[0] + middle(x);
        if x + 1 < ROOMS[0] {
            plan.dig_stairs(start, 1, CELLS[0]);
        }
        if z + 1 < ROOMS[1] && (x + z) % 3 != 1 {
            plan.dig_stairs(start, CELLS[0], 1);
        }
    }

    let mut geometry = plan.shell();
    for room in rooms.iter().step_by(2) {
        for side in [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]] {
            let axis =
                room.center().xz() + room.size().xz().component_mul(&Vector2::from(side)) / 4.0;
            let foot = room.min.y;
            let top = room.max.y;
            let profile = [(1.0, foot), (0.65, foot + 0.8), (0.6, top - 0.8), (1.1, top)];
            geometry.turn(axis, 8, &profile, STONE);
        }
    }
    Dungeon { geometry, rooms }
}

impl Plan {
    /// Joins the room that holds cell `start` to the next one, by steps two cells wide.
    fn dig_stairs(&mut self, start: usize, ahead: usize, aside: usize) {
        let path = (start..self.0.len()).step_by(ahead).skip_while(|&at| self.0[at].is_some());
        let rock: Vec<_> = path.take_while(|&at| self.0[at].is_none()).collect();
        let Some([low, _]) = self.0[start] else { return };
        for (step, &at) in rock.iter().enumerate() {
            let floor = low + (8 * (step + 1) / rock.len()) as f32 / 4.0;
            self.0[at] = Some([floor, floor + CORRIDOR_HEIGHT]);
            self.0[at + aside] = self.0[at];
        }
    }

    fn at(&self, x: i32, z: i32) -> Option<[f32; 2]> {
        let inside = (0..CELLS[0] as i32).contains(&x) && (0..CELLS[1] as i32).contains(&z);
        if inside { self.0[z as usize * CELLS[0] + x as usize] } else { None }
    }

    /// Every floor and ceiling that meets a grid corner between two heights. A wall's upright edge
    /// has a vertex at each, so that no triangle's corner lies in the middle of another's edge.
    fn levels(&self, [x, z]: [i32; 2], [low, high]: [f32; 2]) -> Vec<f32> {
        let around = [(x, z), (x - 1, z), (x, z - 1), (x - 1, z - 1)];
        let heights = around.into_iter().filter_map(|(x, z)| self.at(x, z)).flatten();
        let mut levels: Vec<_> = heights.filter(|height| (low..=high).contains(height)).collect();
        levels.sort_by(f32::total_cmp);
        levels.dedup();
        levels
    }

    fn shell(&self) -> Geometry {
        let mut shell = Geometry::default();
        let mut indices = BTreeMap::new();
        let mut add = |corners: [([i32; 2], f32); 3]| {
            let triangle = corners.map(|([x, z], y)| {
                *indices.entry((x, z, y.to_bits())).or_insert_with(|| {
                    shell.vertices.push(raised(Vector2::new(x as f32, z as f32) * CELL, y));
                    shell.vertices.len() as u32 - 1
                })
            });
            shell.push(triangle, STONE);
        };
        for (x, z) in (0..CELLS[1] as i32).flat_map(|z| (0..CELLS[0] as i32).map(move |x| (x, z))) {
            let Some([floor, ceiling]) = self.at(x, z) else { continue };
            let [a, b, c, d] = [[x, z], [x, z + 1], [x + 1, z + 1], [x + 1, z]];
            for [a, b, c] in [[a, b, c], [a, c, d]] {
                add([(a, floor), (b, floor), (c, floor)]);
                add([(a, ceiling), (c, ceiling), (b, ceiling)]);
            }
            for (from, to, dx, dz) in [(a, b, -1, 0), (b, c, 0, 1), (c, d, 1, 0), (d, a, 0, -1)] {
                let opening = self.at(x + dx, z + dz).unwrap_or([ceiling; 2]);
                for wall in [[floor, opening[0]], [opening[1], ceiling]] {
                    let left = self.levels(from, wall);
                    let right = self.levels(to, wall);
                    for rise in left.windows(2) {
                        add([(from, rise[0]), (from, rise[1]), (to, wall[0])]);
                    }
                    for rise in right.windows(2) {
                        add([(to, rise[1]), (to, rise[0]), (from, wall[1])]);
                    }
                }
            }
        }
        shell
    }
}
