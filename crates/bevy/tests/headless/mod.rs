//! The crate in a headless `App`, with real avian. Each version has a package that compiles these, and names its modules.

#[path = "../../../physics/tests/rapier/agreement.rs"]
mod agreement;
mod characters;
mod colliders_2d;
mod colliders_3d;
mod game;
mod gizmos;
mod hitboxes;
mod level;
mod meshes;
mod preludes;
mod reflect;
mod rigs;
mod step_models;
mod swarm;
mod swarm_on_avian;
mod tree;
mod verbs;
mod verbs_3d;
