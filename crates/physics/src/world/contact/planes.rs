//! Sliding: the surfaces that something leans on, and the motion that they leave it.

use super::convex::{Exact, perpendicular};
use springald_math::internal::direction;
use springald_math::{Checksum, Digest};

/// Normals whose dot product is above this, under a degree apart, belong to one plane.
pub const SAME_PLANE: f64 = 0.9999;

/// Motion at a smaller angle than this into a plane is along it: that is the rounding of the projection.
const ALONG: f64 = 1e-9;

/// Speeds that differ by less than this fraction are one speed, rounded twice.
const SAME_SPEED: f64 = 1e-6;

/// The sine of the narrowest wedge that squeezes something out, fifty times as fast as it closes.
const LEAST_WEDGE: f64 = 0.02;

/// The unit normals of the last three surfaces that something pressed on, the latest first. Three fix it in space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct ContactPlanes<const D: usize>(
    /// Zero for none.
    [Exact<D>; 3],
);

impl<const D: usize> Default for ContactPlanes<D> {
    fn default() -> Self {
        Self([Exact::zeros(); 3])
    }
}

impl<const D: usize> ContactPlanes<D> {
    /// The normals, the latest first.
    #[inline]
    pub fn normals(self) -> impl DoubleEndedIterator<Item = Exact<D>> {
        self.0.into_iter().filter(|normal| *normal != Exact::<D>::zeros())
    }

    /// Adds a plane, in place of the same one or else of the oldest. `normal` has unit length, to within an `f64`'s rounding.
    #[inline]
    pub fn add(&mut self, normal: Exact<D>) {
        let replaced = self.0.iter().position(|known| known.dot(&normal) > SAME_PLANE).unwrap_or(2);
        let [first, second, third] = self.0;
        self.0 = [
            normal,
            if replaced == 0 { second } else { first },
            if replaced == 2 { second } else { third },
        ];
    }

    /// Adds a plane that moves at `velocity`. `base` is a velocity that keeps its distance from all the planes so
    /// far, and is changed to keep it from this one too: motion is then [clipped](Self::clip) relative to it.
    ///
    /// Where no velocity can, as in a press, the oldest planes are forgotten, and this gives false.
    #[inline(always)]
    pub fn add_moving(
        &mut self,
        normal: Exact<D>,
        velocity: Exact<D>,
        base: &mut Exact<D>,
    ) -> bool {
        self.add(normal);
        let lag = (velocity - *base).dot(&normal);
        lag == 0.0 || self.keep_up(velocity, lag, base)
    }

    /// The rest of that, for a latest plane that `base` has this `lag` behind.
    fn keep_up(&mut self, velocity: Exact<D>, lag: f64, base: &mut Exact<D>) -> bool {
        let normal = self.0[0];
        if lag.abs() <= SAME_SPEED * velocity.norm().max(base.norm()) {
            return true;
        }
        let mut has_room = true;
        for kept in (1..=3).rev() {
            // What is left of the normal, along all the others.
            let others = &self.0[1..kept];
            let mut free = normal;
            let mut earlier = Exact::<D>::zeros();
            for other in others {
                let across = other - earlier * earlier.dot(other);
                earlier = across.try_normalize(ALONG).unwrap_or(earlier);
                free -= earlier * earlier.dot(&free);
            }
            if free.norm() > LEAST_WEDGE {
                *base += free * (lag / free.dot(&normal));
                break;
            }
            has_room = false;
            self.0[kept - 1] = Exact::zeros();
        }
        has_room
    }

    /// The nearest vector to `wanted` that leads into none of the planes: it runs along one, runs along the crease
    /// of two, or is zero.
    #[inline(always)]
    pub fn clip(&self, wanted: Exact<D>) -> Exact<D> {
        let leads_out = self.0.iter().all(|normal| normal.dot(&wanted) >= 0.0);
        if leads_out { wanted } else { self.project(wanted) }
    }

    fn project(&self, wanted: Exact<D>) -> Exact<D> {
        let slack = -ALONG * wanted.norm();
        let is_free = |vector: &Exact<D>| self.0.iter().all(|normal| normal.dot(vector) >= slack);
        if is_free(&wanted) {
            return wanted;
        }
        let along_face = |normal: &Exact<D>| wanted - normal * normal.dot(&wanted);
        if self.0[1].amax() == 0.0 && self.0[2].amax() == 0.0 {
            let along = along_face(&self.0[0]);
            return if is_free(&along) && along.norm_squared() > 0.0 {
                along
            } else {
                Exact::zeros()
            };
        }
        let faces = self.0.iter().map(along_face);
        let creases = (0..if D == 3 { 3 } else { 0 })
            .filter_map(|first| direction(perpendicular(self.0[first], self.0[(first + 1) % 3])));
        let candidates = faces.chain(creases.map(|along| along * along.dot(&wanted)));
        // Each is a projection, so the longest is the nearest.
        let longer =
            |a: Exact<D>, b: Exact<D>| if b.norm_squared() > a.norm_squared() { b } else { a };
        candidates.filter(is_free).fold(Exact::zeros(), longer)
    }
}

impl<const D: usize> Digest for ContactPlanes<D> {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.0);
    }
}
