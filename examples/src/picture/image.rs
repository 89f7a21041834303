//! Finished pictures: labels, contact sheets and PNG files.

use super::{Color, Stroke, font};
use springald::math::{Vector2, Vector3};
use std::{fmt, fs, io, path::Path};

/// The longest side of a picture, in pixels.
pub(super) const MAX_SIDE: usize = 16_384;

/// A picture. Positions on it are in pixels from the top left corner.
#[derive(Clone)]
pub struct Image {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) pixels: Vec<Vector3<f32>>,
    /// The last stroke to touch each pixel and its opacity there, so that joints are not painted twice.
    pub(super) inked: Vec<(u32, f32)>,
    pub(super) strokes: u32,
}

impl Image {
    /// A picture of one colour. Each side is clamped to between 1 and 16,384 pixels.
    pub fn new(width: usize, height: usize, background: Color) -> Self {
        let width = width.clamp(1, MAX_SIDE);
        let height = height.clamp(1, MAX_SIDE);
        let pixels = vec![background.light; width * height];
        Self { width, height, pixels, inked: vec![(0, 0.0); width * height], strokes: 0 }
    }

    /// `frames` in reading order, `columns` to a row.
    pub fn sheet(frames: &[Image], columns: usize) -> Self {
        const GAP: usize = 4;
        let columns = columns.clamp(1, frames.len().max(1));
        let across = frames.iter().map(|frame| frame.width).max().unwrap_or(0) + GAP;
        let down = frames.iter().map(|frame| frame.height).max().unwrap_or(0) + GAP;
        let rows = frames.len().div_ceil(columns);
        let mut sheet = Self::new(columns * across + GAP, rows * down + GAP, Color::INK);
        for (index, frame) in frames.iter().enumerate() {
            sheet.paste(frame, GAP + index % columns * across, GAP + index / columns * down);
        }
        sheet
    }

    /// The width and height.
    pub fn size(&self) -> [usize; 2] {
        [self.width, self.height]
    }

    /// Copies `inset` so that its top left corner is at (`left`, `top`).
    pub fn paste(&mut self, inset: &Image, left: usize, top: usize) {
        for y in 0..inset.height.min(self.height.saturating_sub(top)) {
            for x in 0..inset.width.min(self.width.saturating_sub(left)) {
                self.pixels[(top + y) * self.width + left + x] = inset.pixels[y * inset.width + x];
            }
        }
    }

    /// Writes ASCII `text` with its top left corner at `at` and capitals `size` pixels tall.
    pub fn text(&mut self, at: [f32; 2], text: &str, size: f32, color: Color) {
        let stroke = Stroke::new(color, (size / 8.0).max(1.1));
        self.begin_stroke();
        font::trace(text, size, |from, to| {
            let place = |point: Vector2<f32>| Vector3::new(at[0] + point.x, at[1] + point.y, 0.0);
            self.segment(place(from), place(to), &stroke, |_, _| 1.0);
        });
    }

    /// Writes `text` in white on a dark plate, which reads on any background.
    pub fn label(&mut self, at: [f32; 2], text: &str, size: f32) {
        let low = Vector2::from(at).add_scalar(-0.6 * size);
        let high = (Vector2::from(at) + font::measure(text, size)).add_scalar(0.6 * size);
        let plate = [low, Vector2::new(high.x, low.y), high, Vector2::new(low.x, high.y)];
        self.fill(&plate, Color::hex(0x10141a).with_alpha(0.85));
        self.text(at, text, size, Color::WHITE);
    }

    /// A [label](Image::label) in the top left corner, sized to suit the picture.
    pub fn caption(&mut self, text: &str) {
        let size = (self.width as f32 / 100.0).clamp(10.0, 16.0).round();
        self.label([1.4 * size, 1.4 * size], text, size);
    }

    /// Red, green and blue bytes, in reading order.
    pub fn to_bytes(&self) -> Vec<u8> {
        let channels = self.pixels.iter().flat_map(|pixel| [pixel.x, pixel.y, pixel.z]);
        channels.map(|light| (light.sqrt() * 255.0 + 0.5) as u8).collect()
    }

    /// Writes a PNG file, making its folder if need be.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        let path = path.as_ref();
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::High);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.to_bytes())?;
        writer.finish()?;
        let written = path.parent().map_or(Ok(()), fs::create_dir_all);
        written.and_then(|()| fs::write(path, file)).map_err(|error| {
            io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
        })
    }

    /// Fills a polygon by the even-odd rule, with exact coverage across and four samples down.
    pub(super) fn fill(&mut self, corners: &[Vector2<f32>], color: Color) {
        const SAMPLES: usize = 4;
        let top = corners.iter().fold(f32::INFINITY, |top, corner| top.min(corner.y));
        let bottom = corners.iter().fold(0.0_f32, |bottom, corner| bottom.max(corner.y));
        let mut crossings = Vec::new();
        let mut cover = vec![0.0_f32; self.width];
        for row in top as usize..(bottom.ceil() as usize).min(self.height) {
            let mut first = self.width;
            let mut last = 0;
            for sample in 0..SAMPLES {
                let y = row as f32 + (sample as f32 + 0.5) / SAMPLES as f32;
                let edges = corners.iter().zip(corners.iter().cycle().skip(1));
                let crossed = edges.filter(|(a, b)| (a.y <= y) != (b.y <= y));
                crossings.clear();
                crossings.extend(crossed.map(|(a, b)| a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y)));
                crossings.sort_by(f32::total_cmp);
                for span in crossings.chunks_exact(2) {
                    let columns = span[0] as usize..(span[1].ceil() as usize).min(self.width);
                    (first, last) = (first.min(columns.start), last.max(columns.end));
                    for x in columns {
                        cover[x] += span[1].min(x as f32 + 1.0) - span[0].max(x as f32);
                    }
                }
            }
            for x in first..last {
                let alpha = color.alpha * std::mem::take(&mut cover[x]) / SAMPLES as f32;
                self.blend(row * self.width + x, color.light, alpha);
            }
        }
    }

    /// Blends as the eye sees it, so that thin dark lines weigh the same as thin light ones.
    pub(super) fn blend(&mut self, pixel: usize, light: Vector3<f32>, alpha: f32) {
        self.pixels[pixel].zip_apply(&light, |under, over| {
            let seen = under.sqrt() + (over.sqrt() - under.sqrt()) * alpha;
            *under = seen * seen;
        });
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Image({} × {})", self.width, self.height)
    }
}
