//! A joint in the form that a chain solves it in.

use springald_math::Vector3;

/// One link of a chain. Each starts at the particle at which the one before it ends.
#[derive(Clone, Copy, Default)]
pub(super) struct Segment {
    pub joint: usize,
    pub ends: [usize; 2],
    pub inverse_masses: [f64; 2],
    pub rest_length: f64,
    /// What each substep adds to that, while it is reeled.
    pub growth: f64,
    /// Compliance over the substep squared.
    pub softness: f64,
    /// From its start to its end, before this substep's correction.
    pub line: Vector3<f64>,
    pub direction: Vector3<f64>,
    /// The factor that ties its multiplier to the next segment's.
    pub coupling: f64,
    /// Its tension times the substep squared.
    pub multiplier: f64,
    /// The same as a vector. Its start moves by its inverse mass times this, and its end by minus its own.
    pub pull: Vector3<f64>,
    /// The sum of its tensions over the substeps.
    pub tension: f64,
}

impl Segment {
    /// How much a unit of its own pull shortens it.
    #[inline]
    pub(super) fn mobility(&self) -> f64 {
        self.inverse_masses[0] + self.inverse_masses[1]
    }
}
