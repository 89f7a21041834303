//! A blast among hitboxes.

use super::cover::{Exposure, Viewpoint};
use super::falloff::multiplier;
use crate::hitbox::{self, Hitbox};
use springald_math::internal::{check, direction, is_finite};
use springald_math::{Checksum, Digest, IntoVector, InvalidValue, SVector};
use springald_physics::world::internal::coordinates;
use springald_physics::world::{Filter, Layers, MAX_COORDINATE, World};

const DEFAULT_SAMPLES: usize = 32;
const MAX_SAMPLES: usize = 4096;
const LENGTHS: core::ops::RangeInclusive<f64> = 0.0..=MAX_COORDINATE as f64;

/// An explosion that measures to each target's surface, is stopped by cover and knocks its victims back.
///
/// ```
/// use springald_ballistics::hitbox::Hitbox;
/// use springald_ballistics::physics::world::EmptyWorld;
/// use springald_ballistics::splash::{Blast, linear};
///
/// let tank = [Hitbox::cuboid(7, [6.0, 0.0, 0.0], [4.0, 1.0, 2.0])];
/// let blast = Blast::new([0.0, 0.0, 0.0], 4.0)?.with_knockback(800.0)?;
///
/// let mut victims = Vec::new();
/// blast.victims(linear(0.0), &EmptyWorld, &tank, &mut victims)?;
/// assert_eq!((victims[0].entity, victims[0].multiplier, victims[0].impulse.x), (7, 0.5, 400.0));
/// # Ok::<(), springald_ballistics::math::InvalidValue>(())
/// ```
#[doc(alias = "Explosion", alias = "RadialDamage", alias = "AddExplosionForce")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blast<const D: usize> {
    center: SVector<f32, D>,
    radius: f32,
    normal: Option<SVector<f32, D>>,
    knockback: f32,
    lift: f32,
    moment: f32,
    targets: Layers,
    cover: Filter,
    samples: usize,
}

/// What a [`Blast`] does to one entity.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Victim<const D: usize> {
    /// Whom it reached.
    pub entity: u64,
    /// The tag of the entity's nearest hitbox; the lowest on a tie.
    pub tag: u32,
    /// The nearest point of that hitbox; the blast's centre if that is inside.
    pub point: SVector<f32, D>,
    /// From the blast's centre to `point`.
    pub distance: f32,
    /// The fraction of the entity that cover does not hide, from 0 to 1, over all its hitboxes by size.
    pub exposure: f32,
    /// The falloff at `distance`, times `exposure`: multiply the damage by this.
    pub multiplier: f32,
    /// The [knockback](Blast::impulse) toward the middle of the nearest hitbox.
    pub impulse: SVector<f32, D>,
    middle: SVector<f32, D>,
    tally: Exposure,
}

impl<const D: usize> Blast<D> {
    /// A blast that reaches `radius` from `center`, with no knockback.
    pub fn new(center: impl IntoVector<f32, D>, radius: f32) -> Result<Self, InvalidValue> {
        const { assert!(D == 2 || D == 3, "a blast is in 2D or 3D") };
        let center = center.into_vector();
        coordinates("center", &center)?;
        Ok(Self {
            center,
            radius: check::positive("radius", radius)?,
            normal: None,
            knockback: 0.0,
            lift: 0.0,
            moment: 0.0,
            targets: Layers::ALL,
            cover: Filter::default(),
            samples: DEFAULT_SAMPLES,
        })
    }

    /// Says which side of a surface the blast is on: pass the normal of the hit that set it off.
    ///
    /// A mesh has no thickness, so without this a blast that lies exactly on one is taken to be above it
    /// or, on an upright wall, on whichever side rounding left it.
    pub fn with_normal(self, normal: impl IntoVector<f32, D>) -> Result<Self, InvalidValue> {
        Ok(Self { normal: Some(check::direction("normal", normal)?), ..self })
    }

    /// Sets the impulse, in N·s, on a victim whose multiplier is 1. A negative one pulls.
    pub fn with_knockback(self, knockback: f32) -> Result<Self, InvalidValue> {
        Ok(Self { knockback: check::finite("knockback", knockback)?, ..self })
    }

    /// Aims the knockback as if the blast were `lift` metres lower, to throw victims into the air.
    pub fn with_lift(self, lift: f32) -> Result<Self, InvalidValue> {
        Ok(Self { lift: check::within("lift", lift, LENGTHS)?, ..self })
    }

    /// Sets the blast off `fraction` of the way through the tick, when hitboxes have made that much of their motion.
    pub fn with_moment(self, fraction: f32) -> Result<Self, InvalidValue> {
        Ok(Self { moment: check::within("fraction", fraction, 0.0..=1.0)?, ..self })
    }

    /// Reaches only the hitboxes on these layers.
    #[must_use]
    pub fn with_targets(self, targets: Layers) -> Self {
        Self { targets, ..self }
    }

    /// Counts as cover only those of the world's objects that `filter` admits.
    #[must_use]
    pub fn with_cover(self, filter: impl Into<Filter>) -> Self {
        Self { cover: filter.into(), ..self }
    }

    /// Sets the rays that judge each hitbox's cover, from 1 to 4,096; 32 by default.
    pub fn with_samples(self, samples: usize) -> Result<Self, InvalidValue> {
        Ok(Self { samples: check::count("samples", samples, 1..=MAX_SAMPLES)?, ..self })
    }

    /// Replaces `victims` with each entity that has a hitbox within the radius, once, in order of entity.
    ///
    /// One that is wholly hidden is listed with an exposure of 0. The surface that the blast lies on is
    /// not cover for what is on its side, nor are other hitboxes; trigger zones are passed over. A falloff
    /// that is not finite counts as 0. Nothing is allocated once `victims` has grown.
    ///
    /// # Errors
    ///
    /// A hitbox is invalid, or there are too many. `victims` is then left as it was.
    pub fn victims<W: World<D> + ?Sized>(
        &self,
        falloff: impl Fn(f32) -> f32,
        world: &W,
        hitboxes: &[Hitbox<D>],
        victims: &mut Vec<Victim<D>>,
    ) -> Result<(), InvalidValue> {
        hitbox::validate(hitboxes)?;
        let targets = hitboxes
            .iter()
            .filter(|hitbox| !hitbox.is_trigger && hitbox.layers.intersects(self.targets))
            .map(|hitbox| hitbox.translated(hitbox.motion * self.moment));

        victims.clear();
        victims.extend(targets.clone().filter_map(|hitbox| self.reach(&hitbox)));
        // The middle settles a full tie, so that the order of the hitboxes cannot.
        victims.sort_unstable_by_key(|victim| {
            (
                victim.entity,
                victim.distance.to_bits(),
                victim.tag,
                victim.middle.data.0[0].map(f32::to_bits),
            )
        });
        victims.dedup_by_key(|victim| victim.entity);
        if victims.is_empty() {
            return Ok(());
        }

        let viewpoint = Viewpoint::new(&world, self.center, self.normal, self.cover);
        for hitbox in targets {
            if let Ok(index) = victims.binary_search_by_key(&hitbox.entity, |victim| victim.entity)
            {
                victims[index].tally += viewpoint.exposure(&hitbox, self.samples);
            }
        }
        for victim in victims {
            victim.exposure = victim.tally.fraction();
            victim.multiplier =
                multiplier(&falloff, victim.distance / self.radius) * victim.exposure;
            victim.impulse = self.impulse(victim.middle, victim.multiplier);
        }
        Ok(())
    }

    /// The knockback on something at `position` that takes `multiplier` of the blast, such as an item from
    /// [`splash`](super::splash): away from the centre, or up from exactly there. Zero if it is not finite.
    pub fn impulse(&self, position: impl IntoVector<f32, D>, multiplier: f32) -> SVector<f32, D> {
        let up = SVector::from_fn(|axis, _| if axis == 1 { 1.0 } else { 0.0 });
        let offset = position.into_vector() - self.center + up * self.lift;
        let impulse = direction(offset).unwrap_or(up) * (self.knockback * multiplier);
        if is_finite(&offset) && is_finite(&impulse) { impulse } else { SVector::zeros() }
    }

    fn reach(&self, hitbox: &Hitbox<D>) -> Option<Victim<D>> {
        let nearest =
            hitbox.closest_point(self.center).filter(|nearest| nearest.distance <= self.radius)?;
        let (point, distance) = if nearest.distance > 0.0 {
            (nearest.point, nearest.distance)
        } else {
            (self.center, 0.0)
        };
        Some(Victim {
            entity: hitbox.entity,
            tag: hitbox.tag,
            point,
            distance,
            exposure: 0.0,
            multiplier: 0.0,
            impulse: SVector::zeros(),
            middle: hitbox.center(),
            tally: Exposure::default(),
        })
    }
}

impl<const D: usize> Digest for Victim<D> {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.entity).add(&self.tag).add(&[self.point, self.impulse]);
        sum.add(&[self.distance, self.exposure, self.multiplier]);
    }
}
