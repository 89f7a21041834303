//! Characters: a crouched box on a conveyor, against a wall, and a capsule in the air that has just hit a ceiling.

use super::{Sample, assert_near};
use springald::character::{Character, CharacterOptions, CharacterShape, Crowd};
use springald::prelude::*;

const DT: f32 = 1.0 / 60.0;

pub(crate) type Walkers = (Character<2>, Character<3>);

/// With +Y down.
fn plane() -> StaticWorld<2> {
    let mut world = StaticWorld::new();
    let belt = Object::new(Shape::cuboid([0.0, 1.0], [9.0, 1.0])).with_conveyor([0.5, 0.0]);
    world.insert(belt.with_material(Material(3))).unwrap();
    world.insert(Shape::cuboid([2.0, 0.0], [1.0, 9.0])).unwrap();
    world
}

fn space() -> StaticWorld<3> {
    let mut world = StaticWorld::new();
    for y in [-1.0, 3.0] {
        world.insert(Shape::cuboid([0.0, y, 0.0], [9.0, 1.0, 9.0])).unwrap();
    }
    world
}

impl Sample for Walkers {
    fn new() -> Self {
        let options = CharacterOptions::default();
        let crate_like = Character::new([0.5, 0.0], options.with_shape(CharacterShape::Box));
        let mut crawler = crate_like.unwrap().with_up([0.0, -1.0]).unwrap();
        crawler.crouch(true);
        for _ in 0..10 {
            crawler.walk([3.0, 0.0]);
            crawler.step(&plane(), DT).unwrap();
        }
        let mut jumper = Character::new([0.0; 3], options.with_gravity(10.0)).unwrap();
        jumper.set_velocity([1.0, 20.0, 2.0]);
        jumper.step(&space(), DT).unwrap();
        (crawler, jumper)
    }

    fn verify(self) {
        assert_eq!(self, <Self as Sample>::new());
        let (mut crawler, mut jumper) = self;
        assert_eq!(crawler.ground().unwrap().surface.material, Material(3));
        assert!(crawler.wall().is_some() && jumper.ceiling().is_some());
        for _ in 0..30 {
            crawler.walk([-1.5, 0.0]);
            crawler.step(&plane(), DT).unwrap();
            jumper.step(&space(), DT).unwrap();
        }
        assert!(crawler.is_crouching() && jumper.is_on_ground());
        assert_near(crawler.feet().x, 0.2, 1e-3);
        assert_near(jumper.feet().z, 2.0 * 31.0 / 60.0, 1e-3);
    }

    fn run(&mut self) {
        let (crawler, jumper) = self;
        let (plane, space) = (plane(), space());
        let mut pair = [*jumper; 2];
        for _ in 0..3 {
            crawler.step(&plane, DT).unwrap();
            Crowd::new().step(&mut pair, &space, DT).unwrap();
            assert!(crawler.feet().iter().chain(&pair[0].feet()).all(|at| at.is_finite()));
        }
    }
}
