//! Where a build runs.

#[derive(Clone, Copy)]
pub(crate) enum Threads {
    /// The caller's.
    One,
    /// rayon's.
    #[cfg(all(feature = "parallel", feature = "world-3d"))]
    Pool,
}

impl Threads {
    /// Runs both, perhaps at once.
    #[inline]
    pub(crate) fn join<A: Send, B: Send>(
        self,
        first: impl FnOnce() -> A + Send,
        second: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        match self {
            Self::One => (first(), second()),
            #[cfg(all(feature = "parallel", feature = "world-3d"))]
            Self::Pool => rayon::join(first, second),
        }
    }

    /// Adds to `results` what `map` makes of each of `items`, in order.
    #[cfg(feature = "world-3d")]
    pub(crate) fn extend<A: Sync, B: Send>(
        self,
        results: &mut Vec<B>,
        items: &[A],
        map: impl Fn(&A) -> B + Send + Sync,
    ) {
        match self {
            Self::One => results.extend(items.iter().map(map)),
            #[cfg(feature = "parallel")]
            Self::Pool => {
                use rayon::prelude::*;
                results.par_extend(items.par_iter().map(map));
            }
        }
    }
}
