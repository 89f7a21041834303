//! Swords and lasers.

#![cfg(all(feature = "world-2d", feature = "world-3d"))]

mod beams;
mod brute_force;
mod rules;

use springald_ballistics::hitbox::{Hitbox, HitboxIndex};
use springald_ballistics::melee::{MeleeBlade, Swing};
use springald_ballistics::physics::world::{Cast, Hit, World};
use springald_ballistics::round::Impact;
use std::cell::Cell;

const DT: f32 = 1.0 / 60.0;

/// What a new swing strikes in one tick, which must be the same with an index.
#[track_caller]
fn sweep<const D: usize>(
    blade: &MeleeBlade<D>,
    world: &impl World<D>,
    hitboxes: &[Hitbox<D>],
) -> Vec<Impact<f32, D>> {
    let mut index = HitboxIndex::new();
    index.update(hitboxes).unwrap();
    let [mut plain, mut indexed] = [Vec::new(), Vec::new()];
    Swing::new().sweep(blade, world, hitboxes, &mut plain).unwrap();
    Swing::new().sweep_in(blade, world, &index, &mut indexed).unwrap();
    assert_eq!(plain, indexed);
    assert!(plain.is_sorted_by_key(|impact| impact.fraction));
    plain
}

/// A world with nothing but `cast`, which it counts.
struct OnlyCast<'a, const D: usize>(&'a dyn World<D>, Cell<u32>);

impl<'a, const D: usize> OnlyCast<'a, D> {
    fn new(world: &'a dyn World<D>) -> Self {
        Self(world, Cell::new(0))
    }

    /// The impacts of one tick, and the casts that they took.
    fn cost(world: &'a dyn World<D>, blade: &MeleeBlade<D>) -> (Vec<Impact<f32, D>>, u32) {
        let world = Self::new(world);
        let mut impacts = Vec::new();
        Swing::new().sweep(blade, &world, &[], &mut impacts).unwrap();
        (impacts, world.1.get())
    }
}

impl<const D: usize> World<D> for OnlyCast<'_, D> {
    fn cast(&self, cast: &Cast<D>) -> Option<Hit<D>> {
        self.1.set(self.1.get() + 1);
        self.0.cast(cast)
    }
}
