//! How a hitbox stands, moves and turns.

use super::Hitbox;
use springald_math::internal::lanes::{Kernel, Simd, Vector};
use springald_math::internal::{convert, finite_or_zero};
use springald_math::nalgebra::SMatrix;
use springald_math::{Aabb, IntoVector, SVector, UnitQuaternion};
use springald_physics::world::internal::{Mover, Moving, Piece, RigidMotions, Touch};
use springald_physics::world::{Cast, Hit, RigidMotion, ShapePose, Solid};

impl<const D: usize> Hitbox<D> {
    /// The same hitbox, shifting and turning by `motion` during the tick.
    #[must_use]
    pub fn moving_by(self, motion: RigidMotion<D>) -> Self {
        Self { motion: motion.shift, pivot: motion.pivot, turn: motion.turn, ..self }
    }

    /// The same hitbox, shifting and turning to where `next` stands by the end of the tick. Its size does not change.
    #[must_use]
    pub fn moving_to(self, next: &Self) -> Self {
        let from = self.pose();
        let mut to = next.pose();
        // With no roll to go by, a capsule swings the shortest way.
        if self.roll == next.roll && from.rotation != to.rotation {
            to = next.solid.frame(from.rotation);
        }
        self.moving_by(RigidMotion::between(&from, &to))
    }

    /// Its whole motion during the tick: the [shift](Self::motion), and any turn.
    #[inline]
    pub fn rigid_motion(&self) -> RigidMotion<D> {
        RigidMotion::turn_about(self.pivot, self.turn).with_shift(self.motion)
    }

    /// The same hitbox after `fraction` of the tick, still moving as it was.
    #[inline]
    #[must_use]
    pub fn at(self, fraction: f32) -> Self {
        let movement = self.rigid_motion();
        if !movement.turns() {
            return self.translated(self.motion * fraction);
        }
        Self {
            solid: self.solid.moved(&movement, fraction),
            pivot: self.pivot + self.motion * fraction,
            roll: self.pose().moved(&movement, fraction).rotation,
            ..self
        }
    }

    /// The same hitbox, standing `offset` away.
    #[inline]
    #[must_use]
    pub fn translated(self, offset: impl IntoVector<f32, D>) -> Self {
        let offset = offset.into_vector();
        let pivot = if self.rigid_motion().turns() { self.pivot + offset } else { self.pivot };
        Self { solid: self.solid.translated(offset), pivot, ..self }
    }

    /// The hitbox that was described in a bone's own frame, with that bone at `pose`. Give it its motion afterwards.
    #[must_use]
    pub fn posed(self, pose: &ShapePose<D>) -> Self {
        Self { solid: self.solid.posed(pose), roll: pose.rotation * self.pose().rotation, ..self }
    }

    /// Its own frame as the tick starts: that of an impact's [`local_point`](crate::round::Impact::local_point).
    ///
    /// The origin is its centre. The axes are a box's own, or have Y along a capsule. A capsule or sphere rolls with its
    /// bone only if it was [`posed`](Self::posed).
    pub fn pose(&self) -> ShapePose<D> {
        self.solid.frame(self.roll)
    }

    /// The same hitbox with each point `x` at `linear·x + offset`. A radius grows as the longest column of `linear`,
    /// and a box that would be sheared grows to hold that shape. For `springald-bevy`; not public API.
    #[doc(hidden)]
    #[must_use]
    pub fn transformed(self, linear: &SMatrix<f32, D, D>, offset: SVector<f32, D>) -> Self {
        let axes = Solid::aligned(SVector::zeros(), SVector::zeros()).transformed(linear, offset);
        let roll = axes.frame(self.roll).rotation * self.pose().rotation;
        Self { solid: self.solid.transformed(linear, offset), roll, ..self }
    }

    #[inline]
    fn moving(&self) -> Moving<D> {
        Moving::new(self.solid, self.rigid_motion())
    }

    /// A box round everywhere that it goes between two moments, in ticks.
    #[inline(always)]
    pub(crate) fn swept_bounds(&self, moments: [f32; 2]) -> Aabb<f32, D> {
        self.rigid_motion().swept(&self.solid.bounds(), moments)
    }

    /// The first contact of `cast`, which lasts between two moments, in ticks. Starting inside is a hit at once.
    pub(crate) fn meet(&self, cast: &Cast<D>, moments: [f32; 2]) -> Option<Touch<D>> {
        self.moving().first_touch(&Mover::new(cast), moments)
    }

    /// The same, but what starts inside may leave.
    pub(crate) fn block(&self, cast: &Cast<D>, moments: [f32; 2]) -> Option<Touch<D>> {
        self.moving().first_closing(&Mover::new(cast), moments)
    }

    /// How much of it lies ahead of `point`, which is on or in it at `moment`, along the unit `heading`.
    pub(crate) fn thickness(
        &self,
        point: SVector<f64, D>,
        heading: SVector<f64, D>,
        moment: f32,
    ) -> f64 {
        let movement = self.rigid_motion();
        let start = movement.carry(point, [moment.into(), 0.0]);
        let heading = movement.swing(heading, (-moment).into());
        let reach = 2.0 * convert::<f32, f64, D>(self.solid.bounds().size()).norm();
        self.solid.exit(start, start + heading * reach).map_or(0.0, |exit| exit.fraction * reach)
    }

    /// `hit`, made at `moment` of ticks that last `dt` seconds, with what depends on how this hitbox stands and moves.
    /// With no `dt` it tells no velocity.
    pub(crate) fn describe(&self, mut hit: Hit<D>, moment: f32, dt: Option<f64>) -> Hit<D> {
        let movement = self.rigid_motion();
        let point = convert(hit.point);
        let as_it_stood = movement.carry(point, [moment.into(), 0.0]) - convert(self.center());
        hit.local_point = self.pose().direction_to_local(convert::<f64, f32, D>(as_it_stood));
        let velocity = dt.map(|dt| convert(movement.velocity(point, moment.into()) / dt));
        hit.surface_velocity = velocity.map_or(SVector::zeros(), finite_or_zero);
        hit
    }

    /// The hitbox `fraction` of the way to `next`; `None` if that is another kind of shape.
    pub(super) fn blend(&self, next: &Self, fraction: f32) -> Option<Self> {
        let motion = self.motion + (next.motion - self.motion) * fraction;
        let turn = self.turn + (next.turn - self.turn) * fraction;
        let onward = self.rigid_motion();
        // One that turns goes round its arc, and only what that leaves over is blended.
        let (solid, pivot) = if onward.turns() {
            let late = RigidMotion::turn_about(self.pivot + self.motion, self.turn)
                .with_shift(self.motion);
            let to = next.solid.moved(&late, fraction - 1.0);
            (
                self.solid.moved(&onward, fraction).blend(&to, fraction)?,
                self.pivot + self.motion * fraction,
            )
        } else {
            (self.solid.blend(&next.solid, fraction)?, next.pivot - self.motion * (1.0 - fraction))
        };
        Some(Self {
            solid,
            motion,
            pivot,
            turn,
            roll: blend_rolls([self.roll, next.roll], fraction),
            ..*self
        })
    }
}

/// Gives each of `boxes` the [`swept_bounds`](Hitbox::swept_bounds) of its hitbox for the whole tick, eight at a time.
pub(super) struct SweepAll<'a, const D: usize> {
    pub(super) hitboxes: &'a [Hitbox<D>],
    pub(super) boxes: &'a mut [Aabb<f32, D>],
}

impl<const D: usize> Kernel for SweepAll<'_, D> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self) {
        let [mut min, mut max, mut pivot, mut shift] = [[[0.0; 8]; D]; 4];
        let mut turn = [[0.0; 8]; 3];
        for (hitboxes, boxes) in self.hitboxes.chunks(8).zip(self.boxes.chunks_mut(8)) {
            for (lane, hitbox) in (0..8).zip(hitboxes) {
                let bounds = hitbox.solid.bounds();
                for axis in 0..D {
                    min[axis][lane] = bounds.min[axis];
                    max[axis][lane] = bounds.max[axis];
                    pivot[axis][lane] = hitbox.pivot[axis];
                    shift[axis][lane] = hitbox.motion[axis];
                }
                (0..3).for_each(|axis| turn[axis][lane] = hitbox.turn[axis]);
            }
            let motions = RigidMotions::<S::F32x8, D> {
                pivot: Vector::load(&pivot),
                shift: Vector::load(&shift),
                turn: Vector::load(&turn),
            };
            let swept = motions.swept([Vector::load(&min), Vector::load(&max)], [0.0, 1.0]);
            [min, max] = [swept[0].to_arrays(), swept[1].to_arrays()];
            for (lane, bounds) in (0..8).zip(boxes) {
                for axis in 0..D {
                    bounds.min[axis] = min[axis][lane];
                    bounds.max[axis] = max[axis][lane];
                }
            }
        }
    }
}

fn blend_rolls([from, to]: [UnitQuaternion<f32>; 2], fraction: f32) -> UnitQuaternion<f32> {
    if from == to {
        return from;
    }
    let to = to.into_inner() * 1_f32.copysign(from.coords.dot(&to.coords));
    UnitQuaternion::new_normalize(from.into_inner().lerp(&to, fraction))
}
