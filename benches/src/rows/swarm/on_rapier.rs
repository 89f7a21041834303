//! Swarms on rapier's colliders: read where they lie, and in a mirror.

use super::usual::{Struck, UsualLoop};
use super::{SAME_HITS, VOLLEY, over, work};
use crate::meshes::{Level, glam};
use crate::{Case, Lap, Setup};
use rapier3d::prelude::*;
use springald::math::Rng;
use springald::physics::world::Mirror;
use springald_examples::barrage::{self, Gunnery, Surfaces};
use std::error::Error;
use std::time::Duration;

const TICKS: usize = 100;

/// Every so many ticks, the crates are thrown up again.
const TOSS: u32 = 120;

/// A level, and so many crates that tumble about on it.
fn physics(level: &Level, crates: usize) -> Result<PhysicsWorld, Box<dyn Error>> {
    let mut physics = PhysicsWorld::new();
    physics.insert_collider(ColliderBuilder::new(SharedShape::new(level.trimesh()?)), None);
    let ground = Surfaces::of(&level.mesh, |_| true);
    let rng = &mut Rng::new(12);
    for _ in 0..crates {
        let body =
            RigidBodyBuilder::dynamic().translation(glam(&ground.point(rng)) + Vector::Y * 2.0);
        physics.insert(body, ColliderBuilder::cuboid(1.0, 1.0, 1.0));
    }
    Ok(physics)
}

/// Takes so many ticks, and times only what `fly` does after rapier's step.
fn lap(
    physics: &mut PhysicsWorld,
    clock: &mut u32,
    ticks: usize,
    mut fly: impl FnMut(&PhysicsWorld) -> f64,
) -> Lap {
    let mut lap = Lap { elapsed: Duration::ZERO, units: ticks * VOLLEY, work: 0.0 };
    for _ in 0..ticks {
        for (_, body) in physics.bodies.iter_mut().filter(|_| clock.is_multiple_of(TOSS)) {
            body.set_linvel(Vector::Y * 8.0, true);
            body.set_angvel(Vector::X, true);
        }
        *clock += 1;
        physics.step();
        let tick = Lap::time(VOLLEY, || fly(physics));
        lap.elapsed += tick.elapsed;
        lap.work += tick.work;
    }
    lap
}

/// With a `mirror`, there are 100 crates.
fn race(
    level: &Level,
    gunnery: Gunnery,
    mut mirror: Option<Mirror<3>>,
) -> Result<Case, Box<dyn Error>> {
    const WARM_UP: usize = 900;
    let crates = if mirror.is_some() { 100 } else { 0 };
    let forces = barrage::forces()?;
    let mut barrage = over(level, gunnery, VOLLEY)?;
    let mut fly = move |barrage: &mut barrage::Barrage<3>, physics: &PhysicsWorld| {
        let tally = match &mut mirror {
            Some(mirror) => barrage.step(&forces, &mirror.update(physics), false),
            None => barrage.step(&forces, physics, false),
        };
        work(tally.expect("the scene is valid"))
    };
    let [mut ours, mut theirs] = [physics(level, crates)?, physics(level, crates)?];
    let [mut our_clock, mut their_clock] = [0; 2];
    lap(&mut ours, &mut our_clock, WARM_UP, |physics| fly(&mut barrage, physics));
    lap(&mut theirs, &mut their_clock, WARM_UP, |_| 0.0);

    let mut usual = UsualLoop::from(&barrage);
    let peer = move || {
        lap(&mut theirs, &mut their_clock, TICKS, |physics| {
            let queries = physics.query_pipeline();
            work(usual.step::<true>(|start, motion| {
                queries
                    .cast_ray(&Ray::new(glam(start), glam(motion)), 1.0, false)
                    .map(|_| Struck::Wall)
            }))
        })
    };
    let ours = move || lap(&mut ours, &mut our_clock, TICKS, |physics| fly(&mut barrage, physics));
    Ok(Case {
        label: level.name.into(),
        ours: Box::new(ours),
        peer: Box::new(peer),
        agreement: SAME_HITS,
    })
}

pub(super) fn where_they_lie() -> Setup {
    Ok(vec![
        race(&Level::terrain()?, Gunnery::LOBS, None)?,
        race(&Level::dungeon()?, Gunnery::INDOORS, None)?,
    ])
}

pub(super) fn mirrored() -> Setup {
    Ok(vec![race(&Level::terrain()?, Gunnery::LOBS, Some(Mirror::new()))?])
}
