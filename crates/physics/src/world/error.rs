//! Why a shape or an edit is refused.

use super::ObjectId;
use springald_math::InvalidValue;
use springald_math::geometry::PolygonError;

/// Why a shape could not be made, or a world could not be edited.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum WorldError {
    /// A number or a count is out of its range.
    #[error(transparent)]
    Invalid(#[from] InvalidValue),
    /// A vertex or height is not finite, or is beyond [`MAX_COORDINATE`](super::MAX_COORDINATE).
    #[error("vertex {index} has the coordinate {value}, which is not finite or is beyond ±1e9")]
    BadVertex {
        /// Which, counting from 0.
        index: usize,
        /// The coordinate.
        value: f32,
    },
    /// A triangle names a vertex that does not exist.
    #[error("triangle {triangle} uses vertex {index}, but there are only {vertices}")]
    BadIndex {
        /// Which triangle, counting from 0.
        triangle: usize,
        /// The vertex that it names.
        index: u32,
        /// How many vertices there are.
        vertices: usize,
    },
    /// The vertices make no convex polygon.
    #[error(transparent)]
    Polygon(#[from] PolygonError),
    /// A custom parry shape gives no way to tell where its surface is.
    #[error("a custom parry shape must offer a support map or be a composite shape")]
    UnknownShape,
    /// The object has been removed, or belongs to another world.
    #[error("the world holds no object {}, generation {}", .0.index(), .0.generation())]
    NoSuchObject(ObjectId),
    /// The edit is for a tile map or a heightfield, and the object is not one.
    #[error("object {} has another kind of shape than the edit is for", .0.index())]
    WrongShape(ObjectId),
}
