//! What simulations collide with: the [`World`] trait, and `StaticWorld`, our tree over level geometry.
//!
//! | To learn | Call |
//! |---|---|
//! | What a bullet hits | [`World::raycast`] |
//! | Whether a guard can see you | [`World::line_of_sight`] |
//! | How far a ball or a character can move | [`World::sweep_sphere`], [`World::sweep_capsule`] |
//! | How far a box can move, in 2D | [`BoxSweeps::sweep_box`] |
//! | The same, on some layers only | [`World::cast`] with a [`Cast`] |
//! | The same, while doors and lifts move | [`Cast::during`] |
//! | Every wall on the way | [`World::cast_all`] |
//! | The answers to many casts | [`World::cast_batch`] |
//! | What a shape touches; the nearest surface | [`World::overlap`], [`World::closest_point`] |

mod affine;
mod box_cast;
mod cast;
pub(crate) mod contact;
mod edit;
#[cfg(any(feature = "world-2d", feature = "world-3d"))]
mod error;
mod extruded;
mod filter;
mod hit;
mod limits;
mod motion;
#[cfg(any(feature = "parry2d-031", feature = "parry3d-031"))]
pub(crate) mod parry;
mod past;
mod pose;
mod probe;
mod query;
#[cfg(any(feature = "world-2d", feature = "world-3d"))]
mod search;
#[cfg(any(feature = "world-2d", feature = "world-3d"))]
mod shape;
#[cfg(any(feature = "world-2d", feature = "world-3d"))]
mod store;
#[cfg(any(feature = "world-2d", feature = "world-3d"))]
mod threads;
mod tree;

pub use box_cast::{BoxCast, BoxSweeps};
pub use cast::Cast;
pub use contact::Solid;
pub use extruded::Extruded;
pub use filter::{Filter, Layers, Material, ObjectId, Objects};
pub use hit::{Hit, Surface};
pub use limits::MAX_COORDINATE;
pub use motion::RigidMotion;
#[cfg(any(feature = "parry2d-031", feature = "parry3d-031"))]
pub use parry::{Mirror, Mirrored};
pub use pose::ShapePose;
pub use probe::{Contact, Probe};
pub use query::{EmptyWorld, World};
#[cfg(feature = "world-3d")]
pub use shape::{Heightfield, Mesh};
#[cfg(feature = "world-2d")]
pub use shape::{Tile, TileGrid, TileMap};
#[cfg(any(feature = "world-2d", feature = "world-3d"))]
pub use {
    error::WorldError,
    shape::Shape,
    store::{Object, StaticWorld},
};

use edit::Edit;
pub(crate) use limits::coordinates;
use limits::length;

/// The contact core, which the other layers build on, and the queries on an engine's colliders, which
/// `springald-bevy` shares. Not public API.
#[doc(hidden)]
pub mod internal {
    pub use super::affine::Affine;
    pub use super::box_cast::cast_widened;
    pub use super::cast::{Listing, Touching};
    pub use super::contact::*;
    pub use super::edit::Edit;
    pub use super::limits::{coordinates, duration, length};
    pub use super::motion::RigidMotions;
    #[cfg(feature = "parry2d-027")]
    pub use super::parry::parry2d_027;
    #[cfg(feature = "parry2d-031")]
    pub use super::parry::parry2d_031;
    #[cfg(feature = "parry3d-027")]
    pub use super::parry::parry3d_027;
    #[cfg(feature = "parry3d-031")]
    pub use super::parry::parry3d_031;
    #[cfg(any(feature = "parry2d-031", feature = "parry3d-031"))]
    pub use super::parry::{ColliderState, Query, Reflection, Search};
    pub use super::past::{Move, Moves, Past};
    pub use super::tree::{BoxTree, Slab};
}
