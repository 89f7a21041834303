//! Joints, eight at a time: a motor or friction, three limits, and a point that two bones share.
//!
//! A pin is such a joint too, to something that nothing can move, with no limits and a bound on its force.

use super::colours::Colours;
use super::rows::{Indices, Line, Lines, RotationBlock, Rotations, Rows, Speeds, shortened};
use super::substeps::Pass;
use crate::rigged::Vector;
use crate::rigged::anatomy::Part;
use crate::rigged::figure::Load;
use crate::solver::{Block, LANES, Row, TINY, Vector3s, Wide, refill};
use springald_math::internal::lanes::Vector as Lanes3;

/// The most radians a second at which a joint is eased back into its limits.
const RECOVERY_SPIN: f32 = 8.0;

/// A gap to a limit that never closes.
const UNLIMITED: f32 = 1e9;

/// What turns a joint, or resists its turning.
#[derive(Clone, Copy)]
pub(super) struct Motor {
    /// The child's spin against the parent that it strives for.
    pub spin: Vector,
    pub max_torque: f32,
    /// The fraction of its impulse that it keeps in each pass: 1 for friction, and less for a damper.
    pub firmness: f32,
}

/// One joint, for one stride.
pub(super) struct Joint {
    /// The lines of the parent and the child.
    pub ends: [u32; 2],
    /// From the middle of each to the joint, on its own axes.
    pub arms: [Vector; 2],
    /// From the parent's middle to the child's.
    pub apart: Vector,
    pub motor: Motor,
    pub max_force: f32,
    pub load: Load,
}

#[derive(Clone, Copy, Default)]
struct Batch {
    ends: [Indices; 2],
    own_arms: [Block; 2],
    apart: Block,
    frames: [RotationBlock; 2],
    /// As a [`Part`] has them.
    swing: [[Row; 2]; 2],
    twist: [[Row; 2]; 2],
    /// Added to the gap to each limit.
    slack: Row,
    spin: Block,
    firmness: Row,
    /// As impulses in one substep.
    max_torque: Row,
    max_force: Row,

    /// Measured after each substep.
    arms: [Block; 2],
    error: Block,
    /// The point's mass, a symmetric matrix: xx, yy and zz, and then xy, yz and zx.
    mass: [Block; 2],
    inertia: Row,
    axes: [Block; 3],
    /// In radians, to the least and the greatest of each limit.
    gaps: [[Row; 2]; 3],

    /// The impulses of one substep.
    force: Block,
    torque: Block,
    limits: Block,
}

#[derive(Default)]
pub(super) struct Joints {
    pub list: Vec<Joint>,
    colours: Colours,
    batches: Vec<Batch>,
}

impl Joints {
    /// Batches the list. `parts` has the limits of each joint, and none for a pin. `still` is a line that never moves.
    pub(super) fn load<'a>(
        &mut self,
        parts: impl Iterator<Item = Option<&'a Part>>,
        (bones, still): (usize, u32),
        substep: f32,
    ) {
        let count = self.colours.sort(bones, self.list.iter().map(|joint| joint.ends));
        let empty =
            Batch { ends: [[still; LANES]; 2], slack: [UNLIMITED; LANES], ..Batch::default() };
        refill(&mut self.batches, count, empty);
        for ((joint, part), place) in self.list.iter().zip(parts).zip(&self.colours.places) {
            let Some(place) = place.map(|place| place as usize) else { continue };
            let batch = &mut self.batches[place / LANES];
            let lane = place % LANES;
            for end in 0..2 {
                batch.ends[end][lane] = joint.ends[end];
                batch.own_arms[end].set(lane, joint.arms[end]);
                let Some(part) = part else { continue };
                batch.frames[end].set(lane, &part.frames[end]);
                batch.swing[0][end][lane] = part.swing[0][end];
                batch.swing[1][end][lane] = part.swing[1][end];
                (batch.twist[end][0][lane], batch.twist[end][1][lane]) = part.twist[end];
                batch.slack[lane] = 0.0;
            }
            batch.apart.set(lane, joint.apart);
            batch.spin.set(lane, joint.motor.spin);
            batch.firmness[lane] = joint.motor.firmness;
            batch.max_torque[lane] = joint.motor.max_torque * substep;
            batch.max_force[lane] = joint.max_force * substep;
            batch.force.set(lane, joint.load.force * substep);
            batch.torque.set(lane, joint.load.torque * substep);
            batch.limits.set(lane, joint.load.limits * substep);
        }
    }

    /// What each joint of the list bore in the last substep.
    pub(super) fn loads(&self, substep: f32) -> impl Iterator<Item = Load> {
        self.colours.places.iter().map(move |place| {
            let Some(place) = place.map(|place| place as usize) else { return Load::default() };
            let batch = &self.batches[place / LANES];
            let [force, torque, limits] = [&batch.force, &batch.torque, &batch.limits]
                .map(|impulse| (impulse.get(place % LANES) / substep).add_scalar(0.0));
            Load { force, torque, limits }
        })
    }

    #[inline(always)]
    pub(super) fn measure<F: Wide>(&mut self, rows: &Rows) {
        for batch in &mut self.batches {
            let turns = [
                Lines::<F>::gather(&rows.turns, &batch.ends[0]),
                Lines::gather(&rows.turns, &batch.ends[1]),
            ];
            let speeds = [
                Lines::<F>::gather(&rows.speeds, &batch.ends[0]),
                Lines::gather(&rows.speeds, &batch.ends[1]),
            ];
            batch.measure_point(&turns, [speeds[0].numbers, speeds[1].numbers]);
            batch.measure_limits([Rotations::of(&turns[0]), Rotations::of(&turns[1])]);
        }
    }

    #[inline(always)]
    pub(super) fn warm_start<F: Wide>(&self, speeds: &mut [Line]) {
        for batch in &self.batches {
            let [mut a, mut b] = batch.gather::<F>(speeds);
            let mut torque = batch.torque.load::<F>();
            for limit in 0..3 {
                torque = torque + batch.axes[limit].load::<F>() * F::load(&batch.limits.0[limit]);
            }
            a.twist(-torque);
            b.twist(torque);
            a.push(batch.arms[0].load(), -batch.force.load::<F>());
            b.push(batch.arms[1].load(), batch.force.load());
            a.0.scatter(speeds, &batch.ends[0]);
            b.0.scatter(speeds, &batch.ends[1]);
        }
    }

    #[inline(always)]
    pub(super) fn solve<F: Wide>(&mut self, speeds: &mut [Line], pass: Pass) {
        for batch in &mut self.batches {
            let [mut a, mut b] = batch.gather::<F>(speeds);
            let torque =
                batch.solve_angles(b.spin() - a.spin(), a.0.numbers[1] + b.0.numbers[1], pass);
            a.twist(-torque);
            b.twist(torque);
            let arms = [batch.arms[0].load::<F>(), batch.arms[1].load()];
            let force = batch.solve_point(b.at(arms[1]) - a.at(arms[0]), pass);
            a.push(arms[0], -force);
            b.push(arms[1], force);
            a.0.scatter(speeds, &batch.ends[0]);
            b.0.scatter(speeds, &batch.ends[1]);
        }
    }
}

impl Batch {
    #[inline(always)]
    fn gather<F: Wide>(&self, speeds: &[Line]) -> [Speeds<F>; 2] {
        [Speeds(Lines::gather(speeds, &self.ends[0])), Speeds(Lines::gather(speeds, &self.ends[1]))]
    }

    /// `inverses` has the inverse mass and the inverse inertia of each end.
    #[inline(always)]
    fn measure_point<F: Wide>(&mut self, turns: &[Lines<F>; 2], inverses: [[F; 2]; 2]) {
        // The matrix is taken over the sum of the inverse masses, so that its determinant stays in range.
        let scale = F::of(1.0) / (inverses[0][0] + inverses[1][0]).max(F::of(TINY));
        let mut diagonal = Lanes3([F::of(1.0); 3]);
        let mut others = Vector3s::<F>::zero();
        let mut tips = [Vector3s::<F>::zero(); 2];
        for end in 0..2 {
            let arm = Rotations::of(&turns[end]).apply(self.own_arms[end].load());
            self.arms[end].store(arm);
            tips[end] = turns[end].first + arm;
            let Lanes3([x, y, z]) = arm;
            let Lanes3([u, v, w]) = arm * (inverses[end][1] * scale);
            diagonal = diagonal + Lanes3([v * y + w * z, w * z + u * x, u * x + v * y]);
            others = others - Lanes3([u * y, v * z, w * x]);
        }
        self.error.store(self.apart.load::<F>() + (tips[1] - tips[0]));
        let Lanes3([xx, yy, zz]) = diagonal;
        let Lanes3([xy, yz, zx]) = others;
        let minors = Lanes3([yy * zz - yz * yz, zz * xx - zx * zx, xx * yy - xy * xy]);
        let crossed = Lanes3([yz * zx - xy * zz, zx * xy - yz * xx, xy * yz - zx * yy]);
        let determinant = xx * minors.0[0] + xy * crossed.0[0] + zx * crossed.0[2];
        let factor = scale / determinant.max(F::of(1.0));
        self.mass[0].store(minors * factor);
        self.mass[1].store(crossed * factor);
        self.inertia = (F::of(1.0) / (inverses[0][1] + inverses[1][1]).max(F::of(TINY))).to_array();
    }

    /// In the parent's frame the child points along d. The tangents of half its bend and of half its sideways angle
    /// are then d.y and −d.z over 1 + d.x, and each limit's axis is the gradient of its own.
    #[inline(always)]
    fn measure_limits<F: Wide>(&mut self, rotations: [Rotations<F>; 2]) {
        let [zero, one] = [F::of(0.0), F::of(1.0)];
        let frame = rotations[0].after(self.frames[0].load());
        let turn = frame.inverse().after(rotations[1].after(self.frames[1].load()));
        let Lanes3([x, y, z]) = turn.axis;
        let w = turn.w;
        let half_near = (w * w + x * x).max(F::of(1e-4));
        let over = one / half_near;
        let d = Lanes3([
            half_near + half_near - one,
            F::of(2.0) * (x * y + w * z),
            F::of(2.0) * (x * z - w * y),
        ]);
        let tangents = [(x * y + w * z) * over, (w * y - x * z) * over];
        let slack = F::load(&self.slack);
        for limit in 0..2 {
            let toward =
                if limit == 0 { [-tangents[0], one, zero] } else { [-tangents[1], zero, -one] };
            let gradient = d.cross(Lanes3(toward));
            let scale = one / gradient.length().max(F::of(1e-6));
            let radians = (half_near + half_near) * scale;
            self.axes[limit].store(frame.apply(gradient * scale));
            let [least, most] = &self.swing[limit];
            self.gaps[limit][0] = ((tangents[limit] - F::load(least)) * radians + slack).to_array();
            self.gaps[limit][1] = ((F::load(most) - tangents[limit]) * radians + slack).to_array();
        }
        // A twist turns about the line half way between the two bones, and its gaps are twice a sine each.
        let between = Lanes3([half_near + half_near, d.0[1], d.0[2]]) * (F::of(0.5) * over.sqrt());
        self.axes[2].store(frame.apply(between));
        let [sin, cos] = [F::select(w.lt(zero), -x, x) * F::of(2.0), w.abs() * F::of(2.0)];
        let [[least_sin, least_cos], [most_sin, most_cos]] = &self.twist;
        self.gaps[2][0] = (sin * F::load(least_cos) - cos * F::load(least_sin) + slack).to_array();
        self.gaps[2][1] = (cos * F::load(most_sin) - sin * F::load(most_cos) + slack).to_array();
    }

    /// The further angular impulse on the child, whose spin against its parent is `spin`. Limits have no softness, so
    /// where one is at odds with a contact, the contact gives way.
    #[inline(always)]
    fn solve_angles<F: Wide>(
        &mut self,
        mut spin: Vector3s<F>,
        inverse_inertia: F,
        pass: Pass,
    ) -> Vector3s<F> {
        let zero = F::of(0.0);
        let inertia = F::load(&self.inertia);
        let old = self.torque.load::<F>();
        let wanted = old + (self.spin.load::<F>() - spin) * inertia;
        let torque = shortened(wanted * F::load(&self.firmness), F::load(&self.max_torque));
        self.torque.store(torque);
        let mut change = torque - old;
        spin = spin + change * inverse_inertia;
        for limit in 0..3 {
            let axis = self.axes[limit].load::<F>();
            let old = F::load(&self.limits.0[limit]);
            let free = old - spin.dot(axis) * inertia;
            let [below, above] = [F::load(&self.gaps[limit][0]), F::load(&self.gaps[limit][1])];
            let impulse = (free - pass.joint.allowance(below, RECOVERY_SPIN) * inertia).max(zero)
                + (free + pass.joint.allowance(above, RECOVERY_SPIN) * inertia).min(zero);
            self.limits.0[limit] = impulse.to_array();
            change = change + axis * (impulse - old);
            spin = spin + axis * ((impulse - old) * inverse_inertia);
        }
        change
    }

    /// The further impulse on the child, whose point leaves its parent's at `velocity`.
    #[inline(always)]
    fn solve_point<F: Wide>(&mut self, velocity: Vector3s<F>, pass: Pass) -> Vector3s<F> {
        let Lanes3([x, y, z]) = velocity + self.error.load::<F>() * F::splat(pass.joint.recovery);
        let Lanes3([xx, yy, zz]) = self.mass[0].load::<F>();
        let Lanes3([xy, yz, zx]) = self.mass[1].load::<F>();
        let stop =
            Lanes3([xx * x + xy * y + zx * z, xy * x + yy * y + yz * z, zx * x + yz * y + zz * z]);
        let old = self.force.load::<F>();
        let force =
            shortened((old - stop) * F::splat(pass.joint.firmness), F::load(&self.max_force));
        self.force.store(force);
        force - old
    }
}
