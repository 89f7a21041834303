//! One round's tick: a chain of straight legs, each ending at an impact or at the end of the tick.
//!
//! Lone rounds, swarms, previews and catch-ups all fly through here, which is why they agree.

use super::bounce::Sliding;
use super::{Homing, Impact, ImpactRule, OnImpact, Outcome, Passage, Scene, Status};
use crate::hitbox::{Hitbox, HitboxGrid};
use springald_math::internal::{convert, direction, is_finite};
use springald_math::{Aabb, Real, SVector};
use springald_physics::dynamics::{ForceModel, Projectile};
use springald_physics::world::{Cast, Filter, Hit, Layers, Objects, World};

const MAX_IMPACTS: usize = 1024;
const MAX_BOUNCES: usize = 64;

/// A scene at one tick.
pub(crate) struct Tick<'a, T: Real, const D: usize, F, W: ?Sized, R> {
    pub(crate) scene: &'a Scene<'a, T, D, F, W, R>,
    pub(crate) hitboxes: &'a [Hitbox<D>],
    /// Files `hitboxes`, if there are rounds enough to be worth it.
    pub(crate) grid: Option<&'a HitboxGrid<D>>,
    /// How long the hitboxes have already been moving: not zero only in a preview.
    pub(crate) ticks_ahead: f32,
    pub(crate) time: T,
    pub(crate) dt: T,
}

impl<'a, T: Real, const D: usize, F, W: ?Sized, R> Tick<'a, T, D, F, W, R> {
    pub(crate) fn among(self, hitboxes: &'a [Hitbox<D>]) -> Self {
        Self { hitboxes, ..self }
    }

    /// Calls `visit` with at least those hitboxes that `cast` may meet between two moments.
    #[inline]
    pub(crate) fn hitboxes_near(
        &self,
        cast: &Cast<D>,
        moments: [f32; 2],
        mut visit: impl FnMut(usize),
    ) {
        let path = Aabb::from_corners(cast.start, cast.end).grow([cast.radius; D]);
        match self.grid {
            Some(grid) => grid.visit(&path, visit),
            None => (0..self.hitboxes.len())
                .filter(|&index| self.hitboxes[index].swept_bounds(moments).touches(&path))
                .for_each(&mut visit),
        }
    }

    /// Where `entity`'s first hitbox is, and its velocity.
    fn locate(&self, entity: u64) -> Option<[SVector<T, D>; 2]> {
        let hitbox = match self.grid {
            Some(grid) => &self.hitboxes[grid.first_of(entity)?],
            None => self.hitboxes.iter().find(|hitbox| hitbox.entity == entity)?,
        };
        Some([
            convert(hitbox.center() + hitbox.motion * self.ticks_ahead),
            convert(hitbox.motion) / self.dt,
        ])
    }
}

/// The part of a round that a flight reads and changes.
#[derive(Clone, Copy)]
pub(crate) struct Course<T: Real, const D: usize> {
    pub(crate) body: Projectile<T, D>,
    pub(crate) radius: f32,
    pub(crate) layers: Layers,
    pub(crate) shooter: Option<u64>,
    pub(crate) passage: Option<Passage>,
}

pub(crate) struct Flight<'a, T: Real, const D: usize, F, W: ?Sized, R, U> {
    pub(crate) tick: &'a Tick<'a, T, D, F, W, R>,
    pub(crate) course: Course<T, D>,
    pub(crate) data: &'a U,
    pub(crate) victims: &'a mut Vec<u64>,
    pub(crate) impacts: &'a mut Vec<Impact<T, D>>,
    /// Room for measuring thickness.
    pub(crate) crossings: &'a mut Vec<Hit<D>>,
    /// What the rule says of the next impact, if it has already been asked.
    pub(crate) ruling: Option<OnImpact>,
}

/// A straight piece of the path.
pub(super) struct Leg<T: Real, const D: usize> {
    /// The shares of the tick at which it starts and ends.
    pub(super) span: [f32; 2],
    pub(super) end: Projectile<T, D>,
    pub(super) cast: Cast<D>,
    /// The first thing in the world that it hits.
    wall: Option<Hit<D>>,
    pub(super) sliding: Option<Sliding<T, D>>,
}

/// What follows an impact.
pub(super) enum Next<T: Real, const D: usize> {
    Stop,
    /// The leg goes on as it was.
    Carry,
    /// The course has changed, and forces take it from there.
    Fly,
    /// It moves along a surface at its new velocity.
    Slide(Sliding<T, D>),
}

/// The share of the tick at which a leg that covers `span` of it makes `hit`.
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

impl<T: Real, const D: usize, F, W, R, U> Flight<'_, T, D, F, W, R, U>
where
    F: ForceModel<Projectile<T, D>>,
    W: World<D> + ?Sized,
    R: ImpactRule<T, D, U>,
{
    /// Flies the whole tick.
    pub(crate) fn fly(&mut self, homing: Option<&Homing>) -> Status {
        if let Some(homing) = homing.filter(|_| self.course.passage.is_none())
            && let Some([target, target_velocity]) = self.tick.locate(homing.target)
        {
            let body = &mut self.course.body;
            body.velocity = homing.steer(body, target, target_velocity, self.tick.dt);
        }
        let leg = self.plan(0.0, None, self.impacts.len());
        self.follow(leg)
    }

    /// Flies the tick of a round whose plain step to `end` has already been taken, and found to hit `wall`.
    #[inline(always)]
    pub(crate) fn resume(
        &mut self,
        end: Projectile<T, D>,
        cast: Cast<D>,
        wall: Option<Hit<D>>,
    ) -> Status {
        self.follow(Some(Leg { span: [0.0, 1.0], end, cast, wall, sliding: None }))
    }

    /// The leg from here, `done` of the way through the tick; `None` if it would end out of range.
    /// This tick's impacts are those after `earlier_impacts`.
    fn plan(
        &mut self,
        done: f32,
        sliding: Option<Sliding<T, D>>,
        earlier_impacts: usize,
    ) -> Option<Leg<T, D>> {
        let (Tick { scene, time, dt, .. }, course) = (self.tick, &self.course);
        let (mut end, mut until, mut objects) = (course.body, 1.0, Objects::All);
        if let Some(passage) = course.passage {
            until = (done + passage.remaining / (end.velocity.norm() * *dt).as_f32()).min(1.0);
            objects = Objects::Except(passage.object);
        }
        let duration = *dt * T::of((until - done).into());
        if course.passage.is_some() || sliding.is_some() {
            end.position += end.velocity * duration;
        } else {
            scene.pipeline.step_unchecked(&mut end, *time + *dt * T::of(done.into()), duration);
        }
        let cast =
            Cast::sphere(convert(course.body.position), convert(end.position), course.radius)
                .with_filter(Filter::new(course.layers, objects));
        if !(cast.is_valid() && is_finite(&end.velocity)) {
            return None;
        }
        let mut leg =
            Leg { span: [done, until], end, cast, wall: scene.world.cast(&cast), sliding };
        if course.passage.is_some() && leg.wall.is_some() {
            self.skip_entered(&mut leg, earlier_impacts);
        }
        Some(leg)
    }

    /// A passage ignores one object, but where objects overlap or share a seam a round is in several at once.
    /// Meeting those again, by turns, it would never move.
    #[cold]
    fn skip_entered(&mut self, leg: &mut Leg<T, D>, earlier_impacts: usize) {
        let Scene { world, rule, .. } = self.tick.scene;
        let would_pierce = |hit: &Hit<D>| {
            let impact = Impact::on_world(hit, moment(leg.span, hit), leg.end.velocity);
            rule.on_impact(&impact, self.data).pierce.is_some()
        };
        let is_entered = |hit: &Hit<D>| {
            let was_pierced = self.impacts[earlier_impacts..].iter().any(|impact| {
                matches!(impact.outcome, Outcome::Pierced { .. })
                    && impact.object() == Some(hit.surface.object)
            });
            (was_pierced || hit.depth > 0.0) && would_pierce(hit)
        };
        if !leg.wall.as_ref().is_some_and(is_entered) {
            return;
        }
        world.cast_all(&leg.cast, self.crossings);
        leg.wall = self.crossings.iter().find(|hit| !is_entered(hit)).copied().or_else(|| {
            // A world may give only a sweep's first hit, which must not hide what would stop the centre.
            let center = Cast::ray(leg.cast.start, leg.cast.end).with_filter(leg.cast.filter);
            world.cast_all(&center, self.crossings);
            self.crossings.iter().find(|hit| !would_pierce(hit)).copied()
        });
    }

    #[inline(always)]
    fn follow(&mut self, mut planned: Option<Leg<T, D>>) -> Status {
        let (age, earlier_impacts, mut bounces) = (self.course.body.time, self.impacts.len(), 0);
        loop {
            let Some(leg) = &planned else { return Status::OutOfBounds };
            let room = &mut None;
            let Some((hit, hitbox)) = self.first_contact(leg, room) else {
                self.arrive(leg);
                if leg.span[1] == 1.0 {
                    break;
                }
                planned = self.plan(leg.span[1], None, earlier_impacts);
                continue;
            };
            let done = moment(leg.span, hit);
            let next = self.meet(leg, hit, hitbox, done);
            let time = age + self.tick.dt * T::of(done.into());
            bounces += usize::from(self.course.passage.is_none() && hitbox.is_none());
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
            planned = self.plan(done, sliding, earlier_impacts);
        }
        self.course.body.time = age + self.tick.dt;
        if self.tick.scene.bounds.contains(self.course.body.position) {
            Status::Flying
        } else {
            Status::OutOfBounds
        }
    }

    /// Moves to the end of a leg on which nothing stood in the way.
    fn arrive(&mut self, leg: &Leg<T, D>) {
        self.course.body = leg.end;
        self.course.passage =
            self.course.passage.filter(|_| leg.span[1] == 1.0).and_then(|passage| {
                let remaining = passage.remaining - (leg.cast.end - leg.cast.start).norm();
                (remaining > 0.0).then_some(Passage { remaining, ..passage })
            });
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
        let moments = leg.span.map(|share| self.tick.ticks_ahead + share);
        self.tick.hitboxes_near(&leg.cast, moments, |index| {
            let hitbox = &self.tick.hitboxes[index];
            if hitbox.layers.intersects(self.course.layers)
                && Some(hitbox.entity) != self.course.shooter
                && self.victims.binary_search(&hitbox.entity).is_err()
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
        let hitbox = hitbox.map(|index| (index, &self.tick.hitboxes[index]));
        let Some(struck) = hitbox else {
            return self.respond(leg, hit, None, Impact::on_world(hit, done, velocity));
        };
        let impact = Impact::on_hitbox(hit, struck, done, velocity);
        let next = if struck.1.is_trigger {
            self.impacts.push(Impact { outcome: Outcome::Triggered, ..impact });
            Next::Carry
        } else {
            self.respond(leg, hit, Some(struck.1), impact)
        };
        // A round that stops needs no memory, and so allocates none.
        if !matches!(next, Next::Stop) {
            self.victims.insert(
                self.victims.partition_point(|victim| *victim < struck.1.entity),
                struck.1.entity,
            );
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
        let response = self
            .ruling
            .take()
            .unwrap_or_else(|| self.tick.scene.rule.on_impact(&impact, self.data));
        if let Some(bounce) = &response.bounce {
            let surface_velocity =
                hitbox.map(|hitbox| convert(hitbox.motion) / self.tick.dt).filter(is_finite);
            let heading =
                direction(impact.velocity - surface_velocity.unwrap_or_else(SVector::zeros));
            if heading
                .is_none_or(|heading| -heading.dot(&impact.normal).as_f32() <= bounce.steepest)
            {
                return self.bounce(leg, hit, impact, bounce, surface_velocity);
            }
        }
        if let Some(next) =
            response.pierce.and_then(|pierce| self.pierce(leg, hit, impact, &pierce, hitbox))
        {
            return next;
        }
        (self.course.body.position, self.course.body.velocity) = (impact.position, impact.velocity);
        self.impacts.push(impact);
        Next::Stop
    }
}
