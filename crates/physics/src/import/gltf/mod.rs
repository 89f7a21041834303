//! glTF 2.0, as JSON or in its binary container. Only what shapes the triangles is read.

mod accessor;
mod buffer;
mod document;
mod primitive;
mod scene;
mod whole;

use super::ImportErrorKind;
use super::error::{at_most, excerpt};
use super::model::Soup;
use buffer::Buffers;
use document::{Document, Preamble};
use std::path::Path;

pub(super) const MAGIC: &[u8] = b"glTF";

/// Parsed JSON takes many times the room of its text, so its items are limited as well as its bytes.
/// Lists count with objects, since serde will read a struct from either.
const MAX_CONTAINERS: usize = 1 << 23;
const MAX_VALUES: usize = 1 << 26;

pub(super) fn read_binary(bytes: &[u8], folder: Option<&Path>) -> Result<Soup, ImportErrorKind> {
    const PLACE: &str = "the GLB file";
    let word = |bytes: &[u8], at: usize| {
        let word = bytes.get(at..).and_then(<[u8]>::first_chunk);
        word.map(|&word| u32::from_le_bytes(word) as usize)
            .ok_or_else(|| ImportErrorKind::truncated(PLACE))
    };
    let version = word(bytes, 4)?;
    let length = word(bytes, 8)?;
    if !bytes.starts_with(MAGIC) {
        return Err(ImportErrorKind::malformed(PLACE, "it does not begin with `glTF`"));
    }
    if version != 2 {
        return Err(unsupported_version(&version.to_string()));
    }
    let mut rest = bytes.get(12..length).ok_or_else(|| ImportErrorKind::truncated(PLACE))?;
    let mut json = None;
    let mut binary = None;
    while rest.len() >= 8 {
        let kind = &rest[4..8];
        let chunk = rest[8..].split_at_checked(word(rest, 0)?);
        let (chunk, after) = chunk.ok_or_else(|| ImportErrorKind::truncated("a GLB chunk"))?;
        match kind {
            b"JSON" => json = json.or(Some(chunk)),
            b"BIN\0" => binary = binary.or(Some(chunk)),
            _ => {}
        }
        rest = after;
    }
    let json = json.ok_or_else(|| ImportErrorKind::malformed(PLACE, "it has no JSON chunk"))?;
    read(&super::file::text(json), binary, folder)
}

/// `binary` is a GLB file's own buffer, and `folder` is where other buffers may be.
pub(super) fn read(
    json: &[u8],
    binary: Option<&[u8]>,
    folder: Option<&Path>,
) -> Result<Soup, ImportErrorKind> {
    let count = |mark: u8| json.iter().filter(|&&byte| byte == mark).count();
    at_most(count(b'{') + count(b'['), MAX_CONTAINERS, "JSON objects and lists")?;
    at_most(count(b','), MAX_VALUES, "JSON values")?;
    let json = String::from_utf8_lossy(json);
    // The preamble comes first, as another version or an extension may explain why the rest is strange.
    let preamble: Preamble = parse(&json)?;
    if preamble.asset.version.split('.').next() != Some("2") {
        return Err(unsupported_version(&preamble.asset.version));
    }
    if let Some(name) = preamble.extensions_required.iter().find(|name| !can_honour(name)) {
        return Err(unsupported_extension(name));
    }
    let document: Document = parse(&json)?;
    scene::flatten(&document, &Buffers::new(&document, binary, folder))
}

fn parse<T: serde::de::DeserializeOwned>(json: &str) -> Result<T, ImportErrorKind> {
    const PLACE: &str = "the glTF JSON";
    serde_json::from_str(json).map_err(|error| {
        if error.is_eof() {
            ImportErrorKind::truncated(PLACE)
        } else {
            ImportErrorKind::malformed(PLACE, error)
        }
    })
}

/// Whether an extension is implemented, or changes only how things look.
fn can_honour(extension: &str) -> bool {
    let looks = [
        "_materials_",
        "_texture_",
        "_lights_",
        "_techniques_",
        "_animation_",
        "_xmp",
        "_visibility",
    ];
    matches!(extension, "KHR_mesh_quantization" | "EXT_mesh_gpu_instancing")
        || looks.iter().any(|topic| extension.contains(topic))
}

fn unsupported_version(version: &str) -> ImportErrorKind {
    let feature = format!("glTF version {}", excerpt(version.as_bytes()));
    ImportErrorKind::unsupported(feature, "export as glTF 2.0")
}

fn unsupported_extension(name: &str) -> ImportErrorKind {
    let compressed = name.ends_with("_compression");
    let remedy = if compressed { "export without mesh compression" } else { "export without it" };
    ImportErrorKind::unsupported(format!("the extension {}", excerpt(name.as_bytes())), remedy)
}

/// `list[index]`, where `place` refers to it.
fn lookup<'a, T>(
    list: &'a [T],
    kind: &'static str,
    index: usize,
    place: impl ToString,
) -> Result<&'a T, ImportErrorKind> {
    list.get(index).ok_or_else(|| bad_index(kind, index, list.len(), place))
}

fn bad_index(
    kind: &'static str,
    index: usize,
    count: usize,
    place: impl ToString,
) -> ImportErrorKind {
    let index = i64::try_from(index).unwrap_or(i64::MAX);
    ImportErrorKind::BadIndex { place: place.to_string(), kind, index, count }
}
