//! Heights with no header, as Unity, Unreal and terrain tools export them.

use super::Samples;
use crate::import::ImportErrorKind;
use crate::import::source::Source;

/// How a RAW file stores each height.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RawFormat {
    /// A byte: `.r8`.
    U8,
    /// Two bytes, the low one first: `.r16`, and `.raw` in Unity's Windows order.
    U16,
    /// Two bytes, the high one first: Unity's Mac order.
    U16BigEndian,
    /// A little-endian float: `.r32`.
    F32,
}

impl RawFormat {
    /// What a file's extension says.
    pub(super) fn of(source: &Source<'_>) -> Option<Self> {
        let endings =
            [("r8", Self::U8), ("r16", Self::U16), ("raw", Self::U16), ("r32", Self::F32)];
        endings
            .into_iter()
            .find(|(ending, _)| source.has_extension(ending))
            .map(|(_, format)| format)
    }

    /// `columns` is `None` for a square.
    pub(super) fn read(
        self,
        bytes: &[u8],
        columns: Option<usize>,
    ) -> Result<Samples, ImportErrorKind> {
        const PLACE: &str = "the RAW heightmap";
        let (size, value): (usize, fn(&[u8]) -> f32) = match self {
            Self::U8 => (1, |bytes| bytes[0].into()),
            Self::U16 => (2, |bytes| u16::from_le_bytes([bytes[0], bytes[1]]).into()),
            Self::U16BigEndian => (2, |bytes| u16::from_be_bytes([bytes[0], bytes[1]]).into()),
            Self::F32 => (4, |bytes| f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]])),
        };
        let count = bytes.len() / size;
        let [across, down] = match columns {
            Some(columns) => [columns, count / columns],
            None => [count.isqrt(); 2],
        };
        if across * down * size != bytes.len() {
            let shape = columns.map_or("a square".into(), |columns| format!("rows of {columns}"));
            let reason = format!(
                "{} bytes do not make {shape} of {}-bit heights; it is cut short, or needs `with_raw` or `with_columns`",
                bytes.len(),
                8 * size
            );
            return Err(ImportErrorKind::malformed(PLACE, reason));
        }
        super::check_size([across, down], PLACE)?;
        Ok(Samples { columns: across, values: bytes.chunks_exact(size).map(value).collect() })
    }
}
