//! What is promised of the library as a whole.

mod bots;
mod bounds;
mod character_verbs;
mod imports;
mod limits;
mod manual;
#[cfg(feature = "integrations")]
mod on_rapier;
mod rigs;
mod rollback;
mod saved;
mod scenes;
mod soak;
mod swinging;
