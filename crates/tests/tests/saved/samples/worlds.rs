//! Worlds with every kind of shape, and shapes alone.

use super::{Sample, along_x, assert_near, point};
use springald::math::{Aabb, SVector, rotation_about};
use springald::physics::world::{ObjectId, Surface};
use springald::prelude::*;
use std::f32::consts::FRAC_PI_4;

pub(crate) type Plane = (StaticWorld<2>, Vec<ObjectId>);
pub(crate) type Space = (StaticWorld<3>, Vec<ObjectId>);

/// Shape `k` stands at x = 10k, on layer `k` and of material `k + 1`. One more object comes and goes.
fn furnished<const D: usize>(shapes: Vec<Shape<D>>) -> (StaticWorld<D>, Vec<ObjectId>) {
    let mut world = StaticWorld::new();
    let gone = world.insert(Shape::sphere(point(-10.0, 0.0), 1.0)).unwrap();
    let objects = shapes.into_iter().zip(0..).map(|(shape, k)| {
        Object::new(shape).with_layers(Layers(1 << k)).with_material(Material(k + 1))
    });
    let mut ids: Vec<_> = objects.map(|object| world.insert(object).unwrap()).collect();
    world.remove(gone);
    ids.push(gone);
    (world, ids)
}

fn drop_on<const D: usize>(k: usize, radius: f32) -> Cast<D> {
    Cast::sphere(point(10.0 * k as f32, 20.0), point(10.0 * k as f32, -20.0), radius)
}

/// `tops` are each shape's height and material where it is dropped on.
fn verify<const D: usize>((mut world, ids): (StaticWorld<D>, Vec<ObjectId>), tops: &[(f64, u32)])
where
    StaticWorld<D>: World<D>,
{
    assert_eq!((world.len(), ids.len()), (tops.len(), tops.len() + 1));
    for (k, &(height, material)) in tops.iter().enumerate() {
        let hit = world.cast(&drop_on(k, 0.0).with_filter(Layers(1 << k))).unwrap();
        assert_near(hit.point[1], height, 1e-3);
        assert_eq!((hit.surface.object, hit.surface.material), (ids[k], Material(material)));
        assert_eq!(world.get(ids[k]).unwrap().layers, Layers(1 << k));
    }
    let new = world.insert(Shape::sphere(point(-10.0, 0.0), 1.0)).unwrap();
    assert_eq!((ids[tops.len()], new), (ObjectId::new(0, 0), ObjectId::new(0, 1)));
}

/// Asks every kind of question, of each object where it should be and where it now is.
pub(super) fn question<const D: usize>(world: &StaticWorld<D>)
where
    StaticWorld<D>: World<D>,
{
    let middles = world.iter().map(|(_, object)| object.shape.bounds().center());
    let places = (0..world.len()).map(|k| point(10.0 * k as f32, 0.5)).chain(middles);
    let mut hits = Vec::new();
    let mut contacts = Vec::new();
    let is_unit = |normal: SVector<f32, D>| (normal.norm() - 1.0).abs() < 1e-3;
    for place in places {
        let from = place + point(0.5, 9.0);
        let to = place - point(0.5, 9.0);
        let capsule = Cast::capsule(from, to, 0.2, along_x::<D>(0.4));
        for cast in [Cast::ray(from, to).with_exits(), Cast::sphere(from, to, 0.3), capsule] {
            world.cast_all(&cast, &mut hits);
            for hit in hits.iter().chain(&world.cast(&cast)) {
                assert!((0.0..=1.0).contains(&hit.fraction) && is_unit(hit.normal), "{hit:?}");
                assert!(
                    hit.point.iter().all(|at| at.is_finite()) && hit.depth.is_finite(),
                    "{hit:?}"
                );
            }
        }
        world.overlap(&Probe::sphere(place, 2.0), &mut contacts);
        for contact in contacts.iter().chain(&world.closest_point(from, 50.0)) {
            assert!(contact.distance.is_finite() && is_unit(contact.normal), "{contact:?}");
        }
        let [from, to] = [from, to].map(|end| Aabb::around(end, [0.1; D]));
        assert!((0.0..=1.0).contains(&world.clearance(&from, &to, Layers::ALL)));
    }
}

fn edit<const D: usize>((world, ids): &mut (StaticWorld<D>, Vec<ObjectId>))
where
    StaticWorld<D>: World<D>,
{
    question(world);
    for &id in ids.iter().take(2) {
        world.remove(id);
        world.insert(Shape::sphere(point(3.0, 0.0), 1.0)).unwrap();
    }
    assert!(world.is_blocked(&Cast::ray(point(3.0, 9.0), point(3.0, 0.0))) || ids.is_empty());
}

impl Sample for Plane {
    fn new() -> Self {
        furnished(vec![
            Shape::capsule([-1.0, 0.0], [1.0, 0.0], 0.5),
            Shape::rectangle([10.0, 0.0], [1.0, 1.0], FRAC_PI_4),
            Shape::polygon([[18.0, 0.0], [22.0, 0.0], [22.0, 3.0]]),
            Shape::polyline([[28.0, 0.0], [29.0, 1.0], [31.0, 3.0]]),
        ])
    }

    fn verify(self) {
        verify(self, &[(0.5, 1), (2.0_f64.sqrt(), 2), (1.5, 3), (2.0, 4)]);
    }

    fn run(&mut self) {
        edit(self);
    }
}

/// A level square of two materials, at a height of 2 over x = 20.
fn roof() -> Mesh {
    let corners = [[19.0, 2.0, -1.0], [19.0, 2.0, 1.0], [21.0, 2.0, 1.0], [21.0, 2.0, -1.0]];
    let mesh = Mesh::new(corners, vec![[0, 1, 2], [0, 2, 3]]).unwrap();
    mesh.with_materials([Material(70), Material(71)]).unwrap()
}

/// A slope that is 2 high at x = 30.
fn slope() -> Heightfield {
    let heights = vec![0.0, 2.0, 4.0, 0.0, 2.0, 4.0];
    Heightfield::new(3, heights, [2.0, 3.0]).unwrap().with_origin([29.0, 1.0, -1.0]).unwrap()
}

impl Sample for Space {
    fn new() -> Self {
        let wedge = [[59.0, 5.0, 1.0], [61.0, 5.0, 1.0], [60.0, 5.0, -1.0], [60.0, 0.0, 0.0]];
        let turn = rotation_about([0.0, 0.0, 1.0], FRAC_PI_4);
        furnished(vec![
            Shape::sphere([0.0, 0.0, 0.25], 0.5),
            Shape::oriented_cuboid([10.0, 0.0, 0.0], [1.0, 1.0, 2.0], turn),
            roof().into(),
            slope().into(),
            Shape::cylinder([40.0, 0.0, 0.0], [40.0, 3.0, 0.0], 1.0),
            Shape::cone([50.0, 0.0, 0.0], [50.0, 4.0, 0.0], 1.0),
            Shape::convex_hull(wedge),
        ])
    }

    fn verify(self) {
        let tops =
            [(0.5, 1), (2.0_f64.sqrt(), 2), (2.0, 70), (2.0, 4), (3.0, 5), (3.0, 6), (5.0, 7)];
        verify(self, &tops);
    }

    fn run(&mut self) {
        edit(self);
    }
}

pub(crate) type Shapes = (Mesh, Heightfield, Shape<3>, Object<3>, Surface);

impl Sample for Shapes {
    fn new() -> Self {
        let post = Object::new(Shape::capsule([0.0; 3], [0.0, 2.0, 0.0], 0.5));
        (
            roof(),
            slope(),
            Shape::cuboid([10.0, 0.0, 0.0], [1.0, 2.0, 3.0]),
            post.with_layers(Layers(6)).with_material(Material(7)),
            Surface::new(ObjectId::new(1, 2), 3, Material(4)),
        )
    }

    fn verify(self) {
        let (mesh, ground, block, post, surface) = self;
        assert_eq!((mesh.vertices(), mesh.triangles()), (roof().vertices(), roof().triangles()));
        assert_eq!(mesh.materials(), [Material(70), Material(71)]);
        assert_eq!(
            (ground.rows(), ground.cell(), ground.height_at(32.0, 1.0)),
            (2, [2.0, 3.0], Some(4.0))
        );
        assert_near(block.bounds().max.z, 3.0, 1e-3);
        assert_near(post.shape.bounds().max.y, 2.5, 1e-3);
        assert_eq!((post.layers, post.material, surface), (Layers(6), Material(7), Self::new().4));
    }

    fn run(&mut self) {
        let (mesh, ground, block, post, _) = self.clone();
        assert!(ground.height_at(30.0, 0.0).is_none_or(f32::is_finite));
        let mut world = StaticWorld::new();
        for object in [post, block.into(), mesh.into(), ground.into()] {
            world.insert(object).unwrap();
        }
        question(&world);
    }
}
