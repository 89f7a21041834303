//! A cast in the frame of an object that has a pose.

use super::{Finder, Found};
use crate::world::contact::convex::{Mover, Touch};
use crate::world::contact::is_graze;
use crate::world::contact::track::{Chord, Path};
use crate::world::{Cast, Surface};
use springald_math::internal::convert;

/// The cast in `f32` that the sifts follow in place of `mover`, and how far its ends are from the mover's.
///
/// The exact tests still get the mover itself. So two objects that abut leave no crack, whatever their poses.
#[inline(always)]
pub(crate) fn stand_in<const D: usize>(mover: &Mover<D>) -> (Cast<D>, f32) {
    let size = mover.start.amax().max(mover.end.amax()) + mover.half_axis.amax() + mover.radius;
    let blur = (2.0 * f64::from(f32::EPSILON) * size).max(1e-18) as f32;
    let radius = if mover.is_ray() { 0.0 } else { mover.radius as f32 + 2.0 * blur };
    let mut cast =
        Cast::capsule(convert(mover.start), convert(mover.end), radius, convert(mover.half_axis));
    // A ray too short for an `f32` may still cross a surface, and its sift needs a direction.
    if cast.start == cast.end {
        cast.end[0] += 0.5 * blur;
    }
    (cast, blur)
}

/// Passes what one chord touches to the world's answer.
pub(crate) struct InFrame<'a, 'b, const D: usize> {
    found: &'a mut Found<'b, D>,
    path: &'a Path<'a, D>,
    chord: &'a Chord<D>,
    blur: f32,
    /// The answer's, as a fraction of the chord.
    limit: f32,
    #[cfg_attr(not(feature = "world-2d"), expect(dead_code, reason = "only tiles are one-way"))]
    is_scout: bool,
}

impl<'a, 'b, const D: usize> InFrame<'a, 'b, D> {
    /// `blur` is that of the chord's [`stand_in`].
    #[inline]
    pub(crate) fn new(
        found: &'a mut Found<'b, D>,
        (path, chord): (&'a Path<'a, D>, &'a Chord<D>),
        blur: f32,
    ) -> Self {
        let limit = within(chord, found.limit);
        Self { found, path, chord, blur, limit, is_scout: false }
    }

    /// The same, for a chord that stands for many thinner ones.
    pub(crate) fn scouting(self) -> Self {
        Self { is_scout: true, ..self }
    }

    fn keep(&mut self, touch: Touch<D>, surface: Surface) {
        self.found.offer(touch, surface);
        self.limit = within(self.chord, self.found.limit);
    }
}

/// The fraction of `chord` at this fraction of its path, rounded up.
#[inline]
fn within<const D: usize>(chord: &Chord<D>, fraction: f32) -> f32 {
    let [first, last] = chord.span;
    (((f64::from(fraction) - first) / (last - first)) as f32 * (1.0 + f32::EPSILON)).min(1.0)
}

impl<const D: usize> Finder<D> for InFrame<'_, '_, D> {
    #[inline(always)]
    fn mover(&self) -> Mover<D> {
        self.chord.mover
    }

    #[inline(always)]
    fn blur(&self) -> f32 {
        self.blur
    }

    /// A capsule's axis also jumps from one chord to the next.
    #[cfg(feature = "world-2d")]
    #[inline(always)]
    fn leeway(&self) -> Option<f64> {
        let rounding = self.found.leeway().filter(|_| !self.is_scout)?;
        Some(rounding / self.chord.placement.scale + 2.0 * self.chord.swing.norm())
    }

    #[cfg(feature = "world-2d")]
    #[inline(always)]
    fn sees_borders(&self) -> bool {
        self.found.sees_borders()
    }

    #[inline(always)]
    fn limit(&self) -> f32 {
        self.limit
    }

    #[cfg(feature = "world-3d")]
    #[inline(always)]
    fn least_depth(&self) -> f32 {
        self.found.least_depth() / self.chord.placement.scale as f32
    }

    #[cfg(feature = "world-3d")]
    #[inline(always)]
    fn knows(&self, object: crate::world::ObjectId, part: u32) -> bool {
        self.found.knows(object, part)
    }

    #[inline(always)]
    fn wants_exit(&self, has_entry: bool) -> bool {
        self.found.wants_exit(has_entry)
    }

    #[inline(never)]
    fn offer(&mut self, touch: Touch<D>, surface: Surface) {
        if let Some(touch) = self.path.place(self.chord, touch) {
            self.keep(touch, surface);
        }
    }

    #[inline(always)]
    fn offer_sweep(
        &mut self,
        touch: Touch<D>,
        is_stopped: impl Fn(f64) -> bool,
        surface: impl FnOnce() -> Surface,
    ) {
        let Some(touch) = self.path.place(self.chord, touch) else { return };
        let scale = self.chord.placement.scale;
        let motion = self.chord.placement.frame.turn(&self.chord.mover.motion()) * scale;
        if !is_graze(self.found.cast, motion, &touch, |radius| is_stopped(radius / scale)) {
            self.keep(touch, surface());
        }
    }
}
