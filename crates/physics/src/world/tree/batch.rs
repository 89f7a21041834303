//! Many short queries down one tree together, a level at a time.
//!
//! A lone walk spends most of its time on mispredicted branches and on waiting for the next node. Here the
//! work is a list of independent (query, node) pairs, each of which adds its children to the next list
//! without a branch, so the processor overlaps them. The price is that nothing is visited nearest first.

use super::{LEAF, Search, TreeView, WIDTH};
use springald_math::internal::lanes::{Packed, SetBits};
use springald_math::internal::prefetch;

/// Pairs that a list may hold. It is a power of two, so that an index is kept in range by a mask.
const ROOM: usize = 512;

/// Leaves are asked for this many before they are needed.
const AHEAD: usize = 6;

/// A tree of more nodes than this does not stay in a core's own cache.
const CACHED_NODES: usize = 1024;

/// What lies at the leaves of a tree, for queries of type `Q` on lanes `L`.
pub(crate) trait Leaves<L, Q> {
    /// The leaf with this code may be needed soon.
    fn expect(&self, code: u32);

    /// What of the leaf may matter to `search`, found without branching, in 16 bits; 0 for nothing.
    fn sift(&self, search: &Q, code: u32) -> u32;

    /// Shows `search` what was `sifted`.
    fn test_exactly(&self, search: &mut Q, code: u32, sifted: u32);
}

/// Queries, each with a child. Eight are written at a time, and what is past the count is overwritten.
struct Pairs {
    queries: [u8; ROOM + WIDTH],
    children: [u32; ROOM + WIDTH],
}

impl Pairs {
    const EMPTY: Self = Self { queries: [0; ROOM + WIDTH], children: [0; ROOM + WIDTH] };

    /// Pairs `query` with the `chosen` of `children`, after the first `count` pairs. Returns the new count.
    #[inline(always)]
    fn add<L: Packed<WIDTH>>(
        &mut self,
        count: usize,
        query: u8,
        children: &[u32; WIDTH],
        chosen: u32,
    ) -> usize {
        let place = count % ROOM;
        self.queries[place..place + WIDTH].copy_from_slice(&[query; WIDTH]);
        self.children[place..place + WIDTH].copy_from_slice(&L::compress(children, chosen));
        count + chosen.count_ones() as usize
    }
}

/// The lists of a batch, kept from one to the next.
pub(crate) struct BatchTraversal {
    levels: [Pairs; 2],
    leaves: Pairs,
    /// The pairs that matter, each with the children that it entered or the triangles that were sifted.
    notes: [u32; ROOM],
}

impl BatchTraversal {
    pub(crate) const EMPTY: Self =
        Self { levels: [Pairs::EMPTY; 2], leaves: Pairs::EMPTY, notes: [0; ROOM] };
}

impl<const D: usize> TreeView<'_, D> {
    /// Walks one query to the same leaves that a batch takes many to.
    #[inline(always)]
    pub(crate) fn search<L: Packed<WIDTH, Scalar = f32>, Q: Search<L, D>>(
        &self,
        search: &mut Q,
        contents: &impl Leaves<L, Q>,
    ) {
        self.walk(
            search,
            #[inline(always)]
            |code| contents.expect(code),
            #[inline(always)]
            |search, code| match contents.sift(search, code) {
                0 => {}
                sifted => contents.test_exactly(search, code, sifted),
            },
        );
    }

    /// As [`Self::search`], for a group that goes down as in [`Self::walk_batch`].
    #[inline(always)]
    pub(crate) fn search_batch<L: Packed<WIDTH, Scalar = f32>, Q: Search<L, D>>(
        &self,
        group: (&mut [Q], u32),
        traversal: &mut BatchTraversal,
        contents: &impl Leaves<L, Q>,
    ) -> u32 {
        self.walk_batch(
            group,
            traversal,
            #[inline(always)]
            |searches, reached| reached.search(searches, contents),
        )
    }

    /// As [`Self::walk`], in no order, for each of `searches` that has a bit in `chosen`.
    ///
    /// Returns those that there was no room for. They may have been shown some leaves, and must be walked.
    #[inline(always)]
    pub(crate) fn walk_batch<L: Packed<WIDTH, Scalar = f32>, Q: Search<L, D>>(
        &self,
        (searches, chosen): (&mut [Q], u32),
        BatchTraversal { levels: [level, next], leaves, notes }: &mut BatchTraversal,
        mut visit: impl FnMut(&mut [Q], Reached<'_>),
    ) -> u32 {
        let mut level = level;
        let mut next = next;
        let nodes = self.nodes;
        let mut count = 0;
        let mut leaf_count = 0;
        let mut dropped = 0;
        for query in SetBits(if nodes.len() == 0 { 0 } else { chosen }) {
            (level.queries[count], level.children[count]) = (query as u8, 0);
            count += 1;
        }
        while count > 0 {
            let mut total = leaf_count;
            let mut kept = 0;
            for place in 0..count.min(ROOM) {
                let search = &mut searches[usize::from(level.queries[place])];
                let node = &nodes[level.children[place] as usize];
                let (_, entered) = search.enter(&search.sieve(), &node.boxes);
                kept = note(notes, kept, place, entered);
                total += entered.count_ones() as usize;
            }
            while total >= ROOM {
                kept -= 1;
                let (place, entered) = read(notes[kept]);
                dropped |= 1 << level.queries[place];
                total -= entered.count_ones() as usize;
            }
            count = 0;
            for (place, entered) in notes[..kept].iter().copied().map(read) {
                let query = level.queries[place];
                let children = &nodes[level.children[place] as usize].children;
                let are_leaves = L::top_bits(children);
                count = next.add::<L>(count, query, children, entered & !are_leaves);
                leaf_count = leaves.add::<L>(leaf_count, query, children, entered & are_leaves);
            }
            core::mem::swap(&mut level, &mut next);
            if nodes.len() > CACHED_NODES {
                level.children[..count].iter().for_each(|&node| prefetch(&nodes[node as usize]));
            }
            if count == 0 || leaf_count > ROOM / 4 {
                visit(searches, Reached { leaves, count: core::mem::take(&mut leaf_count), notes });
            }
        }
        dropped
    }
}

/// Some of the leaves that a batch has come to: the first `count` of `leaves`.
pub(crate) struct Reached<'a> {
    leaves: &'a Pairs,
    count: usize,
    notes: &'a mut [u32; ROOM],
}

impl Reached<'_> {
    /// Each query's number, with a leaf's code.
    #[inline(always)]
    pub(crate) fn pairs(&self) -> impl Iterator<Item = (usize, u32)> {
        let pairs = self.leaves.queries.iter().zip(&self.leaves.children).take(self.count);
        pairs.map(|(&query, child)| (query.into(), child & !LEAF))
    }

    #[inline(always)]
    fn search<L, Q>(self, searches: &mut [Q], contents: &impl Leaves<L, Q>) {
        let Self { leaves, count, notes } = self;
        let query = |place: usize| usize::from(leaves.queries[place % ROOM]);
        let code = |place: usize| leaves.children[place % ROOM] & !LEAF;
        (0..count.min(AHEAD)).for_each(|place| contents.expect(code(place)));
        let mut kept = 0;
        for place in 0..count {
            contents.expect(code((place + AHEAD).min(count - 1)));
            let sifted = contents.sift(&searches[query(place)], code(place));
            kept = note(notes, kept, place, sifted);
        }
        for (place, sifted) in notes[..kept].iter().copied().map(read) {
            contents.test_exactly(&mut searches[query(place)], code(place), sifted);
        }
    }
}

/// Notes the 16 `bits` of the pair at `place` after the first `count` notes, unless they are 0. Returns the new count.
#[inline(always)]
fn note(notes: &mut [u32; ROOM], count: usize, place: usize, bits: u32) -> usize {
    notes[count % ROOM] = (place as u32) << 16 | bits;
    count + usize::from(bits != 0)
}

/// A note's place and bits.
#[inline(always)]
fn read(note: u32) -> (usize, u32) {
    ((note as usize >> 16) % ROOM, note & 0xFFFF)
}
