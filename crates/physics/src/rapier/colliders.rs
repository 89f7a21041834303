//! A view of a collider set with the game's own filter and materials.

use crate::world::Material;
use std::fmt;

/// A rapier `ColliderSet`, naming the types that go with it. Sealed.
pub trait Set {
    type Collider;
    type Handle;
    type Bodies;
    type BroadPhase;
}

type Admit<'a, S> = &'a (dyn Fn(<S as Set>::Handle, &<S as Set>::Collider) -> bool + Sync);
type Paint<'a, S> = &'a (dyn Fn(&<S as Set>::Collider, u32) -> Material + Sync);

/// A borrowed view of a rapier2d or rapier3d `ColliderSet` as a world. It costs nothing to make, so
/// make one after each step: with [`new`](Colliders::new), or `from` a `PhysicsWorld`.
///
/// Unlike rapier's `QueryPipeline`, it can be shared between threads.
pub struct Colliders<'a, S: Set> {
    pub(super) colliders: &'a S,
    pub(super) bodies: &'a S::Bodies,
    pub(super) broad_phase: &'a S::BroadPhase,
    pub(super) sensors: bool,
    pub(super) filter: Admit<'a, S>,
    pub(super) materials: Paint<'a, S>,
}

impl<'a, S: Set> Colliders<'a, S> {
    /// Every enabled collider that is not a sensor, made of the default material.
    pub fn new(colliders: &'a S, bodies: &'a S::Bodies, broad_phase: &'a S::BroadPhase) -> Self {
        let (filter, materials): (Admit<'a, S>, Paint<'a, S>) =
            (&|_, _| true, &|_, _| Material::default());
        Self { colliders, bodies, broad_phase, sensors: false, filter, materials }
    }

    /// Sees sensors too.
    #[must_use]
    pub fn with_sensors(mut self) -> Self {
        self.sensors = true;
        self
    }

    /// Sees only the colliders for which `filter` is true.
    #[must_use]
    pub fn with_filter(
        mut self,
        filter: &'a (impl Fn(S::Handle, &S::Collider) -> bool + Sync),
    ) -> Self {
        self.filter = filter;
        self
    }

    /// Asks `materials` what a collider is made of, given the [part](crate::world::Surface::part) that was hit.
    #[must_use]
    pub fn with_materials(
        mut self,
        materials: &'a (impl Fn(&S::Collider, u32) -> Material + Sync),
    ) -> Self {
        self.materials = materials;
        self
    }
}

impl<S: Set> Clone for Colliders<'_, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S: Set> Copy for Colliders<'_, S> {}

impl<S: Set> fmt::Debug for Colliders<'_, S> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Colliders").field("sensors", &self.sensors).finish_non_exhaustive()
    }
}
