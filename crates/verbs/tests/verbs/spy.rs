//! A body that notes what is written to it.

use springald_verbs::math::Real;
use springald_verbs::{Body2, Body2Mut};

/// What an action wrote.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Writes<T> {
    pub transform: Option<([T; 2], T)>,
    pub velocity: Option<[T; 2]>,
    pub spin: Option<T>,
    pub woke: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spy<T> {
    pub position: [T; 2],
    pub angle: T,
    pub center: [T; 2],
    pub velocity: [T; 2],
    pub spin: T,
    pub writes: Writes<T>,
}

impl Spy<f32> {
    pub(crate) fn moving(x: f32, y: f32) -> Self {
        Self { velocity: [x, y], ..Self::default() }
    }

    pub(crate) fn after(mut self, action: impl FnOnce(&mut Self)) -> Writes<f32> {
        action(&mut self);
        self.writes
    }
}

impl<T: Real> Body2 for Spy<T> {
    type Real = T;
    type Vector = [T; 2];

    fn position(&self) -> [T; 2] {
        self.position
    }
    fn angle(&self) -> T {
        self.angle
    }
    fn linear_velocity(&self) -> [T; 2] {
        self.velocity
    }
    fn angular_velocity(&self) -> T {
        self.spin
    }
    fn world_center(&self) -> [T; 2] {
        self.center
    }
}

impl<T: Real> Body2Mut for Spy<T> {
    fn set_linear_velocity(&mut self, velocity: [T; 2]) {
        assert!(self.writes.velocity.replace(velocity).is_none(), "velocity written twice");
        self.velocity = velocity;
    }
    fn set_angular_velocity(&mut self, spin: T) {
        assert!(self.writes.spin.replace(spin).is_none(), "spin written twice");
        self.spin = spin;
    }
    fn set_transform(&mut self, position: [T; 2], angle: T) {
        let earlier = self.writes.transform.replace((position, angle));
        assert!(earlier.is_none(), "transform written twice");
        (self.position, self.angle) = (position, angle);
    }
    fn wake(&mut self) {
        self.writes.woke = true;
    }
}
