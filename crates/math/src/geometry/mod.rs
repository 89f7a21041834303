//! Segment casts and the spatial grid.
