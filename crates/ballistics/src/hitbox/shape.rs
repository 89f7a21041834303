//! One moving sphere, box or capsule.

use springald_math::internal::{convert, direction};
use springald_math::{Aabb, Checksum, Digest, IntoVector, InvalidValue, SVector, UnitQuaternion};
use springald_physics::world::internal::{Mover, Moving, Piece, Solid, Touch, coordinates};
use springald_physics::world::{Cast, Contact, Layers, Material, Surface};

/// A sphere, box or capsule that belongs to an entity, as it stands at the start of a tick.
///
/// Rounds are swept against it in its own frame, so give it its [motion](Hitbox::with_motion), or a target
/// that crosses a round's path in mid-tick is missed. It does not turn during a tick. A bad number is
/// reported by the step that is given it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hitbox<const D: usize> {
    pub(super) solid: Solid<D>,
    /// How far it moves during the tick.
    pub motion: SVector<f32, D>,
    /// Whose it is. A round hits an entity once, however many hitboxes that has, and never its own shooter.
    pub entity: u64,
    /// Which part of the entity it is, such as the head.
    pub tag: u32,
    /// The layers that it is on.
    pub layers: Layers,
    /// What it is made of.
    pub material: Material,
    /// Whether it is a zone that only reports the rounds that enter it.
    pub is_trigger: bool,
}

springald_math::versioned!(Hitbox<const D> {
    solid, motion, entity, tag, layers, material, is_trigger
}, Self::validate);

impl<const D: usize> Hitbox<D> {
    /// A sphere; in 2D, a circle.
    pub fn sphere(entity: u64, center: impl IntoVector<f32, D>, radius: f32) -> Self {
        let center = center.into_vector();
        Self::capsule(entity, center, center, radius)
    }

    /// Everything within `radius` of the segment from `start` to `end`.
    pub fn capsule(
        entity: u64,
        start: impl IntoVector<f32, D>,
        end: impl IntoVector<f32, D>,
        radius: f32,
    ) -> Self {
        Self::of(entity, Solid::Capsule { ends: [start.into_vector(), end.into_vector()], radius })
    }

    /// An axis-aligned box.
    pub fn cuboid(
        entity: u64,
        center: impl IntoVector<f32, D>,
        half_extents: impl IntoVector<f32, D>,
    ) -> Self {
        Self::of(entity, Solid::aligned(center.into_vector(), half_extents.into_vector()))
    }

    fn of(entity: u64, solid: Solid<D>) -> Self {
        let (layers, material) = Default::default();
        Self {
            solid,
            motion: SVector::zeros(),
            entity,
            tag: 0,
            layers,
            material,
            is_trigger: false,
        }
    }

    /// The same hitbox, moving by `motion` during the tick: its velocity times `dt`.
    #[must_use]
    pub fn with_motion(self, motion: impl IntoVector<f32, D>) -> Self {
        Self { motion: motion.into_vector(), ..self }
    }

    /// The same hitbox, standing for the part `tag`.
    #[must_use]
    pub fn with_tag(self, tag: u32) -> Self {
        Self { tag, ..self }
    }

    /// The same hitbox on `layers` alone.
    #[must_use]
    pub fn with_layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// The same hitbox made of `material`.
    #[must_use]
    pub fn with_material(self, material: Material) -> Self {
        Self { material, ..self }
    }

    /// The same shape as a trigger zone: it reports each round once, and leaves its flight alone.
    #[must_use]
    pub fn into_trigger(self) -> Self {
        Self { is_trigger: true, ..self }
    }

    /// The same hitbox, standing `offset` away.
    #[must_use]
    pub fn translated(mut self, offset: impl IntoVector<f32, D>) -> Self {
        let offset = offset.into_vector();
        match &mut self.solid {
            Solid::Capsule { ends, .. } => *ends = ends.map(|end| end + offset),
            Solid::Cuboid { center, .. } => *center += offset,
        }
        self
    }

    /// Its middle at the start of the tick.
    pub fn center(&self) -> SVector<f32, D> {
        self.solid.center()
    }

    /// A box round it at the start of the tick; empty if it is not [valid](Hitbox::validate).
    pub fn bounds(&self) -> Aabb<f32, D> {
        self.validate().map_or_else(|_| Aabb::empty(), |()| self.solid.bounds())
    }

    /// The point of its surface nearest `point`, at the start of the tick; the distance is negative from inside.
    /// `None` if either is out of range.
    pub fn closest_point(&self, point: impl IntoVector<f32, D>) -> Option<Contact<D>> {
        let point = point.into_vector();
        self.validate().and(coordinates("point", &point)).ok()?;
        let mover = Mover::new(&Cast::ray(point, point));
        let surface = Surface::new(Default::default(), self.tag, self.material);
        Some(self.solid.gap(&mover).to_contact(mover.start, surface))
    }

    /// Checks that no size is negative, and every number is within
    /// [`MAX_COORDINATE`](springald_physics::world::MAX_COORDINATE).
    ///
    /// # Errors
    ///
    /// The first number that is not.
    pub fn validate(&self) -> Result<(), InvalidValue> {
        self.solid.validate().and(coordinates("motion", &self.motion))
    }

    #[inline]
    fn moving(&self) -> Moving<D> {
        Moving::shifting(self.solid, self.motion)
    }

    /// A box round everywhere that it goes between two moments, in ticks.
    pub(crate) fn swept_bounds(&self, moments: [f32; 2]) -> Aabb<f32, D> {
        self.moving().bounds(moments)
    }

    /// The first contact of `cast`, which lasts between two moments, in ticks. Starting inside is a hit at once.
    pub(crate) fn meet(&self, cast: &Cast<D>, moments: [f32; 2]) -> Option<Touch<D>> {
        self.moving().first_touch(&Mover::new(cast), moments)
    }

    /// How much of it lies ahead of `point`, which is on or in it at `moment`, along the unit `heading`.
    pub(crate) fn thickness(
        &self,
        point: SVector<f64, D>,
        heading: SVector<f64, D>,
        moment: f32,
    ) -> f64 {
        let start = point - convert::<f32, f64, D>(self.motion) * f64::from(moment);
        let reach = 2.0 * convert::<f32, f64, D>(self.solid.bounds().size()).norm();
        self.solid.exit(start, start + heading * reach).map_or(0.0, |exit| exit.fraction * reach)
    }

    /// The pose `share` of the way to `next`; `None` if that is another kind of shape.
    pub(super) fn blend(&self, next: &Self, share: f32) -> Option<Self> {
        let lerp = |from: &SVector<f32, D>, to: &SVector<f32, D>| from + (to - from) * share;
        let solid = match (&self.solid, &next.solid) {
            (Solid::Capsule { ends, radius }, Solid::Capsule { ends: to, radius: to_radius }) => {
                Solid::Capsule {
                    ends: [0, 1].map(|end| lerp(&ends[end], &to[end])),
                    radius: radius + (to_radius - radius) * share,
                }
            }
            (
                Solid::Cuboid { center, half_extents, axes },
                Solid::Cuboid { center: to, half_extents: to_half_extents, axes: to_axes },
            ) => Solid::Cuboid {
                center: lerp(center, to),
                half_extents: lerp(half_extents, to_half_extents),
                axes: squared_up(axes + (to_axes - axes) * share).unwrap_or(*axes),
            },
            _ => return None,
        };
        Some(Self { solid, motion: lerp(&self.motion, &next.motion), ..*self })
    }
}

pub(super) type Axes<const D: usize> = springald_math::nalgebra::SMatrix<f32, D, D>;

/// Blended axes made perpendicular unit vectors again, by Gram–Schmidt; `None` if a half turn has collapsed one.
pub(super) fn squared_up<const D: usize>(mut axes: Axes<D>) -> Option<Axes<D>> {
    const COLLAPSED: f32 = 0.05;
    for column in 0..D {
        let mut axis = axes.column(column).into_owned();
        for earlier in 0..column {
            axis -= axes.column(earlier) * axes.column(earlier).dot(&axis);
        }
        axes.set_column(column, &direction(axis).filter(|_| axis.amax() > COLLAPSED)?);
    }
    Some(axes)
}

impl Hitbox<2> {
    /// A box turned anticlockwise about its centre by `angle` radians.
    pub fn rectangle(
        entity: u64,
        center: impl IntoVector<f32, 2>,
        half_extents: impl IntoVector<f32, 2>,
        angle: f32,
    ) -> Self {
        Self::of(
            entity,
            Solid::<2>::turned(center.into_vector(), half_extents.into_vector(), angle),
        )
    }
}

impl Hitbox<3> {
    /// A box turned by `rotation` about its centre.
    pub fn oriented_cuboid(
        entity: u64,
        center: impl IntoVector<f32, 3>,
        half_extents: impl IntoVector<f32, 3>,
        rotation: UnitQuaternion<f32>,
    ) -> Self {
        Self::of(
            entity,
            Solid::<3>::turned(center.into_vector(), half_extents.into_vector(), rotation),
        )
    }
}

impl<const D: usize> Digest for Hitbox<D> {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.solid).add(&self.motion).add(&self.entity).add(&self.tag);
        sum.add(&self.layers).add(&self.material).add(&self.is_trigger);
    }
}
