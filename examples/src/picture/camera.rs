//! Where a picture is taken from.

use springald::math::{self, Aabb, IntoVector, Vector3};

/// A perspective camera, with +Y up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    target: Vector3<f32>,
    /// From the target to the eye; only its direction counts when there is a box to frame.
    offset: Vector3<f32>,
    framed: Option<Aabb<f32, 3>>,
    field_of_view: f32,
    zoom: f32,
}

impl Camera {
    /// A camera at `eye` that looks at `target`. Shadows are sharpest round the target.
    pub fn new(eye: impl IntoVector<f32, 3>, target: impl IntoVector<f32, 3>) -> Self {
        let target = target.into_vector();
        let offset = eye.into_vector() - target;
        Self { target, offset, framed: None, field_of_view: 0.6, zoom: 1.0 }
    }

    /// A camera that stands off in the direction `from`, just far enough to see all of `bounds`.
    pub fn framing(bounds: Aabb<f32, 3>, from: impl IntoVector<f32, 3>) -> Self {
        let center = if bounds.is_empty() { Vector3::zeros() } else { bounds.center() };
        let framed = (!bounds.is_empty()).then_some(bounds);
        Self { offset: from.into_vector(), framed, ..Self::new(center, center) }
    }

    /// As [`framing`](Self::framing), but closing in on `points` themselves, for a picture of this size.
    pub fn fitting(
        points: &[Vector3<f32>],
        from: impl IntoVector<f32, 3>,
        [width, height]: [usize; 2],
    ) -> Self {
        let loose = Self::framing(Aabb::from_points(points.iter().copied()), from);
        let view = loose.view(width, height);
        let (shift, distance) = view.close_in(|side| {
            points.iter().map(|point| (point - loose.target).dot(&side)).fold(0.0, f32::max)
        });
        Self::new(loose.target + shift + view.axes[2] * distance, loose.target + shift)
    }

    /// The angle from the top of the picture to the bottom, in radians; 0.6 by default.
    #[must_use]
    pub fn with_field_of_view(mut self, angle: f32) -> Self {
        self.field_of_view = angle;
        self
    }

    /// Magnifies the middle of the picture, without moving the camera.
    #[must_use]
    pub fn with_zoom(mut self, zoom: f32) -> Self {
        self.zoom = zoom;
        self
    }

    pub(super) fn view(&self, width: usize, height: usize) -> View {
        let axes = axes_facing(self.offset);
        let half = [width as f32 / 2.0, height as f32 / 2.0];
        let focal = half[1] / math::tan(self.field_of_view / 2.0);
        let unplaced = View { eye: self.target, axes, half, focal, distance: 0.0 };
        let (shift, distance) = match self.framed {
            Some(bounds) => unplaced.close_in(|side| side.abs().dot(&bounds.size()) / 2.0),
            None => (Vector3::zeros(), self.offset.norm()),
        };
        let target = self.target + shift;
        let distance = distance.max(1e-3);
        View { eye: target + axes[2] * distance, axes, half, focal: focal * self.zoom, distance }
    }
}

/// Right, up and back, for something that looks against `back`.
pub(super) fn axes_facing(back: Vector3<f32>) -> [Vector3<f32>; 3] {
    let back = back.try_normalize(0.0).unwrap_or(Vector3::z());
    let right = Vector3::y().cross(&back).try_normalize(1e-6).unwrap_or(Vector3::x());
    [right, back.cross(&right), back]
}

/// A camera fitted to a picture. It works on offsets from the eye, which stay precise far from the origin.
pub(super) struct View {
    pub(super) eye: Vector3<f32>,
    pub(super) axes: [Vector3<f32>; 3],
    half: [f32; 2],
    /// The pixels that a metre covers at a depth of one metre.
    pub(super) focal: f32,
    /// To the target.
    pub(super) distance: f32,
}

impl View {
    /// Each pair of opposite sides of the view closes in until both touch a shape, whose `reach` from
    /// the target along any direction is given. Returns how far the target shifts, and the eye's distance.
    fn close_in(&self, reach: impl Fn(Vector3<f32>) -> f32) -> (Vector3<f32>, f32) {
        let [across, down] = [0, 1].map(|axis| {
            let side = self.axes[axis];
            let slope = 0.96 * self.half[axis] / self.focal;
            let [high, low] = [side, -side].map(|side| reach(side + self.axes[2] * slope));
            (side * (high - low) / 2.0, (high + low) / (2.0 * slope))
        });
        (across.0 + down.0, across.1.max(down.1))
    }

    pub(super) fn depth(&self, offset: &Vector3<f32>) -> f32 {
        -offset.dot(&self.axes[2])
    }

    /// How far `offset` is beyond the nearest depth that is drawn.
    pub(super) fn beyond_near(&self, offset: &Vector3<f32>) -> f32 {
        self.depth(offset) - self.distance * 2e-3
    }

    /// Pixel coordinates, and nearness: the reciprocal of depth, which is linear across the picture.
    pub(super) fn project(&self, offset: &Vector3<f32>) -> Vector3<f32> {
        let nearness = 1.0 / self.depth(offset);
        let [x, y] = [0, 1].map(|axis| offset.dot(&self.axes[axis]) * nearness * self.focal);
        Vector3::new(self.half[0] + x, self.half[1] - y, nearness)
    }

    /// The offset seen at pixel coordinates (`x`, `y`) and a depth of one metre.
    pub(super) fn ray(&self, x: f32, y: f32) -> Vector3<f32> {
        let across = self.axes[0] * (x - self.half[0]) + self.axes[1] * (self.half[1] - y);
        across / self.focal - self.axes[2]
    }
}
