//! What a cast has hit so far.

use crate::world::contact::convex::Touch;
use crate::world::{Cast, Hit, Surface};
use core::cmp::Ordering;

/// Fractions that round to the same multiple of 2⁻⁴⁰ are a tie: two kernels that meet one surface differ in their last bits.
const RESOLUTION: f64 = (1_u64 << 40) as f64;

pub(crate) enum Want<'a, const D: usize> {
    First,
    /// Is set if there is any.
    Any(&'a mut bool),
    All(&'a mut Vec<Hit<D>>),
}

pub(crate) struct Found<'a, const D: usize> {
    pub(super) cast: &'a Cast<D>,
    pub(super) want: Want<'a, D>,
    /// No contact past this fraction can change the answer.
    pub(crate) limit: f32,
    /// A ray's normal is brought to unit length only once it has won.
    best: Option<(Touch<D>, Surface)>,
}

impl<'a, const D: usize> Found<'a, D> {
    #[inline(always)]
    pub(crate) fn new(cast: &'a Cast<D>, want: Want<'a, D>) -> Self {
        Self { cast, want, limit: 1.0, best: None }
    }

    #[inline(always)]
    pub(crate) fn offer(&mut self, touch: Touch<D>, surface: Surface) {
        match &mut self.want {
            Want::First => {
                if self
                    .best
                    .as_ref()
                    .is_none_or(|best| precedes((&touch, &surface), (&best.0, &best.1)))
                {
                    self.limit = (touch.fraction + 1.0 / RESOLUTION) as f32 * (1.0 + f32::EPSILON);
                    self.best = Some((touch, surface));
                }
            }
            Want::Any(is_found) => (**is_found, self.limit) = (true, -1.0),
            Want::All(hits) => hits.push(finish(self.cast, touch, surface)),
        }
    }

    /// For [`Want::First`].
    #[inline(always)]
    pub(crate) fn first(&self) -> Option<Hit<D>> {
        let (touch, surface) = self.best?;
        Some(finish(self.cast, touch, surface))
    }

    /// Puts what [`Want::All`] collected in path order. A ray through a seam meets each triangle there, but crosses once.
    pub(crate) fn tidy(cast: &Cast<D>, hits: &mut Vec<Hit<D>>) {
        hits.sort_unstable_by(|a, b| {
            let key = |hit: &Hit<D>| (hit.surface.object, hit.from_behind, hit.surface.part);
            (a.fraction.total_cmp(&b.fraction).then(b.depth.total_cmp(&a.depth)))
                .then_with(|| key(a).cmp(&key(b)))
        });
        if cast.is_ray() {
            hits.dedup_by_key(|hit| (hit.fraction, hit.surface.object, hit.from_behind));
        }
    }
}

#[inline(always)]
fn finish<const D: usize>(cast: &Cast<D>, touch: Touch<D>, surface: Surface) -> Hit<D> {
    let normal = touch.normal * (1.0 / touch.normal.dot(&touch.normal).sqrt());
    Touch { normal, ..touch }.to_hit(cast, surface)
}

#[inline(always)]
fn precedes<const D: usize>(a: (&Touch<D>, &Surface), b: (&Touch<D>, &Surface)) -> bool {
    let moment = |touch: &Touch<D>| (touch.fraction * RESOLUTION + 0.5) as i64;
    let order = moment(a.0).cmp(&moment(b.0));
    order
        .then_with(|| (b.0.depth as f32).total_cmp(&(a.0.depth as f32)))
        .then_with(|| (a.1.object, a.1.part).cmp(&(b.1.object, b.1.part)))
        == Ordering::Less
}
