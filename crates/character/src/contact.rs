//! What a character touched in its last step.

use springald_math::internal::check;
use springald_math::{Checksum, Digest, IntoVector, InvalidValue, SVector};
use springald_physics::world::Surface;
use springald_physics::world::internal::coordinates;

/// A character's ground, wall or ceiling. As a vector it stands for its normal, so it goes straight into a verb.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CharacterContact<const D: usize> {
    /// Where they touch.
    pub point: SVector<f32, D>,
    /// The unit normal, facing the character. On the edge of a step, the ground's is that of the tread.
    pub normal: SVector<f32, D>,
    /// The object, part and material; the default one for another character.
    pub surface: Surface,
    /// The velocity of the surface at `point`; zero for another character.
    pub velocity: SVector<f32, D>,
    /// How fast the two were closing along `normal`. For ground that it was already on, 0.
    pub impact_speed: f32,
    /// If it is another character, that one's place in the list that the [`Crowd`](crate::Crowd) stepped.
    pub character: Option<usize>,
}

springald_math::versioned!(CharacterContact<const D> {
    point, normal, surface, velocity, impact_speed, character
}, Self::validate);

impl<const D: usize> CharacterContact<D> {
    #[cfg_attr(not(feature = "serde"), expect(dead_code, reason = "only snapshots are checked"))]
    fn validate(&self) -> Result<(), InvalidValue> {
        coordinates("point", &self.point)?;
        coordinates("velocity", &self.velocity)?;
        check::within("the normal's length", self.normal.norm(), 0.99..=1.01)?;
        check::non_negative("impact_speed", self.impact_speed).map(drop)
    }
}

impl<const D: usize> IntoVector<f32, D> for CharacterContact<D> {
    #[inline]
    fn into_vector(self) -> SVector<f32, D> {
        self.normal
    }
}

impl<const D: usize> Digest for CharacterContact<D> {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&[self.point, self.normal, self.velocity]).add(&self.surface);
        sum.add(&self.impact_speed).add(&self.character);
    }
}

/// What a character stands on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ground<const D: usize> {
    pub(crate) contact: CharacterContact<D>,
    /// The normal of the plane along which it sets off. On an edge, that is the tangent's, if it is not too steep.
    pub(crate) slope: SVector<f32, D>,
    /// The part of the ground's velocity that is no move of the world's: a conveyor's, or an engine's body's.
    pub(crate) belt: SVector<f32, D>,
    /// Whether it stands part way up a step, on something too steep to be floor.
    pub(crate) is_riser: bool,
}

springald_math::versioned!(Ground<const D> { contact, slope, belt, is_riser }, |saved: &Self| {
    coordinates("belt", &saved.belt)?;
    check::within("the slope's length", saved.slope.norm(), 0.99..=1.01)
});

impl<const D: usize> Digest for Ground<D> {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.contact).add(&[self.slope, self.belt]).add(&self.is_riser);
    }
}
