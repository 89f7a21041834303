//! Building a mesh, and rays and sweeps against it.

use crate::meshes::{Level, glam};
use crate::peers::embree::{Embree, Quality};
use crate::peers::physx::{Mover, PhysxMesh};
use crate::{Agreement, Case, Lap, Row, Setup, Side};
use parry3d::math::{Pose, Vector};
use parry3d::query::{Ray, RayCast, ShapeCastOptions, cast_shapes};
use parry3d::shape::SharedShape;
use springald::math::{Rng, Vector3};
use springald::physics::world::{Cast, Mesh, Probe, StaticWorld, World, WorldError};
use springald_examples::barrage::Surfaces;
use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

pub(super) const ROWS: &[Row] = &[
    Row { name: "ray", peer: "parry", unit: "ray", target: 2.5, setup: ray },
    Row {
        name: "ray_embree",
        peer: "Embree 3, robust",
        unit: "ray",
        target: 1.0,
        setup: ray_embree,
    },
    Row {
        name: "ray_batch",
        peer: "ours, a ray at a time",
        unit: "ray",
        target: 1.0,
        setup: ray_batch,
    },
    Row {
        name: "sphere_sweep",
        peer: "parry",
        unit: "sweep",
        target: 10.0,
        setup: || sweep_cases(SPHERE, parry),
    },
    Row {
        name: "capsule_sweep",
        peer: "parry",
        unit: "sweep",
        target: 9.0,
        setup: || sweep_cases(CAPSULE, parry),
    },
    Row {
        name: "sphere_physx",
        peer: "PhysX 5.1",
        unit: "sweep",
        target: 2.75,
        setup: || sweep_cases(SPHERE, physx),
    },
    Row {
        name: "capsule_physx",
        peer: "PhysX 5.1",
        unit: "sweep",
        target: 4.0,
        setup: || sweep_cases(CAPSULE, physx),
    },
    Row {
        name: "capsule_overlap",
        peer: "PhysX 5.1",
        unit: "sweep",
        target: 3.0,
        setup: || sweep_cases(Mover { starts_clear: false, ..CAPSULE }, physx),
    },
    Row {
        name: "mesh_build",
        peer: "Embree 3, robust",
        unit: "triangle",
        target: 1.0,
        setup: mesh_build,
    },
    Row {
        name: "mesh_threads",
        peer: "ours on one thread",
        unit: "triangle",
        target: 1.5,
        setup: mesh_threads,
    },
];

const RAYS: usize = 100_000;
const SWEEPS: usize = 20_000;
const SPHERE: Mover = Mover { radius: 0.3, half_height: 0.0, starts_clear: true };
const CAPSULE: Mover = Mover { half_height: 0.6, ..SPHERE };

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

fn ray_cases(peer: impl Fn(&Level, &[Segment]) -> Result<Option<Side>, Box<dyn Error>>) -> Setup {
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
        Ok(Embree::new(&level.mesh, Quality::High)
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

type SweepPeer = fn(&Level, Mover, &[Segment]) -> Result<Option<Side>, Box<dyn Error>>;

fn sweep_cases(mover: Mover, peer: SweepPeer) -> Setup {
    let half_axis = Vector3::y() * mover.half_height;
    let mut cases = Vec::new();
    for level in Level::all()? {
        let world = level.world()?;
        let is_within = |start: &Vector3<f32>, gap: f32| {
            world.closest(&Probe::capsule(start, mover.radius + gap, half_axis)).is_some()
        };
        let starts_well = |[start, _]: &Segment| {
            if mover.starts_clear { !is_within(start, 0.01) } else { is_within(start, -0.01) }
        };
        let segments: Vec<_> = short_segments(&level).filter(starts_well).take(SWEEPS).collect();
        let Some(peer) = peer(&level, mover, &segments)? else { return Ok(Vec::new()) };
        let ours = side(&segments, move |start, end| {
            world.sweep_capsule(start, end, mover.radius, half_axis)
        });
        // The peer stops at an overlap. Ours lets the mover leave it, and sweeps on.
        let agreement = if mover.starts_clear { SAME_HITS } else { Agreement::Within(0.15) };
        cases.push(Case { label: level.name.into(), ours, peer, agreement });
    }
    Ok(cases)
}

fn parry(
    level: &Level,
    mover: Mover,
    segments: &[Segment],
) -> Result<Option<Side>, Box<dyn Error>> {
    let mesh = level.trimesh()?;
    let shape = if mover.half_height > 0.0 {
        SharedShape::capsule_y(mover.half_height, mover.radius)
    } else {
        SharedShape::ball(mover.radius)
    };
    let options = ShapeCastOptions::with_max_time_of_impact(1.0);
    Ok(Some(side(segments, move |start, end| {
        let pose = Pose::from_translation(glam(start));
        let motion = glam(&(end - start));
        cast_shapes(&Pose::IDENTITY, Vector::ZERO, &mesh, &pose, motion, &*shape, options).ok()?
    })))
}

fn physx(
    level: &Level,
    mover: Mover,
    segments: &[Segment],
) -> Result<Option<Side>, Box<dyn Error>> {
    let sweeps = |mesh: PhysxMesh| {
        side(segments, move |start, end| mesh.sweep(&mover, [start, end]).then_some(()))
    };
    Ok(PhysxMesh::new(&level.mesh)?.map(sweeps))
}

/// The work of a build: how many of some rays hit what was built.
fn build_rays(level: &Level) -> Vec<Segment> {
    short_segments(level).take(1000).collect()
}

fn our_build(level: &Level, build: fn(&Mesh) -> Result<Mesh, WorldError>) -> Side {
    let rays = build_rays(level);
    let mesh = level.mesh.clone();
    Box::new(move || {
        let start = Instant::now();
        let built = build(&mesh).expect("it was built before");
        let elapsed = start.elapsed();
        let mut world = StaticWorld::new();
        world.insert(built).expect("the world is empty");
        let hits = rays.iter().filter_map(|[start, end]| world.raycast(start, end));
        Lap { elapsed, units: mesh.triangles().len(), work: hits.count() as f64 }
    })
}

fn on_one_thread(mesh: &Mesh) -> Result<Mesh, WorldError> {
    Mesh::new(mesh.vertices(), mesh.triangles())
}

fn mesh_build() -> Setup {
    let mut cases = Vec::new();
    for level in Level::all()? {
        if Embree::new(&level.mesh, Quality::Medium).is_none() {
            return Ok(Vec::new());
        }
        let ours = our_build(&level, on_one_thread);
        let rays = build_rays(&level);
        let peer = Box::new(move || {
            let embree = Embree::new(&level.mesh, Quality::Medium).expect("it was built before");
            let hits = rays.iter().filter_map(|[start, end]| embree.cast(start, end));
            Lap {
                elapsed: embree.build_time,
                units: level.mesh.triangles().len(),
                work: hits.count() as f64,
            }
        });
        cases.push(Case { label: level.name.into(), ours, peer, agreement: SAME_HITS });
    }
    Ok(cases)
}

fn mesh_threads() -> Setup {
    let level = Level::terrain()?;
    let ours = our_build(&level, |mesh| Mesh::par_new(mesh.vertices(), mesh.triangles()));
    let peer = our_build(&level, on_one_thread);
    Ok(vec![Case { label: level.name.into(), ours, peer, agreement: Agreement::Within(0.0) }])
}
