//! Small changes to a scene that must not make a swarm many times slower. The peer is the scene without the change.

use super::{Ours, in_space, over, targets};
use crate::meshes::Level;
use crate::{Agreement, Case, Lap, Setup, Side};
use springald::ballistics::hitbox::Hitbox;
use springald::math::{Aabb, Rng, SVector, Vector3, sin_cos};
use springald::physics::dynamics::Pipeline;
use springald::physics::world::{Shape, StaticWorld};
use springald_examples::barrage::{self, Barrage, Gunnery, Surfaces};
use std::error::Error;
use std::f32::consts::TAU;
use std::time::Duration;

const ROUNDS: usize = 20_000;
const TICKS: usize = 60;
const WARM_UP: usize = 900;

/// No target has this entity, or any above it.
const NEWCOMER: u64 = 1 << 20;

/// What is added stops no round, so the same rounds land.
const SAME_FLIGHTS: Agreement = Agreement::Within(0.0);

/// Lobs among 1,000 hitboxes, with those `added` and without.
fn among_lobs(level: &Level, label: &str, added: &[Hitbox<3>]) -> Result<Case, Box<dyn Error>> {
    let side = |added: &[Hitbox<3>]| -> Result<Side, Box<dyn Error>> {
        let rng = &mut Rng::new(4);
        let ground = Surfaces::of(&level.mesh, |_| true);
        let homes = (0..1000).map(|_| ground.point(rng) + Vector3::y() * 2.0).collect();
        let mut barrage = over(level, Gunnery::LOBS, ROUNDS)?;
        barrage.targets = [&targets::in_space(homes, rng).0, added].concat();
        Ok(in_space(level, barrage, WARM_UP)?.side(TICKS))
    };
    Ok(Case { label: label.into(), ours: side(added)?, peer: side(&[])?, agreement: SAME_FLIGHTS })
}

/// Straight shots in an empty plane among 1,000 hitboxes, with those `added` and without.
fn in_the_plane(added: &[Hitbox<2>]) -> Result<Case, Box<dyn Error>> {
    let side = |added: &[Hitbox<2>]| -> Result<Side, Box<dyn Error>> {
        let arena = Aabb::new([-500.0; 2], [500.0; 2]);
        let rng = &mut Rng::new(5);
        let homes = barrage::flat_shots(&arena, 1000, rng).iter().map(|[at, _]| *at).collect();
        let hitboxes = [&targets::in_the_plane(homes, rng).0, added].concat();
        let barrage = Barrage::new(barrage::flat_shots(&arena, ROUNDS, rng), hitboxes, arena)?;
        let mut ours = Ours { barrage, forces: Pipeline::new(), world: StaticWorld::new() };
        ours.run(WARM_UP, false);
        Ok(ours.side(TICKS))
    };
    Ok(Case {
        label: "plane".into(),
        ours: side(added)?,
        peer: side(&[])?,
        agreement: SAME_FLIGHTS,
    })
}

pub(super) fn far_hitbox() -> Setup {
    let level = Level::terrain()?;
    Ok(vec![
        among_lobs(&level, "level", &[Hitbox::sphere(NEWCOMER, [7000.0, 0.0, 0.0], 1.0)])?,
        among_lobs(&level, "aloft", &[Hitbox::sphere(NEWCOMER, [4000.0; 3], 1.0)])?,
        in_the_plane(&[Hitbox::sphere(NEWCOMER, [5000.0; 2], 1.0)])?,
    ])
}

pub(super) fn trigger_round_the_map() -> Setup {
    fn zone<const D: usize>() -> [Hitbox<D>; 1] {
        [Hitbox::cuboid(NEWCOMER, SVector::zeros(), [2000.0; D]).into_trigger()]
    }
    Ok(vec![among_lobs(&Level::terrain()?, "lobs", &zone())?, in_the_plane(&zone())?])
}

pub(super) fn mixed_hitboxes() -> Setup {
    let level = Level::terrain()?;
    let ground = Surfaces::of(&level.mesh, |_| true);
    let case = |label, count, radius, offset: Vector3<f32>| {
        let rng = &mut Rng::new(6);
        let zone = |id| Hitbox::sphere(NEWCOMER + id, ground.point(rng) + offset, radius);
        let zones: Vec<_> = (0..count).map(zone).map(Hitbox::into_trigger).collect();
        among_lobs(&level, label, &zones)
    };
    let here = Vector3::zeros();
    Ok(vec![
        case("1,000 of 2 cm", 1000, 0.01, here)?,
        case("100 of 20 m", 100, 10.0, here)?,
        case("20 of 100 m", 20, 50.0, here)?,
        case("20 of 1 km, far away", 20, 500.0, Vector3::x() * 7000.0)?,
        case("a second crowd, far away", 1000, 1.0, Vector3::repeat(4000.0))?,
    ])
}

/// It slants from one corner of the map to 300 m above the opposite one, so every round is in its box.
pub(super) fn cable() -> Setup {
    let level = Level::terrain()?;
    let side = |added: Option<Shape<3>>| -> Result<Side, Box<dyn Error>> {
        let mut ours = in_space(&level, over(&level, Gunnery::LOBS, ROUNDS)?, 0)?;
        added.map(|shape| ours.world.insert(shape)).transpose()?;
        ours.run(WARM_UP, false);
        Ok(ours.side(TICKS))
    };
    let Aabb { min, max } = level.mesh.bounds();
    let ends = [min, max + Vector3::y() * 300.0];
    let corners =
        [Vector3::x(), Vector3::y(), Vector3::z()].map(|axis| ends.map(|end| end + axis * 0.2));
    let shapes = [
        ("a cylinder", Shape::cylinder(ends[0], ends[1], 0.2)),
        ("a hull", Shape::convex_hull(corners.concat())),
    ];
    let case = |(label, shape): (&str, _)| {
        let (ours, peer) = (side(Some(shape))?, side(None)?);
        Ok(Case { label: label.into(), ours, peer, agreement: Agreement::Within(0.05) })
    };
    shapes.into_iter().map(case).collect()
}

pub(super) fn edits() -> Setup {
    let level = Level::terrain()?;
    let ground = Surfaces::of(&level.mesh, |_| true);
    let rng = &mut Rng::new(7);
    let mut cases = Vec::new();
    for count in [1, 64, 65, 2000] {
        let around = (0..count).map(|_| {
            let (sin, cos) = sin_cos(rng.between(0.0, TAU));
            Vector3::new(cos, rng.between(-0.2, 0.2), sin) * 7000.0
        });
        let around: Vec<_> = around.collect();
        let among = (0..count).map(|_| ground.point(rng) + Vector3::y()).collect();
        for (place, homes) in [("far away", around), ("on the ground", among)] {
            cases.push(Case {
                label: format!("{count} {place}"),
                ours: with_crates(&level, &homes, count)?,
                peer: with_crates(&level, &homes, 0)?,
                agreement: Agreement::Within(0.02),
            });
        }
    }
    Ok(cases)
}

/// Lobs over a level with a crate at each of `homes`, of which so many are `moved` each tick. Only the steps are timed.
fn with_crates(
    level: &Level,
    homes: &[Vector3<f32>],
    moved: usize,
) -> Result<Side, Box<dyn Error>> {
    let shape = |home: &Vector3<f32>, tick: usize| {
        Shape::cuboid(home + Vector3::x() * (tick % 2) as f32, [0.5; 3])
    };
    let mut ours = in_space(level, over(level, Gunnery::LOBS, ROUNDS)?, 0)?;
    let mut crates = Vec::new();
    for home in homes {
        crates.push((ours.world.insert(shape(home, 1))?, *home));
    }
    ours.run(WARM_UP, false);
    Ok(Box::new(move || {
        let mut lap = Lap { elapsed: Duration::ZERO, units: TICKS * ROUNDS, work: 0.0 };
        for tick in 0..TICKS {
            for (id, home) in &crates[..moved] {
                ours.world.replace(*id, shape(home, tick)).expect("the crate is valid");
            }
            let step = Lap::time(ROUNDS, || ours.run(1, false));
            lap.elapsed += step.elapsed;
            lap.work += step.work;
        }
        lap
    }))
}
