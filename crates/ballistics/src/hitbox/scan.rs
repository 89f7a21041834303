//! Shots that arrive at once.

use super::Hitbox;
use crate::round::Impact;
use core::borrow::Borrow;
use springald_math::SVector;
use springald_physics::world::{Cast, World};

/// What an instant shot hits first: the world, or a hitbox as it stands at the start of the tick.
///
/// The world wins a tie, so nothing is struck through a wall. It passes through the `shooter`, trigger zones and
/// hitboxes that are not valid. The impact's `fraction` is of the cast, and its `velocity` is zero.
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
            && hitbox.validate().is_ok()
            && let Some(touch) = hitbox.meet(cast, [0.0; 2])
            && first.is_none_or(|first| (touch.fraction as f32) < first.fraction)
        {
            let hit = touch.to_hit(cast, Default::default());
            first = Some(Impact::on_hitbox(&hit, (index, hitbox), hit.fraction, SVector::zeros()));
        }
    }
    first
}
