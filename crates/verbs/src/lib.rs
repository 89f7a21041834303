//! Designer-level gameplay verbs on any 2D body.
