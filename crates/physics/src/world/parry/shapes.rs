//! What is the same in parry2d and parry3d, of every version. They share no traits, so it takes a macro.

/// Takes apart the shapes of `$parry`. The caller supplies `frame` and `quaternion`, which read a pose,
/// `search_own`, which searches the shapes of its dimension alone and says whether it did, `listed_corners`, of a
/// polytope, and `nearest_face`, the face normal that a rough one stands for (zero if the shape lists none).
macro_rules! shapes {
    ($parry:ident, $dimension:literal) => {
        use super::collector::{ParryShape, collect};
        use super::half_space::HalfSpace;
        use super::lattice::{Cells, Lattice};
        use super::part::{Part, record_points};
        use super::scope::Scope;
        use super::{ColliderState, OUT_OF_REACH, Query, Reflection, Visitor};
        use crate::world::contact::convex::{
            Core, Exact, Frame, Hull, Mover, Piece, Solid, furthest,
        };
        use crate::world::{Layers, Material, Object, ObjectId, Surface};
        use springald_math::internal::is_finite;
        use springald_math::nalgebra::Quaternion;
        use springald_math::{Aabb, Checksum, InvalidValue, UnitQuaternion};
        use $parry::math::{Pose, Vector};
        use $parry::partitioning::Bvh;
        use $parry::shape::{self, Shape, SharedShape, TypedShape};

        const D: usize = $dimension;

        impl ParryShape<D> for SharedShape {
            type Pose = Pose;

            fn place(self, pose: Pose) -> crate::world::Shape<D> {
                let frame = frame(&pose);
                let copy = copy_triangles(&*self.0, (pose != Pose::IDENTITY).then_some(frame));
                copy.unwrap_or_else(|| {
                    collect(frame, |collector| search_shape(&*self.0, 0.0, collector))
                })
            }
        }

        /// A collider, for a mirror.
        #[derive(Clone, Copy)]
        pub struct Reflected<'a> {
            /// Its shape.
            pub shape: &'a SharedShape,
            /// Where that is.
            pub pose: &'a Pose,
            /// Its id, layers and first part's material.
            pub identity: (ObjectId, Layers, Material),
            /// Whether it has no body that can move.
            pub is_fixed: bool,
        }

        impl Reflection<D> for Reflected<'_> {
            fn state(&self) -> ColliderState<D> {
                let (id, layers, material) = self.identity;
                ColliderState {
                    id,
                    layers,
                    material,
                    shape_address: std::sync::Arc::as_ptr(&self.shape.0).addr(),
                    position: self.pose.translation.to_array(),
                    rotation: rotation_numbers(self.pose),
                    is_fixed: self.is_fixed,
                }
            }

            fn bounds(&self) -> Aabb<f32, D> {
                let bounds = self.shape.compute_aabb(self.pose);
                Aabb::from_corners(bounds.mins.to_array(), bounds.maxs.to_array())
            }

            /// Triangles keep their own frame, as the engine's do, so that their corners are not rounded again.
            fn copy(&self) -> Object<D> {
                match copy_triangles(&*self.shape.0, None) {
                    Some(shape) => Object::new(shape).with_pose(own_pose(self.pose)),
                    None => Object::new(self.shape.clone().place(*self.pose)),
                }
            }

            fn share_shape(&self) -> Box<dyn core::any::Any + Send + Sync> {
                Box::new(self.shape.clone())
            }
        }

        impl core::fmt::Debug for Reflected<'_> {
            fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                self.state().fmt(out)
            }
        }

        /// A collider's pose, with its rotation at the length that it has.
        fn own_pose(pose: &Pose) -> crate::world::ShapePose<D> {
            let rotation = UnitQuaternion::new_unchecked(quaternion(pose).cast());
            crate::world::ShapePose::at(pose.translation.to_array()).with_rotation(rotation)
        }

        /// Shows `query` the pieces of a collider that it may touch. `surface` names a part of it.
        /// One whose pose is not finite is nowhere.
        pub fn search_collider(
            query: &Query<'_, D>,
            shape: &dyn Shape,
            pose: &Pose,
            surface: &dyn Fn(u32) -> Surface,
        ) {
            if *pose == Pose::IDENTITY && has_triangles(shape) {
                return search_shape(shape, 0.0, &Scope::new(query, None, surface));
            }
            let frame = frame(pose);
            if frame.axes.iter().chain([&frame.origin]).all(is_finite) {
                search_shape(shape, 0.0, &Scope::new(query, Some(frame), surface));
            }
        }

        /// Our form of a collider's pose. It is not valid if that is not.
        #[inline]
        pub fn collider_pose(pose: &Pose) -> crate::world::ShapePose<D> {
            let unturned = crate::world::ShapePose::at(pose.translation.to_array());
            if pose.rotation == Pose::IDENTITY.rotation {
                return unturned;
            }
            unturned.with_rotation(UnitQuaternion::new_normalize(quaternion(pose)).cast())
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

        /// Visits the leaves that are within reach when their turn comes, the one of less `cost` first.
        #[inline(always)]
        pub(crate) fn search_tree(
            tree: &Bvh,
            cost: impl Fn(&Aabb<f32, D>) -> f32,
            visit: impl Fn(u32),
        ) {
            let leaf = |index, _| {
                visit(index);
                None::<f32>
            };
            tree.find_best(
                OUT_OF_REACH,
                #[inline(always)]
                |node, _| cost(&Aabb::new(node.mins().to_array(), node.maxs().to_array())),
                leaf,
            );
        }

        /// `border` rounds the shape off; only convex shapes have one.
        fn search_shape(shape: &dyn Shape, border: f32, scope: &impl Visitor<D>) {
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

        /// Compounds, polylines, polytopes and the user's own shapes.
        fn search_any(shape: &dyn Shape, border: f32, scope: &impl Visitor<D>) {
            if let Some(composite) = shape.as_composite_shape() {
                search_tree(composite.bvh(), scope.costs::<false>(), |part| {
                    composite.map_part_at(part, &mut |pose, child, _| {
                        search_shape(child, 0.0, &scope.within(pose.map(frame).as_ref(), part));
                    });
                });
            } else if shape.as_support_map().is_some() {
                scope.meet(&Hull { core: Convex(shape), border: border.into() }, 0);
            } else {
                scope.meet_unknown();
            }
        }

        fn search_voxels(voxels: &shape::Voxels, scope: &impl Visitor<D>) {
            let size = voxels.voxel_size();
            let lattice = Lattice { origin: Exact::zeros(), sides: exact(size) };
            let has_any = |[low, high]: Cells<D>| {
                voxels.voxels_in_range(low.into(), high.into()).any(|voxel| !voxel.state.is_empty())
            };
            scope.search_cells(
                (&lattice, voxels.domain().map(Into::into)),
                (&has_any, &|_| ()),
                &|key, _| {
                    if voxels.voxel_state(key.into()).is_some_and(|state| !state.is_empty())
                        && let Some(index) = voxels.linear_index(key.into())
                    {
                        scope.meet(
                            &cuboid(voxels.voxel_center(key.into()), size / 2.0),
                            index.flat_id() as u32,
                        );
                    }
                },
            );
        }

        /// Empty unless the shape is a triangle or a polytope.
        fn corners(shape: &dyn Shape) -> impl Iterator<Item = Exact<D>> + Clone {
            let triangle = shape.as_triangle().into_iter().flat_map(|own| [own.a, own.b, own.c]);
            triangle.chain(listed_corners(shape).iter().copied()).map(exact)
        }

        /// A shape with a support map, borrowed or boxed.
        struct Convex<S>(S);

        impl<S: core::ops::Deref<Target = dyn Shape>> Core<D> for Convex<S> {
            fn support(&self, direction: Exact<D>) -> Exact<D> {
                let mut corners = corners(&*self.0).peekable();
                match (corners.peek(), self.0.as_support_map()) {
                    (None, Some(map)) => exact(map.local_support_point(rounded(direction))),
                    _ => furthest(corners, direction),
                }
            }

            fn ways_out(&self, mover: &Mover<D>, visit: &mut dyn FnMut(Exact<D>)) {
                let pose = Pose::from_translation(rounded(mover.start));
                let half_axis = rounded(mover.half_axis);
                let point = shape::Ball::new(0.0);
                let axis = shape::Segment::new(-half_axis, half_axis);
                let inner: &dyn Shape = if half_axis == Vector::ZERO { &point } else { &axis };
                let contact =
                    $parry::query::contact(&Pose::IDENTITY, &*self.0, &pose, inner, f32::MAX);
                // On the very surface parry's answer may face either way, or be missing.
                if let Ok(Some(contact)) = contact {
                    visit(exact(contact.normal1));
                    visit(nearest_face(&*self.0, exact(contact.normal1)));
                }
            }
        }

        impl Part<D> for Hull<Convex<&dyn Shape>> {
            /// A shape that lists no corners is known by its furthest points in 5^D directions.
            fn record(&self, sum: &mut Checksum) -> Result<(), InvalidValue> {
                crate::world::length("border radius", self.border as f32)?;
                let corners = corners(self.core.0);
                record_points("vertex", corners, sum.add(&3_u8).add(&self.border))?;
                let digit = |code: u32, axis| f64::from(code / 5_u32.pow(axis as u32) % 5) - 1.9;
                let directions = (0..5_u32.pow(D as u32))
                    .map(|code| Exact::<D>::from_fn(|axis, _| digit(code, axis)));
                record_points("size", directions.map(|toward| self.core.support(toward)), sum)
            }

            fn reach(&self, direction: Exact<D>) -> f64 {
                self.core.support(direction).dot(&direction) + self.border
            }

            fn keep(&self) -> Box<dyn Piece<D> + Send + Sync> {
                Box::new(Hull { core: Convex(self.core.0.clone_dyn()), border: self.border })
            }
        }
    };
}

pub(super) use shapes;
