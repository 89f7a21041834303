//! A convex polygon.

use super::clearance::{centered, clearance};
use super::features::{Path, fraction_along};
use super::{ASKEW, Convex, Exact, Gap, Mover, Piece, Touch, facing, perpendicular, sweep};
use springald_math::geometry::{Polygon, raycast_polygon};
use springald_math::{Aabb, Vector2};

#[derive(Clone, Debug)]
pub(crate) struct Outline(pub(crate) Polygon<f64>);

impl Outline {
    /// The side that a contact with this `normal` is on; at a corner, the one of two that more opposes `motion`.
    fn face(&self, normal: Exact<2>, motion: Exact<2>) -> Vector2<f32> {
        let corners = self.0.vertices();
        let corner = |place: usize| corners[place % corners.len()];
        let height = |place: &usize| corner(*place).dot(&normal);
        let tip = (0..corners.len()).max_by(|a, b| height(a).total_cmp(&height(b))).unwrap_or(0);
        let sides = [tip + corners.len() - 1, tip].into_iter().filter_map(|start| {
            let along = corner(start + 1) - corner(start);
            perpendicular(along, along).try_normalize(0.0)
        });
        let is_flat_on = sides.clone().any(|side| side.perp(&normal).abs() <= ASKEW);
        if is_flat_on { Vector2::zeros() } else { facing(sides, normal, motion) }
    }
}

impl Piece<2> for Outline {
    fn ray(&self, start: Exact<2>, end: Exact<2>) -> Option<Touch<2>> {
        let hit = raycast_polygon(start, end, &self.0)?;
        let squared = self.0.vertices().iter().map(|corner| (corner - hit.point).norm_squared());
        let to_rim = squared.fold(f64::INFINITY, f64::min).sqrt() as f32;
        Some(Touch { to_rim, ..Touch::new(hit.fraction, hit.normal) })
    }

    fn sweep(&self, mover: &Mover<2>) -> Option<Touch<2>> {
        let touch = sweep::sweep(self, mover)?;
        Some(Touch { face: self.face(touch.normal, mover.motion()), ..touch })
    }

    fn gap(&self, mover: &Mover<2>) -> Gap<2> {
        sweep::gap(self, mover)
    }

    fn clearance(&self, from: &Aabb<f32, 2>, to: &Aabb<f32, 2>) -> f32 {
        clearance(self, centered(from), centered(to))
    }
}

impl Convex<2> for Outline {
    fn nearest(&self, point: Exact<2>, _: Exact<2>) -> Gap<2> {
        let mut face =
            Gap { distance: f64::NEG_INFINITY, normal: Exact::<2>::y(), offset: Exact::zeros() };
        let mut shortest = Exact::<2>::repeat(f64::INFINITY);
        self.edges(|start, along| {
            let Some(normal) = perpendicular(along, along).try_normalize(0.0) else { return };
            let distance = normal.dot(&(point - start));
            if distance > face.distance {
                face = Gap { distance, normal, ..face };
            }
            let apart = point - start - along * fraction_along(point - start, along);
            if apart.dot(&apart) < shortest.dot(&shortest) {
                shortest = apart;
            }
        });
        if face.distance <= 0.0 { face } else { Gap::spanning(shortest, || face.normal) }
    }

    fn approach(&self, path: &Path<2>) -> Option<Touch<2>> {
        path.rim(self)
    }

    fn corners(&self, visit: impl FnMut(Exact<2>)) {
        self.0.vertices().iter().copied().for_each(visit);
    }

    fn edges(&self, mut visit: impl FnMut(Exact<2>, Exact<2>)) {
        let corners = self.0.vertices();
        for (start, end) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            visit(*start, end - start);
        }
    }

    fn faces(&self, mut visit: impl FnMut(Exact<2>)) {
        self.edges(|_, along| visit(perpendicular(along, along)));
    }
}
