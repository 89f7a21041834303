//! The world's plain data, as it crosses.

use super::slots::{Address, Answer, answer, next};
use super::{Outcome, Thrown, Vector};
use crate::D;
use springald_math::{self as math, Aabb, AnyRotation, UnitQuaternion};
use springald_physics::world::{
    Cast, Contact, Filter, Hit, Layers, Material, ObjectId, Objects, Probe, RigidMotion, ShapePose,
    Surface,
};
use std::ops::Range;
use wasm_bindgen::prelude::*;

/// An id is one number: its generation, times this, plus its index.
const OBJECT_SLOTS: u64 = springald_physics::world::StaticWorld::<D>::MAX_OBJECTS as u64;

arguments! {
    Region => Region(next(), next());
    Layers => Layers(next());
    Material => Material(next());
    ObjectId => {
        let id: u64 = next();
        ObjectId::new((id % OBJECT_SLOTS) as u32, (id / OBJECT_SLOTS).try_into().unwrap_or(u32::MAX))
    };
    UnitQuaternion<f32> => next::<[f32; 4]>().into_unit_quaternion();
    Aabb<f32, D> => Aabb::new(next::<Vector>(), next::<Vector>());
    ShapePose<D> => crate::turned_by_next(with_next!(ShapePose::at(next::<Vector>()), with_scale(f32)));
    RigidMotion<D> => {
        RigidMotion::turn_about(next::<Vector>(), next::<[f32; 3]>()).with_shift(next::<Vector>())
    };
    Filter => {
        let layers = next();
        let only = next::<Option<_>>().map(Objects::Only);
        let except = next::<Option<_>>().map(Objects::Except);
        Filter::new(layers, only.or(except).unwrap_or(Objects::All))
    };
    Probe<D> => {
        let probe = Probe::capsule(next::<Vector>(), next(), next::<Vector>());
        probe.with_filter(next::<Filter>()).at_moment(next())
    };
}

answers! {
    Layers => |layers| [layers.0];
    Material => |material| [material.0];
    ObjectId => |id| [u64::from(id.generation()) * OBJECT_SLOTS + u64::from(id.index())];
    UnitQuaternion<f32> => |rotation| [rotation.coords];
    Aabb<f32, D> => |bounds| [bounds.min, bounds.max];
    ShapePose<D> => |pose| [pose.position, pose.scale, crate::turn_of(&pose)];
    Surface => |surface| [surface.object, surface.part, surface.material];
    Contact<D> => |contact| [
        contact.point, contact.normal, contact.distance, contact.surface, contact.surface_velocity,
    ];
    Hit<D> => |hit| [
        hit.fraction, hit.distance, hit.center, hit.point, hit.normal, hit.depth, hit.from_behind,
        hit.surface, hit.face_normal, hit.local_point, hit.surface_velocity,
    ];
}

/// A block of a grid: its first `[column, row]`, and how many of each it has.
pub(crate) struct Region([usize; 2], [usize; 2]);

impl Region {
    pub(crate) fn ranges(&self) -> [Range<usize>; 2] {
        [0, 1].map(|axis| self.0[axis]..self.0[axis].saturating_add(self.1[axis]))
    }

    /// Where one of its places comes, counting row by row.
    pub(crate) fn index_of(&self, [column, row]: [usize; 2]) -> usize {
        (row - self.0[1]) * self.1[0] + column - self.0[0]
    }
}

/// In Rust a cast that is not valid hits nothing. Here it is misuse.
pub(super) fn next_cast() -> Outcome<Cast<D>> {
    let cast = Cast::capsule(next::<Vector>(), next::<Vector>(), next(), next::<Vector>());
    let mut cast = cast.with_filter(next::<Filter>()).during(next(), next());
    cast.exits = next();
    let rule =
        "a cast needs a radius from 0, moments that rise from 0 to 1, and numbers within 1e9";
    cast.is_valid().then_some(cast).ok_or_else(|| Thrown::refusal(rule))
}

/// A pose as plain numbers, for JSON.
pub(super) fn numbers(pose: ShapePose<D>) -> Vec<f64> {
    let mut slots = Vec::new();
    pose.write(&mut slots);
    slots
}

#[wasm_bindgen]
pub fn sin(angle: f32) -> f32 {
    math::sin(angle)
}

#[wasm_bindgen]
pub fn cos(angle: f32) -> f32 {
    math::cos(angle)
}

#[wasm_bindgen]
pub fn atan2(y: f32, x: f32) -> f32 {
    math::atan2(y, x)
}

#[wasm_bindgen]
pub fn pose_to_world() -> Outcome<Address> {
    let pose: ShapePose<D> = next();
    pose.validate()?;
    Ok(answer(pose.to_world(next::<Vector>())))
}
