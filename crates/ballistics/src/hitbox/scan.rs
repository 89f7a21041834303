//! Shots that arrive at once.

use super::shape::Hitbox;
use crate::impact::{Impact, Struck};
use core::borrow::Borrow;
use springald_math::{Real, SVector};
use springald_physics::world::{Cast, Hit, World};

/// What an instant shot hits first: the world, or a hitbox as it stands at the start of the tick.
///
/// The world wins a tie, so nothing is struck through a wall. It passes through the `shooter`, trigger zones and
/// hitboxes that are not valid. The impact's `fraction` is of the cast, and its `velocity` is zero.
#[doc(alias = "LineTrace", alias = "instant_hit")]
pub fn hitscan<W: World<D> + ?Sized, const D: usize>(
    cast: &Cast<D>,
    world: &W,
    hitboxes: impl IntoIterator<Item: Borrow<Hitbox<D>>>,
    shooter: Option<u64>,
) -> Option<Impact<f32, D>> {
    if !cast.is_valid() {
        return None;
    }
    let mut first =
        world.cast(cast).map(|hit| Impact::on_world(&hit, hit.fraction, SVector::zeros()));
    for (index, hitbox) in hitboxes.into_iter().enumerate() {
        let hitbox = hitbox.borrow();
        if !hitbox.is_trigger
            && Some(hitbox.entity) != shooter
            && hitbox.layers.intersects(cast.filter.layers)
        {
            hitbox.scan(index, cast, &mut first);
        }
    }
    first
}

impl<const D: usize> Hitbox<D> {
    /// Replaces `first` if `cast` meets this hitbox, the tick's `index`th, sooner.
    fn scan(&self, index: usize, cast: &Cast<D>, first: &mut Option<Impact<f32, D>>) {
        if self.validate().is_ok()
            && let Some(touch) = self.meet(cast, [0.0; 2])
            && first.is_none_or(|first| (touch.fraction as f32) < first.fraction)
        {
            let hit = touch.to_hit(cast, Default::default());
            *first = Some(self.impact(index, &hit, hit.fraction, SVector::zeros()));
        }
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
