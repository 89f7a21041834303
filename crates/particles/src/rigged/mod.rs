//! Ragdolls for real characters: a [rig](springald_physics::rig)'s bones, as rigid capsules that collide with the
//! world, with themselves and with each other.
//!
//! [`RiggedRagdolls`] holds any number, of any rigs. Each starts in the pose and motion that its animation had, and
//! gives a pose back for every joint.
//!
//! ```
//! use springald_particles::rigged::{RiggedOptions, RiggedRagdolls};
//! use springald_physics::rig::{Rig, RigBone, RigJoint};
//! use springald_physics::world::{Shape, ShapePose, StaticWorld};
//!
//! let mut world = StaticWorld::new();
//! world.insert(Shape::cuboid([0.0, -1.0, 0.0], [50.0, 1.0, 50.0]))?;
//!
//! let link = RigBone::capsule([0.0; 3], [0.1, 0.4, 0.0], 0.08);
//! let joint = |index: usize| RigJoint::new("link", index.checked_sub(1), ShapePose::at([0.1, 0.4, 0.0]));
//! let worm = Rig::new((0..5).map(|index| joint(index).with_bone(link)))?;
//!
//! let mut pose = worm.bind_pose().to_vec();
//! let mut fallen = RiggedRagdolls::new(RiggedOptions::default())?;
//! let body = fallen.spawn(&worm, &pose, &pose, 1.0 / 60.0)?;
//! while fallen.step(&world, 1.0 / 60.0)?.awake > 0 {}
//!
//! fallen.get(body).unwrap().pose(&mut pose);
//! assert!(pose.iter().all(|joint| joint.position.y < 0.3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod actions;
mod anatomy;
mod figure;
mod islands;
mod options;
mod set;
mod sleep;
mod solver;
mod step;
mod view;

pub use actions::Grip;
pub use options::RiggedOptions;
pub use set::RiggedRagdolls;
pub use view::RiggedRagdoll;

type Vector = springald_math::Vector3<f32>;
type Rotation = springald_math::UnitQuaternion<f32>;
type Pose = springald_physics::world::ShapePose<3>;
