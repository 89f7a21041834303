//! How rounds lie in memory. What every step reads is in blocks of eight; the rest is set aside.

use super::free_box::NextBox;
use super::ignored::Ignored;
use crate::round::{Course, FreeBox};
use springald_math::internal::lanes::{Packed, Vector};
use springald_math::internal::prefetch;
use springald_math::{Aabb, SVector};
use springald_physics::dynamics::Projectile;
use springald_physics::world::Layers;

pub(super) const WIDTH: usize = 8;

/// Slots that are never split between threads, so that nothing depends on how many there are.
pub(super) const CHUNK: usize = 4096;

pub(super) const MAX_ROUNDS: usize = 1 << 24;

/// A vector for each lane, as an array for each axis.
pub(super) type Vectors<const D: usize> = [[f32; WIDTH]; D];

#[inline(always)]
pub(super) fn read<const D: usize>(vectors: &Vectors<D>, lane: usize) -> SVector<f32, D> {
    let mut vector = [0.0; D];
    for axis in 0..D {
        vector[axis] = vectors[axis][lane % WIDTH];
    }
    vector.into()
}

#[inline(always)]
pub(super) fn write<const D: usize>(
    vectors: &mut Vectors<D>,
    lane: usize,
    vector: SVector<f32, D>,
) {
    for axis in 0..D {
        vectors[axis][lane % WIDTH] = vector[axis];
    }
}

/// Sets a slot's entry in a table that reaches only as far as the last that ever had one other than the default.
#[inline(always)]
pub(super) fn set_rare<V: Copy + Default + PartialEq>(table: &mut Vec<V>, slot: usize, value: V) {
    if value != V::default() && table.len() <= slot {
        table.resize(slot + 1, V::default());
    }
    if let Some(entry) = table.get_mut(slot) {
        *entry = value;
    }
}

/// The reach of a slot's fuse, from such a table.
#[inline(always)]
pub(super) fn proximity(table: &[f32], slot: usize) -> f32 {
    table.get(slot).copied().unwrap_or(0.0)
}

/// What a step changes.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub(super) struct Motion<const D: usize> {
    pub(super) position: Vectors<D>,
    pub(super) velocity: Vectors<D>,
    pub(super) age: [f32; WIDTH],
}

impl<const D: usize> Motion<D> {
    #[inline(always)]
    pub(super) fn of<L: Packed<WIDTH, Scalar = f32>>(
        [position, velocity]: [Vector<L, D>; 2],
        age: L,
    ) -> Self {
        Self { position: position.to_arrays(), velocity: velocity.to_arrays(), age: age.to_array() }
    }

    /// The positions and the velocities.
    #[inline(always)]
    pub(super) fn lanes<L: Packed<WIDTH, Scalar = f32>>(&self) -> [Vector<L, D>; 2] {
        [Vector::load(&self.position), Vector::load(&self.velocity)]
    }
}

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(super) struct Block<const D: usize> {
    pub(super) motion: Motion<D>,
    pub(super) mass: [f32; WIDTH],
    pub(super) drag_scale: [f32; WIDTH],
    /// Each lane's [`FreeBox`], which its position satisfies unless `until` is past.
    pub(super) until: [f32; WIDTH],
    pub(super) inside: [Vectors<D>; 2],
    pub(super) drift: Vectors<D>,
}

impl<const D: usize> Block<D> {
    pub(super) const EMPTY: Self = Self {
        motion: Motion {
            position: [[0.0; WIDTH]; D],
            velocity: [[0.0; WIDTH]; D],
            age: [0.0; WIDTH],
        },
        mass: [1.0; WIDTH],
        drag_scale: [0.0; WIDTH],
        inside: [[[0.0; WIDTH]; D]; 2],
        drift: [[0.0; WIDTH]; D],
        until: [f32::NEG_INFINITY; WIDTH],
    };

    /// A lane's body, as `motion` has it.
    #[inline(always)]
    pub(super) fn body(&self, motion: &Motion<D>, lane: usize) -> Projectile<f32, D> {
        let lane = lane % WIDTH;
        let mut body = Projectile::new_unchecked(
            read(&motion.position, lane),
            read(&motion.velocity, lane),
            self.mass[lane],
        );
        body.time = motion.age[lane];
        body.drag_scale = self.drag_scale[lane];
        body
    }

    /// Sets a lane's body, and forgets its free box.
    #[inline(always)]
    pub(super) fn set_body(&mut self, lane: usize, body: &Projectile<f32, D>) {
        let lane = lane % WIDTH;
        write(&mut self.motion.position, lane, body.position);
        write(&mut self.motion.velocity, lane, body.velocity);
        self.motion.age[lane] = body.time;
        self.mass[lane] = body.mass;
        self.drag_scale[lane] = body.drag_scale;
        self.forget(lane);
    }

    /// Starts fetching what [`Self::set_body`] writes.
    #[inline(always)]
    pub(super) fn expect_body(&self) {
        prefetch(&self.motion);
        prefetch(&self.drag_scale[0]);
        prefetch(&self.until[0]);
    }

    pub(super) fn free_box(&self, lane: usize) -> FreeBox<D> {
        let inside = Aabb::new(read(&self.inside[0], lane), read(&self.inside[1], lane));
        FreeBox { inside, drift: read(&self.drift, lane), until: self.until[lane % WIDTH] }
    }

    #[inline(always)]
    pub(super) fn set_free_box(&mut self, lane: usize, free_box: &FreeBox<D>) {
        write(&mut self.inside[0], lane, free_box.inside.min);
        write(&mut self.inside[1], lane, free_box.inside.max);
        write(&mut self.drift, lane, free_box.drift);
        self.until[lane % WIDTH] = free_box.until;
    }

    #[inline(always)]
    pub(super) fn forget(&mut self, lane: usize) {
        self.until[lane % WIDTH] = f32::NEG_INFINITY;
    }
}

/// A block's summary, kept apart so that an empty block is passed over without being fetched.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Flags {
    /// A bit for each lane that holds a round.
    pub(super) alive: u8,
    /// The rest of the masks mean nothing for other lanes. These rounds' ticks are more than their free steps: they are on a
    /// surface or inside a wall.
    pub(super) in_contact: u8,
    /// Those that steer themselves in the next step.
    pub(super) homing: u8,
    /// Those that have been steered since they last sought a free box.
    pub(super) swerving: u8,
    pub(super) asleep: u8,
    /// No lane expires before this tick.
    pub(super) next_check: u32,
    pub(super) ignored: Ignored,
}

impl Flags {
    /// Makes sure that the block is checked for expiries by `tick`. Ticks wrap, so they are compared by their distance from `now`.
    #[inline(always)]
    pub(super) fn check_by(&mut self, tick: u32, now: u32) {
        if tick.wrapping_sub(now) < self.next_check.wrapping_sub(now) {
            self.next_check = tick;
        }
    }

    /// Whether a lane has been steered since this was last asked.
    #[inline(always)]
    pub(super) fn take_swerving(&mut self, lane: usize) -> bool {
        let was_swerving = self.swerving >> lane & 1 == 1;
        self.swerving &= !(1 << lane);
        was_swerving
    }

    /// Inside a wall, a round does not steer.
    #[inline(always)]
    pub(super) fn set_state(&mut self, lane: usize, state: State) {
        let set =
            |mask: &mut u8, is_set: bool| *mask = *mask & !(1 << lane) | u8::from(is_set) << lane;
        set(&mut self.in_contact, state.is_supported || state.is_in_wall);
        set(&mut self.homing, state.has_homing && !state.is_in_wall);
    }
}

/// What a round's flags follow from.
#[derive(Clone, Copy, Default)]
pub(super) struct State {
    pub(super) has_homing: bool,
    pub(super) is_supported: bool,
    pub(super) is_in_wall: bool,
}

/// The rest of a slot. Options are split into a flag and a value, and nothing is aligned to 8, to fit a round in 128 bytes.
#[derive(Clone, Debug)]
pub(super) struct Slot<U> {
    pub(super) generation: u32,
    /// The tick at which it has no moves left.
    pub(super) expires: u32,
    pub(super) radius: f32,
    pub(super) layers: Layers,
    shooter: [u8; 8],
    has_shooter: bool,
    pub(super) has_memory: bool,
    pub(super) is_supported: bool,
    pub(super) next_box: NextBox,
    /// `None` in an empty slot.
    pub(super) data: Option<U>,
}

impl<U> Slot<U> {
    pub(super) fn empty(generation: u32) -> Self {
        Self {
            generation,
            expires: 0,
            radius: 0.0,
            layers: Layers::NONE,
            shooter: [0; 8],
            has_shooter: false,
            has_memory: false,
            is_supported: false,
            next_box: NextBox::default(),
            data: None,
        }
    }

    #[inline(always)]
    pub(super) fn course<const D: usize>(
        &self,
        body: Projectile<f32, D>,
        proximity: f32,
    ) -> Course<f32, D> {
        Course {
            body,
            radius: self.radius,
            proximity,
            layers: self.layers,
            shooter: self.shooter(),
            is_supported: self.is_supported,
        }
    }

    #[inline(always)]
    pub(super) fn shooter(&self) -> Option<u64> {
        self.has_shooter.then_some(u64::from_ne_bytes(self.shooter))
    }

    #[inline(always)]
    pub(super) fn set_shooter(&mut self, shooter: Option<u64>) {
        self.has_shooter = shooter.is_some();
        self.shooter = shooter.unwrap_or(0).to_ne_bytes();
    }

    /// Empties the slot, which is `lane` of `flags`' block, so that its old id names nothing.
    #[inline(always)]
    pub(super) fn vacate(&mut self, flags: &mut Flags, lane: usize) -> Option<U> {
        debug_assert!(
            flags.alive >> lane & 1 == 1 && self.data.is_some(),
            "the slot holds a round"
        );
        flags.alive &= !(1 << lane);
        flags.asleep &= !(1 << lane);
        self.generation = self.generation.wrapping_add(1);
        self.data.take()
    }
}
