//! Where a path meets a heightfield: exactly, by visiting each triangle that it passes over.

use super::ground::{Path, Sealed};
use springald_math::internal::convert;
use springald_math::{Real, Vector2, Vector3};
use springald_physics::world::Heightfield;

impl<T: Real> Sealed<T> for Heightfield {
    fn height(&self, x: f64, z: f64) -> f64 {
        self.height_at(x as f32, z as f32).map_or(f64::NEG_INFINITY, f64::from)
    }

    fn landing(&self, path: &Path) -> Option<(f64, Vector3<f64>)> {
        if path.clears(self.bounds().max.y.into()) {
            return None;
        }
        let cell = Vector2::from(self.cell().map(f64::from));
        let origin: Vector3<f64> = convert(self.origin());
        let [start, end] = [path.start, path.end].map(|at| (at - origin).xz().component_div(&cell));
        let motion = end - start;
        let (mut from, leaves) = over_field(start, motion, [self.columns(), self.rows()])?;

        // Triangles meet wherever the column, the row or their sum is whole.
        let entry = start + motion * from;
        let mut seams = [
            Seams::new(start.x, motion.x, entry.x),
            Seams::new(start.y, motion.y, entry.y),
            Seams::new(start.sum(), motion.sum(), entry.sum()),
        ];
        for _ in 0..2 * (self.columns() + self.rows()) + 4 {
            let to =
                seams.iter().fold(leaves, |nearest, seams| nearest.min(seams.next())).max(from);
            let facet = Facet::under(self, start + motion * (0.5 * (from + to)));
            let [before, after] = [from, to].map(|fraction| {
                path.at(fraction).y
                    - origin.y
                    - facet.height(start + motion * fraction)
                    - path.radius
            });
            // Touching a corner of a triangle says nothing of whether the round is climbing out.
            if (from < to || to >= leaves || before > 0.0) && path.lands(before, after) {
                let share = if before > 0.0 { before / (before - after) } else { 0.0 };
                let slope = facet.rise.component_div(&cell);
                return Some((
                    from + (to - from) * share,
                    Vector3::new(-slope.x, 1.0, -slope.y).normalize(),
                ));
            }
            if to >= leaves {
                break;
            }
            seams.iter_mut().filter(|seams| seams.next() <= to).for_each(Seams::pass);
            from = to;
        }
        None
    }
}

/// The fractions between which a path, measured in cells, is over a field of this many samples.
fn over_field(start: Vector2<f64>, motion: Vector2<f64>, size: [usize; 2]) -> Option<(f64, f64)> {
    let mut enters = 0.0_f64;
    let mut leaves = 1.0_f64;
    for axis in 0..2 {
        let last = (size[axis] - 1) as f64;
        if motion[axis] != 0.0 {
            let [low, high] = [-start[axis], last - start[axis]].map(|gap| gap / motion[axis]);
            enters = enters.max(low.min(high));
            leaves = leaves.min(low.max(high));
        } else if !(0.0..=last).contains(&start[axis]) {
            return None;
        }
    }
    (enters <= leaves).then_some((enters, leaves))
}

/// The whole values that a steadily changing coordinate passes.
struct Seams {
    start: f64,
    motion: f64,
    ahead: f64,
}

impl Seams {
    fn new(start: f64, motion: f64, now: f64) -> Self {
        Self {
            start,
            motion,
            ahead: if motion > 0.0 { now.floor() + 1.0 } else { now.ceil() - 1.0 },
        }
    }

    /// The fraction at which the next is reached.
    fn next(&self) -> f64 {
        if self.motion == 0.0 { f64::INFINITY } else { (self.ahead - self.start) / self.motion }
    }

    fn pass(&mut self) {
        self.ahead += self.motion.signum();
    }
}

/// One triangle's plane, over coordinates in cells.
struct Facet {
    corner: Vector2<f64>,
    base: f64,
    rise: Vector2<f64>,
}

impl Facet {
    fn under(field: &Heightfield, at: Vector2<f64>) -> Self {
        let column = (at.x as usize).min(field.columns() - 2);
        let row = (at.y as usize).min(field.rows() - 2);
        let [near, across, down, far] = [(0, 0), (1, 0), (0, 1), (1, 1)]
            .map(|(x, z)| f64::from(field.heights()[(row + z) * field.columns() + column + x]));
        let corner = Vector2::new(column as f64, row as f64);
        if (at - corner).sum() <= 1.0 {
            Self { corner, base: near, rise: Vector2::new(across - near, down - near) }
        } else {
            Self {
                corner: corner.add_scalar(1.0),
                base: far,
                rise: Vector2::new(far - down, far - across),
            }
        }
    }

    fn height(&self, at: Vector2<f64>) -> f64 {
        self.base + self.rise.dot(&(at - self.corner))
    }
}
