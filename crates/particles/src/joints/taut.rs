//! Solves a chain whose tension is so great that its links turn as they are corrected.
//!
//! This is Newton's method on the implicit step, with the geometric stiffness of Tournier et al., "Stable
//! Constrained Dynamics" (2015). About a direction n, a link with pull f has the line
//!
//! ```text
//! rest_length·n + softness·(f·n)n + (f − (f·n)n) / stiffness
//! ```
//!
//! where the stiffness across it is its multiplier over its length. Equating that with the line that the pulls
//! leave it gives a tridiagonal system of 3 × 3 blocks. No mass is changed, so the pulls are real forces.

use super::segment::Segment;
use springald_math::Vector3;
use springald_math::nalgebra::Matrix3;

/// A steady chain needs one to three iterations, and one that is snapping taut or buckling about ten.
const MAX_ITERATIONS: usize = 32;

/// Iteration ends once no link ends up further than this many radians from the direction assumed for it.
const ANGLE_TOLERANCE: f64 = 1e-4;

/// The compressed links of a straight chain are first assumed to zigzag by this angle, or it would not buckle.
const BUCKLING_LEAN: f64 = 10.0 * ANGLE_TOLERANCE;

/// What elimination and iteration keep for one link.
#[derive(Clone, Copy, Default)]
struct Row {
    /// Across the link.
    stiffness: f64,
    inverse_pivot: Matrix3<f64>,
    pull: Vector3<f64>,
}

#[derive(Default)]
pub(super) struct TautSolver {
    rows: Vec<Row>,
}

impl TautSolver {
    pub(super) fn reserve(&mut self, links: usize) {
        self.rows.clear();
        self.rows.reserve(links);
    }

    /// Replaces the pulls that were found with the links' directions fixed.
    pub(super) fn solve(&mut self, chain: &mut [Segment]) {
        self.rows.clear();
        self.rows.extend(chain.iter().map(|link| Row {
            stiffness: link.multiplier.abs() / link.line.norm().max(link.rest_length),
            ..Row::default()
        }));
        // Should it not converge, the least energy wins, so a chain is never left worse than it was found.
        let mut least = self.energy(chain);
        let axis = chain[0].direction;
        let is_straight =
            chain.iter().all(|link| link.direction.cross(&axis).norm() < BUCKLING_LEAN);
        for (k, link) in chain.iter_mut().enumerate() {
            if is_straight && link.multiplier < 0.0 {
                let lean = if k % 2 == 0 { BUCKLING_LEAN } else { -BUCKLING_LEAN };
                link.direction = (link.direction + across(link.direction) * lean).normalize();
            }
            link.multiplier = 0.0;
            link.pull = Vector3::zeros();
        }
        for _ in 0..MAX_ITERATIONS {
            self.eliminate(chain);
            let has_converged = (0..chain.len()).all(|k| self.is_aligned(chain, k));
            let energy = if has_converged { 0.0 } else { self.energy(chain) };
            if energy <= least {
                least = energy;
                for (link, row) in chain.iter_mut().zip(&self.rows) {
                    link.multiplier = row.pull.dot(&link.direction);
                    link.pull = row.pull;
                }
            }
            if has_converged {
                break;
            }
            self.linearise(chain);
        }
    }

    /// Finds the pulls by block elimination.
    fn eliminate(&mut self, chain: &[Segment]) {
        let mut before = Row::default();
        for (row, link) in self.rows.iter_mut().zip(chain) {
            let shared = link.inverse_masses[0];
            let mobility = Matrix3::from_diagonal_element(link.mobility())
                - before.inverse_pivot * (shared * shared);
            row.inverse_pivot = inverse_pivot(&mobility, link, row.stiffness);
            let excess = link.line - link.direction * link.rest_length;
            row.pull = row.inverse_pivot * (excess + before.pull * shared);
            before = *row;
        }
        let mut next = Vector3::zeros();
        for (row, link) in self.rows.iter_mut().zip(chain).rev() {
            row.pull += row.inverse_pivot * (next * link.inverse_masses[1]);
            next = row.pull;
        }
    }

    /// How far the pulls move the start and the end of link `k`.
    #[inline]
    fn moves(&self, chain: &[Segment], k: usize) -> [Vector3<f64>; 2] {
        let pull = |k: usize| self.rows.get(k).map_or(Vector3::zeros(), |row| row.pull);
        let [start, end] = chain[k].inverse_masses;
        [(pull(k) - pull(k.wrapping_sub(1))) * start, (pull(k + 1) - pull(k)) * end]
    }

    /// The line that the pulls leave link `k`.
    #[inline]
    fn line(&self, chain: &[Segment], k: usize) -> Vector3<f64> {
        let [start, end] = self.moves(chain, k);
        chain[k].line + (end - start)
    }

    fn is_aligned(&self, chain: &[Segment], k: usize) -> bool {
        let line = self.line(chain, k);
        line.cross(&chain[k].direction).norm() <= ANGLE_TOLERANCE * line.dot(&chain[k].direction)
    }

    /// Twice what the implicit step minimises: the particles' inertia against the links' strain.
    fn energy(&self, chain: &[Segment]) -> f64 {
        let mut energy = 0.0;
        let mut before = Vector3::zeros();
        for (k, (link, row)) in chain.iter().zip(&self.rows).enumerate() {
            let excess = self.line(chain, k).norm() - link.rest_length;
            energy += excess * excess / link.softness
                + (row.pull - before).norm_squared() * link.inverse_masses[0];
            before = row.pull;
        }
        energy + before.norm_squared() * chain[chain.len() - 1].inverse_masses[1]
    }

    /// Takes each link's next direction from its line and its pull together. The line alone overshoots
    /// wherever the stiffness was guessed too low, and the pull alone is lost where a link is slack.
    fn linearise(&mut self, chain: &mut [Segment]) {
        for k in 0..chain.len() {
            let line = self.line(chain, k);
            let link = &mut chain[k];
            let row = &mut self.rows[k];
            let multiplier = row.pull.dot(&link.direction);
            let outwards = row.pull + link.direction * (multiplier.abs() - multiplier);
            row.stiffness = multiplier.abs() / line.dot(&link.direction).max(link.rest_length);
            let direction = line + outwards * link.mobility();
            link.direction = direction.try_normalize(1e-12).unwrap_or(link.direction);
        }
    }
}

/// At right angles to the unit vector `along`, and at least half as long. A 2D game's rope stays in its plane.
#[inline]
fn across(along: Vector3<f64>) -> Vector3<f64> {
    along.cross(&if along.z.abs() < 0.7 { Vector3::z() } else { Vector3::y() })
}

/// The inverse of `mobility` plus the link's own compliance. Across a slack link that is infinite, so the sum is
/// formed on axes along and across the link, with the latter scaled by the root of the stiffness.
#[inline]
fn inverse_pivot(mobility: &Matrix3<f64>, link: &Segment, stiffness: f64) -> Matrix3<f64> {
    let along = link.direction;
    let across = across(along);
    let across = across * (stiffness / across.norm_squared()).sqrt();
    let axes = [along, across, along.cross(&across)];
    let moved = axes.map(|axis| mobility * axis);
    let entry = |row: usize, column: usize| axes[row].dot(&moved[column]);

    // Conjugate axes make the sum diagonal: its LDLᵀ factors.
    let first = entry(1, 1).max(0.0) + 1.0;
    let lean = entry(2, 1) / first;
    let second = (entry(2, 2) - lean * entry(2, 1)).max(0.0) + 1.0;
    let coupling = [entry(0, 1), entry(0, 2) - lean * entry(0, 1)];
    let leans = [coupling[0] / first, coupling[1] / second];
    let third =
        (entry(0, 0) - leans[0] * coupling[0] - leans[1] * coupling[1]).max(0.0) + link.softness;
    let u = axes[1];
    let v = axes[2] - u * lean;
    let w = along - u * leans[0] - v * leans[1];
    (u / first) * u.transpose() + (v / second) * v.transpose() + (w / third) * w.transpose()
}
