//! A static world as it is saved: its slots, the order in which the empty ones are filled, and this tick's moves.

use super::{BroadPhase, Journal, Object, Slot, StaticWorld};
use crate::world::past::Move;
use crate::world::shape::Shared;
use crate::world::{Layers, Material, ObjectId, RigidMotion, Shape, ShapePose};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use springald_math::internal::Bounded;
use springald_math::{Digest, SVector};
use std::collections::BTreeMap;

const MAX_SLOTS: usize = StaticWorld::<3>::MAX_OBJECTS;

struct SavedObject<S, const D: usize> {
    shape: S,
    layers: Layers,
    material: Material,
    pose: ShapePose<D>,
    conveyor: SVector<f32, D>,
}

springald_math::versioned!(SavedObject<S, const D> as "Object" {
    shape,
    layers,
    material,
    #[added(2)] pose = ShapePose::default(),
    #[added(2)] conveyor = SVector::zeros(),
});

impl<S, const D: usize> SavedObject<S, D> {
    fn of(&Object { layers, material, pose, conveyor, .. }: &Object<D>, shape: S) -> Self {
        Self { shape, layers, material, pose, conveyor }
    }

    /// The object, once `find` has its shape.
    fn load<E: de::Error>(
        self,
        find: impl FnOnce(S) -> Result<Shape<D>, E>,
    ) -> Result<Object<D>, E> {
        let Self { shape, layers, material, pose, conveyor } = self;
        let object = Object { shape: find(shape)?, layers, material, pose, conveyor };
        object.validate().map(|()| object).map_err(E::custom)
    }
}

impl<const D: usize> Serialize for Object<D> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.validate().map_err(ser::Error::custom)?;
        SavedObject::of(self, &self.shape).serialize(serializer)
    }
}

impl<'de, const D: usize> Deserialize<'de> for Object<D> {
    fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        SavedObject::deserialize(deserializer)?.load(Ok)
    }
}

struct Saved<Slots, const D: usize> {
    /// Each slot's generation and object.
    slots: Slots,
    free: Vec<u32>,
    /// By rising object.
    moves: Vec<SavedMove<D>>,
}

struct SavedMove<const D: usize> {
    object: ObjectId,
    motion: RigidMotion<D>,
    end: ShapePose<D>,
    dt: f32,
}

springald_math::versioned!(SavedMove<const D> as "Move" { object, motion, end, dt });

springald_math::versioned!(Saved<Slots, const D> as "StaticWorld" {
    slots,
    free as Bounded<_, MAX_SLOTS>,
    #[added(2)] moves as Bounded<_, MAX_SLOTS> = Vec::new(),
});

type Loaded<const D: usize> = Bounded<(u32, Option<SavedObject<Shared<Shape<D>>, D>>), MAX_SLOTS>;

impl<const D: usize> Serialize for StaticWorld<D> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut owners = BTreeMap::new();
        let slots = self.slots.iter().zip(0..).map(|(slot, index)| {
            let object = slot.object.as_ref().map(|object| {
                let owner = object.shape.identity().map(|key| *owners.entry(key).or_insert(index));
                let earlier = owner.filter(|&owner| owner != index);
                SavedObject::of(object, earlier.map_or(Shared::Own(&object.shape), Shared::SameAs))
            });
            (slot.generation, object)
        });
        let slots: Vec<_> = slots.collect();
        let moves = self.slots.iter().filter_map(|slot| self.movers.of(slot));
        let moves = moves
            .map(|&Move { object, motion, end, dt, .. }| SavedMove { object, motion, end, dt })
            .collect();
        Saved { slots, free: self.free.clone(), moves }.serialize(serializer)
    }
}

impl<'de, const D: usize> Deserialize<'de> for StaticWorld<D> {
    fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        let Saved { slots: Bounded(saved), free, moves } =
            Saved::<Loaded<D>, D>::deserialize(deserializer)?;
        let mut slots = Vec::<Slot<D>>::with_capacity(saved.len());
        for (generation, object) in saved {
            let object = object.map(|object| object.load(|shape| find_shape(shape, &slots)));
            slots.push(Slot::new(generation, object.transpose()?));
        }
        if let Some(index) = mislisted(&slots, &free) {
            return Err(de::Error::custom(format_args!(
                "the free list must name each empty slot once, and is wrong about slot {index}"
            )));
        }
        let broad_phase = BroadPhase::new(slots.iter().map(Slot::bounds));
        let mut world = Self { slots, free, broad_phase, ..Self::new() };
        world.count = world.iter().count();
        if !moves.is_sorted_by(|earlier, later| earlier.object < later.object) {
            return Err(de::Error::custom("a world's moves must be in rising order of object"));
        }
        for SavedMove { object, motion, end, dt } in moves {
            world.begin(object, motion, end, dt).map_err(de::Error::custom)?;
        }
        world.journal = Journal::starting_at(world.checksum());
        Ok(world)
    }
}

fn find_shape<E: de::Error, const D: usize>(
    shape: Shared<Shape<D>>,
    earlier: &[Slot<D>],
) -> Result<Shape<D>, E> {
    match shape {
        Shared::Own(shape) => Ok(shape),
        Shared::SameAs(slot) => {
            let owner = earlier.get(slot as usize).and_then(|slot| slot.object.as_ref());
            owner.map(|owner| owner.shape.clone()).ok_or_else(|| {
                E::custom(format_args!(
                    "a shape is that of slot {slot}, which holds no earlier one"
                ))
            })
        }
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
