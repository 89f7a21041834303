//! What friction does to a sphere that can spin. Masses are divided out, so an impulse is a change of velocity.

use super::SphereOptions;
use springald_math::Vector3;

type Vector = Vector3<f64>;

/// Passes over its supports, when it has several.
const PASSES: usize = 24;

/// A sphere's velocity and spin.
#[derive(Clone, Copy)]
pub(super) struct Roll {
    pub velocity: Vector,
    pub spin: Vector,
    radius: f64,
    /// Its moment of inertia, over its mass and its radius squared.
    inertia: f64,
}

/// A surface that it presses on.
#[derive(Clone, Copy, Default)]
pub(super) struct Support {
    pub normal: Vector,
    /// In the frame that the sphere's velocity is given in.
    pub velocity: Vector,
}

impl Roll {
    /// `None` for a sphere that cannot spin.
    #[inline]
    pub(super) fn new(options: &SphereOptions, velocity: Vector, spin: Vector) -> Option<Self> {
        Some(Self {
            velocity,
            spin,
            radius: options.radius.into(),
            inertia: options.inertia?.into(),
        })
    }

    /// Brings the friction that `support` has given so far, `given`, as near to what stops all slipping as `most` allows.
    pub(super) fn rub(&mut self, support: &Support, most: f64, given: &mut Vector) {
        let touching =
            self.velocity - support.velocity - self.spin.cross(&support.normal) * self.radius;
        let slip = touching - support.normal * touching.dot(&support.normal);
        let wanted = (*given - slip * (self.inertia / (1.0 + self.inertia))).cap_magnitude(most);
        let change = wanted - core::mem::replace(given, wanted);
        self.velocity += change;
        self.spin += change.cross(&support.normal) / (self.inertia * self.radius);
    }

    /// Rolls on `supports`, which between them give it the impulse `borne`. `clip` keeps a velocity out of them.
    pub(super) fn bear(
        &mut self,
        supports: &[Support],
        borne: Vector,
        options: &SphereOptions,
        clip: impl Fn(Vector) -> Vector,
    ) {
        let passes = if supports.len() > 1 { PASSES } else { 1 };
        let mut loads = [0.0; 3];
        let mut left = borne;
        for (index, support) in (0..passes).flat_map(|_| supports.iter().enumerate()) {
            let change = left.dot(&support.normal).max(-loads[index]);
            loads[index] += change;
            left -= support.normal * change;
        }
        let mut given = [Vector::zeros(); 3];
        for (index, support) in (0..passes).flat_map(|_| supports.iter().enumerate()) {
            self.rub(support, f64::from(options.friction) * loads[index], &mut given[index]);
            self.velocity = clip(self.velocity);
        }
        // The speed at which it would roll with all the energy that it has.
        let spinning = self.inertia * self.radius * self.radius * self.spin.norm_squared();
        let speed = ((self.velocity.norm_squared() + spinning) / (1.0 + self.inertia)).sqrt();
        let loss = f64::from(options.rolling_friction) * borne.norm() / (1.0 + self.inertia);
        if loss > 0.0 {
            let kept = if speed > loss { 1.0 - loss / speed } else { 0.0 };
            self.velocity = (self.velocity * kept).add_scalar(0.0);
            self.spin = (self.spin * kept).add_scalar(0.0);
        }
    }
}
