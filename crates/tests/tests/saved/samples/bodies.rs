//! Geometry, bodies, clocks and timers.

use super::{Sample, assert_near};
use springald::math::geometry::Polygon;
use springald::math::{Aabb, rotation_about};
use springald::prelude::*;
use springald::verbs::prelude_3d::*;

pub(crate) type Math = (Rng, Aabb<f32, 3>, Aabb<f64, 2>, Polygon<f32>);

const RAMP: [[f32; 2]; 3] = [[0.0, 0.0], [4.0, 0.0], [4.0, 3.0]];

impl Sample for Math {
    fn new() -> Self {
        let room = Aabb::new([-1.0, -2.0, -3.0], [4.0, 5.0, 6.0]);
        (Rng::from_state(0x9e37_79b9_7f4a_7c15), room, Aabb::empty(), Polygon::new(RAMP).unwrap())
    }

    fn verify(self) {
        assert_eq!(self, Self::new());
        let (mut rng, _, nothing, ramp) = self;
        // The second and third outputs of SplitMix64 from a state of 0.
        assert_eq!(
            [(); 2].map(|()| rng.next_u64()),
            [0x6e78_9e6a_a1b9_65f4, 0x06c4_5d18_8009_454f]
        );
        assert!(nothing.is_empty() && ramp.contains([3.0, 1.0]) && !ramp.contains([1.0, 1.0]));
    }

    fn run(&mut self) {
        assert!((1..=6).contains(&self.0.int(1, 6)));
        let hit = springald::math::geometry::raycast_polygon([2.0, 9.0], [2.0, -9.0], &self.3);
        assert!(hit.is_none_or(|hit| (0.0..=1.0).contains(&hit.fraction)));
    }
}

pub(crate) type Bodies = (
    Projectile<f32, 2>,
    Projectile<f64, 3>,
    RigidBody2<f32>,
    RigidBody3<f64>,
    FixedStep<f32>,
    [Integrator; 4],
);

impl Sample for Bodies {
    fn new() -> Self {
        let mut shell = Projectile::new([0.1, 0.2, 0.3], [4.0, 5.0, 6.0], 7.0).unwrap();
        (shell.time, shell.drag_scale) = (8.0, 0.9);
        let car = RigidBody2::new(2.0, 3.0).unwrap().with_position([4.0, 5.0]).with_angle(0.5);
        let brick = RigidBody3::new(2.0, [3.0, 4.0, 5.0]).unwrap().with_position([6.0, 7.0, 8.0]);
        let mut clock = FixedStep::new(0.25).unwrap().with_max_ticks(5).unwrap();
        clock.advance(0.875).unwrap();
        (
            Projectile::new([1.0, 2.0], [3.0, 4.0], 5.0).unwrap(),
            shell,
            car.with_velocity([6.0, 7.0]).with_spin(8.0),
            brick
                .with_orientation(rotation_about([0.0, 0.6, 0.8], 1.0))
                .with_velocity([9.0, 10.0, 11.0])
                .with_spin([0.1, 0.2, 0.3]),
            clock,
            [
                Integrator::Flight,
                Integrator::SemiImplicitEuler,
                Integrator::Verlet,
                Integrator::Rk4,
            ],
        )
    }

    fn verify(mut self) {
        let mut expected = Self::new();
        assert_near((self.3.orientation.coords - expected.3.orientation.coords).norm(), 0.0, 1e-15);
        expected.3.orientation = self.3.orientation;
        assert_eq!(self, expected);
        assert_eq!((self.4.tick(), self.4.blend()), (3, 0.5));
        self.run();
        assert_near(self.0.position.x, 4.0, 1e-5);
        assert_near(self.1.position.y, 5.2 - 0.5 * STANDARD_GRAVITY, 1e-9);
        assert_near(self.2.position.x, 10.0, 1e-5);
        assert_near(self.3.position.z, 19.0, 1e-9);
        assert_eq!(self.4.tick(), 8);
    }

    /// A step that would overflow is refused, and changes nothing.
    fn run(&mut self) {
        let (bolt, shell, car, brick, clock, integrators) = self;
        let forces = |index: usize| Pipeline::new().with_integrator(integrators[index]);
        _ = forces(1).step(bolt, 0.0, 1.0);
        _ = forces(0).with(UniformGravity::earth()).step(shell, 0.0, 1.0);
        _ = forces(2).step(car, 0.0, 1.0);
        _ = forces(3).step(brick, 0.0, 1.0);
        assert!(clock.advance(2.0).unwrap().times().take(9).all(f32::is_finite));
    }
}

pub(crate) type Verbs = (MotionSnapshot<f32>, [JumpTimer<f32>; 3], [Facing; 2]);

const GROUND: Option<[f32; 2]> = Some([0.6, 0.8]);
const AIR: Option<[f32; 2]> = None;

impl Sample for Verbs {
    fn new() -> Self {
        let body = MotionSnapshot::at([1.0, 2.0]).with_angle(0.5).with_velocity([3.0, 4.0]);
        // Just off a ledge; pressed too soon; just jumped.
        let timers = [(GROUND, false), (AIR, true), (GROUND, true)].map(|(ground, pressed)| {
            let mut timer = JumpTimer::new().with_coyote_ticks(2).with_buffer_ticks(3);
            timer.step(ground, pressed);
            timer
        });
        (body.with_spin(5.0), timers, [Facing::Right, Facing::Left])
    }

    fn verify(self) {
        let (body, [mut late, mut early, mut jumped], facings) = self;
        let motion =
            (body.position(), body.angle(), body.linear_velocity(), body.angular_velocity());
        assert_eq!(motion, ([1.0, 2.0].into(), 0.5, [3.0, 4.0].into(), 5.0));
        assert_eq!(facings, [Facing::Right, Facing::Left]);
        assert_eq!([late.step(AIR, false), late.step(AIR, true)], [None, GROUND.map(Into::into)]);
        assert_eq!(early.step(GROUND, false), GROUND.map(Into::into));
        assert_eq!([jumped.step(GROUND, false), jumped.step(AIR, true)], [None; 2]);
    }

    fn run(&mut self) {
        for (ground, pressed) in [(AIR, true), (GROUND, false), (GROUND, false), (AIR, false)] {
            for normal in self.1.iter_mut().filter_map(|timer| timer.step(ground, pressed)) {
                assert!(normal.iter().all(|x| x.is_finite()));
                self.0.jump_off([0.0, 1.0], 3.0);
            }
        }
    }
}

/// A body in a world whose Y points down, and the name of an integrator of the game's own.
pub(crate) type Bodies2 = (MotionSnapshot<f32>, Integrator);

impl Sample for Bodies2 {
    fn new() -> Self {
        let body = MotionSnapshot::at([1.0, 2.0]).with_angle(0.5).with_velocity([3.0, -4.0]);
        (MotionSnapshot::of(&body.with_spin(5.0).with_up([0.0, -1.0])), Integrator::Custom)
    }

    fn verify(self) {
        let (body, integrator) = self;
        assert_eq!((body.against_gravity(), body.rise_left(8.0)), ([0.0, -1.0].into(), 1.0));
        assert_eq!(integrator, Integrator::Custom);
    }

    fn run(&mut self) {
        self.0.fall(10.0, 0.1);
    }
}

pub(crate) type Verbs3 = (MotionSnapshot3<f32>, JumpTimer<f32, 3>);

impl Sample for Verbs3 {
    fn new() -> Self {
        let body = MotionSnapshot3::at([1.0, 2.0, 3.0]).with_orientation([0.5; 4]);
        let body = body.with_velocity([4.0, 5.0, 6.0]).with_spin([7.0, 8.0, 9.0]);
        let mut timer = JumpTimer::new_3d().with_coyote_ticks(2).with_buffer_ticks(3);
        timer.step(Some([0.0, 0.6, 0.8]), false);
        (MotionSnapshot3::of(&body.with_up(Vector3::z())), timer)
    }

    fn verify(self) {
        let (body, mut late) = self;
        assert_eq!(body.velocity_at([2.0, 2.0, 3.0]), Vector3::new(4.0, 14.0, -2.0));
        assert_eq!((body.up_direction(), body.rise_left(9.0)), (Vector3::x(), 2.0));
        assert_eq!(late.step(None::<[f32; 3]>, true), Some([0.0, 0.6, 0.8].into()));
    }

    fn run(&mut self) {
        let mut body = self.0;
        if let Some(normal) = self.1.step(None::<[f32; 3]>, true) {
            assert!(normal.iter().all(|x| x.is_finite()));
            self.0.jump_off([0.0, 1.0, 0.0], 3.0);
            body = self.0;
            body.snap_upright_on(normal);
        }
        body.fall(10.0, 0.1);
        // A turn about a centre of mass at the end of the `f32`s overflows, and then the body is refused a save.
        if (self.0.position() - self.0.world_center()).amax() < 1e37 {
            self.0 = body;
        }
    }
}
