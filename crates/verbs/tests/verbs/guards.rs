//! The inputs on which a plain formula would misbehave, and other edges, each with its answer stated.

use crate::by_hand::assert_same_bits;
use crate::spy::{Spy, Writes};
use springald_verbs::math::motion;
use springald_verbs::prelude::*;
use std::f32::consts::PI;

const INFINITY: f32 = f32::INFINITY;
const NAN: f32 = f32::NAN;

fn at_rest() -> Spy<f32> {
    Spy::default()
}

#[test]
fn follow_surface_without_a_tangent_does_not_stop_the_body() {
    assert_eq!(
        Spy::moving(3.0, 4.0).after(|body| body.follow_surface([0.0, -0.0])),
        Writes::default()
    );
}

#[test]
fn follow_surface_sends_perpendicular_motion_forward() {
    let writes = Spy::moving(0.0, -4.0).after(|body| body.follow_surface([1.0, 0.0]));
    assert_eq!(writes.velocity, Some([4.0, 0.0]));
}

#[test]
fn a_negative_top_speed_stops_rather_than_reverses() {
    assert_eq!(
        Spy::moving(3.0, 4.0).after(|body| body.clamp_top_speed(-1.0)).velocity,
        Some([0.0; 2])
    );
    assert_eq!(at_rest().after(|body| body.clamp_top_speed(-1.0)), Writes::default());
}

#[test]
fn heavy_drag_stops_rather_than_reverses() {
    assert_eq!(
        Spy::moving(3.0, 4.0).after(|body| body.apply_drag(100.0, 0.1)).velocity,
        Some([0.0; 2])
    );
}

#[test]
fn bleeding_more_than_the_speed_stops_rather_than_reverses() {
    assert_eq!(Spy::moving(3.0, 4.0).after(|body| body.bleed_speed(6.0)).velocity, Some([0.0; 2]));
    assert_eq!(at_rest().after(|body| body.bleed_speed(-1.0)), Writes::default());
}

#[test]
fn a_turn_with_no_time_left_writes_nothing() {
    for (time, min_time) in [(0.0, 0.0), (-1.0, 0.0), (-1.0, -2.0)] {
        assert_eq!(
            at_rest().after(|body| body.turn_to_angle_in(1.0, time, min_time)),
            Writes::default()
        );
    }
}

#[test]
fn gravity_that_lifts_leaves_an_endless_rise() {
    for rise in [-5.0, 0.0, 5.0] {
        assert_eq!(Spy::moving(0.0, rise).rise_left(-10.0), INFINITY);
    }
    for g in [0.0, -0.0] {
        assert_eq!(Spy::moving(0.0, 1e-30).rise_left(g), INFINITY);
        assert_eq!(Spy::moving(0.0, -1.0).rise_left(g), 0.0);
    }
}

#[test]
fn a_nan_height_or_margin_is_out_of_reach() {
    let body = Spy::moving(0.0, 10.0);
    assert!(!body.can_reach_height(NAN, 10.0));
    assert!(!body.can_reach_height_with(1.0, 10.0, NAN));
}

#[test]
fn there_is_no_throw_without_time() {
    for time in [0.0, -1.0, NAN] {
        assert_eq!(at_rest().velocity_to_hit([1.0, 1.0], 10.0, time), None);
    }
}

#[test]
fn time_to_reach_applies_its_guards_in_order() {
    let target = [20.0, 0.0];
    assert_eq!(at_rest().time_to_reach([0.0, 0.0], -1.0, -1.0), Some(0.0));
    assert_eq!(Spy::moving(5.0, 0.0).time_to_reach(target, 0.0, 0.0), None);
    assert_eq!(Spy::moving(5.0, 0.0).time_to_reach(target, 0.0, 10.0), Some(4.0));
    assert_eq!(Spy::moving(5.0, 0.0).time_to_reach(target, -1.0, 4.0), Some(5.0));
    assert_eq!(Spy::moving(-5.0, 0.0).time_to_reach(target, 0.0, 10.0), None);
}

#[test]
fn time_to_reach_counts_the_run_up() {
    for (speed, time) in [(0.0, 2.5), (-7.0, 2.5), (10.0, 2.0), (30.0, 2.0)] {
        assert_eq!(Spy::moving(speed, 0.0).time_to_reach([20.0, 0.0], 10.0, 10.0), Some(time));
    }
}

#[test]
fn without_brakes_only_a_still_body_stops() {
    for deceleration in [0.0, -1.0] {
        assert_eq!(at_rest().braking_distance_along([1.0, 0.0], deceleration), 0.0);
        assert_eq!(
            Spy::moving(1.0, 0.0).braking_distance_along([1.0, 0.0], deceleration),
            INFINITY
        );
    }
}

#[test]
fn nan_is_neither_within_a_box_nor_clear_of_it() {
    assert!(at_rest().is_within_box([1.0, -1.0], 1.0, 1.0));
    assert!(!at_rest().is_within_box([NAN, 0.0], 1.0, 1.0));
    assert!(!at_rest().is_within_box_with([0.0, 0.0], 1.0, 1.0, NAN, 0.0));
    assert!(!at_rest().is_clear_of_box([NAN, 9.0], 1.0, 1.0, 0.0));
}

#[test]
fn an_idle_stick_aims_nowhere() {
    for facing in [Facing::Right, Facing::Left] {
        assert_eq!(at_rest().facing(facing, 1.0, 0.5).aim_rotation_toward([-0.0, 0.0]), None);
    }
}

#[test]
fn a_facing_frame_refuses_a_box_of_no_size() {
    let body = at_rest();
    let refused = |width, height| {
        FacingFrame::new(&body, Facing::Right, width, height).err().map(|error| error.name)
    };
    assert_eq!(refused(0.0, 1.0), Some("half_width"));
    assert_eq!(refused(1.0, NAN), Some("half_height"));
    assert_eq!(refused(1.0, 1.0), None);
}

#[test]
fn a_long_low_box_has_a_narrow_front() {
    let body = at_rest();
    let side = |degrees: f32| {
        let (sin, cos) = springald_verbs::math::sin_cos(degrees.to_radians());
        body.facing(Facing::Right, 1.1, 0.42).zone_toward([cos, sin], 1.35)
    };
    assert_eq!((side(27.0), side(28.0)), (BoxSide::Front, BoxSide::Top));
}

#[test]
fn an_exact_half_turn_goes_clockwise() {
    assert_eq!([motion::wrap(PI), motion::wrap(-PI)], [-PI; 2]);
    assert_eq!(at_rest().after(|body| body.hold_angle(PI, 1.0)).spin, Some(-PI));
}

#[test]
fn vertical_clamps_keep_nan_and_order_the_zeros() {
    let clamped = |y, low, high| {
        Spy::moving(0.0, y).after(|body| body.clamp_velocity_y(low, high)).velocity.unwrap()[1]
    };
    assert_same_bits(
        "clamp",
        [clamped(-0.0, 0.0, 1.0), clamped(0.0, 5.0, 2.0), clamped(NAN, 0.0, 1.0)],
        [0.0, 2.0, NAN],
    );
}

#[test]
fn a_still_ball_rolls_the_fallback_way() {
    assert_eq!(
        Spy::moving(0.0, 1.0).after(|body| body.keep_rolling(2.0, -1.0)).velocity,
        Some([-2.0, 1.0])
    );
    assert_eq!(Spy::moving(NAN, 1.0).after(|body| body.keep_rolling(2.0, -1.0)), Writes::default());
}

#[test]
fn a_step_of_no_time_writes_the_same_values() {
    let body = Spy { spin: 2.0, ..Spy::moving(3.0, 4.0) };
    let slope = [0.6, -0.8];
    let moved = [
        body.after(|body| body.drive_along(slope, 9.0, 30.0, 0.0)),
        body.after(|body| body.brake_along(slope, 30.0, 0.0)),
        body.after(|body| body.stick_to(slope, 30.0, 0.0)),
        body.after(|body| body.apply_drag(3.0, 0.0)),
        body.after(|body| body.fall(10.0, 0.0)),
    ];
    assert_eq!(moved.map(|writes| writes.velocity), [Some([3.0, 4.0]); 5]);
    assert_eq!(body.after(|body| body.aim_at(1.0, 9.0, 6.0, 30.0, 0.0)).spin, Some(2.0));
    assert_eq!(body.after(|body| body.stop_spinning(30.0, 0.0)).spin, Some(2.0));
}

#[test]
fn a_step_count_past_the_limit_acts_as_the_limit() {
    let body = Spy::moving(1.0, 0.0);
    let end = body.predict_landing(0.0, 1.0, u32::MAX, -1.0, 0.0);
    assert_eq!(end.position, [motion::MAX_STEPS as f32, 0.0]);
    assert!(body.will_enter(Aabb::new([0.9, -1.0], [2.0, 1.0]), 0.0, 1.0, u32::MAX));
    assert_eq!(body.predict_touchdown(0.0, 1.0, u32::MAX, -1.0), None);
}
