//! Calls of the casts, the aim solvers, the 2D step and the generator.

use crate::ROUNDS;
use crate::json::Json;
use crate::log::Log;
use serde_json::{Value, json};
use springald_ballistics::aim::{self, Landing, Loft, Throw};
use springald_ballistics::plane::{self, Bullet, Polygon, Step};
use springald_ballistics::weapon;
use springald_verbs::math::{Real, Rng};

pub(crate) fn casts<T: Real + Json>(log: &mut Log) {
    let [from, to, center] = [20.0, 20.0, 5.0].map(|reach| log.point::<T>(reach));
    let zone = log.zone::<T>();
    let other = log.zone::<T>();
    let radius = log.number::<T>();
    let corners: Vec<_> = (0..3).map(|_| log.point::<T>(15.0)).collect();
    let triangle = Polygon::new(&corners).expect("three random points have an area");
    let hits = vec![
        plane::raycast_box(from, to, &zone),
        plane::raycast_sphere(from, to, center, radius),
        plane::raycast_polygon(from, to, &triangle),
    ];
    log.call("raycast_box", &[&from, &to, &zone], &hits[0]);
    log.call("raycast_sphere", &[&from, &to, &center, &radius], &hits[1]);
    log.call("raycast_polygon", &[&from, &to, &corners], &hits[2]);
    log.call(
        "first_hit",
        &[&hits],
        &plane::first_hit(hits.iter().copied().enumerate()).map(|(_, hit)| hit),
    );
    log.call(
        "swept_intersects",
        &[&zone, &to, &other],
        &plane::swept_intersects(&zone, to, &other),
    );
}

pub(crate) fn aiming<T: Real + Json>(log: &mut Log) {
    let [from, to, velocity, acceleration] =
        [5.0, 30.0, 8.0, 2.0].map(|reach| log.point::<T>(reach));
    let g = log.number::<T>();
    let a = log.number::<T>();
    let speed = log.rng.between(T::ONE, T::of(50.0));
    let loft = if log.rng.bool() { Loft::High } else { Loft::Low };
    log.call(
        "intercept",
        &[&from, &speed, &to, &velocity],
        &aim::intercept(from, speed, to, velocity),
    );
    log.call(
        "best_range",
        &[&speed, &json!({ "height": a.json() }), &g],
        &aim::best_range(speed, Landing::Height(a), g),
    );
    log.call(
        "best_range",
        &[&speed, &json!({ "slope": a.json() }), &g],
        &aim::best_range(speed, Landing::Slope(a), g),
    );

    let throw = Throw::new(from, to, g);
    let mut shot = json!({ "from": from.json(), "to": to.json(), "gravity": g.json() });
    log.call("throw_at_speed", &[&shot, &speed], &throw.at_speed(speed, Loft::Low));
    log.call("throw_at_speed", &[&shot, &speed, &loft], &throw.at_speed(speed, loft));
    log.call("throw_at_elevation", &[&shot, &a], &throw.at_elevation(a));
    log.call("throw_at_least_speed", &[&shot], &throw.least_speed());
    log.call("throw_in_time", &[&shot, &a], &throw.in_time(a));
    log.call("throw_over_apex", &[&shot, &a], &throw.over_apex(a));
    log.call("throw_at_ground_speed", &[&shot, &a], &throw.at_ground_speed(a));

    let lead = throw.leading(velocity);
    shot["targetVelocity"] = velocity.json();
    log.call("lead_at_speed", &[&shot, &speed], &lead.at_speed(speed, Loft::Low));
    let lead = lead.with_acceleration(acceleration);
    shot["targetAcceleration"] = acceleration.json();
    log.call("lead_at_speed", &[&shot, &speed, &loft], &lead.at_speed(speed, loft));
    log.call("lead_all_at_speed", &[&shot, &speed], &lead.all_at_speed(speed).collect::<Vec<_>>());
    log.call("lead_in_time", &[&shot, &a], &lead.in_time(a));
}

/// Rounds flown at a wall until they strike or expire.
pub(crate) fn flights<T: Real + Json>() -> Vec<Value> {
    let mut log = Log::new();
    let flight = |_| {
        let start =
            Bullet::new(log.point::<T>(15.0), log.point::<T>(60.0), log.rng.int(0, 12) as u32);
        let wall = log.zone::<T>();
        let dt = log.rng.between(T::of(-0.01), T::of(0.1));
        let gravity = log.rng.bool().then_some(log.number::<T>());
        let cast = |from, to| plane::raycast_box(from, to, &wall);
        let mut bullet = Some(start);
        let mut steps = Vec::new();
        while let Some(flying) = bullet.take() {
            let step = match gravity {
                Some(gravity) => plane::step_with_gravity(flying, gravity, dt, cast),
                None => plane::step(flying, dt, cast),
            };
            steps.push(match step {
                Step::Flew(moved) => {
                    json!({ "kind": "flew", "bullet": bullet.insert(moved).json() })
                }
                Step::Struck(hit) => json!({ "kind": "struck", "hit": hit.json() }),
                Step::Expired => json!({ "kind": "expired" }),
            });
        }
        json!({ "start": start.json(), "wall": wall.json(), "dt": dt.json(), "gravity": gravity.json(), "steps": steps })
    };
    (0..ROUNDS).map(flight).collect()
}

/// Every kind of draw in turn, each round from a split of the last round's generator.
pub(crate) fn draws<T: Real + Json>() -> Vec<Value> {
    let mut rng = Rng::new(0xFEDC_BA98_7654_3210);
    let round = |_| {
        let draws = json!([
            rng.next_u64().to_string(),
            rng.unit::<T>().json(),
            rng.between(T::of(-0.1), T::of(7.3)).json(),
            rng.bool(),
            rng.int(-5_000_000_000, 6),
            weapon::spread([T::of(0.6), T::of(0.8)], T::of(0.3), &mut rng).json(),
        ]);
        rng = rng.split();
        json!({ "draws": draws, "state": json!(rng)["state"].to_string() })
    };
    (0..ROUNDS).map(round).collect()
}
