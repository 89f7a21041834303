//! What only 3D has: turns off the plane, flanks, tangents and the third axis.

use springald_verbs::math::{self, Rng, UnitQuaternion, motion};
use springald_verbs::physics::dynamics::{Pipeline, Projectile, UniformGravity};
use springald_verbs::prelude_3d::*;

const DT: f64 = 1.0 / 60.0;

fn vector(rng: &mut Rng) -> Vector3<f64> {
    [(); 3].map(|()| rng.between(-3.0, 3.0)).into()
}

fn orientation(rng: &mut Rng) -> UnitQuaternion<f64> {
    math::rotation_about(vector(rng), rng.between(-6.0, 6.0))
}

fn tumbling(rng: &mut Rng) -> RigidBody3<f64> {
    let body = RigidBody3::new(2.0, [1.0, 1.5, 2.0]).unwrap().with_position(vector(rng));
    body.with_orientation(orientation(rng)).with_velocity(vector(rng)).with_spin(vector(rng))
}

/// Applies a verb on each of `ticks` ticks, given how many remain.
fn steer(body: &mut RigidBody3<f64>, ticks: u32, verb: impl Fn(&mut RigidBody3<f64>, f64)) {
    let forces = Pipeline::new().with(UniformGravity::earth());
    for left in (1..=ticks).rev() {
        verb(body, left.into());
        forces.step(body, 0.0, DT).unwrap();
    }
}

#[track_caller]
fn assert_near(found: Vector3<f64>, due: Vector3<f64>, tolerance: f64) {
    assert!((found - due).norm() < tolerance, "{found:?}, not {due:?}");
}

#[test]
fn a_turn_between_orientations_is_the_short_one() {
    let mut rng = Rng::new(1);
    for _ in 0..500 {
        let from = orientation(&mut rng);
        let axis = vector(&mut rng).normalize();
        let angle = rng.between(-6.0, 6.0);
        let to = math::rotation_about(axis, angle) * from;
        assert_near(motion::turn_between(from, to), axis * motion::wrap(angle), 1e-12);
    }
}

#[test]
fn steering_brings_a_tumbling_body_to_its_goal() {
    let mut rng = Rng::new(2);
    for _ in 0..30 {
        let goal = orientation(&mut rng);
        let [mut held, mut timed, mut aimed] = [tumbling(&mut rng); 3];
        steer(&mut held, 120, |body, _| body.hold_angle(goal, 10.0));
        steer(&mut timed, 30, |body, left| body.turn_to_angle_in(goal, left * DT, DT));
        steer(&mut aimed, 300, |body, _| body.aim_at(goal, 6.0, 4.0, 40.0, DT));
        for (body, tolerance) in [(held, 1e-6), (timed, 1e-2), (aimed, 1e-6)] {
            for axis in [Vector3::x(), Vector3::y()] {
                assert_near(body.orientation * axis, goal * axis, tolerance);
            }
        }
    }
}

#[test]
fn aligning_stands_a_body_on_a_slope_and_keeps_its_steering() {
    let mut rng = Rng::new(3);
    for _ in 0..30 {
        let normal = vector(&mut rng).normalize();
        let mut car = tumbling(&mut rng);
        car.inertia = Vector3::repeat(1.0);
        let steering = car.angular_velocity().dot(&normal);
        steer(&mut car, 180, |car, _| car.align_to_surface(normal, 10.0));
        assert_near(car.up_direction(), normal, 1e-6);
        assert_near(car.angular_velocity(), normal * steering, 1e-5);
    }
}

#[test]
fn a_body_on_its_roof_is_righted() {
    let mut car = RigidBody3::new(1.0, [1.0; 3]).unwrap();
    car.flip_half_turn([0.0, 0.0, 2.0]);
    assert_eq!(
        (car.up_direction(), car.world_vector([0.0, 0.0, 1.0])),
        (-Vector3::y(), Vector3::z())
    );
    let mut snapped = car;
    snapped.snap_upright_on(Vector3::y());
    steer(&mut car, 180, |car, _| car.align_to_surface(Vector3::y(), 10.0));
    assert_near(car.up_direction(), Vector3::y(), 1e-6);
    assert_near(snapped.up_direction(), Vector3::y(), 1e-12);
}

#[test]
fn a_flip_is_about_the_bodys_own_axis_and_keeps_its_spin() {
    let before = tumbling(&mut Rng::new(4));
    let mut body = before;
    body.flip_half_turn(Vector3::x());
    assert_near(body.world_vector(Vector3::x()), before.world_vector(Vector3::x()), 1e-12);
    assert_near(body.up_direction(), -before.up_direction(), 1e-12);
    assert_near(body.angular_velocity(), before.angular_velocity(), 1e-12);
}

#[test]
fn snapping_every_tick_leaves_a_unit_rotation() {
    let mut rng = Rng::new(5);
    let mut car = MotionSnapshot3::at([0.0_f32; 3]);
    for _ in 0..20_000 {
        car.snap_upright_on(vector(&mut rng).normalize().cast());
    }
    assert!((car.orientation().coords.norm() - 1.0).abs() < 1e-6);
}

#[test]
fn an_aim_points_the_nose_and_leaves_the_wings_level() {
    let mut rng = Rng::new(6);
    let nose = -Vector3::z();
    for round in 0..300 {
        let body = tumbling(&mut rng);
        let aim = if round == 0 { Vector3::y() } else { vector(&mut rng) };
        let goal = body.facing(nose, 1.0, 1.0, 1.0).aim_rotation_toward(aim).unwrap();
        let aimed = body.with_orientation(goal);
        let view = aimed.facing(nose, 1.0, 1.0, 1.0);
        assert_near(view.nose(), aim.normalize(), 1e-12);
        assert_near(view.right(), view.nose().cross(&view.up()), 1e-12);
        assert!(view.right().y.abs() < 1e-12 && view.up().y > -1e-12);
    }
    let body = tumbling(&mut rng);
    assert_eq!(body.facing(nose, 1.0, 1.0, 1.0).aim_rotation_toward([0.0; 3]), None);
}

#[test]
fn each_face_of_a_box_is_its_own_zone() {
    let body = tumbling(&mut Rng::new(7));
    let car = FacingFrame3::new(&body, [0.0, 0.3, -5.0], 2.0, 0.5, 1.0).unwrap();
    for (local, side) in [
        ([0.9, 0.4, -2.0], BoxSide3::Front),
        ([0.9, 0.4, 2.0], BoxSide3::Back),
        ([0.9, 0.5, 1.9], BoxSide3::Top),
        ([0.9, -0.5, 1.9], BoxSide3::Bottom),
        ([1.0, 0.4, 1.9], BoxSide3::Right),
        ([-1.0, 0.4, 1.9], BoxSide3::Left),
    ] {
        let point = body.position + body.world_vector(local);
        assert_eq!(car.zone_at(point, 1.0), side);
        assert!(body.is_within_box_with(point, [1.0, 0.5, 2.0], [1e-9; 3]));
        assert!(!body.is_within_box(point, [0.8, 0.5, 2.0]));
        assert!(body.is_clear_of_box(point, [0.5, 0.5, 2.0], 0.39));
        assert!(!body.is_clear_of_box(point, [0.5, 0.5, 2.0], 0.51));
    }
    assert!(FacingFrame3::new(&body, Vector3::y(), 2.0, 0.5, 1.0).is_err());
    assert!(FacingFrame3::new(&body, Vector3::x(), 2.0, 0.5, 0.0).is_err());
}

#[test]
fn a_tangent_lies_in_the_surface_whatever_the_stick_does() {
    let mut rng = Rng::new(8);
    for round in 0..500 {
        let normal = if round == 0 { Vector3::x() } else { vector(&mut rng).normalize() };
        let stick = vector(&mut rng);
        let frame = ContactFrame3::on(normal);
        let along = (stick - normal * stick.dot(&normal)).normalize();
        assert_near(frame.toward(stick).tangent(), along, 1e-9);
        assert_near(frame.toward(stick).across(), along.cross(&normal), 1e-9);
        for idle in [Vector3::zeros(), normal * -3.0, Vector3::repeat(f64::NAN)] {
            assert_eq!(frame.toward(idle), frame);
        }
        let (along, across, out) = frame.split(stick);
        assert_near(frame.compose(along, across, out), stick, 1e-12);
    }
}

#[test]
fn a_verb_on_one_axis_leaves_the_others() {
    let after = |verb: fn(&mut Projectile<f32, 3>)| {
        let mut shell = Projectile::new([0.0; 3], [1.0, 2.0, 3.0], 1.0).unwrap();
        verb(&mut shell);
        shell.velocity.data.0[0]
    };
    assert_eq!(after(|shell| shell.set_velocity_x(9.0)), [9.0, 2.0, 3.0]);
    assert_eq!(after(|shell| shell.set_velocity_y(9.0)), [1.0, 9.0, 3.0]);
    assert_eq!(after(|shell| shell.set_velocity_z(9.0)), [1.0, 2.0, 9.0]);
    assert_eq!(after(|shell| shell.scale_velocity_x(2.0)), [2.0, 2.0, 3.0]);
    assert_eq!(after(|shell| shell.scale_velocity_y(2.0)), [1.0, 4.0, 3.0]);
    assert_eq!(after(|shell| shell.scale_velocity_z(2.0)), [1.0, 2.0, 6.0]);
    assert_eq!(after(|shell| shell.clamp_velocity_y(5.0, 6.0)), [1.0, 5.0, 3.0]);
    assert_eq!(after(|shell| shell.clamp_velocity_z(-1.0, 1.0)), [1.0, 2.0, 1.0]);
}

#[test]
fn an_impact_is_absorbed_and_a_reset_replaces_everything() {
    let mut rng = Rng::new(9);
    let [before, hit] = [(); 2].map(|()| MotionSnapshot3::of(&tumbling(&mut rng)));
    let mut body = hit;
    body.absorb_impact(before.linear_velocity(), before.angular_velocity(), 0.25);
    let blend = |before: Vector3<f64>, hit: Vector3<f64>| before * 0.75 + hit * 0.25;
    assert_near(
        body.linear_velocity(),
        blend(before.linear_velocity(), hit.linear_velocity()),
        1e-12,
    );
    assert_near(
        body.angular_velocity(),
        blend(before.angular_velocity(), hit.angular_velocity()),
        1e-12,
    );

    body.reset_motion([1.0, 2.0, 3.0], [0.5; 4], [4.0, 5.0, 6.0], [7.0, 8.0, 9.0]);
    let due = MotionSnapshot3::at([1.0, 2.0, 3.0]).with_orientation([0.5; 4]);
    assert_eq!(body, due.with_velocity([4.0, 5.0, 6.0]).with_spin([7.0, 8.0, 9.0]));
    let goal = Aabb::around([41.0, 0.0, 3.0], [1.0, 9.0, 1.0]);
    assert!(body.will_enter_with(goal, 10.0, 1.0, 50, [0.0, 0.0, 2.0], [40.0, 0.0, 2.5]));
    assert!(!body.will_enter_with(goal, 10.0, 1.0, 50, [0.0; 3], [40.0, 0.0, 2.5]));
}

#[test]
fn a_snapshot_gives_a_rigid_body_its_own_bits_back() {
    let mut rng = Rng::new(10);
    for _ in 0..200 {
        let before = tumbling(&mut rng);
        let mut body = tumbling(&mut rng);
        MotionSnapshot3::of(&before).restore(&mut body.with_up_mut(Vector3::z()));
        assert_eq!(body, before);
    }
}

#[test]
fn a_snapshot_recovers_from_a_transform_that_is_not_finite() {
    let mut body = MotionSnapshot3::at([0.0; 3]);
    body.reset_motion([f64::NAN; 3], [f64::NAN; 4], [0.0; 3], [0.0; 3]);
    body.reset_motion([1.0; 3], UnitQuaternion::identity(), [0.0; 3], [0.0; 3]);
    assert_eq!(body, MotionSnapshot3::at([1.0; 3]));
}

#[test]
fn a_late_jump_is_off_the_last_3d_normal() {
    let mut jump = JumpTimer::new_3d().with_coyote_ticks(2);
    let slope = Vector3::new(0.0_f32, 0.6, 0.8);
    assert_eq!(jump.step(Some(slope), false), None);
    assert_eq!(jump.step(None::<[f32; 3]>, true), Some(slope));
    assert_eq!(jump.step(None::<[f32; 3]>, true), None);
}
