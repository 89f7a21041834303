//! Reading files, and the encodings that text arrives in.

use super::error::at_most;
use super::{ImportErrorKind, MAX_BYTES};
use std::borrow::Cow;
use std::io::{self, Read};
use std::{fs, path::Path};

pub(super) const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// The bytes of a regular file; a pipe or a device might never end.
pub(super) fn read(path: &Path) -> Result<Vec<u8>, ImportErrorKind> {
    let failed = |error| ImportErrorKind::Io { path: path.into(), error };
    let metadata = fs::metadata(path).map_err(failed)?;
    if !metadata.is_file() {
        return Err(failed(io::Error::new(io::ErrorKind::InvalidInput, "not a regular file")));
    }
    let length = usize::try_from(metadata.len()).unwrap_or(usize::MAX);
    at_most(length, MAX_BYTES, "bytes")?;
    let mut bytes = Vec::with_capacity(length);
    let file = fs::File::open(path).map_err(failed)?;
    file.take(metadata.len()).read_to_end(&mut bytes).map_err(failed)?;
    Ok(bytes)
}

/// Text without its byte order mark or padding, and as UTF-8 if it was UTF-16.
///
/// Other bytes pass through: names and comments come in every code page.
pub(super) fn text(bytes: &[u8]) -> Cow<'_, [u8]> {
    let (units, unit): (_, fn([u8; 2]) -> u16) = match bytes {
        [0xff, 0xfe, units @ ..] => (units, u16::from_le_bytes),
        [0xfe, 0xff, units @ ..] => (units, u16::from_be_bytes),
        _ => {
            let mut text = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes);
            while let [rest @ .., 0 | 0x1a] = text {
                text = rest;
            }
            return text.into();
        }
    };
    let letters = char::decode_utf16(units.as_chunks().0.iter().copied().map(unit));
    let text: String =
        letters.map(|letter| letter.unwrap_or(char::REPLACEMENT_CHARACTER)).collect();
    text.into_bytes().into()
}
