//! Everything that rounds fly through.

use super::rule::OnImpact;
use super::tick::Tick;
use crate::hitbox::{Hitbox, HitboxIndex};
use crate::impact::Impact;
use springald_math::{Aabb, Real};
use springald_physics::dynamics::{ForceModel, Pipeline, Projectile};
use springald_physics::world::{MAX_COORDINATE, World};

/// What rounds fly through in one tick: forces, a world, hitboxes, and the rule for impacts.
/// It only borrows them, so make one each tick.
#[derive(Debug)]
pub struct Scene<'a, T: Real, const D: usize, F, W: ?Sized, R = OnImpact> {
    pub(crate) pipeline: &'a Pipeline<F>,
    pub(crate) world: &'a W,
    pub(crate) hitboxes: &'a [Hitbox<D>],
    /// Holds `hitboxes`, if the game has indexed them.
    pub(crate) index: Option<&'a HitboxIndex<D>>,
    pub(crate) rule: R,
    pub(crate) bounds: Aabb<T, D>,
}

impl<'a, T: Real, const D: usize, F: ForceModel<Projectile<T, D>>, W: World<D> + ?Sized>
    Scene<'a, T, D, F, W>
{
    /// A scene with no hitboxes, in which rounds stop at what they hit.
    pub fn new(pipeline: &'a Pipeline<F>, world: &'a W) -> Self {
        Self {
            pipeline,
            world,
            hitboxes: &[],
            index: None,
            rule: OnImpact::STOP,
            bounds: everywhere(),
        }
    }
}

impl<T: Real, const D: usize, F, W: ?Sized, R: Clone> Clone for Scene<'_, T, D, F, W, R> {
    fn clone(&self) -> Self {
        Self { rule: self.rule.clone(), ..*self }
    }
}

impl<T: Real, const D: usize, F, W: ?Sized, R: Copy> Copy for Scene<'_, T, D, F, W, R> {}

fn everywhere<T: Real, const D: usize>() -> Aabb<T, D> {
    Aabb::around([T::ZERO; D], [T::of(MAX_COORDINATE.into()); D])
}

impl<'a, T: Real, const D: usize, F, W: ?Sized, R> Scene<'a, T, D, F, W, R> {
    /// The same scene with these targets and trigger zones.
    #[must_use]
    pub fn with_hitboxes(self, hitboxes: &'a [Hitbox<D>]) -> Self {
        Self { hitboxes, index: None, ..self }
    }

    /// As [`with_hitboxes`](Self::with_hitboxes), with those in `index`. Steps then need not check or index them again.
    #[must_use]
    pub fn with_hitbox_index(self, index: &'a HitboxIndex<D>) -> Self {
        Self { hitboxes: index.hitboxes(), index: Some(index), ..self }
    }

    /// The same scene, in which a round that ends a tick outside `bounds` is [lost](super::Status::OutOfBounds).
    #[must_use]
    pub fn with_bounds(self, bounds: Aabb<T, D>) -> Self {
        let limit = everywhere::<T, D>();
        let bounds = if bounds.is_empty() { Aabb::empty() } else { bounds };
        Self { bounds: Aabb::new(bounds.min.sup(&limit.min), bounds.max.inf(&limit.max)), ..self }
    }

    /// The same scene, in which every round does the same at every impact.
    pub fn on_impact(self, response: OnImpact) -> Scene<'a, T, D, F, W> {
        self.with_rule(response)
    }

    /// The same scene, in which `choose` sees each impact and the round's data, and says what the round does.
    ///
    /// Rust infers a closure's parameters only where it is written, so make one for a `let` with [`OnImpact::rule`].
    pub fn on_impact_with<U, C: Fn(&Impact<T, D>, &U) -> OnImpact>(
        self,
        choose: C,
    ) -> Scene<'a, T, D, F, W, C> {
        self.with_rule(choose)
    }

    /// The same scene with an [`ImpactRule`](super::ImpactRule) of your own.
    pub fn with_rule<Other>(self, rule: Other) -> Scene<'a, T, D, F, W, Other> {
        let Self { pipeline, world, hitboxes, index, bounds, .. } = self;
        Scene { pipeline, world, hitboxes, index, rule, bounds }
    }

    pub(crate) fn tick(&self, time: T, dt: T) -> Tick<'_, T, D>
    where
        F: ForceModel<Projectile<T, D>>,
        W: World<D>,
    {
        Tick {
            forces: self.pipeline,
            world: &self.world,
            hitboxes: self.hitboxes,
            index: self.index,
            bounds: self.bounds,
            ticks_ahead: 0.0,
            is_instant: false,
            time,
            dt,
        }
    }
}
