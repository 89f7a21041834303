//! What the gameplay verbs need from a 3D body.

mod body;
mod built_in;

pub use crate::body::WithUp;
pub use body::{Body3, Body3Mut};
