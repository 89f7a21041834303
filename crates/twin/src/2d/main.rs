//! The module behind `springald/2d`.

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
use shared::slots::next;
use springald_ballistics::hitbox::Hitbox;
use springald_ballistics::weapon::spread;
use springald_physics::world::{Shape, ShapePose};
use springald_verbs::JumpTimer;

const D: usize = 2;
/// Anticlockwise, in radians.
type Turn = f32;

fn turned_by_next(pose: ShapePose<D>) -> ShapePose<D> {
    with_next!(pose, with_angle(Turn))
}

fn turn_of(pose: &ShapePose<D>) -> Turn {
    pose.angle()
}

fn turned_cuboid(center: Vector, half_extents: Vector, turn: Turn) -> Shape<D> {
    Shape::rectangle(center, half_extents, turn)
}

fn turned_hitbox(entity: u64, center: Vector, half_extents: Vector, turn: Turn) -> Hitbox<D> {
    Hitbox::rectangle(entity, center, half_extents, turn)
}

fn jump_timer() -> JumpTimer<f32, D> {
    JumpTimer::new()
}

fn main() {}
