//! Contacts, eight at a time. Each is between a point of a bone's axis and a plane, or two such points, and keeps its
//! normal for the stride. One that has a gap is speculative: it lets the gap close, and no more.

use super::colours::Colours;
use super::rows::{Indices, Line, Lines, Rows, Speeds, shortened};
use super::substeps::Pass;
use crate::rigged::Vector;
use crate::rigged::figure::Other;
use crate::solver::{Block, LANES, Row, TINY, Vector3s, Wide, refill};

/// In m/s: the most at which an overlap is undone.
const RECOVERY_SPEED: f32 = 2.0;

/// Two bones are knotted if they overlap by this fraction of their radii together. One substep then parts them by no
/// more than this many m/s: figures that are knotted cannot part, and the force of trying would build up and fling them.
pub(super) const KNOTTED: f32 = 0.25;
const KNOTTED_PUSH: f32 = 1.0;

/// The contacts for each bone that a warm step has room for.
const USUAL_CONTACTS: usize = 8;

/// One contact, for one stride. It pushes its second end along the normal.
#[derive(Clone, Copy)]
pub(super) struct Contact {
    /// Lines. The first is of no use unless it is between two bones that are awake.
    pub ends: [u32; 2],
    /// The first end, as the second remembers it.
    pub other: Other,
    pub along: [f32; 2],
    pub normal: Vector,
    pub gap: f32,
    /// Of a first end that is no bone.
    pub velocity: Vector,
    /// The Coulomb coefficient.
    pub friction: f32,
    /// What it bore in the last step.
    pub force: Vector,
}

#[derive(Clone, Copy, Default)]
struct Batch {
    ends: [Indices; 2],
    along: [Row; 2],
    normal: Block,
    velocity: Block,
    coefficient: Row,
    arms: [Block; 2],
    /// The gap, less what the ends' shifts and axes add to it.
    base: Row,
    gap: Row,
    /// Along the normal, and at most that across it.
    masses: [Row; 2],
    /// The impulses of one substep.
    max_push: Row,
    push: Row,
    friction: Block,
}

/// Contacts between two bones that are awake if `ARE_PAIRS`, and otherwise with things that no bone can move.
#[derive(Default)]
pub(super) struct Contacts<const ARE_PAIRS: bool> {
    pub list: Vec<Contact>,
    colours: Colours,
    batches: Vec<Batch>,
}

impl<const ARE_PAIRS: bool> Contacts<ARE_PAIRS> {
    /// The first of the ends that can move.
    const FIRST: usize = if ARE_PAIRS { 0 } else { 1 };

    pub(super) fn clear(&mut self, bones: usize) {
        let room = USUAL_CONTACTS * bones;
        self.list.clear();
        self.list.reserve(room);
        self.colours.places.clear();
        self.colours.places.reserve(room);
        self.batches.clear();
        self.batches.reserve(room / LANES + 32);
    }

    /// Batches the list. `still` is a line that never moves.
    pub(super) fn load(&mut self, (bones, still): (usize, u32), substep: f32) {
        let ends = |it: &Contact| [if ARE_PAIRS { it.ends[0] } else { still }, it.ends[1]];
        let count = self.colours.sort(bones, self.list.iter().map(ends));
        refill(&mut self.batches, count, Batch { ends: [[still; LANES]; 2], ..Batch::default() });
        for (batch, lane, contact) in self.colours.zip(&self.list) {
            let batch = &mut self.batches[batch];
            for end in Self::FIRST..2 {
                batch.ends[end][lane] = contact.ends[end];
                batch.along[end][lane] = contact.along[end];
            }
            batch.normal.set(lane, contact.normal);
            batch.gap[lane] = contact.gap;
            batch.coefficient[lane] = contact.friction;
            batch.friction.set(lane, contact.force * substep);
            if !ARE_PAIRS {
                batch.velocity.set(lane, contact.velocity);
            }
        }
    }

    /// Each contact that bore a load in the last substep, and the force on its second end.
    pub(super) fn loads(&self, substep: f32) -> impl Iterator<Item = (&Contact, Vector)> {
        self.colours.zip(&self.list).filter_map(move |(batch, lane, contact)| {
            let Batch { push, friction, .. } = &self.batches[batch];
            let force = || (contact.normal * push[lane] + friction.get(lane)) / substep;
            (push[lane] > 0.0).then(|| (contact, force().add_scalar(0.0)))
        })
    }

    /// Works out what holds for the whole stride.
    #[inline(always)]
    pub(super) fn prepare<F: Wide>(&mut self, rows: &Rows) {
        for batch in &mut self.batches {
            let normal = batch.normal.load::<F>();
            let mut base = F::load(&batch.gap);
            let mut radii = F::of(0.0);
            let mut inverses = [F::of(TINY); 2];
            for end in Self::FIRST..2 {
                let place = Lines::<F>::gather(&rows.places, &batch.ends[end]);
                let [mass, inertia] = Lines::<F>::gather(&rows.speeds, &batch.ends[end]).numbers;
                let outward = if end == 0 { normal } else { -normal };
                let on_axis = place.second * F::load(&batch.along[end]);
                let arm = on_axis + outward * place.numbers[1];
                let lever = on_axis.cross(normal);
                batch.arms[end].store(arm);
                radii = radii + place.numbers[1];
                base = base + on_axis.dot(outward);
                inverses[0] = inverses[0] + mass + inertia * lever.dot(lever);
                inverses[1] = inverses[1] + mass + inertia * arm.dot(arm);
            }
            batch.base = base.to_array();
            batch.masses =
                [(F::of(1.0) / inverses[0]).to_array(), (F::of(1.0) / inverses[1]).to_array()];
            let impulse = batch.friction.load::<F>();
            let push = impulse.dot(normal);
            batch.friction.store(impulse - normal * push);
            let is_knotted = F::load(&batch.gap)
                .lt(radii * F::splat(if ARE_PAIRS { -KNOTTED } else { f32::MIN }));
            let max_push =
                F::select(is_knotted, F::splat(KNOTTED_PUSH) / inverses[0], F::splat(f32::MAX));
            batch.max_push = max_push.to_array();
            batch.push = push.max(F::of(0.0)).min(max_push).to_array();
        }
    }

    /// Finds the gaps, `time` into the stride.
    #[inline(always)]
    pub(super) fn measure<F: Wide>(&mut self, places: &[Line], time: f32) {
        for batch in &mut self.batches {
            let mut points = [batch.velocity.load::<F>() * F::splat(time); 2];
            for end in Self::FIRST..2 {
                let place = Lines::<F>::gather(places, &batch.ends[end]);
                points[end] = place.first + place.second * F::load(&batch.along[end]);
            }
            batch.gap = (F::load(&batch.base) + (points[1] - points[0]).dot(batch.normal.load()))
                .to_array();
        }
    }

    #[inline(always)]
    pub(super) fn warm_start<F: Wide>(&self, speeds: &mut [Line]) {
        for batch in &self.batches {
            let impulse = batch.normal.load::<F>() * F::load(&batch.push) + batch.friction.load();
            for end in Self::FIRST..2 {
                let mut bone = Speeds(Lines::gather(speeds, &batch.ends[end]));
                bone.push(batch.arms[end].load(), if end == 0 { -impulse } else { impulse });
                bone.0.scatter(speeds, &batch.ends[end]);
            }
        }
    }

    #[inline(always)]
    pub(super) fn solve<F: Wide>(&mut self, speeds: &mut [Line], pass: Pass) {
        for batch in &mut self.batches {
            let mut b = Speeds::<F>(Lines::gather(speeds, &batch.ends[1]));
            let arm_b = batch.arms[1].load();
            if ARE_PAIRS {
                let mut a = Speeds::<F>(Lines::gather(speeds, &batch.ends[0]));
                let arm_a = batch.arms[0].load();
                let impulse = batch.solve(b.at(arm_b) - a.at(arm_a), pass);
                a.push(arm_a, -impulse);
                a.0.scatter(speeds, &batch.ends[0]);
                b.push(arm_b, impulse);
            } else {
                let impulse = batch.solve(b.at(arm_b) - batch.velocity.load(), pass);
                b.push(arm_b, impulse);
            }
            b.0.scatter(speeds, &batch.ends[1]);
        }
    }
}

impl Batch {
    /// The further impulse on the second end, which leaves the first at `velocity`.
    #[inline(always)]
    fn solve<F: Wide>(&mut self, velocity: Vector3s<F>, pass: Pass) -> Vector3s<F> {
        let normal = self.normal.load::<F>();
        let gap = F::load(&self.gap);
        let leaving = velocity.dot(normal);
        let old_push = F::load(&self.push);
        let excess = leaving + pass.contact.allowance(gap, RECOVERY_SPEED);
        let push = ((old_push - excess * F::load(&self.masses[0])) * pass.contact.firmness(gap))
            .max(F::of(0.0))
            .min(F::load(&self.max_push));
        self.push = push.to_array();
        let old_friction = self.friction.load::<F>();
        let slip = velocity - normal * leaving;
        let friction = shortened(
            old_friction - slip * F::load(&self.masses[1]),
            push * F::load(&self.coefficient),
        );
        self.friction.store(friction);
        normal * (push - old_push) + (friction - old_friction)
    }
}
