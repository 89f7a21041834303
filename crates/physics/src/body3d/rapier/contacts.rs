//! Contacts with the speed at which they were made.

use rapier3d::prelude::{RigidBody, Rotation, Vector};
use springald_math::{AnyRotation, IntoVector, motion};

crate::body::rapier::contact_recorder! {
    /// ```
    /// use rapier3d::prelude::*;
    /// use springald_physics::body3d::rapier::ContactRecorder;
    ///
    /// let mut world = PhysicsWorld::new();
    /// world.insert(RigidBodyBuilder::fixed(), ColliderBuilder::cuboid(50.0, 0.5, 50.0));
    /// let thrown = RigidBodyBuilder::dynamic().translation(Vector::Y).linvel(Vector::new(3.0, -8.0, 1.0));
    /// let (ball, _) = world.insert(thrown, ColliderBuilder::ball(0.5));
    ///
    /// let mut impacts = ContactRecorder::new();
    /// impacts.record(&world.bodies);
    /// world.step();
    /// let landing = impacts.contacts(ball, &world.bodies, &world.narrow_phase).next().unwrap();
    /// assert_eq!((landing.normal, landing.impact_speed), (Vector::Y, 8.0));
    /// ```
    rapier3d
}

/// One body as a step began.
#[derive(Clone, Copy, Debug)]
struct Approach {
    center: Vector,
    rotation: Rotation,
    velocity: Vector,
    spin: Vector,
}

impl Approach {
    /// The ground, for a collider with no body.
    const STILL: Self = Self {
        center: Vector::ZERO,
        rotation: Rotation::IDENTITY,
        velocity: Vector::ZERO,
        spin: Vector::ZERO,
    };

    fn of(body: &RigidBody) -> Self {
        Self {
            center: body.center_of_mass(),
            rotation: *body.rotation(),
            velocity: body.linvel(),
            spin: body.angvel(),
        }
    }

    fn world_point(&self, anchor: Vector) -> Vector {
        let arm = self.rotation.into_unit_quaternion() * anchor.into_vector();
        self.center + Vector::from_array(arm.into())
    }

    fn speed_along(&self, normal: Vector, point: Vector) -> f32 {
        let velocity = motion::point_velocity_3d(self.velocity, self.spin, self.center, point);
        motion::component_along(velocity, normal)
    }
}
