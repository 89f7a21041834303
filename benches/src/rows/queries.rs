//! Rays and sweeps against a mesh.

use crate::embree::Embree;
use crate::meshes::{Level, glam};
use crate::{Agreement, Case, Lap, Row, Setup, Side};
use parry3d::math::{Pose, Vector};
use parry3d::query::{Ray, RayCast, ShapeCastOptions, cast_shapes};
use parry3d::shape::{Ball, Capsule, Shape};
use springald::math::{Rng, Vector3};
use springald::physics::world::{Cast, Probe, World};
use springald_examples::barrage::Surfaces;
use std::hint::black_box;

pub(super) const ROWS: &[Row] = &[
    Row { name: "ray", peer: "parry", unit: "ray", target: 2.5, setup: ray },
    Row {
        name: "ray_embree",
        peer: "Embree 3, robust",
        unit: "ray",
        target: 0.85,
        setup: ray_embree,
    },
    Row {
        name: "ray_batch",
        peer: "ours, a ray at a time",
        unit: "ray",
        target: 1.0,
        setup: ray_batch,
    },
    Row { name: "sphere_sweep", peer: "parry", unit: "sweep", target: 10.0, setup: sphere_sweep },
    Row { name: "capsule_sweep", peer: "parry", unit: "sweep", target: 9.0, setup: capsule_sweep },
];

const RAYS: usize = 100_000;
const SWEEPS: usize = 20_000;
const RADIUS: f32 = 0.3;
const HALF_HEIGHT: f32 = 0.6;

/// parry lets a few rays through seams, and ends a few sweeps early.
const SAME_HITS: Agreement = Agreement::Within(0.002);

type Segment = [Vector3<f32>; 2];

/// Between two points anywhere in the mesh's box.
fn long_segments(level: &Level) -> Vec<Segment> {
    let bounds = level.mesh.bounds();
    let mut rng = Rng::new(1);
    let mut point = || bounds.min.zip_map(&bounds.max, |min, max| rng.between(min, max));
    (0..RAYS).map(|_| [point(), point()]).collect()
}

/// 1.5% of the mesh's diagonal, in any direction, from within that far of a surface.
fn short_segments(level: &Level) -> impl Iterator<Item = Segment> + use<> {
    let surfaces = Surfaces::of(&level.mesh, |_| true);
    let mut rng = Rng::new(2);
    let length = 0.015 * level.mesh.bounds().size().norm();
    let in_ball = |rng: &mut Rng| loop {
        let point = Vector3::from_fn(|_, _| rng.between(-1.0_f32, 1.0));
        if (0.01..1.0).contains(&point.norm()) {
            break point;
        }
    };
    std::iter::repeat_with(move || {
        let start = surfaces.point(&mut rng) + in_ball(&mut rng) * length;
        [start, start + in_ball(&mut rng).normalize() * length]
    })
}

/// Counts the segments for which `cast` finds something.
fn side<R>(
    segments: &[Segment],
    cast: impl Fn(&Vector3<f32>, &Vector3<f32>) -> Option<R> + 'static,
) -> Side {
    let segments = segments.to_vec();
    Box::new(move || {
        let hits = segments.iter().filter(|[start, end]| black_box(&cast(start, end)).is_some());
        Lap::time(segments.len(), || hits.count() as f64)
    })
}

fn ray_cases(
    peer: impl Fn(&Level, &[Segment]) -> Result<Option<Side>, Box<dyn std::error::Error>>,
) -> Setup {
    let mut cases = Vec::new();
    for level in Level::all()? {
        for (kind, segments) in [
            ("long", long_segments(&level)),
            ("short", short_segments(&level).take(RAYS).collect()),
        ] {
            let Some(peer) = peer(&level, &segments)? else { return Ok(Vec::new()) };
            let world = level.world()?;
            let ours = side(&segments, move |start, end| world.raycast(start, end));
            cases.push(Case {
                label: format!("{}, {kind}", level.name),
                ours,
                peer,
                agreement: SAME_HITS,
            });
        }
    }
    Ok(cases)
}

fn ray() -> Setup {
    ray_cases(|level, segments| {
        let mesh = level.trimesh()?;
        Ok(Some(side(segments, move |start, end| {
            mesh.cast_local_ray(&Ray::new(glam(start), glam(&(end - start))), 1.0, false)
        })))
    })
}

fn ray_embree() -> Setup {
    ray_cases(|level, segments| {
        Ok(Embree::new(&level.mesh)
            .map(|embree| side(segments, move |start, end| embree.cast(start, end))))
    })
}

fn ray_batch() -> Setup {
    let case = |level: Level| {
        let world = level.world()?;
        let segments = short_segments(&level).take(RAYS).collect::<Vec<_>>();
        let casts: Vec<_> = segments.iter().map(|[start, end]| Cast::ray(start, end)).collect();
        let same_world = world.clone();
        let mut hits = Vec::new();
        let ours = move || {
            let count = |casts| {
                world.cast_batch(casts, &mut hits);
                hits.iter().flatten().count() as f64
            };
            Lap::time(RAYS, || casts.chunks(256).map(count).sum())
        };
        let peer = side(&segments, move |start, end| same_world.raycast(start, end));
        Ok(Case {
            label: format!("{}, short", level.name),
            ours: Box::new(ours),
            peer,
            agreement: Agreement::Within(0.0),
        })
    };
    Level::all()?.into_iter().map(case).collect()
}

fn sweep_cases(shape: impl Shape + Copy, half_height: f32) -> Setup {
    let half_axis = Vector3::y() * half_height;
    let mut cases = Vec::new();
    for level in Level::all()? {
        let world = level.world()?;
        let mesh = level.trimesh()?;
        // The two libraries mean different things by a sweep that starts in overlap.
        let is_clear = |[start, _]: &Segment| {
            world.closest(&Probe::capsule(start, RADIUS + 0.01, half_axis)).is_none()
        };
        let segments: Vec<_> = short_segments(&level).filter(is_clear).take(SWEEPS).collect();
        let options = ShapeCastOptions::with_max_time_of_impact(1.0);
        cases.push(Case {
            label: level.name.into(),
            ours: side(&segments, move |start, end| {
                world.sweep_capsule(start, end, RADIUS, half_axis)
            }),
            peer: side(&segments, move |start, end| {
                let pose = Pose::from_translation(glam(start));
                let motion = glam(&(end - start));
                cast_shapes(&Pose::IDENTITY, Vector::ZERO, &mesh, &pose, motion, &shape, options)
                    .ok()?
            }),
            agreement: SAME_HITS,
        });
    }
    Ok(cases)
}

fn sphere_sweep() -> Setup {
    sweep_cases(Ball::new(RADIUS), 0.0)
}

fn capsule_sweep() -> Setup {
    sweep_cases(Capsule::new_y(HALF_HEIGHT, RADIUS), HALF_HEIGHT)
}
