//! Many short queries down their trees together, a level at a time.
//!
//! A lone walk spends most of its time on mispredicted branches and on waiting for the next node. Here the
//! work is a list of independent (walker, node) pairs, each of which adds its children to the next list
//! without a branch, so the processor overlaps them. The price is that nothing is visited nearest first.

use super::{LEAF, MovingBox, Node, Search, Slab, TreeView, WIDTH};
use springald_math::internal::lanes::Packed;
use springald_math::internal::prefetch;

/// Pairs that a list may hold. It is a power of two, so that an index is kept in range by a mask.
const ROOM: usize = 1024;

/// The most walkers in a batch, and the most boxes or trees, which are known by a `u8`.
pub(crate) const MOST_WALKERS: usize = 256;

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

/// Walkers, each with a child. Eight are written at a time, and what is past the count is overwritten.
struct Pairs {
    walkers: [Walker; ROOM + WIDTH],
    children: [u32; ROOM + WIDTH],
}

impl Pairs {
    const EMPTY: Self =
        Self { walkers: [Walker { mover: 0, tree: 0 }; ROOM + WIDTH], children: [0; ROOM + WIDTH] };

    /// Pairs `walker` with the `chosen` of `children`, after the first `count` pairs. Returns the new count.
    #[inline(always)]
    fn add<L: Packed<WIDTH>>(
        &mut self,
        count: usize,
        walker: Walker,
        children: &[u32; WIDTH],
        chosen: u32,
    ) -> usize {
        let place = count % ROOM;
        self.walkers[place..place + WIDTH].copy_from_slice(&[walker; WIDTH]);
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
}

/// A moving box on its way down a tree, each by its place in a list.
#[derive(Clone, Copy)]
#[repr(C, align(2))]
pub(crate) struct Walker {
    pub(crate) mover: u8,
    pub(crate) tree: u8,
}

impl BatchTraversal {
    /// Takes each of up to [`MOST_WALKERS`] to the leaves that it reaches, in no order.
    ///
    /// `give_up` is told of movers that there was no room for. They may have been shown some leaves, and must be walked alone.
    #[inline(always)]
    pub(crate) fn walk<L: Packed<WIDTH, Scalar = f32>>(
        &mut self,
        walkers: &[Walker],
        (movers, trees): (&[Slab<3>], &[TreeView<'_, 3>]),
        give_up: &mut dyn FnMut(u8),
        mut visit: impl FnMut(Reached<'_>),
    ) {
        let Self { levels: [level, next], leaves, notes } = self;
        let mut walk = Walk { level, next, leaves, notes, count: 0, leaf_count: 0, give_up };
        for &walker in walkers.iter().take(MOST_WALKERS) {
            walk.level.walkers[walk.count] = walker;
            walk.level.children[walk.count] = 0;
            walk.count += usize::from(trees[usize::from(walker.tree)].nodes.len() > 0);
        }
        let only = if let [tree] = trees { tree.nodes.whole() } else { None };
        while walk.count > 0 {
            match only {
                Some(nodes) => {
                    walk.descend::<L>(movers, nodes.len() <= CACHED_NODES, |_, node| &nodes[node])
                }
                None => walk.descend::<L>(movers, false, |tree, node| trees[tree].nodes.at(node)),
            }
            if walk.count == 0 || walk.leaf_count > ROOM / 8 {
                let count = core::mem::take(&mut walk.leaf_count);
                visit(Reached { leaves: walk.leaves, count, notes: walk.notes });
            }
        }
    }
}

/// A batch on its way down.
struct Walk<'a> {
    level: &'a mut Pairs,
    next: &'a mut Pairs,
    leaves: &'a mut Pairs,
    notes: &'a mut [u32; ROOM],
    /// How many pairs are in the level, and at the leaves.
    count: usize,
    leaf_count: usize,
    give_up: &'a mut dyn FnMut(u8),
}

impl Walk<'_> {
    /// Goes down a level. `node` is given a tree's place and a node's.
    #[inline(always)]
    fn descend<'t, L: Packed<WIDTH, Scalar = f32>>(
        &mut self,
        movers: &[Slab<3>],
        is_cached: bool,
        node: impl Fn(usize, usize) -> &'t Node<3>,
    ) {
        let node = |pairs: &Pairs, place: usize| {
            node(pairs.walkers[place].tree.into(), pairs.children[place] as usize)
        };
        let [level, next, leaves] = [&mut *self.level, &mut *self.next, &mut *self.leaves];
        let notes = &mut *self.notes;
        let mut total = self.leaf_count;
        let mut kept = 0;
        for place in 0..self.count.min(ROOM) {
            let mover = &movers[usize::from(level.walkers[place].mover)];
            let entered = mover.window::<L>(&node(level, place).boxes, 1.0).open();
            kept = note(notes, kept, place, entered);
            total += entered.count_ones() as usize;
        }
        while total >= ROOM {
            kept -= 1;
            let (place, entered) = read(notes[kept]);
            (self.give_up)(level.walkers[place].mover);
            total -= entered.count_ones() as usize;
        }
        let mut count = 0;
        let mut leaf_count = self.leaf_count;
        for (place, entered) in notes[..kept].iter().copied().map(read) {
            let walker = level.walkers[place];
            let children = &node(level, place).children;
            let are_leaves = L::top_bits(children);
            count = next.add::<L>(count, walker, children, entered & !are_leaves);
            leaf_count = leaves.add::<L>(leaf_count, walker, children, entered & are_leaves);
        }
        for place in 0..if is_cached { 0 } else { count.min(ROOM) } {
            prefetch(node(next, place));
        }
        core::mem::swap(&mut self.level, &mut self.next);
        self.count = count;
        self.leaf_count = leaf_count;
    }
}

/// Some of the leaves that a batch has come to: the first `count` of `leaves`.
pub(crate) struct Reached<'a> {
    leaves: &'a Pairs,
    count: usize,
    notes: &'a mut [u32; ROOM],
}

/// As [`Leaves`], for the trees of a whole batch. Each method is given a walker and a leaf's code.
pub(crate) trait BatchLeaves<L> {
    fn expect(&self, walker: Walker, code: u32);
    fn sift(&self, walker: Walker, code: u32) -> u32;
    fn test_exactly(&mut self, walker: Walker, code: u32, sifted: u32);
}

impl Reached<'_> {
    /// Each walker, with a leaf's code.
    #[inline(always)]
    pub(crate) fn pairs(&self) -> impl Iterator<Item = (Walker, u32)> {
        let pairs = self.leaves.walkers.iter().zip(&self.leaves.children).take(self.count);
        pairs.map(|(&walker, child)| (walker, child & !LEAF))
    }

    /// Sifts them all, and then tests what is left.
    #[inline(always)]
    pub(crate) fn search<L>(self, contents: &mut impl BatchLeaves<L>) {
        let Self { leaves, count, notes } = self;
        let walker = |place: usize| leaves.walkers[place % ROOM];
        let code = |place: usize| leaves.children[place % ROOM] & !LEAF;
        for place in 0..count.min(AHEAD) {
            contents.expect(walker(place), code(place));
        }
        let mut kept = 0;
        for place in 0..count {
            let later = (place + AHEAD).min(count - 1);
            contents.expect(walker(later), code(later));
            kept = note(notes, kept, place, contents.sift(walker(place), code(place)));
        }
        for (place, sifted) in notes[..kept].iter().copied().map(read) {
            contents.test_exactly(walker(place), code(place), sifted);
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
