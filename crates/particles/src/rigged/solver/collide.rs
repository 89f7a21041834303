//! Listing one stride's contacts.

use super::contacts::Contact;
use super::ground::Setting;
use super::pairs::{Meeting, Search};
use super::untangle::trace;
use super::{Scene, Solver, Stride, reach};
use crate::rigged::Vector;
use crate::rigged::anatomy::Part;
use crate::rigged::figure::{Body, Figure, Other};
use crate::rigged::islands::Member;
use crate::solver::refill;
use springald_math::Aabb;
use springald_math::internal::lanes::dispatch;
use springald_physics::world::internal::CORE;

/// A contact takes over the force of an old one that is this near it along the half axis.
const SAME_CONTACT: f32 = 0.35;

/// Each bone looks for the world this fraction as far as the fastest of its figure goes, which may snatch it.
const SNATCH: f32 = 0.5;

/// A contact that is deeper than this fraction of a radius has no friction. The force that undoes such an overlap is
/// far more than any weight, and its friction would hold a bone wedged.
const WEDGED: f32 = 0.1;

/// A figure that has been through a surface for this many seconds has no friction, and passes through itself. What
/// is beyond the surface then heeds nothing else.
const STUCK: f32 = 0.5;

/// The force that `body` bore from `other` near `along`, if that was a push along `normal`. `taken` has a bit for each
/// of its touches that has been handed on.
#[inline]
fn inherit(body: &Body, taken: &mut u8, contact: &Contact, least_cos: f32) -> Vector {
    for (index, touch) in body.touches().enumerate() {
        if touch.other == contact.other
            && *taken >> index & 1 == 0
            && (touch.along - contact.along[1]).abs() < SAME_CONTACT
            && touch.force.dot(&contact.normal) > least_cos * touch.force.norm()
        {
            *taken |= 1 << index;
            return touch.force;
        }
    }
    Vector::zeros()
}

fn is_stuck(figure: &Figure) -> bool {
    figure.tangled.is_some_and(|time| time > STUCK)
}

impl Stride<'_> {
    /// The friction of the contacts of `figure`. It fades as the root is driven, or a foot would stay where it came down.
    fn friction(&self, figure: &Figure, parts: &[Part]) -> f32 {
        let carried =
            if is_stuck(figure) { 1.0 } else { figure.links[parts[0].joint].strength.min(1.0) };
        self.tick.settings.friction * (1.0 - carried)
    }

    /// The least cosine between a normal and a force that friction allows it, with some to spare for turning.
    fn least_cos(&self) -> f32 {
        let friction = self.tick.settings.friction;
        0.85 / (1.0 + friction * friction).sqrt()
    }
}

impl Solver {
    /// Lists the contacts of `member`, whose first bone is `first`, with the world and the pushers.
    pub(super) fn collide_with_world(
        &mut self,
        member: &mut Member,
        first: usize,
        parts: &[Part],
        stride: &Stride<'_>,
    ) {
        let figure = &mut member.figure;
        let bones = &mut self.bones[first..first + parts.len()];
        let mut furthest = 0.0_f32;
        for (bone, body) in bones.iter_mut().zip(&figure.bodies) {
            bone.free_distance = reach(body, &bone.capsule, &stride.tick, stride.length);
            furthest = furthest.max(bone.free_distance);
        }
        let mut bounds = Aabb::empty();
        for bone in bones {
            bone.margin =
                bone.free_distance.max(SNATCH * furthest) + member.travel / member.strides as f32;
            bone.free_distance = bone.margin;
            bounds = bounds.union(&bone.capsule.bounds(bone.margin));
        }
        if !self.ground.surroundings.focus(&stride.tick, &bounds) {
            figure.tangled = None;
            return;
        }
        let listed = self.constraints.walls.list.len();
        refill(&mut self.crossings, parts.len(), None);
        if figure.tangled.is_some() || self.gather_figure(figure, first, parts, stride) {
            self.constraints.walls.list.truncate(listed);
            trace((figure, parts), (&stride.tick, stride.moment), &mut self.crossings);
            figure.tangled =
                self.crossings.iter().any(Option::is_some).then(|| figure.tangled.unwrap_or(0.0));
            self.gather_figure(figure, first, parts, stride);
        }
    }

    /// True if a surface has come into the core of a bone.
    fn gather_figure(
        &mut self,
        figure: &Figure,
        first: usize,
        parts: &[Part],
        stride: &Stride<'_>,
    ) -> bool {
        let friction = stride.friction(figure, parts);
        let list = &mut self.constraints.walls.list;
        let mut is_deep = false;
        for (index, (body, crossing)) in figure.bodies.iter().zip(&self.crossings).enumerate() {
            let bone = &mut self.bones[first + index];
            let capsule = bone.capsule;
            bone.taken = 0;
            let mut add = |along: f32, normal: Vector, gap: f32, velocity: Vector| {
                let ends = [0, (first + index) as u32];
                let friction = if gap < -WEDGED * capsule.radius { 0.0 } else { friction };
                let contact = Contact {
                    ends,
                    other: Other::WORLD,
                    along: [0.0, along],
                    normal,
                    gap,
                    velocity,
                    friction,
                    force: Vector::zeros(),
                };
                list.push(Contact {
                    force: inherit(body, &mut bone.taken, &contact, stride.least_cos()),
                    ..contact
                });
            };
            let setting = Setting::new(capsule, bone.margin, stride.moment);
            if let Some(crossing) = crossing {
                [-1.0, 1.0].into_iter().for_each(|end| {
                    add(end, crossing.normal, crossing.gap(&capsule, end), crossing.velocity)
                });
                // A sweep would stop a middle that is on its way back.
                let is_beyond = crossing.gap(&capsule, 0.0) < -capsule.radius;
                bone.free_distance = if is_beyond { f32::INFINITY } else { 0.0 };
                if !is_stuck(figure) {
                    let near = self.ground.gather(&stride.tick, body, &setting).iter();
                    for plane in near.filter(|plane| crossing.leaves(&capsule, plane)) {
                        add(plane.along, plane.normal, plane.gap, plane.velocity);
                    }
                }
                continue;
            }
            let bounds = capsule.bounds(bone.margin);
            if self.ground.surroundings.is_clear(&stride.tick, &bounds) {
                continue;
            }
            for plane in self.ground.gather(&stride.tick, body, &setting) {
                add(plane.along, plane.normal, plane.gap, plane.velocity);
                bone.free_distance =
                    bone.free_distance.min(plane.gap + (1.0 - CORE) * capsule.radius);
                is_deep |= plane.gap < (CORE - 1.0) * capsule.radius;
            }
            if self.ground.is_plain || stride.tick.has_movers_within(&bounds) {
                bone.free_distance = 0.0;
            }
        }
        is_deep
    }

    /// Lists the contacts of the bones of `members` with each other, and with those of sleepers.
    pub(super) fn collide_with_bones(
        &mut self,
        members: &[Member],
        scene: Scene<'_>,
        stride: &Stride<'_>,
    ) {
        let Scene { state, neighbours } = scene;
        let Self { pairs, bones, firsts, packs, constraints, .. } = self;
        pairs.clear(state.figures.len(), state.figures.len() * bones.len().div_ceil(members.len()));
        packs.clear();
        packs.reserve(state.figures.len());
        for (member, &first) in members.iter().zip(&*firsts) {
            pairs.add(member.figure.bodies.iter().zip(&bones[first..]).map(|(body, bone)| {
                let swing = (body.spin.norm() * stride.length).min(1.0) * bone.capsule.half_length;
                (bone.capsule, body.velocity * stride.length, swing)
            }));
            packs.push(member.slot);
        }
        let least_cos = stride.least_cos();
        for (own, member) in members.iter().enumerate() {
            let parts = &state.anatomy(&member.figure).parts;
            let own_friction = stride.friction(&member.figure, parts);
            let itself = (!is_stuck(&member.figure)).then_some(&member.slot);
            for &slot in itself.into_iter().chain(neighbours.of(member.slot)) {
                let other = match neighbours.place(slot) {
                    Some(place)
                        if slot < member.slot
                            || place.wrapping_sub(member.group) >= members.len() =>
                    {
                        continue;
                    }
                    Some(place) => place - member.group,
                    None => packs[members.len()..].iter().position(|&it| it == slot).map_or_else(
                        || {
                            let sleeper = &state.figures[slot];
                            let bodies = sleeper.bodies.iter().zip(&*state.anatomy(sleeper).parts);
                            packs.push(slot);
                            pairs.add(
                                bodies
                                    .map(|(body, part)| (body.capsule(part), Vector::zeros(), 0.0)),
                            )
                        },
                        |place| members.len() + place,
                    ),
                };
                let of_other =
                    |it: &Member| stride.friction(&it.figure, &state.anatomy(&it.figure).parts);
                let friction = members.get(other).map_or(own_friction, of_other).min(own_friction);
                let meet = |Meeting { bones: [mine, theirs], along, normal, gap, .. }| {
                    let line = firsts[own] + mine;
                    let mut contact = Contact {
                        ends: [
                            firsts.get(other).map_or(0, |first| first + theirs) as u32,
                            line as u32,
                        ],
                        other: Other::bone(slot, theirs),
                        along: [along[1], along[0]],
                        normal: -normal,
                        gap,
                        velocity: Vector::zeros(),
                        friction: if gap < -WEDGED * bones[line].capsule.radius {
                            0.0
                        } else {
                            friction
                        },
                        force: Vector::zeros(),
                    };
                    contact.force = inherit(
                        &member.figure.bodies[mine],
                        &mut bones[line].taken,
                        &contact,
                        least_cos,
                    );
                    let list = if other < members.len() {
                        &mut constraints.pairs.list
                    } else {
                        &mut constraints.walls.list
                    };
                    list.push(contact);
                };
                dispatch(Search { pairs, packs: [own, other], parts, meet });
            }
        }
    }
}
