//! When a moving box first meets each of eight still ones: the slab test of Kay and Kajiya (1986).
//!
//! Every rounding is pushed outward (Ize, *Robust BVH Ray Traversal*, 2013), so a box is never ruled out
//! that exact arithmetic would enter. What is hit therefore does not depend on the tree.

use super::{Boxes, WIDTH};
use crate::world::Cast;
use springald_math::internal::lanes::{Lanes, Mask, One, Packed};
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
    #[cfg(feature = "world-3d")]
    #[inline(always)]
    pub(crate) fn require_between(&mut self, rate: L, low: L, high: L) {
        let inverse = L::splat(1.0) / rate;
        let a = low * inverse;
        let b = high * inverse;
        self.first = a.min(b).max(self.first);
        self.last = a.max(b).min(self.last);
    }

    /// Keeps the fractions `t` with `rate·t ≥ needed`. A lane with NaN keeps all.
    #[cfg(feature = "world-3d")]
    #[inline(always)]
    pub(crate) fn require_at_least(&mut self, rate: L, needed: L) {
        // Adding zero turns −0 into +0, which the comparison counts it as.
        let fraction = needed / (rate + L::splat(0.0));
        let is_falling = rate.lt(L::splat(0.0));
        self.first = L::select(is_falling, self.first, fraction.max(self.first));
        self.last = L::select(is_falling, fraction.min(self.last), self.last);
    }
}

/// A box in steady motion, which can say when it is over each of eight still ones.
pub(crate) trait MovingBox<const D: usize>: Copy {
    fn window<L: Packed<WIDTH, Scalar = f32>>(&self, boxes: &Boxes<D>, limit: f32) -> Window<L>;
}

/// The lane of a [`Slab`]'s first trailing face. Its leading faces start at lane 0.
const TRAILING: usize = WIDTH / 2;

/// A lane for each face of a [`Slab`].
#[inline(always)]
fn faces<L: Packed<WIDTH, Scalar = f32>, const D: usize>(
    leading: &SVector<f32, D>,
    trailing: &SVector<f32, D>,
) -> L {
    let mut lanes = [0.0; WIDTH];
    for axis in 0..D {
        (lanes[axis], lanes[TRAILING + axis]) = (leading[axis], trailing[axis]);
    }
    L::load(&lanes)
}

/// A box whose opposite faces move the same way, so that on each axis one leads and one trails.
#[derive(Clone, Copy, Debug)]
pub struct Slab<const D: usize> {
    /// Where each face starts.
    starts: [f32; WIDTH],
    /// The reciprocal of each face's velocity.
    rates: [f32; WIDTH],
    /// All ones on an axis where it moves toward the negative: there it meets a box's greater face first.
    falling: [u8; D],
}

impl<const D: usize> Slab<D> {
    /// The box round a valid cast's mover.
    #[inline(always)]
    pub fn of_cast<L: Packed<WIDTH, Scalar = f32>>(cast: &Cast<D>) -> Self {
        Self::around::<L>([&cast.start, &cast.end], &cast.half_axis.abs().add_scalar(cast.radius))
    }

    /// Whether it may touch one box by the fraction `limit`.
    #[inline(always)]
    pub fn reaches(&self, bounds: &Aabb<f32, D>, limit: f32) -> bool {
        let mut window = Window::<One<f32>>::until(limit);
        for axis in 0..D {
            let planes = [bounds.min[axis], bounds.max[axis]];
            let near = usize::from(self.falling[axis] & 1);
            let crossing = |face, plane: f32| One((plane - self.starts[face]) * self.rates[face]);
            window = window.and(Window {
                first: crossing(axis, planes[near]),
                last: crossing(TRAILING + axis, planes[1 - near]),
            });
        }
        window.open() != 0
    }

    /// The box round the mover that goes from `start` to `end`.
    #[inline(always)]
    pub(crate) fn around<L: Packed<WIDTH, Scalar = f32>>(
        [start, end]: [&SVector<f32, D>; 2],
        half_extents: &SVector<f32, D>,
    ) -> Self {
        let start = faces::<L, D>(start, start);
        let half = faces::<L, D>(half_extents, half_extents);
        let motion = faces::<L, D>(end, end) - start;
        let reach = half + (start.abs() + half) * L::splat(SLACK);
        Self::new(start, reach, motion.abs(), motion.lt(L::splat(0.0)))
    }

    /// The box that goes `from` one `to` another; `None` if it stays put, or grows or shrinks both ways on some axis.
    /// `margin` must cover the rounding of a coordinate.
    #[inline(always)]
    pub(crate) fn sliding<L: Packed<WIDTH, Scalar = f32>>(
        [from, to]: [&Aabb<f32, D>; 2],
        margin: f32,
    ) -> Option<Self> {
        let rising: L = faces(&from.max, &from.min);
        let falling: L = faces(&from.min, &from.max);
        let rise = faces::<L, D>(&to.max, &to.min) - rising;
        let fall = falling - faces(&to.min, &to.max);
        let is_falling = rise.lt(fall);
        let margin = L::splat(margin);
        let speed = L::select(is_falling, fall, rise);
        // A face that goes the wrong way by no more than rounding is held still, one margin further out.
        let slides = speed.lt(-margin).bits() == 0 && margin.lt(speed).bits() >> TRAILING != 0;
        let slab =
            Self::new(L::select(is_falling, falling, rising), margin + margin, speed, is_falling);
        slides.then_some(slab)
    }

    #[inline(always)]
    fn new<L: Packed<WIDTH, Scalar = f32>>(
        starts: L,
        padding: L,
        speeds: L,
        is_falling: L::Mask,
    ) -> Self {
        let ahead = L::load(&[1.0, 1.0, 1.0, 1.0, -1.0, -1.0, -1.0, -1.0]);
        let sign = L::select(is_falling, L::splat(-1.0), L::splat(1.0));
        let rates = sign * (L::splat(1.0) - ahead * L::splat(SLACK)) / speeds.max(L::splat(CREEP));
        let starts = starts + sign * ahead * (padding + L::splat(FILM));
        let mut falling = [0; D];
        for axis in 0..D {
            falling[axis] = ((is_falling.bits() >> axis & 1) as u8).wrapping_neg();
        }
        Self { starts: starts.to_array(), rates: rates.to_array(), falling }
    }

    /// When `face` reaches the plane of each box that starts at `offset`.
    #[inline(always)]
    fn crossing<L: Packed<WIDTH, Scalar = f32>>(
        &self,
        face: usize,
        boxes: &Boxes<D>,
        offset: usize,
    ) -> L {
        let planes = boxes.as_flattened().as_flattened()[offset..].first_chunk();
        (L::load(planes.unwrap_or(&[0.0; WIDTH])) - L::splat(self.starts[face]))
            * L::splat(self.rates[face])
    }
}

impl<const D: usize> MovingBox<D> for Slab<D> {
    #[inline(always)]
    fn window<L: Packed<WIDTH, Scalar = f32>>(&self, boxes: &Boxes<D>, limit: f32) -> Window<L> {
        let mut axes = [Window::<L>::until(limit); D];
        for axis in 0..D {
            // Masking an offset, in place of choosing a corner, leaves no arithmetic to do at each node.
            let falling = usize::from(self.falling[axis]);
            let near = falling & (D * WIDTH);
            let far = !falling & (D * WIDTH);
            axes[axis] = Window {
                first: self.crossing(axis, boxes, near + axis * WIDTH),
                last: self.crossing(TRAILING + axis, boxes, far + axis * WIDTH),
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
    pub(crate) fn new([from, to]: [&Aabb<f32, D>; 2], margin: f32) -> Self {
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
}

impl<const D: usize> MovingBox<D> for Drift<D> {
    #[inline(always)]
    fn window<L: Packed<WIDTH, Scalar = f32>>(&self, boxes: &Boxes<D>, limit: f32) -> Window<L> {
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
