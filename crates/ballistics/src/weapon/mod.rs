//! Spread, emitters and weapon policies.

mod inheritance;

pub use inheritance::Inheritance;
