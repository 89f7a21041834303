//! What a set of rigged ragdolls is made with.

use crate::range;
use crate::solver::{SLEEP_DELAY, Settings};
use springald_math::options;
use springald_physics::world::Layers;

options! {
    /// How [`RiggedRagdolls`](super::RiggedRagdolls) move.
    RiggedOptions {
        /// Standard gravity along −Y by default.
        gravity, with_gravity: vector(range::ACCELERATION) = range::GRAVITY;
        /// The rate at which velocity and spin decay, per second; 0.048 by default.
        drag, with_drag: number(range::RATE) = 0.048;
        /// The Coulomb coefficient; 0.6 by default.
        friction, with_friction: number(range::FRICTION) = 0.6;
        /// The torque with which a joint resists turning, as a fraction of what would hold its limb out level on
        /// Earth; 0.1 by default. More is stiffer.
        joint_friction, with_joint_friction: number(0.0..=1e3) = 0.1;
        /// A figure sleeps once, for half a second, it and all that it touches have been slower than this on average.
        /// 0.03 m/s by default; with 0 it never does.
        sleep_speed, with_sleep_speed: number(range::SPEED) = 0.03;
        /// 500 m/s by default.
        max_speed, with_max_speed: number(range::SPEED) = 500.0;
        /// The quality; 6 by default. More holds joints tighter, and heaps higher.
        substeps, with_substeps: count(range::SUBSTEPS) = 6;
        /// The layers that they collide with; all by default.
        layers, with_layers: Layers() = Layers::ALL;
    }
}

impl RiggedOptions {
    pub(super) fn settings(&self) -> Settings {
        let Self { gravity, drag, friction, max_speed, substeps, layers, .. } = *self;
        Settings { gravity, drag, friction, max_speed, substeps, layers, ..Settings::default() }
    }

    /// How far a bone may stray from where it rested, and still be at rest.
    pub(super) fn resting_distance(&self) -> f32 {
        self.sleep_speed * SLEEP_DELAY
    }
}
