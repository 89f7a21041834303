//! Listing one stride's joints and pins, with what friction and drives ask of them.

use super::joints::{Joint, Motor};
use super::{Solver, Stride};
use crate::range::capped;
use crate::rigged::anatomy::Part;
use crate::rigged::figure::{Body, Figure, Link, Pin};
use crate::rigged::islands::Member;
use crate::rigged::set::State;
use crate::rigged::{Pose, Rotation, Vector};
use crate::solver::decay;
use springald_math::internal::unit_quaternion;

/// At strength 1, a joint has this many times the torque that holds its limb out level.
const MUSCLE: f32 = 10.0;

/// The rate, per second, at which a drive or a pin closes its error if it has the force; and the most of that error
/// which one stride closes.
const CLOSING_RATE: f32 = 20.0;
const MOST_CLOSED: f32 = 0.5;

/// A drive uses all its torque on an error of this many radians.
const FULL_EFFORT: f32 = 0.15;

/// Its stiffness is at most this, times the inertia of its two bones over the substep squared. An impulse builds up
/// too slowly for a stiffer one, which would shake. Substeps shorter than the usual add none, so a flinch does not
/// depend on the tick rate.
const MAX_STIFFNESS: f32 = 0.3;
const USUAL_SUBSTEP: f32 = 1.0 / 360.0;

/// The rate, per second, at which a figure that hangs from a pin stops swinging.
const SWING_DAMPING: f32 = 1.5;

/// A limb that is held out level and let go gains about this spin, in rad/s².
const FALLING_SPIN: f32 = 30.0;

/// Far more than any joint bears, and far from overflowing.
const UNBOUNDED: f32 = 1e30;

fn closing_rate(stride: &Stride<'_>) -> f32 {
    CLOSING_RATE.min(MOST_CLOSED / stride.length)
}

/// The speed at which to close `error`: no more than half of `braking` can stop in time.
fn closing(error: Vector, braking: f32, stride: &Stride<'_>) -> Vector {
    capped(error * closing_rate(stride), (braking * error.norm()).sqrt())
}

impl Body {
    /// The motor that turns it toward `wanted` against something of `inverse_inertia`.
    ///
    /// A drive is a damped spring with a bound on its torque. It is a damper toward a spin that grows with the error.
    fn motor(
        &self,
        part: &Part,
        (wanted, inverse_inertia): (Rotation, f32),
        [strength, friction]: [f32; 2],
        stride: &Stride<'_>,
    ) -> Motor {
        let size = self.size(part);
        let max_torque =
            (friction + MUSCLE * strength) * part.torque * (size * size) * (size * size);
        if strength == 0.0 {
            return Motor { spin: Vector::zeros(), max_torque, firmness: 1.0 };
        }
        let turn = wanted * self.rotation.inverse();
        let error = turn.imag() * if turn.w < 0.0 { -2.0 } else { 2.0 };
        let substep = stride.substep();
        let inverse_inertia = inverse_inertia + 1.0 / self.inertia(part);
        let slowest = substep.max(USUAL_SUBSTEP);
        let stiffness =
            (max_torque / FULL_EFFORT * inverse_inertia).min(MAX_STIFFNESS / (slowest * slowest));
        let damping = stiffness * substep / closing_rate(stride);
        let spin = closing(error, MUSCLE * strength * FALLING_SPIN, stride);
        Motor { spin, max_torque, firmness: damping / (1.0 + damping) }
    }
}

impl Solver {
    /// Lists each member's joints and then its pins, and batches them. Gives a line that stands still.
    pub(super) fn load_joints(
        &mut self,
        members: &[Member],
        state: &State,
        stride: &Stride<'_>,
    ) -> u32 {
        let list = &mut self.constraints.joints.list;
        list.clear();
        for (Member { figure, .. }, &first) in members.iter().zip(&self.firsts) {
            let parts = &state.anatomy(figure).parts;
            for (index, (body, part)) in figure.bodies.iter().zip(&**parts).enumerate().skip(1) {
                let parent = &figure.bodies[part.parent];
                let Link { offset, wanted, strength } = &figure.links[part.joint];
                let efforts = [*strength, state.options.joint_friction];
                let against =
                    (parent.rotation * wanted.rotation, 1.0 / parent.inertia(&parts[part.parent]));
                list.push(Joint {
                    ends: [part.parent, index].map(|end| (first + end) as u32),
                    arms: [
                        parent.arm(&parts[part.parent], offset.position),
                        body.arm(part, Vector::zeros()),
                    ],
                    apart: (body.center - parent.center).cast(),
                    motor: body.motor(part, against, efforts, stride),
                    max_force: UNBOUNDED,
                    load: body.load,
                });
            }
            for pin in &figure.pins {
                let (velocity, joint) = figure.pull(parts, pin, stride);
                list.push(Joint {
                    ends: [self.rows.push_kinematic(velocity), (first + pin.bone) as u32],
                    ..joint
                });
            }
        }
        let still = self.rows.finish();
        let parts = members.iter().flat_map(|Member { figure, .. }| {
            let joints = state.anatomy(figure).parts[1..].iter().map(Some);
            joints.chain(figure.pins.iter().map(|_| None))
        });
        self.constraints.joints.load(parts, (self.bones.len(), still), stride.substep());
        still
    }
}

impl Figure {
    /// A pin starts each stride at its point of the bone, and leads that toward the target. This gives its velocity, and
    /// its joint but for the ends.
    fn pull(&self, parts: &[Part], pin: &Pin, stride: &Stride<'_>) -> (Vector, Joint) {
        let body = &self.bodies[pin.bone];
        let part = &parts[pin.bone];
        let way = pin.target - pin.place;
        let error = (pin.place.cast::<f64>() - body.place(part, pin.point)).cast::<f32>()
            + way * stride.moment;
        let velocity =
            way / stride.tick.dt + closing(error, pin.max_force / self.mass(parts), stride);
        let Link { wanted, strength, .. } = &self.links[part.joint];
        let strength = if pin.is_drive { *strength } else { 0.0 };
        let arm = body.arm(part, pin.point);
        let joint = Joint {
            ends: [0; 2],
            arms: [Vector::zeros(), arm],
            apart: -(body.rotation * arm),
            motor: body.motor(part, (wanted.rotation, 0.0), [strength, 0.0], stride),
            max_force: pin.max_force.min(UNBOUNDED),
            load: pin.load,
        };
        (capped(velocity, stride.tick.settings.max_speed), joint)
    }

    /// Ends a tick of `dt` for its pins. If one holds firm, the figure's motion against that dies away.
    pub(super) fn advance_pins(&mut self, dt: f32) {
        let is_firm = |pin: &&Pin| !pin.is_drive && pin.load.force.norm() < 0.99 * pin.max_force;
        if let Some(pin) = self.pins.iter().find(is_firm) {
            let carried =
                capped((pin.target - pin.place) / dt, self.bodies[pin.bone].velocity.norm());
            let kept = decay(SWING_DAMPING, dt);
            for body in &mut self.bodies {
                body.velocity = carried + (body.velocity - carried) * kept;
                body.spin *= kept;
            }
        }
        self.pins.iter_mut().for_each(|pin| pin.place = pin.target);
    }

    /// Moves each driven joint but the `root` toward its place on the bone that carries it, for `dt` seconds.
    pub(super) fn ease_joints(&mut self, root: usize, dt: f32) {
        for (joint, Link { offset, wanted, strength }) in self.links.iter_mut().enumerate() {
            if *strength > 0.0 && joint != root {
                let fraction = (CLOSING_RATE * strength.min(1.0) * dt).min(MOST_CLOSED);
                let [from, to] = [offset.rotation.coords, wanted.rotation.coords];
                let is_far = (offset.rotation.inverse() * wanted.rotation).w < 0.0;
                let rotation =
                    unit_quaternion(from + (if is_far { -to } else { to } - from) * fraction);
                *offset =
                    Pose::at(offset.position + (wanted.position - offset.position) * fraction)
                        .with_rotation(rotation)
                        .with_scale(offset.scale + (wanted.scale - offset.scale) * fraction);
            }
        }
    }
}
