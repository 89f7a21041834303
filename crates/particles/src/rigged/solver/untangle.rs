//! Drawing back the bones that are through a surface.
//!
//! A skeleton is a tree of lines that grows from the middle of its root bone. All that lies beyond a line which
//! crosses a surface is on the wrong side. Such a bone sees that surface as a plane with no back, and so is pushed
//! out through it. Of the rest of the world it sees only what is not in the way, such as the floor.

use super::ground::Plane;
use crate::rigged::Vector;
use crate::rigged::anatomy::Part;
use crate::rigged::figure::{Capsule, Figure};
use crate::solver::Tick;
use springald_math::Vector3;
use springald_math::internal::is_finite;
use springald_physics::world::Cast;

/// A crossing is on a plane, and not before it, if it is within this fraction of the bone's radius.
const CLEAR: f32 = 0.1;

/// The surface that a bone is beyond.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    point: Vector,
    /// Toward its own side.
    pub normal: Vector,
    pub velocity: Vector,
}

impl Crossing {
    /// The gap to the ball at `along` of `capsule`.
    pub(super) fn gap(&self, capsule: &Capsule, along: f32) -> f32 {
        (capsule.at(along) - self.point.cast()).cast::<f32>().dot(&self.normal) - capsule.radius
    }

    /// Whether `plane` holds for `capsule` all the same: the way back to here does not go through it.
    pub(super) fn leaves(&self, capsule: &Capsule, plane: &Plane) -> bool {
        let way = (self.point.cast() - capsule.at(plane.along)).cast::<f32>();
        let height = plane.gap + capsule.radius + way.dot(&plane.normal);
        !plane.is_buried(capsule) && height > CLEAR * capsule.radius
    }
}

/// Replaces `crossings` with what each bone of `figure` is beyond at `moment`.
pub(super) fn trace(
    (figure, parts): (&Figure, &[Part]),
    (tick, moment): (&Tick<'_>, f32),
    crossings: &mut Vec<Option<Crossing>>,
) {
    let cross = |[from, to]: [Vector3<f64>; 2]| {
        let ray = Cast::ray(from.cast::<f32>(), to.cast::<f32>()).with_filter(tick.settings.layers);
        let hit =
            (ray.start != ray.end).then(|| tick.world.cast(&ray.during(moment, moment)))??;
        let crossing =
            Crossing { point: hit.point, normal: hit.normal, velocity: hit.surface_velocity };
        is_finite(&(hit.point + hit.normal + hit.surface_velocity)).then_some(crossing)
    };
    // What the middle of each bone is beyond. Its ends may be beyond something else, and its children not.
    crossings.clear();
    for (index, (body, part)) in figure.bodies.iter().zip(parts).enumerate() {
        let joint = body.place(part, Vector::zeros());
        let way = [[figure.bodies[part.parent].center, joint], [joint, body.center]];
        crossings.push(
            (index > 0)
                .then(|| crossings[part.parent].or_else(|| way.into_iter().find_map(cross)))
                .flatten(),
        );
    }
    for ((body, part), crossing) in figure.bodies.iter().zip(parts).zip(crossings) {
        let capsule = body.capsule(part);
        *crossing = crossing.or_else(|| {
            [-1.0, 1.0].into_iter().find_map(|end| cross([body.center, capsule.at(end)]))
        });
    }
}
