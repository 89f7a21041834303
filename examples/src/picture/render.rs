//! From a canvas to a picture: find the nearest triangle at each sample, then shade it.

use super::camera::View;
use super::grain::Spot;
use super::image::MAX_SIDE;
use super::light::{self, Daylight};
use super::shadow::Shadows;
use super::{Camera, Canvas3, Color, CutAway, Finish, Image, font, occlusion, raster};
use springald::math::Vector3;

/// Samples along each side of a pixel.
const SAMPLES: usize = 2;
const SKY: u32 = u32::MAX;

/// The nearest triangle at a sample.
#[derive(Clone, Copy)]
struct Sample {
    nearness: f32,
    triangle: u32,
}

struct Frame<'a> {
    canvas: &'a Canvas3,
    view: View,
    width: usize,
    samples: Vec<Sample>,
}

impl Canvas3 {
    /// The picture that `camera` takes, `width` by `height` pixels.
    pub fn render(&self, camera: &Camera, width: usize, height: usize) -> Image {
        let mut image = Image::new(width.min(MAX_SIDE / 2), height.min(MAX_SIDE / 2), Color::BLACK);
        let [width, height] = image.size();
        let view = camera.view(width, height);
        let level_back = Vector3::y().cross(&-view.axes[0]);
        let over_shoulder = Vector3::y() + level_back * 0.35 - view.axes[0] * 0.75;
        let daylight = Daylight::new(self.sun.unwrap_or(over_shoulder.normalize()), self.haze);

        let (pieces, sources) = self.pieces(&view);
        let side = (2 * width.max(height)).clamp(512, 4096);
        let (samples, shadows) = std::thread::scope(|scope| {
            let shadows = scope.spawn(|| Shadows::new(&pieces, daylight.sun, &view, side));
            (nearest(&pieces, &sources, &view, [width, height]), shadows.join())
        });
        let shadows = shadows.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        let frame = Frame { canvas: self, view, width, samples };

        // Corner shade varies slowly, so one cell for every four pixels is enough.
        let cells = width.div_ceil(2);
        let mut seen = vec![None; cells * height.div_ceil(2)];
        raster::for_each_cell(&mut seen, cells, |x, y| frame.seen(2 * x, 2 * y));
        let openness = occlusion::openness(&seen, cells, 2.0, &frame.view);
        raster::for_each_cell(&mut image.pixels, width, |x, y| {
            frame.pixel(x, y, &daylight, &shadows, openness[y / 2 * cells + x / 2])
        });
        frame.draw_lines(&mut image);
        frame.draw_labels(&mut image);
        image
    }

    /// What the cut-away leaves, as offsets from the eye, and the triangle that each piece is from.
    fn pieces(&self, view: &View) -> (Vec<[Vector3<f32>; 3]>, Vec<u32>) {
        let mut pieces = Vec::with_capacity(self.triangles.len());
        let mut sources = Vec::new();
        for (index, triangle) in self.triangles.iter().enumerate() {
            let [a, b, c] =
                triangle.corners.map(|at| self.vertices[at as usize].position - view.eye);
            let mut keep = |piece| {
                pieces.push(piece);
                sources.push(index as u32);
            };
            match self.cut_away {
                Some(CutAway::Backs) if (b - a).cross(&(c - a)).dot(&a) > 0.0 => {}
                Some(CutAway::Above(height)) => {
                    raster::clip([a, b, c], |point| height - view.eye.y - point.y, keep);
                }
                _ => keep([a, b, c]),
            }
        }
        (pieces, sources)
    }
}

fn nearest(
    pieces: &[[Vector3<f32>; 3]],
    sources: &[u32],
    view: &View,
    size: [usize; 2],
) -> Vec<Sample> {
    let size = size.map(|side| side * SAMPLES);
    let mut samples = vec![Sample { nearness: 0.0, triangle: SKY }; size[0] * size[1]];
    let scale = Vector3::new(SAMPLES as f32, SAMPLES as f32, 1.0);
    for (&piece, &triangle) in pieces.iter().zip(sources) {
        let draw = |piece: [Vector3<f32>; 3]| {
            let corners = piece.map(|point| view.project(&point).component_mul(&scale));
            raster::fill(corners, size, |sample, nearness| {
                if nearness > samples[sample].nearness {
                    samples[sample] = Sample { nearness, triangle };
                }
            });
        };
        raster::clip(piece, |point| view.beyond_near(point), draw);
    }
    samples
}

impl Frame<'_> {
    fn sample(&self, x: usize, y: usize, index: usize) -> Sample {
        let x = x * SAMPLES + index % SAMPLES;
        let y = y * SAMPLES + index / SAMPLES;
        self.samples[y * self.width * SAMPLES + x]
    }

    fn ray(&self, x: usize, y: usize, index: usize) -> Vector3<f32> {
        let within = |step: usize| (step as f32 + 0.5) / SAMPLES as f32;
        self.view.ray(x as f32 + within(index % SAMPLES), y as f32 + within(index / SAMPLES))
    }

    fn seen(&self, x: usize, y: usize) -> occlusion::Seen {
        let sample = self.sample(x, y, 0);
        let triangle = self.canvas.triangles.get(sample.triangle as usize)?;
        let [a, b, c] = triangle.corners.map(|at| self.canvas.vertices[at as usize].position);
        let point = self.ray(x, y, 0) / sample.nearness;
        let normal = (b - a).cross(&(c - a));
        Some((point, normal.normalize() * -normal.dot(&point).signum()))
    }

    /// Shades each triangle in the pixel once, weighted by the samples that it covers.
    fn pixel(
        &self,
        x: usize,
        y: usize,
        day: &Daylight,
        shadows: &Shadows,
        sky: f32,
    ) -> Vector3<f32> {
        let samples: [_; SAMPLES * SAMPLES] = std::array::from_fn(|at| self.sample(x, y, at));
        let mut sum = Vector3::zeros();
        for (index, sample) in samples.iter().enumerate() {
            let same = |other: &&Sample| other.triangle == sample.triangle;
            if samples[..index].iter().any(|other| same(&other)) {
                continue;
            }
            let ray = self.ray(x, y, index);
            let light = match sample.triangle {
                SKY => day.sky(&ray.normalize()),
                triangle => self.shade(triangle, ray / sample.nearness, day, shadows, sky),
            };
            sum += light::expose(light) * samples.iter().filter(same).count() as f32;
        }
        sum / samples.len() as f32
    }

    fn shade(
        &self,
        triangle: u32,
        offset: Vector3<f32>,
        day: &Daylight,
        shadows: &Shadows,
        sky: f32,
    ) -> Vector3<f32> {
        let triangle = &self.canvas.triangles[triangle as usize];
        let [a, b, c] = triangle.corners.map(|at| &self.canvas.vertices[at as usize]);
        let ab = b.position - a.position;
        let ac = c.position - a.position;
        let area = ab.cross(&ac);
        let within = offset - (a.position - self.view.eye);
        let share = |part: Vector3<f32>| (part.dot(&area) / area.norm_squared()).clamp(0.0, 1.0);
        let u = share(within.cross(&ac));
        let v = share(ab.cross(&within));
        let w = (1.0 - u - v).max(0.0);

        let side = -area.dot(&offset).signum();
        let facet = area.normalize() * side;
        let normal = match triangle.finish {
            Finish::Flat | Finish::Masonry => facet,
            Finish::Smooth | Finish::Ground => {
                let blended = (a.normal * w + b.normal * u + c.normal * v) * side;
                blended.try_normalize(1e-6).unwrap_or(facet)
            }
        };
        let blur = self.view.depth(&offset) / self.view.focal;
        let color = (a.light * w + b.light * u + c.light * v).component_mul(&triangle.light);
        let mut spot = Spot { point: offset + self.view.eye, normal, color, blur };
        spot.apply(triangle.finish);
        let sun = if normal.dot(&day.sun) > 0.0 { shadows.sunlight(&offset, &normal) } else { 0.0 };
        day.through_haze(spot.color.component_mul(&day.on(&normal, sun, sky)), &offset)
    }

    fn draw_lines(&self, image: &mut Image) {
        // A mark that lies on a surface shows, though a few pixels of that surface are nearer.
        let slack = 1.0 + 6.0 / self.view.focal;
        let visible = |pixel: usize, nearness: f32| {
            let x = pixel % self.width;
            let y = pixel / self.width;
            let samples = (0..SAMPLES * SAMPLES).map(|index| self.sample(x, y, index));
            let behind = samples.filter(|sample| sample.nearness < nearness * slack);
            behind.count() as f32 / (SAMPLES * SAMPLES) as f32
        };
        for (points, stroke) in &self.canvas.lines {
            image.begin_stroke();
            for (index, ends) in points.windows(2).enumerate() {
                let from = ends[0] - self.view.eye;
                let to = ends[1] - self.view.eye;
                let start = self.view.beyond_near(&from);
                let end = self.view.beyond_near(&to);
                if start >= 0.0 || end >= 0.0 {
                    let cut = from.lerp(&to, start / (start - end));
                    let from = self.view.project(if start < 0.0 { &cut } else { &from });
                    let to = self.view.project(if end < 0.0 { &cut } else { &to });
                    image.segment(from, to, &stroke.along(index, points.len() - 1), visible);
                }
            }
        }
    }

    fn draw_labels(&self, image: &mut Image) {
        const SIZE: f32 = 11.0;
        for (at, text) in &self.canvas.labels {
            let offset = at - self.view.eye;
            if self.view.beyond_near(&offset) > 0.0 {
                let corner = self.view.project(&offset).xy() - font::measure(text, SIZE) / 2.0;
                image.label(corner.into(), text, SIZE);
            }
        }
    }
}
