//! Where the files that a level names come from.

use super::error::{at_most, excerpt};
use super::{ImportErrorKind, MAX_BYTES, file};
use std::cell::Cell;
use std::io;
use std::path::{Component, Path};

/// Gives the bytes of the file that has a name.
pub(super) type Resolver<'a> = dyn Fn(&str) -> io::Result<Vec<u8>> + 'a;

/// A level's file, and the way to those that it names: buffers, tilesets, templates and levels.
pub(super) struct Source<'a> {
    /// `None` if it was read from memory.
    path: Option<&'a Path>,
    resolver: Option<&'a Resolver<'a>>,
    bytes_loaded: Cell<usize>,
}

impl<'a> Source<'a> {
    pub(super) fn new(path: Option<&'a Path>, resolver: Option<&'a Resolver<'a>>) -> Self {
        Self { path, resolver, bytes_loaded: Cell::new(0) }
    }

    pub(super) fn has_extension(&self, ending: &str) -> bool {
        self.path.and_then(Path::extension).is_some_and(|own| own.eq_ignore_ascii_case(ending))
    }

    /// The file that the level calls `name`.
    pub(super) fn read(&self, name: &str) -> Result<Vec<u8>, ImportErrorKind> {
        let name = name.replace('\\', "/");
        let bytes = match self.resolver {
            Some(resolve) => {
                resolve(&name).map_err(|error| ImportErrorKind::Io { path: name.into(), error })
            }
            None => self.read_beside(&name),
        }?;
        self.charge(bytes.len()).map(|()| bytes)
    }

    /// Counts bytes that were read or unpacked.
    pub(super) fn charge(&self, bytes: usize) -> Result<(), ImportErrorKind> {
        self.bytes_loaded.update(|total| total.saturating_add(bytes));
        at_most(self.bytes_loaded.get(), MAX_BYTES, "bytes of buffers")
    }

    /// A level may come from a stranger, so it reads nothing outside its own folder.
    fn read_beside(&self, name: &str) -> Result<Vec<u8>, ImportErrorKind> {
        let refused =
            |reason| ImportErrorKind::ExternalBuffer { uri: excerpt(name.as_bytes()), reason };
        let outside = || {
            refused(
                "is outside the folder of the level; move it there, or give a layout a resolver",
            )
        };
        let folder = self.path.and_then(Path::parent).ok_or_else(|| {
            refused("is another file; load by path, embed it, or give a layout a resolver")
        })?;
        // This much is settled without touching the disk, where even a look can tell a stranger something.
        let depth = Path::new(name).components().try_fold(0_usize, |depth, step| match step {
            Component::Normal(_) => Some(depth + 1),
            Component::CurDir => Some(depth),
            Component::ParentDir => depth.checked_sub(1),
            _ => None,
        });
        if name.contains(':') || depth.is_none() {
            return Err(outside());
        }
        let resolve = |name: &str| {
            let path = Path::new(".").join(folder).join(name);
            path.canonicalize().map_err(|error| ImportErrorKind::Io { path, error })
        };
        let path = resolve(name)?;
        if path.starts_with(resolve("")?) { file::read(&path) } else { Err(outside()) }
    }
}
