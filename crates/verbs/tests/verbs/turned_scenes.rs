//! A scene that is turned or mirrored with its up, or laid in a plane of 3D space, plays out as it did.
//!
//! The 2D verbs with +Y up are held to their formulas elsewhere, and are the reference here.

use springald_verbs::math::nalgebra::{SMatrix, SVector};
use springald_verbs::math::{self, Rng, UnitQuaternion, motion};
use springald_verbs::physics::dynamics::Projectile;
use springald_verbs::prelude_3d::*;

/// Each verb's outcome, as numbers in the frame of the scene before it was turned.
type Outcomes = Vec<(&'static str, Vec<f64>)>;

/// Takes the scene's own three axes to the world's `D`.
#[derive(Clone, Copy)]
struct Stage<const D: usize> {
    axes: SMatrix<f64, D, 3>,
    /// Whether the scene uses its third axis.
    is_deep: bool,
}

impl<const D: usize> Stage<D> {
    fn put(&self, x: f64, y: f64, z: f64) -> SVector<f64, D> {
        self.axes * Vector3::new(x, y, if self.is_deep { z } else { 0.0 })
    }

    fn draw(&self, rng: &mut Rng) -> SVector<f64, D> {
        self.put(rng.between(-9.0, 9.0), rng.between(-9.0, 9.0), rng.between(-9.0, 9.0))
    }

    fn back(&self, vectors: &[SVector<f64, D>]) -> Vec<f64> {
        vectors.iter().flat_map(|vector| (self.axes.transpose() * vector).data.0[0]).collect()
    }

    fn up(&self) -> SVector<f64, D> {
        self.put(0.0, 1.0, 0.0)
    }
}

fn number(answer: bool) -> Vec<f64> {
    vec![f64::from(u8::from(answer))]
}

/// The verbs and questions of motion, on a copy of `$body` each. With `$zones`, those that need upright boxes too.
macro_rules! motion_outcomes {
    ($body:expr, $stage:expr, $rng:expr, $new_model:path, $zones:expr) => {{
        let (body, stage, rng) = ($body, $stage, $rng);
        let mut outcomes = Outcomes::new();
        let d = stage.draw(rng).normalize();
        let target = stage.draw(rng);
        let [a, b] = [(); 2].map(|()| rng.between(0.1, 12.0));
        macro_rules! act {
                    ($verb:ident $arguments:tt) => {
                        let mut copy = body;
                        copy.with_up_mut(stage.up()).$verb $arguments;
                        outcomes.push((stringify!($verb), stage.back(&[copy.linear_velocity()])));
                    };
                }
        act!(jump_off(d, a));
        act!(push_along(d, a));
        act!(launch_along(d, a));
        act!(launch_forward(d, a));
        act!(cancel_motion_against(d));
        act!(cancel_motion_against_with(d, 0.3));
        act!(bounce_off(d, a, 0.4));
        act!(bounce_off_with(d, a, 0.4, target));
        act!(drive_along(d, a, b, 0.5));
        act!(brake_along(d, b, 0.5));
        act!(set_speed_along(d, a));
        act!(follow_surface(d));
        act!(stick_to(d, a, 0.5));
        act!(clamp_top_speed(a));
        act!(apply_drag(a, 0.1));
        act!(bleed_speed(a));
        act!(fall(a, 0.1));
        act!(fall_with(a, 0.1, b));

        let view = body.with_up(stage.up());
        let floor = rng.between(-20.0, 0.0);
        let model = $new_model(Scheme::DampBeforeGravity, 0.05, stage.put(1.0, -a, 2.0)).unwrap();
        let model = model.with_substeps(3).unwrap().with_damping(0.2).unwrap();
        let state = |state: motion::FlightState<_>| stage.back(&[state.position, state.velocity]);
        let touchdown = |found: Option<motion::Touchdown<f64, _>>| {
            found.map_or(vec![], |at| {
                [stage.back(&[at.position, at.velocity]), vec![at.time]].concat()
            })
        };
        outcomes.extend([
            ("speed_along", vec![view.speed_along(d), view.impact_speed_against(d)]),
            ("velocity_at", stage.back(&[view.velocity_at(target)])),
            ("up_direction", stage.back(&[view.up_direction()])),
            ("height_above", vec![view.height_above(target)]),
            ("predict_position", stage.back(&[view.predict_position(b, a)])),
            ("predict_landing", state(view.predict_landing(a, 0.05, 80, floor, 0.5))),
            ("predict_touchdown", touchdown(view.predict_touchdown(a, 0.05, 80, floor))),
            ("rise_left", vec![view.rise_left(a)]),
            ("can_reach_height", number(view.can_reach_height(b, a))),
            ("can_reach_height_with", number(view.can_reach_height_with(b, a, 3.0))),
            ("velocity_to_hit", stage.back(&[view.velocity_to_hit(target, a, b).unwrap()])),
            ("time_to_reach", vec![view.time_to_reach(target, a, b).unwrap()]),
            ("braking_distance_along", vec![view.braking_distance_along(d, a)]),
            (
                "velocity_to_hit_using",
                stage.back(&[view.velocity_to_hit_using(&model, target, 40).unwrap()]),
            ),
            ("predict_position_using", stage.back(&[view.predict_position_using(&model, 40)])),
            ("predict_landing_using", state(view.predict_landing_using(&model, 80, floor, 0.5))),
            ("predict_touchdown_using", touchdown(view.predict_touchdown_using(&model, 80, floor))),
        ]);
        if $zones {
            let zone =
                Aabb::from_corners(stage.put(-a, -12.0 - b, -30.0), stage.put(9.0, -b, 30.0));
            let entry = |found: Option<motion::ZoneEntry<f64>>| {
                found.map_or(vec![], |entry| vec![entry.step.into(), entry.fraction])
            };
            outcomes.extend([
                ("will_enter", number(view.will_enter(zone, a, 3.0, 30))),
                ("will_enter_swept", number(view.will_enter_swept(zone, a, 3.0, 3))),
                ("predict_zone_entry", entry(view.predict_zone_entry(&[zone], a, 0.05, 80))),
                (
                    "predict_zone_entry_with",
                    entry(view.predict_zone_entry_with(&[zone], a, 0.05, 80, floor)),
                ),
                (
                    "predict_zone_entry_swept",
                    entry(view.predict_zone_entry_swept(&[zone], a, 0.05, 80, floor)),
                ),
                (
                    "predict_zone_entry_using",
                    entry(view.predict_zone_entry_using(&model, &[zone], 80, floor)),
                ),
            ]);
        }
        outcomes
    }};
}

/// What is drawn for one scene that no stage changes.
struct Turning {
    angle: f64,
    spin: f64,
    goal: f64,
}

impl Turning {
    fn draw(rng: &mut Rng) -> Self {
        let [angle, spin, goal] = [(); 3].map(|()| rng.between(-3.0, 3.0));
        Self { angle, spin, goal }
    }
}

/// The verbs that turn, and the facing view. `$turn` makes the body's kind of angle, and `$spin` reads its spin.
macro_rules! turn_outcomes {
    ($body:expr, $stage:expr, $rng:expr, $goal:expr, $spin:expr, $turned:expr, $facing:tt) => {{
        let (body, stage, rng) = ($body, $stage, $rng);
        let mut outcomes = Outcomes::new();
        let normal = stage.draw(rng).normalize();
        let point = body.position() + stage.draw(rng);
        let level = stage.put(1.0, 0.0, 0.0);
        let pose = |body| stage.back(&Axes::ends(&body, [level, stage.up()]));
        macro_rules! act {
            ($verb:ident $arguments:tt) => {
                let mut copy = body;
                copy.with_up_mut(stage.up()).$verb $arguments;
                let motion = [stage.back(&[copy.linear_velocity()]), $spin(copy.angular_velocity())];
                outcomes.push((stringify!($verb), [pose(copy), motion.concat()].concat()));
            };
        }
        act!(jump_as_aimed($goal, 4.0));
        act!(align_to_surface(normal, 7.0));
        act!(align_to_surface(normal.map(|_| 0.0), 7.0));
        act!(turn_to_angle_in($goal, 0.4, 0.1));
        act!(aim_at($goal, 3.0, 4.0, 20.0, 0.1));
        act!(stop_spinning(20.0, 0.1));
        act!(hold_angle($goal, 3.0));
        act!(snap_upright_on(normal));
        act!(snap_upright_on_with(normal, 0.3));

        let view = body.with_up(stage.up());
        let car = view.facing $facing;
        let (back, front) = car.underside_ends();
        let aimed = $turned(body, car.aim_rotation_toward(normal).unwrap());
        outcomes.extend([
            ("upright_angle_on", pose($turned(body, view.upright_angle_on(normal)))),
            ("level_angle", pose($turned(body, view.level_angle()))),
            ("facing", stage.back(&[car.nose(), car.up(), car.nose_tip(), back, front])),
            ("is_in_front", number(car.is_in_front(point))),
            ("nose_alignment", vec![car.nose_alignment(normal)]),
            ("zones", vec![car.zone_at(point, 1.3) as u8 as f64, car.zone_toward(normal, 0.8) as u8 as f64]),
            ("aim_rotation_toward", stage.back(&[aimed.world_vector(level)])),
        ]);
        outcomes
    }};
}

/// Where a body puts its origin and some of its own directions.
trait Axes<const D: usize> {
    fn ends(&self, local: [SVector<f64, D>; 2]) -> [SVector<f64, D>; 3];
}

impl Axes<2> for RigidBody2<f64> {
    fn ends(&self, [a, b]: [Vector2<f64>; 2]) -> [Vector2<f64>; 3] {
        [self.position, self.world_vector(a), self.world_vector(b)]
    }
}

impl Axes<3> for RigidBody3<f64> {
    fn ends(&self, [a, b]: [Vector3<f64>; 2]) -> [Vector3<f64>; 3] {
        [self.position, self.world_vector(a), self.world_vector(b)]
    }
}

fn play_2d(stage: Stage<2>, seed: u64, zones: bool) -> Outcomes {
    let rng = &mut Rng::new(seed);
    // A mirror reverses angles.
    let hand = stage.put(1.0, 0.0, 0.0).perp(&stage.up());
    let Turning { angle, spin, goal } = Turning::draw(rng);
    let body = (RigidBody2::new(1.0, 1.0).unwrap())
        .with_position(stage.draw(rng))
        .with_velocity(stage.draw(rng))
        .with_angle(angle * hand)
        .with_spin(spin * hand);
    let mut outcomes = motion_outcomes!(body, stage, &mut *rng, StepModel::new, zones);
    let spin = |spin: f64| vec![0.0, 0.0, spin * hand];
    let turned = RigidBody2::with_angle;
    outcomes.extend(turn_outcomes!(
        body,
        stage,
        &mut *rng,
        goal * hand,
        spin,
        turned,
        (Facing::Left, 2.0, 0.5)
    ));

    let mut rolling = body;
    rolling.with_up_mut(stage.up()).keep_rolling(5.0, 1.0);
    let mut dropped = body.with_velocity(stage.up() * -7.0);
    dropped.with_up_mut(stage.up()).keep_rolling(5.0, -1.0);
    let view = body.with_up(stage.up());
    let point = body.position + stage.draw(rng);
    outcomes.extend([
        ("keep_rolling", stage.back(&[rolling.velocity, dropped.velocity])),
        ("is_within_box", number(view.is_within_box_with(point, 8.0, 2.0, 0.0, 1.0))),
        ("is_clear_of_box", number(view.is_clear_of_box(point, 6.0, 1.0, 2.0))),
        ("contact_frame", stage.back(&[view.contact_frame(stage.put(0.6, 0.8, 0.0)).tangent()])),
    ]);
    outcomes
}

fn play_3d(stage: Stage<3>, seed: u64, zones: bool) -> Outcomes {
    let rng = &mut Rng::new(seed);
    let Turning { angle, spin, goal } = Turning::draw(rng);
    // A flat scene turns about its third axis alone.
    let axis =
        |x, y| stage.axes * if stage.is_deep { Vector3::new(x, y, 0.5) } else { Vector3::z() };
    let mut body = (RigidBody3::new(1.0, [1.0; 3]).unwrap())
        .with_position(stage.draw(rng))
        .with_velocity(stage.draw(rng))
        .with_orientation(math::rotation_about(axis(goal, spin), angle));
    body.set_angular_velocity(axis(angle, goal) * spin);
    let goal = math::rotation_about(axis(spin, angle), goal);
    let mut outcomes = motion_outcomes!(body, stage, &mut *rng, StepModel::new_3d, zones);
    let spin = |spin| stage.back(&[spin]);
    let turned = RigidBody3::with_orientation;
    let left = stage.put(-1.0, 0.0, 0.0);
    outcomes.extend(turn_outcomes!(
        body,
        stage,
        &mut *rng,
        goal,
        spin,
        turned,
        (left, 2.0, 0.5, 1.0)
    ));

    let mut rolling = body;
    rolling.with_up_mut(stage.up()).keep_rolling(5.0, -left);
    let mut dropped = body.with_velocity(stage.up() * -7.0);
    dropped.with_up_mut(stage.up()).keep_rolling(5.0, left);
    outcomes.push(("keep_rolling", stage.back(&[rolling.velocity, dropped.velocity])));
    outcomes
}

#[track_caller]
fn assert_alike(seed: u64, found: &Outcomes, due: &Outcomes) {
    for ((name, found), (due_name, due)) in found.iter().zip(due) {
        let is_near = found.iter().zip(due).all(|(found, due)| (found - due).abs() < 1e-9);
        assert!(
            name == due_name && found.len() == due.len() && is_near,
            "{name}, seed {seed}: {found:?}, not {due:?}"
        );
    }
}

fn plane([right, up]: [[f64; 2]; 2]) -> Stage<2> {
    Stage { axes: [right, up, [0.0; 2]].into(), is_deep: false }
}

fn space(turn: UnitQuaternion<f64>, is_deep: bool) -> Stage<3> {
    Stage { axes: turn.to_rotation_matrix().into(), is_deep }
}

const Y_UP: [[f64; 2]; 2] = [[1.0, 0.0], [0.0, 1.0]];
const Y_DOWN: [[f64; 2]; 2] = [[1.0, 0.0], [0.0, -1.0]];
const X_UP: [[f64; 2]; 2] = [[0.0, -1.0], [1.0, 0.0]];

#[test]
fn a_2d_scene_plays_the_same_mirrored_or_on_its_side() {
    for seed in 0..300 {
        for axes in [Y_DOWN, X_UP] {
            assert_alike(
                seed,
                &play_2d(plane(axes), seed, true),
                &play_2d(plane(Y_UP), seed, true),
            );
        }
    }
}

#[test]
fn a_2d_scene_plays_the_same_at_any_angle() {
    for seed in 0..300 {
        let (sin, cos) = math::sin_cos(seed as f64);
        let turned = play_2d(plane([[cos, sin], [-sin, cos]]), seed, false);
        assert_alike(seed, &turned, &play_2d(plane(Y_UP), seed, false));
    }
}

#[test]
fn a_flat_scene_plays_in_3d_as_in_2d() {
    for seed in 0..300 {
        let flat = play_3d(space(UnitQuaternion::identity(), false), seed, true);
        assert_alike(seed, &flat, &play_2d(plane(Y_UP), seed, true));
    }
}

#[test]
fn a_3d_scene_plays_the_same_with_z_up_or_at_any_angle() {
    let z_up =
        Stage { axes: [[1.0, 0.0, 0.0], [0.0, 0.0, 1.0], [0.0, -1.0, 0.0]].into(), is_deep: true };
    let y_up = space(UnitQuaternion::identity(), true);
    for seed in 0..300 {
        assert_alike(seed, &play_3d(z_up, seed, true), &play_3d(y_up, seed, true));
        let turn = math::rotation_about(y_up.draw(&mut Rng::new(!seed)), seed as f64);
        assert_alike(seed, &play_3d(space(turn, true), seed, false), &play_3d(y_up, seed, false));
    }
}

#[test]
fn a_projectile_moves_as_a_body_that_is_not_turned() {
    for seed in 0..100 {
        let stage = plane(Y_DOWN);
        let [position, velocity] = [seed, !seed].map(|seed| stage.draw(&mut Rng::new(seed)));
        let shell = Projectile::new(position, velocity, 1.0).unwrap();
        let body = MotionSnapshot::at(position).with_velocity(velocity);
        assert_eq!(
            motion_outcomes!(shell, stage, &mut Rng::new(seed), StepModel::new, true),
            motion_outcomes!(body, stage, &mut Rng::new(seed), StepModel::new, true),
        );

        let stage = space(UnitQuaternion::identity(), true);
        let [position, velocity] = [seed, !seed].map(|seed| stage.draw(&mut Rng::new(seed)));
        let shell = Projectile::new(position, velocity, 1.0).unwrap();
        let body = MotionSnapshot3::at(position).with_velocity(velocity);
        assert_eq!(
            motion_outcomes!(shell, stage, &mut Rng::new(seed), StepModel::new_3d, true),
            motion_outcomes!(body, stage, &mut Rng::new(seed), StepModel::new_3d, true),
        );
    }
}

#[test]
fn a_jump_on_a_screen_rises_and_comes_down_on_its_floor() {
    let up = [0.0, -1.0];
    let hero = MotionSnapshot::at([0.0, 400.0]).with_velocity([50.0, -300.0]);
    let hero = MotionSnapshot::of(&hero.with_up(up));
    assert_eq!(hero.rise_left(900.0), 50.0);
    assert_eq!(hero.predict_position(0.5, 900.0), Vector2::new(25.0, 362.5));
    assert_eq!(hero.predict_touchdown(900.0, 0.01, 100, -400.0).unwrap().position.y, 400.0);
    let coin = Aabb::around([16.0, 350.0], [4.0, 4.0]);
    assert!(hero.will_enter_with(coin, 900.0, 1.0, 100, 0.0, 0.0, [50.0, -300.0]));
}

#[test]
fn an_up_may_be_of_any_length_and_a_bad_one_changes_nothing() {
    let ball = MotionSnapshot3::at([0.0; 3]).with_velocity([0.0, 10.0, 20.0]);
    let z_up = ball.with_up([0.0, 0.0, 9.81]);
    assert_eq!(z_up.rise_left(10.0), 20.0);
    for bad in [0.0, f64::NAN, f64::INFINITY] {
        assert_eq!(ball.with_up([bad, 0.0, 0.0]).rise_left(10.0), 5.0);
        assert_eq!(z_up.with_up([bad, 0.0, 0.0]).rise_left(10.0), 20.0);
    }
}
