//! Things that move and get shot.
//!
//! Each tick, describe every target as one or more [`Hitbox`]es and pass them in a
//! [`Scene`](crate::round::Scene). [`hitscan`] shoots at them at once, and a [`History`] of them lets a
//! server shoot at what a client saw. With many shots in a tick, put the hitboxes in a [`HitboxIndex`] first.
//!
//! ```
//! use springald_ballistics::hitbox::{Hitbox, hitscan};
//! use springald_ballistics::physics::world::{Cast, EmptyWorld};
//!
//! const HEAD: u32 = 1;
//! let guard = [
//!     Hitbox::capsule(7, [10.0, 0.3, 0.0], [10.0, 1.3, 0.0], 0.3),
//!     Hitbox::sphere(7, [10.0, 1.7, 0.0], 0.12).with_tag(HEAD),
//! ];
//! let shot = Cast::ray([0.0, 1.7, 0.0], [100.0, 1.7, 0.0]);
//! let impact = hitscan(&shot, &EmptyWorld, &guard, None).unwrap();
//! assert_eq!((impact.entity(), impact.tag()), (Some(7), Some(HEAD)));
//! ```

mod history;
mod index;
mod movement;
mod scan;
mod shape;

pub use history::{History, HistoryError};
pub use index::HitboxIndex;
pub use scan::hitscan;
pub use shape::{Hitbox, Hits};

/// The most hitboxes in one tick: 1,048,576.
pub const MAX_HITBOXES: usize = 1 << 20;

/// Refuses too many hitboxes, or a bad one.
pub(crate) fn validate<const D: usize>(
    hitboxes: &[Hitbox<D>],
) -> Result<(), springald_math::InvalidValue> {
    springald_math::internal::check::count("hitbox count", hitboxes.len(), 0..=MAX_HITBOXES)?;
    hitboxes.iter().try_for_each(Hitbox::validate)
}
