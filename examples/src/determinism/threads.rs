//! Ragdolls, a pile and orbits that are large enough to be split among threads.

use crate::{DT, Log, Outcome};
use springald::physics::world::ShapePose;
use springald_examples::corpses::Corpses;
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
    let Corpses { rig, scenery: terrace, ragdolls: mut rigged, .. } = Corpses::new()?;
    for figure in 0..12_u8 {
        let mut pose: Vec<_> = rig.joints().iter().map(|joint| joint.bind).collect();
        let feet = [3.0 * f32::from(figure / 2) - 9.0, 0.8, 0.3 * f32::from(figure % 2)];
        rig.to_world(&ShapePose::at(feet), &mut pose)?;
        rigged.spawn(&rig, &pose, &pose, DT)?;
    }
    for _ in 0..40 {
        either!(rigged.step(&terrace.world, DT), rigged.par_step(&terrace.world, DT))?;
        either!(ragdolls.step(&stairs.world, DT), ragdolls.par_step(&stairs.world, DT))?;
        either!(pile.step(&room.world, DT), pile.par_step(&room.world, DT))?;
        either!(batch.advance(1280.0, 10.0), batch.par_advance(1280.0, 10.0))?;
        log.add(&rigged).add(&ragdolls).add(&pile).add(&batch).end_tick();
    }
    Ok(())
}
