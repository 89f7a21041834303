//! Contact, for every crate: rounds, hitboxes, pushers and particles call these with their own constants.

pub(crate) mod convex;
