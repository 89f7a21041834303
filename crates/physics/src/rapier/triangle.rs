//! A two-sided triangle of a rapier mesh or heightfield.

use super::Exact;
use super::half_space::HalfSpace;
use super::hull::{Hull, furthest};
use crate::world::internal::{Gap, Mover, Piece, Touch};
use springald_math::Aabb;

/// Bounds the rounding of a triple product, as a share of the product of its vectors' sizes.
const ROUNDING: f64 = 64.0 * f64::EPSILON;

pub(super) struct Triangle {
    pub(super) corners: [Exact<3>; 3],
    /// A ray may leave the ground upward from a point on it.
    pub(super) is_ground: bool,
}

impl Triangle {
    fn front(&self) -> Exact<3> {
        let [a, b, c] = self.corners;
        (b - a).cross(&(c - a))
    }

    fn as_hull<T>(&self, ask: impl FnOnce(&Hull<'_, 3>) -> T) -> T {
        // Out through the nearer face; on a tie, the one that opposes the motion.
        let way_out = |mover: &Mover<3>| {
            let front = self.front().try_normalize(0.0).unwrap_or(Exact::<3>::y());
            let above = Mover { start: mover.start - self.corners[0], ..*mover };
            let height = front.dot(&above.start);
            let is_level = height.abs() <= 1e-9 * above.start.amax();
            let side = if is_level { front.dot(&(mover.start - mover.end)) } else { height };
            HalfSpace(if side < 0.0 { -front } else { front }).gap(&above)
        };
        let support = |direction| furthest(self.corners.into_iter(), direction);
        ask(&Hull { support: &support, border: 0.0, way_out: &way_out })
    }
}

impl Piece<3> for Triangle {
    /// Each sign allows for its rounding, so a ray through a seam hits on both sides rather than neither.
    fn ray(&self, start: Exact<3>, end: Exact<3>) -> Option<Touch<3>> {
        let ([a, b, c], front, motion) = (self.corners, self.front(), end - start);
        let (before, after) = (front.dot(&(start - a)), front.dot(&(end - a)));
        let reach = (start - a).amax() + (end - a).amax();
        let doubt = ROUNDING * (b - a).amax() * (c - a).amax() * reach;
        if before.min(after) > doubt
            || before.max(after) < -doubt
            || (before - after).abs() <= doubt
        {
            return None;
        }
        let turns = [(a, b), (b, c), (c, a)].map(|(from, to)| {
            let doubt = ROUNDING * motion.amax() * (from - start).amax() * (to - from).amax();
            (motion.dot(&(from - start).cross(&(to - from))), doubt)
        });
        let from_behind = after > before;
        let side = if from_behind { 1.0 } else { -1.0 };
        let fraction = (before / (before - after)).clamp(0.0, 1.0).abs();
        let leaves_ground = self.is_ground && from_behind && fraction == 0.0;
        let is_inside = turns.iter().all(|(turn, doubt)| turn * side >= -doubt);
        (is_inside && !leaves_ground)
            .then(|| Touch { from_behind, ..Touch::new(fraction, front * -side) })
    }

    fn exit(&self, _: Exact<3>, _: Exact<3>) -> Option<Touch<3>> {
        None
    }

    fn sweep(&self, mover: &Mover<3>) -> Option<Touch<3>> {
        let touch = self.as_hull(|hull| hull.sweep(mover))?;
        Some(Touch { from_behind: self.front().dot(&touch.normal) < 0.0, ..touch })
    }

    fn gap(&self, mover: &Mover<3>) -> Gap<3> {
        self.as_hull(|hull| hull.gap(mover))
    }

    fn clearance(&self, _: &Aabb<f32, 3>, _: &Aabb<f32, 3>) -> f32 {
        0.0
    }
}
