//! Heightmaps, as PNG images or RAW files.

mod image;
mod raw;

pub use image::Channel;
pub use raw::RawFormat;

use super::error::at_most;
use super::source::Source;
use super::{ImportError, ImportErrorKind, file};
use crate::world::Heightfield;
use springald_math::internal::check;
use std::path::Path;

const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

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
    /// The channel of an image that holds the heights. By default it must be grey.
    pub channel: Option<Channel>,
    /// Says that the file is RAW, and of what. By default a path's extension tells.
    pub raw: Option<RawFormat>,
    /// The heights in a row of a RAW file. By default it is square.
    pub columns: Option<usize>,
}

impl Default for HeightmapOptions {
    fn default() -> Self {
        Self {
            cell: [1.0; 2],
            height_scale: 1.0,
            height_offset: 0.0,
            channel: None,
            raw: None,
            columns: None,
        }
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

    /// Sets [`channel`](Self::channel).
    #[must_use]
    pub fn with_channel(self, channel: Channel) -> Self {
        Self { channel: Some(channel), ..self }
    }

    /// Sets [`raw`](Self::raw).
    #[must_use]
    pub fn with_raw(self, format: RawFormat) -> Self {
        Self { raw: Some(format), ..self }
    }

    /// Sets [`columns`](Self::columns).
    #[must_use]
    pub fn with_columns(self, columns: usize) -> Self {
        Self { columns: Some(columns), ..self }
    }
}

/// Reads a PNG image, or a `.r16`, `.raw`, `.r8` or `.r32` file, as ground. Its first pixel is at x = 0, z = 0.
///
/// Grey may be saved as RGB or with a palette, and its channels may differ by a little noise. Alpha and gamma are
/// ignored. A coloured pixel is an error, unless a [channel](HeightmapOptions::channel) is named.
pub fn load_heightmap(
    path: impl AsRef<Path>,
    options: HeightmapOptions,
) -> Result<Heightfield, ImportError> {
    let path = path.as_ref();
    ImportError::naming(path, |bytes| {
        let by_name = RawFormat::of(&Source::new(Some(path), None))
            .filter(|_| !bytes.starts_with(PNG_SIGNATURE));
        parse(bytes, HeightmapOptions { raw: options.raw.or(by_name), ..options })
    })
}

/// As [`load_heightmap`], from memory. There RAW needs [`with_raw`](HeightmapOptions::with_raw).
pub fn heightmap_from_bytes(
    bytes: &[u8],
    options: HeightmapOptions,
) -> Result<Heightfield, ImportError> {
    parse(bytes, options).map_err(ImportError::unnamed)
}

/// A file's values, row by row.
struct Samples {
    columns: usize,
    values: Vec<f32>,
}

fn parse(bytes: &[u8], options: HeightmapOptions) -> Result<Heightfield, ImportErrorKind> {
    for cell in options.cell {
        check::positive("cell", cell)?;
    }
    check::finite("height_scale", options.height_scale)?;
    check::finite("height_offset", options.height_offset)?;
    check::count("columns", options.columns.unwrap_or(2), 2..=Heightfield::MAX_SAMPLES)?;
    file::check(bytes)?;

    let Samples { columns, mut values } = match options.raw {
        Some(format) => format.read(bytes, options.columns)?,
        None => image::read(bytes, options.channel)?,
    };
    values
        .iter_mut()
        .for_each(|value| *value = options.height_offset + *value * options.height_scale);
    Ok(Heightfield::new(columns, values, options.cell)?)
}

fn check_size([columns, rows]: [usize; 2], place: &str) -> Result<(), ImportErrorKind> {
    at_most(columns.saturating_mul(rows), Heightfield::MAX_SAMPLES, "pixels")?;
    if columns < 2 || rows < 2 {
        return Err(ImportErrorKind::malformed(place, "a heightmap needs at least 2 × 2 pixels"));
    }
    Ok(())
}
