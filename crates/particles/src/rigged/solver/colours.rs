//! Sorting constraints into batches of eight that share no bone.
//!
//! Each takes the first colour that neither of its bones has yet. That depends only on the constraints of those bones,
//! so the order in which an island is solved does not depend on what shares its batches.

use crate::solver::{LANES, refill};

const COLOURS: usize = u64::BITS as usize;

#[derive(Default)]
pub(super) struct Colours {
    /// For each bone, a bit for each colour that it has.
    taken: Vec<u64>,
    /// For each constraint, its batch times eight plus its lane; `None` if its bones have no colour left.
    pub places: Vec<Option<u32>>,
}

impl Colours {
    /// Places the constraints that are between these `ends`, and counts the batches. Only the first `bones` can move.
    pub(super) fn sort(&mut self, bones: usize, ends: impl Iterator<Item = [u32; 2]>) -> usize {
        refill(&mut self.taken, bones, 0);
        let mut counts = [0_u32; COLOURS];
        self.places.clear();
        self.places.extend(ends.map(|ends| {
            let [a, b] = ends.map(|end| self.taken.get(end as usize).copied().unwrap_or(0));
            let colour = (a | b).trailing_ones();
            *counts.get_mut(colour as usize)? += 1;
            for end in ends {
                self.taken
                    .get_mut(end as usize)
                    .into_iter()
                    .for_each(|taken| *taken |= 1 << colour);
            }
            Some(colour)
        }));
        let mut total = 0;
        for count in &mut counts {
            total += core::mem::replace(count, total).next_multiple_of(LANES as u32);
        }
        for place in self.places.iter_mut().flatten() {
            let next = &mut counts[*place as usize];
            *place = core::mem::replace(next, *next + 1);
        }
        total as usize / LANES
    }

    /// The batch and the lane of each constraint that has one, with that constraint.
    pub(super) fn zip<'a, T>(
        &'a self,
        constraints: &'a [T],
    ) -> impl Iterator<Item = (usize, usize, &'a T)> {
        let placed = self.places.iter().zip(constraints);
        placed.filter_map(|(place, it)| {
            place.map(|at| (at as usize / LANES, at as usize % LANES, it))
        })
    }
}
