//! What simulations collide with.

mod cast;
mod filter;
mod hit;
mod probe;
mod query;

pub use cast::Cast;
pub use filter::{Filter, Layers, Material, ObjectId, Objects};
pub use hit::{Hit, Surface};
pub use probe::{Contact, Probe};
pub use query::{EmptyWorld, World};

/// The greatest coordinate or radius that worlds accept, in metres. An `f32` this large moves in steps of 64.
pub const MAX_COORDINATE: f32 = 1e9;
