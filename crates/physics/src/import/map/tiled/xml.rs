//! The XML that the `tiled` crate is given.
//!
//! That crate trusts its files: it indexes by a layer's stated size, allocates by a tileset's, unpacks and copies without a limit, and follows
//! groups and templates to any depth. So each file is checked first, and passed on with its layers unpacked.

use crate::import::error::{at_most, excerpt};
use crate::import::map::MAX_CELLS;
use crate::import::{ImportErrorKind, MAX_BYTES, file};
use base64::prelude::{BASE64_STANDARD, Engine};
use quick_xml::events::{BytesStart, BytesText, Event};
use quick_xml::{Reader, Writer};
use std::io::Read;

/// How deep elements may be nested, groups among them.
const MAX_DEPTH: usize = 32;
/// The most elements in all of a map's files.
const MAX_ELEMENTS: usize = 1 << 22;
/// The greatest size or position that is a whole number. The crate's sums of them stay within an `i32`.
const MAX_NUMBER: i64 = 1 << 24;
/// The crate keeps a chunk in blocks of this many cells a side.
const BLOCK: usize = 16;

/// What a map's files have had so far.
#[derive(Default)]
pub(super) struct Counts {
    cells: usize,
    elements: usize,
    /// The objects that take a copy of a template or a tile, and the most bytes in one of those.
    copies: usize,
    largest_original: usize,
}

/// The file as the crate may have it. `name` is what errors call it.
pub(super) fn check(
    bytes: &[u8],
    name: &str,
    counts: &mut Counts,
) -> Result<Vec<u8>, ImportErrorKind> {
    file::check(bytes)?;
    if file::is_json(bytes) {
        return Err(ImportErrorKind::unsupported(
            format!("Tiled's JSON format, in {name},"),
            "save it as TMX, TSX or TX",
        ));
    }
    let text = file::text(bytes)?;
    let text = String::from_utf8_lossy(&text);
    let mut checker = Checker {
        reader: Reader::from_str(&text),
        writer: Writer::new(Vec::new()),
        counts,
        is_infinite: false,
        open: Vec::new(),
        encoding: Default::default(),
    };
    checker.run().map_err(|fault| match fault {
        Fault::Other(kind) => kind,
        Fault::Truncated => ImportErrorKind::truncated(name),
        Fault::Malformed(reason) => {
            let before = text.bytes().take(checker.reader.buffer_position());
            let line = 1 + before.filter(|&byte| byte == b'\n').count();
            ImportErrorKind::malformed(format!("line {line} of {name}"), reason)
        }
    })?;
    let Counts { copies, largest_original, .. } = *checker.counts;
    at_most(
        copies.saturating_mul(largest_original),
        MAX_BYTES,
        "bytes in copies of templates and tiles",
    )?;
    Ok(checker.writer.into_inner())
}

/// An error that is yet to be given its place.
enum Fault {
    Malformed(String),
    Truncated,
    Other(ImportErrorKind),
}

impl From<ImportErrorKind> for Fault {
    fn from(kind: ImportErrorKind) -> Self {
        Self::Other(kind)
    }
}

impl From<quick_xml::Error> for Fault {
    fn from(error: quick_xml::Error) -> Self {
        match error {
            quick_xml::Error::UnexpectedEof(_) => Self::Truncated,
            other => malformed(other),
        }
    }
}

fn malformed(reason: impl ToString) -> Fault {
    Fault::Malformed(reason.to_string())
}

#[derive(Clone, Copy)]
enum Open {
    Layer {
        cells: usize,
    },
    /// A tile or a template, which began at this byte.
    Original {
        start: usize,
    },
    Other,
}

struct Checker<'a> {
    reader: Reader<&'a [u8]>,
    writer: Writer<Vec<u8>>,
    counts: &'a mut Counts,
    is_infinite: bool,
    /// The elements that have begun and not ended.
    open: Vec<Open>,
    /// The `encoding` and `compression` of the latest layer's data.
    encoding: [Option<String>; 2],
}

impl Checker<'_> {
    fn run(&mut self) -> Result<(), Fault> {
        loop {
            match self.reader.read_event()? {
                Event::Eof if self.open.is_empty() => return Ok(()),
                Event::Eof => return Err(Fault::Truncated),
                Event::Start(element) => self.start(element, false)?,
                Event::Empty(element) => self.start(element, true)?,
                event => {
                    if let Some(Open::Original { start }) =
                        self.open.pop_if(|_| matches!(event, Event::End(_)))
                    {
                        let largest = &mut self.counts.largest_original;
                        *largest = (self.reader.buffer_position() - start).max(*largest);
                    }
                    self.writer.write_event(event)?;
                }
            }
        }
    }

    /// Passes on an element's start; or all of it, if it holds tiles.
    fn start(&mut self, mut element: BytesStart<'_>, mut is_empty: bool) -> Result<(), Fault> {
        self.counts.elements += 1;
        at_most(self.counts.elements, MAX_ELEMENTS, "XML elements")?;
        at_most(self.open.len() + 1, MAX_DEPTH, "elements within each other")?;
        let mut context = Open::Other;
        let mut cells = None;
        match (element.local_name().as_ref(), self.open.last()) {
            (b"map", None) => {
                self.is_infinite = attribute(&element, "infinite")?.as_deref() == Some("1")
            }
            // The crate would take its end tag for the map's.
            (b"tileset", _) if !is_empty && attribute(&element, "source")?.is_some() => {
                self.reader.read_to_end(element.name())?;
                is_empty = true;
            }
            // Only pictures need these, and older files lack them. With no count, the crate lists only the tiles that have something to say.
            (b"tileset", _) => set(&mut element, &[("tilecount", "0"), ("columns", "1")])?,
            (b"image", _) => {
                let [width, height] = ["width", "height"].map(|key| number(&element, key, 0));
                let [width, height] = [width?, height?].map(|side| side.unwrap_or(0).to_string());
                set(&mut element, &[("source", ""), ("width", &width), ("height", &height)])?;
            }
            (b"layer", _) => {
                context = Open::Layer { cells: size(&element, 0)?.into_iter().product() }
            }
            (b"tile" | b"template", _) => {
                context = Open::Original { start: self.reader.buffer_position() }
            }
            (b"object", _) => {
                let is_copy =
                    attribute(&element, "gid")?.or(attribute(&element, "template")?).is_some();
                self.counts.copies += usize::from(is_copy);
            }
            (b"data", parent) => {
                self.encoding =
                    [attribute(&element, "encoding")?, attribute(&element, "compression")?];
                if let (Some(&Open::Layer { cells: all }), false) = (parent, self.is_infinite) {
                    cells = Some(all);
                }
                element.clear_attributes().push_attribute(("encoding", "base64"));
            }
            (b"chunk", _) => {
                ["x", "y"]
                    .into_iter()
                    .try_for_each(|key| number(&element, key, -MAX_NUMBER).map(drop))?;
                let [width, height] = size(&element, 1)?;
                let stored = width.next_multiple_of(BLOCK) * height.next_multiple_of(BLOCK);
                self.counts.cells = self.counts.cells.saturating_add(stored - width * height);
                cells = Some(width * height);
            }
            _ => {}
        }
        let Some(cells) = cells else {
            self.open.extend((!is_empty).then_some(context));
            return Ok(self.writer.write_event(if is_empty {
                Event::Empty(element)
            } else {
                Event::Start(element)
            })?);
        };
        self.counts.cells = self.counts.cells.saturating_add(cells);
        at_most(self.counts.cells, MAX_CELLS, "cells")?;
        let text = if is_empty { "".into() } else { self.reader.read_text(element.name())? };
        let tiles = BASE64_STANDARD.encode(unpack(&text, &self.encoding, cells)?);
        self.writer.write_event(Event::Start(element.borrow()))?;
        self.writer.write_event(Event::Text(BytesText::from_escaped(tiles)))?;
        Ok(self.writer.write_event(Event::End(element.to_end()))?)
    }
}

/// Gives an element these attributes, in place of any of their names.
fn set(element: &mut BytesStart<'_>, attributes: &[(&str, &str)]) -> Result<(), Fault> {
    let old = element.clone();
    element.clear_attributes().extend_attributes(attributes.iter().copied());
    for attribute in old.attributes().with_checks(false) {
        let attribute = attribute.map_err(malformed)?;
        if attributes.iter().all(|(key, _)| key.as_bytes() != attribute.key.local_name().as_ref()) {
            element.push_attribute((
                &*String::from_utf8_lossy(attribute.key.as_ref()),
                &*attribute.unescape_value()?,
            ));
        }
    }
    Ok(())
}

/// As the crate finds it: by its local name, and the last of several.
fn attribute(element: &BytesStart<'_>, key: &str) -> Result<Option<String>, Fault> {
    let mut found = None;
    for attribute in element.attributes().with_checks(false) {
        let attribute = attribute.map_err(malformed)?;
        if attribute.key.local_name().as_ref() == key.as_bytes() {
            found = Some(attribute.unescape_value()?.into_owned());
        }
    }
    Ok(found)
}

fn number(element: &BytesStart<'_>, key: &str, least: i64) -> Result<Option<i64>, Fault> {
    let parse = |text: String| {
        let bad = || {
            malformed(format!(
                "{key} is `{}`, not a whole number from {least} to {MAX_NUMBER}",
                excerpt(text.as_bytes())
            ))
        };
        text.parse().ok().filter(|number| (least..=MAX_NUMBER).contains(number)).ok_or_else(bad)
    };
    attribute(element, key)?.map(parse).transpose()
}

fn size(element: &BytesStart<'_>, least: i64) -> Result<[usize; 2], Fault> {
    let [width, height] = ["width", "height"].map(|key| number(element, key, least));
    let size = [width?, height?].map(|side| side.unwrap_or(least) as usize);
    at_most(size[0].saturating_mul(size[1]), MAX_CELLS, "cells")?;
    Ok(size)
}

/// Four bytes for each of so many `cells`.
fn unpack(
    text: &str,
    [encoding, compression]: &[Option<String>; 2],
    cells: usize,
) -> Result<Vec<u8>, Fault> {
    let mut bytes = Vec::new();
    match encoding.as_deref() {
        Some("csv") => {
            for word in text.trim().split_terminator(',').map(str::trim).take(cells + 1) {
                let bad = |_| {
                    malformed(format!(
                        "`{}` in the layer above is no tile",
                        excerpt(word.as_bytes())
                    ))
                };
                bytes.extend(word.parse::<u32>().map_err(bad)?.to_le_bytes());
            }
        }
        Some("base64") => {
            let letters: Vec<u8> =
                text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
            let packed = BASE64_STANDARD
                .decode(letters)
                .map_err(|error| malformed(format!("bad base64: {error}")))?;
            let packed = packed.as_slice();
            let stream: Box<dyn Read> = match compression.as_deref().unwrap_or_default() {
                "" => Box::new(packed),
                "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
                "gzip" => Box::new(flate2::bufread::GzDecoder::new(packed)),
                "zstd" => {
                    Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(malformed)?)
                }
                other => {
                    return Err(malformed(format!(
                        "`{}` is no compression",
                        excerpt(other.as_bytes())
                    )));
                }
            };
            stream.take(4 * cells as u64 + 1).read_to_end(&mut bytes).map_err(malformed)?;
        }
        _ => {
            let remedy = "set the map's tile layer format to CSV or Base64";
            return Err(ImportErrorKind::unsupported("a layer of XML elements", remedy).into());
        }
    }
    if bytes.len() != 4 * cells {
        let how = if bytes.len() < 4 * cells { "fewer" } else { "more" };
        return Err(malformed(format!("the layer above has {how} tiles than its {cells} cells")));
    }
    Ok(bytes)
}
