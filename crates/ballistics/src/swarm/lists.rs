//! A short list for each slot, all in one allocation.

use core::ops::Range;

/// Changing a slot's list costs by that list's length, whatever the others hold.
///
/// A list that grows moves to the end and leaves a gap. Gaps are closed only when they fill half the allocation,
/// so each item written pays for at most two that are passed over.
#[derive(Debug)]
pub(super) struct Lists<T> {
    /// By slot, as far as the last that ever had a list.
    spans: Vec<Span>,
    /// Each with its slot. One that lies outside that slot's span is part of a gap.
    items: Vec<(u32, T)>,
    /// How many are not.
    live: usize,
    /// Items written or passed over.
    #[cfg(test)]
    pub(super) work: usize,
}

#[derive(Clone, Copy, Debug, Default)]
struct Span {
    start: usize,
    len: u32,
}

impl Span {
    fn range(self) -> Range<usize> {
        self.start..self.start + self.len as usize
    }
}

impl<T: Copy> Lists<T> {
    pub(super) fn new() -> Self {
        Self {
            spans: Vec::new(),
            items: Vec::new(),
            live: 0,
            #[cfg(test)]
            work: 0,
        }
    }

    pub(super) fn get(&self, slot: usize) -> impl ExactSizeIterator<Item = T> + Clone {
        self.iter(slot).copied()
    }

    pub(super) fn iter(&self, slot: usize) -> impl ExactSizeIterator<Item = &T> + Clone {
        let span = self.spans.get(slot).copied().unwrap_or_default();
        self.items[span.range()].iter().map(|(_, item)| item)
    }

    /// Replaces the list of one of so many `slots`.
    pub(super) fn set(
        &mut self,
        slot: usize,
        slots: usize,
        list: impl ExactSizeIterator<Item = T>,
    ) {
        let len = list.len();
        let old = self.remove(slot);
        if len == 0 {
            return;
        }
        let owned = list.map(|item| (slot as u32, item));
        let start = if len <= old.len() {
            self.items[old.clone()].iter_mut().zip(owned).for_each(|(old, new)| *old = new);
            old.start
        } else {
            let is_full = self.items.len() + len > self.items.capacity();
            if is_full && 2 * self.live <= self.items.len() {
                self.close_gaps();
            }
            self.items.extend(owned);
            self.items.len() - len
        };
        if self.spans.len() <= slot {
            self.spans.resize(slots, Span::default());
        }
        self.spans[slot] = Span { start, len: len as u32 };
        self.live += len;
        #[cfg(test)]
        (self.work += len);
    }

    /// Empties a slot's list, and gives the gap that it leaves.
    pub(super) fn remove(&mut self, slot: usize) -> Range<usize> {
        let gap = self.spans.get_mut(slot).map(core::mem::take).unwrap_or_default().range();
        self.live -= gap.len();
        gap
    }

    pub(super) fn clear(&mut self) {
        self.spans.clear();
        self.items.clear();
        self.live = 0;
    }

    fn close_gaps(&mut self) {
        #[cfg(test)]
        (self.work += self.items.len());
        let mut kept = 0;
        let mut place = 0;
        while let Some(&(slot, _)) = self.items.get(place) {
            let span = &mut self.spans[slot as usize];
            if span.start != place || span.len == 0 {
                place += 1;
                continue;
            }
            self.items.copy_within(span.range(), kept);
            place = span.range().end;
            span.start = kept;
            kept = span.range().end;
        }
        self.items.truncate(kept);
        debug_assert_eq!(kept, self.live, "every list is kept, once");
    }
}

impl<T: Copy> Clone for Lists<T> {
    fn clone(&self) -> Self {
        let mut copy = Self::new();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.spans.clone_from(&source.spans);
        self.items.clone_from(&source.items);
        self.live = source.live;
    }
}
