//! A static world as it is saved: its slots, and the order in which the empty ones are filled.

use super::{BroadPhase, Journal, Object, Slot, StaticWorld};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use springald_math::internal::Bounded;
use springald_math::{Aabb, Digest};

const MAX_SLOTS: usize = StaticWorld::<3>::MAX_OBJECTS;

struct Saved<Slots, Free> {
    /// Each slot's generation and object.
    slots: Slots,
    free: Free,
}

springald_math::versioned!(Saved<Slots, Free> as "StaticWorld" { slots, free });

type Loaded<const D: usize> =
    Saved<Bounded<(u32, Option<Object<D>>), MAX_SLOTS>, Bounded<u32, MAX_SLOTS>>;

impl<const D: usize> Serialize for Slot<D> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.generation, &self.object).serialize(serializer)
    }
}

impl<const D: usize> Serialize for StaticWorld<D> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Saved { slots: &self.slots, free: &self.free }.serialize(serializer)
    }
}

impl<'de, const D: usize> Deserialize<'de> for StaticWorld<D> {
    fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        let Saved { slots: Bounded(slots), free: Bounded(free) } =
            Loaded::deserialize(deserializer)?;
        let slots: Vec<_> =
            slots.into_iter().map(|(generation, object)| Slot { generation, object }).collect();
        if let Some(index) = mislisted(&slots, &free) {
            return Err(de::Error::custom(format_args!(
                "the free list must name each empty slot once, and is wrong about slot {index}"
            )));
        }
        let mut world = Self { slots, free, ..Self::new() };
        world.count = world.iter().count();
        let objects = world.slots.iter().map(|slot| slot.object.as_ref());
        let boxes = objects.map(|object| object.map_or_else(Aabb::empty, |it| it.shape.bounds()));
        world.broad_phase = BroadPhase::new(boxes);
        world.journal = Journal::starting_at(world.checksum());
        Ok(world)
    }
}

/// A slot that `free` should name and does not, or should not and does.
fn mislisted<const D: usize>(slots: &[Slot<D>], free: &[u32]) -> Option<usize> {
    let mut is_unlisted: Vec<_> = slots.iter().map(|slot| slot.object.is_none()).collect();
    let mut listed = free.iter().map(|&index| index as usize);
    listed.find(|&index| !is_unlisted.get_mut(index).is_some_and(core::mem::take)).or_else(|| {
        // In its last generation an empty slot is either waiting or retired.
        (0..slots.len()).find(|&index| is_unlisted[index] && slots[index].generation < u32::MAX)
    })
}
