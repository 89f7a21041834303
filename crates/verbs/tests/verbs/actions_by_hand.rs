//! Every action writes exactly what its formula, written out, gives.

use crate::by_hand::{
    CASES, approach, assert_same_bits, dot, each, len, max, min, number, spy, vector, wrap,
};
use crate::spy::{Spy, Writes};
use springald_verbs::math::{IntoVector, Real, Rng, atan2, cos, sin};
use springald_verbs::prelude::*;

/// Runs each action with random arguments on a copy of `body`, and hands `check` the copy and the writes due.
pub(crate) fn try_every_action<T: Real, B: Body2Mut<Real = T> + Clone>(
    body: &B,
    rng: &mut Rng,
    check: impl Fn(&str, B, Writes<T>),
) {
    let p: [T; 2] = body.position().into_vector().into();
    let v: [T; 2] = body.linear_velocity().into_vector().into();
    let angle = body.angle();
    let w = body.angular_velocity();
    let [cosine, sine] = body.cos_sin();
    let [n, u] = [(); 2].map(|()| vector::<T>(rng));
    let [a, b, c, d, dt] = [(); 5].map(|()| number::<T>(rng));
    let zero = T::ZERO;
    let one = T::ONE;

    let none = Writes::default();
    let moves = |velocity| Writes { velocity: Some(velocity), ..none };
    let spins = |spin| Writes { spin: Some(spin), ..none };
    macro_rules! verb {
        ($name:ident $arguments:tt => $writes:expr) => {
            let mut copy = body.clone();
            copy.$name $arguments;
            check(stringify!($name), copy, $writes);
        };
    }

    let cancel = |n: [T; 2], f: T| {
        let into = dot(v, n);
        if into < zero { each(|i| v[i] - n[i] * into * f) } else { v }
    };
    let jump = |n: [T; 2], speed: T| each(|i| cancel(n, one)[i] + n[i] * speed);
    let bounce = |u: [T; 2]| each(|i| n[i] * a + (u[i] - n[i] * dot(u, n)) * b);
    verb!(jump_off(n, a) => moves(jump(n, a)));
    verb!(jump_as_aimed(a, b) => moves(jump([-sin(a), cos(a)], b)));
    verb!(push_along(n, a) => moves(each(|i| v[i] + n[i] * a)));
    verb!(launch_along(n, a) => moves(each(|i| n[i] * a)));
    verb!(launch_forward(n, a) => moves([(cosine * n[0] - sine * n[1]) * a, (sine * n[0] + cosine * n[1]) * a]));
    verb!(cancel_motion_against(n) => moves(cancel(n, one)));
    verb!(cancel_motion_against_with(n, a) => moves(cancel(n, a)));
    verb!(bounce_off(n, a, b) => moves(bounce(v)));
    verb!(bounce_off_with(n, a, b, u) => moves(bounce(u)));
    verb!(absorb_impact(u, a, b) => Writes { spin: Some(a + (w - a) * b), ..moves(each(|i| u[i] + (v[i] - u[i]) * b)) });

    let along = dot(v, n);
    let s = len(v);
    let drive = |target: T| each(|i| v[i] + n[i] * (approach(along, target, b * dt) - along));
    verb!(drive_along(n, a, b, dt) => moves(drive(a)));
    verb!(brake_along(n, b, dt) => moves(drive(zero)));
    verb!(set_speed_along(n, a) => moves(each(|i| v[i] + n[i] * (a - along))));
    let signed = if along >= zero { s } else { -s };
    verb!(follow_surface(n) => if n == [zero; 2] { none } else { moves(each(|i| n[i] * signed)) });
    verb!(stick_to(n, a, dt) => moves(each(|i| v[i] + n[i] * (-a) * dt)));
    verb!(set_velocity_x(a) => moves([a, v[1]]));
    verb!(set_velocity_y(a) => moves([v[0], a]));
    verb!(scale_velocity_x(a) => moves([v[0] * a, v[1]]));
    verb!(scale_velocity_y(a) => moves([v[0], v[1] * a]));
    verb!(clamp_velocity_y(a, b) => moves([v[0], min(max(v[1], a), b)]));
    let [top, k] = [a, one - a * dt].map(|x| if x < zero { zero } else { x });
    verb!(clamp_top_speed(a) => if s > top { moves(each(|i| v[i] / s * top)) } else { none });
    verb!(apply_drag(a, dt) => moves(each(|i| v[i] * k)));
    let bled = if a > s { [zero; 2] } else { each(|i| v[i] - v[i] / s * a) };
    verb!(bleed_speed(a) => if s == zero { none } else { moves(bled) });
    verb!(fall(a, dt) => moves([v[0], v[1] - a * dt]));
    verb!(fall_with(a, dt, b) => moves([v[0], v[1] - a * dt * b]));
    let sign = if v[0] > zero {
        one
    } else if v[0] < zero {
        -one
    } else {
        b
    };
    verb!(keep_rolling(a, b) => if v[0].abs() < a { moves([sign * a, v[1]]) } else { none });

    let e = wrap(a - angle);
    let upright = wrap(atan2(-n[0], n[1]) - angle);
    verb!(align_to_surface(n, a) => spins(upright * a));
    verb!(turn_to_angle_in(a, b, c) => if max(b, c) <= zero { none } else { spins(e / max(b, c)) });
    let wanted = if e * b < -c {
        -c
    } else if e * b > c {
        c
    } else {
        e * b
    };
    verb!(aim_at(a, b, c, d, dt) => spins(approach(w, wanted, d * dt)));
    verb!(stop_spinning(a, dt) => spins(approach(w, zero, a * dt)));
    verb!(hold_angle(a, b) => spins(e * b));
    let snap = |sink: T| Writes {
        transform: Some((each(|i| p[i] - n[i] * sink), angle + upright)),
        ..spins(zero)
    };
    verb!(snap_upright_on(n) => snap(zero));
    verb!(snap_upright_on_with(n, a) => snap(a));
    verb!(flip_half_turn() => Writes { transform: Some((p, angle + T::PI)), ..none });
    verb!(reset_motion(n, a, u, b) => Writes { transform: Some((n, a)), velocity: Some(u), spin: Some(b), woke: true });
}

fn actions_match<T: Real>() {
    let mut rng = Rng::new(1);
    for _ in 0..CASES {
        let body: Spy<T> = spy(&mut rng);
        try_every_action(&body, &mut rng, |name, after, due| {
            assert_same_bits(name, after.writes, due)
        });
    }
}

#[test]
fn actions_give_the_bits_of_their_formulas_in_f32() {
    actions_match::<f32>();
}

#[test]
fn actions_give_the_bits_of_their_formulas_in_f64() {
    actions_match::<f64>();
}
