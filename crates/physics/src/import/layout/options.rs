//! How a layout is read.

use super::Node;
use crate::import::error::excerpt;
use crate::import::source::Resolver;
use crate::import::{Affine, ImportErrorKind};
use springald_math::Vector3;
use std::{fmt, io};

/// What becomes of things that are only drawn: meshes that no name or extension marks as colliders, tiles that have no
/// collision shape, and LDtk's entities.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unmarked {
    /// If the file marks any collider, only what is marked collides. If it marks none, everything does.
    #[default]
    Auto,
    /// They collide, unless a collider stands in for them.
    Collide,
    /// They never do.
    Ignore,
}

impl Unmarked {
    pub(in crate::import) fn collides(self, has_marks: bool) -> bool {
        self == Self::Collide || (self == Self::Auto && !has_marks)
    }
}

/// The axis that points up in a file. It is turned to +Y, about X.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum UpAxis {
    /// As glTF requires.
    #[default]
    Y,
    /// As in Blender, 3ds Max and CAD tools. The file's +Y becomes −Z.
    Z,
}

/// Which of a file's scenes or levels is read.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::import) enum SceneChoice<'a> {
    #[default]
    Default,
    Index(usize),
    Name(&'a str),
}

impl SceneChoice<'_> {
    /// The index of the chosen one among scenes of these `names`; `None` for the file's default.
    pub(in crate::import) fn among(self, names: &[&str]) -> Result<Option<usize>, ImportErrorKind> {
        let (found, wanted) = match self {
            Self::Default => return Ok(None),
            Self::Index(index) => ((index < names.len()).then_some(index), index.to_string()),
            Self::Name(name) => (names.iter().position(|&own| own == name), name.to_owned()),
        };
        let missing = || ImportErrorKind::NoSuchScene {
            wanted: excerpt(wanted.as_bytes()),
            names: names.iter().map(|name| excerpt(name.as_bytes())).collect(),
        };
        found.map(Some).ok_or_else(missing)
    }
}

type Filter<'a, const D: usize> = dyn Fn(Node<'_, D>) -> bool + 'a;

/// How a [`Layout`](super::Layout) is read. By default, as it stands.
pub struct LayoutOptions<'a, const D: usize> {
    pub(in crate::import) scale: f32,
    pub(in crate::import) scene: SceneChoice<'a>,
    pub(in crate::import) unmarked: Unmarked,
    pub(in crate::import) filter: Box<Filter<'a, D>>,
    pub(in crate::import) resolver: Option<Box<Resolver<'a>>>,
    up: UpAxis,
    #[cfg(any(feature = "tiled", feature = "ldtk"))]
    pub(in crate::import) map: crate::import::map::MapOptions<'a>,
}

impl<const D: usize> Default for LayoutOptions<'_, D> {
    fn default() -> Self {
        Self {
            scale: 1.0,
            scene: SceneChoice::Default,
            unmarked: Unmarked::Auto,
            filter: Box::new(|_| true),
            resolver: None,
            up: UpAxis::Y,
            #[cfg(any(feature = "tiled", feature = "ldtk"))]
            map: Default::default(),
        }
    }
}

impl<'a, const D: usize> LayoutOptions<'a, D> {
    /// Multiplies every length: 0.01 for a file in centimetres, or 1 / 16 for a map with 16 pixels to the metre.
    #[must_use]
    pub fn with_scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// Reads the glTF scene, or the LDtk level, of this name.
    #[must_use]
    pub fn with_scene(self, name: &'a str) -> Self {
        Self { scene: SceneChoice::Name(name), ..self }
    }

    /// The same by its place in the file, from 0.
    #[must_use]
    pub fn with_scene_index(self, index: usize) -> Self {
        Self { scene: SceneChoice::Index(index), ..self }
    }

    /// Says whether what is only drawn collides.
    #[must_use]
    pub fn with_unmarked(self, unmarked: Unmarked) -> Self {
        Self { unmarked, ..self }
    }

    /// A node for which `collides` is false gets no objects. Its children are asked in their turn.
    #[must_use]
    pub fn with_filter(self, collides: impl Fn(Node<'_, D>) -> bool + 'a) -> Self {
        Self { filter: Box::new(collides), ..self }
    }

    /// `resolve` reads each buffer, tileset, template or level that the file names, in place of a search of its folder.
    ///
    /// It gets the name relative to the file, with forward slashes and no percent escapes, such as `../kit.bin`. The name
    /// may be anything that the file's author chose, so check it if that is a stranger.
    #[must_use]
    pub fn with_resolver(self, resolve: impl Fn(&str) -> io::Result<Vec<u8>> + 'a) -> Self {
        Self { resolver: Some(Box::new(resolve)), ..self }
    }
}

impl LayoutOptions<'_, 3> {
    /// Says which of the file's axes is up.
    #[must_use]
    pub fn with_up_axis(self, up: UpAxis) -> Self {
        Self { up, ..self }
    }

    /// From the file's coordinates to the world's.
    pub(in crate::import) fn root(&self) -> Affine {
        let axes = match self.up {
            UpAxis::Y => Affine::IDENTITY.axes,
            UpAxis::Z => [Vector3::x(), -Vector3::z(), Vector3::y()],
        };
        Affine { axes: axes.map(|axis| axis * f64::from(self.scale)), ..Affine::IDENTITY }
    }
}

impl<const D: usize> fmt::Debug for LayoutOptions<'_, D> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("LayoutOptions")
            .field("scale", &self.scale)
            .field("scene", &self.scene)
            .field("unmarked", &self.unmarked)
            .finish_non_exhaustive()
    }
}
