//! When a moving box first meets each of eight still ones: the slab test of Kay and Kajiya (1986).
//!
//! Every rounding is pushed outward (Ize, *Robust BVH Ray Traversal*, 2013), so a box is never ruled out
//! that exact arithmetic would enter. What is hit therefore does not depend on the tree.

use super::{Boxes, WIDTH};
use springald_math::internal::lanes::{Lanes, Mask, Packed};
use springald_math::{Aabb, SVector};

/// Covers the four roundings between the inputs and a fraction, with room to spare.
const SLACK: f32 = 4.0 * f32::EPSILON;

/// Stands in for no motion along an axis, so that no product is 0 × ∞.
const CREEP: f32 = 1e-25;

/// The least padding: far more than [`CREEP`] covers in a whole cast.
const FILM: f32 = 1e-20;

/// For each lane, the fractions between which a contact is still possible.
#[derive(Clone, Copy)]
pub(crate) struct Window<L> {
    pub(crate) first: L,
    pub(crate) last: L,
}

impl<L: Lanes<Scalar = f32>> Window<L> {
    #[inline(always)]
    pub(crate) fn until(limit: f32) -> Self {
        Self { first: L::splat(0.0), last: L::splat(limit) }
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self { first: self.first.max(other.first), last: self.last.min(other.last) }
    }

    /// The lanes in which a contact is possible.
    #[inline(always)]
    pub(crate) fn open(&self) -> u32 {
        self.first.le(self.last).bits()
    }

    /// Keeps the fractions `t` with `low ≤ rate·t ≤ high`. A lane with NaN keeps all.
    #[inline(always)]
    pub(crate) fn require_between(&mut self, rate: L, low: L, high: L) {
        let inverse = L::splat(1.0) / rate;
        let (a, b) = (low * inverse, high * inverse);
        self.first = a.min(b).max(self.first);
        self.last = a.max(b).min(self.last);
    }

    /// Keeps the fractions `t` with `rate·t ≥ needed`. A lane with NaN keeps all.
    #[inline(always)]
    pub(crate) fn require_at_least(&mut self, rate: L, needed: L) {
        // Adding zero turns −0 into +0, which the comparison counts it as.
        let (fraction, is_falling) = (needed / (rate + L::splat(0.0)), rate.lt(L::splat(0.0)));
        self.first = L::select(is_falling, self.first, fraction.max(self.first));
        self.last = L::select(is_falling, fraction.min(self.last), self.last);
    }
}

/// A box of constant size in steady motion.
#[derive(Clone, Copy)]
pub(crate) struct Slab<const D: usize> {
    /// On each axis, whether it moves toward the negative: then it meets a box's greater face first.
    is_falling: [bool; D],
    /// Where its leading face starts, and the reciprocal of its speed; then the same for its trailing face.
    faces: [[[f32; D]; 2]; 2],
}

impl<const D: usize> Slab<D> {
    #[inline(always)]
    pub(crate) fn new(
        start: &SVector<f32, D>,
        end: &SVector<f32, D>,
        half_extents: [f32; D],
    ) -> Self {
        let mut slab = Self { is_falling: [false; D], faces: [[[0.0; D]; 2]; 2] };
        for axis in 0..D {
            let (start, motion) = (start[axis], end[axis] - start[axis]);
            let reach = half_extents[axis] + (start.abs() + half_extents[axis]) * SLACK + FILM;
            let speed = if motion.abs() > CREEP { motion.abs() } else { CREEP };
            let (reach, inverse) = (reach.copysign(motion), (1.0 / speed).copysign(motion));
            slab.is_falling[axis] = motion.is_sign_negative();
            slab.faces[0][0][axis] = start + reach;
            slab.faces[0][1][axis] = inverse * (1.0 - SLACK);
            slab.faces[1][0][axis] = start - reach;
            slab.faces[1][1][axis] = inverse * (1.0 + SLACK);
        }
        slab
    }

    #[inline(always)]
    pub(crate) fn window<L: Packed<WIDTH, Scalar = f32>>(
        &self,
        boxes: &Boxes<D>,
        limit: f32,
    ) -> Window<L> {
        let [[leading, enter_rate], [trailing, leave_rate]] = &self.faces;
        let mut axes = [Window::<L>::until(limit); D];
        for axis in 0..D {
            let near = usize::from(self.is_falling[axis]);
            axes[axis] = Window {
                first: (L::load(&boxes[near][axis]) - L::splat(leading[axis]))
                    * L::splat(enter_rate[axis]),
                last: (L::load(&boxes[1 - near][axis]) - L::splat(trailing[axis]))
                    * L::splat(leave_rate[axis]),
            };
        }
        // Folded in pairs: the next node cannot be chosen until this is done.
        let window = axes[0].and(Window::until(limit));
        window.and(if D == 2 { axes[1] } else { axes[1].and(axes[D - 1]) })
    }
}

/// A box each of whose faces moves steadily, at its own rate.
#[derive(Clone, Copy)]
pub(crate) struct Drift<const D: usize> {
    /// For the greater faces and then the lesser: where they start, and the reciprocals of their speeds.
    faces: [[[f32; D]; 2]; 2],
    /// +∞ for a face that advances, so that it bounds the start of a contact; −∞ for one that bounds the end.
    roles: [[f32; D]; 2],
    /// Whether every face advances, so that no contact ever ends.
    pub(crate) only_grows: bool,
}

impl<const D: usize> Drift<D> {
    /// `margin` must cover the rounding of a coordinate.
    #[inline(always)]
    pub(crate) fn new(from: &Aabb<f32, D>, to: &Aabb<f32, D>, margin: f32) -> Self {
        let mut drift = Self { faces: [[[0.0; D]; 2]; 2], roles: [[0.0; D]; 2], only_grows: true };
        for (side, outward, start, end) in
            [(0, 1.0, &from.max, &to.max), (1, -1.0, &from.min, &to.min)]
        {
            for axis in 0..D {
                let advance = (end[axis] - start[axis]) * outward;
                let advance = if advance.abs() > CREEP { advance } else { CREEP };
                drift.only_grows &= advance > 0.0;
                drift.roles[side][axis] = f32::INFINITY.copysign(advance);
                drift.faces[side][0][axis] = start[axis] + (margin + FILM) * outward;
                drift.faces[side][1][axis] = outward * (1.0 - SLACK.copysign(advance)) / advance;
            }
        }
        drift
    }

    #[inline(always)]
    pub(crate) fn window<L: Packed<WIDTH, Scalar = f32>>(
        &self,
        boxes: &Boxes<D>,
        limit: f32,
    ) -> Window<L> {
        let mut window = Window::<L>::until(limit);
        for side in 0..2 {
            let [starts, rates] = &self.faces[side];
            for axis in 0..D {
                let fraction =
                    (L::load(&boxes[side][axis]) - L::splat(starts[axis])) * L::splat(rates[axis]);
                if self.only_grows {
                    window.first = fraction.max(window.first);
                } else {
                    let role = L::splat(self.roles[side][axis]);
                    window.first = fraction.min(role).max(window.first);
                    window.last = fraction.max(role).min(window.last);
                }
            }
        }
        window
    }
}
