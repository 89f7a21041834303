//! What a frame costs when it must roll back as far as it can.

use crate::ROLLBACK;
use springald_examples::arena::{Arena, Orders, Saves};
use springald_examples::particles::Outcome;
use std::fmt;
use std::hint::black_box;
use std::time::{Duration, Instant};

/// A frame is timed once in this many ticks, so each tick is in at least one.
const STRIDE: u32 = ROLLBACK as u32;
/// Each is timed this many times and the least is kept, which leaves out what other programs took.
const TRIES: usize = 3;

/// The times of such frames, all through a match, in rising order.
pub(crate) struct Cost(Vec<Duration>);

impl Cost {
    /// `None` if the match is too short to roll back so far.
    pub(crate) fn measure(mut arena: Arena, ticks: u32) -> Outcome<Option<Self>> {
        let mut saves = Saves::new(&arena, ROLLBACK);
        let mut times = Vec::new();
        for tick in 0..ticks {
            let Some(back) = tick.checked_sub(ROLLBACK as u32).filter(|it| it % STRIDE == 0) else {
                advance(&mut arena, &mut saves)?;
                continue;
            };
            let mut least = Duration::MAX;
            for _ in 0..TRIES {
                let start = Instant::now();
                saves.restore(back, &mut arena);
                arena.step(Orders::scripted(back))?;
                (0..ROLLBACK).try_for_each(|_| advance(&mut arena, &mut saves))?;
                least = least.min(start.elapsed());
            }
            times.push(least);
        }
        times.sort();
        Ok((!times.is_empty()).then_some(Self(times)))
    }
}

/// As ggrs has it: a save, with its checksum, and then a tick.
fn advance(arena: &mut Arena, saves: &mut Saves) -> Outcome<()> {
    black_box(saves.save(arena));
    arena.step(Orders::scripted(arena.tick()))
}

impl fmt::Display for Cost {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [median, worst] =
            [self.0.len() / 2, self.0.len() - 1].map(|at| 1e3 * self.0[at].as_secs_f64());
        write!(out, "median {median:.2} ms, worst {worst:.2} ms")
    }
}
