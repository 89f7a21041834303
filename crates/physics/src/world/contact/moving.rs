//! Solids that move during a tick: hitboxes and pushers.
//!
//! Time is counted in ticks from the start of this one. A query's mover travels between two such `moments`.

use super::convex::{Capsule, Exact, fraction_along, from_overlap};
use super::track::Track;
use super::{Gap, Mover, Piece, Solid, Touch};
use crate::world::{RigidMotion, ShapePose};
use springald_math::internal::convert;
use springald_math::{Aabb, SVector};

/// Steps of conservative advancement; a head-on approach needs one, a graze about ten.
const ADVANCES: usize = 16;

/// Advancement has arrived when the gap is under this fraction of the mover's radius.
const ARRIVED: f64 = 1e-3;

/// A solid that turns past a mover is measured at the ends of this many equal parts of their time.
const SAMPLES: u32 = 4;

/// A solid in steady motion.
#[derive(Clone, Copy, Debug)]
pub struct Moving<const D: usize> {
    /// As it stands at moment 0.
    solid: Solid<D>,
    motion: RigidMotion<D>,
    /// How much further than its first end a capsule's second moves. One that stretches does not also turn.
    stretch: SVector<f32, D>,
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
    /// A solid that makes `motion` in each tick.
    #[inline]
    pub fn new(solid: Solid<D>, motion: RigidMotion<D>) -> Self {
        Self { solid, motion, stretch: SVector::zeros() }
    }

    /// A capsule whose ends each move in a straight line, so that it may turn and stretch.
    #[inline]
    pub fn capsule(from: [SVector<f32, D>; 2], to: [SVector<f32, D>; 2], radius: f32) -> Self {
        let shift = to[0] - from[0];
        let solid = Solid::Capsule { ends: from, radius };
        Self { solid, motion: RigidMotion::shift_by(shift), stretch: (to[1] - from[1]) - shift }
    }

    /// A box round everywhere that it goes between two moments, whatever the rounding.
    #[inline]
    pub fn bounds(&self, moments: [f32; 2]) -> Aabb<f32, D> {
        let bounds = self.solid.bounds().grow(self.stretch.abs() * moments[1]);
        self.motion.swept(&bounds, moments)
    }

    /// The first contact of `mover` with a solid that does not stretch. Starting inside is a hit at once.
    #[inline]
    pub fn first_touch(&self, mover: &Mover<D>, moments: [f32; 2]) -> Option<Touch<D>> {
        self.first_closing(&Mover { hits_overlap: true, ..*mover }, moments)
    }

    /// The same, but unless the mover hits overlaps, it may leave from inside: even a point.
    #[inline]
    pub fn first_closing(&self, mover: &Mover<D>, moments: [f32; 2]) -> Option<Touch<D>> {
        debug_assert_eq!(self.stretch, SVector::<f32, D>::zeros(), "a stretch is only approached");
        if self.motion.turns() {
            return self.first_on_curve(mover, moments);
        }
        self.first_on_line(&self.seen_from_first_end(mover, moments))
    }

    #[inline]
    fn first_on_line(&self, mover: &Mover<D>) -> Option<Touch<D>> {
        if !mover.is_ray() {
            return self.solid.sweep(mover);
        }
        if let Solid::Capsule { ends, radius } = self.solid
            && let ends = [convert(ends[0]), convert(ends[1])]
            && (Capsule { ends, radius: radius.into() }).is_passed_by(mover.start, mover.motion())
        {
            return None;
        }
        let gap = self.solid.gap(mover);
        if gap.distance <= 0.0 {
            from_overlap(mover, gap)
        } else {
            self.solid.ray(mover.start, mover.end)
        }
    }

    fn first_on_curve(&self, mover: &Mover<D>, moments: [f32; 2]) -> Option<Touch<D>> {
        let track = Track { start: &ShapePose::default(), motion: &self.motion, end: None };
        let mut path = track.path(mover, moments);
        let scout = |scout: &Mover<D>| self.solid.sweep(scout).map(|touch| touch.fraction);
        loop {
            let chord = path.next_chord(1.0, scout)?;
            let touch =
                self.first_on_line(&chord.mover).and_then(|touch| path.place(&chord, touch));
            if touch.is_some() {
                return touch;
            }
        }
    }

    /// The gap to `mover` at `moment`, and how far the nearest part of the solid moves in a tick.
    #[inline]
    pub fn gap_at(&self, mover: &Mover<D>, moment: f64) -> (Gap<D>, Exact<D>) {
        if !self.motion.turns() {
            let [shift, stretch]: [Exact<D>; 2] = [self.motion.shift, self.stretch].map(convert);
            let seen = self.seen_from_first_end(mover, [moment as f32; 2]);
            let (gap, along) = self.gap(&seen, stretch * moment);
            return (gap, shift + stretch * along);
        }
        let placement =
            Track { start: &ShapePose::default(), motion: &self.motion, end: None }.at(moment);
        let gap = placement.place_gap(self.solid.gap(&placement.localize(mover)));
        (gap, self.motion.velocity(mover.start + gap.offset - gap.normal * gap.distance, moment))
    }

    /// The first contact of `mover`, or its nearest approach.
    pub fn approach(&self, mover: &Mover<D>, moments: [f32; 2]) -> Approach<D> {
        if self.motion.turns() {
            self.approach_turning(mover, moments)
        } else {
            self.approach_stretching(mover, moments)
        }
    }

    fn approach_turning(&self, mover: &Mover<D>, moments: [f32; 2]) -> Approach<D> {
        let [first, last] = moments.map(f64::from);
        let velocity = mover.motion() / (last - first).max(f64::MIN_POSITIVE);
        let at = |moment: f64| {
            let start = mover.start + velocity * (moment - first);
            let (gap, motion) =
                self.gap_at(&Mover { start, end: start + velocity, ..*mover }, moment);
            Approach { moment, normal: gap.normal, gap: gap.distance - mover.radius, motion }
        };
        if let Some(touch) = self.first_touch(mover, moments) {
            let contact = at(first + (last - first) * touch.fraction);
            return Approach { gap: contact.gap.min(0.0), ..contact };
        }
        let samples = (0..=SAMPLES).map(|sample| f64::from(sample) / f64::from(SAMPLES));
        let approaches = samples.map(|fraction| at(first + (last - first) * fraction));
        approaches.reduce(|a, b| if b.gap < a.gap { b } else { a }).unwrap_or_else(|| at(first))
    }

    /// By conservative advancement. The solid stays behind the plane that touches it, moved at the speed of its
    /// faster end, so time can safely advance until the mover reaches that plane.
    fn approach_stretching(&self, mover: &Mover<D>, moments: [f32; 2]) -> Approach<D> {
        let [first, last] = moments.map(f64::from);
        let [shift, stretch]: [Exact<D>; 2] = [self.motion.shift, self.stretch].map(convert);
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
        let shift: Exact<D> = convert(self.motion.shift);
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
