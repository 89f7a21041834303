//! Spread, emitters and weapon policies.
