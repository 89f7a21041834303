//! A wall that a round is in.

use springald_math::{Checksum, Digest};
use springald_physics::world::{Hit, Material, ObjectId};

/// The most walls that a round is in at once. It stops at the next.
pub(super) const MAX_WALLS: usize = 256;

/// A solid, a sheet or one wall of a mesh, which a round has been charged for and is not yet clear of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Wall {
    pub(super) object: ObjectId,
    /// Metres to go until the round is clear.
    pub(super) remaining: f32,
    /// Where it goes in. For a wall that moves, or from a version-1 snapshot, the whole object counts as the wall.
    pub(super) entry: Option<Face>,
    /// Where it comes out; `None` for a sheet.
    pub(super) exit: Option<Face>,
    /// For a wall that moves, how fast the round goes through it, in metres a second.
    pub(super) speed: Option<f32>,
}

springald_math::versioned!(Wall { object, remaining, entry, exit, speed });

/// One side of a wall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Face {
    pub(super) part: u32,
    pub(super) material: Material,
    /// Metres to go until the round's point of contact reaches it; negative once past.
    pub(super) distance: f32,
}

springald_math::versioned!(Face { part, material, distance });

impl Face {
    pub(super) fn new<const D: usize>(hit: &Hit<D>, distance: f32) -> Self {
        Self { part: hit.surface.part, material: hit.surface.material, distance }
    }

    /// Whether `hit` is on this very triangle or piece, given that it is on the object.
    pub(super) fn is_struck_by<const D: usize>(&self, hit: &Hit<D>) -> bool {
        self.part == hit.surface.part && self.material == hit.surface.material
    }

    /// Whether `hit`, which is `distance` ahead give or take `blur`, is on this piece or its neighbour in the face.
    pub(super) fn holds<const D: usize>(&self, hit: &Hit<D>, distance: f32, blur: f32) -> bool {
        self.is_struck_by(hit)
            || self.material == hit.surface.material && (distance - self.distance).abs() <= blur
    }
}

impl Wall {
    pub(super) fn faces(&self) -> impl Iterator<Item = &Face> {
        self.entry.iter().chain(&self.exit)
    }

    /// Whether it is a single face that stands still.
    pub(super) fn is_sheet(&self) -> bool {
        self.entry.is_some() && self.exit.is_none()
    }

    pub(super) fn may_be_made_of(&self, material: Material) -> bool {
        self.entry.is_none() || self.faces().any(|face| face.material == material)
    }

    #[cfg(feature = "serde")]
    pub(super) fn validate(&self) -> Result<(), springald_math::InvalidValue> {
        springald_physics::world::internal::length("passage", self.remaining)?;
        if let Some(speed) = self.speed {
            springald_math::internal::check::positive("speed", speed)?;
        }
        self.faces().try_for_each(|face| {
            springald_math::internal::check::finite("distance", face.distance).map(drop)
        })
    }
}

impl Digest for Wall {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.object).add(&self.remaining);
        for face in [self.entry, self.exit] {
            sum.add(&face.map(|face| (face.part, face.material, face.distance)));
        }
        self.speed.iter().for_each(|speed| speed.digest(sum));
    }
}
