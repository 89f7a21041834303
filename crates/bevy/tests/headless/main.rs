//! The crate in a headless `App`, with real avian.

#[path = "../../../physics/tests/rapier/agreement.rs"]
mod agreement;
mod colliders_2d;
mod colliders_3d;
mod game;
mod gizmos;
mod hitboxes;
mod preludes;
mod step_models;
mod swarm;
mod swarm_on_avian;
mod tree;
mod verbs;
mod verbs_3d;

/// How many random questions `agreement` asks. This build is not optimised.
const QUESTIONS: usize = 400;
