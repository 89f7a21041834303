//! Listing one stride's joints and pins, with what friction and drives ask of them.

use super::joints::Joint;
use super::{Solver, Stride};
use crate::range::capped;
use crate::rigged::anatomy::Part;
use crate::rigged::figure::{Body, Figure, Link, Pin};
use crate::rigged::islands::Member;
use crate::rigged::set::State;
use crate::rigged::{Pose, Rotation, Vector};
use springald_math::internal::unit_quaternion;

/// At strength 1, a joint has this many times the torque that holds its limb out level.
const MUSCLE: f32 = 10.0;

/// The rate, per second, at which a drive or a pin closes its error if it has the force; and the most of that error
/// which one stride closes.
const CLOSING_RATE: f32 = 30.0;
const MOST_CLOSED: f32 = 0.5;

/// A limb that is held out level and let go gains about this spin, in rad/s².
const FALLING_SPIN: f32 = 30.0;

/// Far more than any joint bears, and far from overflowing.
const UNBOUNDED: f32 = 1e30;

/// The speed at which to close `error`: no more than half of `braking` can stop in time.
fn closing(error: Vector, braking: f32, stride: f32) -> Vector {
    capped(error * CLOSING_RATE.min(MOST_CLOSED / stride), (braking * error.norm()).sqrt())
}

impl Body {
    /// The spin that would turn it to `wanted`, and the torque that it has for that.
    fn effort(&self, part: &Part, wanted: Rotation, [strength, friction]: [f32; 2], stride: f32) -> (Vector, f32) {
        let size = self.size(part);
        let torque = (friction + MUSCLE * strength) * part.torque * (size * size) * (size * size);
        if strength == 0.0 {
            return (Vector::zeros(), torque);
        }
        let turn = wanted * self.rotation.inverse();
        let error = turn.imag() * if turn.w < 0.0 { -2.0 } else { 2.0 };
        (closing(error, MUSCLE * strength * FALLING_SPIN, stride), torque)
    }
}

impl Solver {
    /// Lists each member's joints and then its pins, and batches them. Gives a line that stands still.
    pub(super) fn load_joints(&mut self, members: &[Member], state: &State, stride: &Stride<'_>) -> u32 {
        let list = &mut self.constraints.joints.list;
        list.clear();
        for (Member { figure, .. }, &first) in members.iter().zip(&self.firsts) {
            let parts = &state.anatomy(figure).parts;
            for (index, (body, part)) in figure.bodies.iter().zip(&**parts).enumerate().skip(1) {
                let parent = &figure.bodies[part.parent];
                let Link { offset, wanted, strength } = &figure.links[part.joint];
                let efforts = [*strength, state.options.joint_friction];
                let (spin, max_torque) = body.effort(part, parent.rotation * wanted.rotation, efforts, stride.length);
                list.push(Joint {
                    ends: [part.parent, index].map(|end| (first + end) as u32),
                    arms: [parent.arm(&parts[part.parent], offset.position), body.arm(part, Vector::zeros())],
                    apart: (body.center - parent.center).cast(),
                    spin,
                    max_torque,
                    max_force: UNBOUNDED,
                    load: body.load,
                });
            }
            for pin in &figure.pins {
                let (velocity, joint) = figure.pull(parts, pin, stride);
                list.push(Joint { ends: [self.rows.push_kinematic(velocity), (first + pin.bone) as u32], ..joint });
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
        let error = (pin.place.cast::<f64>() - body.place(part, pin.point)).cast::<f32>() + way * stride.moment;
        let velocity = way / stride.tick.dt + closing(error, pin.max_force / self.mass(parts), stride.length);
        let Link { wanted, strength, .. } = &self.links[part.joint];
        let strength = if pin.is_drive { *strength } else { 0.0 };
        let (spin, max_torque) = body.effort(part, wanted.rotation, [strength, 0.0], stride.length);
        let arm = body.arm(part, pin.point);
        let joint = Joint {
            ends: [0; 2],
            arms: [Vector::zeros(), arm],
            apart: -(body.rotation * arm),
            spin,
            max_torque,
            max_force: pin.max_force.min(UNBOUNDED),
            load: pin.load,
        };
        (capped(velocity, stride.tick.settings.max_speed), joint)
    }

    /// Moves each driven joint but the `root` toward its place on the bone that carries it, for `dt` seconds.
    pub(super) fn ease_joints(&mut self, root: usize, dt: f32) {
        for (joint, Link { offset, wanted, strength }) in self.links.iter_mut().enumerate() {
            if *strength > 0.0 && joint != root {
                let fraction = (CLOSING_RATE * strength.min(1.0) * dt).min(MOST_CLOSED);
                let [from, to] = [offset.rotation.coords, wanted.rotation.coords];
                let is_far = (offset.rotation.inverse() * wanted.rotation).w < 0.0;
                let rotation = unit_quaternion(from + (if is_far { -to } else { to } - from) * fraction);
                *offset = Pose::at(offset.position + (wanted.position - offset.position) * fraction)
                    .with_rotation(rotation)
                    .with_scale(offset.scale + (wanted.scale - offset.scale) * fraction);
            }
        }
    }
}
