//! Every question answers exactly what its formula, written out, gives.

use crate::by_hand::{
    CASES, assert_same_bits, dot, each, len, max, min, number, spy, vector, wrap,
};
use crate::spy::Spy;
use springald_verbs::math::{Real, Rng, atan2, cos, sin};
use springald_verbs::prelude::*;

macro_rules! ask {
    ($body:ident.$name:ident $arguments:tt $(.$then:ident $more:tt)? => $answer:expr) => {
        assert_same_bits(stringify!($name), $body.$name $arguments $(.$then $more)?, $answer)
    };
}

fn world<T: Real>(body: &Spy<T>, a: [T; 2]) -> [T; 2] {
    let c = cos(body.angle);
    let s = sin(body.angle);
    [c * a[0] - s * a[1], s * a[0] + c * a[1]]
}

fn local<T: Real>(body: &Spy<T>, a: [T; 2]) -> [T; 2] {
    let c = cos(body.angle);
    let s = sin(body.angle);
    [c * a[0] + s * a[1], -s * a[0] + c * a[1]]
}

fn present<T: Real>(body: &Spy<T>, rng: &mut Rng) {
    let Spy { position: p, velocity: v, angle, spin: w, center, .. } = *body;
    let q = vector::<T>(rng);
    let [a, b, c, d] = [(); 4].map(|()| number::<T>(rng));
    let r = each(|i| q[i] - center[i]);
    let l = local(body, each(|i| q[i] - p[i]));

    ask!(body.speed_along(q) => dot(v, q));
    ask!(body.impact_speed_against(q) => -dot(v, q));
    ask!(body.velocity_at(q) => [v[0] + (-w) * r[1], v[1] + w * r[0]]);
    ask!(body.upright_angle_on(q) => angle + wrap(atan2(-q[0], q[1]) - angle));
    ask!(body.level_angle() => angle - wrap(angle));
    ask!(body.up_direction() => world(body, [T::ZERO, T::ONE]));
    ask!(body.height_above(q) => l[1]);
    ask!(body.is_within_box(q, a, b) => l[0].abs() <= a && l[1].abs() <= b);
    ask!(body.is_within_box_with(q, a, b, c, d) => l[0].abs() <= a + c && l[1].abs() <= b + d);
    let k = [max(T::ZERO, l[0].abs() - a), max(T::ZERO, l[1].abs() - b)];
    ask!(body.is_clear_of_box(q, a, b, c) => dot(k, k) >= c * c);

    let right = body.contact_frame(q);
    let left = body.contact_frame(q).reversed();
    ask!(right.tangent() => [q[1], -q[0]]);
    ask!(left.tangent() => [-q[1], q[0]]);
    ask!(right.split(v) => (dot(v, [q[1], -q[0]]), dot(v, q)));
    ask!(right.compose(a, b) => [q[1] * a + q[0] * b, -q[0] * a + q[1] * b]);
}

fn facing<T: Real>(body: &Spy<T>, rng: &mut Rng) {
    let p = body.position;
    let q = vector::<T>(rng);
    let [hw, hh, bias] = [(); 3].map(|()| number::<T>(rng).abs());
    let (way, f) = if rng.bool() { (Facing::Right, T::ONE) } else { (Facing::Left, -T::ONE) };
    let frame = body.facing(way, hw, hh);
    let nose = world(body, [f, T::ZERO]);
    let up = world(body, [T::ZERO, T::ONE]);
    let l = local(body, each(|i| q[i] - p[i]));
    let side = |l: [T; 2]| {
        let a = l[0] * f / hw;
        let b = l[1] / hh;
        if a.abs() * bias >= b.abs() {
            if a >= T::ZERO { BoxSide::Front } else { BoxSide::Back }
        } else if b >= T::ZERO {
            BoxSide::Top
        } else {
            BoxSide::Bottom
        }
    };
    let end = |k: T| each(|i| p[i] + nose[i] * (hw * k) - up[i] * hh);
    let aim = if way == Facing::Left { atan2(q[1], q[0]) - T::PI } else { atan2(q[1], q[0]) };

    ask!(frame.nose() => nose);
    ask!(frame.up() => up);
    ask!(frame.nose_tip() => each(|i| p[i] + nose[i] * hw));
    ask!(frame.is_in_front(q) => l[0] * f > T::ZERO);
    ask!(frame.nose_alignment(q) => dot(nose, q));
    ask!(frame.zone_at(q, bias) => side(l));
    ask!(frame.zone_toward(q, bias) => side(local(body, q)));
    ask!(frame.underside_ends() => (end(-T::ONE), end(T::ONE)));
    ask!(frame.aim_rotation_toward(q) => (q != [T::ZERO; 2]).then_some(aim));
}

fn closed_forms<T: Real>(body: &Spy<T>, rng: &mut Rng) {
    let p = body.position;
    let v = body.velocity;
    let q = vector::<T>(rng);
    let [g, t, a, top] = [(); 4].map(|()| number::<T>(rng));
    let zero = T::ZERO;
    let half = T::HALF;
    let two = T::TWO;

    ask!(body.predict_position(t, g) => [p[0] + v[0] * t, p[1] + v[1] * t - half * g * t * t]);
    let rise = match (g < zero, v[1] > zero) {
        (true, _) => T::INFINITY,
        (false, true) if g == zero => T::INFINITY,
        (false, true) => v[1] * v[1] / (two * g),
        (false, false) => zero,
    };
    ask!(body.rise_left(g) => rise);
    ask!(body.can_reach_height(t, g) => t <= rise);
    ask!(body.can_reach_height_with(t, g, a) => t <= rise + a);

    let d = each(|i| q[i] - p[i]);
    ask!(body.velocity_to_hit(q, g, t) => (t > zero).then(|| [d[0] / t, (d[1] + half * g * t * t) / t]));

    let l = len(d);
    let u = max(zero, dot(v, each(|i| d[i] / l)));
    let ramp = max(zero, (top - u) / a);
    let s = (u + top) / two * ramp;
    let time = if l == zero {
        Some(zero)
    } else if top <= zero || (a <= zero && u == zero) {
        None
    } else if a <= zero {
        Some(l / min(u, top))
    } else if s >= l {
        Some((-u + (u * u + two * a * l).sqrt()) / a)
    } else {
        Some(ramp + (l - s) / top)
    };
    ask!(body.time_to_reach(q, a, top) => time);

    let c = dot(v, q);
    let distance = if c == zero {
        zero
    } else if a <= zero {
        T::INFINITY
    } else {
        c * c / (two * a)
    };
    ask!(body.braking_distance_along(q, a) => distance);
}

/// Returns whether the flight entered a zone, so that the caller can see that some did.
fn stepped<T: Real>(body: &Spy<T>, rng: &mut Rng) -> bool {
    let [g, floor, restitution, mx, my] = [(); 5].map(|()| number::<T>(rng));
    let dt = rng.between(T::ZERO, T::of(0.2));
    let steps = rng.int(0, 20) as u32;
    let other = vector(rng);
    let zones = [(); 3].map(|()| Aabb::from_corners(vector::<T>(rng), vector::<T>(rng)));
    let step = |p: &mut [T; 2], v: &mut [T; 2], h: T| {
        v[1] -= g * h;
        *p = each(|i| p[i] + v[i] * h);
    };
    let inside = |zone: &Aabb<T, 2>, m: [T; 2], p: [T; 2]| {
        (0..2).all(|i| zone.min[i] - m[i] <= p[i] && p[i] <= zone.max[i] + m[i])
    };

    let mut p = body.position;
    let mut v = body.velocity;
    for _ in 0..steps {
        step(&mut p, &mut v, dt);
        if p[1] < floor && v[1] < T::ZERO {
            (p[1], v[1]) = (floor, (-v[1]) * restitution);
        }
    }
    let end = body.predict_landing(g, dt, steps, floor, restitution);
    assert_same_bits("predict_landing", (end.position, end.velocity), (p, v));

    let lookahead = dt * T::of(10.0);
    let enters = |margins, mut v| {
        let mut p = body.position;
        (0..steps).any(|_| {
            step(&mut p, &mut v, lookahead / T::of(steps.into()));
            inside(&zones[0], margins, p)
        })
    };
    ask!(body.will_enter(zones[0], g, lookahead, steps) => enters([T::ZERO; 2], body.velocity));
    ask!(body.will_enter_with(zones[0], g, lookahead, steps, mx, my, other) => enters([mx, my], other));

    let entry = |floor: T| {
        let mut p = body.position;
        let mut v = body.velocity;
        for count in 1..=steps {
            step(&mut p, &mut v, dt);
            if p[1] < floor {
                return None;
            }
            if let Some(index) = zones.iter().position(|zone| inside(zone, [T::ZERO; 2], p)) {
                return Some((index, count));
            }
        }
        None
    };
    ask!(body.predict_zone_entry(&zones, g, dt, steps).map(|at| (at.index, at.step)) => entry(-T::INFINITY));
    ask!(body.predict_zone_entry_with(&zones, g, dt, steps, floor).map(|at| (at.index, at.step)) => entry(floor));
    entry(floor).is_some()
}

fn questions_match<T: Real>() {
    let mut rng = Rng::new(2);
    let mut entries = 0;
    for _ in 0..CASES {
        let body: Spy<T> = spy(&mut rng);
        present(&body, &mut rng);
        facing(&body, &mut rng);
        closed_forms(&body, &mut rng);
        entries += usize::from(stepped(&body, &mut rng));
    }
    assert!(entries > CASES / 20, "only {entries} flights met a zone");
}

#[test]
fn questions_give_the_bits_of_their_formulas_in_f32() {
    questions_match::<f32>();
}

#[test]
fn questions_give_the_bits_of_their_formulas_in_f64() {
    questions_match::<f64>();
}
