//! Which figures could meet in a tick, and so are solved together.

use super::figure::Figure;
use super::set::State;
use super::solver::reach;
use crate::solver::{Islands, Surroundings, Tick, refill};
use core::ops::Range;
use springald_math::Aabb;
use springald_physics::world::Probe;
use springald_physics::world::internal::BoxTree;

/// The most figures that one collides with. A heap gives about thirty.
const MAX_NEIGHBOURS: usize = 64;

/// A tick is cut into strides of no more than this many seconds, so a slow tick rate costs no quality.
const LONGEST_STRIDE: f32 = 1.0 / 49.0;

/// One such stride does for bones and movers that go up to this many of a figure's mean radii in it. Each radius more
/// takes another, since the harder a blow, the further it parts a joint in one substep.
const EASY_RADII: f32 = 3.5;

const MAX_STRIDES: usize = 32;

/// Islands are put together until they have this many bones: enough to fill the lanes, and few enough for the cache.
const GROUP: usize = 256;

/// A figure that is awake, taken out of its set for the tick.
#[derive(Default)]
pub(super) struct Member {
    pub figure: Figure,
    pub slot: usize,
    /// How far what comes to it moves in the tick.
    pub travel: f32,
    pub strides: usize,
    /// Members of one group are side by side, and none meets a member of another.
    pub group: usize,
}

#[derive(Default)]
pub(super) struct Neighbours {
    /// Over `boxes`, for the figures in `slots`.
    tree: BoxTree<3>,
    boxes: Vec<Aabb<f32, 3>>,
    slots: Vec<usize>,
    /// The slots near each figure that has been [looked round](Self::look_round), in order.
    lists: Vec<usize>,
    spans: Vec<Range<usize>>,
    /// For each slot, its place among the members.
    places: Vec<Option<usize>>,
    islands: Islands,
    /// For each island's root, its strides; and the members' strides, roots, slots and travels.
    strides: Vec<usize>,
    order: Vec<(usize, usize, usize, f32)>,
}

/// All that `figure` is likely to reach in the tick.
pub(super) fn swept_bounds(state: &State, figure: &Figure, tick: &Tick<'_>) -> Aabb<f32, 3> {
    let bones = figure.bodies.iter().zip(&*state.anatomy(figure).parts);
    bones.fold(Aabb::empty(), |all, (body, part)| {
        let capsule = body.capsule(part);
        all.union(&capsule.bounds(reach(body, &capsule, tick, tick.dt)))
    })
}

/// The ball round `bounds`.
pub(super) fn ball(bounds: &Aabb<f32, 3>) -> Probe<3> {
    Probe::sphere(bounds.center(), 0.5 * bounds.size().norm())
}

impl Neighbours {
    /// Starts a tick, with a box for each slot that has a figure.
    pub(super) fn update(&mut self, state: &State, bounds: &[Aabb<f32, 3>]) {
        let count = state.figures.len();
        self.slots.clear();
        self.slots.extend((0..count).filter(|&slot| state.figures[slot].rig.is_some()));
        self.boxes.clear();
        self.boxes.extend(self.slots.iter().map(|&slot| bounds[slot]));
        self.tree.update(&self.boxes);
        self.lists.clear();
        self.lists.reserve(count * (MAX_NEIGHBOURS + 1));
        refill(&mut self.spans, count, 0..0);
    }

    /// Shows `visit` the slot of each figure whose box touches `bounds`, in no order.
    pub(super) fn visit(&self, bounds: &Aabb<f32, 3>, mut visit: impl FnMut(usize)) {
        self.tree.any_touching(bounds, &mut |place| {
            visit(self.slots[place]);
            false
        });
    }

    /// Lists the figures near the one in `slot`, whose box is `bounds`.
    pub(super) fn look_round(&mut self, slot: usize, bounds: &Aabb<f32, 3>) {
        let mut lists = core::mem::take(&mut self.lists);
        let first = lists.len();
        self.visit(bounds, |other| lists.extend((other != slot).then_some(other)));
        lists[first..].sort_unstable();
        lists.truncate(first + MAX_NEIGHBOURS);
        self.spans[slot] = first..lists.len();
        self.lists = lists;
    }

    pub(super) fn of(&self, slot: usize) -> &[usize] {
        &self.lists[self.spans[slot].clone()]
    }

    /// Where the figure in `slot` is among the members; `None` if it sleeps.
    pub(super) fn place(&self, slot: usize) -> Option<usize> {
        self.places[slot]
    }

    /// Takes the figures that are awake out of `state`, in groups of whole islands that need as many strides.
    pub(super) fn enlist(
        &mut self,
        (state, bounds): (&mut State, &[Aabb<f32, 3>]),
        (tick, surroundings): (&Tick<'_>, &mut Surroundings),
        members: &mut Vec<Member>,
    ) {
        let count = state.figures.len();
        let awake = (0..count).filter(|&slot| state.figures[slot].is_awake());
        self.islands.reset(count);
        for slot in awake.clone() {
            for &other in &self.lists[self.spans[slot].clone()] {
                if state.figures[other].is_awake() {
                    self.islands.join(slot, other);
                }
            }
        }
        refill(&mut self.strides, count, 1);
        self.order.clear();
        self.order.reserve(count);
        for slot in awake {
            let is_near = !tick.pushers.is_empty() || tick.has_movers_within(&bounds[slot]);
            let is_near = is_near && surroundings.focus(tick, &bounds[slot]);
            let travel =
                if is_near { surroundings.travel(tick, &ball(&bounds[slot])) } else { 0.0 };
            let root = self.islands.root(slot);
            self.strides[root] = self.strides[root].max(strides(state, slot, travel, tick.dt));
            self.order.push((0, root, slot, travel));
        }
        self.order.iter_mut().for_each(|(strides, root, ..)| *strides = self.strides[*root]);
        self.order.sort_unstable_by_key(|&(strides, root, slot, _)| (strides, root, slot));

        refill(&mut self.places, count, None);
        members.reserve(count);
        let mut group = 0;
        let mut bones = 0;
        for island in self.order.chunk_by(|a, b| a.1 == b.1) {
            if bones >= GROUP || members.last().is_some_and(|last| last.strides != island[0].0) {
                group = members.len();
                bones = 0;
            }
            for &(strides, _, slot, travel) in island {
                let figure = core::mem::take(&mut state.figures[slot]);
                bones += figure.bodies.len();
                self.places[slot] = Some(members.len());
                members.push(Member { figure, slot, travel, strides, group });
            }
        }
    }
}

fn strides(state: &State, slot: usize, travel: f32, dt: f32) -> usize {
    let figure = &state.figures[slot];
    let mut radii = 0.0;
    let mut fastest = 0.0_f32;
    for (body, part) in figure.bodies.iter().zip(&*state.anatomy(figure).parts) {
        radii += part.radius * body.size(part);
        fastest = fastest.max(body.velocity.norm_squared());
    }
    let speed = fastest.sqrt().min(state.options.max_speed).max(travel / dt);
    let excess = speed * LONGEST_STRIDE * figure.bodies.len() as f32 / radii - EASY_RADII;
    ((dt / LONGEST_STRIDE * (1.0 + excess.max(0.0))).ceil() as usize).clamp(1, MAX_STRIDES)
}
