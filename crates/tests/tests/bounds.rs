//! What a game may assume of the public types. Losing any of it would break a released program.

use springald::prelude::*;
use springald::{ballistics, math, orbits, particles};
use std::fmt::Debug;

/// Fits in an engine's resource, and rolls back.
fn is_state<T: Clone + Debug + Digest + Send + Sync + Unpin + 'static>() {}
fn is_shared<T: Debug + Send + Sync + 'static>() {}
fn is_error<T: std::error::Error + Send + Sync + 'static>() {}

// The compiler is the check: this does not build unless every bound holds.
const _: &[fn()] = &[
    is_state::<Rng>,
    is_state::<FixedStep<f32>>,
    is_state::<Projectile<f64, 3>>,
    is_state::<RigidBody2<f32>>,
    is_state::<RigidBody3<f32>>,
    is_state::<StaticWorld<2>>,
    is_state::<StaticWorld<3>>,
    is_state::<Round<f32, 3, u8>>,
    is_state::<Shot<f32, 2>>,
    is_state::<Swarm<3, u8>>,
    is_state::<History<3>>,
    is_state::<ballistics::terrain::TrajectoryRunner<f64>>,
    is_state::<JumpTimer<f32>>,
    is_state::<JumpTimer<f32, 3>>,
    is_state::<springald::verbs::MotionSnapshot3<f32>>,
    is_state::<BouncingSphere>,
    is_state::<SpherePile>,
    is_state::<JointedSpheres>,
    is_state::<Ragdolls>,
    is_state::<Cloth>,
    is_state::<OrbitBatch>,
    is_shared::<Events<3, u8>>,
    is_shared::<Ballistics<f32, 3>>,
    is_error::<math::InvalidValue>,
    is_error::<math::geometry::PolygonError>,
    is_error::<springald::physics::world::WorldError>,
    is_error::<springald::physics::import::ImportError>,
    is_error::<AimError<3>>,
    is_error::<ballistics::hitbox::HistoryError>,
    is_error::<particles::ParticleError>,
    is_error::<orbits::OrbitError>,
];
