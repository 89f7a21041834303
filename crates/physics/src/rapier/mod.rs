//! rapier's colliders as a [`World`](crate::world::World), read where they lie.
//!
//! | To see | Pass |
//! |---|---|
//! | Every collider but sensors | rapier's `PhysicsWorld` itself |
//! | What a rapier `QueryFilter` admits | rapier's `QueryPipeline` itself |
//! | Materials, or a filter that threads can share | [`Colliders`] |
//!
//! A collider's layers are its collision groups' memberships, and [`ObjectId`](crate::world::ObjectId)
//! converts to and from `ColliderHandle`. As with rapier's own queries, a collider that was added or
//! moved is found after the next `step` or `detect_collisions`. It stands still during a tick, but a hit tells its
//! body's velocity.
//!
//! ```
//! # #[cfg(feature = "rapier3d-036")] {
//! use rapier3d::prelude::*;
//! use springald_physics::world::World;
//!
//! let mut physics = PhysicsWorld::new();
//! let floor = physics.insert_collider(ColliderBuilder::cuboid(50.0, 0.5, 50.0), None);
//! physics.step();
//!
//! let hit = physics.sweep_sphere([0.0, 9.0, 0.0], [0.0, -7.0, 0.0], 0.5).unwrap();
//! assert_eq!((hit.distance, hit.surface.object.into()), (8.0, floor));
//! # }
//! ```

mod colliders;
mod engine;

#[cfg(feature = "rapier2d-036")]
mod plane {
    super::engine::engine!(rapier2d, parry2d_031, 2);

    fn turn(angular_velocity: f32) -> [f32; 3] {
        [0.0, 0.0, angular_velocity]
    }
}
#[cfg(feature = "rapier3d-036")]
mod space {
    super::engine::engine!(rapier3d, parry3d_031, 3);

    fn turn(angular_velocity: rapier3d::math::Vector) -> [f32; 3] {
        angular_velocity.to_array()
    }
}

pub use colliders::Colliders;
