//! Forces and integrators.
