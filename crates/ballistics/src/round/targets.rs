//! Which hitbox a leg of a flight meets first.

use super::bounce::skin;
use super::flight::Flight;
use crate::hitbox::{Hitbox, Hits};
use crate::impact::{Impact, Outcome, Struck};
use springald_math::Real;
use springald_physics::world::internal::Touch;
use springald_physics::world::{Cast, Hit};

/// A round that pierces is set back by two skins. Within this many, it has not yet left what it went into.
const ENTERING_SKINS: f32 = 4.0;

/// A contact with a hitbox.
#[derive(Clone, Copy)]
pub(super) struct Target<const D: usize> {
    pub(super) hit: Hit<D>,
    /// Its place in the tick's list.
    pub(super) index: usize,
    /// Whether it is the round's proximity fuse that has reached it.
    pub(super) is_fuse: bool,
}

impl<T: Real, const D: usize> Flight<'_, T, D> {
    /// The first hitbox that `cast` meets before `wall`. The round has had `impacts` so far in this tick.
    pub(super) fn first_hitbox(
        &self,
        cast: &Cast<D>,
        wall: Option<&Hit<D>>,
        impacts: &[Impact<T, D>],
    ) -> Option<Target<D>> {
        let mut sensor = *cast;
        sensor.radius += self.course.proximity;
        self.first_of(cast, &sensor, wall, |index, hitbox| {
            if self.memory.has_met(hitbox) {
                return None;
            }
            let is_again = |impact: &Impact<T, D>| {
                impact.outcome != Outcome::Bounced
                    && matches!(impact.struck, Struck::Hitbox { index: other, .. } if other as usize == index)
            };
            let has_entered = hitbox.hits == Hits::EveryTime && self.memory.has_part(hitbox);
            if has_entered && (impacts.iter().any(is_again) || self.is_in(hitbox, cast)) {
                return None;
            }
            let sensed = self.sense(hitbox, &sensor).map(|touch| (touch, true));
            sensed.or_else(|| Some((self.touch(hitbox, cast)?, false)))
        })
    }

    /// The first hitbox that a round could lie on, which `cast` meets before `wall`.
    pub(super) fn first_support(&self, cast: &Cast<D>, wall: Option<&Hit<D>>) -> Option<Target<D>> {
        self.first_of(cast, cast, wall, |_, hitbox| {
            hitbox.is_wall().then(|| self.touch(hitbox, cast))?.map(|touch| (touch, false))
        })
    }

    /// The earliest of what `meet` finds: a contact of `cast`, or if it says so of the wider `sensor`.
    #[inline(always)]
    fn first_of(
        &self,
        cast: &Cast<D>,
        sensor: &Cast<D>,
        wall: Option<&Hit<D>>,
        meet: impl Fn(usize, &Hitbox<D>) -> Option<(Touch<D>, bool)>,
    ) -> Option<Target<D>> {
        let mut first = None::<(Touch<D>, usize, bool)>;
        self.tick.hitboxes_near(sensor, self.tick.hitbox_moments(cast), |index| {
            let hitbox = &self.tick.hitboxes[index];
            if hitbox.layers.intersects(self.course.layers)
                && Some(hitbox.entity) != self.course.shooter
                && let Some((touch, is_fuse)) = meet(index, hitbox)
                && wall.is_none_or(|wall| (touch.fraction as f32) < wall.fraction)
                && first.is_none_or(|(earlier, other, _)| {
                    (touch.fraction as f32, index) < (earlier.fraction as f32, other)
                })
            {
                first = Some((touch, index, is_fuse));
            }
        });
        let (touch, index, is_fuse) = first?;
        let cast = if is_fuse { sensor } else { cast };
        let mut hit = touch.to_hit(cast, Default::default());
        // From inside, the hit is where the round is, not at the nearest way out.
        hit.point -= hit.normal * (hit.depth - cast.radius).max(0.0);
        let moment = self.tick.hitbox_moments(&cast.during(0.0, cast.moment_of(&hit)))[1];
        let dt = (!self.tick.is_instant).then(|| self.tick.dt.as_f64());
        Some(Target { hit: self.tick.hitboxes[index].describe(hit, moment, dt), index, is_fuse })
    }

    fn touch(&self, hitbox: &Hitbox<D>, cast: &Cast<D>) -> Option<Touch<D>> {
        let moments = self.tick.hitbox_moments(cast);
        if hitbox.is_wall() { hitbox.block(cast, moments) } else { hitbox.meet(cast, moments) }
    }

    /// Where the round's fuse, which reaches as far as `sensor`, finds `hitbox` in plain sight.
    fn sense(&self, hitbox: &Hitbox<D>, sensor: &Cast<D>) -> Option<Touch<D>> {
        if self.course.proximity == 0.0 || hitbox.is_trigger {
            return None;
        }
        let touch = hitbox.meet(sensor, self.tick.hitbox_moments(sensor))?;
        let hit = touch.to_hit(sensor, Default::default());
        let moment = sensor.moment_of(&hit);
        let sight = Cast::ray(hit.center, hit.point).with_filter(sensor.filter);
        let is_inside = hit.depth >= sensor.radius;
        (is_inside || !self.tick.world.is_blocked(&sight.during(moment, moment))).then_some(touch)
    }

    fn is_in(&self, hitbox: &Hitbox<D>, cast: &Cast<D>) -> bool {
        let [moment, _] = self.tick.hitbox_moments(cast);
        let radius = cast.radius + ENTERING_SKINS * skin(&cast.start);
        hitbox.meet(&Cast::sphere(cast.start, cast.start, radius), [moment; 2]).is_some()
    }
}
