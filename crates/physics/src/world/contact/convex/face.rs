//! One side of a solid's outline in 2D, which knows the sides that it joins.
//!
//! A contact with the end of a face is real only if no face that meets there leans toward the mover. Otherwise it is
//! a *ghost*, whose tilted normal would trip what slides over a seam.

use super::sweep::{self, HAIR};
use super::{ASKEW, Capsule, Exact, Gap, Mover, Piece, Touch, facing, from_overlap, perpendicular};
use crate::world::contact::skin;
use arrayvec::ArrayVec;
use springald_math::internal::convert;

/// The faces that meet at a corner.
pub(crate) type Joint = ArrayVec<Face, 8>;

/// A segment with the solid on its left.
#[derive(Clone, Copy)]
pub(crate) struct Face {
    pub(crate) ends: [Exact<2>; 2],
}

impl Face {
    pub(crate) fn normal(&self) -> Exact<2> {
        let along = self.ends[1] - self.ends[0];
        perpendicular(along, along).normalize()
    }

    /// The same segment, with two sides.
    pub(crate) fn wall(&self) -> Capsule<2> {
        Capsule { ends: self.ends, radius: 0.0 }
    }

    /// The first contact of a sphere or capsule with its front. `joint` gives the faces at one of its ends.
    pub(crate) fn sweep(
        &self,
        mover: &Mover<2>,
        joint: impl FnOnce(Exact<2>) -> Joint,
    ) -> Option<Touch<2>> {
        let front = self.normal();
        let height = front.dot(&(mover.start - self.ends[0]));
        let lean = front.dot(&mover.half_axis).abs();
        let closing = -front.dot(&mover.motion());
        let is_clear = height - lean - mover.radius > closing.max(0.0);
        if is_clear || height + lean + self.hair() < closing.min(0.0) {
            return None;
        }
        let gap = self.plain_gap(mover)?;
        let touch = if gap.distance > mover.radius {
            sweep::sweep_from_outside(&self.wall(), mover)?
        } else {
            from_overlap(mover, gap)?
        };
        let Some(corner) = self.corner(touch.normal)? else { return Some(touch) };
        let joint = joint(corner);
        if !is_ghost(&joint, corner, touch.normal) {
            let fronts = joint.iter().map(Self::normal);
            let flat = fronts.clone().find(|front| front.perp(&touch.normal).abs() <= ASKEW);
            let face = flat.map_or_else(|| facing(fronts, touch.normal, mover.motion()), convert);
            return Some(Touch { face, ..touch });
        }
        // Only what is already in a neighbour meets a ghost. It must still not sink through this face.
        let rounding = skin(0.0, &mover.start.abs().sup(&mover.end.abs()));
        let offset = touch.offset + (front - touch.normal) * (mover.radius - touch.depth);
        (closing > rounding.min(0.5 * (height - lean)).max(0.0)).then_some(Touch {
            normal: front,
            offset,
            ..touch
        })
    }

    /// The gap from its front to `mover`, unless that is a ghost's.
    pub(crate) fn gap(
        &self,
        mover: &Mover<2>,
        joint: impl FnOnce(Exact<2>) -> Joint,
    ) -> Option<Gap<2>> {
        let gap = self.plain_gap(mover).filter(|gap| gap.distance <= mover.radius)?;
        match self.corner(gap.normal)? {
            Some(corner) if is_ghost(&joint(corner), corner, gap.normal) => None,
            _ => Some(gap),
        }
    }

    /// `None` for an axis that runs through it, whose way out one face cannot tell.
    fn plain_gap(&self, mover: &Mover<2>) -> Option<Gap<2>> {
        let gap = self.wall().gap(mover);
        if gap.distance > self.hair() {
            return Some(gap);
        }
        (gap.distance >= 0.0).then(|| Gap { distance: 0.0, normal: self.normal(), ..gap })
    }

    /// Within this distance, rounding decides which side of it a point is on.
    fn hair(&self) -> f64 {
        HAIR * (self.ends[1] - self.ends[0]).amax()
    }

    /// The end that a contact with this `normal` is at, if it is at one; `None` if it is behind.
    fn corner(&self, normal: Exact<2>) -> Option<Option<Exact<2>>> {
        let front = self.normal();
        let along = front.perp(&normal);
        (front.dot(&normal) >= 0.0)
            .then(|| (along.abs() > ASKEW).then(|| self.ends[usize::from(along > 0.0)]))
    }
}

fn is_ghost(joint: &Joint, corner: Exact<2>, normal: Exact<2>) -> bool {
    let mut ways = joint.iter().flat_map(|face| face.ends).map(|end| end - corner);
    ways.any(|way| way.dot(&normal) > ASKEW * way.amax())
}
