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
pub use vector::IntoVector;
