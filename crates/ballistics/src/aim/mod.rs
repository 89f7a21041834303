//! Aiming: closed forms, and a solver for any forces.

mod intercept;
mod launch;
mod lead;
mod path;
mod range;
mod throw;

pub use intercept::{Intercept, intercept};
pub use launch::{Launch, Loft};
pub use lead::Lead;
pub use path::{Path, Walk};
pub use range::{BestRange, Landing, best_range};
pub use throw::Throw;
