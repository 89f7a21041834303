//! Adding, moving and removing objects.

mod churn;

use crate::scenery::scatter;
use springald_physics::math::{Digest, Rng, Vector3};
use springald_physics::world::{
    Cast, Heightfield, ObjectId, Shape, StaticWorld, World, WorldError,
};

#[test]
fn after_any_edits_a_cast_finds_the_nearest_of_the_balls_that_are_left() {
    let rng = &mut Rng::new(1);
    let mut world = StaticWorld::new();
    let mut balls: Vec<(ObjectId, Vector3<f32>)> = Vec::new();
    let mut hits = 0;
    for edit in 0..6000 {
        let center = scatter(rng, 20.0);
        let chosen = rng.int(0, balls.len() as i64 - 1) as usize;
        match rng.int(0, if edit / 1500 % 2 == 0 { 2 } else { 6 }) {
            0 if !balls.is_empty() => {
                world.replace(balls[chosen].0, Shape::sphere(center, 1.0)).unwrap();
                balls[chosen].1 = center;
            }
            3.. if !balls.is_empty() => {
                assert!(world.remove(balls.swap_remove(chosen).0).is_some())
            }
            _ => balls.push((world.insert(Shape::sphere(center, 1.0)).unwrap(), center)),
        }
        let y = rng.between(-20.0, 20.0);
        let z = rng.between(-20.0, 20.0);
        let entries = balls.iter().filter_map(|(id, center)| {
            let depth = 1.0
                - (center.cast::<f64>().yz() - Vector3::new(0.0, y, z).cast().yz()).norm_squared();
            (depth >= 0.0).then(|| (f64::from(center.x) - depth.sqrt(), *id))
        });
        let expected = entries.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id);
        assert_eq!(
            world.raycast([-30.0, y, z], [30.0, y, z]).map(|hit| hit.surface.object),
            expected
        );
        assert_eq!(world.len(), balls.len());
        hits += usize::from(expected.is_some());
    }
    assert!(hits > 2000);
}

#[test]
fn objects_added_in_a_line_or_all_in_one_place_are_all_found() {
    let mut world = StaticWorld::new();
    for step in 0..20_000 {
        world.insert(Shape::cuboid([step.min(10_000) as f32, 0.0], [0.25, 0.25])).unwrap();
    }
    let mut hits = Vec::new();
    world.cast_all(&Cast::ray([-1.0, 0.0], [10_001.0, 0.0]), &mut hits);
    assert!(hits.iter().map(|hit| hit.surface.object.index()).eq(0..20_000));
}

#[test]
fn an_old_id_never_names_the_next_holder_of_its_slot() {
    let mut world = StaticWorld::new();
    let old = world.insert(Shape::sphere([0.0; 3], 1.0)).unwrap();
    world.remove(old);
    let new = world.insert(Shape::sphere([0.0; 3], 1.0)).unwrap();
    assert_eq!(old.index(), new.index());
    assert!(world.get(old).is_none() && world.remove(old).is_none() && world.get(new).is_some());
    assert_eq!(
        world.replace(old, Shape::sphere([0.0; 3], 2.0)).unwrap_err(),
        WorldError::NoSuchObject(old)
    );
}

#[test]
fn the_revision_tells_apart_clones_that_were_edited_differently() {
    let mut world = StaticWorld::new();
    let ball = world.insert(Shape::sphere([0.0; 3], 1.0)).unwrap();
    let mut twin = world.clone();
    let before = world.revision().unwrap();
    world.remove(ball);
    twin.insert(Shape::cuboid([5.0; 3], [1.0; 3])).unwrap();
    assert!(world.revision() != twin.revision() && world.revision() != Some(before));
    assert_eq!(world.added_since(twin.revision().unwrap()), None);
    assert!(world.added_since(before).unwrap().is_empty());
    let added = twin.added_since(before).unwrap();
    assert!(added.contains([4.0; 3]) && added.contains([6.0; 3]) && !added.contains([3.9; 3]));
}

#[test]
fn a_crate_comes_and_goes_and_a_world_rolls_back_without_copying_the_level() {
    let mut world = StaticWorld::new();
    world.insert(Heightfield::new(200, vec![0.0; 40_000], [1.0, 1.0]).unwrap()).unwrap();
    let saved = world.clone();
    let edits = allocation_counter::measure(|| {
        for _ in 0..10 {
            let id = world.insert(Shape::cuboid([5.0; 3], [1.0; 3])).unwrap();
            world.remove(id);
        }
    });
    assert!(edits.bytes_total < 10_000, "{edits:?}");
    assert_ne!(world.checksum(), saved.checksum());
    assert_eq!(allocation_counter::measure(|| world.clone_from(&saved)).count_total, 0);
    assert_eq!((world.checksum(), world.revision()), (saved.checksum(), saved.revision()));
}
