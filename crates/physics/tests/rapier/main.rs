//! rapier's colliders as worlds, against closed forms and against `StaticWorld`.

#![cfg(any(feature = "rapier2d-036", feature = "rapier3d-036"))]

mod agreement;
#[cfg(all(feature = "rapier2d-036", feature = "rapier3d-036"))]
mod bodies;
#[cfg(all(feature = "world-2d", feature = "world-3d"))]
mod mirror;
#[cfg(all(feature = "rapier2d-036", feature = "world-2d"))]
mod plane;
#[cfg(feature = "rapier3d-036")]
mod selection;
#[cfg(all(feature = "rapier3d-036", feature = "world-3d"))]
mod space;

/// How many random questions `agreement` asks.
const QUESTIONS: usize = 3000;
