//! Drawing in space.

use super::{Color, Stroke};
use springald::math::{Aabb, IntoVector, Vector3};

/// How a mesh is coloured. A [`Color`] converts into one.
#[derive(Clone, Copy, Debug)]
pub enum Paint<'a> {
    /// One colour all over.
    Solid(Color),
    /// A colour for each vertex, blended across triangles.
    Vertices(&'a [Color]),
    /// A colour for each triangle.
    Triangles(&'a [Color]),
}

impl From<Color> for Paint<'_> {
    fn from(color: Color) -> Self {
        Self::Solid(color)
    }
}

/// How a mesh takes the light.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    /// Each triangle shows as a facet.
    Flat,
    /// Normals blend across triangles that share vertices.
    Smooth,
    /// Smooth, mottled like turf, and breaking into rock where it is steep.
    Ground,
    /// Flat, and laid in courses of weathered blocks.
    Masonry,
}

/// What is left out, so that an indoor level can be seen from outside.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CutAway {
    /// Triangles seen from behind: the ceilings and near walls of rooms that face inward.
    Backs,
    /// Every surface above this height.
    Above(f32),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Vertex {
    pub(super) position: Vector3<f32>,
    pub(super) normal: Vector3<f32>,
    pub(super) light: Vector3<f32>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Triangle {
    pub(super) corners: [u32; 3],
    /// Multiplies the colours of the corners.
    pub(super) light: Vector3<f32>,
    pub(super) finish: Finish,
}

/// Solids, lines and dots under a sun and sky, to be [rendered](Canvas3::render) from any camera.
///
/// Clone it to share a level between frames.
#[derive(Clone, Debug)]
pub struct Canvas3 {
    pub(super) vertices: Vec<Vertex>,
    pub(super) triangles: Vec<Triangle>,
    pub(super) lines: Vec<(Vec<Vector3<f32>>, Stroke)>,
    pub(super) labels: Vec<(Vector3<f32>, String)>,
    pub(super) sun: Option<Vector3<f32>>,
    pub(super) haze: f32,
    pub(super) cut_away: Option<CutAway>,
}

impl Default for Canvas3 {
    fn default() -> Self {
        Self::new()
    }
}

impl Canvas3 {
    /// An empty canvas in clear air, lit from over the camera's left shoulder.
    pub fn new() -> Self {
        Self {
            vertices: Vec::new(),
            triangles: Vec::new(),
            lines: Vec::new(),
            labels: Vec::new(),
            sun: None,
            haze: f32::INFINITY,
            cut_away: None,
        }
    }

    /// Puts the sun in the direction `toward`. A low sun is warmer.
    #[must_use]
    pub fn with_sun(mut self, toward: impl IntoVector<f32, 3>) -> Self {
        self.sun = toward.into_vector().try_normalize(0.0);
        self
    }

    /// Adds haze that half hides whatever is `distance` metres away.
    #[must_use]
    pub fn with_haze(mut self, distance: f32) -> Self {
        self.haze = distance;
        self
    }

    /// Leaves some surfaces out, with their shadows.
    #[must_use]
    pub fn with_cut_away(mut self, cut_away: CutAway) -> Self {
        self.cut_away = Some(cut_away);
        self
    }

    /// The box round every solid, line and dot.
    pub fn bounds(&self) -> Aabb<f32, 3> {
        Aabb::from_points(self.points())
    }

    /// The corners of every solid and line, and every dot.
    pub fn points(&self) -> impl Iterator<Item = Vector3<f32>> {
        let solids = self.vertices.iter().map(|vertex| vertex.position);
        solids.chain(self.lines.iter().flat_map(|(points, _)| points.iter().copied()))
    }

    /// Two-sided triangles. One with a missing corner is left out; a missing colour is grey.
    pub fn mesh<'a, V: IntoVector<f32, 3> + Copy>(
        &mut self,
        vertices: &[V],
        triangles: &[[u32; 3]],
        paint: impl Into<Paint<'a>>,
        finish: Finish,
    ) {
        let paint = paint.into();
        let first = self.vertices.len();
        let white = Color::WHITE.light;
        let pick = |colors: &[Color], index: usize| colors.get(index).unwrap_or(&Color::GREY).light;
        self.vertices.extend(vertices.iter().enumerate().map(|(index, position)| Vertex {
            position: position.into_vector(),
            normal: Vector3::zeros(),
            light: if let Paint::Vertices(colors) = paint { pick(colors, index) } else { white },
        }));
        let added = &mut self.vertices[first..];
        for (index, corners) in triangles.iter().enumerate() {
            let [Some(a), Some(b), Some(c)] = corners.map(|at| added.get(at as usize)) else {
                continue;
            };
            let normal = (b.position - a.position).cross(&(c.position - a.position));
            if !(normal.norm_squared() > 0.0) {
                continue;
            }
            corners.iter().for_each(|&at| added[at as usize].normal += normal);
            let light = match paint {
                Paint::Solid(color) => color.light,
                Paint::Vertices(_) => white,
                Paint::Triangles(colors) => pick(colors, index),
            };
            let corners = corners.map(|at| at + first as u32);
            self.triangles.push(Triangle { corners, light, finish });
        }
        for vertex in added {
            vertex.normal = vertex.normal.try_normalize(0.0).unwrap_or_default();
        }
    }

    /// A polyline, hidden where solids are in front of it.
    pub fn line<V: IntoVector<f32, 3>>(
        &mut self,
        points: impl IntoIterator<Item = V>,
        stroke: Stroke,
    ) {
        self.lines.push((points.into_iter().map(V::into_vector).collect(), stroke));
    }

    /// A dot as wide as `stroke`, in pixels.
    pub fn dot(&mut self, at: impl IntoVector<f32, 3>, stroke: Stroke) {
        self.line([at.into_vector(); 2], stroke);
    }

    /// Text centred on `at`, in front of everything.
    pub fn label(&mut self, at: impl IntoVector<f32, 3>, text: &str) {
        self.labels.push((at.into_vector(), text.to_owned()));
    }
}
