//! The leapfrog batch against the scalar loop that a careful programmer would write.

use crate::{Agreement, Case, Lap, Row, Setup};
use springald::orbits::OrbitState;
use springald_examples::orbits::{EARTH_GM, constellation};
use std::hint::black_box;

pub(super) const ROWS: &[Row] = &[Row {
    name: "orbits",
    peer: "scalar loop over an array of structs",
    unit: "body-step",
    target: 2.0,
    setup,
}];

const BODIES: usize = 10_000;
const STEPS: usize = 1000;
const DT: f64 = 1.0;

/// Both sides visit every body once a step, as a game's tick does.
fn setup() -> Setup {
    let start = constellation(BODIES)?;
    let bodies: Vec<_> = start.states().map(Body::new).collect();
    let ours = move || {
        let mut batch = start.clone();
        Lap::time(BODIES * STEPS, || {
            (0..STEPS).for_each(|_| batch.step(black_box(DT)).expect("the step is valid"));
            batch.states().map(|state| state.position.x.abs()).sum()
        })
    };
    let peer = move || {
        let mut bodies = bodies.clone();
        Lap::time(BODIES * STEPS, || {
            (0..STEPS).for_each(|_| step(&mut bodies, black_box(DT)));
            bodies.iter().map(|body| body.position[0].abs()).sum()
        })
    };
    let label = "constellation".into();
    let agreement = Agreement::Within(1e-12);
    Ok(vec![Case { label, ours: Box::new(ours), peer: Box::new(peer), agreement }])
}

/// Like ours, it carries its pull from step to step, so each costs one square root and one division.
#[derive(Clone, Copy)]
struct Body {
    position: [f64; 3],
    velocity: [f64; 3],
    pull: f64,
}

impl Body {
    fn new(state: OrbitState) -> Self {
        let position = state.position.into();
        Self { position, velocity: state.velocity.into(), pull: pull(position) }
    }
}

fn pull([x, y, z]: [f64; 3]) -> f64 {
    let squared = x * x + y * y + z * z;
    if squared <= 1e-24 { 0.0 } else { -EARTH_GM / (squared * squared.sqrt()) }
}

fn step(bodies: &mut [Body], dt: f64) {
    for body in bodies {
        let kick = body.pull * (0.5 * dt);
        for axis in 0..3 {
            body.velocity[axis] += body.position[axis] * kick;
            body.position[axis] += body.velocity[axis] * dt;
        }
        body.pull = pull(body.position);
        let kick = body.pull * (0.5 * dt);
        for axis in 0..3 {
            body.velocity[axis] += body.position[axis] * kick;
        }
    }
}
