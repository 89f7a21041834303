//! Reflection for Springald's own types, which know nothing of Bevy.

#![allow(unreachable_pub, reason = "Bevy's macro makes each as visible as the field that uses it")]

use super::engine::*;
use bevy::prelude::{Deref, DerefMut, Reflect};
use bevy::reflect::{TypePath, reflect_remote};
use core::any::type_name;
use springald::ballistics::hitbox::Hits;
use springald::physics::world::{Layers, Material};

#[reflect_remote(Layers)]
#[reflect(no_auto_register)]
pub struct LayersRemote(pub u32);

#[reflect_remote(Material)]
#[reflect(no_auto_register)]
pub struct MaterialRemote(pub u32);

#[reflect_remote(Hits)]
#[derive(Clone)]
#[reflect(opaque, Clone, no_auto_register)]
pub struct HitsRemote;

/// A field that reflection copies whole, as when a scene is spawned, and cannot look into.
#[derive(Reflect, Deref, DerefMut, Clone, Copy, Debug, Default)]
#[reflect(opaque, Clone, type_path = false, no_auto_register)]
pub(super) struct Opaque<T: Clone + Send + Sync + 'static>(pub(super) T);

impl<T: Clone + Send + Sync> TypePath for Opaque<T> {
    fn type_path() -> &'static str {
        type_name::<Self>()
    }

    fn short_type_path() -> &'static str {
        type_name::<Self>()
    }
}
