//! An app that takes one fixed tick a frame.

use bevy::app::Plugins;
use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;

/// Bevy's default timestep.
pub(crate) const DT: f32 = 1.0 / 64.0;

#[derive(Deref, DerefMut)]
pub(crate) struct Game(App);

impl Game {
    pub(crate) fn new<M>(plugins: impl Plugins<M>) -> Self {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, TransformPlugin)).add_plugins(plugins).finish();
        // The first frame starts the clock, and takes no time.
        app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1)).update();
        Self(app)
    }

    pub(crate) fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world_mut().spawn(bundle).id()
    }

    pub(crate) fn insert(&mut self, entity: Entity, bundle: impl Bundle) {
        self.world_mut().entity_mut(entity).insert(bundle);
    }

    pub(crate) fn get<C: Component + Copy>(&self, entity: Entity) -> C {
        *self.world().get(entity).unwrap()
    }

    pub(crate) fn ticks(&mut self, count: u32) {
        (0..count).for_each(|_| self.update());
    }

    pub(crate) fn run<Out: 'static, M>(&mut self, system: impl IntoSystem<(), Out, M>) -> Out {
        self.world_mut().run_system_once(system).unwrap()
    }

    /// Runs `count` ticks, and takes the messages of one type.
    pub(crate) fn collect<M: Message>(&mut self, count: u32) -> Vec<M> {
        let mut messages = Vec::new();
        for _ in 0..count {
            self.update();
            messages.extend(self.take());
        }
        messages
    }

    pub(crate) fn take<M: Message>(&mut self) -> Vec<M> {
        self.world_mut().resource_mut::<Messages<M>>().drain().collect()
    }

    pub(crate) fn fire<const D: usize, U: Send + Sync + 'static>(
        &mut self,
        round: springald::ballistics::round::Round<f32, D, U>,
    ) -> springald::ballistics::swarm::RoundId {
        let mut rounds = self.world_mut().resource_mut::<springald_bevy::bevy_019::Rounds<D, U>>();
        rounds.spawn(round).unwrap()
    }
}

#[track_caller]
pub(crate) fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected}");
}
