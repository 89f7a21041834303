//! What is the same in rapier2d and rapier3d. They share no traits, so it takes a macro.

/// Makes worlds of the collider sets of `$rapier`, whose shapes `world::parry::$shapes` knows.
macro_rules! engine {
    ($rapier:ident, $shapes:ident, $dimension:literal) => {
        use super::colliders::{Colliders, Set};
        use super::query::{Query, Search};
        use super::scope::Scope;
        use crate::world::parry::Visitor;
        use crate::world::parry::$shapes::{frame, search_shape, search_tree};
        use crate::world::{Cast, Contact, Hit, Layers, Material, ObjectId, Probe, Surface, World};
        use $rapier::dynamics::RigidBodySet;
        use $rapier::geometry::{BroadPhaseBvh, Collider, ColliderHandle, ColliderSet};
        use $rapier::parry::query::DefaultQueryDispatcher;
        use $rapier::pipeline::{PhysicsWorld, QueryFilter, QueryPipeline};

        const D: usize = $dimension;

        impl Set for ColliderSet {
            type Collider = Collider;
            type Handle = ColliderHandle;
            type Bodies = RigidBodySet;
            type BroadPhase = BroadPhaseBvh;
        }

        impl From<ColliderHandle> for ObjectId {
            fn from(handle: ColliderHandle) -> Self {
                let (index, generation) = handle.into_raw_parts();
                Self::new(index, generation)
            }
        }

        impl From<ObjectId> for ColliderHandle {
            fn from(object: ObjectId) -> Self {
                Self::from_raw_parts(object.index(), object.generation())
            }
        }

        impl<'a> From<&'a PhysicsWorld> for Colliders<'a, ColliderSet> {
            fn from(world: &'a PhysicsWorld) -> Self {
                Self::new(&world.colliders, &world.bodies, &world.broad_phase)
            }
        }

        super::engine::world!(PhysicsWorld, QueryPipeline<'_>, Colliders<'_, ColliderSet>);

        impl Search<D> for PhysicsWorld {
            fn search(&self, query: &Query<'_, D>) {
                Colliders::from(self).search(query);
            }
        }

        impl Search<D> for QueryPipeline<'_> {
            fn search(&self, query: &Query<'_, D>) {
                search_set(self, query, &|_, _| Material::default());
            }
        }

        impl Search<D> for Colliders<'_, ColliderSet> {
            fn search(&self, query: &Query<'_, D>) {
                let admits = |handle, collider: &Collider| {
                    (self.sensors || !collider.is_sensor()) && (self.filter)(handle, collider)
                };
                let (dispatcher, filter) =
                    (&DefaultQueryDispatcher, QueryFilter::new().predicate(&admits));
                let set = self.broad_phase.as_query_pipeline(
                    dispatcher,
                    self.bodies,
                    self.colliders,
                    filter,
                );
                search_set(&set, query, self.materials);
            }
        }

        fn search_set(
            set: &QueryPipeline<'_>,
            query: &Query<'_, D>,
            materials: &dyn Fn(&Collider, u32) -> Material,
        ) {
            search_tree(set.bvh, &Scope::new(query, &|_| Surface::default()), |index| {
                let Some((collider, handle)) = set.colliders.get_unknown_gen(index) else { return };
                let layers = Layers(collider.collision_groups().memberships.bits());
                if collider.is_enabled()
                    && query.cast.filter.admits(handle.into(), layers)
                    && set.filter.test(set.bodies, handle, collider)
                {
                    let surface =
                        |part| Surface::new(handle.into(), part, materials(collider, part));
                    let scope =
                        Scope::new(query, &surface).within(&frame(collider.position()), None);
                    search_shape(collider.shape(), 0.0, &scope);
                }
            });
        }
    };
}

/// Implements `World` through `Search`.
macro_rules! world {
    ($($world:ty),*) => {$(
        impl World<D> for $world {
            fn cast(&self, cast: &Cast<D>) -> Option<Hit<D>> {
                self.first(cast)
            }
            fn is_blocked(&self, cast: &Cast<D>) -> bool {
                self.any(cast)
            }
            fn cast_all(&self, cast: &Cast<D>, hits: &mut Vec<Hit<D>>) {
                self.all(cast, hits);
            }
            fn closest(&self, probe: &Probe<D>) -> Option<Contact<D>> {
                self.nearest(probe)
            }
            fn overlap(&self, probe: &Probe<D>, contacts: &mut Vec<Contact<D>>) {
                self.touching(probe, contacts);
            }
        }
    )*};
}

pub(super) use {engine, world};
