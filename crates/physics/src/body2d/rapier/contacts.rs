//! Contacts with the speed at which they were made.

use crate::body2d::Body2;
use rapier2d::prelude::{
    ColliderHandle, ContactManifold, NarrowPhase, RigidBodyHandle, RigidBodySet, Vector,
};
use springald_math::motion;

/// Somewhere that a body touched a collider during the last step, or lay within rapier's contact margin of one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyContact {
    /// The collider that was touched.
    pub collider: ColliderHandle,
    /// That collider's body, if it has one.
    pub body: Option<RigidBodyHandle>,
    /// On that collider's surface, in the world, as the step began. Of two points on one face, the faster closing.
    pub point: Vector,
    /// The unit normal out of that collider, toward the body asked about.
    pub normal: Vector,
    /// How fast the two were closing at `point` as the step began. 0 if they were parting, or did not push on each other.
    pub impact_speed: f32,
}

/// Remembers how bodies moved before a step, so that afterwards each contact has its true impact speed.
///
/// Once the solver has run, a body's velocity is the rebound's, and the impact is lost.
///
/// ```
/// use rapier2d::prelude::*;
/// use springald_physics::body2d::rapier::ContactRecorder;
///
/// let mut world = PhysicsWorld::new();
/// world.insert(RigidBodyBuilder::fixed(), ColliderBuilder::cuboid(50.0, 0.5));
/// let thrown = RigidBodyBuilder::dynamic().translation(Vector::Y).linvel(Vector::new(3.0, -8.0));
/// let (ball, _) = world.insert(thrown, ColliderBuilder::ball(0.5).restitution(1.0));
///
/// let mut impacts = ContactRecorder::new();
/// impacts.record(&world.bodies);
/// world.step();
/// let landing = impacts.contacts(ball, &world.bodies, &world.narrow_phase).next().unwrap();
/// assert_eq!((landing.normal, landing.impact_speed), (Vector::Y, 8.0));
/// ```
#[derive(Debug, Default)]
#[doc(alias("ContactListener", "OnCollisionEnter"))]
pub struct ContactRecorder {
    /// By the index of the body's handle.
    before: Vec<Option<(RigidBodyHandle, Approach)>>,
}

impl Clone for ContactRecorder {
    springald_math::clone_fields!(before);
}

/// One body as a step began.
#[derive(Clone, Copy, Debug)]
struct Approach {
    center: Vector,
    cos_sin: [f32; 2],
    velocity: Vector,
    spin: f32,
}

impl Approach {
    /// The ground, for a collider with no body.
    const STILL: Self =
        Self { center: Vector::ZERO, cos_sin: [1.0, 0.0], velocity: Vector::ZERO, spin: 0.0 };

    fn of(body: &rapier2d::prelude::RigidBody) -> Self {
        Self {
            center: body.center_of_mass(),
            cos_sin: body.cos_sin(),
            velocity: body.linvel(),
            spin: body.angvel(),
        }
    }

    fn speed_along(&self, normal: Vector, point: Vector) -> f32 {
        motion::component_along(
            motion::point_velocity(self.velocity, self.spin, self.center, point),
            normal,
        )
    }
}

impl ContactRecorder {
    /// Remembers nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Notes every body's motion. Call it after your verbs, just before each step.
    pub fn record(&mut self, bodies: &RigidBodySet) {
        self.before.clear();
        for (handle, body) in bodies.iter() {
            let index = handle.into_raw_parts().0 as usize;
            self.before.resize(self.before.len().max(index + 1), None);
            self.before[index] = Some((handle, Approach::of(body)));
        }
    }

    /// The contacts of `body` with rigid colliders in the step just taken, resting ones included, in rapier's order.
    ///
    /// None for a body that is not in the set. A body that was not recorded counts with the motion it has now.
    pub fn contacts<'a>(
        &'a self,
        body: RigidBodyHandle,
        bodies: &'a RigidBodySet,
        narrow_phase: &'a NarrowPhase,
    ) -> impl Iterator<Item = BodyContact> + 'a {
        let colliders = bodies.get(body).map_or(&[][..], |body| body.colliders());
        colliders.iter().flat_map(move |&own| {
            narrow_phase.contact_pairs_with(own).flat_map(move |pair| {
                let other_is_first = pair.collider2 == own;
                let collider = if other_is_first { pair.collider1 } else { pair.collider2 };
                (pair.solver_manifolds().iter()).filter_map(move |manifold| {
                    self.contact(manifold, collider, other_is_first, bodies)
                })
            })
        })
    }

    fn contact(
        &self,
        manifold: &ContactManifold,
        collider: ColliderHandle,
        other_is_first: bool,
        bodies: &RigidBodySet,
    ) -> Option<BodyContact> {
        let data = &manifold.data;
        let (own, body, normal, other_dominates) = if other_is_first {
            (data.rigid_body2, data.rigid_body1, data.normal, data.relative_dominance > 0)
        } else {
            (data.rigid_body1, data.rigid_body2, -data.normal, data.relative_dominance < 0)
        };
        let own = self.approach(own, bodies);
        let other = self.approach(body, bodies);
        // rapier keeps an anchor about the centre of mass, but in the world on a side that cannot be pushed.
        let frame = if other_dominates { Approach::STILL } else { other };
        let (point, closing) = (data.solver_contacts.iter())
            .map(|contact| {
                let anchor = if other_is_first { contact.anchor1 } else { contact.anchor2 };
                let point = Vector::from_array(
                    motion::world_point(frame.center, frame.cos_sin, anchor).into(),
                );
                (point, other.speed_along(normal, point) - own.speed_along(normal, point))
            })
            .reduce(|fastest, next| if next.1 > fastest.1 { next } else { fastest })?;
        let pushed = manifold.points.iter().any(|point| point.data.impulse > 0.0);
        let impact_speed = if pushed && closing > 0.0 { closing } else { 0.0 };
        Some(BodyContact { collider, body, point, normal, impact_speed })
    }

    fn approach(&self, handle: Option<RigidBodyHandle>, bodies: &RigidBodySet) -> Approach {
        let Some(handle) = handle else { return Approach::STILL };
        match self.before.get(handle.into_raw_parts().0 as usize) {
            Some(&Some((recorded, approach))) if recorded == handle => approach,
            _ => bodies.get(handle).map_or(Approach::STILL, Approach::of),
        }
    }
}
