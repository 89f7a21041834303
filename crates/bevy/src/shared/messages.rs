//! What a swarm tells the game.

use super::ToBevy;
use super::engine::*;
use bevy::prelude::{Deref, Entity, Message, MessageWriter, Vec2, Vec3, warn_once};
use springald::ballistics::round::{Impact, Status};
use springald::ballistics::swarm::RoundId;
use springald::math::{InvalidValue, SVector};

/// An impact, with the entities behind it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct EntityHit<const D: usize> {
    /// Who was hit: a hitbox's owner, a collider's rigid body, a collider that has none, or a
    /// [`LevelObject`](super::LevelObject). `None` for any other object of a static world.
    pub entity: Option<Entity>,
    /// The entity that holds the hitbox or collider itself.
    pub shape: Option<Entity>,
    /// The rest: the tag, the material, the time in the tick and what became of the round.
    pub impact: Impact<f32, D>,
}

/// The message for a round's impact. It dereferences to its [`EntityHit`], so `hit.entity` and `hit.point()` work.
///
/// A tick's come in order of their time in it, then of round id.
#[derive(Message, Deref, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RoundHit<const D: usize, U = ()> {
    /// Which round.
    pub round: RoundId,
    /// What it carries.
    pub data: U,
    #[deref]
    pub(super) hit: EntityHit<D>,
}

/// The message for a round that left the swarm without being stopped by anything.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Expiry<const D: usize, U = ()> {
    /// Which round.
    pub round: RoundId,
    /// Why: [`Status::Expired`] or [`Status::OutOfBounds`].
    pub status: Status,
    /// What it carried.
    pub data: U,
    pub(super) position: SVector<f32, D>,
}

macro_rules! in_bevy_vectors {
    ($($dimension:literal $vector:ty),*) => {$(
        impl EntityHit<$dimension> {
            /// The point of contact, on the surface that was hit.
            pub fn point(&self) -> $vector {
                self.impact.point.to_bevy()
            }

            /// The unit normal there, facing the round.
            pub fn normal(&self) -> $vector {
                self.impact.normal.to_bevy()
            }

            /// The round's centre.
            pub fn position(&self) -> $vector {
                self.impact.position.to_bevy()
            }

            /// The round's velocity as it arrived; zero for a hitscan.
            pub fn velocity(&self) -> $vector {
                self.impact.velocity.to_bevy()
            }
        }

        impl<U> Expiry<$dimension, U> {
            /// Where it was last: where a fuse goes off.
            pub fn position(&self) -> $vector {
                self.position.to_bevy()
            }
        }
    )*};
}

in_bevy_vectors!(2 Vec2, 3 Vec3);

/// The message for something that a tick could not do. It comes every tick until the fault is mended,
/// and the first is also logged.
#[derive(Message, Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SwarmError {
    /// A hitbox, or a transform above it, has a bad number. It is left out, and the tick goes on.
    #[error("the hitbox on {entity} is left out: {error}")]
    #[non_exhaustive]
    Hitbox {
        /// The entity that holds it.
        entity: Entity,
        /// The number.
        error: InvalidValue,
    },
    /// A swarm refused the step, as for too many hitboxes. Its rounds wait where they are.
    #[error("the swarm did not step: {0}")]
    Step(InvalidValue),
    /// A swarm's world is missing. Its rounds wait where they are.
    #[error("the swarm has no world: add avian's `PhysicsPlugins`, or put back the `Level`")]
    NoWorld,
}

impl SwarmError {
    pub(super) fn report(self, errors: &mut MessageWriter<Self>) {
        warn_once!("{self} (each `SwarmError` is also a message)");
        errors.write(self);
    }
}
