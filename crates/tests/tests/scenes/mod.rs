//! The scenes in `examples/`, which the benchmarks, the checksums and the playground rely on.

mod level;
mod siege;
