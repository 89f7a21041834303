//! Changing every round where it lies.

use super::id::RoundId;
use super::pool::Swarm;
use super::storage::{Block, Flags, Slot, WIDTH, proximity, write};
use crate::round::{is_same, validate};
use springald_math::InvalidValue;
use springald_physics::dynamics::Projectile;
use springald_physics::world::{Layers, MAX_COORDINATE};

/// A round, as [`Swarm::update_all`] lends it. The fields are those of a [`Round`](crate::round::Round).
#[derive(Debug)]
#[non_exhaustive]
pub struct RoundMut<'a, const D: usize, U> {
    /// Its position, velocity, mass and drag. Its [`time`](Projectile::time) is its age in seconds.
    pub body: Projectile<f32, D>,
    /// In metres; 0 for a point.
    pub radius: f32,
    /// The moves that it has left. With none, the next step reports it as an [`Expiry`](super::Expiry).
    pub ticks_remaining: u32,
    /// It hits only objects and hitboxes on these layers.
    pub layers: Layers,
    /// What it carries.
    pub data: &'a mut U,
    id: RoundId,
}

impl<const D: usize, U> RoundMut<'_, D, U> {
    /// Which round it is.
    pub fn id(&self) -> RoundId {
        self.id
    }
}

/// Some whole blocks of a swarm.
struct Part<'a, const D: usize, U> {
    first_slot: usize,
    blocks: &'a mut [Block<D>],
    flags: &'a mut [Flags],
    slots: &'a mut [Slot<U>],
    proximities: &'a [f32],
    now: u32,
}

/// What came of changing them.
#[derive(Default)]
struct Changed {
    /// With the reach of any fuse, of the rounds whose radius changed.
    largest_radius: f32,
    first_error: Option<InvalidValue>,
}

impl<const D: usize, U> Swarm<D, U> {
    /// Lets `change` at every round in flight, by rising id: to curve, slow or aim bullets by the game's own script.
    ///
    /// It costs about what a loop over a `Vec` does, and nothing for the fields that `change` leaves alone. For the rest of
    /// a round, such as its target, there is [`update`](Self::update).
    ///
    /// ```
    /// use springald_ballistics::round::Round;
    /// use springald_ballistics::swarm::Swarm;
    ///
    /// let mut swarm = Swarm::new();
    /// swarm.spawn(Round::new([0.0, 0.0], [3.0, 0.0]).with_data(0.5))?;
    /// swarm.update_all(|round| round.body.velocity.y += *round.data)?;
    /// assert_eq!(swarm.iter().next().unwrap().velocity.y, 0.5);
    /// # Ok::<(), springald_ballistics::math::InvalidValue>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first bad number that is given to a round. Every round is still visited, and one that is given a bad number
    /// keeps all its old ones.
    #[inline]
    #[doc(alias = "for_each", alias = "iter_mut")]
    pub fn update_all(
        &mut self,
        change: impl FnMut(&mut RoundMut<'_, D, U>),
    ) -> Result<(), InvalidValue> {
        let Self { blocks, flags, slots, proximities, now, .. } = self;
        let changed = Part { first_slot: 0, blocks, flags, slots, proximities, now: *now }.change(change);
        self.take_in(changed)
    }

    /// [`Swarm::update_all`] on rayon's threads, in no order.
    ///
    /// # Errors
    ///
    /// As for [`Swarm::update_all`]: the error is that of the round with the lowest id.
    #[cfg(feature = "parallel")]
    pub fn par_update_all(
        &mut self,
        change: impl Fn(&mut RoundMut<'_, D, U>) + Sync,
    ) -> Result<(), InvalidValue>
    where
        U: Send,
    {
        use super::storage::CHUNK;
        use rayon::prelude::*;
        let Self { blocks, flags, slots, proximities, now, .. } = self;
        let blocks = blocks.par_chunks_mut(CHUNK / WIDTH).zip(flags.par_chunks_mut(CHUNK / WIDTH));
        let parts = blocks.zip(slots.par_chunks_mut(CHUNK)).enumerate();
        let changed = parts
            .map(|(chunk, ((blocks, flags), slots))| {
                let first_slot = chunk * CHUNK;
                Part { first_slot, blocks, flags, slots, proximities, now: *now }.change(&change)
            })
            .reduce(Changed::default, |earlier, later| Changed {
                largest_radius: earlier.largest_radius.max(later.largest_radius),
                first_error: earlier.first_error.or(later.first_error),
            });
        self.take_in(changed)
    }

    fn take_in(&mut self, changed: Changed) -> Result<(), InvalidValue> {
        self.largest_radius = self.largest_radius.max(changed.largest_radius);
        changed.first_error.map_or(Ok(()), Err)
    }
}

impl<const D: usize, U> Part<'_, D, U> {
    /// Once `change` is inlined, the compiler can see which fields it leaves alone, and drops all that is about those.
    #[inline(always)]
    fn change(self, mut change: impl FnMut(&mut RoundMut<'_, D, U>)) -> Changed {
        let Self { first_slot, blocks, flags, slots, proximities, now } = self;
        let mut changed = Changed::default();
        let blocks = blocks.iter_mut().zip(flags).zip(slots.chunks_mut(WIDTH));
        for (((block, flags), slots), first) in blocks.zip((first_slot..).step_by(WIDTH)) {
            let mut swerved = 0;
            for (lane, slot) in slots.iter_mut().enumerate().take(WIDTH) {
                let Some(data) = &mut slot.data else { continue };
                let old = block.body(&block.motion, lane);
                let mut round = RoundMut {
                    body: old,
                    radius: slot.radius,
                    ticks_remaining: slot.expires.wrapping_sub(now),
                    layers: slot.layers,
                    data,
                    id: RoundId { index: (first + lane) as u32, generation: slot.generation },
                };
                change(&mut round);
                let RoundMut { body, radius, ticks_remaining, layers, .. } = round;

                let only_swerves = is_same_place(&body, &old)
                    && is_same(&[radius], &[slot.radius])
                    && layers == slot.layers;
                if only_swerves && body.velocity.abs().sum() < MAX_COORDINATE {
                    let swerves = !is_same(body.velocity.as_slice(), old.velocity.as_slice());
                    swerved |= u8::from(swerves) << lane;
                    write(&mut block.motion.velocity, lane, body.velocity);
                } else {
                    let proximity = proximity(proximities, first + lane);
                    if let Err(error) = validate(body, [radius, proximity], None) {
                        changed.first_error.get_or_insert(error);
                        continue;
                    }
                    block.set_body(lane, &body);
                    swerved |= 1 << lane;
                    (slot.radius, slot.layers) = (radius, layers);
                    flags.ignored.forget(lane);
                    changed.largest_radius = changed.largest_radius.max(radius + proximity);
                }
                let expires = now.wrapping_add(ticks_remaining);
                if expires != slot.expires {
                    slot.expires = expires;
                    flags.check_by(expires, now);
                }
            }
            flags.swerving |= swerved;
            block.wake(flags, swerved);
        }
        changed
    }
}

/// Whether two bodies have the same bits, but for their velocities.
#[inline(always)]
pub(super) fn is_same_place<const D: usize>(a: &Projectile<f32, D>, b: &Projectile<f32, D>) -> bool {
    is_same(a.position.as_slice(), b.position.as_slice())
        & is_same(&[a.time, a.mass, a.drag_scale], &[b.time, b.mass, b.drag_scale])
}
