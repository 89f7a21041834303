//! Telling a round's arrival from a graze on its way.

use crate::proving_ground::position_at;
use springald_ballistics::aim::{AimError, Gun, Loft, Shot, Solver};
use springald_ballistics::flight::Ballistics;
use springald_ballistics::math::SVector;
use springald_ballistics::physics::dynamics::{ForceModel, Projectile};
use springald_ballistics::physics::world::{Cast, Hit, StaticWorld, World};
use springald_stage::{Block, Level, Setting};

/// A rifle 1.5 above the floor of a setting's scene.
struct Range<const D: usize> {
    air: Ballistics<f64, D>,
    world: StaticWorld<D>,
    gun: Gun<f64, D>,
    radius: f32,
    dt: f64,
}

impl<const D: usize> Range<D>
where
    Setting<D>: Level<D>,
    StaticWorld<D>: World<D>,
{
    fn new(setting: &Setting<D>, blocks: &[Block], speed: f64, radius: f64) -> Self {
        let air = Ballistics::new().with_gravity(setting.vector([0.0, -9.8, 0.0]).cast::<f64>());
        let radius = setting.length(radius);
        let gun = Gun::new(setting.point([0.0, 1.5, 0.0]).cast::<f64>(), speed * setting.size);
        Self {
            air: air.unwrap(),
            world: setting.level(blocks),
            gun: gun.unwrap().with_radius(radius.into()),
            radius,
            dt: setting.dt.into(),
        }
    }

    fn solver(&self) -> Solver<'_, f64, impl ForceModel<Projectile<f64, D>>> {
        Solver::new(&self.air, self.dt).unwrap().with_loft(Loft::Low)
    }

    /// What the shot's round runs into before its time.
    fn first_hit(&self, shot: &Shot<f64, D>) -> Option<Hit<D>> {
        let mut round = shot.body;
        while round.time < shot.time {
            let before = round;
            self.air.step(&mut round, self.dt).unwrap();
            let end = before
                .position
                .lerp(&round.position, ((shot.time - before.time) / self.dt).min(1.0));
            let cast = Cast::sphere(before.position.cast::<f32>(), end.cast::<f32>(), self.radius);
            if let Some(hit) = self.world.cast(&cast) {
                return Some(hit);
            }
        }
        None
    }

    /// How far from `target` the shot's round stops, or is at its time.
    fn shortfall(&self, shot: &Shot<f64, D>, target: SVector<f64, D>) -> f64 {
        let flown = position_at(&self.air, shot.body, self.dt, shot.time);
        assert!((flown - shot.point).norm() <= 0.01 && shot.miss <= 0.01);
        (self.first_hit(shot).map_or(flown, |hit| hit.center.cast()) - target).norm()
    }
}

fn floor() -> Block {
    Block::new([-5.0, -1.0, -9.0], [90.0, 0.0, 9.0])
}

fn a_graze_blocks<const D: usize>()
where
    Setting<D>: Level<D>,
    StaticWorld<D>: World<D>,
{
    for setting in Setting::<D>::many(1, 60) {
        let range =
            Range::new(&setting, &[Block::new([31.0, -0.8, -5.0], [35.0, 0.8, 5.0])], 200.0, 0.3);
        // Above the box's top, and level with it.
        for height in [1.0, 0.8] {
            let target = setting.point([40.0, height, 0.0]).cast::<f64>();
            let shot = range.solver().solve_in(&range.world, &range.gun, target);
            assert!(matches!(shot, Err(AimError::Blocked(_))), "{shot:?} in {setting:?}");
        }
    }
}

#[test]
fn a_graze_six_metres_short_is_not_the_arrival() {
    a_graze_blocks::<2>();
    a_graze_blocks::<3>();
}

fn shots_hit_and_refusals_are_true<const D: usize>()
where
    Setting<D>: Level<D>,
    StaticWorld<D>: World<D>,
{
    let mut counts = [0; 2];
    for mut setting in Setting::<D>::many(2, 600) {
        let radius = [0.0, 0.05, 0.3][setting.rng.int(0, 2) as usize];
        let speed = setting.rng.between(30.0, 300.0);
        let distance = setting.rng.between(10.0, 80.0);
        let height = [0.0, 0.0, 0.5 * radius, 0.6][setting.rng.int(0, 3) as usize];
        let kerb_end = distance - setting.rng.between(0.5, 8.0);
        let kerb = Block::new(
            [kerb_end - 1.0, 0.0, -5.0],
            [kerb_end, setting.rng.between(0.05, 0.7), 5.0],
        );
        let target = setting.point([distance, height, 0.0]).cast::<f64>();
        // The world is cast in `f32`, and a slope of 1 in 50 stretches its rounding along the floor.
        let rounding = 300.0 * setting.rounding(90.0) * setting.size;
        let allowed = 2.0 * (radius * setting.size + 0.01) + rounding;

        let open = Range::new(&setting, &[floor()], speed, radius);
        let shot = open.solver().solve_in(&open.world, &open.gun, target);
        let shot =
            shot.unwrap_or_else(|error| panic!("{error}: {radius} at {target:?} in {setting:?}"));
        assert!(open.shortfall(&shot, target) <= allowed, "{shot:?} in {setting:?}");

        let range = Range::new(&setting, &[floor(), kerb], speed, radius);
        match range.solver().solve_in(&range.world, &range.gun, target) {
            Ok(shot) => {
                assert!(range.shortfall(&shot, target) <= allowed, "{shot:?} in {setting:?}");
                counts[0] += 1;
            }
            Err(AimError::Blocked(_)) => {
                // The kerb stops the shot at the target itself, or the one raised over the floor.
                let direct = open.solver().solve(&open.gun, target).unwrap();
                let is_stopped =
                    |shot| range.shortfall(shot, target) > open.shortfall(shot, target) + 0.01;
                assert!(is_stopped(&direct) || is_stopped(&shot), "{setting:?}");
                counts[1] += 1;
            }
            Err(other) => panic!("{other} in {setting:?}"),
        }
    }
    assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
}

#[test]
fn a_shot_at_the_floor_lands_on_its_target_unless_a_kerb_really_stops_it() {
    shots_hit_and_refusals_are_true::<2>();
    shots_hit_and_refusals_are_true::<3>();
}
