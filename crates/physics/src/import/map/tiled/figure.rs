//! What is drawn with Tiled's shape tools, as shapes or as a tile.

use crate::import::ImportErrorKind;
use crate::import::map::builder::{Builder, Pixels};
use crate::import::polygon::Triangulator;
use crate::world::{Shape, Tile};
use springald_math::geometry::Polygon;
use springald_math::sin_cos;
use std::f64::consts::TAU;
use tiled::{ObjectData, ObjectShape};

/// The sides of the polygon that stands for an ellipse. It lies within 0.5% of the radius inside it.
const SIDES: usize = 32;

/// How near to a side of its cell a corner is on it, as a fraction of the cell. Outlines are drawn by hand.
const SNAP: f64 = 1.0 / 64.0;

#[derive(Clone)]
pub(super) enum Figure {
    Polygon(Vec<Pixels>),
    Polyline(Vec<Pixels>),
    Capsule { ends: [Pixels; 2], radius: f64 },
}

impl Figure {
    /// In the object's own coordinates. Points, text and boxes of no size have none.
    pub(super) fn of(object: &ObjectData) -> Option<Self> {
        let list = |points: &[(f32, f32)]| {
            points.iter().map(|&(x, y)| Pixels::new(x.into(), y.into())).collect()
        };
        let (ObjectShape::Rect { width, height }
        | ObjectShape::Ellipse { width, height }
        | ObjectShape::Capsule { width, height }) = object.shape
        else {
            return match &object.shape {
                ObjectShape::Polygon { points } => Some(Self::Polygon(list(points))),
                ObjectShape::Polyline { points } => Some(Self::Polyline(list(points))),
                _ => None,
            };
        };
        let size = Pixels::new(width.into(), height.into());
        let radius = size.abs().min() / 2.0;
        Some(match object.shape {
            _ if size == Pixels::zeros() => return None,
            ObjectShape::Rect { .. } => Self::rectangle(size),
            ObjectShape::Ellipse { .. } if width != height => Self::Polygon(
                circle().map(|unit| unit.add_scalar(1.0).component_mul(&size) / 2.0).collect(),
            ),
            _ => {
                let arm = (size.abs() / 2.0).add_scalar(-radius);
                Self::Capsule { ends: [size / 2.0 - arm, size / 2.0 + arm], radius }
            }
        })
    }

    pub(super) fn rectangle(size: Pixels) -> Self {
        Self::Polygon(vec![
            Pixels::zeros(),
            Pixels::new(size.x, 0.0),
            size,
            Pixels::new(0.0, size.y),
        ])
    }

    /// The solid part of `tile`, in a cell of size 1.
    pub(super) fn of_tile(tile: Tile) -> Option<Self> {
        let [left, right] = tile.sides()?.map(|side| side.map(|height| 1.0 - f64::from(height)));
        let corners = [[0.0, left[0]], [0.0, left[1]], [1.0, right[1]], [1.0, right[0]]];
        Some(Self::Polygon(corners.map(Pixels::from).into()))
    }

    pub(super) fn corners(&self) -> usize {
        match self {
            Self::Polygon(points) | Self::Polyline(points) => points.len(),
            Self::Capsule { ends, .. } => ends.len(),
        }
    }

    /// Where the affine map `place` puts it.
    pub(super) fn map(&self, place: impl Fn(Pixels) -> Pixels) -> Self {
        let all = |points: &[Pixels]| points.iter().copied().map(&place).collect();
        match self {
            Self::Polygon(corners) => Self::Polygon(all(corners)),
            Self::Polyline(points) => Self::Polyline(all(points)),
            &Self::Capsule { ends, radius } => {
                let [x, y] =
                    [Pixels::x(), Pixels::y()].map(|unit| place(unit) - place(Pixels::zeros()));
                if (x.norm() - y.norm()).abs() <= 1e-6 * x.norm() {
                    return Self::Capsule { ends: ends.map(&place), radius: radius * x.norm() };
                }
                let end = |unit: Pixels| ends[usize::from(unit.dot(&(ends[1] - ends[0])) > 0.0)];
                Self::Polygon(circle().map(|unit| place(end(unit) + unit * radius)).collect())
            }
        }
    }

    /// The tile that it is in a cell of this size at the origin, if it is a floor, a ceiling or the whole.
    pub(super) fn as_tile(&self, cell: Pixels) -> Option<Tile> {
        let Self::Polygon(corners) = self else { return None };
        let snap = |at: f64| {
            if at.abs() <= SNAP {
                0.0
            } else if (at - 1.0).abs() <= SNAP {
                1.0
            } else {
                at
            }
        };
        let mut spans = [[f64::INFINITY, f64::NEG_INFINITY]; 2];
        for corner in corners.iter().map(|corner| corner.component_div(&cell).map(snap)) {
            let [top, bottom] = &mut spans[[0.0, 1.0].iter().position(|&side| side == corner.x)?];
            (0.0..=1.0).contains(&corner.y).then_some(())?;
            (*top, *bottom) = (top.min(corner.y), bottom.max(corner.y));
        }
        match spans {
            [[left, 1.0], [right, 1.0]] => {
                Some(Tile::floor((1.0 - left) as f32, (1.0 - right) as f32))
            }
            [[0.0, left], [0.0, right]] => Some(Tile::ceiling(left as f32, right as f32)),
            _ => None,
        }
        // One of no thickness is a line, and no tile.
        .filter(|tile| !tile.is_empty())
    }

    /// A polygon that is not convex is cut into triangles.
    pub(super) fn shapes(
        &self,
        builder: &Builder<'_>,
        triangulator: &mut Triangulator,
    ) -> Result<Vec<Shape<2>>, ImportErrorKind> {
        let all = |points: &[Pixels]| {
            points.iter().map(|&point| builder.point(point)).collect::<Vec<_>>()
        };
        let mut corners = match self {
            Self::Polygon(corners) => all(corners),
            Self::Polyline(points) => return Ok(vec![Shape::polyline(all(points))]),
            Self::Capsule { ends, radius } => {
                let [start, end] = ends.map(|end| builder.point(end));
                return Ok(vec![Shape::capsule(start, end, builder.length(*radius))]);
            }
        };
        if let [a, b, c, d] = corners[..]
            && (a.y, b.x, c.y, d.x) == (b.y, c.x, d.y, a.x)
        {
            return Ok(vec![Shape::cuboid((a + c) / 2.0, (c - a).abs() / 2.0)]);
        }
        corners.dedup();
        let convex = |corners: &[springald_math::Vector2<f32>]| {
            let exact = corners.iter().map(|corner| corner.cast::<f64>());
            Polygon::new(exact).is_ok().then(|| Shape::polygon(corners.iter().copied()))
        };
        if let Some(shape) = convex(&corners) {
            return Ok(vec![shape]);
        }
        let mut triangles = Vec::new();
        if corners.len() >= 3 {
            let vertices: Vec<_> = corners.iter().map(|corner| [corner.x, corner.y, 0.0]).collect();
            triangulator.cut(
                &(0..corners.len() as u32).collect::<Vec<_>>(),
                &vertices,
                &mut triangles,
            )?;
        }
        let pieces = triangles
            .iter()
            .filter_map(|triangle| convex(&triangle.map(|at| corners[at as usize])));
        let pieces: Vec<_> = pieces.collect();
        // With no area, it is a wall of no thickness.
        Ok(if pieces.is_empty() { vec![Shape::polyline(corners)] } else { pieces })
    }
}

/// Points round the unit circle.
fn circle() -> impl Iterator<Item = Pixels> {
    (0..SIDES)
        .map(|step| sin_cos(TAU * step as f64 / SIDES as f64))
        .map(|(sin, cos)| Pixels::new(cos, sin))
}
