//! Contacts with the speed at which they were made.

use crate::body2d::Body2;
use rapier2d::prelude::{RigidBody, Vector};
use springald_math::motion;

crate::body::rapier::contact_recorder! {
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
    rapier2d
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

    fn of(body: &RigidBody) -> Self {
        Self {
            center: body.center_of_mass(),
            cos_sin: body.cos_sin(),
            velocity: body.linvel(),
            spin: body.angvel(),
        }
    }

    fn world_point(&self, anchor: Vector) -> Vector {
        Vector::from_array(motion::world_point(self.center, self.cos_sin, anchor).into())
    }

    fn speed_along(&self, normal: Vector, point: Vector) -> f32 {
        motion::component_along(
            motion::point_velocity(self.velocity, self.spin, self.center, point),
            normal,
        )
    }
}
