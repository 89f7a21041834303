//! Sweeping against what moves and turns.
//!
//! Seen from a shape that turns, a straight path is a curve. It is cut into equal chords, each within [`TOLERANCE`]
//! of it, and those go to the same exact kernels as any other cast. Chords join end to end, from one cast to the next
//! and from one tick to the next, so nothing slips between them.
//!
//! Few are ever cast. A *scout*, one long chord thick enough to hold many, shows which cannot touch. The chords
//! depend only on the motion and the cast, so scouts change no answer.

use super::convex::{Exact, Frame, Placement};
use super::{Mover, Touch};
use crate::world::{RigidMotion, ShapePose};

/// How far a chord may stray from the true path, in metres.
pub(crate) const TOLERANCE: f64 = 2.5e-5;

/// The most chords in one cast. Past this they stray further: by a millimetre where a curve bends by 30 km.
const MAX_CHORDS: f64 = 4096.0;

/// A motion that was worked out from two poses misses the second by this fraction of an arm, or of its shift.
const ROUNDING: f64 = 8.0 * f32::EPSILON as f64;

/// A pose, and where it goes in the tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Track<'a, const D: usize> {
    pub(crate) start: &'a ShapePose<D>,
    pub(crate) motion: &'a RigidMotion<D>,
    /// What the next tick starts from, where that is known. The motion gives it only to within rounding.
    pub(crate) end: Option<&'a ShapePose<D>>,
}

impl<'a, const D: usize> Track<'a, D> {
    #[inline]
    pub(crate) fn at(&self, moment: f64) -> Placement<D> {
        match self.end {
            Some(end) if moment == 1.0 => end.placement(),
            _ if moment == 0.0 => self.start.placement(),
            _ => self.between_ticks(moment),
        }
    }

    fn between_ticks(&self, moment: f64) -> Placement<D> {
        let Placement { frame, scale, .. } = self.start.placement();
        let moved = self.motion.placement(moment);
        let axes = frame.axes.map(|axis| moved.frame.turn(&axis));
        Placement {
            frame: Frame { axes, origin: moved.place(frame.origin) },
            scale,
            is_identity: false,
        }
    }

    /// The path of `mover`, which travels between two `moments`, in the shape's frame.
    #[inline]
    pub(crate) fn path(self, mover: &Mover<D>, moments: [f32; 2]) -> Path<'a, D> {
        let moments = moments.map(f64::from);
        let mut path = Path {
            track: self,
            mover: *mover,
            moments,
            bow: 0.0,
            wobble: 0.0,
            slack: 0.0,
            chords: 1,
            done: 0,
            stride: 1,
        };
        if self.motion.turns() && moments[0] < moments[1] {
            path.divide();
        }
        path
    }
}

/// A mover's way through a shape's frame, a chord at a time.
pub(crate) struct Path<'a, const D: usize> {
    track: Track<'a, D>,
    mover: Mover<D>,
    moments: [f64; 2],
    /// A chord across a fraction `f` of it strays by at most `bow·f² + wobble·f` metres: the first since the centre's
    /// path bends, the second since a capsule's axis turns.
    bow: f64,
    wobble: f64,
    /// Covers rounding.
    slack: f64,
    chords: u32,
    /// How many are behind, and how many the next scout stands for.
    done: u32,
    stride: u32,
}

/// A straight piece of a [`Path`].
pub(crate) struct Chord<const D: usize> {
    /// In the shape's frame.
    pub(crate) mover: Mover<D>,
    /// The fractions of the path at which it starts and ends.
    pub(crate) span: [f64; 2],
    /// The shape as the chord starts.
    pub(crate) placement: Placement<D>,
    /// How a capsule's `half_axis` changes along it.
    pub(crate) swing: Exact<D>,
}

impl<const D: usize> Path<'_, D> {
    fn divide(&mut self) {
        let Self { track: Track { motion, .. }, mover, moments: [first, last], .. } = *self;
        let ticks = last - first;
        let arms = [mover.start - motion.pivot_at(first), mover.end - motion.pivot_at(last)];
        // The centrifugal and Coriolis terms. Their sum is linear in time, so it is greatest at an end.
        let coriolis = motion.spin(arms[1] - arms[0]) * (2.0 * ticks);
        let bend = |arm| (motion.spin(motion.spin(arm)) * (ticks * ticks) - coriolis).norm();
        self.bow = 0.125 * bend(arms[0]).max(bend(arms[1]));
        self.wobble = 0.5 * ticks * motion.spin(mover.half_axis).norm();
        let reach = arms[0].norm().max(arms[1].norm()) + mover.half_axis.norm();
        self.slack = TOLERANCE + ROUNDING * (reach + f64::from(motion.shift.amax()));
        let chords = (self.bow / TOLERANCE).sqrt().max(self.wobble / TOLERANCE);
        self.chords = (chords.min(MAX_CHORDS) as u32).saturating_add(1);
        self.stride = self.chords;
    }

    /// The next chord that may touch the shape, unless it starts past the fraction `limit`.
    ///
    /// `scout` gives the fraction at which a sphere or capsule first touches the shape, or any less; 0 if it overlaps.
    #[inline]
    pub(crate) fn next_chord(
        &mut self,
        limit: f64,
        mut scout: impl FnMut(&Mover<D>) -> Option<f64>,
    ) -> Option<Chord<D>> {
        while self.done < self.chords && self.fraction(self.done) <= limit {
            let stride = self.stride.min(self.chords - self.done);
            if stride <= 2 {
                self.stride = if stride == 1 { 4 } else { 1 };
                self.done += 1;
                return Some(self.chord(self.done - 1, 1));
            }
            let Chord { mover, placement, .. } = self.chord(self.done, stride);
            let [whole, one] = [stride, 1].map(|chords| self.fraction(chords));
            let stray = self.bow * whole * whole + self.wobble * (whole + one) + self.slack;
            let radius = mover.radius + stray / placement.scale;
            match scout(&Mover { radius, hits_overlap: true, ..mover }) {
                None => (self.done, self.stride) = (self.done + stride, 2 * stride),
                Some(fraction) => {
                    self.done += ((fraction * f64::from(stride)) as u32).min(stride - 1);
                    self.stride = (stride / 4).max(2);
                }
            }
        }
        None
    }

    /// Whether the path is cut into more than one.
    #[cfg(any(feature = "world-2d", feature = "world-3d"))]
    pub(crate) fn is_divided(&self) -> bool {
        self.chords > 1
    }

    #[inline]
    fn fraction(&self, chords: u32) -> f64 {
        f64::from(chords) / f64::from(self.chords)
    }

    #[inline]
    fn moment(&self, fraction: f64) -> f64 {
        let [first, last] = self.moments;
        if fraction == 1.0 { last } else { first + (last - first) * fraction }
    }

    /// The straight line across `count` chords.
    #[inline]
    fn chord(&self, first: u32, count: u32) -> Chord<D> {
        let span = [self.fraction(first), self.fraction(first + count)];
        let placement = self.track.at(self.moment(span[0]));
        if self.moments[0] == self.moments[1] {
            return Chord::still(placement, &self.mover);
        }
        let Mover { start, end, .. } = self.mover;
        let seen = |placement: &Placement<D>, fraction: f64| {
            let center = if fraction == 1.0 { end } else { start + (end - start) * fraction };
            placement.localize(&Mover { start: center, ..self.mover })
        };
        let from = seen(&placement, span[0]);
        let to = seen(&self.track.at(self.moment(span[1])), span[1]);
        let swing = to.half_axis - from.half_axis;
        let mut mover = Mover { end: to.start, half_axis: from.half_axis + swing * 0.5, ..from };
        mover.hits_overlap &= first == 0;
        if self.wobble > 0.0 {
            // The axis jumps a little from one chord to the next, and must not jump over anything.
            mover.radius = mover.radius.max(swing.norm());
            mover.hits_overlap = true;
        }
        Chord { mover, span, placement, swing }
    }

    /// The world's view of what `chord` touched; `None` if that is only an overlap that the mover is not deepening.
    #[inline]
    pub(crate) fn place(&self, chord: &Chord<D>, touch: Touch<D>) -> Option<Touch<D>> {
        if self.wobble > 0.0 && !(self.mover.hits_overlap && chord.span[0] == 0.0) {
            let half_axis = chord.mover.half_axis;
            let along = touch.offset.dot(&half_axis) / half_axis.norm_squared();
            if (chord.mover.motion() + chord.swing * along).dot(&touch.normal) >= 0.0 {
                return None;
            }
        }
        let [first, last] = chord.span;
        let fraction = (first + (last - first) * touch.fraction).min(1.0);
        let has_turned = self.track.motion.turns() && self.moments[0] < self.moments[1];
        let placement =
            if has_turned { self.track.at(self.moment(fraction)) } else { chord.placement };
        Some(placement.place_touch(Touch { fraction, ..touch }))
    }
}

impl<const D: usize> Chord<D> {
    /// The whole of a path past a shape that stands still.
    #[inline]
    pub(crate) fn still(placement: Placement<D>, mover: &Mover<D>) -> Self {
        Self {
            mover: placement.localize(mover),
            span: [0.0, 1.0],
            placement,
            swing: Exact::zeros(),
        }
    }
}
