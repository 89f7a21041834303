//! A world of many objects, some of which move each tick, against parry's `Bvh`.

use crate::meshes::glam;
use crate::{Agreement, Case, Lap, Row, Setup, Side};
use parry3d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use parry3d::query::Ray;
use parry3d::shape::SharedShape;
use springald::math::{Rng, Vector3, rotation_about, sin};
use springald::physics::world::{
    Cast, Mesh, Object, ObjectId, Shape, ShapePose, StaticWorld, World,
};
use springald_examples::barrage::DT;
use std::error::Error;
use std::time::{Duration, Instant};

pub(super) const ROWS: &[Row] = &[
    Row { name: "movers", peer: "parry Bvh, refitted", unit: "tick", target: 3.0, setup: movers },
    Row { name: "cliff_moves", peer: "our median tick", unit: "tick", target: 0.334, setup: worst },
];

const OBJECTS: usize = 20_000;
const MOVERS: usize = 1000;
const RAYS: usize = 10_000;

/// A shape for each side.
#[derive(Clone)]
pub(super) struct Twin(pub(super) Shape<3>, pub(super) SharedShape);

impl Twin {
    pub(super) fn cuboid(half: [f32; 3]) -> Self {
        Self(Shape::cuboid([0.0; 3], half), SharedShape::cuboid(half[0], half[1], half[2]))
    }

    pub(super) fn mesh(mesh: Mesh) -> Result<Self, Box<dyn Error>> {
        let vertices = mesh.vertices().iter().map(glam).collect();
        let theirs = SharedShape::trimesh(vertices, mesh.triangles().to_vec())?;
        Ok(Self(mesh.into(), theirs))
    }
}

/// Posed shapes under a `Bvh`, as a game on parry keeps them.
pub(super) struct ParryWorld {
    objects: Vec<(SharedShape, parry3d::math::Pose)>,
    bvh: Bvh,
    workspace: BvhWorkspace,
}

fn parry_pose(pose: &ShapePose<3>) -> parry3d::math::Pose {
    let rotation = parry3d::math::Rotation::from_array(pose.rotation.coords.into());
    parry3d::math::Pose::from_parts(glam(&pose.position), rotation)
}

impl ParryWorld {
    pub(super) fn new(objects: &[(Twin, ShapePose<3>)]) -> Self {
        let objects: Vec<_> =
            objects.iter().map(|(it, pose)| (it.1.clone(), parry_pose(pose))).collect();
        let boxes = objects.iter().map(|(shape, pose)| shape.compute_aabb(pose));
        let bvh = Bvh::from_iter(BvhBuildStrategy::Binned, boxes.enumerate());
        Self { objects, bvh, workspace: BvhWorkspace::default() }
    }

    /// Moves the objects from `first` on.
    pub(super) fn update(&mut self, first: usize, poses: &[ShapePose<3>]) {
        for (index, pose) in (first..).zip(poses) {
            let (shape, placed) = &mut self.objects[index];
            *placed = parry_pose(pose);
            self.bvh.insert_or_update_partially(shape.compute_aabb(placed), index as u32, 0.0);
        }
        self.bvh.refit(&mut self.workspace);
    }

    pub(super) fn cast(&self, ray: &Ray) -> Option<f32> {
        let hit = self.bvh.cast_ray(ray, 1.0, |index, best| {
            let (shape, pose) = &self.objects[index as usize];
            shape.cast_ray(pose, ray, best, false)
        });
        hit.map(|(_, fraction)| fraction)
    }
}

pub(super) fn our_world(
    objects: &[(Twin, ShapePose<3>)],
) -> Result<(StaticWorld<3>, Vec<ObjectId>), Box<dyn Error>> {
    let mut world = StaticWorld::new();
    let ids =
        objects.iter().map(|(it, pose)| world.insert(Object::new(it.0.clone()).with_pose(*pose)));
    let ids = ids.collect::<Result<_, _>>()?;
    Ok((world, ids))
}

/// A boulder of 128 triangles, about 2 m across.
fn boulder(rng: &mut Rng) -> Result<Mesh, Box<dyn Error>> {
    const SIDE: u32 = 8;
    let mut vertices = Vec::new();
    for (ring, step) in (0..=SIDE).flat_map(|ring| (0..SIDE).map(move |step| (ring, step))) {
        let tilt = rotation_about(Vector3::x(), std::f32::consts::PI * ring as f32 / SIDE as f32);
        let spin = rotation_about(Vector3::y(), std::f32::consts::TAU * step as f32 / SIDE as f32);
        let radius = if ring % SIDE == 0 { 1.0 } else { rng.between(0.9, 1.1) };
        vertices.push(spin * tilt * Vector3::y() * radius);
    }
    let at = |ring: u32, step: u32| ring * SIDE + step % SIDE;
    let cells = (0..SIDE).flat_map(|ring| (0..SIDE).map(move |step| (ring, step)));
    let triangles = cells.flat_map(|(r, s)| {
        [[at(r, s), at(r + 1, s), at(r, s + 1)], [at(r, s + 1), at(r + 1, s), at(r + 1, s + 1)]]
    });
    Ok(Mesh::new(vertices, triangles.collect::<Vec<_>>())?)
}

/// Crates and boulders all over a yard 500 m square and 10 m high. The first of them go to and fro, and turn.
#[derive(Clone)]
struct Yard {
    objects: Vec<(Twin, ShapePose<3>)>,
    /// Each mover's furthest offset, and its turn in a second.
    ways: Vec<[Vector3<f32>; 2]>,
    rng: Rng,
    tick: u32,
}

fn anywhere(rng: &mut Rng) -> Vector3<f32> {
    Vector3::new(rng.between(0.0, 500.0), rng.between(0.0, 10.0), rng.between(0.0, 500.0))
}

fn any_vector(rng: &mut Rng, reach: f32) -> Vector3<f32> {
    Vector3::from_fn(|_, _| rng.between(-reach, reach))
}

impl Yard {
    fn new() -> Result<Self, Box<dyn Error>> {
        let mut rng = Rng::new(21);
        let boulder = Twin::mesh(boulder(&mut rng)?)?;
        let object = |index: usize| {
            let half = [(); 3].map(|()| rng.between(0.4, 1.2));
            let shape = if index.is_multiple_of(2) { Twin::cuboid(half) } else { boulder.clone() };
            let rotation = rotation_about(any_vector(&mut rng, 1.0), rng.between(0.0, 3.0));
            (shape, ShapePose::at(anywhere(&mut rng)).with_rotation(rotation))
        };
        let objects = (0..OBJECTS).map(object).collect();
        let way = |_| {
            [
                any_vector(&mut rng, 20.0).component_mul(&Vector3::new(1.0, 0.1, 1.0)),
                any_vector(&mut rng, 1.0),
            ]
        };
        Ok(Self { objects, ways: (0..MOVERS).map(way).collect(), rng, tick: 0 })
    }

    /// Where the movers end the next tick, and its rays, each up to 5 m long.
    fn next(&mut self) -> (Vec<ShapePose<3>>, Vec<Cast<3>>) {
        self.tick += 1;
        let time = self.tick as f32 * DT;
        let poses = self.objects.iter().zip(&self.ways).map(|((_, home), [offset, spin])| {
            let turn = rotation_about(spin, spin.norm() * time);
            ShapePose::at(home.position + offset * sin(0.3 * time))
                .with_rotation(turn * home.rotation)
        });
        let poses = poses.collect();
        let rays = (0..RAYS).map(|_| {
            let start = anywhere(&mut self.rng);
            Cast::ray(start, start + any_vector(&mut self.rng, 2.9)).with_exits()
        });
        (poses, rays.collect())
    }

    /// Each call plays a tick, and gives its time and its hits.
    fn ours(
        mut self,
        teleports: bool,
        rays: usize,
    ) -> Result<impl FnMut() -> (Duration, usize), Box<dyn Error>> {
        let (mut world, ids) = our_world(&self.objects)?;
        let mut hits = Vec::new();
        Ok(move || {
            let (poses, casts) = self.next();
            let start = Instant::now();
            for (&id, pose) in ids.iter().zip(poses).take(if teleports { 100 } else { MOVERS }) {
                let moved =
                    if teleports { world.set_pose(id, pose) } else { world.move_to(id, pose, DT) };
                moved.expect("the pose is valid");
            }
            world.end_tick();
            world.cast_batch(&casts[..rays], &mut hits);
            let count = hits.iter().flatten().count();
            (start.elapsed(), count)
        })
    }

    fn peer(mut self) -> impl FnMut() -> (Duration, usize) {
        let mut world = ParryWorld::new(&self.objects);
        move || {
            let (poses, casts) = self.next();
            let rays: Vec<_> = casts
                .iter()
                .map(|it| Ray::new(glam(&it.start), glam(&(it.end - it.start))))
                .collect();
            let start = Instant::now();
            world.update(0, &poses);
            let count = rays.iter().filter_map(|ray| world.cast(ray)).count();
            (start.elapsed(), count)
        }
    }
}

/// A side whose laps are of so many `ticks`; `measure` makes one time of theirs, in rising order.
fn side(
    mut tick: impl FnMut() -> (Duration, usize) + 'static,
    ticks: usize,
    measure: fn(&[Duration]) -> Duration,
) -> Side {
    Box::new(move || {
        let (mut times, hits): (Vec<_>, Vec<_>) = (0..ticks).map(|_| tick()).unzip();
        times.sort_unstable();
        Lap { elapsed: measure(&times), units: 1, work: hits.iter().sum::<usize>() as f64 }
    })
}

fn movers() -> Setup {
    const TICKS: usize = 30;
    let mean = |times: &[Duration]| times.iter().sum::<Duration>() / times.len() as u32;
    let yard = Yard::new()?;
    Ok(vec![Case {
        label: "yard".into(),
        ours: side(yard.clone().ours(false, RAYS)?, TICKS, mean),
        peer: side(yard.peer(), TICKS, mean),
        agreement: Agreement::Within(0.001),
    }])
}

/// The worst tick of a lap against its median. A lap is long enough to move as many objects as there are.
fn worst() -> Setup {
    let case = |label: &str, teleports: bool, rays: usize, ticks: usize| {
        Ok(Case {
            label: label.into(),
            ours: side(Yard::new()?.ours(teleports, rays)?, ticks, |times| times[times.len() - 1]),
            peer: side(Yard::new()?.ours(teleports, rays)?, ticks, |times| times[times.len() / 2]),
            agreement: Agreement::Within(0.0),
        })
    };
    [case("1,000 moved", false, RAYS, 60), case("100 put elsewhere", true, 100, 200)]
        .into_iter()
        .collect()
}
