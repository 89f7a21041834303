//! Buffer views that meshoptimizer has compressed.

use super::document::Meshopt;
use crate::import::ImportErrorKind;
use crate::import::error::excerpt;
use meshoptimizer_rs::{Workspace, codec};

/// The bytes of a view, from the `packed` ones that `view` describes.
pub(super) fn unpack(
    view: &Meshopt,
    packed: &[u8],
    place: impl ToString,
) -> Result<Vec<u8>, ImportErrorKind> {
    let (count, stride) = (view.count, view.byte_stride);
    let unknown = |word: &str| {
        let reason = format!("`{}` is no mode or filter of meshopt's", excerpt(word.as_bytes()));
        ImportErrorKind::malformed(place.to_string(), reason)
    };
    let decode = match view.mode.as_str() {
        "ATTRIBUTES" => codec::decode_vertex_buffer,
        "TRIANGLES" => codec::decode_index_buffer,
        "INDICES" => codec::decode_index_sequence,
        other => return Err(unknown(other)),
    };
    let filter = match view.filter.as_deref().unwrap_or("NONE") {
        "NONE" => |_: &mut [u8], _, _, _: &mut Workspace| Ok(()),
        "OCTAHEDRAL" => codec::decode_filter_oct,
        "QUATERNION" => codec::decode_filter_quat,
        "EXPONENTIAL" => codec::decode_filter_exp,
        "COLOR" => codec::decode_filter_color,
        other => return Err(unknown(other)),
    };
    let workspace = &mut Workspace::default();
    let unpacked = decode(count, stride, packed, workspace)
        .and_then(|mut bytes| filter(&mut bytes, count, stride, workspace).map(|()| bytes));
    unpacked.map_err(|error| {
        ImportErrorKind::malformed(place, format!("its meshopt data is damaged: {error}"))
    })
}
