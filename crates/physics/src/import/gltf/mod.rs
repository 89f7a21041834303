//! glTF 2.0, as JSON or in its binary container. Only what bears on collision is read.

mod accessor;
mod buffer;
mod document;
mod extensions;
mod layout;
mod meshopt;
mod nodes;
pub(super) mod physics;
mod primitive;
mod skin;
mod whole;

use super::error::{at_most, excerpt};
use super::json::Json;
use super::source::Source;
use super::{Affine, ImportErrorKind, Layout, LayoutOptions, MAX_TRIANGLES, Soup};
use buffer::Buffers;
use document::{Document, Preamble};
use nodes::Hierarchy;
use primitive::Assembly;

pub(super) const MAGIC: &[u8] = b"glTF";

/// A file whose version is known to be right.
pub(super) struct Gltf<'a> {
    json: Json<'a>,
    preamble: Preamble,
    /// A GLB file's own buffer.
    binary: Option<&'a [u8]>,
}

/// The JSON chunk of a GLB file, and its buffer.
pub(super) fn chunks(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>), ImportErrorKind> {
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
    Ok((json, binary))
}

impl<'a> Gltf<'a> {
    pub(super) fn new(text: &[u8], binary: Option<&'a [u8]>) -> Result<Self, ImportErrorKind> {
        let json = Json::new(text, "the glTF JSON")?;
        // The preamble comes first, as another version or an extension may explain why the rest is strange.
        let preamble: Preamble = json.parse()?;
        if preamble.asset.version.split('.').next() != Some("2") {
            return Err(unsupported_version(&preamble.asset.version));
        }
        Ok(Self { json, preamble, binary })
    }

    /// Every triangle of the default scene, and the names of the materials.
    pub(super) fn flatten(
        &self,
        source: &Source<'_>,
    ) -> Result<(Soup, Vec<String>), ImportErrorKind> {
        extensions::check_for_mesh(&self.preamble)?;
        let document = self.json.parse::<Document>()?.with_nodes();
        let hierarchy = Hierarchy::new(&document, None, Affine::IDENTITY)?;
        let drawn =
            || hierarchy.order.iter().filter_map(|&node| Some((node, document.nodes[node].mesh?)));

        // Instances multiply, so count before building anything.
        let sizes: Vec<_> =
            document.meshes.iter().map(|mesh| document.triangles_in(mesh)).collect();
        let totals =
            drawn().map(|(node, mesh)| sizes[mesh].saturating_mul(document.copies_of(node)));
        at_most(totals.fold(0, usize::saturating_add), MAX_TRIANGLES, "triangles")?;

        let buffers = Buffers::new(&document, self.binary, source);
        let mut assembly = Assembly::new(&buffers, &hierarchy);
        let mut soup = Soup::default();
        for (node, _) in drawn() {
            assembly.add_node(&mut soup, node, &Affine::IDENTITY)?;
        }
        Ok((soup, assembly.material_names))
    }

    pub(super) fn lay_out(
        &self,
        source: &Source<'_>,
        options: &LayoutOptions<'_, 3>,
    ) -> Result<Layout<3>, ImportErrorKind> {
        extensions::check_for_layout(&self.preamble)?;
        let document = self.json.parse::<Document>()?.with_nodes();
        layout::read(&Buffers::new(&document, self.binary, source), &self.json.parse()?, options)
    }
}

fn unsupported_version(version: &str) -> ImportErrorKind {
    let feature = format!("glTF version {}", excerpt(version.as_bytes()));
    ImportErrorKind::unsupported(feature, "export as glTF 2.0")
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
