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
#[derive(Debug)]
pub struct History<const D: usize> {
    /// A ring: a tick's frame is at the tick modulo the length.
    frames: Vec<Frame<D>>,
    recorded: core::ops::Range<u64>,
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
        let frames = vec![Frame::default(); check::count("ticks", ticks, 1..=Self::MAX_TICKS)?];
        Ok(Self { frames, recorded: 0..0, teleport_distance: f32::MAX })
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
    /// Recording an earlier tick again, as after a rollback, forgets those after it.
    ///
    /// # Errors
    ///
    /// A bad hitbox, or a tick that is later than the next.
    pub fn record(&mut self, tick: u64, hitboxes: &[Hitbox<D>]) -> Result<(), HistoryError> {
        validate(hitboxes)?;
        check::within("tick", tick as f64, 0.0..=Self::LAST_TICK)?;
        if !self.recorded.is_empty() && tick > self.recorded.end {
            return Err(HistoryError::Skipped { tick, expected: self.recorded.end });
        }
        let length = self.frames.len() as u64;
        let first = if self.recorded.is_empty() { tick } else { self.recorded.start.min(tick) };
        self.recorded = first.max((tick + 1).saturating_sub(length))..tick + 1;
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
        self.recorded.clone()
    }

    fn frame(&self, tick: u64) -> Option<&Frame<D>> {
        self.recorded
            .contains(&tick)
            .then(|| &self.frames[(tick % self.frames.len() as u64) as usize])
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

    fn recorded_hitboxes(&self) -> impl Iterator<Item = &[Hitbox<D>]> {
        self.ticks().filter_map(|tick| Some(self.frame(tick)?.hitboxes.as_slice()))
    }
}

impl<const D: usize> Clone for Frame<D> {
    springald_math::clone_fields!(hitboxes, keys);
}

impl<const D: usize> Clone for History<D> {
    springald_math::clone_fields!(frames, recorded, teleport_distance);
}

impl<const D: usize> Digest for History<D> {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.frames.len()).add(&self.teleport_distance).add(&self.recorded.end);
        self.recorded_hitboxes().for_each(|hitboxes| hitboxes.digest(sum));
    }
}

#[cfg(feature = "serde")]
mod snapshot {
    use super::{History, Hitbox};
    use crate::hitbox::MAX_HITBOXES;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use springald_math::internal::{Version, bounded};

    const MAX_TICKS: usize = History::<2>::MAX_TICKS;

    #[derive(Serialize, Deserialize)]
    #[serde(rename = "History")]
    struct Saved<const D: usize> {
        version: Version<1>,
        capacity: u32,
        teleport_distance: f32,
        first_tick: u64,
        #[serde(deserialize_with = "bounded::<_, _, MAX_TICKS>")]
        frames: Vec<SavedFrame<D>>,
    }

    #[derive(Serialize, Deserialize)]
    #[serde(transparent)]
    struct SavedFrame<const D: usize>(
        #[serde(deserialize_with = "bounded::<_, _, MAX_HITBOXES>")] Vec<Hitbox<D>>,
    );

    impl<const D: usize> Serialize for History<D> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            Saved {
                version: Version,
                capacity: self.frames.len() as u32,
                teleport_distance: self.teleport_distance,
                first_tick: self.recorded.start,
                frames: self
                    .recorded_hitboxes()
                    .map(|hitboxes| SavedFrame(hitboxes.to_vec()))
                    .collect(),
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
            if saved.frames.len() > history.frames.len() {
                return Err(De::Error::custom("the history holds more ticks than its capacity"));
            }
            for (frame, elapsed) in saved.frames.iter().zip(0..) {
                history
                    .record(saved.first_tick.saturating_add(elapsed), &frame.0)
                    .map_err(De::Error::custom)?;
            }
            Ok(history)
        }
    }
}
