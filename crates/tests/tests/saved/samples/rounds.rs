//! Swarms, histories and weapons.

use super::{Sample, along_x, assert_near, point};
use springald::ballistics::plane::{self, Bullet, SegmentHit, Step};
use springald::prelude::*;

const DT: f32 = 0.125;
const SHOOTER: u64 = 3;
const ZONE: u64 = 9;
const QUARRY: u64 = u64::MAX - 1;

pub(crate) type Volley<const D: usize> = (Swarm<D, u32>, Vec<RoundId>);

/// One tick with no forces, by a wall from x = 8 to 12, a long trigger zone and a target.
fn step<const D: usize>(swarm: &mut Swarm<D, u32>, rule: OnImpact, events: &mut Events<D, u32>)
where
    StaticWorld<D>: World<D>,
{
    let forces = Pipeline::new();
    let mut world = StaticWorld::new();
    world.insert(Shape::cuboid(point(10.0, 0.0), point(2.0, 1.0))).unwrap();
    let hitboxes = [
        Hitbox::capsule(ZONE, point(0.75, 5.0), point(30.0, 5.0), 0.25).into_trigger(),
        Hitbox::sphere(QUARRY, point(10.0, 20.0), 1.0),
    ];
    let scene = Scene::new(&forces, &world).with_hitboxes(&hitboxes).on_impact(rule);
    swarm.step(&scene, 0.0, DT, events).unwrap();
}

fn homings() -> [Homing; 2] {
    [Homing::pursuit(QUARRY, 4.0), Homing::proportional(QUARRY, 5.0, 3.0)]
}

impl<const D: usize> Sample for Volley<D>
where
    StaticWorld<D>: World<D>,
{
    /// A round inside the wall, one in the zone, two that home, and an empty slot.
    fn new() -> Self {
        let round = |x, y| Round::new(point(x, y), along_x::<D>(8.0));
        let rounds = [
            round(7.5, 0.0).with_mass(2.0).with_drag_scale(0.5),
            round(0.0, 5.0)
                .with_radius(0.125)
                .with_lifetime(20)
                .with_shooter(SHOOTER)
                .with_layers(Layers(6)),
            round(0.0, 16.0).with_homing(homings()[0]),
            round(0.0, 24.0).with_homing(homings()[1]),
            round(0.0, -9.0),
        ];
        let mut swarm = Swarm::new();
        let spawn =
            |(round, data): (Round<f32, D>, u32)| swarm.spawn(round.with_data(data)).unwrap();
        let ids: Vec<_> = rounds.into_iter().zip(100..).map(spawn).collect();
        step(&mut swarm, OnImpact::pierce(0.0), &mut Events::new());
        swarm.remove(ids[4]);
        (swarm, ids)
    }

    fn verify(self) {
        let (mut swarm, ids) = self;
        let rounds: Vec<_> = ids.iter().filter_map(|&id| swarm.get(id)).collect();
        assert!(swarm.len() == 4 && rounds.iter().map(|round| round.data).eq(100..104));
        let [piercing, tracer, ..] = &rounds[..] else { unreachable!() };
        assert_near(piercing.body.position[0], 8.5, 0.01);
        assert_eq!(
            (piercing.body.mass, piercing.body.drag_scale, piercing.body.time),
            (2.0, 0.5, DT)
        );
        assert_eq!((tracer.body.position, tracer.body.velocity), (point(1.0, 5.0), along_x(8.0)));
        assert_eq!((tracer.radius, tracer.ticks_remaining, tracer.layers), (0.125, 19, Layers(6)));
        assert_eq!((tracer.shooter, tracer.victims()), (Some(SHOOTER), &[ZONE][..]));
        assert_eq!([rounds[2].homing, rounds[3].homing], homings().map(Some));

        // The first leaves its wall and the second its zone unreported, and the other two strike home.
        let mut events = Events::new();
        let mut struck = Vec::new();
        let mut expired = Vec::new();
        let new = swarm.spawn(Round::new(point(0.0, -9.0), along_x(0.0)).with_data(0)).unwrap();
        assert!(new.index() == 4 && !swarm.contains(ids[4]));
        for tick in 0..20 {
            step(&mut swarm, OnImpact::STOP, &mut events);
            struck.extend(events.hits().map(|hit| (hit.data, hit.impact.entity())));
            expired.extend(events.expiries().map(|expiry| (expiry.data, tick)));
        }
        struck.sort_unstable();
        assert_eq!(
            (struck, expired),
            (vec![(102, Some(QUARRY)), (103, Some(QUARRY))], vec![(101, 19)])
        );
        assert_near(swarm.get(ids[0]).unwrap().body.position[0], 28.5, 0.01);
    }

    fn run(&mut self) {
        let (swarm, ids) = self;
        let mut events = Events::new();
        for rule in [OnImpact::pierce(1.0), OnImpact::bounce(0.5, 0.5), OnImpact::STOP] {
            swarm.spawn(Round::new(point(7.5, 0.0), along_x(8.0)).with_data(0)).unwrap();
            step(swarm, rule, &mut events);
            ids.pop().and_then(|id| swarm.remove(id));
        }
        assert_eq!(swarm.iter().count(), swarm.len());
    }
}

pub(crate) type Rewind<const D: usize> = (History<D>, Round<f64, D, String>);

/// A head that rises by a metre a tick, and a zone that leaps.
fn hitboxes<const D: usize>(tick: u64) -> [Hitbox<D>; 2] {
    let head =
        Hitbox::sphere(7, point(20.0, (tick - 100) as f32), 0.25).with_motion(point(0.0, 1.0));
    [
        head.with_tag(2).with_layers(Layers(5)).with_material(Material(4)),
        Hitbox::cuboid(8, point(50.0 * (tick - 100) as f32, -9.0), point(1.0, 2.0)).into_trigger(),
    ]
}

impl<const D: usize> Sample for Rewind<D> {
    fn new() -> Self {
        let mut history = History::new(3).unwrap().with_teleport_distance(10.0).unwrap();
        (100..105).for_each(|tick| history.record(tick, &hitboxes(tick)).unwrap());
        let mut position = point::<D>(0.0, 3.0).cast::<f64>();
        position[0] = 0.1;
        let round = Round::new(position, along_x::<D>(160.0).cast::<f64>());
        (history, round.with_data("tracer".into()))
    }

    fn verify(self) {
        let (mut history, mut round) = self;
        assert_eq!((history.ticks(), &round), (102..105, &Self::new().1));
        assert!(history.ticks().all(|tick| history.at(tick as f64).unwrap().eq(hitboxes(tick))));
        let between: Vec<_> = history.at(102.5).unwrap().map(|hitbox| hitbox.center()).collect();
        assert_eq!((between[0][1], between[1][0]), (2.5, 100.0));

        let forces = Pipeline::new();
        let mut impacts = Vec::new();
        round.radius = 0.25;
        history
            .catch_up(&mut round, &Scene::new(&forces, &EmptyWorld), 102.0, 0.125, &mut impacts)
            .unwrap();
        assert_eq!(impacts[0].entity(), Some(7));
        history.record(105, &[]).unwrap();
        assert_eq!(history.ticks(), 103..106);
    }

    fn run(&mut self) {
        let (history, round) = self;
        let forces = Pipeline::new();
        let mut impacts = Vec::new();
        let ticks = history.ticks();
        let scene = Scene::new(&forces, &EmptyWorld);
        let shot = Cast::sphere(point(0.0, 2.5), point(99.0, 2.5), 0.1);
        let seen = history.hitscan(ticks.start as f64 + 0.5, &shot, &EmptyWorld, None);
        assert!(
            seen.ok()
                .flatten()
                .is_none_or(|impact| impact.position.iter().all(|at| at.is_finite()))
        );
        _ = history.catch_up(round, &scene, ticks.start as f64, 0.125, &mut impacts);
        _ = history.record(ticks.end, &hitboxes(100));
    }
}

pub(crate) type Weapons =
    (Bullet<f32>, [Emitter<f32>; 2], Inheritance<f64>, [OnTargetDeath; 2], [Loft; 2]);

impl Sample for Weapons {
    fn new() -> Self {
        (
            Bullet::new([1.0, 2.0], [3.0, 4.0], 5),
            [Emitter::spiral(4, 0.5).unwrap(), Emitter::fan(3, 1.5).unwrap()],
            Inheritance::new(0.25).unwrap(),
            [OnTargetDeath::Fizzle, OnTargetDeath::Reacquire],
            [Loft::Low, Loft::High],
        )
    }

    fn verify(mut self) {
        assert_eq!(self, Self::new());
        self.run();
        assert_eq!(self.0, Bullet::new([2.5, 4.0], [3.0, 4.0], 4));
    }

    fn run(&mut self) {
        if let Step::Flew(bullet) = plane::step(self.0, 0.5, |_, _| None::<SegmentHit<f32, 2>>) {
            self.0 = bullet;
        }
        let directions =
            self.1.iter().flat_map(|emitter| emitter.directions([1.0, 0.0], 7).take(9));
        directions.for_each(|direction| assert_near(direction.norm(), 1.0, 1e-5));
    }
}
