//! What is the same in rapier2d and rapier3d. They share no traits, so it takes a macro.

/// Makes worlds of the collider sets of `$rapier`, whose shapes `world::parry::$shapes` knows. The caller supplies
/// `turn`, which reads an angular velocity.
macro_rules! engine {
    ($rapier:ident, $shapes:ident, $dimension:literal) => {
        use super::colliders::{Colliders, Set};
        use crate::world::parry::{Query, Search};
        use crate::world::parry::$shapes::{collider_pose, search_collider, search_tree};
        use crate::world::{Layers, Material, RigidMotion, ObjectId, ShapePose, Surface};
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

        crate::world_by_search!(D; [] PhysicsWorld, [] QueryPipeline<'_>, [] Colliders<'_, ColliderSet>);

        impl Search<D> for PhysicsWorld {
            fn search(&self, query: &Query<'_, D>) {
                Colliders::from(self).search(query);
            }

            fn pose(&self, object: ObjectId) -> Option<ShapePose<D>> {
                pose(&self.colliders, object)
            }

            fn velocity(&self, object: ObjectId) -> Option<RigidMotion<D>> {
                velocity(&self.colliders, &self.bodies, object)
            }
        }

        impl Search<D> for QueryPipeline<'_> {
            fn search(&self, query: &Query<'_, D>) {
                search_set(self, query, &|_, _| Material::default());
            }

            fn pose(&self, object: ObjectId) -> Option<ShapePose<D>> {
                pose(self.colliders, object)
            }

            fn velocity(&self, object: ObjectId) -> Option<RigidMotion<D>> {
                velocity(self.colliders, self.bodies, object)
            }
        }

        impl Search<D> for Colliders<'_, ColliderSet> {
            fn search(&self, query: &Query<'_, D>) {
                let admits = |handle, collider: &Collider| {
                    (self.sensors || !collider.is_sensor()) && (self.filter)(handle, collider)
                };
                let dispatcher = &DefaultQueryDispatcher;
                let filter = QueryFilter::new().predicate(&admits);
                let set = self.broad_phase.as_query_pipeline(
                    dispatcher,
                    self.bodies,
                    self.colliders,
                    filter,
                );
                search_set(&set, query, self.materials);
            }

            fn pose(&self, object: ObjectId) -> Option<ShapePose<D>> {
                pose(self.colliders, object)
            }

            fn velocity(&self, object: ObjectId) -> Option<RigidMotion<D>> {
                velocity(self.colliders, self.bodies, object)
            }
        }

        fn pose(colliders: &ColliderSet, object: ObjectId) -> Option<ShapePose<D>> {
            Some(collider_pose(colliders.get(object.into())?.position()))
        }

        /// A step leaves a body that is moved by position with the velocity that took it there.
        fn velocity(
            colliders: &ColliderSet,
            bodies: &RigidBodySet,
            object: ObjectId,
        ) -> Option<RigidMotion<D>> {
            let parent = colliders.get(object.into())?.parent()?;
            let body = bodies.get(parent).filter(|body| !body.is_fixed())?;
            let spin = RigidMotion::turn_about(body.center_of_mass().to_array(), turn(body.angvel()));
            Some(spin.with_shift(body.linvel().to_array()))
        }

        fn search_set(
            set: &QueryPipeline<'_>,
            query: &Query<'_, D>,
            materials: &dyn Fn(&Collider, u32) -> Material,
        ) {
            search_tree(set.bvh, &query.whole(), |index| {
                let Some((collider, handle)) = set.colliders.get_unknown_gen(index) else { return };
                let layers = Layers(collider.collision_groups().memberships.bits());
                if collider.is_enabled()
                    && query.admits(handle.into(), layers)
                    && set.filter.test(set.bodies, handle, collider)
                {
                    let surface =
                        |part| Surface::new(handle.into(), part, materials(collider, part));
                    search_collider(query, collider.shape(), collider.position(), &surface);
                }
            });
        }
    };
}

pub(super) use engine;
