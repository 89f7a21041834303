//! Random worlds, each with the same pieces for the oracle.

use crate::oracle::{Distance, V, to_box, to_hull, to_lathe, to_segment, to_triangle};
use springald_physics::math::{self, Rng, SVector, Vector2, Vector3};
use springald_physics::world::{Heightfield, Mesh, Shape, StaticWorld};

pub(crate) struct Scenery<const D: usize> {
    pub(crate) world: StaticWorld<D>,
    pub(crate) pieces: Vec<Distance<D>>,
    pub(crate) center: SVector<f32, D>,
}

pub(crate) fn scatter<const D: usize>(rng: &mut Rng, reach: f32) -> SVector<f32, D> {
    SVector::from_fn(|_, _| rng.between(-reach, reach))
}

impl<const D: usize> Scenery<D> {
    fn with_solids(rng: &mut Rng, center: SVector<f32, D>) -> Self {
        let mut scenery = Self { world: StaticWorld::new(), pieces: Vec::new(), center };
        for _ in 0..2 {
            let a = scenery.spot(rng);
            let radius = rng.between(0.1, 1.0);
            scenery.add(Shape::sphere(a, radius), move |point| {
                (point - a.cast()).norm() - f64::from(radius)
            });
            let a = scenery.spot(rng);
            let b = a + scatter(rng, 2.0);
            scenery.add(Shape::capsule(a, b, radius), move |point| {
                to_segment(point, a.cast(), b.cast()) - f64::from(radius)
            });
            let a = scenery.spot(rng);
            let half = scatter::<D>(rng, 1.5).abs();
            scenery.add(Shape::cuboid(a, half), move |point| to_box(point - a.cast(), half.cast()));
        }
        scenery
    }

    pub(crate) fn spot(&self, rng: &mut Rng) -> SVector<f32, D> {
        self.center + scatter(rng, if D == 2 { 14.0 } else { 6.0 })
    }

    fn add(&mut self, shape: Shape<D>, distance: impl Fn(V<D>) -> f64 + 'static) {
        self.world.insert(shape).unwrap();
        self.pieces.push(Box::new(distance));
    }
}

/// Solids, a soup of triangles with slivers and points among them, and rough ground.
pub(crate) fn in_space(rng: &mut Rng, offset: f32) -> Scenery<3> {
    let mut scenery = Scenery::with_solids(rng, Vector3::repeat(offset));
    for _ in 0..2 {
        let at = scenery.spot(rng);
        let half = scatter::<3>(rng, 1.5).abs();
        let turn = math::rotation_about(scatter::<3>(rng, 1.0), rng.between(0.0, 3.0));
        scenery.add(Shape::oriented_cuboid(at, half, turn), move |point| {
            to_box(turn.cast::<f64>().inverse() * (point - at.cast()), half.cast())
        });
    }
    for _ in 0..2 {
        let a = scenery.spot(rng);
        let radius = rng.between(0.3, 1.5);
        let b = a + scatter(rng, 3.0);
        scenery.add(Shape::cylinder(a, b, radius), move |point| {
            to_lathe(point, [a.cast(), b.cast()], [radius.into(); 2])
        });
        let a = scenery.spot(rng);
        let b = a + scatter(rng, 3.0);
        scenery.add(Shape::cone(a, b, radius), move |point| {
            to_lathe(point, [a.cast(), b.cast()], [radius.into(), 0.0])
        });
    }
    let at = scenery.spot(rng);
    let cloud = [(); 12].map(|()| at + scatter(rng, 2.5));
    scenery.add(Shape::convex_hull(cloud), to_hull(&cloud.map(|point| point.cast())));
    let mut vertices = Vec::new();
    for triangle in 0..40 {
        let a = scenery.spot(rng);
        let b = if triangle % 20 == 0 { a } else { a + scatter(rng, 2.5) };
        let c = if triangle % 10 == 0 { a.lerp(&b, 0.3) } else { a + scatter(rng, 2.5) };
        vertices.extend([a, b, c]);
    }
    let soup =
        Mesh::new(vertices, (0..40).map(|n| [3 * n, 3 * n + 1, 3 * n + 2]).collect::<Vec<_>>())
            .unwrap();
    let heights: Vec<f32> = (0..6 * 5).map(|_| rng.between(0.0, 2.0)).collect();
    let ground = Heightfield::new(6, heights, [2.4, 3.0]).unwrap();
    let ground = ground.with_origin(scenery.center - Vector3::repeat(6.0)).unwrap();
    for (vertices, triangles) in [
        (soup.vertices().to_vec(), soup.triangles().to_vec()),
        (ground.vertices().collect(), ground.triangles().collect()),
    ] {
        for triangle in triangles {
            let corners = triangle.map(|index| vertices[index as usize].cast());
            scenery.pieces.push(Box::new(move |point| to_triangle(point, corners)));
        }
    }
    scenery.world.insert(soup).unwrap();
    scenery.world.insert(ground).unwrap();
    scenery
}

/// Solids, turned boxes, polygons, walls and a zigzag.
pub(crate) fn in_the_plane(rng: &mut Rng, offset: f32) -> Scenery<2> {
    let mut scenery = Scenery::with_solids(rng, Vector2::repeat(offset));
    for _ in 0..3 {
        let at = scenery.spot(rng);
        let half = scatter::<2>(rng, 1.5).abs();
        let angle = rng.between(-3.0_f32, 3.0);
        let (sin, cos) = math::sin_cos(f64::from(angle));
        scenery.add(Shape::rectangle(at, half, angle), move |point| {
            let apart = point - at.cast();
            to_box(
                V::<2>::new(cos * apart.x + sin * apart.y, cos * apart.y - sin * apart.x),
                half.cast(),
            )
        });
        let a = scenery.spot(rng);
        let b = scenery.spot(rng);
        scenery.add(Shape::segment(a, b), move |point| to_segment(point, a.cast(), b.cast()));

        let at = scenery.spot(rng);
        let corners = [0.0, 1.2, 2.4, 3.6, 4.8].map(|turn: f32| {
            let (sin, cos) = math::sin_cos(turn + rng.unit::<f32>());
            at + Vector2::new(cos * 2.0, sin)
        });
        scenery.add(Shape::polygon(corners), move |point| {
            let sides =
                || (0..5).map(|side| (corners[side].cast(), corners[(side + 1) % 5].cast()));
            let distance = sides().map(|(a, b)| to_segment(point, a, b)).fold(f64::MAX, f64::min);
            if sides().all(|(a, b): (V<2>, V<2>)| (b - a).perp(&(point - a)) > 0.0) {
                -distance
            } else {
                distance
            }
        });
    }
    let zigzag: Vec<_> = (0..30)
        .map(|step| scenery.center + Vector2::new(step as f32 - 15.0, rng.between(-14.0, -11.0)))
        .collect();
    for ends in zigzag.windows(2) {
        let a = ends[0].cast();
        let b = ends[1].cast();
        scenery.pieces.push(Box::new(move |point| to_segment(point, a, b)));
    }
    scenery.world.insert(Shape::polyline(zigzag)).unwrap();
    scenery
}
