//! Calls the Rust library directly on seeded inputs, and prints the calls and answers as JSON for the npm
//! package's tests to replay. It shares no code with the bindings, so that it can catch their mistakes.

mod json;
mod log;
mod shots;
mod verbs;

use json::Json;
use log::Log;
use serde_json::{Value, json};
use springald_verbs::math::{self, Real, Rng};
use springald_verbs::prelude::*;

/// Calls of each function in each precision.
const ROUNDS: usize = 200;

fn record<T: Real + Json>() -> Value {
    let mut log = Log::new();
    // A sine on which the standard libraries of x86-64 and WebAssembly disagree.
    let disputed = T::of(0.000_443_632_98_f32.into());
    log.call("sin", &[&disputed], &math::sin(disputed));
    for _ in 0..ROUNDS {
        verbs::actions::<T>(&mut log);
        verbs::questions::<T>(&mut log);
        verbs::predictions::<T>(&mut log);
        verbs::facing::<T>(&mut log);
        shots::casts::<T>(&mut log);
        shots::aiming::<T>(&mut log);
    }
    json!({
        "calls": log.calls,
        "flights": shots::flights::<T>(),
        "draws": shots::draws::<T>(),
        "jumps": jumps::<T>(),
        "chase": chase::<T>(),
    })
}

fn jumps<T: Real + Json>() -> Vec<Value> {
    let mut rng = Rng::new(2);
    let mut timer = JumpTimer::new().with_coyote_ticks(3).with_buffer_ticks(2);
    let tick = |_| {
        let ground = (rng.int(0, 4) == 0).then_some(Vector2::<T>::new(rng.unit(), rng.unit()));
        let pressed = rng.int(0, 4) == 0;
        let clear = rng.int(0, 19) == 0;
        if clear {
            timer.clear();
        }
        json!({ "clear": clear, "ground": ground.json(), "pressed": pressed, "jump": timer.step(ground, pressed).json() })
    };
    (0..2 * ROUNDS).map(tick).collect()
}

/// Ten seconds of a car that aims and turns after a target. Each tick feeds the next, so one wrong bit would grow.
fn chase<T: Real + Json>() -> Value {
    let [dt, gain, max_rate, acceleration, speed] = [1.0 / 60.0, 9.0, 4.0, 30.0, 12.0].map(T::of);
    let mut car = MotionSnapshot::at([T::ZERO; 2]);
    let mut rng = Rng::new(3);
    for _ in 0..600 {
        let stick = [(); 2].map(|()| rng.between(-T::HALF, T::ONE));
        let aim = car.facing(Facing::Left, T::ONE, T::ONE).aim_rotation_toward(stick);
        car.aim_at(aim.unwrap_or_default(), gain, max_rate, acceleration, dt);
        car.drive_along(car.facing(Facing::Left, T::ONE, T::ONE).nose(), speed, acceleration, dt);
        let velocity = car.linear_velocity();
        let spin = car.angular_velocity();
        car.reset_motion(
            car.predict_position(dt, T::ZERO),
            car.angle() + spin * dt,
            velocity,
            spin,
        );
    }
    log::state(&car)
}

fn main() {
    println!("{}", json!({ "f32": record::<f32>(), "f64": record::<f64>() }));
}
