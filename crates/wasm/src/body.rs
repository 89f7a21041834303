//! A stand-in for a JavaScript body, which notes the writes to pass back to it.

use crate::input::Input;
use crate::output::Output;
use crate::slots::Cursor;
use springald_verbs::math::{Real, Vector2};
use springald_verbs::{Body2, Body2Mut, FacingFrame, Questions};

/// Its cosine and sine come from its angle, by the portable functions: the engine's own vary with the browser.
pub(crate) struct Proxy<T: Real> {
    position: Vector2<T>,
    angle: T,
    velocity: Vector2<T>,
    spin: T,
    center: Vector2<T>,
    placed: bool,
    pushed: bool,
    spun: bool,
    woken: bool,
}

impl<T: Real> Input<T> {
    #[inline(never)]
    pub(crate) fn body(&self) -> Proxy<T> {
        Proxy {
            position: self.vector(),
            angle: self.real(),
            velocity: self.vector(),
            spin: self.real(),
            center: self.vector(),
            placed: false,
            pushed: false,
            spun: false,
            woken: false,
        }
    }

    /// Reads a body and acts on it.
    pub(crate) fn act(&self, action: impl FnOnce(&mut Proxy<T>)) -> Proxy<T> {
        let mut body = self.body();
        action(&mut body);
        body
    }

    /// Reads a body and its shape, and asks of the two.
    pub(crate) fn view<A>(&self, question: impl FnOnce(FacingFrame<'_, Proxy<T>>) -> A) -> A {
        question(self.body().facing(self.facing(), self.real(), self.real()))
    }
}

impl<T: Real + Output> Output for Proxy<T> {
    #[inline(never)]
    fn write(self, out: &Cursor) {
        self.placed.then_some((self.position, self.angle)).write(out);
        self.pushed.then_some(self.velocity).write(out);
        self.spun.then_some(self.spin).write(out);
        self.woken.write(out);
    }
}

impl<T: Real> Body2 for Proxy<T> {
    type Real = T;
    type Vector = Vector2<T>;

    fn position(&self) -> Vector2<T> {
        self.position
    }
    fn angle(&self) -> T {
        self.angle
    }
    fn linear_velocity(&self) -> Vector2<T> {
        self.velocity
    }
    fn angular_velocity(&self) -> T {
        self.spin
    }
    fn world_center(&self) -> Vector2<T> {
        self.center
    }
}

impl<T: Real> Body2Mut for Proxy<T> {
    fn set_linear_velocity(&mut self, velocity: Vector2<T>) {
        self.velocity = velocity;
        self.pushed = true;
    }
    fn set_angular_velocity(&mut self, spin: T) {
        self.spin = spin;
        self.spun = true;
    }
    fn set_transform(&mut self, position: Vector2<T>, angle: T) {
        self.position = position;
        self.angle = angle;
        self.placed = true;
    }
    fn wake(&mut self) {
        self.woken = true;
    }
}
