//! Every query on every kind of shape, while objects come and go.

use crate::{Log, Outcome, require};
use springald::math::{self, Rng, SVector, Vector2};
use springald::physics::world::{
    Cast, Contact, Heightfield, Mesh, Probe, Shape, StaticWorld, World,
};

/// A point of the box in which the scenery stands.
pub(crate) fn anywhere<const D: usize>(rng: &mut Rng, reach: f32) -> SVector<f32, D> {
    SVector::from_fn(|_, _| rng.between(-reach, reach))
}

/// A ball, box or capsule.
pub(crate) fn solid<const D: usize>(rng: &mut Rng) -> Shape<D> {
    let center = anywhere(rng, 18.0);
    let size = rng.between(0.5, 2.5);
    match rng.int(0, 2) {
        0 => Shape::sphere(center, size),
        1 => Shape::cuboid(center, anywhere::<D>(rng, 3.0).abs()),
        _ => Shape::capsule(center, center + anywhere(rng, 4.0), size / 2.0),
    }
}

pub(crate) fn plane_scenery(rng: &mut Rng) -> Outcome<StaticWorld<2>> {
    let mut world = StaticWorld::new();
    let ground = (-30..=30).map(|x| [x as f32, rng.between(-20.0, -18.0)]);
    world.insert(Shape::polyline(ground))?;
    for _ in 0..5 {
        let at: Vector2<f32> = anywhere(rng, 18.0);
        world.insert(Shape::polygon([at, at + Vector2::x() * 3.0, at + Vector2::new(1.0, 2.0)]))?;
        world.insert(Shape::rectangle(anywhere(rng, 18.0), [2.0, 0.3], rng.between(0.0, 3.0)))?;
        world.insert(Shape::segment(-at, anywhere(rng, 4.0) - at))?;
        world.insert(solid(rng))?;
    }
    Ok(world)
}

pub(crate) fn space_scenery(rng: &mut Rng) -> Outcome<StaticWorld<3>> {
    let mut world = StaticWorld::new();
    let heights: Vec<_> = (0..21 * 21).map(|_| rng.between(0.0, 3.0)).collect();
    world.insert(Heightfield::new(21, heights, [3.0; 2])?.with_origin([-30.0, -20.0, -30.0])?)?;
    let mut shards = Vec::new();
    for _ in 0..150 {
        let at = anywhere::<3>(rng, 18.0);
        shards.extend([at, at + anywhere(rng, 5.0), at + anywhere(rng, 5.0)]);
    }
    world.insert(Mesh::new(
        shards,
        (0..150).map(|at| [0, 1, 2].map(|corner| 3 * at + corner)).collect::<Vec<_>>(),
    )?)?;
    for _ in 0..15 {
        let turn = math::rotation_about(anywhere::<3>(rng, 1.0), rng.between(0.0, 3.0));
        world.insert(Shape::oriented_cuboid(anywhere(rng, 18.0), [3.0, 2.0, 0.2], turn))?;
        world.insert(solid(rng))?;
    }
    for _ in 0..4 {
        let [a, b, c] = [(); 3].map(|()| anywhere::<3>(rng, 18.0));
        world.insert(Shape::cylinder(a, a + anywhere(rng, 4.0), 2.0))?;
        world.insert(Shape::cone(b, b + anywhere(rng, 4.0), 2.0))?;
        world.insert(Shape::convex_hull([(); 12].map(|()| c + anywhere(rng, 3.0))))?;
    }
    Ok(world)
}

pub(crate) fn plane(log: &mut Log) -> Outcome {
    ask(log, plane_scenery(&mut Rng::new(1))?)
}

pub(crate) fn space(log: &mut Log) -> Outcome {
    ask(log, space_scenery(&mut Rng::new(1))?)
}

fn ask<const D: usize>(log: &mut Log, mut world: StaticWorld<D>) -> Outcome
where
    StaticWorld<D>: World<D>,
{
    let mut rng = Rng::new(2);
    let mut hits = Vec::new();
    let mut contacts = Vec::new();
    let mut answers = Vec::new();
    let mut struck = 0;
    let mut touched = 0;
    let parts =
        |contact: &Contact<D>| (contact.point, contact.normal, contact.distance, contact.surface);
    for tick in 0..40 {
        let visitor = world.insert(solid(&mut rng))?;
        let mut casts = Vec::new();
        for _ in 0..6 {
            let start = anywhere(&mut rng, 22.0);
            let end = anywhere(&mut rng, 22.0);
            let axis = anywhere(&mut rng, 1.0);
            casts.extend([
                Cast::ray(start, end).with_exits(),
                Cast::sphere(start, end, 0.4),
                Cast::capsule(start, end, 0.3, axis),
            ]);
            world.overlap(&Probe::capsule(start, 3.0, axis), &mut contacts);
            touched += contacts.len();
            contacts.extend(world.closest_point(end, f32::INFINITY));
            log.add(&contacts.iter().map(parts).collect::<Vec<_>>());
        }
        for cast in &casts[..3] {
            world.cast_all(cast, &mut hits);
            log.add(&hits).add(&world.is_blocked(cast));
        }
        #[cfg(feature = "parallel")]
        world.par_cast_batch(&casts, &mut answers);
        #[cfg(not(feature = "parallel"))]
        world.cast_batch(&casts, &mut answers);
        struck += answers.iter().flatten().count();
        if tick % 3 > 0 {
            world.remove(visitor);
        }
        log.add(&answers).add(&world).end_tick();
    }
    require(struck > 100 && touched > 50, "hits and overlaps")
}
