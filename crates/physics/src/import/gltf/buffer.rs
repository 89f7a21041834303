//! Where glTF keeps its bytes: in the GLB file, in a data URI, or in a file alongside.

use super::document::Document;
use super::lookup;
use crate::import::error::{at_most, excerpt};
use crate::import::{ImportErrorKind, MAX_BYTES, file};
use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use std::cell::{Cell, OnceCell};
use std::path::{Component, Path};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// Loads each buffer when it is first needed, so those of textures and animations may be missing.
pub(super) struct Buffers<'a> {
    pub(super) document: &'a Document,
    binary: Option<&'a [u8]>,
    folder: Option<&'a Path>,
    loaded: Vec<OnceCell<Vec<u8>>>,
    loaded_bytes: Cell<usize>,
}

impl<'a> Buffers<'a> {
    pub(super) fn new(
        document: &'a Document,
        binary: Option<&'a [u8]>,
        folder: Option<&'a Path>,
    ) -> Self {
        let loaded = vec![OnceCell::new(); document.buffers.len()];
        Self { document, binary, folder, loaded, loaded_bytes: Cell::new(0) }
    }

    /// The bytes and stride of a buffer view.
    pub(super) fn view(
        &self,
        index: usize,
        place: impl ToString,
    ) -> Result<(&[u8], usize), ImportErrorKind> {
        let view = lookup(&self.document.buffer_views, "buffer view", index, place)?;
        let place = format_args!("buffer view {index}");
        let bytes = self.buffer(view.buffer, place)?.get(view.byte_offset..);
        let bytes = bytes.and_then(|bytes| bytes.get(..view.byte_length));
        let overrun = || ImportErrorKind::malformed(place, "it runs past the end of its buffer");
        Ok((bytes.ok_or_else(overrun)?, view.byte_stride))
    }

    fn buffer(&self, index: usize, place: impl ToString) -> Result<&[u8], ImportErrorKind> {
        let buffer = lookup(&self.document.buffers, "buffer", index, place)?;
        let place = format_args!("buffer {index}");
        let bytes = match (&buffer.uri, self.loaded[index].get()) {
            (_, Some(bytes)) => bytes,
            (None, _) => {
                let own = self.binary.filter(|_| index == 0);
                own.ok_or_else(|| ImportErrorKind::malformed(place, "it has no data"))?
            }
            (Some(uri), _) => {
                let bytes = match uri.strip_prefix("data:") {
                    Some(data) => decode_data(data, place)?,
                    None => self.read_beside(uri)?,
                };
                self.loaded_bytes.update(|total| total.saturating_add(bytes.len()));
                at_most(self.loaded_bytes.get(), MAX_BYTES, "bytes of buffers")?;
                self.loaded[index].get_or_init(|| bytes)
            }
        };
        if bytes.len() < buffer.byte_length {
            Err(ImportErrorKind::truncated(place))
        } else {
            Ok(bytes)
        }
    }

    /// A level may come from a stranger, so it reads nothing outside its own folder.
    fn read_beside(&self, uri: &str) -> Result<Vec<u8>, ImportErrorKind> {
        let refused =
            |reason| ImportErrorKind::ExternalBuffer { uri: excerpt(uri.as_bytes()), reason };
        let outside = || refused("is outside the folder of the glTF file; move it there");
        let folder = self
            .folder
            .ok_or_else(|| refused("is another file; load by path, or export as GLB"))?;
        let name = String::from_utf8_lossy(&unescape(uri)).replace('\\', "/");
        let mut steps = Path::new(&name).components();
        if name.contains(':')
            || !steps.all(|step| matches!(step, Component::Normal(_) | Component::CurDir))
        {
            return Err(outside());
        }
        let resolve = |name: &str| {
            let path = Path::new(".").join(folder).join(name);
            path.canonicalize().map_err(|error| ImportErrorKind::Io { path, error })
        };
        let path = resolve(&name)?;
        if path.starts_with(resolve("")?) { file::read(&path) } else { Err(outside()) }
    }
}

/// The bytes of a data URI, given what follows `data:`.
fn decode_data(data: &str, place: impl ToString) -> Result<Vec<u8>, ImportErrorKind> {
    let Some((kind, payload)) = data.split_once(',') else {
        return Err(ImportErrorKind::malformed(place, "its data URI has no comma"));
    };
    let mut bytes = unescape(payload);
    if !kind.ends_with(";base64") {
        return Ok(bytes);
    }
    bytes.retain(|byte| !byte.is_ascii_whitespace());
    BASE64
        .decode(bytes)
        .map_err(|error| ImportErrorKind::malformed(place, format!("bad base64: {error}")))
}

/// Undoes percent-encoding. A `%` that starts no escape stands for itself, as some tools write names raw.
fn unescape(text: &str) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(text.len());
    let mut rest = text.as_bytes();
    while let Some((&byte, after)) = rest.split_first() {
        let digit = |at: usize| char::from(*after.get(at)?).to_digit(16);
        let escaped = (byte == b'%').then(|| Some(digit(0)? * 16 + digit(1)?)).flatten();
        bytes.push(escaped.map_or(byte, |value| value as u8));
        rest = if escaped.is_some() { &after[2..] } else { after };
    }
    bytes
}
