//! Drawing in the plane.

use super::{Color, Image, Stroke, font};
use springald::math::{Aabb, IntoVector, Vector2};

/// A view of the plane, y up, on which later shapes cover earlier ones.
#[derive(Clone, Debug)]
pub struct Canvas2 {
    image: Image,
    center: Vector2<f32>,
    /// Pixels to the metre.
    scale: f32,
}

impl Canvas2 {
    /// A [paper](Color::PAPER) canvas that shows all of `view`, at one scale on both axes.
    pub fn new(view: Aabb<f32, 2>, width: usize, height: usize) -> Self {
        let image = Image::new(width, height, Color::PAPER);
        let scale = (image.width as f32 / view.size().x).min(image.height as f32 / view.size().y);
        Self { image, center: view.center(), scale }
    }

    /// Paints the whole canvas.
    pub fn clear(&mut self, color: Color) {
        self.image.pixels.fill(color.light);
    }

    /// A polyline.
    pub fn line<V: IntoVector<f32, 2>>(
        &mut self,
        points: impl IntoIterator<Item = V>,
        stroke: Stroke,
    ) {
        let points = self.place_all(points);
        self.trace(&points, stroke);
    }

    /// A closed polyline.
    pub fn outline<V: IntoVector<f32, 2>>(
        &mut self,
        corners: impl IntoIterator<Item = V>,
        stroke: Stroke,
    ) {
        let mut points = self.place_all(corners);
        points.extend(points.first().copied());
        self.trace(&points, stroke);
    }

    /// A filled polygon, which may be concave.
    pub fn polygon<V: IntoVector<f32, 2>>(
        &mut self,
        corners: impl IntoIterator<Item = V>,
        color: Color,
    ) {
        let corners = self.place_all(corners);
        self.image.fill(&corners, color);
    }

    /// A filled box.
    pub fn rectangle(&mut self, bounds: Aabb<f32, 2>, color: Color) {
        let low = bounds.min;
        let high = bounds.max;
        self.polygon([[low.x, low.y], [high.x, low.y], [high.x, high.y], [low.x, high.y]], color);
    }

    /// A filled circle, `radius` in metres.
    pub fn disc(&mut self, center: impl IntoVector<f32, 2>, radius: f32, color: Color) {
        self.dot(center, Stroke::new(color, 2.0 * radius * self.scale));
    }

    /// The rim of a circle, `radius` in metres.
    pub fn circle(&mut self, center: impl IntoVector<f32, 2>, radius: f32, stroke: Stroke) {
        const SIDES: u8 = 96;
        let center = center.into_vector();
        let rim = (0..SIDES).map(|side| {
            let angle = std::f32::consts::TAU * f32::from(side) / f32::from(SIDES);
            let (sin, cos) = springald::math::sin_cos(angle);
            center + Vector2::new(cos, sin) * radius
        });
        self.outline(rim, stroke);
    }

    /// A dot as wide as `stroke`, in pixels.
    pub fn dot(&mut self, at: impl IntoVector<f32, 2>, stroke: Stroke) {
        self.line([at.into_vector(); 2], stroke);
    }

    /// Text centred on `at`, with capitals `size` pixels tall.
    pub fn text(&mut self, at: impl IntoVector<f32, 2>, text: &str, size: f32, color: Color) {
        let corner = self.place(at) - font::measure(text, size) / 2.0;
        self.image.text(corner.into(), text, size, color);
    }

    /// The finished picture.
    pub fn into_image(self) -> Image {
        self.image
    }

    fn place(&self, point: impl IntoVector<f32, 2>) -> Vector2<f32> {
        let offset = (point.into_vector() - self.center) * self.scale;
        let width = self.image.width as f32;
        let height = self.image.height as f32;
        Vector2::new(width / 2.0 + offset.x, height / 2.0 - offset.y)
    }

    fn place_all<V: IntoVector<f32, 2>>(
        &self,
        points: impl IntoIterator<Item = V>,
    ) -> Vec<Vector2<f32>> {
        points.into_iter().map(|point| self.place(point)).collect()
    }

    fn trace(&mut self, points: &[Vector2<f32>], stroke: Stroke) {
        self.image.begin_stroke();
        for (index, ends) in points.windows(2).enumerate() {
            let stroke = stroke.along(index, points.len() - 1);
            self.image.segment(ends[0].push(0.0), ends[1].push(0.0), &stroke, |_, _| 1.0);
        }
    }
}
