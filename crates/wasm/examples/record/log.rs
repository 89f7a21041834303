//! The record of calls, and the inputs for them.

use crate::json::{Json, camel_case};
use serde_json::{Value, json};
use springald_verbs::math::{Aabb, Real, Rng, motion};
use springald_verbs::prelude::*;

pub(crate) struct Log {
    pub calls: Vec<Value>,
    pub rng: Rng,
}

pub(crate) fn state<T: Real + Json>(body: &MotionSnapshot<T>) -> Value {
    json!({
        "position": body.position().json(),
        "angle": body.angle().json(),
        "velocity": body.linear_velocity().json(),
        "spin": body.angular_velocity().json(),
    })
}

/// A body whose centre of mass is off its origin.
struct Lopsided<T: Real>(RigidBody2<T>, Vector2<T>);

impl<T: Real> Body2 for Lopsided<T> {
    type Real = T;
    type Vector = Vector2<T>;

    fn position(&self) -> Vector2<T> {
        self.0.position
    }
    fn angle(&self) -> T {
        self.0.angle
    }
    fn linear_velocity(&self) -> Vector2<T> {
        self.0.velocity
    }
    fn angular_velocity(&self) -> T {
        self.0.spin
    }
    fn world_center(&self) -> Vector2<T> {
        self.1
    }
}

impl Log {
    pub(crate) fn new() -> Self {
        Self { calls: Vec::new(), rng: Rng::new(1) }
    }

    /// Records a function that takes no body.
    pub(crate) fn call(
        &mut self,
        name: &str,
        arguments: &[&dyn Json],
        answer: &dyn Json,
    ) -> &mut Value {
        let arguments: Value = arguments.iter().map(|argument| argument.json()).collect();
        // The twin has optional arguments where Rust has a `_with` form.
        let name = camel_case(name.trim_end_matches("_with"));
        self.calls.push(json!({ "name": name, "args": arguments, "answer": answer.json() }));
        self.calls.last_mut().expect("one was just pushed")
    }

    /// Records a verb or question, with the body before and after it.
    pub(crate) fn verb<T: Real + Json>(
        &mut self,
        name: &str,
        [before, after]: [&MotionSnapshot<T>; 2],
        arguments: &[&dyn Json],
        answer: &dyn Json,
    ) {
        let call = self.call(name, arguments, answer);
        (call["before"], call["after"]) = (state(before), state(after));
        call["center"] = before.world_center().json();
    }

    /// Mostly an ordinary number, and sometimes one that meets a guard.
    pub(crate) fn number<T: Real>(&mut self) -> T {
        const AWKWARD: [f64; 6] =
            [0.0, -0.0, std::f64::consts::PI, 1e30, f64::NEG_INFINITY, f64::NAN];
        T::of(match self.rng.int(0, 15) {
            0 => AWKWARD[self.rng.int(0, 5) as usize],
            1..=6 => self.rng.between(0.0, 2.0),
            7..=11 => self.rng.between(0.0, 30.0),
            _ => self.rng.between(-30.0, 0.0),
        })
    }

    pub(crate) fn point<T: Real>(&mut self, reach: f64) -> Vector2<T> {
        [(); 2].map(|()| self.rng.between(T::of(-reach), T::of(reach))).into()
    }

    pub(crate) fn direction<T: Real>(&mut self) -> Vector2<T> {
        motion::up_at(self.rng.between(-T::PI, T::PI))
    }

    pub(crate) fn vector<T: Real>(&mut self) -> Vector2<T> {
        match self.rng.int(0, 15) {
            0 => Vector2::zeros(),
            1..=8 => self.direction(),
            _ => Vector2::new(self.number(), self.number()),
        }
    }

    pub(crate) fn zone<T: Real>(&mut self) -> Aabb<T, 2> {
        Aabb::from_corners(self.point::<T>(12.0), self.point::<T>(12.0))
    }

    pub(crate) fn body<T: Real>(&mut self) -> MotionSnapshot<T> {
        let mut body = RigidBody2::new(T::ONE, T::ONE).expect("1 is above zero");
        body.position = self.point(5.0);
        body.velocity = if self.rng.int(0, 15) == 0 { Vector2::zeros() } else { self.point(20.0) };
        [body.angle, body.spin] = self.point(12.0).into();
        MotionSnapshot::of(&Lopsided(body, body.position + self.point(1.0)))
    }
}
