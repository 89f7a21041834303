//! Gameplay physics with the same bits on x86-64, ARM64 and WebAssembly: walk, shoot, aim, bounce, drive, drape and orbit.
//!
//! ```
//! use springald::prelude::*;
//!
//! let forces = Pipeline::new().with(UniformGravity::earth()).with(QuadraticDrag::new(0.47, 0.01)?);
//! let mut world = StaticWorld::new();
//! world.insert(Shape::cuboid([0.0, -1.0, 0.0], [500.0, 1.0, 500.0]))?;
//!
//! let mut swarm = Swarm::new();
//! let mut events = Events::new();
//! swarm.spawn(Round::new([0.0, 2.0, 0.0], [40.0, 30.0, 0.0]).with_mass(5.0))?;
//! while events.hits().len() == 0 {
//!     swarm.step(&Scene::new(&forces, &world), 0.0, 1.0 / 60.0, &mut events)?;
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! This crate only re-exports. Each layer is also a crate of its own, such as `springald-verbs`.
//!
//! | Layer | Job |
//! |---|---|
//! | [`math`] | Portable functions, random numbers, checksums, segment casts |
//! | [`physics`] | The force pipeline, the world that everything collides with, and rigs |
//! | [`ballistics`] | Aiming, rounds, swarms, hitboxes, splash, lag compensation |
//! | [`verbs`] | `jump_off`, `drive_along`, `will_enter` and the rest, on any 2D or 3D body |
//! | [`character`] | A character controller, in 2D and 3D, and crowds |
//! | [`particles`] | Bouncing spheres, ropes, ragdolls and cloth |
//! | [`orbits`] | Leapfrog batches, orbital elements and Kepler propagation |
//!
//! | Feature | Adds |
//! |---|---|
//! | `world-2d`, `world-3d` (default) | `StaticWorld` in that dimension |
//! | `derive` (default) | `math::Rollback`, a derive for a game's own state |
//! | `import` | Levels from OBJ, glTF, PNG and RAW files |
//! | `tiled`, `ldtk` | Levels from those editors, in 2D |
//! | `parallel` | Swarms, crowds, ragdolls, piles, orbits, mesh builds and batches of casts on rayon's threads |
//! | `serde` | Snapshots of every simulation |
//! | `glam-032`, `glam-033`, `glam-034` | glam's vectors as arguments |
//! | `parry2d-031`, `parry3d-031` | Any parry shape in a `StaticWorld` |
//! | `parry2d-027`, `parry3d-027` | The same for the parry of avian 0.7 |
//! | `rapier2d-036`, `rapier3d-036` | rapier's colliders as worlds, and verbs on its bodies |
//! | `enhanced-determinism` | The same bits from parry and rapier too, at the cost of glam's SIMD |

#![cfg_attr(docsrs, feature(doc_cfg))]

pub use springald_ballistics as ballistics;
pub use springald_character as character;
pub use springald_math::{self as math, nalgebra};
pub use springald_orbits as orbits;
pub use springald_particles as particles;
pub use springald_physics as physics;
pub use springald_verbs as verbs;

/// What most games use: the preludes of [`physics`], [`ballistics`], [`verbs`] and [`particles`], and the orbits.
pub mod prelude {
    pub use crate::ballistics::prelude::*;
    pub use crate::orbits::{Orbit, OrbitBatch, OrbitState};
    pub use crate::particles::prelude::*;
    pub use crate::verbs::prelude::*;
}

/// The types that everyday calls return, from every layer: `use springald::answers::{Hit, ObjectId};`.
///
/// They are apart from the [`prelude`], since a game is likely to have a `Hit` or a `Frame` of its own.
pub mod answers {
    pub use crate::ballistics::answers::*;
    pub use crate::character::CharacterContact;
    pub use crate::orbits::{OrbitError, OrbitState};
    pub use crate::particles::answers::*;
    pub use crate::verbs::answers::*;
}
