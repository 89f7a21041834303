//! Characters: a crouched box on a conveyor, against a wall; a capsule in the air that has just hit a ceiling; and a
//! crowd that is in every other plight.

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

fn jumper_options() -> CharacterOptions {
    let options =
        CharacterOptions::default().with_radius(0.25).with_height(1.75).with_crouch_fraction(0.5);
    let options = options.with_step_height(0.375).with_snap_distance(0.625).with_max_slope(1.0);
    let options = options.with_gravity(10.0).with_layers(Layers(7)).with_one_way_layers(Layers(4));
    options.with_keeps_ground_velocity(false).with_camera_smoothing(0.125)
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
        let mut jumper = Character::new([0.0; 3], jumper_options()).unwrap();
        jumper.set_velocity([1.0, 20.0, 2.0]);
        jumper.step(&space(), DT).unwrap();
        (crawler, jumper)
    }

    fn verify(self) {
        let (mut crawler, mut jumper) = self;
        assert_eq!((jumper.options(), crawler.up()), (jumper_options(), [0.0, -1.0].into()));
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

/// One that is part way up a step; one that has jumped off a conveyor; one that flies in too low a gap; one that
/// stands; and one that has just landed on its head, and is to jump.
pub(crate) type Climbers = [Character<2>; 5];

fn yard() -> StaticWorld<2> {
    let mut world = StaticWorld::new();
    let belt = Object::new(Shape::cuboid([10.0, -1.0], [5.0, 1.0])).with_conveyor([2.0, 0.0]);
    let ground = [0.0, 20.0, 30.0].map(|x| Shape::cuboid([x, -1.0], [5.0, 1.0]));
    let step = Shape::cuboid([2.0, 0.0], [1.5, 0.3]);
    let roof = Shape::cuboid([20.0, 1.4], [4.0, 1.0]);
    for object in ground.into_iter().chain([step, roof]).map(Object::new).chain([belt]) {
        world.insert(object).unwrap();
    }
    world
}

fn step_all(climbers: &mut Climbers, ticks: u32) {
    let (mut crowd, yard) = (Crowd::new(), yard());
    (0..ticks).for_each(|_| crowd.step(climbers, &yard, DT).unwrap());
}

impl Sample for Climbers {
    fn new() -> Self {
        let feet = [[0.15, 0.0], [10.0, 0.0], [20.0, -0.7], [30.0, 0.0], [30.0, 1.9]];
        let mut climbers =
            feet.map(|feet| Character::new(feet, CharacterOptions::default()).unwrap());
        climbers[0].walk([1.0, 0.0]);
        climbers[2].fly(true);
        step_all(&mut climbers, 5);
        climbers[1].jump(5.0);
        climbers[4].jump(-9.0);
        step_all(&mut climbers, 1);
        climbers[3].drop_through();
        climbers[4].jump(3.0);
        climbers
    }

    fn verify(mut self) {
        let [climber, leaper, flier, _, acrobat] = self;
        assert!(climber.camera_offset().y < 0.0 && flier.is_flying() && flier.is_crushed());
        assert_near(leaper.world_velocity().x, 2.0, 1e-5);
        assert_eq!(acrobat.ground().unwrap().character, Some(3));
        assert!(acrobat.landing_speed().unwrap() > 9.0);
        step_all(&mut self, 9);
        assert_near(self[4].feet().y, 1.8 + 0.225, 0.01);
        step_all(&mut self, 30);
        assert_near(self[0].feet().y, 0.3, 1e-3);
    }

    fn run(&mut self) {
        step_all(self, 2);
        assert!(self.iter().all(|climber| climber.feet().iter().all(|at| at.is_finite())));
    }
}
