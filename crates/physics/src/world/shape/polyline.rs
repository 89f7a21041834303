//! Chains of thin walls in 2D.

use crate::world::Surface;
use crate::world::contact::convex::Capsule;
use crate::world::search::SearchPieces;
use crate::world::tree::{Search, Tree, WIDTH};
use springald_math::internal::convert;
use springald_math::internal::lanes::Packed;
use springald_math::{Aabb, Digest, Vector2};

#[derive(Debug)]
pub(crate) struct Polyline {
    pub(crate) tree: Tree<2>,
    pub(crate) points: Vec<Vector2<f32>>,
    pub(super) checksum: u64,
}

impl Polyline {
    pub(super) fn new(points: Vec<Vector2<f32>>) -> Self {
        let boxes: Vec<_> =
            points.windows(2).map(|ends| Aabb::from_corners(ends[0], ends[1])).collect();
        let tree = Tree::over(&boxes, |segment| segment);
        Self { tree, checksum: points.checksum(), points }
    }

    #[inline(always)]
    pub(crate) fn search<L: Packed<WIDTH, Scalar = f32>, Q: Search<L, 2> + SearchPieces<2>>(
        &self,
        search: &mut Q,
        surface: Surface,
    ) {
        self.tree.walk(
            search,
            |_| (),
            #[inline(always)]
            |search, part| {
                let ends =
                    [convert(self.points[part as usize]), convert(self.points[part as usize + 1])];
                search.piece(&Capsule { ends, radius: 0.0 }, Surface { part, ..surface });
            },
        );
    }
}
