//! Rounds that home, and rounds that pierce.

use super::usual::{Struck, UsualLoop, drag, fly};
use super::{Ours, VOLLEY, airspace, in_space, one_case, shots, strike};
use crate::meshes::{Level, glam};
use crate::{Agreement, Case, Lap, Setup, Side};
use parry3d::query::{Ray, RayCast};
use springald::ballistics::hitbox::Hitbox;
use springald::ballistics::round::OnImpact;
use springald::math::{Aabb, Rng, Vector3, sin_cos};
use springald::physics::dynamics::Pipeline;
use springald::physics::world::{Mesh, StaticWorld};
use springald_examples::barrage::{Barrage, DT, Gunnery, Surfaces, Tally, Weapon};
use std::error::Error;

/// The loop turns a missile toward its target with no trigonometry, and tests it against no other.
pub(super) fn homing() -> Setup {
    const TICKS: usize = 300;
    const TARGETS: u64 = 100;
    const RADIUS: f32 = 2.0;
    const TURN_RATE: f32 = 1.0;
    let level = Level::terrain()?;
    let rng = &mut Rng::new(4);
    let ground = Surfaces::of(&level.mesh, |_| true);
    let target = |entity| {
        let pace = Vector3::new(rng.between(-3.0, 3.0), 0.0, rng.between(-3.0, 3.0)) * DT;
        Hitbox::sphere(entity, ground.point(rng) + Vector3::y() * 10.0, RADIUS).with_motion(pace)
    };
    let targets = (0..TARGETS).map(target).collect();
    let weapon = Weapon { turn_rate: Some(TURN_RATE), ..Weapon::PLAIN };
    let lobs = shots(&level, Gunnery::LOBS, VOLLEY);
    let ours = in_space(&level, Barrage::armed(weapon, lobs, targets, airspace(&level))?, 1200)?;

    let mesh = level.trimesh()?;
    let mut usual = UsualLoop::from(&ours.barrage);
    let (sin, cos) = sin_cos(TURN_RATE * DT);
    let mut centers = Vec::new();
    let peer = move || {
        usual.lap(TICKS, |usual| {
            centers.clear();
            centers.extend(usual.targets.iter().map(Hitbox::center));
            usual.step_with(|[position, velocity], shot| {
                let apart = centers[shot as usize % TARGETS as usize] - *position;
                let speed = velocity.norm();
                let sight = apart.normalize();
                let ahead = sight.dot(velocity) / speed;
                *velocity = if ahead >= cos {
                    sight * speed
                } else {
                    *velocity * cos
                        + (sight * speed - *velocity * ahead).normalize() * (sin * speed)
                };
                let motion = fly(velocity, drag(velocity));
                let is_hit = (apart - motion).norm_squared() < RADIUS * RADIUS;
                let struck = strike(&mesh, position, &motion).or(is_hit.then_some(Struck::Target));
                *position += motion;
                struck
            })
        })
    };
    one_case(level.name, ours.side(TICKS), Box::new(peer), Agreement::Within(0.1))
}

/// Goes through everything, and hardly slows.
fn piercer() -> Weapon {
    Weapon { on_impact: OnImpact::pierce(1.0), ..Weapon::PLAIN }
}

/// The loop casts again from just past each face. It finds no thickness, and pairs no faces into walls, so the
/// work is the rounds that leave the level.
pub(super) fn piercing() -> Setup {
    const TICKS: usize = 30;
    /// As a fraction of a step.
    const PAST: f32 = 1e-4;
    let level = Level::dungeon()?;
    let bounds = level.mesh.bounds().grow([1.0; 3]);
    let bullets = shots(&level, Gunnery::POINT_BLANK, VOLLEY);
    let mut ours = in_space(&level, Barrage::armed(piercer(), bullets, Vec::new(), bounds)?, 60)?;

    let mesh = level.trimesh()?;
    let mut usual = UsualLoop::from(&ours.barrage);
    let peer = move || {
        usual.lap(TICKS, |usual| {
            let mut gone = 0;
            usual.step_with(|[position, velocity], _| {
                let motion = fly(velocity, drag(velocity));
                let mut ray = Ray::new(glam(position), glam(&motion));
                let mut left = 1.0;
                while let Some(fraction) = mesh.cast_local_ray(&ray, left, false) {
                    ray.origin = ray.point_at(fraction + PAST);
                    left -= fraction + PAST;
                    *velocity *= 1.0 - f32::EPSILON;
                }
                *position += motion;
                gone += u64::from(!bounds.contains(*position));
                None
            });
            Tally { walls: gone, targets: 0 }
        })
    };
    let ours = move || {
        let tick = |_| {
            ours.run(1, false);
            ours.barrage.events().expiries().count() as f64
        };
        Lap::time(TICKS * VOLLEY, || (0..TICKS).map(tick).sum())
    };
    one_case(level.name, Box::new(ours), Box::new(peer), Agreement::Within(0.02))
}

/// Each round pierces the first of a mesh's walls, and leaves the bounds before it reaches the next.
pub(super) fn walls_behind() -> Setup {
    const ROUNDS: usize = 20_000;
    const TICKS: usize = 10;
    let side = |walls: u16, [thickness, apart]: [f32; 2]| -> Result<Side, Box<dyn Error>> {
        let mut world = StaticWorld::new();
        world.insert(row_of_walls(walls, thickness, apart)?)?;
        let rng = &mut Rng::new(8);
        let shot = |_| {
            let start = Vector3::new(-0.2, rng.between(-9.0, 9.0), rng.between(-9.0, 9.0));
            [start, Vector3::new(0.4 / DT, rng.between(-2.0, 2.0), rng.between(-2.0, 2.0))]
        };
        let bounds = Aabb::new([-1.0, -10.0, -10.0], [0.1, 10.0, 10.0]);
        let barrage =
            Barrage::armed(piercer(), (0..ROUNDS).map(shot).collect(), Vec::new(), bounds)?;
        let mut ours = Ours { barrage, forces: Pipeline::new(), world };
        Ok(Box::new(move || {
            let tick = |_| {
                ours.run(1, false);
                ours.barrage.events().hits().len() as f64
            };
            Lap::time(TICKS * ROUNDS, || (0..TICKS).map(tick).sum())
        }))
    };
    let case = |(label, sizes): (&str, [f32; 2])| {
        let agreement = Agreement::Within(0.0);
        Ok(Case { label: label.into(), ours: side(91, sizes)?, peer: side(1, sizes)?, agreement })
    };
    let cases = [
        ("walls 5 m apart", [0.1, 5.0]),
        ("walls 30 cm apart", [0.1, 0.3]),
        ("sheets 5 m apart", [0.0, 5.0]),
        ("sheets 30 cm apart", [0.0, 0.3]),
    ];
    cases.into_iter().map(case).collect()
}

/// Walls across the X axis, from the origin on. With no `thickness` they are single faces.
fn row_of_walls(count: u16, thickness: f32, apart: f32) -> Result<Mesh, Box<dyn Error>> {
    // A corner's bits are its sides on X, Y and Z. The first face looks back along X.
    const FACES: [[u32; 4]; 6] =
        [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let faces = &FACES[..if thickness > 0.0 { FACES.len() } else { 1 }];
    let mut vertices = Vec::new();
    let mut triangles = Vec::new();
    for wall in 0..count {
        let x = f32::from(wall) * apart;
        let sides = [[x, x + thickness], [-10.0, 10.0], [-10.0, 10.0]];
        let halves = faces.iter().flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]]);
        triangles.extend(halves.map(|corners| corners.map(|it| it + vertices.len() as u32)));
        vertices.extend((0..8).map(|bits| [0, 1, 2].map(|axis| sides[axis][bits >> axis & 1])));
    }
    Ok(Mesh::new(vertices, triangles)?)
}
