//! Blasts.

use super::hitboxes::HitboxIndex;
use super::slots::{Address, List, answer, next};
use super::world::World;
use super::{Outcome, Vector};
use crate::D;
use springald_ballistics::splash::{self, Blast, Victim};
use springald_physics::world::{Filter, Layers};
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

thread_local! {
    static VICTIMS: RefCell<Vec<Victim<D>>> = const { RefCell::new(Vec::new()) };
}

answers! {
    Victim<D> => |victim| [
        victim.entity, victim.tag, victim.point, victim.distance, victim.exposure,
        victim.multiplier, victim.impulse,
    ];
}

#[wasm_bindgen]
pub fn victims(world: &World, hitboxes: &HitboxIndex) -> Outcome<Address> {
    let blast = with_next!(
        try Blast::new(next::<Vector>(), next())?,
        with_normal(Vector),
        with_up(Vector),
        with_knockback(f32),
        with_lift(f32),
        with_moment(f32),
        with_samples(usize)
    );
    let blast = with_next!(blast, with_targets(Layers), with_cover(Filter));
    let is_linear: bool = next();
    let parameter: f32 = next();
    let falloff = |distance| match is_linear {
        true => splash::linear(parameter)(distance),
        false => splash::inverse_square(parameter)(distance),
    };
    VICTIMS.with_borrow_mut(|victims| {
        blast.victims_in(falloff, &world.0, &hitboxes.index, victims);
        Ok(answer(List(victims.iter())))
    })
}
