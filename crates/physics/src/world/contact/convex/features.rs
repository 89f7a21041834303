//! A moving point against a corner, an edge and a face, each swollen by a reach.
//!
//! Sweeping a sphere is the same as moving its centre against the piece swollen by the radius, whose
//! surface is made of these three (Ericson, *Real-Time Collision Detection*, 5.5.6).

use super::{Convex, Exact, Touch, perpendicular};
use springald_math::{Real, SVector};

/// A path must cut this fraction of the squared reach to hit: a ball that slides along a floor at exactly
/// its radius is tangent to every seam, and must not catch on them.
const GRAZE: f64 = 1e-12;

/// A point's motion, and how near it must come to touch.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Path<const D: usize> {
    pub(crate) start: Exact<D>,
    pub(crate) motion: Exact<D>,
    pub(crate) reach: f64,
}

/// The earlier of two contacts; the first on a tie.
#[inline(always)]
pub(super) fn earlier<const D: usize>(
    first: Option<Touch<D>>,
    second: Option<Touch<D>>,
) -> Option<Touch<D>> {
    match (&first, &second) {
        (Some(a), Some(b)) if b.fraction < a.fraction => second,
        (None, _) => second,
        _ => first,
    }
}

/// How far along the edge, from 0 to 1, its nearest point to `from_start` lies.
#[inline(always)]
pub fn fraction_along<T: Real, const D: usize>(
    from_start: SVector<T, D>,
    along: SVector<T, D>,
) -> T {
    let reached = from_start.dot(&along);
    let whole = along.dot(&along);
    if reached <= T::ZERO {
        T::ZERO
    } else if reached >= whole {
        T::ONE
    } else {
        reached / whole
    }
}

/// When `apart + motion·t` first gets within `reach` of zero; 0 if it starts so.
#[inline(always)]
fn entry<const D: usize>(apart: Exact<D>, motion: Exact<D>, reach: f64) -> Option<f64> {
    let squared_reach = reach * reach;
    if apart.dot(&apart) <= squared_reach {
        return Some(0.0);
    }
    let closing = -apart.dot(&motion);
    let squared_speed = motion.dot(&motion);
    if closing <= 0.0 {
        return None;
    }
    // Measured from the closest approach, since the textbook discriminant cancels on long paths.
    let closest = closing / squared_speed;
    let miss = apart + motion * closest;
    let slack = squared_reach - miss.dot(&miss);
    if !(slack > squared_reach * GRAZE) {
        return None;
    }
    let fraction = closest - (slack / squared_speed).sqrt();
    (fraction <= 1.0).then_some(fraction.max(0.0))
}

impl<const D: usize> Path<D> {
    /// The contact at `fraction`, when the point stands `apart` from the feature, if it is closing.
    #[inline(always)]
    fn touch(&self, fraction: f64, apart: Exact<D>) -> Option<Touch<D>> {
        (apart.dot(&self.motion) < 0.0)
            .then(|| Touch::new(fraction, apart / apart.dot(&apart).sqrt()))
    }

    /// Against the ball round `corner`.
    #[inline]
    pub(super) fn corner(&self, corner: Exact<D>) -> Option<Touch<D>> {
        let apart = self.start - corner;
        let fraction = entry(apart, self.motion, self.reach)?;
        self.touch(fraction, apart + self.motion * fraction)
    }

    /// Against the capsule round an edge. Also gives how far along the edge it touches.
    #[inline]
    pub(super) fn edge(&self, start: Exact<D>, along: Exact<D>) -> Option<(Touch<D>, f64)> {
        let squared_length = along.dot(&along);
        if squared_length < f64::MIN_POSITIVE {
            return Some((self.corner(start)?, 0.0));
        }
        let apart = self.start - start;
        let inverse = 1.0 / squared_length;
        let on_edge = apart.dot(&along) * inverse;
        let drift = self.motion.dot(&along) * inverse;
        let apart = apart - along * on_edge;
        let motion = self.motion - along * drift;
        // Both end balls lie within the endless cylinder, and only the nearer can be met first.
        let fraction = entry(apart, motion, self.reach)?;
        let on_edge = on_edge + drift * fraction;
        if on_edge < 0.0 {
            Some((self.corner(start)?, 0.0))
        } else if on_edge > 1.0 {
            Some((self.corner(start + along)?, 1.0))
        } else {
            Some((self.touch(fraction, apart + motion * fraction)?, on_edge))
        }
    }

    /// Against every edge of `piece`.
    #[inline]
    pub(super) fn rim(&self, piece: &impl Convex<D>) -> Option<Touch<D>> {
        let mut first = None;
        piece.edges(|start, along| {
            first = earlier(first, self.edge(start, along).map(|(touch, _)| touch))
        });
        first
    }

    /// Against the plane through `origin` that `first` and `second` span, from either side. 3D only.
    #[inline(always)]
    pub(super) fn plane(&self, origin: Exact<D>, first: Exact<D>, second: Exact<D>) -> Plane<D> {
        let area = perpendicular(first, second);
        let squared_area = area.dot(&area);
        if squared_area < f64::MIN_POSITIVE {
            return Plane::Alongside;
        }
        let apart = self.start - origin;
        let inverse = 1.0 / squared_area.sqrt();
        let normal = area * inverse.copysign(area.dot(&apart));
        let height = normal.dot(&apart) - self.reach;
        let closing = -normal.dot(&self.motion);
        if height > closing.max(0.0) {
            return Plane::Clear;
        }
        if closing <= 0.0 {
            return Plane::Alongside;
        }
        let fraction = height.max(0.0) / closing;
        let turn = perpendicular(apart + self.motion * fraction, area) * (inverse * inverse);
        Plane::Met(Touch::new(fraction, normal), [-turn.dot(&second), turn.dot(&first)])
    }
}

/// How a path stands to a swollen plane.
pub(super) enum Plane<const D: usize> {
    /// It never comes within reach, so it touches nothing that lies in the plane.
    Clear,
    /// It can touch the rim of a face, but not its middle.
    Alongside,
    /// It comes within reach, over the point with these multiples of the two spanning vectors.
    Met(Touch<D>, [f64; 2]),
}

/// The fractions along two segments at which they come nearest each other, if that is inside both.
#[inline]
pub(super) fn crossing<const D: usize>(
    apart: Exact<D>,
    first: Exact<D>,
    second: Exact<D>,
) -> Option<[f64; 2]> {
    let a = first.dot(&first);
    let b = first.dot(&second);
    let c = second.dot(&second);
    let d = first.dot(&apart);
    let e = second.dot(&apart);
    let determinant = a * c - b * b;
    let fractions = [(b * e - c * d) / determinant, (a * e - b * d) / determinant];
    (determinant > GRAZE * a * c && fractions.iter().all(|fraction| (0.0..=1.0).contains(fraction)))
        .then_some(fractions)
}
