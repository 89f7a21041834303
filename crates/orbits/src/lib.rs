//! Massless bodies round one fixed centre of gravity, in `f64`, with the same bits on x86-64, ARM64 and WebAssembly.
//!
//! | To | Use |
//! |---|---|
//! | Jump a body to any time, exactly, or read its period, apsides and elements | [`Orbit`] |
//! | Step thousands of bodies a tick at a time | [`OrbitBatch`] |
//! | Integrate one body | [`propagate`] |
//!
//! ```
//! use springald_orbits::{Elements, Orbit, OrbitBatch};
//!
//! const EARTH: f64 = 3.986004418e14;
//! let orbit = Orbit::from_elements(EARTH, Elements::ellipse(1e7, 0.25).with_inclination(0.9))?;
//!
//! let mut batch = OrbitBatch::new(EARTH, [orbit.state()])?;
//! batch.advance(3600.0, 1.0)?;
//!
//! let exact = orbit.after(3600.0)?.state();
//! assert!((batch.get(0).unwrap().position - exact.position).norm() < 10.0);
//! # Ok::<(), springald_orbits::OrbitError>(())
//! ```
//!
//! `gm` is the centre's mass times the gravitational constant. Any consistent units will do.

#![cfg_attr(docsrs, feature(doc_cfg))]

mod batch;
mod elements;
mod error;
mod kepler;
mod leapfrog;
mod limits;
mod orbit;
#[cfg(feature = "serde")]
mod snapshot;
mod state;

pub use batch::{Kernel, OrbitBatch};
pub use elements::{Anomaly, Elements};
pub use error::OrbitError;
pub use leapfrog::propagate;
pub use orbit::Orbit;
pub use springald_math::{self as math, nalgebra};
pub use state::OrbitState;

/// Metres in an astronomical unit.
pub const ASTRONOMICAL_UNIT: f64 = 1.495_978_707e11;
/// Metres in a light-year.
pub const LIGHT_YEAR: f64 = 9.460_730_472_580_8e15;
/// Metres in a parsec.
pub const PARSEC: f64 = 3.085_677_581_491_367e16;
