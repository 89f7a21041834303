//! The rules of the game, as verbs on rapier's own bodies.

use super::pitch::{AIM_POINT, GOAL, GRAVITY, POST, POST_ZONE, shell};
use super::{DT, Event, Senses};
use rapier2d::prelude::{RigidBody, Vector};
use springald::verbs::prelude::*;

pub(super) fn attack(car: &mut RigidBody, sees: &Senses) -> Option<Event> {
    let Some(normal) = sees.ground else {
        let to_ball = sees.ball.position() - car.translation();
        car.aim_at(shell(car).aim_rotation_toward(to_ball)?, 12.0, 7.0, 60.0, DT);
        // The ball comes half the way. Both fall alike, so gravity drops out of the chase.
        let time = car.time_to_reach(sees.ball.position(), 20.0, 20.0)? / 2.0;
        let course = car.velocity_to_hit(sees.ball.predict_position(time, 0.0), 0.0, time)?;
        car.push_along((course - car.linvel()).normalize_or_zero(), 20.0 * DT);
        return None;
    };
    if car.translation().y > 6.5 && car.speed_along(normal) < 3.0 {
        car.scale_velocity_y(0.5);
        car.jump_off(normal, 9.0);
        return Some(Event::WallJump);
    }
    car.drive_along(car.contact_frame(normal).toward(shell(car).nose()).tangent(), 16.0, 25.0, DT);
    car.stick_to(normal, 15.0, DT);
    car.align_to_surface(normal, 20.0);
    None
}

pub(super) fn defend(car: &mut RigidBody, sees: &Senses) -> Option<Event> {
    car.hold_angle(0.0, 10.0);
    let gap = POST - car.translation().x;
    let in_danger = sees.ball.will_enter_swept(GOAL, GRAVITY, 2.0, 30);
    if in_danger && gap > car.braking_distance_along(Vector::X, 40.0) {
        car.drive_along(Vector::X, 16.0, 40.0, DT);
    } else {
        car.brake_along(Vector::X, 40.0, DT);
    }
    let ticks = sees.ball.predict_zone_entry_using(&sees.flight, &[POST_ZONE], 30, 0.0)?.step;
    let meeting = sees.ball.predict_position_using(&sees.flight, ticks);
    let normal = sees.ground?;
    let leap = car.velocity_to_hit(meeting, GRAVITY, ticks as f32 * DT)?.y;
    (leap > 1.0 && car.speed_along(normal) < 1.0).then(|| {
        car.jump_off(normal, leap);
        Event::KeeperJump
    })
}

pub(super) fn recover(car: &mut RigidBody, sees: &Senses) {
    car.aim_at(car.level_angle(), 8.0, 7.0, 60.0, DT);
    car.brake_along(Vector::X, if sees.ground.is_some() { 30.0 } else { 8.0 }, DT);
}

/// A touch with the nose is a shot on goal.
pub(super) fn shoot(ball: &mut RigidBody, striker: &Senses) -> Option<Event> {
    striker.kick.filter(|kick| shell(&striker.car).zone_at(kick.point, 1.35) == BoxSide::Front)?;
    ball.set_linear_velocity(ball.velocity_to_hit_using(&striker.flight, AIM_POINT, 95)?);
    Some(Event::Shot)
}

pub(super) fn clear(ball: &mut RigidBody, keeper: &Senses) -> Option<Event> {
    ball.launch_along([-0.8, 0.6], 0.7 * keeper.kick?.impact_speed);
    Some(Event::Save)
}
