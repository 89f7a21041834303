//! A box at any orientation.

use super::clearance::{centered, clearance};
use super::features::Path;
use super::{ASKEW, Convex, Exact, Gap, Mover, Piece, Touch, along_axis, facing, sweep};
use springald_math::Aabb;
use springald_math::geometry::raycast_box;
use springald_math::internal::convert;

pub(super) struct Cuboid<const D: usize> {
    pub(super) center: Exact<D>,
    pub(super) axes: [Exact<D>; D],
    pub(super) block: Block<D>,
}

/// A box in its own frame, as its half extents.
pub(super) struct Block<const D: usize>(pub(super) Exact<D>);

impl<const D: usize> Cuboid<D> {
    #[inline]
    fn to_local(&self, vector: Exact<D>) -> Exact<D> {
        self.axes.map(|axis| axis.dot(&vector)).into()
    }

    #[inline]
    fn to_world(&self, vector: Exact<D>) -> Exact<D> {
        (1..D).fold(self.axes[0] * vector[0], |sum, axis| sum + self.axes[axis] * vector[axis])
    }

    #[inline]
    fn localize(&self, mover: &Mover<D>) -> Mover<D> {
        Mover {
            start: self.to_local(mover.start - self.center),
            end: self.to_local(mover.end - self.center),
            half_axis: self.to_local(mover.half_axis),
            ..*mover
        }
    }
}

impl<const D: usize> Piece<D> for Cuboid<D> {
    fn ray(&self, start: Exact<D>, end: Exact<D>) -> Option<Touch<D>> {
        let [start, end] = [start, end].map(|point| self.to_local(point - self.center));
        let hit = raycast_box(start, end, &Aabb::new(-self.block.0, self.block.0))?;
        let to_sides = self.block.0 - hit.point.abs();
        let across = (0..D).filter(|&axis| hit.normal[axis] == 0.0);
        let to_rim = across.fold(f64::INFINITY, |least, axis| least.min(to_sides[axis])) as f32;
        Some(Touch { to_rim, ..Touch::new(hit.fraction, self.to_world(hit.normal)) })
    }

    fn sweep(&self, mover: &Mover<D>) -> Option<Touch<D>> {
        let mover = self.localize(mover);
        let touch = sweep::sweep(&self.block, &mover)?;
        let touched = (0..D).filter(|&axis| touch.normal[axis].abs() > ASKEW);
        let faces = touched.map(|axis| along_axis(axis, 1_f64.copysign(touch.normal[axis])));
        Some(Touch {
            face: convert(self.to_world(convert(facing(faces, touch.normal, mover.motion())))),
            normal: self.to_world(touch.normal),
            offset: self.to_world(touch.offset),
            ..touch
        })
    }

    fn gap(&self, mover: &Mover<D>) -> Gap<D> {
        let gap = sweep::gap(&self.block, &self.localize(mover));
        Gap { normal: self.to_world(gap.normal), offset: self.to_world(gap.offset), ..gap }
    }

    fn clearance(&self, from: &Aabb<f32, D>, to: &Aabb<f32, D>) -> f32 {
        // In this frame the moving box is tilted, so the box round it stands in.
        let local = |bounds| {
            let [center, half] = centered(bounds);
            [
                self.to_local(center - self.center),
                Exact::from_fn(|axis, _| self.axes[axis].abs().dot(&half)),
            ]
        };
        let start = local(from);
        clearance(&self.block, start, if from == to { start } else { local(to) })
    }
}

impl<const D: usize> Block<D> {
    /// The corner whose coordinate on each axis is positive where `signs` has a bit.
    fn corner(&self, signs: usize) -> Exact<D> {
        Exact::from_fn(|axis, _| if signs >> axis & 1 == 1 { self.0[axis] } else { -self.0[axis] })
    }
}

impl<const D: usize> Convex<D> for Block<D> {
    #[inline]
    fn nearest(&self, point: Exact<D>, motion: Exact<D>) -> Gap<D> {
        let beyond = point.abs() - self.0;
        let most =
            (1..D).fold(0, |most, axis| if beyond[axis] > beyond[most] { axis } else { most });
        let side = if point[most] == 0.0 { -motion[most] } else { point[most] };
        let face = along_axis(most, if side < 0.0 { -1.0 } else { 1.0 });
        if beyond[most] <= 0.0 {
            return Gap { distance: beyond[most], normal: face, offset: Exact::zeros() };
        }
        Gap::spanning(beyond.zip_map(&point, |beyond, at| beyond.max(0.0).copysign(at)), || face)
    }

    fn approach(&self, path: &Path<D>) -> Option<Touch<D>> {
        // The swollen box is the grown one with its edges rounded off, so that is entered first.
        let grown = self.0.add_scalar(path.reach);
        let grown = Aabb::new(-grown, grown);
        match raycast_box(path.start, path.start + path.motion, &grown) {
            Some(hit) => {
                let on_face =
                    |axis: usize| hit.normal[axis] != 0.0 || hit.point[axis].abs() <= self.0[axis];
                if (0..D).all(on_face) {
                    return Some(Touch::new(hit.fraction, hit.normal));
                }
            }
            None if !grown.contains(path.start) => return None,
            None => {
                // Just outside by one rounding and just inside by another: a face at once.
                let gap = self.nearest(path.start, path.motion);
                if gap.normal.amax() == 1.0 {
                    return (gap.normal.dot(&path.motion) < 0.0)
                        .then(|| Touch::new(0.0, gap.normal));
                }
            }
        }
        path.rim(self)
    }

    fn corners(&self, visit: impl FnMut(Exact<D>)) {
        (0..1 << D).map(|signs| self.corner(signs)).for_each(visit);
    }

    fn edges(&self, mut visit: impl FnMut(Exact<D>, Exact<D>)) {
        for axis in 0..D {
            for signs in (0..1 << D).filter(|signs| signs >> axis & 1 == 0) {
                visit(self.corner(signs), along_axis(axis, 2.0 * self.0[axis]));
            }
        }
    }

    #[inline(always)]
    fn faces(&self, mut visit: impl FnMut(Exact<D>)) {
        for axis in 0..D {
            visit(along_axis(axis, 1.0));
        }
    }

    #[inline]
    fn span(&self, direction: Exact<D>, origin: Exact<D>) -> (f64, f64) {
        let middle = -direction.dot(&origin);
        let half = direction.abs().dot(&self.0);
        (middle - half, middle + half)
    }
}
