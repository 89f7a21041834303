//! Reading one rigged ragdoll.

use super::anatomy::Anatomy;
use super::figure::Figure;
use super::set::State;
use super::{Grip, Pose, Vector};
use crate::ragdoll::RagdollId;
use crate::solver::refill;
use springald_math::IntoVector;
use springald_physics::rig::{PosedBone, Rig};
use springald_physics::world::RigidMotion;

/// One of a set of [`RiggedRagdolls`](super::RiggedRagdolls).
#[derive(Clone, Copy, Debug)]
pub struct RiggedRagdoll<'a> {
    id: RagdollId,
    figure: &'a Figure,
    anatomy: &'a Anatomy,
}

impl<'a> RiggedRagdoll<'a> {
    pub(super) fn new(state: &'a State, slot: usize) -> Self {
        let figure = &state.figures[slot];
        Self { id: state.id(slot), figure, anatomy: state.anatomy(figure) }
    }

    /// Its name in the set.
    pub fn id(&self) -> RagdollId {
        self.id
    }

    /// The rig that it was spawned with.
    pub fn rig(&self) -> &'a Rig {
        &self.anatomy.rig
    }

    /// Whether it has come to rest, and so costs next to nothing.
    pub fn is_asleep(&self) -> bool {
        self.figure.is_asleep()
    }

    /// In kilograms.
    pub fn mass(&self) -> f32 {
        self.figure.mass(&self.anatomy.parts)
    }

    /// The velocity of its centre of mass.
    pub fn velocity(&self) -> Vector {
        self.figure.velocity(&self.anatomy.parts)
    }

    /// Replaces `pose` with the world transform of every joint of its rig. A joint with no bone stands to the bone
    /// above it as it did at the start, and no joint is ever further from that bone than it was then.
    pub fn pose(&self, pose: &mut Vec<Pose>) {
        let Figure { bodies, links, .. } = self.figure;
        let Anatomy { parts, carriers, .. } = self.anatomy;
        refill(pose, links.len(), Pose::default());
        // They are placed from the root's middle, so that far out each is rounded only once.
        let origin = bodies[0].center;
        for (index, (body, part)) in bodies.iter().zip(&**parts).enumerate() {
            let position = match index {
                0 => body.rotation * body.arm(part, Vector::zeros()),
                _ => pose[parts[part.parent].joint].compose(&links[part.joint].offset).position,
            };
            pose[part.joint] =
                Pose::at(position).with_rotation(body.rotation).with_scale(body.scale);
        }
        for (joint, link) in links.iter().enumerate() {
            if self.rig().joints()[joint].bone.is_none() {
                pose[joint] = pose[parts[carriers[joint]].joint].compose(&link.offset);
            }
        }
        pose.iter_mut().for_each(|joint| joint.position = (origin + joint.position.cast()).cast());
    }

    /// Its bones, parents first, each to move as it now does for a tick of `dt` seconds. They make hitboxes and pushers.
    pub fn bones(&self, dt: f32) -> impl Iterator<Item = PosedBone> + Clone + use<'a> {
        self.figure.bodies.iter().zip(&*self.anatomy.parts).map(move |(body, part)| {
            let capsule = body.capsule(part);
            let turn = crate::range::capped(body.spin * dt, RigidMotion::<3>::MAX_TURN - 1.0);
            let motion = RigidMotion::turn_about(body.center.cast::<f32>(), turn);
            let ends = [-1.0, 1.0].map(|along| capsule.at(along).cast());
            PosedBone::new(
                part.joint,
                (ends, capsule.radius),
                body.rotation,
                motion.with_shift(body.velocity * dt),
            )
        })
    }

    /// A hold on the bone whose surface is nearest `point`, at that point, to [pin](super::RiggedRagdolls::pin).
    pub fn grip(&self, point: impl IntoVector<f32, 3>) -> Grip {
        let point = point.into_vector();
        let bone = self.nearest_bone(point);
        let part = &self.anatomy.parts[bone];
        Grip::new(self.id, part.joint, self.figure.bodies[bone].pose(part).to_local(point))
    }

    pub(super) fn nearest_bone(&self, point: Vector) -> usize {
        let gap = |bone: &usize| {
            let capsule = self.figure.bodies[*bone].capsule(&self.anatomy.parts[*bone]);
            let arm = (point.cast::<f64>() - capsule.center).cast::<f32>();
            (arm - capsule.half_axis * capsule.along(arm)).norm() - capsule.radius
        };
        (0..self.figure.bodies.len()).min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(0)
    }
}
