//! Planes that turn. Each is put in its place again before every substep.

use super::Substep;
use super::surface::Surface;
use springald_math::{UnitQuaternion, Vector3, rotation_about};
use springald_physics::world::{Probe, RigidMotion};

type Vector = Vector3<f64>;

/// Where a plane lies when a substep ends.
pub(super) struct Placed {
    pub normal: Vector3<f32>,
    /// Along the chord of the substep, where the particle is.
    pub velocity: Vector3<f32>,
    /// How far it has advanced on the particle's origin since the tick started; `None` until it holds.
    pub advance: Option<f32>,
}

#[derive(Clone, Copy)]
pub(super) struct Turning {
    /// From the pivot to the particle's origin, as the tick starts.
    arm: Vector,
    /// The motion of one substep.
    shift: Vector,
    turn: UnitQuaternion<f64>,
    /// Its normal and its belt's velocity: as the tick starts, and now.
    first: [Vector; 2],
    now: [Vector; 2],
    since: f32,
    /// How far the particle starts behind a plane that does not yet hold.
    behind: f32,
}

impl Turning {
    /// The plane of `surface`, which makes `motion`, for the particle `sphere`.
    pub(super) fn new(
        surface: &Surface,
        motion: &RigidMotion<3>,
        sphere: &Probe<3>,
        substeps: usize,
    ) -> Self {
        let turn = motion.turn.cast::<f64>() / substeps as f64;
        let first = [surface.normal.cast(), surface.carrier.belt.cast()];
        Self {
            arm: sphere.center.cast::<f64>() - motion.pivot.cast(),
            shift: motion.shift.cast::<f64>() / substeps as f64,
            turn: rotation_about(turn, turn.norm()),
            first,
            now: first,
            since: surface.since,
            behind: if surface.since > 0.0 {
                (sphere.radius - surface.distance).max(0.0)
            } else {
                0.0
            },
        }
    }

    /// Whether it holds only once the surface has come round. To be behind it until then is no overlap.
    pub(super) fn is_late(&self) -> bool {
        self.behind > 0.0
    }

    /// Turns it through the substep `at`, which the particle begins at `shift`.
    pub(super) fn advance(&mut self, shift: Vector3<f32>, at: Substep) -> Placed {
        let before = if at.index == 0 { self.first } else { self.now };
        self.now = before.map(|direction| self.turn * direction);
        let [normal, belt] = self.now;
        let origin = self.arm - self.shift * at.index as f64;
        let arm = origin + shift.cast();
        let velocity = (self.turn * arm - arm + self.shift) / f64::from(at.length) + belt;
        let advance = self.first[0].dot(&self.arm) - normal.dot(&(origin - self.shift));
        let holds = !self.is_late() || at.fraction >= self.since;
        Placed {
            normal: normal.cast(),
            velocity: velocity.cast(),
            advance: holds.then_some(advance as f32 + self.behind),
        }
    }
}
