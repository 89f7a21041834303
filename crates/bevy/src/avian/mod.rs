//! What is the same in avian2d and avian3d, of every version. They share no traits, so it takes macros.
//!
//! `plane/` and `space/` are compiled once for each version, whose module gives them `avian`, `base` and `engine`.

mod body;
mod colliders;
mod search;
mod solved;
mod step_models;
mod tree;

pub(crate) use {
    body::body, colliders::colliders, search::search, solved::solved, step_models::step_models,
    tree::walk,
};
