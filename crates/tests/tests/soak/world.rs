//! A world that is edited on every tick, against a plain list of its spheres.

use super::soak;
use springald::math::SVector;
use springald::physics::world::ObjectId;
use springald::prelude::*;

fn churn<const D: usize>()
where
    StaticWorld<D>: World<D>,
{
    let mut rng = Rng::new(5);
    let mut spheres: Vec<(ObjectId, SVector<f32, D>, f32)> = Vec::with_capacity(128);
    soak(&mut StaticWorld::new(), |world, tick| {
        // The crowd drifts 5 km, so a box in the tree that never shrank would soon hold everything.
        let mut place = || SVector::from_fn(|_, _| tick as f32 * 0.05 + rng.between(-20.0, 20.0));
        let center = place();
        let probe = place();
        let radius = rng.between(0.1, 2.0);
        let shape = Shape::sphere(center, radius);
        let index = rng.int(0, 99) as usize;
        match spheres.get(index) {
            None => spheres.push((world.insert(shape).unwrap(), center, radius)),
            Some(&(id, ..)) if rng.bool() => {
                world.replace(id, shape).unwrap();
                spheres[index] = (id, center, radius);
            }
            Some(&(id, ..)) => {
                spheres.swap_remove(index);
                assert!(world.remove(id).is_some() && world.get(id).is_none());
            }
        }
        let gaps = spheres.iter().map(|(_, center, radius)| (center - probe).norm() - radius);
        let nearest = gaps.reduce(f32::min);
        let found = world.closest_point(probe, 1e4);
        assert_eq!((world.len(), found.is_some()), (spheres.len(), nearest.is_some()));
        let error = found.zip(nearest).map_or(0.0, |(found, nearest)| found.distance - nearest);
        assert!(error.abs() < 1e-3, "tick {tick}: {error}");
    });
}

#[test]
#[ignore = "long"]
fn an_edited_plane_answers_as_a_list_does() {
    churn::<2>();
}

#[test]
#[ignore = "long"]
fn an_edited_space_answers_as_a_list_does() {
    churn::<3>();
}
