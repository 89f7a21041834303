//! What every particle keeps to against the world, in any setting.

use crate::stage::*;
use springald_math::{UnitQuaternion, rotation_about};
use springald_particles::Pusher;
use springald_particles::joints::{JointOptions, JointedSpheres, Rope};
use springald_particles::ragdoll::{Humanoid, Pose, RagdollOptions, Ragdolls};
use springald_particles::spheres::{BouncingSphere, PileOptions, SphereOptions, SpherePile};
use springald_physics::world::{Shape, StaticWorld};
use springald_stage::{Block, Level, Setting};

fn gravity(setting: &Setting<3>) -> V {
    setting.direction([0.0, -f64::from(G), 0.0])
}

fn ball_options(setting: &Setting<3>, radius: f64) -> SphereOptions {
    SphereOptions::default().with_radius(setting.length(radius)).with_gravity(gravity(setting))
}

#[test]
fn a_struck_ball_never_ends_behind_a_wall() {
    for mut setting in Setting::<3>::many(20, 1200) {
        let tilt = setting.rng.between(0.0, 0.3);
        let axis = [setting.rng.between(-1.0, 1.0), 0.0, setting.rng.between(-1.0, 1.0)];
        let tilt: UnitQuaternion<f64> =
            rotation_about(springald_math::Vector3::from(axis).normalize(), tilt);
        let on_floor =
            |point: [f64; 3]| setting.point((tilt * springald_math::Vector3::from(point)).into());
        let floor = Shape::oriented_cuboid(
            on_floor([0.0, -1.0, 0.0]),
            [5.0, 1.0, 5.0].map(|half| setting.length(half)),
            (setting.rotation * tilt).cast(),
        );
        let start = on_floor([0.0, 0.022, 0.0]);
        let wall = setting.rng.between(0.04, 0.2);
        let [up, along] = [[0.0, 50.0, 0.0], [0.0, 0.0, 50.0]].map(|half| setting.vector(half));
        let world = world_of([floor, pane(setting.point([wall, 0.0, 0.0]), up, along)]);

        let options = ball_options(&setting, 0.021).with_restitution(0.6).with_friction(0.3);
        let mut ball = BouncingSphere::new(start, [0.0; 3], options).unwrap();
        let aim = [setting.rng.between(-0.1, 0.25), setting.rng.between(-0.2, 0.2)];
        let pusher_at = |tick: u32| {
            setting.point([-1.5 + 21.0 * f64::from(setting.dt) * f64::from(tick), aim[0], aim[1]])
        };
        for tick in 0..setting.ticks(0.15) {
            let pusher = Pusher::sphere(pusher_at(tick), pusher_at(tick + 1), setting.length(0.3));
            ball.step_with(&world, &[pusher], setting.dt).unwrap();
            assert!(setting.local_point(ball.position()).x < wall, "tick {tick} of {setting:?}");
        }
    }
}

type Step = dyn FnMut(&StaticWorld<3>) -> Vec<V>;

/// Something that lies on the floor round the scene's origin.
struct Load {
    name: &'static str,
    /// Of its smallest particle.
    radius: f64,
    /// Steps it, and gives its particles' centres.
    step: Box<Step>,
}

fn loads(setting: &Setting<3>) -> [Load; 4] {
    let dt = setting.dt;
    let options = ball_options(setting, 0.1).with_restitution(0.3).with_friction(0.5);
    let mut ball = BouncingSphere::new(setting.point([0.0, 0.2, 0.0]), [0.0; 3], options).unwrap();

    let options = PileOptions::default().with_radius(setting.length(0.22)).with_restitution(0.2);
    let mut pile = SpherePile::new(options.with_gravity(gravity(setting))).unwrap();
    for index in 0..7 {
        let [x, z] = [index % 3, index / 3].map(|cell| 0.45 * f64::from(cell));
        pile.push(setting.point([x, 0.25, z]), [0.0; 3]).unwrap();
    }

    let options = JointOptions::default().with_radius(setting.length(0.05));
    let mut rope = JointedSpheres::new(options.with_gravity(gravity(setting))).unwrap();
    rope.add_rope(Rope::new(setting.point([0.0, 0.1, -0.5]), setting.point([1.0, 0.1, 0.5]), 8))
        .unwrap();

    let options = RagdollOptions::default().with_gravity(gravity(setting));
    let mut figures = Ragdolls::new(Humanoid::skeleton(), options).unwrap();
    let mut pose = Pose::from(Humanoid::standing([0.0; 3]));
    for at in &mut pose.positions {
        // On its back. It keeps its size, which its bones' radii go with.
        *at = setting
            .point([at.x, 0.25 + at.z, -at.y].map(|metres| f64::from(metres) / setting.size));
    }
    let figure = figures.spawn(pose).unwrap();
    let thinnest = Humanoid::skeleton().bones().iter().map(|bone| bone.radius).fold(1.0, f32::min);

    let load = |name, radius, step| Load { name, radius, step };
    [
        load(
            "ball",
            0.1,
            Box::new(move |world| {
                ball.step(world, dt).unwrap();
                vec![ball.position()]
            }),
        ),
        load(
            "pile",
            0.22,
            Box::new(move |world| {
                pile.step(world, dt).unwrap();
                pile.positions().to_vec()
            }),
        ),
        load(
            "rope",
            0.05,
            Box::new(move |world| {
                rope.step(world, dt).unwrap();
                rope.positions().to_vec()
            }),
        ),
        load(
            "ragdoll",
            f64::from(thinnest) / setting.size,
            Box::new(move |world| {
                figures.step(world, dt).unwrap();
                figures.get(figure).unwrap().positions().to_vec()
            }),
        ),
    ]
}

/// Lets each load come to rest, and then moves a slab into it by `replace`, along `axis` from `from`.
fn is_pushed_by_edits(seed: u64, axis: usize, from: f64) {
    let slab = |setting: &Setting<3>, face: f64| {
        let mut block = Block::new([-40.0; 3], [40.0; 3]);
        block.min[axis] = face - 0.2;
        block.max[axis] = face;
        setting.objects(&[block]).remove(0)
    };
    for mut setting in Setting::<3>::many(seed, 60) {
        for mut load in loads(&setting) {
            let floor = Block::new([-40.0, -1.0, -40.0], [40.0, 0.0, 40.0]);
            let mut world = if axis == 1 { StaticWorld::new() } else { setting.level(&[floor]) };
            let id = world.insert(slab(&setting, from)).unwrap();
            for _ in 0..setting.ticks(1.5) {
                (load.step)(&world);
            }
            let rounding = setting.rounding(40.0);
            let fastest = 0.97 * load.radius - 2.0 * rounding;
            let pace = fastest * [1.0, 0.5, 0.1, 0.015][setting.rng.int(0, 3) as usize];
            for tick in 1..=80 {
                let face = from + pace * f64::from(tick);
                world.replace(id, slab(&setting, face)).unwrap();
                for center in (load.step)(&world) {
                    let height = setting.local_point(center)[axis] - face;
                    assert!(
                        height > 0.9 * load.radius - 4.0 * rounding,
                        "the {} is at {height} on tick {tick} at {pace} in {setting:?}",
                        load.name
                    );
                }
            }
        }
    }
}

#[test]
fn everything_rides_a_slab_that_is_replaced_by_a_higher_one() {
    is_pushed_by_edits(21, 1, 0.0);
}

#[test]
fn everything_is_swept_aside_by_a_door_that_is_replaced_by_a_nearer_one() {
    is_pushed_by_edits(22, 0, -1.5);
}

/// Whether a ball that is dropped on a ramp from `height` stops for good within half a minute.
fn comes_to_rest(setting: &Setting<3>, slope: f64, height: f64, options: SphereOptions) -> bool {
    let world = setting.level(&[Block::new([-30.0, -1.0, -30.0], [30.0, 0.0, 30.0])]);
    let down = setting.direction([slope, -1.0, 0.0]).normalize();
    let start =
        setting.point([0.0, height, 0.0]) + setting.direction([0.0, options.radius.into(), 0.0]);
    let mut ball = BouncingSphere::new(start, [0.0; 3], options.with_gravity(down * G)).unwrap();
    let stops = (0..setting.ticks(30.0)).any(|_| {
        ball.step(&world, setting.dt).unwrap();
        ball.velocity() == V::zeros() && ball.is_supported()
    });
    let position = ball.position();
    stops && (0..30).all(|_| ball.step(&world, setting.dt) == Ok(0) && ball.position() == position)
}

#[test]
fn a_ball_stops_on_any_ramp_that_friction_can_hold_it_on() {
    for mut setting in Setting::<3>::many(23, 60) {
        let restitution = setting.rng.between(0.0, 0.8);
        let options = ball_options(&setting, 0.12).with_friction(0.5).with_restitution(restitution);
        assert!(comes_to_rest(&setting, 0.0, 0.4, options), "{setting:?}");
        assert!(comes_to_rest(&setting, 0.3, 0.4, options), "{setting:?}");
        // On the steepest, friction only balances gravity: a ball that bounces keeps the speed that it gains in the air.
        assert!(comes_to_rest(&setting, 0.5, 0.001, options), "{setting:?}");
        assert!(comes_to_rest(&setting, 0.5, 0.4, options.with_restitution(0.0)), "{setting:?}");
    }
}

#[test]
fn a_ball_slides_down_a_ramp_that_is_a_little_steeper() {
    let options = SphereOptions::default().with_friction(0.5).with_restitution(0.0);
    assert!(!comes_to_rest(&Setting::plain(), 0.505, 0.0, options));
}

#[test]
fn drag_alone_stops_a_ball() {
    let options = SphereOptions::default().with_restitution(0.5).with_drag(2.0);
    let mut ball = BouncingSphere::new([0.0, 0.5, 0.0], [3.0, 0.0, 0.0], options).unwrap();
    let world = floor(V::zeros());
    for _ in 0..600 {
        ball.step(&world, DT).unwrap();
    }
    assert_eq!(ball.velocity(), V::zeros());
    assert_near(ball.position().x, 3.0 / 2.0, 1e-3);
}

#[test]
fn a_pile_and_a_ragdoll_fall_asleep_anywhere() {
    for setting in Setting::<3>::many(24, 20) {
        let world = setting.level(&[Block::new([-40.0, -1.0, -40.0], [40.0, 0.0, 40.0])]);
        for mut load in loads(&setting).into_iter().filter(|load| load.name != "rope") {
            let mut step = || (load.step)(&world);
            let rested = (0..setting.ticks(6.0)).map(|_| step()).last();
            assert_eq!(Some(step()), rested, "the {} in {setting:?}", load.name);
        }
    }
}
