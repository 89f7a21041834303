//! A world that counts what it is asked, so that a test can hold a cost to a bound without a clock.

use springald_physics::math::Aabb;
use springald_physics::world::internal::Edit;
use springald_physics::world::{
    Cast, Contact, Hit, Layers, ObjectId, Probe, RigidMotion, ShapePose, World,
};
use std::cell::Cell;

/// Gives the answers of another world.
pub struct Counted<'a, const D: usize> {
    world: &'a dyn World<D>,
    has_revision: bool,
    casts: Cell<usize>,
    clearances: Cell<usize>,
    listed: Cell<usize>,
}

impl<'a, const D: usize> Counted<'a, D> {
    /// With nothing counted yet.
    pub fn new(world: &'a dyn World<D>) -> Self {
        let [casts, clearances, listed] = Default::default();
        Self { world, has_revision: true, casts, clearances, listed }
    }

    /// The same with no revision, so that every step is cast.
    pub fn without_revision(self) -> Self {
        Self { has_revision: false, ..self }
    }

    /// The casts and probes since this was last called.
    pub fn take_casts(&self) -> usize {
        self.casts.take()
    }

    /// The proofs of free space since this was last called.
    pub fn take_clearances(&self) -> usize {
        self.clearances.take()
    }

    /// The hits that `cast_all` has listed since this was last called.
    pub fn take_listed(&self) -> usize {
        self.listed.take()
    }

    fn asked(&self) -> &dyn World<D> {
        self.casts.update(|casts| casts + 1);
        self.world
    }
}

impl<const D: usize> World<D> for Counted<'_, D> {
    fn cast(&self, cast: &Cast<D>) -> Option<Hit<D>> {
        self.asked().cast(cast)
    }

    fn cast_all(&self, cast: &Cast<D>, hits: &mut Vec<Hit<D>>) {
        self.asked().cast_all(cast, hits);
        self.listed.update(|listed| listed + hits.len());
    }

    fn overlap(&self, probe: &Probe<D>, contacts: &mut Vec<Contact<D>>) {
        self.asked().overlap(probe, contacts);
    }

    fn closest(&self, probe: &Probe<D>) -> Option<Contact<D>> {
        self.asked().closest(probe)
    }

    fn clearance(&self, from: &Aabb<f32, D>, to: &Aabb<f32, D>, layers: Layers) -> f32 {
        self.clearances.update(|count| count + usize::from(layers != Layers::NONE));
        self.world.clearance(from, to, layers)
    }

    fn pose_of(&self, object: ObjectId) -> Option<ShapePose<D>> {
        self.world.pose_of(object)
    }

    fn motion_of(&self, object: ObjectId) -> Option<RigidMotion<D>> {
        self.world.motion_of(object)
    }

    fn has_movers_within(&self, bounds: &Aabb<f32, D>, layers: Layers) -> bool {
        self.world.has_movers_within(bounds, layers)
    }

    fn revision(&self) -> Option<u64> {
        self.world.revision().filter(|_| self.has_revision)
    }

    fn visit_edits_since(&self, revision: u64, visit: &mut dyn FnMut(&Edit<D>)) -> bool {
        self.world.visit_edits_since(revision, visit)
    }
}

impl<const D: usize> std::fmt::Debug for Counted<'_, D> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Counted").field("casts", &self.casts).finish_non_exhaustive()
    }
}
