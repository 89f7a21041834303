//! A world's revision, and where its latest edits put things.

use crate::world::Edit;
use springald_math::Digest;
use std::collections::VecDeque;

/// Edits remembered, beyond two for each object. A simulation that falls further behind forgets what it had proved free.
const SPARE_EDITS: usize = 64;

#[derive(Debug)]
pub(super) struct Journal<const D: usize> {
    /// A checksum of every edit, not a count: two clones that are edited differently must not agree.
    pub(super) revision: u64,
    /// The revision before each edit, and where it made a difference; the latest last.
    recent: VecDeque<(u64, Edit<D>)>,
}

impl<const D: usize> Journal<D> {
    pub(super) fn starting_at(revision: u64) -> Self {
        Self { revision, recent: VecDeque::new() }
    }

    /// Notes an edit of a world that has so many `slots`.
    pub(super) fn record(&mut self, what: impl Digest, edit: Edit<D>, slots: usize) {
        let memory = SPARE_EDITS + 2 * slots;
        if self.recent.len() >= memory {
            self.recent.pop_front();
        }
        // All at once, so that only an edit that adds a slot allocates.
        self.recent.reserve(memory - self.recent.len());
        self.recent.push_back((self.revision, edit));
        self.revision = (self.revision, what).checksum();
    }

    /// False, with nothing visited, if `revision` is not remembered.
    pub(super) fn visit_since(&self, revision: u64, visit: impl FnMut(&Edit<D>)) -> bool {
        if revision == self.revision {
            return true;
        }
        let Some(first) = self.recent.iter().rposition(|(before, _)| *before == revision) else {
            return false;
        };
        self.recent.range(first..).map(|(_, edit)| edit).for_each(visit);
        true
    }
}

impl<const D: usize> Clone for Journal<D> {
    springald_math::clone_fields!(revision, recent);
}
