//! Straight rounds in a game's own world, which can only be cast.

use crate::range::{DT, WEIGHTLESS, world_of};
use springald_ballistics::math::{Aabb, Rng, SVector, Vector3};
use springald_ballistics::physics::world::{Cast, Hit, Layers, Object, Shape, StaticWorld, World};
use springald_ballistics::round::{Impact, OnImpact, Round, Scene, Status};
use springald_ballistics::swarm::{Events, RoundId, Swarm};
use springald_stage::{Block, Level, Setting};
use std::cell::Cell;

/// Counts its casts.
struct Slow<'a, const D: usize> {
    level: &'a dyn World<D>,
    has_revision: bool,
    tells_of_edits: bool,
    casts: &'a Cell<u32>,
}

impl<const D: usize> World<D> for Slow<'_, D> {
    fn cast(&self, cast: &Cast<D>) -> Option<Hit<D>> {
        self.casts.update(|casts| casts + 1);
        self.level.cast(cast)
    }

    fn revision(&self) -> Option<u64> {
        self.level.revision().filter(|_| self.has_revision)
    }

    fn added_since(&self, revision: u64) -> Option<Aabb<f32, D>> {
        self.level.added_since(revision).filter(|_| self.tells_of_edits)
    }
}

/// One round three times: cast every step, alone, and in a swarm. They must agree.
struct Trio<const D: usize> {
    rounds: [Round<f32, D>; 2],
    swarm: Swarm<D>,
    id: RoundId,
    events: Events<D>,
    impacts: Vec<Impact<f32, D>>,
    casts: [Cell<u32>; 3],
    tells_of_edits: bool,
}

impl<const D: usize> Trio<D> {
    fn new(round: Round<f32, D>) -> Self {
        let mut swarm = Swarm::new();
        Self {
            id: swarm.spawn(round.clone()).unwrap(),
            swarm,
            rounds: [round.clone(), round],
            events: Events::new(),
            impacts: Vec::new(),
            casts: Default::default(),
            tells_of_edits: false,
        }
    }

    fn change(&mut self, change: impl Fn(&mut Round<f32, D>)) {
        self.rounds.iter_mut().for_each(&change);
        self.swarm.update(self.id, change).unwrap();
    }

    fn step(&mut self, level: &dyn World<D>, rule: OnImpact, dt: f32) -> Status {
        let worlds = [0, 1, 2].map(|way| Slow {
            level,
            has_revision: way > 0,
            tells_of_edits: self.tells_of_edits,
            casts: &self.casts[way],
        });
        let scenes = worlds.each_ref().map(|world| Scene::new(WEIGHTLESS, world).on_impact(rule));
        let [every_step, alone] = &mut self.rounds;
        let status = every_step.step(&scenes[0], 0.0, dt, &mut self.impacts).unwrap();
        let mut impacts = Vec::new();
        assert_eq!(alone.step(&scenes[1], 0.0, dt, &mut impacts), Ok(status));
        assert_eq!((&*alone, &impacts), (&*every_step, &self.impacts));
        self.swarm.step(&scenes[2], 0.0, dt, &mut self.events).unwrap();
        assert!(self.events.hits().map(|hit| &hit.impact).eq(&impacts));
        assert_eq!(
            self.swarm.get(self.id).as_ref(),
            Some(&*alone).filter(|_| status == Status::Flying)
        );
        status
    }

    fn land(&mut self, level: &dyn World<D>, dt: f32) {
        while self.step(level, OnImpact::STOP, dt) == Status::Flying {}
    }

    fn casts(&self) -> [u32; 3] {
        self.casts.each_ref().map(Cell::get)
    }
}

fn wall(x: f32) -> Shape<3> {
    Shape::cuboid([x + 0.5, 0.0, 0.0], [0.5, 900.0, 900.0])
}

#[test]
fn a_straight_round_is_cast_when_it_is_fired_and_when_it_lands() {
    let level = world_of([wall(303.2), Shape::cuboid([0.0, -1.0, 0.0], [900.0, 1.0, 900.0])]);
    for (speed, steps) in [(30.0, 607), (400.0, 46)] {
        for radius in [0.0, 0.1] {
            let round = Round::new([0.0, 0.5, 0.0], [speed, 0.01 * speed, 0.3 * speed]);
            let mut trio = Trio::new(round.with_radius(radius));
            trio.land(&level, DT);
            // One sweep along the path, one of no length at the muzzle, and the last step's own.
            assert_eq!(trio.casts(), [steps, 3, 3]);
        }
    }
    // A round that lands just after a tick's end is also cast in the tick before.
    let rng = &mut Rng::new(1);
    let mut casts = 0;
    for _ in 0..200 {
        let speed = rng.between(30.0, 900.0);
        let velocity =
            [1.0, rng.between(0.0, 0.5), rng.between(-0.5, 0.5)].map(|part| part * speed);
        let mut trio = Trio::new(Round::new([rng.between(0.0, 200.0), 0.5, 0.0], velocity));
        trio.land(&level, DT);
        casts += trio.casts()[1].max(trio.casts()[2]);
    }
    assert!((600..630).contains(&casts), "{casts}");

    let mut miss = Trio::new(Round::new([0.0, 0.5, 0.0], [-30.0, 1.0, 0.0]).with_lifetime(500));
    miss.land(&level, DT);
    assert_eq!(miss.casts(), [500, 2, 2]);
}

#[test]
fn a_round_flies_on_through_a_destroyed_crate_and_strikes_one_that_appears() {
    for tells_of_edits in [false, true] {
        for expected in [300.2, 150.2] {
            let mut level = world_of([wall(300.2)]);
            let in_the_way = level.insert(wall(100.2)).unwrap();
            let mut trio = Trio::new(Round::new([0.0; 3], [30.0, 1.0, 2.0]));
            trio.tells_of_edits = tells_of_edits;
            (0..50).for_each(|_| _ = trio.step(&level, OnImpact::STOP, DT));
            level.remove(in_the_way);
            (0..200).for_each(|_| _ = trio.step(&level, OnImpact::STOP, DT));
            level.insert(wall(expected)).unwrap();
            trio.land(&level, DT);
            assert!((trio.impacts[0].point.x - expected).abs() < 1e-4);
            // Each edit costs two steps' casts and a new look ahead.
            assert!(
                trio.casts()[1..].iter().all(|&casts| casts <= 3 + 2 * 4),
                "{:?}",
                trio.casts()
            );
        }
    }
}

#[test]
fn an_update_that_leaves_the_course_alone_is_free_and_steering_every_tick_costs_little_more() {
    let level = world_of([wall(300.2)]);
    for (turn, most) in [(0.0, 2), (0.01, 2 + 300 * 4 / 3)] {
        let mut trio = Trio::new(Round::new([0.0; 3], [30.0, 1.0, 2.0]));
        for tick in 0..300 {
            trio.change(|round| {
                round.shooter = Some(tick);
                round.body.velocity += Vector3::y() * turn;
            });
            trio.step(&level, OnImpact::STOP, DT);
        }
        assert!(trio.casts()[1..].iter().all(|&casts| casts <= most), "{:?}", trio.casts());
    }
}

/// Takes every mover for a point, as a game that fires only points may.
struct RaysOnly(StaticWorld<3>);

impl World<3> for RaysOnly {
    fn cast(&self, cast: &Cast<3>) -> Option<Hit<3>> {
        self.0.cast(&Cast::ray(cast.start, cast.end))
    }

    fn revision(&self) -> Option<u64> {
        self.0.revision()
    }
}

#[test]
fn a_wall_stops_a_point_even_in_a_world_that_ignores_the_radius() {
    for mut setting in Setting::<3>::many(3, 600) {
        let wall = Block::new([30.0, -200.0, -200.0], [31.0, 200.0, 200.0]);
        let level = RaysOnly(setting.level(&[wall]));
        let velocity = [setting.rng.between(20.0, 60.0), setting.rng.between(0.0, 90.0), 0.0];
        let round = Round::new(setting.point([0.0; 3]), setting.vector(velocity));
        let mut trio = Trio::new(round.with_lifetime(5000));
        trio.land(&level, setting.dt);
        assert_eq!(trio.impacts.len(), 1);
    }
}

fn skimming_changes_nothing<const D: usize>()
where
    Setting<D>: Level<D>,
    StaticWorld<D>: World<D>,
{
    let mut grazes = 0;
    for mut setting in Setting::<D>::many(1, 600) {
        let floor = Block::new([-1.0, -1.0, -9.0], [30.0, 0.0, 9.0]);
        let level = setting.level(&[floor]);
        let radius = if setting.rng.bool() { 0.0 } else { 0.05 };
        let height = radius + setting.rounding(30.0) * setting.rng.between(0.0, 8.0);
        let round = Round::new(setting.point([0.0, height, 0.0]), setting.vector([20.0, 0.0, 0.0]));
        let round = round.with_radius(setting.length(radius)).with_lifetime(setting.ticks(1.0));
        let mut trio = Trio::new(round);
        trio.land(&level, setting.dt);
        grazes += trio.impacts.len();
    }
    assert!(grazes > 30, "{grazes}");
}

#[test]
fn a_round_fired_along_a_floor_meets_it_just_where_rounding_takes_it_there() {
    skimming_changes_nothing::<2>();
    skimming_changes_nothing::<3>();
}

fn meddling_changes_nothing<const D: usize>()
where
    StaticWorld<D>: World<D>,
{
    let mut casts = [0; 3];
    let mut impacts = 0;
    for setting in Setting::<D>::many(2, 120) {
        let rng = &mut setting.rng.clone();
        let vector = |rng: &mut Rng, reach: f32| {
            SVector::<f32, D>::from_fn(|_, _| rng.between(-reach, reach))
        };
        let spot = |rng: &mut Rng| setting.point([0.0; 3]) + vector(rng, 12.0);
        let crate_ = |rng: &mut Rng| {
            let shape = Shape::cuboid(spot(rng), vector(rng, 2.0).abs());
            Object::new(shape).with_layers(Layers(rng.int(1, 3) as u32))
        };
        let mut level = StaticWorld::new();
        let mut crates: Vec<_> = (0..if D == 2 { 16 } else { 160 })
            .map(|_| level.insert(crate_(rng)).unwrap())
            .collect();
        let mut trio = Trio::new(Round::new(spot(rng), vector(rng, 9.0)).with_layers(Layers(1)));
        trio.tells_of_edits = rng.bool();
        let mut dt = setting.dt;
        for _ in 0..300 {
            let [place, velocity] = [spot(rng), vector(rng, 9.0)];
            let number = rng.between(0.0, 1.0);
            match rng.int(0, 200) {
                0 => trio.change(|round| round.body.position = place),
                1 => trio.change(|round| round.body.velocity = velocity),
                2 => trio.change(|round| round.body.velocity *= -1.0),
                3 => trio.change(|round| round.body.time = number),
                4 => trio.change(|round| round.radius = number),
                5 => trio.change(|round| round.layers = Layers(round.layers.0 ^ 2)),
                6 => dt = setting.dt * (0.5 + number),
                7 => crates.push(level.insert(crate_(rng)).unwrap()),
                8 => _ = crates.pop().map(|last| level.remove(last)),
                _ => {}
            }
            trio.step(&level, OnImpact::bounce(1.0, 0.0), dt);
            impacts += trio.impacts.len();
        }
        (0..3).for_each(|way| casts[way] += trio.casts()[way]);
    }
    assert!(impacts > 100 && casts[1].max(casts[2]) < casts[0] * 2 / 3, "{impacts} {casts:?}");
}

#[test]
fn whatever_a_game_does_to_the_round_or_the_level_it_flies_as_if_cast_every_step() {
    meddling_changes_nothing::<2>();
    meddling_changes_nothing::<3>();
}
