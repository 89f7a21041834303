//! Pure motion and angle formulas.
