//! Showing a query the colliders in its way. avian's trees choose them, and Springald's kernels settle them.

/// Makes worlds of the types of `colliders!`, whose shapes `world::internal::$shapes` knows. The caller
/// supplies `pose`, which turns avian's position and rotation into parry's, and `turn`, which reads an angular velocity.
macro_rules! search {
    ($avian:ident, $shapes:ident, $dimension:literal) => {
        use springald::physics::world::internal::$shapes::{collider_pose, search_collider};
        use springald::physics::world::internal::{self, Search};
        use springald::physics::world::{self, Layers, RigidMotion, Surface};
        use $avian::collider_tree::{ColliderTreeProxy, ProxyId};

        springald::physics::world_by_search!(
            $dimension;
            [F: QueryFilter] Colliders<'_, '_, F>,
            [F: QueryFilter] ColliderView<'_, F>
        );

        impl<F: QueryFilter> Search<$dimension> for Colliders<'_, '_, F> {
            fn search(&self, query: &internal::Query<'_, $dimension>) {
                self.view().search(query);
            }

            fn pose(&self, object: ObjectId) -> Option<world::ShapePose<$dimension>> {
                let (_, position, rotation) = self.shapes.get(self.entity(object)?).ok()?;
                Some(collider_pose(&pose(position, rotation)))
            }

            fn velocity(&self, _: ObjectId) -> Option<RigidMotion<$dimension>> {
                None
            }
        }

        impl<F: QueryFilter> Search<$dimension> for ColliderView<'_, F> {
            fn search(&self, query: &internal::Query<'_, $dimension>) {
                let reach = query.reach();
                let trees = self.colliders.trees.iter_trees();
                for tree in trees.filter(|tree| !tree.bvh.nodes.is_empty()) {
                    let cost = |node: u32| {
                        let bounds = tree.bvh.nodes[node as usize].aabb();
                        let [min, max] = [bounds.min, bounds.max]
                            .map(|corner| core::array::from_fn(|axis| corner[axis]));
                        reach(min, max)
                    };
                    let open = |node: u32| {
                        let node = &tree.bvh.nodes[node as usize];
                        for place in node.first_index..node.first_index + node.prim_count {
                            let id = ProxyId::new(tree.bvh.primitive_indices[place as usize]);
                            if let Some(proxy) = tree.get_proxy(id) {
                                self.visit(query, proxy);
                            }
                        }
                        (!node.is_leaf()).then_some(node.first_index)
                    };
                    crate::avian_07::walk(0, &cost, &open);
                }
            }

            fn pose(&self, object: ObjectId) -> Option<world::ShapePose<$dimension>> {
                self.colliders.pose(object)
            }

            /// The centre of mass is found from the collider, which on a child trails its body by a step.
            fn velocity(&self, object: ObjectId) -> Option<RigidMotion<$dimension>> {
                let BodyVelocities { mounts, movers } = self.velocities?;
                let (of, mount) = mounts.get(self.colliders.entity(object)?).ok()?;
                let (body, center) = movers.get(of.body).ok()?;
                let mount = collider_pose(&pose(&Position(mount.translation), &mount.rotation));
                let center = self.pose(object)?.to_world(mount.to_local(center.0));
                let spin = RigidMotion::turn_about(center, turn(body.angular_velocity));
                Some(spin.with_shift(body.linear_velocity))
            }
        }

        impl<F: QueryFilter> ColliderView<'_, F> {
            fn visit(&self, query: &internal::Query<'_, $dimension>, proxy: &ColliderTreeProxy) {
                let Colliders { shapes, materials, targets, .. } = self.colliders;
                let entity = proxy.collider;
                let object = ObjectId::new(entity.index_u32(), entity.generation().to_bits());
                let with_body = || core::iter::once(entity).chain(proxy.body);
                let is_target = |entity| {
                    targets.get(entity).is_ok_and(|(is_owner, hitbox)| {
                        is_owner || hitbox.is_some_and(|hitbox| !hitbox.is_trigger)
                    })
                };
                if query.admits(object, Layers(proxy.layers.memberships.0))
                    && (self.sensors || !proxy.is_sensor())
                    && (self.hitbox_owners || !with_body().any(is_target))
                    && (self.filter)(entity)
                    && let Ok((collider, position, rotation)) = shapes.get(entity)
                {
                    let surface = |part| {
                        let made_of = with_body().find_map(|entity| materials.get(entity).ok());
                        Surface::new(object, part, made_of.copied().unwrap_or_default().0)
                    };
                    let shape = &*collider.shape_scaled().0;
                    search_collider(query, shape, &pose(position, rotation), &surface);
                }
            }
        }
    };
}

pub(crate) use search;
