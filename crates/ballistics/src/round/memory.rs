//! What a round remembers, so as to meet nothing twice.

use super::wall::Wall;
use crate::hitbox::Hitbox;
use springald_math::{Checksum, Digest};

/// Which of an entity's hitboxes a round has met. It meets a solid one once, and a trigger zone once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Met {
    Solid,
    Trigger,
    Both,
}

impl Met {
    fn of<const D: usize>(hitbox: &Hitbox<D>) -> Self {
        if hitbox.is_trigger { Self::Trigger } else { Self::Solid }
    }

    /// Whether `hitbox`, which is the entity's, is of a kind that has been met.
    #[inline(always)]
    pub(crate) fn covers<const D: usize>(self, hitbox: &Hitbox<D>) -> bool {
        self == Self::Both || self == Self::of(hitbox)
    }
}

impl Digest for Met {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&(*self as u8));
    }
}

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Memory {
    /// The entities that it has met, in rising order.
    pub(crate) victims: Vec<u64>,
    /// One for each victim.
    pub(crate) met: Vec<Met>,
    /// The walls that it is in, in the order entered.
    pub(crate) walls: Vec<Wall>,
}

impl Memory {
    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.victims.is_empty() && self.walls.is_empty()
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.victims.clear();
        self.met.clear();
        self.walls.clear();
    }

    /// Metres to go until it is clear of every wall, if it is in any.
    #[inline]
    pub(super) fn way_through(&self) -> Option<f32> {
        self.walls.iter().map(|wall| wall.remaining).reduce(f32::max)
    }

    /// Whether it has met `hitbox`, or another of the entity's of that kind.
    #[inline]
    pub(crate) fn has_met<const D: usize>(&self, hitbox: &Hitbox<D>) -> bool {
        let place = self.victims.binary_search(&hitbox.entity);
        place.is_ok_and(|place| self.met[place].covers(hitbox))
    }

    pub(super) fn meet<const D: usize>(&mut self, hitbox: &Hitbox<D>) {
        debug_assert!(!self.has_met(hitbox));
        match self.victims.binary_search(&hitbox.entity) {
            Ok(place) => self.met[place] = Met::Both,
            Err(place) => {
                self.victims.insert(place, hitbox.entity);
                self.met.insert(place, Met::of(hitbox));
            }
        }
    }
}

impl Clone for Memory {
    springald_math::clone_fields!(victims, met, walls);
}

impl Digest for Memory {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.victims).add(&(!self.walls.is_empty()).then_some(&self.walls));
        self.met.iter().for_each(|met| met.digest(sum));
    }
}
