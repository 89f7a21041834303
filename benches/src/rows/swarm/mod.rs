//! Swarms, against the loops and the engine that a game would use in their place.
//!
//! Ours flies until its rounds are spread over every stage of their flight. The peer then starts from a
//! copy of them, and both go on firing the same shots.

mod cliffs;
mod forces;
mod grenades;
mod levels;
mod moving;
mod on_rapier;
mod scripted;
mod targets;
mod usual;
mod weapons;

use crate::meshes::{Level, glam};
use crate::{Agreement, Case, Lap, Row, Setup, Side};
use parry3d::query::{Ray, RayCast};
use parry3d::shape::TriMesh;
use springald::math::{Aabb, InvalidValue, Rng, Vector2, Vector3};
use springald::physics::dynamics::{ForceModel, Pipeline, Projectile};
use springald::physics::world::{Shape, StaticWorld, World};
use springald_examples::barrage::{self, Barrage, Gunnery, Shot, Surfaces, Tally};
use std::error::Error;
use usual::{Struck, UsualLoop};

const USUAL: &str = "the usual loop on parry";

/// A small change to a scene may make it three times slower.
const CLIFF: f64 = 0.334;

const fn row(name: &'static str, peer: &'static str, target: f64, setup: fn() -> Setup) -> Row {
    Row { name, peer, unit: "round-step", target, setup }
}

pub(super) const ROWS: &[Row] = &[
    row("swarm_lobs", USUAL, 13.0, || alone(&Level::terrain()?, Gunnery::LOBS, 1200, 60)),
    row("swarm_indoors", USUAL, 7.5, || alone(&Level::dungeon()?, Gunnery::INDOORS, 120, 10)),
    row("swarm_point_blank", USUAL, 3.5, || alone(&Level::dungeon()?, Gunnery::POINT_BLANK, 30, 5)),
    row("swarm_resting", "the usual loop, with sleep", 1.0, grenades::resting),
    row("swarm_bounce", USUAL, 3.5, grenades::bouncing),
    row("swarm_homing", USUAL, 2.0, weapons::homing),
    row("swarm_pierce", USUAL, 1.8, weapons::piercing),
    row("swarm_g7", USUAL, 7.0, forces::drag_table),
    row("swarm_custom", USUAL, 5.0, forces::closure),
    row("swarm_atmosphere", USUAL, 5.0, forces::atmosphere),
    row("swarm_scripted", "the usual loop on parry2d", 2.0, scripted::curving),
    row("swarm_one", USUAL, 0.8, levels::one_lob),
    row("swarm_tiles", "the usual loop on a parry Bvh", 2.2, || levels::many_meshes(false)),
    row("swarm_instances", "the usual loop on a parry Bvh", 2.2, || levels::many_meshes(true)),
    row("swarm_culled", "the usual loop, over a grid of heights", 4.5, levels::culled),
    row("swarm_on_rapier", "the usual loop on rapier", 1.0, on_rapier::where_they_lie),
    row("swarm_mirror", "the usual loop on rapier", 8.0, on_rapier::mirrored),
    row("swarm_hitboxes", "the usual loop and a parry Bvh", 6.0, among_hitboxes),
    row("swarm_movers", "the usual loop on a parry Bvh", 8.0, moving::among_movers),
    row("swarm_threads", "ours on one thread", 1.7, on_two_threads),
    row("swarm_scaling", "ours on 10,000 rounds", 0.5, at_any_size),
    row("swarm_2d", "the usual loop on parry2d", 8.0, in_the_plane),
    row("cliff_far_hitbox", "ours without it", CLIFF, cliffs::far_hitbox),
    row("cliff_trigger", "ours without it", CLIFF, cliffs::trigger_round_the_map),
    row("cliff_sizes", "ours with one size", CLIFF, cliffs::mixed_hitboxes),
    row("cliff_wrapped", "ours with the bare model", CLIFF, forces::wrapped),
    row("cliff_integrators", "ours with the default", CLIFF, forces::integrators),
    row("cliff_cable", "ours without it", CLIFF, cliffs::cable),
    row("cliff_walls", "ours with one wall", CLIFF, weapons::walls_behind),
    row("cliff_edits", "ours with nothing moved", CLIFF, cliffs::edits),
];

const ROUNDS: usize = 100_000;

/// The rounds of a row that is about one kind of weapon, force or level.
const VOLLEY: usize = 5000;

const SAME_HITS: Agreement = Agreement::Within(0.01);

/// Hits on targets are rare, so they count for more, or the check would not notice a side that missed them all.
fn work(Tally { walls, targets }: Tally) -> f64 {
    (walls + 20 * targets) as f64
}

fn over(level: &Level, gunnery: Gunnery, rounds: usize) -> Result<Barrage<3>, InvalidValue> {
    Barrage::new(shots(level, gunnery, rounds), Vec::new(), airspace(level))
}

fn shots(level: &Level, gunnery: Gunnery, rounds: usize) -> Vec<Shot<3>> {
    gunnery.shots(&level.mesh, rounds, &mut Rng::new(3))
}

fn airspace(level: &Level) -> Aabb<f32, 3> {
    let bounds = level.mesh.bounds().grow([1.0; 3]);
    bounds.including(bounds.max + Vector3::y() * 1000.0)
}

/// Whether a step hits `mesh`.
#[inline(always)]
fn strike(mesh: &TriMesh, start: &Vector3<f32>, motion: &Vector3<f32>) -> Option<Struck> {
    mesh.cast_local_ray(&Ray::new(glam(start), glam(motion)), 1.0, false).map(|_| Struck::Wall)
}

/// Our side, before it is boxed.
struct Ours<const D: usize, F> {
    barrage: Barrage<D>,
    forces: Pipeline<F>,
    world: StaticWorld<D>,
}

impl<const D: usize, F: ForceModel<Projectile<f32, D>> + Sync + 'static> Ours<D, F>
where
    StaticWorld<D>: World<D>,
{
    fn run(&mut self, ticks: usize, is_parallel: bool) -> f64 {
        (0..ticks)
            .map(|_| {
                work(
                    self.barrage
                        .step(&self.forces, &self.world, is_parallel)
                        .expect("the scene is valid"),
                )
            })
            .sum()
    }

    fn side(mut self, ticks: usize) -> Side {
        Box::new(move || Lap::time(ticks * self.barrage.swarm.len(), || self.run(ticks, false)))
    }
}

fn in_space(
    level: &Level,
    barrage: Barrage<3>,
    warm_up: usize,
) -> Result<Ours<3, impl ForceModel<Projectile<f32, 3>> + Send + Sync + use<>>, Box<dyn Error>> {
    let mut ours = Ours { barrage, forces: barrage::forces()?, world: level.world()? };
    ours.run(warm_up, false);
    Ok(ours)
}

fn one_case(label: &str, ours: Side, peer: Side, agreement: Agreement) -> Setup {
    Ok(vec![Case { label: label.into(), ours, peer, agreement }])
}

fn alone(level: &Level, gunnery: Gunnery, warm_up: usize, ticks: usize) -> Setup {
    let ours = in_space(level, over(level, gunnery, ROUNDS)?, warm_up)?;
    let mesh = level.trimesh()?;
    let mut usual = UsualLoop::from(&ours.barrage);
    let peer = move || {
        usual.lap(ticks, |usual| usual.step::<true>(|start, motion| strike(&mesh, start, motion)))
    };
    one_case(level.name, ours.side(ticks), Box::new(peer), SAME_HITS)
}

fn among_hitboxes() -> Setup {
    const TICKS: usize = 30;
    let level = Level::terrain()?;
    let rng = &mut Rng::new(4);
    let ground = Surfaces::of(&level.mesh, |_| true);
    let (hitboxes, mut targets) =
        targets::in_space((0..1000).map(|_| ground.point(rng) + Vector3::y() * 2.0).collect(), rng);
    let mut barrage = over(&level, Gunnery::LOBS, ROUNDS)?;
    barrage.targets = hitboxes;
    let ours = in_space(&level, barrage, 1200)?;
    let mesh = level.trimesh()?;
    let mut usual = UsualLoop::from(&ours.barrage);
    let peer = move || {
        usual.lap(TICKS, |usual| {
            targets.update(&usual.targets);
            usual.step::<true>(|start, motion| {
                let ray = Ray::new(glam(start), glam(motion));
                targets.or_wall(&ray, mesh.cast_local_ray(&ray, 1.0, false))
            })
        })
    };
    one_case(level.name, ours.side(TICKS), Box::new(peer), SAME_HITS)
}

fn on_two_threads() -> Setup {
    const TICKS: usize = 20;
    let level = Level::terrain()?;
    let mut two = in_space(&level, over(&level, Gunnery::LOBS, 10 * ROUNDS)?, 0)?;
    let mut one = in_space(&level, over(&level, Gunnery::LOBS, 10 * ROUNDS)?, 0)?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build()?;
    pool.install(|| two.run(900, true));
    one.barrage.swarm.clone_from(&two.barrage.swarm);
    let ours = move || pool.install(|| Lap::time(TICKS * 10 * ROUNDS, || two.run(TICKS, true)));
    one_case(level.name, Box::new(ours), one.side(TICKS), Agreement::Within(0.0))
}

/// The first hundred ticks of a volley, at sizes from the caches' to far beyond them.
fn at_any_size() -> Setup {
    const TICKS: usize = 10;
    let level = Level::terrain()?;
    let side = |rounds: usize| -> Result<Side, Box<dyn Error>> {
        let mut volley = over(&level, Gunnery::LOBS, rounds.min(ROUNDS))?;
        let shots = volley.shots.iter().cycle().take(rounds).copied().collect();
        volley = Barrage::new(shots, Vec::new(), volley.bounds)?;
        let mut ours = in_space(&level, volley, 1)?;
        Ok(Box::new(move || {
            // The other side has just emptied the caches, which a small swarm would never see.
            ours.run(2, false);
            let lap = Lap::time(TICKS * rounds, || ours.run(TICKS, false));
            let speeds = ours.barrage.swarm.iter().map(|round| f64::from(round.velocity.norm()));
            Lap { work: speeds.sum::<f64>() / rounds as f64, ..lap }
        }))
    };
    let case = |rounds: usize| {
        Ok(Case {
            label: format!("{rounds} rounds"),
            ours: side(rounds)?,
            peer: side(10_000)?,
            agreement: SAME_HITS,
        })
    };
    [100_000, 1_000_000, 10_000_000].into_iter().map(case).collect()
}

fn in_the_plane() -> Setup {
    use parry2d::query::RayCast;
    const TICKS: usize = 20;
    let arena = Aabb::new([-200.0; 2], [200.0; 2]);
    let rng = &mut Rng::new(5);
    // A shot's start, and a tenth of a second of its flight: a wall 2 to 6 m long.
    let walls: Vec<_> = barrage::flat_shots(&arena, 500, rng)
        .iter()
        .map(|[at, along]| [*at, at + along * 0.1])
        .collect();
    let homes = barrage::flat_shots(&arena, 200, rng).iter().map(|[at, _]| *at).collect();
    let (hitboxes, mut targets) = targets::in_the_plane(homes, rng);

    let mut world = StaticWorld::new();
    for [start, end] in &walls {
        world.insert(Shape::segment(start, end))?;
    }
    let barrage = Barrage::new(barrage::flat_shots(&arena, ROUNDS, rng), hitboxes, arena)?;
    let mut ours = Ours { barrage, forces: Pipeline::new(), world };
    ours.run(600, false);

    let glam = |vector: &Vector2<f32>| parry2d::math::Vector::new(vector.x, vector.y);
    let pairs = (0..walls.len() as u32).map(|wall| [2 * wall, 2 * wall + 1]).collect();
    let walls =
        parry2d::shape::Polyline::new(walls.iter().flatten().map(glam).collect(), Some(pairs));
    let mut usual = UsualLoop::from(&ours.barrage);
    let peer = move || {
        usual.lap(TICKS, |usual| {
            targets.update(&usual.targets);
            usual.step::<false>(|start, motion| {
                let ray = parry2d::query::Ray::new(glam(start), glam(motion));
                targets.or_wall(&ray, walls.cast_local_ray(&ray, 1.0, false))
            })
        })
    };
    one_case("arena", ours.side(TICKS), Box::new(peer), SAME_HITS)
}
