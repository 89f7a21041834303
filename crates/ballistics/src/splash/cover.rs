//! How much of a hitbox a blast can see.

use crate::hitbox::Hitbox;
use springald_math::SVector;
use springald_math::internal::convert;
use springald_physics::world::{Cast, Contact, Filter, Probe, World};

/// How far from surfaces a blast looks out, so that the ground it lies on, bumps and all, hides nothing.
const STANDOFF: f32 = 0.05;
/// Nearer than this to a surface, or than the rounding of its coordinates, a point is on it.
const SKIN: f32 = 1e-4;
/// A surface whose normal has more of Y than this has an upper side.
const SLOPED: f32 = 0.1;
/// Each sample's stride along X, Y and Z, as a share of the bounds. The golden and silver ratios scatter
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
    pub(super) fn share(self) -> f32 {
        (self.seen as f64 / self.total.max(1) as f64) as f32
    }
}

impl core::ops::AddAssign for Exposure {
    fn add_assign(&mut self, other: Self) {
        self.seen += other.seen;
        self.total += other.total;
    }
}

/// The point from which a blast's rays start.
pub(super) struct Viewpoint<'a, W: ?Sized, const D: usize> {
    world: &'a W,
    filter: Filter,
    eye: SVector<f32, D>,
    skin: f32,
}

impl<'a, W: World<D> + ?Sized, const D: usize> Viewpoint<'a, W, D> {
    /// Near `center`, but clear of the floor, wall or corner that it lies in.
    pub(super) fn new(
        world: &'a W,
        center: SVector<f32, D>,
        normal: Option<SVector<f32, D>>,
        filter: Filter,
    ) -> Self {
        let skin = SKIN.max(4.0 * f32::EPSILON * center.amax());
        let standoff = STANDOFF.max(8.0 * skin);
        let mut view = Self { world, filter, eye: center, skin };
        if let Some(normal) = normal {
            view.back_off(center, normal, standoff);
        }
        for _ in 0..D {
            // One buried deeper than the standoff stays there, muffled.
            let nearest = view.nearest(view.eye, 0.5 * standoff);
            let Some(nearest) = nearest.filter(|nearest| nearest.distance > -standoff) else {
                break;
            };
            view.back_off(nearest.point, view.open_side(&nearest), standoff);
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
            && contact.normal[1] < -SLOPED
            && self.nearest(behind, 4.0 * self.skin).is_some_and(|behind| behind.distance > 0.0);
        if under_sheet { -contact.normal } else { contact.normal }
    }

    /// Moves the eye out from a surface, by half the room if there is less than `standoff`.
    fn back_off(&mut self, surface: SVector<f32, D>, normal: SVector<f32, D>, standoff: f32) {
        let [from, to] = [2.0 * self.skin, standoff].map(|height| surface + normal * height);
        let blocked = self.world.cast(&Cast::ray(from, to).with_filter(self.filter));
        self.eye = blocked.map_or(to, |hit| from.lerp(&to, 0.5 * hit.fraction));
    }

    /// Casts at points spread through `hitbox`.
    pub(super) fn exposure(&self, hitbox: &Hitbox<D>, samples: usize) -> Exposure {
        let bounds = hitbox.bounds();
        if bounds.is_empty() {
            return Exposure::default();
        }
        let size: SVector<f64, D> = convert(bounds.size());
        let seen = (0..samples).filter(|&sample| {
            let shares = SVector::<f64, D>::from_fn(|axis, _| match axis {
                1 => (sample as f64 + 0.5) / samples as f64,
                _ => (0.5 + sample as f64 * STRIDES[axis]).fract(),
            });
            self.sees(hitbox, bounds.min + convert(size.component_mul(&shares)))
        });
        // Half the surface of the bounds; in 2D, half their perimeter.
        let face =
            |axis| (0..D).filter(|&other| other != axis).map(|other| size[other]).product::<f64>();
        let weight = ((0..D).map(face).sum::<f64>().min(LARGEST_SIZE) * SIZE_UNITS) as u128 + 1;
        Exposure { seen: seen.count() as u128 * weight, total: samples as u128 * weight }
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
