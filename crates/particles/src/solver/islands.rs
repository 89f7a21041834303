//! Groups of things that are joined to each other: union-find.

#[derive(Default)]
pub(crate) struct Islands {
    /// For each thing, another on the same island, or itself at the island's root.
    parents: Vec<usize>,
}

impl Islands {
    /// Puts each of `count` things on an island of its own.
    pub(crate) fn reset(&mut self, count: usize) {
        self.parents.clear();
        self.parents.extend(0..count);
    }

    pub(crate) fn join(&mut self, a: usize, b: usize) {
        let a = self.root(a);
        let b = self.root(b);
        self.parents[a.max(b)] = a.min(b);
    }

    /// The first thing on the same island.
    pub(crate) fn root(&mut self, mut index: usize) -> usize {
        while self.parents[index] != index {
            self.parents[index] = self.parents[self.parents[index]];
            index = self.parents[index];
        }
        index
    }
}
