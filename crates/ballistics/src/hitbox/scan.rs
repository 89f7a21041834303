//! Shots that arrive at once.

use super::shape::Hitbox;
use crate::impact::{Impact, Struck};
use core::borrow::Borrow;
use springald_math::internal::lanes::{Baseline, Simd};
use springald_math::{Real, SVector};
use springald_physics::world::internal::{Mover, Moving, Slab, Touch};
use springald_physics::world::{Cast, Hit, RigidMotion, World};

/// What an instant shot hits first: the world, or a hitbox as it stands at the start of the tick.
///
/// The world wins a tie, so nothing is struck through a wall. It passes through the `shooter`, trigger zones and
/// hitboxes that are not valid. The impact's `fraction` is of the cast, and its `velocity` is zero.
///
/// It looks at every hitbox. For many shots in a tick, [`HitboxIndex::hitscan`](super::HitboxIndex::hitscan) is quicker.
#[doc(alias = "LineTrace", alias = "instant_hit")]
pub fn hitscan<W: World<D> + ?Sized, const D: usize>(
    cast: &Cast<D>,
    world: &W,
    hitboxes: impl IntoIterator<Item: Borrow<Hitbox<D>>>,
    shooter: Option<u64>,
) -> Option<Impact<f32, D>> {
    let mut scan = Scan::new(cast, world, shooter)?;
    let slab = Slab::of_cast::<<Baseline as Simd>::F32x8>(cast);
    for (index, hitbox) in hitboxes.into_iter().enumerate() {
        let hitbox = hitbox.borrow();
        if scan.sees(hitbox)
            && slab.reaches(&hitbox.solid.bounds(), scan.limit())
            && hitbox.validate().is_ok()
        {
            scan.offer(index, hitbox);
        }
    }
    scan.finish()
}

/// An instant shot, and the first of what it has been tested against. The order of the tests does not matter.
pub(super) struct Scan<'a, const D: usize> {
    cast: &'a Cast<D>,
    shooter: Option<u64>,
    first: Option<Impact<f32, D>>,
    /// The fraction of `first`, and its index if it is a hitbox. The least wins.
    rank: (f32, Option<usize>),
}

impl<'a, const D: usize> Scan<'a, D> {
    /// Starts with what `cast` hits in the world; `None` if it is not valid.
    pub(super) fn new<W: World<D> + ?Sized>(
        cast: &'a Cast<D>,
        world: &W,
        shooter: Option<u64>,
    ) -> Option<Self> {
        let wall = cast.is_valid().then(|| world.cast(cast))?;
        let first = wall.map(|hit| Impact::on_world(&hit, hit.fraction, SVector::zeros()));
        let rank = (wall.map_or(f32::INFINITY, |hit| hit.fraction), None);
        Some(Self { cast, shooter, first, rank })
    }

    /// No contact beyond this fraction can come first, or be rounded to a tie.
    #[inline]
    pub(super) fn limit(&self) -> f32 {
        (self.rank.0 * (1.0 + f32::EPSILON)).min(1.0)
    }

    /// Whether it could hit `hitbox`, wherever that stood.
    #[inline]
    pub(super) fn sees(&self, hitbox: &Hitbox<D>) -> bool {
        !hitbox.is_trigger
            && Some(hitbox.entity) != self.shooter
            && hitbox.layers.intersects(self.cast.filter.layers)
    }

    /// Tests a valid `hitbox` that it sees, the tick's `index`th.
    pub(super) fn offer(&mut self, index: usize, hitbox: &Hitbox<D>) {
        if let Some(touch) = hitbox.meet_at_start(self.cast)
            && let rank = (touch.fraction as f32, Some(index))
            && rank < self.rank
        {
            let hit = hitbox.describe(touch.to_hit(self.cast, Default::default()), 0.0, None);
            self.first = Some(hitbox.impact(index, &hit, hit.fraction, SVector::zeros()));
            self.rank = rank;
        }
    }

    pub(super) fn finish(self) -> Option<Impact<f32, D>> {
        self.first
    }
}

impl<const D: usize> Hitbox<D> {
    /// As [`meet`](Self::meet) at moment 0, where its motion would only take a longer way to the same answer.
    #[inline(always)]
    fn meet_at_start(&self, cast: &Cast<D>) -> Option<Touch<D>> {
        Moving::new(self.solid, RigidMotion::default()).first_touch(&Mover::new(cast), [0.0; 2])
    }

    /// The impact of `hit` on this hitbox, the tick's `index`th.
    pub(crate) fn impact<T: Real>(
        &self,
        index: usize,
        hit: &Hit<D>,
        fraction: f32,
        velocity: SVector<T, D>,
    ) -> Impact<T, D> {
        let struck = Struck::Hitbox { entity: self.entity, tag: self.tag, index: index as u32 };
        Impact { struck, material: self.material, ..Impact::on_world(hit, fraction, velocity) }
    }
}
