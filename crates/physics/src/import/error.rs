//! Why a file was refused.

use crate::world::{MAX_COORDINATE, WorldError};
use springald_math::InvalidValue;
use std::fmt;
use std::path::{Path, PathBuf};

/// A file that could not be imported. It reads as `keep.obj: line 4: …`.
#[derive(Debug)]
#[non_exhaustive]
pub struct ImportError {
    /// The file that was asked for; `None` if it was read from memory.
    pub path: Option<PathBuf>,
    /// What was wrong.
    pub kind: ImportErrorKind,
}

impl ImportError {
    /// Reads `path` with `load`, and names it in any error.
    pub(super) fn naming<T>(
        path: &Path,
        load: impl FnOnce(&[u8]) -> Result<T, ImportErrorKind>,
    ) -> Result<T, Self> {
        let loaded = super::file::read(path).and_then(|bytes| load(&bytes));
        loaded.map_err(|kind| Self { path: Some(path.into()), kind })
    }

    pub(super) fn unnamed(kind: ImportErrorKind) -> Self {
        Self { path: None, kind }
    }
}

impl fmt::Display for ImportError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.path, &self.kind) {
            (Some(own), ImportErrorKind::Io { path, .. }) if own == path => self.kind.fmt(out),
            (Some(path), kind) => write!(out, "{}: {kind}", path.display()),
            (None, kind) => kind.fmt(out),
        }
    }
}

impl std::error::Error for ImportError {}

/// Why a file could not be imported. A `place` is for people to read: "line 12", "accessor 3".
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ImportErrorKind {
    /// A file could not be read.
    #[error("cannot read {}: {error}", path.display())]
    #[non_exhaustive]
    Io {
        /// The file: the one asked for, or a buffer that it names.
        path: PathBuf,
        /// What the system said.
        error: std::io::Error,
    },
    /// The file breaks the rules of its format.
    #[error("{place}: {reason}")]
    #[non_exhaustive]
    Malformed {
        /// Where.
        place: String,
        /// What is wrong.
        reason: String,
    },
    /// The data ends early.
    #[error("{place} is truncated")]
    #[non_exhaustive]
    Truncated {
        /// What is cut short.
        place: String,
    },
    /// The file refers to something that it does not have.
    #[error("{place}: {kind} index {index} is out of range; there are {count}")]
    #[non_exhaustive]
    BadIndex {
        /// Where.
        place: String,
        /// What is referred to: "vertex", "node" and so on.
        kind: &'static str,
        /// The index, as the file has it.
        index: i64,
        /// How many of that kind there are.
        count: usize,
    },
    /// A vertex is not finite, or lies beyond [`MAX_COORDINATE`].
    #[error("{place}: vertex {position:?} is not finite, or lies beyond {MAX_COORDINATE:e}")]
    #[non_exhaustive]
    BadVertex {
        /// Where.
        place: String,
        /// The vertex, after any node transforms.
        position: [f32; 3],
    },
    /// The nodes of a glTF scene are not a tree.
    #[error("node {node} is its own ancestor, or has two parents")]
    #[non_exhaustive]
    NodeCycle {
        /// The index of a node that is reached twice.
        node: usize,
    },
    /// A buffer, tileset or other file that the level names is not in its folder, or there is no folder as it came from bytes.
    #[error("`{uri}` {reason}")]
    #[non_exhaustive]
    ExternalBuffer {
        /// The name that the level has for it.
        uri: String,
        /// Why it was not read.
        reason: &'static str,
    },
    /// The file is past a limit of size.
    #[error("{place} is too large: more than {limit} {what}")]
    #[non_exhaustive]
    TooLarge {
        /// How much of the file had been read: "the file", or "the file up to line 12".
        place: String,
        /// What there is too much of.
        what: &'static str,
        /// The most that is accepted.
        limit: usize,
    },
    /// The file needs a format, compression or feature that is not read.
    #[error("{feature} is not supported; {remedy}")]
    #[non_exhaustive]
    Unsupported {
        /// What it needs.
        feature: String,
        /// What to do instead.
        remedy: &'static str,
    },
    /// The file has nothing to collide with.
    #[error("the file has no faces: it is empty, cut short, or holds only points and lines")]
    NoTriangles,
    /// An option is out of range.
    #[error(transparent)]
    Invalid(#[from] InvalidValue),
    /// The file was read, but the world refuses its geometry.
    #[error(transparent)]
    World(#[from] WorldError),
    /// The file has no scene or level of the name or index that was asked for.
    #[error("there is no scene or level `{wanted}` among [{}]", names.join(", "))]
    #[non_exhaustive]
    NoSuchScene {
        /// The name or index.
        wanted: String,
        /// Those that it has.
        names: Vec<String>,
    },
}

impl ImportErrorKind {
    /// Says of a limit that it was passed at `line`.
    pub(super) fn reached_at(mut self, line: impl fmt::Display) -> Self {
        if let Self::TooLarge { place, .. } = &mut self {
            *place = format!("the file up to {line}");
        }
        self
    }

    pub(super) fn malformed(place: impl ToString, reason: impl ToString) -> Self {
        Self::Malformed { place: place.to_string(), reason: reason.to_string() }
    }

    pub(super) fn truncated(place: impl ToString) -> Self {
        Self::Truncated { place: place.to_string() }
    }

    pub(super) fn unsupported(feature: impl ToString, remedy: &'static str) -> Self {
        Self::Unsupported { feature: feature.to_string(), remedy }
    }
}

/// Refuses more than `limit` of `what`.
pub(super) fn at_most(
    count: usize,
    limit: usize,
    what: &'static str,
) -> Result<(), ImportErrorKind> {
    if count <= limit { Ok(()) } else { Err(too_large(limit, what)) }
}

pub(super) fn too_large(limit: usize, what: &'static str) -> ImportErrorKind {
    ImportErrorKind::TooLarge { place: "the file".into(), what, limit }
}

/// A piece of a file, made short and printable for a message, with invisible characters spelt out.
pub(super) fn excerpt(bytes: &[u8]) -> String {
    const LONGEST: usize = 80;
    let text = String::from_utf8_lossy(&bytes[..bytes.len().min(LONGEST)]);
    let shown = text.chars().map(|letter| match letter {
        '"' | '\'' | '\\' => letter.to_string(),
        // A no-break space would pass for a plain one.
        _ => letter.escape_debug().to_string(),
    });
    shown.collect::<String>() + if bytes.len() > LONGEST { "…" } else { "" }
}
