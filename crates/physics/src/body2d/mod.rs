//! The 2D body traits and the operations on them.
