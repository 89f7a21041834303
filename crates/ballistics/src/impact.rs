//! What a round hit, and what came of it.

use springald_math::internal::{convert, direction};
use springald_math::{Checksum, Digest, Real, SVector};
use springald_physics::world::{Hit, Material, ObjectId};

/// What was hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Struck {
    /// An object of the world.
    #[non_exhaustive]
    World {
        /// Which.
        object: ObjectId,
        /// Its triangle or segment.
        part: u32,
    },
    /// A hitbox.
    #[non_exhaustive]
    Hitbox {
        /// Whose it is.
        entity: u64,
        /// Which part of them.
        tag: u32,
        /// Its place in the tick's list.
        index: u32,
    },
}

/// What became of the round.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Outcome {
    /// Its flight ended here.
    Stopped,
    /// It bounced or ricocheted, and flew on.
    Bounced,
    /// It went through, and flew on.
    #[non_exhaustive]
    Pierced {
        /// How much it went through, in metres.
        thickness: f32,
    },
    /// It entered a trigger zone, and flew on untouched.
    Triggered,
}

/// A round meeting something.
#[doc(alias = "HitResult", alias = "CollisionEvent")]
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Impact<T: Real, const D: usize> {
    /// What it met.
    pub struck: Struck,
    /// What that is made of.
    pub material: Material,
    /// How far through the tick, from 0 to 1.
    pub fraction: f32,
    /// The round's centre.
    pub position: SVector<T, D>,
    /// The point of contact, on its surface.
    pub point: SVector<T, D>,
    /// Its unit normal there, facing the round.
    pub normal: SVector<T, D>,
    /// The round's velocity as it arrived.
    pub velocity: SVector<T, D>,
    /// What became of the round. An [`ImpactRule`](crate::round::ImpactRule), which decides that, sees `Stopped`.
    pub outcome: Outcome,
    /// As [`Hit::face_normal`]: that of the face itself, where a sphere meets an edge.
    pub face_normal: SVector<T, D>,
    /// `point` in the frame of the object or [hitbox](crate::hitbox::Hitbox::pose), where it stays as that moves.
    pub local_point: SVector<T, D>,
    /// The velocity of the surface at `point`. An instant shot knows no `dt`, and gives zero for a hitbox.
    pub surface_velocity: SVector<T, D>,
    /// For an impact from [`catch_up`](crate::hitbox::History::catch_up), the tick of which `fraction` is a part.
    /// Otherwise 0. It is neither compared nor digested, so a late round's impacts equal those of one on time.
    pub tick: f64,
}

impl<T: Real, const D: usize> Impact<T, D> {
    /// The object, if the world was hit.
    pub fn object(&self) -> Option<ObjectId> {
        if let Struck::World { object, .. } = self.struck { Some(object) } else { None }
    }

    /// The entity, if a hitbox was hit.
    pub fn entity(&self) -> Option<u64> {
        if let Struck::Hitbox { entity, .. } = self.struck { Some(entity) } else { None }
    }

    /// The tag, if a hitbox was hit.
    pub fn tag(&self) -> Option<u32> {
        if let Struck::Hitbox { tag, .. } = self.struck { Some(tag) } else { None }
    }

    /// The angle between the round's path and the surface, as that sees it: 0 when grazing, π/2 when head on.
    pub fn angle(&self) -> T {
        let heading = direction(self.velocity - self.surface_velocity);
        let sine = heading.map_or(T::ZERO, |heading| -heading.dot(&self.normal));
        springald_math::asin(if sine > T::ZERO { sine.min(T::ONE) } else { T::ZERO })
    }

    #[inline]
    pub(crate) fn on_world(hit: &Hit<D>, fraction: f32, velocity: SVector<T, D>) -> Self {
        Self {
            struck: Struck::World { object: hit.surface.object, part: hit.surface.part },
            material: hit.surface.material,
            fraction,
            position: convert(hit.center),
            point: convert(hit.point),
            normal: convert(hit.normal),
            velocity,
            outcome: Outcome::Stopped,
            face_normal: convert(hit.face_normal),
            local_point: convert(hit.local_point),
            surface_velocity: convert(hit.surface_velocity),
            tick: 0.0,
        }
    }
}

impl<T: Real, const D: usize> PartialEq for Impact<T, D> {
    fn eq(&self, other: &Self) -> bool {
        let compared = |it: &Self| {
            let vectors = [it.position, it.point, it.normal, it.velocity];
            let surface = [it.face_normal, it.local_point, it.surface_velocity];
            (it.struck, it.material, it.fraction, it.outcome, vectors, surface)
        };
        compared(self) == compared(other)
    }
}

impl Digest for Struck {
    fn digest(&self, sum: &mut Checksum) {
        match *self {
            Self::World { object, part } => sum.add(&(0_u8, object, part)),
            Self::Hitbox { entity, tag, index } => sum.add(&(1_u8, entity, tag, index)),
        };
    }
}

impl Digest for Outcome {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&match *self {
            Self::Stopped => (0_u8, 0.0),
            Self::Bounced => (1, 0.0),
            Self::Pierced { thickness } => (2, thickness),
            Self::Triggered => (3, 0.0),
        });
    }
}

impl<T: Real, const D: usize> Digest for Impact<T, D> {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.struck).add(&self.material).add(&self.fraction);
        sum.add(&[self.face_normal, self.local_point, self.surface_velocity]);
        sum.add(&[self.position, self.point, self.normal, self.velocity]).add(&self.outcome);
    }
}
