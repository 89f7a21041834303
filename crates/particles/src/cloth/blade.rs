//! A cutting edge, and the links that it meets.

use crate::range;
use springald_math::internal::check;
use springald_math::{Aabb, IntoVector, InvalidValue, Vector3};
use springald_physics::world::internal::fraction_along;

/// Steps of conservative advancement for one link. A blade that is still closing after these is grazing it.
const ADVANCES: usize = 64;

/// A straight edge from heel to tip, standing still or swept between two poses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blade {
    from: [Vector3<f32>; 2],
    to: [Vector3<f32>; 2],
    half_thickness: f32,
}

/// From the nearest point of the segment `blade` to that of the segment from the origin to `line`.
fn separation([heel, tip]: [Vector3<f64>; 2], line: Vector3<f64>) -> Vector3<f64> {
    let edge = tip - heel;
    let normal = edge.cross(&line);
    let crossing = (-heel).cross(&line).dot(&normal) / normal.norm_squared().max(f64::MIN_POSITIVE);
    let on_link = line * fraction_along(heel + edge * crossing.clamp(0.0, 1.0), line);
    on_link - (heel + edge * fraction_along(on_link - heel, edge))
}

impl Blade {
    /// A blade that stands still, with a half-thickness of 0.05 m.
    pub fn new(heel: impl IntoVector<f32, 3>, tip: impl IntoVector<f32, 3>) -> Self {
        let pose = [heel.into_vector(), tip.into_vector()];
        Self { from: pose, to: pose, half_thickness: 0.05 }
    }

    /// Makes it cut all that it passes while heel and tip move, each in a straight line, to this pose.
    #[must_use]
    pub fn with_sweep_to(
        self,
        heel: impl IntoVector<f32, 3>,
        tip: impl IntoVector<f32, 3>,
    ) -> Self {
        Self { to: [heel.into_vector(), tip.into_vector()], ..self }
    }

    /// How near it must come to a link to cut it.
    #[must_use]
    pub const fn with_half_thickness(self, half_thickness: f32) -> Self {
        Self { half_thickness, ..self }
    }

    /// All that it can cut.
    pub(super) fn bounds(&self) -> Result<Aabb<f32, 3>, InvalidValue> {
        check::within("half_thickness", self.half_thickness, 0.0..=*range::RADIUS.end())?;
        let ends = self.from.iter().chain(&self.to);
        ends.clone().try_for_each(|end| range::position("the blade's position", end).map(drop))?;
        Ok(Aabb::from_points(ends).grow([self.half_thickness; 3]))
    }

    /// Whether it meets the link from `start` to `end`. The plane between their nearest points parts them
    /// until the faster end of the blade reaches it, so time can safely advance that far.
    pub(super) fn meets(&self, start: Vector3<f32>, end: Vector3<f32>) -> bool {
        let line = end.cast::<f64>() - start.cast();
        let [from, to] =
            [self.from, self.to].map(|pose| pose.map(|point| point.cast::<f64>() - start.cast()));
        let moves = [to[0] - from[0], to[1] - from[1]];
        let thickness = f64::from(self.half_thickness);
        let mut time = 0.0;
        for _ in 0..ADVANCES {
            let pose = [from[0] + moves[0] * time, from[1] + moves[1] * time];
            let apart = separation(pose, line);
            let distance = apart.norm();
            if distance <= thickness + 1e-5 * line.norm() {
                return true;
            }
            let normal = apart / distance;
            let plane = normal.dot(&line).min(0.0) - thickness;
            let wait = |end: usize| {
                let speed = moves[end].dot(&normal);
                if speed > 0.0 {
                    (plane - pose[end].dot(&normal)).max(0.0) / speed
                } else {
                    f64::MAX
                }
            };
            time += wait(0).min(wait(1));
            if time > 1.0 {
                return false;
            }
        }
        true
    }
}
