//! The closer look at rounds whose steps have been taken, but may have met something.
//!
//! They go through each stage together, as a flat list, so that the world is asked in batches and the
//! processor can overlap one round's cache misses with the next's.

use super::advance::{MOST_BUSY, MOST_WAITING, Stepped};
use super::events::Notebook;
use super::pool::victims_of;
use super::proof::{Attempt, Heading, Plan};
use super::shard::{Shard, Shared};
use super::step::CHUNK;
use super::storage::{WIDTH, read};
use crate::round::{Flight, Impact, ImpactRule, OnImpact, Status};
use springald_math::Aabb;
use springald_math::internal::lanes::SetBits;
use springald_math::internal::{direction, prefetch};
use springald_physics::dynamics::{ForceModel, Projectile};
use springald_physics::world::{Cast, Hit, Layers, World};

/// A round that waits.
#[derive(Clone, Copy, Debug)]
struct Look {
    /// Its slot in the shard.
    place: u32,
    /// Which of the busy blocks it is in.
    busy: u8,
    is_unproven: bool,
    is_near: bool,
    is_special: bool,
}

impl Look {
    #[inline(always)]
    fn place(self) -> usize {
        self.place as usize
    }

    #[inline(always)]
    fn block(self) -> usize {
        self.place() / WIDTH
    }

    #[inline(always)]
    fn lane(self) -> usize {
        self.place() % WIDTH
    }
}

/// Room for one batch's proofs and casts.
#[derive(Debug, Default)]
pub(super) struct Desk<const D: usize> {
    busy: Option<Box<[Stepped<D>; MOST_BUSY]>>,
    looks: Vec<Look>,
    questions: Vec<([Aabb<f32, D>; 2], Layers)>,
    /// Each with its place in `looks`.
    attempts: Vec<(usize, Attempt<D>)>,
    shares: Vec<f32>,
    casts: Vec<Cast<D>>,
    walls: Vec<Option<Hit<D>>>,
}

impl<const D: usize> Desk<D> {
    /// One that never needs to grow.
    pub(super) fn new() -> Self {
        let mut desk = Self {
            busy: None,
            looks: Vec::with_capacity(MOST_WAITING),
            questions: Vec::with_capacity(MOST_WAITING),
            attempts: Vec::with_capacity(MOST_WAITING),
            shares: Vec::with_capacity(MOST_WAITING),
            casts: Vec::with_capacity(MOST_WAITING),
            walls: Vec::with_capacity(MOST_WAITING),
        };
        desk.busy();
        desk
    }

    pub(super) fn busy(&mut self) -> &mut [Stepped<D>; MOST_BUSY] {
        self.busy.get_or_insert_with(|| Box::new([Stepped::NONE; MOST_BUSY]))
    }
}

impl<const D: usize, F, W, R, U> Shard<'_, D, F, W, R, U>
where
    F: ForceModel<Projectile<f32, D>>,
    W: World<D> + ?Sized,
    R: ImpactRule<f32, D, U>,
    U: Clone,
{
    /// Settles the first `count` of the desk's busy blocks, which are all in one chunk.
    #[inline(never)]
    pub(super) fn settle(&mut self, desk: &mut Desk<D>, count: usize) {
        let Some(busy) = desk.busy.take_if(|_| count > 0) else { return };
        desk.looks.clear();
        for (stepped, number) in busy[..count].iter().zip(0..) {
            let Stepped { block, unproven, near, special, .. } = *stepped;
            for lane in SetBits((unproven | near | special).into()) {
                let (place, has) = (block * WIDTH + lane, |mask: u8| mask >> lane & 1 == 1);
                prefetch(&self.slots[place]);
                desk.looks.push(Look {
                    place: place as u32,
                    busy: number,
                    is_unproven: has(unproven),
                    is_near: has(near),
                    is_special: has(special),
                });
            }
        }
        let stepped = |look: Look| &busy[usize::from(look.busy) % MOST_BUSY];
        if self.shared.can_prove {
            self.prove(desk, stepped);
        }

        retain(&mut desk.looks, |look| look.is_unproven | look.is_near | look.is_special);
        desk.casts.clear();
        for &look in desk.looks.iter().filter(|look| look.is_unproven) {
            desk.casts.push(self.step_of(look, stepped(look)));
        }
        if !desk.casts.is_empty() {
            self.shared.tick.scene.world.cast_batch(&desk.casts, &mut desk.walls);
        }

        let mut walls = desk.walls.iter();
        for &look in &desk.looks {
            let wall = if look.is_unproven { walls.next().unwrap_or(&None) } else { &None };
            if look.is_special {
                self.fly(look, stepped(look), None, None);
            } else if look.is_near && self.is_among_hitboxes(look, stepped(look)) {
                self.fly(look, stepped(look), Some(wall), None);
            } else if let Some(wall) = wall {
                self.meet_wall(look, stepped(look), wall);
            }
        }
        desk.busy = Some(busy);
    }

    #[inline(always)]
    fn step_of(&self, look: Look, stepped: &Stepped<D>) -> Cast<D> {
        let (slot, after) = (&self.slots[look.place()], &self.blocks[look.block()].motion);
        let (start, end) =
            (read(&stepped.before.position, look.lane()), read(&after.position, look.lane()));
        Cast::sphere(start, end, slot.radius).with_filter(slot.layers)
    }

    fn is_among_hitboxes(&self, look: Look, stepped: &Stepped<D>) -> bool {
        let mut is_among = false;
        self.shared
            .tick
            .hitboxes_near(&self.step_of(look, stepped), [0.0, 1.0], |_| is_among = true);
        is_among
    }

    /// Tries to prove the unproven steps, and as many after them as can be, clear of the world.
    #[inline(always)]
    fn prove<'a>(&mut self, desk: &mut Desk<D>, stepped: impl Fn(Look) -> &'a Stepped<D>) {
        let Shared { tick, plain, now, .. } = self.shared;
        let Desk { looks, questions, attempts, shares, .. } = desk;
        let Some(chunk) = looks.first().map(|look| look.place() / CHUNK) else { return };
        let mut payoff = self.payoffs[chunk];
        questions.clear();
        attempts.clear();
        for (number, &look) in looks.iter().enumerate().filter(|(_, look)| look.is_unproven) {
            let lane = look.lane();
            self.blocks[look.block()].forget(lane);
            if !payoff.is_worth_trying(now.wrapping_add(look.place)) {
                continue;
            }
            let plan = &mut self.slots[look.place()].plan;
            if let Plan::Cast(steps @ 1..) = plan {
                *steps -= 1;
                continue;
            }
            let (plan, before, after) =
                (*plan, &stepped(look).before, &self.blocks[look.block()].motion);
            let velocity = read(&before.velocity, lane);
            let acceleration = (read(&after.velocity, lane) - velocity) * (1.0 / tick.dt);
            let gravity = match plain {
                Some(plain) => plain.gravity(),
                // Whatever slows the round is taken for drag.
                None => direction(velocity).map_or(acceleration, |heading| {
                    acceleration - heading * heading.dot(&acceleration).min(0.0)
                }),
            };
            let (step, ages) =
                (&self.step_of(look, stepped(look)), [before.age[lane], after.age[lane]]);
            let (boxes, attempt) =
                Heading { step, ages, dt: tick.dt, velocity, acceleration, gravity }
                    .attempt(plan, payoff);
            questions.push((boxes, step.filter.layers));
            attempts.push((number, attempt));
        }

        tick.scene.world.clearance_batch(questions, shares);
        for (((boxes, _), (number, attempt)), &share) in
            questions.iter().zip(&*attempts).zip(&*shares)
        {
            let look = &mut looks[*number];
            let plan = &mut self.slots[look.place()].plan;
            if let Some(proof) = attempt.conclude(boxes, share, plan, &mut payoff) {
                self.blocks[look.block()].set_proof(look.lane(), &proof);
                look.is_unproven = false;
            }
        }
        self.payoffs[chunk] = payoff;
    }

    /// A step that met the world and no hitbox. Most end there, and need no more than writing down.
    #[inline(always)]
    fn meet_wall(&mut self, look: Look, stepped: &Stepped<D>, wall: &Hit<D>) {
        let Some(data) = &self.slots[look.place()].data else { return };
        let after = &self.blocks[look.block()].motion;
        let velocities =
            [read(&stepped.before.velocity, look.lane()), read(&after.velocity, look.lane())];
        let impact = Impact::ending_step(wall, velocities);
        let ruling = self.shared.tick.scene.rule.on_impact(&impact, data);
        if !ruling.is_stop() {
            return self.fly(look, stepped, Some(&Some(*wall)), Some(ruling));
        }
        let round = self.id(look.place());
        if let Some(data) = self.vacate(look.place()) {
            self.notebook.record(round, impact, data);
        }
    }

    /// Flies a round's tick in full: from the `wall` that its plain step hit or missed, and the `ruling` on that, if they are known.
    #[inline(never)]
    fn fly(
        &mut self,
        look: Look,
        stepped: &Stepped<D>,
        wall: Option<&Option<Hit<D>>>,
        ruling: Option<OnImpact>,
    ) {
        let (shared, lane, round, step) =
            (self.shared, look.lane(), self.id(look.place()), self.step_of(look, stepped));
        let (block, slot, notebook) =
            (&mut self.blocks[look.block()], &mut self.slots[look.place()], &mut *self.notebook);
        let Some(data) = &slot.data else { return };
        let Notebook { impacts, victims, crossings, .. } = notebook;
        impacts.clear();
        victims.clear();
        if slot.has_victims {
            victims.extend(
                shared.victims[victims_of(shared.victims, round)].iter().map(|(_, entity)| entity),
            );
        }

        let (course, plain_end) =
            (slot.course(block.body(&stepped.before, lane)), block.body(&block.motion, lane));
        let homing = shared.homing.get(round.index as usize).and_then(Option::as_ref);
        let mut flight =
            Flight { tick: &shared.tick, course, data, victims, impacts, crossings, ruling };
        let status = match wall {
            Some(wall) => flight.resume(plain_end, step, *wall),
            None => flight.fly(homing),
        };
        let course = flight.course;

        if status == Status::Flying {
            let known = notebook.new_victims.len();
            notebook
                .new_victims
                .extend(impacts.iter().filter_map(|impact| Some((round, impact.entity()?))));
            slot.has_victims |= notebook.new_victims.len() > known;
        }
        for index in 0..notebook.impacts.len() {
            notebook.record(round, notebook.impacts[index], data.clone());
        }
        if status != Status::Flying {
            return self.end(look.place(), status, course.body.position);
        }
        // A round that only passed near a hitbox, or through a zone, is where its step left it, and keeps its proof.
        if wall.is_none() || course.body != plain_end || course.passage.is_some() {
            block.set_body(lane, &course.body);
            slot.set_passage(course.passage);
            slot.plan = Plan::default();
            self.flags[look.block()].set_guided(lane, homing.is_some() || course.passage.is_some());
        }
    }
}

/// As [`Vec::retain`], without a branch.
#[inline(always)]
fn retain(looks: &mut Vec<Look>, keep: impl Fn(Look) -> bool) {
    let mut kept = 0;
    for index in 0..looks.len() {
        let look = looks[index];
        looks[kept] = look;
        kept += usize::from(keep(look));
    }
    looks.truncate(kept);
}
