//! One type for each kind of query. Each carries its answer so far down the trees, sifts eight
//! triangles at a time in `f32`, and tests what is left with the exact kernels.

mod cast;
mod clearance;
mod found;
mod in_frame;
mod near;
#[cfg(feature = "world-3d")]
mod overlap;
mod ray;
mod sweep;
#[cfg(feature = "world-2d")]
mod tiles;
#[cfg(feature = "world-3d")]
mod triangles;

pub(crate) use cast::{CastSearch, Finder};
pub(crate) use clearance::{ClearanceSearch, margin};
pub(crate) use found::{Found, Want};
pub(crate) use in_frame::{InFrame, stand_in};
pub(crate) use near::NearSearch;
pub(crate) use ray::{RaySearch, meet};
pub(crate) use sweep::SweepSearch;
#[cfg(feature = "world-2d")]
pub(crate) use tiles::{SearchTiles, TileQuery};
#[cfg(feature = "world-3d")]
pub(crate) use {
    ray::sift::Shear,
    triangles::{Owner, SearchTriangles, Triangles},
};

use super::Surface;
use super::contact::convex::Piece;

/// A query that can take on one piece.
pub(crate) trait SearchPieces<const D: usize> {
    fn piece(&mut self, piece: &(impl Piece<D> + ?Sized), surface: Surface);
}
