//! Craters and holes in heightfields, against a mesh of the triangles that should be left.

use crate::level::MAP;
use springald_physics::math::{Aabb, Digest, Rng, Vector3};
use springald_physics::world::{
    Cast, Heightfield, Layers, Mesh, Object, Probe, Shape, ShapePose, StaticWorld, World,
    WorldError,
};

pub(crate) fn flat(size: [usize; 2]) -> StaticWorld<3> {
    let mut world = StaticWorld::new();
    world.insert(Heightfield::from_fn(size, [1.0; 2], |_, _| 0.0).unwrap()).unwrap();
    world
}

/// Ground as plain lists.
#[derive(Clone)]
struct Model {
    columns: usize,
    heights: Vec<f32>,
    /// By the cell's first sample.
    holes: Vec<bool>,
}

impl Model {
    fn mesh(&self) -> Mesh {
        let columns = self.columns;
        let vertex =
            |(at, &height): (usize, &f32)| [(at % columns) as f32, height, (at / columns) as f32];
        let cells = (0..self.heights.len() - columns)
            .filter(|&at| (at + 1) % columns != 0 && !self.holes[at]);
        let halves =
            |at: usize| [[at, at + columns, at + 1], [at + 1, at + columns, at + columns + 1]];
        let triangles: Vec<_> = cells.flat_map(halves).map(|it| it.map(|at| at as u32)).collect();
        Mesh::new(self.heights.iter().enumerate().map(vertex), triangles).unwrap()
    }

    fn check(&self, rng: &mut Rng, edited: &StaticWorld<3>) {
        let ground = edited.heightfield(MAP).unwrap();
        let mesh = self.mesh();
        assert_eq!(ground.heights(), self.heights);
        assert_eq!(ground.triangles().collect::<Vec<_>>(), mesh.triangles());
        assert_eq!(edited.bounds(), Aabb::from_points(ground.vertices()));
        let mut peer = StaticWorld::new();
        peer.insert(mesh).unwrap();
        let bounds = edited.bounds().grow([1.0; 3]);
        let mut rays = Vec::new();
        for time in 0..200 {
            let start = Vector3::from_fn(|axis, _| rng.between(bounds.min[axis], bounds.max[axis]));
            let end = start + Vector3::from_fn(|_, _| rng.between(-3.0, 3.0));
            let cast = Cast::sphere(start, end, (time % 2) as f32 * 0.2);
            let [ours, theirs] = [edited, &peer].map(|world| {
                let near = world.closest(&Probe::sphere(start, 2.0));
                (world.cast(&cast).map(|hit| hit.fraction), near.map(|near| near.distance))
            });
            assert_eq!(ours, theirs);
            let [from, to] = [start, end].map(|at| Aabb::around(at, [cast.radius; 3]));
            assert!(edited.clearance(&from, &to, Layers::ALL) <= theirs.0.unwrap_or(1.0));
            rays.push(Cast::ray(start, end));
        }
        let mut hits = Vec::new();
        edited.cast_batch(&rays, &mut hits);
        assert!(rays.iter().zip(hits).all(|(ray, hit)| edited.cast(ray) == hit));
    }
}

#[test]
fn edited_ground_and_its_clones_answer_as_meshes_of_their_triangles() {
    let rng = &mut Rng::new(1);
    for size @ [columns, rows] in [[2, 3], [8, 9], [70, 61]] {
        let count = columns * rows;
        let mut model = Model { columns, heights: vec![0.0; count], holes: vec![false; count] };
        let mut world = flat(size);
        let mut kept = Vec::new();
        for edit in 0..60 {
            let region =
                size.map(|samples| rng.between(0.0, samples as f32) as usize).map(|at| at..at + 9);
            let revision = world.revision().unwrap();
            let before = model.mesh();
            if edit % 3 == 2 {
                let toss = |[column, row]: [usize; 2], was_hole| {
                    let is_hole = &mut model.holes[row * columns + column];
                    assert_eq!(*is_hole, was_hole);
                    *is_hole = rng.unit::<f32>() < 0.4;
                    *is_hole
                };
                world.set_holes(MAP, region, toss).unwrap();
            } else {
                let bump = |[column, row]: [usize; 2], old: f32| {
                    model.heights[row * columns + column] += 0.25 * edit as f32 % 2.0 - 0.9;
                    old + (0.25 * edit as f32 % 2.0 - 0.9)
                };
                world.set_heights(MAP, region, bump).unwrap();
            }
            let added = world.added_since(revision).unwrap();
            assert!(added.is_empty() || added.size().x <= 10.0 && added.size().z <= 10.0);
            let after = model.mesh();
            for triangle in after.triangles() {
                let corners = |mesh: &Mesh| triangle.map(|at| mesh.vertices()[at as usize]);
                let is_old = corners(&before) == corners(&after)
                    && before
                        .triangles()
                        .binary_search_by_key(&(triangle[1], triangle[0]), |it| (it[1], it[0]))
                        .is_ok();
                assert!(is_old || corners(&after).iter().all(|&corner| added.contains(corner)));
            }
            match edit {
                10 => model.check(rng, &world),
                20 | 25 | 40 => kept.push((world.clone(), model.clone())),
                45 => kept.drain(..).for_each(|(world, model)| model.check(rng, &world)),
                50 | 59 => model.check(rng, &world),
                _ => {}
            }
        }
    }
}

#[test]
fn a_crater_is_the_underside_of_its_sphere_wherever_the_ground_is_put() {
    let ground = Heightfield::from_fn([41; 2], [0.5; 2], |_, _| 1.0).unwrap();
    let pose = ShapePose::at([100.0, 5.0, 0.0]).with_scale(2.0);
    let mut world = StaticWorld::new();
    world
        .insert(Object::new(ground.with_origin([-10.0, -1.0, -10.0]).unwrap()).with_pose(pose))
        .unwrap();
    world.dig_crater(MAP, [102.0, 6.0, 3.0], 5.0).unwrap();
    for (x, y) in [(102.0, 1.0), (105.0, 2.0), (98.0, 3.0), (107.0, 5.0), (90.0, 5.0)] {
        let hit = world.raycast([x, 20.0, 3.0], [x, -20.0, 3.0]).unwrap();
        assert!((hit.point.y - y).abs() < 1e-5, "{x} {hit:?}");
    }
}

#[test]
fn ground_that_grows_while_it_moves_is_met_at_its_new_height() {
    let mut world = flat([9, 9]);
    world.move_to(MAP, ShapePose::at([0.0, 1.0, 0.0]), 1.0).unwrap();
    world.set_heights(MAP, [0..9, 0..9], |_, _| 100.0).unwrap();
    let fly = [4.0, 100.5, 4.0];
    assert_eq!(world.cast(&Cast::ray(fly, fly).during(0.0, 1.0)).unwrap().fraction, 0.5);
}

#[test]
fn the_checksum_follows_the_ground_and_not_the_order_of_edits() {
    let start = flat([9, 9]);
    let mut worlds = [start.clone(), start.clone()];
    for (world, order) in worlds.iter_mut().zip([[2.0, 5.0], [5.0, 2.0]]) {
        for x in order {
            world.dig_crater(MAP, [x, 0.0, 4.0], 2.5).unwrap();
            world.set_holes(MAP, [x as usize..6, 1..2], |_, _| true).unwrap();
        }
    }
    let [mut first, second] = worlds;
    assert_eq!(first.checksum(), second.checksum());
    let ground = first.heightfield(MAP).unwrap().clone().with_origin([10.0, 0.0, 0.0]).unwrap();
    assert_eq!([ground.height_at(12.5, 1.5), ground.height_at(10.5, 0.5)], [None, Some(0.0)]);
    first.set_heights(MAP, [0..9, 0..9], |_, _| 0.0).unwrap();
    assert_ne!(first.checksum(), start.checksum());
    first.set_holes(MAP, [0..9, 0..9], |_, _| false).unwrap();
    assert_eq!(first.checksum(), start.checksum());
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut world = flat([4, 4]);
    let ball = world.insert(Shape::sphere([9.0; 3], 1.0)).unwrap();
    let before = (world.checksum(), world.revision());
    let spoiled =
        world.set_heights(MAP, [0..4, 0..4], |at, _| if at == [3, 3] { f32::NAN } else { 1.0 });
    assert!(matches!(spoiled, Err(WorldError::BadVertex { index: 15, .. })));
    assert_eq!(world.dig_crater(ball, [0.0; 3], 1.0), Err(WorldError::WrongShape(ball)));
    assert!(world.dig_crater(MAP, [f32::NAN; 3], 1.0).is_err());
    assert!(world.dig_crater(MAP, [0.0; 3], -1.0).is_err());
    assert!(world.dig_crater(MAP, [0.0, -1e9, 0.0], 1e9).is_err());
    world.dig_crater(MAP, [-50.0, 0.0, 1e9], 3.0).unwrap();
    assert_eq!((world.checksum(), world.revision()), before);
}

#[test]
fn a_crater_in_shared_ground_copies_only_what_is_near_it() {
    let mut world = flat([513, 513]);
    let saved = world.clone();
    let edit =
        allocation_counter::measure(|| world.dig_crater(MAP, [256.0, 0.0, 256.0], 4.0).unwrap());
    assert!(edit.bytes_total < 200 << 10, "{edit:?}");
    assert_eq!(
        [&world, &saved].map(|it| it.heightfield(MAP).unwrap().height([256; 2])),
        [Some(-4.0), Some(0.0)]
    );
    assert_eq!(allocation_counter::measure(|| world.clone_from(&saved)).count_total, 0);
}
