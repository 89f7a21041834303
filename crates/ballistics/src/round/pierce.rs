//! Going through things.

use super::bounce::{short_of, skin};
use super::flight::{Flight, Leg, Next};
use super::rule::Pierce;
use super::{Impact, Outcome};
use crate::hitbox::Hitbox;
use springald_math::internal::{convert, direction};
use springald_math::{Real, SVector};
use springald_physics::world::{Cast, Hit, MAX_COORDINATE, ObjectId, Objects, World};

/// The far side of a wall is looked for this many metres on.
const MAX_THICKNESS: f32 = 1000.0;

/// Shallower paths than this sine count as this steep when a clearance is turned into a distance.
const SHALLOWEST: f32 = 0.05;

/// A round on its way through an object: it goes straight and ignores that object, but meets everything else.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Passage {
    pub(crate) object: ObjectId,
    /// Metres to go.
    pub(crate) remaining: f32,
}

impl<T: Real, const D: usize, F, W: World<D> + ?Sized, R, U> Flight<'_, T, D, F, W, R, U> {
    /// `None` if the round has too little energy to get through.
    pub(super) fn pierce(
        &mut self,
        leg: &Leg<T, D>,
        hit: &Hit<D>,
        impact: Impact<T, D>,
        pierce: &Pierce,
        hitbox: Option<&Hitbox<D>>,
    ) -> Option<Next<T, D>> {
        let world = self.tick.scene.world;
        // Near the top of an arc the chord can be closing while the velocity is not.
        let is_closing = hitbox.is_some() || impact.velocity.dot(&impact.normal) < T::ZERO;
        let heading = direction(if is_closing {
            impact.velocity
        } else {
            convert(leg.cast.end - leg.cast.start)
        })?;
        let start = short_of(world, &leg.cast, hit.center);
        let travelled = (start - leg.cast.start).norm();

        let old = self
            .course
            .passage
            .map(|old| Passage { remaining: (old.remaining - travelled).max(0.0), ..old });

        let (thickness, passage) = match hitbox {
            Some(hitbox) => {
                let moment = self.tick.ticks_ahead + impact.fraction;
                (hitbox.thickness(convert(hit.point), convert(heading), moment) as f32, old)
            }
            None => {
                let heading = convert(heading);
                let (before, thickness) = ((hit.center - start).norm(), self.measure(hit, heading));
                let clearance = (leg.cast.radius + 2.0 * skin(&hit.center))
                    / (-heading.dot(&hit.normal)).max(SHALLOWEST);
                let remaining = (before + thickness.unwrap_or(0.0) + clearance).min(MAX_COORDINATE);
                // Of two objects that it is in, it stays straight until it is out of both.
                let longer = old.filter(|old| old.remaining > remaining);
                let passage = longer.unwrap_or(Passage { object: hit.surface.object, remaining });
                (thickness.unwrap_or(pierce.sheet_thickness), Some(passage))
            }
        };

        let loss = 2.0 * f64::from(pierce.resistance) * f64::from(thickness)
            / self.course.body.mass.as_f64();
        let squared_speed = convert::<T, f64, D>(impact.velocity).norm_squared() - loss;
        let speed = T::of(squared_speed.sqrt());
        if !(speed > T::ZERO && speed.is_finite()) {
            return None;
        }
        self.impacts.push(Impact { outcome: Outcome::Pierced { thickness }, ..impact });
        if hitbox.is_some() && loss == 0.0 {
            return Some(Next::Carry);
        }
        (self.course.body.position, self.course.body.velocity) = (convert(start), heading * speed);
        self.course.passage = passage;
        Some(Next::Fly)
    }

    /// How far it is through the object at `hit`: to where as many back faces have been crossed as front ones.
    /// `None` if it has no far side.
    fn measure(&mut self, hit: &Hit<D>, heading: SVector<f32, D>) -> Option<f32> {
        let start = hit.point + hit.normal * skin(&hit.point);
        let ray = Cast::ray(start, start + heading * MAX_THICKNESS)
            .with_filter(Objects::Only(hit.surface.object));
        self.tick.scene.world.cast_all(&ray.with_exits(), self.crossings);
        // If the ray slips past the edge that was hit, what it crosses later is some other wall.
        let entry = self
            .crossings
            .first()
            .filter(|entry| entry.distance * SHALLOWEST * SHALLOWEST <= skin(&hit.point))?;
        let mut depth = 0;
        let exit = self.crossings.iter().find(|crossing| {
            depth += if crossing.from_behind { -1 } else { 1 };
            depth <= 0
        })?;
        (!entry.from_behind).then_some(exit.distance - entry.distance)
    }
}
