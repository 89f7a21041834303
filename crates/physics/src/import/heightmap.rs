//! PNG heightmaps.

use super::error::at_most;
use super::{ImportError, ImportErrorKind, MAX_BYTES};
use crate::world::Heightfield;
use springald_math::internal::check;
use std::{io, path::Path};

/// Deflate shrinks nothing further than this, so a header that promises more is refused unread.
const MAX_COMPRESSION: usize = 1032;

/// How pixels become metres. By default they are 1 m apart, and a pixel's value is its height.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct HeightmapOptions {
    /// The distance between pixels across the image (x) and down it (z).
    pub cell: [f32; 2],
    /// The metres in one step of value. White is 255 steps, or 65,535 in a 16-bit image.
    pub height_scale: f32,
    /// The height of black.
    pub height_offset: f32,
}

impl Default for HeightmapOptions {
    fn default() -> Self {
        Self { cell: [1.0; 2], height_scale: 1.0, height_offset: 0.0 }
    }
}

impl HeightmapOptions {
    /// Sets [`cell`](Self::cell).
    #[must_use]
    pub fn with_cell(mut self, cell: [f32; 2]) -> Self {
        self.cell = cell;
        self
    }

    /// Sets [`height_scale`](Self::height_scale).
    #[must_use]
    pub fn with_height_scale(mut self, height_scale: f32) -> Self {
        self.height_scale = height_scale;
        self
    }

    /// Sets [`height_offset`](Self::height_offset).
    #[must_use]
    pub fn with_height_offset(mut self, height_offset: f32) -> Self {
        self.height_offset = height_offset;
        self
    }
}

/// Reads a grey PNG as ground. Its top left pixel is at x = 0, z = 0.
///
/// Grey may be saved as RGB or with a palette. Alpha and gamma are ignored; a coloured pixel is an error.
pub fn load_heightmap(
    path: impl AsRef<Path>,
    options: HeightmapOptions,
) -> Result<Heightfield, ImportError> {
    ImportError::naming(path.as_ref(), |bytes| parse(bytes, options))
}

/// As [`load_heightmap`], from memory.
pub fn heightmap_from_bytes(
    bytes: &[u8],
    options: HeightmapOptions,
) -> Result<Heightfield, ImportError> {
    parse(bytes, options).map_err(ImportError::unnamed)
}

fn parse(bytes: &[u8], options: HeightmapOptions) -> Result<Heightfield, ImportErrorKind> {
    for cell in options.cell {
        check::positive("cell", cell)?;
    }
    check::finite("height_scale", options.height_scale)?;
    check::finite("height_offset", options.height_offset)?;
    at_most(bytes.len(), MAX_BYTES, "bytes")?;

    let (pixels, layout) = decode(bytes)?;
    let columns = layout.width as usize;
    let channels = layout.color_type.samples();
    let depth = layout.bit_depth as usize / 8;
    let heights = pixels.chunks_exact(channels * depth).enumerate().map(|(index, pixel)| {
        let mut values = pixel
            .chunks_exact(depth)
            .map(|bytes| bytes.iter().fold(0.0, |value, &byte| value * 256.0 + f32::from(byte)));
        let grey = values.next().unwrap_or_default();
        if channels >= 3 && values.take(2).any(|value| value != grey) {
            let place = format!("the coloured pixel at ({}, {})", index % columns, index / columns);
            return Err(ImportErrorKind::unsupported(place, "save the heights as greyscale"));
        }
        Ok(options.height_offset + grey * options.height_scale)
    });
    Ok(Heightfield::new(columns, heights.collect::<Result<Vec<_>, _>>()?, options.cell)?)
}

/// Pixels of whole bytes, with any palette looked up.
fn decode(bytes: &[u8]) -> Result<(Vec<u8>, png::OutputInfo), ImportErrorKind> {
    const PLACE: &str = "the PNG image";
    let failed = |error| match error {
        png::DecodingError::IoError(_) => ImportErrorKind::truncated(PLACE),
        other => ImportErrorKind::malformed(PLACE, other),
    };
    if !bytes.iter().zip(b"\x89PNG").all(|(own, expected)| own == expected) {
        return Err(ImportErrorKind::unsupported(
            "a heightmap that is not PNG",
            "save it as 16-bit grey PNG",
        ));
    }
    let mut decoder = png::Decoder::new(io::Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(failed)?;
    let columns = header.width as usize;
    let rows = header.height as usize;
    at_most(columns.saturating_mul(rows), Heightfield::MAX_SAMPLES, "pixels")?;
    if columns < 2 || rows < 2 {
        return Err(ImportErrorKind::malformed(PLACE, "a heightmap needs at least 2 × 2 pixels"));
    }
    if columns * rows / 8 * header.bits_per_pixel() / MAX_COMPRESSION > bytes.len() {
        return Err(ImportErrorKind::truncated(PLACE));
    }
    let mut reader = decoder.read_info().map_err(failed)?;
    // The decoder panics on a palette that ends part of the way through a colour.
    if reader.info().palette.as_ref().is_some_and(|palette| palette.len() % 3 != 0) {
        return Err(ImportErrorKind::malformed(
            PLACE,
            "its palette is not a whole number of colours",
        ));
    }
    let mut pixels = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let layout = reader.next_frame(&mut pixels).map_err(failed)?;
    pixels.truncate(layout.buffer_size());
    Ok((pixels, layout))
}
