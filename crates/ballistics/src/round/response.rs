//! What a round does at each impact of a flight.

use super::bounce::{self, Arrival, Sliding};
use super::carrier::Carrier;
use super::flight::{Flight, Leg, arrival};
use super::passage::Progress;
use super::reach::Reach;
use super::rule::{Bounce, OnImpact, Pierce};
use super::targets::Target;
use super::wall::MAX_WALLS;
use crate::hitbox::Hitbox;
use crate::impact::{Impact, Outcome};
use springald_math::internal::{convert, direction};
use springald_math::{Real, SVector};
use springald_physics::world::Hit;

/// What follows an impact.
pub(super) enum Next<T: Real, const D: usize> {
    Stop,
    /// The leg goes on as it was.
    Carry,
    /// The course has changed, and forces take it from there.
    Fly,
    /// It moves along a surface at its new velocity.
    Slide {
        sliding: Sliding<T, D>,
        /// If so, from where and when the leg began.
        has_lain: bool,
    },
}

/// An impact that is being dealt with.
struct Meeting<'a, T: Real, const D: usize> {
    leg: &'a Leg<T, D>,
    hit: &'a Hit<D>,
    hitbox: Option<&'a Hitbox<D>>,
    impact: Impact<T, D>,
}

impl<T: Real, const D: usize> Flight<'_, T, D> {
    /// Records an impact on the world, and does what the rule says.
    #[inline(always)]
    pub(super) fn meet_wall(&mut self, leg: &Leg<T, D>, hit: &Hit<D>) -> Next<T, D> {
        let velocity = arrival([self.course.body.velocity, leg.end.velocity], hit);
        let impact = Impact::on_world(hit, leg.cast.moment_of(hit), velocity);
        self.respond(&Meeting { leg, hit, hitbox: None, impact })
    }

    /// The same for a hitbox.
    pub(super) fn meet_target(&mut self, leg: &Leg<T, D>, target: &Target<D>) -> Next<T, D> {
        let Target { ref hit, index, is_fuse } = *target;
        let hitbox = &self.tick.hitboxes[index];
        let velocity = arrival([self.course.body.velocity, leg.end.velocity], hit);
        let impact = hitbox.impact(index, hit, leg.cast.moment_of(hit), velocity);
        let next = if hitbox.is_trigger {
            self.impacts.push(Impact { outcome: Outcome::Triggered, ..impact });
            Next::Carry
        } else if is_fuse {
            self.stop(impact)
        } else {
            self.respond(&Meeting { leg, hit, hitbox: Some(hitbox), impact })
        };
        // A round that stops needs no memory, and so allocates none. One that slides has reported nothing.
        if matches!(next, Next::Carry | Next::Fly) {
            let has_bounced = self.impacts.last().is_some_and(|it| it.outcome == Outcome::Bounced);
            self.memory.meet(hitbox, has_bounced);
        }
        next
    }

    /// The surface of `hit`, which is made at `moment` on the world or on `hitbox`.
    pub(super) fn carrier<'a>(
        &self,
        hit: &'a Hit<D>,
        hitbox: Option<&Hitbox<D>>,
        moment: f32,
    ) -> Carrier<'a, D> {
        let motion = match hitbox {
            None => self.tick.world.motion_of(hit.surface.object),
            Some(hitbox) => self.tick.hitbox_motion(hitbox),
        };
        Carrier { hit, motion, moment, dt: self.tick.dt.as_f64() }
    }

    #[inline(always)]
    fn respond(&mut self, meeting: &Meeting<'_, T, D>) -> Next<T, D> {
        let OnImpact { bounce, pierce } =
            self.response.take().unwrap_or_else(|| (self.rule)(&meeting.impact));
        let bounced = bounce.and_then(|bounce| self.bounce(meeting, &bounce));
        let next = bounced.or_else(|| self.pierce(meeting, &pierce?));
        next.unwrap_or_else(|| self.stop(meeting.impact))
    }

    #[inline(always)]
    fn stop(&mut self, impact: Impact<T, D>) -> Next<T, D> {
        self.course.body.position = impact.position;
        self.course.body.velocity = impact.velocity;
        self.impacts.push(impact);
        Next::Stop
    }

    /// How far the round has come along the leg by the impact, given the `distance`.
    fn progress(&self, meeting: &Meeting<'_, T, D>, distance: f32) -> Progress {
        let moment = meeting.impact.fraction;
        let seconds = (moment - meeting.leg.cast.moments[0]) * self.tick.dt.as_f32();
        Progress { distance, seconds, moment }
    }

    /// `None` if the round comes in too steeply to bounce.
    fn bounce(&mut self, meeting: &Meeting<'_, T, D>, bounce: &Bounce) -> Option<Next<T, D>> {
        let Meeting { leg, hit, hitbox, impact } = *meeting;
        let arrival = Arrival {
            cast: &leg.cast,
            surface: self.carrier(hit, hitbox, impact.fraction),
            velocity: impact.velocity,
            start_velocity: self.course.body.velocity,
            end_velocity: leg.end.velocity,
            sliding: leg.sliding,
            can_lean: hitbox.is_none_or(Hitbox::is_wall),
        };
        let departure =
            self.passage().with_world(|world| bounce::respond(world, &arrival, bounce))?;
        self.course.body.velocity = departure.velocity;
        self.course.is_supported = departure.sliding.is_some();
        if let Some(position) = departure.position {
            self.course.body.position = convert(position);
        }
        if let Some(sliding) = departure.sliding {
            self.memory.walls.clear();
            return Some(Next::Slide { sliding, has_lain: departure.has_lain });
        }
        if !self.memory.walls.is_empty() {
            let position = convert(self.course.body.position);
            let progress = self.progress(meeting, hit.distance);
            self.passage().turn(progress, position, convert(departure.velocity));
        }
        self.impacts.push(Impact { outcome: Outcome::Bounced, ..impact });
        Some(Next::Fly)
    }

    /// `None` if the round has too little energy to get through.
    fn pierce(&mut self, meeting: &Meeting<'_, T, D>, pierce: &Pierce) -> Option<Next<T, D>> {
        let Meeting { leg, hit, hitbox, impact } = *meeting;
        let moment = impact.fraction;
        // A wall that moves is pierced in its own frame.
        let surface = self.carrier(hit, hitbox, moment);
        let moves = hitbox.is_none() && surface.motion.is_some();
        let carried = if moves { surface.velocity() } else { SVector::zeros() };
        let relative = impact.velocity - carried;
        // Near the top of an arc the chord can be closing while the velocity is not.
        let heading = direction(if hitbox.is_some() || relative.dot(&impact.normal) < T::ZERO {
            relative
        } else if moves {
            -impact.normal
        } else {
            convert(leg.cast.end - leg.cast.start)
        })?;
        let mut far_side = None;
        let thickness = match hitbox {
            Some(hitbox) => {
                let [_, moment] = self.tick.hitbox_moments(&leg.cast.during(0.0, moment));
                hitbox.thickness(convert(hit.point), convert(heading), moment) as f32
            }
            None if self.memory.walls.len() == MAX_WALLS => return None,
            None => {
                far_side = self.passage().far_side(hit, convert(heading), moment);
                far_side.as_ref().map_or(pierce.sheet_thickness, |far| far.thickness)
            }
        };

        let loss = 2.0 * f64::from(pierce.resistance) * f64::from(thickness)
            / self.course.body.mass.as_f64();
        let speed = T::of((convert::<T, f64, D>(relative).norm_squared() - loss).sqrt());
        if !(speed > T::ZERO && speed.is_finite()) {
            return None;
        }
        self.impacts.push(Impact { outcome: Outcome::Pierced { thickness }, ..impact });
        if hitbox.is_some() && loss == 0.0 {
            return Some(Next::Carry);
        }

        let start = self.passage().with_world(|world| {
            let reach = Reach::new(world, &leg.cast, moment);
            if moves { reach.off(&surface) } else { reach.short_of(hit.center) }
        });
        if !self.memory.walls.is_empty() {
            let progress = self.progress(meeting, (start - leg.cast.start).norm());
            self.passage().advance(progress, start);
        }
        let mut passage = self.passage();
        if moves {
            let before = (start - hit.center).dot(&hit.normal).max(0.0);
            passage.enter_moving(hit, far_side.as_ref(), before, convert(heading * speed));
        } else if hitbox.is_none() {
            passage.enter(hit, far_side.as_ref(), (hit.center - start).norm(), convert(heading));
        }
        self.course.body.position = convert(start);
        self.course.body.velocity = if moves { carried + heading * speed } else { heading * speed };
        Some(Next::Fly)
    }
}
