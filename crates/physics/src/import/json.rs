//! JSON, within limits.

use super::error::at_most;
use super::{ImportErrorKind, file};
use serde::de::DeserializeOwned;

/// Parsed JSON takes many times the room of its text, so its items are limited as well as its bytes.
/// Lists count with objects, since serde will read a struct from either.
const MAX_CONTAINERS: usize = 1 << 23;
const MAX_VALUES: usize = 1 << 26;

/// Text that is small enough to parse, as often as need be.
pub(super) struct Json<'a> {
    text: String,
    /// What errors call it.
    place: &'a str,
}

impl<'a> Json<'a> {
    pub(super) fn new(bytes: &[u8], place: &'a str) -> Result<Self, ImportErrorKind> {
        // In UTF-16 too, each mark is a byte of its own.
        let count = |mark: u8| bytes.iter().filter(|&&byte| byte == mark).count();
        at_most(count(b'{') + count(b'['), MAX_CONTAINERS, "JSON objects and lists")?;
        at_most(count(b','), MAX_VALUES, "JSON values")?;
        Ok(Self { text: String::from_utf8_lossy(&file::text(bytes)?).into_owned(), place })
    }

    pub(super) fn parse<T: DeserializeOwned>(&self) -> Result<T, ImportErrorKind> {
        serde_json::from_str(&self.text).map_err(|error| {
            if error.is_eof() {
                ImportErrorKind::truncated(self.place)
            } else {
                ImportErrorKind::malformed(self.place, error)
            }
        })
    }
}
