//! A character on a rope.

use springald::character::{Character, CharacterOptions};
use springald::particles::joints::{RopeParts, Swinger};
use springald::physics::world::Extruded;
use springald::prelude::*;
use springald_stage::{Block, Level, Setting};

const GRAVITY: f32 = 20.0;

struct Swing<const D: usize> {
    hero: Character<D>,
    set: JointedSpheres,
    rope: RopeParts,
}

fn lifted<const D: usize>(point: math::SVector<f32, D>) -> Vector3<f32> {
    Vector3::from_fn(|axis, _| if axis < D { point[axis] } else { 0.0 })
}

impl<const D: usize> Swing<D> {
    /// It hangs by its centre from the scene's origin, `angle` out on a rope of 4 m.
    fn new(setting: &Setting<D>, links: usize, angle: f32) -> Self {
        let [right, up] = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0]].map(|axis| setting.direction(axis));
        let hook = setting.point([0.0; 3]);
        let center = hook - (right * math::sin(angle) + up * math::cos(angle)) * 4.0;
        let options = CharacterOptions::default().with_gravity(GRAVITY);
        let hero = Character::new(center - up * (0.5 * options.height), options).unwrap();
        let options = JointOptions::default().with_gravity(lifted(up) * -GRAVITY).with_drag(0.0);
        let mut set = JointedSpheres::new(options).unwrap();
        let rope = set.add_rope(Rope::new(lifted(hook), lifted(center), links)).unwrap();
        set.pin(rope.first, lifted(hook)).unwrap();
        Self { hero: hero.with_up(up).unwrap(), set, rope }
    }

    fn step(&mut self, level: &impl World<D>, in_3d: &impl World<3>, dt: f32) {
        let swinger = Swinger::new(self.hero.center(), self.hero.velocity());
        let hold = self.set.hang(self.rope.last, &swinger, dt).unwrap();
        self.set.step(in_3d, dt).unwrap();
        self.hero.set_velocity(self.hero.velocity() + self.set.pull(hold).unwrap());
        self.hero.step(level, dt).unwrap();
    }
}

fn swings_as_a_pendulum<const D: usize>() {
    for (case, setting) in Setting::<D>::many(1, 15).enumerate() {
        let mut swing = Swing::new(&setting, [1, 7, 9, 16][case % 4], 1.0);
        let mut top_speed = 0.0_f32;
        let mut furthest = (0.0, 0.0);
        for tick in 1..=setting.ticks(2.0) {
            swing.step(&EmptyWorld, &EmptyWorld, setting.dt);
            let line = swing.hero.center() - setting.point([0.0; 3]);
            assert!((line.norm() - 4.0).abs() < 0.03, "{} m in {setting:?}", line.norm());
            top_speed = top_speed.max(swing.hero.velocity().norm());
            let out = line.dot(&setting.direction([1.0, 0.0, 0.0]));
            if out > furthest.0 {
                furthest = (out, tick as f32 * setting.dt);
            }
        }
        let speed = (2.0 * GRAVITY * 4.0 * (1.0 - math::cos(1.0_f32))).sqrt();
        assert!((top_speed / speed - 1.0).abs() < 0.03, "{top_speed} m/s in {setting:?}");
        assert!(
            (furthest.0 / (4.0 * math::sin(1.0_f32)) - 1.0).abs() < 0.04,
            "{furthest:?} in {setting:?}"
        );
        // Half the period of a pendulum that swings by 1 rad.
        let half_period = 1.0663 * std::f32::consts::PI * (4.0 / GRAVITY).sqrt();
        assert!((furthest.1 - half_period).abs() < 0.05, "{furthest:?} in {setting:?}");
    }
}

#[test]
fn a_character_swings_as_a_pendulum_does_in_2d_and_3d() {
    swings_as_a_pendulum::<2>();
    swings_as_a_pendulum::<3>();
}

#[test]
fn in_2d_its_rope_wraps_round_a_beam_and_it_can_be_reeled_up() {
    for setting in Setting::<2>::many(2, 10).map(|setting| Setting { size: 1.0, ..setting }) {
        let level = setting.level(&[Block::new([0.05, -2.1, -1.0], [0.25, -1.9, 1.0])]);
        let mut swing = Swing::new(&setting, 9, 0.7);
        let mut furthest = 0.0_f64;
        for tick in 0..setting.ticks(1.5) {
            swing.step(&level, &Extruded(&level), setting.dt);
            let mut links = swing.set.positions().windows(2);
            assert!(
                links.all(|link| level.line_of_sight(link[0].xy(), link[1].xy())),
                "tick {tick}"
            );
            furthest = furthest.max(setting.local_point(swing.hero.center()).x);
        }
        assert!(swing.set.positions().iter().all(|at| at.z == 0.0));
        // It rises as high as it began, on a rope of half the length.
        assert!((1.4..1.9).contains(&furthest), "{furthest} m in {setting:?}");

        let mut swing = Swing::new(&setting, 9, 0.0);
        for tick in 1..=setting.ticks(1.0) {
            swing.set.reel(&swing.rope, 4.0 - 2.0 * tick as f32 * setting.dt).unwrap();
            swing.step(&EmptyWorld, &EmptyWorld, setting.dt);
        }
        assert!((setting.local_point(swing.hero.center()).y + 2.0).abs() < 0.02);
    }
}

#[test]
fn a_wall_stops_a_swinging_character_and_its_rope_stays_with_it() {
    for setting in Setting::<3>::many(3, 10).map(|setting| Setting { size: 1.0, ..setting }) {
        let level = setting.level(&[Block::new([0.0, -9.0, -9.0], [1.0, -2.0, 9.0])]);
        let mut swing = Swing::new(&setting, 9, 1.0);
        (0..setting.ticks(3.0)).for_each(|_| swing.step(&level, &level, setting.dt));
        let center = setting.local_point(swing.hero.center());
        let radius = f64::from(swing.hero.options().radius);
        assert!((center.x + radius).abs() < 0.03 && (center.norm() - 4.0).abs() < 0.05, "{center}");
        let gap = (swing.set.positions()[swing.rope.last] - swing.hero.center()).norm();
        assert!(gap < 0.05, "{gap} m in {setting:?}");
    }
}
