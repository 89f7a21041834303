//! Where glTF keeps its bytes: in the GLB file, in a data URI, or in a file alongside.

use super::document::Document;
use super::{lookup, meshopt};
use crate::import::ImportErrorKind;
use crate::import::source::Source;
use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use std::cell::OnceCell;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// Loads each buffer when it is first needed, so those of textures and animations may be missing.
pub(super) struct Buffers<'a> {
    pub(super) document: &'a Document,
    binary: Option<&'a [u8]>,
    source: &'a Source<'a>,
    loaded: Vec<OnceCell<Vec<u8>>>,
    /// The bytes of each compressed view.
    unpacked: Vec<OnceCell<Vec<u8>>>,
}

impl<'a> Buffers<'a> {
    pub(super) fn new(
        document: &'a Document,
        binary: Option<&'a [u8]>,
        source: &'a Source<'a>,
    ) -> Self {
        let loaded = vec![OnceCell::new(); document.buffers.len()];
        let unpacked = vec![OnceCell::new(); document.buffer_views.len()];
        Self { document, binary, source, loaded, unpacked }
    }

    /// The bytes and stride of a buffer view.
    pub(super) fn view(
        &self,
        index: usize,
        place: impl ToString,
    ) -> Result<(&[u8], usize), ImportErrorKind> {
        let view = lookup(&self.document.buffer_views, "buffer view", index, place)?;
        let place = format_args!("buffer view {index}");
        let slice = |buffer: usize, offset: usize, length: usize| {
            let bytes =
                self.buffer(buffer, place)?.get(offset..).and_then(|bytes| bytes.get(..length));
            bytes.ok_or_else(|| {
                ImportErrorKind::malformed(place, "it runs past the end of its buffer")
            })
        };
        let compressed = view.extensions.as_ref().and_then(|known| known.meshopt.as_ref());
        let bytes = match (compressed, self.unpacked[index].get()) {
            (None, _) => slice(view.buffer, view.byte_offset, view.byte_length)?,
            (_, Some(bytes)) => bytes,
            (Some(packed), None) => {
                if packed.count.checked_mul(packed.byte_stride) != Some(view.byte_length) {
                    return Err(ImportErrorKind::malformed(
                        place,
                        "its meshopt data has another length",
                    ));
                }
                self.source.charge(view.byte_length)?;
                let bytes = slice(packed.buffer, packed.byte_offset, packed.byte_length)?;
                let bytes = meshopt::unpack(packed, bytes, place)?;
                self.unpacked[index].get_or_init(|| bytes)
            }
        };
        Ok((bytes, view.byte_stride))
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
                    Some(data) => {
                        let bytes = decode_data(data, place)?;
                        self.source.charge(bytes.len()).map(|()| bytes)?
                    }
                    None => self.source.read(&String::from_utf8_lossy(&unescape(uri)))?,
                };
                self.loaded[index].get_or_init(|| bytes)
            }
        };
        if bytes.len() < buffer.byte_length {
            Err(ImportErrorKind::truncated(place))
        } else {
            Ok(bytes)
        }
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
