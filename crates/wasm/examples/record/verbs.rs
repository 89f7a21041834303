//! One call of every verb and question.

use crate::json::{Json, camel_case};
use crate::log::Log;
use serde_json::{Value, json};
use springald_verbs::math::{self, Real};
use springald_verbs::prelude::*;

macro_rules! act {
    ($log:ident, $body:ident: $($name:ident($($argument:ident),*))*) => {$(
        let mut after = $body;
        after.$name($($argument),*);
        $log.verb(stringify!($name), [&$body, &after], &[$(&$argument),*], &Value::Null);
    )*};
}

macro_rules! ask {
    ($log:ident, $body:ident: $($name:ident($($argument:ident),*))*) => {$(
        $log.verb(stringify!($name), [&$body; 2], &[$(&$argument),*], &$body.$name($($argument),*));
    )*};
}

pub(crate) fn actions<T: Real + Json>(log: &mut Log) {
    let body = log.body::<T>();
    let [n, u] = [(); 2].map(|()| log.vector::<T>());
    let [a, b, c, d, dt] = [(); 5].map(|()| log.number::<T>());
    act! { log, body:
        jump_off(n, a) jump_as_aimed(a, b) push_along(n, a) launch_along(n, a) launch_forward(n, a)
        cancel_motion_against(n) cancel_motion_against_with(n, a) absorb_impact(u, a, b)
        bounce_off(n, a, b) bounce_off_with(n, a, b, u) reset_motion(n, a, u, b)
        drive_along(n, a, b, dt) brake_along(n, a, dt) set_speed_along(n, a) follow_surface(n)
        stick_to(n, a, dt) set_velocity_x(a) set_velocity_y(a) scale_velocity_x(a)
        scale_velocity_y(a) clamp_velocity_y(a, b) clamp_top_speed(a) apply_drag(a, dt)
        bleed_speed(a) fall(a, dt) fall_with(a, dt, b) keep_rolling(a, b)
        align_to_surface(n, a) turn_to_angle_in(a, b, c) aim_at(a, b, c, d, dt)
        stop_spinning(a, dt) hold_angle(a, b) snap_upright_on(n) snap_upright_on_with(n, a)
        flip_half_turn()
    }
}

pub(crate) fn questions<T: Real + Json>(log: &mut Log) {
    let body = log.body::<T>();
    let q = log.vector::<T>();
    let [a, b, c, d] = [(); 4].map(|()| log.number::<T>());
    ask! { log, body:
        speed_along(q) impact_speed_against(q) velocity_at(q) upright_angle_on(q) level_angle()
        up_direction() height_above(q) is_within_box(q, a, b) is_within_box_with(q, a, b, c, d)
        is_clear_of_box(q, a, b, c) world_vector(q) local_vector(q) local_point(q)
    }

    let normal = log.direction::<T>();
    let shown = |frame: ContactFrame<T>| json!({ "normal": frame.normal().json(), "tangent": frame.tangent().json() });
    let frame = ContactFrame::on(normal).toward(q);
    let (along, out) = frame.split(body.linear_velocity());
    log.call("contact_frame", &[&normal], &shown(ContactFrame::on(normal)));
    log.call("contact_frame", &[&normal, &q], &shown(frame));
    log.call(
        "split_velocity",
        &[&shown(frame), &body.linear_velocity()],
        &json!({ "along": along.json(), "out": out.json() }),
    );
    log.call("compose_velocity", &[&shown(frame), &a, &b], &frame.compose(a, b));
    log.call("sin", &[&a], &math::sin(a));
    log.call("cos", &[&a], &math::cos(a));
    log.call("atan2", &[&a, &b], &math::atan2(a, b));
}

pub(crate) fn predictions<T: Real + Json>(log: &mut Log) {
    let body = log.body::<T>();
    let q = log.vector::<T>();
    let zone = log.zone::<T>();
    let [g, a, b, c] = [(); 4].map(|()| log.number::<T>());
    let dt = log.rng.between(T::of(0.01), T::of(0.1));
    let floor = log.rng.between(T::of(-15.0), T::ZERO);
    let steps = log.rng.int(0, 60) as u32;
    ask! { log, body:
        predict_position(a, g) predict_landing(g, dt, steps, floor, a) rise_left(g)
        predict_touchdown(g, dt, steps, floor) can_reach_height(a, g) can_reach_height_with(a, g, b)
        will_enter(zone, g, a, steps) will_enter_with(zone, g, a, steps, b, c, q)
        will_enter_swept(zone, g, a, steps) velocity_to_hit(q, g, a) time_to_reach(q, a, b)
        braking_distance_along(q, a)
    }

    let zones: Vec<_> = (0..log.rng.int(0, 4)).map(|_| log.zone::<T>()).collect();
    let (model, engine) = step_model(log, dt);
    let mut note = |name, arguments: &[&dyn Json], answer: &dyn Json| {
        log.verb(name, [&body; 2], arguments, answer)
    };
    note(
        "predict_zone_entry",
        &[&zones, &g, &dt, &steps],
        &body.predict_zone_entry(&zones, g, dt, steps),
    );
    note(
        "predict_zone_entry",
        &[&zones, &g, &dt, &steps, &floor],
        &body.predict_zone_entry_with(&zones, g, dt, steps, floor),
    );
    note(
        "predict_zone_entry_swept",
        &[&zones, &g, &dt, &steps, &floor],
        &body.predict_zone_entry_swept(&zones, g, dt, steps, floor),
    );
    note(
        "velocity_to_hit_using",
        &[&engine, &q, &steps],
        &body.velocity_to_hit_using(&model, q, steps),
    );
    note("predict_position_using", &[&engine, &steps], &body.predict_position_using(&model, steps));
    note(
        "predict_landing_using",
        &[&engine, &steps, &floor, &a],
        &body.predict_landing_using(&model, steps, floor, a),
    );
    note(
        "predict_touchdown_using",
        &[&engine, &steps, &floor],
        &body.predict_touchdown_using(&model, steps, floor),
    );
    note(
        "predict_zone_entry_using",
        &[&engine, &zones, &steps, &floor],
        &body.predict_zone_entry_using(&model, &zones, steps, floor),
    );
}

fn step_model<T: Real + Json>(log: &mut Log, dt: T) -> (StepModel<T>, Value) {
    let schemes = [
        (Scheme::DampAfterStep, "damp_after_step"),
        (Scheme::DampBeforeGravity, "damp_before_gravity"),
        (Scheme::DampAfterGravity, "damp_after_gravity"),
        (Scheme::Parabolic, "parabolic"),
    ];
    let (scheme, name) = schemes[log.rng.int(0, 3) as usize];
    let gravity = log.point::<T>(10.0);
    let mut shown =
        json!({ "scheme": camel_case(name), "dt": dt.json(), "gravity": gravity.json() });
    let mut model = StepModel::new(scheme, dt, gravity);
    if log.rng.bool() {
        let substeps = log.rng.int(1, 6) as u32;
        let damping = log.rng.unit::<T>();
        let top = T::of(20.0);
        model = model.and_then(|model| {
            model.with_substeps(substeps)?.with_damping(damping)?.with_max_speed(top)
        });
        (shown["substeps"], shown["damping"], shown["maxSpeed"]) =
            (substeps.json(), damping.json(), top.json());
    }
    (model.expect("the settings are in range"), shown)
}

pub(crate) fn facing<T: Real + Json>(log: &mut Log) {
    let body = log.body::<T>();
    let q = log.vector::<T>();
    let bias = log.number::<T>();
    let [width, height] = [(); 2].map(|()| log.rng.between(T::HALF, T::TWO));
    let (way, name) =
        if log.rng.bool() { (Facing::Left, "left") } else { (Facing::Right, "right") };
    let frame = body.facing(way, width, height);
    let shape = json!({ "facing": name, "halfWidth": width.json(), "halfHeight": height.json() });
    macro_rules! view {
        ($($name:ident($($argument:ident),*))*) => {$(
            log.verb(stringify!($name), [&body; 2], &[&shape, $(&$argument),*], &frame.$name($($argument),*));
        )*};
    }
    view! {
        nose() up() nose_tip() is_in_front(q) nose_alignment(q) zone_at(q, bias) zone_toward(q, bias)
        aim_rotation_toward(q)
    }
    let (back, front) = frame.underside_ends();
    log.verb(
        "underside_ends",
        [&body; 2],
        &[&shape],
        &json!({ "back": back.json(), "front": front.json() }),
    );
}
