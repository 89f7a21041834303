//! Which figures take part in a tick.
//!
//! Each sleeps on its own, and is then a wall to the rest. It wakes when a bone that touches it stirs, so a blow spreads
//! through a heap only as far as things move. It also wakes when its contacts with the world are no longer the ones
//! that it fell asleep on.

use super::RiggedOptions;
use super::anatomy::Part;
use super::figure::Figure;
use super::islands::{Neighbours, ball, swept_bounds};
use super::set::State;
use super::solver::{Ground, Setting};
use crate::solver::{Islands, SLEEP_DELAY, Tick, refill, segment_distance};
use springald_math::{Aabb, Checksum, Vector3};

/// A bone that is this many times faster than the sleeping speed wakes what it meets, even if it has yet to move.
const WAKING_SPEED: f32 = 10.0;

/// What is within this fraction of its radius from a sleeping bone is part of its bed.
const BED: f32 = 0.1;

/// A figure that has been through a surface for this many seconds has no room on its own side, and may sleep as it is.
const HOPELESS: f32 = 5.0;

/// A heavy body on light limbs may ring for ever, within a few centimetres. So for each second in which no bone has
/// reached the waking speed, the distance within which it counts as at rest grows by this fraction, for so many seconds.
const PATIENCE_LOST: f32 = 0.5;
const PATIENCE: f32 = 6.0;

/// What spares sleepers a look at the world. It changes no result.
#[derive(Debug, Default)]
pub(super) struct Watch {
    /// The revision of the world that the last step saw, and how long that step was.
    seen: Option<(u64, f32)>,
    /// For each slot, all that its figure may reach; kept while it sleeps.
    pub bounds: Vec<Aabb<f32, 3>>,
    /// Whether something changed near it in the last step, and so may since have stopped or gone.
    was_near_change: Vec<bool>,
}

impl Clone for Watch {
    springald_math::clone_fields!(seen, bounds, was_near_change);
}

#[derive(Default)]
pub(super) struct Sleep {
    is_near_change: Vec<bool>,
    /// Awake figures that have yet to look round.
    pending: Vec<usize>,
    touching: Islands,
    is_borne: Vec<bool>,
    pub ground: Ground,
}

impl Sleep {
    /// Wakes the figures that are disturbed, puts to sleep those that are ready, and lists the neighbours of the rest.
    pub(super) fn update(
        &mut self,
        (state, watch): (&mut State, &mut Watch),
        neighbours: &mut Neighbours,
        tick: &Tick<'_>,
    ) {
        let count = state.figures.len();
        let revision = watch.seen.filter(|&(_, dt)| dt == tick.dt).map(|(revision, _)| revision);
        watch.bounds.resize(count, Aabb::empty());
        watch.was_near_change.resize(count, true);
        let is_fresh = watch.seen.is_none_or(|(_, dt)| dt != tick.dt);
        for (figure, bounds) in state.figures.iter().zip(&mut watch.bounds) {
            if figure.is_awake() || figure.is_asleep() && is_fresh {
                *bounds = swept_bounds(state, figure, tick);
            }
        }
        watch.seen = tick.world.revision().map(|revision| (revision, tick.dt));
        neighbours.update(state, &watch.bounds);

        refill(&mut self.is_near_change, count, false);
        if state.figures.iter().any(Figure::is_asleep) {
            let mut note =
                |bounds: &_| neighbours.visit(bounds, |slot| self.is_near_change[slot] = true);
            if !tick.visit_changes(revision, &mut note) {
                self.is_near_change.fill(true);
            }
        }
        self.pending.clear();
        self.pending.reserve(count);
        self.touching.reset(count);
        refill(&mut self.is_borne, count, false);
        self.ground.begin(tick);
        for slot in 0..count {
            let figure = &state.figures[slot];
            if figure.is_asleep()
                && (self.is_near_change[slot] || watch.was_near_change[slot])
                && self.bed(state, slot, &watch.bounds[slot], tick) != Some(figure.bed)
            {
                state.figures[slot].wake();
            }
            watch.was_near_change[slot] =
                self.is_near_change[slot] || state.figures[slot].is_awake();
        }
        self.fall_asleep(state, &mut watch.bounds, tick);

        self.pending.extend((0..count).filter(|&slot| state.figures[slot].is_awake()));
        while let Some(slot) = self.pending.pop() {
            neighbours.look_round(slot, &watch.bounds[slot]);
            for &other in neighbours.of(slot) {
                if state.figures[other].is_asleep()
                    && disturbs(state, [slot, other], &watch.bounds[other], tick.dt)
                {
                    state.figures[other].wake();
                    self.pending.push(other);
                }
            }
        }
    }

    /// The checksum of the contacts that the figure in `slot` has at rest; `None` if one moves, or soon will.
    fn bed(
        &mut self,
        state: &State,
        slot: usize,
        bounds: &Aabb<f32, 3>,
        tick: &Tick<'_>,
    ) -> Option<u64> {
        let figure = &state.figures[slot];
        let parts = &state.anatomy(figure).parts;
        let mut sum = Checksum::new();
        if !self.ground.surroundings.focus(tick, bounds) {
            return Some(sum.finish());
        }
        let bones =
            figure.bodies.iter().zip(&**parts).map(|(body, part)| (body, body.capsule(part)));
        for (bone, (body, capsule)) in bones.clone().enumerate() {
            let setting = Setting::new(capsule, BED * capsule.radius, 0.0);
            for contact in self.ground.gather(tick, body, &setting) {
                if contact.velocity != Vector3::zeros() {
                    return None;
                }
                sum.add(&(bone, contact.along, contact.normal, contact.gap));
            }
        }
        let travel = self.ground.surroundings.travel(tick, &ball(bounds));
        if travel > 0.0 {
            self.ground.surroundings.focus(tick, &bounds.grow([travel; 3]));
            for (body, capsule) in bones {
                let near = self.ground.gather(tick, body, &Setting::new(capsule, travel, 0.0));
                if near.iter().any(|it| it.gap.max(0.0) < it.velocity.dot(&it.normal) * tick.dt) {
                    return None;
                }
            }
        }
        Some(sum.finish())
    }

    fn fall_asleep(&mut self, state: &mut State, bounds: &mut [Aabb<f32, 3>], tick: &Tick<'_>) {
        let is_calm = |figure: &Figure| figure.stillness.is_none_or(|time| time >= SLEEP_DELAY);
        let mut has_sleeper = false;
        for slot in 0..state.figures.len() {
            let figure = &state.figures[slot];
            let others = || figure.touched().flatten().filter_map(|other| state.figures.get(other));
            if !(figure.is_awake() && is_calm(figure) && others().all(is_calm)) {
                continue;
            }
            let bed = self.bed(state, slot, &bounds[slot], tick);
            let figure = &mut state.figures[slot];
            let Some(bed) = bed else {
                figure.wake();
                continue;
            };
            figure.stillness = None;
            figure.bed = bed;
            for body in &mut figure.bodies {
                body.velocity = Vector3::zeros();
                body.spin = Vector3::zeros();
                body.rest_here();
            }
            bounds[slot] = swept_bounds(state, &state.figures[slot], tick);
            has_sleeper = true;
        }
        if has_sleeper && state.options.gravity != Vector3::zeros() {
            self.wake_the_unborne(state);
        }
    }

    /// Wakes the sleepers that hold each other up, with nothing under any of them.
    fn wake_the_unborne(&mut self, state: &mut State) {
        let count = state.figures.len();
        for (slot, figure) in state.figures.iter().enumerate() {
            figure
                .touched()
                .flatten()
                .filter(|&other| other < count)
                .for_each(|other| self.touching.join(slot, other));
        }
        for (slot, figure) in state.figures.iter().enumerate() {
            self.is_borne[self.touching.root(slot)] |= figure.is_awake()
                || !figure.pins.is_empty()
                || figure.touched().any(|it| it.is_none());
        }
        for (slot, figure) in state.figures.iter_mut().enumerate() {
            if figure.is_asleep() && !self.is_borne[self.touching.root(slot)] {
                figure.wake();
            }
        }
    }
}

/// Whether a bone of the first figure that is on the move touches the second, which sleeps within `bounds`; or just
/// has, or soon will.
fn disturbs(state: &State, slots: [usize; 2], bounds: &Aabb<f32, 3>, dt: f32) -> bool {
    let bones = |slot: usize| {
        let figure = &state.figures[slot];
        figure.bodies.iter().zip(&*state.anatomy(figure).parts)
    };
    let options = &state.options;
    bones(slots[0]).any(|(body, part)| {
        let size = body.size(part);
        let speed = body.velocity.norm() + body.spin.norm() * part.half_axis.norm() * size;
        if !(body.has_stirred || speed > WAKING_SPEED * options.sleep_speed) {
            return false;
        }
        let a = body.capsule(part);
        let reach = speed * dt
            + options.resting_distance()
                * (1.0 + PATIENCE_LOST * state.figures[slots[0]].trembling);
        a.bounds(reach).touches(bounds)
            && bones(slots[1]).any(|(body, part)| {
                let b = body.capsule(part);
                let apart = (b.center - a.center).cast::<f32>();
                segment_distance(apart, [a.half_axis, b.half_axis]) < a.radius + b.radius + reach
            })
    })
}

impl Figure {
    /// Ends a tick of `dt`: notes which bones have left the places where they rested.
    pub(super) fn note_motion(&mut self, parts: &[Part], options: &RiggedOptions, dt: f32) {
        let brisk = WAKING_SPEED * options.sleep_speed;
        let is_brisk = self.bodies.iter().any(|body| body.velocity.norm_squared() > brisk * brisk);
        self.trembling = if is_brisk { 0.0 } else { (self.trembling + dt).min(PATIENCE) };
        let distance = options.resting_distance() * (1.0 + PATIENCE_LOST * self.trembling);
        self.tangled = self.tangled.map(|time| (time + dt).min(HOPELESS));
        let mut has_stirred = self.tangled.is_some_and(|time| time < HOPELESS);
        for (body, part) in self.bodies.iter_mut().zip(parts) {
            let extent = (part.half_axis.norm() + part.radius) * body.size(part);
            let turn = 2.0 * (body.rotation * body.rest_rotation.inverse()).imag().norm();
            let moved = (body.center - body.rest_center).norm() as f32 + turn * extent;
            body.has_stirred = moved >= distance;
            if body.has_stirred {
                body.rest_here();
            }
            has_stirred |= body.has_stirred;
        }
        let time = self.stillness.filter(|_| !has_stirred).map_or(0.0, |time| time + dt);
        self.stillness = Some(time.min(SLEEP_DELAY));
    }
}
