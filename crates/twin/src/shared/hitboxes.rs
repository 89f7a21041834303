//! A tick's hitboxes.

use super::geometry::next_cast;
use super::slots::{Address, answer, next, next_list};
use super::world::World;
use super::{Outcome, Vector};
use crate::D;
use springald_ballistics::hitbox::{self as library, Hitbox, Hits};
use springald_physics::world::{Layers, Material, RigidMotion, ShapePose, Solid};
use wasm_bindgen::prelude::*;

arguments! {
    Hits => match next::<u8>() {
        0 => Hits::OncePerEntity,
        1 => Hits::OncePerTag,
        _ => Hits::EveryTime,
    };
    Hitbox<D> => {
        let placed = next_placed(next());
        let bound_for = next::<bool>().then(|| next_placed(placed.entity));
        let mut hitbox = with_next!(
            bound_for.map_or(placed, |then| placed.moving_to(&then)),
            moving_by(RigidMotion<D>),
            with_motion(Vector),
            with_tag(u32),
            with_layers(Layers),
            with_material(Material),
            with_hits(Hits)
        );
        hitbox.is_trigger = next();
        hitbox
    };
}

/// Reads a solid, and any pose for it.
fn next_placed(entity: u64) -> Hitbox<D> {
    let shape = match next::<u8>() {
        0 => Hitbox::sphere(entity, next::<Vector>(), next()),
        1 => Hitbox::capsule(entity, next::<Vector>(), next::<Vector>(), next()),
        2 => match (next::<Vector>(), next::<Vector>(), next()) {
            (center, half, Some(turn)) => crate::turned_hitbox(entity, center, half, turn),
            (center, half, None) => Hitbox::cuboid(entity, center, half),
        },
        _ => {
            let [center, half_extents] = next();
            let axes = next::<[[f32; D]; D]>().into();
            Hitbox::new(entity, Solid::Cuboid { center, half_extents, axes })
        }
    };
    next::<Option<ShapePose<D>>>().map_or(shape, |pose| shape.posed(&pose))
}

#[wasm_bindgen]
pub struct HitboxIndex {
    pub(crate) index: library::HitboxIndex<D>,
    unchecked: Vec<Hitbox<D>>,
}

#[wasm_bindgen]
impl HitboxIndex {
    pub fn empty() -> Self {
        Self { index: library::HitboxIndex::new(), unchecked: Vec::new() }
    }

    pub fn update(&mut self) -> Outcome {
        self.unchecked.clear();
        self.unchecked.extend(next_list::<Hitbox<D>>());
        Ok(self.index.update(&self.unchecked)?)
    }

    pub fn hitscan(&self, world: &World) -> Outcome<Address> {
        Ok(answer(self.index.hitscan(&next_cast()?, &world.0, next())))
    }
}
