//! Where the hitboxes, doors and lifts were: lag compensation.

mod blend;
mod frame;
mod rewound;
#[cfg(feature = "serde")]
mod snapshot;

use super::scan::Scan;
use super::{Hitbox, validate};
use crate::impact::Impact;
use blend::Blend;
use frame::{Frame, LinkScratch};
use rewound::Rewound;
use springald_math::internal::check;
use springald_math::{Checksum, Digest, InvalidValue};
use springald_physics::world::internal::Moves;
use springald_physics::world::{Cast, EmptyWorld, World};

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

/// The hitboxes and moving objects of the last few ticks, so that a server can judge a shot by what the shooter saw.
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
    capacity: usize,
    /// A ring that grows to twice the capacity, since a rollback brings older ticks into view again. It has at least two.
    frames: Vec<Frame<D>>,
    /// A tick whose place in the ring is 0.
    origin: u64,
    /// The ticks in the ring.
    kept: core::ops::Range<u64>,
    teleport_distance: f32,
    scratch: LinkScratch<D>,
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
        Ok(Self {
            capacity: check::count("ticks", ticks, 1..=Self::MAX_TICKS)?,
            frames: vec![Frame::default(); 2],
            origin: 0,
            kept: 0..0,
            teleport_distance: f32::MAX,
            scratch: LinkScratch::default(),
        })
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
        self.record_with(tick, hitboxes, &EmptyWorld)
    }

    /// As [`record`](Self::record), and also remembers how `world`'s objects move in this tick. Call it after the last
    /// `move_to`, and before `end_tick`.
    ///
    /// # Errors
    ///
    /// As for [`record`](Self::record).
    pub fn record_with(
        &mut self,
        tick: u64,
        hitboxes: &[Hitbox<D>],
        world: &(impl World<D> + ?Sized),
    ) -> Result<(), HistoryError> {
        self.push(tick, hitboxes, &|moves, previous| moves.record(&world, previous))
    }

    /// `fill` is given the tick's moves to replace, and those of the tick before.
    fn push(
        &mut self,
        tick: u64,
        hitboxes: &[Hitbox<D>],
        fill: &dyn Fn(&mut Moves<D>, &Moves<D>),
    ) -> Result<(), HistoryError> {
        validate(hitboxes)?;
        check::within("tick", tick as f64, 0.0..=Self::LAST_TICK)?;
        if !self.kept.is_empty() && tick > self.kept.end {
            return Err(HistoryError::Skipped { tick, expected: self.kept.end });
        }
        if self.kept.is_empty() || tick < self.kept.start {
            self.origin = tick;
            self.kept.start = tick;
        }
        let oldest = (tick + 1).saturating_sub(2 * self.capacity as u64);
        self.kept = self.kept.start.max(oldest)..tick + 1;
        let place = self.place(tick);
        self.frames.resize_with(self.frames.len().max(place + 1), Frame::default);
        let places = [place.checked_sub(1).unwrap_or(self.frames.len() - 1), place];
        let [previous, frame] =
            self.frames.get_disjoint_mut(places).expect("the ring has at least two frames");
        frame.record(hitboxes, previous);
        fill(&mut frame.moves, &previous.moves);
        if tick > self.kept.start {
            previous.link(frame, &mut self.scratch);
        }
        Ok(())
    }

    /// The ticks that it holds.
    pub fn ticks(&self) -> core::ops::Range<u64> {
        self.kept.start.max(self.kept.end.saturating_sub(self.capacity as u64))..self.kept.end
    }

    fn place(&self, tick: u64) -> usize {
        ((tick - self.origin) % (2 * self.capacity as u64)) as usize
    }

    fn frame(&self, tick: u64) -> Option<&Frame<D>> {
        self.ticks().contains(&tick).then(|| self.kept_frame(tick))
    }

    fn kept_frame(&self, tick: u64) -> &Frame<D> {
        debug_assert!(self.kept.contains(&tick));
        &self.frames[self.place(tick)]
    }

    /// The whole part and the fraction of a `tick` that is remembered, or is the present.
    fn split(&self, tick: f64) -> Result<(u64, f32), HistoryError> {
        let whole = check::finite("tick", tick)? as u64;
        if !(tick >= 0.0 && self.ticks().contains(&whole) || tick == self.kept.end as f64) {
            return Err(HistoryError::NotRecorded { tick });
        }
        Ok((whole, (tick - whole as f64) as f32))
    }

    fn blend(&self, tick: f64) -> Result<Blend<'_, D>, HistoryError> {
        // The present is where the last tick's motions end. A history that is still empty has only empty frames.
        let (whole, fraction) = match self.split(tick)? {
            (whole, _) if whole == self.kept.end => (whole.saturating_sub(1), 1.0),
            split => split,
        };
        Ok(Blend {
            frame: self.frame(whole).unwrap_or(&self.frames[0]),
            next: self.frame(whole + 1),
            fraction,
            teleport_distance: self.teleport_distance,
        })
    }

    /// The hitboxes at a fractional `tick`, in the order recorded.
    ///
    /// Each is blended toward the next tick's with the same entity and tag. Where there is none, it
    /// follows its own motion.
    ///
    /// # Errors
    ///
    /// If the whole part of `tick` is not among the [`ticks`](Self::ticks), unless `tick` is the very next: the present,
    /// which a client with no lag sees.
    pub fn at(&self, tick: f64) -> Result<impl ExactSizeIterator<Item = Hitbox<D>>, HistoryError> {
        let blend = self.blend(tick)?;
        Ok((0..blend.frame.hitboxes().len()).map(move |index| blend.hitbox(index)))
    }

    /// `world` as it was in the tick that began at a fractional `tick`, for any query or scene.
    ///
    /// Each object that has a [recorded](Self::record_with) move since then is put back, and moves as it did. All else
    /// is as it is now: what has been added, removed, replaced or put elsewhere at once.
    ///
    /// # Errors
    ///
    /// As for [`at`](Self::at).
    pub fn world_at<'a, W: World<D> + ?Sized>(
        &'a self,
        tick: f64,
        world: &'a W,
    ) -> Result<impl World<D> + 'a, HistoryError> {
        let (tick, fraction) = self.split(tick)?;
        Ok(Rewound { world, history: self, tick, fraction })
    }

    /// [`hitscan`](super::hitscan) against the hitboxes [`at`](Self::at) `tick`, and the world [as it was](Self::world_at).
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
        let blend = self.blend(tick)?;
        Ok(Scan::new(cast, &self.world_at(tick, world)?, shooter).and_then(|mut scan| {
            blend.frame.index.visit_along(cast, scan.limit(), &mut |index| {
                // Its own motion may have taken it out of range.
                if scan.sees(&blend.frame.hitboxes()[index])
                    && let hitbox = blend.hitbox(index)
                    && hitbox.validate().is_ok()
                {
                    scan.offer(index, &hitbox);
                }
                scan.limit()
            });
            scan.finish()
        }))
    }
}

impl<const D: usize> Clone for History<D> {
    springald_math::clone_fields!(capacity, frames, origin, kept, teleport_distance, scratch);
}

impl<const D: usize> Digest for History<D> {
    fn digest(&self, sum: &mut Checksum) {
        // Not the ticks that are out of view, of which a peer that has just rolled back has fewer.
        sum.add(&self.capacity).add(&self.teleport_distance).add(&self.kept.end);
        for frame in self.ticks().map(|tick| self.kept_frame(tick)) {
            frame.hitboxes().digest(sum);
            frame.moves.list().iter().for_each(|step| step.digest(sum));
        }
    }
}
