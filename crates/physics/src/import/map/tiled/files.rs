//! The files that the `tiled` crate asks for.

use super::xml::{Counts, check};
use crate::import::ImportErrorKind;
use crate::import::error::{at_most, excerpt};
use crate::import::source::Source;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::rc::Rc;

/// How long a chain of files may be. A map names a template, that a tileset, and that a template.
const MAX_OPEN: usize = 6;

/// The files of one map.
pub(super) struct Files<'a> {
    source: &'a Source<'a>,
    /// The map's own bytes, which are asked for first.
    map: Option<&'a [u8]>,
    /// Each open file holds a clone.
    open: Rc<()>,
    counts: Counts,
}

/// A file that is being parsed.
pub(super) struct OpenFile {
    xml: Cursor<Vec<u8>>,
    _open: Rc<()>,
}

impl Read for OpenFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.xml.read(buffer)
    }
}

impl<'a> Files<'a> {
    pub(super) fn new(map: &'a [u8], source: &'a Source<'a>) -> Self {
        Self { source, map: Some(map), open: Rc::default(), counts: Counts::default() }
    }
}

impl tiled::ResourceReader for Files<'_> {
    type Resource = OpenFile;
    type Error = ImportErrorKind;

    fn read_from(&mut self, path: &Path) -> Result<OpenFile, ImportErrorKind> {
        at_most(Rc::strong_count(&self.open), MAX_OPEN, "files that name each other in turn")?;
        let name = path.to_string_lossy();
        let xml = match self.map.take() {
            Some(bytes) => check(bytes, "the map", &mut self.counts),
            None => check(&self.source.read(&name)?, &excerpt(name.as_bytes()), &mut self.counts),
        };
        Ok(OpenFile { xml: Cursor::new(xml?), _open: self.open.clone() })
    }
}
