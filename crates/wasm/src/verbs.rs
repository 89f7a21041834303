//! The verbs and questions, each with all its optional arguments, and the portable trigonometry.

use springald_verbs::math;
use springald_verbs::prelude::*;

operations! { |i|
    jump_off => i.act(|body| body.jump_off(i.vector(), i.real()));
    jump_as_aimed => i.act(|body| body.jump_as_aimed(i.real(), i.real()));
    push_along => i.act(|body| body.push_along(i.vector(), i.real()));
    launch_along => i.act(|body| body.launch_along(i.vector(), i.real()));
    launch_forward => i.act(|body| body.launch_forward(i.vector(), i.real()));
    cancel_motion_against => i.act(|body| body.cancel_motion_against_with(i.vector(), i.real()));
    bounce_off => i.act(|body| body.bounce_off_with(i.vector(), i.real(), i.real(), i.vector()));
    absorb_impact => i.act(|body| body.absorb_impact(i.vector(), i.real(), i.real()));
    drive_along => i.act(|body| body.drive_along(i.vector(), i.real(), i.real(), i.real()));
    brake_along => i.act(|body| body.brake_along(i.vector(), i.real(), i.real()));
    set_speed_along => i.act(|body| body.set_speed_along(i.vector(), i.real()));
    follow_surface => i.act(|body| body.follow_surface(i.vector()));
    stick_to => i.act(|body| body.stick_to(i.vector(), i.real(), i.real()));
    set_velocity_x => i.act(|body| body.set_velocity_x(i.real()));
    set_velocity_y => i.act(|body| body.set_velocity_y(i.real()));
    scale_velocity_x => i.act(|body| body.scale_velocity_x(i.real()));
    scale_velocity_y => i.act(|body| body.scale_velocity_y(i.real()));
    clamp_velocity_y => i.act(|body| body.clamp_velocity_y(i.real(), i.real()));
    clamp_top_speed => i.act(|body| body.clamp_top_speed(i.real()));
    apply_drag => i.act(|body| body.apply_drag(i.real(), i.real()));
    bleed_speed => i.act(|body| body.bleed_speed(i.real()));
    fall => i.act(|body| body.fall_with(i.real(), i.real(), i.real()));
    keep_rolling => i.act(|body| body.keep_rolling(i.real(), i.real()));
    align_to_surface => i.act(|body| body.align_to_surface(i.vector(), i.real()));
    turn_to_angle_in => i.act(|body| body.turn_to_angle_in(i.real(), i.real(), i.real()));
    aim_at => i.act(|body| body.aim_at(i.real(), i.real(), i.real(), i.real(), i.real()));
    stop_spinning => i.act(|body| body.stop_spinning(i.real(), i.real()));
    hold_angle => i.act(|body| body.hold_angle(i.real(), i.real()));
    snap_upright_on => i.act(|body| body.snap_upright_on_with(i.vector(), i.real()));
    flip_half_turn => i.act(|body| body.flip_half_turn());
    reset_motion => i.act(|body| body.reset_motion(i.vector(), i.real(), i.vector(), i.real()));

    speed_along => i.body().speed_along(i.vector());
    impact_speed_against => i.body().impact_speed_against(i.vector());
    velocity_at => i.body().velocity_at(i.vector());
    upright_angle_on => i.body().upright_angle_on(i.vector());
    level_angle => i.body().level_angle();
    up_direction => i.body().up_direction();
    height_above => i.body().height_above(i.vector());
    is_within_box =>
        i.body().is_within_box_with(i.vector(), i.real(), i.real(), i.real(), i.real());
    is_clear_of_box => i.body().is_clear_of_box(i.vector(), i.real(), i.real(), i.real());
    world_vector => i.body().world_vector(i.vector());
    local_vector => i.body().local_vector(i.vector());
    local_point => i.body().local_point(i.vector());

    predict_position => i.body().predict_position(i.real(), i.real());
    predict_landing => i.body().predict_landing(i.real(), i.real(), i.count(), i.real(), i.real());
    predict_touchdown => i.body().predict_touchdown(i.real(), i.real(), i.count(), i.real());
    rise_left => i.body().rise_left(i.real());
    can_reach_height => i.body().can_reach_height_with(i.real(), i.real(), i.real());
    will_enter => i.body().will_enter_with(
        i.zone(), i.real(), i.real(), i.count(), i.real(), i.real(), i.vector(),
    );
    will_enter_swept => i.body().will_enter_swept(i.zone(), i.real(), i.real(), i.count());
    predict_zone_entry =>
        i.body().predict_zone_entry_with(&i.zones()?, i.real(), i.real(), i.count(), i.real());
    predict_zone_entry_swept =>
        i.body().predict_zone_entry_swept(&i.zones()?, i.real(), i.real(), i.count(), i.real());
    velocity_to_hit => i.body().velocity_to_hit(i.vector(), i.real(), i.real());
    time_to_reach => i.body().time_to_reach(i.vector(), i.real(), i.real());
    braking_distance_along => i.body().braking_distance_along(i.vector(), i.real());
    velocity_to_hit_using =>
        i.body().velocity_to_hit_using(&i.step_model()?, i.vector(), i.count());
    predict_position_using => i.body().predict_position_using(&i.step_model()?, i.count());
    predict_landing_using =>
        i.body().predict_landing_using(&i.step_model()?, i.count(), i.real(), i.real());
    predict_touchdown_using =>
        i.body().predict_touchdown_using(&i.step_model()?, i.count(), i.real());
    predict_zone_entry_using =>
        i.body().predict_zone_entry_using(&i.step_model()?, &i.zones()?, i.count(), i.real());

    nose => i.view(|frame| frame.nose());
    up => i.view(|frame| frame.up());
    nose_tip => i.view(|frame| frame.nose_tip());
    is_in_front => i.view(|frame| frame.is_in_front(i.vector()));
    nose_alignment => i.view(|frame| frame.nose_alignment(i.vector()));
    zone_at => i.view(|frame| frame.zone_at(i.vector(), i.real()));
    zone_toward => i.view(|frame| frame.zone_toward(i.vector(), i.real()));
    underside_ends => i.view(|frame| frame.underside_ends());
    aim_rotation_toward => i.view(|frame| frame.aim_rotation_toward(i.vector()));

    contact_frame => {
        let frame = i.contact_frame();
        (frame.normal(), frame.tangent())
    };
    split_velocity => i.contact_frame().split(i.vector());
    compose_velocity => i.contact_frame().compose(i.real(), i.real());

    sin => math::sin(i.real());
    cos => math::cos(i.real());
    atan2 => math::atan2(i.real(), i.real());
}
