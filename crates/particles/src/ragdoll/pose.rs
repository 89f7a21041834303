//! How a ragdoll starts.

use springald_math::{IntoVector, Vector3};

/// A world position and velocity for each particle of a skeleton.
///
/// A ragdoll takes its bones' lengths from its pose, so characters of any size can share a skeleton. Its
/// radii and masses are scaled to match.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pose {
    /// In the skeleton's order.
    pub positions: Vec<Vector3<f32>>,
    /// In the skeleton's order.
    pub velocities: Vec<Vector3<f32>>,
}

impl Pose {
    /// At rest.
    pub fn new<V: IntoVector<f32, 3>>(positions: impl IntoIterator<Item = V>) -> Self {
        let positions: Vec<_> = positions.into_iter().map(V::into_vector).collect();
        Self { velocities: vec![Vector3::zeros(); positions.len()], positions }
    }

    /// Moving as a whole.
    #[must_use]
    pub fn with_velocity(mut self, velocity: impl IntoVector<f32, 3>) -> Self {
        self.velocities.fill(velocity.into_vector());
        self
    }

    /// Moving as an animation was, which had the particles at `previous` a time `dt` ago.
    #[must_use]
    pub fn with_previous<V: IntoVector<f32, 3>>(
        mut self,
        previous: impl IntoIterator<Item = V>,
        dt: f32,
    ) -> Self {
        // A bad `dt` or a list of the wrong length makes a pose that `spawn` refuses.
        let dt = crate::range::step(dt).unwrap_or(f32::NAN);
        let positions = self.positions.iter().copied().chain([Vector3::zeros()]);
        self.velocities =
            positions.zip(previous).map(|(now, then)| (now - then.into_vector()) / dt).collect();
        self
    }
}
