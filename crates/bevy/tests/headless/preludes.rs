//! Two globs may share a name, and it is an error only to use it. So this uses each of ours.

macro_rules! beside {
    ($test:ident, $avian:ident, $ours:ident::$module:ident: $($name:ident)*) => {
        #[expect(unused_imports, reason = "naming them is the test")]
        mod $test {
            mod globs {
                pub(super) use bevy::prelude::*;
                pub(super) use crate::$ours::$module::*;
                pub(super) use $avian::prelude::*;
            }
            use globs::{$($name),*};
            use globs::{
                Aabb, Avian, Cast, Colliders, EmptyWorld, EntityHit, EntityRound, Expiry, Gun, Hitbox,
                HitboxOwner, Hitboxes, Impact, Layers, Level, LinearDrag, Loft, MadeOf, Object,
                OnImpact, Outcome, Pipeline, Probe, QuadraticDrag, Round, RoundHit, RoundId, Rounds,
                Shape, Solver, Status, SurfaceMaterial, SwarmError, SwarmGizmos, SwarmRules,
                SwarmSystems, Target, Teleported, ToBevy, UniformGravity,
            };
            // Names that Springald has too stay Bevy's.
            const _: fn(globs::World, globs::Mesh) -> (bevy::ecs::world::World, bevy::mesh::Mesh) =
                |world, mesh| (world, mesh);
        }
    };
}

beside!(space, avian3d, space::prelude: RigidBody);
beside!(
    bodies, avian3d, space::bodies:
    Body Body3 Body3Mut BodyItem BodyReadOnly BoxSide3 ContactFrame3 DriveVerbs3 EnginePredictions3 FacingFrame3
    JumpTimer LaunchVerbs3 MotionSnapshot3 Predictions3 Questions3 RigidBody RigidBody3 Scheme StepModel StepModels
    TurnVerbs3 Vector3
);
beside!(
    plane, avian2d, plane::prelude:
    Body Body2 Body2Mut BodyReadOnly BoxSide ContactFrame DriveVerbs EnginePredictions Facing FacingFrame
    JumpTimer LaunchVerbs MotionSnapshot Predictions Questions RigidBody RigidBody2 Scheme StepModel StepModels
    TurnVerbs Vector2
);
