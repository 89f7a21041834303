//! Rounds on tile maps, and on ground that is dug away.

use crate::range::{DT, WEIGHTLESS, assert_near, fly, gravity, world_of};
use springald_ballistics::math::{Digest, Rng, SVector};
use springald_ballistics::physics::world::{
    Heightfield, Material, ObjectId, StaticWorld, Tile, TileGrid, TileMap, World,
};
use springald_ballistics::round::{Impact, OnImpact, Outcome, Round, Scene, Status};
use springald_ballistics::swarm::{Events, Swarm};

const GROUND: ObjectId = ObjectId::new(0, 0);
const STEEL: Material = Material(1);

fn drawn(text: &str) -> StaticWorld<2> {
    let legend = |letter| match letter {
        '#' => Tile::SOLID,
        's' => Tile::SOLID.with_material(STEEL),
        '/' => Tile::floor(0.0, 1.0),
        '-' => Tile::ONE_WAY,
        _ => Tile::EMPTY,
    };
    world_of([TileMap::from_text(text, TileGrid::y_up([1.0; 2]), legend).unwrap()])
}

#[test]
fn a_round_is_charged_once_for_each_wall_and_each_material_in_it() {
    let world = drawn(&"..###..#ss#../#.\n".repeat(9));
    for (speed, radius) in [(500.0, 0.0), (10.0, 0.0), (500.0, 0.1), (10.0, 0.1)] {
        let scene = Scene::new(WEIGHTLESS, &world).on_impact(OnImpact::pierce(1e-6));
        let mut round = Round::new([0.0, 4.5], [speed, 0.0]).with_radius(radius);
        let (status, impacts) = fly(&mut round, &scene, 110);
        assert_eq!((status, impacts.len()), (Status::Flying, 5), "{speed} {radius} {impacts:?}");
        // A ball touches the slope below its centre.
        let slope = 1.5 + radius / 2_f32.sqrt();
        for (impact, expected) in impacts.iter().zip([3.0, 1.0, 2.0, 1.0, slope]) {
            let Outcome::Pierced { thickness, .. } = impact.outcome else { panic!("{impact:?}") };
            assert_near(thickness, expected, 1e-4);
        }
    }
}

#[test]
fn steel_behind_wood_in_one_map_stops_the_round() {
    let world = drawn(&"..##s#\n".repeat(9));
    let by_material = |impact: &Impact<f32, 2>, (): &()| {
        if impact.material == STEEL { OnImpact::STOP } else { OnImpact::pierce(1e-6) }
    };
    for (speed, radius) in [(400.0, 0.0), (4.0, 0.0), (400.0, 0.1), (4.0, 0.1)] {
        let scene = Scene::new(WEIGHTLESS, &world).on_impact_with(by_material);
        let mut round = Round::new([0.0, 1.2], [speed, 0.75 * speed]).with_radius(radius);
        assert_eq!(fly(&mut round, &scene, 90).0, Status::Stopped);
        assert_near(round.body.position.x, 4.0, 1e-4 + radius);
    }
}

#[test]
fn a_grenade_comes_up_through_a_ledge_rests_on_it_and_falls_when_it_goes() {
    for radius in [0.0, 0.2] {
        let mut world = drawn("---------\n.........\n#########");
        let forces = gravity();
        let mut round = Round::new([2.0, 1.5], [1.0, 8.0]).with_radius(radius).with_lifetime(9999);
        for top in [3.0, 1.0] {
            let scene = Scene::new(&forces, &world).on_impact(OnImpact::bounce(0.4, 0.5));
            fly(&mut round, &scene, 400);
            assert_eq!(fly(&mut round, &scene, 60), (Status::Flying, Vec::new()));
            assert_near(round.body.position.y, top + radius, 1e-3);
            world.set_tiles(GROUND, [0..9, 2..3], |_, _| Tile::EMPTY).unwrap();
        }
    }
}

/// Flies a swarm, and the same rounds alone, while `edit` changes the world. Counts the impacts.
fn swarm_keeps_up<const D: usize>(
    mut world: StaticWorld<D>,
    edit: impl Fn(&mut StaticWorld<D>, &mut Rng),
) -> usize
where
    StaticWorld<D>: World<D>,
{
    let rng = &mut Rng::new(1);
    let forces = gravity::<f32, D>();
    let mut swarm = Swarm::new();
    let mut twins = Vec::new();
    for number in 0..200 {
        let position = SVector::<f32, D>::from_fn(|_, _| rng.between(5.0, 35.0));
        let velocity = SVector::<f32, D>::from_fn(|_, _| rng.between(-6.0, 6.0));
        let round = Round::new(position, velocity).with_radius((number % 2) as f32 * 0.2);
        twins.push((swarm.spawn(round.clone()).unwrap(), round));
    }
    let mut events = Events::new();
    let mut impacts = Vec::new();
    let mut count = 0;
    for tick in 0..200 {
        edit(&mut world, rng);
        let scene = Scene::new(&forces, &world).on_impact(OnImpact::bounce(0.5, 0.3));
        swarm.step(&scene, 0.0, DT, &mut events).unwrap();
        twins.retain_mut(|(id, round)| {
            impacts.clear();
            let is_flying = round.step(&scene, 0.0, DT, &mut impacts) == Ok(Status::Flying);
            count += impacts.len();
            assert_eq!(
                swarm.get(*id).checksum(),
                is_flying.then_some(&*round).checksum(),
                "{tick}"
            );
            is_flying
        });
    }
    count
}

#[test]
fn a_swarm_flies_as_lone_rounds_do_while_tiles_come_and_go() {
    let world = world_of([TileMap::new([40, 40], TileGrid::y_up([1.0; 2])).unwrap()]);
    let impacts = swarm_keeps_up(world, |world, rng| {
        for tile in [Tile::SOLID, Tile::ONE_WAY, Tile::floor(0.0, 1.0), Tile::EMPTY] {
            let region = [(); 2].map(|()| rng.between(0.0_f32, 40.0) as usize);
            let side = if tile.is_empty() { 4 } else { 1 };
            world.set_tiles(GROUND, region.map(|at| at..at + side), |_, _| tile).unwrap();
        }
    });
    assert!(impacts > 200);
}

#[test]
fn a_swarm_flies_as_lone_rounds_do_while_the_ground_is_dug_raised_and_holed() {
    let world = world_of([Heightfield::from_fn([41; 2], [1.0; 2], |_, _| 4.0).unwrap()]);
    let impacts = swarm_keeps_up(world, |world, rng| {
        let mut region =
            || [(); 2].map(|()| rng.between(0.0_f32, 40.0) as usize).map(|at| at..at + 3);
        world.set_heights(GROUND, region(), |_, height| height + 6.0).unwrap();
        world.set_holes(GROUND, region(), |_, was_hole| !was_hole).unwrap();
        world
            .dig_crater(GROUND, [rng.between(0.0, 40.0), 4.0, rng.between(0.0, 40.0)], 2.0)
            .unwrap();
    });
    assert!(impacts > 200);
}
