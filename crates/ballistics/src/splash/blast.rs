//! A blast among hitboxes.

use super::cover::{Exposure, Viewpoint};
use super::falloff::multiplier;
use crate::hitbox::{self, Hitbox, HitboxIndex};
use crate::impact::Impact;
use crate::upright::Upright;
use springald_math::internal::{check, convert, direction, is_finite};
use springald_math::{Aabb, Checksum, Digest, IntoVector, InvalidValue, SVector};
use springald_physics::world::internal::{Frozen, coordinates};
use springald_physics::world::{Filter, Layers, MAX_COORDINATE, World};

const DEFAULT_SAMPLES: usize = 32;
const MAX_SAMPLES: usize = 4096;
const LENGTHS: core::ops::RangeInclusive<f64> = 0.0..=MAX_COORDINATE as f64;

/// Covers the rounding of a distance and of the box round a blast, as a fraction of its radius and coordinates.
const ROUNDING: f32 = 4.0 * f32::EPSILON;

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
    upright: Upright<D>,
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
            upright: Upright::WORLD,
            knockback: 0.0,
            lift: 0.0,
            moment: 0.0,
            targets: Layers::ALL,
            cover: Filter::default(),
            samples: DEFAULT_SAMPLES,
        })
    }

    /// The blast of a round that goes off as it hits: where the round then is, on [its side](Self::with_normal) of what
    /// it met, and at that [moment](Self::with_moment) of the tick.
    ///
    /// The fraction of an [instant shot](crate::hitbox::hitscan) is of its range, so give that blast a moment of 0.
    pub fn at_impact(impact: &Impact<f32, D>, radius: f32) -> Result<Self, InvalidValue> {
        Self::new(impact.position, radius)?.with_normal(impact.normal)?.with_moment(impact.fraction)
    }

    /// Where it goes off.
    pub fn center(&self) -> SVector<f32, D> {
        self.center
    }

    /// Says which side of a surface the blast is on: pass the normal of the hit that set it off.
    ///
    /// A mesh has no thickness, so without this a blast that lies exactly on one is taken to be above it
    /// or, on an upright wall, on whichever side rounding left it.
    pub fn with_normal(self, normal: impl IntoVector<f32, D>) -> Result<Self, InvalidValue> {
        Ok(Self { normal: Some(check::direction("normal", normal)?), ..self })
    }

    /// Says which way is up, at any length: for the lift, and for which side of a floor is above it. The default is +Y.
    pub fn with_up(self, up: impl IntoVector<f32, D>) -> Result<Self, InvalidValue> {
        Ok(Self { upright: Upright::new(up.into_vector())?, ..self })
    }

    /// Sets the impulse, in N·s, on a victim whose multiplier is 1. A negative one pulls.
    pub fn with_knockback(self, knockback: f32) -> Result<Self, InvalidValue> {
        Ok(Self { knockback: check::finite("knockback", knockback)?, ..self })
    }

    /// Aims the knockback as if the blast were `lift` metres lower, to throw victims into the air.
    pub fn with_lift(self, lift: f32) -> Result<Self, InvalidValue> {
        Ok(Self { lift: check::within("lift", lift, LENGTHS)?, ..self })
    }

    /// Sets the blast off `fraction` of the way through the tick, when hitboxes and cover have made that much of their motion.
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
        let bounds = self.bounds();
        let near =
            hitboxes.iter().filter(|hitbox| hitbox.swept_bounds([self.moment; 2]).touches(&bounds));
        victims.clear();
        victims.extend(near.filter_map(|hitbox| self.reach(hitbox)));
        if let Some(viewpoint) = self.choose(&world, victims) {
            for hitbox in hitboxes {
                let place = victims.binary_search_by_key(&hitbox.entity, |victim| victim.entity);
                if let Ok(place) = place {
                    self.expose(&mut victims[place], hitbox, &viewpoint);
                }
            }
        }
        victims.iter_mut().for_each(|victim| self.judge(victim, &falloff));
        Ok(())
    }

    /// The same [`victims`](Blast::victims), found without looking at the hitboxes that are far away.
    pub fn victims_in<W: World<D> + ?Sized>(
        &self,
        falloff: impl Fn(f32) -> f32,
        world: &W,
        index: &HitboxIndex<D>,
        victims: &mut Vec<Victim<D>>,
    ) {
        let hitboxes = index.hitboxes();
        victims.clear();
        index.visit_touching(&self.bounds(), &mut |near| {
            victims.extend(self.reach(&hitboxes[near]))
        });
        let Some(viewpoint) = self.choose(&world, victims) else { return };
        for victim in victims {
            for part in index.parts_of(victim.entity) {
                self.expose(victim, &hitboxes[part], &viewpoint);
            }
            self.judge(victim, &falloff);
        }
    }

    /// The knockback on something at `position` that takes `multiplier` of the blast, such as an item from
    /// [`splash`](super::splash): away from the centre, or up from exactly there. Zero if it is not finite.
    pub fn impulse(&self, position: impl IntoVector<f32, D>, multiplier: f32) -> SVector<f32, D> {
        let up: SVector<f32, D> = convert(self.upright.up());
        let offset = position.into_vector() - self.center + up * self.lift;
        let impulse = direction(offset).unwrap_or(up) * (self.knockback * multiplier);
        if is_finite(&offset) && is_finite(&impulse) { impulse } else { SVector::zeros() }
    }

    /// A box that touches whatever is within the radius.
    fn bounds(&self) -> Aabb<f32, D> {
        let reach = self.radius + (self.radius + self.center.amax()) * ROUNDING;
        Aabb::around(self.center, [reach; D])
    }

    /// `hitbox` as it stands when the blast goes off, if it is one that the blast can hurt.
    fn target(&self, hitbox: &Hitbox<D>) -> Option<Hitbox<D>> {
        (!hitbox.is_trigger && hitbox.layers.intersects(self.targets))
            .then(|| hitbox.at(self.moment))
    }

    fn reach(&self, hitbox: &Hitbox<D>) -> Option<Victim<D>> {
        let hitbox = self.target(hitbox)?;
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

    /// Keeps each entity's nearest hitbox, in order of entity. If there are any, gives the place to look at them from.
    fn choose<'a>(
        &self,
        world: &'a dyn World<D>,
        victims: &mut Vec<Victim<D>>,
    ) -> Option<Viewpoint<'a, D>> {
        // The points settle a full tie, so that the order of the hitboxes cannot.
        victims.sort_unstable_by_key(|victim| {
            let points =
                [victim.middle, victim.point].map(|point| point.data.0[0].map(f32::to_bits));
            (victim.entity, victim.distance.to_bits(), victim.tag, points)
        });
        victims.dedup_by_key(|victim| victim.entity);
        let world = Frozen { world, moment: self.moment };
        (!victims.is_empty())
            .then(|| Viewpoint::new(world, self.center, self.normal, self.upright, self.cover))
    }

    /// Counts how much can be seen of one of `victim`'s hitboxes.
    fn expose(&self, victim: &mut Victim<D>, hitbox: &Hitbox<D>, viewpoint: &Viewpoint<'_, D>) {
        if let Some(hitbox) = self.target(hitbox) {
            victim.tally += viewpoint.exposure(&hitbox, self.samples);
        }
    }

    /// Works out the harm, once all of `victim`'s hitboxes have been counted.
    fn judge(&self, victim: &mut Victim<D>, falloff: &impl Fn(f32) -> f32) {
        victim.exposure = victim.tally.fraction();
        victim.multiplier = multiplier(falloff, victim.distance / self.radius) * victim.exposure;
        victim.impulse = self.impulse(victim.middle, victim.multiplier);
    }
}

impl<const D: usize> Digest for Victim<D> {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.entity).add(&self.tag).add(&[self.point, self.impulse]);
        sum.add(&[self.distance, self.exposure, self.multiplier]);
    }
}
