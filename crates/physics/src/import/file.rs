//! Reading files, and their text.

use super::error::at_most;
use super::{ImportErrorKind, MAX_BYTES};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::{self, BufRead, BufReader, Read};
use std::{fs, path::Path};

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

/// Refuses what no reader should start on.
pub(super) fn check(bytes: &[u8]) -> Result<(), ImportErrorKind> {
    if bytes.starts_with(b"version https://git-lfs") {
        return Err(ImportErrorKind::unsupported(
            "a Git LFS pointer",
            "fetch the file with `git lfs pull`",
        ));
    }
    at_most(bytes.len(), MAX_BYTES, "bytes")
}

/// Text without its byte order mark, and as UTF-8 if it was UTF-16. Other bytes pass through: names and comments come in
/// every code page.
fn decoded(bytes: &[u8]) -> impl BufRead {
    BufReader::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes))
}

/// All that [`decoded`] gives.
pub(super) fn text(bytes: &[u8]) -> Result<Vec<u8>, ImportErrorKind> {
    let mut text = Vec::with_capacity(bytes.len());
    decoded(bytes)
        .read_to_end(&mut text)
        .map_err(|error| ImportErrorKind::malformed("the text", error))?;
    text.truncate(unpadded(&text).len());
    Ok(text)
}

/// Whether the text is a JSON object.
pub(super) fn is_json(bytes: &[u8]) -> bool {
    decoded(bytes).bytes().map_while(Result::ok).find(|byte| !byte.is_ascii_whitespace())
        == Some(b'{')
}

/// `text` without what tools pad its end with: NULs, DOS's end mark, or half a UTF-16 unit.
fn unpadded(mut text: &[u8]) -> &[u8] {
    while let [rest @ .., 0 | 0x1a] | [rest @ .., 0xef, 0xbf, 0xbd] = text {
        text = rest;
    }
    text
}
