//! Showing a query the colliders in its way. avian's trees choose them, and Springald's kernels settle them.

/// Makes worlds of the types of `colliders!`, whose shapes `shapes` knows. The caller
/// supplies `pose`, which turns avian's position and rotation into parry's, and `turn`, which reads an angular velocity.
macro_rules! search {
    ($dimension:literal) => {
        use shapes::{Reflected, collider_pose, search_collider};
        use springald::physics::world::internal::{self, Reflection, Search};
        use springald::physics::world::{self, Layers, Material, RigidMotion, Surface};
        use avian::collider_tree::{ColliderTreeProxy, ProxyId};

        springald::physics::world_by_search!(
            $dimension;
            [F: QueryFilter] Colliders<'_, '_, F>,
            [F: QueryFilter] ColliderView<'_, F>
        );

        impl<F: QueryFilter> Search<$dimension> for Colliders<'_, '_, F> {
            fn search(&self, query: &internal::Query<'_, $dimension>) {
                self.view().search(query);
            }

            fn bounds(&self) -> Option<springald::math::Aabb<f32, $dimension>> {
                self.view().bounds()
            }

            fn pose(&self, object: ObjectId) -> Option<world::ShapePose<$dimension>> {
                let (_, position, rotation) = self.shapes.get(self.entity(object)?).ok()?;
                Some(collider_pose(&pose(position.0, *rotation)))
            }

            fn velocity(&self, _: ObjectId) -> Option<RigidMotion<$dimension>> {
                None
            }

            fn material(&self, object: ObjectId, _: u32) -> Material {
                let Some((body, collider)) = self.entities(object) else { return Material::default() };
                self.made_of([collider, body])
            }

            fn reflect(&self, visit: &mut dyn FnMut(&dyn Reflection<$dimension>)) {
                self.view().reflect(visit);
            }
        }

        impl<F: QueryFilter> Colliders<'_, '_, F> {
            /// The material of the first of `entities` that has one.
            fn made_of(&self, entities: impl IntoIterator<Item = Entity>) -> Material {
                let made_of = entities.into_iter().find_map(|entity| self.materials.get(entity).ok());
                made_of.copied().unwrap_or_default().0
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
                    crate::avian::walk(0, &cost, &open);
                }
            }

            fn bounds(&self) -> Option<springald::math::Aabb<f32, $dimension>> {
                let roots = self.colliders.trees.iter_trees().filter_map(|tree| tree.bvh.nodes.first());
                let boxes = roots.map(|root| {
                    let [min, max]: [[f32; $dimension]; 2] = [root.aabb().min, root.aabb().max]
                        .map(|corner| core::array::from_fn(|axis| corner[axis]));
                    springald::math::Aabb::new(min, max)
                });
                boxes.reduce(|all, next| all.union(&next))
            }

            fn pose(&self, object: ObjectId) -> Option<world::ShapePose<$dimension>> {
                self.colliders.pose(object)
            }

            /// The centre of mass is found from the collider, which on a child trails its body by a step.
            fn velocity(&self, object: ObjectId) -> Option<RigidMotion<$dimension>> {
                let BodyVelocities { mounts, centers, solved } = self.velocities?;
                let (of, mount) = mounts.get(self.colliders.entity(object)?).ok()?;
                let body = solved.get(of.body)?;
                let center = centers.get(of.body).ok()?;
                let mount = collider_pose(&pose(mount.translation, mount.rotation));
                let center = self.pose(object)?.to_world(mount.to_local(center.0));
                let spin = RigidMotion::turn_about(center, turn(body.angular_velocity));
                Some(spin.with_shift(body.linear_velocity))
            }

            fn material(&self, object: ObjectId, part: u32) -> Material {
                self.colliders.material(object, part)
            }

            fn reflect(&self, visit: &mut dyn FnMut(&dyn Reflection<$dimension>)) {
                let trees = &*self.colliders.trees;
                for tree in trees.iter_trees() {
                    let is_fixed = [&trees.static_tree, &trees.standalone_tree].into_iter().any(|fixed| core::ptr::eq(fixed, tree));
                    for (_, proxy) in tree.proxies.iter() {
                        let Some((collider, pose)) = self.admitted(proxy) else { continue };
                        let (object, layers) = identity(proxy);
                        let material = self.colliders.made_of(with_body(proxy));
                        let shape = collider.shape_scaled();
                        visit(&Reflected { shape, pose: &pose, identity: (object, layers, material), is_fixed });
                    }
                }
            }
        }

        fn identity(proxy: &ColliderTreeProxy) -> (ObjectId, Layers) {
            let object = ObjectId::new(proxy.collider.index_u32(), proxy.collider.generation().to_bits());
            (object, Layers(proxy.layers.memberships.0))
        }

        /// The collider's entity, and then its body's.
        fn with_body(proxy: &ColliderTreeProxy) -> impl Iterator<Item = Entity> {
            core::iter::once(proxy.collider).chain(proxy.body)
        }

        impl<F: QueryFilter> ColliderView<'_, F> {
            /// The collider and where it is, if it is seen.
            fn admitted(&self, proxy: &ColliderTreeProxy) -> Option<(&Collider, Pose)> {
                let is_target = |entity| {
                    self.colliders.targets.get(entity).is_ok_and(|(is_owner, hitbox)| {
                        is_owner || hitbox.is_some_and(|hitbox| !hitbox.is_trigger)
                    })
                };
                let is_seen = (self.sensors || !proxy.is_sensor())
                    && (self.hitbox_owners || !with_body(proxy).any(is_target))
                    && (self.filter)(proxy.collider);
                let (collider, position, rotation) = is_seen.then(|| self.colliders.shapes.get(proxy.collider).ok())??;
                Some((collider, pose(position.0, *rotation)))
            }

            fn visit(&self, query: &internal::Query<'_, $dimension>, proxy: &ColliderTreeProxy) {
                let (object, layers) = identity(proxy);
                if query.admits(object, layers)
                    && let Some((collider, pose)) = self.admitted(proxy)
                {
                    let surface = |part| Surface::new(object, part, self.colliders.made_of(with_body(proxy)));
                    search_collider(query, &*collider.shape_scaled().0, &pose, &surface);
                }
            }
        }
    };
}

pub(crate) use search;
