//! Many short queries down one tree together, a level at a time.
//!
//! A lone walk spends most of its time on mispredicted branches and on waiting for the next node. Here the
//! work is a list of independent (query, node) pairs, each of which adds its children to the next list
//! without a branch, so the processor overlaps them. The price is that nothing is visited nearest first.

use super::{LEAF, Search, Tree, WIDTH};
use springald_math::internal::lanes::{Packed, SetBits};
use springald_math::internal::prefetch;

/// Pairs that a level may hold. It is a power of two, so that an index is kept in range by a mask.
const ROOM: usize = 512;

/// A query's number above a child.
type Pair = u64;

/// The lists of a stream, kept from one to the next.
pub(crate) struct Stream {
    nodes: [Pair; ROOM],
    children: [Pair; ROOM],
    leaves: [Pair; ROOM],
}

impl Stream {
    pub(crate) const EMPTY: Self =
        Self { nodes: [0; ROOM], children: [0; ROOM], leaves: [0; ROOM] };
}

impl<const D: usize> Tree<D> {
    /// As [`Tree::walk`], in no order, for each of `searches` that has a bit in `chosen`.
    ///
    /// Returns those that there was no room for. They may have been shown some leaves, and must be walked.
    #[inline(always)]
    pub(crate) fn stream<L: Packed<WIDTH, Scalar = f32>, Q: Search<L, D>>(
        &self,
        (searches, chosen): (&mut [Q], u32),
        Stream { nodes, children, leaves }: &mut Stream,
        expect: impl Fn(u32),
        mut visit: impl FnMut(&mut Q, u32),
    ) -> u32 {
        let (mut node_count, mut dropped) = (0, 0);
        for query in SetBits(if self.nodes.is_empty() { 0 } else { chosen }) {
            nodes[node_count] = (query as Pair) << 32;
            node_count += 1;
        }
        while node_count > 0 {
            let mut count = 0;
            for &pair in &nodes[..node_count] {
                let (query, node) = ((pair >> 32) as usize, &self.nodes[pair as u32 as usize]);
                if count + WIDTH > ROOM {
                    dropped |= 1 << query;
                    continue;
                }
                let search = &mut searches[query];
                let (_, mut entered) = search.enter(&search.sieve(), &node.boxes);
                let mut next = count;
                count += entered.count_ones() as usize;
                // Three are written whether or not there are so many: what is past the count is overwritten.
                loop {
                    for _ in 0..3 {
                        let child = node.children[entered.trailing_zeros() as usize % WIDTH];
                        children[next.min(ROOM - 1)] = (pair & !0xFFFF_FFFF) | Pair::from(child);
                        (next, entered) = (next + 1, entered & entered.wrapping_sub(1));
                    }
                    if entered == 0 {
                        break;
                    }
                }
            }

            let mut leaf_count = 0;
            node_count = 0;
            for &pair in &children[..count] {
                let is_leaf = usize::from(pair as u32 & LEAF != 0);
                (nodes[node_count % ROOM], leaves[leaf_count % ROOM]) = (pair, pair);
                (node_count, leaf_count) = (node_count + 1 - is_leaf, leaf_count + is_leaf);
            }
            leaves[..leaf_count].iter().for_each(|&pair| expect(pair as u32 & !LEAF));
            nodes[..node_count]
                .iter()
                .for_each(|&pair| prefetch(&self.nodes[pair as u32 as usize]));
            for &pair in &leaves[..leaf_count] {
                visit(&mut searches[(pair >> 32) as usize], pair as u32 & !LEAF);
            }
        }
        dropped
    }
}
