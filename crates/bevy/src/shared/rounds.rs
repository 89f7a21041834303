//! A swarm's two resources: its state, and the rules that it flies by.

use super::engine::*;
use bevy::prelude::{Deref, DerefMut, Resource};
use core::fmt;
use springald::ballistics::round::{Impact, ImpactRule, OnImpact, Scene};
use springald::ballistics::swarm::Swarm;
use springald::math::Aabb;
use springald::physics::dynamics::{BoxedForce, Pipeline, Projectile};
use springald::physics::world::World;

/// The rounds in flight that carry a `U`, in `D` dimensions. A game may have a swarm for each such pair.
///
/// It is plain data: clone it to roll back. `clone_from` reuses the memory that it has.
#[derive(Resource, Deref, DerefMut, Debug)]
pub struct Rounds<const D: usize, U: Send + Sync + 'static = ()>(pub Swarm<D, U>);

impl<const D: usize, U: Clone + Send + Sync> Clone for Rounds<D, U> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

impl<const D: usize, U: Send + Sync> Default for Rounds<D, U> {
    fn default() -> Self {
        Self(Swarm::new())
    }
}

type Forces<const D: usize> = BoxedForce<Projectile<f32, D>>;
type Rule<const D: usize, U> = dyn Fn(&Impact<f32, D>, &U) -> OnImpact + Send + Sync;

/// What the [`Rounds`] of the same type fly by. Change it between ticks as you please.
#[derive(Resource)]
#[non_exhaustive]
pub struct SwarmRules<const D: usize, U: 'static = ()> {
    /// The forces. A `Solver` given these aims what will fly. Replace them with `pipeline.boxed()`.
    pub forces: Pipeline<Forces<D>>,
    /// What a round does at each impact, given what it carries.
    pub on_impact: Box<Rule<D, U>>,
    /// A round that ends a tick outside this box is lost.
    pub bounds: Option<Aabb<f32, D>>,
    pub(super) uses_threads: bool,
}

impl<const D: usize, U> SwarmRules<D, U> {
    /// These rules in `world`, to preview a round or catch one up as the swarm would fly it.
    pub fn scene<'a, W: World<D> + ?Sized>(
        &'a self,
        world: &'a W,
    ) -> Scene<'a, f32, D, Forces<D>, W, impl ImpactRule<f32, D, U> + Sync + 'a> {
        let scene = Scene::new(&self.forces, world).with_rule(&*self.on_impact);
        match self.bounds {
            Some(bounds) => scene.with_bounds(bounds),
            None => scene,
        }
    }
}

impl<const D: usize, U> fmt::Debug for SwarmRules<D, U> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("SwarmRules").field("bounds", &self.bounds).finish_non_exhaustive()
    }
}
