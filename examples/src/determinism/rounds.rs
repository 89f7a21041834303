//! Swarms that bounce, pierce and home among moving hitboxes in a changing world; rewound shots; blasts.

use crate::queries::{anywhere, plane_scenery, solid, space_scenery};
use crate::{DT, Log, Outcome, require};
use springald::ballistics::flight::Ballistics;
use springald::ballistics::hitbox::{History, Hitbox};
use springald::ballistics::round::{self, Homing, Impact, OnImpact, Round, Scene};
use springald::ballistics::splash::{Blast, inverse_square};
use springald::ballistics::swarm::{Events, Swarm};
use springald::math::{self, Aabb, Rng, SVector};
use springald::physics::dynamics::{
    DragLaw, Pipeline, QuadraticDrag, StandardAtmosphere, UniformGravity,
};
use springald::physics::world::{Cast, Shape, StaticWorld, World};

const ENTITIES: u64 = 12;
/// Threads share a swarm out by the 1,024 rounds, and this is work for four.
const OPENING_VOLLEY: usize = 3300;

/// Entities that swing to and fro, the last of them a trigger zone.
fn hitboxes<const D: usize>(tick: u32) -> Vec<Hitbox<D>> {
    let mut rng = Rng::new(3);
    let hitbox = |entity| {
        let home = anywhere::<D>(&mut rng, 14.0);
        let swing = anywhere::<D>(&mut rng, 4.0);
        let [center, next] =
            [tick, tick + 1].map(|tick| home + swing * math::sin(0.1 * tick as f32));
        let hitbox = match entity % 3 {
            0 => Hitbox::sphere(entity, center, 1.2),
            1 => Hitbox::capsule(entity, center, center + swing / 2.0, 0.8),
            _ => Hitbox::cuboid(entity, center, [1.0; D]),
        };
        let hitbox = hitbox.with_motion(next - center);
        if entity + 1 == ENTITIES { hitbox.into_trigger() } else { hitbox }
    };
    (0..ENTITIES).map(hitbox).collect()
}

fn air<const D: usize>() -> Outcome<Ballistics<f32, D>> {
    Ok(Ballistics::new().with_drag(QuadraticDrag::new(0.47, 0.01)?).with_wind([2.0; D])?)
}

/// A round's data is its kind of ammunition.
fn rule<const D: usize>(_: &Impact<f32, D>, kind: &u8) -> OnImpact {
    match kind % 4 {
        0 => OnImpact::bounce(0.6, 0.3),
        1 => OnImpact::pierce(60.0),
        2 => OnImpact::ricochet(0.5, 0.8, 0.1).or_pierce(300.0),
        _ => OnImpact::STOP,
    }
}

fn any_round<const D: usize>(rng: &mut Rng) -> Round<f32, D, u8> {
    let kind = rng.int(0, 31) as u8;
    let target = rng.int(0, ENTITIES as i64) as u64;
    let round = Round::new(anywhere(rng, 17.0), anywhere(rng, 25.0))
        .with_radius(if kind.is_multiple_of(5) { 0.15 } else { 0.0 })
        .with_lifetime(rng.int(8, 30) as u32)
        .with_data(kind);
    match kind {
        3 => round.with_homing(Homing::pursuit(target, 6.0)),
        7 => round.with_homing(Homing::proportional(target, 6.0, 4.0)),
        _ => round,
    }
}

pub(crate) fn plane(log: &mut Log) -> Outcome {
    swarm(log, plane_scenery(&mut Rng::new(1))?)
}

pub(crate) fn space(log: &mut Log) -> Outcome {
    swarm(log, space_scenery(&mut Rng::new(1))?)
}

fn swarm<const D: usize>(log: &mut Log, mut world: StaticWorld<D>) -> Outcome
where
    StaticWorld<D>: World<D>,
{
    let air = air()?;
    let mut rng = Rng::new(4);
    let mut swarm = Swarm::new();
    let mut events = Events::new();
    let mut visitor = world.insert(solid(&mut rng))?;
    let mut seen = [false; 5];
    for tick in 0..30 {
        for _ in 0..if tick == 0 { OPENING_VOLLEY } else { 20 } {
            swarm.spawn(any_round(&mut rng))?;
        }
        if tick % 4 == 3 {
            world.remove(visitor);
            visitor = world.insert(solid(&mut rng))?;
        }
        let hitboxes = hitboxes(tick);
        let scene = Scene::new(&air, &world).with_hitboxes(&hitboxes);
        let scene = scene.with_bounds(Aabb::around([0.0; D], [23.0; D])).on_impact_with(rule);
        #[cfg(feature = "parallel")]
        swarm.par_step(&scene, 0.0, DT, &mut events)?;
        #[cfg(not(feature = "parallel"))]
        swarm.step(&scene, 0.0, DT, &mut events)?;
        for impact in events.hits().map(|hit| hit.impact) {
            seen[match impact.outcome {
                round::Outcome::Bounced => 0,
                round::Outcome::Pierced { .. } => 1,
                round::Outcome::Triggered => 2,
                _ => 3 + usize::from(impact.entity().is_some()),
            }] = true;
        }
        log.add(&swarm).add(&events).end_tick();
    }
    require(seen == [true; 5], "every kind of impact")
}

pub(crate) fn history(log: &mut Log) -> Outcome {
    let air = air()?;
    let mut rng = Rng::new(5);
    let mut impacts = Vec::new();
    let world = space_scenery(&mut rng)?;
    let mut history = History::new(16)?;
    let mut victims = 0;
    for tick in 0..80 {
        history.record(tick.into(), &hitboxes(tick))?;
        let seen_at = (f64::from(tick) - rng.between(0.0, 12.0)).max(0.0);
        let target = history.at(seen_at)?.nth(tick as usize % 11).ok_or("no target")?.center();
        let muzzle: SVector<f32, 3> = target + anywhere(&mut rng, 6.0);
        log.add(&history.hitscan(seen_at, &Cast::ray(muzzle, target), &world, None)?);

        let mut round = Round::new(muzzle, (target - muzzle) * 15.0).with_data(tick as u8);
        history.catch_up(
            &mut round,
            &Scene::new(&air, &world).on_impact_with(rule),
            seen_at,
            DT,
            &mut impacts,
        )?;
        victims += impacts.iter().filter_map(|impact| impact.entity()).count();
        log.add(&round).add(&impacts).add(&history).end_tick();
    }
    require(victims > 10, "rounds that catch up with a target")
}

pub(crate) fn splash(log: &mut Log) -> Outcome {
    let mut rng = Rng::new(6);
    let mut victims = Vec::new();
    let mut sheltered = false;
    let world = space_scenery(&mut rng)?;
    for tick in 0..20 {
        let blast = Blast::new(anywhere(&mut rng, 12.0), 12.0)?.with_knockback(600.0)?;
        blast.with_moment(0.5)?.victims(
            inverse_square(3.0),
            &world,
            &hitboxes(tick),
            &mut victims,
        )?;
        sheltered |= victims.iter().any(|victim| 0.0 < victim.exposure && victim.exposure < 1.0);
        log.add(&victims).end_tick();
    }
    require(sheltered, "a victim in partial cover")
}

/// Shells with a drag table, in air that thins, bounce to rest. Then the ground is taken from under half of them.
pub(crate) fn grenades(log: &mut Log) -> Outcome {
    let drag =
        QuadraticDrag::from_law(DragLaw::g7(), 0.01)?.with_atmosphere(StandardAtmosphere::earth());
    let air = Pipeline::new().with(UniformGravity::earth()).with(drag);
    let mut world = StaticWorld::new();
    let slab = |x| Shape::cuboid([x, -3.0, 0.0], [30.0, 1.0, 60.0]);
    world.insert(slab(-30.0))?;
    let trapdoor = world.insert(slab(30.0))?;
    let mut rng = Rng::new(7);
    let mut swarm = Swarm::new();
    let mut events = Events::new();
    for _ in 0..100 {
        swarm.spawn(
            Round::new(anywhere::<3>(&mut rng, 1.5), anywhere(&mut rng, 4.0)).with_radius(0.05),
        )?;
    }
    let mut resting = Vec::new();
    for tick in 0..200 {
        if tick == 180 {
            world.remove(trapdoor);
        }
        swarm.step(
            &Scene::new(&air, &world).on_impact(OnImpact::bounce(0.2, 0.8)),
            0.0,
            DT,
            &mut events,
        )?;
        resting.push(
            swarm.iter().filter(|round| round.velocity == SVector::<f32, 3>::zeros()).count(),
        );
        log.add(&swarm).add(&events).end_tick();
    }
    require(resting[179] > 90 && (20..80).contains(&resting[199]), "rounds that sleep and wake")
}
