//! Verbs take vectors as they come, and snapshots move between bodies.

use crate::spy::Spy;
use springald_verbs::nalgebra::Point2;
use springald_verbs::prelude::*;

#[test]
fn verbs_take_every_kind_of_vector() {
    let mut body = RigidBody2::new(1.0, 1.0).unwrap();
    body.push_along([1.0, 0.0], 1.0);
    body.push_along(Vector2::x(), 2.0);
    body.push_along(Vector2::y_axis(), 4.0);
    body.push_along(glam032::Vec2::Y, 8.0);
    assert_eq!(body.velocity, Vector2::new(3.0, 12.0));
    assert_eq!(body.height_above(Point2::new(5.0, 7.0)), 7.0);
}

#[test]
fn a_snapshot_copies_motion_between_kinds_of_body() {
    let source = RigidBody2::new(1.0, 1.0).unwrap().with_position([1.0, 2.0]).with_angle(9.0);
    let mut copy = Spy::default();
    MotionSnapshot::of(&source.with_velocity([3.0, 4.0]).with_spin(5.0)).restore(&mut copy);
    assert_eq!(
        (copy.position, copy.angle, copy.velocity, copy.spin),
        ([1.0, 2.0], 9.0, [3.0, 4.0], 5.0)
    );
    assert!(copy.writes.woke);
}

#[test]
fn a_snapshot_carries_its_centre_of_mass_as_it_turns() {
    let mut ghost = MotionSnapshot::of(&Spy { center: [1.0_f64, 0.0], ..Spy::default() });
    ghost.reset_motion([5.0, 5.0], std::f64::consts::FRAC_PI_2, [0.0, 0.0], 0.0);
    assert_eq!(ghost.world_center(), [5.0, 6.0]);
}
