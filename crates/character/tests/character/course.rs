//! A character on a small course, which is described along x with y up, and put into the world in many ways.

use springald_character::math::{Vector3, sin_cos};
use springald_character::physics::world::{
    Mesh, Object, ObjectId, RigidMotion, Shape, StaticWorld, World,
};
use springald_character::{Character, CharacterOptions, CharacterShape};
use springald_stage::{Block, Level, Setting};

pub(crate) const RADIUS: f64 = 0.3;
pub(crate) const HEIGHT: f64 = 1.8;
pub(crate) const GRAVITY: f64 = 20.0;

/// Runs `$test` on a [`Course`] for a capsule in 3D and a capsule and a box in 2D, each in many settings.
macro_rules! everywhere {
    (|$course:ident| $test:block) => {
        $crate::course::in_space!(|$course| $test);
        for shape in
            [springald_character::CharacterShape::Capsule, springald_character::CharacterShape::Box]
        {
            $crate::course::each::<2>(shape, &|$course| $test);
        }
    };
}

macro_rules! in_space {
    (|$course:ident| $test:block) => {
        $crate::course::each::<3>(springald_character::CharacterShape::Capsule, &|$course| $test)
    };
}
pub(crate) use {everywhere, in_space};

pub(crate) fn each<const D: usize>(shape: CharacterShape, test: &dyn Fn(&mut Course<D>)) {
    for (index, setting) in Setting::<D>::many(D as u64, 12).enumerate() {
        // Shown only if the test fails.
        println!("{D}D {shape:?}, setting {index}: {setting:?}");
        let options = CharacterOptions::default().with_shape(shape).scaled(setting.size as f32);
        let hero = Character::new(setting.point([0.0; 3]), options).unwrap();
        let hero = hero.with_up(setting.direction([0.0, 1.0, 0.0])).unwrap();
        test(&mut Course { setting, world: StaticWorld::new(), hero, movers: Vec::new() });
    }
}

pub(crate) struct Course<const D: usize> {
    pub(crate) setting: Setting<D>,
    pub(crate) world: StaticWorld<D>,
    pub(crate) hero: Character<D>,
    /// Each makes its move in every tick.
    pub(crate) movers: Vec<(ObjectId, RigidMotion<D>)>,
}

/// The block that spans these ranges of x and y, and 20 m of z.
pub(crate) fn block([left, right]: [f64; 2], [bottom, top]: [f64; 2]) -> Block {
    Block::new([left, bottom, -10.0], [right, top, 10.0])
}

pub(crate) fn floor() -> Block {
    block([-30.0, 30.0], [-1.0, 0.0])
}

pub(crate) fn tan(degrees: f64) -> f64 {
    let (sin, cos) = sin_cos(degrees.to_radians());
    sin / cos
}

pub(crate) trait Profile<const D: usize> {
    /// A surface through points of x and y: a polyline, or a mesh that spans 20 m of z.
    fn profile(&self, points: &[[f64; 2]]) -> Shape<D>;
}

impl Profile<2> for Setting<2> {
    fn profile(&self, points: &[[f64; 2]]) -> Shape<2> {
        Shape::polyline(points.iter().map(|&[x, y]| self.point([x, y, 0.0])))
    }
}

impl Profile<3> for Setting<3> {
    fn profile(&self, points: &[[f64; 2]]) -> Shape<3> {
        let vertices =
            points.iter().flat_map(|&[x, y]| [-10.0, 10.0].map(|z| self.point([x, y, z])));
        let firsts = (0..points.len() as u32 - 1).map(|strip| 2 * strip);
        let triangles = firsts.flat_map(|at| [[at, at + 1, at + 2], [at + 2, at + 1, at + 3]]);
        Mesh::new(vertices, triangles.collect::<Vec<_>>()).unwrap().into()
    }
}

impl<const D: usize> Course<D>
where
    Setting<D>: Level<D> + Profile<D>,
    StaticWorld<D>: World<D>,
{
    /// Replaces the level, and puts the hero at rest at the origin.
    pub(crate) fn build(&mut self, blocks: &[Block]) {
        self.world = self.setting.level(blocks);
        self.movers.clear();
        self.place([0.0; 3]);
    }

    /// The same, for a surface through `points`.
    pub(crate) fn build_profile(&mut self, points: &[[f64; 2]]) {
        self.build(&[]);
        self.world.insert(self.setting.profile(points)).unwrap();
    }

    pub(crate) fn add(
        &mut self,
        block: Block,
        finish: impl Fn(Object<D>) -> Object<D>,
    ) -> ObjectId {
        self.world.insert(finish(self.setting.objects(&[block]).remove(0))).unwrap()
    }

    pub(crate) fn set_moving(&mut self, object: ObjectId, velocity: [f64; 3]) {
        self.movers.retain(|(known, _)| *known != object);
        self.movers
            .push((object, RigidMotion::shift_by(self.setting.vector(velocity) * self.setting.dt)));
    }

    pub(crate) fn set_options(&mut self, change: impl Fn(CharacterOptions) -> CharacterOptions) {
        self.hero.set_options(change(self.hero.options())).unwrap();
    }

    pub(crate) fn place(&mut self, feet: [f64; 3]) {
        self.hero.teleport(self.setting.point(feet)).unwrap();
        self.hero.set_velocity([0.0; D]);
    }

    pub(crate) fn jump(&mut self, speed: f64) {
        self.hero.jump(self.setting.length(speed));
    }

    /// One tick, wishing for `velocity`.
    pub(crate) fn tick(&mut self, velocity: [f64; 3]) {
        for &(object, motion) in &self.movers {
            self.world.move_by(object, motion, self.setting.dt).unwrap();
        }
        self.hero.walk(self.setting.vector(velocity));
        self.hero.step(&self.world, self.setting.dt).unwrap();
        self.world.end_tick();
    }

    /// Walks along x for `seconds`, which should be whole tenths, and lets `watch` see each tick's end.
    pub(crate) fn watch(&mut self, speed: f64, seconds: f64, mut watch: impl FnMut(&Self)) {
        for _ in 0..self.setting.ticks(seconds) {
            self.tick([speed, 0.0, 0.0]);
            watch(self);
        }
    }

    pub(crate) fn run(&mut self, speed: f64, seconds: f64) {
        self.watch(speed, seconds, |_| ());
    }

    pub(crate) fn settle(&mut self) {
        self.run(0.0, 0.1);
        assert!(self.hero.is_on_ground());
    }

    /// As `run`, on the ground all the way.
    #[track_caller]
    pub(crate) fn walk(&mut self, speed: f64, seconds: f64) {
        for _ in 0..self.setting.ticks(seconds) {
            self.tick([speed, 0.0, 0.0]);
            assert!(self.hero.is_on_ground(), "in the air at {:?}", self.feet());
        }
    }

    pub(crate) fn is_box(&self) -> bool {
        self.hero.options().shape == CharacterShape::Box
    }

    pub(crate) fn feet(&self) -> Vector3<f64> {
        self.setting.local_point(self.hero.feet())
    }

    /// A skin, and the rounding of the level and of the answer.
    pub(crate) fn tolerance(&self) -> f64 {
        f64::from(self.hero.skin()) / self.setting.size + 2.0 * self.setting.rounding(30.0)
    }

    #[track_caller]
    pub(crate) fn expect(&self, [x, y]: [f64; 2]) {
        self.expect_within([x, y], 0.0);
    }

    #[track_caller]
    pub(crate) fn expect_within(&self, [x, y]: [f64; 2], slack: f64) {
        let feet = self.feet();
        let miss = (feet.x - x).abs().max((feet.y - y).abs());
        assert!(miss <= slack + self.tolerance(), "feet at {feet:?}, and not at ({x}, {y})");
    }
}
