//! Contacts with the speed at which they were made.

/// Declares `ContactRecorder` and `BodyContact` for `$rapier`. The caller supplies `Approach`, one body as a step began.
macro_rules! contact_recorder {
    ($(#[$example:meta])* $rapier:ident) => {
        use $rapier::prelude::{
            ColliderHandle, ContactManifold, NarrowPhase, RigidBodyHandle, RigidBodySet,
        };

        /// Somewhere that a body touched a collider during the last step, or lay within rapier's contact margin of one.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct BodyContact {
            /// The collider that was touched.
            pub collider: ColliderHandle,
            /// That collider's body, if it has one.
            pub body: Option<RigidBodyHandle>,
            /// On that collider's surface, in the world, as the step began. Of two points on one face, the faster closing.
            pub point: Vector,
            /// The unit normal out of that collider, toward the body asked about.
            pub normal: Vector,
            /// How fast the two were closing at `point` as the step began. 0 if they were parting, or did not push on each other.
            pub impact_speed: f32,
        }

        /// Remembers how bodies moved before a step, so that afterwards each contact has its true impact speed.
        ///
        /// Once the solver has run, a body's velocity is the rebound's, and the impact is lost.
        ///
        $(#[$example])*
        #[derive(Debug, Default)]
        #[doc(alias("ContactListener", "OnCollisionEnter"))]
        pub struct ContactRecorder {
            /// By the index of the body's handle.
            before: Vec<Option<(RigidBodyHandle, Approach)>>,
        }

        impl Clone for ContactRecorder {
            springald_math::clone_fields!(before);
        }

        impl ContactRecorder {
            /// Remembers nothing yet.
            pub fn new() -> Self {
                Self::default()
            }

            /// Notes every body's motion. Call it after your verbs, just before each step.
            pub fn record(&mut self, bodies: &RigidBodySet) {
                self.before.clear();
                for (handle, body) in bodies.iter() {
                    let index = handle.into_raw_parts().0 as usize;
                    self.before.resize(self.before.len().max(index + 1), None);
                    self.before[index] = Some((handle, Approach::of(body)));
                }
            }

            /// The contacts of `body` with rigid colliders in the step just taken, resting ones included, in rapier's order.
            ///
            /// None for a body that is not in the set. A body that was not recorded counts with the motion it has now.
            pub fn contacts<'a>(
                &'a self,
                body: RigidBodyHandle,
                bodies: &'a RigidBodySet,
                narrow_phase: &'a NarrowPhase,
            ) -> impl Iterator<Item = BodyContact> + 'a {
                let colliders = bodies.get(body).map_or(&[][..], |body| body.colliders());
                colliders.iter().flat_map(move |&own| {
                    narrow_phase.contact_pairs_with(own).flat_map(move |pair| {
                        let other_is_first = pair.collider2 == own;
                        let collider = if other_is_first { pair.collider1 } else { pair.collider2 };
                        (pair.solver_manifolds().iter()).filter_map(move |manifold| {
                            self.contact(manifold, collider, other_is_first, bodies)
                        })
                    })
                })
            }

            fn contact(
                &self,
                manifold: &ContactManifold,
                collider: ColliderHandle,
                other_is_first: bool,
                bodies: &RigidBodySet,
            ) -> Option<BodyContact> {
                let data = &manifold.data;
                let (own, body, normal, other_dominates) = if other_is_first {
                    (data.rigid_body2, data.rigid_body1, data.normal, data.relative_dominance > 0)
                } else {
                    (data.rigid_body1, data.rigid_body2, -data.normal, data.relative_dominance < 0)
                };
                let own = self.approach(own, bodies);
                let other = self.approach(body, bodies);
                // rapier keeps an anchor about the centre of mass, but in the world on a side that cannot be pushed.
                let frame = if other_dominates { Approach::STILL } else { other };
                let (point, closing) = (data.solver_contacts.iter())
                    .map(|contact| {
                        let anchor = if other_is_first { contact.anchor1 } else { contact.anchor2 };
                        let point = frame.world_point(anchor);
                        (point, other.speed_along(normal, point) - own.speed_along(normal, point))
                    })
                    .reduce(|fastest, next| if next.1 > fastest.1 { next } else { fastest })?;
                let pushed = manifold.points.iter().any(|point| point.data.impulse > 0.0);
                let impact_speed = if pushed && closing > 0.0 { closing } else { 0.0 };
                Some(BodyContact { collider, body, point, normal, impact_speed })
            }

            fn approach(&self, handle: Option<RigidBodyHandle>, bodies: &RigidBodySet) -> Approach {
                let Some(handle) = handle else { return Approach::STILL };
                match self.before.get(handle.into_raw_parts().0 as usize) {
                    Some(&Some((recorded, approach))) if recorded == handle => approach,
                    _ => bodies.get(handle).map_or(Approach::STILL, Approach::of),
                }
            }
        }
    };
}

pub(crate) use contact_recorder;
