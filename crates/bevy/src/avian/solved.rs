//! Where each version of avian keeps its solver's copy of a body's velocities. Every body has one while it is awake and not static.

/// Declares `Solved`, a system parameter that finds a `SolverBody`: in a `component`, or in a `resource`.
macro_rules! solved {
    ($place:ident) => {
        mod solved {
            use super::avian::dynamics::solver::solver_body::*;
            use super::engine::*;
            use bevy::ecs::system::SystemParam;
            use bevy::prelude::*;

            crate::avian::solved!(@$place);
        }
    };
    (@component) => {
        #[derive(SystemParam)]
        pub(super) struct Solved<'w, 's> {
            bodies: Query<'w, 's, &'static SolverBody>,
        }

        impl Solved<'_, '_> {
            pub(super) fn get(&self, body: Entity) -> Option<&SolverBody> {
                self.bodies.get(body).ok()
            }
        }
    };
    (@resource) => {
        #[derive(SystemParam)]
        pub(super) struct Solved<'w, 's> {
            indices: Query<'w, 's, &'static SolverBodyIndex>,
            bodies: Option<Res<'w, SolverBodies>>,
        }

        impl Solved<'_, '_> {
            pub(super) fn get(&self, body: Entity) -> Option<&SolverBody> {
                self.bodies.as_ref()?.get(*self.indices.get(body).ok()?)
            }
        }
    };
}

pub(crate) use solved;
