//! Our queries on rapier's colliders, against rapier's own.

use crate::meshes::{Level, glam};
use crate::{Agreement, Case, Lap, Row, Setup};
use springald::math::{Rng, SVector, Vector2, Vector3, cos, sin};
use springald::physics::world::{Cast, World};
use springald_examples::barrage::Surfaces;
use std::rc::Rc;

pub(super) const ROWS: &[Row] = &[Row {
    name: "ray_on_rapier",
    peer: "rapier's cast_ray",
    unit: "ray",
    target: 1.0,
    setup: rays,
}];

const RAYS: usize = 50_000;

/// About as many hit. rapier also counts a ray that starts in a voxel.
const SAME_HITS: Agreement = Agreement::Within(0.01);

fn hills(x: f32, z: f32) -> f32 {
    8.0 * sin(0.05 * x) * cos(0.04 * z) + sin(0.7 * x + 0.3 * z)
}

/// Rays of up to 3 m on each axis, from 1 to 3 m above each point that `ground` gives.
fn short_rays<const D: usize>(mut ground: impl FnMut(&mut Rng) -> SVector<f32, D>) -> Vec<Cast<D>> {
    let rng = &mut Rng::new(11);
    let ray = |_| {
        let mut start = ground(rng);
        start[1] += rng.between(1.0, 3.0);
        Cast::ray(start, start + SVector::<f32, D>::from_fn(|_, _| rng.between(-3.0, 3.0)))
    };
    (0..RAYS).map(ray).collect()
}

macro_rules! race {
    ($rapier:ident, $label:expr, $collider:expr, $rays:expr) => {{
        use $rapier::prelude::*;
        let mut physics = PhysicsWorld::new();
        physics.insert_collider($collider, None);
        physics.step();
        // Rays that start in a solid are left out, since the two count them differently.
        let is_outside =
            |ray: &Cast<{ $rapier::math::DIM }>| physics.closest_point(ray.start, 0.0).is_none();
        let rays: Rc<Vec<_>> = Rc::new($rays.into_iter().filter(is_outside).collect());
        let physics = Rc::new(physics);
        let ours = {
            let (physics, rays) = (physics.clone(), rays.clone());
            move || {
                Lap::time(rays.len(), || {
                    rays.iter().filter_map(|ray| World::cast(&*physics, ray)).count() as f64
                })
            }
        };
        let peer = move || {
            let queries = physics.query_pipeline();
            let hit = |ray: &Cast<{ $rapier::math::DIM }>| {
                let [start, motion] =
                    [ray.start, ray.end - ray.start].map(|it| Vector::from_slice(it.as_slice()));
                queries.cast_ray(&Ray::new(start, motion), 1.0, true)
            };
            Lap::time(rays.len(), || rays.iter().filter_map(hit).count() as f64)
        };
        Case {
            label: $label.into(),
            ours: Box::new(ours),
            peer: Box::new(peer),
            agreement: SAME_HITS,
        }
    }};
}

fn rays() -> Setup {
    /// Samples along a heightfield, a metre apart.
    const SAMPLES: usize = 1025;
    /// Voxels along the ground, each a metre wide.
    const VOXELS: i32 = 256;
    let half = 0.5 * (SAMPLES - 1) as f32;
    let on_hills = |reach: f32| {
        move |rng: &mut Rng| {
            let [x, z] = [rng.between(-reach, reach), rng.between(-reach, reach)];
            Vector3::new(x, hills(x, z), z)
        }
    };
    let height = |at: usize| hills((at / SAMPLES) as f32 - half, (at % SAMPLES) as f32 - half);
    let heights =
        parry3d::utils::Array2::new(SAMPLES, SAMPLES, (0..SAMPLES * SAMPLES).map(height).collect());
    let scale = glam(&Vector3::new(2.0 * half, 1.0, 2.0 * half));

    let across = -VOXELS / 2..VOXELS / 2;
    let columns = across.clone().flat_map(|x| across.clone().map(move |z| (x, z)));
    let voxels = columns
        .flat_map(|(x, z)| (-12..hills(x as f32, z as f32) as i32).map(move |y| [x, y, z].into()));
    let voxels: Vec<_> = voxels.collect();
    let tiles =
        (-2000..2000).flat_map(|x| (-12..hills(x as f32, 0.0) as i32).map(move |y| [x, y].into()));
    let tiles: Vec<_> = tiles.collect();
    let on_tiles = |rng: &mut Rng| {
        let x = rng.between(-2000.0, 2000.0);
        Vector2::new(x, hills(x, 0.0))
    };

    let dungeon = Level::dungeon()?;
    let floors = Surfaces::of(&dungeon.mesh, |normal| normal.y > 0.7);
    let mesh = parry3d::shape::SharedShape::new(dungeon.trimesh()?);
    Ok(vec![
        race!(
            rapier3d,
            "heightfield",
            ColliderBuilder::heightfield(heights, scale),
            short_rays(on_hills(half))
        ),
        race!(
            rapier3d,
            "voxels",
            ColliderBuilder::voxels(Vector::ONE, &voxels),
            short_rays(on_hills(0.5 * VOXELS as f32))
        ),
        race!(
            rapier2d,
            "2D tiles",
            ColliderBuilder::voxels(Vector::ONE, &tiles),
            short_rays(on_tiles)
        ),
        race!(
            rapier3d,
            dungeon.name,
            ColliderBuilder::new(mesh),
            short_rays(|rng| floors.point(rng))
        ),
    ])
}
