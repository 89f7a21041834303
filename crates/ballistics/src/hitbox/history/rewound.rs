//! A world as it was at one of a history's ticks.

use super::History;
use springald_math::Aabb;
use springald_physics::world::internal::{Moves, Past};
use springald_physics::world::{
    Cast, Contact, Hit, Layers, ObjectId, Probe, RigidMotion, ShapePose, World,
};

pub(super) struct Rewound<'a, W: ?Sized, const D: usize> {
    pub(super) world: &'a W,
    pub(super) history: &'a History<D>,
    pub(super) tick: u64,
    pub(super) fraction: f32,
}

impl<W: ?Sized, const D: usize> Past<D> for Rewound<'_, W, D> {
    fn moves(&self, later: usize) -> Option<&Moves<D>> {
        Some(&self.history.frame(self.tick + later as u64)?.moves)
    }

    fn fraction(&self) -> f32 {
        self.fraction
    }
}

impl<W: World<D> + ?Sized, const D: usize> Rewound<'_, W, D> {
    #[inline]
    fn ask<R: Default>(&self, mut question: impl FnMut(&dyn World<D>) -> R) -> R {
        let mut answer = R::default();
        self.world.ask_in_past(self, &mut |world| answer = question(world));
        answer
    }
}

impl<W: World<D> + ?Sized, const D: usize> World<D> for Rewound<'_, W, D> {
    fn cast(&self, cast: &Cast<D>) -> Option<Hit<D>> {
        self.ask(|world| world.cast(cast))
    }

    fn cast_all(&self, cast: &Cast<D>, hits: &mut Vec<Hit<D>>) {
        self.ask(|world| world.cast_all(cast, hits));
    }

    fn is_blocked(&self, cast: &Cast<D>) -> bool {
        self.ask(|world| world.is_blocked(cast))
    }

    fn overlap(&self, probe: &Probe<D>, contacts: &mut Vec<Contact<D>>) {
        self.ask(|world| world.overlap(probe, contacts));
    }

    fn closest(&self, probe: &Probe<D>) -> Option<Contact<D>> {
        self.ask(|world| world.closest(probe))
    }

    fn pose_of(&self, object: ObjectId) -> Option<ShapePose<D>> {
        self.ask(|world| world.pose_of(object))
    }

    fn motion_of(&self, object: ObjectId) -> Option<RigidMotion<D>> {
        self.ask(|world| world.motion_of(object))
    }

    fn has_movers_within(&self, bounds: &Aabb<f32, D>, layers: Layers) -> bool {
        self.ask(|world| world.has_movers_within(bounds, layers))
    }
}
