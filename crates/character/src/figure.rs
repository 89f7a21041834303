//! The shape that is swept.
//!
//! It is a *margin* smaller than the character all round, and is kept a margin from what it meets. So the character
//! itself rests exactly on surfaces and fits a gap of its own size, while its sweeps never touch a seam.

use crate::{Character, CharacterShape, Exact};
use springald_math::SVector;
use springald_math::internal::convert;
use springald_math::nalgebra::SMatrix;
use springald_physics::world::internal::{CORE, MOVING_SKIN, cast_widened, skin};
use springald_physics::world::{Cast, Hit, Solid, World};

/// The least margin, as a fraction of the radius.
const MARGIN: f64 = 1.0 / 512.0;

/// The greatest, at the limit of a character's range.
const MAX_MARGIN: f64 = 0.25;

/// A segment, drawn out sideways into a box or not, and swollen by a radius.
#[derive(Clone, Copy)]
pub(crate) struct Figure<const D: usize> {
    /// From the character's centre to its own.
    pub(crate) offset: Exact<D>,
    pub(crate) radius: f32,
    pub(crate) half_axis: SVector<f32, D>,
    pub(crate) half_width: Option<SVector<f32, D>>,
}

/// The gap that `character`'s figure keeps: enough that rounding never closes it.
#[inline]
pub(crate) fn margin<const D: usize>(character: &Character<D>) -> f64 {
    let radius = f64::from(character.options.inner_radius());
    skin((MARGIN * radius).max(MOVING_SKIN.into()), &character.center).min(MAX_MARGIN * radius)
}

/// In 2D, the unit vector across `up`.
fn across<const D: usize>(up: Exact<D>) -> Exact<D> {
    Exact::from_fn(|axis, _| if axis == 0 { up[1] } else { -up[0] })
}

/// `character` at its full size.
pub(crate) fn solid<const D: usize>(character: &Character<D>) -> Solid<D> {
    let Character { center, up, options, .. } = *character;
    let half_height = 0.5 * character.height();
    if options.shape == CharacterShape::Capsule {
        let half_axis = up * f64::from(half_height - options.radius);
        let ends = [center - half_axis, center + half_axis].map(convert);
        return Solid::Capsule { ends, radius: options.radius };
    }
    let axes = [across(up), up];
    Solid::Cuboid {
        center: convert(center),
        half_extents: SVector::from_fn(|axis, _| [options.radius, half_height][axis]),
        axes: SMatrix::from_fn(|row, column| axes[column][row] as f32),
    }
}

impl<const D: usize> Figure<D> {
    /// All of `character`, less `margin`.
    #[inline]
    pub(crate) fn of(character: &Character<D>, margin: f64) -> Self {
        let half_width = f64::from(character.options.radius) - margin;
        let half_height = 0.5 * f64::from(character.height()) - margin;
        let is_box = character.options.shape == CharacterShape::Box;
        let radius = if is_box { margin } else { half_width };
        Self {
            offset: Exact::zeros(),
            radius: radius as f32,
            half_axis: convert(character.up * (half_height - radius)),
            half_width: is_box.then(|| convert(across(character.up) * (half_width - radius))),
        }
    }

    /// The ball in the middle of `character`, which stays on its own side of everything however it is crushed.
    pub(crate) fn core(character: &Character<D>) -> Self {
        Self {
            offset: Exact::zeros(),
            radius: CORE * character.options.inner_radius(),
            half_axis: SVector::zeros(),
            half_width: None,
        }
    }

    /// Its top, for `side` 1, or its bottom, for −1: all that leads when it moves straight up or down.
    #[inline]
    pub(crate) fn end(&self, side: f64) -> Self {
        Self {
            offset: convert::<f32, f64, D>(self.half_axis) * side,
            radius: self.radius,
            half_axis: self.half_width.unwrap_or(SVector::zeros()),
            half_width: None,
        }
    }

    /// Its lowest point, or a box's underside, by which it stands on one-way platforms.
    pub(crate) fn sole(&self, up: Exact<D>) -> Self {
        let bottom = self.end(-1.0);
        if self.half_width.is_some() {
            return bottom;
        }
        Self { offset: bottom.offset - up * f64::from(self.radius), radius: 0.0, ..bottom }
    }

    /// Its sweep while the character's centre goes from `start` by `motion`, in the world as the tick leaves it.
    #[inline]
    pub(crate) fn cast(&self, start: Exact<D>, motion: Exact<D>) -> Cast<D> {
        let start = start + self.offset;
        let end: SVector<f32, D> = convert(start + motion);
        let start: SVector<f32, D> = convert(start);
        Cast::capsule(start, end, self.radius, self.half_axis).during(1.0, 1.0)
    }

    /// What one of its casts meets in `world`.
    #[inline]
    pub(crate) fn hit(&self, world: &dyn World<D>, cast: &Cast<D>) -> Option<Hit<D>> {
        match self.half_width {
            Some(half_width) if D == 2 => cast_widened(world, cast, half_width),
            _ => world.cast(cast),
        }
    }
}
