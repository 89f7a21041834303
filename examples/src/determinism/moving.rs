//! Rounds in a room that shakes and spins, among hitboxes that turn, with a beam and late shots judged against it.

use crate::{DT, Log, Outcome, require};
use springald::ballistics::hitbox::{HitboxIndex, Hits};
use springald::ballistics::melee::{MeleeBlade, Swing};
use springald::ballistics::round::Stuck;
use springald::math::{SVector, Vector3};
use springald::physics::world::{RigidMotion, ShapePose};
use springald::prelude::*;

/// The room stands 5 km out.
pub(crate) fn shaken_room<const D: usize>(log: &mut Log) -> Outcome
where
    StaticWorld<D>: World<D>,
{
    let rng = &mut Rng::new(D as u64);
    let any =
        |rng: &mut Rng, reach: f32| SVector::<f32, D>::from_fn(|_, _| rng.between(-reach, reach));
    let any_turn = |rng: &mut Rng, most: f32| {
        Vector3::from_fn(|axis, _| if D == 3 || axis == 2 { rng.between(-most, most) } else { 0.0 })
    };
    let home = SVector::<f32, D>::repeat(3000.0);
    let mut world = StaticWorld::new();
    let mut walls = Vec::new();
    for (axis, side) in (0..D).flat_map(|axis| [(axis, -3.0), (axis, 3.0)]) {
        let along = |value, others| {
            SVector::<f32, D>::from_fn(|row, _| if row == axis { value } else { others })
        };
        let wall = Object::new(Shape::cuboid(along(side, 0.0), along(0.1, 3.1)));
        walls.push(world.insert(wall.with_pose(ShapePose::at(home)).with_conveyor(any(rng, 1.0)))?);
    }
    let mut swarm = Swarm::new();
    for round in 0..40 {
        let round =
            Round::new(home + any(rng, 2.0), any(rng, 30.0)).with_radius([0.0, 0.1][round % 2]);
        swarm.spawn(round)?;
    }

    let down = SVector::<f32, D>::from_fn(|axis, _| if axis == 1 { -9.8 } else { 0.0 });
    let forces = Pipeline::new().with(UniformGravity::new(down)?);
    let mut paddle = Hitbox::capsule(1, home, home + any(rng, 1.0), 0.2).with_hits(Hits::EveryTime);
    let mut index = HitboxIndex::new();
    let mut history = History::new(8)?;
    let mut events = Events::new();
    let mut impacts = Vec::new();
    let mut swing = Swing::new();
    let mut on_paddle = 0;
    let mut burns = 0;
    for tick in 0..90 {
        let center = world.pose_of(walls[0]).ok_or("no room")?.position;
        let motion = RigidMotion::turn_about(center, any_turn(rng, 0.1))
            .with_shift(home + any(rng, 0.1) - center);
        walls.iter().try_for_each(|&wall| world.move_by(wall, motion, DT))?;
        paddle = paddle.at(1.0).moving_by(RigidMotion::turn_about(home, any_turn(rng, 0.5)));
        index.update(&[paddle])?;
        history.record_with(tick, &[paddle], &world)?;

        let scene = Scene::new(&forces, &world).with_hitbox_index(&index);
        swarm.step(&scene.on_impact(OnImpact::bounce(0.6, 0.4)), 0.0, DT, &mut events)?;
        on_paddle += events.hits().filter(|hit| hit.impact.entity().is_some()).count();
        log.add(&swarm).add(&events).add(&world);

        let hilt = home + any(rng, 1.0);
        let beam = MeleeBlade::new(hilt, hilt + any(rng, 6.0), 0.01);
        if tick % 3 == 0 {
            swing.restart();
        }
        let slash = RigidMotion::turn_about(hilt, any_turn(rng, 0.5));
        swing.sweep_in(&beam.moving_by(slash, DT), &world, &index, &mut impacts)?;
        burns += impacts.len();
        log.add(&swing).add(&impacts);

        let bullet = Round::new(home + any(rng, 2.0), any(rng, 200.0)).with_mass(0.02);
        let piercing = scene.on_impact(OnImpact::ricochet(0.4, 0.7, 0.1).or_pierce(300.0));
        bullet.clone().hitscan(&piercing, 30.0, &mut impacts)?;
        log.add(&impacts).add(&impacts.first().and_then(|it| Stuck::new(it, &world, &[paddle])));
        let seen = (tick as f64 - 3.25).max(0.0);
        history.catch_up(&mut bullet.with_proximity(0.3), &piercing, seen, DT, &mut impacts)?;
        log.add(&impacts).end_tick();
        world.end_tick();
    }
    require(burns > 30, "a beam that strikes")?;
    require(swarm.len() == 40 && on_paddle > 0, "rounds that stay in and meet the paddle")
}
