//! A swarm in a world that is edited every tick.

use crate::range::{DT, WEIGHTLESS, gravity};
use springald_ballistics::math::{Digest, Rng, SVector};
use springald_ballistics::physics::world::{ObjectId, Shape, StaticWorld, World};
use springald_ballistics::round::{Round, Scene};
use springald_ballistics::swarm::{Events, Swarm};
use springald_stage::Counted;

const COUNTS: [usize; 6] = [1, 8, 9, 64, 65, 2000];

fn within<const D: usize>(rng: &mut Rng, reach: f32) -> SVector<f32, D> {
    SVector::from_fn(|_, _| rng.between(-reach, reach))
}

fn crates<const D: usize>(count: usize) -> (StaticWorld<D>, Vec<ObjectId>) {
    let mut world = StaticWorld::new();
    let far = |place| Shape::cuboid([1e5 + place as f32; D], [0.1; D]);
    let ids = (0..count).map(|place| world.insert(far(place)).unwrap()).collect();
    (world, ids)
}

/// Two volleys, with a gap between them. None of the rounds will ever be between x = −100 and 100.
fn volleys<const D: usize>(rng: &mut Rng) -> Swarm<D> {
    let mut swarm = Swarm::new();
    for side in [-1.0, 1.0].repeat(200) {
        let mut position = within::<D>(rng, 100.0);
        let mut velocity = within::<D>(rng, 20.0);
        position[0] += 210.0 * side;
        velocity[0] = velocity[0].abs() * side;
        swarm.spawn(Round::new(position, velocity)).unwrap();
    }
    swarm
}

fn far_edits_ask_nothing<const D: usize>()
where
    StaticWorld<D>: World<D>,
{
    let rng = &mut Rng::new(1);
    for count in COUNTS {
        let (mut world, ids) = crates::<D>(count);
        let mut swarm = volleys(rng);
        let mut events = Events::new();
        for tick in 0..8 {
            for (number, &id) in ids.iter().enumerate() {
                let around = within::<D>(rng, 1.0).normalize() * 7000.0;
                let place = if number % 2 == 0 { around } else { within(rng, 90.0) };
                world.replace(id, Shape::cuboid(place, [1.0; D])).unwrap();
            }
            let counted = Counted::new(&world);
            swarm.step(&Scene::new(WEIGHTLESS, &counted), 0.0, DT, &mut events).unwrap();
            let questions = counted.take_casts() + counted.take_clearances();
            assert_eq!(questions, if tick == 0 { swarm.len() } else { 0 }, "{count} crates");
        }
    }
}

#[test]
fn objects_that_move_all_round_and_between_the_rounds_cost_them_no_free_box() {
    far_edits_ask_nothing::<2>();
    far_edits_ask_nothing::<3>();
}

fn edits_are_met<const D: usize>()
where
    StaticWorld<D>: World<D>,
{
    let rng = &mut Rng::new(2);
    let forces = gravity();
    let mut hits = 0;
    for count in COUNTS {
        let (mut world, ids) = crates::<D>(count);
        let mut swarms = [volleys(&mut rng.clone()), volleys(rng)];
        let mut events = [Events::new(), Events::new()];
        for _ in 0..40 {
            // A few land just ahead of a round.
            let rounds: Vec<_> =
                swarms[0].iter().map(|it| it.position + it.velocity * 0.03).collect();
            for (number, &id) in ids.iter().enumerate() {
                let target = rounds.get(rng.between(0.0, 400.0) as usize).filter(|_| number < 3);
                let place = target.copied().unwrap_or_else(|| within(rng, 2000.0));
                world.replace(id, Shape::cuboid(place, [0.2; D])).unwrap();
            }
            for (way, (swarm, events)) in swarms.iter_mut().zip(&mut events).enumerate() {
                let level = Counted::new(&world);
                let level = if way == 0 { level } else { level.without_revision() };
                swarm.step(&Scene::new(&forces, &level), 0.0, DT, events).unwrap();
            }
            assert_eq!(events[0].checksum(), events[1].checksum());
            hits += events[0].hits().len();
        }
    }
    assert!(hits > 200, "{hits}");
}

#[test]
fn objects_that_land_in_the_way_are_hit_as_if_every_step_were_cast() {
    edits_are_met::<2>();
    edits_are_met::<3>();
}
