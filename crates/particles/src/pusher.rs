//! Moving spheres, capsules and boxes that shove particles aside.

use crate::range;
use springald_math::internal::check;
use springald_math::{Aabb, IntoVector, InvalidValue, Vector3};
use springald_physics::rig::PosedBone;
use springald_physics::world::internal::{Approach, Mover, Moving};
use springald_physics::world::{Contact, Probe, RigidMotion, Solid, Surface};

/// The most pushers in one step. Each is tested against every group of particles that is awake.
pub const MAX_PUSHERS: usize = 4096;

/// A sphere, capsule or box that moves during one step, such as a character's limb or a cannonball.
///
/// It pushes particles at any speed, and nothing pushes back. The world wins if the two disagree.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias("KinematicCollider", "ClothSphereColliderPair"))]
pub struct Pusher {
    body: Body,
    /// Everything that it covers during the step.
    bounds: Aabb<f32, 3>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Body {
    /// A capsule whose ends each go their own way.
    Stretching {
        from: [Vector3<f32>; 2],
        to: [Vector3<f32>; 2],
        radius: f32,
    },
    Rigid {
        solid: Solid<3>,
        motion: RigidMotion<3>,
    },
}

impl Pusher {
    /// It disturbs no sphere whose centre is further than this many radii from its bounds.
    pub(crate) const WAKING_REACH: f32 = 1.1;

    /// A sphere whose centre moves from `from` to `to`.
    pub fn sphere(from: impl IntoVector<f32, 3>, to: impl IntoVector<f32, 3>, radius: f32) -> Self {
        Self::capsule([from.into_vector(); 2], [to.into_vector(); 2], radius)
    }

    /// A capsule whose two ends move, each in a straight line, from `from` to `to`.
    pub fn capsule<V: IntoVector<f32, 3>>(from: [V; 2], to: [V; 2], radius: f32) -> Self {
        let from = from.map(V::into_vector);
        let to = to.map(V::into_vector);
        let bounds = Aabb::from_points(from.iter().chain(&to)).grow([radius; 3]);
        Self { body: Body::Stretching { from, to, radius }, bounds }
    }

    /// A solid that makes `motion` in the step, turning included. A hitbox gives both:
    /// `Pusher::solid(hitbox.solid(), hitbox.rigid_motion())`.
    pub fn solid(solid: Solid<3>, motion: RigidMotion<3>) -> Self {
        let bounds = Moving::new(solid, motion).bounds([0.0, 1.0]);
        Self { body: Body::Rigid { solid, motion }, bounds }
    }

    /// One of a rig's [bones](springald_physics::rig::Rig::bones), moving and turning as that does.
    pub fn bone(bone: &PosedBone) -> Self {
        Self::solid(Solid::Capsule { ends: bone.ends, radius: bone.radius }, bone.motion)
    }

    pub(crate) fn validate_all(pushers: &[Self]) -> Result<(), InvalidValue> {
        check::count("pushers", pushers.len(), 0..=MAX_PUSHERS)?;
        pushers.iter().try_for_each(Self::validate)
    }

    fn validate(&self) -> Result<(), InvalidValue> {
        let in_range = |point| range::position("a pusher's position", point).map(drop);
        match &self.body {
            Body::Stretching { from, to, radius } => {
                check::within("a pusher's radius", *radius, 0.0..=*range::RADIUS.end())?;
                from.iter().chain(to).try_for_each(in_range)
            }
            Body::Rigid { solid, motion } => {
                solid.validate().and(motion.validate())?;
                [&self.bounds.min, &self.bounds.max].into_iter().try_for_each(in_range)
            }
        }
    }

    #[inline]
    pub(crate) fn bounds(&self) -> Aabb<f32, 3> {
        self.bounds
    }

    /// Its motion, if it turns as one body.
    #[inline]
    pub(crate) fn turn(&self) -> Option<RigidMotion<3>> {
        match self.body {
            Body::Rigid { motion, .. } if motion.turns() => Some(motion),
            _ => None,
        }
    }

    /// Meets a sphere that leaves `start` at fraction `since` of the step, and moves by `motion` in the rest of it.
    #[inline]
    pub(crate) fn approach(
        &self,
        start: Vector3<f64>,
        motion: Vector3<f64>,
        radius: f32,
        since: f32,
    ) -> Approach<3> {
        self.moving().approach(&Mover::sphere(start, start + motion, radius.into()), [since, 1.0])
    }

    /// Its nearest point to `probe`, with that point's mean velocity until the moment `until` of a step of `dt`.
    pub(crate) fn contact(
        &self,
        probe: &Probe<3>,
        surface: Surface,
        until: f32,
        dt: f32,
    ) -> Contact<3> {
        let mover = Mover::new(&probe.at_rest());
        let moments = [probe.moment, until].map(f64::from);
        let (gap, mut motion) = self.moving().gap_at(&mover, moments[0]);
        let mut contact = gap.to_contact(mover.start, surface);
        if let Some(turn) = self.turn().filter(|_| moments[0] < moments[1]) {
            let point = contact.point.cast();
            motion = (turn.carry(point, moments) - point) / (moments[1] - moments[0]);
        }
        contact.surface_velocity = motion.cast() / dt;
        contact
    }

    /// The furthest that any part of it moves in the step.
    pub(crate) fn travel(&self) -> f32 {
        match self.body {
            Body::Stretching { from, to, .. } => {
                (to[0] - from[0]).norm().max((to[1] - from[1]).norm())
            }
            Body::Rigid { solid, motion } => {
                let arm =
                    (solid.center() - motion.pivot).norm() + 0.5 * solid.bounds().size().norm();
                motion.shift.norm() + motion.turn.norm() * arm
            }
        }
    }

    #[inline]
    fn moving(&self) -> Moving<3> {
        match self.body {
            Body::Stretching { from, to, radius } => Moving::capsule(from, to, radius),
            Body::Rigid { solid, motion } => Moving::new(solid, motion),
        }
    }

    /// Whether it touches a sphere at rest, and is not merely lying against it.
    pub(crate) fn disturbs(&self, center: Vector3<f32>, radius: f32) -> bool {
        let is_still = match self.body {
            Body::Stretching { from, to, .. } => from == to,
            Body::Rigid { motion, .. } => motion.is_none(),
        };
        let slack = if is_still { -0.1 } else { 0.05 };
        self.bounds().grow([Self::WAKING_REACH * radius; 3]).contains(center)
            && self.approach(center.cast(), Vector3::zeros(), radius, 0.0).gap
                <= (slack * radius).into()
    }
}
