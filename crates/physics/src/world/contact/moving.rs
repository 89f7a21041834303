//! Solids that move during a tick: hitboxes and pushers.
//!
//! Time is counted in ticks from the start of this one. A query's mover travels between two such `moments`.

use super::convex::{Capsule, Exact, fraction_along};
use super::{Gap, Mover, Piece, Solid, Touch};
use springald_math::internal::convert;
use springald_math::{Aabb, SVector};

/// Steps of conservative advancement; a head-on approach needs one, a graze about ten.
const ADVANCES: usize = 16;

/// Advancement has arrived when the gap is under this fraction of the mover's radius.
const ARRIVED: f64 = 1e-3;

/// A solid in steady motion.
#[derive(Clone, Copy, Debug)]
pub struct Moving<const D: usize> {
    /// As it stands at moment 0.
    solid: Solid<D>,
    /// How far each end of a capsule moves in a tick. A box has the same twice.
    motions: [SVector<f32, D>; 2],
}

/// Where a moving solid first touches a mover or, failing that, comes nearest to it.
#[derive(Clone, Copy, Debug)]
pub struct Approach<const D: usize> {
    /// When.
    pub moment: f64,
    /// The unit direction from the solid to the mover.
    pub normal: Exact<D>,
    /// Between their surfaces; zero or less if they touch.
    pub gap: f64,
    /// How far that part of the solid moves in a tick.
    pub motion: Exact<D>,
}

impl<const D: usize> Moving<D> {
    /// A solid that shifts by `motion` in a tick, without turning.
    #[inline]
    pub fn shifting(solid: Solid<D>, motion: SVector<f32, D>) -> Self {
        Self { solid, motions: [motion; 2] }
    }

    /// A capsule whose ends each move in a straight line, so that it may turn and stretch.
    #[inline]
    pub fn capsule(from: [SVector<f32, D>; 2], to: [SVector<f32, D>; 2], radius: f32) -> Self {
        let motions = [to[0] - from[0], to[1] - from[1]];
        Self { solid: Solid::Capsule { ends: from, radius }, motions }
    }

    /// A box round everywhere that it goes between two moments, whatever the rounding.
    #[inline]
    pub fn bounds(&self, [from, to]: [f32; 2]) -> Aabb<f32, D> {
        let bounds = self.solid.bounds();
        let motions = Aabb::from_corners(self.motions[0], self.motions[1]);
        let least = (motions.min * from).inf(&(motions.min * to));
        let most = (motions.max * from).sup(&(motions.max * to));
        let size = bounds.min.abs().sup(&bounds.max.abs()) + least.abs().sup(&most.abs());
        Aabb::new(bounds.min + least, bounds.max + most).grow(size * (2.0 * f32::EPSILON))
    }

    /// The exact first contact of `mover` with a [shifting](Self::shifting) solid. Starting inside is a hit at once.
    #[inline]
    pub fn first_touch(&self, mover: &Mover<D>, moments: [f32; 2]) -> Option<Touch<D>> {
        debug_assert_eq!(self.motions[0], self.motions[1], "only a shift is swept exactly");
        let mover = self.seen_from_first_end(mover, moments);
        let gap = self.solid.gap(&mover);
        if gap.distance <= mover.radius {
            Some(Touch::at_start(&gap, mover.radius))
        } else if mover.radius == 0.0 && !mover.is_capsule() {
            self.solid.ray(mover.start, mover.end)
        } else {
            self.solid.sweep(&mover)
        }
    }

    /// The first contact of `mover`, or its nearest approach, by conservative advancement.
    ///
    /// The solid stays behind the plane that touches it, moved at the speed of its faster end, so time can
    /// safely advance until the mover reaches that plane.
    pub fn approach(&self, mover: &Mover<D>, moments: [f32; 2]) -> Approach<D> {
        let [first, last] = moments.map(f64::from);
        let [shift, second_shift]: [Exact<D>; 2] = self.motions.map(convert);
        let stretch = second_shift - shift;
        let mover = self.seen_from_first_end(mover, moments);
        let velocity = mover.motion() / (last - first).max(f64::MIN_POSITIVE);
        let at = |moment: f64| {
            let start = mover.start + velocity * (moment - first);
            let (gap, along) =
                self.gap(&Mover { start, end: start + velocity, ..mover }, stretch * moment);
            let motion = shift + stretch * along;
            Approach { moment, normal: gap.normal, gap: gap.distance - mover.radius, motion }
        };

        let mut now = at(first);
        let mut nearest = now;
        for _ in 0..ADVANCES {
            if now.gap <= ARRIVED * mover.radius {
                return Approach { gap: now.gap.min(0.0), ..now };
            }
            let closing = stretch.dot(&now.normal).max(0.0) - velocity.dot(&now.normal);
            if !(closing * (last - now.moment) >= now.gap) {
                break;
            }
            now = at(now.moment + now.gap / closing);
            nearest = if now.gap < nearest.gap { now } else { nearest };
        }
        // Their two nearest points, each keeping its velocity, come nearest after this long.
        let apart = nearest.normal * (nearest.gap + mover.radius + self.radius());
        let relative = nearest.motion - shift - velocity;
        let wait = apart.dot(&relative) / relative.norm_squared().max(f64::MIN_POSITIVE);
        at((nearest.moment + wait).clamp(first, last))
    }

    fn radius(&self) -> f64 {
        match self.solid {
            Solid::Capsule { radius, .. } => radius.into(),
            Solid::Cuboid { .. } => 0.0,
        }
    }

    /// `mover` in the frame in which the solid's first end stands still.
    #[inline]
    fn seen_from_first_end(&self, mover: &Mover<D>, moments: [f32; 2]) -> Mover<D> {
        let shift: Exact<D> = convert(self.motions[0]);
        let [before, after] = moments.map(|moment| shift * f64::from(moment));
        Mover { start: mover.start - before, end: mover.end - after, ..*mover }
    }

    /// The gap to `mover` when the second end has moved by `stretch`, and how far toward that end it is taken from.
    #[inline]
    fn gap(&self, mover: &Mover<D>, stretch: Exact<D>) -> (Gap<D>, f64) {
        let Solid::Capsule { ends, radius } = self.solid else {
            return (self.solid.gap(mover), 0.0);
        };
        let ends = [convert(ends[0]), convert(ends[1]) + stretch];
        let gap = Capsule { ends, radius: radius.into() }.gap(mover);
        (gap, fraction_along(mover.start + gap.offset - ends[0], ends[1] - ends[0]))
    }
}
