//! A shape of many convex pieces, under a tree of its own.

use crate::world::Surface;
use crate::world::contact::convex::Placed;
use crate::world::search::SearchPieces;
use crate::world::tree::{Search, Tree, WIDTH};
use springald_math::internal::lanes::Packed;

pub(crate) struct Assembly<const D: usize> {
    pub(super) tree: Tree<D>,
    /// Each with the part that its hits name.
    pieces: Vec<(Placed<D>, u32)>,
    pub(super) checksum: u64,
}

impl<const D: usize> Assembly<D> {
    pub(crate) fn new(pieces: Vec<(Placed<D>, u32)>, checksum: u64) -> Self {
        let boxes: Vec<_> = pieces.iter().map(|(placed, _)| placed.bounds).collect();
        let tree = Tree::over(&boxes, |piece| piece);
        Self { tree, pieces, checksum }
    }

    #[inline(always)]
    pub(crate) fn search<L: Packed<WIDTH, Scalar = f32>, Q: Search<L, D> + SearchPieces<D>>(
        &self,
        search: &mut Q,
        surface: Surface,
    ) {
        self.tree.walk(
            search,
            |_| (),
            #[inline(always)]
            |search, index| {
                let (placed, part) = &self.pieces[index as usize];
                search.piece(placed, Surface { part: *part, ..surface });
            },
        );
    }
}

impl<const D: usize> core::fmt::Debug for Assembly<D> {
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let mut out = out.debug_struct("Assembly");
        out.field("pieces", &self.pieces.len())
            .field("bounds", &self.tree.bounds())
            .finish_non_exhaustive()
    }
}
