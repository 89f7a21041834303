//! What a round remembers, so as to meet nothing twice.

use super::wall::Wall;
use crate::hitbox::{Hitbox, Hits};
use springald_math::{Checksum, Digest};

/// Which of the hitboxes that count once for their entity a round has met. It meets a solid one once, and a trigger zone once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Met {
    Solid,
    Trigger,
    Both,
    /// Only those that count otherwise.
    Neither,
}

impl Met {
    fn of<const D: usize>(hitbox: &Hitbox<D>) -> Self {
        match hitbox.hits {
            Hits::OncePerEntity if hitbox.is_trigger => Self::Trigger,
            Hits::OncePerEntity => Self::Solid,
            _ => Self::Neither,
        }
    }

    /// Whether `hitbox`, which is the entity's, is of a kind that has been met.
    #[inline(always)]
    pub(crate) fn covers<const D: usize>(self, hitbox: &Hitbox<D>) -> bool {
        hitbox.hits == Hits::OncePerEntity && (self == Self::Both || self == Self::of(hitbox))
    }

    fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Neither, met) | (met, Self::Neither) => met,
            _ if self == other => self,
            _ => Self::Both,
        }
    }
}

/// A hitbox's entity and tag, and whether it is a trigger zone.
pub(crate) type Part = (u64, u32, bool);

#[inline(always)]
pub(crate) fn part<const D: usize>(hitbox: &Hitbox<D>) -> Part {
    (hitbox.entity, hitbox.tag, hitbox.is_trigger)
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
    /// In rising order: the hitboxes that it has met which count once for their tag, and those that count every time
    /// and that it last went into.
    pub(crate) parts: Vec<Part>,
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
        self.parts.clear();
        self.walls.clear();
    }

    /// Metres to go until it is clear of every still wall, if it is in any wall.
    #[inline]
    pub(super) fn way_through(&self) -> Option<f32> {
        let metres = |wall: &Wall| if wall.speed.is_some() { 0.0 } else { wall.remaining };
        self.walls.iter().map(metres).reduce(f32::max)
    }

    /// How long it takes to get clear of every wall, in ticks of `dt` seconds in which it flies `step` metres.
    pub(super) fn ticks_in_walls(&self, step: f32, dt: f32) -> f32 {
        let ticks = |wall: &Wall| wall.remaining / wall.speed.map_or(step, |speed| speed * dt);
        self.walls.iter().map(ticks).fold(0.0, f32::max)
    }

    /// Whether it has had the only hit on `hitbox` that it can.
    #[inline]
    pub(crate) fn has_met<const D: usize>(&self, hitbox: &Hitbox<D>) -> bool {
        if hitbox.hits == Hits::OncePerTag {
            return self.has_part(hitbox);
        }
        let place = self.victims.binary_search(&hitbox.entity);
        place.is_ok_and(|place| self.met[place].covers(hitbox))
    }

    pub(super) fn has_part<const D: usize>(&self, hitbox: &Hitbox<D>) -> bool {
        self.parts.binary_search(&part(hitbox)).is_ok()
    }

    pub(super) fn meet<const D: usize>(&mut self, hitbox: &Hitbox<D>, has_bounced: bool) {
        debug_assert!(!self.has_met(hitbox));
        match self.victims.binary_search(&hitbox.entity) {
            Ok(place) => self.met[place] = self.met[place].and(Met::of(hitbox)),
            Err(place) => {
                self.victims.insert(place, hitbox.entity);
                self.met.insert(place, Met::of(hitbox));
            }
        }
        let is_remembered = match hitbox.hits {
            Hits::OncePerEntity => return,
            Hits::OncePerTag => true,
            Hits::EveryTime => !has_bounced,
        };
        match self.parts.binary_search(&part(hitbox)) {
            Err(place) if is_remembered => self.parts.insert(place, part(hitbox)),
            Ok(place) if !is_remembered => drop(self.parts.remove(place)),
            _ => {}
        }
    }
}

impl Clone for Memory {
    springald_math::clone_fields!(victims, met, parts, walls);
}

impl Digest for Memory {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.victims).add(&(!self.walls.is_empty()).then_some(&self.walls));
        self.met.iter().for_each(|met| met.digest(sum));
        self.parts.iter().for_each(|part| part.digest(sum));
    }
}
