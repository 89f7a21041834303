//! Cutting faces into triangles, by Meisters' ear clipping where a fan would spill outside.

use super::ImportErrorKind;
use super::error::at_most;
use springald_math::{Vector2, Vector3};

/// Clipping takes time quadratic in a face's corners, or worse, so a file has an allowance of
/// point tests: about a second's worth, and enough for one concave face of 10,000 corners.
const MAX_TESTS: usize = 1 << 28;
/// Each corner earns this many more, so that no number of small faces runs out.
const TESTS_PER_CORNER: usize = 64;

/// Triangulates the faces of one file.
#[derive(Default)]
pub(super) struct Triangulator {
    /// The corners still to be cut off, anticlockwise in the face's plane.
    ring: Vec<(u32, Vector2<f64>)>,
    tests: usize,
}

impl Triangulator {
    /// Appends two triangles fewer than `face` has corners, wound as it is. They use every edge of
    /// the face, even where that takes one of no area, so that its neighbours meet it without a crack.
    pub(super) fn cut(
        &mut self,
        face: &[u32],
        vertices: &[[f32; 3]],
        triangles: &mut Vec<[u32; 3]>,
    ) -> Result<(), ImportErrorKind> {
        let position = |corner: u32| Vector3::from(vertices[corner as usize]).cast::<f64>();
        let offset = |corner: u32| position(corner) - position(face[0]);
        let fan = face[1..].windows(2).map(|pair| [face[0], pair[0], pair[1]]);
        let areas = fan.clone().map(|[_, b, c]| offset(b).cross(&offset(c)));
        let normal: Vector3<f64> = areas.clone().sum();
        if areas.clone().all(|area| area.dot(&normal) >= 0.0) {
            triangles.extend(fan);
            return Ok(());
        }

        let axis = normal.iamax();
        let x = (axis + 1) % 3;
        let y = (axis + 2) % 3;
        let flip = normal[axis].signum();
        let flatten = |point: Vector3<f64>| Vector2::new(point[x], point[y] * flip);
        self.ring.clear();
        self.ring.extend(face.iter().map(|&corner| (corner, flatten(offset(corner)))));
        self.tests = self.tests.saturating_sub(face.len().saturating_mul(TESTS_PER_CORNER));
        let mut tip = 0;
        while self.ring.len() > 3 {
            tip = self.next_tip(tip)?;
            triangles.push(self.around(tip).map(|(corner, _)| corner));
            self.ring.remove(tip);
        }
        triangles.push(self.around(1).map(|(corner, _)| corner));
        Ok(())
    }

    fn around(&self, tip: usize) -> [(u32, Vector2<f64>); 3] {
        let count = self.ring.len();
        [tip + count - 1, tip, tip + 1].map(|at| self.ring[at % count])
    }

    /// The corner to cut off next, searching from `start`.
    fn next_tip(&mut self, start: usize) -> Result<usize, ImportErrorKind> {
        let count = self.ring.len();
        let mut flattest = (f64::INFINITY, 0);
        for tip in (start..start + count).map(|at| at % count) {
            let [a, b, c] = self.around(tip).map(|(_, point)| point);
            let turn = (b - a).perp(&(c - b));
            // A repeated corner or the end of a spike has no side, and would mislead its neighbours.
            let folded = turn == 0.0 && (b - a).dot(&(c - b)) <= 0.0;
            self.tests += if turn > 0.0 || folded { count } else { 1 };
            at_most(self.tests, MAX_TESTS, "steps to triangulate its concave faces")?;
            if folded || (turn > 0.0 && self.is_clear([a, b, c])) {
                return Ok(tip);
            }
            if turn.abs() < flattest.0 {
                flattest = (turn.abs(), tip);
            }
        }
        // A face that crosses itself may have no ear. Cut where it matters least.
        self.tests += count;
        Ok(flattest.1)
    }

    /// Whether no other corner is in the triangle. Where a face is bridged to a hole its corners
    /// come twice, and the twins do not count.
    fn is_clear(&self, [a, b, c]: [Vector2<f64>; 3]) -> bool {
        !self.ring.iter().any(|&(_, point)| {
            let within =
                |from: Vector2<f64>, to: Vector2<f64>| (to - from).perp(&(point - from)) >= 0.0;
            within(c, a) && within(a, b) && within(b, c) && ![a, b, c].contains(&point)
        })
    }
}
