//! Maths that gives the same bits on x86-64, ARM64 and WebAssembly. `no_std`, with `alloc`.
//!
//! `x.sin()` reaches the platform's maths library, whose last bit differs between those.
//! The free functions here do not, so use them for whatever feeds a simulation:
//!
//! ```
//! use springald_math::{self as math, Digest, Rng, Vector2};
//!
//! let mut rng = Rng::new(7);
//! let (sin, cos) = math::sin_cos(rng.between(0.2_f32, 0.9));
//! let launch = Vector2::new(cos, sin) * 30.0;
//!
//! // Peers compare one number to learn that they agree.
//! println!("{:016x}", (launch, rng).checksum());
//! ```

#![cfg_attr(docsrs, feature(doc_cfg))]
#![no_std]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod aabb;
mod checksum;
mod invalid;
mod portable;
mod real;
mod rng;
mod rotation;
mod vector;

pub mod geometry;
pub mod motion;

#[doc(hidden)]
pub mod internal;

pub use aabb::Aabb;
pub use checksum::{Checksum, Digest};
#[doc(inline)]
pub use internal::memory::set_huge_page_advice;
pub use invalid::{Expected, InvalidValue};
pub use nalgebra;
pub use nalgebra::{SVector, UnitQuaternion, Vector2, Vector3};
pub use portable::{
    acos, acosh, asin, asinh, atan, atan2, atanh, cbrt, cos, cosh, exp, exp_m1, hypot, ln, ln_1p,
    pow, rotation_about, rotation_between, sin, sin_cos, sinh, tan, tanh,
};
pub use real::Real;
pub use rng::Rng;
pub use rotation::AnyRotation;
/// Makes a game's own struct or enum ready to roll back: it implements `Clone` and [`Digest`].
///
/// `clone_from` passes on to each field, so it allocates nothing once the copy has been as large. With
/// `#[derive(Clone)]` it would drop the old value, and allocate a new one.
///
/// ```
/// use springald_math::{Digest, Rng, Rollback};
///
/// #[derive(Rollback)]
/// struct Game {
///     rng: Rng,
///     health: Vec<f32>,
///     #[rollback(skip)]
///     wounded: Vec<usize>,
/// }
///
/// let mut game = Game { rng: Rng::new(7), health: vec![100.0; 4], wounded: Vec::new() };
/// let saved = game.clone();
/// game.health[2] -= game.rng.between(10.0, 20.0);
/// assert_ne!(game.checksum(), saved.checksum());
/// game.clone_from(&saved);
/// assert_eq!(game.checksum(), saved.checksum());
/// ```
///
/// | Attribute | For | Copied | Summed |
/// |---|---|---|---|
/// | None | What the next tick depends on | Yes | Yes, in the order written |
/// | `#[rollback(no_checksum)]` | What may differ between peers, or never changes | Yes | No |
/// | `#[rollback(skip)]` | Working memory. A new clone has its `Default` | No | No |
///
/// Derive `Copy` beside it for a small type. An enum sums the place of its variant first. A value that is dropped
/// takes its buffers with it: an item of a list that shrinks, an `Option` that becomes `None`, or a variant that changes.
///
/// The derive finds this crate through `springald-math`, `springald` or `springald-bevy` in your manifest. For any other
/// way, put `#[rollback(crate = "my_engine::math")]` on the type.
#[cfg(feature = "derive")]
pub use springald_derive::Rollback;
pub use vector::IntoVector;
