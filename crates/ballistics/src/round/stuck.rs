//! An arrow that stays in what it hit.

use crate::hitbox::Hitbox;
use crate::impact::{Impact, Struck};
use springald_math::internal::{convert, direction};
use springald_math::{Checksum, Digest, Real, SVector, UnitQuaternion, Vector3};
use springald_math::{atan2, rotation_about, rotation_between};
use springald_physics::world::{ObjectId, RigidMotion, ShapePose, World};

/// A place and a heading that are fixed in an object or a hitbox, wherever that goes.
///
/// ```
/// use springald_ballistics::prelude::*;
/// use springald_ballistics::{physics::world::ShapePose, round::Stuck};
///
/// let mut world = StaticWorld::new();
/// let door = world.insert(Shape::cuboid([0.0, 1.0], [0.05, 1.0]))?;
/// let forces = Pipeline::new();
/// let flight = Round::new([-5.0, 1.5], [60.0, 0.0]).preview(&Scene::new(&forces, &world), 0.0, 0.1, 9)?;
/// let arrow = Stuck::new(&flight.impacts[0], &world, &[]).ok_or("it hit nothing")?;
///
/// world.set_pose(door, ShapePose::at([0.0, 3.0]))?;
/// assert_eq!(arrow.pose(&world, &[]).map(|pose| pose.position.y), Some(4.5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "Attachment", alias = "Decal", alias = "Embedded")]
pub struct Stuck<const D: usize> {
    host: Host,
    /// In the host's frame.
    local: ShapePose<D>,
}

springald_math::versioned!(Stuck<const D> { host, local });

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Host {
    Object(ObjectId),
    /// `earlier` counts the hitboxes before it in the list that have the same entity and tag.
    Hitbox {
        entity: u64,
        tag: u32,
        earlier: u32,
    },
}

impl<const D: usize> Stuck<D> {
    /// Sticks at `impact`, given the world and the hitboxes of the tick in which that happened. `None` if what it hit
    /// is not among them.
    ///
    /// It heads along the round's velocity or, if that is zero, straight into the surface.
    pub fn new<T: Real>(
        impact: &Impact<T, D>,
        world: &(impl World<D> + ?Sized),
        hitboxes: &[Hitbox<D>],
    ) -> Option<Self> {
        let (host, pose, motion) = match impact.struck {
            Struck::World { object, .. } => {
                (Host::Object(object), world.pose_of(object)?, world.motion_of(object))
            }
            Struck::Hitbox { entity, tag, index } => {
                let is_alike = |other: &&Hitbox<D>| (other.entity, other.tag) == (entity, tag);
                let hitbox = hitboxes.get(index as usize).filter(is_alike)?;
                let earlier = hitboxes[..index as usize].iter().filter(is_alike).count() as u32;
                (Host::Hitbox { entity, tag, earlier }, hitbox.pose(), Some(hitbox.rigid_motion()))
            }
        };
        // An instant shot has no velocity, and met its host as the tick began.
        let (heading, moment) = match direction(convert::<T, f32, D>(impact.velocity)) {
            Some(heading) => (heading, impact.fraction),
            None => (convert(-impact.normal), 0.0),
        };
        let pose = pose.moved(&motion.unwrap_or_else(RigidMotion::default), moment);
        let local = ShapePose::at(convert::<T, f32, D>(impact.local_point))
            .with_rotation(from_x_to(pose.direction_to_local(heading)));
        local.validate().is_ok().then_some(Self { host, local })
    }

    /// Where it is as this tick starts: at the point of contact, with +X along its heading. `None` once its object is
    /// removed, or no hitbox has its entity and tag.
    pub fn pose(
        &self,
        world: &(impl World<D> + ?Sized),
        hitboxes: &[Hitbox<D>],
    ) -> Option<ShapePose<D>> {
        let host = match self.host {
            Host::Object(object) => world.pose_of(object)?,
            Host::Hitbox { entity, tag, earlier } => {
                let mut alike = hitboxes.iter().filter(|it| (it.entity, it.tag) == (entity, tag));
                alike.nth(earlier as usize)?.pose()
            }
        };
        let position = host.to_world(self.local.position);
        Some(ShapePose::at(position).with_rotation(host.rotation * self.local.rotation))
    }

    /// The object, if it is stuck in the world.
    pub fn object(&self) -> Option<ObjectId> {
        if let Host::Object(object) = self.host { Some(object) } else { None }
    }

    /// The entity, if it is stuck in a hitbox.
    pub fn entity(&self) -> Option<u64> {
        if let Host::Hitbox { entity, .. } = self.host { Some(entity) } else { None }
    }
}

fn from_x_to<const D: usize>(heading: SVector<f32, D>) -> UnitQuaternion<f32> {
    if D == 2 {
        rotation_about(Vector3::z(), atan2(heading[1], heading[0]))
    } else {
        rotation_between(Vector3::x(), heading.fixed_resize::<3, 1>(0.0))
    }
}

impl<const D: usize> Digest for Stuck<D> {
    fn digest(&self, sum: &mut Checksum) {
        match self.host {
            Host::Object(object) => sum.add(&(0_u8, object)),
            Host::Hitbox { entity, tag, earlier } => sum.add(&(1_u8, entity, tag, earlier)),
        };
        sum.add(&self.local);
    }
}
