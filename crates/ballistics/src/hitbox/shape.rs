//! One moving sphere, box or capsule.

use springald_math::{
    Aabb, Checksum, Digest, IntoVector, InvalidValue, SVector, UnitQuaternion, Vector3,
};
use springald_physics::rig::PosedBone;
use springald_physics::world::internal::{Mover, Piece, coordinates};
use springald_physics::world::{
    Cast, Contact, Layers, MAX_COORDINATE, Material, RigidMotion, ShapePose, Solid, Surface,
};

/// How far rounding takes the squared length of a rotation from 1.
const ROUNDING: f32 = 1e-4;

/// How often one round can hit a [`Hitbox`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Hits {
    /// Once, between all such hitboxes of its entity.
    #[default]
    OncePerEntity,
    /// Once for its tag, whatever else of the entity is hit: a hand that may be in front of the head.
    OncePerTag,
    /// Whenever the round runs into it, as with a wall: a paddle, or a truck's bed, on which a round can come to rest.
    EveryTime,
}

/// A sphere, box or capsule that belongs to an entity, as it stands at the start of a tick.
///
/// Rounds are swept against it in its own frame, so give it its [motion](Hitbox::with_motion), or a target
/// that crosses a round's path in mid-tick is missed. It can [turn](Hitbox::moving_to) too. A bad number is
/// reported by the step that is given it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hitbox<const D: usize> {
    pub(super) solid: Solid<D>,
    /// How far it moves during the tick.
    pub motion: SVector<f32, D>,
    pub(super) pivot: SVector<f32, D>,
    pub(super) turn: Vector3<f32>,
    /// Near the rotation of its own frame, which a capsule's ends do not fix.
    pub(super) roll: UnitQuaternion<f32>,
    /// Whose it is. A round never hits its own shooter.
    pub entity: u64,
    /// Which part of the entity it is, such as the head.
    pub tag: u32,
    /// The layers that it is on.
    pub layers: Layers,
    /// What it is made of.
    pub material: Material,
    /// Whether it is a zone that only reports the rounds that enter it.
    pub is_trigger: bool,
    /// How often a round can hit it; by default once, however many hitboxes its entity has.
    pub hits: Hits,
}

springald_math::versioned!(Hitbox<const D> {
    solid, motion, entity, tag, layers, material, is_trigger,
    #[added(2)] pivot = SVector::zeros(),
    #[added(2)] turn = Vector3::zeros(),
    #[added(2)] roll = UnitQuaternion::identity(),
    #[added(2)] hits = Hits::OncePerEntity,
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
        Self::new(entity, Solid::Capsule { ends: [start.into_vector(), end.into_vector()], radius })
    }

    /// An axis-aligned box.
    pub fn cuboid(
        entity: u64,
        center: impl IntoVector<f32, D>,
        half_extents: impl IntoVector<f32, D>,
    ) -> Self {
        Self::new(entity, Solid::aligned(center.into_vector(), half_extents.into_vector()))
    }

    /// Any solid, such as a character's outline. It is still, until it is given a [motion](Self::moving_to).
    pub fn new(entity: u64, solid: Solid<D>) -> Self {
        let (layers, material, hits) = Default::default();
        Self {
            solid,
            motion: SVector::zeros(),
            pivot: SVector::zeros(),
            turn: Vector3::zeros(),
            roll: UnitQuaternion::identity(),
            entity,
            tag: 0,
            layers,
            material,
            is_trigger: false,
            hits,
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

    /// The same hitbox, hit as often as `hits` says.
    #[must_use]
    pub fn with_hits(self, hits: Hits) -> Self {
        Self { hits, ..self }
    }

    /// Its shape at the start of the tick: to draw, or to make a pusher of.
    pub fn solid(&self) -> Solid<D> {
        self.solid
    }

    /// Whether rounds treat it as they do a wall.
    #[inline]
    pub(crate) fn is_wall(&self) -> bool {
        self.hits == Hits::EveryTime && !self.is_trigger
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
    #[inline]
    pub fn validate(&self) -> Result<(), InvalidValue> {
        // One test for the usual case. It may refuse what is valid, but never the reverse.
        let sum = |numbers: &[f32]| numbers.iter().map(|number| number.abs()).sum::<f32>();
        let (solid, is_sound) = match &self.solid {
            Solid::Capsule { ends, radius } => {
                (sum(&ends[0].data.0[0]) + sum(&ends[1].data.0[0]) + radius, *radius >= 0.0)
            }
            solid => (0.0, solid.validate().is_ok()),
        };
        let size = solid + (sum(&self.motion.data.0[0]) + sum(&self.pivot.data.0[0]));
        let [x, y, z, w] = self.roll.coords.data.0[0];
        let is_usual = is_sound
            & (size <= MAX_COORDINATE)
            & (sum(&self.turn.data.0[0]) <= RigidMotion::<D>::MAX_TURN)
            & (((x * x + y * y) + (z * z + w * w) - 1.0).abs() <= ROUNDING)
            & (D == 3 || sum(&[x, y, self.turn.x, self.turn.y]) == 0.0);
        if is_usual { Ok(()) } else { self.validate_each() }
    }

    #[cold]
    fn validate_each(&self) -> Result<(), InvalidValue> {
        self.solid.validate()?;
        self.rigid_motion().validate()?;
        ShapePose::<D>::default().with_rotation(self.roll).validate()
    }
}

impl Hitbox<2> {
    /// A box turned anticlockwise about its centre by `angle` radians.
    pub fn rectangle(
        entity: u64,
        center: impl IntoVector<f32, 2>,
        half_extents: impl IntoVector<f32, 2>,
        angle: f32,
    ) -> Self {
        Self::new(
            entity,
            Solid::<2>::turned(center.into_vector(), half_extents.into_vector(), angle),
        )
    }
}

impl Hitbox<3> {
    /// One of a rig's [bones](springald_physics::rig::Rig::bones), moving and turning as that does. Its tag is the
    /// bone's joint.
    pub fn bone(entity: u64, bone: &PosedBone) -> Self {
        let capsule = Self::capsule(entity, bone.ends[0], bone.ends[1], bone.radius);
        Self { roll: bone.rotation, tag: bone.joint as u32, ..capsule.moving_by(bone.motion) }
    }

    /// A box turned by `rotation` about its centre.
    pub fn oriented_cuboid(
        entity: u64,
        center: impl IntoVector<f32, 3>,
        half_extents: impl IntoVector<f32, 3>,
        rotation: UnitQuaternion<f32>,
    ) -> Self {
        Self::new(
            entity,
            Solid::<3>::turned(center.into_vector(), half_extents.into_vector(), rotation),
        )
    }
}

impl Digest for Hits {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&(*self as u8));
    }
}

impl<const D: usize> Digest for Hitbox<D> {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.solid).add(&self.motion).add(&self.entity).add(&self.tag);
        sum.add(&self.layers).add(&self.material).add(&self.is_trigger);
        let is_plain = !self.rigid_motion().turns()
            && self.roll == UnitQuaternion::identity()
            && self.hits == Hits::OncePerEntity;
        if !is_plain {
            sum.add(&self.pivot).add(&self.turn).add(&self.roll).add(&self.hits);
        }
    }
}
