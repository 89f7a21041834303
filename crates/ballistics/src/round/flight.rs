//! One round's tick: a chain of straight legs, each ending at an impact or at the end of the tick.
//!
//! Lone rounds, swarms, previews and catch-ups all fly through here, which is why they agree.

use super::bounce::{self, Sliding};
use super::carrier::Carrier;
use super::homing::Homing;
use super::lookahead::{Lookahead, StraightStep};
use super::memory::Memory;
use super::passage::{Passage, Progress};
use super::reach::{self, Reach};
use super::response::Next;
use super::rule::OnImpact;
use super::status::Status;
use super::tick::Tick;
use super::wall::Wall;
use crate::impact::Impact;
use springald_math::internal::{convert, direction, is_finite};
use springald_math::{Real, SVector};
use springald_physics::dynamics::Projectile;
use springald_physics::world::internal::{Touching, is_among_movers};
use springald_physics::world::{Cast, Hit, Layers};

const MAX_IMPACTS: usize = 1024;
const MAX_BOUNCES: usize = 64;

/// A path that strays by no more than this many skins from a straight one crosses a sheet where that does.
const MOST_STRAY: f32 = 0.25;

/// The part of a round that a flight reads and changes.
#[derive(Clone, Copy)]
pub(crate) struct Course<T: Real, const D: usize> {
    pub(crate) body: Projectile<T, D>,
    pub(crate) radius: f32,
    pub(crate) proximity: f32,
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
    /// Whether it has found that its supports hold it still.
    pub(crate) is_held: bool,
}

/// A straight piece of the path.
pub(super) struct Leg<T: Real, const D: usize> {
    pub(super) end: Projectile<T, D>,
    /// Its moments are the fractions of the tick at which the leg starts and ends.
    pub(super) cast: Cast<D>,
    /// The first thing in the world that it hits.
    wall: Option<Hit<D>>,
    pub(super) sliding: Option<Sliding<T, D>>,
}

/// The cast of a tick's first leg, outside any wall. It also finds what an edit has moved into the round.
#[inline(always)]
pub(crate) fn first_cast<const D: usize>(leg: Cast<D>) -> Cast<D> {
    leg.with_touching(Touching::Hits).during(0.0, 1.0)
}

/// Whether `hit`, by a [`first_cast`], may be only an overlap that the round is leaving.
#[inline(always)]
pub(crate) fn is_overlap<const D: usize>(hit: &Hit<D>, radius: f32) -> bool {
    hit.fraction == 0.0 && radius > 0.0
}

/// The velocity at `hit`, between those at a leg's ends.
#[inline(always)]
pub(super) fn arrival<T: Real, const D: usize>(
    [before, after]: [SVector<T, D>; 2],
    hit: &Hit<D>,
) -> SVector<T, D> {
    before + (after - before) * T::of(hit.fraction.into())
}

impl<T: Real, const D: usize> Impact<T, D> {
    /// The first impact of a round whose whole step, between these `velocities`, meets `wall` and no hitbox.
    #[inline(always)]
    pub(crate) fn ending_step(wall: &Hit<D>, velocities: [SVector<T, D>; 2]) -> Self {
        Self::on_world(wall, wall.fraction.min(1.0), arrival(velocities, wall))
    }
}

impl<T: Real, const D: usize> Flight<'_, T, D> {
    /// Turns the round toward its target, as the tick starts.
    pub(super) fn steer(&mut self, homing: &Homing) {
        if self.memory.walls.is_empty()
            && let Some([target, target_velocity]) = self.tick.locate(homing.target)
        {
            let body = &mut self.course.body;
            body.velocity = homing.steer(body, target, target_velocity, self.tick.dt);
        }
    }

    /// Flies the whole tick.
    pub(crate) fn fly(&mut self) -> Status {
        let Some(leg) = &mut self.trace(0.0, None) else { return Status::OutOfBounds };
        if !self.memory.walls.is_empty() {
            self.look_along(leg);
            return self.follow(leg);
        }
        leg.wall = self.tick.world.cast(&first_cast(leg.cast));
        self.begin(leg)
    }

    /// Flies the whole tick of a round that nothing guides, which has so many `moves` left. It is not cast if
    /// `lookahead` can prove the step free.
    pub(super) fn coast(&mut self, lookahead: &mut Lookahead<D>, moves: u32) -> Status {
        let Some(leg) = &mut self.trace(0.0, None) else { return Status::OutOfBounds };
        let Tick { world, dt, .. } = *self.tick;
        let body = &self.course.body;
        let step = StraightStep { cast: &leg.cast, body, dt, moves };
        if !(leg.end.velocity == body.velocity && lookahead.clears(world, &step)) {
            leg.wall = world.cast(&first_cast(leg.cast));
        }
        self.begin(leg)
    }

    /// Flies the tick of a round whose plain step to `end` has already been taken, and found to hit `wall`.
    #[inline(always)]
    pub(crate) fn resume(
        &mut self,
        end: Projectile<T, D>,
        cast: Cast<D>,
        wall: Option<&Hit<D>>,
    ) -> Status {
        self.begin(&mut Leg {
            end,
            cast: cast.during(0.0, 1.0),
            wall: wall.copied(),
            sliding: None,
        })
    }

    /// Flies a tick whose first leg has had its [`first_cast`].
    #[inline(always)]
    fn begin(&mut self, leg: &mut Leg<T, D>) -> Status {
        let starts_in_overlap =
            leg.wall.as_ref().is_some_and(|wall| is_overlap(wall, self.course.radius));
        if starts_in_overlap && !self.leave_overlap(leg) {
            return Status::OutOfBounds;
        }
        if self.course.is_supported {
            self.hold(leg);
        }
        self.follow(leg)
    }

    /// Moves a bouncing round out of the first leg's wall, and [plans](Self::plan) that again, to meet only what it runs into.
    #[cold]
    fn leave_overlap(&mut self, leg: &mut Leg<T, D>) -> bool {
        if let Some(wall) = leg.wall.filter(|wall| wall.depth > 0.0)
            && self.friction_at(&Impact::on_world(&wall, 0.0, self.course.body.velocity)).is_some()
            && let Some(position) = reach::out_of_overlap(self.tick.world, &leg.cast)
        {
            self.course.body.position = convert(position);
        }
        self.plan(leg, 0.0, None)
    }

    /// If a supported round's support holds it, makes `leg` one that only goes with that.
    fn hold(&mut self, leg: &mut Leg<T, D>) {
        let velocities = [self.course.body.velocity, leg.end.velocity];
        let is_too_fast = leg.wall.as_ref().is_some_and(|wall| {
            let surface = self.carrier(wall, None, 0.0);
            let friction = || self.friction_at(&Impact::on_world(wall, 0.0, velocities[0]));
            surface.is_still() && !bounce::may_rest(&surface, velocities, friction)
        });
        if is_too_fast {
            self.course.is_supported = false;
            return;
        }
        let holder =
            bounce::holder(&leg.cast, velocities, &|probe, lean| self.support(probe, lean));
        self.course.is_supported = holder.is_some();
        let Some(holder) = holder else { return };
        self.course.body.velocity = holder.velocity(SVector::zeros());
        let Some(held) = self.trace(0.0, Some(holder)) else { return };
        let world = self.tick.world;
        let is_safe = held.cast.start == held.cast.end
            && !is_among_movers(world, &reach::at_start(&leg.cast));
        self.is_held = is_safe;
        *leg = Leg { wall: if is_safe { None } else { world.cast(&held.cast) }, ..held };
    }

    /// As [`bounce::FindSupport`].
    fn support(&self, probe: &Cast<D>, lean: &mut dyn FnMut(&Carrier<'_, D>, f32)) {
        let velocity = self.course.body.velocity;
        let wall = self.tick.world.cast(probe);
        let has_hitboxes = !self.tick.hitboxes.is_empty();
        let target = has_hitboxes.then(|| self.first_support(probe, wall.as_ref())).flatten();
        let (surface, impact) = match (&target, &wall) {
            (Some(target), _) => {
                let hitbox = &self.tick.hitboxes[target.index];
                let impact = hitbox.impact(target.index, &target.hit, 0.0, velocity);
                (self.carrier(&target.hit, Some(hitbox), 0.0), impact)
            }
            (None, Some(wall)) => {
                (self.carrier(wall, None, 0.0), Impact::on_world(wall, 0.0, velocity))
            }
            (None, None) => return,
        };
        self.friction_at(&impact).into_iter().for_each(|friction| lean(&surface, friction));
    }

    /// The friction of a surface that the round touches, if the rule has it bounce there at any angle.
    fn friction_at(&self, touch: &Impact<T, D>) -> Option<f32> {
        let response = (self.rule)(touch);
        response.bounce.filter(|bounce| bounce.steepest >= 1.0).map(|bounce| bounce.friction)
    }

    /// Makes `leg` the one from here, `done` of the way through the tick. False if it would end out of range.
    ///
    /// A leg is large, so a tick has one, which changes in place.
    fn plan(&mut self, leg: &mut Leg<T, D>, done: f32, sliding: Option<Sliding<T, D>>) -> bool {
        let Some(Leg { end, cast, .. }) = self.trace(done, sliding) else { return false };
        (leg.end, leg.cast, leg.sliding) = (end, cast, sliding);
        self.look_along(leg);
        true
    }

    #[inline(always)]
    fn look_along(&mut self, leg: &mut Leg<T, D>) {
        leg.wall = None;
        self.passage().with_world(|world| {
            if let Some(wall) = world.cast(&leg.cast) {
                leg.wall = Some(wall);
            }
        });
    }

    /// That leg, before the world is asked what is on it.
    #[inline(always)]
    fn trace(&self, done: f32, sliding: Option<Sliding<T, D>>) -> Option<Leg<T, D>> {
        let Tick { forces, time, dt, is_instant, .. } = *self.tick;
        let mut end = self.course.body;
        let is_in_wall = !self.memory.walls.is_empty();
        if is_in_wall
            && !is_instant
            && sliding.is_none()
            && let Some(leg) = self.trace_through_sheets(done)
        {
            return Some(leg);
        }
        let pace =
            if is_instant { direction(end.velocity).unwrap_or(end.velocity) } else { end.velocity };
        let until = if is_in_wall {
            (done + self.memory.ticks_in_walls((pace.norm() * dt).as_f32(), dt.as_f32())).min(1.0)
        } else {
            1.0
        };
        let duration = dt * T::of((until - done).into());
        if is_in_wall || sliding.is_some() || is_instant {
            end.position += pace * duration;
        } else {
            forces.integrate(&mut end, time + dt * T::of(done.into()), duration);
        }
        self.leg_to(end, [done, until], sliding)
    }

    /// A point that is only in sheets flies on under the forces, if they cannot bend it much before it is through.
    fn trace_through_sheets(&self, done: f32) -> Option<Leg<T, D>> {
        let Tick { forces, time, dt, .. } = *self.tick;
        let start = self.course.body;
        if self.course.radius > 0.0 || !self.memory.walls.iter().all(Wall::is_sheet) {
            return None;
        }
        let mut end = start;
        forces.integrate(&mut end, time + dt * T::of(done.into()), dt * T::of((1.0 - done).into()));
        let bend = ((end.velocity - start.velocity).norm_squared() / start.velocity.norm_squared())
            .as_f32();
        let [way, stray] =
            [self.memory.way_through()?, MOST_STRAY * bounce::skin(&convert(start.position))];
        (bend * way * way < stray * stray).then(|| self.leg_to(end, [done, 1.0], None))?
    }

    #[inline(always)]
    fn leg_to(
        &self,
        end: Projectile<T, D>,
        [done, until]: [f32; 2],
        sliding: Option<Sliding<T, D>>,
    ) -> Option<Leg<T, D>> {
        let course = &self.course;
        let cast =
            Cast::sphere(convert(course.body.position), convert(end.position), course.radius)
                .with_filter(course.layers)
                .with_touching(Touching::Exact)
                .during(done, until);
        (cast.is_valid() && is_finite(&end.velocity)).then_some(Leg {
            end,
            cast,
            wall: None,
            sliding,
        })
    }

    #[inline(always)]
    pub(super) fn passage(&mut self) -> Passage<'_, D> {
        Passage {
            world: self.tick.world,
            walls: &mut self.memory.walls,
            crossings: self.crossings,
            radius: self.course.radius,
        }
    }

    fn follow(&mut self, leg: &mut Leg<T, D>) -> Status {
        let age = self.course.body.time;
        let earlier_impacts = self.impacts.len();
        let mut bounces = 0;
        loop {
            let [start, end] = leg.cast.moments;
            let setting_out = [self.course.body.position, self.course.body.velocity];
            let target = if self.tick.hitboxes.is_empty() {
                None
            } else {
                self.first_hitbox(&leg.cast, leg.wall.as_ref(), &self.impacts[earlier_impacts..])
            };
            let (next, done) = match (&target, &leg.wall) {
                (Some(target), _) => {
                    (self.meet_target(leg, target), leg.cast.moment_of(&target.hit))
                }
                (None, Some(wall)) => (self.meet_wall(leg, wall), leg.cast.moment_of(wall)),
                (None, None) => {
                    self.arrive(leg);
                    if end == 1.0 {
                        break;
                    }
                    if !self.plan(leg, end, None) {
                        return Status::OutOfBounds;
                    }
                    continue;
                }
            };
            let done =
                if matches!(next, Next::Slide { has_lain: true, .. }) { start } else { done };
            let time = age + self.tick.dt * T::of(done.into());
            let is_bounce = target.is_none() || matches!(next, Next::Slide { .. });
            bounces += usize::from(self.memory.walls.is_empty() && is_bounce);
            let is_spent =
                bounces == MAX_BOUNCES || self.impacts.len() - earlier_impacts == MAX_IMPACTS;
            let is_jammed = leg.sliding.is_some()
                && done == start
                && setting_out == [self.course.body.position, self.course.body.velocity];
            let sliding = match next {
                Next::Stop => {
                    self.course.body.time = time;
                    return Status::Stopped;
                }
                Next::Carry if is_spent => break self.wait(start, false),
                Next::Carry => continue,
                Next::Slide { sliding, .. } if sliding.is_crushed => break self.wait(done, true),
                // What is in too tight a place keeps no speed.
                Next::Slide { .. } if is_jammed => {
                    break self.wait(done, leg.wall.is_some_and(|wall| wall.depth > 0.0));
                }
                Next::Fly => None,
                Next::Slide { sliding, .. } => Some(sliding),
            };
            if is_spent || done == 1.0 {
                // It is wedged if it has spent all its bounces, in no time, on walls that it overlaps.
                break self
                    .wait(done, done == 0.0 && leg.wall.is_some_and(|wall| wall.depth > 0.0));
            }
            self.course.body.time = time;
            if !self.plan(leg, done, sliding) {
                return Status::OutOfBounds;
            }
        }
        self.course.body.time = age + self.tick.dt;
        if self.tick.bounds.contains(self.course.body.position) {
            Status::Flying
        } else {
            Status::OutOfBounds
        }
    }

    /// Goes no further after the fraction `done` of the tick, but where it is carried. A crushed round keeps no speed of its own.
    #[cold]
    fn wait(&mut self, done: f32, is_crushed: bool) {
        let Course { body, radius, layers, .. } = self.course;
        let start = convert(body.position);
        let rest = Cast::sphere(start, start, radius).with_filter(layers).during(done, 1.0);
        let end = self.passage().with_world(|world| Reach::new(world, &rest, 1.0).start());
        if end != start {
            self.course.body.position = convert(end);
        }
        if is_crushed {
            self.course.body.velocity = convert(end - start) / self.tick.dt;
        }
    }

    /// Moves to the end of a leg on which nothing stood in the way.
    fn arrive(&mut self, leg: &Leg<T, D>) {
        self.course.body = leg.end;
        let [start, moment] = leg.cast.moments;
        match self.memory.way_through() {
            None => {}
            Some(distance) if moment < 1.0 => {
                let progress = Progress { distance, seconds: f32::INFINITY, moment };
                self.passage().advance(progress, leg.cast.end);
            }
            Some(_) => {
                let seconds = (1.0 - start) * self.tick.dt.as_f32();
                self.passage().end_tick(&leg.cast, seconds);
            }
        }
    }
}
