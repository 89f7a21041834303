//! Batteries bombard a castle, or any level, with defenders on patrol and crates to smash.
//!
//! ```
//! use springald_examples::siege::{Battlefield, Siege};
//!
//! let mut siege = Siege::new(Battlefield::castle(&springald_examples::level::castle())?);
//! siege.keep_in_air(1000);
//! for _ in 0..600 {
//!     siege.step()?;
//! }
//! assert!(siege.tally().hits() > 0);
//! # Ok::<(), Box<dyn std::error::Error + Send + Sync>>(())
//! ```

mod battle;
#[cfg(feature = "native")]
mod draw;
mod field;
mod garrison;
mod survey;

pub use battle::{Siege, Strike, Struck, Tally};
#[cfg(feature = "native")]
pub use draw::Backdrop;
pub use field::{Battery, Battlefield};
pub use garrison::{Crate, Defender};

/// A result, or why the siege could not be laid out or stepped.
pub type Outcome<T> = Result<T, Box<dyn std::error::Error + Send + Sync>>;
