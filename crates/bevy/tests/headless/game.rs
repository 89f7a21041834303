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
        app.add_plugins((MinimalPlugins, TransformPlugin));
        Self::of(app, plugins)
    }

    fn of<M>(mut app: App, plugins: impl Plugins<M>) -> Self {
        app.add_plugins(plugins).finish();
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

    /// Ticks until files that load on other threads have made `is_done` true.
    pub(crate) fn wait(&mut self, mut is_done: impl FnMut(&mut World) -> bool) {
        let has_happened = (0..20_000).any(|_| {
            self.update();
            std::thread::yield_now();
            is_done(self.world_mut())
        });
        assert!(has_happened);
    }

    /// The entity of this name.
    pub(crate) fn named(&mut self, name: &str) -> Entity {
        let mut names = self.world_mut().query::<(Entity, &Name)>();
        names.iter(self.world()).find(|(_, own)| own.as_str() == name).unwrap().0
    }

    pub(crate) fn transform(&mut self, entity: Entity) -> Mut<'_, Transform> {
        self.world_mut().get_mut(entity).unwrap()
    }

    /// What an instant shot hits in 3D.
    pub(crate) fn shot(&mut self, start: Vec3, end: Vec3) -> Option<crate::base::EntityHit<3>> {
        let cast = springald::physics::world::Cast::ray(start, end);
        self.run(move |level: crate::base::LevelQuery<3>| level.hitscan(&cast, None))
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
        let mut rounds = self.world_mut().resource_mut::<crate::base::Rounds<D, U>>();
        rounds.spawn(round).unwrap()
    }
}

#[track_caller]
pub(crate) fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected}");
}

/// An app with assets, glTF and scenes, and no window. `folder` is from the crate's root.
pub(crate) fn with_assets<M>(folder: &str, plugins: impl Plugins<M>) -> Game {
    let assets = AssetPlugin { file_path: format!("../../{folder}"), ..default() };
    let mut app = App::new();
    app.add_plugins(DefaultPlugins.set(assets).disable::<bevy::log::LogPlugin>());
    Game::of(app, plugins)
}
