//! Worlds through JSON and postcard.

use crate::scenery::{Scenery, in_space, in_the_plane};
use serde_json::{Value, json};
use springald_physics::math::{Digest, Rng};
use springald_physics::world::{
    Cast, Heightfield, Layers, Material, Mesh, Object, ObjectId, Probe, Shape, StaticWorld, World,
};

fn goes_on_alike<const D: usize>(rng: &mut Rng, mut scenery: Scenery<D>)
where
    StaticWorld<D>: World<D>,
{
    let ball = Object::new(Shape::sphere(scenery.center, 2.0));
    scenery.world.insert(ball.clone().with_layers(Layers(6)).with_material(Material(9))).unwrap();
    for index in [4, 0, 2] {
        scenery.world.remove(ObjectId::new(index, 0)).unwrap();
    }
    let world = &scenery.world;
    let copies: [StaticWorld<D>; 2] = [
        serde_json::from_str(&serde_json::to_string(world).unwrap()).unwrap(),
        postcard::from_bytes(&postcard::to_allocvec(world).unwrap()).unwrap(),
    ];
    for mut copy in copies {
        assert_eq!((copy.checksum(), copy.len()), (world.checksum(), world.len()));
        assert_eq!(copy.revision(), Some(world.checksum()));
        let mut hits = 0;
        for round in 0..200 {
            let start = scenery.spot(rng);
            let end = scenery.spot(rng);
            let cast = Cast::sphere(start, end, (round % 2) as f32 * 0.3);
            let probe = Probe::sphere(start, 9.0);
            assert_eq!(copy.cast(&cast), world.cast(&cast));
            assert_eq!(copy.closest(&probe), world.closest(&probe));
            hits += usize::from(copy.is_blocked(&cast));
        }
        assert!(hits > 50);
        let mut original = world.clone();
        for _ in 0..5 {
            assert_eq!(copy.insert(ball.clone()), original.insert(ball.clone()));
        }
    }
}

#[test]
fn a_restored_world_gives_the_same_checksum_answers_and_ids() {
    let rng = &mut Rng::new(1);
    let space = in_space(rng, 100.0);
    let plane = in_the_plane(rng, 100.0);
    goes_on_alike(rng, space);
    goes_on_alike(rng, plane);
}

fn painted_triangle() -> Mesh {
    let mesh = Mesh::new([[0.0; 3], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0]], [[0, 1, 2]]).unwrap();
    mesh.with_materials([Material(7)]).unwrap()
}

fn small_world() -> StaticWorld<3> {
    let mut world = StaticWorld::new();
    world.insert(Heightfield::new(2, [0.0, 1.0, 2.0, 3.0], [1.0, 2.0]).unwrap()).unwrap();
    let gone = world.insert(Shape::sphere([0.0; 3], 1.0)).unwrap();
    world.insert(painted_triangle()).unwrap();
    world.insert(Shape::cuboid([0.0; 3], [1.0; 3])).unwrap();
    world.insert(Shape::cone([0.0; 3], [1.0; 3], 1.0)).unwrap();
    world
        .insert(Shape::convex_hull([[0.0; 3], [1.0; 3], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0]]))
        .unwrap();
    world.remove(gone);
    world
}

#[test]
fn a_mesh_and_a_heightfield_save_alone() {
    let mesh: Mesh = serde_json::from_value(json!(painted_triangle())).unwrap();
    assert_eq!((mesh.triangles(), mesh.materials()), (&[[0, 1, 2]][..], &[Material(7)][..]));
    let saved = json!({"version": 1, "columns": 2, "heights": [0.0, 1.0, 2.0, 3.0], "cell": [1.0, 2.0], "origin": [5.0, 6.0, 7.0]});
    let ground: Heightfield = serde_json::from_value(saved.clone()).unwrap();
    let mut again = saved;
    again["version"] = json!(2);
    again["holes"] = json!([]);
    again["checksum_offset"] = json!(0);
    assert_eq!((ground.height_at(6.0, 7.0), json!(ground)), (Some(7.0), again));
}

#[test]
fn inconsistent_data_is_refused_with_its_cause() {
    let cases: [(&str, Value, &str); 10] = [
        ("/version", json!(3), "newer"),
        ("/free", json!([]), "free list"),
        ("/free", json!([1, 1]), "free list"),
        ("/free", json!([1, 0]), "free list"),
        ("/free", json!([1, 99]), "free list"),
        ("/slots/0/1/shape/Heightfield/columns", json!(3), "sample count"),
        ("/slots/0/1/shape/Heightfield/heights/1", json!(1e30), "vertex 1"),
        ("/slots/2/1/shape/Mesh/triangles/0/2", json!(3), "uses vertex 3"),
        ("/slots/3/1/shape/Solid/Cuboid/half_extents/0", json!(-1), "half_extents"),
        ("/slots/3/1/shape", json!({"Polyline": [[0, 0], [1, 1]]}), "dimension"),
    ];
    for (path, value, cause) in cases {
        let mut saved = json!(small_world());
        *saved.pointer_mut(path).unwrap() = value;
        let error = serde_json::from_value::<StaticWorld<3>>(saved).unwrap_err().to_string();
        assert!(error.contains(cause), "{path}: {error}");
    }
    let text = serde_json::to_string(&small_world()).unwrap();
    let flat = serde_json::from_str::<StaticWorld<2>>(&text);
    assert!(flat.unwrap_err().to_string().contains("dimension"));
    // With its keys sorted, a vector comes before the shape.
    let flat = serde_json::from_value::<StaticWorld<2>>(json!(small_world()));
    assert!(flat.unwrap_err().to_string().contains("invalid length"));
    assert!(serde_json::from_value::<Shape<2>>(json!(Shape::sphere([0.0; 3], 1.0))).is_err());
    assert!(serde_json::to_string(&Shape::sphere([0.0; 3], -1.0)).is_err());
}

#[test]
fn a_slot_in_its_last_generation_is_used_once_more_and_stays_retired() {
    let saved = json!({"version": 1, "slots": [[u32::MAX, null]], "free": [0]});
    let mut world: StaticWorld<2> = serde_json::from_value(saved).unwrap();
    let last = world.insert(Shape::sphere([0.0; 2], 1.0)).unwrap();
    assert_eq!(last, ObjectId::new(0, u32::MAX));
    world.remove(last);
    let mut world: StaticWorld<2> = serde_json::from_value(json!(world)).unwrap();
    assert_eq!(world.insert(Shape::sphere([0.0; 2], 1.0)), Ok(ObjectId::new(1, 0)));
}

#[test]
fn damaged_bytes_give_an_error_or_a_world_that_works() {
    let bytes = postcard::to_allocvec(&small_world()).unwrap();
    for at in 0..bytes.len() {
        assert!(postcard::from_bytes::<StaticWorld<3>>(&bytes[..at]).is_err());
        for value in [0, 1, 0x4E, 0x7F, 0xFF] {
            let mut damaged = bytes.clone();
            damaged[at] = value;
            if let Ok(mut world) = postcard::from_bytes::<StaticWorld<3>>(&damaged) {
                world.insert(Shape::sphere([0.0; 3], 0.5)).unwrap();
                assert!(world.sweep_sphere([0.1, 9.0, 0.1], [0.1, -9.0, 0.1], 0.1).is_some());
            }
        }
    }
}
