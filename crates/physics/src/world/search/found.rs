//! What a cast has hit so far.

use super::Finder;
use crate::world::contact::buried::{self, Raycast, Tie};
use crate::world::contact::convex::{Mover, Touch};
use crate::world::contact::is_graze;
use crate::world::{Cast, Hit, Surface};
use core::cmp::Ordering;

/// Fractions that round to the same multiple of 2⁻⁴⁰ are a tie: two kernels that meet one surface differ in their last bits.
const RESOLUTION: f64 = (1_u64 << 40) as f64;

pub(crate) enum Want<'a, const D: usize> {
    /// `retries` is as in [`buried::open_face`].
    First {
        retries: usize,
    },
    /// Is set if there is any.
    Any(&'a mut bool),
    All(&'a mut Vec<Hit<D>>),
}

impl<const D: usize> Want<'_, D> {
    /// Up to `D − 1` seams cross at a point of a flat surface.
    pub(crate) const FIRST: Self = Self::First { retries: D - 1 };
}

pub(crate) struct Found<'a, const D: usize> {
    pub(crate) cast: &'a Cast<D>,
    pub(super) want: Want<'a, D>,
    /// No contact past this fraction can change the answer.
    pub(crate) limit: f32,
    /// A ray's normal is brought to unit length only once it has won.
    best: Option<(Touch<D>, Surface)>,
    /// For a ray whose best hit is one of several at that moment.
    tie: Option<Tie<D>>,
    /// For [`Want::All`]: whether any hit [is at the rim](buried::is_at_rim) of its face.
    has_rim_hit: bool,
}

impl<'a, const D: usize> Found<'a, D> {
    #[inline(always)]
    pub(crate) fn new(cast: &'a Cast<D>, want: Want<'a, D>) -> Self {
        Self { cast, want, limit: 1.0, best: None, tie: None, has_rim_hit: false }
    }

    /// The fraction of the best hit so far, rounded down past its ties.
    pub(crate) fn earliest(&self) -> Option<f64> {
        self.best.map(|(touch, _)| (touch.fraction - 1.0 / RESOLUTION).max(0.0))
    }

    /// How many hits [`Want::All`] has so far.
    #[inline]
    pub(crate) fn count(&self) -> usize {
        if let Want::All(hits) = &self.want { hits.len() } else { 0 }
    }

    /// Thins the hits that came after the `earlier` ones, which are all on one object.
    pub(crate) fn keep_first_of_each_part(&mut self, earlier: usize) {
        let Want::All(hits) = &mut self.want else { return };
        hits[earlier..].sort_unstable_by_key(|hit| (hit.surface.part, hit.fraction.to_bits()));
        hits.dedup_by_key(|hit| (hit.surface.object, hit.surface.part));
    }

    #[inline(always)]
    fn keep(&mut self, touch: Touch<D>, surface: Surface) {
        match &mut self.want {
            Want::First { .. } => {
                let order = self.best.as_ref().map(|(best, _)| moment(&touch).cmp(&moment(best)));
                match order {
                    None | Some(Ordering::Less) => {
                        self.limit =
                            (touch.fraction + 1.0 / RESOLUTION) as f32 * (1.0 + f32::EPSILON);
                        self.best = Some((touch, surface));
                        self.tie = None;
                    }
                    Some(Ordering::Equal) => self.break_tie(touch, surface),
                    Some(Ordering::Greater) => {}
                }
            }
            Want::Any(is_found) => {
                **is_found = true;
                self.limit = -1.0;
            }
            Want::All(hits) => {
                let hit = to_hit(self.cast, touch, surface);
                self.has_rim_hit |= buried::is_at_rim(self.cast, &hit, touch.to_rim);
                hits.push(hit);
                if let count @ 1.. = self.cast.listing.fractions
                    && self.cast.is_ray()
                    && let Some(last) = keep_first(hits, count.into())
                {
                    self.limit =
                        self.limit.min(last * (1.0 + 2.0 * f32::EPSILON) + f32::MIN_POSITIVE);
                }
            }
        }
    }

    /// The deeper overlap wins, then the lower object, then the lower part.
    #[inline(always)]
    fn break_tie(&mut self, touch: Touch<D>, surface: Surface) {
        let Some((best, best_surface)) = &mut self.best else { return };
        if self.cast.is_ray() {
            let is_between_objects = surface.object != best_surface.object;
            self.tie = Some(Tie::with(self.tie, [best.normal, touch.normal], is_between_objects));
        }
        let by_depth = (best.depth as f32).total_cmp(&(touch.depth as f32));
        let by_id = (surface.object, surface.part).cmp(&(best_surface.object, best_surface.part));
        if by_depth.then(by_id) == Ordering::Less {
            *best = touch;
            *best_surface = surface;
        }
    }

    /// For [`Want::First`]. `raycast` asks the same world.
    #[inline(always)]
    pub(crate) fn first(&self, raycast: &Raycast<'_, D>) -> Option<Hit<D>> {
        let (touch, surface) = self.best?;
        let hit = to_hit(self.cast, touch, surface);
        let is_at_seam = self.tie.is_some_and(Tie::is_at_seam)
            || buried::is_at_rim(self.cast, &hit, touch.to_rim);
        if is_at_seam
            && let Want::First { retries } = self.want
            && let Some(face) = buried::open_face(self.cast, hit, retries, raycast)
        {
            let Hit { normal, from_behind, surface, .. } = face;
            return Some(Hit { normal, face_normal: normal, from_behind, surface, ..hit });
        }
        Some(hit)
    }

    /// Ends the search: the hit for [`Want::First`], and the hits put in order for [`Want::All`].
    #[inline(always)]
    pub(crate) fn finish(&mut self, raycast: &Raycast<'_, D>) -> Option<Hit<D>> {
        if let Want::All(hits) = &mut self.want
            && (hits.len() > 1 || self.has_rim_hit)
        {
            sort(hits);
            if self.cast.is_ray() {
                merge_seams(self.cast, hits, self.has_rim_hit, raycast);
            }
        }
        self.first(raycast)
    }
}

impl<const D: usize> Finder<D> for Found<'_, D> {
    #[inline(always)]
    fn mover(&self) -> Mover<D> {
        Mover::new(self.cast)
    }

    #[inline(always)]
    fn blur(&self) -> f32 {
        0.0
    }

    #[cfg(feature = "world-2d")]
    #[inline(always)]
    fn leeway(&self) -> Option<f64> {
        Some(crate::world::contact::rounding(&self.cast.start).into())
    }

    #[cfg(feature = "world-2d")]
    #[inline(always)]
    fn sees_borders(&self) -> bool {
        self.cast.sees_borders
    }

    #[inline(always)]
    fn limit(&self) -> f32 {
        self.limit
    }

    #[cfg(feature = "world-3d")]
    #[inline(always)]
    fn least_depth(&self) -> f32 {
        // A sweep past what turns may also start a later chord in overlap.
        let at_start = self.best.as_ref().filter(|(touch, _)| touch.fraction == 0.0);
        at_start.map_or(0.0, |(touch, _)| touch.depth as f32)
    }

    #[cfg(feature = "world-3d")]
    #[inline(always)]
    fn knows(&self, object: crate::world::ObjectId, part: u32) -> bool {
        self.cast.known.has_either_side(object, part)
    }

    #[inline(always)]
    fn wants_exit(&self, has_entry: bool) -> bool {
        self.cast.exits
            && (!has_entry || matches!(self.want, Want::All(_)) || !self.cast.known.is_empty())
    }

    #[inline(always)]
    fn offer(&mut self, touch: Touch<D>, surface: Surface) {
        if !self.cast.known.has(&surface, touch.from_behind) {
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
        if !is_graze(self.cast, self.mover().motion(), &touch, is_stopped) {
            self.keep(touch, surface());
        }
    }
}

/// Of `hits`, all but the last of which are in order, keeps those at the least `count` fractions. Gives the greatest of
/// those once there are so many.
#[inline(never)]
fn keep_first<const D: usize>(hits: &mut Vec<Hit<D>>, count: usize) -> Option<f32> {
    let (latest, earlier) = hits.split_last()?;
    let place = earlier.partition_point(|hit| hit.fraction <= latest.fraction);
    hits[place..].rotate_right(1);
    let crossings = hits.chunk_by(|a, b| a.fraction == b.fraction);
    let last = crossings.map(|crossing| crossing[0].fraction).nth(count.checked_sub(1)?)?;
    hits.truncate(hits.partition_point(|hit| hit.fraction <= last));
    Some(last)
}

/// Puts hits in path order.
#[inline(never)]
fn sort<const D: usize>(hits: &mut [Hit<D>]) {
    let key = |hit: &Hit<D>| (hit.surface.object, hit.from_behind, hit.surface.part);
    hits.sort_unstable_by(|a, b| {
        (a.fraction.total_cmp(&b.fraction).then(b.depth.total_cmp(&a.depth)))
            .then_with(|| key(a).cmp(&key(b)))
    });
}

/// A ray through a seam meets each triangle there, but crosses once, and enters by a face that lies open.
#[inline(never)]
fn merge_seams<const D: usize>(
    ray: &Cast<D>,
    hits: &mut Vec<Hit<D>>,
    has_rim_hit: bool,
    raycast: &Raycast<'_, D>,
) {
    let has_tie = hits
        .windows(2)
        .any(|pair| pair[0].fraction == pair[1].fraction && pair[0].normal != pair[1].normal);
    if !ray.listing.every_face {
        hits.dedup_by_key(|hit| (hit.fraction, hit.surface.object, hit.from_behind));
    }
    if has_rim_hit || has_tie {
        for hit in hits.iter_mut().filter(|hit| !hit.from_behind) {
            let Some(open) = buried::open_face(ray, *hit, D - 1, raycast) else { continue };
            hit.normal = open.normal;
            hit.face_normal = open.normal;
            if open.surface.object == hit.surface.object {
                hit.surface = open.surface;
            }
        }
    }
}

#[inline(always)]
fn to_hit<const D: usize>(cast: &Cast<D>, touch: Touch<D>, surface: Surface) -> Hit<D> {
    let normal = touch.normal * (1.0 / touch.normal.dot(&touch.normal).sqrt());
    Touch { normal, ..touch }.to_hit(cast, surface)
}

#[inline(always)]
fn moment<const D: usize>(touch: &Touch<D>) -> i64 {
    (touch.fraction * RESOLUTION + 0.5) as i64
}
