//! Ragdolls, piles and orbits on two threads, against the same on one. The work is part of the checksum.

use crate::meshes::Level;
use crate::{Agreement, Case, Lap, Row, Setup, Side};
use springald::math::{Digest, Rng, Vector3};
use springald::particles::ragdoll::{Humanoid, RagdollOptions, Ragdolls};
use springald::particles::spheres::{PileOptions, SpherePile};
use springald::physics::world::{Shape, StaticWorld};
use springald_examples::barrage::Surfaces;
use springald_examples::orbits::constellation;
use springald_examples::particles::DT;
use std::error::Error;

const PEER: &str = "ours on one thread";

pub(super) const ROWS: &[Row] = &[
    Row { name: "ragdolls_threads", peer: PEER, unit: "body-step", target: 1.5, setup: ragdolls },
    Row { name: "pile_threads", peer: PEER, unit: "body-step", target: 1.2, setup: piles },
    Row { name: "orbits_threads", peer: PEER, unit: "body-step", target: 1.5, setup: orbits },
];

const TICKS: usize = 60;

/// `step` is told whether to use threads.
fn case<S: Clone + Digest + Send + 'static>(
    label: &str,
    (start, bodies): (S, usize),
    step: impl Fn(&mut S, bool) -> bool + Clone + Sync + 'static,
) -> Result<Case, Box<dyn Error>> {
    let side = |is_shared: bool| -> Result<Side, Box<dyn Error>> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build()?;
        let [start, mut state] = [start.clone(), start.clone()];
        let step = step.clone();
        Ok(Box::new(move || {
            state.clone_from(&start);
            let run = || {
                pool.install(|| (0..TICKS).filter(|_| step(&mut state, is_shared)).count() as f64)
            };
            let lap = Lap::time(bodies * TICKS, run);
            Lap { work: lap.work * f64::from(state.checksum() as u16), ..lap }
        }))
    };
    Ok(Case {
        label: label.into(),
        ours: side(true)?,
        peer: side(false)?,
        agreement: Agreement::Within(0.0),
    })
}

/// Places a little above the dungeon's floors.
fn places(level: &Level, count: usize) -> impl Iterator<Item = Vector3<f32>> + use<> {
    let floors = Surfaces::of(&level.mesh, |normal| normal.y > 0.7);
    let mut rng = Rng::new(1);
    (0..count).map(move |_| floors.point(&mut rng) + Vector3::y() * 0.5)
}

fn ragdolls() -> Setup {
    let level = Level::dungeon()?;
    let world = level.world()?;
    let mut figures = Ragdolls::new(Humanoid::skeleton(), RagdollOptions::default())?;
    places(&level, 500).try_for_each(|place| figures.spawn(Humanoid::standing(place)).map(drop))?;
    let step = move |figures: &mut Ragdolls, is_shared| {
        if is_shared { figures.par_step(&world, DT) } else { figures.step(&world, DT) }.is_ok()
    };
    Ok(vec![case("500 in the dungeon", (figures, 500), step)?])
}

fn piles() -> Setup {
    const SPHERES: usize = 5000;
    let options = PileOptions::default();
    let level = Level::dungeon()?;
    let mut scattered = SpherePile::new(options)?;
    places(&level, SPHERES)
        .try_for_each(|place| scattered.push(place, [1.0, 0.0, 0.0]).map(drop))?;

    let mut floor = StaticWorld::new();
    floor.insert(Shape::cuboid([0.0, -1.0, 0.0], [100.0, 1.0, 100.0]))?;
    let mut heap = SpherePile::new(options)?;
    let mut rng = Rng::new(1);
    for index in 0..SPHERES {
        let cell = Vector3::new(index % 25, 1 + index / 625, index / 25 % 25);
        heap.push(
            cell.map(|at| (at as f32 + rng.between(-0.04, 0.04)) * 2.2 * options.radius),
            [0.0; 3],
        )?;
    }
    let scenes =
        [("scattered in the dungeon", scattered, level.world()?), ("one heap", heap, floor)];
    let race = |(label, pile, world): (_, _, StaticWorld<3>)| {
        case(label, (pile, SPHERES), move |pile: &mut SpherePile, is_shared| {
            if is_shared { pile.par_step(&world, DT) } else { pile.step(&world, DT) }.is_ok()
        })
    };
    scenes.into_iter().map(race).collect()
}

fn orbits() -> Setup {
    const BODIES: usize = 200_000;
    let case = case("constellation", (constellation(BODIES)?, BODIES), |batch, is_shared| {
        if is_shared { batch.par_step(1.0) } else { batch.step(1.0) }.is_ok()
    });
    Ok(vec![case?])
}
