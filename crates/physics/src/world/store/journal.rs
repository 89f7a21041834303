//! A world's revision, and where its latest edits put things.

use springald_math::{Aabb, Digest};

/// Edits remembered. A simulation that falls further behind forgets what it had proved free.
const MEMORY: usize = 64;

#[derive(Clone, Copy, Debug)]
pub(super) struct Journal<const D: usize> {
    /// A checksum of every edit, not a count: two clones that are edited differently must not agree.
    pub(super) revision: u64,
    /// A ring of the revision before an edit, and what the edit added.
    recent: [(u64, Aabb<f32, D>); MEMORY],
    edits: usize,
}

impl<const D: usize> Journal<D> {
    pub(super) fn starting_at(revision: u64) -> Self {
        Self { revision, recent: [(0, Aabb::empty()); MEMORY], edits: 0 }
    }

    pub(super) fn record(&mut self, edit: impl Digest, added: Aabb<f32, D>) {
        self.recent[self.edits % MEMORY] = (self.revision, added);
        self.edits += 1;
        self.revision = (self.revision, edit).checksum();
    }

    pub(super) fn added_since(&self, revision: u64) -> Option<Aabb<f32, D>> {
        let mut added = Aabb::empty();
        let mut reached = self.revision;
        let mut edits = (self.edits.saturating_sub(MEMORY)..self.edits).rev();
        while reached != revision {
            let (before, bounds) = &self.recent[edits.next()? % MEMORY];
            (added, reached) = (added.union(bounds), *before);
        }
        Some(added)
    }
}
