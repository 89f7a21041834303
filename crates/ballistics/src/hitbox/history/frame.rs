//! One tick of a history, and how its hitboxes are found again in the next.

use super::blend::bounds_on_the_way;
use crate::hitbox::{Hitbox, HitboxIndex};
use springald_math::Aabb;
use springald_physics::world::internal::Moves;

/// In place of an index, for a hitbox that has no counterpart.
const GONE: u32 = u32::MAX;

/// A hitbox's entity, tag and index.
type Key = (u64, u32, u32);

#[derive(Debug, Default)]
pub(super) struct Frame<const D: usize> {
    /// Once linked, it finds each hitbox anywhere on the way to its counterpart.
    pub(super) index: HitboxIndex<D>,
    /// Once linked, each hitbox's counterpart in the next frame: it has the same entity and tag, and as many like it before it.
    counterparts: Vec<u32>,
    pub(super) moves: Moves<D>,
}

/// Working memory for [`Frame::link`].
#[derive(Debug, Default)]
pub(super) struct LinkScratch<const D: usize> {
    keys: [Vec<Key>; 2],
    boxes: Vec<Aabb<f32, D>>,
}

impl<const D: usize> Frame<D> {
    pub(super) fn hitboxes(&self) -> &[Hitbox<D>] {
        self.index.hitboxes()
    }

    /// Replaces its hitboxes with valid ones, which are likely to be much as in `previous`.
    pub(super) fn record(&mut self, hitboxes: &[Hitbox<D>], previous: &Self) {
        self.index.start_from(&previous.index);
        self.index.fill(hitboxes);
        self.counterparts.clear();
        self.counterparts.resize(hitboxes.len(), GONE);
    }

    /// The counterpart of hitbox `index` in `next`, which it was last linked to.
    #[inline]
    pub(super) fn counterpart<'a>(&self, index: usize, next: &'a Self) -> Option<&'a Hitbox<D>> {
        next.hitboxes().get(self.counterparts[index] as usize)
    }

    /// Prepares for blending toward `next`.
    pub(super) fn link(&mut self, next: &Self, scratch: &mut LinkScratch<D>) {
        self.find_counterparts(next, &mut scratch.keys);
        scratch.boxes.clear();
        scratch.boxes.extend(self.counterparts.iter().enumerate().map(|(index, &counterpart)| {
            let counterpart = counterpart as usize;
            let bounds = &self.index.boxes()[index];
            next.hitboxes().get(counterpart).map_or(*bounds, |later| {
                bounds_on_the_way(
                    [&self.hitboxes()[index], later],
                    [bounds, &next.index.boxes()[counterpart]],
                )
            })
        }));
        self.index.widen(&scratch.boxes);
    }

    fn find_counterparts(&mut self, next: &Self, keys: &mut [Vec<Key>; 2]) {
        let frames = [self.index.hitboxes(), next.hitboxes()];
        for (keys, hitboxes) in keys.iter_mut().zip(frames) {
            keys.clear();
            keys.extend(hitboxes.iter().zip(0..).map(|(it, index)| (it.entity, it.tag, index)));
        }
        // Two lists that are alike pair up as they stand.
        if keys[0] != keys[1] {
            keys.iter_mut().for_each(|keys| keys.sort_unstable());
        }
        let mut later = keys[1].iter().peekable();
        for &(entity, tag, index) in &keys[0] {
            while later.next_if(|key| (key.0, key.1) < (entity, tag)).is_some() {}
            let found = later.next_if(|key| (key.0, key.1) == (entity, tag));
            self.counterparts[index as usize] = found.map_or(GONE, |key| key.2);
        }
    }
}

impl<const D: usize> Clone for Frame<D> {
    springald_math::clone_fields!(index, counterparts, moves);
}

impl<const D: usize> Clone for LinkScratch<D> {
    springald_math::clone_fields!(keys, boxes);
}
