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
    pub(super) from: [Vector3<f32>; 2],
    pub(super) to: [Vector3<f32>; 2],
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

    /// Whether it meets a link whose `ends` got there by `moves` while it swept. The plane between their nearest points
    /// parts them until some end of each can have closed the gap, so time can safely advance that far.
    pub(super) fn meets(&self, ends: [Vector3<f32>; 2], moves: [Vector3<f32>; 2]) -> bool {
        // All is seen from the link's first end.
        let [first, second] = moves.map(|it| it.cast::<f64>());
        let line = ends[1].cast::<f64>() - ends[0].cast();
        let growth = second - first;
        let from = self.from.map(|point| point.cast::<f64>() - ends[0].cast() + first);
        let sweeps = [0, 1].map(|end| self.to[end].cast::<f64>() - ends[0].cast() - from[end]);
        let thickness = f64::from(self.half_thickness);
        let mut time = 0.0;
        for _ in 0..ADVANCES {
            let pose = [from[0] + sweeps[0] * time, from[1] + sweeps[1] * time];
            let now = line - growth * (1.0 - time);
            let apart = separation(pose, now);
            let distance = apart.norm();
            if distance <= thickness + 1e-5 * line.norm() {
                return true;
            }
            let normal = apart / distance;
            let wait = |end: usize, place: Vector3<f64>, motion: Vector3<f64>| {
                let speed = (sweeps[end] - motion).dot(&normal);
                let gap = (place - pose[end]).dot(&normal) - thickness;
                if speed > 0.0 { gap.max(0.0) / speed } else { f64::MAX }
            };
            let waits = [0, 1].map(|end| {
                wait(end, Vector3::zeros(), Vector3::zeros()).min(wait(end, now, growth))
            });
            time += waits[0].min(waits[1]);
            if time > 1.0 {
                return false;
            }
        }
        true
    }
}
