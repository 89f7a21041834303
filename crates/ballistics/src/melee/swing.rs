//! One attack, and what it has hit so far.

use super::blade::MeleeBlade;
use super::objects::ObjectScratch;
use super::search::{Search, Strike};
use crate::hitbox::{self, Hitbox, HitboxIndex, Hits};
use crate::impact::{Impact, Outcome, Struck};
use springald_math::internal::lanes::{Baseline, Simd};
use springald_math::{Checksum, Digest, InvalidValue};
use springald_physics::world::internal::Slab;
use springald_physics::world::{Cast, ObjectId, World};

/// One attack, which may last many ticks. It remembers what it has hit, and does not hit that again until it is
/// [restarted](Self::restart).
#[doc(alias = "Melee", alias = "Attack", alias = "Slash")]
#[derive(Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Swing<const D: usize> {
    memory: Memory,
    #[cfg_attr(feature = "serde", serde(skip))]
    scratch: ObjectScratch<D>,
}

/// What has been hit, in order.
#[derive(Debug, Default)]
struct Memory {
    objects: Vec<ObjectId>,
    victims: Vec<Victim>,
}

springald_math::versioned!(Memory as "Swing" { objects, victims });

/// Hitboxes that share one hit: their entity, their tag if that counts, and whether they are trigger zones.
type Victim = (u64, Option<u32>, bool);

fn victim<const D: usize>(hitbox: &Hitbox<D>) -> Victim {
    let tag = (hitbox.hits != Hits::OncePerEntity).then_some(hitbox.tag);
    (hitbox.entity, tag, hitbox.is_trigger)
}

impl<const D: usize> Swing<D> {
    /// An attack that has hit nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Forgets what it has hit: for the next attack, or for a beam that burns on every tick.
    pub fn restart(&mut self) {
        self.memory.objects.clear();
        self.memory.victims.clear();
    }

    /// Replaces `impacts` with what `blade` newly strikes in this tick: the earliest first, then the nearest the hilt.
    ///
    /// Each object is struck once, and each hitbox as its [`Hits`] say; neither through a wall. Nothing stops the blade.
    /// An impact's `position` is the nearest point of the blade's axis, and its `velocity` the blade's at the contact.
    /// Its `outcome` is `Triggered` for a trigger zone, and otherwise `Stopped`.
    ///
    /// # Errors
    ///
    /// The blade or a hitbox has a number out of range, or there are too many hitboxes. Nothing is then changed.
    pub fn sweep<W: World<D> + ?Sized>(
        &mut self,
        blade: &MeleeBlade<D>,
        world: &W,
        hitboxes: &[Hitbox<D>],
        impacts: &mut Vec<Impact<f32, D>>,
    ) -> Result<(), InvalidValue> {
        blade.validate().and(hitbox::validate(hitboxes))?;
        impacts.clear();
        let slab = Slab::of_cast::<<Baseline as Simd>::F32x8>(&blade.envelope());
        for (index, hitbox) in hitboxes.iter().enumerate() {
            let bounds = hitbox.swept_bounds([0.0, 1.0]);
            if slab.reaches(&bounds, 1.0)
                && let Some(span) = blade.span_near(&bounds)
            {
                impacts.extend(self.strike((blade, span), &world, (index, hitbox)));
            }
        }
        self.finish(blade, &world, hitboxes, impacts);
        Ok(())
    }

    /// As [`sweep`](Self::sweep), looking only at the hitboxes of `index` that are near the blade.
    ///
    /// # Errors
    ///
    /// The blade has a number out of range. Nothing is then changed.
    pub fn sweep_in<W: World<D> + ?Sized>(
        &mut self,
        blade: &MeleeBlade<D>,
        world: &W,
        index: &HitboxIndex<D>,
        impacts: &mut Vec<Impact<f32, D>>,
    ) -> Result<(), InvalidValue> {
        blade.validate()?;
        impacts.clear();
        let hitboxes = index.hitboxes();
        index.visit_along(&blade.envelope(), 1.0, &mut |place| {
            if let Some(span) = blade.span_near(&index.boxes()[place]) {
                impacts.extend(self.strike((blade, span), &world, (place, &hitboxes[place])));
            }
            1.0
        });
        self.finish(blade, &world, hitboxes, impacts);
        Ok(())
    }

    /// The first impact of a `span` of the blade on `hitbox`, the tick's `index`th, unless earlier ticks rule it out.
    fn strike(
        &self,
        (blade, span): (&MeleeBlade<D>, [f64; 2]),
        world: &dyn World<D>,
        (index, hitbox): (usize, &Hitbox<D>),
    ) -> Option<Impact<f32, D>> {
        if Some(hitbox.entity) == blade.wielder || !hitbox.layers.intersects(blade.targets) {
            return None;
        }
        let is_again = self.memory.victims.contains(&victim(hitbox));
        if is_again && hitbox.hits != Hits::EveryTime {
            return None;
        }
        let ask = &mut |cast: &Cast<D>| {
            let touch = hitbox.meet(cast, cast.moments);
            touch.map(|touch| touch.to_hit(cast, Default::default())).into()
        };
        let spans = [span];
        let mut search = Search::new(blade, &spans, ask);
        let mut first = search.first(0.0)?;
        // A contact that is left over from the last tick must end before another can begin.
        if is_again && first.moment == 0.0 {
            let [last, apart] = search.parting(0.0);
            first = (last < 1.0).then(|| search.first(apart))??;
        }
        let cover = |it: &Strike<D>| world.cast(&blade.sight(it.hit.point, it.moment));
        let Strike { hit, moment } = search.first_open(first, &cover)?;

        let hit = hitbox.describe(hit, moment, blade.dt.map(f64::from));
        let Impact { position, velocity, .. } = blade.impact(&hit, moment);
        let outcome = if hitbox.is_trigger { Outcome::Triggered } else { Outcome::Stopped };
        Some(Impact { position, outcome, ..hitbox.impact(index, &hit, moment, velocity) })
    }

    /// Adds the world's `impacts` to those on `hitboxes`, puts them in order, and keeps and remembers those that count.
    fn finish(
        &mut self,
        blade: &MeleeBlade<D>,
        world: &dyn World<D>,
        hitboxes: &[Hitbox<D>],
        impacts: &mut Vec<Impact<f32, D>>,
    ) {
        let Memory { objects, victims } = &mut self.memory;
        self.scratch.strike(blade, world, objects, impacts);
        let rank = |impact: &Impact<f32, D>| {
            let from_hilt = (impact.position - blade.ends_at(impact.fraction)[0]).norm();
            let place = match impact.struck {
                Struck::World { object, .. } => Ok(object),
                Struck::Hitbox { index, .. } => Err(index),
            };
            (from_hilt.to_bits(), place)
        };
        impacts.sort_unstable_by(|a, b| {
            a.fraction.total_cmp(&b.fraction).then_with(|| rank(a).cmp(&rank(b)))
        });
        impacts.retain(|impact| match impact.struck {
            Struck::World { object, .. } => {
                objects.push(object);
                true
            }
            Struck::Hitbox { index, .. } => {
                let hitbox = &hitboxes[index as usize];
                let is_new = !victims.contains(&victim(hitbox));
                victims.extend(is_new.then(|| victim(hitbox)));
                is_new || hitbox.hits == Hits::EveryTime
            }
        });
    }
}

impl Clone for Memory {
    springald_math::clone_fields!(objects, victims);
}

impl<const D: usize> Clone for Swing<D> {
    fn clone(&self) -> Self {
        Self { memory: self.memory.clone(), scratch: ObjectScratch::default() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.memory.clone_from(&source.memory);
    }
}

impl<const D: usize> Digest for Swing<D> {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.memory.objects).add(&self.memory.victims);
    }
}
