//! The system parameter that reads avian's colliders, and its narrowed view.

/// Defines `Colliders`, `BodyVelocities`, `ColliderView`, `Avian` and `MirroredAvian`.
macro_rules! colliders {
    ($dimension:literal) => {
        use avian::collider_tree::ColliderTrees;
        use avian::prelude::{
            Collider, ColliderOf, ColliderTransform, ComputedCenterOfMass, Position, Rotation,
        };
        use base::{EntityWorld, Hitbox, HitboxOwner, Job, MadeOf, Sealed, WorldSource};
        use bevy::ecs::entity::{EntityGeneration, EntityIndex};
        use bevy::ecs::query::QueryFilter;
        use bevy::ecs::schedule::ScheduleConfigs;
        use bevy::ecs::system::{ScheduleSystem, StaticSystemParam, SystemParam};
        use bevy::prelude::{Entity, Has, IntoScheduleConfigs, Local, Query, Res};
        use core::fmt;
        use springald::physics::world::{Mirror, ObjectId};

        /// avian's colliders as a Springald `World`, read where they lie: a system parameter.
        ///
        /// It sees every enabled collider that passes the query filter `F`, but for sensors and
        /// [hitbox owners](Self::with_hitbox_owners). A collider's layers are the memberships of its
        /// `CollisionLayers`, and its material is its [`MadeOf`]. As with avian's own queries, one that
        /// was added or moved is found after the next physics step.
        ///
        /// It reads `Position` and `Rotation`. In a system that writes those, let `F` keep the two
        /// apart: `Colliders<Without<Player>>` beside a query `With<Player>`.
        ///
        /// A hit's `surface_velocity` is zero, unless it is seen [with velocities](Self::with_velocities).
        #[derive(SystemParam)]
        pub struct Colliders<'w, 's, F: QueryFilter + 'static = ()> {
            trees: Res<'w, ColliderTrees>,
            shapes: Query<'w, 's, (&'static Collider, &'static Position, &'static Rotation), F>,
            bodies: Query<'w, 's, &'static ColliderOf>,
            materials: Query<'w, 's, &'static MadeOf>,
            targets: Query<'w, 's, (Has<HitboxOwner>, Option<&'static Hitbox<$dimension>>)>,
        }

        /// The velocities of avian's bodies after the last physics step, for
        /// [`with_velocities`](Colliders::with_velocities): a system parameter.
        ///
        /// It reads the solver's bodies, `ComputedCenterOfMass` and `ColliderTransform`. So a system may write
        /// `LinearVelocity` and `AngularVelocity` beside it, but needs a `ParamSet` for `MassPropertyHelper`.
        #[derive(SystemParam)]
        pub struct BodyVelocities<'w, 's> {
            mounts: Query<'w, 's, (&'static ColliderOf, &'static ColliderTransform)>,
            centers: Query<'w, 's, &'static ComputedCenterOfMass>,
            solved: Solved<'w, 's>,
        }

        /// [`Colliders`], seeing more or fewer of them. It costs nothing to make.
        pub struct ColliderView<'a, F: QueryFilter + 'static = ()> {
            colliders: &'a Colliders<'a, 'a, F>,
            sensors: bool,
            hitbox_owners: bool,
            filter: &'a (dyn Fn(Entity) -> bool + Sync),
            velocities: Option<&'a BodyVelocities<'a, 'a>>,
        }

        impl<F: QueryFilter> Colliders<'_, '_, F> {
            /// The collider that a hit's or a contact's `surface.object` names, if it is still there.
            pub fn entity(&self, object: ObjectId) -> Option<Entity> {
                let index = EntityIndex::from_raw_u32(object.index())?;
                let generation = EntityGeneration::from_bits(object.generation());
                Some(Entity::from_index_and_generation(index, generation))
                    .filter(|&entity| self.shapes.contains(entity))
            }

            /// Sees sensors too.
            pub fn with_sensors(&self) -> ColliderView<'_, F> {
                self.view().with_sensors()
            }

            /// Sees the colliders of targets too.
            ///
            /// Otherwise a collider is passed over when it or its rigid body is a [`HitboxOwner`], or has a
            /// [`Hitbox`] that is no trigger. Such an entity is hit through its hitboxes alone, which
            /// follow its motion and spare the shooter.
            pub fn with_hitbox_owners(&self) -> ColliderView<'_, F> {
                self.view().with_hitbox_owners()
            }

            /// Sees only the colliders for whose entity `filter` is true.
            pub fn with_filter<'a>(
                &'a self,
                filter: &'a (impl Fn(Entity) -> bool + Sync),
            ) -> ColliderView<'a, F> {
                self.view().with_filter(filter)
            }

            /// Gives hits and contacts the `surface_velocity` of their collider's body, so that what
            /// bounces is batted and carried. A swarm in [`Avian`] always has it.
            pub fn with_velocities<'a>(
                &'a self,
                velocities: &'a BodyVelocities<'_, '_>,
            ) -> ColliderView<'a, F> {
                self.view().with_velocities(velocities)
            }

            fn view(&self) -> ColliderView<'_, F> {
                ColliderView {
                    colliders: self,
                    sensors: false,
                    hitbox_owners: false,
                    filter: &|_| true,
                    velocities: None,
                }
            }
        }

        impl<'a, F: QueryFilter> ColliderView<'a, F> {
            /// As [`Colliders::with_sensors`].
            #[must_use]
            pub fn with_sensors(self) -> Self {
                Self { sensors: true, ..self }
            }

            /// As [`Colliders::with_hitbox_owners`].
            #[must_use]
            pub fn with_hitbox_owners(self) -> Self {
                Self { hitbox_owners: true, ..self }
            }

            /// As [`Colliders::with_filter`]. It replaces an earlier filter.
            #[must_use]
            pub fn with_filter(self, filter: &'a (impl Fn(Entity) -> bool + Sync)) -> Self {
                Self { filter, ..self }
            }

            /// As [`Colliders::with_velocities`].
            #[must_use]
            pub fn with_velocities(self, velocities: &'a BodyVelocities<'_, '_>) -> Self {
                Self { velocities: Some(velocities), ..self }
            }
        }

        impl<F: QueryFilter> Sealed for Colliders<'_, '_, F> {}
        impl<F: QueryFilter> EntityWorld<$dimension> for Colliders<'_, '_, F> {
            fn entities(&self, object: ObjectId) -> Option<(Entity, Entity)> {
                let collider = self.entity(object)?;
                Some((self.bodies.get(collider).map_or(collider, |of| of.body), collider))
            }
        }

        impl<F: QueryFilter> Sealed for ColliderView<'_, F> {}
        impl<F: QueryFilter> EntityWorld<$dimension> for ColliderView<'_, F> {
            fn entities(&self, object: ObjectId) -> Option<(Entity, Entity)> {
                self.colliders.entities(object)
            }
        }

        impl<F: QueryFilter> fmt::Debug for Colliders<'_, '_, F> {
            fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.debug_struct("Colliders").finish_non_exhaustive()
            }
        }

        impl fmt::Debug for BodyVelocities<'_, '_> {
            fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.debug_struct("BodyVelocities").finish_non_exhaustive()
            }
        }

        impl<F: QueryFilter> fmt::Debug for ColliderView<'_, F> {
            fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.debug_struct("ColliderView")
                    .field("sensors", &self.sensors)
                    .field("hitbox_owners", &self.hitbox_owners)
                    .finish_non_exhaustive()
            }
        }

        /// Makes [`Colliders`] the world of [a swarm](base::SwarmPlugin::with_world), or of
        /// [characters and ragdolls](base::LevelPlugin::with_world).
        #[derive(Clone, Copy, Debug, Default)]
        pub struct Avian;

        impl Sealed for Avian {}
        impl WorldSource<$dimension> for Avian {
            fn system<J: Job<$dimension>>() -> ScheduleConfigs<ScheduleSystem> {
                fn run<J: Job<$dimension>>(
                    job: StaticSystemParam<J::Param>,
                    colliders: Option<Colliders>,
                    velocities: BodyVelocities,
                ) {
                    let view = colliders.as_ref().map(|it| it.with_velocities(&velocities));
                    J::run(job.into_inner(), view.as_ref(), None);
                }
                run::<J>.into_configs()
            }
        }

        /// As [`Avian`], through a [`Mirror`]: the same hits, at nearly the speed of a
        /// [`Level`](base::Level), for a copy of each static collider.
        #[derive(Clone, Copy, Debug, Default)]
        pub struct MirroredAvian;

        impl Sealed for MirroredAvian {}
        impl WorldSource<$dimension> for MirroredAvian {
            fn system<J: Job<$dimension>>() -> ScheduleConfigs<ScheduleSystem> {
                fn run<J: Job<$dimension>>(
                    job: StaticSystemParam<J::Param>,
                    colliders: Option<Colliders>,
                    velocities: BodyVelocities,
                    mut mirror: Local<Mirror<$dimension>>,
                ) {
                    let view = colliders.as_ref().map(|it| it.with_velocities(&velocities));
                    let mirrored = view.as_ref().map(|view| mirror.update(view));
                    J::run(job.into_inner(), mirrored.as_ref(), None);
                }
                run::<J>.into_configs()
            }
        }

        impl<S: EntityWorld<$dimension>> Sealed
            for springald::physics::world::Mirrored<'_, S, $dimension>
        {
        }
        impl<S> EntityWorld<$dimension> for springald::physics::world::Mirrored<'_, S, $dimension>
        where
            S: EntityWorld<$dimension> + springald::physics::world::internal::Search<$dimension>,
        {
            fn entities(&self, object: ObjectId) -> Option<(Entity, Entity)> {
                self.colliders().entities(object)
            }
        }
    };
}

pub(crate) use colliders;
