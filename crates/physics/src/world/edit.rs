//! Where an edit of a world made a difference.

use springald_math::Aabb;

/// Outside these two boxes, every answer is what it was. Either may be empty.
#[derive(Clone, Copy, Debug)]
pub struct Edit<const D: usize> {
    /// Space that may no longer be free.
    pub added: Aabb<f32, D>,
    /// Where a surface has gone, or has moved in space that was not free before either.
    pub disturbed: Aabb<f32, D>,
}

impl<const D: usize> Edit<D> {
    /// One that changes no answer.
    pub fn none() -> Self {
        Self { added: Aabb::empty(), disturbed: Aabb::empty() }
    }

    /// Takes in a change within `bounds`, which `is_addition` unless it only takes away.
    #[cfg(any(feature = "world-2d", feature = "world-3d"))]
    pub(crate) fn include(&mut self, bounds: &Aabb<f32, D>, is_addition: bool) {
        let part = if is_addition { &mut self.added } else { &mut self.disturbed };
        *part = part.union(bounds);
    }
}
