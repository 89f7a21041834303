//! Gravity from several sources at once.

use super::attractor::MAX_ATTRACTORS;
use super::batch::{BATCH, ForceBatch, row};
use super::{Attractor, Body, ForceModel, Motion, Wrench};
use springald_math::internal::{check, finite_or_zero};
use springald_math::{IntoVector, InvalidValue, Real, SVector};

/// The summed pull of every [`Attractor`]. One within a micrometre of the body is ignored.
#[derive(Clone, Debug)]
#[doc(alias("PointGravity", "NBody", "InverseSquare"))]
pub struct PointMasses<T: Real, const D: usize> {
    sources: Vec<Attractor<T, D>>,
}

impl<T: Real, const D: usize> PointMasses<T, D> {
    /// Up to 65,536 sources, numbered from 0 in this order.
    pub fn new(sources: impl IntoIterator<Item = Attractor<T, D>>) -> Result<Self, InvalidValue> {
        let sources: Vec<_> = sources.into_iter().take(MAX_ATTRACTORS + 1).collect();
        check::count("sources", sources.len(), 0..=MAX_ATTRACTORS)?;
        Ok(Self { sources })
    }

    /// The acceleration at `position`; zero if that is not finite.
    pub fn acceleration(&self, position: impl IntoVector<T, D>, time: T) -> SVector<T, D> {
        finite_or_zero(self.pull(position.into_vector(), time))
    }

    /// The number of the source that pulls hardest at `position`, the lowest on a tie; `None` if none pulls.
    pub fn governing(&self, position: impl IntoVector<T, D>, time: T) -> Option<usize> {
        let position = position.into_vector();
        let mut strongest = (None, T::ZERO);
        for (index, source) in self.sources.iter().enumerate() {
            let pull = source.acceleration(position, time).norm();
            if pull > strongest.1 {
                strongest = (Some(index), pull);
            }
        }
        strongest.0
    }

    /// −m·Σ gm/r, in joules: zero far from everything.
    pub fn potential_energy(&self, body: &impl Body<State: Motion<T, D>>, time: T) -> T {
        let state = body.state();
        let potentials = self.sources.iter().map(|source| source.potential(state.position(), time));
        state.mass() * potentials.fold(T::ZERO, |sum, potential| sum + potential)
    }

    #[inline]
    fn pull(&self, position: SVector<T, D>, time: T) -> SVector<T, D> {
        self.sources.iter().map(|source| source.acceleration(position, time)).sum()
    }
}

impl<T: Real, const D: usize, B: Body<State: Motion<T, D>>> ForceModel<B> for PointMasses<T, D> {
    #[inline]
    fn wrench(&self, body: &B, time: T) -> Wrench<T, D> {
        let state = body.state();
        Wrench::from_attraction(self.pull(state.position(), time), state.mass())
    }

    #[inline(always)]
    fn add_wrenches(&self, batch: &mut ForceBatch<T, D>, _: &B, time: T) {
        let mut sums = [[T::ZERO; BATCH]; D];
        for source in &self.sources {
            let center = source.position(time);
            for body in 0..BATCH {
                let pull = source.pull(center - row(&batch.position, body));
                for axis in 0..D {
                    sums[axis][body] += pull[axis];
                }
            }
        }
        batch.add(
            #[inline(always)]
            |body, state| Wrench::from_attraction(row(&sums, body), state.mass),
        );
    }
}
