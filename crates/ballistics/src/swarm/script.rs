//! Changing every round where it lies.

use super::id::RoundId;
use super::pool::Swarm;
use super::shard::Slots;
use super::storage::{Vectors, WIDTH, proximity, read, write};
use crate::round::{is_same, validate};
use springald_math::InvalidValue;
use springald_math::internal::check;
use springald_math::internal::lanes::{Baseline, Lanes, Mask, Packed, SetBits, Simd, Vector};
use springald_physics::dynamics::Projectile;
use springald_physics::world::Layers;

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

/// What came of changing them.
#[derive(Default)]
struct Changed {
    /// With the reach of any fuse, of the rounds whose radius changed.
    largest_radius: f32,
    /// With its slot.
    first_error: Option<(usize, InvalidValue)>,
}

impl Changed {
    #[cold]
    fn refuse(&mut self, slot: usize, error: InvalidValue) {
        if self.first_error.as_ref().is_none_or(|(first, _)| slot < *first) {
            self.first_error = Some((slot, error));
        }
    }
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
        let Self { blocks, flags, slots, steps_saved, proximities, now, .. } = self;
        let slots = Slots { first: 0, blocks, flags, slots, steps_saved };
        let changed = slots.change((proximities, *now), change);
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
        use rayon::prelude::*;
        let Self { blocks, flags, slots, steps_saved, proximities, now, .. } = self;
        let changed = Slots { first: 0, blocks, flags, slots, steps_saved }
            .par_split(1)
            .map(|slots| slots.change((proximities, *now), &change))
            .reduce(Changed::default, |earlier, later| Changed {
                largest_radius: earlier.largest_radius.max(later.largest_radius),
                first_error: earlier.first_error.or(later.first_error),
            });
        self.take_in(changed)
    }

    fn take_in(&mut self, changed: Changed) -> Result<(), InvalidValue> {
        self.largest_radius = self.largest_radius.max(changed.largest_radius);
        changed.first_error.map_or(Ok(()), |(_, error)| Err(error))
    }
}

impl<const D: usize, U> Slots<'_, D, U> {
    /// Once `change` is inlined, the compiler can see which fields it leaves alone, and drops all that is about those.
    #[inline(always)]
    fn change(
        self,
        (proximities, now): (&[f32], u32),
        mut change: impl FnMut(&mut RoundMut<'_, D, U>),
    ) -> Changed {
        let Self { first, blocks, flags, slots, .. } = self;
        let mut changed = Changed::default();
        let blocks = blocks.iter_mut().zip(flags).zip(slots.chunks_mut(WIDTH));
        for (((block, flags), slots), first) in blocks.zip((first..).step_by(WIDTH)) {
            let velocities = block.motion.velocity;
            let mut moved = 0;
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
                let expires = now.wrapping_add(ticks_remaining);
                let stays = is_same_place(&body, &old)
                    && is_same(&[radius], &[slot.radius])
                    && layers == slot.layers;
                // A new velocity alone is checked below, with the rest of its block.
                if !stays || expires != slot.expires {
                    let proximity = proximity(proximities, first + lane);
                    if let Err(error) = validate(body, [radius, proximity], None) {
                        changed.refuse(first + lane, error);
                        continue;
                    }
                    slot.expires = expires;
                    flags.check_by(expires, now);
                    changed.largest_radius = changed.largest_radius.max(radius + proximity);
                }
                write(&mut block.motion.velocity, lane, body.velocity);
                if !stays {
                    block.set_body(lane, &body);
                    slot.radius = radius;
                    slot.layers = layers;
                    flags.ignored.forget(lane);
                    moved |= 1 << lane;
                }
            }

            let [swerved, are_bad] = compare(&velocities, &block.motion.velocity);
            for lane in SetBits((are_bad & flags.alive).into()) {
                if let Err(error) =
                    check::vector::<f32, D>("velocity", read(&block.motion.velocity, lane))
                {
                    changed.refuse(first + lane, error);
                }
                write(&mut block.motion.velocity, lane, read(&velocities, lane));
            }
            flags.swerving |= swerved | moved;
            block.wake(flags, swerved | moved);
        }
        changed
    }
}

/// The lanes whose bits have changed, and those that are not finite.
#[inline(always)]
fn compare<const D: usize>(old: &Vectors<D>, new: &Vectors<D>) -> [u8; 2] {
    type Wide = <Baseline as Simd>::F32x8;
    let mut differences = [0; WIDTH];
    for axis in 0..D {
        for lane in 0..WIDTH {
            differences[lane] |= old[axis][lane].to_bits() ^ new[axis][lane].to_bits();
        }
    }
    let changed =
        Wide::splat(0.0).lt(Wide::load(&differences.map(|bits| f32::from(bits != 0)))).bits();
    let is_finite = Vector::<Wide, D>::load(new).abs().all_le(Vector([Wide::splat(f32::MAX); D]));
    [changed as u8, !is_finite.bits() as u8]
}

/// Whether two bodies have the same bits, but for their velocities.
#[inline(always)]
pub(super) fn is_same_place<const D: usize>(
    a: &Projectile<f32, D>,
    b: &Projectile<f32, D>,
) -> bool {
    is_same(a.position.as_slice(), b.position.as_slice())
        & is_same(&[a.time, a.mass, a.drag_scale], &[b.time, b.mass, b.drag_scale])
}
