//! What is the same in avian2d and avian3d 0.7. They share no traits, so it takes macros.

mod body;
mod colliders;
mod search;
mod step_models;
mod tree;

pub(crate) use body::{body, write};
pub(crate) use {colliders::colliders, search::search, step_models::step_models, tree::walk};

use bevy::prelude::Component;
use springald::physics::world::Material;

/// What a collider is made of, for impact rules and hits to read. On a rigid body, it stands for each
/// of its colliders that has none. The default is material 0.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MadeOf(pub Material);
