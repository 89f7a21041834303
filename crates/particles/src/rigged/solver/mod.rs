//! The solver under rigged ragdolls: rigid capsules, held by impulses.
//!
//! A tick is one stride, or several where things are fast. A stride loads the bones and their joints, lists their
//! contacts, runs the [substeps](substeps), and sweeps the middle of each bone along what came of them.

mod collide;
mod colours;
mod contacts;
mod ground;
mod joints;
mod muscles;
mod pairs;
mod rows;
mod substeps;
mod untangle;

pub(super) use ground::{Ground, Setting};

use super::anatomy::Part;
use super::figure::{Body, Capsule, Load, Other, Touch};
use super::islands::{Member, Neighbours};
use super::set::State;
use super::{Rotation, Vector};
use crate::range::{MAX_DISTANCE, SPEED, capped};
use crate::solver::{LANES, SPECULATIVE_SPEED, Tick, slide};
use contacts::KNOTTED;
use pairs::Pairs;
use rows::{Line, Rows};
use springald_math::internal::is_finite;
use springald_math::internal::lanes::dispatch;
use springald_math::nalgebra::Quaternion;
use springald_physics::rig::Rig;
use springald_physics::world::Probe;
use substeps::{Constraints, Substeps};
use untangle::Crossing;

/// The speed and the spin that a knotted bone may always have.
const KNOT_SPEEDS: [f32; 2] = [2.0, 20.0];

/// What a group reads of the rest of its set.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub state: &'a State,
    pub neighbours: &'a Neighbours,
}

/// A part of a tick, from `moment` until its `tick` says.
struct Stride<'a> {
    tick: Tick<'a>,
    moment: f32,
    /// In seconds.
    length: f32,
}

impl Stride<'_> {
    fn substep(&self) -> f32 {
        self.length / self.tick.settings.substeps as f32
    }
}

/// What a stride knows of one bone.
#[derive(Clone, Copy, Default)]
struct Bone {
    /// Its member, and its place in that.
    member: usize,
    index: usize,
    capsule: Capsule,
    /// How far beyond itself it looks for the world.
    margin: f32,
    /// How far its middle can move with no need of a sweep.
    free_distance: f32,
    /// A bit for each of its touches that a contact has taken over.
    taken: u8,
}

/// Working memory for one group at a time.
#[derive(Default)]
pub(super) struct Solver {
    bones: Vec<Bone>,
    /// Each member's first bone.
    firsts: Vec<usize>,
    rows: Rows,
    constraints: Constraints,
    ground: Ground,
    crossings: Vec<Option<Crossing>>,
    pairs: Pairs,
    /// The slot of each figure among the pairs: the members, and then sleepers.
    packs: Vec<usize>,
    is_knotted: Vec<bool>,
}

/// How far any point of a bone is likely to go in `time`.
#[inline]
pub(super) fn reach(body: &Body, capsule: &Capsule, tick: &Tick<'_>, time: f32) -> f32 {
    let speed = (body.velocity + tick.settings.gravity * time).norm().min(tick.settings.max_speed);
    let swing = (body.spin.norm() * time).min(2.0) * capsule.half_length;
    1.25 * speed * time + swing + (SPECULATIVE_SPEED * time).max(0.25 * capsule.radius)
}

impl Solver {
    /// Steps one group through the tick.
    pub(super) fn step(&mut self, members: &mut [Member], scene: Scene<'_>, tick: &Tick<'_>) {
        let state = scene.state;
        let strides = members[0].strides;
        self.ground.begin(tick);
        for done in 0..strides {
            let [moment, until] = [done, done + 1].map(|done| done as f32 / strides as f32);
            let stride =
                Stride { tick: Tick { until, ..*tick }, moment, length: tick.dt / strides as f32 };
            self.load_bones(members, state);
            let still = self.load_joints(members, state, &stride);
            for (index, member) in members.iter_mut().enumerate() {
                let parts = &state.anatomy(&member.figure).parts;
                self.collide_with_world(member, self.firsts[index], parts, &stride);
            }
            self.collide_with_bones(members, scene, &stride);
            let Self { bones, rows, constraints, .. } = self;
            constraints.pairs.load((bones.len(), still), stride.substep());
            constraints.walls.load((bones.len(), still), stride.substep());
            let settings = &tick.settings;
            dispatch(Substeps {
                rows,
                constraints,
                bones: bones.len(),
                settings,
                length: stride.substep(),
            });
            self.store_loads(members, stride.substep());
            self.calm_knots(members, &stride);
            self.store_bones(members, &stride);
        }
        for Member { figure, .. } in members {
            let parts = &state.anatomy(figure).parts;
            figure.note_motion(parts, &state.options, tick.dt);
            figure.ease_joints(parts[0].joint, tick.dt);
            figure.advance_pins(tick.dt);
        }
    }

    fn load_bones(&mut self, members: &[Member], state: &State) {
        let count: usize = members.iter().map(|member| member.figure.bodies.len()).sum();
        let pins: usize = members.iter().map(|member| member.figure.pins.len()).sum();
        self.rows.clear(count + pins);
        self.constraints.pairs.clear(count);
        self.constraints.walls.clear(count);
        self.crossings.clear();
        self.crossings.reserve(Rig::MAX_BONES);
        self.bones.clear();
        self.firsts.clear();
        for (member, Member { figure, .. }) in members.iter().enumerate() {
            self.firsts.push(self.bones.len());
            for (index, (body, part)) in
                figure.bodies.iter().zip(&*state.anatomy(figure).parts).enumerate()
            {
                let capsule = body.capsule(part);
                self.rows.push_bone(body, part, &capsule);
                self.bones.push(Bone { member, index, capsule, ..Bone::default() });
            }
        }
    }

    fn store_loads(&self, members: &mut [Member], substep: f32) {
        let sound = |force: Vector| if is_finite(&force) { force } else { Vector::zeros() };
        let mut loads =
            self.constraints.joints.loads(substep).map(|Load { force, torque, limits }| {
                if is_finite(&(force + torque + limits)) {
                    Load { force, torque, limits }
                } else {
                    Load::default()
                }
            });
        for Member { figure, .. } in &mut *members {
            figure.bodies.iter_mut().for_each(|body| body.touches.fill(None));
            let joints = figure.bodies[1..].iter_mut().map(|body| &mut body.load);
            let pins = figure.pins.iter_mut().map(|pin| &mut pin.load);
            joints.chain(pins).zip(&mut loads).for_each(|(old, load)| *old = load);
        }
        let mut remember = |line: u32, other: Other, along: f32, force: Vector| {
            let Bone { member, index, .. } = self.bones[line as usize];
            members[member].figure.bodies[index].remember(Touch {
                other,
                along,
                force: sound(force),
            });
            Other::bone(members[member].slot, index)
        };
        for (contact, force) in self.constraints.walls.loads(substep) {
            remember(contact.ends[1], contact.other, contact.along[1], force);
        }
        for (contact, force) in self.constraints.pairs.loads(substep) {
            let second = remember(contact.ends[1], contact.other, contact.along[1], force);
            remember(contact.ends[0], second, contact.along[0], -force);
        }
    }

    /// Leaves no bone of a figure that is knotted with another much faster than its fastest was. Dozens in one place
    /// push on each other too hard for the joints.
    fn calm_knots(&mut self, members: &[Member], stride: &Stride<'_>) {
        self.is_knotted.clear();
        self.is_knotted.resize(members.len(), false);
        for contact in self.constraints.pairs.list.iter().filter(|contact| contact.gap < 0.0) {
            let [a, b] = contact.ends.map(|end| &self.bones[end as usize]);
            if a.member != b.member
                && contact.gap < -KNOTTED * (a.capsule.radius + b.capsule.radius)
            {
                [a, b].iter().for_each(|bone| self.is_knotted[bone.member] = true);
            }
        }
        for (member, Member { figure, .. }) in
            members.iter().enumerate().filter(|(at, _)| self.is_knotted[*at])
        {
            let fastest = |of: fn(&Body) -> Vector| {
                figure.bodies.iter().map(|it| of(it).norm()).fold(0.0, f32::max)
            };
            let speed =
                fastest(|body| body.velocity) + stride.tick.settings.gravity.norm() * stride.length;
            let most = [speed.max(KNOT_SPEEDS[0]), fastest(|body| body.spin).max(KNOT_SPEEDS[1])];
            for line in &mut self.rows.speeds[self.firsts[member]..][..figure.bodies.len()] {
                let [velocity, spin] = line.vectors();
                *line = Line::new(capped(velocity, most[0]), capped(spin, most[1]), [0.0; 2]);
            }
        }
    }

    fn store_bones(&self, members: &mut [Member], stride: &Stride<'_>) {
        let settings = &stride.tick.settings;
        for (line, bone) in self.bones.iter().enumerate() {
            let figure = &mut members[bone.member].figure;
            let body = &mut figure.bodies[bone.index];
            let [velocity, spin] = self.rows.speeds[line].vectors();
            let [mut shift, axis] = self.rows.turns[line].vectors();
            let w = self.rows.turns[line].0[7];
            // Adding zero turns −0 into 0, which would otherwise depend on what shared a batch.
            [body.velocity, body.spin] = [Vector::zeros(); 2];
            if !((velocity + spin + shift + axis).norm_squared() + w).is_finite() {
                continue;
            }
            body.velocity = capped(velocity, settings.max_speed).add_scalar(0.0);
            body.spin =
                capped(spin, (substeps::MAX_TURN / stride.substep()).min(*SPEED.end() as f32))
                    .add_scalar(0.0);
            body.rotation =
                Rotation::new_unchecked(Quaternion::from_parts(w + 0.0, axis.add_scalar(0.0)));
            if !(shift.norm() <= bone.free_distance) {
                let sphere = Probe::sphere(body.center.cast::<f32>(), bone.capsule.radius)
                    .at_moment(stride.moment);
                if let Some((end, velocity)) = slide(sphere, shift, body.velocity, &stride.tick) {
                    shift = (end.cast::<f64>() - body.center).cast();
                    body.velocity = capped(velocity, settings.max_speed).add_scalar(0.0);
                    figure.tangled.get_or_insert(0.0);
                }
            }
            let far = f64::from(MAX_DISTANCE);
            body.center =
                (body.center + shift.cast()).map(|coordinate| coordinate.clamp(-far, far) + 0.0);
        }
    }
}

impl Rows {
    fn push_bone(&mut self, body: &Body, part: &Part, capsule: &Capsule) {
        let none = Vector::zeros();
        let inverses = [1.0 / body.mass(part), 1.0 / body.inertia(part)];
        self.speeds.push(Line::new(body.velocity, body.spin, inverses));
        self.turns.push(Line::new(none, body.rotation.imag(), [0.0, body.rotation.w]));
        self.places.push(Line::new(none, capsule.half_axis, [0.0, capsule.radius]));
        self.shapes.push(Line::new(part.half_axis * body.size(part), none, [0.0; 2]));
    }

    /// Fills the last block with things that stand still, and gives the line of one.
    fn finish(&mut self) -> u32 {
        let still = self.push_kinematic(Vector::zeros());
        while !self.speeds.len().is_multiple_of(LANES) {
            self.push_kinematic(Vector::zeros());
        }
        still
    }
}
