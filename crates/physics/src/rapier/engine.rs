//! What is the same in rapier2d and rapier3d. They share no traits, so it takes a macro.

/// Makes worlds of the collider sets of `$rapier`. The caller supplies `frame`, which reads a pose,
/// `search_own`, which searches the shapes of its dimension alone and says whether it did, and
/// `nearest_face`, the face normal that a rough one stands for (zero if the shape lists none).
macro_rules! engine {
    ($rapier:ident, $dimension:literal) => {
        use super::Exact;
        use super::colliders::{Colliders, Set};
        use super::half_space::HalfSpace;
        use super::hull::{Hull, furthest};
        use super::query::{Query, Search};
        use super::scope::{Frame, OUT_OF_REACH, Scope};
        use crate::world::internal::{Gap, Mover, Solid};
        use crate::world::{Cast, Contact, Hit, Layers, Material, ObjectId, Probe, Surface, World};
        use $rapier::dynamics::RigidBodySet;
        use $rapier::geometry::{BroadPhaseBvh, Collider, ColliderHandle, ColliderSet};
        use $rapier::math::{Pose, Vector};
        use $rapier::parry::partitioning::Bvh;
        use $rapier::parry::query::{self, DefaultQueryDispatcher};
        use $rapier::parry::shape::{self, Shape, TypedShape};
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

        fn exact(vector: Vector) -> Exact<D> {
            vector.to_array().map(f64::from).into()
        }

        fn rounded(vector: Exact<D>) -> Vector {
            Vector::from_array(vector.cast().into())
        }

        fn capsule(a: Vector, b: Vector, radius: f32) -> Solid<D> {
            Solid::Capsule { ends: [a, b].map(|end| end.to_array().into()), radius }
        }

        fn cuboid(center: Vector, half_extents: Vector) -> Solid<D> {
            Solid::aligned(center.to_array().into(), half_extents.abs().to_array().into())
        }

        /// Visits the leaves that the query can still reach, the nearer first.
        fn search_tree(tree: &Bvh, scope: &Scope<'_, '_, D>, visit: impl Fn(u32)) {
            let leaf = |index, _| {
                visit(index);
                None::<f32>
            };
            tree.find_best(
                OUT_OF_REACH,
                |node, _| scope.cost(exact(node.mins()), exact(node.maxs())),
                leaf,
            );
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

        /// `border` rounds the shape off; only convex shapes have one.
        fn search_shape(shape: &dyn Shape, border: f32, scope: &Scope<'_, '_, D>) {
            match shape.as_typed_shape() {
                TypedShape::Ball(ball) => {
                    scope.meet(&capsule(Vector::ZERO, Vector::ZERO, ball.radius), 0)
                }
                TypedShape::Capsule(own) => {
                    scope.meet(&capsule(own.segment.a, own.segment.b, own.radius), 0)
                }
                TypedShape::Segment(segment) => scope.meet(&capsule(segment.a, segment.b, 0.0), 0),
                TypedShape::Cuboid(own) if border == 0.0 => {
                    scope.meet(&cuboid(Vector::ZERO, own.half_extents), 0)
                }
                TypedShape::HalfSpace(half) => {
                    scope.meet(&HalfSpace(exact(half.normal).normalize()), 0)
                }
                TypedShape::RoundCuboid(round) => {
                    search_shape(&round.inner_shape, round.border_radius, scope)
                }
                TypedShape::RoundTriangle(round) => {
                    search_shape(&round.inner_shape, round.border_radius, scope)
                }
                TypedShape::Voxels(voxels) => search_voxels(voxels, scope),
                _ if search_own(shape, border, scope) => {}
                _ => search_any(shape, border, scope),
            }
        }

        /// Compounds, meshes, polylines and the user's own shapes.
        fn search_any(shape: &dyn Shape, border: f32, scope: &Scope<'_, '_, D>) {
            if let Some(composite) = shape.as_composite_shape() {
                search_tree(composite.bvh(), scope, |part| {
                    composite.map_part_at(part, &mut |pose, child, _| {
                        let pose = frame(pose.unwrap_or(&Pose::IDENTITY));
                        search_shape(child, 0.0, &scope.within(&pose, Some(part)));
                    });
                });
            } else if let Some(convex) = shape.as_support_map() {
                let support = |direction| exact(convex.local_support_point(rounded(direction)));
                meet_hull(shape, border, scope, &support);
            }
        }

        fn search_voxels(voxels: &shape::Voxels, scope: &Scope<'_, '_, D>) {
            let size = voxels.voxel_size();
            let corner =
                |key: [i32; D]| exact(size).component_mul(&Exact::<D>::from(key.map(f64::from)));
            let filled = |[low, high]: [[i32; D]; 2]| {
                let mut inside = voxels.voxels_in_range(low.into(), high.into());
                let [low, high] = [low, high].map(corner);
                let wanted = scope.cost(low, high) < OUT_OF_REACH;
                (wanted && inside.any(|voxel| !voxel.state.is_empty())).then_some([low, high])
            };
            scope.search_grid(voxels.domain().map(Into::into), &filled, &|key| {
                if let Some(index) = voxels.linear_index(key.into())
                    && voxels.voxel_state(key.into()).is_some_and(|state| !state.is_empty())
                {
                    scope.meet(
                        &cuboid(voxels.voxel_center(key.into()), size / 2.0),
                        index.flat_id() as u32,
                    );
                }
            });
        }

        fn meet_polytope(
            shape: &dyn Shape,
            border: f32,
            scope: &Scope<'_, '_, D>,
            corners: &[Vector],
        ) {
            meet_hull(shape, border, scope, &|direction| {
                furthest(corners.iter().copied().map(exact), direction)
            });
        }

        fn meet_hull(
            core: &dyn Shape,
            border: f32,
            scope: &Scope<'_, '_, D>,
            support: &dyn Fn(Exact<D>) -> Exact<D>,
        ) {
            // parry picks the direction. The depth along it is ours, so that it is always enough.
            let way_out = |mover: &Mover<D>| {
                let (pose, half_axis) =
                    (Pose::from_translation(rounded(mover.start)), rounded(mover.half_axis));
                let (point, axis) =
                    (shape::Ball::new(0.0), shape::Segment::new(-half_axis, half_axis));
                let inner: &dyn Shape = if half_axis == Vector::ZERO { &point } else { &axis };
                let contact =
                    query::contact(&Pose::IDENTITY, core, &pose, inner, f32::MAX).ok().flatten();
                let picked = contact.and_then(|contact| exact(contact.normal1).try_normalize(0.5));
                let along = |normal: Exact<D>| {
                    let above = Mover { start: mover.start - support(normal), ..*mover };
                    crate::world::internal::Piece::gap(&HalfSpace(normal), &above)
                };
                // On the very surface its answer may face either way, or be missing.
                let axes = (0..D).map(super::unit);
                let face = picked.and_then(|picked| nearest_face(core, picked).try_normalize(0.0));
                let gaps =
                    axes.chain(picked).chain(face).flat_map(|normal| [-normal, normal]).map(along);
                let shallower = |best: Gap<D>, gap: Gap<D>| {
                    if gap.distance > best.distance { gap } else { best }
                };
                gaps.fold(along(super::unit(1)), shallower)
            };
            scope.meet(&Hull { support, border: border.into(), way_out: &way_out }, 0);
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
