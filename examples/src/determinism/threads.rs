//! Ragdolls, a pile and orbits that are large enough to be split among threads.

use crate::{DT, Log, Outcome};
use springald_examples::orbits::constellation;
use springald_examples::particles::{Room, Stairs};

/// The first of two calls, or the second where there are threads.
macro_rules! either {
    ($alone:expr, $shared:expr) => {{
        #[cfg(not(feature = "parallel"))]
        let outcome = $alone;
        #[cfg(feature = "parallel")]
        let outcome = $shared;
        outcome
    }};
}

pub(crate) fn shared_out(log: &mut Log) -> Outcome {
    let Stairs { scenery: stairs, mut ragdolls, .. } = Stairs::new(20, 2)?;
    let Room { scenery: room, mut pile, .. } = Room::new(300, 2)?;
    let mut batch = constellation(600)?;
    for _ in 0..40 {
        either!(ragdolls.step(&stairs.world, DT), ragdolls.par_step(&stairs.world, DT))?;
        either!(pile.step(&room.world, DT), pile.par_step(&room.world, DT))?;
        either!(batch.advance(1280.0, 10.0), batch.par_advance(1280.0, 10.0))?;
        log.add(&ragdolls).add(&pile).add(&batch).end_tick();
    }
    Ok(())
}
