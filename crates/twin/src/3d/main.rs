//! The module behind `springald/3d`.

#![allow(
    unreachable_pub,
    missing_docs,
    missing_debug_implementations,
    reason = "wasm-bindgen exports only what is `pub`"
)]

#[macro_use]
#[path = "../shared/mod.rs"]
mod shared;

mod files;
mod shapes;

use shared::Vector;
use shared::slots::{Address, answer, next};
use springald_ballistics::hitbox::Hitbox;
use springald_ballistics::weapon::spread_cone as spread;
use springald_math::{self as math, UnitQuaternion};
use springald_physics::world::{Shape, ShapePose};
use springald_verbs::JumpTimer;
use wasm_bindgen::prelude::*;

const D: usize = 3;
type Turn = UnitQuaternion<f32>;

fn turned_by_next(pose: ShapePose<D>) -> ShapePose<D> {
    with_next!(pose, with_rotation(Turn))
}

fn turn_of(pose: &ShapePose<D>) -> Turn {
    pose.rotation
}

fn turned_cuboid(center: Vector, half_extents: Vector, turn: Turn) -> Shape<D> {
    Shape::oriented_cuboid(center, half_extents, turn)
}

fn turned_hitbox(entity: u64, center: Vector, half_extents: Vector, turn: Turn) -> Hitbox<D> {
    Hitbox::oriented_cuboid(entity, center, half_extents, turn)
}

fn jump_timer() -> JumpTimer<f32, D> {
    JumpTimer::new_3d()
}

#[wasm_bindgen]
pub fn rotation_about() -> Address {
    answer(math::rotation_about(next::<Vector>(), next()))
}

#[wasm_bindgen]
pub fn rotation_product() -> Address {
    answer(next::<Turn>() * next::<Turn>())
}

fn main() {}
