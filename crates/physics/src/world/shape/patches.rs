//! Ground whose leaves are made from its heights as they are visited.

use crate::world::search::{Owner, SearchTriangles, Triangles};
use crate::world::tree::{Leaves, WIDTH};
use springald_math::internal::lanes::Packed;

/// A grid in patches of two cells by two.
pub(crate) trait Patchwork {
    /// The triangles of the patch with this code, and the lanes of those that exist.
    fn leaf(&self, code: u32) -> (Triangles, u32);
}

/// A grid's patches, as part of an object.
pub(crate) struct Patches<'a, G> {
    pub(crate) grid: &'a G,
    pub(crate) owner: Owner<'a>,
}

/// A patch takes longer to make than to sift, so it is made once, for the exact test.
impl<L: Packed<WIDTH, Scalar = f32>, Q: SearchTriangles<L>, G: Patchwork> Leaves<L, Q>
    for Patches<'_, G>
{
    #[inline(always)]
    fn expect(&self, _: u32) {}

    #[inline(always)]
    fn sift(&self, _: &Q, _: u32) -> u32 {
        1
    }

    #[inline(always)]
    fn test_exactly(&self, search: &mut Q, code: u32, _: u32) {
        let (leaf, lanes) = self.grid.leaf(code);
        match search.sift(&leaf, lanes) {
            0 => {}
            sifted => search.test_exactly(&leaf, sifted, &Owner { is_ground: true, ..self.owner }),
        }
    }
}
