//! The WebAssembly module behind the playground, whose page is in `web/`.
//!
//! One scene is open at a time. The page sends it requests, each a name and some numbers, and reads
//! back rows of numbers: `exports` has the calling convention, and each scene's `answer` its requests.

mod archery;
mod exports;
mod flag;
mod orbits;
mod ragdolls;
mod scene;
mod siege;
#[cfg(test)]
mod tests;
