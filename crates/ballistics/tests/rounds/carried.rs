//! Rounds among objects that move. Each has a twin in a swarm, which must keep the same bits.

use crate::range::assert_near;
use springald_ballistics::math::{Digest, Rng, SVector, Vector3, rotation_about};
use springald_ballistics::physics::world::{ObjectId, RigidMotion, ShapePose};
use springald_ballistics::prelude::*;
use springald_stage::{Block, Grouping, Level, Setting};

/// A world, some rounds flown alone, and the same in a swarm.
pub(crate) struct Game<const D: usize> {
    pub(crate) setting: Setting<D>,
    pub(crate) world: StaticWorld<D>,
    pub(crate) hitboxes: Vec<Hitbox<D>>,
    pub(crate) rounds: Vec<Round<f32, D>>,
    swarm: Swarm<D>,
    ids: Vec<RoundId>,
    events: Events<D>,
    forces: Pipeline<UniformGravity<f32, D>>,
    rule: OnImpact,
}

impl<const D: usize> Game<D>
where
    Setting<D>: Level<D>,
    StaticWorld<D>: World<D>,
{
    /// Gravity is 10 of the scene's units down.
    pub(crate) fn new(setting: Setting<D>, rule: OnImpact) -> Self {
        let down = UniformGravity::new(setting.vector([0.0, -10.0, 0.0])).unwrap();
        Self {
            setting,
            world: StaticWorld::new(),
            hitboxes: Vec::new(),
            rounds: Vec::new(),
            swarm: Swarm::new(),
            ids: Vec::new(),
            events: Events::new(),
            forces: Pipeline::from_forces(down),
            rule,
        }
    }

    /// Objects modelled round the scene's origin, and posed there.
    pub(crate) fn add(&mut self, blocks: &[Block]) -> Vec<ObjectId> {
        let model = Setting { grouping: self.setting.grouping, ..Setting::<D>::plain() };
        let pose = self.pose([0.0; 3]);
        let objects = model.objects(blocks).into_iter();
        objects.map(|object| self.world.insert(object.with_pose(pose)).unwrap()).collect()
    }

    pub(crate) fn pose(&self, position: [f64; 3]) -> ShapePose<D> {
        ShapePose::at(self.setting.point(position))
            .with_rotation(self.setting.rotation.cast())
            .with_scale(self.setting.size as f32)
    }

    pub(crate) fn fire(&mut self, position: [f64; 3], velocity: [f64; 3], radius: f64) {
        let round = Round::new(self.setting.point(position), self.setting.vector(velocity));
        self.spawn(round.with_radius(self.setting.length(radius)));
    }

    pub(crate) fn spawn(&mut self, round: Round<f32, D>) {
        self.ids.push(self.swarm.spawn(round.clone()).unwrap());
        self.rounds.push(round);
    }

    /// Gives the tick's impacts.
    pub(crate) fn step(&mut self) -> Vec<Impact<f32, D>> {
        let dt = self.setting.dt;
        let scene = Scene::new(&self.forces, &self.world)
            .with_hitboxes(&self.hitboxes)
            .on_impact(self.rule);
        self.swarm.step(&scene, 0.0, dt, &mut self.events).unwrap();
        let mut all = Vec::new();
        let mut impacts = Vec::new();
        for (round, &id) in self.rounds.iter_mut().zip(&self.ids) {
            if round.ticks_remaining > 0
                && round.step(&scene, 0.0, dt, &mut impacts) != Ok(Status::Flying)
            {
                round.ticks_remaining = 0;
            }
            let twin = self.swarm.get(id);
            assert_eq!(
                twin.checksum(),
                Some(&*round).filter(|it| it.ticks_remaining > 0).checksum()
            );
            all.append(&mut impacts);
        }
        assert_eq!(self.events.hits().len(), all.len());
        self.world.end_tick();
        all
    }

    /// A tick in which `ids` go to `pose`.
    pub(crate) fn step_to(&mut self, ids: &[ObjectId], pose: ShapePose<D>) -> Vec<Impact<f32, D>> {
        ids.iter().for_each(|&id| self.world.move_to(id, pose, self.setting.dt).unwrap());
        self.step()
    }

    pub(crate) fn wait(&mut self, seconds: f64) {
        (0..self.setting.ticks(seconds)).for_each(|_| drop(self.step()));
    }

    /// In the scene.
    pub(crate) fn position(&self, round: usize) -> Vector3<f64> {
        self.setting.local_point(self.rounds[round].body.position)
    }

    pub(crate) fn velocity(&self, round: usize) -> Vector3<f64> {
        self.setting.local_vector(self.rounds[round].body.velocity)
    }
}

/// Runs a test that is generic over the dimension, in many settings of each.
macro_rules! in_every_setting {
    ($name:ident, $count:literal, |$setting:ident| $body:block) => {
        #[test]
        fn $name() {
            fn run<const D: usize>()
            where
                Setting<D>: Level<D>,
                StaticWorld<D>: World<D>,
            {
                for $setting in Setting::<D>::many(line!().into(), $count) {
                    let _report = crate::carried::Report(format!("{D}D {:?}", $setting));
                    $body
                }
            }
            run::<2>();
            run::<3>();
        }
    };
}
pub(crate) use in_every_setting;

/// Names the setting in which a test fails.
pub(crate) struct Report(pub(crate) String);

impl Drop for Report {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("in {}", self.0);
        }
    }
}

fn platform() -> Block {
    Block::new([-4.0, -0.5, -4.0], [4.0, 0.0, 4.0])
}

in_every_setting!(no_slow_point_gets_through_a_thin_slab_that_comes_toward_it, 60, |setting| {
    let mut game = Game::new(setting, OnImpact::STOP);
    let slab = game.add(&[Block::new([0.0, -40.0, -9.0], [0.002, 9.0, 9.0])]);
    for round in 0..30 {
        game.fire(
            [1.0 + 0.013 * f64::from(round), 0.0, 0.0],
            [-0.1 * f64::from(round), 0.0, 0.0],
            0.0,
        );
    }
    let dt = f64::from(game.setting.dt);
    let mut hits = 0;
    for tick in 1..=game.setting.ticks(0.6) {
        for impact in game.step_to(&slab, game.pose([3.0 * dt * f64::from(tick), 0.0, 0.0])) {
            hits += 1;
            let tolerance = 1e-4 + 2.0 * game.setting.rounding(9.0) / dt;
            let velocity = game.setting.local_vector(impact.surface_velocity);
            assert!((velocity - Vector3::x() * 3.0).norm() < tolerance, "{velocity}");
            assert_near(
                impact.local_point[0],
                0.002,
                1e-4 + 2.0 * game.setting.rounding(9.0) as f32,
            );
        }
    }
    assert_eq!(hits, 30);
});

in_every_setting!(a_fast_door_bats_a_resting_grenade, 60, |setting| {
    let mut game = Game::new(setting, OnImpact::bounce(0.5, 0.0));
    game.add(&[Block::new([-90.0, -1.0, -9.0], [90.0, 0.0, 9.0])]);
    let door = game.add(&[Block::new([-1.02, -0.2, -1.0], [-1.0, 2.0, 1.0])]);
    game.fire([0.0, 0.06, 0.0], [0.0; 3], 0.05);
    game.wait(1.0);
    let start = game.position(0).x;
    let speed = 3.0 / f64::from(game.setting.dt);
    let impacts = game.step_to(&door, game.pose([3.0, 0.0, 0.0]));
    assert_near(impacts[0].fraction, (start as f32 + 0.95) / 3.0, 2e-3);
    assert!((game.velocity(0).x / speed - 1.5).abs() < 2e-3, "{}", game.velocity(0));
});

in_every_setting!(a_lift_carries_what_rests_on_it_up_down_and_sideways_in_silence, 60, |setting| {
    let mut game = Game::new(setting, OnImpact::bounce(0.4, 0.8));
    let lift = game.add(&[platform()]);
    game.fire([1.0, 0.06, 0.0], [0.0; 3], 0.05);
    game.fire([-1.0, 0.01, 0.0], [0.0; 3], 0.0);
    game.wait(1.0);
    let before = [0, 1].map(|round| game.position(round));
    let ticks = game.setting.ticks(4.0);
    let rounding = game.setting.rounding(9.0);
    // Poses far out are rounded to steps that are jolts in so short a tick.
    let is_smooth = rounding / f64::from(game.setting.dt * game.setting.dt) < 1.0;
    for tick in 1..=ticks {
        let phase = f64::from(tick) / f64::from(ticks) * std::f64::consts::TAU;
        let way = 1.0 - springald_ballistics::math::cos(phase);
        let impacts = game.step_to(&lift, game.pose([0.7 * way, 1.5 * way, 0.0]));
        assert!(impacts.is_empty() || !is_smooth, "{impacts:?}");
        for (round, before) in before.iter().enumerate() {
            let slipped = game.position(round) - before - Vector3::new(0.7, 1.5, 0.0) * way;
            let allowed = if is_smooth { 2e-3 + 40.0 * rounding } else { 0.3 };
            assert!(slipped.norm() < allowed, "round {round} slipped {slipped} by tick {tick}");
        }
    }
});

#[test]
fn a_turntable_holds_what_friction_can_and_throws_off_the_rest() {
    for setting in Setting::<3>::many(7, 20).filter(|it| it.origin.norm() < 400.0) {
        let _report = Report(format!("{setting:?}"));
        let mut game = Game::new(setting, OnImpact::bounce(0.0, 0.5));
        let table = game.add(&[platform()]);
        // At 1.5 rad/s, friction holds out to μg/ω² = 2.2.
        game.fire([1.5, 0.051, 0.0], [0.0; 3], 0.05);
        game.fire([0.0, 0.051, 3.0], [0.0; 3], 0.05);
        game.wait(0.5);
        let dt = f64::from(game.setting.dt);
        let mut angle = 0.0;
        for tick in 1..=game.setting.ticks(10.0) {
            angle += (0.5 * f64::from(tick) * dt).min(1.5) * dt;
            let turn = game.setting.rotation * rotation_about(Vector3::y(), angle);
            game.step_to(&table, game.pose([0.0; 3]).with_rotation(turn.cast()));
        }
        let expected = rotation_about(Vector3::y(), angle) * Vector3::new(1.5, 0.05, 0.0);
        assert!((game.position(0) - expected).norm() < 5e-3, "{}", game.position(0) - expected);
        assert!(game.position(1).y < -10.0);
    }
}

in_every_setting!(a_conveyor_brings_a_grenade_up_to_its_speed_as_friction_allows, 60, |setting| {
    let mut game = Game::new(setting, OnImpact::bounce(0.0, 0.4));
    for id in game.add(&[Block::new([-9.0, -0.5, -4.0], [9.0, 0.0, 4.0])]) {
        let belt =
            SVector::from_fn(|axis, _| if axis == 0 { game.setting.length(2.0) } else { 0.0 });
        game.world.replace(id, game.world.get(id).unwrap().clone().with_conveyor(belt)).unwrap();
    }
    game.fire([0.0, 0.052, 0.0], [0.0; 3], 0.05);
    game.wait(0.3);
    assert_near(game.velocity(0).x as f32, 0.4 * 10.0 * 0.3, 0.15);
    game.wait(1.7);
    assert_near(game.velocity(0).x as f32, 2.0, 1e-4);
    // It lags by v²/2μg, and far out each step is rounded.
    let rounding = game.setting.rounding(9.0) * f64::from(game.setting.ticks(2.0));
    assert_near(game.position(0).x as f32, 4.0 - 0.5, 0.07 + rounding as f32);
});

in_every_setting!(what_is_crushed_stays_between_the_press_and_the_floor, 60, |setting| {
    let mut game = Game::new(setting, OnImpact::bounce(0.9, 0.3));
    game.add(&[platform()]);
    let press = game.add(&[Block::new([-3.0, 1.0, -3.0], [3.0, 1.001, 3.0])]);
    game.fire([0.3, 0.21, 0.0], [0.0; 3], 0.2);
    game.fire([-0.3, 0.01, 0.0], [0.0; 3], 0.0);
    game.wait(0.2);
    let least = 0.01 + 12.0 * game.setting.rounding(9.0);
    let strokes = [1, 3, 40][game.setting.rng.int(0, 2) as usize];
    let gaps = (1..=strokes).map(|tick| 1.0 - (1.0 - least) * f64::from(tick) / f64::from(strokes));
    for gap in gaps.clone().chain([least; 5]).chain(gaps.rev()) {
        game.step_to(&press, game.pose([0.0, gap - 1.0, 0.0]));
        for position in [0, 1].map(|round| game.position(round)) {
            let is_under = position.x.abs().max(position.z.abs()) < 3.0;
            assert!(
                !is_under || (0.0 < position.y && position.y < gap),
                "{position} in a gap of {gap}"
            );
        }
    }
});

in_every_setting!(
    a_round_pierces_a_moving_wall_once_and_pays_in_the_frame_of_the_wall,
    60,
    |setting| {
        for (own, wall) in [(-400.0, 5.0), (0.0, 30.0), (10.0, 40.0)] {
            let size = setting.size as f32;
            let mut game = Game::new(setting.clone(), OnImpact::pierce(500.0 * size));
            let slab = game.add(&[Block::new([-1.4, -30.0, -9.0], [-1.0, 9.0, 9.0])]);
            game.fire([0.0; 3], [own, 0.0, 0.0], if own == 10.0 { 0.03 } else { 0.0 });
            let dt = f64::from(game.setting.dt);
            let ticks = 1..=game.setting.ticks(0.3);
            let impacts: Vec<_> = ticks
                .flat_map(|tick| {
                    game.step_to(&slab, game.pose([wall * dt * f64::from(tick), 0.0, 0.0]))
                })
                .collect();
            let [Impact { outcome: Outcome::Pierced { thickness, .. }, .. }] = impacts[..] else {
                panic!("{impacts:?}")
            };
            assert_near(thickness / size, 0.4, 0.01);
            let left = ((wall - own) * (wall - own) - 2.0 * 500.0 * 0.4_f64).sqrt();
            assert_near(game.velocity(0).x as f32, (wall - left) as f32, 0.5);
        }
    }
);

#[test]
fn a_preview_has_a_lift_stop_where_this_tick_leaves_it() {
    let mut game = Game::new(Setting::<2>::plain(), OnImpact::bounce(0.5, 0.2));
    let lift = game.add(&[platform()]);
    game.fire([0.0, 0.2, 0.0], [0.5, 0.0, 0.0], 0.05);
    game.world.move_to(lift[0], game.pose([0.0, 0.16, 0.0]), game.setting.dt).unwrap();
    let scene = Scene::new(&game.forces, &game.world).on_impact(game.rule);
    let preview = game.rounds[0].preview(&scene, 0.0, game.setting.dt, 240).unwrap();
    let impacts: Vec<_> = (0..240).flat_map(|_| game.step()).collect();
    assert!(impacts.len() > 1 && impacts[0].surface_velocity.y > 9.0);
    assert_eq!(preview.impacts, impacts);
    assert_eq!(preview.points.last(), Some(&game.rounds[0].body.position));
}

/// Six walls round a cube of half width 2, or four in 2D. They overlap at the corners.
fn room<const D: usize>() -> Vec<Block> {
    let wall = |axis: usize, side: f64| {
        let [mut min, mut max] = [[-2.05; 3], [2.05; 3]];
        (min[axis], max[axis]) = if side < 0.0 { (-2.05, -2.0) } else { (2.0, 2.05) };
        Block::new(min, max)
    };
    (0..D).flat_map(|axis| [wall(axis, -1.0), wall(axis, 1.0)]).collect()
}

/// Fires `rounds` in each of many rooms that shake and spin for `ticks`. Gives how many were fired.
fn loses_none<const D: usize>(seed: u64, rounds: usize, ticks: u32) -> usize
where
    Setting<D>: Level<D>,
    StaticWorld<D>: World<D>,
{
    let mut fired = 0;
    for (number, setting) in Setting::<D>::many(seed, 60).enumerate() {
        let _report = Report(format!("{D}D {setting:?}"));
        let mut rng = Rng::new(seed + number as u64);
        let any = |rng: &mut Rng, reach: f64| {
            [0, 1, 2].map(|axis| if axis < D { rng.between(-reach, reach) } else { 0.0 })
        };
        let restitution = [0.0, 0.5, 1.0][rng.int(0, 2) as usize];
        let rule = OnImpact::bounce(restitution, [0.0, 0.6][rng.int(0, 1) as usize]);
        let violence = [0.003, 0.03, 0.3, 1.5][rng.int(0, 3) as usize];
        let mut game = Game::new(setting, rule);
        let walls = if game.setting.grouping == Grouping::OneMesh {
            // One skin of no thickness.
            game.add(&[Block::new([-2.0; 3], [2.0; 3])])
        } else {
            game.add(&room::<D>())
        };
        for round in 0..rounds {
            let speed = [0.0, 3.0, 30.0, 400.0][round % 4];
            let radius = [0.0, 0.0, 0.001, 0.05, 0.3][round % 5];
            // Some go straight for a corner.
            let heading =
                any(&mut rng, 1.0).map(|part| if round % 7 == 0 { part.signum() } else { part });
            let start = if round % 7 == 0 { [0.0; 3] } else { any(&mut rng, 1.6) };
            let round = Round::new(
                game.setting.point(start),
                game.setting.vector(heading.map(|it| it * speed)),
            );
            game.swarm.spawn(round.with_radius(game.setting.length(radius))).unwrap();
        }
        fired += rounds;
        let mut spin = Vector3::zeros();
        for tick in 0..ticks {
            let kick = any(&mut rng, violence);
            let kick = if D == 2 { Vector3::z() * kick[0] } else { kick.into() };
            spin = if tick % 8 == 0 { kick } else { spin };
            let home = game.setting.point(any(&mut rng, violence));
            let position = game.world.pose_of(walls[0]).unwrap().position;
            let motion =
                RigidMotion::turn_about(position, spin.cast::<f32>()).with_shift(home - position);
            walls
                .iter()
                .for_each(|&wall| game.world.move_by(wall, motion, game.setting.dt).unwrap());
            let scene = Scene::new(&game.forces, &game.world).on_impact(rule);
            game.swarm.step(&scene, 0.0, game.setting.dt, &mut game.events).unwrap();
            game.world.end_tick();
            let pose = game.world.pose_of(walls[0]).unwrap();
            for round in game.swarm.iter() {
                let local = pose.to_local(round.position);
                assert!(
                    local.amax() <= 2.0,
                    "{round:?} is at {local:?} after tick {tick}, at {violence}, {rule:?}"
                );
            }
        }
        assert_eq!(game.swarm.len(), rounds);
    }
    fired
}

#[test]
fn rooms_that_shake_and_spin_lose_no_round() {
    loses_none::<2>(1, 20, 40);
    loses_none::<3>(2, 20, 40);
}

#[test]
#[ignore = "long"]
fn rooms_that_shake_and_spin_lose_none_of_a_million_rounds() {
    let fired = loses_none::<2>(3, 8000, 4) + loses_none::<3>(4, 8000, 4);
    let kept_long = loses_none::<2>(5, 350, 60) + loses_none::<3>(6, 350, 60);
    assert!(fired + kept_long >= 1_000_000);
}
