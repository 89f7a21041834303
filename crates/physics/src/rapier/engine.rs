//! What is the same in rapier2d and rapier3d. They share no traits, so it takes a macro.

/// Makes worlds of the collider sets of `$rapier`, whose shapes `world::parry::$shapes` knows. The caller supplies
/// `turn`, which reads an angular velocity.
macro_rules! engine {
    ($rapier:ident, $shapes:ident, $dimension:literal) => {
        use super::colliders::{Colliders, Set};
        use crate::world::parry::{Query, Reflection, Search};
        use crate::world::parry::$shapes::{Reflected, collider_pose, search_collider, search_tree};
        use crate::world::{Layers, Material, RigidMotion, ObjectId, ShapePose, Surface};
        use $rapier::dynamics::RigidBodySet;
        use $rapier::geometry::{BroadPhaseBvh, Collider, ColliderHandle, ColliderSet};
        use $rapier::parry::query::DefaultQueryDispatcher;
        use $rapier::pipeline::{PhysicsWorld, QueryFilter, QueryPipeline};

        use springald_math::Aabb;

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

            fn bounds(&self) -> Option<Aabb<f32, D>> {
                Colliders::from(self).bounds()
            }

            fn pose(&self, object: ObjectId) -> Option<ShapePose<D>> {
                pose(&self.colliders, object)
            }

            fn velocity(&self, object: ObjectId) -> Option<RigidMotion<D>> {
                velocity(&self.colliders, &self.bodies, object)
            }

            fn reflect(&self, visit: &mut dyn FnMut(&dyn Reflection<D>)) {
                Colliders::from(self).reflect(visit);
            }
        }

        impl Search<D> for QueryPipeline<'_> {
            fn search(&self, query: &Query<'_, D>) {
                search_set((self.bvh, self.colliders), query, filter_of(self), &|_, _| Material::default());
            }

            fn bounds(&self) -> Option<Aabb<f32, D>> {
                let root = self.bvh.root_aabb();
                Some(Aabb::new(root.mins.to_array(), root.maxs.to_array()))
            }

            fn pose(&self, object: ObjectId) -> Option<ShapePose<D>> {
                pose(self.colliders, object)
            }

            fn velocity(&self, object: ObjectId) -> Option<RigidMotion<D>> {
                velocity(self.colliders, self.bodies, object)
            }

            fn reflect(&self, visit: &mut dyn FnMut(&dyn Reflection<D>)) {
                reflect_set((self.colliders, self.bodies), filter_of(self), &|_, _| Material::default(), visit);
            }
        }

        impl Colliders<'_, ColliderSet> {
            /// The only way to the broad phase's tree.
            #[inline]
            fn pipeline(&self) -> QueryPipeline<'_> {
                self.broad_phase.as_query_pipeline(&DefaultQueryDispatcher, self.bodies, self.colliders, QueryFilter::new())
            }

            fn admits(&self, handle: ColliderHandle, collider: &Collider) -> bool {
                (self.sensors || !collider.is_sensor()) && (self.filter)(handle, collider)
            }
        }

        impl Search<D> for Colliders<'_, ColliderSet> {
            #[inline]
            fn search(&self, query: &Query<'_, D>) {
                let set = (self.pipeline().bvh, self.colliders);
                search_set(set, query, |handle, it| self.admits(handle, it), self.materials);
            }

            fn bounds(&self) -> Option<Aabb<f32, D>> {
                self.pipeline().bounds()
            }

            fn pose(&self, object: ObjectId) -> Option<ShapePose<D>> {
                pose(self.colliders, object)
            }

            fn velocity(&self, object: ObjectId) -> Option<RigidMotion<D>> {
                velocity(self.colliders, self.bodies, object)
            }

            fn material(&self, object: ObjectId, part: u32) -> Material {
                let collider = self.colliders.get(object.into());
                collider.map_or_else(Material::default, |collider| (self.materials)(collider, part))
            }

            fn reflect(&self, visit: &mut dyn FnMut(&dyn Reflection<D>)) {
                let admits = |handle, collider: &Collider| self.admits(handle, collider);
                reflect_set((self.colliders, self.bodies), admits, self.materials, visit);
            }
        }

        fn filter_of(pipeline: &QueryPipeline<'_>) -> impl Fn(ColliderHandle, &Collider) -> bool {
            |handle, collider| pipeline.filter.test(pipeline.bodies, handle, collider)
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

        /// `None` for a collider in no group. As in rapier, a query sees that unless it is narrowed to some groups.
        fn layers(collider: &Collider) -> Option<Layers> {
            Some(Layers(collider.collision_groups().memberships.bits())).filter(|&own| own != Layers::NONE)
        }

        #[inline(always)]
        fn search_set(
            (tree, colliders): (&$rapier::parry::partitioning::Bvh, &ColliderSet),
            query: &Query<'_, D>,
            admits: impl Fn(ColliderHandle, &Collider) -> bool,
            materials: &dyn Fn(&Collider, u32) -> Material,
        ) {
            let ungrouped = if query.sees_every_layer() { Layers::ALL } else { Layers::NONE };
            search_tree(tree, query.costs(), |index| {
                let Some((collider, handle)) = colliders.get_unknown_gen(index) else { return };
                if collider.is_enabled()
                    && query.admits(handle.into(), layers(collider).unwrap_or(ungrouped))
                    && admits(handle, collider)
                {
                    let surface =
                        |part| Surface::new(handle.into(), part, materials(collider, part));
                    search_collider(query, collider.shape(), collider.position(), &surface);
                }
            });
        }

        fn reflect_set(
            (colliders, bodies): (&ColliderSet, &RigidBodySet),
            admits: impl Fn(ColliderHandle, &Collider) -> bool,
            materials: &dyn Fn(&Collider, u32) -> Material,
            visit: &mut dyn FnMut(&dyn Reflection<D>),
        ) {
            for (handle, collider) in colliders.iter_enabled().filter(|(handle, it)| admits(*handle, it)) {
                let body = collider.parent().and_then(|parent| bodies.get(parent));
                visit(&Reflected {
                    shape: collider.shared_shape(),
                    pose: collider.position(),
                    identity: (handle.into(), layers(collider).unwrap_or(Layers::ALL), materials(collider, 0)),
                    // No layers say who sees an ungrouped one, so it is left for the engine to answer.
                    is_fixed: body.is_none_or(|body| body.is_fixed()) && layers(collider).is_some(),
                });
            }
        }
    };
}

pub(super) use engine;
