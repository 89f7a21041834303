//! A mesh as a bare list of triangles, asked by brute force in `f64`. It shares no code with the library's queries.

use springald::math::Vector3;
use springald::physics::world::Mesh;
use std::collections::HashMap;

pub(super) type Point = Vector3<f64>;
type Triangle = [Point; 3];

/// The side of the columns in which triangles are filed, and more than any question reaches.
const CELL: f64 = 1.0;

pub(super) struct Oracle(HashMap<[i32; 2], Vec<Triangle>>);

/// The nearest point of the mesh to a segment.
pub(super) struct Nearest {
    pub(super) point: Point,
    /// From there toward the segment.
    pub(super) normal: Point,
}

fn cell(coordinate: f64) -> i32 {
    (coordinate / CELL).floor() as i32
}

impl Oracle {
    pub(super) fn new(mesh: &Mesh) -> Self {
        let mut columns = HashMap::<_, Vec<_>>::new();
        for corners in mesh.triangles() {
            let triangle @ [a, b, c] = corners.map(|at| mesh.vertices()[at as usize].cast::<f64>());
            let min = a.inf(&b).inf(&c).add_scalar(-CELL);
            let max = a.sup(&b).sup(&c).add_scalar(CELL);
            for x in cell(min.x)..=cell(max.x) {
                for z in cell(min.z)..=cell(max.z) {
                    columns.entry([x, z]).or_default().push(triangle);
                }
            }
        }
        Self(columns)
    }

    /// Those whose boxes come within `reach` of the segment's.
    fn near(&self, [from, to]: [Point; 2], reach: f64) -> impl Iterator<Item = &Triangle> {
        let min = from.inf(&to).add_scalar(-reach);
        let max = from.sup(&to).add_scalar(reach);
        self.0.get(&[cell(from.x), cell(from.z)]).into_iter().flatten().filter(move |[a, b, c]| {
            (0..3).all(|i| a[i].min(b[i]).min(c[i]) <= max[i] && a[i].max(b[i]).max(c[i]) >= min[i])
        })
    }

    pub(super) fn is_crossed(&self, segment: [Point; 2]) -> bool {
        self.near(segment, 0.0).any(|triangle| crossing(triangle, segment).is_some())
    }

    /// What is nearest to `segment`, if it is within `reach`.
    pub(super) fn nearest(&self, segment: [Point; 2], reach: f64) -> Option<Nearest> {
        let pairs = self.near(segment, reach).map(|triangle| nearest_pair(triangle, segment));
        let [point, on_segment] = pairs.min_by(|a, b| span(a).total_cmp(&span(b)))?;
        let distance = (on_segment - point).norm();
        (distance < reach).then(|| Nearest { point, normal: (on_segment - point) / distance })
    }
}

fn span([a, b]: &[Point; 2]) -> f64 {
    (a - b).norm_squared()
}

fn edges([a, b, c]: &Triangle) -> [[Point; 2]; 3] {
    [[*a, *b], [*b, *c], [*c, *a]]
}

fn front([a, b, c]: &Triangle) -> Point {
    (b - a).cross(&(c - a))
}

fn is_over(triangle: &Triangle, point: Point) -> bool {
    let front = front(triangle);
    front != Point::zeros()
        && edges(triangle).iter().all(|[a, b]| (b - a).cross(&(point - a)).dot(&front) >= 0.0)
}

fn crossing(triangle: &Triangle, [from, to]: [Point; 2]) -> Option<Point> {
    let [before, after] = [from, to].map(|point| front(triangle).dot(&(point - triangle[0])));
    let point = from + (to - from) * (before / (before - after));
    (before * after < 0.0 && is_over(triangle, point)).then_some(point)
}

fn onto_segment([from, to]: [Point; 2], point: Point) -> Point {
    let along = to - from;
    from + along * ((point - from).dot(&along) / along.norm_squared().max(1e-30)).clamp(0.0, 1.0)
}

/// A point of the triangle, and one of the segment.
fn nearest_pair(triangle: &Triangle, segment: [Point; 2]) -> [Point; 2] {
    if let Some(point) = crossing(triangle, segment) {
        return [point; 2];
    }
    let normal = front(triangle).normalize();
    let over = segment.into_iter().filter(|end| is_over(triangle, *end));
    let on_face = over.map(|end| [end - normal * normal.dot(&(end - triangle[0])), end]);
    let on_edges = edges(triangle).into_iter().map(|edge| {
        // The nearest point of the edge's line, then each in turn brought within its ends.
        let along = edge[1] - edge[0];
        let axis = segment[1] - segment[0];
        let across = axis.cross(&along.cross(&axis));
        let fraction = (segment[0] - edge[0]).dot(&across) / along.dot(&across);
        let guess =
            edge[0] + along * if fraction.is_finite() { fraction.clamp(0.0, 1.0) } else { 0.0 };
        let on_segment = onto_segment(segment, guess);
        let on_edge = onto_segment(edge, on_segment);
        [on_edge, onto_segment(segment, on_edge)]
    });
    on_face.chain(on_edges).min_by(|a, b| span(a).total_cmp(&span(b))).unwrap()
}
