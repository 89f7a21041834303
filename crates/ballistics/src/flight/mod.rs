//! The one-call projectile facade.
