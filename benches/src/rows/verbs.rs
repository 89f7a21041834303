//! Five verbs on many bodies, against the same update written out by hand.

use crate::{Agreement, Case, Lap, Row, Setup, Side};
use springald::math::{self, Digest, Rng};
use springald::verbs::prelude::*;
use std::f32::consts::{PI, TAU};
use std::hint::black_box;

pub(super) const ROWS: &[Row] =
    &[Row { name: "verbs", peer: "the same update by hand", unit: "body", target: 0.95, setup }];

const BODIES: usize = 10_000;
const TICKS: usize = 100;

/// A body, with the ground under it and what its driver wants.
#[derive(Clone, Copy)]
struct Car {
    body: RigidBody2<f32>,
    normal: [f32; 2],
    throttle: f32,
    aim: f32,
}

/// Tuning that a game would load, so that neither side has it folded in.
#[derive(Clone, Copy)]
struct Tuning {
    dt: f32,
    acceleration: f32,
    grip: f32,
    drag: f32,
    top: f32,
    gain: f32,
    max_rate: f32,
}

const TUNING: Tuning = Tuning {
    dt: 1.0 / 60.0,
    acceleration: 25.0,
    grip: 4.0,
    drag: 0.1,
    top: 18.0,
    gain: 12.0,
    max_rate: 7.0,
};

fn with_verbs(car: &mut Car, tuning: &Tuning) {
    let Car { body, normal, throttle, aim } = car;
    let Tuning { dt, acceleration, grip, drag, top, gain, max_rate } = *tuning;
    body.drive_along([normal[1], -normal[0]], *throttle, acceleration, dt);
    body.stick_to(*normal, grip, dt);
    body.apply_drag(drag, dt);
    body.clamp_top_speed(top);
    body.aim_at(*aim, gain, max_rate, acceleration, dt);
}

/// As an expert would write it: bare floats, the native `min` and `max`, no guards, and no division to
/// wrap an angle that is within a turn.
fn by_hand(car: &mut Car, tuning: &Tuning) {
    let Tuning { dt, acceleration, grip, drag, top, gain, max_rate } = *tuning;
    let step = acceleration * dt;
    let approach =
        |x: f32, goal: f32| if x < goal { (x + step).min(goal) } else { (x - step).max(goal) };
    let [nx, ny] = car.normal;
    let [mut x, mut y]: [f32; 2] = car.body.velocity.into();

    let along = x * ny + y * -nx;
    let change = approach(along, car.throttle) - along;
    (x, y) = (x + ny * change, y + -nx * change);
    (x, y) = (x + nx * -grip * dt, y + ny * -grip * dt);
    let kept = 1.0 - drag * dt;
    (x, y) = (x * kept, y * kept);
    let speed = (x * x + y * y).sqrt();
    if speed > top {
        (x, y) = (x / speed * top, y / speed * top);
    }
    car.body.velocity = [x, y].into();

    let shifted = car.aim - car.body.angle + PI;
    let rest = if shifted.abs() < TAU { shifted } else { shifted % TAU };
    let error = (if rest < 0.0 { rest + TAU } else { rest }) - PI;
    car.body.spin = approach(car.body.spin, (error * gain).max(-max_rate).min(max_rate));
}

fn side(start: Vec<Car>, update: impl Fn(&mut Car, &Tuning) + 'static) -> Side {
    Box::new(move || {
        let mut cars = start.clone();
        let tuning = black_box(TUNING);
        let lap = Lap::time(BODIES * TICKS, || {
            for _ in 0..TICKS {
                black_box(&mut cars).iter_mut().for_each(|car| update(car, &tuning));
            }
            0.0
        });
        // The work is as much of the bodies' checksum as a float holds, so the sides must agree to the bit.
        let bodies: Vec<_> = cars.iter().map(|car| car.body).collect();
        Lap { work: (bodies.checksum() >> 11) as f64, ..lap }
    })
}

fn setup() -> Setup {
    let mut rng = Rng::new(1);
    let body = RigidBody2::new(180.0, 60.0)?;
    let cars: Vec<_> = (0..BODIES)
        .map(|_| {
            let [x, y, throttle] = [(); 3].map(|()| rng.between(-20.0, 20.0));
            let [angle, slope, aim, spin] = [(); 4].map(|()| rng.between(-PI, PI));
            let body = body.with_velocity([x, y]).with_angle(angle).with_spin(spin);
            Car { body, normal: math::motion::up_at(slope).into(), throttle, aim }
        })
        .collect();
    Ok(vec![Case {
        label: "10,000 cars".into(),
        ours: side(cars.clone(), with_verbs),
        peer: side(cars, by_hand),
        agreement: Agreement::Within(0.0),
    }])
}
