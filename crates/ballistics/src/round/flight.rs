//! One round's tick: a chain of straight legs, each ending at an impact or at the end of the tick.
//!
//! Lone rounds, swarms, previews and catch-ups all fly through here, which is why they agree.

use super::bounce::{self, Arrival, Sliding, short_of};
use super::homing::Homing;
use super::lookahead::{Lookahead, StraightStep};
use super::memory::Memory;
use super::passage::Passage;
use super::rule::{Bounce, OnImpact, Pierce};
use super::status::Status;
use super::tick::Tick;
use super::wall::MAX_WALLS;
use crate::hitbox::Hitbox;
use crate::impact::{Impact, Outcome};
use springald_math::internal::{convert, direction, is_finite};
use springald_math::{Real, SVector};
use springald_physics::dynamics::Projectile;
use springald_physics::world::internal::Touching;
use springald_physics::world::{Cast, Hit, Layers};

const MAX_IMPACTS: usize = 1024;
const MAX_BOUNCES: usize = 64;

/// The part of a round that a flight reads and changes.
#[derive(Clone, Copy)]
pub(crate) struct Course<T: Real, const D: usize> {
    pub(crate) body: Projectile<T, D>,
    pub(crate) radius: f32,
    pub(crate) layers: Layers,
    pub(crate) shooter: Option<u64>,
    /// Whether it ended its last tick sliding or resting on a surface.
    pub(crate) is_supported: bool,
}

pub(crate) struct Flight<'a, T: Real, const D: usize> {
    pub(crate) tick: &'a Tick<'a, T, D>,
    /// The scene's rule, given this round's data.
    pub(crate) rule: &'a dyn Fn(&Impact<T, D>) -> OnImpact,
    pub(crate) course: Course<T, D>,
    pub(crate) memory: &'a mut Memory,
    pub(crate) impacts: &'a mut Vec<Impact<T, D>>,
    /// Room for looking through walls.
    pub(crate) crossings: &'a mut Vec<Hit<D>>,
    /// What the rule says of the next impact, if it has already been asked.
    pub(crate) response: Option<OnImpact>,
}

/// A straight piece of the path.
struct Leg<T: Real, const D: usize> {
    /// The fractions of the tick at which it starts and ends.
    span: [f32; 2],
    end: Projectile<T, D>,
    cast: Cast<D>,
    /// The first thing in the world that it hits.
    wall: Option<Hit<D>>,
    sliding: Option<Sliding<T, D>>,
}

/// What follows an impact.
enum Next<T: Real, const D: usize> {
    Stop,
    /// The leg goes on as it was.
    Carry,
    /// The course has changed, and forces take it from there.
    Fly,
    /// It moves along a surface at its new velocity.
    Slide(Sliding<T, D>),
}

/// The cast of a tick's first leg, outside any wall. It also finds what an edit has moved into the round.
#[inline(always)]
pub(crate) fn first_cast<const D: usize>(leg: Cast<D>) -> Cast<D> {
    leg.with_touching(Touching::Hits)
}

/// Whether `hit`, by a [`first_cast`], may be only an overlap that the round is leaving.
#[inline(always)]
pub(crate) fn is_overlap<const D: usize>(hit: &Hit<D>, radius: f32) -> bool {
    hit.fraction == 0.0 && radius > 0.0
}

/// The fraction of the tick at which a leg that covers `span` of it makes `hit`.
#[inline(always)]
fn moment<const D: usize>([start, end]: [f32; 2], hit: &Hit<D>) -> f32 {
    (start + (end - start) * hit.fraction).min(1.0)
}

/// The velocity at `hit`, between those at a leg's ends.
#[inline(always)]
fn arrival<T: Real, const D: usize>(
    [before, after]: [SVector<T, D>; 2],
    hit: &Hit<D>,
) -> SVector<T, D> {
    before + (after - before) * T::of(hit.fraction.into())
}

impl<T: Real, const D: usize> Impact<T, D> {
    /// The first impact of a round whose whole step, between these `velocities`, meets `wall` and no hitbox.
    #[inline(always)]
    pub(crate) fn ending_step(wall: &Hit<D>, velocities: [SVector<T, D>; 2]) -> Self {
        Self::on_world(wall, moment([0.0, 1.0], wall), arrival(velocities, wall))
    }
}

impl<T: Real, const D: usize> Flight<'_, T, D> {
    /// Flies the whole tick.
    pub(crate) fn fly(&mut self, homing: Option<&Homing>) -> Status {
        if let Some(homing) = homing.filter(|_| self.memory.walls.is_empty())
            && let Some([target, target_velocity]) = self.tick.locate(homing.target)
        {
            let body = &mut self.course.body;
            body.velocity = homing.steer(body, target, target_velocity, self.tick.dt);
        }
        if !self.memory.walls.is_empty() {
            let leg = self.plan(0.0, None);
            return self.follow(leg);
        }
        let Some(mut leg) = self.trace(0.0, None) else { return Status::OutOfBounds };
        leg.wall = self.tick.world.cast(&first_cast(leg.cast));
        self.begin(leg)
    }

    /// Flies the whole tick of a round that nothing guides, which has so many `moves` left. It is not cast if
    /// `lookahead` can prove the step free.
    pub(super) fn coast(&mut self, lookahead: &mut Lookahead<D>, moves: u32) -> Status {
        let Some(mut leg) = self.trace(0.0, None) else { return Status::OutOfBounds };
        let Tick { world, dt, .. } = *self.tick;
        let body = &self.course.body;
        let step = StraightStep { cast: &leg.cast, body, dt, moves };
        if !(leg.end.velocity == body.velocity && lookahead.clears(world, &step)) {
            leg.wall = world.cast(&first_cast(leg.cast));
        }
        self.begin(leg)
    }

    /// Flies the tick of a round whose plain step to `end` has already been taken, and found to hit `wall`.
    pub(crate) fn resume(
        &mut self,
        end: Projectile<T, D>,
        cast: Cast<D>,
        wall: Option<Hit<D>>,
    ) -> Status {
        self.begin(Leg { span: [0.0, 1.0], end, cast, wall, sliding: None })
    }

    /// Flies a tick whose first leg has had its [`first_cast`].
    #[inline(always)]
    fn begin(&mut self, leg: Leg<T, D>) -> Status {
        let planned = match leg.wall {
            Some(wall) if is_overlap(&wall, self.course.radius) => self.leave_overlap(&leg, &wall),
            _ => Some(leg),
        };
        let planned =
            if self.course.is_supported { planned.map(|leg| self.hold(leg)) } else { planned };
        self.follow(planned)
    }

    /// Moves a bouncing round out of `wall`. Gives the first leg again, which now meets only what it runs into.
    #[cold]
    fn leave_overlap(&mut self, leg: &Leg<T, D>, wall: &Hit<D>) -> Option<Leg<T, D>> {
        if wall.depth > 0.0
            && self.friction_on(wall).is_some()
            && let Some(position) = bounce::out_of_overlap(self.tick.world, &leg.cast)
        {
            self.course.body.position = convert(position);
        }
        self.plan(0.0, None)
    }

    /// For a supported round, a leg that goes nowhere if it is at rest; else `leg`.
    fn hold(&mut self, leg: Leg<T, D>) -> Leg<T, D> {
        let velocities = [self.course.body.velocity, leg.end.velocity];
        let friction = |hit: &Hit<D>| self.friction_on(hit);
        self.course.is_supported =
            bounce::is_held(self.tick.world, &leg.cast, velocities, self.tick.dt, &friction);
        if !self.course.is_supported {
            return leg;
        }
        self.course.body.velocity = SVector::zeros();
        let mut cast = leg.cast;
        cast.end = cast.start;
        Leg { end: self.course.body, cast, wall: None, ..leg }
    }

    /// The friction of a surface that the round touches, if the rule has it bounce there at any angle.
    fn friction_on(&self, hit: &Hit<D>) -> Option<f32> {
        let response = (self.rule)(&Impact::on_world(hit, 0.0, self.course.body.velocity));
        response.bounce.filter(|bounce| bounce.steepest >= 1.0).map(|bounce| bounce.friction)
    }

    /// The leg from here, `done` of the way through the tick; `None` if it would end out of range.
    fn plan(&mut self, done: f32, sliding: Option<Sliding<T, D>>) -> Option<Leg<T, D>> {
        let mut leg = self.trace(done, sliding)?;
        leg.wall = self.passage().with_world(|world| world.cast(&leg.cast));
        Some(leg)
    }

    /// That leg, before the world is asked what is on it.
    #[inline(always)]
    fn trace(&self, done: f32, sliding: Option<Sliding<T, D>>) -> Option<Leg<T, D>> {
        let Tick { forces, time, dt, .. } = self.tick;
        let course = &self.course;
        let mut end = course.body;
        let way_through = self.memory.way_through();
        let until = way_through.map_or(1.0, |distance| {
            (done + distance / (end.velocity.norm() * *dt).as_f32()).min(1.0)
        });
        let duration = *dt * T::of((until - done).into());
        if way_through.is_some() || sliding.is_some() {
            end.position += end.velocity * duration;
        } else {
            forces.integrate(&mut end, *time + *dt * T::of(done.into()), duration);
        }
        let cast =
            Cast::sphere(convert(course.body.position), convert(end.position), course.radius)
                .with_filter(course.layers)
                .with_touching(Touching::Exact);
        (cast.is_valid() && is_finite(&end.velocity)).then_some(Leg {
            span: [done, until],
            end,
            cast,
            wall: None,
            sliding,
        })
    }

    #[inline(always)]
    fn passage(&mut self) -> Passage<'_, D> {
        Passage {
            world: self.tick.world,
            walls: &mut self.memory.walls,
            crossings: self.crossings,
            radius: self.course.radius,
        }
    }

    fn follow(&mut self, mut planned: Option<Leg<T, D>>) -> Status {
        let age = self.course.body.time;
        let earlier_impacts = self.impacts.len();
        let mut bounces = 0;
        loop {
            let Some(leg) = &planned else { return Status::OutOfBounds };
            let room = &mut None;
            let Some((hit, hitbox)) = self.first_contact(leg, room) else {
                self.arrive(leg);
                if leg.span[1] == 1.0 {
                    break;
                }
                planned = self.plan(leg.span[1], None);
                continue;
            };
            let done = moment(leg.span, hit);
            let next = self.meet(leg, hit, hitbox, done);
            let time = age + self.tick.dt * T::of(done.into());
            bounces += usize::from(self.memory.walls.is_empty() && hitbox.is_none());
            let is_spent =
                bounces == MAX_BOUNCES || self.impacts.len() - earlier_impacts == MAX_IMPACTS;
            let sliding = match next {
                Next::Stop => {
                    self.course.body.time = time;
                    return Status::Stopped;
                }
                Next::Carry if is_spent => break,
                Next::Carry => continue,
                Next::Fly => None,
                Next::Slide(sliding) => Some(sliding),
            };
            if is_spent || done == 1.0 {
                break;
            }
            self.course.body.time = time;
            planned = self.plan(done, sliding);
        }
        self.course.body.time = age + self.tick.dt;
        if self.tick.bounds.contains(self.course.body.position) {
            Status::Flying
        } else {
            Status::OutOfBounds
        }
    }

    /// Moves to the end of a leg on which nothing stood in the way.
    fn arrive(&mut self, leg: &Leg<T, D>) {
        self.course.body = leg.end;
        match self.memory.way_through() {
            None => {}
            Some(distance) if leg.span[1] < 1.0 => self.passage().advance(distance, leg.cast.end),
            Some(_) => self.passage().end_tick(&leg.cast),
        }
    }

    /// The first thing on `leg` that has not been met yet, and its index if it is a hitbox. The world wins a tie.
    #[inline(always)]
    fn first_contact<'a>(
        &self,
        leg: &'a Leg<T, D>,
        room: &'a mut Option<(Hit<D>, usize)>,
    ) -> Option<(&'a Hit<D>, Option<usize>)> {
        if !self.tick.hitboxes.is_empty() {
            *room = self.first_hitbox(leg);
        }
        room.as_ref()
            .map(|(hit, index)| (hit, Some(*index)))
            .or(leg.wall.as_ref().map(|wall| (wall, None)))
    }

    fn first_hitbox(&self, leg: &Leg<T, D>) -> Option<(Hit<D>, usize)> {
        let mut first = None::<(Hit<D>, usize)>;
        let moments = leg.span.map(|fraction| self.tick.ticks_ahead + fraction);
        self.tick.hitboxes_near(&leg.cast, moments, |index| {
            let hitbox = &self.tick.hitboxes[index];
            if hitbox.layers.intersects(self.course.layers)
                && Some(hitbox.entity) != self.course.shooter
                && !self.memory.has_met(hitbox)
                && let Some(touch) = hitbox.meet(&leg.cast, moments)
                && leg.wall.is_none_or(|wall| (touch.fraction as f32) < wall.fraction)
                && first.is_none_or(|(hit, other)| {
                    (touch.fraction as f32, index) < (hit.fraction, other)
                })
            {
                let mut hit = touch.to_hit(&leg.cast, Default::default());
                // From inside, the hit is where the round is, not at the nearest way out.
                hit.point -= hit.normal * (hit.depth - leg.cast.radius).max(0.0);
                first = Some((hit, index));
            }
        });
        first
    }

    /// Records an impact and does what the rule says.
    #[inline(always)]
    fn meet(
        &mut self,
        leg: &Leg<T, D>,
        hit: &Hit<D>,
        hitbox: Option<usize>,
        done: f32,
    ) -> Next<T, D> {
        let velocity = arrival([self.course.body.velocity, leg.end.velocity], hit);
        let Some(index) = hitbox else {
            return self.respond(leg, hit, None, Impact::on_world(hit, done, velocity));
        };
        let hitbox = &self.tick.hitboxes[index];
        let impact = hitbox.impact(index, hit, done, velocity);
        let next = if hitbox.is_trigger {
            self.impacts.push(Impact { outcome: Outcome::Triggered, ..impact });
            Next::Carry
        } else {
            self.respond(leg, hit, Some(hitbox), impact)
        };
        // A round that stops needs no memory, and so allocates none.
        if !matches!(next, Next::Stop) {
            self.memory.meet(hitbox);
        }
        next
    }

    #[inline(always)]
    fn respond(
        &mut self,
        leg: &Leg<T, D>,
        hit: &Hit<D>,
        hitbox: Option<&Hitbox<D>>,
        impact: Impact<T, D>,
    ) -> Next<T, D> {
        let response = self.response.take().unwrap_or_else(|| (self.rule)(&impact));
        let bounced =
            response.bounce.and_then(|bounce| self.bounce(leg, hit, hitbox, impact, &bounce));
        if let Some(next) =
            bounced.or_else(|| self.pierce(leg, hit, hitbox, impact, &response.pierce?))
        {
            return next;
        }
        self.course.body.position = impact.position;
        self.course.body.velocity = impact.velocity;
        self.impacts.push(impact);
        Next::Stop
    }

    /// `None` if the round comes in too steeply to bounce.
    fn bounce(
        &mut self,
        leg: &Leg<T, D>,
        hit: &Hit<D>,
        hitbox: Option<&Hitbox<D>>,
        impact: Impact<T, D>,
        bounce: &Bounce,
    ) -> Option<Next<T, D>> {
        let arrival = Arrival {
            cast: &leg.cast,
            hit,
            velocity: impact.velocity,
            start_velocity: self.course.body.velocity,
            end_velocity: leg.end.velocity,
            ticks: leg.span[1] - leg.span[0],
            dt: self.tick.dt,
            sliding: leg.sliding,
            hitbox_velocity: hitbox.map(|hitbox| convert(hitbox.motion) / self.tick.dt),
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
            return Some(Next::Slide(sliding));
        }
        if !self.memory.walls.is_empty() {
            let position = convert(self.course.body.position);
            self.passage().turn(hit.distance, position, convert(departure.velocity));
        }
        self.impacts.push(Impact { outcome: Outcome::Bounced, ..impact });
        Some(Next::Fly)
    }

    /// `None` if the round has too little energy to get through.
    fn pierce(
        &mut self,
        leg: &Leg<T, D>,
        hit: &Hit<D>,
        hitbox: Option<&Hitbox<D>>,
        impact: Impact<T, D>,
        pierce: &Pierce,
    ) -> Option<Next<T, D>> {
        // Near the top of an arc the chord can be closing while the velocity is not.
        let is_closing = hitbox.is_some() || impact.velocity.dot(&impact.normal) < T::ZERO;
        let heading = direction(if is_closing {
            impact.velocity
        } else {
            convert(leg.cast.end - leg.cast.start)
        })?;
        let mut far_side = None;
        let thickness = match hitbox {
            Some(hitbox) => {
                let moment = self.tick.ticks_ahead + impact.fraction;
                hitbox.thickness(convert(hit.point), convert(heading), moment) as f32
            }
            None if self.memory.walls.len() == MAX_WALLS => return None,
            None => {
                far_side = self.passage().far_side(hit, convert(heading));
                far_side.as_ref().map_or(pierce.sheet_thickness, |far| far.thickness)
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

        let mut passage = self.passage();
        let start = passage.with_world(|world| short_of(world, &leg.cast, hit.center));
        passage.advance((start - leg.cast.start).norm(), start);
        if hitbox.is_none() {
            passage.enter(hit, far_side.as_ref(), (hit.center - start).norm(), convert(heading));
        }
        self.course.body.position = convert(start);
        self.course.body.velocity = heading * speed;
        Some(Next::Fly)
    }
}
