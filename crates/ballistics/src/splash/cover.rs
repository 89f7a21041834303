//! How much of a hitbox a blast can see.

use crate::hitbox::Hitbox;
use crate::tangent::across;
use crate::upright::Upright;
use core::f32::consts::TAU;
use springald_math::internal::convert;
use springald_math::{Aabb, SVector, sin_cos};
use springald_physics::world::internal::{Frozen, skin};
use springald_physics::world::{Cast, Contact, Filter, Hit, Probe, World};

/// How far from surfaces a blast looks out, so that the ground it lies on, bumps and all, hides nothing.
const STANDOFF: f32 = 0.05;
/// In metres. Within two skins of a surface, a point is on it.
const LEAST_SKIN: f32 = 5e-5;
/// A surface whose normal points further up than this has an upper side.
const SLOPED: f32 = 0.1;
/// Two normals with at least this cosine belong to one face.
const SAME_FACE: f32 = 0.999;
/// The directions along a face in which a way out of a corner is sought: enough for a face whose own corner is as sharp as 15°.
const BEARINGS: u8 = 32;
/// How far out it is sought, in standoffs. Near the tip of a sharp corner there is no room.
const WAYS_OUT: [f32; 3] = [1.0, 4.0, 16.0];
/// Each sample's stride along the upright X, Y and Z, as a fraction of the bounds. The golden and silver ratios scatter
/// evenly at any count; Y, where most cover ends, is cut into equal layers instead.
const STRIDES: [f64; 3] = [0.618_033_988_749_895, 0.0, 0.414_213_562_373_095];
/// Sizes are summed as whole multiples of 2⁻³² m², so that the order of the hitboxes cannot change a bit.
const SIZE_UNITS: f64 = (1_u64 << 32) as f64;
/// The size past which a hitbox weighs no more, which keeps those sums in range.
const LARGEST_SIZE: f64 = 1e18;

/// Rays that got through and rays cast, each weighted by the size of its hitbox.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Exposure {
    seen: u128,
    total: u128,
}

impl Exposure {
    pub(super) fn fraction(self) -> f32 {
        (self.seen as f64 / self.total.max(1) as f64) as f32
    }
}

impl core::ops::AddAssign for Exposure {
    fn add_assign(&mut self, other: Self) {
        self.seen += other.seen;
        self.total += other.total;
    }
}

/// A place to look from, near a blast in a corner.
struct WayOut<const D: usize> {
    eye: SVector<f32, D>,
    /// How far it is from any surface.
    room: f32,
    /// How far short of the blast a ray from it stops.
    miss: f32,
}

/// The point from which a blast's rays start.
pub(super) struct Viewpoint<'a, const D: usize> {
    world: Frozen<'a, D>,
    filter: Filter,
    upright: Upright<D>,
    eye: SVector<f32, D>,
    skin: f32,
    standoff: f32,
}

impl<'a, const D: usize> Viewpoint<'a, D> {
    /// Near `center`, but clear of the floor, wall or corner that it lies in.
    pub(super) fn new(
        world: Frozen<'a, D>,
        center: SVector<f32, D>,
        normal: Option<SVector<f32, D>>,
        upright: Upright<D>,
        filter: Filter,
    ) -> Self {
        let skin = 2.0 * skin(LEAST_SKIN, &center);
        let standoff = STANDOFF.max(8.0 * skin);
        let mut view = Self { world, filter, upright, eye: center, skin, standoff };
        if let Some(normal) = normal {
            let way_out = view.way_out_of_corner(center, normal);
            view.eye = way_out.unwrap_or_else(|| view.above(center, normal, 0.0));
        }
        for _ in 0..D {
            // One buried deeper than the standoff stays there, muffled.
            let nearest = view.nearest(view.eye, 0.5 * standoff);
            let Some(nearest) = nearest.filter(|nearest| nearest.distance > -standoff) else {
                break;
            };
            let side = if normal.is_some() { nearest.normal } else { view.open_side(&nearest) };
            view.eye = view.above(nearest.point, side, nearest.distance);
        }
        view
    }

    fn nearest(&self, point: SVector<f32, D>, within: f32) -> Option<Contact<D>> {
        self.world.closest(&Probe::sphere(point, within).with_filter(self.filter))
    }

    /// The contact's normal, unless it may be only rounding that put the blast under a floor of no thickness.
    fn open_side(&self, contact: &Contact<D>) -> SVector<f32, D> {
        let behind = contact.point - contact.normal * (2.0 * self.skin);
        let under_sheet = contact.distance.abs() <= self.skin
            && contact.normal.dot(&convert(self.upright.up())) < -SLOPED
            && self.nearest(behind, 4.0 * self.skin).is_some_and(|behind| behind.distance > 0.0);
        if under_sheet { -contact.normal } else { contact.normal }
    }

    fn ray(&self, from: SVector<f32, D>, to: SVector<f32, D>) -> Option<Hit<D>> {
        self.world.cast(&Cast::ray(from, to).with_filter(self.filter))
    }

    /// The point a standoff out from a surface, or half the room if that is less. It is on the same side of everything
    /// else as the point at `height`, if that is clear of the surface.
    fn above(
        &self,
        surface: SVector<f32, D>,
        normal: SVector<f32, D>,
        height: f32,
    ) -> SVector<f32, D> {
        let least = if height >= 0.5 * self.skin { height } else { self.skin };
        let most = 2.0 * self.standoff;
        let [from, to] = [least, most].map(|height| surface + normal * height);
        let room = self.ray(from, to).map_or(most, |hit| least + hit.distance);
        surface + normal * (0.5 * room).max(least)
    }

    /// A clear point in front of the face that `center` lies on, if another face meets it there.
    ///
    /// In a corner the normal runs along that other face, or through it, so the way out is along the first.
    fn way_out_of_corner(
        &self,
        center: SVector<f32, D>,
        normal: SVector<f32, D>,
    ) -> Option<SVector<f32, D>> {
        let nearest = self.nearest(center + normal * (2.0 * self.skin), 3.0 * self.skin)?;
        if nearest.normal.dot(&normal) >= SAME_FACE {
            return None;
        }
        let first = across(&[normal]);
        let second = across(&[normal, first]);
        let bearings = if D == 2 { 2 } else { BEARINGS };
        WAYS_OUT.into_iter().find_map(|standoffs| {
            let ways = (0..bearings).filter_map(|bearing| {
                let (sin, cos) = sin_cos(TAU * f32::from(bearing) / f32::from(bearings));
                let foot = center + (first * cos + second * sin) * (standoffs * self.standoff);
                self.way_over(foot, center, normal)
            });
            // A floor may run on under a wall, so a way is first judged by whether it leads back to the blast.
            let best =
                ways.min_by(|a, b| a.miss.total_cmp(&b.miss).then(b.room.total_cmp(&a.room)));
            best.map(|way| way.eye)
        })
    }

    /// The way out over `foot`, if the face at `center` runs on to there and has room in front.
    fn way_over(
        &self,
        foot: SVector<f32, D>,
        center: SVector<f32, D>,
        normal: SVector<f32, D>,
    ) -> Option<WayOut<D>> {
        let face = self.nearest(foot + normal * self.skin, 2.0 * self.skin);
        face.filter(|face| face.normal.dot(&normal) >= SAME_FACE)?;
        let eye = self.above(foot, normal, 0.0);
        let room = self.nearest(eye, self.standoff).map_or(self.standoff, |near| near.distance);
        let miss = self.ray(eye, center).map_or(0.0, |hit| (hit.point - center).norm());
        (room >= self.skin).then_some(WayOut { eye, room, miss })
    }

    /// Casts at points spread through `hitbox`.
    pub(super) fn exposure(&self, hitbox: &Hitbox<D>, samples: usize) -> Exposure {
        let bounds = hitbox.bounds();
        if bounds.is_empty() {
            return Exposure::default();
        }
        let (corner, size) = self.upright_bounds(hitbox, &bounds);
        let seen = (0..samples).filter(|&sample| {
            let fractions = SVector::<f64, D>::from_fn(|axis, _| match axis {
                1 => (sample as f64 + 0.5) / samples as f64,
                _ => (0.5 + sample as f64 * STRIDES[axis]).fract(),
            });
            self.sees(
                hitbox,
                corner + convert(self.upright.to_world(size.component_mul(&fractions))),
            )
        });
        // Half the surface of the bounds; in 2D, half their perimeter.
        let face =
            |axis| (0..D).filter(|&other| other != axis).map(|other| size[other]).product::<f64>();
        let weight = ((0..D).map(face).sum::<f64>().min(LARGEST_SIZE) * SIZE_UNITS) as u128 + 1;
        Exposure { seen: seen.count() as u128 * weight, total: samples as u128 * weight }
    }

    /// The first corner and the size of the upright box round `hitbox`, whose box along the world's axes is `bounds`.
    fn upright_bounds(
        &self,
        hitbox: &Hitbox<D>,
        bounds: &Aabb<f32, D>,
    ) -> (SVector<f32, D>, SVector<f64, D>) {
        let Some(turn) = self.upright.turn() else { return (bounds.min, convert(bounds.size())) };
        let center = hitbox.center();
        let local = hitbox.solid().translated(-center).transformed(&turn.cast(), SVector::zeros());
        let size = convert(local.bounds().size());
        (center - convert(self.upright.to_world(size * 0.5)), size)
    }

    /// Whether the ray toward the part of `hitbox` nearest `point` gets to the hitbox before any cover.
    fn sees(&self, hitbox: &Hitbox<D>, point: SVector<f32, D>) -> bool {
        let outside = hitbox.closest_point(point).filter(|nearest| nearest.distance > 0.0);
        let target = outside.map_or(point, |nearest| nearest.point);
        let ray = Cast::ray(self.eye, target).with_filter(self.filter).with_exits();
        // A wall that the hitbox leans into is met from within it, and is no cover. One flush against it is.
        self.world.cast(&ray).is_none_or(|hit| {
            hitbox.closest_point(hit.point).is_some_and(|nearest| nearest.distance < -self.skin)
        })
    }
}
