//! Solving a shot through drag and wind, against merely flying it.

use crate::{Agreement, Case, Lap, Row, Setup};
use serde_json::Value;
use springald::ballistics::aim::{Gun, Loft, Shot, Solver, Target};
use springald::math::Vector3;
use springald::physics::dynamics::{Air, Integrator, Pipeline, QuadraticDrag, UniformGravity};
use std::error::Error;
use std::hint::black_box;
use std::rc::Rc;

pub(super) const ROWS: &[Row] = &[Row {
    name: "aim_drag",
    peer: "8 flights of the solved shot",
    unit: "case",
    target: 1.0,
    setup,
}];

const CASES: &str =
    include_str!("../../../crates/springald/tests/reference/data/aim_with_drag.jsonl");
const DT: f64 = 1.0 / 240.0;
const TOLERANCE: f64 = 1e-4;
const FLIGHTS: usize = 8;

struct Question {
    pipeline: Pipeline<(UniformGravity<f64, 3>, QuadraticDrag<f64, 3>)>,
    gun: Gun<f64, 3>,
    target: Target<'static, f64, 3>,
    loft: Loft,
}

impl Question {
    fn parse(line: &str) -> Result<Self, Box<dyn Error>> {
        let case: Value = serde_json::from_str(line)?;
        // A missing number becomes NaN, which the library refuses.
        let number = |name: &str| case[name].as_f64().unwrap_or(f64::NAN);
        let vector =
            |name: &str| Vector3::from_fn(|axis, _| case[name][axis].as_f64().unwrap_or(f64::NAN));
        let drag = QuadraticDrag::new(number("drag_coefficient"), number("area"))?
            .with_atmosphere(Air::new(number("air_density"), 288.15)?)
            .with_wind(vector("wind"))?;
        let forces = (UniformGravity::downward(number("gravity"))?, drag);
        Ok(Self {
            pipeline: Pipeline::from_forces(forces).with_integrator(Integrator::Rk4),
            gun: Gun::new([0.0; 3], number("speed"))?.with_mass(number("mass")),
            target: Target::moving(vector("target"), vector("target_velocity")),
            loft: if case["arc"] == "high" { Loft::High } else { Loft::Low },
        })
    }

    fn solve(&self) -> Option<Shot<f64, 3>> {
        let solver = Solver::new(&self.pipeline, DT).ok()?.with_tolerance(TOLERANCE);
        solver.with_loft(self.loft).solve(&self.gun, self.target).ok()
    }

    /// Flies the shot without the checks of a public step, as the solver does, and says whether it hits.
    fn hits(&self, shot: &Shot<f64, 3>) -> bool {
        let mut round = shot.body;
        let ticks = shot.time / DT;
        let mut before = round.position;
        for tick in 0..=ticks as u32 {
            before = round.position;
            self.pipeline.step_unchecked(&mut round, f64::from(tick) * DT, DT);
        }
        (before.lerp(&round.position, ticks.fract()) - shot.point).norm() <= TOLERANCE
    }
}

/// The work is the number of hits. Our side also pays for the targets out of range, which cost the peer nothing.
fn setup() -> Setup {
    let questions: Rc<[Question]> = CASES.lines().map(Question::parse).collect::<Result<_, _>>()?;
    let shots: Vec<_> = questions.iter().map(Question::solve).collect();
    let asked = Rc::clone(&questions);
    let ours = move || {
        Lap::time(asked.len(), || {
            asked.iter().filter_map(|question| black_box(question).solve()).count() as f64
        })
    };
    let peer = move || {
        Lap::time(questions.len(), || {
            let solved = questions
                .iter()
                .zip(&shots)
                .filter_map(|(question, shot)| Some((question, shot.as_ref()?)));
            solved
                .filter(|(question, shot)| (0..FLIGHTS).all(|_| question.hits(black_box(shot))))
                .count() as f64
        })
    };
    let label = "reference cases".into();
    let agreement = Agreement::Within(0.0);
    Ok(vec![Case { label, ours: Box::new(ours), peer: Box::new(peer), agreement }])
}
