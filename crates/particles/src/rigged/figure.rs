//! The state of one rigged ragdoll.

use super::anatomy::{Anatomy, Part};
use super::{Pose, Rotation, Vector};
use crate::state::state;
use crate::{ParticleError, range};
use springald_math::internal::{check, unit_quaternion};
use springald_math::{Aabb, Checksum, Digest, Vector3};
use springald_physics::rig::{Rig, RigError};
use springald_physics::world::RigidMotion;
use springald_physics::world::internal::fraction_along;

/// The contacts that one bone remembers. Any more start each step from no force.
const MAX_TOUCHES: usize = 8;

/// The most pins in one figure.
pub(super) const MAX_PINS: usize = 64;

/// Of a bone in the world, in metres: its radius, and any line within it or to a joint.
const RADIUS: core::ops::RangeInclusive<f64> = 1e-3..=100.0;
const REACH: core::ops::RangeInclusive<f64> = 0.0..=1e3;

/// What a bone touches: the world or a pusher, or a bone of some figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub(super) struct Other(u32);

impl Other {
    pub(super) const WORLD: Self = Self(u32::MAX);

    #[inline]
    pub(super) fn bone(slot: usize, bone: usize) -> Self {
        Self((slot * Rig::MAX_BONES + bone) as u32)
    }

    #[inline]
    pub(super) fn slot(self) -> Option<usize> {
        (self != Self::WORLD).then_some(self.0 as usize / Rig::MAX_BONES)
    }
}

/// A contact that bore a load in the last step. The next starts from its force.
#[derive(Clone, Copy, Debug)]
pub(super) struct Touch {
    pub other: Other,
    /// Where on the bone's axis, from −1 to 1.
    pub along: f32,
    /// On the bone, in newtons.
    pub force: Vector,
}

springald_math::versioned!(Touch { other, along, force });

impl Digest for Touch {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&(self.other.0, self.along, self.force));
    }
}

/// What a joint bore in the last step, in newtons and newton-metres. The next starts from these.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Load {
    pub force: Vector,
    /// Of its friction or its drive.
    pub torque: Vector,
    /// Of its limits: bend, sideways and twist.
    pub limits: Vector,
}

springald_math::versioned!(Load { force, torque, limits });

impl Digest for Load {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&[self.force, self.torque, self.limits]);
    }
}

state! {
    pub(super) struct Body as "Bone" {
        pub center: Vector3<f64>,
        /// Its joint's, as is the scale.
        pub rotation: Rotation,
        pub scale: f32,
        pub velocity: Vector,
        pub spin: Vector,
        /// Of the joint to its parent.
        pub load: Load,
        /// Those that are there come first.
        pub touches: [Option<Touch>; MAX_TOUCHES],
        /// Where it last came to rest, and whether it left such a place in the last step.
        pub rest_center: Vector3<f64>,
        pub rest_rotation: Rotation,
        pub has_stirred: bool,
    }
}

/// A bone in the world.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Capsule {
    pub center: Vector3<f64>,
    pub half_axis: Vector,
    pub half_length: f32,
    pub radius: f32,
}

impl Capsule {
    /// All that is within `margin` of it, whatever the rounding.
    #[inline]
    pub(super) fn bounds(&self, margin: f32) -> Aabb<f32, 3> {
        let center = self.center.cast::<f32>();
        let reach = self.radius + margin + 4.0 * f32::EPSILON * center.amax();
        Aabb::around(center, self.half_axis.abs().add_scalar(reach))
    }

    /// Where its axis is nearest the end of `arm`, which leads from its middle.
    #[inline]
    pub(super) fn along(&self, arm: Vector) -> f32 {
        2.0 * fraction_along(arm + self.half_axis, self.half_axis * 2.0) - 1.0
    }

    #[inline]
    pub(super) fn at(&self, along: f32) -> Vector3<f64> {
        self.center + (self.half_axis * along).cast()
    }
}

impl Body {
    /// The bone `part`, whose joint has gone from one pose to the other in `dt`.
    fn new(part: &Part, poses: [&Pose; 2], dt: f32) -> Self {
        let [before, center] = poses.map(|pose| {
            let arm = unit_quaternion(pose.rotation.coords) * part.center;
            pose.position.cast::<f64>() + (arm * (pose.scale / part.bind_scale)).cast()
        });
        let rotation = unit_quaternion(poses[1].rotation.coords);
        Self {
            center,
            rotation,
            scale: poses[1].scale,
            velocity: range::capped(
                (center - before).cast::<f32>() / dt,
                *range::SPEED.end() as f32,
            ),
            spin: range::capped(
                RigidMotion::between(poses[0], poses[1]).turn / dt,
                *range::SPEED.end() as f32,
            ),
            load: Load::default(),
            touches: [None; MAX_TOUCHES],
            rest_center: center,
            rest_rotation: rotation,
            has_stirred: true,
        }
    }

    /// The metres to one of its model's units.
    #[inline]
    pub(super) fn size(&self, part: &Part) -> f32 {
        self.scale / part.bind_scale
    }

    #[inline]
    pub(super) fn mass(&self, part: &Part) -> f32 {
        let size = self.size(part);
        part.mass * size * size * size
    }

    #[inline]
    pub(super) fn inertia(&self, part: &Part) -> f32 {
        self.mass(part) * (part.inertia * self.size(part) * self.size(part))
    }

    #[inline]
    pub(super) fn capsule(&self, part: &Part) -> Capsule {
        let size = self.size(part);
        let half_axis = self.rotation * (part.half_axis * size);
        Capsule {
            center: self.center,
            half_axis,
            half_length: half_axis.norm(),
            radius: part.radius * size,
        }
    }

    /// From its middle to `point` of its joint's frame, on that frame's axes.
    #[inline]
    pub(super) fn arm(&self, part: &Part, point: Vector) -> Vector {
        point * self.scale - part.center * self.size(part)
    }

    /// Where `point` of its joint's frame is.
    #[inline]
    pub(super) fn place(&self, part: &Part, point: Vector) -> Vector3<f64> {
        self.center + (self.rotation * self.arm(part, point)).cast()
    }

    /// Its joint's.
    pub(super) fn pose(&self, part: &Part) -> Pose {
        let position = self.place(part, Vector::zeros()).cast::<f32>();
        Pose::at(position).with_rotation(self.rotation).with_scale(self.scale)
    }

    #[inline]
    pub(super) fn touches(&self) -> impl Iterator<Item = &Touch> + Clone {
        self.touches.iter().map_while(Option::as_ref)
    }

    #[inline]
    pub(super) fn remember(&mut self, touch: Touch) {
        if let Some(place) = self.touches.iter_mut().find(|place| place.is_none()) {
            *place = Some(touch);
        }
    }

    pub(super) fn rest_here(&mut self) {
        self.rest_center = self.center;
        self.rest_rotation = self.rotation;
    }

    fn validate(&self, part: &Part) -> Result<(), ParticleError> {
        let size = check::positive("scale", self.size(part))?;
        check::within("a bone's radius", part.radius * size, RADIUS)?;
        check::within(
            "a bone's reach",
            (part.center.norm() + part.half_axis.norm()) * size,
            REACH,
        )?;
        check::positive("a bone's inertia", self.inertia(part))?;
        for (center, rotation) in
            [(self.center, self.rotation), (self.rest_center, self.rest_rotation)]
        {
            let position = range::position("position", center.cast::<f32>())?;
            Pose::at(position).with_rotation(rotation).with_scale(self.scale).validate()?;
        }
        range::velocity(self.velocity)?;
        check::vector_within("spin", self.spin, range::VELOCITY)?;
        let Load { force, torque, limits } = self.load;
        let forces = self.touches().map(|touch| touch.force).chain([force, torque, limits]);
        forces.into_iter().try_for_each(|force| check::vector("force", force).map(drop))?;
        self.touches()
            .try_for_each(|touch| check::within("along", touch.along, -1.0..=1.0).map(drop))?;
        Ok(())
    }
}

state! {
    /// How a joint stands to the bone that carries it. The root bone's stands in the world instead.
    pub(super) struct Link as "Joint" {
        /// A joint with a bone of its own takes only its position from this.
        pub offset: Pose,
        /// What it is driven toward, and how hard.
        pub wanted: Pose,
        pub strength: f32,
    }
}

state! {
    /// A point of a bone that the game holds.
    pub(super) struct Pin as "Pin" {
        pub bone: usize,
        /// In the frame of the bone's joint.
        pub point: Vector,
        /// Where it was to be at the end of the last step, and where at the end of the next.
        pub place: Vector,
        pub target: Vector,
        pub max_force: f32,
        /// Whether it is what drives the root, and so turns it too.
        pub is_drive: bool,
        pub load: Load,
    }
}

state! {
    #[derive(Default)]
    pub(super) struct Figure as "Figure" {
        pub generation: u32,
        /// Its place among the set's rigs; `None` in a slot that is vacant.
        pub rig: Option<usize>,
        /// For each of its parts.
        pub bodies: Vec<Body> as Bounded,
        /// For each of its joints.
        pub links: Vec<Link> as Bounded,
        pub pins: Vec<Pin> as Bounded,
        /// For how many seconds no bone has stirred; `None` while it sleeps.
        pub stillness: Option<f32>,
        /// For how many seconds no bone has been fast.
        pub trembling: f32,
        /// While it sleeps, the checksum of the contacts that it fell asleep on.
        pub bed: u64,
        /// For how many seconds a bone has been through a surface, or may have; `None` if none is.
        pub tangled: Option<f32>,
    }
}

impl Figure {
    /// Fills a vacant slot with joints that have gone from one of `poses` to the other in `dt`, or leaves it as it was.
    pub(super) fn fill(
        &mut self,
        anatomy: &Anatomy,
        poses: [&[Pose]; 2],
        dt: f32,
    ) -> Result<(), ParticleError> {
        poses.iter().try_for_each(|pose| anatomy.rig.validate(pose))?;
        let body = |part: &Part| Body::new(part, poses.map(|pose| &pose[part.joint]), dt);
        let link = |offset: Pose| Link { offset, wanted: offset, strength: 0.0 };
        self.bodies.extend(anatomy.parts.iter().map(body));
        self.links.extend(anatomy.offsets(poses[1]).map(link));
        self.validate(anatomy).inspect_err(|_| self.clear_lists())?;
        self.wake();
        self.tangled = Some(0.0);
        Ok(())
    }

    /// Its slot once it has gone. The lists keep their room, so that the next figure there allocates nothing.
    pub(super) fn into_vacant(mut self) -> Self {
        self.clear_lists();
        let Self { generation, bodies, links, pins, .. } = self;
        Self { generation: generation + 1, bodies, links, pins, ..Self::default() }
    }

    fn clear_lists(&mut self) {
        self.bodies.clear();
        self.links.clear();
        self.pins.clear();
    }

    #[inline]
    pub(super) fn is_awake(&self) -> bool {
        self.rig.is_some() && self.stillness.is_some()
    }

    #[inline]
    pub(super) fn is_asleep(&self) -> bool {
        self.rig.is_some() && self.stillness.is_none()
    }

    pub(super) fn wake(&mut self) {
        self.stillness = Some(0.0);
        self.trembling = 0.0;
        self.bed = 0;
    }

    /// The slots of the other figures that it remembers touching, some of them several times.
    pub(super) fn touched(&self) -> impl Iterator<Item = Option<usize>> {
        self.bodies.iter().flat_map(Body::touches).map(|touch| touch.other.slot())
    }

    pub(super) fn mass(&self, parts: &[Part]) -> f32 {
        self.bodies.iter().zip(parts).map(|(body, part)| body.mass(part)).sum()
    }

    /// That of its centre of mass.
    pub(super) fn velocity(&self, parts: &[Part]) -> Vector {
        let momentum: Vector =
            self.bodies.iter().zip(parts).map(|(body, part)| body.velocity * body.mass(part)).sum();
        momentum / self.mass(parts)
    }

    /// Checks that a joint at `offset` from its carrier is within reach of that.
    pub(super) fn validate_offset(
        &self,
        anatomy: &Anatomy,
        joint: usize,
        offset: &Pose,
    ) -> Result<(), ParticleError> {
        let named = |cause| RigError::BadJoint { joint, cause };
        offset.validate().map_err(named)?;
        if anatomy.parts.iter().skip(1).any(|part| part.joint == joint) {
            let scale = self.bodies[anatomy.carriers[joint]].scale;
            check::within(
                "its distance from the bone above",
                offset.position.norm() * scale,
                REACH,
            )
            .map_err(named)?;
        }
        Ok(())
    }

    pub(super) fn validate(&self, anatomy: &Anatomy) -> Result<(), ParticleError> {
        range::same_length("bodies", self.bodies.len(), anatomy.parts.len())?;
        range::same_length("links", self.links.len(), anatomy.carriers.len())?;
        self.bodies.iter().zip(&*anatomy.parts).try_for_each(|(body, part)| body.validate(part))?;
        for (joint, link) in self.links.iter().enumerate() {
            self.validate_offset(anatomy, joint, &link.offset)?;
            self.validate_offset(anatomy, joint, &link.wanted)?;
            check::within("strength", link.strength, range::STRENGTH)?;
        }
        check::count("pins", self.pins.len(), 0..=MAX_PINS + 1)?;
        self.pins.iter().try_for_each(|pin| self.validate_pin(pin))?;
        self.validate_clocks()
    }

    pub(super) fn validate_clocks(&self) -> Result<(), ParticleError> {
        check::non_negative("stillness", self.stillness.unwrap_or(0.0))?;
        check::within("trembling", self.trembling, 0.0..=60.0)?;
        check::non_negative("tangled", self.tangled.unwrap_or(0.0))?;
        Ok(())
    }

    pub(super) fn validate_pin(&self, pin: &Pin) -> Result<(), ParticleError> {
        check::count("a pin's bone", pin.bone, 0..=self.bodies.len() - 1)?;
        check::within(
            "a pin's distance from its joint",
            pin.point.norm() * self.bodies[pin.bone].scale,
            REACH,
        )?;
        range::position("target", pin.target)?;
        range::position("place", pin.place)?;
        check::non_negative("max_force", pin.max_force)?;
        check::vector("force", pin.load.force + pin.load.torque + pin.load.limits)?;
        Ok(())
    }
}

impl Anatomy {
    /// How each joint of `pose` stands to its carrier; the root bone's, to the world.
    pub(super) fn offsets(&self, pose: &[Pose]) -> impl Iterator<Item = Pose> {
        self.carriers.iter().enumerate().map(|(joint, &carrier)| {
            let is_root = joint == self.parts[0].joint;
            let frame = if is_root { Pose::default() } else { pose[self.parts[carrier].joint] };
            frame.relative(&pose[joint])
        })
    }
}
