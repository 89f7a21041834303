//! Heights in a PNG image.

use super::Samples;
use crate::import::ImportErrorKind;
use std::io;

/// Deflate shrinks nothing further than this, so a header that promises more is refused unread.
const MAX_COMPRESSION: usize = 1032;

/// How far the channels of a grey pixel may differ, as a fraction of white. Dithering, lossy steps and colour profiles leave over 2%.
const NOISE: f32 = 0.03;

/// Nor may they differ by more than this fraction of the greys' range, or a dim image in one channel would pass for flat ground.
const NOISE_IN_RANGE: f32 = 0.25;

/// One channel of an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Channel {
    /// In a grey image, the grey.
    Red,
    /// In a grey image, the grey.
    Green,
    /// In a grey image, the grey.
    Blue,
    /// An image without one is refused.
    Alpha,
}

pub(super) fn read(bytes: &[u8], channel: Option<Channel>) -> Result<Samples, ImportErrorKind> {
    let (pixels, layout) = decode(bytes)?;
    let columns = layout.width as usize;
    let channels = layout.color_type.samples();
    let depth = layout.bit_depth as usize / 8;
    let pixels = pixels.chunks_exact(channels * depth);
    let value = |pixel: &[u8], at: usize| {
        pixel[at * depth..][..depth]
            .iter()
            .fold(0.0, |value, &byte| value * 256.0 + f32::from(byte))
    };
    let only = match channel {
        Some(Channel::Alpha) if channels % 2 == 1 => {
            return Err(ImportErrorKind::malformed("the PNG image", "it has no alpha channel"));
        }
        Some(Channel::Alpha) => Some(channels - 1),
        _ if channels < 3 => Some(0),
        channel => channel.map(|channel| channel as usize),
    };
    if let Some(at) = only {
        return Ok(Samples { columns, values: pixels.map(|pixel| value(pixel, at)).collect() });
    }

    // The middle one of three is not moved by noise in another.
    let sorted = |pixel| {
        let mut values = [0, 1, 2].map(|at| value(pixel, at));
        values.sort_unstable_by(f32::total_cmp);
        values
    };
    let values: Vec<f32> = pixels.clone().map(|pixel| sorted(pixel)[1]).collect();
    let [darkest, brightest] =
        [f32::min, f32::max].map(|pick| values.iter().copied().reduce(pick).unwrap_or_default());
    let white = value(&[u8::MAX; 2], 0);
    let allowed = (NOISE * white).min(NOISE_IN_RANGE * (brightest - darkest)).max(1.0);
    match pixels.map(sorted).position(|[least, _, most]| most - least > allowed) {
        Some(index) => Err(ImportErrorKind::unsupported(
            format!("the coloured pixel at ({}, {})", index % columns, index / columns),
            "save the heights as greyscale, or name their channel with `with_channel`",
        )),
        None => Ok(Samples { columns, values }),
    }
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
            "save it as 16-bit grey PNG, or say `with_raw` if it is RAW",
        ));
    }
    let mut decoder = png::Decoder::new(io::Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(failed)?;
    let columns = header.width as usize;
    let rows = header.height as usize;
    super::check_size([columns, rows], PLACE)?;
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
