//! Where the hitboxes were: lag compensation.

use super::{Hitbox, hitscan, validate};
use crate::impact::Impact;
use springald_math::internal::check;
use springald_math::{Checksum, Digest, InvalidValue};
use springald_physics::world::{Cast, World};

/// Why a [`History`] refused.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum HistoryError {
    /// A number is out of its range.
    #[error(transparent)]
    Invalid(#[from] InvalidValue),
    /// The time is older than the history's memory, or has not come yet.
    #[error("tick {tick} is not in the history")]
    NotRecorded {
        /// The time asked for, in ticks.
        tick: f64,
    },
    /// Recording this tick would leave a gap.
    #[error("tick {tick} was recorded when {expected} was next")]
    Skipped {
        /// The tick given.
        tick: u64,
        /// The latest that could have been.
        expected: u64,
    },
}

/// The hitboxes of the last few ticks, so that a server can judge a shot by what the shooter saw.
///
/// ```
/// use springald_ballistics::hitbox::{History, Hitbox};
/// use springald_ballistics::physics::world::{Cast, EmptyWorld};
///
/// let mut history = History::new(60)?;
/// for tick in 100..110 {
///     history.record(tick, &[Hitbox::sphere(7, [20.0, 0.2 * (tick - 100) as f32], 0.05)])?;
/// }
/// // The client drew the target a quarter of the way from tick 100 to tick 101.
/// let shot = Cast::ray([0.0, 0.05], [50.0, 0.05]);
/// assert!(history.hitscan(100.25, &shot, &EmptyWorld, None)?.is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "LagCompensation", alias = "Rewind")]
#[derive(Debug)]
pub struct History<const D: usize> {
    /// A ring: a tick's frame is at the tick modulo the length. That is twice the capacity, since a rollback
    /// brings older ticks into view again.
    frames: Vec<Frame<D>>,
    /// The ticks in the ring.
    kept: core::ops::Range<u64>,
    teleport_distance: f32,
}

#[derive(Debug, Default)]
struct Frame<const D: usize> {
    hitboxes: Vec<Hitbox<D>>,
    /// Each hitbox's entity, tag and index, sorted: how it is found again in the next frame.
    keys: Vec<(u64, u32, u32)>,
}

impl<const D: usize> Frame<D> {
    /// The counterpart here of hitbox `index` of `earlier`: the same entity and tag, and as many like it before it.
    fn counterpart(&self, earlier: &Self, index: usize) -> Option<&Hitbox<D>> {
        let Hitbox { entity, tag, .. } = earlier.hitboxes[index];
        let place = |frame: &Self, index: u32| {
            frame.keys.partition_point(|key| *key < (entity, tag, index))
        };
        let key =
            self.keys.get(place(self, 0) + place(earlier, index as u32) - place(earlier, 0))?;
        ((key.0, key.1) == (entity, tag)).then(|| &self.hitboxes[key.2 as usize])
    }
}

impl<const D: usize> History<D> {
    /// The most ticks that a history remembers: over a minute at 60 Hz.
    pub const MAX_TICKS: usize = 4096;

    /// Ticks are exact in an `f64` up to here.
    const LAST_TICK: f64 = (1_u64 << 52) as f64;

    /// A history that remembers the last `ticks` ticks.
    ///
    /// # Errors
    ///
    /// If `ticks` is 0 or over [`MAX_TICKS`](Self::MAX_TICKS).
    pub fn new(ticks: usize) -> Result<Self, InvalidValue> {
        let frames = vec![Frame::default(); 2 * check::count("ticks", ticks, 1..=Self::MAX_TICKS)?];
        Ok(Self { frames, kept: 0..0, teleport_distance: f32::MAX })
    }

    /// The same history, but a hitbox that moves further than `distance` between ticks has been
    /// teleported, and is never seen on the way.
    ///
    /// # Errors
    ///
    /// If `distance` is not above zero.
    pub fn with_teleport_distance(self, distance: f32) -> Result<Self, InvalidValue> {
        Ok(Self { teleport_distance: check::positive("distance", distance)?, ..self })
    }

    /// Remembers the hitboxes that rounds are stepped against in `tick`, and forgets the oldest if full.
    ///
    /// Recording an earlier tick again, as after a rollback, forgets those after it. From up to the history's
    /// length behind the latest tick ever recorded, it is then as if they had never been; from further, it holds fewer.
    ///
    /// # Errors
    ///
    /// A bad hitbox, or a tick that is later than the next.
    pub fn record(&mut self, tick: u64, hitboxes: &[Hitbox<D>]) -> Result<(), HistoryError> {
        validate(hitboxes)?;
        check::within("tick", tick as f64, 0.0..=Self::LAST_TICK)?;
        if !self.kept.is_empty() && tick > self.kept.end {
            return Err(HistoryError::Skipped { tick, expected: self.kept.end });
        }
        let length = self.frames.len() as u64;
        let first = if self.kept.is_empty() { tick } else { self.kept.start.min(tick) };
        self.kept = first.max((tick + 1).saturating_sub(length))..tick + 1;
        let frame = &mut self.frames[(tick % length) as usize];
        hitboxes.clone_into(&mut frame.hitboxes);
        frame.keys.clear();
        frame.keys.extend(
            hitboxes.iter().zip(0..).map(|(hitbox, index)| (hitbox.entity, hitbox.tag, index)),
        );
        frame.keys.sort_unstable();
        Ok(())
    }

    /// The ticks that it holds.
    pub fn ticks(&self) -> core::ops::Range<u64> {
        self.kept.start.max(self.kept.end.saturating_sub(self.capacity() as u64))..self.kept.end
    }

    fn capacity(&self) -> usize {
        self.frames.len() / 2
    }

    fn frame(&self, tick: u64) -> Option<&Frame<D>> {
        self.ticks().contains(&tick).then(|| self.kept_frame(tick))
    }

    fn kept_frame(&self, tick: u64) -> &Frame<D> {
        debug_assert!(self.kept.contains(&tick));
        &self.frames[(tick % self.frames.len() as u64) as usize]
    }

    /// The hitboxes at a fractional `tick`, in the order recorded.
    ///
    /// Each is blended toward the next tick's with the same entity and tag. Where there is none, it
    /// follows its own motion.
    ///
    /// # Errors
    ///
    /// If the whole part of `tick` is not among the [`ticks`](Self::ticks).
    pub fn at(&self, tick: f64) -> Result<impl ExactSizeIterator<Item = Hitbox<D>>, HistoryError> {
        let whole = check::finite("tick", tick)? as u64;
        let frame =
            self.frame(whole).filter(|_| tick >= 0.0).ok_or(HistoryError::NotRecorded { tick })?;
        let next = self.frame(whole + 1);
        let fraction = (tick - whole as f64) as f32;
        Ok(frame.hitboxes.iter().enumerate().map(move |(index, hitbox)| {
            if fraction == 0.0 {
                return *hitbox;
            }
            next.and_then(|next| next.counterpart(frame, index))
                .filter(|next| (next.center() - hitbox.center()).norm() <= self.teleport_distance)
                .and_then(|next| hitbox.blend(next, fraction))
                .unwrap_or_else(|| hitbox.translated(hitbox.motion * fraction))
        }))
    }

    /// [`hitscan`] against the hitboxes [`at`](Self::at) `tick`, and the world as it is now.
    ///
    /// # Errors
    ///
    /// As for [`at`](Self::at).
    pub fn hitscan<W: World<D> + ?Sized>(
        &self,
        tick: f64,
        cast: &Cast<D>,
        world: &W,
        shooter: Option<u64>,
    ) -> Result<Option<Impact<f32, D>>, HistoryError> {
        Ok(hitscan(cast, world, self.at(tick)?, shooter))
    }
}

impl<const D: usize> Clone for Frame<D> {
    springald_math::clone_fields!(hitboxes, keys);
}

impl<const D: usize> Clone for History<D> {
    springald_math::clone_fields!(frames, kept, teleport_distance);
}

impl<const D: usize> Digest for History<D> {
    fn digest(&self, sum: &mut Checksum) {
        // Not the ticks that are out of view, of which a peer that has just rolled back has fewer.
        sum.add(&self.capacity()).add(&self.teleport_distance).add(&self.kept.end);
        self.ticks().for_each(|tick| self.kept_frame(tick).hitboxes.digest(sum));
    }
}

#[cfg(feature = "serde")]
mod snapshot {
    use super::{History, Hitbox};
    use crate::hitbox::MAX_HITBOXES;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use springald_math::internal::{Bounded, bounded};

    const MAX_TICKS: usize = History::<2>::MAX_TICKS;

    struct Saved<const D: usize> {
        capacity: u32,
        teleport_distance: f32,
        first_tick: u64,
        frames: Vec<SavedFrame<D>>,
        /// Those that lead up to `first_tick`, for a rollback.
        earlier_frames: Vec<SavedFrame<D>>,
    }

    springald_math::versioned!(Saved<const D> as "History" {
        capacity,
        teleport_distance,
        first_tick,
        frames as Bounded<_, MAX_TICKS>,
        #[added(2)] earlier_frames as Bounded<_, MAX_TICKS> = Vec::new(),
    });

    #[derive(Serialize, Deserialize)]
    #[serde(transparent)]
    struct SavedFrame<const D: usize>(
        #[serde(deserialize_with = "bounded::<_, _, MAX_HITBOXES>")] Vec<Hitbox<D>>,
    );

    impl<const D: usize> Serialize for History<D> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let save = |tick| SavedFrame(self.kept_frame(tick).hitboxes.clone());
            let first_tick = self.ticks().start;
            Saved {
                capacity: self.capacity() as u32,
                teleport_distance: self.teleport_distance,
                first_tick,
                frames: self.ticks().map(save).collect(),
                earlier_frames: (self.kept.start..first_tick).map(save).collect(),
            }
            .serialize(serializer)
        }
    }

    impl<'de, const D: usize> Deserialize<'de> for History<D> {
        fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
            let saved = Saved::<D>::deserialize(deserializer)?;
            let empty = Self::new(saved.capacity as usize);
            let mut history = empty
                .and_then(|history| history.with_teleport_distance(saved.teleport_distance))
                .map_err(De::Error::custom)?;
            let earlier = saved.earlier_frames.len();
            if saved.frames.len().max(earlier) > history.capacity() {
                return Err(De::Error::custom("the history holds more ticks than its capacity"));
            }
            let earliest = (saved.first_tick.checked_sub(earlier as u64))
                .filter(|_| earlier == 0 || saved.frames.len() == history.capacity())
                .ok_or_else(|| {
                    De::Error::custom("the history cannot have had its earlier ticks")
                })?;
            for (frame, elapsed) in saved.earlier_frames.iter().chain(&saved.frames).zip(0..) {
                history
                    .record(earliest.saturating_add(elapsed), &frame.0)
                    .map_err(De::Error::custom)?;
            }
            Ok(history)
        }
    }
}
