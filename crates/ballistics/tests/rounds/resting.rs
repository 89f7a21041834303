//! Bouncing rounds come to rest, and ride what an edit moves into them, in any setting.

use springald_ballistics::math::{Digest, SVector};
use springald_ballistics::physics::dynamics::{Pipeline, UniformGravity};
use springald_ballistics::physics::world::{StaticWorld, World};
use springald_ballistics::round::{OnImpact, Round, Scene, Status};
use springald_ballistics::swarm::{Events, RoundId, Swarm};
use springald_stage::{Block, Level, Setting};

/// A round alone, and its twin in a swarm.
struct Twins<const D: usize> {
    round: Round<f32, D>,
    swarm: Swarm<D>,
    id: RoundId,
    events: Events<D>,
    forces: Pipeline<UniformGravity<f32, D>>,
    rule: OnImpact,
    dt: f32,
}

impl<const D: usize> Twins<D> {
    /// Gravity leans by `slope` toward the scene's +x.
    fn new(setting: &Setting<D>, round: Round<f32, D>, slope: f64, rule: OnImpact) -> Self {
        let down = setting.direction([slope, -1.0, 0.0]).normalize();
        let forces = Pipeline::from_forces(UniformGravity::new(down * 9.81).unwrap());
        let round = round.with_lifetime(1_000_000);
        let mut swarm = Swarm::new();
        let id = swarm.spawn(round.clone()).unwrap();
        Self { round, swarm, id, events: Events::new(), forces, rule, dt: setting.dt }
    }

    /// Counts the impacts.
    fn step(&mut self, world: &dyn World<D>) -> usize {
        let scene = Scene::new(&self.forces, world).on_impact(self.rule);
        let mut impacts = Vec::new();
        assert_eq!(self.round.step(&scene, 0.0, self.dt, &mut impacts), Ok(Status::Flying));
        self.swarm.step(&scene, 0.0, self.dt, &mut self.events).unwrap();
        assert_eq!(self.swarm.get(self.id).checksum(), Some(&self.round).checksum());
        impacts.len()
    }

    /// Whether, within `seconds`, it lies still for a whole second and reports nothing.
    fn comes_to_rest(&mut self, world: &dyn World<D>, seconds: f32) -> bool {
        let mut still = 0.0;
        (0..(seconds / self.dt) as u32).any(|_| {
            let before = self.round.body.position;
            let is_still = self.step(world) == 0
                && self.round.body.position == before
                && self.round.body.velocity == SVector::<f32, D>::zeros();
            still = if is_still { still + self.dt } else { 0.0 };
            still > 1.0
        })
    }
}

const FLOOR: [[f64; 3]; 2] = [[-60.0, -1.0, -60.0], [60.0, 0.0, 60.0]];

fn rests<const D: usize>()
where
    Setting<D>: Level<D>,
    StaticWorld<D>: World<D>,
{
    for mut setting in Setting::<D>::many(30, 120) {
        let floor = Block::new(FLOOR[0], FLOOR[1]);
        // Sunk into the floor, or rounding would open a crack under it that a point fits through.
        let wall = Block::new([3.0, -0.5, -60.0], [4.0, 9.0, 60.0]);
        let radius = setting.length(0.05) * setting.rng.int(0, 1) as f32;
        let restitution = [0.0, 0.3, 0.6, 0.85][setting.rng.int(0, 3) as usize];
        let start = setting.point([0.0, 0.5, 0.0]);
        let thrown = Round::new(start, setting.direction([1.0, 0.0, 0.0])).with_radius(radius);
        // On the flat, on a slope that holds it, and down one that does not into a corner.
        for (blocks, slope, friction) in
            [(&[floor][..], 0.0, 0.3), (&[floor], 0.2, 0.6), (&[floor, wall], 0.6, 0.2)]
        {
            let world = setting.level(blocks);
            let mut twins = Twins::new(
                &setting,
                thrown.clone(),
                slope,
                OnImpact::bounce(restitution, friction),
            );
            assert!(
                twins.comes_to_rest(&world, 40.0),
                "{slope}, {restitution}: {:?} in {setting:?}",
                twins.round
            );
        }
    }
}

#[test]
fn a_round_that_loses_energy_comes_to_rest_at_any_tick_rate_and_distance() {
    rests::<2>();
    rests::<3>();
}

#[test]
fn a_resting_round_falls_when_its_floor_goes_and_flies_when_it_is_thrown() {
    for setting in Setting::<3>::many(31, 20) {
        let world = setting.level(&[Block::new(FLOOR[0], FLOOR[1])]);
        let round = Round::new(setting.point([0.0, 0.3, 0.0]), [0.0; 3]).with_radius(0.05);
        let mut twins = Twins::new(&setting, round, 0.0, OnImpact::bounce(0.3, 0.5));
        assert!(twins.comes_to_rest(&world, 5.0));

        let up = setting.direction([0.0, 1.0, 0.0]);
        twins.round.body.velocity = up * 5.0;
        twins.swarm.update(twins.id, |round| round.body.velocity = up * 5.0).unwrap();
        twins.step(&world);
        assert!((twins.round.body.velocity.dot(&up) - (5.0 - 9.81 * setting.dt)).abs() < 1e-4);

        assert!(twins.comes_to_rest(&world, 5.0));
        twins.step(&StaticWorld::new());
        assert!((twins.round.body.velocity.dot(&up) + 9.81 * setting.dt).abs() < 1e-4);
    }
}

#[test]
fn a_lossless_round_far_out_bounces_no_higher() {
    for setting in Setting::<3>::many(32, 20) {
        let world = setting.level(&[Block::new(FLOOR[0], FLOOR[1])]);
        let round = Round::new(setting.point([0.0, 0.25, 0.0]), [0.0; 3]).with_radius(0.05);
        let mut twins = Twins::new(&setting, round, 0.0, OnImpact::bounce(1.0, 0.0));
        for _ in 0..setting.ticks(20.0) {
            twins.step(&world);
            // Each tick rounds its height, which adds up as a random walk.
            let wander = setting.rounding(1.0) * f64::from(setting.ticks(20.0)).sqrt();
            assert!(
                setting.local_point(twins.round.body.position).y < 0.25 + wander,
                "{setting:?}"
            );
        }
    }
}

/// Moves a slab into a round by `replace`, along `axis` from `from`, while it still bounces or once it rests.
fn is_pushed_by_edits<const D: usize>(axis: usize, from: f64)
where
    Setting<D>: Level<D>,
    StaticWorld<D>: World<D>,
{
    const RADIUS: f64 = 0.05;
    let slab = |setting: &Setting<D>, face: f64| {
        let mut block = Block::new([-20.0; 3], [20.0; 3]);
        block.min[axis] = face - 0.2;
        block.max[axis] = face;
        setting.objects(&[block]).remove(0)
    };
    for mut setting in Setting::<D>::many(33, 120) {
        let floor = Block::new(FLOOR[0], FLOOR[1]);
        let mut world = if axis == 1 { StaticWorld::new() } else { setting.level(&[floor]) };
        let id = world.insert(slab(&setting, from)).unwrap();
        let round = Round::new(setting.point([0.0, 0.2, 0.0]), [0.0; D])
            .with_radius(setting.length(RADIUS));
        let mut twins = Twins::new(&setting, round, 0.0, OnImpact::bounce(0.6, 0.3));
        let wait = setting.rng.between(0.0, 2.5);
        for _ in 0..setting.ticks(wait) {
            twins.step(&world);
        }
        let rounding = setting.rounding(20.0);
        let pace =
            (0.99 * RADIUS - 2.0 * rounding) * [1.0, 0.67, 0.1][setting.rng.int(0, 2) as usize];
        for tick in 1..=120 {
            let face = from + pace * f64::from(tick);
            world.replace(id, slab(&setting, face)).unwrap();
            twins.step(&world);
            let height = setting.local_point(twins.round.body.position)[axis] - face;
            assert!(
                height > RADIUS - 3.0 * rounding - 1e-5,
                "{height} on tick {tick} at {pace} in {setting:?}"
            );
        }
    }
}

#[test]
fn a_round_rides_a_slab_that_is_replaced_by_a_higher_one() {
    is_pushed_by_edits::<2>(1, 0.0);
    is_pushed_by_edits::<3>(1, 0.0);
}

#[test]
fn a_round_is_swept_aside_by_a_door_that_is_replaced_by_a_nearer_one() {
    is_pushed_by_edits::<2>(0, -0.3);
    is_pushed_by_edits::<3>(0, -0.3);
}

#[test]
fn a_round_that_starts_in_a_wall_and_is_leaving_it_does_not_hit_it() {
    let setting = Setting::<3>::plain();
    let world = setting.level(&[Block::new(FLOOR[0], FLOOR[1])]);
    let round = Round::new([0.0, 0.02, 0.0], [0.0, 60.0, 0.0]).with_radius(0.05);
    let mut twins = Twins::new(&setting, round, 0.0, OnImpact::STOP);
    assert_eq!(twins.step(&world), 0);
    assert!((twins.round.body.position.y - (1.02 - 0.5 * 9.81 / 3600.0)).abs() < 1e-6);
}
